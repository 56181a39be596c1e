//! A sprite sheet: one turn of the models across, and a puppet's poses down.

use glam::UVec2;
use image::RgbaImage;

use crate::document::{Problem, Progress};
use crate::render::{Looks, Renderer, Stage};
use crate::scene::{Cast, Scene};

/// The scene as it is, and then in each pose of its first puppet, unless that is posed already.
pub fn rows(scene: &Scene, cast: &Cast) -> Vec<Scene> {
    let first = scene
        .models
        .iter()
        .find_map(|(name, placed)| Some((name, placed, cast.model(name)?.puppet.as_ref()?)));
    let at_rest = first
        .filter(|(_, placed, _)| placed.pose.puppet.name.is_none() && placed.pose.puppet.towards.is_none());
    let posed = at_rest.into_iter().flat_map(|(name, _, figure)| {
        figure.puppet.poses.keys().map(move |pose| {
            let mut row = scene.clone();
            row.models[name].pose.puppet.name = Some(pose.clone());
            row
        })
    });
    std::iter::once(scene.clone()).chain(posed).collect()
}

pub fn draw(
    renderer: &Renderer,
    (cell, directions): (UVec2, u32),
    (scene, stage, looks): (&Scene, &mut Stage, &Looks),
    progress: &Progress,
) -> Result<RgbaImage, Problem> {
    let rows = rows(scene, &stage.cast);
    let (mut sheet, count) =
        (RgbaImage::new(cell.x * directions, cell.y * rows.len() as u32), directions * rows.len() as u32);
    for index in 0..count {
        let (row, column) = (index / directions, index % directions);
        let scene = Scene {
            turn_degrees: scene.turn_degrees + 360.0 * column as f32 / directions as f32,
            ..rows[row as usize].clone()
        };
        let share = index as f32 / count as f32..(index + 1) as f32 / count as f32;
        let picture = renderer.capture(cell, &scene, stage, looks, (progress, share))?;
        image::imageops::replace(&mut sheet, &picture, (column * cell.x).into(), (row * cell.y).into());
    }
    Ok(sheet)
}
