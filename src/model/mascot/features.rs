//! The painted eyes, mouth and blush, and the face's lightmap.

use glam::{Vec2, Vec3, vec2};
use image::DynamicImage;

use super::atlas::rgb;
use super::canvas::{Canvas, Shape};
use super::curve::ease;
use super::head::NOSE;

pub const SKIN: Vec3 = rgb(0xffe6d4);
pub const BROW: Vec3 = rgb(0x9c3d55);
const LASH: Vec3 = rgb(0x47233c);
const CREASE: Vec3 = rgb(0xd98c82);
const PUPIL: Vec3 = rgb(0x1b2a5e);
const EYE: Vec2 = vec2(101.0, -80.0);

pub fn colors() -> DynamicImage {
    let mut canvas = Canvas::new(1024, SKIN);
    for side in [1.0, -1.0] {
        canvas.measure_from(EYE, side);
        blush(&mut canvas);
        eyeball(&mut canvas, side);
        lashes(&mut canvas);
    }
    canvas.measure_from(vec2(0.0, NOSE), 1.0);
    canvas.airbrush(Shape::ellipse([0.0, -2.0], [4.0, 3.2]), 1.5, 0.9, |_| CREASE);
    canvas.measure_from(vec2(0.0, -158.0), 1.0);
    mouth(&mut canvas);
    canvas.into_picture()
}

pub fn lightmap() -> DynamicImage {
    let mut canvas = Canvas::new(256, Vec3::Y * 0.58);
    canvas.airbrush(Shape::ellipse([0.0, 160.0], [420.0, 190.0]), 110.0, 1.0, |_| Vec3::Y * 0.2);
    for side in [1.0, -1.0] {
        canvas.measure_from(EYE, side);
        canvas.fill(opening(), Vec3::Y);
    }
    canvas.into_picture()
}

fn blush(canvas: &mut Canvas) {
    canvas.airbrush(Shape::ellipse([28.0, -68.0], [56.0, 33.0]), 28.0, 0.8, |_| rgb(0xffa3a3));
    for x in [12.0, 26.0, 40.0] {
        let hatch = Shape::stroke(&[[x + 3.0, -60.0, 0.9], [x - 2.0, -72.0, 0.9]]);
        canvas.airbrush(hatch, 0.0, 0.7, |_| rgb(0xf57f8c));
    }
}

/// What the lids leave open.
fn opening() -> Shape {
    Shape::ellipse([1.0, -10.0], [55.0, 57.0]).within(Shape::ellipse([-2.0, 9.0], [64.0, 59.0]))
}

fn eyeball(canvas: &mut Canvas, side: f32) {
    let iris = |inset: f32| Shape::ellipse([-4.0, 1.0], [42.5 - inset, 53.0 - inset]).within(opening());
    let below_lid = || Shape::ellipse([0.0, -26.0], [66.0, 52.0]);
    canvas.fill(opening(), Vec3::ONE);
    canvas.fill(opening().without(below_lid()), rgb(0xd5d3f0));
    canvas.fill(iris(0.0), PUPIL);
    canvas.airbrush(iris(2.2), 0.0, 1.0, |at| {
        rgb(0x24408f).lerp(rgb(0x1f9fc4), ease(32.0, -6.0, at.y)).lerp(rgb(0x52e0cf), ease(-4.0, -40.0, at.y))
    });
    let glow = Shape::ellipse([-4.0, -33.0], [28.0, 15.0]).without(Shape::ellipse([-4.0, 0.0], [28.0, 30.0]));
    canvas.airbrush(glow.within(iris(4.0)), 1.5, 0.9, |_| rgb(0xd2ffdf));
    canvas.airbrush(Shape::ellipse([-4.0, 1.0], [28.0, 33.0]), 1.0, 0.35, |_| rgb(0x1d5fa8));
    canvas.fill(Shape::ellipse([-4.0, 3.0], [17.0, 22.0]), PUPIL);
    canvas.airbrush(iris(0.0).without(below_lid()), 0.0, 0.55, |_| PUPIL);

    // The catch-lights are on the same side in both eyes.
    canvas.fill(Shape::ellipse([-4.0 - 18.0 * side, 19.0], [13.5, 13.5]), Vec3::ONE);
    canvas.fill(Shape::ellipse([-4.0 + 22.0 * side, -18.0], [5.5, 5.5]), Vec3::ONE);
    canvas.airbrush(Shape::ellipse([-4.0 + 26.0 * side, 14.0], [4.0, 6.0]), 1.0, 0.8, |_| rgb(0xffb9dc));
}

fn lashes(canvas: &mut Canvas) {
    let lid = [
        [-52.0, 14.0, 0.6],
        [-37.0, 35.0, 4.4],
        [-6.0, 47.0, 7.2],
        [26.0, 42.0, 8.4],
        [49.0, 22.0, 7.6],
        [56.0, -2.0, 3.8],
        [51.0, -22.0, 0.4],
    ];
    canvas.fill(Shape::stroke(&lid), LASH);
    canvas.fill(Shape::stroke(&[[46.0, 24.0, 5.5], [59.0, 23.0, 3.2], [70.0, 29.0, 0.3]]), LASH);
    canvas.fill(Shape::stroke(&[[32.0, 39.0, 5.0], [46.0, 41.0, 2.8], [56.0, 50.0, 0.3]]), LASH);
    canvas.fill(Shape::stroke(&[[-22.0, -48.0, 0.3], [3.0, -50.5, 1.7], [30.0, -43.0, 0.5]]), rgb(0x9c5560));
    canvas.fill(Shape::stroke(&[[-34.0, 51.0, 0.2], [-10.0, 61.0, 1.1], [20.0, 59.0, 0.2]]), CREASE);
}

fn mouth(canvas: &mut Canvas) {
    let open = |inset: f32| {
        let upper_lip = Shape::ellipse([0.0, 62.0], [75.0 + inset, 62.0 + inset]);
        Shape::ellipse([0.0, 4.0], [23.0 - inset, 31.0 - inset])
            .without(upper_lip)
            .within(Shape::ellipse([0.0, -14.0], [60.0 - inset, 20.0 - inset]))
    };
    canvas.fill(open(0.0), rgb(0x8f3a4a));
    canvas.fill(open(1.6), rgb(0xc9475e));
    canvas.fill(Shape::ellipse([1.0, -24.0], [18.0, 14.0]).within(open(1.6)), rgb(0xff9499));
}
