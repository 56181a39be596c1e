//! Lightmap packings, hair, matcaps and normals.

use glam::{Vec3, vec2, vec3};
use tempfile::TempDir;

use super::{At, Linear, at, facing, from_distance, image, lit_from, walls};
use crate::support::{Set, open, square};

#[test]
fn a_lightmap_gives_three_tones_and_a_highlight() {
    at().has("three_tones base=1,0.5,1 lit=0", [0.6, 0.3, 0.8]);
    at().has("three_tones base=1 lit=0 deep=1", [0.3, 0.25, 0.4]);
    let folder = TempDir::new().unwrap();
    let map = image(&folder, &[&[[255, 102, 153, 51]]], "");
    facing(0.98).has(&format!("map: unpack_lightmap map={map}; toon_specular mask=@map.strength"), 0.6);
    for (packing, [strength, size, metal, id, lines]) in [
        ("basic", [0.6, 0.5, 0.0, 0.0, 1.0]),
        ("genshin", [1.0, 0.6, 1.0, 0.2, 1.0]),
        ("star_rail", [1.0, 0.6, 0.0, 0.2, 1.0]),
        ("guilty_gear", [1.0, 0.6, 0.0, 0.0, 0.2]),
    ] {
        let unpacked = format!("map: unpack_lightmap map={map} packing={packing}");
        at().has(
            &format!("{unpacked}; combine x=@map.shadow y=@map.strength z=@map.size"),
            [0.4, strength, size],
        );
        at().has(&format!("{unpacked}; combine x=@map.metal y=@map.id z=@map.lines"), [metal, id, lines]);
    }
}

#[test]
fn the_genshin_packing_picks_a_row_by_id() {
    let folder = TempDir::new().unwrap();
    for (alpha, v) in [(0, 0.05), (77, 0.35), (128, 0.25), (179, 0.45), (255, 0.15)] {
        let map = image(&folder, &[&[[0, 128, 0, alpha]]], "");
        at().has(&format!("id: material_id map={map}; ramp_rows id=@id value=0.45 -> uv"), [0.5, v]);
    }
    at().has("ramp_rows day=0 value=0.2 -> uv", [0.0, 0.55]);
    at().has("ramp_rows value=0.5", 1.0);
    // Halfway between two texels, where filtering would give id 2.
    let border = image(&folder, &[&[[0; 4], [255; 4]]], "");
    At { uv: vec2(0.49, 0.5), ..at() }.has(&format!("material_id map={border}"), 0.0);
    at().has("pick_by_id id=3", 0.75);

    facing(0.98).has("sized_highlight strength=0.5 size=0.5", 0.5);
    facing(0.98).has("sized_highlight strength=0.5 size=0.4", 0.0);
    facing(0.98).has("sized_highlight size=0.5 -> metal", 0.5 * 0.98_f32.powi(20));
}

#[test]
fn the_star_rail_packing_reads_two_ramps() {
    let lit = lit_from(vec3(0.96_f32.sqrt(), 0.0, 0.2));
    lit.has("warm_cool_ramps row=0.2 -> uv", [0.7, 0.75]);
    lit.has("warm_cool_ramps cast_shadow=0 -> uv", [0.2, 0.95]);
    lit.has("warm_cool_ramps shadow=0.04 -> uv", [0.0, 0.95]);
    lit.has("warm_cool_ramps shadow=0.96 cast_shadow=0 -> uv", [1.0, 0.95]);
    let folder = TempDir::new().unwrap();
    let [warm, cool] = [[255, 0, 0, 255], [0, 0, 255, 255]].map(|texel| image(&folder, &[&[texel]], ""));
    lit.has(&format!("warm_cool_ramps warm={warm} cool={cool} warmth=0.25"), [0.25, 0.0, 0.75]);
}

#[test]
fn the_guilty_gear_packing_moves_the_threshold() {
    let (lit, ilm) = (lit_from(vec3(0.8, 0.0, 0.6)), "ilm_shading base=0.8,0.6,0.4");
    lit.has(&format!("{ilm} shadow=0.5"), [0.8, 0.6, 0.4]);
    lit.has(&format!("{ilm} shadow=0.3"), [0.4, 0.24, 0.24]);
    lit.has(&format!("{ilm} lines=0"), 0.0);
    lit.has(&format!("{ilm} strength=1 size=0.5"), [0.96, 0.72, 0.48]);
}

