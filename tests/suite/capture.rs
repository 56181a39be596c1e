//! `celgraph render` and `inspect` on models and scenes, and the files that they write.

use std::fs::{self, File};
use std::io::BufReader;

use image::codecs::gif::GifDecoder;
use image::codecs::png::PngDecoder;
use image::{AnimationDecoder, Frame, RgbaImage};

use crate::cli::Shell;
use crate::support::{fixture, rgb};

fn shell() -> Shell {
    let shell = Shell::new();
    for name in ["figure.glb", "figure.fbx", "bow.fbx", "cloth.png"] {
        fs::copy(fixture("blender").join(name), shell.folder.path().join(name)).unwrap();
    }
    shell
}

fn differing(a: &RgbaImage, b: &RgbaImage) -> usize {
    assert_eq!(a.dimensions(), b.dimensions());
    a.pixels().zip(b.pixels()).filter(|(a, b)| a.0.iter().zip(b.0).any(|(a, b)| a.abs_diff(b) > 8)).count()
}

fn read(shell: &Shell, name: &str) -> RgbaImage {
    image::open(shell.folder.path().join(name)).unwrap().into_rgba8()
}

#[test]
fn inspect_describes_a_model_without_a_graphics_device() {
    let mut shell = shell();
    shell.has_gpu = false;
    let json: serde_json::Value = serde_json::from_str(&shell.run("inspect figure.fbx --json", 0)).unwrap();
    assert_eq!(
        (&json["triangles"], &json["head"], &json["clips"][0]["seconds"]),
        (&84.into(), &"Head".into(), &1.0.into())
    );
    assert!(shell.run("inspect bow.fbx", 0).contains("triangles: 0\n"));
    shell.write("flat.obj", "v 0 0 0\nv 1 0 0\nv 2 0 0\nv 1 1 0\nv 1 0.2 0\nf 1 2 3\nf 1 2 3 4 5 5\n");
    assert!(shell.run("inspect flat.obj", 0).contains("triangles: 5\n"), "degenerate ones count");
    assert!(shell.run("inspect lost.glb", 1).contains("lost.glb: file not found"));
}

#[test]
fn flags_pose_a_model_and_a_shot_does_the_same() {
    let shell = shell();
    let picture = |line: &str| shell.picture(&format!("{line} --size 128x128"));
    let [fbx, glb] =
        ["fbx", "glb"].map(|format| picture(&format!("sunset_bands --model figure.{format} --time 0.5")));
    assert!(differing(&fbx, &glb) < 20);
    assert!(differing(&picture("figure.glb --time 0.1"), &picture("figure.glb --time 0.9")) > 500);

    let by_flags = picture(
        "figure.glb --clips bow.fbx --time 0.5 --head 20,-10 --view 40,10 --light 80,20 --ortho --ground",
    );
    shell.write(
        "s.scene.ron",
        r#"Scene(version: 1, models: {"hero": (file: "figure.glb", clip_files: ["bow.fbx"])}, ground: (), shots: {"bow": (
            camera: (from: (40, 10), orthographic: true), lights: {"sun": (from: (80, 20))}, time: 0.5,
            poses: {"hero": (clip: "Bow", head: (20, -10, 0))},
        )})"#,
    );
    assert!(
        picture("s.scene.ron --shot bow") == by_flags
            && picture("s.scene.ron") == picture("figure.glb --ground")
    );
    assert!(
        picture("s.scene.ron --shot bow --view 0,0 --light -40,35")
            == picture("figure.glb --clips bow.fbx --time 0.5 --head 20,-10 --ortho --ground")
    );
    assert!(
        picture("two_tone --model s.scene.ron --set Light=#00ff00")
            .pixels()
            .any(|pixel| pixel.0 == rgb(0x00ff00))
    );

    for (line, expected) in [
        ("s.scene.ron --shot bw", "no shot \"bw\"; did you mean \"bow\"?"),
        ("figure.glb --clip Walk", "no clip \"Walk\""),
        ("figure.glb --morph Nose=1", "no morph \"Nose\""),
        ("cube --head 10,0", "no head bone"),
    ] {
        assert!(shell.run(&format!("render {line} -o a.png"), 1).contains(expected), "{line}");
    }
}

