//! Files' names and paths.

use std::path::{Path, PathBuf};

/// Leaves room for a number and an extension within the 255 bytes that systems allow.
const MOST_BYTES: usize = 80;
const WINDOWS_DEVICES: [&str; 6] = ["con", "prn", "aux", "nul", "com", "lpt"];

/// Any text as a file's name without its extension, which is valid on every system and names no folder.
pub fn safe_stem(text: &str, fallback: &str) -> String {
    let words = text.split(|c: char| !c.is_alphanumeric() && c != '-').filter(|word| !word.is_empty());
    let joined = words.collect::<Vec<_>>().join("_");
    let stem = joined[..joined.floor_char_boundary(MOST_BYTES)].trim_start_matches('-');
    let device = stem.trim_end_matches(char::is_numeric).to_lowercase();
    match stem {
        "" => fallback.to_owned(),
        _ if WINDOWS_DEVICES.contains(&device.as_str()) => format!("{stem}_"),
        _ => stem.to_owned(),
    }
}

/// A file's name without this ending, in whatever case that is written.
pub fn without_ending<'a>(file_name: &'a str, ending: &str) -> Option<&'a str> {
    let (stem, rest) = file_name.split_at_checked(file_name.len().checked_sub(ending.len())?)?;
    rest.eq_ignore_ascii_case(ending).then_some(stem)
}

pub fn has_ending(path: &Path, ending: &str) -> bool {
    without_ending(&path.to_string_lossy(), ending).is_some()
}

/// Whether this is a file's path, and not the name of a preset or of something built in.
pub fn is_path(name_or_path: &Path) -> bool {
    name_or_path.to_string_lossy().contains(['.', '/', '\\'])
}

/// A relative path, written so that it is not taken for such a name.
pub fn spelt_as_path(relative: String) -> String {
    if is_path(relative.as_ref()) { relative } else { format!("./{relative}") }
}

/// Absolute, and with links followed as far as it exists.
pub fn real_path(path: &Path) -> PathBuf {
    let path = std::path::absolute(path).unwrap_or_default();
    let through = |above: &Path| {
        let (real, rest) = (dunce::canonicalize(above).ok()?, path.strip_prefix(above).ok()?);
        Some(real.components().chain(rest.components()).collect())
    };
    path.ancestors().find_map(through).unwrap_or(path.clone())
}

/// The folder that holds `file`, with links followed, so that `..` means what the system means by it.
pub fn real_folder(file: &Path) -> PathBuf {
    let file = real_path(file);
    real_path(file.parent().unwrap_or(&file))
}

/// Whether a path, which need not exist, leads into `folder` once links are followed.
pub fn leads_into(path: &Path, folder: &Path) -> bool {
    let real = real_path(path);
    real.starts_with(real_path(folder))
        && !real.components().any(|part| part == std::path::Component::ParentDir)
}

/// The computer that a path such as `//nas/art` names. Windows contacts it as soon as the path is looked at.
pub fn host_of(path: &Path) -> Option<String> {
    let path = path.to_string_lossy().replace('\\', "/").to_lowercase();
    let rest = path.strip_prefix("//?/unc/").or(path.strip_prefix("//"))?;
    rest.split('/').next().map(str::to_owned)
}

/// Whether `path` names another computer than the one that holds `file`.
pub fn is_on_another_host(path: &Path, file: &Path) -> bool {
    host_of(path).is_some_and(|host| Some(host) != host_of(&real_path(file)))
}

/// The files at any depth whose names end so, in whatever case, sorted. Hidden files and folders are left out.
pub fn files_below(folder: &Path, ending: &str) -> impl Iterator<Item = PathBuf> + use<> {
    let is_shown = |entry: &walkdir::DirEntry| {
        entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".")
    };
    let entries =
        walkdir::WalkDir::new(folder).sort_by_file_name().into_iter().filter_entry(is_shown).flatten();
    let ending = ending.to_owned();
    entries
        .filter(move |entry| !entry.file_type().is_dir() && has_ending(entry.path(), &ending))
        .map(walkdir::DirEntry::into_path)
}