#[test]
fn character_lighting_uses_the_maps_that_there_are() {
    let folder = TempDir::new().unwrap();
    let side = lit_from(vec3(0.96_f32.sqrt(), 0.0, 0.2));
    side.has("character_lighting", 0.6);
    side.has("has_texture", 0.0);
    let folds = image(&folder, &[&[[255, 51, 102, 255]]], "");
    side.has(&format!("character_lighting lightmap={folds}"), 0.24);
    side.has(&format!("character_lighting lightmap={folds} -> gloss"), 0.4);
    // This light has θ = 0.4.
    for (limit, amount) in [(51, 0.47), (153, 1.0)] {
        let face = image(&folder, &[&[[limit; 4]]], "");
        side.has(&format!("character_lighting face_map={face}"), amount);
        side.has(&format!("has_texture map={face}"), 1.0);
    }
}

#[test]
fn a_matcap_and_an_angel_ring_are_read_where_the_normal_says() {
    at().has("matcap normal=0,1,0 -> uv", [0.5, 0.005]);
    facing(0.8).has("matcap -> uv", [0.797, 0.5]);
    at().has("matcap normal=0.48,0.6,0.64 view=0.48,0.6,0.64 -> uv", [0.5, 0.5]);
    at().has("matcap normal=1,0,0 view=0,1,0 -> uv", [0.995, 0.5]);
    at().has("angel_ring normal=0.6,0.48,0.64 projection=0,0.2 offset_u=0.3 -> uv", [0.71, 0.2396]);
}

#[test]
fn a_hair_highlight_runs_across_the_strands() {
    for (shift, sheen) in [(0.0, 1.0), (0.1, 0.67165), (-0.1, 0.65303)] {
        at().has(&format!("hair_highlight tangent=1,0,0,1 shift={shift} -> sheen"), sheen);
        at().has(&format!("hair_highlight strands=down_the_head shift={shift} -> sheen"), sheen);
    }
    at().has("hair_highlight tangent=0,1,0,1 strands=along_u shift=0.2", 0.0);
}

#[test]
fn normals_are_mapped_rounded_and_replaced() {
    let folder = TempDir::new().unwrap();
    let (map, bent) = (image(&folder, &[&[[204, 255, 204, 255]]], ""), vec3(0.6, 1.0, 0.6).normalize());
    // Its v runs down, as in an image, so green is +Y.
    let mapped = At { model: Some(square(Vec3::Z, |uv| uv)), ..at() };
    mapped.has(&format!("normal_map map={map}"), bent.to_array());
    mapped.has(&format!("normal_map map={map} flip_green=true"), bent.with_y(-bent.y).to_array());
    mapped.has("normal_map", [0.0, 0.0, 1.0]);
    mapped.has("baked_normal value=0.8,0.5,0.9", [0.6, 0.0, 0.8]);
    mapped.has("baked_normal value=1,0.5,0 stored_in=uv", vec3(1.0, 0.0, -1.0).normalize().to_array());
    At { model: Some(open("gltf/many_sets.gltf")), ..at() }
        .has("baked_normal value=1,0.5,0.5", [0.0, 1.0, 0.0]);

    at().has("sphere_normal amount=1 offset=0.3,0,-0.4", [-0.6, 0.0, 0.8]);
    at().has(
        "sphere_normal amount=0.5 center=model offset=0,-1,0",
        vec3(0.0, 1.0, 1.0).normalize().to_array(),
    );
    at().has("n_dot_l; with_normal shading=@n_dot_l normal=3,0,4", 0.8);
    at().has("position; bump height=@position scale=0.75", [-0.6, 0.0, 0.8]);
}

#[test]
fn a_surface_dissolves_and_fades_near_the_camera() {
    for (amount, pattern, alpha, edge) in [
        (0.0, 0.0, 1.0, 0.0),
        (1.0, 1.0, 0.0, 1.0),
        (0.5, 0.5, 1.0, 1.0),
        (0.5, 0.6, 1.0, 0.0),
        (0.5, 0.4, 0.0, 1.0),
    ] {
        at().has(
            &format!(
                "dissolve amount={amount} pattern={pattern}; combine_2d x=@dissolve.alpha y=@dissolve.edge"
            ),
            [alpha, edge],
        );
    }
    at().has("near_fade depth=0.3", 0.25);
    let mut set = Set::of(&walls(&[[[-1.0, 0.0], [1.0, 0.0]]]), &from_distance(0.3));
    let faded =
        Linear::drawn("near_fade; surface color=1 alpha=@near_fade.dithered cutoff=0.5", &mut set, [16, 16]);
    let shown: f32 = (0..16).map(|row| faded.red_in_row(row)).sum();
    assert_eq!(shown, 64.0);
}
