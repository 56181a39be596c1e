//! Starts the program that draws a job in an engine.

use std::path::Path;
use std::process::Command;
use std::sync::LazyLock;

use serde_json::Value as Json;

use crate::{Engine, home, run};

/// The program that `GODOT` names, or one on the path, if it is Godot 4.
pub fn installed_godot() -> Option<&'static str> {
    static FOUND: LazyLock<Option<String>> = LazyLock::new(|| {
        let mut names = std::env::var("GODOT").into_iter().chain(["godot4", "godot"].map(String::from));
        names.find(|name| {
            run(Command::new(name).arg("--version")).is_ok_and(|version| version.starts_with("4."))
        })
    });
    FOUND.as_deref()
}

/// By look, what the engine logged as errors.
pub fn draw(engine: Engine, folder: &Path) -> Json {
    if !home().join("node_modules").exists() {
        run(Command::new("npm")
            .args(["install", "--ignore-scripts", "--no-audit", "--no-fund"])
            .current_dir(home()))
        .unwrap();
    }
    let mut command = Command::new("node");
    command
        .arg(home().join("draw.js"))
        .arg(folder)
        .args(installed_godot().filter(|_| engine == Engine::Godot));
    run(&mut command).unwrap_or_else(|said| panic!("{said}"));
    serde_json::from_slice(&std::fs::read(folder.join("errors.json")).unwrap()).unwrap()
}