#[test]
fn a_turntable_is_the_same_as_frames_gif_and_apng() {
    let shell = shell();
    let line =
        "render two_tone --model figure.glb --size 96x96 --turntable 4 --fps 30 --background transparent -o";
    assert_eq!(
        shell.run(&format!("{line} out/t.png"), 0),
        "out/t_0000.png\nout/t_0001.png\nout/t_0002.png\nout/t_0003.png\n"
    );
    let frames = [0, 1, 2, 3].map(|index| read(&shell, &format!("out/t_000{index}.png")));
    // The model turns under a light that stays, which is the picture from further round with the light carried along.
    let from_the_side = shell.picture(
        "two_tone --model figure.glb --size 96x96 --view 90,0 --light 50,35 --background transparent",
    );
    assert!(differing(&frames[1], &from_the_side) < 30 && differing(&frames[1], &frames[3]) > 100);

    let [gif, apng] = ["t.gif", "t.apng"].map(|name| {
        shell.run(&format!("{line} {name}"), 0);
        BufReader::new(File::open(shell.folder.path().join(name)).unwrap())
    });
    let apng = PngDecoder::new(apng).unwrap().apng().unwrap().into_frames().collect_frames().unwrap();
    assert!(apng.iter().map(Frame::buffer).eq(&frames));
    let gif = GifDecoder::new(gif).unwrap().into_frames().collect_frames().unwrap();
    assert_eq!(
        gif.iter().map(|frame| frame.delay().numer_denom_ms().0).collect::<Vec<_>>(),
        [30, 40, 30, 30]
    );
    for (shown, exact) in
        gif.iter().zip(&frames).flat_map(|(gif, frame)| gif.buffer().pixels().zip(frame.pixels()))
    {
        assert!(if exact[3] < 128 { shown[3] == 0 } else { shown.0[..3] == exact.0[..3] });
    }
}

#[test]
fn a_gif_keeps_flat_colours_exact_among_many() {
    let shell = shell();
    let line = "render figure.glb --size 200x200 --view 30,20 --background #123456 -o";
    let [exact, gif] = ["a.png", "a.gif"].map(|name| {
        shell.run(&format!("{line} {name}"), 0);
        read(&shell, name)
    });
    assert!(exact.pixels().collect::<std::collections::HashSet<_>>().len() > 1_000);
    assert!(
        exact.pixels().zip(gif.pixels()).all(|(exact, shown)| exact.0 != rgb(0x123456) || shown == exact)
    );
    assert!(differing(&exact, &gif) < 2_500);
}

#[test]
fn a_ppm_holds_the_pixels_of_the_png() {
    let shell = shell();
    let png = shell.picture("figure.glb --size 40x30");
    shell.run("render figure.glb --size 40x30 -o a.PPM", 0);
    let expected =
        [b"P6\n40 30\n255\n".to_vec(), image::DynamicImage::from(png).into_rgb8().into_raw()].concat();
    assert_eq!(fs::read(shell.folder.path().join("a.PPM")).unwrap(), expected);
    assert!(shell.run("render cube --background transparent -o a.ppm", 2).contains("cannot be transparent"));
    assert!(shell.run("render figure.fbx -o cloth.png", 1).contains("not overwritten"));
}

#[test]
fn a_sheet_has_views_across_and_lights_down() {
    let shell = shell();
    let sheet = shell.picture("figure.glb --sheet --size 400x320");
    for ([column, row], flags) in
        [([0, 0], ""), ([2, 0], "--view 90,0 --light 50,35"), ([3, 2], "--view 180,0 --light 270,15")]
    {
        let cell = image::imageops::crop_imm(&sheet, 100 * column, 80 * row, 100, 80).to_image();
        assert!(
            differing(&cell, &shell.picture(&format!("figure.glb --size 100x80 {flags}"))) < 20,
            "{flags}"
        );
    }
}
