use std::path::{Path, PathBuf};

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
    if path.exists() {
        return Some(path.to_owned());
    }
    let wanted = path.file_name()?.to_string_lossy().to_lowercase();
    let folder = in_any_case(path.parent()?)?;
    let entries = folder.read_dir().ok()?.flatten();
    entries
        .filter(|entry| entry.file_name().to_string_lossy().to_lowercase() == wanted)
        .map(|entry| entry.path())
        .min()
}
