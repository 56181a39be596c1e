//! The settings of whatever is selected in the scene.

mod material;
mod model;

use std::path::{Path, PathBuf};

use egui::Ui;
use indexmap::IndexMap;

use super::heading;
use crate::compile::Wants;
use crate::document::Name;
use crate::editor::command::Command;
use crate::editor::dialogs::Purpose;
use crate::editor::loader::Loader;
use crate::editor::open_look::reference_to;
use crate::editor::selection::Selection;
use crate::editor::tabs::Tabs;
use crate::editor::theme;
use crate::editor::widgets::form;
use crate::library::Library;
use crate::look::{LookFile, OWN_LOOK, Preset, title_for};
use crate::render::Looks;
use crate::scene::{Camera, Cast, Ground, LightKind, Scene, Wardrobe, is_own};

pub struct Inspector<'a> {
    pub scene: &'a mut Scene,
    pub cast: &'a Cast,
    pub loader: &'a Loader,
    pub wardrobe: &'a Wardrobe,
    pub tabs: &'a Tabs,
    pub looks: &'a Looks,
    pub presets: &'a [Preset],
    pub library: &'a Library,
    pub commands: &'a mut Vec<Command>,
}

fn look_label(reference: &Path) -> String {
    match reference.extension() {
        Some(_) => title_for(&crate::document::Source::File(reference.to_owned())),
        None if reference.to_string_lossy().ends_with('*') => "Unsaved look".into(),
        None if is_own(reference) => "As authored".into(),
        None => theme::label(&reference.to_string_lossy()),
    }
}

