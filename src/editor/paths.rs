//! What a file's name tells.

use std::path::Path;

use crate::document::has_ending;
use crate::value::Picture;

pub fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into()
}

pub fn is_image(path: &Path) -> bool {
    Picture::EXTENSIONS.iter().any(|known| has_ending(path, &format!(".{known}")))
}
