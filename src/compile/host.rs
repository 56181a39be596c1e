//! What surrounds a look in WGSL: bindings, texture reads and entry points.

use std::fmt::Write;
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use rustc_hash::FxHashMap;

use super::features::Features;
use super::templates::Templates;
use super::uniforms::Uniforms;
use super::{LOOK_GROUP, MOST_LIGHTS, Role, Setting, TextureBinding};
use crate::document::Name;
use crate::library::{Item, Variant, link_with_prelude};

pub const HOST_HEADER: &str = "// ---- Bindings and passes ----\n\n";

/// The prelude function that joins a ramp's stops.
pub static BLEND_STEP: LazyLock<Arc<Item>> =
    LazyLock::new(|| link_with_prelude("", &["blend_step"]).remove(0));

pub static CURVE_RISE: LazyLock<Arc<Item>> =
    LazyLock::new(|| link_with_prelude("", &["curve_rise"]).remove(0));

/// The same for every look with the same features, so it is put together once.
pub struct Host {
    /// The prelude items that it needs. A look's own items are added to a copy of this.
    pub prelude: Templates,
    text: String,
    /// `prelude` knows items by address, so these have to live as long as it does.
    _items: Vec<Arc<Item>>,
}

pub fn load() {
    for roles in [vec![Role::Surface], vec![Role::Surface, Role::Outline]] {
        Host::with(&Features::of_passes(roles));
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
        let (types, functions) = (features.types(), features.functions());
        let names: Vec<&str> = types.iter().copied().chain(functions.iter().map(Name::as_str)).collect();
        let items = link_with_prelude(&features.source(), &names);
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
        let lights = setting.map_or(MOST_LIGHTS, |setting| setting.lights.max(1));
        _ = writeln!(out, "const MAX_LIGHTS: i32 = {lights};");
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
