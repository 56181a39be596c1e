//! Which triangles of a model are its face.

use glam::Vec3;

use crate::document::suggest;
use crate::mesh::{Extent, Vertex};
use crate::model::{Material, Model, Part, Pose};

/// A material with less of its triangles on the head than this also covers a body.
const LEAST_ON_THE_HEAD: f32 = 0.7;

pub(super) struct Face<'a> {
    pub material: &'a Material,
    /// In the rest pose.
    pub triangles: Vec<[Vertex; 3]>,
    pub extent: Extent,
}

/// The model's only material, or the only one that is named like a face.
pub fn guess_material(model: &Model) -> Option<&Part> {
    let only_with = |words: &&[&str]| {
        let has_them =
            |part: &&Part| words.iter().all(|word| part.material.name.to_lowercase().contains(word));
        let mut parts = model.parts.iter().filter(has_them);
        parts.next().filter(|_| parts.next().is_none())
    };
    // VRoid has several materials with "face" in their names, of which one is the skin.
    [&[][..], &["face"], &["face", "skin"], &["顔"], &["head"]].iter().find_map(only_with)
}

impl<'a> Face<'a> {
    pub fn of(model: &'a Model, material: Option<&str>, notes: &mut Vec<String>) -> Result<Self, String> {
        if model.about.uv_sets.is_empty() && model.mesh.vertices.iter().all(|vertex| vertex.uv.x == 0.0) {
            return Err("has no UVs, and a face map is a texture; unwrap the face first".into());
        }
        let names = || model.parts.iter().map(|part| part.material.name.as_str());
        let part = match material {
            Some(name) => (model.parts.iter().find(|part| part.material.name == name))
                .ok_or_else(|| format!("has no material {name:?}{}", suggest(name, names())))?,
            None => guess_material(model).ok_or_else(|| {
                format!(
                    "any of its materials could be the face; choose one: {}",
                    Vec::from_iter(names()).join(", ")
                )
            })?,
        };
        let name = &part.material.name;
        if material.is_none() && model.parts.len() > 1 {
            notes.push(format!("material {name:?} is taken as the face"));
        }

        let mut corners: Vec<[u32; 3]> =
            model.mesh.indices[part.indices.start as usize..part.indices.end as usize].as_chunks().0.to_vec();
        let on_head = on_the_head(model, &corners);
        if !on_head.is_empty() && (on_head.len() as f32) < LEAST_ON_THE_HEAD * corners.len() as f32 {
            notes.push(format!(
                "material {name:?} covers more than the head, so only the {} of its {} triangles that follow the \
                 head bone are baked",
                on_head.len(),
                corners.len()
            ));
            corners = on_head;
        }
        let vertices = model.mesh.deformed(&model.rig.posture(&Pose::default(), 0.0).deformation);
        let triangles: Vec<_> = corners.iter().map(|at| at.map(|index| vertices[index as usize])).collect();
        let extent = Extent::of(triangles.iter().flatten().map(|vertex| vertex.position));
        Ok(Self { material: &part.material, triangles, extent })
    }

    pub fn center(&self) -> Vec3 {
        self.extent.low.midpoint(self.extent.high)
    }

    /// Half of its longest side.
    pub fn radius(&self) -> f32 {
        (self.extent.high - self.extent.low).max_element() / 2.0
    }
}

/// The triangles with a corner that mostly follows the head bone, or the bones below it.
fn on_the_head(model: &Model, triangles: &[[u32; 3]]) -> Vec<[u32; 3]> {
    let rig = &model.rig;
    let is_head = |node| {
        std::iter::successors(Some(node), |&at: &usize| rig.nodes[at].parent).any(|at| Some(at) == rig.head)
    };
    let of_head: Vec<bool> = rig.joints.iter().map(|joint| is_head(joint.node)).collect();
    let follows = |&vertex: &u32| {
        let influences = model.mesh.extras.influences.get(vertex as usize).iter();
        influences.filter(|by| of_head[by.joint as usize]).map(|by| by.weight).sum::<f32>() >= 0.5
    };
    triangles.iter().filter(|corners| corners.iter().any(follows)).copied().collect()
}

pub(super) fn area(triangle: &[Vertex; 3]) -> f32 {
    let [a, b, c] = triangle.map(|vertex| vertex.position);
    (b - a).cross(c - a).length() / 2.0
}

/// The point with these weights of the corners.
pub(super) fn point_in([a, b, c]: &[Vertex; 3], weights: Vec3) -> Vertex {
    let Vec3 { x, y, z } = weights;
    Vertex::new(
        a.position * x + b.position * y + c.position * z,
        a.normal * x + b.normal * y + c.normal * z,
        a.uv * x + b.uv * y + c.uv * z,
    )
}
