//! Times `celgraph bake face-map` on nine masks of 2,048 pixels a side, as a whole process. See `docs/baking.md`.
//!
//! It needs GNU `time` (on Debian, `time`).

use std::path::Path;
use std::process::{Command, Stdio};

use glam::{Vec2, vec2};
use image::{DynamicImage, GrayImage};

const MASKS: u32 = 9;
const SIDE: u32 = 2_048;
const RUNS: usize = 5;

fn main() {
    println!("| masks | CPU s a mask | CPU s | wall s | MB |");
    println!("| --- | ---: | ---: | ---: | ---: |");
    let kinds: [(&str, fn(_) -> _); 2] = [
        ("8-bit grey PNG", DynamicImage::from),
        ("16-bit RGBA PNG", |grey| DynamicImage::from(grey).into_rgba16().into()),
    ];
    for (name, convert) in kinds {
        let folder = tempfile::tempdir().expect("there is a temporary folder");
        for index in 0..MASKS {
            let path = folder.path().join(format!("mask{index}.png"));
            convert(mask(index)).save(path).expect("the mask can be written");
        }
        let mut runs: Vec<[f64; 3]> = (0..RUNS).map(|_| bake(folder.path())).collect();
        runs.sort_by(|a, b| a[0].total_cmp(&b[0]));
        let [cpu, wall, megabytes] = runs[RUNS / 2];
        println!("| {name} | {:.2} | {cpu:.2} | {wall:.2} | {megabytes:.0} |", cpu / f64::from(MASKS));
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

/// Seconds of user and system time on all threads, seconds on the clock, and megabytes of resident memory.
fn bake(folder: &Path) -> [f64; 3] {
    let output = Command::new("time")
        .args([
            "-f",
            "%U %S %e %M",
            env!("CARGO_BIN_EXE_celgraph"),
            "bake",
            "face-map",
            ".",
            "-o",
            "out/map.png",
        ])
        .current_dir(folder)
        .stdout(Stdio::null())
        .output()
        .expect("GNU time is installed");
    let report = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success(), "{report}");
    let numbers: Vec<f64> =
        report.lines().last().unwrap_or_default().split(' ').flat_map(str::parse).collect();
    let [user, system, wall, kibibytes] = numbers[..] else { panic!("time reported {report}") };
    [user + system, wall, kibibytes * 1_024.0 / 1e6]
}
