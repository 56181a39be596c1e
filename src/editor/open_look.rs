use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use super::canvas;
use crate::document::{History, Name, Problem, Source, safe_stem};
use crate::library::Library;
use crate::look::{Edit, Look, LookFile, Node, Presets, title_for};
use crate::model::Material;
use crate::scene::{Scene, Wardrobe};

/// How a scene names the look from this source.
pub fn reference_to(source: &Source) -> PathBuf {
    match source {
        Source::Builtin(_) | Source::Embedded(_) => title_for(source).into(),
        Source::File(path) => path.clone(),
    }
}

/// The look being edited. It is the only truth: every panel reads it, and changes it only by edits.
pub struct OpenLook {
    look: Look,
    history: History<Edit>,
    /// `None` until it is first saved.
    pub source: Option<Source>,
    /// How the scene names it.
    pub reference: PathBuf,
    /// When the file was changed, as of opening or saving it.
    modified: Option<SystemTime>,
    /// The material whose own look it is, and that look as the model has it.
    own: Option<(Name, Arc<LookFile>)>,
}

impl OpenLook {
    pub fn blank(library: &Library) -> Self {
        let nodes = [("surface".into(), Node::new("surface", []))].into();
        Self::new(Look { nodes, ..Look::default() }, None, library)
    }

    pub fn load(source: Source, library: &Library) -> Result<Self, Problem> {
        let file = LookFile::load(source)?;
        Ok(Self::new(file.look, Some(file.source), library))
    }

    /// By its path or a preset's name.
    pub fn named(reference: &Path, presets: &Presets, library: &Library) -> Result<Self, Problem> {
        Self::load(presets.find(reference)?, library)
            .map(|open| Self { reference: reference.to_owned(), ..open })
    }

    pub fn own(material: &Name, file: &Arc<LookFile>, library: &Library) -> Self {
        Self { own: Some((material.clone(), file.clone())), ..Self::new(file.look.clone(), None, library) }
    }

    pub fn is_own(&self) -> bool {
        self.own.is_some()
    }

    /// Whether it is a built-in preset or a model's own look, with no edits.
    pub fn is_disposable(&self) -> bool {
        (self.is_own() || matches!(self.source, Some(Source::Builtin(_)))) && !self.history.has_unsaved_work()
    }

    /// Whether it is the own look of an earlier version of this material.
    pub fn is_behind(&self, material: &Material) -> bool {
        self.own.as_ref().zip(material.own_look.as_ref()).is_some_and(|((_, old), new)| old.look != new.look)
    }

    pub fn is_worn_by(&self, model: &str, material: &Material, scene: &Scene, wardrobe: &Wardrobe) -> bool {
        match scene.own_look_of(model, material) {
            Some(worn) => self
                .own
                .as_ref()
                .is_some_and(|(name, own)| *name == material.name && own.source == worn.source),
            None => self.is_named_by(scene.look_of(model, &material.name), wardrobe),
        }
    }

    /// What a material shows: this look with its edits, or another.
    pub fn or_worn_by<'a>(
        &'a self,
        model: &str,
        material: &'a Material,
        scene: &Scene,
        wardrobe: &'a Wardrobe,
    ) -> Option<&'a Look> {
        let other = || wardrobe.worn_by(scene, model, material).map(|file| &file.look);
        self.is_worn_by(model, material, scene, wardrobe).then_some(&self.look).or_else(other)
    }

    /// Whether a scene that names this look means the one that is open.
    pub fn is_named_by(&self, look: &Path, wardrobe: &Wardrobe) -> bool {
        let is_same = |source: &Source| {
            self.source.as_ref() == Some(source)
                || self.path().is_some_and(|path| {
                    source.file_name() == path.file_name().unwrap_or_default().to_string_lossy()
                        && source.is_file_at(path)
                })
        };
        look == self.reference || wardrobe.get(look).is_some_and(|file| is_same(&file.source))
    }

    fn new(mut look: Look, source: Option<Source>, library: &Library) -> Self {
        look.layout.extend(canvas::place_missing(&look, library));
        Self {
            look,
            history: History::default(),
            // No preset can be called so.
            reference: source.as_ref().map_or_else(|| "new look*".into(), reference_to),
            modified: source.as_ref().and_then(Source::modified),
            source,
            own: None,
        }
    }

    pub fn look(&self) -> &Look {
        &self.look
    }

    pub fn history(&self) -> &History<Edit> {
        &self.history
    }

    pub fn title(&self) -> String {
        let material = self.own.as_ref().map_or("", |(material, _)| material);
        self.source.as_ref().map_or_else(|| safe_stem(material, "untitled"), title_for)
    }

    /// The file that Save writes, unless the look is new or built in.
    pub fn path(&self) -> Option<&Path> {
        if let Some(Source::File(path)) = &self.source { Some(path) } else { None }
    }

    /// Whether another program has written the file since we last did.
    pub fn has_changed_on_disk(&self) -> bool {
        self.source.as_ref().and_then(Source::modified).is_some_and(|now| Some(now) != self.modified)
    }

    pub fn apply(&mut self, edits: Vec<Edit>) {
        self.history.apply(&mut self.look, edits);
    }

    pub fn end_gesture(&mut self) {
        self.history.end_gesture();
    }

    pub fn forget_redo(&mut self) {
        self.history.forget_redo();
    }

    pub fn undo(&mut self) {
        self.history.undo(&mut self.look);
    }

    pub fn redo(&mut self) {
        self.history.redo(&mut self.look);
    }

    pub fn save(&mut self, path: &Path, library: &Library) -> Result<(), Problem> {
        self.look.save(path, library)?;
        // From now on it reads the copies of the model's images, which the artist can paint on.
        if self.is_own() {
            *self = Self::load(Source::File(path.to_owned()), library)?;
        }
        (self.source, self.reference) = (Some(Source::File(path.to_owned())), path.to_owned());
        self.modified = self.source.as_ref().and_then(Source::modified);
        self.history.mark_saved();
        Ok(())
    }
}
