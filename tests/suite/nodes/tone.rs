//! Thresholds, lights, and the shading of the four classic looks.

use celgraph::document::Source;
use celgraph::scene::{Ambient, Scene};
use celgraph::value::{Color, Picture};
use glam::{Vec2, Vec3, vec3};
use tempfile::TempDir;

use super::{At, at, facing, image, lit_from, sloping, under};
use crate::support::{linear, preset, render, rgb, square};

/// Lit from this many degrees off the normal.
fn lit_at(degrees: f32) -> At {
    lit_from(vec3(degrees.to_radians().sin(), 0.0, degrees.to_radians().cos()))
}

/// The colour that a preset gives a flat surface, with these parameters.
fn shown(name: &str, values: &[(&str, &str)], at: At) -> [u8; 4] {
    let mut look = preset(name);
    values.iter().for_each(|(name, value)| look.set_parameter(name, value).unwrap());
    render(&look, &at.model.unwrap_or_else(|| square(at.normal, |uv| uv)), &at.scene, [9, 9], 1)
        .get_pixel(4, 4)
        .0
}

#[test]
fn edges_blend_over_one_pixel() {
    sloping(Vec2::splat(0.505), 0.02).has("uv; threshold value=@uv", 0.75);
    sloping(Vec2::splat(0.5), 0.02).has("uv; bands value=@uv count=4", 0.5);
    at().has("free_bands value=0.5 dark=0 middle=0.25 light=1", 0.25);
    sloping(Vec2::splat(0.705), 0.02).has("uv; free_bands value=@uv dark=0 middle=0.2 light=1", 0.8);
    sloping(Vec2::splat(0.595), 0.02).has("uv; between value=@uv", 0.75);
}

#[test]
fn srgb_is_decoded_and_encoded_by_its_standard() {
    at().has("to_srgb color=0.5", 0.73536);
    at().has("from_srgb value=0.50196", 0.21586);
    assert_eq!(shown("two_tone", &[("Light", "0.5,0.5,0.5")], at()), rgb(0xbcbcbc));
}

#[test]
fn several_lights_combine_add_or_take_the_strongest() {
    let [combined, each, strongest] =
        ["", "; per_light shading=@threshold", "; strongest_light shading=@threshold"]
            .map(|last| format!("lighting; threshold value=@lighting{last}"));
    let two = under(&[(0.8, 0.6), (0.6, 0.6)]);
    two.has(&combined, 1.0);
    two.has(&each, 1.2);
    two.has(&strongest, 0.6);
    let weak = under(&[(0.3, 1.0), (0.3, 1.0)]);
    weak.has(&combined, 1.0);
    weak.has(&each, 0.0);
    under(&[]).has(&each, 0.0);
    // Every node that reads the key light reads each light in turn.
    two.has("n_dot_l; per_light shading=@n_dot_l", 0.84);
    under(&[(0.8, 0.1), (0.4, 0.05)]).has("lighting adapt=1", 1.0);
    under(&[(0.5, 0.1)]).has("lighting adapt=1", 0.5);
}

#[test]
fn a_cast_shadow_goes_in_before_the_threshold() {
    for (visibility, lit) in [(0.5, 0.0), (0.7, 1.0)] {
        lit_from(vec3(0.8, 0.0, 0.6))
            .has(&format!("half_lambert shadow={visibility}; threshold value=@half_lambert"), lit);
    }
}

#[test]
fn the_light_keeps_its_hue_between_a_floor_and_a_ceiling() {
    let tinted = |color: [f32; 4]| {
        let mut at = at();
        at.scene.lights[0].color = Color::Linear(color);
        at
    };
    tinted([4.0, 2.0, 1.0, 1.0]).has("light_color", [1.0, 0.5, 0.25]);
    tinted([0.01, 0.02, 0.04, 1.0]).has("light_color floor=0.2", [0.05, 0.1, 0.2]);
    tinted([1.0, 0.0, 0.0, 1.0]).has("light_color saturation=0.75", [1.0, 0.25, 0.25]);
    under(&[]).has("light_color", 0.05);
    under(&[(1.0, 0.5), (1.0, 0.25)]).has("light_color", 0.75);
    under(&[(1.0, 0.5), (1.0, 0.25)]).has("light_color lights=key", 0.5);

    let ambient = Ambient { sky: Color::Linear([0.8; 4]), ground: Color::Linear([0.2; 4]) };
    let outdoors = At { normal: vec3(0.0, 0.6, 0.8), scene: Scene { ambient, ..at().scene }, ..at() };
    outdoors.has("ambient", 0.68);
    outdoors.has("ambient flatten=1", 0.5);
}

