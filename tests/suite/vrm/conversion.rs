//! What a material becomes: its look's numbers, and the pixels that those draw.

use celgraph::look::{Blend, Cull, Look};
use celgraph::model::Model;
use celgraph::scene::Scene;
use celgraph::value::Color;
use glam::Vec3;
use serde_json::{Value as Json, json};

use super::fixture::{COLORS, FLAT, Vrm, as_authored, data_uri, merge, mtoon, staged};
use crate::support::{Set, compiled, front_view, linear};

fn looks(model: &Model) -> Vec<&Look> {
    model.parts.iter().map(|part| &part.material.own_look.as_ref().unwrap().look).collect()
}

fn own_look(vrm: Vrm) -> Look {
    let model = vrm.model();
    assert_eq!(model.about.warnings, []);
    looks(&model)[0].clone()
}

fn old_look(floats: Json) -> Look {
    own_look(Vrm::old([json!({"floatProperties": floats})]))
}

#[track_caller]
fn assert_holds(look: &Look, parameter: &str, expected: &[f32]) {
    let value = look.parameters[parameter].value.to_vec4();
    assert!(value.iter().zip(expected).all(|(a, b)| (a - b).abs() < 1e-4), "{parameter} is {value:?}");
}

fn kinds(look: &Look) -> Vec<&str> {
    look.nodes.values().map(|node| &*node.kind).collect()
}

#[test]
fn a_look_holds_only_the_nodes_that_it_needs() {
    assert_eq!(kinds(&own_look(Vrm::new([mtoon(json!({}))]))), ["mtoon_shading", "surface"]);
    assert_eq!(kinds(&own_look(Vrm::old([json!({"shader": "VRM/UnlitTexture"})]))), ["surface"]);
    let idle = json!({"outlineWidthMode": "worldCoordinates", "uvAnimationMaskTexture": {"index": FLAT}});
    assert_eq!(kinds(&own_look(Vrm::new([mtoon(idle)]))), ["mtoon_shading", "surface"]);
}

#[test]
fn mtoon_1_has_the_specified_defaults() {
    let fields = json!({
        "shadeColorFactor": null, "matcapTexture": {"index": FLAT}, "shadingShiftTexture": {"index": FLAT},
        "outlineWidthMode": "worldCoordinates", "outlineWidthFactor": 0.01,
    });
    let look = own_look(Vrm::new([mtoon(fields)]));
    for (parameter, default) in [
        ("Shade colour", 1.0),
        ("Shading shift", 0.0),
        ("Shift texture scale", 1.0),
        ("Shading toony", 0.9),
        ("GI equalization", 0.9),
        ("Matcap colour", 1.0),
        ("Rim colour", 0.0),
        ("Rim power", 5.0),
        ("Rim lift", 0.0),
        ("Rim lighting mix", 1.0),
        ("Outline colour", 0.0),
        ("Outline lighting mix", 1.0),
    ] {
        assert_holds(&look, parameter, &[default; 3]);
    }
}

#[test]
fn the_border_of_version_0_converts_over_its_whole_range() {
    for (old, new) in [
        ([0.9, 0.0], [0.95, -0.05]),
        ([0.7, -0.4], [0.79, 0.19]),
        ([0.5, 1.0], [1.0, -1.0]),
        ([0.0, -1.0], [0.0, 0.0]),
        ([0.0, 1.0], [1.0, -1.0]),
        ([1.0, -1.0], [1.0, 1.0]),
        ([1.0, 1.0], [1.0, -1.0]),
    ] {
        let look = old_look(json!({"_ShadeToony": old[0], "_ShadeShift": old[1]}));
        assert_holds(&look, "Shading toony", &new[..1]);
        assert_holds(&look, "Shading shift", &new[1..]);
    }
    for (intensity, equalization) in [(0.0, 1.0), (0.25, 0.75), (1.0, 0.0), (3.0, 0.0)] {
        assert_holds(
            &old_look(json!({"_IndirectLightIntensity": intensity})),
            "GI equalization",
            &[equalization],
        );
    }
}

#[test]
fn the_units_of_version_0_convert() {
    let line = |mode: u8, color_mode: u8| {
        old_look(
            json!({"_OutlineWidth": 0.5, "_OutlineWidthMode": mode, "_OutlineColorMode": color_mode, "_OutlineLightingMix": 0.7}),
        )
    };
    assert_holds(&line(1, 0), "Outline width", &[0.005]);
    assert_holds(&line(2, 0), "Outline width", &[0.0025]);
    assert_holds(&line(1, 1), "Outline lighting mix", &[0.7]);
    assert!(
        !kinds(&line(1, 0)).contains(&"mtoon_line_color") && !kinds(&line(0, 1)).contains(&"outline_hull")
    );

    let moving = old_look(json!({"_UvAnimRotation": 0.25, "_UvAnimScrollX": 0.1, "_UvAnimScrollY": 0.2}));
    assert_holds(&moving, "Rotation speed", &[std::f32::consts::FRAC_PI_2]);
    assert_holds(&moving, "Scroll speed", &[0.1, -0.2]);
}

