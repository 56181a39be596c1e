//! A look to its file, with its images beside it or in it.

use std::path::Path;

use rustc_hash::FxHashMap;

use super::file::MOST_MIB;
use super::{Look, VERSION, write};
use crate::document::ron::refuse_to_replace_newer;
use crate::document::{Problem, Source, free_name, safe_stem, save_atomically};
use crate::library::Library;

impl Look {
    /// Saves atomically. Unless it is packed, built-in and embedded textures are copied beside the file, so that it
    /// stands on its own.
    pub fn save(&self, path: &Path, library: &Library) -> Result<(), Problem> {
        refuse_to_replace_newer(path, if self.is_group { "Group" } else { "Look" }, VERSION)?;
        let (whole, mut copies) = (self.with_defaults(library), FxHashMap::<&Source, Source>::default());
        for source in
            whole.written_images().filter(|source| !self.is_packed && !matches!(source, Source::File(_)))
        {
            copies.insert(source, source.kept_for(path)?);
        }
        let path_of = |source: &Source| copies.get(source).unwrap_or(source).relative_to(path);
        let text = whole.text_holding(&path_of, |_| self.is_packed)?;
        if text.len() as u64 > MOST_MIB << 20 {
            return Err(Problem::new(format!("would be larger than the limit of {MOST_MIB} MiB"))
                .in_file(path.display()));
        }
        save_atomically(path, text.as_bytes())
    }

    /// What its file holds. `path_of` gives the path to write for a texture's file.
    pub fn text(&self, library: &Library, path_of: &dyn Fn(&Source) -> String) -> Result<String, Problem> {
        self.with_defaults(library).text_holding(path_of, |_| self.is_packed)
    }

    /// Text that means the same in any folder, for the clipboard and for recovery.
    pub fn loose_text(&self, library: &Library) -> Result<String, Problem> {
        self.with_defaults(library)
            .text_holding(&Source::absolute, |source| matches!(source, Source::Embedded(_)))
    }

    fn text_holding(
        &self,
        path_of: &dyn Fn(&Source) -> String,
        is_held: impl Fn(&Source) -> bool,
    ) -> Result<String, Problem> {
        let (mut paths, mut files) = (FxHashMap::default(), Vec::<(String, Vec<u8>)>::new());
        for source in self.written_images().filter(|source| is_held(source)) {
            if !paths.contains_key(source) {
                let [stem, extension] = [source.path().file_stem(), source.path().extension()]
                    .map(|part| safe_stem(&part.unwrap_or_default().to_string_lossy(), "image"));
                let path = |stem: &str| format!("{}/{stem}.{extension}", Source::TEXTURE_FOLDER);
                let path =
                    path(&free_name(&stem, '_', |stem| files.iter().any(|(taken, _)| *taken == path(stem))));
                paths.insert(source, path.clone());
                files.push((path, source.read_bytes(MOST_MIB)?.into_owned()));
            }
        }
        let path_of = |source: &Source| paths.get(source).cloned().unwrap_or_else(|| path_of(source));
        write::write(self, &path_of, &files).map_err(Problem::new)
    }

    /// The images that its own file names.
    pub fn written_images(&self) -> Box<dyn Iterator<Item = &Source> + '_> {
        if let Some(parent) = &self.parent {
            return Box::new(
                parent.overrides.parameters.values().filter_map(|parameter| parameter.value.image_file()),
            );
        }
        let own = self.kinds.values().filter(|kind| kind.file.is_none()).filter_map(super::Kind::group);
        Box::new(std::iter::once(self).chain(own).flat_map(Self::own_texture_files).map(|(_, source)| source))
    }
}
