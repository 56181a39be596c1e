//! A contact sheet: the models from four sides, under four angles of the key light.

use ab_glyph::{Font, FontRef, ScaleFont};
use glam::{UVec2, uvec2};
use image::{Pixel, Rgba, RgbaImage};

use crate::document::{Problem, Progress};
use crate::render::{Looks, Renderer, Stage};
use crate::scene::{Bearing, Scene};

pub const SMALLEST_SIDE: u32 = 16;
/// Degrees of yaw from the camera's.
const VIEWS: [f32; 4] = [0.0, 45.0, 90.0, 180.0];
/// Below this height a cell has no room for a caption that can be read.
const SMALLEST_CAPTIONED: u32 = 128;

pub fn draw(
    renderer: &Renderer,
    size: UVec2,
    (scene, stage, looks): (&Scene, &mut Stage, &Looks),
    progress: &Progress,
) -> Result<RgbaImage, Problem> {
    // The scene's own light first. The others are as the camera sees them: from its side, a side, and behind.
    let own = scene.shining().next().filter(|light| !light.is_lamp()).map(|light| light.from);
    let camera = scene.camera.from.yaw;
    let others = [(0.0, 15.0), (90.0, 15.0), (-135.0, 35.0)]
        .map(|(yaw, pitch)| Some(Bearing { yaw: camera + yaw, pitch }));
    let lights = [own, others[0], others[1], others[2]];

    let fonts = egui::FontDefinitions::default();
    let font = fonts.font_data.get("Ubuntu-Light").and_then(|data| FontRef::try_from_slice(&data.font).ok());
    let mut sheet = RgbaImage::new(size.x, size.y);
    for index in 0..16 {
        let at = uvec2(index % 4, index / 4);
        let (corner, end) = (size * at / 4, size * (at + 1) / 4);
        let (turn, light) = (VIEWS[at.x as usize], lights[at.y as usize]);
        let mut cell = Scene { turn_degrees: scene.turn_degrees + turn, ..scene.clone() };
        light.into_iter().for_each(|from| cell.light_from(from));
        let share = index as f32 / 16.0..(index + 1) as f32 / 16.0;
        let mut picture = renderer.capture(end - corner, &cell, stage, looks, (progress, share))?;
        if let Some(font) = font.as_ref().filter(|_| (end - corner).min_element() >= SMALLEST_CAPTIONED) {
            let light =
                light.map_or("the scene's".into(), |from| format!("{:.0}°, {:.0}°", from.yaw, from.pitch));
            let [r, g, b, a] = scene.background.linear();
            let ink = if a > 0.5 && r + g + b < 0.5 { [0xc8, 0xca, 0xd6] } else { [0x3c, 0x3e, 0x52] };
            caption(&mut picture, font, &format!("turn {turn:.0}°   light {light}"), ink);
        }
        image::imageops::replace(&mut sheet, &picture, corner.x.into(), corner.y.into());
    }
    Ok(sheet)
}

/// One line, centred in the margin below the model.
fn caption(picture: &mut RgbaImage, font: &FontRef<'_>, text: &str, [r, g, b]: [u8; 3]) {
    let font = font.as_scaled((picture.width().min(picture.height()) as f32 / 20.0).max(10.0));
    let advance = |c: char| font.h_advance(font.glyph_id(c));
    let mut x = (picture.width() as f32 - text.chars().map(advance).sum::<f32>()) / 2.0;
    let baseline = (picture.height() as f32 + font.descent() - 1.0).floor();
    for c in text.chars() {
        let glyph = font.glyph_id(c).with_scale_and_position(font.scale(), (x, baseline));
        x += advance(c);
        let Some(outline) = font.outline_glyph(glyph) else { continue };
        let corner = outline.px_bounds().min;
        outline.draw(|x, y, coverage| {
            if let Some(pixel) = picture.get_pixel_mut_checked(corner.x as u32 + x, corner.y as u32 + y) {
                let was_opaque = pixel[3] == 255;
                pixel.blend(&Rgba([r, g, b, (coverage.sqrt() * 255.0) as u8]));
                pixel[3] = if was_opaque { 255 } else { pixel[3] };
            }
        });
    }
}
