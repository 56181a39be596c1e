//! Puppets as `*.puppet.ron`.

use std::path::{Path, PathBuf};

use super::views::SAME_DEGREES;
use super::{MOST_STROKES, MOST_VIEWS, Puppet, VERSION};
use crate::document::ron::{Text, pretty, quote};
use crate::document::{Name, Problem, Source, save_atomically, suggest};

pub const EXTENSION: &str = ".puppet.ron";
pub const BUILTINS: [&str; 2] = ["fox", "wizard"];
const MOST_MIB: u64 = 64;
/// Each part is held once for each view.
const MOST_DRAWINGS: usize = 400_000;

/// Whether this is a puppet's path or a built-in one's name.
pub fn is_puppet(name_or_path: &Path) -> bool {
    let name = name_or_path.to_string_lossy();
    BUILTINS.contains(&&*name) || name.to_lowercase().ends_with(EXTENSION)
}

impl Puppet {
    pub fn source_of(name_or_path: &Path) -> Source {
        match BUILTINS.iter().find(|name| name_or_path == Path::new(name)) {
            Some(name) => Source::Builtin(format!("puppets/{name}{EXTENSION}")),
            None => Source::File(name_or_path.to_owned()),
        }
    }

    pub fn load(source: &Source) -> Result<Self, Problem> {
        Self::parse(&source.read_text(MOST_MIB)?, source)
    }

    pub fn parse(text: &str, source: &Source) -> Result<Self, Problem> {
        let parsed = Text::new(text).parse_versioned("Puppet", VERSION, |puppet: &Self| puppet.version);
        let mut puppet = parsed.map_err(|problem| name_entry(text, problem).in_file(source))?;
        if let Err((names, message)) = puppet.check() {
            // Each name is looked for after the one before.
            let offset = names.iter().try_fold(0, |from, name| Some(from + text[from..].find(name)?));
            return Err(source
                .problem(message)
                .on_line(text[..offset.unwrap_or(0)].matches('\n').count() + 1));
        }
        puppet.paths_mut().for_each(|path| *path = source.resolve(&path.to_string_lossy()).path().to_owned());
        Ok(puppet)
    }

    /// Saves atomically, with paths relative to the file.
    pub fn save(&self, path: &Path) -> Result<(), Problem> {
        let mut copy = self.clone();
        for own in copy.paths_mut() {
            *own = Source::File(own.clone()).kept_for(path)?.relative_to(path).into();
        }
        save_atomically(path, copy.text()?.as_bytes())
    }

    /// With its paths as they are.
    pub fn text(&self) -> Result<String, Problem> {
        pretty("Puppet", self)
    }

    /// The names of presets are no paths.
    fn paths_mut(&mut self) -> impl Iterator<Item = &mut PathBuf> {
        let looks = self
            .strokes
            .values_mut()
            .flat_map(|stroke| &mut stroke.look)
            .filter(|look| look.to_string_lossy().contains(['.', '/', '\\']));
        self.views.values_mut().flat_map(|view| &mut view.drawing).chain(looks)
    }

    /// The error has the pieces of text that lead to its place in a file, and a message.
    pub fn check(&self) -> Result<(), (Vec<String>, String)> {
        let fault = |field: &str, name: &Name, message: String| {
            Err((vec![format!("{field}:"), format!("{}:", quote(name))], message))
        };
        let parts = self.strokes.values().map(|stroke| stroke.outlines().count()).sum::<usize>();
        if !(1..=MOST_VIEWS).contains(&self.views.len()) {
            return Err((vec!["views:".into()], format!("a puppet has 1 to {MOST_VIEWS} views")));
        } else if self.strokes.len() > MOST_STROKES || parts * self.views.len() > MOST_DRAWINGS {
            return Err((
                vec!["strokes:".into()],
                format!("a puppet has at most {MOST_STROKES} strokes, and {MOST_DRAWINGS} parts times views"),
            ));
        }
        for (index, (name, view)) in self.views.iter().enumerate() {
            if view.from.pitch.abs() > 90.0 || view.from.yaw.abs() > 360.0 {
                return fault(
                    "views",
                    name,
                    format!("view {name:?}: yaw runs from -180 to 180, and pitch from -90 to 90"),
                );
            } else if let Some((other, _)) =
                self.views[..index].iter().find(|(_, other)| other.from.degrees_to(view.from) < SAME_DEGREES)
            {
                return fault(
                    "views",
                    name,
                    format!("the views {other:?} and {name:?} are from the same direction"),
                );
            }
        }
        let no_bone = |bone: &Name| {
            (!self.bones.contains_key(bone)).then(|| {
                format!("there is no bone {bone:?}{}", suggest(bone, self.bones.keys().map(Name::as_str)))
            })
        };
        for (name, stroke) in &self.strokes {
            let stray =
                stroke.outlines().flat_map(|part| part.0.keys()).find(|view| !self.views.contains_key(*view));
            let stray = stray.map(|view| {
                format!("there is no view {view:?}{}", suggest(view, self.views.keys().map(Name::as_str)))
            });
            let is_empty = stroke.parts.is_empty() || stroke.outlines().any(|part| part.0.is_empty());
            if let Some(reason) = stray
                .or(is_empty.then(|| "it has no shape".into()))
                .or(stroke.bone.as_ref().and_then(no_bone))
            {
                return fault("strokes", name, format!("stroke {name:?}: {reason}"));
            }
        }
        if let Some((name, reason)) =
            self.bones.iter().find_map(|(name, bone)| Some((name, no_bone(bone.parent.as_ref()?)?)))
        {
            return fault("bones", name, format!("bone {name:?}: {reason}"));
        } else if let Err(name) = self.bone_order() {
            return fault("bones", name, format!("bone {name:?} is its own ancestor"));
        }
        for (name, pose) in &self.poses {
            let endless = pose
                .0
                .iter()
                .find(|(_, angles)| !angles.is_finite())
                .map(|(bone, _)| format!("the angles of {bone:?} are not numbers"));
            if let Some(reason) = pose.0.keys().find_map(no_bone).or(endless) {
                return fault("poses", name, format!("pose {name:?}: {reason}"));
            }
        }
        Ok(())
    }
}

/// Adds the name of the stroke, bone or view that a problem's line is in: the last key before it that opens a `(`.
fn name_entry(text: &str, problem: Problem) -> Problem {
    let end: usize = text.split_inclusive('\n').take(problem.line.unwrap_or(0) as usize).map(str::len).sum();
    let name = text[..end].rsplit_once("\": (").and_then(|(before, _)| Some(before.rsplit_once('"')?.1));
    match name.filter(|name| !problem.message.contains(&quote(name))) {
        Some(name) => Problem { message: format!("{name:?}: {}", problem.message), ..problem },
        None => problem,
    }
}
