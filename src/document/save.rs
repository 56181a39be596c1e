use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;

use super::{Problem, real_path};

/// Writes a file and any missing folders. A failure or a crash leaves the old file whole.
pub fn save_atomically(path: &Path, contents: &[u8]) -> Result<(), Problem> {
    write_atomically(path, |file| file.write_all(contents))
}

/// As [`save_atomically`], for contents that are made as they are written.
pub fn write_atomically(
    path: &Path,
    fill: impl FnOnce(&mut dyn Write) -> std::io::Result<()>,
) -> Result<(), Problem> {
    let write = || -> std::io::Result<()> {
        // Renaming would replace a link instead of its target, and would ignore a read-only flag.
        let path = real_path(path);
        if path.metadata().is_ok_and(|metadata| metadata.permissions().readonly()) {
            return Err(std::io::Error::other("the file is read-only"));
        }
        if let Some(folder) = path.parent() {
            std::fs::create_dir_all(folder)?;
        }
        let mut file = BufWriter::new(AtomicWriteFile::open(&path)?);
        fill(&mut file)?;
        file.into_inner()?.commit()
    };
    write().map_err(|error| Problem::new(format!("cannot be written: {error}")).in_file(path.display()))
}

/// `wanted`, or else a numbered name beside it, where writing `contents` destroys nothing.
pub fn free_path(wanted: &Path, contents: &[u8]) -> PathBuf {
    let stem = wanted.file_stem().unwrap_or_default().to_string_lossy();
    let extension = wanted.extension().unwrap_or_default().to_string_lossy();
    let mut path = wanted.to_owned();
    let mut number = 1;
    while path.exists() && !std::fs::read(&path).is_ok_and(|existing| existing == contents) {
        number += 1;
        path.set_file_name(format!("{stem}_{number}.{extension}"));
    }
    path
}
