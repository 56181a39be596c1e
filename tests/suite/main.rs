//! One binary for all tests that use the library, since each binary takes a while to link.
//!
//! Tests that draw need a graphics adapter, and fail without one.

mod bake;
mod capture;
mod cli;
mod compiler;
mod editor;
mod exports;
mod formats;
mod fuzz;
mod hot_swap;
mod layers;
mod limits;
mod look_files;
mod mascot;
mod materials;
mod model_formats;
mod node_files;
mod nodes;
mod obj;
mod pixels;
mod poses;
mod puppets;
mod random_graphs;
mod real_models;
mod repair;
mod saved_forms;
mod scene_files;
mod shadows;
mod strangers;
mod studio;
mod support;
mod vrm;
