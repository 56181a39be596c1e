//! Reads the Unity material of VRM 0.x, and converts it as UniVRM does.

use std::f32::consts::TAU;

use glam::{Vec3, vec2};

use super::fields::{ANY, FROM_ZERO, Fields, SHARE};
use super::gltf;
use super::recipe::{
    Animation, Coverage, Image, Lit, Mask, Outline, Paint, Recipe, Rim, Scaled, Shading, Toon, Transform,
};
use crate::look::Cull;
use crate::value::decode_srgb;

/// The shaders that mean what the glTF material says.
const GLTF_SHADERS: [&str; 3] = ["VRM_USE_GLTFSHADER", "Standard", "UniGLTF/UniUnlit"];
const LAST_QUEUE: f32 = 5_000.0;

#[derive(Clone, Copy)]
struct Properties<'a> {
    all: Fields<'a>,
    floats: Fields<'a>,
    vectors: Fields<'a>,
}

/// `None` if the glTF material is what counts.
pub fn read(all: Fields<'_>, material: Fields<'_>) -> Option<Recipe> {
    let shader = all.text("shader").filter(|shader| !GLTF_SHADERS.contains(shader))?;
    let properties =
        Properties { all, floats: all.object("floatProperties"), vectors: all.object("vectorProperties") };
    let blend_mode = match shader {
        "VRM/MToon" => return Some(properties.mtoon()),
        "VRM/UnlitTexture" => 0,
        "VRM/UnlitCutout" => 1,
        "VRM/UnlitTransparent" => 2,
        "VRM/UnlitTransparentZWrite" => 3,
        _ => {
            all.warn(format!("its shader {shader:.60} is not known, so its glTF material is used"));
            return None;
        }
    };
    Some(properties.unlit(blend_mode, gltf::cull(material)))
}

impl Properties<'_> {
    fn unlit(self, blend_mode: u8, cull: Cull) -> Recipe {
        let coverage = match blend_mode {
            0 => Coverage::Opaque,
            1 => Coverage::Cut(self.floats.number("_Cutoff", 0.5, FROM_ZERO)),
            // A queue of -1 is the shader's own.
            _ => match (blend_mode == 3, self.all.number("renderQueue", -1.0, -1.0..=LAST_QUEUE) as i32) {
                (writes_depth, ..=0) => Coverage::blend(writes_depth, 0),
                (writes_depth, queue) => Coverage::Blend { writes_depth, queue },
            },
        };
        Recipe {
            kind: "unlit",
            base: Paint { color: self.color("_Color", [1.0; 3]), image: self.image("_MainTex") },
            opacity: self.vectors.numbers("_Color", [1.0; 4], FROM_ZERO)[3].min(1.0),
            coverage,
            cull,
            is_painted: false,
            lit: None,
        }
    }

    fn mtoon(self) -> Recipe {
        let cull = match self.floats.mode("_CullMode", 3) {
            Some(0) => Cull::None,
            Some(1) => Cull::Front,
            _ => Cull::Back,
        };
        let bump_scale = self.floats.number("_BumpScale", 1.0, ANY);
        let lit = Lit {
            normal: self.image("_BumpMap").map(|image| Scaled { image, scale: bump_scale }),
            emission: Paint {
                // Unity keeps a colour that may exceed 1 in linear light.
                color: self.vectors.numbers("_EmissionColor", [0.0; 3], FROM_ZERO).into(),
                image: self.image("_EmissionMap"),
            },
            emission_strength: 1.0,
            shading: Shading::Toon(self.toon().into()),
        };
        Recipe { kind: "MToon 0.x", lit: Some(lit), ..self.unlit(self.blend_mode(), cull) }
    }

    /// Some exporters write only the keywords that follow from it.
    fn blend_mode(self) -> u8 {
        let keywords = self.all.object("keywordMap");
        self.floats.mode("_BlendMode", 4).unwrap_or_else(|| match keywords.switch("_ALPHABLEND_ON") {
            true => 2 + self.floats.mode("_ZWrite", 2).unwrap_or(0),
            false => keywords.switch("_ALPHATEST_ON").into(),
        })
    }

    fn toon(self) -> Toon {
        let floats = self.floats;
        let old_shift = floats.number("_ShadeShift", 0.0, -1.0..=1.0);
        let old_toony = floats.number("_ShadeToony", 0.9, SHARE);
        let toony = old_toony + (1.0 - old_toony) * (1.0 + old_shift) / 2.0;
        Toon {
            shade: Paint {
                color: self.color("_ShadeColor", [0.97, 0.81, 0.86]),
                image: self.image("_ShadeTexture").or_else(|| self.image("_MainTex")),
            },
            toony,
            shift: (-old_shift - (1.0 - toony)).clamp(-1.0, 1.0),
            shift_map: None,
            even_ambient: (1.0 - floats.number("_IndirectLightIntensity", 0.1, ANY)).clamp(0.0, 1.0),
            receives_shadows: floats.number("_ReceiveShadowRate", 1.0, ANY) > 0.0,
            rim: Rim {
                color: self.color("_RimColor", [0.0; 3]),
                power: floats.number("_RimFresnelPower", 1.0, FROM_ZERO),
                lift: floats.number("_RimLift", 0.0, ANY),
                lighting_mix: 1.0,
                matcap: Paint { color: Vec3::ONE, image: self.untransformed_image("_SphereAdd") },
                mask: self.image("_RimTexture"),
            },
            outline: self.outline(),
            animation: Animation {
                // Unity's v runs upwards.
                scroll: vec2(
                    floats.number("_UvAnimScrollX", 0.0, ANY),
                    0.0 - floats.number("_UvAnimScrollY", 0.0, ANY),
                ),
                spin: floats.number("_UvAnimRotation", 0.0, ANY) * TAU,
                mask: self.mask("_UvAnimMaskTexture"),
            },
        }
    }

    fn outline(self) -> Option<Outline> {
        let floats = self.floats;
        let is_on_screen = floats.mode("_OutlineWidthMode", 3).filter(|&mode| mode > 0)? == 2;
        let is_lit = floats.mode("_OutlineColorMode", 2) == Some(1);
        Some(Outline {
            is_on_screen,
            // From centimetres, or from hundredths of half the picture's height.
            width: floats.number("_OutlineWidth", 0.0, FROM_ZERO) * if is_on_screen { 0.005 } else { 0.01 },
            mask: self.mask("_OutlineWidthTexture"),
            color: self.color("_OutlineColor", [0.0; 3]),
            lighting_mix: if is_lit { floats.number("_OutlineLightingMix", 1.0, SHARE) } else { 0.0 },
        })
    }

    fn color(self, key: &str, default: [f32; 3]) -> Vec3 {
        self.vectors.numbers(key, default, 0.0..=32.0).map(decode_srgb).into()
    }

    fn mask(self, key: &str) -> Option<Mask> {
        self.image(key).map(|image| Mask { image, channel: "red" })
    }

    fn untransformed_image(self, key: &str) -> Option<Image> {
        self.all.object("textureProperties").image(key, key)
    }

    /// All maps take the offset and scale of the main one.
    fn image(self, key: &str) -> Option<Image> {
        let [x, y, width, height] = self.vectors.numbers("_MainTex", [0.0, 0.0, 1.0, 1.0], ANY);
        let transform =
            Transform { scale: vec2(width, height), rotation: 0.0, offset: vec2(x, 1.0 - height - y) };
        self.untransformed_image(key).map(|image| Image { transform, ..image })
    }
}
