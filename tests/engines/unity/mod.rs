//! Compiles each pass of a Unity export against the stand-ins in `urp/`, and draws those that give colour with wgpu.

mod assets;
mod world;

use std::path::Path;

use celgraph::render::{Gpu, create_texture, read_pixels};
use glam::UVec2;
use naga::{Binding, Module, TypeInner};
use serde_json::{Value as Json, json};
use wgpu::{BlendFactor, BufferUsages, CompareFunction, TextureFormat, TextureUsages};

use crate::cases::SIZE;
use crate::stages::hlsl_to_spirv;
use assets::{Assets, Pass};
use world::Numbers;

const COLOR: TextureFormat = TextureFormat::Rgba8UnormSrgb;
const DEPTH: TextureFormat = TextureFormat::Depth32Float;

/// By look, what failed.
pub fn draw(job: &Json, folder: &Path) -> Json {
    let (gpu, mut errors) = (Gpu::headless().unwrap(), json!({}));
    for (index, look) in job["looks"].as_array().unwrap().iter().enumerate() {
        // Forward and Forward+ take turns.
        let lights = ["_CLUSTER_LIGHT_LOOP", "_ADDITIONAL_LIGHTS"][index % 2];
        if let Err(error) = draw_look(&gpu, job, look, lights, folder) {
            errors[look["name"].as_str().unwrap()] = error.into();
        }
    }
    errors
}

fn draw_look(gpu: &Gpu, job: &Json, look: &Json, lights: &str, folder: &Path) -> Result<(), String> {
    let (name, export) = (look["name"].as_str().unwrap(), folder.join("export"));
    let assets = Assets::read(&export, name);
    let mut drawn = Vec::new();
    for pass in &assets.passes {
        let compile = |stage: &str, group: u32| {
            let keywords = [lights, "_MAIN_LIGHT_SHADOWS_CASCADE", "_GBUFFER_NORMALS_OCT"]
                .into_iter()
                .filter(|word| pass.has_keyword(word));
            let flags = format!("--auto-map-bindings --auto-map-locations --resource-set-binding {group}");
            let mut flags: Vec<String> =
                flags.split(' ').map(String::from).chain(keywords.map(|word| format!("-D{word}"))).collect();
            flags.push(format!("-I{}", crate::home().join("urp").display()));
            hlsl_to_spirv(
                &export.join(pass.command("#include").unwrap()[0]),
                pass.command(stage).unwrap()[0],
                group == 0,
                &flags,
            )
        };
        let stages = [compile("#pragma vertex", 0)?, compile("#pragma fragment", 1)?];
        if pass.turn().is_some() {
            let options = naga::front::spv::Options { adjust_coordinate_space: false, ..Default::default() };
            let parse = |binary: &[u8]| {
                naga::front::spv::parse_u8_slice(binary, &options).map_err(|error| error.to_string())
            };
            let mut modules = [parse(&stages[0])?, parse(&stages[1])?];
            modules
                .iter_mut()
                .for_each(|module| naga::compact::compact(module, naga::compact::KeepUnused::No));
            drawn.push((pass, modules, [None, None]));
        }
    }

    for case_name in look["cases"].as_array().unwrap().iter().map(|name| name.as_str().unwrap()) {
        let case = &job["cases"][case_name];
        let mut numbers = assets.values();
        numbers.extend(world::uniforms(case, &job["mesh"]["head"]));
        if case["is_changed"] == true {
            numbers.insert(
                assets.first_color().into(),
                serde_json::from_value(look["change"]["color"].clone()).unwrap(),
            );
        }
        let draw = || draw_case(gpu, &assets, &mut drawn, case, &numbers);
        let pixels = read_pixels(gpu, &gpu.checked(draw).map_err(|problem| problem.to_string())?).unwrap();
        let picture =
            image::imageops::flip_vertical(&image::RgbaImage::from_raw(SIZE, SIZE, pixels).unwrap());
        picture.save(folder.join(format!("pictures/{name}.{case_name}.png"))).unwrap();
    }
    Ok(())
}

