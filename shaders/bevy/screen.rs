//! Screen effects: a look's floods and blurs, and then the finished picture, before tone mapping.

use std::collections::HashMap;

use bevy::camera::Hdr;
use bevy::core_pipeline::FullscreenShader;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy::render::RenderApp;
use bevy::render::extract_component::ExtractComponent;
use bevy::render::render_asset::RenderAssets;
use bevy::render::render_resource::binding_types::{sampler, texture_2d, uniform_buffer_sized};
use bevy::render::render_resource::{
    BindGroupEntry, BindGroupLayoutDescriptor, BufferInitDescriptor, BufferUsages, CachedRenderPipelineId, Extent3d,
    FragmentState, IntoBinding, PipelineCache, RenderPassColorAttachment, RenderPassDescriptor, RenderPipeline,
    RenderPipelineDescriptor, SamplerBindingType, ShaderStages, TextureDescriptor, TextureDimension, TextureFormat,
    TextureSampleType, TextureUsages, TextureView,
};
use bevy::render::renderer::{RenderContext, RenderDevice, ViewQuery};
use bevy::render::texture::{FallbackImageZero, GpuImage, TextureCache};
use bevy::render::view::{ExtractedView, ViewTarget};

use super::dressing::Dressed;
use super::feeding::{Surroundings, Values};
use super::geometry::GeometryBuffer;
use super::loading::Loader;
use super::{Buffer, Screen, Worn};

/// A blur is worked out on at most this many rows.
const BLUR_ROWS: u32 = 270;
/// The first binding after those of a material: the geometry buffer, the pass's numbers, the scene, the picture before, and the buffers.
const GEOMETRY_BINDING: u32 = 21;

#[derive(Component, ExtractComponent, Clone)]
#[extract_app(RenderApp)]
pub struct Effects {
    screen: &'static Screen,
    shader: Handle<Shader>,
    maps: Vec<Handle<Image>>,
    values: Box<Values>,
}

/// Marks a camera that has `Hdr` only for its effects.
#[derive(Component)]
pub struct LentHdr;

/// A camera has the effects of the look that it wears, and otherwise the first among the meshes' looks.
pub fn choose(
    mut commands: Commands,
    cameras: Query<(Entity, &GlobalTransform, Option<&Worn>, Has<Effects>, Has<Hdr>), With<Camera3d>>,
    lent: Query<(), With<LentHdr>>,
    (models, looks): (Query<(&Dressed, &InheritedVisibility)>, Query<&Worn>),
    (surroundings, mut loader): (Surroundings, Loader),
) {
    let shown = models.iter().filter(|(_, visibility)| visibility.get()).filter_map(|(dressed, _)| Some((dressed.model_id, looks.get(dressed.wearer).ok()?)));
    let first = shown.filter(|(_, worn)| worn.description.screen.is_some()).min_by_key(|(id, _)| *id).map(|(_, worn)| worn);
    for (camera, place, own, has_effects, has_hdr) in &cameras {
        if let Some((worn, screen)) = own.or(first).and_then(|worn| Some((worn, worn.description.screen.as_ref()?))) {
            let effects = Effects { screen, shader: loader.shader(&screen.code), maps: loader.maps(worn), values: Box::new(surroundings.values(worn, place)) };
            // A glow comes from what is brighter than white.
            commands.entity(camera).insert(effects).insert_if((Hdr, LentHdr), || !has_hdr);
        } else if has_effects {
            commands.entity(camera).remove::<Effects>().remove_if::<(Hdr, LentHdr)>(|| lent.contains(camera));
        }
    }
}

#[derive(SystemParam)]
pub struct Pipelines<'w, 's> {
    cache: Res<'w, PipelineCache>,
    triangle: Res<'w, FullscreenShader>,
    known: Local<'s, HashMap<(Handle<Shader>, &'static str, TextureFormat), CachedRenderPipelineId>>,
}

impl Pipelines<'_, '_> {
    /// `None` while it is being built.
    fn get(&mut self, effects: &Effects, entry: &'static str, format: TextureFormat) -> Option<RenderPipeline> {
        let id = self.known.entry((effects.shader.clone(), entry, format)).or_insert_with(|| {
            let fragment = FragmentState { shader: effects.shader.clone(), entry_point: Some(entry.into()), targets: vec![Some(format.into())], ..default() };
            let vertex = self.triangle.to_vertex_state();
            self.cache.queue_render_pipeline(RenderPipelineDescriptor { layout: vec![layout(effects)], vertex, fragment: Some(fragment), ..default() })
        });
        self.cache.get_render_pipeline(*id).cloned()
    }
}

fn bindings(effects: &Effects) -> impl Iterator<Item = u32> {
    (0..=2 * effects.maps.len() as u32).chain(GEOMETRY_BINDING..)
}

fn layout(effects: &Effects) -> BindGroupLayoutDescriptor {
    let numbers = uniform_buffer_sized(false, None);
    let maps = effects.maps.iter().flat_map(|_| [texture_2d(TextureSampleType::Float { filterable: true }), sampler(SamplerBindingType::Filtering)]);
    let pictures = std::iter::repeat_n(texture_2d(TextureSampleType::Float { filterable: false }), 2 + effects.screen.buffers.len());
    let kinds = [numbers].into_iter().chain(maps).chain([texture_2d(TextureSampleType::Uint), numbers]).chain(pictures);
    let entries: Vec<_> = kinds.zip(bindings(effects)).map(|(kind, binding)| kind.build(binding, ShaderStages::FRAGMENT)).collect();
    BindGroupLayoutDescriptor::new("celgraph_screen", &entries)
}

