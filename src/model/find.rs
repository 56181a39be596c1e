use std::ffi::OsStr;
use std::path::{Component, Path, PathBuf};

use crate::document::Source;

/// The file that a model refers to, though the path was written on another system: with back slashes,
/// in another case, or as an absolute path on the artist's disk when the file now lies beside the model.
pub fn find_file(model: &Source, written: &str) -> Option<Source> {
    let written = written.trim_matches('"');
    // On Windows, merely looking at such a path contacts the computer that it names.
    let is_network_path =
        written.len() > 2 && written.bytes().take(2).all(|byte| matches!(byte, b'/' | b'\\'));
    let file_name = written.rsplit(['/', '\\']).next().unwrap_or(written);
    let candidates = [written, file_name].into_iter().skip(usize::from(is_network_path));
    candidates
        .filter_map(|path| in_any_case(model.resolve(path).path()))
        .find(|path| path.is_file())
        .map(Source::File)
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
