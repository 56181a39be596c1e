//! One binary for all tests that use the library, since each binary takes a while to link.
//!
//! Tests that draw need a graphics adapter, and fail without one.

mod cli;
mod compiler;
mod editor;
mod hot_swap;
mod look_files;
mod models;
mod node_files;
mod node_values;
mod pixels;
mod random_graphs;
mod support;
