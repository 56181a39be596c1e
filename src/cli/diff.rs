use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::Args;
use glam::UVec2;
use image::RgbaImage;
use tempfile::TempDir;

use super::git::git;
use super::render::flags;
use super::{Outcome, print, warn};
use crate::document::{Problem, Progress, Source, real_folder, write_atomically};
use crate::library::Library;
use crate::look::{EXTENSION, Look, Project, Shelf, files_below, title_for};
use crate::model::{DEFAULT_MODEL, Import};
use crate::render::{DEFAULT_SAMPLES, Gpu, GpuModel, LookBuilder, Previews, Stage};
use crate::scene::Scene;

#[derive(Args)]
pub struct Diff {
    /// A look, a preset's name, a folder, or a git revision of NEW
    old: PathBuf,
    /// The same. As a revision, it is one of the working directory
    #[arg(default_value = ".")]
    new: PathBuf,
    /// The folder for the pictures [default: a new temporary one]
    #[arg(short, long, value_name = "DIR")]
    output: Option<PathBuf>,
    /// What the looks are drawn on
    #[arg(long, default_value = DEFAULT_MODEL)]
    model: PathBuf,
    #[arg(long, value_name = "WxH", default_value = "512x512", value_parser = flags::size)]
    size: UVec2,
    /// Only list the changes, which needs no graphics adapter
    #[arg(long, conflicts_with = "output")]
    no_pictures: bool,
}

/// Looks by their paths in a folder. A lone one has an empty path.
struct Side {
    looks: BTreeMap<PathBuf, Source>,
    _checkout: Option<TempDir>,
}

impl Diff {
    pub fn run(self) -> Outcome {
        let shelf = Shelf::standard();
        let named = shelf
            .presets()
            .find(&self.new)
            .ok()
            .filter(|new| matches!(new, Source::File(path) if path.exists()));
        let within = named.as_ref().map_or(Path::new("."), Source::path);
        let within = if self.new.exists() { &self.new } else { within };
        let (old, new) = (Side::of(&self.old, within, &shelf)?, Side::of(&self.new, within, &shelf)?);
        if [&old, &new].iter().filter(|side| side.looks.contains_key(Path::new(""))).count() == 1
            && !old.looks.is_empty()
        {
            return Err(Problem::new("compare a look with a look, or a folder with a folder").into());
        }
        let (mut studio, mut problems) = (None, Vec::new());
        for path in old.looks.keys().chain(new.looks.keys()).collect::<std::collections::BTreeSet<_>>() {
            let sides = [&old, &new].map(|side| side.looks.get(path));
            let looks = sides.map(|source| {
                source.map(|source| shelf.load(source.clone()).map(|file| file.look)).transpose()
            });
            let name = sides[1]
                .filter(|_| path == "")
                .map_or(path.clone(), |source| source.file_name().as_ref().into());
            let (lines, looks) = match looks {
                [Ok(Some(old)), Ok(Some(new))] => {
                    (old.changes_to(&new, Library::builtin()), [Some(old), Some(new)])
                }
                [Ok(old), Ok(new)] => {
                    (vec![if old.is_some() { "removed" } else { "added" }.into()], [old, new])
                }
                [Err(problem), _] | [_, Err(problem)] => {
                    problems.push(problem);
                    continue;
                }
            };
            if lines.is_empty() {
                continue;
            }
            print(format_args!("{}\n  {}", name.display(), lines.join("\n  ")));
            if !(self.no_pictures || looks.iter().flatten().any(|look| look.is_group)) {
                studio
                    .take()
                    .map_or_else(|| Studio::new(&self), Ok)
                    .map(|made| studio.insert(made))?
                    .show(&name, looks)?;
            }
        }
        if problems.is_empty() { Ok(()) } else { Err(problems) }
    }
}

impl Side {
    /// `within` is the file or folder that a revision means a version of.
    fn of(named: &Path, within: &Path, shelf: &Shelf) -> Result<Self, Problem> {
        let preset = shelf.presets().list().into_iter().find(|preset| Path::new(&preset.name) == named);
        match preset {
            _ if named.exists() => Ok(Self { looks: looks_at(named), _checkout: None }),
            Some(preset) => Ok(Self { looks: [(PathBuf::new(), preset.source)].into(), _checkout: None }),
            None => Self::of_revision(named, within),
        }
    }

