//! An open look and its file: saving, taking in another program's changes, and coming back after a crash.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::OpenLook;
use crate::document::{Name, Problem, Source};
use crate::editor::stamp::Stamp;
use crate::library::Library;
use crate::look::{Edit, ExportTarget, Look, LookFile, Shelf};
use crate::value::Value;

/// All that it takes to open unsaved work again, apart from the look itself.
#[derive(Clone, Serialize, Deserialize)]
pub struct Rescued {
    pub title: String,
    reference: PathBuf,
    path: Option<PathBuf>,
    stamp: Option<Stamp>,
    is_packed: bool,
}

/// Why a file's newer contents were not taken in.
pub enum Conflict {
    Both(String),
    Unreadable(Problem),
}

/// Whose change counts where both have changed one thing.
#[derive(Clone, Copy, Debug)]
pub enum Winner {
    Editor,
    File,
}

impl OpenLook {
    /// Whether another program has written the file since we last did.
    pub fn has_changed_on_disk(&self) -> bool {
        self.source.as_ref().is_some_and(|source| Stamp::has_changed(source, self.stamp))
    }

    /// `names_in_use` are those that the scene knows parameters by.
    pub fn save(&mut self, path: &Path, names_in_use: &[Name], shelf: &Shelf) -> Result<(), Problem> {
        let (source, is_same_file) = (Source::File(path.to_owned()), self.path() == Some(path));
        let is_on_disk = is_same_file && Stamp::of(&source) == self.stamp && !self.has_unsaved_work();
        if is_on_disk && (self.saved.layout == self.look.layout || self.look.parent.is_some()) {
            return Ok(());
        }
        let mut look = self.look.clone();
        let mut known = self.saved.clone();
        for name in names_in_use {
            known.parameters.entry(name.clone()).or_insert(Value::Bool(false).into());
        }
        look.answer_to_names_of(&self.saved);
        look.forget_names_not_in(&known);
        look.change_own_graphs(|graph| graph.order = graph.order.settled(&graph.nodes));
        shelf.prepare_for(&mut look, path);
        for own in look.targets.iter_mut().filter(|own| !is_same_file || own.folder.is_absolute()) {
            own.folder = ExportTarget::new(&own.target, &self.folder_of(own), path).folder;
        }
        look.save(path, Library::builtin())?;
        // From now on it reads the copies of the model's images, which the artist can paint on.
        if self.is_own() {
            *self = Self::load(source, shelf)?;
            return Ok(());
        }
        (self.saved, self.look, self.stamp, self.conflict) = (look.clone(), look, Stamp::of(&source), None);
        (self.source, self.reference) = (Some(source), path.to_owned());
        self.has_base = true;
        self.history.mark_saved();
        self.relink(shelf);
        Ok(())
    }

    /// Merges the file's newer contents in as a step of undo, and returns what to tell the artist. Where both have
    /// changed one thing and there is no `winner`, nothing changes but [`Self::conflict`].
    pub fn reload(&mut self, winner: Option<Winner>, shelf: &Shelf) -> Option<String> {
        let source = self.source.clone()?;
        let (stamp, has_edits) = (Stamp::of(&source), self.has_unsaved_work());
        let join = |LookFile { look: mut theirs, .. }| {
            shelf.link(&mut theirs, Some(&source));
            let [ours, base, spelled] =
                [&self.look, &self.saved, &theirs].map(|look| look.with_defaults(Library::builtin()));
            let merged = match winner {
                _ if !has_edits => theirs.clone(),
                Some(Winner::File) if self.has_base => spelled.merge_over(&base, &ours),
                Some(Winner::File) => spelled.clone(),
                Some(Winner::Editor) if self.has_base => ours.merge_over(&base, &spelled),
                Some(Winner::Editor) => ours,
                None if self.has_base => ours
                    .merge(&base, &spelled)
                    .map_err(|parts| Conflict::Both(format!("You both changed {}.", parts.join(", "))))?,
                None => {
                    return Err(Conflict::Both(
                        "That was after this work was last kept, so one has to replace the other.".into(),
                    ));
                }
            };
            Ok((has_edits && merged != spelled, Look { order: theirs.order.clone(), ..merged }, theirs))
        };
        let read = LookFile::read(source.clone())
            .map_err(|problem| Conflict::Unreadable(Problem { file: None, ..problem }));
        let (has_edits, merged, theirs) =
            read.and_then(join).map_err(|reason| self.conflict = Some(reason)).ok()?;
        self.history.end_gesture();
        self.history.apply(&mut self.look, vec![Edit::Whole(Box::new(merged))]);
        self.history.mark_saved();
        if has_edits {
            self.history.mark_unsaved();
        }
        (self.saved, self.has_base, self.stamp, self.conflict) = (theirs, true, stamp, None);
        self.relink(shelf);
        let outcome = if has_edits { "was merged with your edits" } else { "was reloaded" };
        Some(format!("“{}” changed on disk, and {outcome}. Undo takes that back.", self.title()))
    }

    /// Returns whether its file has just gone. The tab is then the only copy, and so unsaved.
    pub fn notice_removal(&mut self) -> bool {
        let is_gone = self.path().is_some_and(|path| !path.exists()) && self.stamp.take().is_some();
        if is_gone {
            self.history.mark_unsaved();
        }
        is_gone
    }

    pub fn for_rescue(&self) -> (Rescued, Look) {
        let absolute = |path: &Path| std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
        let rescued = Rescued {
            title: self.title(),
            reference: self.path().map_or_else(|| self.reference.clone(), absolute),
            path: self.path().map(absolute),
            stamp: self.stamp,
            is_packed: self.look.is_packed,
        };
        (rescued, self.look.clone())
    }

    pub fn rescued(rescued: Rescued, look: Look, shelf: &Shelf) -> Self {
        let Rescued { reference, path, stamp, is_packed, .. } = rescued;
        let source = path.map(Source::File).or_else(|| shelf.presets().find(&reference).ok());
        let mut open = Self { reference, stamp, ..Self::new(Look { is_packed, ..look }, source, shelf) };
        open.history.mark_unsaved();
        open.saved = open
            .source
            .clone()
            .and_then(|source| shelf.load(source).ok())
            .map(|file| file.look)
            .unwrap_or_default();
        open.has_base = !open.has_changed_on_disk();
        if !open.has_base && open.look == open.saved.with_defaults(Library::builtin()) {
            // The editor ended just after saving it.
            open.history.mark_saved();
        }
        if !open.has_base {
            open.reload(None, shelf);
        }
        open.relink(shelf);
        open
    }
}
