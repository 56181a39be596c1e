//! A look or a group in a tab.

mod disk;
mod editing;

use std::cell::OnceCell;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use disk::{Conflict, Rescued, Winner};

use crate::compile::Survey;
use crate::document::{History, Name, Problem, Source, safe_stem, unique_name};
use crate::editor::stamp::Stamp;
use crate::export::Target;
use crate::library::Library;
use crate::look::{Edit, ExportTarget, INSIDE, Look, LookFile, Node, Shelf, title_for};
use crate::model::Material;
use crate::scene::{Scene, Wardrobe};

/// How a scene names the look from this source.
pub fn reference_to(source: &Source) -> PathBuf {
    match source {
        Source::Builtin(_) | Source::Embedded(_) | Source::Remote(_) => title_for(source).into(),
        Source::File(path) => path.clone(),
    }
}

/// Whether the look has this file as a group, a node or a parent.
pub fn uses(look: &Look, path: &Path) -> bool {
    let mut files =
        look.kinds.values().flat_map(|kind| &kind.file).chain(look.ancestors().map(|file| &file.source));
    files.any(|file| file.path().file_name() == path.file_name() && file.is_file_at(path))
}

/// The look being edited. It is the only truth: every panel reads it, and changes it only by edits.
pub struct OpenLook {
    look: Look,
    history: History<Edit>,
    /// `None` until it is first saved.
    pub source: Option<Source>,
    /// How the scene names it.
    pub reference: PathBuf,
    /// As its file has it.
    saved: Look,
    /// Whether its edits started from `saved`, which a merge relies on.
    has_base: bool,
    /// Of the file, as it was opened or saved.
    stamp: Option<Stamp>,
    pub conflict: Option<Conflict>,
    /// The material whose own look it is, and that look as the model has it.
    own: Option<(Name, Arc<LookFile>)>,
    /// The group nodes that the artist has entered, outermost first.
    path: Vec<Name>,
    /// The id and the graph of the last of those, with the look's kinds.
    entered: Option<(Name, Look)>,
    survey: OnceCell<Survey>,
    unsupported: OnceCell<Vec<Problem>>,
    pub revision: Revision,
}

/// Counts changes, so that what is made from the look knows when it is out of date.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Revision {
    pub picture: u64,
    /// Of the shown graph's boxes and wires.
    pub boxes: u64,
}

impl OpenLook {
    pub fn blank(shelf: &Shelf) -> Self {
        let nodes = [("surface".into(), Node::new("surface", []))].into();
        Self::new(Look { nodes, ..Look::default() }, None, shelf)
    }

    pub fn load(source: Source, shelf: &Shelf) -> Result<Self, Problem> {
        let (stamp, file) = (Stamp::of(&source), shelf.load(source)?);
        Ok(Self { stamp, ..Self::new(file.look, Some(file.source), shelf) })
    }

    /// By its path or a preset's name.
    pub fn named(reference: &Path, shelf: &Shelf) -> Result<Self, Problem> {
        Self::load(shelf.presets().find(reference)?, shelf)
            .map(|open| Self { reference: reference.to_owned(), ..open })
    }

    pub fn own(material: &Name, file: &Arc<LookFile>, shelf: &Shelf) -> Self {
        Self { own: Some((material.clone(), file.clone())), ..Self::new(file.look.clone(), None, shelf) }
    }

