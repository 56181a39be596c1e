//! The questions that block the editor until they are answered. One is open at a time.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use egui::{Align2, Button, Color32, Context, Id, Key, Order, RichText, Sense, TextEdit, Ui, vec2};
use egui_file_dialog::{DialogState, FileDialog};

use super::baking::Bake;
use super::capturing::CaptureSettings;
use super::command::Command;
use super::{theme, widgets};
use crate::capture::Capture;
use crate::document::{Name, Place, Problem};
use crate::library::Library;
use crate::look::{GROUP_EXTENSION, Presets};
use crate::model;
use crate::scene::Slot;
use crate::value::Picture;

/// What a file is being chosen for.
#[derive(Clone, Debug)]
pub enum Purpose {
    OpenLook,
    OpenModel,
    OpenScene,
    AddModel,
    /// For the model of this name.
    ModelFile(Name),
    Clips(Name),
    /// For a model, or for one of its materials.
    LookFor(Name, Option<Name>),
    SaveLook,
    /// A copy of the look that holds all it needs.
    Pack,
    /// The look's own group of this id.
    SaveGroup(Name),
    SaveScene,
    /// The one that the scene names so.
    SavePuppet(PathBuf),
    NewPuppet,
    /// A folder of them.
    SvgViews,
    /// To take tones from, or to compare with.
    Picture {
        compares: bool,
    },
    Export(crate::export::Target),
    /// The folder for the looks of the model of this name.
    Import(Name),
    Capture,
    /// Several, for a face map.
    Masks,
    Baked(Bake),
    /// The image on a pin or parameter of the look.
    Texture(Place),
    /// The image in a slot of a material.
    SlotTexture(Slot, Name),
    /// A material's own image for a parameter.
    ValueTexture(Slot, Name),
}

#[derive(Clone)]
pub enum Answer {
    SaveLook,
    SaveScene,
    /// Run this although there is unsaved work.
    DiscardLook(Command),
    DiscardScene(Command),
    SavePuppet(PathBuf),
    DiscardPuppet(PathBuf, Command),
    Recover,
    DiscardRecovery,
    /// Save there, whatever is there now.
    Replace(Purpose, PathBuf),
    Elsewhere(Purpose),
    Capture(Capture),
    Chosen(Purpose, PathBuf),
    Masks(Vec<PathBuf>),
}

enum Dialog {
    /// A title, a text and two choices.
    Question(&'static str, String, Box<[(&'static str, Answer); 2]>),
    Name(Naming),
    Capture,
    Browse(Purpose, Box<FileDialog>),
    Report(&'static str, Vec<Problem>),
}

/// A name for a preset or a group.
struct Naming {
    name: String,
    purpose: Purpose,
    /// The user's and the project's.
    folders: [Option<PathBuf>; 2],
    is_for_project: bool,
    is_new: bool,
}

enum Outcome {
    StillOpen,
    Cancelled,
    Answered(Answer),
}

#[derive(Default)]
pub struct Dialogs {
    current: Option<Dialog>,
    /// What the artist asked for before being prompted to save. Each save that succeeds runs the last one.
    waiting_commands: Vec<Command>,
    last_folder: Option<PathBuf>,
    pub capture: CaptureSettings,
}

impl Dialogs {
    pub fn is_open(&self) -> bool {
        self.current.is_some()
    }

    pub fn ask_about_unsaved_look(&mut self, title: &str, command: Command) {
        self.ask_to_save(
            format!("“{title}”"),
            [Answer::SaveLook, Answer::DiscardLook(command.clone())],
            command,
        );
    }

    pub fn ask_about_unsaved_scene(&mut self, title: &str, command: Command) {
        self.ask_to_save(
            format!("the scene “{title}”"),
            [Answer::SaveScene, Answer::DiscardScene(command.clone())],
            command,
        );
    }

    pub fn ask_about_unsaved_puppet(&mut self, title: &str, file: PathBuf, command: Command) {
        self.ask_to_save(
            format!("the puppet “{title}”"),
            [Answer::SavePuppet(file.clone()), Answer::DiscardPuppet(file, command.clone())],
            command,
        );
    }

