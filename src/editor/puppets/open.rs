//! A puppet that is being edited.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::document::{History, Problem, Reversible, Source};
use crate::editor::stamp::Stamp;
use crate::puppet::{Figure, Puppet};
use crate::scene::Placed;

/// Versions share what they have in common, so an edit is the whole of the next one.
pub struct PuppetEdit(Arc<Figure>);

impl Reversible for PuppetEdit {
    type Document = Arc<Figure>;

    fn apply(self, figure: &mut Arc<Figure>) -> Self {
        Self(std::mem::replace(figure, self.0))
    }

    fn has_same_target(&self, _: &Self) -> bool {
        true
    }
}

pub struct OpenPuppet {
    figure: Arc<Figure>,
    pub history: History<PuppetEdit>,
    pub source: Source,
    stamp: Option<Stamp>,
    /// About its SVG files.
    pub warnings: Vec<Problem>,
}

/// All that it takes to open unsaved work again.
#[derive(Clone, Serialize, Deserialize)]
pub struct RescuedPuppet {
    pub file: PathBuf,
    stamp: Option<Stamp>,
    puppet: Puppet,
}

impl OpenPuppet {
    pub fn new(file: &Path, figure: Arc<Figure>) -> Self {
        let source = Puppet::source_of(file);
        Self { figure, history: History::default(), stamp: Stamp::of(&source), source, warnings: Vec::new() }
    }

    pub fn figure(&self) -> &Arc<Figure> {
        &self.figure
    }

    pub fn title(&self) -> String {
        Placed::name_for(self.source.path()).into()
    }

    pub fn apply(&mut self, puppet: Puppet) -> Result<(), Problem> {
        if puppet != self.figure.puppet || !puppet.strokes.keys().eq(self.figure.puppet.strokes.keys()) {
            let next = Figure::new(puppet, Some(&self.figure))?;
            self.history.apply(&mut self.figure, vec![PuppetEdit(Arc::new(next))]);
        }
        Ok(())
    }

    pub fn step(&mut self, is_back: bool) {
        if is_back { self.history.undo(&mut self.figure) } else { self.history.redo(&mut self.figure) }
    }

    /// Takes in what has changed in its SVG files, as a step of undo. Returns whether anything had.
    pub fn read_drawings(&mut self) -> bool {
        let (mut puppet, before) = (self.figure.puppet.clone(), self.history.last_change());
        self.history.end_gesture();
        let outcome = puppet.read_drawings().and_then(|warnings| self.apply(puppet).map(|()| warnings));
        self.warnings = outcome.unwrap_or_else(Vec::from);
        self.history.last_change() != before
    }

    pub fn has_changed_on_disk(&self) -> bool {
        Stamp::has_changed(&self.source, self.stamp)
    }

    /// The file's newer contents, as a step of undo.
    pub fn reload(&mut self) -> Result<(), Problem> {
        let stamp = Stamp::of(&self.source);
        self.history.end_gesture();
        self.apply(Puppet::load(&self.source)?)?;
        self.stamp = stamp;
        self.history.mark_saved();
        Ok(())
    }

    pub fn save(&mut self, path: &Path) -> Result<(), Problem> {
        self.figure.puppet.save(path)?;
        self.source = Source::File(path.to_owned());
        self.stamp = Stamp::of(&self.source);
        self.history.mark_saved();
        Ok(())
    }

    pub fn for_rescue(&self, file: &Path) -> RescuedPuppet {
        // As the rescued scene names it.
        let file = if let Source::File(_) = self.source {
            dunce::canonicalize(file).unwrap_or(file.to_owned())
        } else {
            file.to_owned()
        };
        RescuedPuppet { file, stamp: self.stamp, puppet: self.figure.puppet.clone() }
    }

    pub fn rescued(RescuedPuppet { file, stamp, puppet }: RescuedPuppet) -> Result<Self, Problem> {
        let mut open = Self { stamp, ..Self::new(&file, Arc::new(Figure::new(puppet, None)?)) };
        open.history.mark_unsaved();
        Ok(open)
    }
}
