//! The window that bakes a face map, anew whenever its settings or its files change.

use std::path::{MAIN_SEPARATOR, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use egui::{Align, Context, Layout, ScrollArea, Ui, vec2};

use super::sweep_view::{self, Pictures};
use super::{Bake, mask_list, messages, save_button};
use crate::bake::head::{Head, guess_material};
use crate::bake::masks::Masks;
use crate::bake::{FaceMap, Sweep};
use crate::document::{Name, Problem, Progress, Source};
use crate::editor::command::Command;
use crate::editor::dialogs::Purpose;
use crate::editor::job::Job;
use crate::editor::theme;
use crate::editor::widgets::form;
use crate::model::Model;
use crate::scene::{Cast, Scene, Slot};

const SETTINGS_WIDTH: f32 = 330.0;
const MESSAGES_HEIGHT: f32 = 150.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Origin {
    PaintedMasks,
    HeadMesh,
}

/// All that a bake depends on.
#[derive(Clone)]
enum Request {
    Masks(Masks, Vec<Option<SystemTime>>),
    Head(Head, Arc<Model>),
}

impl PartialEq for Request {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Masks(masks, saved), Self::Masks(other, other_saved)) => {
                (masks, saved) == (other, other_saved)
            }
            (Self::Head(head, model), Self::Head(other, other_model)) => {
                head == other && Arc::ptr_eq(model, other_model)
            }
            _ => false,
        }
    }
}

type Outcome = Result<(FaceMap, Pictures), Vec<Problem>>;

impl Request {
    fn bake(&self, context: &Context, progress: &Progress) -> Outcome {
        let map = match self {
            Self::Masks(masks, _) => masks.bake(progress)?,
            Self::Head(head, model) => head.bake(model, progress)?,
        };
        let pictures = Pictures::new(&map, context);
        Ok((map, pictures))
    }
}

pub struct FaceMapWindow {
    origin: Origin,
    masks: Masks,
    head: Head,
    slot: Option<Slot>,
    /// The selection when it was last followed.
    selected: Option<Slot>,
    is_worn: bool,
    degrees: f32,
    /// What the job is baking, or else what the outcome is of.
    requested: Option<Request>,
    job: Option<Job<Outcome>>,
    outcome: Option<Outcome>,
}

impl Default for FaceMapWindow {
    fn default() -> Self {
        Self {
            origin: Origin::PaintedMasks,
            masks: Masks::default(),
            head: Head::default(),
            slot: None,
            selected: None,
            is_worn: true,
            degrees: 60.0,
            requested: None,
            job: None,
            outcome: None,
        }
    }
}

fn slots<'a>(scene: &'a Scene, cast: &'a Cast) -> impl Iterator<Item = Slot> {
    let models = scene.models.keys().filter_map(|name| Some((name, cast.model(name)?)));
    models.flat_map(|(name, model)| model.parts.iter().map(|part| (name.clone(), part.material.name.clone())))
}

impl FaceMapWindow {
    pub fn is_idle(&self) -> bool {
        self.job.is_none()
    }

    pub fn map(&self) -> Option<&FaceMap> {
        self.outcome.as_ref()?.as_ref().ok().map(|(map, _)| map)
    }

    /// The material that is to get the map once that is saved.
    pub fn sweep(&self) -> Sweep {
        self.masks.sweep
    }

    pub fn wearer(&self) -> Option<&Slot> {
        self.slot.as_ref().filter(|_| self.is_worn)
    }

    pub fn add_masks(&mut self, paths: &[PathBuf]) {
        if let Err(problem) = mask_list::add(&mut self.masks, paths) {
            self.outcome = Some(Err(problem.into()));
        }
        self.origin = Origin::PaintedMasks;
    }

    /// Takes a material that was just selected, or else one that is named like a face.
    pub fn follow(&mut self, selected: Option<&Slot>, scene: &Scene, cast: &Cast) {
        if self.selected.as_ref() != selected {
            self.selected = selected.cloned();
            self.slot = selected.cloned().or(self.slot.take());
        }
        let guess =
            |name: &Name| Some((name.clone(), guess_material(cast.model(name)?)?.material.name.clone()));
        let kept = self.slot.take().filter(|own| slots(scene, cast).any(|slot| slot == *own));
        self.slot = kept.or_else(|| scene.models.keys().find_map(guess));
    }

