//! Fills each material's list of values: the picture, the ambient light, the model, 8 lights, and the parameters.

use std::f32::consts::PI;

use bevy::camera::primitives::Aabb;
use bevy::ecs::system::SystemParam;
use bevy::mesh::skinning::{SkinnedMesh, SkinnedMeshInverseBindposes};
use bevy::prelude::*;

use super::dressing::Dressed;
use super::geometry::GeometryBuffer;
use super::material::LookMaterial;
use super::{Role, Settings, Worn};

pub const MOST_VALUES: usize = 256;
const MOST_LIGHTS: usize = 8;
const FIRST_LIGHT: usize = 9;
pub const FIRST_PARAMETER: usize = FIRST_LIGHT + 4 * MOST_LIGHTS;

pub type Values = [Vec4; MOST_VALUES];

type AnyLight<'a> = (&'a GlobalTransform, &'a InheritedVisibility, AnyOf<(&'a DirectionalLight, &'a PointLight, &'a SpotLight)>);
type Model<'a> = (Entity, &'a Dressed, &'a GlobalTransform, Option<&'a SkinnedMesh>, Option<&'a ChildOf>);

#[derive(SystemParam)]
pub struct Surroundings<'w, 's> {
    settings: Res<'w, Settings>,
    time: Res<'w, Time>,
    ambient: Res<'w, GlobalAmbientLight>,
    lights: Query<'w, 's, AnyLight<'static>>,
}

impl Surroundings<'_, '_> {
    /// All but the model's values, with the lights that are nearest to `place`.
    pub fn values(&self, worn: &Worn, place: &GlobalTransform) -> Values {
        let Self { settings, time, ambient, lights } = self;
        let even = ambient.color.to_linear() * (PI * ambient.brightness / settings.white_lux);
        let [sky, ground] = settings.hemisphere.unwrap_or([even; 2]).map(ColorToComponents::to_vec4);
        let mut shining: Vec<_> = lights.iter().filter(|light| light.1.get()).map(|light| describe(light, place, settings)).collect();
        shining.sort_by(|a, b| a.0.total_cmp(&b.0));
        shining.truncate(MOST_LIGHTS);
        let seconds = settings.seconds.unwrap_or(if worn.description.is_animated { time.elapsed_secs_wrapped() } else { 0.0 });

        let mut values = [Vec4::ZERO; MOST_VALUES];
        values[..3].copy_from_slice(&[Vec4::new(0.0, 0.0, seconds, shining.len() as f32), sky, ground]);
        values[FIRST_LIGHT..].iter_mut().zip(shining.iter().flat_map(|light| light.1)).for_each(|(slot, value)| *slot = value);
        for (index, (value, shared)) in worn.values.iter().zip(worn.description.shared).enumerate() {
            let color = shared.and_then(|name| settings.shared_colors.get(name));
            values[FIRST_PARAMETER + index] = color.map_or(*value, |color| color.to_vec4());
        }
        values
    }
}

pub fn feed(
    (surroundings, geometry): (Surroundings, Res<GeometryBuffer>),
    (models, looks): (Query<Model>, Query<&Worn>),
    (children, boxes, joints): (Query<&Children>, Query<&Aabb, With<Dressed>>, Query<(&Name, &GlobalTransform)>),
    binds: Res<Assets<SkinnedMeshInverseBindposes>>,
    mut materials: ResMut<Assets<LookMaterial>>,
) {
    for (entity, dressed, place, skin, parent) in &models {
        let Ok(worn) = looks.get(dressed.wearer) else { continue };
        // The primitives of a glTF mesh are siblings.
        let parts = parent.and_then(|parent| children.get(parent.parent()).ok()).map_or(vec![entity], |all| all.to_vec());
        let corners = boxes.iter_many(parts).flatten().flat_map(|own| [own.min(), own.max()].map(Vec3::from));
        let whole = Aabb::enclosing(corners).unwrap_or_default();
        let head = skin.and_then(|skin| {
            let mut named = skin.joints.iter().zip(binds.get(&skin.inverse_bindposes)?.iter());
            named.find_map(|(&joint, bind)| {
                let (_, place) = joints.get(joint).ok().filter(|(name, _)| name.to_lowercase().ends_with("head"))?;
                let posed = place.to_matrix() * *bind;
                Some([posed.z_axis, posed.y_axis, place.translation().extend(1.0)])
            })
        });

        let mut values = surroundings.values(worn, place);
        values[3] = dressed.color.to_vec4();
        values[4..7].copy_from_slice(&head.unwrap_or_default());
        values[7..FIRST_LIGHT].copy_from_slice(&[whole.min().extend(dressed.model_id as f32), whole.max().extend(dressed.material_id as f32)]);
        let is_mirrored = place.affine().matrix3.determinant() < 0.0;
        for handle in &dressed.materials {
            let Some(old) = materials.get(handle) else { continue };
            let is_geometry = old.key.pass.role == Role::Geometry;
            let read = if worn.description.reads_geometry && !is_geometry { geometry.image() } else { &geometry.empty };
            // A material that is touched gets prepared anew.
            let is_stale = old.values != values || old.key.is_mirrored != is_mirrored || old.geometry != *read;
            let is_shown = !is_geometry || geometry.is_drawn();
            if let Some(mut material) = (is_stale && is_shown).then(|| materials.get_mut(handle)).flatten() {
                (material.values, material.key.is_mirrored, material.geometry) = (values, is_mirrored, read.clone());
            }
        }
    }
}

/// Its rank, and its four vectors. Suns with shadows come first, then other suns, and then lamps from the nearest.
fn describe(
    (place, _, kinds): (&GlobalTransform, &InheritedVisibility, (Option<&DirectionalLight>, Option<&PointLight>, Option<&SpotLight>)),
    model: &GlobalTransform,
    settings: &Settings,
) -> (f32, [Vec4; 4]) {
    let lamp = |color: Color, lumens: f32, range: f32, cone: Vec4| {
        let color = color.to_linear().to_vec3() * lumens / (4.0 * PI * settings.white_lux);
        let vectors = [place.back().extend(1.0), color.extend(range), place.translation().extend(settings.lamp_decay), cone];
        (place.translation().distance(model.translation()), vectors)
    };
    match kinds {
        (Some(sun), ..) => {
            let color = sun.color.to_linear().to_vec3() * sun.illuminance / settings.white_lux;
            (if sun.shadow_maps_enabled { -2.0 } else { -1.0 }, [place.back().extend(0.0), color.extend(0.0), Vec4::ZERO, Vec4::ZERO])
        }
        (_, Some(point), _) => lamp(point.color, point.intensity, point.range, Vec4::ZERO),
        (.., spot) => {
            let spot = spot.cloned().unwrap_or_default();
            lamp(spot.color, spot.intensity, spot.range, Vec4::new(spot.outer_angle.cos(), spot.inner_angle.cos(), 0.0, 0.0))
        }
    }
}