/// A pass, its two stages, and its pipelines for a plain and for a mirrored model.
type Drawn<'a> = (&'a Pass, [Module; 2], [Option<wgpu::RenderPipeline>; 2]);

fn draw_case(
    gpu: &Gpu,
    assets: &Assets,
    passes: &mut [Drawn<'_>],
    case: &Json,
    numbers: &Numbers,
) -> wgpu::TextureView {
    let usage = TextureUsages::RENDER_ATTACHMENT | TextureUsages::COPY_SRC;
    let [color, depth] =
        [COLOR, DEPTH].map(|format| create_texture(gpu, UVec2::splat(SIZE), format, usage, [1, 1]));
    let [r, g, b] = serde_json::from_value(case["background"].clone()).unwrap();
    let mut encoder = gpu.device.create_command_encoder(&Default::default());
    let mut drawing = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        color_attachments: &[Some(wgpu::RenderPassColorAttachment {
            view: &color,
            depth_slice: None,
            resolve_target: None,
            ops: wgpu::Operations {
                load: wgpu::LoadOp::Clear(wgpu::Color { r, g, b, a: 1.0 }),
                ..Default::default()
            },
        })],
        depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
            view: &depth,
            depth_ops: Some(Default::default()),
            stencil_ops: None,
        }),
        ..Default::default()
    });
    let paint = (case["is_textured"] == true).then(|| crate::out().join("paint.png"));
    let is_mirrored = case["scale_x"].as_f64().unwrap() < 0.0;
    for (pass, modules, pipelines) in passes {
        let pipeline = pipelines[usize::from(is_mirrored)]
            .get_or_insert_with(|| pipeline(gpu, pass, modules, is_mirrored));
        drawing.set_pipeline(pipeline);
        for (group, module) in (0..).zip(&*modules) {
            let layout = pipeline.get_bind_group_layout(group);
            drawing.set_bind_group(
                group,
                &bind(gpu, &layout, module, assets, numbers, paint.as_deref()),
                &[],
            );
        }
        for (slot, (name, _)) in (0..).zip(vertex_inputs(&modules[0])) {
            let buffer = gpu
                .buffer(BufferUsages::VERTEX, bytemuck::cast_slice(&world::attribute(&case["posed"], name)));
            drawing.set_vertex_buffer(slot, buffer.slice(..));
        }
        drawing.draw(0..case["posed"]["indices"].as_array().unwrap().len() as u32, 0..1);
    }
    drop(drawing);
    gpu.queue.submit([encoder.finish()]);
    color
}

fn vertex_inputs(module: &Module) -> impl Iterator<Item = (&str, u32)> {
    module.entry_points[0].function.arguments.iter().filter_map(|argument| {
        let Some(Binding::Location { location, .. }) = argument.binding else { return None };
        Some((argument.name.as_deref()?.trim_start_matches("input."), location))
    })
}

fn bind(
    gpu: &Gpu,
    layout: &wgpu::BindGroupLayout,
    module: &Module,
    assets: &Assets,
    numbers: &Numbers,
    paint: Option<&Path>,
) -> wgpu::BindGroup {
    enum Bound {
        Buffer(wgpu::Buffer),
        Texture(wgpu::TextureView),
        Sampler(wgpu::Sampler),
    }
    let make = |global: &naga::GlobalVariable| {
        let name = global.name.as_deref().unwrap_or_default();
        match &module.types[global.ty].inner {
            TypeInner::Struct { members, span } => {
                let mut floats = vec![0.0_f32; (*span as usize / 4).next_multiple_of(4)];
                for member in members {
                    let given = numbers.get(member.name.as_deref().unwrap()).map_or(&[][..], Vec::as_slice);
                    floats[member.offset as usize / 4..][..given.len()].copy_from_slice(given);
                }
                Bound::Buffer(gpu.buffer(BufferUsages::UNIFORM, bytemuck::cast_slice(&floats)))
            }
            TypeInner::Image { .. } => Bound::Texture(assets.texture(gpu, name, paint).0),
            _ => Bound::Sampler(assets.texture(gpu, name.trim_start_matches("sampler"), paint).1),
        }
    };
    let globals = module
        .global_variables
        .iter()
        .filter_map(|(_, global)| Some((global.binding?.binding, make(global))));
    let bound: Vec<(u32, Bound)> = globals.collect();
    let entries = bound.iter().map(|(binding, bound)| wgpu::BindGroupEntry {
        binding: *binding,
        resource: match bound {
            Bound::Buffer(buffer) => buffer.as_entire_binding(),
            Bound::Texture(view) => wgpu::BindingResource::TextureView(view),
            Bound::Sampler(sampler) => wgpu::BindingResource::Sampler(sampler),
        },
    });
    gpu.device.create_bind_group(&wgpu::BindGroupDescriptor {
        label: None,
        layout,
        entries: &entries.collect::<Vec<_>>(),
    })
}