    pub fn variant_of(parent: &Source, shelf: &Shelf) -> Self {
        let reference = match parent {
            Source::File(path) => std::path::absolute(path).unwrap_or_else(|_| path.clone()),
            builtin => reference_to(builtin),
        };
        Self::new(Look::variant_of(reference), None, shelf)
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

    /// Whether it is from this file, however either path is written.
    pub fn holds(&self, file: &Source) -> bool {
        self.source.as_ref().is_some_and(|own| {
            own == file || (own.file_name() == file.file_name() && own.is_file_at(file.path()))
        })
    }

    /// The file that decides which library it can use. Once it is edited, a built-in preset is like a new look.
    pub fn home(&self) -> Option<&Source> {
        self.source.as_ref().filter(|own| matches!(own, Source::File(_)))
    }

    /// Whether a scene that names this look means the one that is open.
    pub fn is_named_by(&self, look: &Path, wardrobe: &Wardrobe) -> bool {
        look == self.reference || wardrobe.get(look).is_some_and(|file| self.holds(&file.source))
    }

    /// Whether `other` has this as a group or as a parent.
    pub fn is_used_by(&self, other: &Look) -> bool {
        self.path().is_some_and(|path| uses(other, path))
    }

    fn new(look: Look, source: Option<Source>, shelf: &Shelf) -> Self {
        // No preset can be called so.
        let unsaved = || format!("{}*", unique_name("new look", |_| false)).into();
        let mut open = Self {
            saved: look.clone(),
            look,
            history: History::default(),
            reference: source.as_ref().map_or_else(unsaved, reference_to),
            stamp: source.as_ref().and_then(Stamp::of),
            has_base: true,
            conflict: None,
            source,
            own: None,
            path: Vec::new(),
            entered: None,
            survey: OnceCell::new(),
            unsupported: OnceCell::new(),
            revision: Revision::default(),
        };
        open.relink(shelf);
        open
    }

    /// What the canvas shows, and what edits apply to: the look, or the group that was entered.
    pub fn graph(&self) -> &Look {
        self.entered.as_ref().map_or(&self.look, |(_, group)| group)
    }

    pub fn entered_nodes(&self) -> &[Name] {
        &self.path
    }

    /// What the whole look calls a node of the shown graph.
    pub fn path_to(&self, node: &Name) -> Name {
        match self.path.is_empty() {
            true => node.clone(),
            false => crate::look::inside(&self.path.join(INSIDE), node),
        }
    }

    /// The node of the shown graph that is, or holds, the one at this path.
    pub fn shown_node(&self, path: &str) -> Option<&Name> {
        let mut along = self.look.follow(path).into_iter().map(|(name, _)| name);
        along.by_ref().take(self.path.len()).eq(&self.path).then(|| along.next())?
    }

    pub fn survey(&self) -> &Survey {
        self.survey.get_or_init(|| Survey::of(&self.look, Library::builtin()))
    }

    /// What its targets cannot do, and are not told to leave out.
    pub fn unsupported(&self) -> &[Problem] {
        let lacking = |own: &ExportTarget| match Target::named(&own.target) {
            Ok(_) if own.leave_out => Vec::new(),
            Ok(target) => target.unsupported(&self.look, Library::builtin()),
            Err(problem) => vec![problem],
        };
        self.unsupported.get_or_init(|| self.look.targets.iter().flat_map(lacking).collect())
    }

    pub fn folder_of(&self, target: &ExportTarget) -> PathBuf {
        let beside = |path: &Path| Source::File(path.to_owned()).resolve(&target.folder.to_string_lossy());
        self.path().map_or_else(|| target.folder.clone(), |path| beside(path).path().to_owned())
    }

    pub fn has_unsaved_work(&self) -> bool {
        self.history.has_unsaved_work()
    }

    pub fn look(&self) -> &Look {
        &self.look
    }

    pub fn history(&self) -> &History<Edit> {
        &self.history
    }

    pub fn title(&self) -> String {
        let material = self.own.as_ref().map_or("", |(material, _)| material);
        let parent = self.look.ancestors().next().map(|parent| format!("{}_variant", parent.title()));
        self.source.as_ref().map(title_for).or(parent).unwrap_or_else(|| safe_stem(material, "untitled"))
    }

    /// The file that Save writes, unless the look is new or built in.
    pub fn path(&self) -> Option<&Path> {
        if let Some(Source::File(path)) = &self.source { Some(path) } else { None }
    }
}
