use std::path::PathBuf;

use egui::{TextEdit, Ui, vec2};

use super::modal::{Outcome, buttons};
use super::{Answer, Purpose};
use crate::document::Problem;
use crate::editor::{theme, widgets};
use crate::library::Library;
use crate::look::{GROUP_EXTENSION, Presets};

/// A name for a preset or a group.
pub struct Naming {
    name: String,
    purpose: Purpose,
    /// The user's and the project's.
    folders: [Option<PathBuf>; 2],
    is_for_project: bool,
    is_new: bool,
}

impl Naming {
    pub fn new(name: String, purpose: Purpose, folders: [Option<PathBuf>; 2]) -> Self {
        Self { name, purpose, is_for_project: folders[1].is_some(), folders, is_new: true }
    }

    pub fn title(&self) -> &'static str {
        if matches!(self.purpose, Purpose::SaveGroup(_)) {
            "Save the group to the library"
        } else {
            "Save as preset"
        }
    }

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

    pub fn show(&mut self, ui: &mut Ui) -> Outcome {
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
