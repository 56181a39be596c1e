//! Each material's own colour, alpha and sides, and what a scene changes about it.

use std::fs;

use celgraph::scene::Shown;
use glam::{Vec3, vec3};
use tempfile::{TempDir, tempdir};

use crate::support::{Set, fixture, linear, rgb};

/// The material's colour, unlit, under a tint, with a white line.
const PLAIN: &str = r##"Look(version: 1,
    parameters: {"Tint": (value: Color("#ffffff")), "Map": (value: Texture(slot: "base_color"))},
    nodes: {
        "base": (kind: "base_color", inputs: {"tint": Param("Tint"), "map": Param("Map")}),
        "out": (kind: "surface", inputs: {"color": Wire("base", "out")}),
        "ink": (kind: "outline_hull", inputs: {"color": Color("#ffffff")}),
    })"##;

/// On black, from the front. `card.obj` is a square from -1 to 1 whose material is `A`.
fn set(models: &str) -> (Set, TempDir) {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("plain.look.ron"), PLAIN).unwrap();
    fs::write(
        folder.path().join("card.obj"),
        "v -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\nusemtl A\nf 1 2 3 4\n",
    )
    .unwrap();
    image::RgbImage::from_pixel(1, 1, [0, 0, 255].into()).save(folder.path().join("blue.png")).unwrap();
    let fields = format!(
        r##"look: "plain.look.ron", background: "#000", camera: (orthographic: true), models: {{{models}}}"##
    );
    (Set::load(folder.path(), &fields), folder)
}

fn card(name: &str, place: &str, tint: &str, settings: &str) -> String {
    format!(
        r#""{name}": (file: "card.obj", {place}, materials: {{"A": (values: {{"Tint": Color("{tint}")}}, {settings})}}),"#
    )
}

fn colors_at<const N: usize>(models: &str, points: [Vec3; N]) -> [[u8; 4]; N] {
    let (mut set, _folder) = set(models);
    let picture = set.render(None, [300, 300], 4);
    points.map(|point| set.pixel_at(&picture, point))
}

