use std::fs;
use std::path::{Path, PathBuf};

use celgraph::bake::distance::distances;
use celgraph::bake::masks::{Lit, Masks};
use celgraph::bake::{FaceMap, Limits, Sweep};
use celgraph::document::Progress;
use glam::{Vec2, vec2};
use half::f16;
use image::{DynamicImage, GrayImage, RgbaImage};
use tempfile::tempdir;

use crate::cli::Shell;

/// Nested, from all lit to all dark: a wavy edge and an island, with an edge this many pixels soft.
fn painted(count: usize, softness: f32) -> Vec<GrayImage> {
    let mask = |index: usize| {
        let swept = index as f32 / (count - 1) as f32;
        GrayImage::from_fn(80, 48, |x, y| {
            let at = vec2(x as f32, y as f32);
            let edge = at.x + 8.3 - 97.0 * swept + 3.0 * (at.y / 5.0).sin();
            let island = 11.0 - 17.0 * swept - at.distance(vec2(20.0, 30.0));
            [((edge.max(island) / softness + 0.5) * 255.0).round() as u8].into()
        })
    };
    (0..count).map(mask).collect()
}

fn save<T: Into<DynamicImage>>(
    folder: &Path,
    extension: &str,
    masks: impl IntoIterator<Item = T>,
) -> Vec<PathBuf> {
    fs::create_dir_all(folder).unwrap();
    let save = |(index, mask): (usize, T)| {
        let path = folder.join(format!("mask{index}.{extension}"));
        mask.into().save(&path).unwrap();
        path
    };
    masks.into_iter().enumerate().map(save).collect()
}

fn bake(masks: Masks) -> Result<FaceMap, String> {
    let baked = masks.bake(&Progress::default());
    baked.map_err(|problems| problems.iter().map(|problem| format!("{problem}\n")).collect())
}

fn bake_files(files: &[PathBuf]) -> Result<FaceMap, String> {
    bake(Masks { files: files.to_vec(), ..Masks::default() })
}

fn bake_images<T: Into<DynamicImage>>(masks: impl IntoIterator<Item = T>) -> Result<FaceMap, String> {
    bake_files(&save(tempdir().unwrap().path(), "png", masks))
}

fn value(limits: &Limits, x: u32, y: u32) -> f32 {
    f32::from(limits[(x, y)][0]) / 65_535.0
}

/// One row, lit from this column on.
fn lit_from(column: u32) -> GrayImage {
    GrayImage::from_fn(12, 1, |x, _| [if x >= column { 255 } else { 0 }].into())
}

#[test]
fn the_distance_transform_agrees_with_brute_force() {
    let mut random = fastrand::Rng::with_seed(4);
    for round in 0..300 {
        let (width, height) = (random.usize(1..30), random.usize(1..30));
        let density = [0.002, 0.02, 0.2, 0.9][round % 4];
        let seeds: Vec<bool> = (0..width * height).map(|_| random.f32() < density).collect();
        let place = |at: usize| Vec2::new((at % width) as f32, (at / width) as f32);
        let to_nearest = |from| {
            (0..seeds.len())
                .filter(|&at| seeds[at])
                .map(|at| place(at).distance(place(from)))
                .reduce(f32::min)
        };
        assert_eq!(distances(&seeds, width, |seed| *seed), (0..seeds.len()).map(to_nearest).collect());
    }
}

#[test]
fn a_texel_lies_between_two_masks_in_proportion_to_its_distances() {
    let folder = tempdir().unwrap();
    let files = save(folder.path(), "png", [3, 6].map(lit_from));
    let map = bake(Masks { files, angles: Some(vec![60.0, 90.0]), ..Masks::default() }).unwrap().left;
    // Column 5 is 3 from the first mask's shadow and 1 from the second's light.
    assert!((value(&map, 5, 0) - 0.4375).abs() < 1e-5);
    assert_eq!([value(&map, 2, 0), value(&map, 6, 0)], [0.0, 1.0]);
}

#[test]
fn beside_a_mask_without_a_border_the_other_distance_spans_the_band() {
    let map = bake_images([0, 4, 12].map(lit_from)).unwrap().left;
    for (x, expected) in [(2, 0.5 * (1.0 - 2.0 / 4.0)), (5, 0.5 + 0.5 * 2.0 / 8.0)] {
        assert!((value(&map, x, 0) - expected).abs() < 1e-5, "{x}");
    }
}