    pub fn show(&mut self, ui: &mut Ui, scene: &Scene, cast: &Cast, commands: &mut Vec<Command>) {
        ui.set_width(SETTINGS_WIDTH + sweep_view::SIDE + 4.0 * ui.spacing().item_spacing.x);
        // A bar that shows only under the pointer would hide that a list goes on.
        ui.spacing_mut().scroll = egui::style::ScrollStyle::thin();
        let column = Layout::top_down(Align::Min);
        ui.horizontal_top(|ui| {
            ui.allocate_ui_with_layout(vec2(SETTINGS_WIDTH, 0.0), column, |ui| {
                self.settings(ui, scene, cast, commands)
            });
            self.catch_up(ui.ctx(), cast);
            ui.add_space(2.0 * ui.spacing().item_spacing.x);
            let pictures =
                self.outcome.as_mut().and_then(|outcome| outcome.as_mut().ok()).map(|(_, pictures)| pictures);
            ui.allocate_ui_with_layout(vec2(sweep_view::SIDE, 0.0), column, |ui| {
                sweep_view::show(ui, pictures, &mut self.degrees)
            });
        });
        ui.separator();
        ui.horizontal(|ui| {
            if save_button(ui, self.is_idle() && self.map().is_some()) {
                commands.push(Command::Browse(Purpose::Baked(Bake::FaceMap)));
            }
            if let Some((_, material)) = &self.slot {
                ui.checkbox(&mut self.is_worn, format!("and use it as the face map of {material}"));
            }
            if self.job.is_some() {
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    ui.colored_label(theme::ACCENT, "Baking…")
                });
            }
        });
        let list = ScrollArea::vertical().min_scrolled_height(MESSAGES_HEIGHT).max_height(MESSAGES_HEIGHT);
        list.auto_shrink([false, true]).show(ui, |ui| self.messages(ui));
    }

    fn settings(&mut self, ui: &mut Ui, scene: &Scene, cast: &Cast, commands: &mut Vec<Command>) {
        form::choice(ui, "From", "", &mut self.origin, &[Origin::PaintedMasks, Origin::HeadMesh]);
        let name = |(model, material): &Slot| format!("{material} of {model}");
        let shown = self.slot.as_ref().map_or("Choose the face".into(), name);
        let options = slots(scene, cast).map(|slot| (slot.clone(), name(&slot)));
        self.slot = form::pick(ui, "Material", "The face.", &shown, options).or(self.slot.take());

        let name = |sweep: Sweep| format!("To {}°", sweep.degrees());
        let help = "The light's angle at which the whole face is dark. Set the node's Sweep to the same.";
        if let Some(sweep) = form::pick(
            ui,
            "Sweep",
            help,
            &name(self.masks.sweep),
            Sweep::ALL.map(|sweep| (sweep, name(sweep))),
        ) {
            (self.masks.sweep, self.head.sweep) = (sweep, sweep);
        }
        if self.origin == Origin::PaintedMasks {
            return mask_list::show(ui, &mut self.masks, commands);
        }
        let Head { size, smooth, is_red_and_green, .. } = &mut self.head;
        let sizes = [256, 512, 1_024, 2_048, 4_096].map(|size| (size, size.to_string()));
        *size = form::pick(ui, "Size", "Pixels a side.", &size.to_string(), sizes).unwrap_or(*size);
        let help = "At 0 the shadow follows every bump. Higher, it passes over lips, eyes and then the nose.";
        form::slider(ui, "Smoothing", help, smooth, (0.0, 1.0));
        form::switch(
            ui,
            "Red and green",
            "Stores both sides although the UVs are symmetric.",
            is_red_and_green,
        );
    }

    fn messages(&self, ui: &mut Ui) {
        // The list shows the masks' folders on hovering, and here they would bury the message.
        let folders = || {
            self.masks
                .files
                .iter()
                .filter_map(|file| file.parent())
                .filter(|folder| folder.parent().is_some())
        };
        let shorten = |text| {
            folders().fold(text, |text: String, folder| {
                text.replace(&format!("{}{MAIN_SEPARATOR}", folder.display()), "")
            })
        };
        match &self.outcome {
            Some(Ok((map, _))) => messages(ui, &map.warnings, theme::PARAMETER, shorten),
            Some(Err(problems)) => messages(ui, problems, theme::ERROR, shorten),
            None => {}
        }
    }

    fn request(&self, cast: &Cast) -> Option<Request> {
        match self.origin {
            Origin::PaintedMasks => (self.masks.files.len() > 1).then(|| {
                let saved = self.masks.files.iter().map(|file| Source::File(file.clone()).modified());
                Request::Masks(self.masks.clone(), saved.collect())
            }),
            Origin::HeadMesh => {
                let (model, material) = self.slot.as_ref()?;
                Some(Request::Head(
                    Head { material: Some(material.clone()), ..self.head },
                    cast.model(model)?.clone(),
                ))
            }
        }
    }

    /// One bake runs at a time, so that a dragged slider shows pictures on its way.
    fn catch_up(&mut self, context: &Context, cast: &Cast) {
        if let Some(outcome) = self.job.as_ref().and_then(Job::finished) {
            (self.job, self.outcome) = (None, Some(outcome.unwrap_or_else(|problem| Err(problem.into()))));
            self.take_baked_order();
        }
        let wanted = self.request(cast);
        if self.job.is_some() || wanted == self.requested {
            return;
        }
        self.outcome.take_if(|_| wanted.is_none());
        self.requested = wanted.clone();
        self.job = wanted.map(|request| {
            let for_pictures = context.clone();
            Job::start("Baking".into(), context, move |progress| Ok(request.bake(&for_pictures, progress)))
        });
    }

    /// The bake may have put the masks in order, and the list must show each one beside its true angle.
    fn take_baked_order(&mut self) {
        let (Some(Ok((map, _))), Some(Request::Masks(baked, saved))) = (&self.outcome, &mut self.requested)
        else {
            return;
        };
        if *baked == self.masks && baked.angles.as_ref().is_none_or(|angles| angles.is_sorted()) {
            let time_of = |input: &Source| saved[baked.files.iter().position(|file| file == input.path())?];
            *saved = map.inputs.iter().map(time_of).collect();
            baked.files = map.inputs.iter().map(|input| input.path().to_owned()).collect();
            self.masks = baked.clone();
        }
    }
}
