//! Layers as one mesh: flat cards that face the camera, each a hair in front of the last, with the normals of a relief.

use std::ops::Range;

use glam::{Mat3, Vec2, Vec3};

use super::outline::{doubled_area, edges};
use super::region::{self, Loops};
use super::{Figure, Layer, line};
use crate::mesh::{Mesh, Vertex};
use crate::value::Color;

/// How far out each ring of a fan is, for small and for large shapes. Normals turn fastest near the edge.
const RINGS: [&[f32]; 2] = [&[0.75, 1.0], &[0.55, 0.87, 1.0]];
const MOST_INNER_POINTS: f32 = 120.0;

/// Where the picture of a puppet is put up, in the puppet's own space and a scene's units.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Card {
    /// Right, up, and towards the camera.
    pub axes: Mat3,
    /// Of a perspective camera, along whose rays the layers are stacked so that they keep their size.
    pub eye: Option<Vec3>,
}

/// Puts one layer's points into the mesh.
pub(super) struct Sheet<'a> {
    pub vertices: &'a mut Vec<Vertex>,
    pub indices: &'a mut Vec<u32>,
    axes: Mat3,
    origin: Vec3,
    scale: f32,
    color: [f32; 4],
    /// From the picture to texture coordinates.
    uv: glam::Affine2,
}

impl Sheet<'_> {
    pub fn next_index(&self) -> u32 {
        self.vertices.len() as u32
    }

    /// `slope` is the part of its normal that lies in the picture.
    #[inline]
    pub fn add(&mut self, point: Vec2, slope: Vec2) {
        let Mat3 { x_axis, y_axis, z_axis } = self.axes;
        self.vertices.push(Vertex {
            position: self.origin + (x_axis * point.x + y_axis * point.y) * self.scale,
            normal: x_axis * slope.x
                + y_axis * slope.y
                + z_axis * (1.0 - slope.length_squared()).max(1e-6).sqrt(),
            smooth_normal: Vec3::ZERO,
            uv: self.uv.transform_point2(point),
            color: self.color,
        });
    }
}

impl Figure {
    /// With the indices of each of its paints. `layers` are those for the card's axes, or for those with a roll.
    pub fn mesh(&self, layers: &[Layer], card: Card) -> (Mesh, Vec<Range<u32>>) {
        let (scale, toward) = (self.puppet.scale, card.axes.z_axis);
        let (center, radius) = (self.bounds.center * scale, self.bounds.radius * scale);
        // Far enough apart for 24 bits of depth, and near enough for one shadow.
        let step = radius * (0.1 / layers.len() as f32).clamp(5e-5, 1e-3);
        let eye = card
            .eye
            .map(|eye| (eye, (eye - center).dot(toward)))
            .filter(|(_, distance)| *distance > 4.0 * step * layers.len() as f32);
        let points: usize =
            layers.iter().flat_map(|layer| layer.loops.iter().chain(&layer.open)).map(Vec::len).sum();
        let mut vertices = Vec::with_capacity(6 * points + 1);
        let mut indices: Vec<Vec<u32>> = (0..self.paints.len())
            .map(|paint| Vec::with_capacity([18, 9].get(paint).map_or(0, |each| each * points)))
            .collect();

        for (rank, layer) in layers.iter().enumerate() {
            let (stroke, ready) = (&self.puppet.strokes[layer.stroke], &self.strokes[layer.stroke]);
            let back = glam::Mat2::from_cols(layer.turn, -layer.turn.perp()).transpose()
                / (2.0 * self.bounds.radius);
            let uv = glam::Affine2::from_mat2_translation(back, Vec2::splat(0.5) - back * layer.pivot);
            let mut draw =
                |paint: usize, color: Color, level: usize, fill: &mut dyn FnMut(&mut Sheet<'_>)| {
                    let (plane, height) =
                        (toward * center.dot(toward), step * (level as f32 - layers.len() as f32));
                    let (origin, shrunk) = eye.map_or((plane + toward * height, 1.0), |(eye, distance)| {
                        (plane.lerp(eye, height / distance), 1.0 - height / distance)
                    });
                    let (vertices, indices) = (&mut vertices, &mut indices[paint]);
                    fill(&mut Sheet {
                        vertices,
                        indices,
                        axes: card.axes,
                        origin,
                        scale: scale * shrunk,
                        color: color.linear(),
                        uv,
                    });
                };
            if let Some(color) = stroke.fill.filter(|_| !layer.loops.is_empty()) {
                let bulge = if stroke.unlit { 0.0 } else { stroke.bulge };
                let center = (ready.is_round || (bulge == 0.0 && layer.loops.len() == 1))
                    .then(|| fan_center(&layer.loops[0]))
                    .flatten();
                draw(ready.fill, color, 2 * rank, &mut |sheet| match center {
                    Some(center) => add_fan(sheet, &layer.loops[0], center, bulge),
                    None => add_region(sheet, layer, bulge),
                });
            }
            if let Some(color) = stroke.line.filter(|_| stroke.width > 0.0) {
                draw(ready.line, color, 2 * rank + 1, &mut |sheet| {
                    let outlines = layer
                        .loops
                        .iter()
                        .map(|points| (points, true))
                        .chain(layer.open.iter().map(|points| (points, false)));
                    outlines.for_each(|(points, is_closed)| {
                        line::add(sheet, points, is_closed, stroke.width / 2.0, self.tolerance)
                    });
                });
            }
        }
        // A device takes no empty buffer.
        vertices.push(Vertex::new(center, toward, Vec2::ZERO));
        let mut ranges: Vec<Range<u32>> = Vec::new();
        for own in &indices {
            let start = ranges.last().map_or(0, |range| range.end);
            ranges.push(start..start + own.len() as u32);
        }
        let mut all = std::mem::take(&mut indices[0]);
        indices[1..].iter().for_each(|own| all.extend_from_slice(own));
        all.extend([vertices.len() as u32 - 1; 3]);
        (Mesh { vertices, indices: all, extras: Default::default() }, ranges)
    }
}

