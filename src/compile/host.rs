//! What surrounds a look in WGSL: bindings, texture reads and entry points.

use std::fmt::Write;
use std::sync::{Arc, LazyLock};

use super::templates::Templates;
use super::uniforms::Uniforms;
use super::{LOOK_GROUP, Pass, TextureBinding};
use crate::document::Name;
use crate::library::{Item, Variant, link_with_prelude};
use crate::look::Blend;

const TEXT: &str = include_str!("../../shaders/wgsl/host.wgsl");

/// The same for every look with the same passes, so it is put together once.
pub struct Host {
    /// The prelude items that it needs. A look's own items are added to a copy of this.
    pub prelude: Templates,
    text: String,
    /// `prelude` knows items by address, so these have to live as long as it does.
    _entry_points: Vec<Arc<Item>>,
}

/// The prelude function that joins a ramp's stops.
pub static BLEND_STEP: LazyLock<Arc<Item>> =
    LazyLock::new(|| link_with_prelude("", &["blend_step"]).remove(0));

/// Each pass's vertex and fragment entry point.
pub const SURFACE_ENTRIES: [&str; 2] = ["surface_vertex_main", "surface_fragment_main"];
pub const OUTLINE_ENTRIES: [&str; 2] = ["outline_vertex_main", "outline_fragment_main"];
static PLAIN: LazyLock<Host> = LazyLock::new(|| Host::new(&["Context", "Surface"], &SURFACE_ENTRIES));
static OUTLINED: LazyLock<Host> = LazyLock::new(|| {
    Host::new(&["Context", "Surface", "Cutout", "Ink", "Hull"], &[SURFACE_ENTRIES, OUTLINE_ENTRIES].concat())
});

pub fn load() {
    LazyLock::force(&PLAIN);
    LazyLock::force(&OUTLINED);
    LazyLock::force(&BLEND_STEP);
}

impl Host {
    pub fn for_passes(passes: &[Pass]) -> &'static Self {
        if passes.iter().any(|pass| pass.vertex_entry == OUTLINE_ENTRIES[0]) { &OUTLINED } else { &PLAIN }
    }

    fn new(types: &[&str], entry_points: &[&str]) -> Self {
        let written = |names: &[&str], templates: &mut Templates| {
            let items = link_with_prelude(TEXT, names);
            items.iter().for_each(|item| templates.require(item, Variant::PLAIN));
            items
        };
        let mut templates = Templates::default();
        written(types, &mut templates);
        let types_text = std::mem::take(&mut templates.text);
        let _entry_points = written(entry_points, &mut templates);
        let text = std::mem::replace(&mut templates.text, types_text);
        Self { prelude: templates, text, _entry_points }
    }

    pub fn len(&self) -> usize {
        self.text.len()
    }

    pub fn write(&self, out: &mut String, passes: &[Pass], uniforms: &Uniforms, textures: &[TextureBinding]) {
        if !uniforms.members.is_empty() {
            uniforms.write_struct(out);
            _ = writeln!(out, "@group({LOOK_GROUP}) @binding(0) var<uniform> parameters: Parameters;\n");
        }
        for TextureBinding { identifier: name, binding, .. } in textures {
            _ = writeln!(
                out,
                "@group({LOOK_GROUP}) @binding({binding}) var {name}: texture_2d<f32>;\n\
                 @group({LOOK_GROUP}) @binding({}) var sampler_{name}: sampler;\n\n\
                 fn {}(uv: vec2f) -> vec4f {{\n    return textureSample({name}, sampler_{name}, uv);\n}}\n\n\
                 fn {}(uv: vec2f) -> vec4f {{\n    return textureSampleLevel({name}, sampler_{name}, uv, 0.0);\n}}\n",
                binding + 1,
                texture_reader(name, false),
                texture_reader(name, true),
            );
        }
        let blended = passes.iter().any(|pass| pass.state.blend != Blend::Opaque);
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
