use std::borrow::Cow;
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

use rustc_hash::{FxHashMap, FxHashSet};
use wgpu::{BindGroupLayout, BindingType};

use super::effects::buffer_format;
use super::uniforms::Frame;
use super::{DEPTH_FORMAT, GEOMETRY_FORMAT, Gpu, LINEAR_FORMAT, SHADOW_FORMAT, create_texture};
use crate::compile::{Compiled, FIRST_BUFFER_BINDING, FIRST_FURTHER_LOCATION, Pass, Role, Samples, samples};
use crate::document::Problem;
use crate::look::{BlendFactor, Compare, Cull, RenderState, Stencil, StencilWrite};
use crate::mesh::Vertex;
use crate::value::Attribute;

const UNIFORM: BindingType = BindingType::Buffer {
    ty: wgpu::BufferBindingType::Uniform,
    has_dynamic_offset: false,
    min_binding_size: None,
};

const fn texture(sample_type: wgpu::TextureSampleType) -> BindingType {
    BindingType::Texture { sample_type, view_dimension: wgpu::TextureViewDimension::D2, multisampled: false }
}

/// The bind groups that do not depend on the look.
pub struct Layouts {
    frame: BindGroupLayout,
    pub draw: BindGroupLayout,
    pub shadows: BindGroupLayout,
    pub light: BindGroupLayout,
    pub corners: BindGroupLayout,
    /// One texel of background.
    no_geometry: OnceLock<wgpu::TextureView>,
}

impl Layouts {
    pub fn new(gpu: &Gpu) -> Self {
        let map = BindingType::Texture {
            sample_type: wgpu::TextureSampleType::Depth,
            view_dimension: wgpu::TextureViewDimension::D2Array,
            multisampled: false,
        };
        let corners = BindingType::Buffer {
            ty: wgpu::BufferBindingType::Storage { read_only: true },
            has_dynamic_offset: false,
            min_binding_size: None,
        };
        Self {
            frame: group_layout(gpu, [UNIFORM, texture(wgpu::TextureSampleType::Uint)]),
            light: group_layout(gpu, [UNIFORM]),
            corners: group_layout(gpu, [corners]),
            no_geometry: OnceLock::new(),
            // No shader reads the third. It takes the place of a pipeline's fourth uniform buffer, on which
            // lavapipe 22.3 crashes if a shader branches on one of its values.
            draw: group_layout(gpu, [UNIFORM; 3]),
            shadows: group_layout(
                gpu,
                [UNIFORM, map, BindingType::Sampler(wgpu::SamplerBindingType::Comparison)],
            ),
        }
    }

    pub fn frame_group(
        &self,
        gpu: &Gpu,
        frame: &Frame,
        geometry: Option<&wgpu::TextureView>,
    ) -> wgpu::BindGroup {
        let background = || {
            create_texture(
                gpu,
                glam::UVec2::ONE,
                GEOMETRY_FORMAT,
                wgpu::TextureUsages::TEXTURE_BINDING,
                [1, 1],
            )
        };
        let geometry = geometry.unwrap_or_else(|| self.no_geometry.get_or_init(background));
        let frame = gpu.buffer(wgpu::BufferUsages::UNIFORM, bytemuck::bytes_of(frame));
        gpu.bind_group(&self.frame, [frame.as_entire_binding(), wgpu::BindingResource::TextureView(geometry)])
    }
}

fn group_layout(gpu: &Gpu, types: impl IntoIterator<Item = BindingType>) -> BindGroupLayout {
    let visibility = wgpu::ShaderStages::VERTEX_FRAGMENT;
    let entry = |(ty, binding)| wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None };
    let entries: Vec<_> = types.into_iter().zip(0..).map(entry).collect();
    gpu.device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries: &entries })
}

/// One module, and the pipelines made from it so far. Materials that differ only in state share it.
pub struct Shader {
    module: wgpu::ShaderModule,
    /// By entry point.
    pub samples: Vec<(String, Samples)>,
    layouts: Layouts,
    pub look_layout: BindGroupLayout,
    pub screen_layout: BindGroupLayout,
    pipelines: Mutex<FxHashMap<Pass, wgpu::RenderPipeline>>,
}

