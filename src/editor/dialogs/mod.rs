//! The questions that block the editor until they are answered. One is open at a time.

mod modal;
mod naming;
mod purpose;

use std::path::{Path, PathBuf};

use egui::{Context, RichText};
use egui_file_dialog::{DialogMode, DialogState, FileDialog};

pub use purpose::Purpose;

use super::capturing::CaptureSettings;
use super::command::Command;
use super::{theme, widgets};
use crate::capture::Capture;
use crate::document::Problem;
use modal::{Outcome, buttons, modal};
use naming::Naming;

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
    Browse {
        purpose: Purpose,
        dialog: Box<FileDialog>,
        /// The name that it starts with, until that is selected.
        unselected: Option<String>,
    },
    Report(&'static str, Vec<Problem>),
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
        self.current = Some(Dialog::Name(Naming::new(name, purpose, folders)));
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
        let dialog = purpose.file_dialog(file_name, self.last_folder.as_deref());
        let unselected = (dialog.mode() == DialogMode::SaveFile).then(|| file_name.to_owned());
        self.current = Some(Dialog::Browse { purpose, dialog: Box::new(dialog), unselected });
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
            Dialog::Name(naming) => modal(context, naming.title(), |ui| naming.show(ui)),
            Dialog::Report(title, problems) => modal(context, title, |ui| {
                for problem in problems.iter().take(8) {
                    ui.add(
                        egui::Label::new(RichText::new(problem.to_string()).color(theme::ERROR))
                            .selectable(true),
                    );
                }
                buttons(ui, [], "Close")
            }),
            Dialog::Browse { purpose, dialog, unselected } => match dialog.update(context).state() {
                DialogState::Open => {
                    // So that typing replaces the name, and does not add to its ending.
                    if let Some(field) = context.memory(egui::Memory::focused)
                        && let Some(name) = unselected.take()
                    {
                        widgets::focus_and_select_all(context, field, &name);
                    }
                    Outcome::StillOpen
                }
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
