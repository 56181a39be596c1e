//! The key light's shadow map. `shaders/viewport/shadow.wgsl` reads it, and tells why it has two layers a view.

mod fit;

use std::sync::{Arc, OnceLock};

use bytemuck::Zeroable;
use glam::{Affine3A, Mat4};
use wgpu::BindingResource;

use super::draw_list::{self, Draw, Dressed};
use super::pipelines::{Layouts, solid_casters};
use super::uniforms::{Frame, Shadows};
use super::{Gpu, GpuLook, SHADOW_FORMAT};
use crate::scene::Scene;
use fit::LightView;

/// Beyond this many materials that do not shadow themselves, the rest share one set of layers, which lacks them all.
const MOST_SETS: usize = 16;
/// Further layers make the map smaller, once it would take more texels than this.
const MOST_TEXELS: f32 = 64e6;

/// A drawn map, with what it was drawn from, so that an orbit or an edit of a colour does not draw it again.
pub struct ShadowMap {
    texture: wgpu::Texture,
    views: Vec<LightView>,
    casters: Vec<Caster>,
}

/// The time and the camera, as far as a look reads them.
type Moment = (Option<f32>, Option<Mat4>);

#[derive(Clone)]
struct Caster {
    /// The posture, where it stands, its first index and the set of layers that lacks it.
    shape: (u64, Affine3A, u32, usize),
    /// For a surface with holes: what decides them.
    holes: Option<(Arc<GpuLook>, Vec<u8>, Moment)>,
}

impl PartialEq for Caster {
    fn eq(&self, other: &Self) -> bool {
        self.shape == other.shape
            && match (&self.holes, &other.holes) {
                (Some(a), Some(b)) => Arc::ptr_eq(&a.0, &b.0) && (&a.1, a.2) == (&b.1, b.2),
                (a, b) => a.is_none() && b.is_none(),
            }
    }
}

/// What one picture needs of the map.
pub struct Plan {
    views: Vec<LightView>,
    /// By the draw's index.
    casters: Vec<(usize, Caster)>,
    sets: usize,
    side: u32,
}

impl Plan {
    /// Also tells each draw its layers. `None` if no look reads the map.
    pub fn new(scene: &Scene, dressed: &mut [Dressed<'_>], frame: &Frame, largest_side: u32) -> Option<Self> {
        dressed.iter().find(|one| one.look.is_shadowed)?;
        let boxes = |is_wanted: fn(&GpuLook) -> bool| {
            let mut boxes: Vec<_> =
                dressed.iter().filter(|one| is_wanted(one.look)).map(Dressed::room).collect();
            boxes.dedup();
            boxes
        };
        let (casting, receiving) = (boxes(|look| look.state.casts_shadows), boxes(|look| look.is_shadowed));
        let key_light = scene.shining().next().filter(|_| scene.shadows && !casting.is_empty());
        let views = key_light
            .map(|light| fit::views(light, &casting, &receiving, frame.projection * frame.view))
            .unwrap_or_default();

        let (mut casters, mut sets) = (Vec::new(), 1);
        for (index, one) in dressed.iter_mut().enumerate().filter(|(_, one)| one.look.state.casts_shadows) {
            let needs_own_set = one.look.is_shadowed && !one.look.state.self_shadows;
            sets = (sets + usize::from(needs_own_set)).min(MOST_SETS);
            let set = if needs_own_set { sets - 1 } else { 0 };
            one.block.first_shadow_layer = (2 * set * views.len()) as u32;
            let moment = (
                one.look.is_animated.then_some(scene.seconds),
                one.look.casts_by_camera.then(|| frame.projection * frame.view),
            );
            let holes = one
                .look
                .casters()
                .next()
                .map(|_| (one.look.clone(), bytemuck::bytes_of(&one.block).to_vec(), moment));
            let shape = (one.placed.actor.version, one.placed.matrix, one.part.indices.start, set);
            casters.push((index, Caster { shape, holes }));
        }

        // Two texels a pixel keep their steps out of sight. Very large pictures make do with fewer.
        let longer = frame.picture_size.max_element();
        let wanted = (2.0 * longer).clamp(1_024.0, 4_096.0).max(longer.min(8_192.0));
        let layers = (2 * sets * views.len()).max(1) as f32;
        let side = wanted.min((MOST_TEXELS.max(2.0 * wanted * wanted) / layers).sqrt());
        let side = if views.is_empty() { 1 } else { (side as u32).next_multiple_of(256).min(largest_side) };
        Some(Self { views, casters, sets, side })
    }
}

/// Draws shadow maps.
#[derive(Default)]
pub struct ShadowPainter {
    solid: OnceLock<[wgpu::RenderPipeline; 2]>,
}

impl ShadowPainter {
    /// Brings `map` up to date, and returns the bind group that reads it.
    pub fn paint(
        &self,
        (gpu, layouts): (&Gpu, &Layouts),
        frame: &Frame,
        plan: Plan,
        draws: &[Draw],
        map: &mut Option<ShadowMap>,
    ) -> wgpu::BindGroup {
        let layers = (2 * plan.sets * plan.views.len()).max(2) as u32;
        let size = wgpu::Extent3d { width: plan.side, height: plan.side, depth_or_array_layers: layers };
        map.take_if(|map| map.texture.size() != size);
        let map = map.get_or_insert_with(|| ShadowMap {
            texture: create_map(gpu, size),
            views: Vec::new(),
            casters: Vec::new(),
        });
        let casters: Vec<Caster> = plan.casters.iter().map(|(_, caster)| caster.clone()).collect();
        if (&map.views, &map.casters) != (&plan.views, &casters) {
            gpu.submit(|commands| self.draw((gpu, layouts), commands, frame, &plan, draws, &map.texture));
            (map.views, map.casters) = (plan.views, casters);
        }

        let mut uniform =
            Shadows { view_count: map.views.len() as u32, side: plan.side as f32, ..Shadows::zeroed() };
        for (matrix, view) in uniform.views.iter_mut().zip(&map.views) {
            (*matrix, uniform.texel) = (view.projection * view.view, view.width() / uniform.side);
        }
        let uniform = gpu.buffer(wgpu::BufferUsages::UNIFORM, bytemuck::bytes_of(&uniform));
        let sampler = gpu.device.create_sampler(&wgpu::SamplerDescriptor {
            mag_filter: wgpu::FilterMode::Linear,
            min_filter: wgpu::FilterMode::Linear,
            compare: Some(wgpu::CompareFunction::LessEqual),
            ..Default::default()
        });
        let all = map.texture.create_view(&Default::default());
        let resources = [
            uniform.as_entire_binding(),
            BindingResource::TextureView(&all),
            BindingResource::Sampler(&sampler),
        ];
        gpu.bind_group(&layouts.shadows, resources)
    }

