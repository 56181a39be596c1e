//! Compiled looks in, an engine's files out.

mod manifest;

use std::path::{Path, PathBuf};

use crate::compile::{Options, compile};
use crate::document::{Problem, save_atomically};
use crate::library::Library;
use crate::look::Look;
use crate::value::Picture;
use manifest::TextureFile;

/// The files of one export, not yet written.
pub struct Export {
    /// Paths with forward slashes, relative to the export's folder. The manifest is last.
    pub files: Vec<(String, Vec<u8>)>,
}

impl Export {
    /// `<name>.wgsl`, the textures in `<name>.textures/`, and the manifest `<name>.json`.
    pub fn wgsl(look: &Look, library: &Library, name: &str) -> Result<Self, Vec<Problem>> {
        let compiled = compile(look, library, Options::default())?;
        let module = compiled.validate()?;
        let mut files = vec![(format!("{name}.wgsl"), compiled.wgsl.clone().into_bytes())];
        let mut texture_files = Vec::new();
        for binding in &compiled.textures {
            let Some(source) = &binding.texture.source else {
                texture_files.push(None);
                continue;
            };
            let at_pin = |problem: Problem| problem.seen_from(binding.place.clone());
            let picture = Picture::load(source).map_err(at_pin)?;
            let file = TextureFile {
                path: format!("{name}.textures/{}.png", binding.identifier),
                is_deep: picture.is_deep(),
            };
            files.push((file.path.clone(), picture.into_png().map_err(at_pin)?));
            texture_files.push(Some(file));
        }
        let manifest = manifest::write(look, &compiled, &module, &files[0].0, &texture_files);
        files.push((format!("{name}.json"), manifest.into_bytes()));
        Ok(Self { files })
    }

    /// Writes the files and returns their paths. It replaces only what an earlier export of the same name
    /// made: if anything else is in the way, nothing is written.
    pub fn write(&self, folder: &Path) -> Result<Vec<PathBuf>, Problem> {
        let Some((manifest_name, _)) = self.files.last() else { return Ok(Vec::new()) };
        let earlier =
            std::fs::read(folder.join(manifest_name)).ok().and_then(|json| manifest::listed_files(&json));
        let is_ours = |name: &String| {
            earlier.as_ref().is_some_and(|files| name == manifest_name || files.contains(name))
        };

        let mut changed = Vec::new();
        for (name, contents) in &self.files {
            let path = folder.join(name);
            // Leaving an unchanged file alone spares the engine a re-import.
            if std::fs::read(&path).is_ok_and(|existing| existing == *contents) {
                continue;
            }
            if path.symlink_metadata().is_ok() && !is_ours(name) {
                let message =
                    "is in the way, and celgraph did not export it; move it, or export to another folder";
                return Err(Problem::new(message).in_file(path.display()));
            }
            changed.push((path, contents));
        }
        for (path, contents) in changed {
            save_atomically(&path, contents)?;
        }
        let textures = Path::new(manifest_name).with_extension("textures");
        for name in earlier.iter().flatten().filter(|name| Path::new(name).parent() == Some(&textures)) {
            if !self.files.iter().any(|(kept, _)| kept == name) {
                // Left behind, it would be in the way of a later export, whose manifest no longer lists it.
                _ = std::fs::remove_file(folder.join(name));
            }
        }
        Ok(self.files.iter().map(|(name, _)| folder.join(name)).collect())
    }
}
