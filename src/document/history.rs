use std::collections::VecDeque;
use std::sync::atomic::{AtomicU64, Ordering};

/// A change that replaces one part of a document.
pub trait Reversible: Sized {
    type Document;

    /// Makes the change and returns the one that undoes it.
    fn apply(self, document: &mut Self::Document) -> Self;

    /// Whether both changes replace the same part.
    fn has_same_target(&self, other: &Self) -> bool;
}

const MOST_STEPS: usize = 2_000;

/// States are numbered across all histories, which tells in what order several documents were edited.
static NEXT_STATE: AtomicU64 = AtomicU64::new(1);

struct Step<E> {
    /// The edits that lead to the neighbouring state, last one first.
    edits: Vec<E>,
    /// Which state that is.
    state: u64,
}

/// Undo and redo, one step per gesture, and whether the document differs from its file.
pub struct History<E> {
    undo: VecDeque<Step<E>>,
    redo: Vec<Step<E>>,
    state: u64,
    saved_state: u64,
    gesture_open: bool,
}

impl<E> Default for History<E> {
    fn default() -> Self {
        Self { undo: VecDeque::new(), redo: Vec::new(), state: 0, saved_state: 0, gesture_open: false }
    }
}

impl<E: Reversible> History<E> {
    /// Applies edits as one step. Until [`Self::end_gesture`], edits of the same parts join that step.
    pub fn apply(&mut self, document: &mut E::Document, edits: Vec<E>) {
        if edits.is_empty() {
            return;
        }
        let inverses: Vec<E> = edits.into_iter().map(|edit| edit.apply(document)).collect();
        let continues = self.gesture_open
            && self.undo.back().is_some_and(|step| {
                step.edits.len() == inverses.len()
                    && step.edits.iter().zip(&inverses).all(|(a, b)| a.has_same_target(b))
            });
        if !continues {
            self.undo.push_back(Step { edits: inverses, state: self.state });
            if self.undo.len() > MOST_STEPS {
                self.undo.pop_front();
            }
        }
        self.redo.clear();
        self.state = NEXT_STATE.fetch_add(1, Ordering::Relaxed);
        self.gesture_open = true;
    }

    /// Applies edits as a part of the last step.
    pub fn amend(&mut self, document: &mut E::Document, edits: Vec<E>) {
        if let Some(step) = self.undo.back_mut() {
            step.edits.extend(edits.into_iter().map(|edit| edit.apply(document)));
        }
    }

    pub fn end_gesture(&mut self) {
        self.gesture_open = false;
    }

    pub fn undo(&mut self, document: &mut E::Document) {
        if let Some(step) = self.undo.pop_back() {
            let back = self.take(step, document);
            self.redo.push(back);
        }
    }

    pub fn redo(&mut self, document: &mut E::Document) {
        if let Some(step) = self.redo.pop() {
            let back = self.take(step, document);
            self.undo.push_back(back);
        }
    }

    pub fn can_undo(&self) -> bool {
        !self.undo.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.redo.is_empty()
    }

    /// The number of the edit that undo would take back, or 0.
    pub fn last_change(&self) -> u64 {
        self.state
    }

    /// The number of the edit that redo would make again, or one above all.
    pub fn next_change(&self) -> u64 {
        self.redo.last().map_or(u64::MAX, |step| step.state)
    }

    pub fn forget_redo(&mut self) {
        self.redo.clear();
    }

    pub fn edits_mut(&mut self) -> impl Iterator<Item = &mut E> {
        self.undo.iter_mut().chain(&mut self.redo).flat_map(|step| &mut step.edits)
    }

    pub fn mark_saved(&mut self) {
        self.end_gesture();
        self.saved_state = self.state;
    }

    /// For a document that starts out different from its file.
    pub fn mark_unsaved(&mut self) {
        self.saved_state = u64::MAX;
    }

    pub fn has_unsaved_work(&self) -> bool {
        self.state != self.saved_state
    }

    /// Takes a step, and returns the step that leads back.
    fn take(&mut self, step: Step<E>, document: &mut E::Document) -> Step<E> {
        self.end_gesture();
        Step {
            edits: step.edits.into_iter().rev().map(|edit| edit.apply(document)).collect(),
            state: std::mem::replace(&mut self.state, step.state),
        }
    }
}
