use glam::{DVec2, DVec4, Vec3};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::vector;
use crate::mesh::{Influence, Lists, Offset, Polygons, Vertex};
use crate::model::About;
use crate::value::Attribute;

/// Joints count within the first skin, and morphs and materials within the scene.
pub fn read(node: &ufbx::Node, mesh: &ufbx::Mesh, no_material: u32, about: &mut About) -> Polygons {
    about.uv_sets.extend(mesh.uv_sets.iter().skip(about.uv_sets.len()).map(|set| (*set.name).into()));
    about
        .color_sets
        .extend(mesh.color_sets.iter().skip(about.color_sets.len()).map(|set| (*set.name).into()));
    let uv_sets = || (1..=Attribute::UV_SETS).zip(&mesh.uv_sets);
    let color_sets = || (1..=Attribute::COLOR_SETS).zip(&mesh.color_sets);
    let normal = |corner: usize| {
        if mesh.vertex_normal.exists {
            vector(value(&mesh.vertex_normal.values, &mesh.vertex_normal.indices, corner))
        } else {
            Vec3::ZERO
        }
    };
    let uv = |set: &ufbx::UvSet, corner: usize| {
        let uv = value(&set.vertex_uv.values, &set.vertex_uv.indices, corner);
        DVec2::new(uv.x, 1.0 - uv.y).as_vec2()
    };
    let color = |set: &ufbx::ColorSet, corner: usize| {
        let color = value(&set.vertex_color.values, &set.vertex_color.indices, corner);
        DVec4::new(color.x, color.y, color.z, color.w).as_vec4()
    };

    // FBX gives each corner its own attributes. Those that agree in all of them become one vertex.
    let mut polygons = Polygons::default();
    let mut first_corners: Vec<usize> = Vec::new();
    let numbers = |corner: usize| {
        let of_sets = (uv_sets().flat_map(move |(_, set)| uv(set, corner).to_array()))
            .chain(color_sets().flat_map(move |(_, set)| color(set, corner).to_array()));
        normal(corner).to_array().into_iter().chain(of_sets).map(f32::to_bits)
    };
    let is_alike = |a: usize, b: usize| {
        a == b
            || (normal(a) == normal(b)
                && uv_sets().all(|(_, set)| uv(set, a) == uv(set, b))
                && color_sets().all(|(_, set)| color(set, a) == color(set, b)))
    };
    let add = |corners: &mut Vec<usize>, corner: usize| {
        corners.push(corner);
        corners.len() as u32 - 1
    };
    // Most corners are like the first at their point, and need no hashing.
    let (mut first_at_point, mut others) = (vec![None; mesh.num_vertices], FxHashMap::default());
    for (index, face) in mesh.faces.iter().enumerate().filter(|(_, face)| face.num_indices >= 3) {
        let corners = (face.index_begin as usize..).take(face.num_indices as usize).map(|corner| {
            let point = mesh.vertex_indices[corner];
            let first =
                *first_at_point[point as usize].get_or_insert_with(|| add(&mut first_corners, corner));
            if is_alike(first_corners[first as usize], corner) {
                return first;
            }
            let key: SmallVec<u32, 6> = numbers(corner).chain([point]).collect();
            *others.entry(key).or_insert_with(|| add(&mut first_corners, corner))
        });
        let material = node.materials.get(mesh.face_material.get(index).map_or(0, |&at| at as usize));
        polygons.add_face(corners, material.map_or(no_material, |material| material.element.typed_id));
    }

    let out = &mut polygons.mesh;
    let corners = || first_corners.iter().copied();
    let position = |corner: usize| vector(mesh.vertices[mesh.vertex_indices[corner] as usize]);
    out.vertices =
        corners().map(|corner| Vertex { normal: normal(corner), ..Vertex::at(position(corner)) }).collect();
    uv_sets().for_each(|(number, set)| out.set_uvs(number, corners().map(|corner| uv(set, corner))));
    color_sets().for_each(|(number, set)| out.set_colors(number, corners().map(|corner| color(set, corner))));
    if mesh.vertex_tangent.exists && mesh.vertex_bitangent.exists {
        let tangent = |corner: usize| {
            let [along, across] = [&mesh.vertex_tangent, &mesh.vertex_bitangent]
                .map(|all| vector(value(&all.values, &all.indices, corner)));
            along.extend(normal(corner).cross(along).dot(across).signum())
        };
        out.extras.layers.insert(Attribute::Tangent, corners().map(tangent).collect());
    }

    let offsets = morph_offsets(mesh);
    for (vertex, corner) in corners().enumerate() {
        let point = mesh.vertex_indices[corner] as usize;
        out.extras.offsets.set(vertex, offsets.get(point).iter().copied());
        if let Some((skin, own)) =
            mesh.skin_deformers.first().and_then(|skin| Some((skin, skin.vertices.get(point)?)))
        {
            let weights = skin.weights.iter().skip(own.weight_begin as usize).take(own.num_weights as usize);
            let influences =
                weights.map(|found| Influence { joint: found.cluster_index, weight: found.weight as f32 });
            out.extras
                .influences
                .set(vertex, influences.filter(|found| found.weight > 0.0 && found.weight.is_finite()));
        }
    }
    polygons
}

/// A corner's value. Faces that were never unwrapped or painted have an index that leads nowhere.
fn value<T: Copy + Default>(values: &[T], indices: &[u32], corner: usize) -> T {
    indices.get(corner).and_then(|&index| values.get(index as usize)).copied().unwrap_or_default()
}

/// For each of the mesh's own points.
fn morph_offsets(mesh: &ufbx::Mesh) -> Lists<Offset> {
    let mut offsets = Vec::new();
    for channel in mesh.blend_deformers.iter().flat_map(|deformer| &deformer.channels) {
        let Some(shape) = &channel.target_shape else { continue };
        for (at, (&point, &position)) in shape.offset_vertices.iter().zip(&shape.position_offsets).enumerate()
        {
            let normal = shape.normal_offsets.get(at).copied().map_or(Vec3::ZERO, vector);
            let offset = Offset { morph: channel.element.typed_id, position: vector(position), normal };
            if (point as usize) < mesh.num_vertices && offset.position.is_finite() && normal.is_finite() {
                offsets.push((point, offset));
            }
        }
    }
    Lists::grouped(offsets)
}
