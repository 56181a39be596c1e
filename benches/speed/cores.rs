//! Long jobs on all cores, beside the same on one.

use glam::{Vec2, vec2};
use image::GrayImage;

use crate::set::new_folder;
use crate::table::{Goal, row};
use crate::timing::{celgraph, command, in_turns, time_process};

const MASKS: u32 = 9;
const SIDE: u32 = 2_048;

pub fn run() {
    let folder = new_folder();
    for index in 0..MASKS {
        mask(index).save(folder.path().join(format!("mask{index}.png"))).expect("the mask can be written");
    }
    let jobs = [
        ("A face map from 9 masks of 2,048 × 2,048", "bake face-map . -o out/map.png"),
        ("A face map from the mascot's head", "bake face-map --model mascot -o out/head.png"),
        (
            "A turntable of 24 frames at 512 × 512, as a GIF",
            "render classic_cel --turntable 24 --size 512x512 -o out/turn.gif",
        ),
    ];
    for (name, line) in jobs {
        let arguments: Vec<&str> = line.split(' ').collect();
        let on_one = [&["--cpu-list", "0", env!("CARGO_BIN_EXE_celgraph")], &arguments[..]].concat();
        let mut commands = [celgraph(folder.path(), &arguments), command(folder.path(), "taskset", &on_one)];
        let [all, one] = in_turns(5, || commands.each_mut().map(time_process));
        row(name, all, "ms").beside("On one core", one, Goal::Faster(1.5));
    }
}

/// An anti-aliased, wavy edge that crosses the face, and an island of light. Each mask has a border, so no
/// distance transform is saved.
fn mask(index: u32) -> GrayImage {
    let swept = (index + 1) as f32 / (MASKS + 1) as f32;
    GrayImage::from_fn(SIDE, SIDE, |x, y| {
        let at = Vec2::new(x as f32, y as f32) / SIDE as f32;
        let edge = at.x - swept - 0.06 * (at.y * 14.0).sin();
        let island = 0.15 * (1.0 - swept) - at.distance(vec2(0.3, 0.6));
        [((edge.max(island) * SIDE as f32 + 0.5) * 255.0) as u8].into()
    })
}