#[test]
fn thresholding_gives_each_mask_back_in_16_bits_and_in_half_floats() {
    let (folder, masks) = (tempdir().unwrap(), painted(9, 1.0));
    let files = save(folder.path(), "png", masks.clone());
    for (sweep, angles) in [
        (Sweep::To180, [0.0, 22.5, 45.0, 67.5, 90.0, 112.5, 135.0, 157.5, 180.0]),
        (Sweep::To180, [0.5, 1.0, 60.0, 60.2, 90.0, 90.2, 170.0, 173.0, 176.0]),
        (Sweep::To90, [0.0, 10.0, 20.0, 30.0, 45.0, 60.0, 75.0, 89.0, 90.0]),
    ] {
        let map =
            bake(Masks { files: files.clone(), angles: Some(angles.into()), sweep, ..Masks::default() })
                .unwrap();
        for (mask, degrees) in masks.iter().zip(angles) {
            let threshold = (1.0 - f64::from(degrees).to_radians().cos()) * f64::from(90.0 / sweep.degrees());
            for (x, y, painted) in mask.enumerate_pixels() {
                let stored = value(&map.left, x, y);
                for read in [stored, f16::from_f32(stored).to_f32()] {
                    assert_eq!(f64::from(read) >= threshold, painted[0] >= 128, "{degrees}° at {x},{y}");
                }
            }
        }
    }
}

