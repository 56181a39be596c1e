//! Builds the program in `bevy/` with a job's exports, and runs it.

use std::fmt::Write;
use std::path::Path;
use std::process::Command;

use serde_json::{Value as Json, json};

/// By look, what Bevy logged as errors.
pub fn draw(job: &Json, folder: &Path) -> Json {
    let names: Vec<&str> =
        job["looks"].as_array().unwrap().iter().map(|look| look["name"].as_str().unwrap()).collect();
    let [mut modules, mut plugins, mut removals, mut arms] = [const { String::new() }; 4];
    _ = writeln!(modules, "#[path = {:?}] mod celgraph;", folder.join("export/celgraph/mod.rs"));
    for name in &names {
        let path = folder.join(format!("export/{name}.bevy.rs"));
        let source = std::fs::read_to_string(&path).unwrap();
        let mut colors = source.lines().filter_map(|line| line.strip_circumfix("    pub ", ": LinearRgba,"));
        let change = colors
            .find(|field| !field.contains("_color_"))
            .map(|field| format!("own.{field} = color.unwrap_or(own.{field});"));
        _ = writeln!(modules, "#[path = {path:?}] mod {name};");
        _ = writeln!(removals, "model.remove::<{name}::Parameters>();");
        _ = writeln!(plugins, "app.add_plugins({name}::plugin);");
        _ = writeln!(
            arms,
            "{name:?} => {{ let mut own = {name}::Parameters::default(); {} model.insert(own); }}",
            change.unwrap_or_default()
        );
    }
    let looks = format!(
        "{modules}\nfn add_looks(app: &mut App) {{\n{plugins}}}\n\nfn take_off(mut model: EntityWorldMut) {{\n{removals}}}\n\n#[allow(unused_mut)]\n\
         fn wear(name: &str, mut model: EntityWorldMut, color: Option<LinearRgba>) {{\nmatch name {{\n{arms}_ => unreachable!(),\n}}\n}}\n"
    );
    std::fs::write(folder.join("looks.rs"), looks).unwrap();

    let mut cargo = Command::new("cargo");
    let output = cargo
        .args(["run", "--quiet", "--example", "proof", "--"])
        .arg(folder)
        .current_dir(crate::home().join("bevy"))
        .env("NO_COLOR", "1")
        .output()
        .unwrap();
    let log = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success(), "{log}");
    let parts = log.split("LOOK ").skip(1).filter_map(|part| part.split_once('\n'));
    json!(parts.filter(|(_, said)| said.contains("ERROR")).collect::<std::collections::BTreeMap<_, _>>())
}
