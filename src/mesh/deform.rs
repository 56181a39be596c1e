//! Morphs and skinning. They run on the CPU, so that every pass of every look draws the posed mesh with
//! the shader that is exported, and so that shadows, sorting and picking see the same vertices.

use glam::{Affine3A, Mat3A, Vec3A, Vec4};
use rayon::prelude::*;

use super::{Influence, Mesh, Vertex};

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
        self.deformed_in_steps(by, 1)
    }

    /// Only every `step`th vertex.
    pub fn deformed_in_steps(&self, by: &Deformation, step: usize) -> Vec<Vertex> {
        let is_morphed = by.morph_weights.iter().any(|weight| *weight != 0.0);
        let deform = |skin: &Skin<'_>, index: usize| {
            let vertex = &self.vertices[index];
            let (mut position, mut tilt) = (Vec3A::from(vertex.position), Vec3A::ZERO);
            for offset in if is_morphed { self.extras.offsets.get(index) } else { &[] } {
                let weight = by.morph_weights[offset.morph as usize];
                position += weight * Vec3A::from(offset.position);
                tilt += weight * Vec3A::from(offset.normal);
            }
            let turned = |normal: Vec3A| (skin.for_normals * (normal + tilt)).normalize_or(normal).into();
            let [normal, smooth] = [vertex.normal, vertex.smooth_normal].map(Vec3A::from);
            Vertex {
                position: skin.matrix.transform_point3a(position).into(),
                normal: turned(normal),
                // At a hard edge each side has a tilt of its own, which would tear the outline.
                smooth_normal: turned(if normal.dot(smooth) > 0.9 { smooth } else { smooth - tilt }),
                ..*vertex
            }
        };
        let indices = (0..self.vertices.len()).into_par_iter().step_by(step).with_min_len(4_096);
        let posed = indices.map_with(Skin::of(&[], by), |skin, index| {
            // Neighbours often follow the same joints.
            let influences = self.extras.influences.get(index);
            if influences != skin.influences {
                *skin = Skin::of(influences, by);
            }
            deform(skin, index)
        });
        posed.collect()
    }

    pub fn deformed_tangent(&self, index: usize, tangent: Vec4, by: &Deformation) -> Vec4 {
        turn_tangent(Skin::of(self.extras.influences.get(index), by).matrix.matrix3, tangent)
    }
}

/// What a vertex's joints do to it.
#[derive(Clone)]
struct Skin<'a> {
    influences: &'a [Influence],
    matrix: Affine3A,
    for_normals: Mat3A,
}

impl<'a> Skin<'a> {
    #[inline]
    fn of(influences: &'a [Influence], by: &Deformation) -> Self {
        let mut matrix = if influences.is_empty() { Affine3A::IDENTITY } else { Affine3A::ZERO };
        for influence in influences {
            let joint = &by.joints[influence.joint as usize];
            matrix.matrix3 += joint.matrix3 * influence.weight;
            matrix.translation += joint.translation * influence.weight;
        }
        Self { influences, matrix, for_normals: normal_matrix(matrix.matrix3) }
    }
}

/// The inverse transpose, up to a positive factor. It also exists for a matrix that flattens.
#[inline]
pub(super) fn normal_matrix(matrix: Mat3A) -> Mat3A {
    let largest = (matrix.x_axis.abs() + matrix.y_axis.abs() + matrix.z_axis.abs()).max_element();
    let Mat3A { x_axis: x, y_axis: y, z_axis: z } = matrix * largest.max(1e-30).recip();
    Mat3A::from_cols(y.cross(z), z.cross(x), x.cross(y)) * x.dot(y.cross(z)).signum()
}

pub(super) fn turn_tangent(matrix: Mat3A, tangent: Vec4) -> Vec4 {
    (matrix * tangent.truncate()).normalize_or_zero().extend(tangent.w * matrix.determinant().signum())
}
