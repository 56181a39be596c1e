//! What surrounds a look in WGSL: bindings, texture reads and entry points.

use std::fmt::Write;
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use rustc_hash::FxHashMap;

use super::features::Features;
use super::pruning::{HostText, Kept};
use super::templates::Templates;
use super::uniforms::Uniforms;
use super::{LOOK_GROUP, MOST_LIGHTS, Role, Setting, TextureBinding};
use crate::document::Name;
use crate::library::{Item, Members, Variant, link_with_prelude, member_named};

pub const HOST_HEADER: &str = "// ---- Bindings and passes ----\n\n";

/// The prelude function that joins a ramp's stops.
pub static BLEND_STEP: LazyLock<Arc<Item>> =
    LazyLock::new(|| link_with_prelude("", &["blend_step"]).remove(0));

pub static CURVE_RISE: LazyLock<Arc<Item>> =
    LazyLock::new(|| link_with_prelude("", &["curve_rise"]).remove(0));

/// The same for every look with the same features, so it is put together once.
pub struct Host {
    /// The types that a look's functions give. A look's own items are added to a copy of this.
    pub prelude: Templates,
    /// `prelude` knows items by address, and this keeps them alive.
    text: HostText,
    /// What the passes and the look call.
    roots: Vec<Name>,
    /// Whatever the look reads.
    always_read: Members,
}

/// Otherwise each is put together on its first use.
pub fn load_usual_hosts() {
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
        let (types, mut roots) = (features.types(), features.functions());
        let names = ["Context", "host_light"].into_iter().chain(types.iter().copied());
        let items = link_with_prelude(
            &features.source(),
            &Vec::from_iter(names.chain(roots.iter().map(Name::as_str))),
        );
        let mut prelude = Templates::default();
        let named = |name: &str| items.iter().find(|item| item.name == name).expect("it was asked for");
        prelude.leave_out(named("Context"));
        types.iter().for_each(|name| prelude.require(named(name), Variant::PLAIN));
        roots.push("Context".into());
        Self { prelude, text: HostText::new(&items), roots, always_read: features.always_read() }
    }

    /// `code` is the look's own, and `templates` what that calls.
    pub fn kept_for(&self, code: &[&str], templates: &Templates) -> Kept<'_> {
        let mut read = self.always_read | templates.members;
        for text in code {
            for at in memchr::memmem::find_iter(text.as_bytes(), "context.") {
                let mut words =
                    text[at + "context.".len()..].split(|c: char| !c.is_alphanumeric() && c != '_');
                read |= words.next().map_or(0, member_named);
            }
        }
        let light = (read & member_named("lights") != 0).then_some("host_light");
        self.text.kept(self.roots.iter().map(Name::as_str).chain(light), read)
    }

    pub fn len(&self) -> usize {
        self.text.len()
    }

    /// All that is the look's own.
    pub fn write_bindings(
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
        _ = writeln!(out, "const BLENDED: bool = {blended};\n");
    }
}

/// The host function through which a look reads a texture.
pub fn texture_reader(texture: &str, vertex: bool) -> Name {
    smol_str::format_smolstr!("{}_{texture}", if vertex { "vertex_read" } else { "read" })
}