impl Inspector<'_> {
    pub fn show(mut self, ui: &mut Ui, selection: &Selection) {
        // Text being typed for one item must not land in the next.
        ui.push_id(format!("{selection:?}"), |ui| match selection {
            _ if !selection.is_in(self.scene) => {}
            Selection::Scene => self.surroundings(ui),
            Selection::Model(name) => self.model(ui, name),
            Selection::Material(slot) => self.material(ui, slot),
            Selection::Light(name) => self.light(ui, name),
            Selection::Shot(name) => self.shot(ui, name),
        });
    }

    /// How far a point of dragging moves something.
    fn step(&self) -> f32 {
        self.scene.camera.focus.unwrap_or(self.cast.bounds).radius / 200.0
    }

    fn surroundings(&mut self, ui: &mut Ui) {
        let step = self.step();
        heading(ui, "Look");
        form::fact(ui, "Scene's look", &look_label(&self.scene.look));
        self.edit_look_button(ui, &self.scene.look.clone());

        let worn = "Of the looks worn";
        let has_effects = |preset: &&Preset| {
            LookFile::load(preset.source.clone())
                .is_ok_and(|file| Wants::of(&file.look, self.library).has_screen)
        };
        // They are only read while the list is open.
        let listed = self.presets.iter().filter(has_effects).map(|preset| reference_to(&preset.source));
        let options = [(None, worn.to_owned())]
            .into_iter()
            .chain(listed.map(|look| (Some(look.clone()), look_label(&look))));
        let shown = self.scene.screen.as_deref().map_or(worn.into(), look_label);
        if let Some(picked) =
            form::pick(ui, "Screen effects", "The one look whose screen effects apply.", &shown, options)
        {
            self.scene.screen = picked;
        }

        heading(ui, "Camera");
        let camera = &mut self.scene.camera;
        form::numbers(ui, "Yaw, pitch", "", [&mut camera.from.yaw, &mut camera.from.pitch], 0.5);
        let zoom_step = camera.zoom / 200.0;
        form::number(ui, "Zoom", "", &mut camera.zoom, None, zoom_step);
        camera.zoom = camera.zoom.clamp(*Camera::ZOOMS.start(), *Camera::ZOOMS.end());
        form::slider(
            ui,
            "Field of view",
            "In degrees, at zoom 1.",
            &mut camera.field_of_view,
            Camera::FIELDS_OF_VIEW.into_inner(),
        );
        form::switch(ui, "Orthographic", "", &mut camera.orthographic);

        heading(ui, "Surroundings");
        form::color(ui, "Background", "", &mut self.scene.background, true);
        let for_looks = "Ambient and MToon nodes add it. Light colour nodes take their hue partly from it.";
        form::color(ui, "Sky light", for_looks, &mut self.scene.ambient.sky, false);
        form::color(ui, "Ground light", for_looks, &mut self.scene.ambient.ground, false);
        form::switch(ui, "Cast shadows", "From the key light.", &mut self.scene.shadows);
        let mut has_ground = self.scene.ground.is_some();
        form::switch(ui, "Ground", "", &mut has_ground);
        self.scene.ground = has_ground.then(|| self.scene.ground.unwrap_or_default());
        if let Some(Ground { color, shade, height, radius }) = &mut self.scene.ground {
            form::color(ui, "Ground colour", "With no alpha, only the shadow shows.", color, true);
            form::color(ui, "Ground shade", "", shade, true);
            form::number(ui, "Ground radius", "In radii of the models.", radius, Some((0.5, 10.0)), 0.05);
            *radius = radius.max(0.01);
            let floor = if self.cast.floor.abs() < step { 0.0 } else { self.cast.floor };
            let mut shown = height.unwrap_or(floor);
            form::number(ui, "Ground height", "", &mut shown, None, step);
            *height = height.or((shown != floor).then_some(shown)).map(|_| shown);
            if height.is_some()
                && form::action(ui, "", "", "Put it under the models").is_some_and(|button| button.clicked())
            {
                *height = None;
            }
        }
    }

    fn light(&mut self, ui: &mut Ui, name: &Name) {
        let (step, is_key) = (self.step(), self.scene.lights.get_index_of(name) == self.scene.key_light());
        heading(ui, if is_key { "Key light" } else { "Light" });
        let typed = form::name(ui, "Name", name);
        let light = &mut self.scene.lights[name];
        let mut kind = light.kind;
        form::choice(ui, "Kind", "", &mut kind, &[LightKind::Directional, LightKind::Point, LightKind::Spot]);
        *light = light.as_kind(kind, self.cast.bounds);
        form::color(
            ui,
            "Light colour",
            "Lights add up before the ramp, by their brightness. A Light colour node gives the hue.",
            &mut light.color,
            false,
        );
        form::number(ui, "Intensity", "", &mut light.intensity, Some((0.0, 2.0)), 0.01);
        if kind != LightKind::Point {
            form::numbers(
                ui,
                "Yaw, pitch",
                "Where it comes from.",
                [&mut light.from.yaw, &mut light.from.pitch],
                0.5,
            );
        }
        if light.is_lamp() {
            form::vector(ui, "Position", "", &mut light.position, step);
            form::number(
                ui,
                "Range",
                "Where it has faded out. 0 is never.",
                &mut light.range,
                None,
                4.0 * step,
            );
        }
        if kind == LightKind::Spot {
            form::slider(ui, "Cone angle", "", &mut light.angle, (1.0, 179.0));
            form::slider(ui, "Cone softness", "", &mut light.softness, (0.0, 1.0));
        }
        (light.intensity, light.range) = (light.intensity.max(0.0), light.range.max(0.0));
        ui.add_space(10.0);
        ui.horizontal(|ui| {
            if !is_key
                && ui
                    .button("Make it the key light")
                    .on_hover_text("The key light casts the shadows")
                    .clicked()
            {
                self.scene.lights.move_index(self.scene.lights.get_index_of(name).unwrap_or(0), 0);
            }
            if ui.button("Remove").clicked() {
                Selection::Light(name.clone()).remove_from(self.scene);
            }
        });
        rename(&mut self.scene.lights, name, typed, Selection::Light, self.commands);
    }

    fn shot(&mut self, ui: &mut Ui, name: &Name) {
        heading(ui, "Shot");
        let typed = form::name(ui, "Name", name);
        ui.add_space(8.0);
        ui.colored_label(
            theme::DIM,
            "A shot keeps the camera, the lights, the time and the poses. `celgraph render --shot` draws it.",
        );
        ui.horizontal_wrapped(|ui| {
            if ui.button("Go to it").clicked() {
                _ = self.scene.go_to_shot(name);
            }
            if ui.button("Replace with this view").clicked() {
                self.scene.shots[name] = self.scene.shot(self.cast.bounds);
            }
            if ui.button("Remove").clicked() {
                Selection::Shot(name.clone()).remove_from(self.scene);
            }
        });
        rename(&mut self.scene.shots, name, typed, Selection::Shot, self.commands);
    }

    /// A choice of look in place of the `inherited` one. Returns the new choice.
    fn look_choice(
        &mut self,
        ui: &mut Ui,
        own: Option<&Path>,
        inherited: &Path,
        has_own_look: bool,
        browse: Purpose,
    ) -> Option<Option<PathBuf>> {
        let follows = format!("Same ({})", look_label(inherited));
        let presets = self.presets.iter().map(|preset| reference_to(&preset.source));
        let presets = has_own_look.then(|| OWN_LOOK.into()).into_iter().chain(presets);
        let listed =
            presets.map(|look| (look_label(&look), Ok(Some(look)))).map(|(label, option)| (option, label));
        let options = [(Ok(None), follows.clone())]
            .into_iter()
            .chain(listed)
            .chain([(Err(browse), "From a file…".into())]);
        let picked = form::pick(ui, "Look", "", &own.map_or(follows, look_label), options);
        picked?.map_err(|purpose| self.commands.push(Command::Browse(purpose))).ok()
    }

    fn edit_look_button(&mut self, ui: &mut Ui, look: &Path) {
        if !is_own(look) && !self.tabs.open().is_named_by(look, self.wardrobe) {
            self.edit_button(ui, Command::EditLook(look.to_owned()));
        }
    }

    fn edit_button(&mut self, ui: &mut Ui, command: Command) {
        let button = form::action(ui, "", "", "Edit this look's graph");
        self.commands.extend(button.filter(|button| button.clicked()).map(|_| command));
    }
}

/// Keeps its place in the list. Returns the new name.
fn rename<T>(
    items: &mut IndexMap<Name, T>,
    old: &Name,
    typed: Option<String>,
    select: fn(Name) -> Selection,
    commands: &mut Vec<Command>,
) -> Option<Name> {
    let (new, index) = (Name::from(typed?), items.get_index_of(old)?);
    if items.replace_index(index, new.clone()).is_err() {
        commands.push(Command::Say(format!("Not renamed: there is a “{new}” already")));
        return None;
    }
    commands.push(Command::Select(select(new.clone())));
    Some(new)
}
