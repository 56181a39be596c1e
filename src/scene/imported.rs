//! A model's own looks as files, with a scene that wears them.

use std::path::{Path, PathBuf};

use rustc_hash::FxHashMap;

use super::{EXTENSION, Placed, Scene, is_scene_file};
use crate::document::{Problem, Source, safe_stem};
use crate::import::{Bundle, Replacing};
use crate::library::Library;
use crate::look::{self, Look};
use crate::model::Model;

const MOST_IMAGE_MIB: u64 = 2_048;

/// Writes the looks of a model from `file`, their images and a scene, and returns their paths with the scene's last.
/// `output` is a folder, or a scene whose looks go into a folder of its name.
pub fn import(
    model: &Model,
    file: &Path,
    output: &Path,
    replacing: Replacing,
) -> Result<Vec<PathBuf>, Vec<Problem>> {
    if !model.has_own_looks() {
        let problem = Problem::new("has no materials to import; import reads .vrm, .glb and .gltf");
        return Err(problem.in_file(file.display()).into());
    }
    let model_name = Placed::name_for(file);
    let (folder, scene_name, prefix) = match output.parent().zip(output.file_name()) {
        Some((folder, name)) if is_scene_file(output) => {
            let name = name.to_string_lossy();
            let title = &name[..name.floor_char_boundary(name.len() - EXTENSION.len())];
            (folder, name.to_string(), format!("{}/", safe_stem(title, "looks")))
        }
        _ => (output, format!("{}{EXTENSION}", safe_stem(&model_name, "model")), String::new()),
    };
    // The scene's way to the model can only be worked out from a folder that exists.
    let real_folder = std::fs::create_dir_all(folder)
        .and_then(|()| dunce::canonicalize(Path::new(".").join(folder)))
        .map_err(|error| {
            Problem::new(format!("cannot be made a folder: {error}")).in_file(folder.display())
        })?;

    let (mut bundle, mut images) = (Bundle::new(folder), FxHashMap::default());
    let mut placed = Placed::new(file);
    for material in model.parts.iter().map(|part| &part.material) {
        let Some(own) = &material.own_look else { continue };
        let text = text_with_images(&own.look, &prefix, &mut bundle, &mut images)?;
        let path = bundle.free_path(&prefix, &material.name, look::EXTENSION);
        placed.change_finish(&material.name, |finish| finish.look = Some(real_folder.join(&path)));
        bundle.add(path, text.into());
    }
    // So that the editor opens on a look that shows.
    let look = placed.materials.values().find_map(|finish| finish.look.clone()).unwrap_or_default();
    let scene = Scene { look, models: [(model_name, placed)].into(), ..Scene::default() };
    bundle.add(scene_name.clone(), scene.text_for(&real_folder.join(&scene_name))?.into());
    bundle.write(&format!("{prefix}.{scene_name}.imported"), replacing)
}

/// Adds the images that are new to the bundle. `images` holds the path of each, from the looks.
fn text_with_images<'a>(
    look: &'a Look,
    prefix: &str,
    bundle: &mut Bundle,
    images: &mut FxHashMap<&'a Source, String>,
) -> Result<String, Problem> {
    for (_, image) in look.texture_files() {
        if !images.contains_key(image) {
            let [stem, extension] = [image.path().file_stem(), image.path().extension()]
                .map(|part| part.unwrap_or_default().to_string_lossy());
            let folder = format!("{prefix}{}/", Source::TEXTURE_FOLDER);
            let path = bundle.free_path(&folder, &stem, &format!(".{}", safe_stem(&extension, "png")));
            images.insert(image, path[prefix.len()..].to_owned());
            bundle.add(path, image.read_bytes(MOST_IMAGE_MIB)?.into_owned());
        }
    }
    look.text(Library::builtin(), &|image| images[image].clone())
}
