//! Morphs and skinning. They run on the CPU, so that every pass of every look draws the posed mesh with
//! the shader that is exported, and so that shadows, sorting and picking see the same vertices.

use glam::{Affine3A, Mat3A, Vec3, Vec3A, Vec4};
use rayon::prelude::*;

use super::{Mesh, Vertex};

/// A pose as a mesh needs it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Deformation {
    pub joints: Vec<Affine3A>,
    pub morph_weights: Vec<f32>,
}

impl Deformation {
    /// Whether it leaves a mesh of this size as it is, apart from rounding.
    pub fn is_at_rest(&self, size: f32) -> bool {
        let rests = |joint: &Affine3A| {
            joint.matrix3.abs_diff_eq(Mat3A::IDENTITY, 1e-5) && joint.translation.length() <= 1e-5 * size
        };
        self.joints.iter().all(rests) && self.morph_weights.iter().all(|weight| *weight == 0.0)
    }
}

impl Mesh {
    pub fn deformed(&self, by: &Deformation) -> Vec<Vertex> {
        let indices = (0..self.vertices.len()).into_par_iter().with_min_len(4_096);
        indices.map(|index| self.deformed_vertex(index, by)).collect()
    }

    pub fn deformed_vertex(&self, index: usize, by: &Deformation) -> Vertex {
        let vertex = self.vertices[index];
        let (mut position, mut tilt) = (vertex.position, Vec3::ZERO);
        for offset in self.extras.offsets.get(index) {
            let weight = by.morph_weights[offset.morph as usize];
            position += weight * offset.position;
            tilt += weight * offset.normal;
        }
        let matrix = self.skin_matrix(index, by);
        let for_normals = normal_matrix(matrix.matrix3);
        let turned = |normal: Vec3| (for_normals * (normal + tilt)).normalize_or(normal);
        // At a hard edge each side has a tilt of its own, which would tear the outline.
        let is_smooth = vertex.normal.dot(vertex.smooth_normal) > 0.9;
        Vertex {
            position: matrix.transform_point3(position),
            normal: turned(vertex.normal),
            smooth_normal: turned(if is_smooth { vertex.smooth_normal } else { vertex.smooth_normal - tilt }),
            ..vertex
        }
    }

    pub fn deformed_tangent(&self, index: usize, tangent: Vec4, by: &Deformation) -> Vec4 {
        turn_tangent(self.skin_matrix(index, by).matrix3, tangent)
    }

    fn skin_matrix(&self, index: usize, by: &Deformation) -> Affine3A {
        let influences = self.extras.influences.get(index);
        let mut sum = if influences.is_empty() { Affine3A::IDENTITY } else { Affine3A::ZERO };
        for influence in influences {
            let joint = &by.joints[influence.joint as usize];
            sum.matrix3 += joint.matrix3 * influence.weight;
            sum.translation += joint.translation * influence.weight;
        }
        sum
    }
}

/// The inverse transpose, up to a positive factor. It also exists for a matrix that flattens.
pub(super) fn normal_matrix(matrix: Mat3A) -> Mat3A {
    let largest = (matrix.x_axis.abs() + matrix.y_axis.abs() + matrix.z_axis.abs()).max_element();
    let [x, y, z]: [Vec3A; 3] =
        [matrix.x_axis, matrix.y_axis, matrix.z_axis].map(|axis| axis / largest.max(1e-30));
    Mat3A::from_cols(y.cross(z), z.cross(x), x.cross(y)) * x.dot(y.cross(z)).signum()
}

pub(super) fn turn_tangent(matrix: Mat3A, tangent: Vec4) -> Vec4 {
    (matrix * tangent.truncate()).normalize_or_zero().extend(tangent.w * matrix.determinant().signum())
}
