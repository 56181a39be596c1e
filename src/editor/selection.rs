use glam::Vec3;

use crate::document::Name;
use crate::mesh::Extent;
use crate::scene::{Cast, Scene, Slot};

/// What the panel beside the viewport shows.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Selection {
    /// The camera, the background and the ground.
    #[default]
    Scene,
    Model(Name),
    Material(Slot),
    Light(Name),
    Shot(Name),
}

impl Selection {
    pub fn model(&self) -> Option<&Name> {
        match self {
            Self::Model(name) | Self::Material((name, _)) => Some(name),
            _ => None,
        }
    }

    pub fn light(&self) -> Option<&Name> {
        if let Self::Light(name) = self { Some(name) } else { None }
    }

    /// The box round the selected model or material, as it is posed and placed.
    pub fn corners(&self, scene: &Scene, cast: &Cast) -> Option<[Vec3; 8]> {
        let placed = cast.on_stage(scene).find(|placed| self.model() == Some(placed.name))?;
        let (model, vertices) = (&placed.actor.model, placed.actor.vertices());
        let extent = match self {
            Self::Material((_, name)) if model.parts.len() > 1 => {
                let part = model.parts.iter().find(|part| part.material.name == *name)?;
                Extent::of(model.mesh.triangles(&part.indices, vertices).flatten())
            }
            _ => placed.actor.extent,
        };
        Some(extent.corners().map(|corner| placed.matrix.transform_point3(corner)))
    }

    pub fn is_in(&self, scene: &Scene) -> bool {
        match self {
            Self::Scene => true,
            Self::Model(name) | Self::Material((name, _)) => scene.models.contains_key(name),
            Self::Light(name) => scene.lights.contains_key(name),
            Self::Shot(name) => scene.shots.contains_key(name),
        }
    }

    pub fn remove_from(&self, scene: &mut Scene) {
        match self {
            Self::Scene | Self::Material(_) => {}
            Self::Model(name) => {
                scene.models.shift_remove(name);
                scene.shots.values_mut().for_each(|shot| _ = shot.poses.shift_remove(name));
            }
            Self::Light(name) => _ = scene.lights.shift_remove(name),
            Self::Shot(name) => _ = scene.shots.shift_remove(name),
        }
    }
}
