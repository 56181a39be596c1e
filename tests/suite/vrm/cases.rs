//! Materials that sweep each parameter, for comparison with three-vrm.

use std::f32::consts::TAU;

use celgraph::scene::{Ambient, Bearing, Light, Scene};
use celgraph::value::Color;
use serde_json::{Value as Json, json};

use super::fixture::{
    BUMPS, COLORS, ENCODED_MASKS, GRADIENT, MASKS, OTHER_COLORS, RED_MASK, Vrm, merge, mtoon,
};

#[derive(Clone)]
pub struct Case {
    pub name: String,
    pub vrm: Vrm,
    pub scene: Scene,
    /// Where we follow UniVRM: what three-vrm must be given to draw the same.
    pub equivalent: Option<Box<Case>>,
}

pub fn scene() -> Scene {
    let mut scene = Scene { shadows: false, seconds: 0.7, ..Scene::default() };
    (scene.camera.from, scene.lights[0].from) =
        (Bearing { yaw: 15.0, pitch: 10.0 }, Bearing { yaw: -50.0, pitch: 30.0 });
    scene
}

fn case(name: impl ToString, vrm: Vrm) -> Case {
    Case { name: name.to_string(), vrm, scene: scene(), equivalent: None }
}

fn toon(name: impl ToString, fields: Json) -> Case {
    case(name, Vrm::new([mtoon(fields)]))
}

fn old(name: impl ToString, properties: Json) -> Case {
    let mut all =
        json!({"vectorProperties": {"_Color": [0.9, 0.75, 0.6, 1], "_ShadeColor": [0.55, 0.4, 0.65, 1]}});
    merge(&mut all, properties);
    case(name, Vrm::old([all]))
}

fn color(red: f32, green: f32, blue: f32) -> Color {
    Color::Linear([red, green, blue, 1.0])
}

fn map(index: usize) -> Json {
    json!({"index": index})
}

fn moved(index: usize) -> Json {
    let transform = json!({"offset": [0.2, 0.35], "scale": [0.8, 0.8], "rotation": 0.5});
    json!({"index": index, "extensions": {"KHR_texture_transform": transform}})
}

impl Case {
    fn with(mut self, material: Json) -> Self {
        merge(&mut self.vrm.json["materials"][0], material);
        self
    }

    fn with_toon(self, fields: Json) -> Self {
        self.with(json!({"extensions": {"VRMC_materials_mtoon": fields}}))
    }

    fn with_old(mut self, properties: Json) -> Self {
        merge(&mut self.vrm.json["extensions"]["VRM"]["materialProperties"][0], properties);
        self
    }

    fn textured(self, texture: Json) -> Self {
        self.with(json!({"pbrMetallicRoughness": {"baseColorTexture": texture}}))
    }

    fn dim(mut self) -> Self {
        self.scene.lights[0].color = color(0.6, 0.45, 0.3);
        self
    }

    fn ambient(mut self, sky: Color, ground: Color) -> Self {
        self.scene.ambient = Ambient { sky, ground };
        self.dim()
    }

    fn outdoors(self) -> Self {
        self.ambient(color(0.2, 0.3, 0.5), color(0.1, 0.1, 0.0))
    }

    fn two_lights(mut self) -> Self {
        let fill = Light {
            from: Bearing { yaw: 80.0, pitch: -10.0 },
            color: color(0.1, 0.3, 0.5),
            ..Light::default()
        };
        self.scene.lights.insert("Fill".into(), fill);
        self.dim()
    }

    fn drawn_as(self, change: impl FnOnce(Self) -> Self) -> Self {
        Self { equivalent: Some(change(self.clone()).into()), ..self }
    }
}

pub fn all() -> Vec<Case> {
    [shading(), rims(), outlines(), textures(), alphas(), others(), version_0()].concat()
}

