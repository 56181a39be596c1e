//! Exports every look in `looks/` as WGSL into `OUT_DIR`. A look with a problem fails the build.

use std::path::{Path, PathBuf};

use celgraph::export::{Batch, Target, Tuned, Unsupported};
use celgraph::look::Shelf;

fn main() {
    let out = PathBuf::from(std::env::var_os("OUT_DIR").expect("cargo sets it"));
    // Without a user's folder, the build is the same on every desk.
    let (shelf, mut batch) = (Shelf::new(None, None), Batch::default());
    let written = batch
        .add_folder(Path::new("looks"), &shelf, Target::Wgsl, &out, Unsupported::Refuse)
        .and_then(|()| Ok(batch.write(Tuned::Reset)?));
    for problem in written.err().unwrap_or_default() {
        problem.to_string().lines().for_each(|line| println!("cargo::error={line}"));
    }
    // Cargo would take a path that does not exist as changed in every build.
    for path in batch.read.iter().chain(&shelf.watched()).filter(|path| path.exists()) {
        println!("cargo::rerun-if-changed={}", path.display());
    }
}
