//! Wavefront OBJ, through tobj.

mod materials;
mod mend;
mod statements;

use glam::{DVec3, Vec2, Vec3, vec2};

use super::{Model, Part};
use crate::document::{Problem, Source};
use crate::mesh::{Mesh, Triangulator, Vertex};
use materials::Materials;
use mend::MendedLines;

const MOST_MIB: u64 = 4_096;
/// The squares of lengths must fit an `f32`.
const LARGEST_SIZE: f64 = 1e17;
/// Beyond this many of its own sizes from the origin, `f32` starts to lose a model's shape.
const FARTHEST_IN_SIZES: f64 = 100.0;

pub fn load(source: &Source) -> Result<Model, Problem> {
    let text = source.read_text(MOST_MIB)?;
    let mut materials = Materials::load(source, &text);
    let mut lines = MendedLines::new(&text);
    let options = tobj::LoadOptions { single_index: true, ..Default::default() };
    let loaded = tobj::load_obj_buf(&mut lines, &options, |_| Ok((Vec::new(), materials.indices())));
    let (mut groups, _) = loaded.map_err(|error| lines.explain(error).in_file(source))?;
    let skipped = lines.into_skipped();
    drop(text);

    groups.retain(|group| !group.mesh.indices.is_empty());
    if groups.is_empty() {
        return Err(source.problem("has no faces"));
    }
    groups.sort_by_key(|group| group.mesh.material_id);
    let origin = origin(&groups).map_err(|message| source.problem(message))?;

    let mut vertices = Vec::new();
    let mut indices = Vec::new();
    let mut parts = Vec::new();
    for same_material in groups.chunk_by(|a, b| a.mesh.material_id == b.mesh.material_id) {
        let start = indices.len() as u32;
        for group in same_material {
            append(&group.mesh, origin, &mut vertices, &mut indices);
        }
        parts.push(Part {
            indices: start..indices.len() as u32,
            material: materials.get(same_material[0].mesh.material_id),
        });
    }
    drop(groups);

    let texture_files = materials.texture_files();
    let mut warnings = materials.warnings;
    if skipped > 0 {
        warnings
            .push(source.problem(format!(
                "{skipped} of its elements are lines, points or curves, and are not drawn"
            )));
    }
    let mesh = Mesh::new(vertices, indices);
    Ok(Model {
        name: source.file_name().into_owned(),
        bounds: mesh.bounds(),
        mesh,
        parts,
        warnings,
        texture_files,
    })
}

/// The point that becomes the origin: the file's own, unless the model is very far from it.
fn origin(groups: &[tobj::Model]) -> Result<DVec3, String> {
    let positions =
        groups.iter().flat_map(|group| group.mesh.positions.as_chunks().0).map(|&xyz| DVec3::from(xyz));
    let (low, high) = positions.fold((DVec3::MAX, DVec3::MIN), |(low, high), at| (low.min(at), high.max(at)));
    let (center, size) = (low.midpoint(high), low.distance(high));
    if !size.is_finite() || size > LARGEST_SIZE {
        return Err(format!("is more than {LARGEST_SIZE:e} units across"));
    }
    Ok(if center.length() > FARTHEST_IN_SIZES * size { center } else { DVec3::ZERO })
}

fn append(mesh: &tobj::Mesh, origin: DVec3, vertices: &mut Vec<Vertex>, indices: &mut Vec<u32>) {
    let first = vertices.len() as u32;
    let triple =
        |numbers: &[f64], at: usize| numbers.as_chunks().0.get(at).map(|&xyz| DVec3::from(xyz).as_vec3());
    vertices.extend(mesh.positions.as_chunks().0.iter().enumerate().map(|(at, &position)| {
        let uv = mesh.texcoords.as_chunks().0.get(at).map(|&[u, v]| vec2(u as f32, 1.0 - v as f32));
        Vertex {
            color: triple(&mesh.vertex_color, at).unwrap_or(Vec3::ONE).extend(1.0).into(),
            ..Vertex::new(
                (DVec3::from(position) - origin).as_vec3(),
                triple(&mesh.normals, at).unwrap_or(Vec3::ZERO),
                uv.filter(|uv| uv.is_finite()).unwrap_or(Vec2::ZERO),
            )
        }
    }));

    let corners: Vec<u32> = mesh.indices.iter().map(|index| first + index).collect();
    // tobj lists no sizes when every face is a triangle.
    let mut rest = corners.as_slice();
    let mut triangulator = Triangulator::default();
    for &size in &mesh.face_arities {
        let (polygon, later) = rest.split_at(size as usize);
        triangulator.add(vertices, polygon, indices);
        rest = later;
    }
    indices.extend(rest);
}
