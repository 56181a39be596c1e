//! The JSON that tells a program how to draw with an exported module. Its terms are WebGPU's.
//!
//! Layouts are read from naga's view of the module itself, so they cannot drift from it.

use std::collections::BTreeMap;

use naga::common::wgsl::TypeContext;
use naga::{Binding, Handle, Module, StructMember, TypeInner};
use serde_json::{Value as Json, json};

use super::images::ImageFile;
use super::subject::Material;
use crate::compile::{
    Buffer, BufferKind, Compiled, FIRST_BUFFER_BINDING, LOOK_GROUP, MaterialAlpha, PASS_GROUP, Pass, Role,
    TextureBinding,
};
use crate::document::Place;
use crate::look::{BlendFactor, Look, Stencil};
use crate::value::{Filter, Storage, Type, Wrap};

const GENERATOR: &str = "celgraph";
const VERSION: u32 = 1;

/// A manifest with these keys after its first two.
pub fn start(keys: Json) -> Json {
    let first = [("generator".to_owned(), GENERATOR.into()), ("version".to_owned(), VERSION.into())];
    Json::Object(
        first
            .into_iter()
            .chain(keys.as_object().into_iter().flatten().map(|(key, value)| (key.clone(), value.clone())))
            .collect(),
    )
}

pub fn finish(mut manifest: Json, files: &[(String, Vec<u8>)]) -> String {
    manifest["checksums"] = files.iter().map(|(path, contents)| (path, checksum(contents))).collect();
    format!("{manifest:#}\n")
}

/// The caller fills in `shader`, or adds the stages.
pub fn of_module(material: &Material<'_>, module: &Module) -> Json {
    let (look, compiled) = (material.of.look, &material.compiled);
    let uniforms =
        module.global_variables.iter().filter(|(_, global)| global.space == naga::AddressSpace::Uniform);
    let mut uniforms: Vec<_> = uniforms
        .filter_map(|(_, global)| Some((global.binding?, global)))
        .filter(|(at, _)| at.group != PASS_GROUP)
        .collect();
    uniforms.sort_by_key(|(binding, _)| binding.group);
    let uniforms = uniforms.into_iter().map(|(binding, global)| {
        json!({
            "name": global.name,
            "group": binding.group,
            "binding": binding.binding,
            "size": module.types[global.ty].inner.size(module.to_ctx()).next_multiple_of(16),
            "members": members(module, global.ty),
        })
    });
    start(json!({
        "shader": null,
        "output": "linear-premultiplied",
        "order": look.state.order,
        "shadows": {
            "casts": look.state.casts_shadows,
            "receives": look.state.receives_shadows,
            "self": look.state.self_shadows,
        },
        "passes": compiled.passes.iter().filter(|pass| !pass.role.is_on_screen()).map(pass).collect::<Json>(),
        "geometry": module.global_variables.iter().find(|(_, global)| global.name.as_deref() == Some("geometry_buffer")).and_then(|(_, global)| global.binding).map(|at| json!({ "group": at.group, "binding": at.binding, "format": "rgba32uint" })),
        "screen": screen(compiled),
        "vertex_layout": vertex_layout(module),
        "uniforms": uniforms.collect::<Json>(),
        "parameters": parameters(look, compiled),
        "textures": compiled.textures.iter().zip(&material.images).map(texture).collect::<Json>(),
    }))
}

/// A scene's material: what it puts in place of the defaults in the manifest of its shader.
pub fn material(material: &Material<'_>, manifest: &str) -> Json {
    let Material { of, compiled, images } = material;
    let (model, name) = of.worn_by.clone().unzip();
    json!({
        "id": of.name,
        "model": model,
        "material": name,
        "manifest": manifest,
        "material_color": numbers(&of.color),
        "painted": of.is_painted,
        "alpha": of.alpha.map(|alpha| match alpha {
            MaterialAlpha::Cut(slot) | MaterialAlpha::Blend(slot) => json!({ "slot": slot, "cutoff": of.cutoff }),
        }),
        "parameters": parameters(of.look, compiled),
        "textures": compiled.textures.iter().zip(images).map(texture).collect::<Json>(),
    })
}

