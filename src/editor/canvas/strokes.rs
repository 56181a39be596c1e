//! Wires and plain boxes as one mesh. egui's own shapes take too long by the thousand.

use egui::{Color32, Mesh, Pos2, Rect, Vec2, vec2};

/// The cubic that a wire follows.
#[derive(Clone, Copy)]
pub struct Bend([Pos2; 4]);

impl Bend {
    pub fn between(from: Pos2, to: Pos2, zoom: f32) -> Self {
        let least = (30.0 * zoom).min(from.distance(to) / 2.0);
        let reach = vec2(((to.x - from.x).abs() / 2.0).clamp(least, 160.0 * zoom), 0.0);
        Self([from, from + reach, to - reach, to])
    }

    pub fn bounds(self) -> Rect {
        Rect::from_points(&self.0)
    }

    pub fn at(self, t: f32) -> Pos2 {
        let ([a, b, c, d], s) = (self.0.map(Pos2::to_vec2), 1.0 - t);
        (a * (s * s * s) + b * (3.0 * s * s * t) + c * (3.0 * s * t * t) + d * (t * t * t)).to_pos2()
    }

    /// Points along it, about `spacing` apart.
    pub fn points(self, spacing: f32) -> impl Iterator<Item = Pos2> {
        let steps = (2.0 * self.bounds().size().length() / spacing).clamp(1.0, 4_000.0) as usize;
        (0..=steps).map(move |step| self.at(step as f32 / steps as f32))
    }

    fn direction(self, t: f32) -> Vec2 {
        let ([a, b, c, d], s) = (self.0, 1.0 - t);
        ((b - a) * (s * s) + (c - b) * (2.0 * s * t) + (d - c) * (t * t)).normalized()
    }

    /// How many straight pieces keep within a third of a point of it, by Wang's formula.
    fn pieces(self) -> u32 {
        let [a, b, c, d] = self.0;
        let bend = ((a - b) - (b - c)).length().max(((b - c) - (c - d)).length());
        (2.25 * bend).sqrt().ceil() as u32
    }
}

/// `pixel` is the size of one in points, over which the edges fade.
pub fn add_wire(mesh: &mut Mesh, bend: Bend, (width, pixel): (f32, f32), most_pieces: u32, color: Color32) {
    let (inner, outer, clear) = ((width - pixel) / 2.0, (width + pixel) / 2.0, Color32::TRANSPARENT);
    let across: &[(f32, Color32)] = match inner > 0.1 {
        true => &[(-outer, clear), (-inner, color), (inner, color), (outer, clear)],
        false => &[(-outer, clear), (0.0, color), (outer, clear)],
    };
    let (pieces, lanes) = (bend.pieces().clamp(1, most_pieces), across.len() as u32);
    for step in 0..=pieces {
        let t = step as f32 / pieces as f32;
        // A few long pieces would be sheared thin by the level ends.
        let along = if pieces > 5 { bend.direction(t) } else { (bend.0[3] - bend.0[0]).normalized() };
        let (center, normal, first) = (bend.at(t), along.rot90(), mesh.vertices.len() as u32);
        across.iter().for_each(|&(offset, color)| mesh.colored_vertex(center + normal * offset, color));
        for corner in (first..first + lanes - 1).filter(|_| step > 0) {
            let before = corner - lanes;
            mesh.indices.extend_from_slice(&[before, before + 1, corner, before + 1, corner + 1, corner]);
        }
    }
}
