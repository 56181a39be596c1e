//! Opening, saving and exporting.

use std::path::{Path, PathBuf};

use super::Editor;
use super::command::Command;
use super::dialogs::{Answer, Purpose};
use super::open_look::OpenLook;
use crate::document::{Place, Source};
use crate::export::Export;
use crate::look::{EXTENSION, Edit, Input, title_of};
use crate::model::Model;
use crate::value::{Texture, Value};

impl Editor {
    pub(super) fn take_dropped_files(&mut self, context: &egui::Context) {
        for path in
            context.input(|input| input.raw.dropped_files.clone()).into_iter().filter_map(|file| file.path)
        {
            let is_look = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("ron"));
            self.commands.push(if is_look {
                Command::OpenLook(Source::File(path))
            } else {
                Command::OpenModel(path)
            });
        }
    }

    pub(super) fn open_look(&mut self, source: Source) {
        match OpenLook::load(source, self.library) {
            Ok(open) => self.replace_look(open),
            Err(problem) => self.dialogs.report("The look could not be opened", vec![problem]),
        }
    }

    pub(super) fn browse(&mut self, purpose: Purpose) {
        self.dialogs.browse(purpose, &format!("{}{EXTENSION}", self.open.title()));
    }

    pub(super) fn save(&mut self) {
        match self.open.path().map(Path::to_owned) {
            Some(path) if self.open.has_changed_on_disk() => {
                self.dialogs.ask_to_replace(path, "was changed by another program")
            }
            Some(path) => self.save_to(&path),
            None => self.ask_for_preset_name(),
        }
    }

    pub(super) fn ask_for_preset_name(&mut self) {
        let prefix = if self.open.path().is_some() { "" } else { "my_" };
        let title = if self.open.source.is_some() { self.open.title() } else { "look".into() };
        self.dialogs.ask_for_preset_name(format!("{prefix}{title}"));
    }

    pub(super) fn take_answer(&mut self, answer: Answer) {
        match answer {
            Answer::Save => self.save(),
            Answer::Discard(command) => self.run(command),
            Answer::SaveTo(path) => self.save_to(&path),
            Answer::SaveElsewhere => self.browse(Purpose::SaveLook),
            Answer::Chosen(Purpose::OpenLook | Purpose::OpenModel, path)
                if Model::is_named_like_one(&path) =>
            {
                self.commands.push(Command::OpenModel(path));
            }
            Answer::Chosen(Purpose::OpenModel, path) => self.commands.push(Command::OpenModel(path)),
            Answer::Chosen(Purpose::OpenLook, path) => {
                self.commands.push(Command::OpenLook(Source::File(path)))
            }
            Answer::Chosen(Purpose::SaveLook, path) if title_of(&path.to_string_lossy()).is_some() => {
                self.save_to(&path)
            }
            Answer::Chosen(Purpose::SaveLook, mut path) => {
                // The file dialog has asked only about the name as it was typed.
                path.as_mut_os_string().push(EXTENSION);
                if path.exists() {
                    self.dialogs.ask_to_replace(path, "exists already")
                } else {
                    self.save_to(&path)
                }
            }
            Answer::Chosen(Purpose::Export, folder) => self.export_to(&folder),
            Answer::Chosen(Purpose::Texture(place), path) => self.set_texture_file(place, path),
        }
        self.context.request_repaint();
    }

    fn save_to(&mut self, path: &Path) {
        match self.open.save(path, self.library) {
            Ok(()) => {
                self.status = format!("Saved {}", path.display());
                self.listed_presets = self.presets.list();
                self.commands.extend(self.dialogs.take_waiting_command());
            }
            Err(problem) => self.dialogs.report("The look was not saved", vec![problem]),
        }
    }

    fn export_to(&mut self, folder: &Path) {
        let export = Export::wgsl(self.open.look(), self.library, &self.open.title());
        match export.and_then(|export| Ok(export.write(folder)?)) {
            Ok(files) => self.status = format!("Exported {} files to {}", files.len(), folder.display()),
            Err(problems) => self.dialogs.report("The look was not exported", problems),
        }
    }

    fn set_texture_file(&mut self, place: Place, path: PathBuf) {
        let look = self.open.look();
        let with_file = |old: Option<&Value>| {
            let old = if let Some(Value::Texture(old)) = old { (**old).clone() } else { Texture::default() };
            Value::Texture(Box::new(Texture { source: Some(Source::File(path)), ..old }))
        };
        let edit = match place {
            Place::Parameter(name) => {
                Edit::ParameterValue(name.clone(), with_file(look.parameters.get(&name).map(|p| &p.value)))
            }
            Place::Pin(node, pin) => {
                let old =
                    if let Some(Input::Value(value)) = look.input(&node, &pin) { Some(value) } else { None };
                Edit::Input(node, pin, Some(with_file(old).into()))
            }
            Place::Whole | Place::Node(_) => return,
        };
        self.commands.push(Command::edit(edit));
    }
}
