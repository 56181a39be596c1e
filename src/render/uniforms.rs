//! The host's uniform buffers, laid out as `Frame` and `Draw` in `shaders/wgsl/host.wgsl`.

use bytemuck::{Pod, Zeroable};
use glam::{Mat4, UVec2, Vec2, Vec3, Vec4};

use crate::mesh::Bounds;
use crate::scene::{MOST_LIGHTS, Scene};

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Frame {
    view: Mat4,
    projection: Mat4,
    camera_position: Vec3,
    seconds: f32,
    picture_size: Vec2,
    tile_offset: Vec2,
    light_count: [i32; 4],
    /// Direction and colour.
    lights: [[Vec4; 2]; MOST_LIGHTS],
}

impl Frame {
    pub fn new(scene: &Scene, bounds: Bounds, picture_size: UVec2, tile_offset: UVec2) -> Self {
        let mut lights = [[Vec4::ZERO; 2]; MOST_LIGHTS];
        for (slot, light) in lights.iter_mut().zip(&scene.lights) {
            *slot = [light.from.direction().extend(0.0), light.color.linear().into()];
        }
        Self {
            view: scene.camera.view(bounds),
            projection: scene.camera.projection(bounds, picture_size.as_vec2()),
            camera_position: scene.camera.position(bounds),
            seconds: scene.seconds,
            picture_size: picture_size.as_vec2(),
            tile_offset: tile_offset.as_vec2(),
            light_count: [scene.lights.len().min(MOST_LIGHTS) as i32, 0, 0, 0],
            lights,
        }
    }
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Draw {
    model: Mat4,
    normal_matrix: Mat4,
    material_color: Vec4,
    head_forward: Vec4,
    head_up: Vec4,
}

impl Draw {
    /// For a model that stands as it was made, facing +Z.
    pub fn new(material_color: [f32; 4]) -> Self {
        Self {
            model: Mat4::IDENTITY,
            normal_matrix: Mat4::IDENTITY,
            material_color: material_color.into(),
            head_forward: Vec4::Z,
            head_up: Vec4::Y,
        }
    }
}