/// The left and the right half of each of the six squares of `materials.gltf`, whose texture is an opaque red
/// texel and a green one with an alpha of a quarter.
fn halves(materials: &str) -> [[u8; 4]; 12] {
    let points = std::array::from_fn(|at| {
        vec3((at / 2 % 3) as f32 * 2.0 - 2.4 + (at % 2) as f32 * 0.8, if at < 6 { 1.0 } else { -1.0 }, 0.0)
    });
    colors_at(
        &format!(r#""m": (file: {:?}, materials: {{{materials}}})"#, fixture("gltf/materials.gltf")),
        points,
    )
}

#[test]
fn one_look_draws_opaque_cut_blended_and_double_sided_materials() {
    let [red, green, black] = [0xff0000, 0x00ff00, 0].map(rgb);
    // 64/255 of green over black, in linear light.
    let faint = rgb(0x008900);
    assert_eq!(halves(""), [red, green, red, black, red, faint, black, black, green, red, green, green]);
}

#[test]
fn a_scene_changes_one_material_and_leaves_the_others() {
    let [red, green, blue, black] = [0xff0000, 0x00ff00, 0x0000ff, 0].map(rgb);
    let changed = halves(
        r##""Opaque": (textures: {"base_color": "blue.png"}),
        "Cut": (alpha: Cut(0.2)),
        "Blend": (blend: Opaque, values: {"Map": Texture(path: "blue.png")}),
        "Away": (cull: None, values: {"Tint": Color("#00ff00")}),
        "Both": (hidden: true),
        "Mapped": (look: "two_tone", values: {"Light": Color("#123456")})"##,
    );
    assert_eq!(
        changed,
        [blue, blue, red, green, blue, blue, green, black, black, black, rgb(0x123456), rgb(0x123456)]
    );
}

#[test]
fn an_obj_opacity_map_cuts_with_a_smooth_edge_where_its_options_put_it() {
    // The mask is white up to 3/8, and u is halved and moved by a quarter: the cut is at u = 1/4.
    let (mut set, _folder) =
        set(&format!(r#""m": (file: {:?}, rotation: (0, 0, 10))"#, fixture("obj/leaf.obj")));
    let picture = set.render(None, [300, 300], 4);
    let at = |x: f32| set.pixel_at(&picture, set.scene.models[0].matrix().transform_point3(Vec3::X * x));
    assert_eq!([at(-0.55), at(-0.45)], [rgb(0x0000ff), rgb(0)]);
    let is_soft = |y: u32| (90..130).any(|x| (1..255).contains(&picture.get_pixel(x, y)[2]));
    assert!((120..180).filter(|&y| is_soft(y)).count() > 35);
}

#[test]
fn painted_colours_tint_unless_the_scene_says_they_are_masks() {
    let cube = |settings| {
        format!(r#""m": (file: {:?}, materials: {{"Material": ({settings})}})"#, fixture("ply/text.ply"))
    };
    let [painted] = colors_at(&cube(""), [Vec3::splat(0.5)]);
    assert!(
        painted[0].abs_diff(128) <= 1 && painted[1..] == [51, 0, 255],
        "a PLY's bytes are sRGB: {painted:?}"
    );
    assert_eq!(colors_at(&cube("painted: false"), [Vec3::splat(0.5)]), [rgb(0xffffff)]);
}

#[test]
fn blended_layers_go_from_back_to_front_whatever_their_order_in_the_scene() {
    let folder = tempdir().unwrap();
    // Two layers of one material, with a layer of another between them.
    let layer = |z: i32, material: &str| {
        format!("v -1 -1 {z}\nv 1 -1 {z}\nv 0 1 {z}\nusemtl {material}\nf -3 -2 -1\n")
    };
    fs::write(folder.path().join("a.mtl"), "newmtl red\nKd 1 0 0\nd 0.5\nnewmtl green\nKd 0 1 0\nd 0.5\n")
        .unwrap();
    fs::write(
        folder.path().join("a.obj"),
        ["mtllib a.mtl\n".into(), layer(1, "red"), layer(-1, "red"), layer(0, "green")].concat(),
    )
    .unwrap();
    let [shown] = colors_at(&format!(r#""m": (file: {:?})"#, folder.path().join("a.obj")), [Vec3::ZERO]);
    assert!((linear(shown[0]) - 0.625).abs() < 0.01 && (linear(shown[1]) - 0.25).abs() < 0.01, "{shown:?}");
}

#[test]
fn order_depth_and_offset_decide_what_is_in_front() {
    let centre = |near: &str, far: &str, z: f32| {
        let far = card("far", "position: (0, 0, 0)", "#00ff00", far);
        colors_at(&(far + &card("near", &format!("position: (0, 0, {z:?})"), "#ff0000", near)), [Vec3::ZERO])
            [0]
    };
    let [near, far] = [0xff0000, 0x00ff00].map(rgb);
    assert_eq!(centre("", "order: 1", 0.5), near);
    assert_eq!(centre("", "order: 1, depth_test: Always", 0.5), far);
    assert_eq!(centre("", "order: -1, depth_test: Always", 0.5), near);
    assert_eq!(centre("depth_write: false", "order: 1", 0.5), far);
    assert_eq!(centre("blend: Additive", "", 0.5), rgb(0xffff00));
    // In one plane, the later one wins unless the other is offset.
    assert_eq!([centre("", "", 0.0), centre("", "depth_offset: 1", 0.0)], [near, far]);
}

#[test]
fn a_stencil_shows_brows_through_hair() {
    let brow = card("brow", "scale: (0.3, 0.3, 1)", "#ff0000", "stencil: (reference: 7, pass: Replace)");
    let hair = |reference| {
        card(
            "hair",
            "position: (0, 0, 0.5)",
            "#00ff00",
            &format!("order: 1, stencil: (reference: {reference}, test: NotEqual)"),
        )
    };
    let points = [Vec3::ZERO, Vec3::X * 0.6];
    assert_eq!(colors_at(&(hair(7) + &brow), points), [0xff0000, 0x00ff00].map(rgb));
    assert_eq!(colors_at(&(hair(6) + &brow), points), [0x00ff00; 2].map(rgb));
}

#[test]
fn a_model_is_moved_turned_and_scaled_and_a_mirror_keeps_its_front() {
    let placed = card("a", "position: (3, 0, 0), rotation: (0, 0, 90), scale: (-2, 0.5, 1)", "#ff0000", "");
    let [red, black] = [0xff0000, 0].map(rgb);
    assert_eq!(
        colors_at(&placed, [vec3(3.0, 1.9, 0.0), vec3(3.4, 0.0, 0.0), vec3(3.6, 0.0, 0.0)]),
        [red, red, black]
    );
}

#[test]
fn each_set_can_be_shown_on_the_model() {
    let (mut set, _folder) = set(&format!(r#""m": (file: {:?})"#, fixture("gltf/many_sets.gltf")));
    for (name, expected) in [
        ("normals", vec3(0.5, 0.5, 1.0)),
        ("tangents", vec3(0.5, 1.0, 0.5)),
        ("color4", vec3(0.5, 0.5, 0.25)),
        ("color2.r", Vec3::splat(0.25)),
        ("COLOR8.a", Vec3::splat(0.5625)),
    ] {
        let [r, g, b, _] =
            set.render(Some(&name.parse::<Shown>().unwrap().look()), [9, 9], 1).get_pixel(4, 4).0.map(linear);
        assert!(vec3(r, g, b).abs_diff_eq(expected, 0.01), "{name}: {r}, {g}, {b}");
    }
    let [r, g, ..] = set.render(Some(&Shown::Uv(4).look()), [9, 9], 1).get_pixel(4, 4).0.map(linear);
    assert!((r / g - 0.78 / 0.405).abs() < 0.05);
    assert!(["uv5", "color0", "uv1.r", "normal"].iter().all(|name| name.parse::<Shown>().is_err()));
}
