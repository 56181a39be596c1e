//! Puts exports into their folders: all files or none, and never in place of someone else's.

use std::cell::LazyCell;
use std::collections::BTreeMap;
use std::io::Write;
use std::path::{Component, Path, PathBuf};

use super::{Export, manifest};
use crate::document::{Problem, real_path};

/// Far more than a manifest takes. Larger JSON files in the folder are not read.
const MOST_MANIFEST_BYTES: u64 = 16 << 20;

/// What becomes of a material, or an image's import settings, that was changed since its export.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tuned {
    #[default]
    Keep,
    Reset,
}

#[derive(Debug, Default)]
pub struct Written {
    /// Every file of the exports, changed or not. Each export's manifest is its last.
    pub files: Vec<PathBuf>,
    /// Those that were left alone, because they were tuned in the engine.
    pub kept: Vec<PathBuf>,
    /// What a target cannot do, and was asked to leave out.
    pub left_out: Vec<Problem>,
}

#[derive(Default)]
struct Plan<'a> {
    /// By where they really go: the contents, and whether they are to be written.
    files: indexmap::IndexMap<PathBuf, (&'a [u8], bool)>,
    stale: Vec<PathBuf>,
    written: Written,
}

pub fn write(exports: &[(&Export, &Path)], tuned: Tuned) -> Result<Written, Problem> {
    let mut plan = Plan::default();
    for (export, folder) in exports {
        plan.add(export, folder, tuned)?;
    }
    let changed = plan.files.iter().filter(|(_, (_, is_changed))| *is_changed);
    let staged = changed.map(|(path, (contents, _))| Staged::new(path, contents));
    for staged in staged.collect::<Result<Vec<_>, _>>()? {
        std::fs::rename(&staged.temporary, staged.path).map_err(|error| unwritable(staged.path, error))?;
    }
    for path in plan.stale.iter().filter(|path| !plan.files.contains_key(*path)) {
        _ = std::fs::remove_file(path);
    }
    Ok(plan.written)
}

impl<'a> Plan<'a> {
    fn add(&mut self, export: &'a Export, folder: &Path, tuned: Tuned) -> Result<(), Problem> {
        let Some((manifest_name, _)) = export.files.last() else { return Ok(()) };
        let real_folder = real_path(&Path::new(".").join(folder));
        let earlier = checksums_in(&folder.join(manifest_name));
        // Looks and targets in one folder share their glue and their images.
        let others = LazyCell::new(|| other_checksums(folder, manifest_name));
        let listed = |name: &str| -> Vec<u32> {
            earlier.iter().chain(&*others).filter_map(|checksums| checksums.get(name).copied()).collect()
        };
        let is_replaceable = |name: &str| {
            let path = folder.join(name);
            let is_as_exported = |contents: Vec<u8>| listed(name).contains(&manifest::checksum(&contents));
            (name == manifest_name && earlier.is_some())
                || (!export.inputs.iter().any(|input| input.is_file_at(&path))
                    && std::fs::read(&path).is_ok_and(is_as_exported))
        };

        for (name, contents) in &export.files {
            let path = folder.join(name);
            let fail = |message: &str| Err(Problem::new(message).in_file(path.display()));
            let Some(real) = inside(&real_folder, name) else {
                return fail("leads out of the export's folder");
            };
            // Leaving an unchanged file alone spares the engine a re-import.
            let mut is_changed = !std::fs::read(&path).is_ok_and(|existing| existing == *contents);
            if is_changed && path.symlink_metadata().is_ok() && !is_replaceable(name) {
                if !export.tunable.contains(name) || listed(name).is_empty() {
                    return fail(
                        "is in the way: celgraph did not export it, it was changed since, or the look reads it. \
                         Move it, or export to another folder",
                    );
                } else if tuned == Tuned::Keep {
                    is_changed = false;
                    self.written.kept.push(path.clone());
                }
            }
            match self.files.insert(real, (contents, is_changed)) {
                Some((other, _)) if other != contents => {
                    return fail("would be written by two exports; rename one of them");
                }
                Some(_) => {}
                None => self.written.files.push(path),
            }
        }

        // Left behind, a file would be in the way of a later export, whose manifest no longer lists it.
        let is_unused = |name: &&String| {
            export.files.iter().all(|(kept, _)| kept != *name)
                && others.iter().all(|other| !other.contains_key(*name))
        };
        let stale =
            earlier.iter().flat_map(BTreeMap::keys).filter(is_unused).filter(|name| is_replaceable(name));
        self.stale.extend(stale.filter_map(|name| inside(&real_folder, name)));
        self.written.left_out.extend_from_slice(&export.left_out);
        Ok(())
    }
}

fn checksums_in(manifest: &Path) -> Option<BTreeMap<String, u32>> {
    manifest.metadata().ok().filter(|file| file.is_file() && file.len() <= MOST_MANIFEST_BYTES)?;
    manifest::checksums(&std::fs::read(manifest).ok()?)
}

fn other_checksums(folder: &Path, own_manifest: &str) -> Vec<BTreeMap<String, u32>> {
    let paths = folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
    let manifests =
        paths.filter(|path| path.extension().is_some_and(|it| it == "json") && !path.ends_with(own_manifest));
    manifests.filter_map(|path| checksums_in(&path)).collect()
}

/// Where a file of an export really lies, unless its name or a link leads out of the folder.
fn inside(real_folder: &Path, name: &str) -> Option<PathBuf> {
    let path = real_folder.join(name);
    // Following links takes a system call for each folder above, and few files have one.
    let has_link = || path.ancestors().take_while(|above| *above != real_folder).any(Path::is_symlink);
    Path::new(name).components().all(|part| matches!(part, Component::Normal(_))).then_some(())?;
    Some(if has_link() { real_path(&path) } else { path }).filter(|real| real.starts_with(real_folder))
}

/// A file that is written and not yet in place. Engines ignore its name, and it is removed if it stays there.
struct Staged<'a> {
    path: &'a Path,
    temporary: PathBuf,
}

impl<'a> Staged<'a> {
    fn new(path: &'a Path, contents: &[u8]) -> Result<Self, Problem> {
        let staged = Self {
            path,
            temporary: path.with_file_name(format!(".celgraph-{:016x}.tmp", fastrand::u64(..))),
        };
        let write = || {
            match path.metadata() {
                Ok(old) if old.permissions().readonly() => {
                    return Err(std::io::Error::other("the file is read-only"));
                }
                Err(error) if error.kind() == std::io::ErrorKind::InvalidFilename => return Err(error),
                _ => {}
            }
            path.parent().map_or(Ok(()), std::fs::create_dir_all)?;
            std::fs::File::create_new(&staged.temporary)?.write_all(contents)
        };
        write().map_err(|error| unwritable(path, error))?;
        Ok(staged)
    }
}

impl Drop for Staged<'_> {
    fn drop(&mut self) {
        _ = std::fs::remove_file(&self.temporary);
    }
}

fn unwritable(path: &Path, error: std::io::Error) -> Problem {
    Problem::new(format!("cannot be written: {error}")).in_file(path.display())
}