pub fn draw(
    view: ViewQuery<(&Effects, &ExtractedView, &ViewTarget)>,
    (images, geometry, nothing, device): (Res<RenderAssets<GpuImage>>, Res<GeometryBuffer>, Res<FallbackImageZero>, Res<RenderDevice>),
    (mut pipelines, mut textures): (Pipelines, ResMut<TextureCache>),
    mut context: RenderContext,
) {
    let (effects, view, target) = view.into_inner();
    let buffers = effects.screen.buffers;
    let of_buffers: Vec<_> = buffers.iter().map(|buffer| buffer.entries.map(|entry| pipelines.get(effects, entry, buffer.format()))).collect();
    let Some(last) = pipelines.get(effects, effects.screen.entry, view.target_format) else { return };
    let Some(of_buffers) = of_buffers.into_iter().map(|[source, step]| source.zip(step)).collect::<Option<Vec<_>>>() else { return };
    let Some(maps) = effects.maps.iter().map(|map| images.get(map)).collect::<Option<Vec<_>>>() else { return };
    let Some(geometry) = images.get(geometry.image()) else { return };

    let uniform = |vectors: &[Vec4]| {
        let contents: Vec<u8> = vectors.iter().flat_map(Vec4::to_array).flat_map(f32::to_le_bytes).collect();
        device.create_buffer_with_data(&BufferInitDescriptor { label: None, contents: &contents, usage: BufferUsages::UNIFORM })
    };
    let (values, layout, pictures) = (uniform(&*effects.values), pipelines.cache.get_bind_group_layout(&layout(effects)), target.post_process_write());
    let matrices = [view.world_from_view.to_matrix().inverse(), view.clip_from_view].map(|matrix| [0, 1, 2, 3].map(|column| matrix.col(column)));
    let mut run = |pipeline: &RenderPipeline, step: Vec2, previous: &TextureView, done: &[TextureView], into: &TextureView, area: Option<UVec4>| {
        let numbers = uniform(&[matrices.as_flattened(), &[view.viewport.as_vec4(), step.extend(0.0).extend(0.0)]].concat());
        let maps = maps.iter().flat_map(|map| [map.texture_view.into_binding(), map.sampler.into_binding()]);
        let read = [pictures.source, previous].into_iter().chain(done).map(IntoBinding::into_binding);
        let resources = [values.as_entire_binding()].into_iter().chain(maps).chain([geometry.texture_view.into_binding(), numbers.as_entire_binding()]).chain(read);
        let entries: Vec<_> = resources.zip(bindings(effects)).map(|(resource, binding)| BindGroupEntry { binding, resource }).collect();
        let group = device.create_bind_group(None, &layout, &entries);
        let color = RenderPassColorAttachment { view: into, depth_slice: None, resolve_target: None, ops: default() };
        let mut pass = context.command_encoder().begin_render_pass(&RenderPassDescriptor { color_attachments: &[Some(color)], ..default() });
        area.inspect(|area| pass.set_scissor_rect(area.x, area.y, area.z, area.w));
        pass.set_pipeline(pipeline);
        pass.set_bind_group(0, &*group, &[]);
        pass.draw(0..3, 0..1);
    };

    let (picture, mut done) = (view.viewport.zw(), vec![nothing.texture_view.clone(); buffers.len()]);
    for (index, (buffer, (source, spread))) in buffers.iter().zip(&of_buffers).enumerate() {
        // A blur holds the camera's picture, and a flood lies over the target.
        let rows = picture.y.min(BLUR_ROWS);
        let blur_size = Extent3d { width: (picture.x * rows).div_ceil(picture.y), height: rows, ..default() };
        let (size, area) = if buffer.is_blur { (blur_size, None) } else { (pictures.source_texture.size(), Some(view.viewport)) };
        let [mut into, mut previous] = [(); 2].map(|()| textures.get(&device, buffer.texture(size)).default_view);
        run(source, Vec2::ZERO, &previous, &done, &into, area);
        for step in buffer.steps(&effects.values, picture.y) {
            std::mem::swap(&mut into, &mut previous);
            run(spread, step, &previous, &done, &into, area);
        }
        done[index] = into;
    }
    run(&last, Vec2::ZERO, &nothing.texture_view, &done, pictures.destination, None);
}

impl Buffer {
    /// Positions in a large picture do not fit 16 bits.
    fn format(&self) -> TextureFormat {
        if self.is_blur { TextureFormat::Rgba16Float } else { TextureFormat::Rgba32Float }
    }

    fn texture(&self, size: Extent3d) -> TextureDescriptor<'static> {
        let usage = TextureUsages::RENDER_ATTACHMENT | TextureUsages::TEXTURE_BINDING;
        TextureDescriptor { label: Some("celgraph_buffer"), size, mip_level_count: 1, sample_count: 1, dimension: TextureDimension::D2, format: self.format(), usage, view_formats: &[] }
    }

    fn steps(&self, values: &Values, height: u32) -> Vec<Vec2> {
        let reach = self.parameter.map_or(self.reach, |index| values[super::feeding::FIRST_PARAMETER + index].x).max(0.0);
        if self.is_blur {
            return vec![Vec2::new(reach, 0.0), Vec2::new(reach, 1.0)];
        }
        let pixels = (reach * height as f32 / 1080.0).ceil().min(32_767.0) as u32;
        let halving = (0..pixels.bit_width()).rev().map(|power| 1 << power);
        halving.chain([1]).map(|step: u32| Vec2::new(step as f32, 0.0)).collect()
    }
}
