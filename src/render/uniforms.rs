//! The host's uniform buffers, laid out as the structs of the same names in `shaders/`.

use bytemuck::{Pod, Zeroable};
use glam::{Mat4, Vec2, Vec3, Vec4};

use crate::model::{Alpha, Part};
use crate::scene::{Finish, GROUND, Light, LightKind, MOST_LIGHTS, OnStage, Scene};

/// On surface that turns from the light, occluders within this share of the model's radius are its own facets.
const SHADOW_SLACK: f32 = 0.04;

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct FrameLight {
    direction: Vec3,
    is_lamp: f32,
    color: Vec3,
    range: f32,
    position: Vec4,
    cone: Vec4,
}

impl FrameLight {
    fn new(light: &Light) -> Self {
        let half_angle = light.angle.to_radians() / 2.0;
        let cone = Vec4::new(half_angle.cos(), (half_angle * (1.0 - light.softness)).cos(), 0.0, 0.0);
        Self {
            direction: light.from.direction(),
            is_lamp: light.is_lamp().into(),
            color: Vec4::from(light.color.linear()).truncate() * light.intensity,
            range: if light.is_lamp() { light.range } else { 0.0 },
            position: light.position.extend(1.0),
            cone: if light.kind == LightKind::Spot { cone } else { Vec4::ZERO },
        }
    }
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Frame {
    pub view: Mat4,
    pub projection: Mat4,
    camera_position: Vec3,
    seconds: f32,
    pub picture_size: Vec2,
    pub tile_offset: Vec2,
    light_count: [i32; 4],
    lights: [FrameLight; MOST_LIGHTS],
    ambient_sky: Vec3,
    pub geometry_scale: f32,
    ambient_ground: Vec4,
}

impl Frame {
    pub fn new(scene: &Scene, view: Mat4, projection: Mat4, picture_size: Vec2) -> Self {
        let mut lights = [FrameLight::zeroed(); MOST_LIGHTS];
        lights.iter_mut().zip(scene.shining()).for_each(|(slot, light)| *slot = FrameLight::new(light));
        Self {
            view,
            projection,
            camera_position: view.inverse().w_axis.truncate(),
            seconds: scene.seconds,
            picture_size,
            tile_offset: Vec2::ZERO,
            light_count: [scene.shining().count() as i32, 0, 0, 0],
            lights,
            ambient_sky: Vec4::from(scene.ambient.sky.linear()).truncate(),
            geometry_scale: 1.0,
            ambient_ground: scene.ambient.ground.linear().into(),
        }
    }
}

/// `Draw` and then `Material`, each at an offset that any device can bind.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct DrawBlock {
    model: Mat4,
    normal_matrix: Mat4,
    material_color: Vec4,
    head_forward: Vec4,
    head_up: Vec4,
    head_position: Vec4,
    model_low: Vec4,
    model_high: Vec4,
    /// The numbers of the model and of its material, from 1.
    pub id: [f32; 4],
    _after_draw: Vec4,
    uv_matrix: Vec4,
    uv_offset: Vec2,
    paint: i32,
    cutoff: f32,
    samples: u32,
    pub first_shadow_layer: u32,
    shadow_slack: f32,
    _after_material: [f32; 5],
    _to_the_next: [Vec4; 12],
}

impl DrawBlock {
    pub const HALF: u64 = size_of::<Self>() as u64 / 2;

    pub fn new(placed: OnStage<'_>, part: &Part, finish: &Finish, samples: u32) -> Self {
        let (material, model) = (&part.material, &placed.actor.model);
        // Without its size, so that normals neither overflow nor vanish.
        let size = placed
            .matrix
            .matrix3
            .to_cols_array()
            .into_iter()
            .fold(0.0, |largest: f32, x| largest.max(x.abs()));
        let shape = placed.matrix.matrix3 * size.recip();
        let head = shape * placed.actor.posture.head;
        let is_painted = finish.painted.unwrap_or(material.is_painted);
        Self {
            model: placed.matrix.into(),
            normal_matrix: Mat4::from_mat3a(shape.inverse().transpose()),
            material_color: material.color.into(),
            head_forward: head.z_axis.normalize_or_zero().extend(0.0),
            head_up: head.y_axis.normalize_or_zero().extend(0.0),
            head_position: placed
                .matrix
                .transform_point3(placed.actor.posture.head_position.unwrap_or(model.bounds.center))
                .extend(1.0),
            model_low: model.extent.low.extend(1.0),
            model_high: model.extent.high.extend(1.0),
            uv_matrix: material.mapping.transform.matrix2.to_cols_array().into(),
            uv_offset: material.mapping.transform.translation,
            paint: if is_painted { 1 + i32::from(model.about.paint_is_srgb) } else { 0 },
            cutoff: if let Alpha::Cut(cutoff) = finish.alpha.unwrap_or(material.alpha) {
                cutoff
            } else {
                0.0
            },
            samples,
            shadow_slack: if *placed.name == GROUND {
                0.0
            } else {
                SHADOW_SLACK * model.bounds.radius * size
            },
            ..Self::zeroed()
        }
    }
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Shadows {
    pub views: [Mat4; 6],
    pub view_count: u32,
    pub texel: f32,
    pub side: f32,
    pub _padding: f32,
}