    fn ask_to_save(&mut self, what: String, [save, discard]: [Answer; 2], command: Command) {
        self.waiting_commands = vec![command];
        let choices = Box::new([("Save", save), ("Discard", discard)]);
        self.current =
            Some(Dialog::Question("Unsaved work", format!("Save your changes to {what}?"), choices));
    }

    pub fn wait_with(&mut self, command: Option<Command>) {
        self.waiting_commands.extend(command);
    }

    pub fn take_waiting_command(&mut self) -> Option<Command> {
        self.waiting_commands.pop()
    }

    /// `folders` are the user's and the project's.
    pub fn ask_for_name(&mut self, name: String, purpose: Purpose, folders: [Option<PathBuf>; 2]) {
        self.current = Some(Dialog::Name(Naming {
            name,
            purpose,
            is_for_project: folders[1].is_some(),
            folders,
            is_new: true,
        }));
    }

    pub fn ask_to_recover(&mut self, what: &[String]) {
        let text = format!(
            "The editor ended without saving {}. Cancel keeps the work for a later start.",
            what.join(", ")
        );
        let choices = Box::new([("Recover", Answer::Recover), ("Discard", Answer::DiscardRecovery)]);
        self.current = Some(Dialog::Question("Recover unsaved work?", text, choices));
    }

    pub fn close(&mut self) {
        self.current = None;
    }

    pub fn ask_about_capture(&mut self) {
        self.current = Some(Dialog::Capture);
    }

    pub fn ask_to_replace(&mut self, path: &Path, reason: &str, replace: Answer, elsewhere: Answer) {
        let choices = Box::new([("Save as…", elsewhere), ("Replace", replace)]);
        self.current =
            Some(Dialog::Question("Replace the file?", format!("{} {reason}.", path.display()), choices));
    }

    pub fn report(&mut self, title: &'static str, mut problems: Vec<Problem>) {
        self.waiting_commands.clear();
        if let Some(Dialog::Report(_, earlier)) = self.current.take() {
            problems.splice(..0, earlier);
        }
        self.current = Some(Dialog::Report(title, problems));
    }

    /// `file_name` is what a file that is saved is called at first.
    pub fn browse(&mut self, purpose: Purpose, file_name: &str) {
        let (title, kind, extensions): (_, _, &[&str]) = match purpose {
            Purpose::OpenLook => ("Open a look", "Looks and groups", &["look.ron", "group.ron"]),
            Purpose::LookFor(..) => ("Open a look", "Looks", &["look.ron"]),
            Purpose::OpenModel | Purpose::ModelFile(_) => ("Open a model", "Models", model::EXTENSIONS),
            Purpose::AddModel => ("Add a model", "Models", model::EXTENSIONS),
            Purpose::Clips(_) => {
                ("Take clips from a file", "Models with clips", &["glb", "gltf", "fbx", "vrm"])
            }
            Purpose::OpenScene => ("Open a scene", "Scenes", &["scene.ron"]),
            Purpose::SaveLook | Purpose::SaveGroup(_) => {
                ("Save the look", "Looks and groups", &["look.ron", "group.ron"])
            }
            Purpose::Pack => ("Save a copy that holds its images, groups and nodes", "Looks", &["look.ron"]),
            Purpose::SavePuppet(_) | Purpose::NewPuppet => ("Save the puppet", "Puppets", &["puppet.ron"]),
            Purpose::SvgViews => ("Import a folder with front.svg, side.svg and other views", "Folders", &[]),
            Purpose::SaveScene => ("Save the scene", "Scenes", &["scene.ron"]),
            Purpose::Export(_) => ("Export into a folder, now and on each save", "Folders", &[]),
            Purpose::Import(_) => ("Import the materials as looks, into a folder", "Folders", &[]),
            Purpose::Capture => ("Save the capture", "Pictures", &["png", "ppm", "gif", "apng"]),
            Purpose::Masks => ("Add masks", "Images", Picture::EXTENSIONS),
            Purpose::Baked(Bake::FaceMap) => ("Save the face map", "PNG images", &["png"]),
            Purpose::Baked(Bake::Normals) => ("Save the model", "Models", crate::bake::normals::EXTENSIONS),
            Purpose::Picture { .. }
            | Purpose::Texture(_)
            | Purpose::SlotTexture(..)
            | Purpose::ValueTexture(..) => ("Choose an image", "Images", Picture::EXTENSIONS),
        };
        let fits = move |path: &Path| {
            let name = path.to_string_lossy().to_lowercase();
            extensions.iter().any(|extension| name.ends_with(&format!(".{extension}")))
                || (kind == "Models" && crate::puppet::is_puppet(path))
        };
        let mut dialog = FileDialog::new()
            .title(title)
            .anchor(Align2::CENTER_CENTER, vec2(0.0, 0.0))
            .default_size(vec2(720.0, 420.0))
            .default_file_name(file_name)
            .add_file_filter(kind, Arc::new(fits))
            .default_file_filter(kind);
        if let Some(folder) = &self.last_folder {
            dialog = dialog.initial_directory(folder.clone());
        }
        match purpose {
            Purpose::SaveLook
            | Purpose::Pack
            | Purpose::SaveScene
            | Purpose::SavePuppet(_)
            | Purpose::NewPuppet
            | Purpose::Capture
            | Purpose::Baked(_) => dialog.save_file(),
            Purpose::Masks => dialog.select_multiple(),
            Purpose::Export(_) | Purpose::Import(_) | Purpose::SvgViews => {
                let label = if matches!(purpose, Purpose::Export(_)) { "Export" } else { "Import" };
                dialog.labels_mut().open_button = label.into();
                dialog.select_directory();
            }
            _ => dialog.select_file(),
        }
        self.current = Some(Dialog::Browse(purpose, Box::new(dialog)));
    }