/// The stencil and the depth offset are not read.
fn pipeline(gpu: &Gpu, pass: &Pass, modules: &[Module; 2], is_mirrored: bool) -> wgpu::RenderPipeline {
    let [vertex, fragment] = modules.clone().map(|module| {
        let source = wgpu::ShaderSource::Naga(std::borrow::Cow::Owned(module));
        gpu.device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source })
    });
    let attributes: Vec<_> = vertex_inputs(&modules[0])
        .map(|(_, location)| wgpu::vertex_attr_array![location => Float32x4])
        .collect();
    let layout = |attributes| {
        Some(wgpu::VertexBufferLayout { array_stride: 16, step_mode: Default::default(), attributes })
    };
    let buffers: Vec<_> = attributes.iter().map(|one| layout(&one[..])).collect();
    let component = |words: &[&str]| {
        let [src_factor, dst_factor] = [words[0], words[1]].map(|word| match word {
            "Zero" => BlendFactor::Zero,
            "One" => BlendFactor::One,
            "DstColor" => BlendFactor::Dst,
            "OneMinusSrcAlpha" => BlendFactor::OneMinusSrcAlpha,
            _ => panic!("there is no factor {word}"),
        });
        wgpu::BlendComponent { src_factor, dst_factor, operation: wgpu::BlendOperation::Add }
    };
    let target = wgpu::ColorTargetState {
        format: COLOR,
        blend: pass
            .command("Blend")
            .map(|words| wgpu::BlendState { color: component(&words), alpha: component(&words[2..]) }),
        write_mask: if pass.command("ColorMask").is_some() {
            wgpu::ColorWrites::empty()
        } else {
            wgpu::ColorWrites::ALL
        },
    };
    let word = |command: &str| pass.command(command).unwrap()[0];
    gpu.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: None,
        layout: None,
        vertex: wgpu::VertexState {
            module: &vertex,
            entry_point: None,
            compilation_options: Default::default(),
            buffers: &buffers,
        },
        fragment: Some(wgpu::FragmentState {
            module: &fragment,
            entry_point: None,
            compilation_options: Default::default(),
            targets: &[Some(target)],
        }),
        primitive: wgpu::PrimitiveState {
            front_face: if is_mirrored { wgpu::FrontFace::Cw } else { wgpu::FrontFace::Ccw },
            cull_mode: (word("Cull") != "Off")
                .then(|| if word("Cull") == "Back" { wgpu::Face::Back } else { wgpu::Face::Front }),
            ..Default::default()
        },
        depth_stencil: Some(wgpu::DepthStencilState {
            format: DEPTH,
            depth_write_enabled: Some(word("ZWrite") == "On"),
            depth_compare: Some(match word("ZTest") {
                "Less" => CompareFunction::Greater,
                "LEqual" => CompareFunction::GreaterEqual,
                other => panic!("no look here has the depth test {other}"),
            }),
            stencil: Default::default(),
            bias: Default::default(),
        }),
        multisample: Default::default(),
        multiview_mask: None,
        cache: None,
    })
}
