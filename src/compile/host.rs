//! What surrounds a look in WGSL: bindings, texture reads and entry points.

use std::collections::BTreeSet;
use std::fmt::Write;
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use rustc_hash::FxHashMap;

use super::templates::Templates;
use super::uniforms::Uniforms;
use super::{FIRST_FURTHER_LOCATION, LOOK_GROUP, MaterialAlpha, Role, Setting, TextureBinding};
use crate::document::Name;
use crate::library::{Item, Variant, link_with_prelude};
use crate::value::Attribute;

const TEXT: &str = include_str!("../../shaders/wgsl/host.wgsl");
const MATERIAL: &str = include_str!("../../shaders/viewport/material.wgsl");
const BLEND: &str = include_str!("../../shaders/viewport/blend.wgsl");
const CUT: &str = include_str!("../../shaders/viewport/cut.wgsl");
const CASTER: &str = include_str!("../../shaders/viewport/caster.wgsl");
const SHADOW: &str = include_str!("../../shaders/viewport/shadow.wgsl");

/// The prelude function that joins a ramp's stops.
pub static BLEND_STEP: LazyLock<Arc<Item>> =
    LazyLock::new(|| link_with_prelude("", &["blend_step"]).remove(0));

#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Features {
    pub has_outline: bool,
    pub has_caster: bool,
    /// The UV set of the material's textures, if the material needs any code of its own.
    pub material: Option<u8>,
    pub is_cut: bool,
    pub is_blended_by_material: bool,
    // The last two are found while the look is written. They take nothing more from the prelude.
    pub is_shadowed: bool,
    pub attributes: BTreeSet<Attribute>,
}

impl Features {
    pub fn of(setting: &Setting) -> Self {
        let uv_set = setting.mapped.as_ref().map(|(_, set)| *set);
        Self {
            material: uv_set.or((setting.is_painted || setting.alpha.is_some()).then_some(1)),
            is_cut: matches!(setting.alpha, Some(MaterialAlpha::Cut(_))),
            is_blended_by_material: matches!(setting.alpha, Some(MaterialAlpha::Blend(_))),
            attributes: uv_set.filter(|&set| set > 1).map(Attribute::Uv).into_iter().collect(),
            ..Self::default()
        }
    }

    /// Of several declarations with one name, the last counts.
    fn source(&self) -> String {
        // The shadow reads the material's uniforms, without its functions.
        let mut source = format!("{MATERIAL}{}", self.with_attributes(TEXT));
        if let Some(set) = self.material {
            let uv = if set > 1 { Attribute::Uv(set).name() } else { "uv".into() };
            _ = writeln!(source, "{MATERIAL}fn mapped_uv(in: Varyings) -> vec2f {{\n    return in.{uv};\n}}");
        }
        let additions = [
            (self.has_caster, CASTER),
            (self.is_cut, CUT),
            (self.is_blended_by_material, BLEND),
            (self.is_shadowed, SHADOW),
        ];
        source.extend(additions.into_iter().filter(|(is_wanted, _)| *is_wanted).map(|(_, text)| text));
        source
    }

    fn with_attributes(&self, text: &str) -> String {
        let mut out = String::new();
        for line in text.lines() {
            if let Some(pattern) = line.strip_prefix("    //each ") {
                for (attribute, location) in self.attributes.iter().zip(FIRST_FURTHER_LOCATION..) {
                    let line =
                        pattern.replace("LOCATION", &location.to_string()).replace("NAME", &attribute.name());
                    _ = writeln!(
                        out,
                        "    {}",
                        line.replace("TYPE", &format!("vec{}f", attribute.components()))
                    );
                }
            } else if let Some(line) = line.strip_prefix("    //tangent ") {
                out.extend(
                    ["    ", line, "\n"]
                        .into_iter()
                        .filter(|_| self.attributes.contains(&Attribute::Tangent)),
                );
            } else {
                out.extend([line, "\n"]);
            }
        }
        out
    }
}

/// The same for every look with the same features, so it is put together once.
pub struct Host {
    /// The prelude items that it needs. A look's own items are added to a copy of this.
    pub prelude: Templates,
    text: String,
    /// `prelude` knows items by address, so these have to live as long as it does.
    _items: Vec<Arc<Item>>,
}

pub fn load() {
    for has_outline in [false, true] {
        Host::with(&Features { has_outline, ..Features::default() });
    }
    LazyLock::force(&BLEND_STEP);
}

impl Host {
    pub fn with(features: &Features) -> Arc<Self> {
        static HOSTS: LazyLock<Mutex<FxHashMap<Features, Arc<Host>>>> = LazyLock::new(Mutex::default);
        let mut hosts = HOSTS.lock().unwrap_or_else(PoisonError::into_inner);
        hosts.entry(features.clone()).or_insert_with(|| Arc::new(Self::new(features))).clone()
    }

    fn new(features: &Features) -> Self {
        let (mut types, mut functions) = (vec!["Context", "Surface"], Role::Surface.entry_points().to_vec());
        if features.has_outline {
            types.extend(["Cutout", "Ink", "Hull"]);
            functions.extend(Role::Outline.entry_points());
        }
        if features.has_caster {
            types.push("Cutout");
            functions.extend(Role::Shadow.entry_points());
        }
        functions.extend(features.material.map(|_| "material_uv"));

        let items = link_with_prelude(&features.source(), &[types.as_slice(), &functions].concat());
        let mut templates = Templates::default();
        items[..types.len()].iter().for_each(|item| templates.require(item, Variant::PLAIN));
        let types_text = std::mem::take(&mut templates.text);
        items.iter().for_each(|item| templates.require(item, Variant::PLAIN));
        let text = std::mem::replace(&mut templates.text, types_text);
        Self { prelude: templates, text, _items: items }
    }

    pub fn len(&self) -> usize {
        self.text.len()
    }

    pub fn write(
        &self,
        out: &mut String,
        blended: bool,
        uniforms: &Uniforms,
        textures: &[TextureBinding],
        setting: Option<&Setting>,
    ) {
        if !uniforms.members.is_empty() {
            uniforms.write_struct(out);
            _ = writeln!(out, "@group({LOOK_GROUP}) @binding(0) var<uniform> parameters: Parameters;\n");
        }
        for TextureBinding { identifier: name, binding, texture, .. } in textures {
            let uv =
                if setting.is_some_and(|setting| setting.maps(texture)) { "material_uv(uv)" } else { "uv" };
            _ = writeln!(
                out,
                "@group({LOOK_GROUP}) @binding({binding}) var {name}: texture_2d<f32>;\n\
                 @group({LOOK_GROUP}) @binding({}) var sampler_{name}: sampler;\n\n\
                 fn {}(uv: vec2f) -> vec4f {{\n    return textureSample({name}, sampler_{name}, {uv});\n}}\n\n\
                 fn {}(uv: vec2f) -> vec4f {{\n    return textureSampleLevel({name}, sampler_{name}, {uv}, 0.0);\n}}\n",
                binding + 1,
                texture_reader(name, false),
                texture_reader(name, true),
            );
        }
        out.extend([
            "const BLENDED: bool = ",
            if blended { "true" } else { "false" },
            ";\n\n",
            self.text.trim_end(),
            "\n",
        ]);
    }
}

/// The host function through which a look reads a texture.
pub fn texture_reader(texture: &str, vertex: bool) -> Name {
    smol_str::format_smolstr!("{}_{texture}", if vertex { "vertex_read" } else { "read" })
}