/// The centre of its area, if each side faces that and they go round once.
pub(super) fn fan_center(points: &[Vec2]) -> Option<Vec2> {
    let weigh = |(sum, area): (Vec2, f32), [a, b]: [Vec2; 2]| {
        let own = (a - points[0]).perp_dot(b - points[0]);
        (sum + (a + b - 2.0 * points[0]) * own, area + own)
    };
    let (sum, area) = edges(points).fold((Vec2::ZERO, 0.0), weigh);
    let center = *points.first()? + sum / (3.0 * area);
    let faces_it = edges(points).all(|[a, b]| (a - center).perp_dot(b - center) >= -1e-5 * area);
    let rounds = edges(points).filter(|[a, b]| a.y < center.y && b.y >= center.y).count();
    (area > 0.0 && faces_it && rounds == 1).then_some(center)
}

/// Rings that are small copies of the outline. Its triangles are the same in every view, so shading never jumps.
fn add_fan(sheet: &mut Sheet<'_>, points: &[Vec2], center: Vec2, bulge: f32) {
    let (count, middle) = (points.len(), sheet.next_index());
    let rings = if bulge == 0.0 { &[1.0] } else { RINGS[usize::from(count > 32)] };
    // Normals follow the ellipse with the same spread. The outline's own would crease at each corner.
    let spread = edges(points).fold(Vec3::ZERO, |sum, [a, b]| {
        let (a, b) = (a - center, b - center);
        let (squares, across) =
            (a * a + a * b + b * b, a.x * a.y + b.x * b.y + (a.x * b.y + b.x * a.y) / 2.0);
        sum + squares.extend(across) * a.perp_dot(b)
    });
    let Vec3 { x: xx, y: yy, z: xy } = spread / (spread.x + spread.y);
    sheet.add(center, Vec2::ZERO);
    for point in points {
        let Vec2 { x, y } = *point - center;
        let outward = Vec2::new(yy * x - xy * y, xx * y - xy * x).normalize_or_zero() * bulge;
        rings.iter().for_each(|ring| sheet.add(center.lerp(*point, *ring), outward * *ring));
    }
    let (spokes, each) = (count as u32, rings.len() as u32);
    for spoke in 0..spokes {
        let [own, next] =
            [spoke, if spoke + 1 == spokes { 0 } else { spoke + 1 }].map(|spoke| middle + 1 + spoke * each);
        sheet.indices.extend_from_slice(&[middle, own, next]);
        for ring in 1..each {
            sheet.indices.extend_from_slice(&[
                own + ring - 1,
                own + ring,
                next + ring,
                own + ring - 1,
                next + ring,
                next + ring - 1,
            ]);
        }
    }
}