#[test]
fn the_key_light_can_be_fixed_to_the_world_the_camera_or_the_head() {
    let mut turned = lit_from(Vec3::Y);
    turned.scene.camera.from.yaw = 30.0;
    turned.has("key_light_override yaw=60 pitch=0 -> direction", [1.0, 0.0, 0.0]);
    turned.has("n_dot_l; key_light_override shading=@n_dot_l space=world yaw=60 pitch=0", 0.5);
    turned.has("lighting; key_light_override shading=@lighting yaw=30 pitch=0", 0.5);
    turned.has("key_light_override space=head yaw=0 pitch=30 -> direction", [0.0, 0.5, 0.86603]);
    turned.has("key_light_override amount=0 -> direction", [0.0, 1.0, 0.0]);
}

#[test]
fn fog_grows_with_depth() {
    at().has("fog color=0 fog=1,0.5,0 depth=4.5", [0.25, 0.125, 0.0]);
    at().has("fog depth=8 steps=4 -> amount", 2.0 / 3.0);
    at().has("fog depth=1e15 -> amount", 0.0);
}

#[test]
fn a_shade_table_is_nearest_and_clamped() {
    for (n_dot_l, grey) in [(-0.3, 0.2), (0.124, 0.2), (0.125, 0.5), (0.437, 0.5), (0.4375, 1.0), (1.0, 1.0)]
    {
        at().has(&format!("shade_table value={n_dot_l}"), grey);
    }
    sloping(Vec2::splat(0.13), 0.02).has("uv; shade_table value=@uv", 0.425);
    sloping(Vec2::splat(0.105), 0.1).has("uv; shade_table value=@uv", 0.29);
    for per_vertex in ["false", "true"] {
        assert_eq!(
            shown("grey_table", &[("Colour", "#ff66cc"), ("Per vertex", per_vertex)], lit_at(100.0)),
            rgb(0x331429)
        );
    }
}

