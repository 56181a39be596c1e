mod pictures;
mod side;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use clap::Args;
use glam::UVec2;

use super::render::flags;
use super::{Outcome, print};
use crate::document::{Problem, Source};
use crate::library::Library;
use crate::look::{Look, Shelf};
use crate::model::DEFAULT_MODEL;
use crate::scene::{SceneFile, is_scene_file};
use pictures::Studio;
use side::Side;

#[derive(Args)]
pub struct Diff {
    /// A look, a scene, a preset's name, a folder, or a git revision of NEW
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

enum Version {
    Look(Box<Look>),
    Scene(Box<SceneFile>),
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
        if [&old, &new].iter().filter(|side| side.files.contains_key(Path::new(""))).count() == 1
            && !old.files.is_empty()
        {
            return Err(Problem::new("compare a look with a look, or a folder with a folder").into());
        }
        let (mut studio, mut problems) = (None, Vec::new());
        for path in old.files.keys().chain(new.files.keys()).collect::<BTreeSet<_>>() {
            let sides = [&old, &new].map(|side| side.files.get(path));
            let name = sides[1]
                .filter(|_| path.is_empty())
                .map_or(path.clone(), |source| source.file_name().as_ref().into());
            let (lines, versions) = match compare(sides, &shelf) {
                Ok((lines, _)) if lines.is_empty() => continue,
                Ok(compared) => compared,
                Err(problem) => {
                    problems.push(problem);
                    continue;
                }
            };
            print(format_args!("{}\n  {}", name.display(), lines.join("\n  ")));
            let is_group = |version: &Version| matches!(version, Version::Look(look) if look.is_group);
            if !(self.no_pictures || versions.iter().flatten().any(is_group)) {
                let made = studio.take().map_or_else(|| Studio::new(&self), Ok)?;
                studio.insert(made).show(&name, &versions)?;
            }
        }
        if problems.is_empty() { Ok(()) } else { Err(problems) }
    }
}

/// A line for each change, and what was compared.
fn compare(
    sides: [Option<&Source>; 2],
    shelf: &Shelf,
) -> Result<(Vec<String>, [Option<Version>; 2]), Problem> {
    let load = |source: &Source| match is_scene_file(source.path()) {
        true => SceneFile::load(source.path()).map(|file| Version::Scene(file.into())),
        false => shelf.load(source.clone()).map(|file| Version::Look(file.look.into())),
    };
    let versions = [sides[0].map(load).transpose()?, sides[1].map(load).transpose()?];
    let lines = match &versions {
        [Some(Version::Look(old)), Some(Version::Look(new))] => old.changes_to(new, Library::builtin()),
        [Some(Version::Scene(old)), Some(Version::Scene(new))] => old.changes_to(new)?,
        [Some(_), Some(_)] => {
            return Err(Problem::new("compare a look with a look, or a scene with a scene"));
        }
        [old, _] => vec![if old.is_some() { "removed" } else { "added" }.into()],
    };
    Ok((lines, versions))
}
