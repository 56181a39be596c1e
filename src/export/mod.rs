//! Compiled looks in, an engine's files out.

mod manifest;
mod targets;

use std::path::{Path, PathBuf};

use crate::compile::compile_whole;
use crate::document::{Problem, Source, save_atomically};
use crate::library::Library;
use crate::look::Look;
use crate::value::Picture;
use manifest::TextureFile;
pub use targets::{Target, export_project};

/// The files of one export, not yet written.
pub struct Export {
    /// Paths with forward slashes, relative to the export's folder. The manifest is last.
    pub files: Vec<(String, Vec<u8>)>,
    /// The look's own images, which may lie among the files of an earlier export.
    inputs: Vec<Source>,
}

impl Export {
    /// `<name>.wgsl`, the textures in `<name>.textures/`, and the manifest `<name>.json`.
    pub fn wgsl(look: &Look, library: &Library, name: &str) -> Result<Self, Vec<Problem>> {
        let compiled = compile_whole(look, library)?;
        let module = compiled.validate()?;
        let mut files = Vec::new();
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
                storage: picture.storage(binding.is_data()),
            };
            files.push((file.path.clone(), picture.into_png().map_err(at_pin)?));
            texture_files.push(Some(file));
        }
        let shader = format!("{name}.wgsl");
        files.push((shader.clone(), compiled.wgsl.clone().into_bytes()));
        let manifest = manifest::write(look, &compiled, &module, &shader, &texture_files, &files);
        files.push((format!("{name}.json"), manifest.into_bytes()));
        Ok(Self { files, inputs: look.texture_files().map(|(_, source)| source.clone()).collect() })
    }

    /// Writes the files and returns their paths. It replaces only what an earlier export of the same name
    /// made, nobody has changed since, and the look does not read. If anything else is in the way, nothing
    /// is written.
    pub fn write(&self, folder: &Path) -> Result<Vec<PathBuf>, Problem> {
        let Some((manifest_name, _)) = self.files.last() else { return Ok(Vec::new()) };
        let earlier =
            std::fs::read(folder.join(manifest_name)).ok().and_then(|json| manifest::checksums(&json));
        let is_replaceable = |name: &str| {
            let Some(earlier) = &earlier else { return false };
            let path = folder.join(name);
            let is_as_exported =
                |contents: Vec<u8>| earlier.get(name) == Some(&manifest::checksum(&contents));
            name == manifest_name
                || (!self.inputs.iter().any(|input| input.is_file_at(&path))
                    && std::fs::read(&path).is_ok_and(is_as_exported))
        };

        let mut changed = Vec::new();
        for (name, contents) in &self.files {
            let path = folder.join(name);
            // Leaving an unchanged file alone spares the engine a re-import.
            if std::fs::read(&path).is_ok_and(|existing| existing == *contents) {
                continue;
            }
            if path.symlink_metadata().is_ok() && !is_replaceable(name) {
                let message = "is in the way: celgraph did not export it, it was changed since, or the look \
                               reads it. Move it, or export to another folder";
                return Err(Problem::new(message).in_file(path.display()));
            }
            changed.push((path, contents));
        }
        for (path, contents) in changed {
            save_atomically(&path, contents)?;
        }

        let textures = Path::new(manifest_name).with_extension("textures");
        for name in earlier.iter().flat_map(|earlier| earlier.keys()) {
            let is_unused = Path::new(name).parent() == Some(&textures)
                && !self.files.iter().any(|(kept, _)| kept == name);
            // Left behind, it would be in the way of a later export, whose manifest no longer lists it.
            if is_unused && is_replaceable(name) {
                _ = std::fs::remove_file(folder.join(name));
            }
        }
        Ok(self.files.iter().map(|(name, _)| folder.join(name)).collect())
    }
}
