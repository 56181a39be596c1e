//! Reads a glTF material: MToon 1.0, unlit or plain.

use glam::{Vec2, Vec3, vec3};

use super::fields::{ANY, FROM_ZERO, Fields, SHARE};
use super::recipe::{
    Animation, Coverage, Image, Lit, Mask, Outline, Paint, Physical, Recipe, Rim, Scaled, Shading, Toon,
    Transform,
};
use crate::look::Cull;
use crate::value::Attribute;

pub fn read(material: Fields<'_>, is_painted: bool) -> Recipe {
    let mtoon = material.extension("VRMC_materials_mtoon");
    let glossy = material.extension("KHR_materials_pbrSpecularGlossiness");
    let metallic = material.object("pbrMetallicRoughness");
    let (colors, factor, map) = if glossy.is_present() {
        (glossy, "diffuseFactor", "diffuseTexture")
    } else {
        (metallic, "baseColorFactor", "baseColorTexture")
    };
    let [red, green, blue, opacity] = colors.numbers(factor, [1.0; 4], FROM_ZERO);
    // An MToon material is also marked unlit, for readers that do not know MToon.
    let (kind, shading) = match () {
        () if mtoon.is_present() => ("MToon 1.0", Some(Shading::Toon(toon(mtoon).into()))),
        () if material.extension("KHR_materials_unlit").is_present() => ("unlit", None),
        () => ("glTF", Some(Shading::Physical(physical(material, metallic, glossy).into()))),
    };
    Recipe {
        kind,
        base: Paint { color: vec3(red, green, blue), image: image(colors, map) },
        opacity: opacity.min(1.0),
        coverage: coverage(material, mtoon),
        cull: cull(material),
        is_painted,
        lit: shading.map(|shading| Lit {
            normal: scaled(material, "normalTexture", "scale"),
            emission: paint(material, "emissiveFactor", 0.0, "emissiveTexture"),
            emission_strength: emission_strength(material),
            shading,
        }),
    }
}

pub fn cull(material: Fields<'_>) -> Cull {
    if material.switch("doubleSided") { Cull::None } else { Cull::Back }
}

fn coverage(material: Fields<'_>, mtoon: Fields<'_>) -> Coverage {
    match material.choice("alphaMode", &["OPAQUE", "MASK", "BLEND"]) {
        "MASK" => Coverage::Cut(material.number("alphaCutoff", 0.5, FROM_ZERO)),
        "BLEND" => {
            let writes_depth = mtoon.switch("transparentWithZWrite");
            let offsets = if writes_depth { 0.0..=9.0 } else { -9.0..=0.0 };
            Coverage::blend(writes_depth, mtoon.number("renderQueueOffsetNumber", 0.0, offsets) as i32)
        }
        _ => Coverage::Opaque,
    }
}

fn emission_strength(material: Fields<'_>) -> f32 {
    let older = material.extension("VRMC_materials_hdr_emissiveMultiplier");
    let default = older.number("emissiveMultiplier", 1.0, FROM_ZERO);
    material.extension("KHR_materials_emissive_strength").number("emissiveStrength", default, FROM_ZERO)
}

fn physical(material: Fields<'_>, metallic: Fields<'_>, glossy: Fields<'_>) -> Physical {
    let occlusion = scaled(material, "occlusionTexture", "strength");
    if glossy.is_present() {
        let roughness = 1.0 - glossy.number("glossinessFactor", 1.0, SHARE);
        return Physical { metallic: 0.0, roughness, map: None, occlusion };
    }
    Physical {
        metallic: metallic.number("metallicFactor", 1.0, SHARE),
        roughness: metallic.number("roughnessFactor", 1.0, SHARE),
        map: image(metallic, "metallicRoughnessTexture"),
        occlusion,
    }
}

fn toon(mtoon: Fields<'_>) -> Toon {
    let mask = |key, channel| image(mtoon, key).map(|image| Mask { image, channel });
    let mode = mtoon.choice("outlineWidthMode", &["none", "worldCoordinates", "screenCoordinates"]);
    let scroll = ["uvAnimationScrollXSpeedFactor", "uvAnimationScrollYSpeedFactor"];
    Toon {
        shade: paint(mtoon, "shadeColorFactor", 1.0, "shadeMultiplyTexture"),
        toony: mtoon.number("shadingToonyFactor", 0.9, SHARE),
        shift: mtoon.number("shadingShiftFactor", 0.0, ANY),
        shift_map: scaled(mtoon, "shadingShiftTexture", "scale"),
        even_ambient: mtoon.number("giEqualizationFactor", 0.9, SHARE),
        receives_shadows: true,
        rim: Rim {
            color: color(mtoon, "parametricRimColorFactor", 0.0),
            power: mtoon.number("parametricRimFresnelPowerFactor", 5.0, FROM_ZERO),
            lift: mtoon.number("parametricRimLiftFactor", 0.0, ANY),
            lighting_mix: mtoon.number("rimLightingMixFactor", 1.0, SHARE),
            matcap: paint(mtoon, "matcapFactor", 1.0, "matcapTexture"),
            mask: image(mtoon, "rimMultiplyTexture"),
        },
        outline: (mode != "none").then(|| Outline {
            is_on_screen: mode == "screenCoordinates",
            width: mtoon.number("outlineWidthFactor", 0.0, FROM_ZERO),
            mask: mask("outlineWidthMultiplyTexture", "green"),
            color: color(mtoon, "outlineColorFactor", 0.0),
            lighting_mix: mtoon.number("outlineLightingMixFactor", 1.0, SHARE),
        }),
        animation: Animation {
            scroll: scroll.map(|key| mtoon.number(key, 0.0, ANY)).into(),
            spin: mtoon.number("uvAnimationRotationSpeedFactor", 0.0, ANY),
            mask: mask("uvAnimationMaskTexture", "blue"),
        },
    }
}

fn color(fields: Fields<'_>, key: &str, default_grey: f32) -> Vec3 {
    fields.numbers(key, [default_grey; 3], FROM_ZERO).into()
}

fn paint(fields: Fields<'_>, factor: &str, default_grey: f32, map: &str) -> Paint {
    Paint { color: color(fields, factor, default_grey), image: image(fields, map) }
}

fn scaled(fields: Fields<'_>, key: &str, scale: &str) -> Option<Scaled> {
    Some(Scaled { image: image(fields, key)?, scale: fields.object(key).number(scale, 1.0, ANY) })
}

fn image(fields: Fields<'_>, key: &str) -> Option<Image> {
    let info = fields.object(key);
    let (image, transform) = (info.image("index", key)?, info.extension("KHR_texture_transform"));
    let set = [transform, info].into_iter().find_map(|owner| owner.mode("texCoord", Attribute::UV_SETS));
    let transform = Transform {
        scale: Vec2::from(transform.numbers("scale", [1.0; 2], ANY)),
        rotation: transform.number("rotation", 0.0, ANY),
        offset: Vec2::from(transform.numbers("offset", [0.0; 2], ANY)),
    };
    Some(Image { uv_set: set.unwrap_or(0) + 1, transform, ..image })
}
