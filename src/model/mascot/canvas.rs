//! Paints anti-aliased shapes on a map of the face. Places are measured on the head, from the front.

use glam::{UVec2, Vec2, Vec3, Vec4, Vec4Swizzles, vec2};
use image::DynamicImage;

use super::atlas::{opaque_bytes, picture};
use super::curve::spline;
use super::head::{MAP_SIDE, point_of, uv_of};

pub struct Shape {
    /// The corners of a box round it.
    low: Vec2,
    high: Vec2,
    /// Negative inside, and never more than the true distance.
    distance: Box<dyn Fn(Vec2) -> f32>,
}

impl Shape {
    pub fn ellipse(center: [f32; 2], radii: [f32; 2]) -> Self {
        let (center, radii) = (Vec2::from(center), Vec2::from(radii));
        let distance = move |at: Vec2| (((at - center) / radii).length() - 1.0) * radii.min_element();
        Self { low: center - radii, high: center + radii, distance: Box::new(distance) }
    }

    /// A line through points of x, y and half its width.
    pub fn stroke(points: &[[f32; 3]]) -> Self {
        let steps = 5 * (points.len() - 1);
        let dabs: Vec<Vec4> = (0..=steps).map(|step| spline(points, step as f32 / steps as f32)).collect();
        let low = dabs.iter().fold(Vec2::MAX, |low, dab| low.min(dab.xy() - dab.z));
        let high = dabs.iter().fold(Vec2::MIN, |high, dab| high.max(dab.xy() + dab.z));
        let segments: Vec<_> =
            dabs.array_windows().map(|&[from, to]| (from.xyz(), (to - from).xyz())).collect();
        let distance = move |at: Vec2| {
            let mut nearest = f32::MAX;
            for (from, step) in &segments {
                let (x, y) = (at.x - from.x, at.y - from.y);
                let t = ((x * step.x + y * step.y) / (step.x * step.x + step.y * step.y)).clamp(0.0, 1.0);
                let (x, y) = (x - t * step.x, y - t * step.y);
                nearest = nearest.min((x * x + y * y).sqrt() - from.z - t * step.z);
            }
            nearest
        };
        Self { low, high, distance: Box::new(distance) }
    }

    pub fn within(self, other: Self) -> Self {
        let (low, high) = (self.low.max(other.low), self.high.min(other.high));
        Self { low, high, distance: Box::new(move |at| (self.distance)(at).max((other.distance)(at))) }
    }

    pub fn without(self, other: Self) -> Self {
        Self { distance: Box::new(move |at| (self.distance)(at).max(-(other.distance)(at))), ..self }
    }
}

pub struct Canvas {
    side: u32,
    texels: Vec<[u8; 4]>,
    /// Where the origin of shapes lies, and whether their x is mirrored.
    origin: Vec2,
    mirror: Vec2,
}

impl Canvas {
    pub fn new(side: u32, color: Vec3) -> Self {
        let texels = vec![opaque_bytes(color); side as usize].repeat(side as usize);
        Self { side, texels, origin: Vec2::ZERO, mirror: Vec2::ONE }
    }

    /// Measures shapes from this point on the figure's left (1) or right (-1), with x running outwards.
    pub fn measure_from(&mut self, origin: Vec2, side: f32) {
        self.mirror = vec2(side, 1.0);
        self.origin = origin * self.mirror;
    }

    pub fn fill(&mut self, shape: Shape, color: Vec3) {
        self.airbrush(shape, 0.0, 1.0, |_| color);
    }

    /// Paint that fades in over `softness` from the shape's edge.
    pub fn airbrush(&mut self, shape: Shape, softness: f32, opacity: f32, color: impl Fn(Vec2) -> Vec3) {
        let (side, texel_size) = (self.side as f32, MAP_SIDE / self.side as f32);
        let [a, b] = [shape.low, shape.high].map(|corner| uv_of(self.origin + corner * self.mirror) * side);
        let (low, high) =
            ((a.min(b) - 1.0).as_uvec2(), (a.max(b) + 2.0).as_uvec2().min(UVec2::splat(self.side)));
        for row in low.y..high.y {
            let mut column = low.x;
            while column < high.x {
                let at = (point_of(vec2(column as f32 + 0.5, row as f32 + 0.5) / side) - self.origin)
                    * self.mirror;
                let distance = (shape.distance)(at);
                let cover = ((0.75 * texel_size - distance) / (1.5 * texel_size + softness)).min(1.0);
                if cover > 0.0 {
                    let texel = &mut self.texels[(row * self.side + column) as usize];
                    let old = Vec3::new(texel[0].into(), texel[1].into(), texel[2].into()) / 255.0;
                    *texel = opaque_bytes(old.lerp(color(at), opacity * cover * cover * (3.0 - 2.0 * cover)));
                }
                // Nothing nearer than the shape needs a look.
                column += ((distance / texel_size - 1.0) as u32).max(1);
            }
        }
    }

    pub fn into_picture(self) -> DynamicImage {
        picture(UVec2::splat(self.side), self.texels)
    }
}
