//! Adds the normals that keep an outline closed at hard edges. They lie in tangent space and are less 0, 0, 1, so they
//! follow skinning.

use std::collections::HashMap;

use bevy::asset::RenderAssetUsages;
use bevy::mesh::{MeshVertexAttribute, PrimitiveTopology, VertexAttributeValues, VertexFormat};
use bevy::prelude::*;

pub const OUTLINE: MeshVertexAttribute = MeshVertexAttribute::new("Celgraph_Outline", 0x63656c67, VertexFormat::Float32x3);

/// Whether the mesh is loaded and has all that a look reads.
pub fn prepare(meshes: &mut Assets<Mesh>, handle: &Mesh3d) -> bool {
    let Some(mesh) = meshes.get(handle) else { return false };
    if !mesh.asset_usage.contains(RenderAssetUsages::MAIN_WORLD) || mesh.primitive_topology() != PrimitiveTopology::TriangleList {
        warn_once!("A look needs a list of triangles that is kept in the main world.");
        return false;
    }
    let read = [Mesh::ATTRIBUTE_POSITION, Mesh::ATTRIBUTE_NORMAL, Mesh::ATTRIBUTE_TANGENT, Mesh::ATTRIBUTE_UV_0, Mesh::ATTRIBUTE_UV_1];
    if mesh.attributes().any(|(own, _)| read.iter().any(|plain| plain.id == own.id && plain.format != own.format)) {
        warn_once!("A look needs a mesh whose positions, normals, tangents and UVs are not compressed.");
        return false;
    }
    mesh.contains_attribute(OUTLINE) || meshes.get_mut(handle).is_some_and(|mut mesh| add_attributes(&mut mesh).is_some())
}

fn add_attributes(mesh: &mut Mesh) -> Option<()> {
    let vectors = |mesh: &Mesh, attribute: MeshVertexAttribute| -> Option<Vec<Vec3>> {
        Some(mesh.attribute(attribute)?.as_float3()?.iter().copied().map(Vec3::from).collect())
    };
    let positions = vectors(mesh, Mesh::ATTRIBUTE_POSITION)?;
    if !mesh.contains_attribute(Mesh::ATTRIBUTE_NORMAL) {
        mesh.compute_normals();
    }
    let normals = vectors(mesh, Mesh::ATTRIBUTE_NORMAL)?;
    if !mesh.contains_attribute(Mesh::ATTRIBUTE_TANGENT) && mesh.generate_tangents().is_err() {
        // Without UVs, any direction in the surface will do.
        let any = |normal: &Vec3| normal.normalize_or(Vec3::Z).any_orthonormal_vector().extend(1.0);
        mesh.insert_attribute(Mesh::ATTRIBUTE_TANGENT, normals.iter().map(any).collect::<Vec<_>>());
    }
    if !mesh.contains_attribute(Mesh::ATTRIBUTE_UV_0) {
        mesh.insert_attribute(Mesh::ATTRIBUTE_UV_0, vec![Vec2::ZERO; positions.len()]);
    }

    let point = |position: Vec3| (position + 0.0).to_array().map(f32::to_bits);
    let mut sums = HashMap::<_, Vec3>::new();
    let indices: Vec<usize> = mesh.indices().map_or((0..positions.len()).collect(), |indices| indices.iter().collect());
    for (triangle, corner) in indices.chunks_exact(3).flat_map(|triangle| (0..3).map(move |corner| (triangle, corner))) {
        let [here, next, last] = [0, 1, 2].map(|step| positions[triangle[(corner + step) % 3]]);
        if let Some(face) = (next - here).cross(last - here).try_normalize() {
            *sums.entry(point(here)).or_default() += face * (next - here).angle_between(last - here);
        }
    }
    let VertexAttributeValues::Float32x4(tangents) = mesh.attribute(Mesh::ATTRIBUTE_TANGENT)? else { return None };
    let offset = |((&position, normal), &tangent): ((&Vec3, &Vec3), &[f32; 4])| {
        let normal = normal.normalize_or_zero();
        let smooth = sums.get(&point(position)).map_or(normal, |sum| sum.normalize_or(normal));
        let along = Vec4::from(tangent).truncate().reject_from_normalized(normal).normalize_or_zero();
        Vec3::new(smooth.dot(along), smooth.dot(normal.cross(along)) * tangent[3].signum(), smooth.dot(normal) - 1.0)
    };
    let offsets: Vec<Vec3> = positions.iter().zip(&normals).zip(tangents).map(offset).collect();
    mesh.insert_attribute(OUTLINE, offsets);
    Some(())
}