    pub fn show(&mut self, context: &Context) -> Option<Answer> {
        let outcome = match self.current.as_mut()? {
            Dialog::Question(title, text, choices) => modal(context, title, |ui| {
                ui.label(&*text);
                buttons(ui, choices.clone().map(|(label, answer)| (label, Some(answer))), "Cancel")
            }),
            Dialog::Capture => modal(context, "Capture", |ui| {
                // Enter and Escape belong to a number that is being typed.
                let was_typing = ui.ctx().wants_keyboard_input();
                self.capture.show(ui);
                let outcome =
                    buttons(ui, [("Save to…", Some(Answer::Elsewhere(Purpose::Capture)))], "Cancel");
                if was_typing && !ui.input(|input| input.pointer.any_click()) {
                    Outcome::StillOpen
                } else {
                    outcome
                }
            }),
            Dialog::Name(naming) => {
                let title = if matches!(naming.purpose, Purpose::SaveGroup(_)) {
                    "Save the group to the library"
                } else {
                    "Save as preset"
                };
                modal(context, title, |ui| naming.show(ui))
            }
            Dialog::Report(title, problems) => modal(context, title, |ui| {
                for problem in problems.iter().take(8) {
                    ui.add(
                        egui::Label::new(RichText::new(problem.to_string()).color(theme::ERROR))
                            .selectable(true),
                    );
                }
                buttons(ui, [], "Close")
            }),
            Dialog::Browse(purpose, dialog) => match dialog.update(context).state() {
                DialogState::Open => Outcome::StillOpen,
                DialogState::Selected(path) => {
                    self.last_folder =
                        if path.is_dir() { Some(path.clone()) } else { path.parent().map(Path::to_owned) };
                    Outcome::Answered(Answer::Chosen(purpose.clone(), path))
                }
                DialogState::SelectedMultiple(paths) => {
                    self.last_folder = paths.first().and_then(|path| path.parent()).map(Path::to_owned);
                    Outcome::Answered(Answer::Masks(paths))
                }
                _ => Outcome::Cancelled,
            },
        };
        let answer = match outcome {
            Outcome::StillOpen => return None,
            Outcome::Cancelled => None,
            Outcome::Answered(answer) => Some(answer),
        };
        self.current = None;
        if matches!(
            answer,
            None | Some(Answer::DiscardLook(_) | Answer::DiscardScene(_) | Answer::DiscardPuppet(..))
        ) {
            self.waiting_commands.clear();
        }
        context.request_repaint();
        answer
    }
}

