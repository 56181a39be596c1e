//! Each entry point of a module as a file of GLSL, HLSL, MSL or SPIR-V, by naga.

use std::error::Error;

use naga::back::{glsl, hlsl, msl, spv};
use naga::compact::{KeepUnused, compact};
use naga::valid::{Capabilities, ModuleInfo, ValidationFlags, Validator};
use naga::{AddressSpace, Module, ResourceBinding, ShaderStage, TypeInner};
use rayon::prelude::*;
use serde_json::{Value as Json, json};

use super::declarations::{Declarations, rewrite, text_at};
use super::{Export, Target};
use crate::document::Problem;

/// The first with storage buffers, which the pass of back-face lines reads.
const GLSL_VERSION: u16 = 430;

type Outcome<T> = Result<T, Box<dyn Error + Send + Sync>>;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Uniform,
    Texture,
    Sampler,
    Storage,
}

/// Where a binding lies in a language without bind groups.
struct Slot {
    name: String,
    at: ResourceBinding,
    kind: Kind,
    number: u8,
}

pub fn write(
    module: &Module,
    name: &str,
    target: Target,
    manifest: &mut Json,
    export: &mut Export,
) -> Result<(), Problem> {
    let slots = slots(module);
    let stages =
        (0..module.entry_points.len()).into_par_iter().map(|index| stage(module, index, target, &slots));
    let stages = stages.collect::<Outcome<Vec<_>>>();
    let stages = stages.map_err(|error| {
        Problem::new(format!("the shader cannot be written as {}: {error}", target.title()))
    })?;
    for (entry, contents) in module.entry_points.iter().zip(stages) {
        let (ending, extension) = if entry.stage == ShaderStage::Vertex {
            ("_vertex_main", "vert")
        } else {
            ("_fragment_main", "frag")
        };
        let language = match target {
            Target::Hlsl => ".hlsl",
            Target::Msl => ".metal",
            Target::Spirv => ".spv",
            _ => "",
        };
        let path = format!("{name}.{}.{extension}{language}", entry.name.trim_end_matches(ending));
        export.add(&path, contents);
        manifest["stages"][&entry.name] = path.into();
    }
    if target != Target::Spirv {
        let describe = |slot: &Slot| json!({ "name": slot.name, "group": slot.at.group, "binding": slot.at.binding, "slot": slot.number });
        manifest["slots"] = slots.iter().map(describe).collect();
    }
    Ok(())
}

/// Uniform buffers and textures count from 0. A sampler has its texture's number, and the storage buffer one that is
/// free among both, since HLSL counts it with textures and MSL with buffers.
fn slots(module: &Module) -> Vec<Slot> {
    let mut slots = Vec::new();
    for (_, global) in module.global_variables.iter() {
        let kind = match (global.space, &module.types[global.ty].inner) {
            (AddressSpace::Uniform, _) => Kind::Uniform,
            (_, TypeInner::Image { .. }) => Kind::Texture,
            (_, TypeInner::Sampler { .. }) => Kind::Sampler,
            _ => Kind::Storage,
        };
        let name = global.name.clone().unwrap_or_default();
        slots.extend(global.binding.map(|at| Slot { name, at, kind, number: 0 }));
    }
    slots.sort_by_key(|slot| (slot.kind == Kind::Storage, slot.at));
    let (mut uniforms, mut textures) = (0, 0);
    for slot in &mut slots {
        slot.number = match slot.kind {
            Kind::Uniform => uniforms,
            Kind::Texture => textures,
            Kind::Sampler => textures - 1,
            Kind::Storage => uniforms.max(textures),
        };
        uniforms += u8::from(slot.kind == Kind::Uniform);
        textures += u8::from(slot.kind == Kind::Texture);
    }
    slots
}

fn stage(whole: &Module, index: usize, target: Target, slots: &[Slot]) -> Outcome<Vec<u8>> {
    let mut module = whole.clone();
    module.entry_points = vec![module.entry_points.swap_remove(index)];
    compact(&mut module, KeepUnused::No);
    let info = Validator::new(ValidationFlags::empty(), Capabilities::default()).validate(&module)?;
    // Passes use group 3 in different ways, so only the name tells which binding is meant.
    let is_used = |slot: &&Slot| {
        module.global_variables.iter().any(|(_, global)| global.name.as_ref() == Some(&slot.name))
    };
    let used: Vec<&Slot> = slots.iter().filter(is_used).collect();
    Ok(match target {
        Target::Glsl => as_glsl(&module, &info, &used)?.into_bytes(),
        Target::Hlsl => as_hlsl(&module, &info, &used)?.into_bytes(),
        Target::Msl => as_msl(&module, &info, &used)?.into_bytes(),
        _ => {
            let options =
                spv::Options { flags: spv::WriterFlags::ADJUST_COORDINATE_SPACE, ..Default::default() };
            spv::write_vec(&module, &info, &options, None)?.into_iter().flat_map(u32::to_le_bytes).collect()
        }
    })
}

