use std::path::{Path, PathBuf};
use std::time::Instant;

use clap::Args;
use indexmap::IndexSet;

use super::{Outcome, print, warn};
use crate::compile::{Options, check_textures, compile, load_shader_files};
use crate::document::{Problem, Progress, Source};
use crate::library::Library;
use crate::look::{EXTENSION, LookFile, Presets, title_of};
use crate::model::Import;
use crate::scene::{Cast, SceneFile, Wardrobe, is_scene_file};
use crate::value::Picture;

#[derive(Args)]
pub struct Check {
    /// Looks, scenes, presets' names, or folders to search for looks and scenes
    #[arg(value_name = "FILE|DIR", required = true)]
    files: Vec<PathBuf>,
    /// Print one line of JSON for each look, with load_ms, emit_ms and validate_ms
    #[arg(long)]
    timings: bool,
}

impl Check {
    pub fn run(self) -> Outcome {
        let mut problems = Vec::new();
        for source in self.files.iter().flat_map(|path| looks_at(path)) {
            problems.extend(
                source.map_err(Vec::from).and_then(|source| self.check(source)).err().unwrap_or_default(),
            );
        }
        if problems.is_empty() { Ok(()) } else { Err(problems) }
    }

    fn check(&self, source: Source) -> Outcome {
        if is_scene_file(source.path()) {
            return self.check_scene(&SceneFile::load(source.path())?);
        }
        let library = Library::builtin();
        let (file, load_ms) = timed(|| {
            let file = LookFile::load(source)?;
            load_shader_files(&file.look, library);
            Ok::<_, Problem>(file)
        });
        let file = file?;
        let (compiled, emit_ms) = timed(|| compile(&file.look, library, Options::default()));
        let (validated, validate_ms) = timed(|| Ok(compiled?.validate()?));

        let mut problems: Vec<Problem> = validated.err().unwrap_or_default();
        problems.extend(check_textures(&file.look, &[]));
        if !problems.is_empty() {
            return Err(file.locate(problems));
        }
        if self.timings {
            let (name, nodes) = (file.source.to_string(), file.look.nodes.len());
            print(serde_json::json!({
                "file": name, "nodes": nodes, "load_ms": load_ms, "emit_ms": emit_ms, "validate_ms": validate_ms,
            }));
        } else {
            print(format_args!("{}: ok", file.source));
        }
        Ok(())
    }

    /// Reads its models, and compiles each look as each material wears it.
    fn check_scene(&self, file: &SceneFile) -> Outcome {
        let (scene, progress) = (&file.scene, Progress::default());
        let (mut cast, mut wardrobe, mut problems) = (Cast::default(), Wardrobe::default(), Vec::new());
        for (name, placed) in &scene.models {
            match Import::read(&placed.file, &progress).and_then(|import| placed.build(import, &progress)) {
                Ok(model) => {
                    model.about.warnings.iter().for_each(warn);
                    cast.insert(name.clone(), model.into());
                }
                Err(problem) => problems.push(file.problem(&[name], format!("model {name:?}: {problem}"))),
            }
        }
        let mut posed = vec![scene.clone(); 1 + scene.shots.len()];
        for (shot, name) in posed[1..].iter_mut().zip(scene.shots.keys()) {
            shot.go_to_shot(name)?;
        }
        let strays = posed.iter().flat_map(|scene| scene.stray_names(&cast));
        problems.extend(strays.map(|(names, message)| file.problem(&names.map(|name| &**name), message)));

        wardrobe.update(scene, &Presets::standard());
        problems
            .extend(wardrobe.looks.values().filter_map(|look| Some(file.problem(&[], look.as_ref().err()?))));
        let (costumes, refused) = wardrobe.costumes(scene, &cast, |_| None);
        problems.extend(refused.into_iter().map(|problem| problem.in_file(&file.source)));
        for costume in costumes {
            let options = Options { setting: Some(&costume.setting), ..Options::default() };
            let validated = compile(&costume.look, Library::builtin(), options)
                .and_then(|compiled| Ok(compiled.validate()?));
            problems.extend(costume.locate(validated.err().unwrap_or_default()));
            problems.extend(
                costume
                    .texture_files()
                    .filter_map(|texture| Some(file.problem(&[], Picture::load(texture).err()?))),
            );
        }
        let problems: IndexSet<Problem> = problems.into_iter().collect();
        if !problems.is_empty() {
            return Err(problems.into_iter().collect());
        }
        if !self.timings {
            print(format_args!("{}: ok", file.source));
        }
        Ok(())
    }
}

fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let start = Instant::now();
    (work(), start.elapsed().as_secs_f64() * 1e3)
}

/// One look or scene, or all those below a folder.
fn looks_at(path: &Path) -> Vec<Result<Source, Problem>> {
    if !path.is_dir() {
        return vec![Presets::standard().find(path)];
    }
    let entries = walkdir::WalkDir::new(path).sort_by_file_name().into_iter();
    let mut looks: Vec<_> = entries
        .filter_map(|entry| match entry {
            Ok(entry) => {
                let is_ours =
                    title_of(&entry.file_name().to_string_lossy()).is_some() || is_scene_file(entry.path());
                is_ours.then(|| Ok(Source::File(entry.path().into())))
            }
            Err(error) => Some(Err(Problem::new(error))),
        })
        .collect();
    if looks.is_empty() {
        looks.push(Err(Problem::new(format!("holds no *{EXTENSION} file")).in_file(path.display())));
    }
    looks
}
