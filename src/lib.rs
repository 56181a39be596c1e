//! celgraph: a node-graph composer for toon shaders.
//!
//! Each module uses only those before it in this list: [`document`], [`value`], [`library`], [`look`],
//! [`compile`], [`mesh`], [`puppet`], [`model`], [`bake`], [`import`], [`scene`], [`export`], and then, with the default feature `app`,
//! `render`, `capture`, `editor` and `cli`. Without that feature the crate needs neither wgpu nor egui.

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
