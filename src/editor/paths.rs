//! What a file's name tells.

use std::path::Path;

use crate::value::Picture;

pub fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into()
}

pub fn has_extension(path: &Path, wanted: &str) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case(wanted))
}

pub fn is_image(path: &Path) -> bool {
    Picture::EXTENSIONS.iter().any(|known| has_extension(path, known))
}
