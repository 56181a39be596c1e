//! Opening, saving and exporting.

use std::path::{Path, PathBuf};

use super::Editor;
use super::command::Command;
use super::dialogs::{Answer, Purpose};
use super::open_look::OpenLook;
use crate::document::{Place, Source, free_name};
use crate::export::Export;
use crate::look::{self, Edit, Input, title_of};
use crate::model::Model;
use crate::scene::{self, is_scene_file};
use crate::value::{Texture, Value};

fn with_file(old: Option<&Value>, path: PathBuf) -> Value {
    let old = if let Some(Value::Texture(old)) = old { (**old).clone() } else { Texture::default() };
    Value::Texture(Box::new(Texture { source: Some(Source::File(path)), ..old }))
}

impl Editor {
    pub(super) fn take_dropped_files(&mut self, context: &egui::Context) {
        let mut paths: Vec<PathBuf> = context
            .input(|input| input.raw.dropped_files.iter().filter_map(|file| file.path.clone()).collect());
        self.baking.take_dropped(&mut paths);
        // A model often comes with its textures, its MTL or the other half of its pair.
        let has_extension =
            |path: &Path, wanted| path.extension().is_some_and(|own| own.eq_ignore_ascii_case(wanted));
        if paths.iter().any(|path| Model::is_named_like_one(path)) {
            let has_coor = paths.iter().any(|path| has_extension(path, "coor"));
            paths.retain(|path| {
                (Model::is_named_like_one(path) || has_extension(path, "ron"))
                    && !(has_coor && has_extension(path, "poly"))
            });
        }
        let mut adds = self.scene.is_arranged();
        for path in paths {
            let is_model = !has_extension(&path, "ron");
            self.commands.push(if is_model && std::mem::replace(&mut adds, true) {
                Command::AddModel(path)
            } else {
                opening(path, is_model)
            });
        }
    }

    pub(super) fn open_look(&mut self, source: Source) {
        match OpenLook::load(source, self.library) {
            Ok(open) => self.wear(open),
            Err(problem) => self.dialogs.report("The look could not be opened", vec![problem]),
        }
    }

    pub(super) fn browse(&mut self, purpose: Purpose) {
        let name = match purpose {
            Purpose::SaveScene => format!("{}{}", self.scene.title(), scene::EXTENSION),
            Purpose::Capture => format!("{}.{}", self.scene.title(), self.dialogs.capture.format.extension()),
            Purpose::Baked(bake) => self.baked_file_name(bake),
            _ => format!("{}{}", self.open.title(), look::EXTENSION),
        };
        self.dialogs.browse(purpose, &name);
    }

    pub(super) fn save_what_needs_it(&mut self) {
        let needs_scene = self.scene.is_worth_saving();
        if needs_scene && !self.open.history().has_unsaved_work() {
            return self.save_scene(false);
        }
        self.dialogs.wait_with(needs_scene.then_some(Command::SaveScene));
        self.save_look();
    }

    fn save_look(&mut self) {
        match self.open.path().map(Path::to_owned) {
            Some(path) if self.open.has_changed_on_disk() => {
                self.ask_to_replace(path, "was changed by another program", Purpose::SaveLook)
            }
            Some(path) => self.save_look_to(&path),
            None => self.ask_for_preset_name(),
        }
    }

    /// A scene only names its looks, so the one in the graph is saved first if the scene would lose it.
    pub(super) fn save_scene(&mut self, asks_for_name: bool) {
        let is_worn = self.wardrobe.looks.keys().any(|look| self.open.is_named_by(look, &self.wardrobe));
        let is_worn = is_worn || !self.wearers().is_empty();
        let is_new = self.open.source.is_none() && !self.open.is_own();
        if is_worn && (self.open.history().has_unsaved_work() || is_new) {
            self.dialogs.wait_with(Some(if asks_for_name {
                Command::SaveSceneAs
            } else {
                Command::SaveScene
            }));
            return self.save_look();
        }
        match self.scene.path().filter(|_| !asks_for_name).map(Path::to_owned) {
            Some(path) if self.scene.has_changed_on_disk() => {
                self.ask_to_replace(path, "was changed by another program", Purpose::SaveScene)
            }
            Some(path) => self.save_scene_to(path),
            None => self.browse(Purpose::SaveScene),
        }
    }

    fn ask_to_replace(&mut self, path: PathBuf, reason: &'static str, purpose: Purpose) {
        self.dialogs.ask_to_replace(
            &path,
            reason,
            Answer::Replace(purpose.clone(), path.clone()),
            Answer::Elsewhere(purpose),
        );
    }

    pub(super) fn ask_for_preset_name(&mut self) {
        let prefix = if self.open.path().is_some() { "" } else { "my_" };
        let title =
            if self.open.source.is_some() || self.open.is_own() { self.open.title() } else { "look".into() };
        let is_taken =
            |name: &str| !prefix.is_empty() && self.listed_presets.iter().any(|preset| preset.name == name);
        self.dialogs.ask_for_preset_name(free_name(&format!("{prefix}{title}"), '_', is_taken).into());
    }

