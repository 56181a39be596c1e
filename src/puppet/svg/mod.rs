//! Drawings from SVG files, and views as SVG files.

mod read;
mod size;
mod write;

use std::path::Path;

use glam::Vec3;

pub use write::{Page, write};

use super::{Part, Puppet, Stroke, View, moved_in_view};
use crate::document::{Name, Problem, Source};
use crate::mesh::{Bearing, Extent};

/// `left` shows the character's own left, so there it faces left.
pub(super) const NAMED_VIEWS: [(&str, Bearing); 8] = [
    ("front", Bearing { yaw: 0.0, pitch: 0.0 }),
    ("side", Bearing { yaw: 90.0, pitch: 0.0 }),
    ("left", Bearing { yaw: 90.0, pitch: 0.0 }),
    ("three_quarter", Bearing { yaw: 45.0, pitch: 0.0 }),
    ("back", Bearing { yaw: 180.0, pitch: 0.0 }),
    ("right", Bearing { yaw: -90.0, pitch: 0.0 }),
    ("top", Bearing { yaw: 0.0, pitch: 90.0 }),
    ("bottom", Bearing { yaw: 0.0, pitch: -90.0 }),
];
/// Of a new puppet, in a scene's units.
const HEIGHT: f32 = 1.6;
/// How deep a new puppet's strokes are stacked, as a share of its width.
const DEPTH: f32 = 0.5;

/// The view that a file's name stands for: one of the usual names, or `YAW_PITCH`.
fn view_named(stem: &str) -> Option<Bearing> {
    let usual = NAMED_VIEWS.iter().find(|(name, _)| *name == stem.to_lowercase().replace(['-', ' '], "_"));
    let number = |text: &str| text.trim().parse().ok().filter(|number: &f32| number.is_finite());
    let (yaw, pitch) = stem.split_once(['_', ',']).unwrap_or((stem, "0"));
    usual.map(|(_, from)| *from).or_else(|| Some(Bearing { yaw: number(yaw)?, pitch: number(pitch)? }))
}

impl Puppet {
    /// Takes in a folder's SVG files as views, and returns warnings. What it has already keeps its pivots and bones.
    pub fn import(&mut self, folder: &Path) -> Result<Vec<Problem>, Problem> {
        let in_folder = |message: String| Problem::new(message).in_file(folder.display());
        let entries =
            folder.read_dir().map_err(|error| in_folder(format!("cannot be read: {error}")))?.flatten();
        let is_svg =
            |path: &std::path::PathBuf| path.extension().is_some_and(|own| own.eq_ignore_ascii_case("svg"));
        let (mut warnings, mut files) = (Vec::new(), Vec::new());
        for path in entries.map(|entry| entry.path()).filter(is_svg) {
            let stem = path.file_stem().unwrap_or_default().to_string_lossy().to_lowercase();
            match view_named(&stem) {
                Some(from) => {
                    files.push((Name::from(stem), from, dunce::canonicalize(&path).unwrap_or(path)))
                }
                None if stem.starts_with('.') => {}
                None => warnings.push(
                    Problem::new(
                        "is left out, since its name is not a view's: front, side, top, back, or YAW_PITCH",
                    )
                    .in_file(path.display()),
                ),
            }
        }
        if files.is_empty() {
            return Err(in_folder("holds no front.svg, side.svg or other view".into()));
        }
        files.sort_by_key(|(name, from, _)| {
            ((from.degrees_to(Bearing::default()) + from.pitch.abs()) as u32, name.clone())
        });
        let is_new = self.strokes.is_empty();
        for (name, from, path) in files {
            match self.views.iter_mut().find(|(own, view)| **own == name || view.from.degrees_to(from) < 0.5)
            {
                Some((own, view))
                    if *own != name
                        && view
                            .drawing
                            .as_ref()
                            .is_some_and(|other| other.parent() == path.parent() && other.exists()) =>
                {
                    return Err(in_folder(format!(
                        "the views {own:?} and {name:?} are from the same direction"
                    )));
                }
                Some((_, view)) => view.drawing = Some(path),
                None => _ = self.views.insert(name, View { from, drawing: Some(path), ..View::default() }),
            }
        }
        warnings.extend(self.read_drawings()?);
        if is_new {
            let shapes = self
                .strokes
                .values()
                .flat_map(|stroke| &stroke.parts)
                .filter_map(|part| part.0.values().next());
            let size =
                Extent::of(shapes.flat_map(|shape| shape.bounds()).map(|corner| corner.extend(0.0))).size();
            self.scale = HEIGHT / size.max_element().max(1e-3);
            let count = self.strokes.len() as f32;
            for (rank, stroke) in self.strokes.values_mut().enumerate() {
                stroke.pivot.z =
                    (DEPTH * size.x * ((rank as f32 + 0.5) / count - 0.5) * 100.0).round() / 100.0;
            }
        }
        self.check().map_err(|(_, message)| in_folder(message))?;
        Ok(warnings)
    }