fn as_glsl(module: &Module, info: &ModuleInfo, used: &[&Slot]) -> Outcome<String> {
    let options = glsl::Options {
        version: glsl::Version::Desktop(GLSL_VERSION),
        writer_flags: glsl::WriterFlags::ADJUST_COORDINATE_SPACE,
        binding_map: used.iter().map(|slot| (slot.at, slot.number)).collect(),
        ..Default::default()
    };
    let entry = &module.entry_points[0];
    let stage =
        glsl::PipelineOptions { shader_stage: entry.stage, entry_point: entry.name.clone(), multiview: None };
    let mut text = String::new();
    glsl::Writer::new(&mut text, module, info, &options, &stage, Default::default())?.write()?;
    // OpenGL allows this only on outputs.
    Ok(text.replace("invariant gl_FragCoord;\n", ""))
}

fn as_hlsl(module: &Module, info: &ModuleInfo, used: &[&Slot]) -> Outcome<String> {
    let register = |slot: &Slot| hlsl::BindTarget { register: slot.number.into(), ..Default::default() };
    let options = hlsl::Options {
        binding_map: used.iter().map(|slot| (slot.at, register(slot))).collect(),
        force_loop_bounding: false,
        ..Default::default()
    };
    let mut text = String::new();
    hlsl::Writer::new(&mut text, &options, &Default::default()).write(module, info, None)?;

    // naga looks samplers up in heaps of its own, which no other program has.
    let mut declarations = Declarations::parse(&with_listed_zeros(&text));
    declarations.0.retain(|name, _| !name.starts_with("naga") || name.starts_with("naga_"));
    for (name, text) in &mut declarations.0 {
        let is_it = |slot: &&Slot| slot.kind == Kind::Sampler && slot.name == name.trim_end_matches('_');
        if let Some(slot) = used.iter().copied().find(is_it) {
            *text = format!("SamplerState {name} : register(s{});\n\n", slot.number);
        }
    }
    Ok(declarations.text())
}

/// glslang cannot cast 0 to an array, as naga's HLSL does for a new variable.
pub fn with_listed_zeros(hlsl: &str) -> String {
    rewrite(hlsl, |tokens, at| match std::array::from_fn(|ahead| text_at(tokens, at + ahead)) {
        ["=", "(", element, "[", count, "]", ")", "0"] => {
            Some((format!("= {{ {} }}", vec![format!("({element})0"); count.parse().ok()?].join(", ")), 8))
        }
        _ => None,
    })
}

fn as_msl(module: &Module, info: &ModuleInfo, used: &[&Slot]) -> Outcome<String> {
    let target = |slot: &Slot| match slot.kind {
        Kind::Texture => msl::BindTarget { texture: Some(slot.number), ..Default::default() },
        Kind::Sampler => msl::BindTarget {
            sampler: Some(msl::BindSamplerTarget::Resource(slot.number)),
            ..Default::default()
        },
        Kind::Uniform | Kind::Storage => msl::BindTarget { buffer: Some(slot.number), ..Default::default() },
    };
    let resources = msl::EntryPointResources {
        resources: used.iter().map(|slot| (slot.at, target(slot))).collect(),
        sizes_buffer: used.iter().find(|slot| slot.kind == Kind::Storage).map(|slot| slot.number + 1),
        ..Default::default()
    };
    let options = msl::Options {
        lang_version: (2, 1),
        per_entry_point_map: [(module.entry_points[0].name.clone(), resources)].into(),
        fake_missing_bindings: false,
        force_loop_bounding: false,
        ..Default::default()
    };
    let (text, written) = msl::write_string(module, info, &options, &Default::default())?;
    written.entry_point_names.into_iter().collect::<Result<Vec<_>, _>>()?;
    Ok(text)
}
