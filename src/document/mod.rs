//! What all saved files share: reading, problems with a place, versioned RON, atomic saves and undo.

pub mod fields;
mod history;
mod path;
mod problem;
mod progress;
pub mod ron;
mod save;
mod source;
pub mod text;

pub use history::{History, Reversible};
pub use path::{
    files_below, has_ending, host_of, is_on_another_host, is_path, leads_into, real_folder, real_path,
    safe_stem, spelt_as_path, without_ending,
};
pub use problem::{Place, Problem, likely_meant, suggest};
pub use progress::Progress;
pub use save::{free_path, save_atomically, write_atomically};
pub use source::{EmbeddedFile, Source};

/// The name of a node, pin or parameter. Cheap to clone.
pub type Name = smol_str::SmolStr;

const RANDOM_LETTERS: usize = 4;

/// `wanted`, or else that with the first number from 2 that makes it free.
pub fn free_name(wanted: &str, separator: char, is_taken: impl Fn(&str) -> bool) -> Name {
    let mut name = wanted.to_owned();
    let mut number = 1;
    while is_taken(&name) {
        number += 1;
        name = format!("{wanted}{separator}{number}");
    }
    name.into()
}

/// `stem` with a random ending, so that two people who add to copies of one file do not pick the same name.
pub fn unique_name(stem: &str, is_taken: impl Fn(&str) -> bool) -> Name {
    let candidates = std::iter::repeat_with(|| {
        let ending: String = (0..RANDOM_LETTERS).map(|_| fastrand::digit(36)).collect();
        smol_str::format_smolstr!("{stem}_{ending}")
    });
    candidates.into_iter().find(|name| !is_taken(name)).expect("there is no end to them")
}

/// Whether [`unique_name`] seems to have made this name for a node of this kind, so that it tells an artist little.
pub fn is_random_name(name: &str, kind: &str) -> bool {
    name.rsplit_once('_').is_some_and(|(stem, ending)| {
        ending.len() == RANDOM_LETTERS
            && (stem.ends_with(kind) || ending.contains(|c: char| c.is_ascii_digit()))
    })
}
