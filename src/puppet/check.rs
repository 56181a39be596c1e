//! What a puppet must keep to before it can be turned.

use kurbo::{Line, ParamCurve, Point};

use super::views::SAME_DEGREES;
use super::{MOST_STROKES, MOST_VIEWS, Puppet, Stroke};
use crate::document::ron::quote;
use crate::document::{Name, suggest};

/// Each part is held once for each view.
const MOST_DRAWINGS: usize = 400_000;
/// Each becomes a vertex, and a scribble has as many as the square of its segments.
const MOST_CROSSINGS: usize = 20_000;

impl Puppet {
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
                .or_else(|| self.views.keys().find_map(|view| tangle_in(stroke, view)))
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

/// Why the stroke's drawing in this view is too tangled. It goes by the chords of its segments.
fn tangle_in(stroke: &Stroke, view: &Name) -> Option<String> {
    let shapes = || stroke.outlines().filter_map(|part| part.0.get(view));
    let count: usize = shapes().map(|shape| shape.path().elements().len()).sum();
    if count * count / 2 <= MOST_CROSSINGS {
        return None;
    }
    let rightwards = |a: Point, b: Point| if a.x <= b.x { Line::new(a, b) } else { Line::new(b, a) };
    let segments = shapes().flat_map(|shape| shape.path().segments());
    let mut chords: Vec<Line> = segments.map(|segment| rightwards(segment.start(), segment.end())).collect();
    chords.sort_by(|a, b| a.p0.x.total_cmp(&b.p0.x));
    let parts =
        |a: &Line, b: &Line| (a.p1 - a.p0).cross(b.p0 - a.p0) * (a.p1 - a.p0).cross(b.p1 - a.p0) < 0.0;
    let mut crossings = chords.iter().enumerate().flat_map(|(index, a)| {
        let beside = chords[index + 1..].iter().take_while(move |b| b.p0.x <= a.p1.x);
        beside.filter(move |b| parts(a, b) && parts(b, a))
    });
    crossings.nth(MOST_CROSSINGS).map(|_| {
        format!("in the view {view:?} it crosses itself more than the limit of {MOST_CROSSINGS} times")
    })
}
