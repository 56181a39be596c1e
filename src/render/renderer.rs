use glam::UVec2;
use wgpu::{BindingResource, TextureUsages};

use super::draw_list::{self, Draw, Dressed, Step, operations};
use super::pipelines::Layouts;
use super::shadows::{Plan, ShadowPainter};
use super::texture::create_texture;
use super::uniforms::Frame;
use super::{DEPTH_FORMAT, ENCODED_FORMAT, Gpu, LINEAR_FORMAT, Looks, Stage};
use crate::compile::SHADOW_GROUP;
use crate::document::Problem;
use crate::scene::Scene;

/// What all tiles of a picture share.
pub(super) struct Prepared {
    frame: Frame,
    draws: Vec<Draw>,
    steps: Vec<Step>,
    shadows: Option<wgpu::BindGroup>,
}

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
    layouts: Layouts,
    shadows: ShadowPainter,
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
        Ok(Self {
            gpu: gpu.clone(),
            samples,
            encode,
            layouts: Layouts::new(gpu),
            shadows: ShadowPainter::default(),
        })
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

    pub fn draw(&self, target: &Target, scene: &Scene, stage: &mut Stage, looks: &Looks) {
        self.draw_tile(target, UVec2::ZERO, scene, &self.prepare(target.size, scene, stage, looks));
    }

    /// Poses the models and draws their shadows.
    pub(super) fn prepare(&self, size: UVec2, scene: &Scene, stage: &mut Stage, looks: &Looks) -> Prepared {
        let gpu = &self.gpu;
        stage.cast.update(scene);
        let (cast, size) = (&stage.cast, size.as_vec2());
        let projection = scene.camera.projection(cast.bounds, cast.reach(scene), size);
        let frame = Frame::new(scene, scene.camera.view(cast.bounds), projection, size);
        let placed = cast.on_stage(scene).filter_map(|placed| Some((placed, stage.model(gpu, placed.name)?)));
        let mut dressed: Vec<_> = placed
            .flat_map(|(placed, model)| Dressed::all_of(placed, model, scene, looks, self.samples))
            .collect();

        let plan = Plan::new(scene, &mut dressed, &frame, gpu.device.limits().max_texture_dimension_2d);
        let draws = Draw::all(gpu, &self.layouts.draw, &dressed, &mut stage.buffers);
        let shadows = plan
            .map(|plan| self.shadows.paint((gpu, &self.layouts), scene, plan, &draws, &mut stage.shadow_map));
        Prepared { steps: draw_list::steps(gpu, &dressed, &draws, frame.view), frame, draws, shadows }
    }

    /// Draws the part of a picture that starts at `offset`.
    pub(super) fn draw_tile(&self, target: &Target, offset: UVec2, scene: &Scene, prepared: &Prepared) {
        let gpu = &self.gpu;
        let mut frame = prepared.frame;
        frame.tile_offset = offset.as_vec2();
        let (corner, size) = (-frame.tile_offset, frame.picture_size);
        let frame = gpu.uniform_group(&self.layouts.frame, &frame);
        draw_list::submit(gpu, &prepared.steps, &prepared.draws, |encoder, ends| {
            let mut pass = begin_scene_pass(encoder, target, scene, ends);
            pass.set_viewport(corner.x, corner.y, size.x, size.y, 0.0, 1.0);
            pass.set_bind_group(0, &frame, &[]);
            pass.set_bind_group(SHADOW_GROUP, prepared.shadows.as_ref(), &[]);
            pass
        });

        let mut encoder = gpu.device.create_command_encoder(&Default::default());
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
}

fn begin_scene_pass<'a>(
    encoder: &'a mut wgpu::CommandEncoder,
    target: &Target,
    scene: &Scene,
    ends: [bool; 2],
) -> wgpu::RenderPass<'a> {
    let [r, g, b, a] = scene.background.linear().map(f64::from);
    let color = wgpu::RenderPassColorAttachment {
        view: target.multisampled.as_ref().unwrap_or(&target.linear),
        depth_slice: None,
        resolve_target: target.multisampled.as_ref().filter(|_| ends[1]).map(|_| &target.linear),
        ops: operations(wgpu::Color { r: r * a, g: g * a, b: b * a, a }, ends, target.multisampled.is_none()),
    };
    encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        color_attachments: &[Some(color)],
        depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
            view: &target.depth,
            depth_ops: Some(operations(1.0, ends, false)),
            stencil_ops: Some(operations(0, ends, false)),
        }),
        ..Default::default()
    })
}