/// The files that a manifest of ours was exported with, and their checksums at the time.
pub fn checksums(json: &[u8]) -> Option<BTreeMap<String, u32>> {
    let mut manifest: Json =
        serde_json::from_slice(json).ok().filter(|json: &Json| json["generator"] == GENERATOR)?;
    serde_json::from_value(manifest["checksums"].take()).ok()
}

/// Carriage returns do not count, since git on Windows adds them.
pub fn checksum(contents: &[u8]) -> u32 {
    let mut hasher = crc32fast::Hasher::new();
    contents.split(|&byte| byte == b'\r').for_each(|part| hasher.update(part));
    hasher.finalize()
}

fn struct_members(module: &Module, ty: Handle<naga::Type>) -> &[StructMember] {
    match &module.types[ty].inner {
        TypeInner::Struct { members, .. } => members,
        _ => &[],
    }
}

fn members(module: &Module, ty: Handle<naga::Type>) -> Json {
    let describe = |member: &StructMember| {
        let inner = &module.types[member.ty].inner;
        let mut json = json!({ "name": member.name, "offset": member.offset });
        json["type"] = module
            .to_ctx()
            .type_resolution_to_string(&naga::proc::TypeResolution::Value(inner.clone()))
            .into();
        if let &TypeInner::Array { base, size: naga::ArraySize::Constant(count), stride } = inner {
            json["count"] = count.get().into();
            json["stride"] = stride.into();
            if !struct_members(module, base).is_empty() {
                json["members"] = members(module, base);
            }
        }
        json
    };
    struct_members(module, ty).iter().map(describe).collect()
}

fn vertex_layout(module: &Module) -> Json {
    let [name, _] = Role::Surface.entry_points();
    let vertex = module.entry_points.iter().find(|entry| entry.name == name);
    let inputs =
        vertex.iter().flat_map(|entry| &entry.function.arguments).flat_map(|a| struct_members(module, a.ty));
    let mut attributes = Vec::new();
    let mut offset = 0;
    for input in inputs {
        if let Some(Binding::Location { location, .. }) = input.binding {
            let size = module.types[input.ty].inner.size(module.to_ctx());
            let format = format!("float32x{}", size / 4);
            attributes.push(
                json!({ "name": input.name, "location": location, "format": format, "offset": offset }),
            );
            offset += size;
        }
    }
    json!({ "stride": offset, "attributes": attributes })
}

/// For the enums whose variants are named as in WebGPU: `LessEqual` is `less-equal`.
pub fn term(variant: impl std::fmt::Debug) -> String {
    let name = format!("{variant:?}");
    let marked =
        name.chars().flat_map(|c| c.is_uppercase().then_some('-').into_iter().chain(c.to_lowercase()));
    marked.skip(1).collect()
}

pub fn pass(pass: &Pass) -> Json {
    let component = |[source, destination]: [BlendFactor; 2]| {
        let [source, destination] = [source, destination].map(|factor| match factor {
            BlendFactor::Zero => "zero",
            BlendFactor::One => "one",
            BlendFactor::OneMinusSourceAlpha => "one-minus-src-alpha",
            BlendFactor::Destination => "dst",
        });
        json!({ "operation": "add", "src_factor": source, "dst_factor": destination })
    };
    let [vertex_entry, fragment_entry] = pass.role.entry_points();
    let (depth_bias, depth_bias_slope_scale) = pass.state.depth_bias();
    let stencil = Some(pass.state.stencil).filter(|stencil| *stencil != Stencil::default()).map(|stencil| {
        json!({
            "reference": stencil.reference,
            "compare": term(stencil.test),
            "pass_op": term(stencil.pass),
            "depth_fail_op": term(stencil.depth_fail),
            "read_mask": stencil.read_mask,
            "write_mask": stencil.write_mask,
        })
    });
    json!({
        "name": pass.role.name(),
        "draws": if pass.role == Role::Lines { "edges" } else { "mesh" },
        "target": if pass.role == Role::Geometry { "geometry" } else { "color" },
        "vertex_entry": vertex_entry,
        "fragment_entry": fragment_entry,
        "topology": "triangle-list",
        "front_face": "ccw",
        "cull_mode": term(pass.state.cull),
        "depth_compare": term(pass.state.depth_test),
        "depth_write": pass.state.depth_write,
        "depth_bias": depth_bias,
        "depth_bias_slope_scale": depth_bias_slope_scale,
        "stencil": stencil,
        "color_write": pass.role.writes_color(),
        "blend": pass.state.blend.factors().map(|[color, alpha]| json!({ "color": component(color), "alpha": component(alpha) })),
    })
}

