//! What all saved files share: reading, problems with a place, versioned RON, atomic saves and undo.

mod history;
mod problem;
pub mod ron;
mod save;
mod source;

pub use history::{History, Reversible};
pub use problem::{Place, Problem, suggest};
pub use save::{free_path, save_atomically};
pub use source::Source;

/// The name of a node, pin or parameter. Cheap to clone.
pub type Name = smol_str::SmolStr;