/// Any other shape. Each point takes the normals of the sides by their length over the squared distance, which
/// makes a ball of a disc and a tube of a strip.
fn add_region(sheet: &mut Sheet<'_>, layer: &Layer, bulge: f32) {
    let length: f32 = layer.loops.iter().flat_map(|points| edges(points)).map(|[a, b]| a.distance(b)).sum();
    let area = layer.loops.iter().map(|points| doubled_area(points)).sum::<f32>().abs() / 2.0;
    let spacing = (0.9 * area / length).max((area / MOST_INNER_POINTS).sqrt()).max(length / 300.0);
    if !spacing.is_normal() {
        return;
    }
    let cut = |loops: &Loops| {
        let pieces = |[a, b]: [Vec2; 2]| {
            let count = (a.distance(b) / spacing / 1.5).ceil();
            (0..count as u16).map(move |piece| a.lerp(b, f32::from(piece) / count))
        };
        let loops: Loops = loops
            .iter()
            .map(|points| edges(points).flat_map(pieces).collect())
            .filter(|points: &Vec<_>| points.len() > 2)
            .collect();
        let inner = if bulge > 0.0 { grid_inside(&loops, layer.pivot, spacing) } else { Vec::new() };
        region::triangulate(&loops, &inner).map(|triangles| (loops, triangles))
    };
    let Some((loops, (points, triangles))) =
        cut(&layer.loops).or_else(|| cut(&region::union(&layer.loops, &[])))
    else {
        return;
    };
    let field = Field::of(&loops);
    let (first, on_edge) = (sheet.next_index(), loops.iter().map(Vec::len).sum::<usize>());
    for (index, &point) in points.iter().enumerate() {
        let slope = if bulge > 0.0 { field.at(point) } else { Vec2::ZERO };
        sheet.add(point, if index < on_edge { slope.normalize_or_zero() } else { slope } * bulge);
    }
    sheet.indices.extend(triangles.as_flattened().iter().map(|&index| first + index as u32));
}

/// Rows of points through `anchor`, which keep clear of the sides to their left and right.
fn grid_inside(loops: &Loops, anchor: Vec2, spacing: f32) -> Vec<Vec2> {
    let mut crossings = Vec::new();
    for [a, b] in loops.iter().flat_map(|points| edges(points)) {
        let [low, high] = [a.y.min(b.y), a.y.max(b.y)].map(|y| ((y - anchor.y) / spacing).ceil() as i32);
        crossings.extend(
            (low..high)
                .map(|row| (row, a.x + (b.x - a.x) * (anchor.y + row as f32 * spacing - a.y) / (b.y - a.y))),
        );
    }
    crossings.sort_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
    let spans = crossings.as_chunks().0.iter().flat_map(|&[(row, left), (_, right)]| {
        let [first, last] =
            [left + 0.3 * spacing, right - 0.3 * spacing].map(|x| ((x - anchor.x) / spacing).ceil() as i32);
        (first..last).map(move |column| anchor + Vec2::new(column as f32, row as f32) * spacing)
    });
    spans.collect()
}

/// The sides, four at a time.
struct Field(Vec<[glam::Vec4; 5]>);

impl Field {
    fn of(loops: &Loops) -> Self {
        let side =
            |[a, b]: [Vec2; 2]| [a.midpoint(b).x, a.midpoint(b).y, b.y - a.y, a.x - b.x, a.distance(b)];
        let sides: Vec<[f32; 5]> = loops.iter().flat_map(|points| edges(points)).map(side).collect();
        let lanes = |four: &[[f32; 5]]| {
            std::array::from_fn(|member| {
                glam::Vec4::from_array(std::array::from_fn(|lane| {
                    four.get(lane).map_or(0.0, |side| side[member])
                }))
            })
        };
        Self(sides.chunks(4).map(lanes).collect())
    }

    fn at(&self, point: Vec2) -> Vec2 {
        let mut sums = [glam::Vec4::ZERO; 3];
        for &[x, y, normal_x, normal_y, length] in &self.0 {
            let nearness = ((x - point.x) * (x - point.x)
                + (y - point.y) * (y - point.y)
                + length * length / 8.0
                + 1e-12)
                .recip();
            sums =
                [sums[0] + normal_x * nearness, sums[1] + normal_y * nearness, sums[2] + length * nearness];
        }
        Vec2::new(sums[0].element_sum(), sums[1].element_sum()) / sums[2].element_sum().max(1e-20)
    }
}