    fn draw(
        &self,
        (gpu, layouts): (&Gpu, &Layouts),
        commands: &mut wgpu::CommandEncoder,
        frame: &Frame,
        plan: &Plan,
        draws: &[Draw],
        map: &wgpu::Texture,
    ) {
        let solid = self.solid.get_or_init(|| solid_casters(gpu, layouts));
        let frame = layouts.frame_group(gpu, frame, None);
        for layer in 0..2 * plan.sets * plan.views.len() {
            let (set, view, faces) =
                (layer / 2 / plan.views.len(), plan.views[layer / 2 % plan.views.len()], layer % 2);
            let target = map.create_view(&wgpu::TextureViewDescriptor {
                dimension: Some(wgpu::TextureViewDimension::D2),
                base_array_layer: layer as u32,
                array_layer_count: Some(1),
                ..Default::default()
            });
            let to_clip =
                gpu.buffer(wgpu::BufferUsages::UNIFORM, bytemuck::bytes_of(&(view.projection * view.view)));
            let light = gpu.bind_group(&layouts.light, [to_clip.as_entire_binding()]);
            let casters = plan.casters.iter().filter(|(_, caster)| set == 0 || caster.shape.3 != set);
            let step = |(index, caster): &(usize, Caster)| {
                let own = caster.holes.as_ref().and_then(|(look, ..)| look.casters().nth(faces));
                draws[*index].step(*index, own.unwrap_or(&solid[faces]), 0, Some(&light))
            };
            draw_list::record(
                gpu,
                commands,
                &casters.map(step).collect::<Vec<_>>(),
                draws,
                |encoder, ends| {
                    let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
                        depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
                            view: &target,
                            depth_ops: Some(draw_list::operations(1.0, ends, true)),
                            stencil_ops: None,
                        }),
                        ..Default::default()
                    });
                    pass.set_bind_group(0, &frame, &[]);
                    pass
                },
            );
        }
    }
}

fn create_map(gpu: &Gpu, size: wgpu::Extent3d) -> wgpu::Texture {
    gpu.device.create_texture(&wgpu::TextureDescriptor {
        label: Some("shadow map"),
        size,
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format: SHADOW_FORMAT,
        usage: wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::TEXTURE_BINDING,
        view_formats: &[],
        texture_binding_view_dimension: None,
    })
}