#[test]
fn the_colours_and_maps_of_version_0_convert() {
    let half = [0.5; 4];
    let look = own_look(Vrm::old([json!({
        "vectorProperties": {"_Color": half, "_ShadeColor": half, "_RimColor": half, "_OutlineColor": half, "_EmissionColor": half},
        "floatProperties": {"_OutlineWidthMode": 1, "_OutlineWidth": 1, "_RimLightingMix": 0, "_BlendMode": 2},
        "textureProperties": {"_MainTex": COLORS, "_SphereAdd": FLAT},
    })]));
    for parameter in ["Base colour", "Shade colour", "Rim colour", "Outline colour"] {
        assert_holds(&look, parameter, &[0.21404; 3]);
    }
    for (parameter, value) in
        [("Emission colour", 0.5), ("Opacity", 0.5), ("Matcap colour", 1.0), ("Rim lighting mix", 1.0)]
    {
        assert_holds(&look, parameter, &[value; 3]);
    }
    assert_eq!(look.parameters["Shade texture"].value, look.parameters["Base texture"].value);
    assert!(!kinds(&old_look(json!({}))).contains(&"matcap"));
}

#[test]
fn version_0_keeps_its_sides_and_queues() {
    let culls = [0, 1, 2].map(|mode| old_look(json!({"_CullMode": mode})).state.cull);
    assert_eq!(culls, [Cull::None, Cull::Front, Cull::Back]);
    assert!(!old_look(json!({"_ReceiveShadowRate": 0})).state.receives_shadows);

    let queued =
        |mode: u8, queue: i32| json!({"floatProperties": {"_BlendMode": mode}, "renderQueue": queue});
    let by_keyword = json!({"keywordMap": {"_ALPHABLEND_ON": true}, "renderQueue": 2990});
    let model = Vrm::old([
        queued(0, 2000),
        queued(3, -1),
        queued(3, 2550),
        by_keyword,
        queued(2, -1),
        queued(2, 3001),
    ])
    .model();
    let states: Vec<_> = looks(&model).iter().map(|look| look.state).collect();
    assert!(
        states.is_sorted_by(|a, b| a.order < b.order)
            && states[1..].iter().all(|state| state.blend == Blend::Alpha)
    );
    assert_eq!(
        Vec::from_iter(states.iter().map(|state| state.depth_write)),
        [true, true, true, false, false, false]
    );
}

const SIDE: u32 = 400;
const RED: [u8; 4] = [255, 0, 0, 255];

/// From the front, with the ball half as wide as the picture.
fn staged_ball(vrm: &Vrm, scale: f32) -> Set {
    let mut scene = Scene { shadows: false, ..front_view(Vec3::Z) };
    scene.camera.zoom = 0.5 * 1.15 / 15_f32.to_radians().cos();
    let mut set = staged(&vrm.model(), &scene);
    set.scene.models[0].scale = Vec3::splat(scale);
    set.stage.cast.update(&set.scene);
    set
}

/// In pixels. The ball's radius is 100 of them.
fn line_width(vrm: &Vrm, scale: f32) -> u32 {
    let picture = staged_ball(vrm, scale).render(None, [SIDE; 2], 1);
    (0..SIDE / 2).filter(|&x| picture.get_pixel(x, SIDE / 2).0 == RED).count() as u32
}

fn red_line(fields: Json) -> Vrm {
    let mut line = json!({
        "outlineWidthMode": "worldCoordinates", "outlineWidthFactor": 0.2, "outlineColorFactor": [1, 0, 0],
        "outlineLightingMixFactor": 0,
    });
    merge(&mut line, fields);
    Vrm::new([mtoon(line)])
}

fn old_red_line(mode: u8, width: f32, maps: Json) -> Vrm {
    Vrm::old([json!({
        "floatProperties": {"_OutlineWidthMode": mode, "_OutlineWidth": width},
        "vectorProperties": {"_OutlineColor": [1, 0, 0, 1]},
        "textureProperties": maps,
    })])
}

#[test]
fn a_width_mask_is_data_in_green_and_in_version_0_in_red() {
    // Of 40 pixels, green leaves 128/255 and red 51/255. Decoded from sRGB, green would leave 9.
    assert_eq!(line_width(&red_line(json!({"outlineWidthMultiplyTexture": {"index": FLAT}})), 1.0), 20);
    assert_eq!(line_width(&old_red_line(1, 20.0, json!({"_OutlineWidthTexture": FLAT})), 1.0), 8);
}

#[test]
fn a_world_width_is_in_metres_at_any_scale() {
    assert_eq!([1.0, 4.0].map(|scale| line_width(&red_line(json!({})), scale)), [40, 10]);
}

