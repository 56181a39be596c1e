//! Draws egui's output with our wgpu. The painter that comes with this egui is tied to a much older one.

use egui::epaint::{ImageDelta, Primitive};
use egui::{ClippedPrimitive, Color32, ImageData, TextureFilter, TextureId, TexturesDelta};
use glam::{UVec2, uvec2};
use rustc_hash::FxHashMap;
use wgpu::{BindingResource, BufferUsages, TextureUsages};

use crate::render::{ENCODED_FORMAT, Gpu, create_texture, write_texels};

pub struct Painter {
    gpu: Gpu,
    pipeline: wgpu::RenderPipeline,
    /// A frame's vertices, and then its indices. Both are kept, since new memory for each frame costs more than drawing.
    meshes: Option<wgpu::Buffer>,
    belt: wgpu::util::StagingBelt,
    textures: FxHashMap<TextureId, (wgpu::TextureView, wgpu::BindGroup)>,
}

impl Painter {
    /// `format` must not be an sRGB format: colours pass through untouched.
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> Self {
        let vertices = wgpu::VertexBufferLayout {
            array_stride: size_of::<egui::epaint::Vertex>() as u64,
            step_mode: wgpu::VertexStepMode::Vertex,
            attributes: &wgpu::vertex_attr_array![0 => Float32x2, 1 => Float32x2, 2 => Unorm8x4],
        };
        let target = wgpu::ColorTargetState {
            blend: Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING),
            ..format.into()
        };
        let pipeline =
            gpu.flat_pipeline(wgpu::include_wgsl!("../../shaders/egui.wgsl"), &[Some(vertices)], target);
        let belt = wgpu::util::StagingBelt::new(gpu.device.clone(), 1 << 20);
        Self { gpu: gpu.clone(), pipeline, meshes: None, belt, textures: FxHashMap::default() }
    }

    /// Makes `id` stand for a texture.
    pub fn set_texture(&mut self, id: TextureId, view: &wgpu::TextureView, filter: TextureFilter) {
        if self.textures.get(&id).is_some_and(|(current, _)| current == view) {
            return;
        }
        let filter = if filter == TextureFilter::Linear {
            wgpu::FilterMode::Linear
        } else {
            wgpu::FilterMode::Nearest
        };
        let descriptor =
            wgpu::SamplerDescriptor { mag_filter: filter, min_filter: filter, ..Default::default() };
        let sampler = self.gpu.device.create_sampler(&descriptor);
        let resources = [BindingResource::TextureView(view), BindingResource::Sampler(&sampler)];
        let group = self.gpu.bind_group(&self.pipeline.get_bind_group_layout(1), resources);
        self.textures.insert(id, (view.clone(), group));
    }

    /// Takes in a frame's texture changes, and draws it unless there is nothing to draw on.
    pub fn paint(
        &mut self,
        target: Option<&wgpu::TextureView>,
        textures: &TexturesDelta,
        primitives: &[ClippedPrimitive],
        pixels_per_point: f32,
    ) {
        for (id, delta) in &textures.set {
            self.update_texture(*id, delta);
        }
        if let Some(target) = target {
            self.draw(target, primitives, pixels_per_point);
        }
        for id in &textures.free {
            self.textures.remove(id);
        }
    }

    fn update_texture(&mut self, id: TextureId, delta: &ImageDelta) {
        let pair = |[x, y]: [usize; 2]| uvec2(x as u32, y as u32);
        let size = pair(delta.image.size());
        if delta.pos.is_none() {
            let usage = TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_DST;
            self.set_texture(
                id,
                &create_texture(&self.gpu, size, ENCODED_FORMAT, usage, [1, 1]),
                delta.options.magnification,
            );
        }
        let pixels: Vec<Color32> = match &delta.image {
            ImageData::Color(image) => image.pixels.clone(),
            ImageData::Font(image) => image.srgba_pixels(None).collect(),
        };
        if let Some((view, _)) = self.textures.get(&id) {
            write_texels(
                &self.gpu,
                view,
                0,
                delta.pos.map_or(UVec2::ZERO, pair),
                size,
                bytemuck::cast_slice(&pixels),
            );
        }
    }

    fn draw(&mut self, target: &wgpu::TextureView, primitives: &[ClippedPrimitive], pixels_per_point: f32) {
        let size = uvec2(target.texture().width(), target.texture().height());
        let pixel = |point: egui::Pos2| {
            (glam::vec2(point.x, point.y) * pixels_per_point).round().as_uvec2().min(size)
        };
        let draws: Vec<_> = primitives
            .iter()
            .filter_map(|ClippedPrimitive { clip_rect, primitive }| {
                let Primitive::Mesh(mesh) = primitive else { return None };
                let (corner, extent) =
                    (pixel(clip_rect.min), pixel(clip_rect.max).saturating_sub(pixel(clip_rect.min)));
                let (_, texture) = self.textures.get(&mesh.texture_id)?;
                (extent.min_element() > 0 && !mesh.is_empty()).then_some((corner, extent, texture, mesh))
            })
            .collect();
        let vertices = draws.iter().map(|(.., mesh)| bytemuck::cast_slice::<_, u8>(&mesh.vertices));
        let parts =
            vertices.clone().chain(draws.iter().map(|(.., mesh)| bytemuck::cast_slice(&mesh.indices)));
        let (first_index, bytes) = (
            vertices.map(<[u8]>::len).sum::<usize>() as u64,
            parts.clone().map(<[u8]>::len).sum::<usize>() as u64,
        );

        self.meshes.take_if(|buffer| buffer.size() < bytes);
        let meshes = self.meshes.get_or_insert_with(|| {
            let usage = BufferUsages::VERTEX | BufferUsages::INDEX | BufferUsages::COPY_DST;
            self.gpu.device.create_buffer(&wgpu::BufferDescriptor {
                label: None,
                size: bytes.max(1 << 20).next_power_of_two(),
                usage,
                mapped_at_creation: false,
            })
        });
        let mut encoder = self.gpu.device.create_command_encoder(&Default::default());
        // In steps, so that a frame can reuse the staging memory of a slightly smaller one.
        let staged = wgpu::BufferSize::new(bytes.next_multiple_of(1 << 18).max(4)).expect("it is at least 4");
        let (mut view, mut start) = (self.belt.write_buffer(&mut encoder, meshes, 0, staged), 0);
        for part in parts {
            view.slice(start..start + part.len()).copy_from_slice(part);
            start += part.len();
        }
        drop(view);

        let points = size.as_vec2() / pixels_per_point;
        let screen = self.gpu.buffer(BufferUsages::UNIFORM, bytemuck::bytes_of(&[points; 2]));
        let screen =
            self.gpu.bind_group(&self.pipeline.get_bind_group_layout(0), [screen.as_entire_binding()]);
        let mut pass = Gpu::flat_pass(&mut encoder, target);
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(0, &screen, &[]);
        pass.set_vertex_buffer(0, meshes.slice(..));
        pass.set_index_buffer(meshes.slice(first_index..), wgpu::IndexFormat::Uint32);
        let (mut index, mut vertex) = (0, 0);
        for (corner, extent, texture, mesh) in draws {
            pass.set_scissor_rect(corner.x, corner.y, extent.x, extent.y);
            pass.set_bind_group(1, texture, &[]);
            pass.draw_indexed(index..index + mesh.indices.len() as u32, vertex, 0..1);
            (index, vertex) = (index + mesh.indices.len() as u32, vertex + mesh.vertices.len() as i32);
        }
        drop(pass);
        self.belt.finish_and_recall_on_submit(&encoder);
        self.gpu.queue.submit([encoder.finish()]);
        self.belt.discard_free_chunks();
    }
}
