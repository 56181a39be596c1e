//! Cuts a concave stroke into nearly convex parts (Hertel and Mehlhorn), and joins them again.

use glam::Vec2;
use rustc_hash::FxHashMap;
use spade::{DelaunayTriangulation, Point2, Triangulation};

use super::outline::{Outline, doubled_area};
use super::region::{self, Loops};
use super::{Figure, Part, Shape};
use crate::document::Name;

/// The share of its convex hull that a part must fill.
const LEAST_FULLNESS: f32 = 0.86;
const SAMPLES: usize = 96;

impl Figure {
    /// The stroke's parts as one in each view that they are drawn in.
    pub fn joined(&self, stroke: usize) -> Result<Part, String> {
        let parts = &self.puppet.strokes[stroke].parts;
        if let [only] = &parts[..] {
            return Ok(only.clone());
        }
        let drawn =
            self.puppet.views.iter().filter(|(view, _)| parts.iter().any(|part| part.0.contains_key(*view)));
        let join = |(name, view): (&Name, &super::View)| {
            let outlines: Loops = self
                .outlines_from(stroke, view.from)
                .into_iter()
                .take(parts.len())
                .map(|(points, _)| points)
                .collect();
            match &region::union(&outlines, &[])[..] {
                [whole] => Ok((name.clone(), Shape::fitted(whole, true, self.tolerance)?)),
                _ => Err(format!("its parts are not one piece in the view {name:?}")),
            }
        };
        drawn.map(join).collect::<Result<_, _>>().map(Part)
    }

    /// Cuts it where it bends inwards most, in whichever view that is, and at the matching points in the others.
    /// Each part reaches into its neighbours, so that no gap opens between views.
    pub fn split(&self, stroke: usize) -> Result<Vec<Part>, String> {
        let whole = self.joined(stroke)?;
        let sample = |shape: &Shape| Outline::new(shape, true, self.tolerance).samples(SAMPLES);
        let samples: Vec<Vec<Vec2>> = whole.0.values().map(sample).collect();
        let most_concave =
            samples.iter().min_by(|a, b| fullness(a).total_cmp(&fullness(b))).ok_or("it has no drawing")?;
        let pieces = nearly_convex(most_concave).ok_or("its outline crosses itself")?;
        if pieces.len() < 2 {
            return Err("it is nearly convex already".into());
        }
        let owners = sides_of(&pieces);
        let part = |piece: &Vec<usize>| {
            let cut_out = whole.0.iter().zip(&samples).filter_map(|((view, shape), points)| {
                let mut grown = Vec::new();
                for (&from, &to) in piece.iter().zip(piece.iter().cycle().skip(1)) {
                    let outward = (points[from] - points[to]).perp();
                    grown.push(points[from]);
                    match owners.get(&(to, from)) {
                        Some(_) => grown.extend(
                            [0.15, 0.85].map(|share| points[from].lerp(points[to], share) + 0.3 * outward),
                        ),
                        // Past the outline, so that the cut leaves the true curve.
                        None => grown.extend([from, to].map(|end| {
                            points[end]
                                + outward.normalize_or_zero()
                                    * (0.2 * outward.length()).max(2.0 * self.tolerance)
                        })),
                    }
                }
                let inside = region::intersection(&[grown], &[shape.flattened(self.tolerance / 4.0)]);
                let largest =
                    inside.into_iter().max_by(|a, b| doubled_area(a).total_cmp(&doubled_area(b)))?;
                Some((view.clone(), Shape::fitted(&largest, true, self.tolerance).ok()?))
            });
            Part(cut_out.collect())
        };
        Ok(pieces.iter().map(part).filter(|part| !part.0.is_empty()).collect())
    }
}

/// The share of its convex hull that an anticlockwise polygon fills.
fn fullness(points: &[Vec2]) -> f32 {
    let vertices = points.iter().map(|point| Point2::new(f64::from(point.x), f64::from(point.y))).collect();
    let Ok(cut) = DelaunayTriangulation::<Point2<f64>>::bulk_load(vertices) else { return 1.0 };
    let hull: f64 = cut.inner_faces().map(|face| face.area()).sum();
    if hull > 0.0 { doubled_area(points) / 2.0 / hull as f32 } else { 1.0 }
}

/// The piece that has each side, from corner to corner.
fn sides_of(pieces: &[Vec<usize>]) -> FxHashMap<(usize, usize), usize> {
    let sides = pieces.iter().enumerate().flat_map(|(index, piece)| {
        piece.iter().zip(piece.iter().cycle().skip(1)).map(move |(a, b)| ((*a, *b), index))
    });
    sides.collect()
}

/// Triangles, without each diagonal that is not needed, longest first. Corners are indices of `points`.
fn nearly_convex(points: &[Vec2]) -> Option<Vec<Vec<usize>>> {
    let distinct: Vec<usize> =
        (0..points.len()).filter(|&index| points[index] != points[(index + 1) % points.len()]).collect();
    let (kept, triangles) =
        region::triangulate(&[distinct.iter().map(|&index| points[index]).collect()], &[])?;
    (kept.len() == distinct.len()).then_some(())?;
    let mut pieces: Vec<Vec<usize>> =
        triangles.iter().map(|triangle| triangle.map(|corner| distinct[corner]).into()).collect();
    let sides = sides_of(&pieces);
    let mut diagonals: Vec<(usize, usize)> =
        sides.keys().copied().filter(|&(a, b)| a < b && sides.contains_key(&(b, a))).collect();
    diagonals.sort_by(|a, b| {
        points[b.0].distance(points[b.1]).total_cmp(&points[a.0].distance(points[a.1])).then(a.cmp(b))
    });
    for (a, b) in diagonals {
        let sides = sides_of(&pieces);
        let (own, other) = (sides[&(a, b)], sides[&(b, a)]);
        // In a simple polygon, a piece's corners keep the order of their indices.
        let mut merged = [&pieces[own][..], &pieces[other][..]].concat();
        merged.sort_unstable();
        merged.dedup();
        if fullness(&merged.iter().map(|&corner| points[corner]).collect::<Vec<_>>()) >= LEAST_FULLNESS {
            pieces[own] = merged;
            pieces.swap_remove(other);
        }
    }
    Some(pieces)
}