fn modal(context: &Context, title: &str, contents: impl FnOnce(&mut Ui) -> Outcome) -> Outcome {
    let screen = context.screen_rect();
    egui::Area::new(Id::new("modal veil")).order(Order::Middle).fixed_pos(screen.min).show(context, |ui| {
        ui.painter().rect_filled(screen, 0.0, Color32::from_black_alpha(140));
        ui.allocate_rect(screen, Sense::click_and_drag());
    });
    let area = egui::Area::new(Id::new(title))
        .order(Order::Foreground)
        .anchor(Align2::CENTER_CENTER, vec2(0.0, -40.0));
    let shown = area.show(context, |ui| {
        let framed = egui::Frame::window(ui.style()).show(ui, |ui| {
            ui.set_width(420.0);
            ui.spacing_mut().item_spacing.y = 10.0;
            ui.heading(title);
            contents(ui)
        });
        framed.inner
    });
    shown.inner
}

/// A row of choices, and the button that cancels. Enter picks the first, and a choice of `None` is disabled.
fn buttons<const N: usize>(ui: &mut Ui, choices: [(&str, Option<Answer>); N], cancel: &str) -> Outcome {
    let (enter, escape) = ui.input(|input| (input.key_pressed(Key::Enter), input.key_pressed(Key::Escape)));
    let row = ui.horizontal(|ui| {
        let mut outcome = Outcome::StillOpen;
        let mut first = None;
        for (index, (label, answer)) in choices.into_iter().enumerate() {
            let button = if index == 0 { Button::new(label).fill(theme::SLIDER) } else { Button::new(label) };
            let clicked = ui.add_enabled(answer.is_some(), button).clicked();
            match answer {
                Some(answer) if clicked => outcome = Outcome::Answered(answer),
                answer if index == 0 => first = answer,
                _ => {}
            }
        }
        if ui.button(cancel).clicked() || escape || (enter && N == 0) {
            return Outcome::Cancelled;
        }
        match (outcome, first) {
            (Outcome::StillOpen, Some(answer)) if enter => Outcome::Answered(answer),
            (outcome, _) => outcome,
        }
    });
    row.inner
}

impl Naming {
    fn path(&self) -> Result<PathBuf, Problem> {
        let (name, user_folder) = (self.name.trim(), self.folders[usize::from(self.is_for_project)].clone());
        let path = Presets { user_folder, ..Presets::default() }.path_for(name)?;
        match self.purpose {
            Purpose::SaveGroup(_) if Library::builtin().text(name).is_some() => {
                Err(Problem::new("A built-in node has this name."))
            }
            Purpose::SaveGroup(_) => Ok(path.with_file_name(format!("{name}{GROUP_EXTENSION}"))),
            _ => Ok(path),
        }
    }

    fn show(&mut self, ui: &mut Ui) -> Outcome {
        let field =
            ui.add(TextEdit::singleline(&mut self.name).desired_width(f32::INFINITY).margin(vec2(6.0, 4.0)));
        // The first pass over a new area only measures it, and cannot take the focus.
        if ui.is_visible() && std::mem::take(&mut self.is_new) {
            widgets::focus_and_select_all(ui.ctx(), field.id, &self.name);
        }
        if self.folders[1].is_some() {
            ui.horizontal(|ui| {
                ui.radio_value(&mut self.is_for_project, true, "In the project");
                ui.radio_value(&mut self.is_for_project, false, "Only for me");
            });
        }
        let (path, is_group) = (self.path(), matches!(self.purpose, Purpose::SaveGroup(_)));
        let replaces = path.as_ref().is_ok_and(|path| path.exists());
        match &path {
            Ok(_) if replaces => {
                ui.colored_label(theme::PARAMETER, "There is one of this name, which will be replaced.")
            }
            Ok(_) if is_group => ui.colored_label(theme::DIM, "Every look can then add it like a node."),
            Ok(_) => {
                ui.colored_label(theme::DIM, "It will be listed under Presets, and on the command line.")
            }
            Err(problem) => ui.colored_label(theme::ERROR, &problem.message),
        };
        let save = (
            if replaces { "Replace" } else { "Save" },
            path.ok().map(|path| Answer::Replace(self.purpose.clone(), path)),
        );
        match is_group {
            true => buttons(ui, [save], "Cancel"),
            false => {
                buttons(ui, [save, ("Save to a file…", Some(Answer::Elsewhere(Purpose::SaveLook)))], "Cancel")
            }
        }
    }
}