fn shading() -> Vec<Case> {
    let toony = [0.0, 0.5, 0.9, 1.0].map(|x| toon(format!("toony_{x}"), json!({"shadingToonyFactor": x})));
    let shift = [-1.0, -0.4, 0.4, 1.0]
        .map(|x| toon(format!("shift_{x}"), json!({"shadingShiftFactor": x, "shadingToonyFactor": 0.5})));
    let shift_map = [-0.5, 1.0].map(|scale| {
        toon(format!("shift_texture_{scale}"), json!({"shadingToonyFactor": 0.3, "shadingShiftFactor": -0.3}))
            .with_toon(json!({"shadingShiftTexture": {"index": MASKS, "scale": scale}}))
            .drawn_as(|case| case.with_toon(json!({"shadingShiftTexture": map(ENCODED_MASKS)})))
    });
    let normals = [0.4, 1.0].map(|scale| {
        toon(format!("normal_map_{scale}"), json!({"shadingToonyFactor": 0.2}))
            .with(json!({"normalTexture": {"index": BUMPS, "scale": scale}}))
    });
    let glow = json!({"emissiveFactor": [0.05, 0.2, 0.1]});
    let rest = [
        toon("shade_texture", json!({"shadeMultiplyTexture": map(OTHER_COLORS)})).textured(map(COLORS)),
        toon("shade_default", json!({"shadeColorFactor": null}))
            .drawn_as(|case| case.with_toon(json!({"shadeColorFactor": [1, 1, 1]}))),
        toon("two_lights", json!({})).two_lights(),
        toon("gi_0", json!({"giEqualizationFactor": 0})).outdoors(),
        toon("gi_0.5", json!({"giEqualizationFactor": 0.5}))
            .outdoors()
            .drawn_as(|case| case.ambient(color(0.175, 0.25, 0.375), color(0.125, 0.15, 0.125))),
        toon("gi_1", json!({"giEqualizationFactor": 1}))
            .outdoors()
            .drawn_as(|case| case.ambient(color(0.15, 0.2, 0.25), color(0.15, 0.2, 0.25))),
        toon("emission", json!({})).with(glow.clone()).dim(),
        toon("emission_texture", json!({})).with(glow.clone()).with(json!({"emissiveTexture": map(COLORS)})),
        toon("emission_strength", json!({}))
            .with(glow)
            .with(json!({"extensions": {"KHR_materials_emissive_strength": {"emissiveStrength": 2.5}}})),
    ];
    [&toony[..], &shift, &shift_map, &normals, &rest].concat()
}

fn rims() -> Vec<Case> {
    let rim = |name: String, fields| {
        toon(
            name,
            json!({"parametricRimColorFactor": [0.1, 0.4, 0.5], "parametricRimFresnelPowerFactor": 1.5}),
        )
        .with_toon(fields)
    };
    let power =
        [0.0, 1.0, 5.0].map(|x| rim(format!("rim_power_{x}"), json!({"parametricRimFresnelPowerFactor": x})));
    let lift = [-0.2, 0.3, 1.0].map(|x| rim(format!("rim_lift_{x}"), json!({"parametricRimLiftFactor": x})));
    let mix = [0.0, 0.5, 1.0].map(|x| {
        let fields =
            json!({"rimLightingMixFactor": x, "parametricRimLiftFactor": 0.4, "giEqualizationFactor": 0});
        rim(format!("rim_lighting_mix_{x}"), fields).outdoors()
    });
    let rest = [
        rim("rim_texture".into(), json!({"rimMultiplyTexture": map(COLORS), "parametricRimLiftFactor": 0.5})),
        toon("matcap", json!({"matcapTexture": map(GRADIENT)})).dim(),
        toon("matcap_factor", json!({"matcapTexture": map(COLORS), "matcapFactor": [0.2, 0.4, 0.6]})),
        toon("matcap_moved", json!({"matcapTexture": moved(COLORS), "matcapFactor": [0.2, 0.4, 0.6]})),
        toon("matcap_masked", json!({"matcapTexture": map(GRADIENT), "rimMultiplyTexture": map(COLORS)}))
            .dim(),
    ];
    [&power[..], &lift, &mix, &rest].concat()
}