impl Shader {
    pub fn new(gpu: &Gpu, compiled: &Compiled) -> Result<Self, Problem> {
        super::limits::check(compiled, &gpu.device.limits())?;
        let module = compiled.validate()?;
        let (samples, source) = (samples(&module), wgpu::ShaderSource::Naga(Cow::Owned(module)));
        let [filtered, unfiltered] =
            [true, false].map(|filterable| texture(wgpu::TextureSampleType::Float { filterable }));
        let pictures =
            std::iter::repeat_n(unfiltered, FIRST_BUFFER_BINDING as usize - 1 + compiled.buffers.len());
        let sampler = BindingType::Sampler(wgpu::SamplerBindingType::Filtering);
        let textures = std::iter::repeat_n([filtered, sampler], compiled.textures.len()).flatten();
        gpu.checked(|| Self {
            module: gpu
                .device
                .create_shader_module(wgpu::ShaderModuleDescriptor { label: Some("look"), source }),
            samples,
            layouts: Layouts::new(gpu),
            look_layout: group_layout(gpu, std::iter::once(UNIFORM).chain(textures)),
            screen_layout: group_layout(gpu, std::iter::once(UNIFORM).chain(pictures)),
            pipelines: Mutex::default(),
        })
    }

    /// `None` unless all are built.
    pub fn pipelines(&self, passes: &[Pass]) -> Option<Vec<(Pass, wgpu::RenderPipeline)>> {
        passes.iter().map(|pass| Some((*pass, self.built().get(&key(pass))?.clone()))).collect()
    }

    /// One pass for each pipeline that is still to be built.
    pub fn lacking<'a>(&self, passes: impl Iterator<Item = &'a Pass>) -> Vec<Pass> {
        let keys: FxHashSet<Pass> = passes.map(key).collect();
        keys.into_iter().filter(|key| !self.built().contains_key(key)).collect()
    }

    pub fn pipeline_count(&self) -> usize {
        self.built().len()
    }

    fn built(&self) -> MutexGuard<'_, FxHashMap<Pass, wgpu::RenderPipeline>> {
        self.pipelines.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn build(&self, gpu: &Gpu, compiled: &Compiled, pass: &Pass, samples: u32) -> Result<(), Problem> {
        let Layouts { frame, draw, shadows, light, corners, .. } = &self.layouts;
        let of_pass = match pass.role {
            Role::Depth | Role::Surface => compiled.is_shadowed.then_some(shadows),
            Role::Lines => Some(corners),
            Role::Shadow => Some(light),
            role => role.is_on_screen().then_some(&self.screen_layout),
        };
        let groups =
            &[Some(frame), (!pass.role.is_on_screen()).then_some(draw), Some(&self.look_layout), of_pass];
        let built =
            gpu.checked(|| pipeline(gpu, &self.module, groups, &compiled.attributes, pass, samples, true))?;
        self.built().insert(key(pass), built);
        Ok(())
    }
}

/// Without what is not part of a pipeline.
fn key(&Pass { role, state }: &Pass) -> Pass {
    let RenderState { cull, blend, depth_test, depth_write, depth_offset, stencil, .. } = state;
    let stencil = Stencil { reference: 0, ..stencil };
    Pass {
        role,
        state: RenderState {
            cull,
            blend,
            depth_test,
            depth_write,
            depth_offset,
            stencil,
            ..RenderState::default()
        },
    }
}

/// For each layer of the shadow map, the pipeline of all surfaces without holes.
pub fn solid_casters(gpu: &Gpu, layouts: &Layouts) -> [wgpu::RenderPipeline; 2] {
    let module =
        gpu.device.create_shader_module(wgpu::include_wgsl!("../../shaders/viewport/solid_caster.wgsl"));
    Pass::shadow_passes().map(|pass| {
        pipeline(gpu, &module, &[None, Some(&layouts.draw), None, Some(&layouts.light)], &[], &pass, 1, false)
    })
}

