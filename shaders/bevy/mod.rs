//! Draws the looks that celgraph exports. Each look's own module describes it with the types here.

// A game includes all of this, and its looks may use only a part.
#![allow(dead_code)]

mod dressing;
mod feeding;
mod geometry;
mod images;
mod loading;
mod material;
mod outline;
mod screen;

use std::collections::HashMap;
use std::time::Duration;

use bevy::core_pipeline::core_3d::main_opaque_pass_3d;
use bevy::core_pipeline::{Core3d, Core3dSystems};
use bevy::image::ImageAddressMode;
use bevy::prelude::*;
use bevy::render::RenderApp;
use bevy::render::extract_component::ExtractComponentPlugin;
use bevy::render::extract_resource::ExtractResourcePlugin;
use bevy::render::render_resource::{BlendFactor, CompareFunction, Face};
use bevy::time::common_conditions::on_real_timer;

pub use images::with_mipmaps;

#[derive(Resource)]
pub struct Settings {
    /// The illuminance that a look sees as white.
    pub white_lux: f32,
    /// The power of distance by which point and spot lights fade.
    pub lamp_decay: f32,
    /// Ambient light from above and from below, in place of `GlobalAmbientLight`.
    pub hemisphere: Option<[LinearRgba; 2]>,
    /// The time that looks see, in place of the game's.
    pub seconds: Option<f32>,
    /// By name, colours in place of the project's.
    pub shared_colors: HashMap<String, LinearRgba>,
}

impl Default for Settings {
    fn default() -> Self {
        Self { white_lux: 10_000.0, lamp_decay: 2.0, hemisphere: None, seconds: None, shared_colors: HashMap::new() }
    }
}

pub trait Look: Component {
    fn description() -> &'static Description;
    /// Its index among the description's materials.
    fn material(&self) -> usize;
    fn values(&self) -> Vec<Vec4>;
}

pub struct Description {
    pub code: Code,
    pub screen: Option<Screen>,
    pub reads_geometry: bool,
    pub order: i32,
    pub is_blended: bool,
    pub has_holes: bool,
    pub is_animated: bool,
    pub casts_shadows: bool,
    pub receives_shadows: bool,
    /// For each value, the project's colour that it stands for.
    pub shared: &'static [Option<&'static str>],
    pub passes: &'static [Pass],
    pub textures: &'static [Texture],
    pub materials: &'static [MaterialValues],
}

pub struct Code {
    pub text: &'static str,
    /// The shader's file, which lies beside the look's module.
    pub file: &'static str,
    pub module: &'static str,
}

pub struct Screen {
    pub code: Code,
    pub entry: &'static str,
    pub buffers: &'static [Buffer],
}

/// A jump flood or a blur.
pub struct Buffer {
    pub is_blur: bool,
    /// The entry points of what it starts from, and of each step.
    pub entries: [&'static str; 2],
    /// In pixels of a picture 1080 high.
    pub reach: f32,
    /// The index of the value that sets the reach.
    pub parameter: Option<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Role {
    Geometry,
    Depth,
    Surface,
    Outline,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Pass {
    pub role: Role,
    pub cull: Option<Face>,
    pub depth_test: CompareFunction,
    pub writes_depth: bool,
    pub depth_offset: i32,
    /// For colour and for alpha, the source's and the destination's factor.
    pub blend: Option<[[BlendFactor; 2]; 2]>,
}

pub struct Texture {
    pub slot: &'static str,
    pub is_srgb: bool,
    pub is_smooth: bool,
    pub wrap: ImageAddressMode,
    pub neutral: [f32; 4],
}

pub struct MaterialValues {
    /// `None` takes the colour and the maps from the mesh's own material.
    pub color: Option<LinearRgba>,
    /// A PNG for each texture that has an image.
    pub images: &'static [Option<&'static [u8]>],
}

/// What any look's component says, so that one set of systems serves them all.
#[derive(Component)]
struct Worn {
    description: &'static Description,
    material: usize,
    values: Vec<Vec4>,
}

impl Worn {
    fn material_values(&self) -> &'static MaterialValues {
        &self.description.materials[self.material]
    }
}

#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
struct Dressing;

struct CelgraphPlugin;

impl Plugin for CelgraphPlugin {
    fn build(&self, app: &mut App) {
        let feeding = (geometry::fit, feeding::feed, screen::choose).chain();
        let is_reloading = || cfg!(debug_assertions);
        app.add_plugins(MaterialPlugin::<material::LookMaterial>::default())
            .add_plugins((ExtractComponentPlugin::<screen::Effects>::default(), ExtractResourcePlugin::<geometry::GeometryBuffer>::default()))
            .init_resource::<Settings>()
            .init_resource::<loading::Loaded>()
            .init_resource::<geometry::GeometryBuffer>()
            .add_systems(Update, (dressing::undress, dressing::dress).chain().in_set(Dressing))
            .add_systems(Update, loading::reload.run_if(is_reloading).run_if(on_real_timer(Duration::from_millis(500))))
            .add_systems(
                PostUpdate,
                feeding
                    .after(TransformSystems::Propagate)
                    .after(bevy::camera::CameraUpdateSystems)
                    .before(bevy::camera::visibility::VisibilitySystems::VisibilityPropagate)
                    .before(bevy::asset::AssetEventSystems),
            );
        let Some(render_app) = app.get_sub_app_mut(RenderApp) else { return };
        let geometry = geometry::find.pipe(geometry::draw).pipe(geometry::hide);
        render_app.add_systems(Core3d, geometry.in_set(Core3dSystems::MainPass).before(main_opaque_pass_3d));
        render_app.add_systems(Core3d, screen::draw.in_set(Core3dSystems::EarlyPostProcess));
    }
}

pub fn add_look<L: Look>(app: &mut App) {
    if !app.is_plugin_added::<CelgraphPlugin>() {
        app.add_plugins(CelgraphPlugin);
    }
    app.add_systems(Update, note_changes::<L>.before(Dressing));
}

fn note_changes<L: Look>(mut commands: Commands, looks: Query<(Entity, &L), Changed<L>>, mut removed: RemovedComponents<L>) {
    for entity in removed.read() {
        let Ok(mut entity) = commands.get_entity(entity) else { continue };
        // Another look may have taken its place already.
        entity.queue(|mut entity: EntityWorldMut| {
            if entity.get::<Worn>().is_some_and(|worn| std::ptr::eq(worn.description, L::description())) {
                entity.remove::<Worn>();
            }
        });
    }
    for (entity, look) in &looks {
        commands.entity(entity).insert(Worn { description: L::description(), material: look.material(), values: look.values() });
    }
}
