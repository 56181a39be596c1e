//! celgraph: a node-graph composer for toon shaders.
//!
//! Each module uses only those before it in this list: [`document`], [`value`], [`library`], [`look`],
//! [`compile`], [`mesh`], [`puppet`], [`model`], [`bake`], [`import`], [`scene`], [`export`], and then, with the default feature `app`,
//! `render`, `capture`, `editor` and `cli`. Without that feature the crate needs neither wgpu nor egui.
//!
//! To compile a look, as a game's build script would:
//!
//! ```
//! use celgraph::export::{Batch, Target, Tuned, Unsupported};
//! use celgraph::look::Shelf;
//!
//! # fn main() -> Result<(), Vec<celgraph::document::Problem>> {
//! # let folder = tempfile::tempdir().unwrap();
//! # let out = folder.path();
//! let shelf = Shelf::new(None, None);
//! let look = shelf.load(shelf.presets().find("two_tone".as_ref())?)?;
//! let mut batch = Batch::default();
//! batch.add_look(&look, Target::Wgsl, out, Unsupported::Refuse)?;
//! let written = batch.write(Tuned::Keep)?;
//! assert!(written.files.contains(&out.join("two_tone.wgsl")));
//! # Ok(())
//! # }
//! ```

pub mod bake;
pub mod compile;
pub mod document;
pub mod export;
pub mod import;
pub mod library;
pub mod look;
pub mod mesh;
pub mod model;
pub mod puppet;
pub mod scene;
pub mod value;

#[cfg(feature = "app")]
pub mod capture;
#[cfg(feature = "app")]
pub mod cli;
#[cfg(feature = "app")]
pub mod editor;
#[cfg(feature = "app")]
pub mod render;
