//! Draws every preset from its exported files alone, with plain wgpu, and compares that with
//! `celgraph render`. It uses nothing from the celgraph library: only `docs/export.md` and `docs/cli.md`.

mod draw;
mod screen;
mod torus;

use std::path::Path;
use std::process::Command;

const SIZE: u32 = 256;

fn celgraph(folder: &Path, arguments: &[&str]) -> String {
    let mut command = Command::new(env!("CARGO_BIN_EXE_celgraph"));
    let output =
        command.args(arguments).current_dir(folder).env("CELGRAPH_DATA_DIR", folder).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

/// `set` is a parameter's new value: as text for celgraph, and as numbers for the export's buffer.
fn compare(device: &draw::Device, look: &str, set: Option<(&str, &str, &[f32])>) {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let mesh = torus::Torus::new();
    std::fs::write(folder.join("torus.obj"), mesh.to_obj()).unwrap();
    let files = celgraph(folder, &["export", look, "-o", "export"]);
    let manifest = folder.join(files.lines().last().unwrap());

    for (view, light) in [([25.0, 35.0], [-40.0, 30.0]), ([-130.0, -20.0], [160.0, 10.0])] {
        let line = format!(
            "--model torus.obj --size {SIZE}x{SIZE} --samples 1 --no-shadows --background #000000 --view {},{} --light {},{} -o ours.png",
            view[0], view[1], light[0], light[1]
        );
        let assignment = set.map(|(name, text, _)| format!("--set={name}={text}"));
        celgraph(
            folder,
            &["render", look]
                .into_iter()
                .chain(line.split(' '))
                .chain(assignment.as_deref())
                .collect::<Vec<_>>(),
        );
        let ours = image::open(folder.join("ours.png")).unwrap().into_rgb8();
        let theirs =
            device.draw(&manifest, &mesh, view, light, set.map(|(name, _, numbers)| (name, numbers)));

        let on_model = ours.pixels().filter(|pixel| pixel.0 != [0; 3]).count();
        let differing = ours
            .pixels()
            .zip(&theirs)
            .filter(|(a, b)| a.0.iter().zip(*b).any(|(a, b)| a.abs_diff(*b) > 2))
            .count();
        println!("{look} from {view:?}: {differing} of {on_model} pixels differ by more than 2 levels");
        assert!(on_model > 8_000 && differing * 1_000 <= on_model, "{look}: {differing} of {on_model}");
    }
}

#[test]
fn every_preset_draws_the_same_from_its_export() {
    let device = draw::Device::new();
    let presets = celgraph(tempfile::tempdir().unwrap().path(), &["list", "presets"]);
    assert!(presets.lines().count() >= 30);
    for preset in presets.lines() {
        compare(&device, preset, None);
    }
}

#[test]
fn parameters_are_where_the_manifest_says() {
    let device = draw::Device::new();
    compare(&device, "two_tone", Some(("Shadow edge", "0.7", &[0.7])));
    compare(&device, "two_tone", Some(("Ink", "#00ff00", &[0.0, 1.0, 0.0, 1.0])));
}
