//! What becomes of files that are dropped or chosen, and of the answers to questions.

use std::path::PathBuf;

use super::Editor;
use super::canvas::Action;
use super::command::Command;
use super::compare::Reference;
use super::dialogs::{Answer, Purpose};
use super::dock::Pane;
use super::paths::is_image;
use super::widgets::{Change, dropped};
use crate::document::{Place, Source, has_ending};
use crate::look::{self, Input};
use crate::model::Model;
use crate::puppet::{self, is_puppet};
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
        let is_view = |path: &PathBuf| crate::capture::vectors::is_svg(path);
        if let Some(folder) = paths.iter().find_map(|path| {
            if is_view(path) { path.parent() } else { path.is_dir().then_some(path.as_path()) }
        }) {
            return self.import_views(folder);
        }
        // A model often comes with its textures, its MTL or the other half of its pair.
        if paths.iter().any(|path| Model::is_named_like_one(path)) {
            let has_coor = paths.iter().any(|path| has_ending(path, ".coor"));
            paths.retain(|path| {
                (Model::is_named_like_one(path) || has_ending(path, ".ron"))
                    && !(has_coor && has_ending(path, ".poly"))
            });
        }
        let mut adds = self.scene.is_arranged();
        for path in paths {
            let is_model = !has_ending(&path, ".ron") || is_puppet(&path);
            if is_image(&path) {
                dropped::offer(context, path);
            } else {
                self.commands.push(if is_model && std::mem::replace(&mut adds, true) {
                    Command::AddModel(path)
                } else {
                    opening(path)
                });
            }
        }
    }

    /// An image that no slot has taken becomes a node on the graph, and anywhere else the reference picture.
    pub(super) fn take_unclaimed_image(&mut self, context: &egui::Context) {
        let Some(path) = dropped::unclaimed(context) else { return };
        let is_over =
            |rect: egui::Rect| context.pointer_hover_pos().is_some_and(|pointer| rect.contains(pointer));
        if self.dock.is_showing(Pane::Graph) && is_over(self.canvas_rect()) {
            self.commands.push(Command::Graph(Action::AddImage(path)));
        } else {
            self.take_file(Purpose::Picture { compares: is_over(self.viewport.rect()) }, path);
        }
    }

    /// What the name of the open look's file ends in.
    fn look_ending(&self) -> &'static str {
        if self.look().is_group { look::GROUP_EXTENSION } else { look::EXTENSION }
    }

    pub(super) fn browse(&mut self, purpose: Purpose) {
        let name = match purpose {
            Purpose::SaveScene => format!("{}{}", self.scene.title(), scene::EXTENSION),
            Purpose::Capture => format!("{}.{}", self.scene.title(), self.dialogs.capture.format.extension()),
            Purpose::Baked(bake) => self.baked_file_name(bake),
            Purpose::SavePuppet(ref file) => {
                format!("{}{}", scene::Placed::name_for(file), puppet::EXTENSION)
            }
            Purpose::NewPuppet => format!("puppet{}", puppet::EXTENSION),
            Purpose::Pack => format!("{}_shared{}", self.tabs.open().title(), self.look_ending()),
            _ => format!("{}{}", self.tabs.open().title(), self.look_ending()),
        };
        self.dialogs.browse(purpose, &name);
    }

    pub(super) fn take_answer(&mut self, answer: Answer) {
        match answer {
            Answer::SaveLook => self.save_look(),
            Answer::SaveScene => self.save_scene(false),
            Answer::DiscardLook(command) if command.quits() => {
                self.given_up.push(self.tabs.open().reference.clone());
                self.read_library();
                self.commands.push(command);
            }
            Answer::DiscardLook(command) => self.run(command),
            Answer::SavePuppet(file) => self.save_puppet(file),
            Answer::DiscardPuppet(file, command) => {
                self.given_up.push(file);
                self.commands.push(command);
            }
            Answer::Replace(Purpose::SavePuppet(file), path) => self.save_puppet_to(&file, &path),
            Answer::Replace(Purpose::NewPuppet, path) => self.start_puppet(path),
            Answer::Recover => self.recover(),
            Answer::DiscardRecovery => self.recovery.discard_offer(),
            Answer::DiscardScene(command) => self.commands.push(Command::DiscardingScene(Box::new(command))),
            Answer::Replace(Purpose::SaveScene, path) => self.save_scene_to(path),
            Answer::Replace(Purpose::SaveGroup(id), path) => self.save_group_to(&id, &path),
            Answer::Replace(Purpose::Pack, path) => self.pack_to(&path),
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
            Purpose::OpenLook | Purpose::OpenModel | Purpose::OpenScene => self.commands.push(opening(path)),
            Purpose::Picture { compares } => {
                self.reading_picture = Some(Reference::read(&path, &self.context));
                self.commands.push(if compares {
                    Command::CompareWithPicture
                } else {
                    Command::Reveal(Pane::Picture)
                });
            }
            Purpose::AddModel => self.commands.push(Command::AddModel(path)),
            Purpose::ModelFile(name) => self.change_model_files(&name, |placed| placed.file = path),
            Purpose::Clips(name) => self.change_model_files(&name, |placed| placed.clip_files.push(path)),
            Purpose::SaveLook
            | Purpose::Pack
            | Purpose::SaveScene
            | Purpose::SaveGroup(_)
            | Purpose::SavePuppet(_)
            | Purpose::NewPuppet => {
                let ending = match purpose {
                    Purpose::SaveScene => scene::EXTENSION,
                    Purpose::SavePuppet(_) | Purpose::NewPuppet => puppet::EXTENSION,
                    _ => self.look_ending(),
                };
                let is_as_typed = has_ending(&path, ending);
                path.as_mut_os_string().push(if is_as_typed { "" } else { ending });
                // The file dialog has asked only about the name as it was typed.
                if path.exists() && !is_as_typed {
                    self.ask_to_replace(path, "exists already", purpose)
                } else {
                    self.take_answer(Answer::Replace(purpose, path))
                }
            }
            Purpose::SvgViews => self.import_views(&path),
            Purpose::Export(target) => self.export_to(target, &path),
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

    fn set_texture_file(&mut self, place: Place, path: PathBuf) {
        let look = self.graph();
        let old = match &place {
            Place::Parameter(name) => look.parameters.get(name).map(|own| &own.value),
            Place::Pin(node, pin) if let Some(Input::Value(value)) = look.input(node, pin) => Some(value),
            _ => None,
        };
        self.commands.push(Command::change(place, Change::Value(with_file(old, path))));
    }
}

/// A file is opened as what it is, whichever dialog it was chosen in.
pub fn opening(path: PathBuf) -> Command {
    match () {
        () if is_scene_file(&path) => Command::OpenScene(path),
        () if is_puppet(&path) => Command::OpenModel(path),
        () if has_ending(&path, ".ron") => Command::OpenLook(Source::File(path)),
        () => Command::OpenModel(path),
    }
}