fn outlines() -> Vec<Case> {
    let line = |name: String, fields| {
        let wide = json!({"outlineWidthMode": "worldCoordinates", "outlineWidthFactor": 0.15});
        let mut case =
            toon(name, wide).with_toon(json!({"outlineColorFactor": [0.2, 0.6, 0.9]})).with_toon(fields);
        case.scene.camera.zoom = 0.85;
        case
    };
    let width =
        [0.0, 0.03, 0.15].map(|x| line(format!("outline_width_{x}"), json!({"outlineWidthFactor": x})));
    let mix =
        [0.0, 0.5].map(|x| line(format!("outline_lighting_mix_{x}"), json!({"outlineLightingMixFactor": x})));
    let rest = [
        line("outline_none".into(), json!({"outlineWidthMode": "none"})),
        line("outline_texture".into(), json!({"outlineWidthMultiplyTexture": map(MASKS)})),
        line(
            "outline_screen".into(),
            json!({"outlineWidthMode": "screenCoordinates", "outlineWidthFactor": 0.04}),
        )
        .drawn_as(|case| case.with_toon(json!({"outlineWidthFactor": 0.08}))),
    ];
    [&width[..], &mix, &rest].concat()
}

fn textures() -> Vec<Case> {
    let painted = |name: &str, fields| {
        toon(name, json!({"shadeMultiplyTexture": map(OTHER_COLORS)})).with_toon(fields).textured(map(COLORS))
    };
    let [repeat, clamp, mirror] = [10497, 33071, 33648];
    let samplers = [
        ("wrap_clamp", json!({"wrapS": clamp, "wrapT": clamp})),
        ("wrap_mirror", json!({"wrapS": mirror, "wrapT": mirror})),
        ("wrap_clamp_repeat", json!({"wrapS": clamp, "wrapT": repeat})),
        ("wrap_repeat_mirror", json!({"wrapS": repeat, "wrapT": mirror})),
        ("wrap_mirror_clamp", json!({"wrapS": mirror, "wrapT": clamp})),
        ("filter_nearest", json!({"magFilter": 9728, "minFilter": 9728})),
    ]
    .map(|(name, sampler)| {
        let transform = json!({"KHR_texture_transform": {"offset": [0.5, -0.5], "scale": [1.2, 1.2]}});
        let mut case = toon(name, json!({"shadingShiftFactor": 1}))
            .textured(json!({"index": GRADIENT, "extensions": transform}));
        case.vrm.json["samplers"][0] = sampler;
        case
    });
    let moving = json!({"uvAnimationScrollXSpeedFactor": 0.3, "uvAnimationRotationSpeedFactor": 0.8});
    let rest = [
        painted("transform_base", json!({})).textured(moved(COLORS)),
        painted("transform_shade", json!({"shadeMultiplyTexture": moved(OTHER_COLORS)})),
        painted("scroll_x", json!({"uvAnimationScrollXSpeedFactor": 0.5})),
        painted("scroll_y", json!({"uvAnimationScrollYSpeedFactor": -0.4})),
        painted("rotation", json!({"uvAnimationRotationSpeedFactor": 1.2})),
        painted("animation_moved", moving.clone()).textured(moved(COLORS)),
        painted("animation_mask", moving).with_toon(json!({"uvAnimationMaskTexture": map(MASKS)})),
    ];
    [&samplers[..], &rest].concat()
}