    fn of_revision(revision: &Path, within: &Path) -> Result<Self, Problem> {
        let within = dunce::canonicalize(within).map_err(Problem::new)?;
        let folder = if within.is_dir() { within.clone() } else { real_folder(&within) };
        let tree = format!("{}^{{tree}}", revision.display());
        let tree =
            git(&folder, None, &[&"rev-parse", &"--verify", &"--end-of-options", &tree]).map_err(|_| {
                Problem::new("is no file, folder, preset or git revision").in_file(revision.display())
            })?;
        let top = dunce::canonicalize(git(&folder, None, &[&"rev-parse", &"--show-toplevel"])?)
            .map_err(Problem::new)?;
        // Only the project is written out, since the repository may hold a whole game.
        let root =
            Project::find(&folder).map(|file| real_folder(&file)).filter(|root| root.starts_with(&top));
        let checkout = tempfile::tempdir().map_err(Problem::new)?;
        let (index, files) = (checkout.path().join("index"), checkout.path().join("files"));
        git(&top, Some(&index), &[&"read-tree", &tree])?;
        git(
            root.as_ref().unwrap_or(&top),
            Some(&index),
            &[&"checkout-index", &"--all", &format!("--prefix={}/", files.display())],
        )?;
        Ok(Self {
            looks: looks_at(&files.join(within.strip_prefix(&top).map_err(Problem::new)?)),
            _checkout: Some(checkout),
        })
    }
}

fn looks_at(path: &Path) -> BTreeMap<PathBuf, Source> {
    let files: Vec<PathBuf> =
        if path.is_file() { vec![path.to_owned()] } else { files_below(path, EXTENSION).collect() };
    files
        .into_iter()
        .map(|file| (file.strip_prefix(path).unwrap_or(&file).components().collect(), Source::File(file)))
        .collect()
}

struct Studio {
    previews: Previews,
    scene: Scene,
    stage: Stage,
    size: UVec2,
    folder: PathBuf,
}

impl Studio {
    fn new(diff: &Diff) -> Result<Self, Problem> {
        let (gpu, mut scene, mut stage) = (Gpu::headless()?, Scene::of(&diff.model), Stage::default());
        for (name, placed) in &scene.models {
            let progress = Progress::default();
            stage.insert(
                name.clone(),
                GpuModel::new(&gpu, placed.build(Import::read(&placed.file, &progress)?, &progress)?, None)?,
            );
        }
        scene.camera.from.yaw = 15.0;
        let temporary = || {
            tempfile::Builder::new()
                .prefix("celgraph-diff-")
                .tempdir()
                .map(TempDir::keep)
                .map_err(Problem::new)
        };
        let previews = Previews::new(&gpu, Arc::new(LookBuilder::new(&gpu, DEFAULT_SAMPLES)))?;
        Ok(Self {
            previews,
            scene,
            stage,
            size: diff.size,
            folder: diff.output.clone().map_or_else(temporary, Ok)?,
        })
    }

    fn show(&mut self, name: &Path, looks: [Option<Look>; 2]) -> Result<(), Problem> {
        let mut pictures: Vec<RgbaImage> = Vec::new();
        for (when, look) in ["before", "after"]
            .into_iter()
            .zip(&looks)
            .filter_map(|(when, look)| Some((when, look.as_ref()?)))
        {
            match self.previews.picture(look, &self.scene, &mut self.stage, self.size) {
                Ok(picture) => {
                    let path = self
                        .folder
                        .join(name)
                        .with_file_name(format!("{}.{when}.png", title_for(&Source::File(name.to_owned()))));
                    let encode = |file: &mut dyn std::io::Write| {
                        picture.write_with_encoder(image::codecs::png::PngEncoder::new(file))
                    };
                    write_atomically(&path, |file| encode(file).map_err(std::io::Error::other))?;
                    print(format_args!("  {when}: {}", path.display()));
                    pictures.push(picture);
                }
                Err(problems) => {
                    warn(&Problem::new(format!("no picture {when}: {}", problems[0])).in_file(name.display()))
                }
            }
        }
        if let [before, after] = &pictures[..] {
            let changed =
                before.pixels().zip(after.pixels()).filter(|(before, after)| before != after).count();
            print(format_args!("  {changed} of {} pixels differ", self.size.element_product()));
        }
        Ok(())
    }
}
