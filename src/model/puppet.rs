//! A puppet as a model, whose mesh is made anew for each view.

use std::sync::Arc;

use glam::Mat3;

use super::{About, Alpha, Material, Model, Part, Rig};
use crate::document::text::line_naming;
use crate::document::{Problem, Source, free_name};
use crate::look::{LookFile, Shelf, title_for};
use crate::mesh::{Bounds, Extent};
use crate::puppet::{Card, Figure, Paint, Stance};

impl Model {
    /// Seen from the front. `source` is the puppet's file, beside which its strokes' looks are found.
    pub fn of_puppet(figure: Arc<Figure>, source: &Source) -> Self {
        let mut about = About {
            format: "puppet",
            uv_sets: vec!["UV".into()],
            color_sets: vec!["Colour".into()],
            ..About::default()
        };
        about.files.extend(matches!(source, Source::File(_)).then(|| source.clone()));
        let shelf = Shelf::standard().beside(source.path());
        let mut parts: Vec<Part> = Vec::new();
        for Paint { is_lit, is_opaque, look } in &figure.paints {
            let file = match look {
                Some(look) => Some(shelf.presets().find(look).and_then(|found| shelf.load(found))),
                None => (!is_lit).then(|| LookFile::read(Source::Builtin("scene/unlit.look.ron".into()))),
            };
            let file = file.and_then(|file| {
                let warn = |problem: Problem| {
                    let text = source.read_text(u64::MAX).unwrap_or_default();
                    let line = look.as_ref().and_then(|look| line_naming(&text, look));
                    about.warnings.push(source.problem(format!("a stroke's look: {problem}")).on_line(line))
                };
                file.map_err(warn).ok()
            });
            about.files.extend(
                file.iter().map(|file| file.source.clone()).filter(|file| matches!(file, Source::File(_))),
            );
            let stem = look.as_ref().map_or(if *is_lit { "Fills" } else { "Lines" }.into(), |look| {
                title_for(&Source::File(look.clone()))
            });
            let name =
                free_name(&format!("{stem}{}", if *is_opaque { "" } else { ", clear" }), ' ', |name| {
                    parts.iter().any(|part| part.material.name == name)
                });
            let material = Material {
                alpha: if *is_opaque { Alpha::Opaque } else { Alpha::Blend },
                is_painted: true,
                self_shadows: false,
                // They lie a little above the fills, and would shade those.
                casts_shadows: *is_lit,
                keeps_own_look: file.is_some(),
                own_look: file.map(Arc::new),
                ..Material::named(&name)
            };
            parts.push(Part { indices: 0..0, material, is_inside_out: false });
        }
        let scale = figure.puppet.scale;
        let model = Self {
            name: source.file_name().into(),
            mesh: Default::default(),
            parts,
            rig: Rig::default(),
            bounds: Bounds { center: figure.bounds.center * scale, radius: figure.bounds.radius * scale },
            extent: Extent { low: figure.extent.low * scale, high: figure.extent.high * scale },
            about,
            puppet: Some(figure),
        };
        model.turned(Card { axes: Mat3::IDENTITY, eye: None }, &Stance::default()).unwrap_or(model)
    }

    /// `None` unless it is a puppet. A roll turns it about its middle.
    pub fn turned(&self, card: Card, stance: &Stance) -> Option<Self> {
        let figure = self.puppet.as_ref()?;
        let axes = Figure::rolled(card.axes, stance);
        let mut layers = figure.layers(axes, stance);
        if stance.roll != 0.0 {
            let [rolled, level] =
                [axes, card.axes].map(|axes| axes.transpose_mul_vec3(figure.bounds.center).truncate());
            layers.iter_mut().for_each(|layer| layer.shift(level - rolled));
        }
        let (mesh, ranges) = figure.mesh(&layers, card);
        let parts =
            self.parts.iter().zip(ranges).map(|(part, indices)| Part { indices, ..part.clone() }).collect();
        let Self { name, about, bounds, extent, .. } = self;
        Some(Self {
            name: name.clone(),
            mesh,
            parts,
            rig: Rig::default(),
            bounds: *bounds,
            extent: *extent,
            about: about.clone(),
            puppet: Some(figure.clone()),
        })
    }
}
