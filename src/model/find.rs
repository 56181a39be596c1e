use std::ffi::OsStr;
use std::path::{Component, Path, PathBuf};

use crate::document::{Source, host_of};

/// The file that a model refers to, though the path was written on another system: with back slashes, in
/// another case, or as a path on the artist's disk when the file now lies beside the model or in the
/// folder that exporters make for it. The error is where the file was expected.
pub fn find_file(model: &Source, written: &str) -> Result<Source, Source> {
    let written = written.trim_matches('"');
    let is_network_path = host_of(Path::new(written)).is_some();
    let file_name = written.rsplit(['/', '\\']).next().unwrap_or(written);
    let stem = model.path().file_stem().unwrap_or_default().to_string_lossy();
    let nearby = [".", "textures", &format!("{stem}.fbm"), "../textures"]
        .map(|folder| format!("{folder}/{file_name}"));
    let candidates =
        std::iter::once(written).filter(|_| !is_network_path).chain(nearby.iter().map(String::as_str));
    let candidates: Vec<Source> = candidates.map(|path| model.resolve(path)).collect();
    let found = candidates.iter().filter_map(|file| in_any_case(file.path())).find(|path| path.is_file());
    found.map(Source::File).ok_or_else(|| candidates[0].clone())
}

fn in_any_case(path: &Path) -> Option<PathBuf> {
    let mut found = PathBuf::new();
    for component in path.components() {
        found.push(component);
        if matches!(component, Component::Normal(_)) && !found.exists() {
            let lower = |name: &OsStr| name.to_string_lossy().to_lowercase();
            let entries = found.parent()?.read_dir().ok()?.flatten();
            let alike = entries.filter(|entry| lower(&entry.file_name()) == lower(component.as_os_str()));
            found = alike.map(|entry| entry.path()).min()?;
        }
    }
    Some(found)
}
