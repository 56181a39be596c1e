use glam::UVec2;
use wgpu::{BindingResource, TextureUsages};

use super::model::GpuPart;
use super::texture::create_texture;
use super::uniforms::{Draw, Frame};
use super::{DEPTH_FORMAT, ENCODED_FORMAT, Gpu, GpuLook, GpuModel, LINEAR_FORMAT};
use crate::compile::LOOK_GROUP;
use crate::document::Problem;
use crate::scene::Scene;
use crate::value::Texture;

/// The attachments for a picture of one size.
pub struct Target {
    pub size: UVec2,
    multisampled: Option<wgpu::TextureView>,
    depth: wgpu::TextureView,
    /// Premultiplied and unclamped, as the look drew it.
    pub linear: wgpu::TextureView,
    /// The finished picture: sRGB with straight alpha.
    pub encoded: wgpu::TextureView,
}

pub struct Renderer {
    pub(super) gpu: Gpu,
    samples: u32,
    encode: wgpu::RenderPipeline,
}

impl Renderer {
    /// It draws the looks of a [`super::LookBuilder`] with the same number of samples a pixel.
    pub fn new(gpu: &Gpu, samples: u32) -> Result<Self, Problem> {
        let counts = gpu.sample_counts();
        if !counts.contains(&samples) {
            return Err(Problem::new(format!(
                "this device draws with one of {counts:?} samples a pixel, not {samples}"
            )));
        }
        let encode =
            gpu.flat_pipeline(wgpu::include_wgsl!("../../shaders/encode.wgsl"), &[], ENCODED_FORMAT.into());
        Ok(Self { gpu: gpu.clone(), samples, encode })
    }

    pub fn target(&self, size: UVec2) -> Target {
        let attachment = |format, usage, samples| {
            create_texture(&self.gpu, size, format, TextureUsages::RENDER_ATTACHMENT | usage, [1, samples])
        };
        let readable = TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_SRC;
        Target {
            size,
            multisampled: (self.samples > 1)
                .then(|| attachment(LINEAR_FORMAT, TextureUsages::empty(), self.samples)),
            depth: attachment(DEPTH_FORMAT, TextureUsages::empty(), self.samples),
            linear: attachment(LINEAR_FORMAT, readable, 1),
            encoded: attachment(ENCODED_FORMAT, readable, 1),
        }
    }

    pub fn draw(&self, target: &Target, scene: &Scene, model: &GpuModel, look: &GpuLook) {
        self.draw_tile(target, target.size, UVec2::ZERO, scene, model, look);
    }

    /// Draws the part of a larger picture that starts at `offset`.
    pub(super) fn draw_tile(
        &self,
        target: &Target,
        picture_size: UVec2,
        offset: UVec2,
        scene: &Scene,
        model: &GpuModel,
        look: &GpuLook,
    ) {
        let gpu = &self.gpu;
        let uniform_group = |bytes: &[u8]| {
            let buffer = gpu.buffer(wgpu::BufferUsages::UNIFORM, bytes);
            gpu.bind_group(&look.pipelines.uniform_layout, [buffer.as_entire_binding()])
        };
        let frame = uniform_group(bytemuck::bytes_of(&Frame::new(scene, model.bounds, picture_size, offset)));
        let part_groups: Vec<_> = (model.parts.iter())
            .map(|part| {
                (uniform_group(bytemuck::bytes_of(&Draw::new(part.color))), self.look_group(look, part))
            })
            .collect();

        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        let mut pass = begin_scene_pass(&mut encoder, target, scene);
        let (corner, size) = (-offset.as_vec2(), picture_size.as_vec2());
        pass.set_viewport(corner.x, corner.y, size.x, size.y, 0.0, 1.0);
        pass.set_vertex_buffer(0, model.vertices.slice(..));
        pass.set_index_buffer(model.indices.slice(..), wgpu::IndexFormat::Uint32);
        pass.set_bind_group(0, &frame, &[]);
        for pipeline in &look.pipelines.passes {
            pass.set_pipeline(pipeline);
            for (part, (draw_group, look_group)) in model.parts.iter().zip(&part_groups) {
                pass.set_bind_group(1, draw_group, &[]);
                pass.set_bind_group(LOOK_GROUP, look_group, &[]);
                pass.draw_indexed(part.indices.clone(), 0, 0..1);
            }
        }
        drop(pass);

        let linear = gpu.bind_group(
            &self.encode.get_bind_group_layout(0),
            [BindingResource::TextureView(&target.linear)],
        );
        let mut pass = Gpu::flat_pass(&mut encoder, &target.encoded);
        pass.set_pipeline(&self.encode);
        pass.set_bind_group(0, &linear, &[]);
        pass.draw(0..3, 0..1);
        drop(pass);
        gpu.queue.submit([encoder.finish()]);
    }

    /// A slot is filled by the part's material if it can, and else by the look.
    fn look_group(&self, look: &GpuLook, part: &GpuPart) -> wgpu::BindGroup {
        let textures = look.textures.iter().flat_map(|bound| {
            let own = part
                .texture
                .as_ref()
                .filter(|_| bound.binding.texture.slot.as_deref() == Some(Texture::BASE_COLOR_SLOT));
            let view =
                own.and_then(|own| own.view(&self.gpu, bound.binding.is_data())).unwrap_or(&bound.view);
            [BindingResource::TextureView(view), BindingResource::Sampler(&bound.sampler)]
        });
        self.gpu.bind_group(
            &look.pipelines.look_layout,
            std::iter::once(look.parameters.as_entire_binding()).chain(textures),
        )
    }
}

fn begin_scene_pass<'a>(
    encoder: &'a mut wgpu::CommandEncoder,
    target: &Target,
    scene: &Scene,
) -> wgpu::RenderPass<'a> {
    let [r, g, b, a] = scene.background.linear().map(f64::from);
    let load = wgpu::LoadOp::Clear(wgpu::Color { r: r * a, g: g * a, b: b * a, a });
    let (view, resolve_target, store) = match &target.multisampled {
        Some(multisampled) => (multisampled, Some(&target.linear), wgpu::StoreOp::Discard),
        None => (&target.linear, None, wgpu::StoreOp::Store),
    };
    let color = wgpu::RenderPassColorAttachment {
        view,
        depth_slice: None,
        resolve_target,
        ops: wgpu::Operations { load, store },
    };
    encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        color_attachments: &[Some(color)],
        depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
            view: &target.depth,
            depth_ops: Some(wgpu::Operations {
                load: wgpu::LoadOp::Clear(1.0),
                store: wgpu::StoreOp::Discard,
            }),
            stencil_ops: None,
        }),
        ..Default::default()
    })
}