fn pipeline(
    gpu: &Gpu,
    module: &wgpu::ShaderModule,
    bind_group_layouts: &[Option<&BindGroupLayout>],
    further: &[Attribute],
    &Pass { role, state }: &Pass,
    samples: u32,
    has_fragment_stage: bool,
) -> wgpu::RenderPipeline {
    let layout = gpu
        .device
        .create_pipeline_layout(&wgpu::PipelineLayoutDescriptor { bind_group_layouts, ..Default::default() });
    let base = wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32x3, 2 => Float32x3, 3 => Float32x2, 4 => Float32x4];
    // Each takes four floats, of which a shader may read fewer.
    let further: Vec<_> = (0..further.len() as u32)
        .map(|at| wgpu::VertexAttribute {
            format: wgpu::VertexFormat::Float32x4,
            offset: 16 * u64::from(at),
            shader_location: FIRST_FURTHER_LOCATION + at,
        })
        .collect();
    let buffers =
        [(size_of::<Vertex>(), &base[..]), (16 * further.len(), &further)].map(|(stride, attributes)| {
            Some(wgpu::VertexBufferLayout {
                array_stride: stride as u64,
                step_mode: wgpu::VertexStepMode::Vertex,
                attributes,
            })
        });

    let blend = state.blend.factors().map(|factors| {
        let [color, alpha] = factors.map(blend_component);
        wgpu::BlendState { color, alpha }
    });
    let write_mask = if role.writes_color() { wgpu::ColorWrites::ALL } else { wgpu::ColorWrites::empty() };
    let (color_format, depth_format, count) = match role {
        Role::Shadow => (None, Some(SHADOW_FORMAT), 1),
        Role::Geometry => (Some(GEOMETRY_FORMAT), Some(DEPTH_FORMAT), 1),
        Role::Source(kind, _) | Role::Spread(kind) => (Some(buffer_format(kind)), None, 1),
        Role::Screen => (Some(LINEAR_FORMAT), None, 1),
        _ => (Some(LINEAR_FORMAT), Some(DEPTH_FORMAT), samples),
    };
    let target = color_format.map(|format| Some(wgpu::ColorTargetState { format, blend, write_mask }));
    let buffer_count =
        if role == Role::Lines || role.is_on_screen() { 0 } else { 1 + usize::from(!further.is_empty()) };
    let [vertex_entry, fragment_entry] = &role.entry_points();
    let (constant, slope_scale) = state.depth_bias();
    gpu.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: Some(role.name()),
        layout: Some(&layout),
        vertex: wgpu::VertexState {
            module,
            entry_point: Some(vertex_entry),
            compilation_options: Default::default(),
            buffers: &buffers[..buffer_count],
        },
        fragment: has_fragment_stage.then(|| wgpu::FragmentState {
            module,
            entry_point: Some(fragment_entry),
            compilation_options: Default::default(),
            targets: target.as_slice(),
        }),
        primitive: wgpu::PrimitiveState {
            cull_mode: match state.cull {
                Cull::Back => Some(wgpu::Face::Back),
                Cull::Front => Some(wgpu::Face::Front),
                Cull::None => None,
            },
            ..Default::default()
        },
        depth_stencil: depth_format.map(|format| wgpu::DepthStencilState {
            format,
            depth_write_enabled: Some(state.depth_write),
            depth_compare: Some(compare_function(state.depth_test)),
            stencil: stencil_state(state.stencil),
            bias: wgpu::DepthBiasState { constant, slope_scale, clamp: 0.0 },
        }),
        multisample: wgpu::MultisampleState { count, ..Default::default() },
        multiview_mask: None,
        cache: None,
    })
}

fn compare_function(compare: Compare) -> wgpu::CompareFunction {
    match compare {
        Compare::LessEqual => wgpu::CompareFunction::LessEqual,
        Compare::Less => wgpu::CompareFunction::Less,
        Compare::Equal => wgpu::CompareFunction::Equal,
        Compare::NotEqual => wgpu::CompareFunction::NotEqual,
        Compare::Greater => wgpu::CompareFunction::Greater,
        Compare::GreaterEqual => wgpu::CompareFunction::GreaterEqual,
        Compare::Always => wgpu::CompareFunction::Always,
        Compare::Never => wgpu::CompareFunction::Never,
    }
}

fn stencil_state(stencil: Stencil) -> wgpu::StencilState {
    let [pass_op, depth_fail_op] = [stencil.pass, stencil.depth_fail].map(|write| match write {
        StencilWrite::Keep => wgpu::StencilOperation::Keep,
        StencilWrite::Replace => wgpu::StencilOperation::Replace,
        StencilWrite::Zero => wgpu::StencilOperation::Zero,
        StencilWrite::Invert => wgpu::StencilOperation::Invert,
        StencilWrite::IncrementClamp => wgpu::StencilOperation::IncrementClamp,
        StencilWrite::DecrementClamp => wgpu::StencilOperation::DecrementClamp,
    });
    let face = wgpu::StencilFaceState {
        compare: compare_function(stencil.test),
        pass_op,
        depth_fail_op,
        ..Default::default()
    };
    wgpu::StencilState {
        front: face,
        back: face,
        read_mask: stencil.read_mask.into(),
        write_mask: stencil.write_mask.into(),
    }
}

fn blend_component(factors: [BlendFactor; 2]) -> wgpu::BlendComponent {
    let [src_factor, dst_factor] = factors.map(|factor| match factor {
        BlendFactor::Zero => wgpu::BlendFactor::Zero,
        BlendFactor::One => wgpu::BlendFactor::One,
        BlendFactor::OneMinusSourceAlpha => wgpu::BlendFactor::OneMinusSrcAlpha,
        BlendFactor::Destination => wgpu::BlendFactor::Dst,
    });
    wgpu::BlendComponent { src_factor, dst_factor, operation: wgpu::BlendOperation::Add }
}
