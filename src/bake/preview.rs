//! A face map under a swinging light, flat as the texture lies.

use glam::{UVec2, Vec3, vec3};
use image::imageops::{self, FilterType};
use image::{RgbImage, RgbaImage};

use super::face_map::quantise;
use super::{FaceMap, Limits, Sweep};

const SKIN: [u8; 3] = [0xff, 0xe6, 0xd2];
const SHADE: Vec3 = vec3(0.58, 0.48, 0.68);

pub struct Preview {
    /// For light from the left and from the right, with 2 by 2 samples a pixel.
    limits: [Limits; 2],
    paint: RgbImage,
    sweep: Sweep,
}

impl Preview {
    /// For pictures whose longer side has this many pixels.
    pub fn new(map: &FaceMap, side: u32) -> Self {
        let full = UVec2::from(map.left.dimensions());
        let UVec2 { x: width, y: height } = (full * side / full.max_element()).max(UVec2::ONE);
        let sampled = |limits: &Limits| imageops::resize(limits, 2 * width, 2 * height, FilterType::Triangle);
        let left = sampled(&map.left);
        let right = map.right.as_ref().map_or_else(|| imageops::flip_horizontal(&left), sampled);
        let paint = match &map.paint {
            Some(paint) => paint.image.resize_exact(width, height, FilterType::Triangle).into_rgb8(),
            None => RgbImage::from_pixel(width, height, SKIN.into()),
        };
        Self { limits: [left, right], paint, sweep: map.sweep }
    }

    pub fn size(&self) -> UVec2 {
        self.paint.dimensions().into()
    }

    /// With the light this far round to the character's left, or to the right if it is negative.
    pub fn frame(&self, degrees: f32) -> RgbaImage {
        let limits = &self.limits[usize::from(degrees < 0.0)];
        let threshold = quantise(self.sweep.threshold(degrees));
        RgbaImage::from_fn(self.paint.width(), self.paint.height(), |x, y| {
            let samples = [(0, 0), (1, 0), (0, 1), (1, 1)].map(|at| limits[(2 * x + at.0, 2 * y + at.1)][0]);
            let lit = samples.iter().filter(|&&limit| limit >= threshold && threshold < u16::MAX).count();
            let color =
                Vec3::from(self.paint[(x, y)].0.map(f32::from)) * SHADE.lerp(Vec3::ONE, lit as f32 / 4.0);
            color.as_u8vec3().extend(255).to_array().into()
        })
    }

    /// Even steps over the sweep, across: light from the left above, and from the right below.
    pub fn strip(&self, steps: u32) -> RgbaImage {
        const GAP: u32 = 2;
        let cell = self.size() + GAP;
        let mut strip = RgbaImage::new(steps * cell.x - GAP, 2 * cell.y - GAP);
        for (column, degrees) in (0..).zip(self.sweep.even_angles(steps as usize)) {
            for (row, degrees) in (0..).zip([degrees, -degrees]) {
                imageops::replace(
                    &mut strip,
                    &self.frame(degrees),
                    (column * cell.x).into(),
                    (row * cell.y).into(),
                );
            }
        }
        strip
    }
}
