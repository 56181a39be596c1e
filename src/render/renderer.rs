use glam::UVec2;
use wgpu::TextureView;

use super::draw_list::{self, Draw, Dressed, Step, operations};
use super::effects::Effects;
use super::pipelines::Layouts;
use super::shadows::{Plan, ShadowPainter};
use super::target::Spare;
use super::uniforms::Frame;
use super::{DEPTH_FORMAT, Encoder, GEOMETRY_FORMAT, Gpu, LINEAR_FORMAT, Looks, Stage, Target};
use crate::compile::Role;
use crate::document::Problem;
use crate::scene::{SCREEN, Scene};

/// What all tiles of a picture share.
pub(super) struct Prepared {
    frame: Frame,
    draws: Vec<Draw>,
    geometry_steps: Vec<Step>,
    steps: Vec<Step>,
    pub effects: Option<Effects>,
    /// How many pixels its tiles must overlap by.
    pub overlap: u32,
}

pub struct Renderer {
    pub(super) gpu: Gpu,
    samples: u32,
    encoder: Encoder,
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
        Ok(Self {
            gpu: gpu.clone(),
            samples,
            encoder: Encoder::default(),
            layouts: Layouts::new(gpu),
            shadows: ShadowPainter::default(),
        })
    }

    pub fn target(&self, size: UVec2) -> Target {
        Target::new(&self.gpu, size, self.samples)
    }

    pub fn draw(&self, target: &Target, scene: &Scene, stage: &mut Stage, looks: &Looks) {
        self.draw_tile(target, UVec2::ZERO, scene, &self.prepare(target.size, scene, stage, looks));
    }

    /// Poses the models and draws their shadows.
    pub(super) fn prepare(&self, size: UVec2, scene: &Scene, stage: &mut Stage, looks: &Looks) -> Prepared {
        let gpu = &self.gpu;
        stage.update(gpu, scene);
        let (cast, size) = (&stage.cast, size.as_vec2());
        let projection = scene.camera.projection(cast.bounds, cast.reach(scene), size);
        let mut frame = Frame::new(scene, scene.camera.view(cast.bounds), projection, size);
        let placed = cast.on_stage(scene).filter_map(|placed| Some((placed, stage.model(gpu, placed.name)?)));
        let mut dressed: Vec<_> = placed
            .flat_map(|(placed, model)| Dressed::all_of(placed, model, scene, looks, self.samples))
            .collect();

        let plan = Plan::new(scene, &mut dressed, &frame, gpu.device.limits().max_texture_dimension_2d);
        let draws = Draw::all(gpu, &self.layouts, &dressed, &mut stage.buffers, &mut stage.bindings);
        let shadows = plan.map(|plan| {
            self.shadows.paint((gpu, &self.layouts), &frame, plan, &draws, &mut stage.shadow_map)
        });
        let steps = |is_wanted: fn(Role) -> bool| {
            draw_list::steps(gpu, (&dressed, &draws), frame.view, shadows.as_ref(), is_wanted)
        };
        let geometry_steps = steps(|role| role == Role::Geometry);
        let steps = steps(|role| matches!(role, Role::Depth | Role::Surface | Role::Outline | Role::Lines));
        let effects = looks.get(&SCREEN).map(|look| Effects::new(gpu, look));
        let of_materials = dressed.iter().filter_map(|one| one.look.reach).reduce(f32::max);
        let reach = of_materials
            .into_iter()
            .chain(looks.get(&SCREEN).and_then(|look| look.reach))
            .reduce(|a, b| a + b);
        // Each stage may also read the next real pixel.
        let overlap =
            reach.map_or(0.0, |reach| reach * size.y / 1080.0 + 16.0).min(size.max_element()) as u32;
        // Twice as fine, lines that are found in it are as smooth as the triangles' edges. Larger tiles lack the memory.
        if self.samples > 1
            && 2.0 * size.max_element() <= gpu.device.limits().max_texture_dimension_2d as f32
            && overlap <= 512
        {
            frame.geometry_scale = 2.0;
        }
        Prepared { frame, draws, geometry_steps, steps, effects, overlap }
    }

    /// Draws the part of a picture that starts at `offset`. Returns its blurs, by buffer.
    pub(super) fn draw_tile(
        &self,
        target: &Target,
        offset: UVec2,
        scene: &Scene,
        prepared: &Prepared,
    ) -> Vec<Option<TextureView>> {
        self.gpu.submit(|commands| self.record_tile(commands, target, offset, scene, prepared))
    }

    fn record_tile(
        &self,
        commands: &mut wgpu::CommandEncoder,
        target: &Target,
        offset: UVec2,
        scene: &Scene,
        prepared: &Prepared,
    ) -> Vec<Option<TextureView>> {
        let gpu = &self.gpu;
        let mut frame = prepared.frame;
        frame.tile_offset = offset.as_vec2();
        let mut draw = |steps: &[Step], group: &wgpu::BindGroup, scale: f32, attachments: Attachments<'_>| {
            let (corner, size) = (-frame.tile_offset * scale, frame.picture_size * scale);
            draw_list::record(gpu, commands, steps, &prepared.draws, |encoder, ends| {
                let mut pass = attachments.begin(encoder, ends);
                pass.set_viewport(corner.x, corner.y, size.x, size.y, 0.0, 1.0);
                pass.set_bind_group(0, group, &[]);
                pass
            });
        };

        let mut group = self.layouts.frame_group(gpu, &frame, None);
        if !prepared.geometry_steps.is_empty() {
            let size = target.size * frame.geometry_scale as u32;
            let [color, depth] = &[GEOMETRY_FORMAT, DEPTH_FORMAT]
                .map(|format| target.spare(gpu, Spare::Geometry, size, format));
            let attachments = Attachments { color, resolved: None, depth, background: [0.0; 4] };
            draw(&prepared.geometry_steps, &group, frame.geometry_scale, attachments);
            group = self.layouts.frame_group(gpu, &frame, Some(color));
        }
        let effects = prepared.effects.as_ref();
        // A software rasteriser resolves faster while it encodes. A GPU that draws in tiles never stores the samples.
        let whole = match (effects, &target.multisampled) {
            (Some(_), _) => target.spare(gpu, Spare::Scene, target.size, LINEAR_FORMAT),
            (None, Some(samples)) if gpu.is_software && !target.keeps_linear => samples.clone(),
            (None, _) => target.linear(gpu),
        };
        let color = target.multisampled.as_ref().unwrap_or(&whole);
        let (resolved, background) = ((*color != whole).then_some(&whole), scene.background.linear());
        draw(&prepared.steps, &group, 1.0, Attachments { color, resolved, depth: &target.depth, background });
        let blurs = effects.map(|effects| {
            effects.draw(gpu, commands, target, &whole, &group, frame.picture_size.as_uvec2())
        });
        self.encoder.draw(gpu, commands, &effects.map_or(whole, |_| target.linear(gpu)), &target.encoded);
        blurs.unwrap_or_default()
    }
}

struct Attachments<'a> {
    color: &'a TextureView,
    resolved: Option<&'a TextureView>,
    depth: &'a TextureView,
    background: [f32; 4],
}

impl Attachments<'_> {
    fn begin<'a>(&self, encoder: &'a mut wgpu::CommandEncoder, ends: [bool; 2]) -> wgpu::RenderPass<'a> {
        let [r, g, b, a] = self.background.map(f64::from);
        let color = wgpu::RenderPassColorAttachment {
            view: self.color,
            depth_slice: None,
            resolve_target: self.resolved.filter(|_| ends[1]),
            ops: operations(wgpu::Color { r: r * a, g: g * a, b: b * a, a }, ends, self.resolved.is_none()),
        };
        encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(color)],
            depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
                view: self.depth,
                depth_ops: Some(operations(1.0, ends, false)),
                stencil_ops: Some(operations(0, ends, false)),
            }),
            ..Default::default()
        })
    }
}
