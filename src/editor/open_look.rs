use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::canvas;
use crate::document::{History, Problem, Source};
use crate::library::Library;
use crate::look::{Edit, Look, LookFile, Node, Presets, title_for};
use crate::scene::Wardrobe;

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
        }
    }

    pub fn look(&self) -> &Look {
        &self.look
    }

    pub fn history(&self) -> &History<Edit> {
        &self.history
    }

    pub fn title(&self) -> String {
        self.source.as_ref().map_or_else(|| "untitled".into(), title_for)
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
        (self.source, self.reference) = (Some(Source::File(path.to_owned())), path.to_owned());
        self.modified = self.source.as_ref().and_then(Source::modified);
        self.history.mark_saved();
        Ok(())
    }
}
