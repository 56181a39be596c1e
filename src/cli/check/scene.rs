//! Reads a scene's models, and compiles each look as each material wears it.

use std::path::{Path, PathBuf};

use super::Desk;
use crate::cli::warn;
use crate::compile::{Options, compile};
use crate::document::{Problem, Source};
use crate::library::Library;
use crate::look::Shelf;
use crate::scene::{Cast, Finish, SceneFile, Wardrobe};
use crate::value::Picture;

pub fn problems(file: &SceneFile, desk: Option<&mut Desk>) -> Vec<Problem> {
    let (scene, mut cast, mut wardrobe, mut problems) =
        (&file.scene, Cast::default(), Wardrobe::default(), Vec::new());
    for (name, model) in scene.load_models(|_| true) {
        match model {
            Ok(model) => {
                model.about.warnings.iter().for_each(warn);
                cast.insert(name.clone(), model.into());
            }
            Err(problem) => problems.push(file.problem(&[name], format!("model {name:?}: {problem}"))),
        }
    }
    problems.extend(stray_names(file, &cast));

    wardrobe.update(scene, &Shelf::standard().beside(file.source.path()));
    problems.extend(
        desk.into_iter()
            .flat_map(|desk| desk.check_dependencies(&file.source, files_of(file, &cast, &wardrobe))),
    );
    let unread = wardrobe.looks.iter().filter_map(|(path, look)| Some((path, look.as_ref().err()?)));
    problems.extend(unread.map(|(path, problem)| file.problem_naming(path, problem)));
    let (costumes, refused) = wardrobe.costumes(scene, &cast, |_| None);
    problems.extend(refused.into_iter().map(|problem| file.locate(problem)));
    for costume in costumes {
        let options = Options { setting: Some(&costume.setting), ..Options::default() };
        let validated =
            compile(&costume.look, Library::builtin(), options).and_then(|compiled| Ok(compiled.validate()?));
        problems.extend(costume.locate(validated.err().unwrap_or_default()));
        let unreadable =
            |image: &Source| Some(file.problem_naming(image.path(), Picture::load(image).err()?));
        problems.extend(costume.texture_files().filter_map(unreadable));
    }
    problems
}

/// Of the scene itself, and of its shots' poses.
fn stray_names(file: &SceneFile, cast: &Cast) -> Vec<Problem> {
    let own = file.scene.stray_names(cast).into_iter();
    let mut problems: Vec<_> =
        own.map(|(names, message)| file.problem(&names.map(|name| &**name), message)).collect();
    for (shot, poses) in file.scene.shots.iter().map(|(name, shot)| (name, &shot.poses)) {
        for (name, pose) in poses {
            let strays = cast.model(name).into_iter().flat_map(|model| model.check_pose(pose));
            problems.extend(strays.map(|(stray, message)| {
                file.problem(&[shot, name, stray], format!("model {name:?}: {message}"))
            }));
        }
    }
    problems
}

/// Those that it names, and those that were read for it.
fn files_of<'a>(
    file: &'a SceneFile,
    cast: &'a Cast,
    wardrobe: &'a Wardrobe,
) -> impl Iterator<Item = &'a Path> {
    let models = &file.scene.models;
    let of_models = models.keys().filter_map(|name| cast.model(name)).flat_map(|model| &model.about.files);
    let read = wardrobe.looks.values().flatten().map(|look| &look.source).chain(of_models);
    let read = read.filter(|source| matches!(source, Source::File(_))).map(Source::path);
    let named = models.values().flat_map(|placed| {
        let images = placed.materials.values().flat_map(Finish::image_files);
        [&placed.file].into_iter().chain(&placed.clip_files).map(PathBuf::as_path).chain(images)
    });
    named.chain(wardrobe.looks.keys().map(PathBuf::as_path)).filter(|path| path.is_absolute()).chain(read)
}