    pub(super) fn take_answer(&mut self, answer: Answer) {
        match answer {
            Answer::SaveLook => self.save_look(),
            Answer::SaveScene => self.save_scene(false),
            Answer::DiscardLook(command) => self.run(command),
            Answer::DiscardScene(command) => self.commands.push(Command::DiscardingScene(Box::new(command))),
            Answer::Replace(Purpose::SaveScene, path) => self.save_scene_to(path),
            Answer::Replace(_, path) => self.save_look_to(&path),
            Answer::Elsewhere(purpose) => self.browse(purpose),
            Answer::Capture(capture) => self.capture(capture),
            Answer::Masks(paths) => self.baking.add_masks(&paths),
            Answer::Chosen(purpose, path) => self.take_file(purpose, path),
        }
        self.context.request_repaint();
    }

    fn take_file(&mut self, purpose: Purpose, mut path: PathBuf) {
        match purpose {
            Purpose::OpenLook | Purpose::OpenModel | Purpose::OpenScene => {
                let is_model = Model::is_named_like_one(&path) || matches!(purpose, Purpose::OpenModel);
                self.commands.push(opening(path, is_model));
            }
            Purpose::AddModel => self.commands.push(Command::AddModel(path)),
            Purpose::ModelFile(name) => self.change_model_files(&name, |placed| placed.file = path),
            Purpose::Clips(name) => self.change_model_files(&name, |placed| placed.clip_files.push(path)),
            Purpose::SaveLook if title_of(&path.to_string_lossy()).is_some() => self.save_look_to(&path),
            Purpose::SaveScene if is_scene_file(&path) => self.save_scene_to(path),
            Purpose::SaveLook | Purpose::SaveScene => {
                // The file dialog has asked only about the name as it was typed.
                path.as_mut_os_string().push(if matches!(purpose, Purpose::SaveLook) {
                    look::EXTENSION
                } else {
                    scene::EXTENSION
                });
                if path.exists() {
                    self.ask_to_replace(path, "exists already", purpose)
                } else {
                    self.take_file(purpose, path)
                }
            }
            Purpose::Export => self.export_to(&path),
            Purpose::Import(name) => self.import_into(&name, &path),
            Purpose::Capture => self.ask_to_capture(path),
            Purpose::Masks => self.baking.add_masks(&[path]),
            Purpose::Baked(bake) => self.ask_to_save_bake(bake, path),
            Purpose::Texture(place) => self.set_texture_file(place, path),
            Purpose::LookFor(model, material) => self.change_model(&model, |placed| match material {
                Some(material) => placed.change_finish(&material, |finish| finish.look = Some(path)),
                None => placed.look = Some(path),
            }),
            Purpose::SlotTexture((model, material), slot) => {
                self.change_model(&model, |placed| {
                    placed.change_finish(&material, |finish| _ = finish.textures.insert(slot, path))
                });
            }
            Purpose::ValueTexture((model, material), name) => self.change_model(&model, |placed| {
                placed.change_finish(&material, |finish| {
                    _ = finish.values.insert(name.clone(), with_file(finish.values.get(&name), path))
                });
            }),
        }
    }

    pub(super) fn change_model(&mut self, name: &str, change: impl FnOnce(&mut scene::Placed)) {
        self.change_scene(|scene| _ = scene.models.get_mut(name).map(change));
    }

    fn save_look_to(&mut self, path: &Path) {
        let worn_as: Vec<PathBuf> = self
            .wardrobe
            .looks
            .keys()
            .filter(|look| self.open.is_named_by(look, &self.wardrobe))
            .cloned()
            .collect();
        let is_new_file = self.open.path() != Some(path);
        let as_their_own = if self.open.is_own() { self.wearers() } else { Vec::new() };
        match self.open.save(path, self.library) {
            Ok(()) => {
                for (model, material) in as_their_own {
                    self.change_model(&model, |placed| {
                        placed.change_finish(&material, |finish| finish.look = Some(path.to_owned()))
                    });
                }
                if is_new_file {
                    self.scene.rename_look(|look| worn_as.iter().any(|old| old == look), path);
                }
                self.wardrobe.looks.clear();
                self.wardrobe.update(self.scene.scene(), &self.shelf);
                self.look_changed();
                self.listed_presets = self.presets.list();
                self.saved(path);
            }
            Err(problem) => self.dialogs.report("The look was not saved", vec![problem]),
        }
    }

    fn save_scene_to(&mut self, path: PathBuf) {
        match self.scene.save(path.clone()) {
            Ok(()) => self.saved(&path),
            Err(problem) => self.dialogs.report("The scene was not saved", vec![problem]),
        }
    }

    fn saved(&mut self, path: &Path) {
        self.status = format!("Saved {}", path.display());
        self.commands.extend(self.dialogs.take_waiting_command());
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
        let edit = match place {
            Place::Parameter(name) => Edit::ParameterValue(
                name.clone(),
                with_file(look.parameters.get(&name).map(|p| &p.value), path),
            ),
            Place::Pin(node, pin) => {
                let old =
                    if let Some(Input::Value(value)) = look.input(&node, &pin) { Some(value) } else { None };
                Edit::Input(node, pin, Some(with_file(old, path).into()))
            }
            Place::Whole | Place::Node(_) => return,
        };
        self.commands.push(Command::edit(edit));
    }
}

/// A file is opened as what it is, whichever dialog it was chosen in.
fn opening(path: PathBuf, is_model: bool) -> Command {
    match () {
        () if is_scene_file(&path) => Command::OpenScene(path),
        () if is_model && title_of(&path.to_string_lossy()).is_none() => Command::OpenModel(path),
        () => Command::OpenLook(Source::File(path)),
    }
}
