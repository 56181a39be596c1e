//! The floors: wgpu programs that are written for one picture, and share only the last pass with celgraph's renderer.

use std::ops::Range;

use celgraph::render::{ENCODED_FORMAT, Encoder, Gpu, create_texture, read_pixels};
use glam::{UVec2, Vec3};
use wgpu::{BufferUsages, TextureFormat, TextureUsages, TextureView};

use crate::set::{Set, gpu, wait};
use crate::workloads::Layer;

/// All that a process needs to do for a first pixel.
pub fn draw_triangle() {
    let source = "@vertex fn corner(@builtin(vertex_index) at: u32) -> @builtin(position) vec4f {
            return vec4f(f32(at) - 1.0, f32(at & 1u) * 2.0 - 1.0, 0.0, 1.0);
        }
        @fragment fn paint() -> @location(0) vec4f { return vec4f(1.0); }";
    let pipeline = gpu().flat_pipeline(module(source), &[], ENCODED_FORMAT.into());
    let target = attachment(UVec2::splat(1024), ENCODED_FORMAT, 1);
    let mut encoder = gpu().device.create_command_encoder(&Default::default());
    let mut pass = Gpu::flat_pass(&mut encoder, &target);
    pass.set_pipeline(&pipeline);
    pass.draw(0..3, 0..1);
    drop(pass);
    gpu().queue.submit([encoder.finish()]);
    assert!(read_pixels(gpu(), &target).expect("it can be read").contains(&255));
}

fn module(source: &str) -> wgpu::ShaderModuleDescriptor<'_> {
    wgpu::ShaderModuleDescriptor { label: None, source: wgpu::ShaderSource::Wgsl(source.into()) }
}

fn attachment(size: UVec2, format: TextureFormat, samples: u32) -> TextureView {
    let readable = if samples == 1 { TextureUsages::COPY_SRC } else { TextureUsages::TEXTURE_BINDING };
    create_texture(gpu(), size, format, TextureUsages::RENDER_ATTACHMENT | readable, [1, samples])
}

/// A set's posed triangles in world space, by material.
pub struct Triangles {
    pub vertices: Vec<[Vec3; 2]>,
    pub indices: Vec<u32>,
    pub ranges: Vec<Range<u32>>,
}

impl Triangles {
    pub fn of(set: &Set) -> Self {
        let mut all = Self { vertices: Vec::new(), indices: Vec::new(), ranges: Vec::new() };
        for placed in set.stage.cast.on_stage(&set.scene) {
            let (model, first_vertex, first) =
                (&placed.actor.model, all.vertices.len() as u32, all.indices.len() as u32);
            let vertices = placed.actor.vertices().iter();
            all.vertices
                .extend(vertices.map(|own| [placed.matrix.transform_point3(own.position), own.normal]));
            all.indices.extend(model.mesh.indices.iter().map(|index| index + first_vertex));
            all.ranges
                .extend(model.parts.iter().map(|part| first + part.indices.start..first + part.indices.end));
        }
        all
    }
}

/// Draws the layers workload on those triangles, into attachments like the viewport's.
pub struct Layers {
    vertices: wgpu::Buffer,
    indices: wgpu::Buffer,
    ranges: Vec<Range<u32>>,
    camera: wgpu::Buffer,
    attachments: [TextureView; 3],
    encoder: Encoder,
}

impl Layers {
    const COLOR: TextureFormat = TextureFormat::Rgba16Float;
    const DEPTH: TextureFormat = TextureFormat::Depth24PlusStencil8;

    pub fn new(set: &Set) -> Self {
        let (Triangles { vertices, indices, ranges }, [view, projection]) =
            (Triangles::of(set), set.camera());
        Self {
            vertices: gpu().buffer(BufferUsages::VERTEX, bytemuck::cast_slice(&vertices)),
            indices: gpu().buffer(BufferUsages::INDEX, bytemuck::cast_slice(&indices)),
            ranges,
            camera: gpu().buffer(BufferUsages::UNIFORM, bytemuck::bytes_of(&(projection * view))),
            attachments: [(Self::COLOR, 4), (ENCODED_FORMAT, 1), (Self::DEPTH, 4)]
                .map(|(format, samples)| attachment(set.target.size, format, samples)),
            encoder: Encoder::default(),
        }
    }

    pub fn source(nodes: usize, salt: f32) -> String {
        let layers = Layer::plain_wgsl(nodes);
        format!(
            "@group(0) @binding(0) var<uniform> camera: mat4x4f;
            struct Passed {{ @builtin(position) clip: vec4f, @location(0) normal: vec3f }}
            @vertex fn place(@location(0) position: vec3f, @location(1) normal: vec3f) -> Passed {{
                return Passed(camera * vec4f(position, 1.0), normal);
            }}
            @fragment fn paint(in: Passed) -> @location(0) vec4f {{ {layers} return vec4f(color + {salt:?}, 1.0); }}"
        )
    }

    pub fn build(&self, source: &str) -> wgpu::RenderPipeline {
        let module = &gpu().device.create_shader_module(module(source));
        let attributes = &wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32x3];
        let buffers =
            &[Some(wgpu::VertexBufferLayout { array_stride: 24, step_mode: Default::default(), attributes })];
        let compilation_options = wgpu::PipelineCompilationOptions::default;
        gpu().device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: None,
            layout: None,
            vertex: wgpu::VertexState {
                module,
                entry_point: None,
                compilation_options: compilation_options(),
                buffers,
            },
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: None,
                compilation_options: compilation_options(),
                targets: &[Some(Self::COLOR.into())],
            }),
            primitive: wgpu::PrimitiveState { cull_mode: Some(wgpu::Face::Back), ..Default::default() },
            depth_stencil: Some(wgpu::DepthStencilState {
                format: Self::DEPTH,
                depth_write_enabled: Some(true),
                depth_compare: Some(wgpu::CompareFunction::LessEqual),
                stencil: Default::default(),
                bias: Default::default(),
            }),
            multisample: wgpu::MultisampleState { count: 4, ..Default::default() },
            multiview_mask: None,
            cache: None,
        })
    }

    /// Returns once the pixels are there.
    pub fn draw(&self, pipeline: &wgpu::RenderPipeline) {
        self.submit(pipeline);
        wait();
    }

    pub fn submit(&self, pipeline: &wgpu::RenderPipeline) {
        let [samples, encoded, depth] = &self.attachments;
        let color = wgpu::RenderPassColorAttachment {
            view: samples,
            depth_slice: None,
            resolve_target: None,
            ops: Default::default(),
        };
        let depth_ops =
            Some(wgpu::Operations { load: wgpu::LoadOp::Clear(1.0), store: wgpu::StoreOp::Discard });
        let mut encoder = gpu().device.create_command_encoder(&Default::default());
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(color)],
            depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
                view: depth,
                depth_ops,
                stencil_ops: Some(Default::default()),
            }),
            ..Default::default()
        });
        pass.set_pipeline(pipeline);
        pass.set_bind_group(
            0,
            &gpu().bind_group(&pipeline.get_bind_group_layout(0), [self.camera.as_entire_binding()]),
            &[],
        );
        pass.set_vertex_buffer(0, self.vertices.slice(..));
        pass.set_index_buffer(self.indices.slice(..), wgpu::IndexFormat::Uint32);
        self.ranges.iter().for_each(|range| pass.draw_indexed(range.clone(), 0, 0..1));
        drop(pass);
        self.encoder.draw(gpu(), &mut encoder, samples, encoded);
        gpu().queue.submit([encoder.finish()]);
    }
}
