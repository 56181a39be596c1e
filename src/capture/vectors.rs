//! A puppet's view, or each view of its turntable, as an SVG file. It needs no device.

use std::path::{Path, PathBuf};

use super::{Capture, Kind};
use crate::document::{Problem, Source, save_atomically};
use crate::puppet::svg::{self, Page};
use crate::scene::{Cast, Scene};

pub fn is_svg(path: &Path) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case("svg"))
}

impl Capture {
    /// Writes the files and returns their paths.
    pub fn run_vectors(&self, scene: &Scene, cast: &mut Cast) -> Result<Vec<PathBuf>, Problem> {
        let refusal = |message: &str| Problem::new(message).in_file(self.path.display());
        let shown: Vec<_> = scene.models.iter().filter(|(_, placed)| !placed.hidden).collect();
        let figure = shown.first().and_then(|(name, _)| cast.model(name)?.puppet.clone());
        let (Some(figure), [(name, placed)]) = (figure, &shown[..]) else {
            return Err(refusal("an SVG shows one puppet, and nothing else"));
        };
        if matches!(self.kind, Kind::Sheet | Kind::Sprites { .. }) {
            return Err(refusal("a sheet is a PNG"));
        }
        let paths = self.paths();
        let mut drawings =
            figure.puppet.views.values().flat_map(|view| view.drawing.clone()).map(Source::File);
        if let Some(drawing) = drawings.find(|drawing| paths.iter().any(|path| drawing.is_file_at(path))) {
            return Err(drawing.problem("is a drawing of this puppet, so it is not overwritten"));
        }
        for (frame, path) in paths.iter().enumerate() {
            cast.update(&Scene {
                turn_degrees: scene.turn_degrees + 360.0 * frame as f32 / paths.len() as f32,
                ..scene.clone()
            });
            let Some((card, _)) =
                cast.puppets().find(|(own, _)| own == name).and_then(|(_, actor)| actor.card.clone())
            else {
                continue;
            };
            let span = 2.0 * figure.bounds.radius * scene.camera.half_extent(glam::Vec2::ONE).x;
            let page = Page { axes: card.axes, size: self.size, span, background: scene.background };
            save_atomically(path, svg::write(&figure, &placed.pose.puppet, &page).as_bytes())?;
        }
        Ok(paths)
    }
}