pub fn screen(compiled: &Compiled) -> Option<Json> {
    compiled.passes.iter().find(|pass| pass.role == Role::Screen)?;
    let describe = |(buffer, index): (&Buffer, u8)| {
        let [source, spread] = [Role::Source(buffer.kind, index), Role::Spread(buffer.kind)];
        json!({
            "kind": spread.name(),
            "binding": FIRST_BUFFER_BINDING + u32::from(index),
            "format": if buffer.kind == BufferKind::Flood { "rgba32float" } else { "rgba16float" },
            "source_entry": source.entry_points()[1],
            "step_entry": spread.entry_points()[1],
            "reach": numbers(&[buffer.reach])[0],
            "parameter": buffer.parameter,
        })
    };
    let [vertex_entry, fragment_entry] = Role::Screen.entry_points();
    Some(json!({
        "vertex_entry": vertex_entry,
        "fragment_entry": fragment_entry,
        "buffers": compiled.buffers.iter().zip(0..).map(describe).collect::<Json>(),
    }))
}

/// The shortest decimals that give these `f32`s, not their long expansions as `f64`.
pub fn numbers(numbers: &[f32]) -> Json {
    numbers.iter().map(|number| number.to_string().parse::<f64>().ok()).collect()
}

fn parameters(look: &Look, compiled: &Compiled) -> Json {
    let described = compiled.uniforms.members.iter().filter_map(|member| {
        let Place::Parameter(name) = &member.place else { return None };
        let parameter = look.parameters.get(name)?;
        Some(json!({
            "name": name,
            "section": parameter.section,
            "kind": kind(parameter.value.ty()),
            "range": parameter.range.map(|range| numbers(&<[f32; 2]>::from(range))),
            "member": member.identifier,
            "offset": member.offset,
            "default": numbers(compiled.uniforms.numbers_of(member)),
        }))
    });
    described.collect()
}

pub fn kind(ty: Type) -> &'static str {
    match ty {
        Type::Bool => "switch",
        Type::Float => "number",
        Type::Color => "color",
        Type::Ramp => "ramp",
        Type::Curve => "curve",
        _ => "vector",
    }
}

pub fn format(storage: Option<Storage>) -> &'static str {
    match storage {
        Some(Storage::Bytes) => "rgba8unorm",
        Some(Storage::SrgbBytes) => "rgba8unorm-srgb",
        Some(Storage::HalfFloats) | None => "rgba16float",
    }
}

pub fn texture((binding, file): (&TextureBinding, &Option<ImageFile>)) -> Json {
    let filter = binding.texture.filter.unwrap_or_default();
    json!({
        "name": binding.identifier,
        "parameter": if let Place::Parameter(name) = &binding.place { Some(name) } else { None },
        "slot": binding.texture.slot,
        "group": LOOK_GROUP,
        "binding": binding.binding,
        "sampler_binding": binding.binding + 1,
        "file": file.as_ref().map(|file| &file.path),
        "format": format(file.as_ref().map(|file| file.storage)),
        "neutral": numbers(&binding.neutral),
        "color_space": if binding.is_data() { "linear" } else { "srgb" },
        "address_mode": match binding.texture.wrap.unwrap_or_default() {
            Wrap::Repeat => "repeat",
            Wrap::Clamp => "clamp-to-edge",
            Wrap::Mirror => "mirror-repeat",
        },
        "filter": if filter == Filter::Linear { "linear" } else { "nearest" },
        "mipmaps": filter == Filter::Linear,
    })
}
