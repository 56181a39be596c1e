//! What is drawn, with which looks, under which lights and from where.
//!
//! A [`Scene`] is only what is saved. A [`Cast`] holds its models, posed, and a [`Wardrobe`] its looks.

mod actor;
mod camera;
mod cast;
mod changes;
mod costume;
mod file;
mod finish;
mod imported;
mod light;
mod models;
mod placed;
mod screen;
mod shown;

use std::path::{Path, PathBuf};

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

pub use crate::compile::MOST_LIGHTS;
pub use actor::Actor;
pub use camera::{Bearing, Camera, Ray};
pub use cast::{Cast, GROUND, OnStage};
pub use costume::{Costume, Slot, Wardrobe, is_own};
pub use file::{EXTENSION, SceneFile, is_scene_file};
pub use finish::Finish;
pub use imported::import;
pub use light::{Ambient, Light, LightKind};
pub use models::{Counted, TriangleCount};
pub use placed::Placed;
pub use screen::SCREEN;
pub use shown::{Channels, Shown};

use crate::document::fields::{finite, given_finite, is_default, positive, unique};
use crate::document::{Name, Problem, suggest};
use crate::mesh::Bounds;
use crate::model::Pose;
use crate::value::Color;

/// The format version that this build reads and writes.
pub const VERSION: u32 = 1;

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct Scene {
    pub version: u32,
    /// A look's path or a preset's name, for all materials that name none of their own.
    pub look: PathBuf,
    /// The look whose screen effects apply. `None` is the first look with any that a material wears.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub screen: Option<PathBuf>,
    #[serde(deserialize_with = "unique")]
    pub models: IndexMap<Name, Placed>,
    /// The first that is not hidden is the key light.
    #[serde(deserialize_with = "light::few")]
    pub lights: IndexMap<Name, Light>,
    #[serde(skip_serializing_if = "is_default")]
    pub ambient: Ambient,
    /// Whether the key light casts any.
    pub shadows: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ground: Option<Ground>,
    pub background: Color,
    pub camera: Camera,
    #[serde(rename = "time", deserialize_with = "finite")]
    pub seconds: f32,
    /// Whether the editor keeps the models turning.
    #[serde(skip_serializing_if = "is_default")]
    pub spin: bool,
    /// How far a spin or a turntable has come. At 90, the camera sees what it would from 90° more yaw.
    #[serde(skip)]
    pub turn_degrees: f32,
    #[serde(deserialize_with = "unique", skip_serializing_if = "IndexMap::is_empty")]
    pub shots: IndexMap<Name, Shot>,
}

impl Default for Scene {
    fn default() -> Self {
        Self {
            version: VERSION,
            look: crate::look::DEFAULT_PRESET.into(),
            screen: None,
            ambient: Ambient::default(),
            models: IndexMap::new(),
            lights: [("Key".into(), Light::default())].into(),
            shadows: true,
            ground: None,
            background: Color::Hex([0xdf, 0xe3, 0xee, 0xff]),
            camera: Camera::default(),
            seconds: 0.0,
            spin: false,
            turn_degrees: 0.0,
            shots: IndexMap::new(),
        }
    }
}

/// A disc under the models.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct Ground {
    pub color: Color,
    pub shade: Color,
    /// `None` is the models' lowest point.
    #[serde(deserialize_with = "given_finite", skip_serializing_if = "Option::is_none")]
    pub height: Option<f32>,
    /// In radii of the sphere that holds the models.
    #[serde(deserialize_with = "positive")]
    pub radius: f32,
}

impl Default for Ground {
    fn default() -> Self {
        let (color, shade) = (Color::Hex([0xf4, 0xf1, 0xf7, 0xff]), Color::Hex([0xb9, 0xb4, 0xd9, 0xff]));
        Self { color, shade, height: None, radius: 2.0 }
    }
}

/// A view to come back to. What it leaves out stays as the scene has it.
#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct Shot {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub camera: Option<Camera>,
    /// The scene's other lights are hidden.
    #[serde(deserialize_with = "light::few", skip_serializing_if = "IndexMap::is_empty")]
    pub lights: IndexMap<Name, Light>,
    #[serde(rename = "time", deserialize_with = "given_finite", skip_serializing_if = "Option::is_none")]
    pub seconds: Option<f32>,
    /// By the model's name.
    #[serde(deserialize_with = "unique", skip_serializing_if = "IndexMap::is_empty")]
    pub poses: IndexMap<Name, Pose>,
}

impl Scene {
    /// One model alone, by its path or a built-in one's name. A VRM wears its own looks.
    pub fn of(model: &Path) -> Self {
        Self { models: [(Placed::name_for(model), Placed::as_authored(model))].into(), ..Self::default() }
    }

    /// Makes this the scene's look, also for the models that wore their own.
    pub fn wear(&mut self, look: &Path) {
        self.look = look.to_owned();
        self.models.values_mut().for_each(|placed| _ = placed.look.take_if(|look| is_own(look)));
    }

    /// Every place that names a look's file or a preset.
    pub fn looks_mut(&mut self) -> impl Iterator<Item = &mut PathBuf> {
        let of_models = self.models.values_mut().flat_map(|placed| {
            placed
                .look
                .iter_mut()
                .chain(placed.materials.values_mut().filter_map(|finish| finish.look.as_mut()))
        });
        std::iter::once(&mut self.look).chain(&mut self.screen).chain(of_models.filter(|look| !is_own(look)))
    }

    /// The lights that are on, from the key light.
    pub fn shining(&self) -> impl Iterator<Item = &Light> {
        self.lights.values().filter(|light| !light.hidden).take(MOST_LIGHTS)
    }

    /// Its index among the lights.
    pub fn key_light(&self) -> Option<usize> {
        self.lights.values().position(|light| !light.hidden)
    }

    /// The scene as it is now. Its camera stays on the `models` as they are now.
    pub fn shot(&self, models: Bounds) -> Shot {
        Shot {
            camera: Some(Camera { focus: self.camera.focus.or(Some(models)), ..self.camera }),
            lights: self.lights.clone(),
            seconds: Some(self.seconds),
            poses: self.models.iter().map(|(name, placed)| (name.clone(), placed.pose.clone())).collect(),
        }
    }

    pub fn go_to_shot(&mut self, name: &str) -> Result<(), Problem> {
        let Some(shot) = self.shots.get(name).cloned() else {
            let hint = suggest(name, self.shots.keys().map(Name::as_str));
            return Err(Problem::new(format!("the scene has no shot {name:?}{hint}")));
        };
        self.camera = shot.camera.unwrap_or(self.camera);
        self.seconds = shot.seconds.unwrap_or(self.seconds);
        if !shot.lights.is_empty() {
            for (name, light) in std::mem::replace(&mut self.lights, shot.lights) {
                self.lights.entry(name).or_insert(Light { hidden: true, ..light });
            }
        }
        for (model, pose) in shot.poses {
            self.models.entry(model).and_modify(|placed| placed.pose = pose);
        }
        Ok(())
    }

    /// Makes the key light a directional one from there, or adds one.
    pub fn light_from(&mut self, from: Bearing) {
        let key =
            self.key_light().unwrap_or_else(|| self.lights.insert_full("Key".into(), Light::default()).0);
        (self.lights[key].kind, self.lights[key].from) = (LightKind::Directional, from);
    }
}
