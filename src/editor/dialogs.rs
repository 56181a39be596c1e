//! The questions that block the editor until they are answered. One is open at a time.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use egui::{Align2, Button, Color32, Context, Id, Key, Order, RichText, Sense, TextEdit, Ui, vec2};
use egui_file_dialog::{DialogState, FileDialog};

use super::command::Command;
use super::{theme, widgets};
use crate::document::{Place, Problem};
use crate::look::Presets;

/// What a file is being chosen for.
#[derive(Clone, Debug)]
pub enum Purpose {
    OpenLook,
    OpenModel,
    SaveLook,
    Export,
    Texture(Place),
}

pub enum Answer {
    Save,
    /// Run this although there is unsaved work.
    Discard(Command),
    SaveTo(PathBuf),
    SaveElsewhere,
    Chosen(Purpose, PathBuf),
}

enum Dialog {
    UnsavedWork,
    PresetName {
        name: String,
        is_new: bool,
    },
    /// With the reason for asking.
    Replace(PathBuf, &'static str),
    Browse(Purpose, Box<FileDialog>),
    Report(&'static str, Vec<Problem>),
}

enum Outcome {
    StillOpen,
    Cancelled,
    Answered(Answer),
}

#[derive(Default)]
pub struct Dialogs {
    current: Option<Dialog>,
    /// What the artist asked for before being prompted to save. It runs once the save succeeds.
    waiting_command: Option<Command>,
    last_folder: Option<PathBuf>,
}

impl Dialogs {
    pub fn is_open(&self) -> bool {
        self.current.is_some()
    }

    pub fn ask_about_unsaved_work(&mut self, command: Command) {
        self.waiting_command = Some(command);
        self.current = Some(Dialog::UnsavedWork);
    }

    pub fn take_waiting_command(&mut self) -> Option<Command> {
        self.waiting_command.take()
    }

    pub fn ask_for_preset_name(&mut self, name: String) {
        self.current = Some(Dialog::PresetName { name, is_new: true });
    }

    pub fn ask_to_replace(&mut self, path: PathBuf, reason: &'static str) {
        self.current = Some(Dialog::Replace(path, reason));
    }

    pub fn report(&mut self, title: &'static str, problems: Vec<Problem>) {
        self.waiting_command = None;
        self.current = Some(Dialog::Report(title, problems));
    }

    pub fn browse(&mut self, purpose: Purpose, look_file_name: &str) {
        let (title, kind, extensions): (_, _, &[&str]) = match purpose {
            Purpose::OpenLook => ("Open a look", "Looks", &["ron"]),
            Purpose::OpenModel => ("Open a model", "OBJ models", &["obj"]),
            Purpose::SaveLook => ("Save the look", "Looks", &["ron"]),
            Purpose::Export => ("Export WGSL into a folder", "Folders", &[]),
            Purpose::Texture(_) => {
                ("Choose an image", "Images", &["png", "jpg", "jpeg", "tga", "bmp", "gif"])
            }
        };
        let fits = move |path: &Path| {
            path.extension().is_some_and(|own| extensions.iter().any(|e| own.eq_ignore_ascii_case(e)))
        };
        let mut dialog = FileDialog::new()
            .title(title)
            .anchor(Align2::CENTER_CENTER, vec2(0.0, 0.0))
            .default_size(vec2(720.0, 420.0))
            .default_file_name(look_file_name)
            .add_file_filter(kind, Arc::new(fits))
            .default_file_filter(kind);
        if let Some(folder) = &self.last_folder {
            dialog = dialog.initial_directory(folder.clone());
        }
        match purpose {
            Purpose::SaveLook => dialog.save_file(),
            Purpose::Export => {
                dialog.labels_mut().open_button = "Export".into();
                dialog.select_directory();
            }
            _ => dialog.select_file(),
        }
        self.current = Some(Dialog::Browse(purpose, Box::new(dialog)));
    }

    pub fn show(&mut self, context: &Context, look_title: &str, presets: &Presets) -> Option<Answer> {
        let outcome = match self.current.as_mut()? {
            Dialog::UnsavedWork => modal(context, "Unsaved work", |ui| {
                ui.label(format!("Save your changes to “{look_title}”?"));
                let discard = self.waiting_command.clone().map(Answer::Discard);
                buttons(ui, [("Save", Some(Answer::Save)), ("Discard", discard)], "Cancel")
            }),
            Dialog::PresetName { name, is_new } => {
                modal(context, "Save as preset", |ui| preset_name(ui, name, is_new, presets))
            }
            Dialog::Replace(path, reason) => modal(context, "Replace the file?", |ui| {
                ui.label(format!("{} {reason}.", path.display()));
                let replace = ("Replace", Some(Answer::SaveTo(path.clone())));
                buttons(ui, [("Save as…", Some(Answer::SaveElsewhere)), replace], "Cancel")
            }),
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
                _ => Outcome::Cancelled,
            },
        };
        let answer = match outcome {
            Outcome::StillOpen => return None,
            Outcome::Cancelled => None,
            Outcome::Answered(answer) => Some(answer),
        };
        self.current = None;
        if matches!(answer, None | Some(Answer::Discard(_))) {
            self.waiting_command = None;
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

fn preset_name(ui: &mut Ui, name: &mut String, is_new: &mut bool, presets: &Presets) -> Outcome {
    let field = ui.add(TextEdit::singleline(name).desired_width(f32::INFINITY).margin(vec2(6.0, 4.0)));
    // The first pass over a new area only measures it, and cannot take the focus.
    if ui.is_visible() && std::mem::take(is_new) {
        widgets::focus_and_select_all(ui.ctx(), field.id, name);
    }
    let path = presets.path_for(name.trim());
    let replaces = path.as_ref().is_ok_and(|path| path.exists());
    match &path {
        Ok(_) if replaces => {
            ui.colored_label(theme::PARAMETER, "You have a preset of this name, which will be replaced.")
        }
        Ok(_) => ui.colored_label(theme::DIM, "It will be listed under My presets, and on the command line."),
        Err(problem) => ui.colored_label(theme::ERROR, &problem.message),
    };
    let save = (if replaces { "Replace" } else { "Save" }, path.ok().map(Answer::SaveTo));
    buttons(ui, [save, ("Save to a file…", Some(Answer::SaveElsewhere))], "Cancel")
}