#[test]
fn a_shad_file_is_read_as_people_save_it_or_refused_by_line() {
    let folder = TempDir::new().unwrap();
    let read = |text: &str| {
        let path = folder.path().join("my table.SHAD");
        std::fs::write(&path, text).unwrap();
        Picture::load(&Source::File(path))
            .map(|picture| picture.image.to_luma16().into_raw())
            .map_err(|problem| problem.to_string())
    };
    let clean = "0.2\n".repeat(4) + &"0.5\n".repeat(5) + &"1\n".repeat(23);
    assert_eq!(read(&clean).unwrap()[3..10], [13_107, 32_768, 32_768, 32_768, 32_768, 32_768, 65_535]);
    for (old, new) in [("\n", "\r\n"), ("\n", "\r"), ("\n", " \t\n\n"), (".", ","), ("0.", ".")] {
        assert_eq!(read(&format!("\u{feff}{}", clean.replace(old, new))), read(&clean), "{new:?}");
    }
    for (text, said) in [
        (clean.replacen("0.5", "128", 1), r#"SHAD:5: "128" is not a grey"#),
        (clean.replacen("0.2", "NaN", 1), "SHAD:1: "),
        (clean.clone() + "1", "SHAD:33: "),
        (clean.replacen("1\n", "", 1), "has 31 greys"),
    ] {
        assert!(read(&text).unwrap_err().contains(said), "{said}");
    }
}

#[test]
fn uniform_bands_span_the_whole_range() {
    for (value, band) in [(-1.0, 0.0), (-0.5, 1.0), (0.0, 2.0), (0.49, 2.0), (0.5, 3.0), (1.0, 3.0)] {
        at().has(&format!("uniform_bands value={value} first=0 last=3"), band);
    }
    at().has("uniform_bands value=0 first=0.1,0,0.2 last=1,0.6,0.8", [0.7, 0.4, 0.6]);
    at().has("uniform_bands value=-1 count=1 first=0 last=1", 1.0);
    lit_at(20.0).has("r_dot_v", 0.93969);
    lit_at(20.0).has("n_dot_h", 0.98481);
    lit_at(40.0).has("n_dot_h", 0.93969);
    facing(0.8).has("n_dot_v", 0.8);

    let near = |found: [u8; 4], wanted: [f32; 3]| {
        (0..3).all(|at| (linear(found[at]) - wanted[at].min(1.0)).abs() < 0.005)
    };
    let band = [("Darkest", "0.7,0.4,0.6"), ("Lightest", "0.7,0.4,0.6")];
    assert!(near(shown("uniform_bands", &band, lit_at(20.0)), [1.05, 0.6, 0.9]));
    assert!(near(shown("uniform_bands", &band, lit_at(40.0)), [0.7, 0.4, 0.6]));
    assert!(near(
        shown("uniform_bands", &[band[0], band[1], ("Highlight", "false")], lit_at(20.0)),
        [0.7, 0.4, 0.6]
    ));
    assert_eq!(shown("uniform_bands", &band, facing(0.15)), rgb(0));
    assert!(near(shown("uniform_bands", &band, facing(0.25)), [0.7, 0.4, 0.6]));
    assert!(near(
        shown("uniform_bands", &[band[0], band[1], ("Edge", "false")], facing(0.15)),
        [0.7, 0.4, 0.6]
    ));
}

#[test]
fn lighting_is_quantised_in_total_or_for_each_light() {
    let phong = "quantised_lighting diffuse=0.8 ambient=0.1";
    under(&[(0.6, 0.5)]).has(phong, 0.4);
    under(&[(0.6, 0.5)]).has(&format!("{phong} edge=0.3399"), 1.0);
    under(&[(0.6, 0.5)]).has(&format!("{phong} edge=0.3401"), 0.4);
    under(&[(0.6, 0.5)]).has(&format!("{phong} method=each_light"), 0.5);
    under(&[(0.4, 0.5)]).has(&format!("{phong} method=each_light"), 0.26);
}

#[test]
fn the_envelope_look_multiplies_by_four_greys() {
    // The angles are from the way that the light travels.
    for (degrees, hex) in [(180.0, 0xff66cc), (130.0, 0xaa4488), (90.0, 0), (60.0, 0)] {
        let mut pink = square(Vec3::Z, |uv| uv);
        pink.parts[0].material.color = Color::Hex(rgb(0xff66cc)).linear();
        assert_eq!(shown("envelope_ink", &[], At { model: Some(pink), ..lit_at(180.0 - degrees) }), rgb(hex));
    }
}

#[test]
fn other_shaders_thresholds() {
    at().has("shadow_border value=0.52", 0.7);
    sloping(Vec2::splat(0.52), 0.02).has("uv; shadow_border value=@uv", 0.58333);
    let shades = "two_shades base=0 shade=1 deep_shade=3 shade_step=0.5 shade_feather=0.1";
    at().has(&format!("{shades} value=0.47"), 0.3);
    at().has(&format!("{shades} value=0.8 shadow=0"), 1.0);
    at().has(&format!("{shades} value=0.25 deep_feather=0.2"), 1.5);
}

#[test]
fn gooch_runs_from_cool_to_warm() {
    for (degrees, color) in
        [(180.0, [0.16, 0.04, 0.44]), (90.0, [0.52, 0.28, 0.28]), (0.0, [0.88, 0.52, 0.12])]
    {
        lit_at(degrees).has("cool_warm color=0.8,0.2,0.2", color);
    }
}

#[test]
fn detail_falls_with_depth_and_orientation() {
    for (depth, detail) in [(0.5, 1.0), (2.0, 2.0 / 3.0), (4.0, 1.0 / 3.0), (8.0, 0.0)] {
        at().has(&format!("detail by=depth depth={depth}"), detail);
    }
    facing(0.5).has("detail", 0.25);
    lit_at(60.0).has("detail by=highlight falloff=3", 0.125);
}

#[test]
fn images_are_ramps_and_palettes() {
    let folder = TempDir::new().unwrap();
    let [black, red, green, white] = [0, 0xff0000, 0x00ff00, 0xffffff].map(rgb);
    let map = image(&folder, &[&[black, red], &[green, white]], "filter:Nearest");
    at().has(&format!("ramp_2d map={map} value=1 detail=1"), [1.0, 0.0, 0.0]);
    at().has(&format!("ramp_2d map={map} value=-1 detail=0"), [0.0, 1.0, 0.0]);
    at().has(&format!("image_ramp map={map} value=1 row=0"), [1.0, 0.0, 0.0]);
    sloping(Vec2::splat(0.5), 0.02)
        .has(&format!("uv; image_ramp map={map} value=@uv row=0"), [0.5, 0.0, 0.0]);

    let palette = image(&folder, &[&[black, red, green, white]], "");
    at().has(&format!("palette_snap palette={palette} color=0.7,0.1,0.1"), [1.0, 0.0, 0.0]);
    // In OKLab a grey's lightness is its cube root, so 0.9 is a tenth of the way from white to black.
    let greys = image(&folder, &[&[black, white]], "");
    at().has(&format!("palette_snap palette={greys} color=0.729 -> share"), 0.1);
    at().has(&format!("palette_snap palette={greys} color=0.729 -> second"), 0.0);
    at().has("posterize color=#2060f0 levels=4", [0.0, linear(85), 1.0]);
}

#[test]
fn with_no_light_everything_is_at_its_darkest() {
    for (text, darkest) in [
        ("n_dot_l", -1.0),
        ("r_dot_v", -1.0),
        ("toon_specular", 0.0),
        ("cast_shadow", 0.0),
        ("lightmap_shadow -> lit", 0.0),
    ] {
        under(&[]).has(text, darkest);
    }
}
