//! Geometry: meshes and polygons, their repair, their deformation, and the built-in shapes.

mod bearing;
mod bounds;
mod deform;
mod extras;
mod flip;
mod morph_normals;
mod normals;
mod polygons;
pub mod shapes;
mod subdivide;
mod tangents;
mod triangulate;

use std::ops::Range;

use glam::{Affine3A, Vec2, Vec3, Vec4};

pub use bearing::Bearing;
pub use bounds::{Bounds, Extent};
pub use deform::Deformation;
pub use extras::{Extras, Influence, Lists, Offset};
pub use flip::is_inside_out;
pub use normals::DEFAULT_CREASE_DEGREES;
pub use polygons::{Face, Polygons};

use crate::value::Attribute;
use deform::normal_matrix;

/// As the shaders' `Vertex`.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
pub struct Vertex {
    pub position: Vec3,
    pub normal: Vec3,
    /// The same for all vertices at one position, which keeps an outline closed. Zero on a flat card, which has none.
    pub smooth_normal: Vec3,
    /// From the top left of an image.
    pub uv: Vec2,
    pub color: [f32; 4],
}

impl Vertex {
    /// A zero `normal` asks [`Mesh::complete`] to work one out.
    pub fn new(position: Vec3, normal: Vec3, uv: Vec2) -> Self {
        Self { position, normal, smooth_normal: Vec3::ZERO, uv, color: [1.0; 4] }
    }

    pub fn at(position: Vec3) -> Self {
        Self::new(position, Vec3::ZERO, Vec2::ZERO)
    }
}

/// Triangles that are counter-clockwise from the front.
#[derive(Clone, Debug, Default)]
pub struct Mesh {
    pub vertices: Vec<Vertex>,
    pub indices: Vec<u32>,
    pub extras: Extras,
}

impl Mesh {
    pub fn new(vertices: Vec<Vertex>, indices: Vec<u32>) -> Self {
        let mut mesh = Self { vertices, indices, extras: Extras::default() };
        mesh.complete(DEFAULT_CREASE_DEGREES);
        mesh
    }

    /// Fills in the smooth normals, and each normal that is zero, with a hard edge where faces meet at more
    /// than this angle. Triangles keep their order.
    pub fn complete(&mut self, crease_degrees: f32) {
        normals::complete(self, crease_degrees);
        tangents::split_mirror_seams(self);
    }

    /// The positions of the triangles in this range of the indices.
    pub fn triangles<'a>(
        &'a self,
        indices: &Range<u32>,
        vertices: &'a [Vertex],
    ) -> impl Iterator<Item = [Vec3; 3]> + use<'a> {
        let triangles = self.indices[indices.start as usize..indices.end as usize].as_chunks().0.iter();
        triangles.map(|triangle: &[u32; 3]| triangle.map(|index| vertices[index as usize].position))
    }

    /// Sets one UV set of all vertices. Sets are numbered from 1.
    pub fn set_uvs(&mut self, set: u8, uvs: impl Iterator<Item = Vec2>) {
        // Exporters write an undefined coordinate as NaN.
        let uvs = uvs.map(|uv| if uv.is_finite() { uv } else { Vec2::ZERO });
        if set == 1 {
            self.vertices.iter_mut().zip(uvs).for_each(|(vertex, uv)| vertex.uv = uv);
        } else {
            self.extras.layers.insert(Attribute::Uv(set), uvs.map(|uv| uv.extend(0.0).extend(0.0)).collect());
        }
    }

    pub fn set_colors(&mut self, set: u8, colors: impl Iterator<Item = Vec4>) {
        let colors = colors.map(|color| if color.is_finite() { color } else { Vec4::ONE });
        if set == 1 {
            self.vertices.iter_mut().zip(colors).for_each(|(vertex, color)| vertex.color = color.into());
        } else {
            self.extras.layers.insert(Attribute::Color(set), colors.collect());
        }
    }

    /// Appends a copy of a vertex with all that it holds, and returns its index.
    fn copy_vertex(&mut self, index: u32) -> u32 {
        self.extras.copy(index as usize, self.vertices.len());
        self.vertices.push(self.vertices[index as usize]);
        self.vertices.len() as u32 - 1
    }

    fn transform_vertices(&mut self, matrix: Affine3A) {
        let for_normals = normal_matrix(matrix.matrix3);
        for (index, vertex) in self.vertices.iter_mut().enumerate() {
            let turned = for_normals * vertex.normal;
            for offset in self.extras.offsets.get_mut(index) {
                offset.position = matrix.transform_vector3(offset.position);
                offset.normal = for_normals
                    * offset.normal
                    * if turned == Vec3::ZERO { 0.0 } else { turned.length_recip() };
            }
            vertex.position = matrix.transform_point3(vertex.position);
            vertex.normal = turned.normalize_or_zero();
        }
        for tangent in self.extras.layers.get_mut(&Attribute::Tangent).into_iter().flatten() {
            *tangent = deform::turn_tangent(matrix.matrix3, *tangent);
        }
    }
}