#[test]
fn masks_give_one_map_however_they_were_painted() {
    let masks = painted(6, 1.0);
    let clean = bake_images(masks.clone()).unwrap();
    assert_eq!(clean.warnings, []);
    let hard = |level: u8| if level >= 128 { 255 } else { 0 };
    type Paint<'a> = &'a dyn Fn(u8, u8) -> [u8; 4];
    let styles: [(&str, Paint<'_>); 6] = [
        ("white on transparency", &|level, _| [255, 255, 255, level]),
        ("black on transparency", &|level, _| [0, 0, 0, !level]),
        ("in the alpha of black", &|level, _| [0, 0, 0, level]),
        ("in the alpha of a texture", &|level, x| [x * 3, x * 3, 90, level]),
        ("red on black", &|level, _| [hard(level), 0, 0, 255]),
        ("lilac on white", &|level, _| [hard(level).max(190), hard(level).max(170), 255, 255]),
    ];
    for (style, paint) in styles {
        let repainted =
            |mask: &GrayImage| RgbaImage::from_fn(80, 48, |x, y| paint(mask[(x, y)][0], x as u8).into());
        assert!(bake_images(masks.iter().map(repainted)).unwrap().left == clean.left, "{style}");
    }
    let deep = masks.iter().map(|mask| DynamicImage::from(mask.clone()).into_rgb16());
    assert!(bake_images(deep).unwrap().left == clean.left);

    let folder = tempdir().unwrap();
    let inverted = masks.into_iter().map(|mut mask| {
        image::imageops::invert(&mut mask);
        mask
    });
    let files = save(folder.path(), "png", inverted);
    assert!(bake(Masks { files, lit: Some(Lit::Black), ..Masks::default() }).unwrap().left == clean.left);
}

#[test]
fn soft_edges_in_jpeg_move_the_map_by_less_than_a_pixel_on_average() {
    let (folder, clean) = (tempdir().unwrap(), bake_images(painted(6, 1.0)).unwrap().left);
    let noisy = bake_files(&save(folder.path(), "jpg", painted(6, 6.0))).unwrap().left;
    let mean = clean.iter().zip(noisy.iter()).map(|(a, b)| f32::from(a.abs_diff(*b))).sum::<f32>()
        / clean.len() as f32;
    // A pixel is an 80th of the range.
    assert!(mean / 65_535.0 < 1.0 / 80.0, "{mean}");
}

#[test]
fn a_glob_and_a_reversed_list_are_put_in_order_but_a_swap_is_reported() {
    let folder = tempdir().unwrap();
    let files = save(folder.path(), "png", painted(12, 1.0));
    let clean = bake_files(&files).unwrap().left;
    let (mut glob, reversed) = (files.clone(), Vec::from_iter(files.iter().rev().cloned()));
    glob.sort();
    for (order, said) in [(glob, "2 comes before 10"), (reversed, "in reverse")] {
        let map = bake_files(&order).unwrap();
        assert!(map.left == clean && map.warnings[0].message.contains(said), "{said}");
    }
    let mut swapped = files[..8].to_vec();
    swapped.swap(3, 4);
    let message = bake_files(&swapped).err().unwrap();
    assert!(message.contains("mask3.png: is not nested in") && message.contains("mask4.png"), "{message}");
}

#[test]
fn stray_light_is_mended_along_an_edge_and_reported_elsewhere() {
    let edges = |columns: [u32; 4]| {
        columns.map(|column| GrayImage::from_fn(40, 30, |x, _| [255 * u8::from(x >= column)].into()))
    };
    let mut masks = edges([0, 20, 20, 40]);
    let clean = bake_images(masks.clone()).unwrap().left;
    masks[2][(19, 7)] = [255].into();
    let mended = bake_images(masks.clone()).unwrap();
    assert!(mended.left == clean && mended.warnings[0].message.contains("1 pixel is lit"));

    (masks[2][(3, 9)], masks[2][(5, 12)]) = ([255].into(), [255].into());
    let message = bake_images(masks).err().unwrap();
    for part in ["mask2.png: is not nested in", "mask1.png: 2 pixels", "x 3 to 5 and y 9 to 12"] {
        assert!(message.contains(part), "{message}");
    }
}

#[test]
fn the_command_bakes_a_folder_again_and_again_and_previews_the_sweep() {
    let (shell, masks) = (Shell::new(), painted(11, 1.0));
    let path = |name: &str| shell.folder.path().join(name);
    let clean = bake_files(&save(&path("masks"), "png", masks)).unwrap().left;
    for preview in ["masks/sweep.gif", "masks/sweep.png", "masks/sweep.png"] {
        shell.run(&format!("bake face-map masks -o masks/map.png --preview {preview}"), 0);
        assert!(image::open(path("masks/map.png")).unwrap().as_luma16() == Some(&clean));
    }
    // The fifth of nine pictures is lit from the side: from the left above, and from the right below.
    let strip = image::open(path("masks/sweep.png")).unwrap().into_luma8();
    let is_lit = |x: u32, row: u32| strip[(4 * 258 + x, row * 155 + 5)][0] > 200;
    assert_eq!([is_lit(20, 0), is_lit(235, 0), is_lit(20, 1), is_lit(235, 1)], [false, true, true, false]);
}

#[test]
fn bad_masks_and_flags_are_named_and_nothing_is_written() {
    let shell = Shell::new();
    let files = save(shell.folder.path(), "png", painted(3, 1.0));
    GrayImage::new(8, 9).save(shell.folder.path().join("small.png")).unwrap();
    shell.write("text.png", "no picture");
    let before = fs::read(&files[1]).unwrap();
    for (line, status, said) in [
        ("small.png mask1.png mask2.png -o map.png", 1, "small.png: is 8x9 pixels, and mask1.png is 80x48"),
        ("mask0.png gone.png -o map.png", 1, "gone.png: file not found"),
        ("mask0.png text.png -o map.png", 1, "text.png: is not a readable image"),
        ("mask1.png -o map.png", 1, "at least 2 masks"),
        ("mask1.png mask1.png -o map.png", 1, "all alike"),
        ("mask0.png mask1.png -o ./mask1.png", 1, "is an input"),
        ("mask0.png mask1.png -o map.png --preview mask1.png", 1, "is an input"),
        ("mask0.png mask1.png -o map.jpg", 1, "must end in .png"),
        ("mask0.png mask1.png -o map.png --angles 10", 1, "need 2 angles"),
        ("mask0.png mask1.png -o map.png --angles 30,30", 1, "cannot tell them apart"),
        (
            "mask0.png mask1.png -o map.png --angles 0,120 --sweep 90",
            1,
            "mask1.png: its angle, 120°, is outside",
        ),
        ("mask0.png mask1.png -o map.png --angles 0,nan", 1, "outside"),
        ("mask0.png mask1.png -o map.png --preview map.png", 2, "a name each"),
        ("mask0.png mask1.png -o map.png --smooth 1", 2, "cannot be used with"),
        ("-o map.png", 2, "MASK"),
    ] {
        let message = shell.run(&format!("bake face-map {line}"), status);
        assert!(message.contains(said), "{line}: {message}");
    }
    assert!(fs::read(&files[1]).unwrap() == before && !shell.folder.path().join("map.png").exists());
}