#[test]
fn a_screen_width_draws_its_share_of_the_picture() {
    let on_screen = json!({"outlineWidthMode": "screenCoordinates", "outlineWidthFactor": 0.05});
    assert_eq!(line_width(&red_line(on_screen), 3.0), SIDE / 20);
    assert_eq!(line_width(&old_red_line(2, 10.0, json!({})), 1.0), SIDE / 20);
}

#[test]
fn a_lit_line_is_no_brighter_than_the_surface_in_a_dark_scene() {
    let fields = json!({"outlineColorFactor": [0.5, 0.5, 0.5], "outlineLightingMixFactor": 1, "shadingShiftFactor": 1.5});
    let mut set = staged_ball(&red_line(fields), 1.0);
    set.scene.lights[0].color = Color::Linear([0.1; 4]);
    let picture = set.render(None, [SIDE; 2], 1);
    let [surface, line] = [SIDE / 2, SIDE / 4 - 20].map(|x| linear(picture.get_pixel(x, SIDE / 2)[0]));
    assert!((surface - 0.08).abs() < 2e-3 && (line - 0.04).abs() < 2e-3, "{surface} and {line}");
}

#[test]
fn a_cast_shadow_shows_the_shade_colour() {
    let mut set = staged(
        &Vrm::new([mtoon(json!({"shadingShiftFactor": 1})), mtoon(json!({}))]).model(),
        &front_view(Vec3::Z),
    );
    set.scene.camera.from.yaw = 80.0;
    let picture = set.render(None, [SIDE; 2], 1);
    let behind_the_card = set.pixel_at(&picture, 0.5 * Vec3::new(0.4, 0.0, 0.9).normalize());
    assert_eq!(behind_the_card, Color::Linear([0.25, 0.12, 0.35, 1.0]).bytes());
}

#[test]
fn odd_values_are_warnings_on_a_model_that_still_draws() {
    let mut material = mtoon(json!({
        "shadingToonyFactor": "bare NaN", "shadingShiftFactor": "bare 1e999", "shadeColorFactor": [1, "red"],
        "giEqualizationFactor": 7, "parametricRimColorFactor": [1e300, -1, 0], "outlineWidthMode": 2,
        "matcapTexture": {"index": 99}, "rimMultiplyTexture": {"index": FLAT}, "shadeMultiplyTexture": [],
    }));
    material["name"] = r#"a \"b", NaN, c\"#.into();
    let mut vrm = Vrm::new([material, json!(7), json!({"alphaMode": {}, "pbrMetallicRoughness": "none"})]);
    vrm.json["images"][FLAT]["uri"] = data_uri(b"\x89PNG\r\n\x1a\n and no more").into();
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("odd.vrm");
    let text = vrm.json.to_string().replace(r#""bare NaN""#, "NaN").replace(r#""bare 1e999""#, "1e999");
    std::fs::write(&path, text).unwrap();

    let model = as_authored(&path);
    assert_eq!(model.parts[0].material.name, r#"a \"b", NaN, c\"#);
    let warnings = format!("{:?}", model.about.warnings);
    for key in "shadingToonyFactor shadingShiftFactor shadeColorFactor giEqualizationFactor parametricRimColorFactor \
                outlineWidthMode matcapTexture rimMultiplyTexture shadeMultiplyTexture alphaMode pbrMetallicRoughness"
        .split_whitespace()
    {
        assert!(warnings.contains(key), "{key} is not in {warnings}");
    }
    assert_holds(looks(&model)[0], "Shading toony", &[0.9]);
    let picture = staged(&model, &Scene::default()).render(None, [32; 2], 1);
    assert_ne!(picture.get_pixel(16, 16), picture.get_pixel(0, 0));
}

#[test]
fn any_value_in_any_field_gives_a_valid_look() {
    fn pointers(json: &Json, at: String, all: &mut Vec<String>) {
        json.as_object()
            .into_iter()
            .flatten()
            .for_each(|(key, member)| pointers(member, format!("{at}/{key}"), all));
        all.push(at);
    }
    let odd = [
        json!(-1e300),
        json!(1e300),
        json!("NaN"),
        json!([1e300, -1e300, 0, 1e300]),
        json!({"index": 1e9}),
        json!(0),
    ];
    let mut seen = std::collections::BTreeSet::new();
    for (case, odd) in super::cases::all().into_iter().zip(odd.iter().cycle()) {
        let is_old = case.vrm.json["extensions"]["VRM"].is_object();
        let root = if is_old { "/extensions/VRM/materialProperties/0" } else { "/materials/0" };
        let mut fields = Vec::new();
        pointers(case.vrm.json.pointer(root).unwrap(), root.into(), &mut fields);
        for field in fields.into_iter().filter(|field| seen.insert(field.clone())) {
            let mut vrm = case.vrm.clone();
            *vrm.json.pointer_mut(&field).unwrap() = odd.clone();
            assert!(compiled(looks(&vrm.model())[0]).validate().is_ok(), "{field} = {odd}");
        }
    }
}
