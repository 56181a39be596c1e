//! Finding masks, in the order in which a person would count them.

use std::path::{Path, PathBuf};

use crate::bake::output::is_baked;
use crate::document::Problem;
use crate::value::Picture;

/// The paths, with each folder replaced by the masks in it.
pub fn list(paths: &[PathBuf]) -> Result<Vec<PathBuf>, Problem> {
    let lists = paths.iter().map(|path| if path.is_dir() { in_folder(path) } else { Ok(vec![path.clone()]) });
    Ok(lists.collect::<Result<Vec<_>, _>>()?.concat())
}

fn in_folder(folder: &Path) -> Result<Vec<PathBuf>, Problem> {
    let problem = |message: String| Problem::new(message).in_file(folder.display());
    let is_mask = |path: &PathBuf| {
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        // A GIF among masks is a preview, and macOS leaves a hidden twin of each file on other systems' disks.
        let is_picture = |extension| extension != "gif" && Picture::EXTENSIONS.contains(&extension);
        let is_named_like_one = name.rsplit_once('.').is_some_and(|(_, extension)| is_picture(extension));
        is_named_like_one && !name.starts_with('.') && path.is_file() && !is_baked(path)
    };
    let entries = folder.read_dir().map_err(|error| problem(format!("cannot be read: {error}")))?;
    let mut files: Vec<PathBuf> = entries.flatten().map(|entry| entry.path()).filter(is_mask).collect();
    if files.is_empty() {
        return Err(problem("holds no masks: no PNG, JPEG, WebP, TGA or BMP image".into()));
    }
    files.sort_by_cached_key(|file| in_counting_order(file));
    Ok(files)
}

/// A key by which `mask2` sorts before `mask10`.
pub fn in_counting_order(path: &Path) -> Vec<(Option<u64>, Vec<u8>)> {
    let name = path.with_extension("").to_string_lossy().to_lowercase();
    let runs = name.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
    runs.map(|run| (str::from_utf8(run).ok().and_then(|text| text.parse().ok()), run.to_owned())).collect()
}