fn alphas() -> Vec<Case> {
    let cut = [0.2, 0.7].map(|x| {
        toon(format!("cutoff_{x}"), json!({}))
            .textured(map(COLORS))
            .with(json!({"alphaMode": "MASK", "alphaCutoff": x}))
    });
    let glass = |color: [f32; 4], offset: i32, writes_depth: bool| {
        let mut material =
            mtoon(json!({"renderQueueOffsetNumber": offset, "transparentWithZWrite": writes_depth}));
        merge(
            &mut material,
            json!({"alphaMode": "BLEND", "pbrMetallicRoughness": {"baseColorFactor": color}}),
        );
        material
    };
    let layers = [
        ("queue_far_first", [(-3, false), (0, false)]),
        ("queue_near_first", [(0, false), (-3, false)]),
        ("z_write_far_first", [(0, true), (4, true)]),
        ("z_write_near_first", [(4, true), (0, true)]),
        ("z_write_before_blend", [(-9, false), (9, true)]),
    ]
    .map(|(name, [far, near])| {
        let cards = [glass([0.9, 0.1, 0.1, 0.7], far.0, far.1), glass([0.1, 0.2, 0.9, 0.6], near.0, near.1)];
        case(name, Vrm::new([mtoon(json!({}))].into_iter().chain(cards)))
    });
    let rest = [
        toon("double_sided", json!({}))
            .textured(map(COLORS))
            .with(json!({"alphaMode": "MASK", "doubleSided": true})),
        toon("cutoff_animated", json!({"uvAnimationScrollXSpeedFactor": 0.5}))
            .textured(map(COLORS))
            .with(json!({"alphaMode": "MASK"})),
        case("blend", Vrm::new([glass([0.9, 0.3, 0.1, 0.8], 0, false)])).textured(map(COLORS)),
    ];
    [&cut[..], &layers, &rest].concat()
}

fn others() -> Vec<Case> {
    let plain = |name: &str, metallic: f32, roughness: f32| {
        let factors = json!({"baseColorFactor": [0.8, 0.55, 0.35, 1], "metallicFactor": metallic, "roughnessFactor": roughness});
        case(name, Vrm::new([json!({"pbrMetallicRoughness": factors})]))
    };
    let unlit = |name| plain(name, 0.0, 1.0).with(json!({"extensions": {"KHR_materials_unlit": {}}})).dim();
    vec![
        unlit("unlit").textured(moved(COLORS)),
        unlit("unlit_second_uv").textured(json!({"index": COLORS, "texCoord": 1})),
        unlit("unlit_blend").textured(map(COLORS)).with(json!({"alphaMode": "BLEND"})),
        plain("gltf_matte", 0.0, 1.0).two_lights(),
        plain("gltf_glossy", 0.0, 0.4).with(json!({"emissiveFactor": [0.0, 0.05, 0.1]})),
        plain("gltf_rough_metal", 1.0, 1.0),
        plain("gltf_metal", 1.0, 0.6),
        plain("gltf_textures", 0.7, 1.0)
            .with(json!({"pbrMetallicRoughness": {"metallicRoughnessTexture": map(OTHER_COLORS)}}))
            .textured(map(COLORS))
            .outdoors(),
        // Dark, since three.js weakens the occlusion of a pale surface and glTF does not.
        plain("gltf_occlusion", 0.0, 1.0)
            .with(json!({"pbrMetallicRoughness": {"baseColorFactor": [0.15, 0.15, 0.15, 1]}}))
            .with(json!({"occlusionTexture": {"index": MASKS, "strength": 0.8}}))
            .outdoors(),
    ]
}

