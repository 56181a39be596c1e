//! The geometry buffer: depth, normals and ids, for the nodes that look at other pixels.
//!
//! Its pass is one more material of each mesh, which Bevy takes to be transparent. So Bevy skins, culls and batches it
//! for each camera. It is drawn before the main pass, and then hidden from that.

use std::ops::Range;

use bevy::asset::RenderAssetUsages;
use bevy::core_pipeline::core_3d::{CORE_3D_DEPTH_FORMAT, Transparent3d};
use bevy::prelude::*;
use bevy::render::RenderApp;
use bevy::render::camera::ExtractedCamera;
use bevy::render::extract_resource::ExtractResource;
use bevy::render::render_asset::RenderAssets;
use bevy::render::render_phase::ViewSortedRenderPhases;
use bevy::render::render_resource::{
    Extent3d, LoadOp, Operations, PipelineCache, RenderPassColorAttachment, RenderPassDepthStencilAttachment,
    RenderPassDescriptor, StoreOp, TextureDimension, TextureFormat, TextureUsages,
};
use bevy::render::renderer::{RenderContext, ViewQuery};
use bevy::render::texture::GpuImage;
use bevy::render::view::ExtractedView;

use super::Worn;

pub const FORMAT: TextureFormat = TextureFormat::Rgba32Uint;
/// Tells this pass's pipelines from others.
pub const LABEL: &str = "celgraph_geometry";

/// Marks an entity that draws into the buffer.
#[derive(Component)]
pub struct GeometryDrawer;

/// The cameras take turns with it, so it is as large as the largest target.
#[derive(Resource, ExtractResource, Clone)]
#[extract_app(RenderApp)]
pub struct GeometryBuffer {
    /// All background. A material binds this where it does not read the buffer.
    pub empty: Handle<Image>,
    /// The buffer, its depth and their size, while a look reads it.
    drawn: Option<([Handle<Image>; 2], UVec2)>,
}

impl FromWorld for GeometryBuffer {
    fn from_world(world: &mut World) -> Self {
        Self { empty: world.add_asset(attachment(UVec2::ONE, FORMAT)), drawn: None }
    }
}

impl GeometryBuffer {
    pub fn image(&self) -> &Handle<Image> {
        self.drawn.as_ref().map_or(&self.empty, |([image, _], _)| image)
    }

    pub fn is_drawn(&self) -> bool {
        self.drawn.is_some()
    }
}

fn attachment(size: UVec2, format: TextureFormat) -> Image {
    let size = Extent3d { width: size.x, height: size.y, ..default() };
    let mut image = Image::new_uninit(size, TextureDimension::D2, format, RenderAssetUsages::RENDER_WORLD);
    image.texture_descriptor.usage = TextureUsages::RENDER_ATTACHMENT | TextureUsages::TEXTURE_BINDING;
    image
}

pub fn fit(
    (looks, cameras): (Query<&Worn>, Query<&Camera, With<Camera3d>>),
    mut drawers: Query<&mut Visibility, With<GeometryDrawer>>,
    (mut buffer, mut images): (ResMut<GeometryBuffer>, ResMut<Assets<Image>>),
) {
    let sizes = cameras.iter().filter(|camera| camera.is_active).filter_map(Camera::physical_target_size);
    let size = sizes.reduce(UVec2::max).filter(|size| size.min_element() > 0 && looks.iter().any(|worn| worn.description.reads_geometry));
    if size != buffer.drawn.as_ref().map(|(_, size)| *size) {
        buffer.drawn = size.map(|size| ([FORMAT, CORE_3D_DEPTH_FORMAT].map(|format| images.add(attachment(size, format))), size));
    }
    for mut visibility in &mut drawers {
        visibility.set_if_neq(if size.is_some() { Visibility::Inherited } else { Visibility::Hidden });
    }
}

/// The runs of a view's transparent items that are this pass.
pub fn find(view: ViewQuery<&ExtractedView>, phases: Res<ViewSortedRenderPhases<Transparent3d>>, pipelines: Res<PipelineCache>) -> Vec<Range<usize>> {
    let items = phases.get(&view.into_inner().retained_view_entity).into_iter().flat_map(|phase| phase.items.values());
    let mut runs: Vec<Range<usize>> = Vec::new();
    for (index, item) in items.enumerate() {
        if pipelines.get_render_pipeline(item.pipeline).is_some() && pipelines.get_render_pipeline_descriptor(item.pipeline).label.as_deref() == Some(LABEL) {
            match runs.last_mut() {
                Some(run) if run.end == index => run.end += 1,
                _ => runs.push(index..index + 1),
            }
        }
    }
    runs
}

pub fn draw(In(runs): In<Vec<Range<usize>>>, world: &World, view: ViewQuery<(&ExtractedCamera, &ExtractedView)>, mut context: RenderContext) -> Vec<Range<usize>> {
    let (entity, (camera, view)) = (view.entity(), view.into_inner());
    let images = world.resource::<RenderAssets<GpuImage>>();
    let drawn = world.get_resource::<GeometryBuffer>().and_then(|buffer| buffer.drawn.as_ref());
    let Some([Some(color), Some(depth)]) = drawn.map(|(handles, _)| handles.each_ref().map(|handle| images.get(handle))) else { return runs };
    let Some(phase) = world.resource::<ViewSortedRenderPhases<Transparent3d>>().get(&view.retained_view_entity) else { return runs };
    let depth_ops = Some(Operations { load: LoadOp::Clear(0.0), store: StoreOp::Discard });
    let mut pass = context.begin_tracked_render_pass(RenderPassDescriptor {
        label: Some(LABEL),
        color_attachments: &[Some(RenderPassColorAttachment { view: &color.texture_view, depth_slice: None, resolve_target: None, ops: default() })],
        depth_stencil_attachment: Some(RenderPassDepthStencilAttachment { view: &depth.texture_view, depth_ops, stencil_ops: None }),
        ..default()
    });
    let whole = bevy::camera::Viewport { physical_size: view.viewport.zw(), ..default() };
    pass.set_camera_viewport(camera.viewport.as_ref().unwrap_or(&whole));
    for run in &runs {
        if let Err(error) = phase.render_range(&mut pass, world, entity, run.clone()) {
            error!("The geometry buffer was not drawn: {error:?}");
        }
    }
    runs
}

/// Bevy skips an empty batch, and batches anew in each frame.
pub fn hide(In(runs): In<Vec<Range<usize>>>, view: ViewQuery<&ExtractedView>, mut phases: ResMut<ViewSortedRenderPhases<Transparent3d>>) {
    let Some(phase) = phases.get_mut(&view.into_inner().retained_view_entity) else { return };
    runs.into_iter().flatten().for_each(|index| phase.items[index].batch_range = 0..0);
}
