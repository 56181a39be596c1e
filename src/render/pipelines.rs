use std::borrow::Cow;

use super::{DEPTH_FORMAT, Gpu, LINEAR_FORMAT};
use crate::compile::{Compiled, Pass};
use crate::document::Problem;
use crate::look::{BlendFactor, Cull, DepthTest};
use crate::mesh::Vertex;

/// One pipeline for each pass of a look.
pub struct Pipelines {
    pub passes: Vec<wgpu::RenderPipeline>,
    /// Of the groups for the frame and for a draw, each one uniform buffer.
    pub uniform_layout: wgpu::BindGroupLayout,
    pub look_layout: wgpu::BindGroupLayout,
}

impl Pipelines {
    pub fn build(gpu: &Gpu, compiled: &Compiled, samples: u32) -> Result<Self, Problem> {
        let validated = compiled.validate()?;
        gpu.checked(|| {
            let source = wgpu::ShaderSource::Naga(Cow::Owned(validated));
            let module =
                gpu.device.create_shader_module(wgpu::ShaderModuleDescriptor { label: Some("look"), source });
            let uniform_layout = group_layout(gpu, 0);
            let look_layout = group_layout(gpu, compiled.textures.len());
            let layout = gpu.device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
                bind_group_layouts: &[Some(&uniform_layout), Some(&uniform_layout), Some(&look_layout)],
                ..Default::default()
            });
            let passes =
                compiled.passes.iter().map(|pass| pipeline(gpu, &module, &layout, pass, samples)).collect();
            Self { passes, uniform_layout, look_layout }
        })
    }
}

/// A uniform buffer, then a texture and a sampler for each texture.
fn group_layout(gpu: &Gpu, textures: usize) -> wgpu::BindGroupLayout {
    let uniform = wgpu::BindingType::Buffer {
        ty: wgpu::BufferBindingType::Uniform,
        has_dynamic_offset: false,
        min_binding_size: None,
    };
    let texture = wgpu::BindingType::Texture {
        sample_type: wgpu::TextureSampleType::Float { filterable: true },
        view_dimension: wgpu::TextureViewDimension::D2,
        multisampled: false,
    };
    let sampler = wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Filtering);
    let types = std::iter::once(uniform).chain(std::iter::repeat_n([texture, sampler], textures).flatten());
    let visibility = wgpu::ShaderStages::VERTEX_FRAGMENT;
    let entries: Vec<_> = types
        .zip(0..)
        .map(|(ty, binding)| wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None })
        .collect();
    gpu.device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries: &entries })
}

fn pipeline(
    gpu: &Gpu,
    module: &wgpu::ShaderModule,
    layout: &wgpu::PipelineLayout,
    pass: &Pass,
    samples: u32,
) -> wgpu::RenderPipeline {
    let vertices = wgpu::VertexBufferLayout {
        array_stride: size_of::<Vertex>() as u64,
        step_mode: wgpu::VertexStepMode::Vertex,
        attributes: &wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32x3, 2 => Float32x3, 3 => Float32x2, 4 => Float32x4],
    };
    let blend = pass.state.blend.factors().map(|factors| {
        let [color, alpha] = factors.map(blend_component);
        wgpu::BlendState { color, alpha }
    });
    let write_mask = if pass.writes_color { wgpu::ColorWrites::ALL } else { wgpu::ColorWrites::empty() };
    gpu.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: Some(pass.name),
        layout: Some(layout),
        vertex: wgpu::VertexState {
            module,
            entry_point: Some(pass.vertex_entry),
            compilation_options: Default::default(),
            buffers: &[Some(vertices)],
        },
        fragment: Some(wgpu::FragmentState {
            module,
            entry_point: Some(pass.fragment_entry),
            compilation_options: Default::default(),
            targets: &[Some(wgpu::ColorTargetState { format: LINEAR_FORMAT, blend, write_mask })],
        }),
        primitive: wgpu::PrimitiveState {
            cull_mode: match pass.state.cull {
                Cull::Back => Some(wgpu::Face::Back),
                Cull::Front => Some(wgpu::Face::Front),
                Cull::None => None,
            },
            ..Default::default()
        },
        depth_stencil: Some(wgpu::DepthStencilState {
            format: DEPTH_FORMAT,
            depth_write_enabled: Some(pass.state.depth_write),
            depth_compare: Some(match pass.state.depth_test {
                DepthTest::Less => wgpu::CompareFunction::Less,
                DepthTest::LessEqual => wgpu::CompareFunction::LessEqual,
                DepthTest::Always => wgpu::CompareFunction::Always,
            }),
            stencil: Default::default(),
            bias: Default::default(),
        }),
        multisample: wgpu::MultisampleState { count: samples, ..Default::default() },
        multiview_mask: None,
        cache: None,
    })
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