fn version_0() -> Vec<Case> {
    let maps = json!({"textureProperties": {"_MainTex": COLORS, "_ShadeTexture": OTHER_COLORS}});
    let painted =
        |name: &str, floats: Json| old(name, maps.clone()).with_old(json!({"floatProperties": floats}));
    let borders = [(0.9, 0.0), (0.2, -0.4), (0.0, 0.5)].map(|(toony, shift)| {
        old(
            format!("old_toony_{toony}_shift_{shift}"),
            json!({"floatProperties": {"_ShadeToony": toony, "_ShadeShift": shift}}),
        )
    });
    let unlit = ["Texture", "Cutout", "Transparent", "TransparentZWrite"].map(|kind| {
        let properties =
            json!({"shader": format!("VRM/Unlit{kind}"), "textureProperties": {"_MainTex": COLORS}});
        case(format!("old_unlit_{}", kind.to_lowercase()), Vrm::old([properties]))
    });
    let rim =
        json!({"vectorProperties": {"_RimColor": [0.3, 0.6, 0.7, 1]}, "floatProperties": {"_RimLift": 0.3}});
    let line = json!({"_OutlineWidthMode": 1, "_OutlineWidth": 8, "_OutlineColorMode": 1, "_OutlineLightingMix": 0.5});
    let rest = [
        painted("old_tiling", json!({})).with_old(json!({"vectorProperties": {"_MainTex": [0.1, 0.3, 0.7, 1.4]}})),
        painted("old_scroll", json!({"_UvAnimScrollX": 0.2, "_UvAnimScrollY": 0.4})),
        painted("old_cutout", json!({"_BlendMode": 1, "_Cutoff": 0.4, "_CullMode": 0}))
            .with_old(json!({"keywordMap": {"_ALPHATEST_ON": true}})),
        old("old_matcap", json!({"textureProperties": {"_SphereAdd": GRADIENT}})),
        old("old_outline", json!({"floatProperties": line, "vectorProperties": {"_OutlineColor": [0.4, 0.7, 0.9, 1]}})),
        painted("old_rotation", json!({"_UvAnimRotation": 0.2}))
            .drawn_as(|case| case.with_old(json!({"floatProperties": {"_UvAnimRotation": 0.2 * TAU}}))),
        painted("old_animation_mask", json!({"_UvAnimScrollX": 0.5}))
            .with_old(json!({"textureProperties": {"_UvAnimMaskTexture": MASKS}}))
            .drawn_as(|case| case.with_old(json!({"textureProperties": {"_UvAnimMaskTexture": RED_MASK}}))),
        old("old_no_shade_texture", json!({"textureProperties": {"_MainTex": COLORS}}))
            .drawn_as(|case| case.with_old(json!({"textureProperties": {"_ShadeTexture": COLORS}}))),
        old("old_rim", rim).dim().drawn_as(|case| case.with_old(json!({"floatProperties": {"_RimLightingMix": 1}}))),
        old("old_emission", json!({"vectorProperties": {"_EmissionColor": [0.0, 0.2, 0.1, 1]}})).drawn_as(|case| {
            case.with_old(json!({"vectorProperties": {"_EmissionColor": ([0.0, 0.2, 0.1, 1.0].map(|x: f32| x.powf(1.0 / 2.2)))}}))
        }),
    ];
    [&borders[..], &unlit, &rest].concat()
}

/// Where we draw something else, and nothing in the file can make three-vrm do the same. They are only measured.
pub fn known_differences() -> Vec<Case> {
    let blended =
        |name: &str, fields| toon(name, fields).textured(map(COLORS)).with(json!({"alphaMode": "BLEND"}));
    let line = json!({"outlineWidthMode": "worldCoordinates", "outlineWidthFactor": 0.03, "outlineColorFactor": [0.2, 0.6, 0.9]});
    let bumpy = |name: &str, bumps: Json| {
        toon(name, json!({"shadingToonyFactor": 0.2})).with(json!({"normalTexture": bumps}))
    };
    vec![
        blended("blend_outline", line.clone()),
        blended("z_write_outline", line).with_toon(json!({"transparentWithZWrite": true})),
        blended("blend_layers", json!({})).with(json!({"doubleSided": true})),
        blended("z_write_layers", json!({"transparentWithZWrite": true})).with(json!({"doubleSided": true})),
        bumpy("normal_map_turned", moved(BUMPS)),
        bumpy("normal_map_back", map(BUMPS))
            .textured(map(COLORS))
            .with(json!({"alphaMode": "MASK", "alphaCutoff": 0.8, "doubleSided": true})),
    ]
}
