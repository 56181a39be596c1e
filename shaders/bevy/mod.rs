//! Draws the looks that celgraph exports. Each look's own module describes it with the types here.

// A game includes all of this, and its looks may use only a part.
#![allow(dead_code)]

mod dressing;
mod feeding;
mod images;
mod material;
mod outline;

use std::collections::HashMap;

use bevy::image::ImageAddressMode;
use bevy::prelude::*;
use bevy::render::render_resource::{BlendFactor, CompareFunction, Face};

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
    pub name: &'static str,
    pub shader: &'static str,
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

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Pass {
    pub is_outline: bool,
    pub cull: Option<Face>,
    pub depth_test: CompareFunction,
    pub writes_depth: bool,
    pub writes_color: bool,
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

#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
struct Dressing;

struct CelgraphPlugin;

impl Plugin for CelgraphPlugin {
    fn build(&self, app: &mut App) {
        app.add_plugins(MaterialPlugin::<material::LookMaterial>::default())
            .init_resource::<Settings>()
            .add_systems(Update, dressing::dress.in_set(Dressing))
            .add_systems(PostUpdate, feeding::feed.after(TransformSystems::Propagate).before(bevy::asset::AssetEventSystems));
    }
}

pub fn add_look<L: Look>(app: &mut App) {
    if !app.is_plugin_added::<CelgraphPlugin>() {
        app.add_plugins(CelgraphPlugin);
    }
    app.add_systems(Update, note_changes::<L>.before(Dressing));
}

fn note_changes<L: Look>(mut commands: Commands, looks: Query<(Entity, &L), Changed<L>>) {
    for (entity, look) in &looks {
        commands.entity(entity).insert(Worn { description: L::description(), material: look.material(), values: look.values() });
    }
}
