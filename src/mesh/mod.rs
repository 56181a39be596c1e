//! Geometry: meshes, their normals, triangulation and the built-in shapes.

mod normals;
pub mod shapes;
mod triangulate;

use glam::{Vec2, Vec3};

pub use triangulate::Triangulator;

/// As the shaders' `Vertex`.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
pub struct Vertex {
    pub position: Vec3,
    pub normal: Vec3,
    /// The same for all vertices at one position, which keeps an outline closed.
    pub smooth_normal: Vec3,
    /// From the top left of an image.
    pub uv: Vec2,
    pub color: [f32; 4],
}

impl Vertex {
    /// A zero `normal` asks [`Mesh::new`] to work one out.
    pub fn new(position: Vec3, normal: Vec3, uv: Vec2) -> Self {
        Self { position, normal, smooth_normal: Vec3::ZERO, uv, color: [1.0; 4] }
    }
}

/// Triangles that are counter-clockwise from the front.
#[derive(Clone, Debug)]
pub struct Mesh {
    pub vertices: Vec<Vertex>,
    pub indices: Vec<u32>,
}

/// A sphere that holds a whole model.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    pub center: Vec3,
    pub radius: f32,
}

impl Mesh {
    /// Fills in the smooth normals, and each normal that is zero. Triangles keep their order.
    pub fn new(vertices: Vec<Vertex>, indices: Vec<u32>) -> Self {
        let mut mesh = Self { vertices, indices };
        normals::complete(&mut mesh);
        mesh
    }

    pub fn bounds(&self) -> Bounds {
        let positions = || self.vertices.iter().map(|vertex| vertex.position);
        let center = positions().fold(Vec3::MAX, Vec3::min).midpoint(positions().fold(Vec3::MIN, Vec3::max));
        let radius = positions().map(|position| position.distance(center)).fold(0.0, f32::max);
        Bounds { center, radius: if radius > 0.0 { radius } else { 1.0 } }
    }
}