    /// Reads each view's file again, and returns warnings. Only the shapes that have changed there are replaced.
    pub fn read_drawings(&mut self) -> Result<Vec<Problem>, Problem> {
        let mut warnings = Vec::new();
        let files: Vec<(Name, Source)> = self
            .views
            .iter()
            .filter_map(|(name, view)| Some((name.clone(), Source::File(view.drawing.clone()?))))
            .collect();
        for (view, file) in &files {
            let drawn = read::read(file, &mut warnings)?;
            let (from, old) = (self.views[view].from, std::mem::take(&mut self.views[view].checksums));
            for gone in old.keys().filter(|name| !drawn.contains_key(*name)) {
                self.strokes
                    .get_mut(gone)
                    .into_iter()
                    .flat_map(Stroke::outlines_mut)
                    .for_each(|part| _ = part.0.shift_remove(view));
            }
            let mut below = None;
            for (name, new) in drawn {
                self.views[view].checksums.insert(name.clone(), new.checksum);
                if old.get(&name) != Some(&new.checksum) {
                    warnings.extend(
                        self.take_drawing((view, from), (&name, below.as_ref()), new)
                            .map(|reason| file.problem(reason)),
                    );
                }
                below = Some(name);
            }
        }
        self.drop_undrawn();
        for (view, file) in &files {
            let missing = self
                .strokes
                .iter()
                .filter(|(_, stroke)| stroke.parts.iter().all(|part| !part.0.contains_key(view)));
            warnings.extend(missing.map(|(name, _)| {
                file.problem(format!("has no shape {name:?}, which borrows its nearest drawing"))
            }));
        }
        Ok(warnings)
    }

    /// `below` is the stroke that it lies on in the file. Returns a warning.
    fn take_drawing(
        &mut self,
        (view, from): (&Name, Bearing),
        (name, below): (&Name, Option<&Name>),
        new: read::Drawn,
    ) -> Option<String> {
        let was_split = self.strokes.get(name).is_some_and(|old| {
            new.parts.len() == 1 && old.parts.iter().filter(|part| part.0.contains_key(view)).count() > 1
        });
        let is_new = !self.strokes.contains_key(name);
        if is_new {
            let under = below
                .and_then(|below| self.strokes.get_full(below))
                .map(|(index, _, stroke)| (index + 1, stroke.pivot));
            let (index, pivot) = under.unwrap_or((0, Vec3::ZERO));
            self.strokes.shift_insert(
                index,
                name.clone(),
                Stroke { pivot: pivot + from.direction(), group: new.group, ..Stroke::default() },
            );
        } else if was_split {
            let joined = super::Figure::new(
                Self { strokes: [(name.clone(), self.strokes[name].clone())].into(), ..self.clone() },
                None,
            )
            .ok()
            .and_then(|alone| alone.joined(0).ok());
            self.strokes[name].parts.splice(.., joined.or(Some(Part::default())));
        }
        // The first view that has it gives its colours.
        let first = self.views.keys().find(|own| {
            *own == view || self.strokes[name].parts.iter().any(|part| part.0.contains_key(*own))
        });
        let (gives_colors, stroke) = (first == Some(view), &mut self.strokes[name]);
        if gives_colors {
            (stroke.fill, stroke.line, stroke.width) = (new.fill, new.line, new.width);
        }
        for (parts, shapes) in [(&mut stroke.parts, new.parts), (&mut stroke.holes, new.holes)] {
            parts.iter_mut().skip(shapes.len()).for_each(|part| _ = part.0.shift_remove(view));
            parts.resize_with(parts.len().max(shapes.len()), Part::default);
            parts.iter_mut().zip(shapes).for_each(|(part, shape)| _ = part.0.insert(view.clone(), shape));
        }
        if let Some(center) = stroke.center_in(view).filter(|_| is_new) {
            stroke.pivot = moved_in_view(stroke.pivot, from, center);
        }
        was_split.then(|| format!("{name:?} has changed, so its parts were joined; split it again"))
    }
}
