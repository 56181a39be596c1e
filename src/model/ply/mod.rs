//! PLY, as scanners, MeshLab and Blender write it.

mod table;

use glam::{DVec3, Vec2, Vec3, Vec4, vec2};
use rustc_hash::FxHashMap;

use super::import::{MOST_MIB, origin_for};
use super::maps::{Maps, Use};
use super::{Import, Material};
use crate::document::{Problem, Progress};
use crate::mesh::{Polygons, Vertex};
use crate::value::Texture;
use table::{Element, Scalar, Tables};

const INDICES: &[&str] = &["vertex_indices", "vertex_index"];

pub fn read(import: &mut Import, progress: &Progress) -> Result<(), Problem> {
    let tables = Tables::parse(&import.source.read_bytes(MOST_MIB)?, progress)?;
    let element = |name: &str| tables.elements.iter().find(|element| element.name == name);
    let points = element("vertex").ok_or_else(|| Problem::new("has no `vertex` element"))?;
    let (mut has_uvs, mut has_colors) = read_vertices(points, &mut import.polygons)?;

    let corner = |index: f64| match index {
        _ if index >= 0.0 && index < points.rows as f64 => Ok(index as u32),
        _ => Err(Problem::new(format!("a face uses vertex {index}, and there are only {}", points.rows))),
    };
    let materials = tables.texture_files.len().max(1) as u32;
    let mut skipped = element("edge").map_or(0, |edges| edges.rows);
    if let Some(faces) = element("face").filter(|faces| faces.rows > 0) {
        let indices =
            faces.list(INDICES).ok_or_else(|| Problem::new("its faces have no list `vertex_indices`"))?;
        let (texture, color) = (faces.column(&["texnumber"]), colors(faces));
        let mut uv_lists = faces.list(&["texcoord"]).map(|column| column.lists());
        (has_uvs, has_colors) = (has_uvs || uv_lists.is_some(), has_colors || color.is_some());
        let mut copies = FxHashMap::default();
        let mut corners = Vec::new();
        for (row, list) in indices.lists().enumerate() {
            let uvs = uv_lists.as_mut().and_then(Iterator::next).unwrap_or_default().as_chunks().0;
            for (at, &index) in list.iter().enumerate() {
                let mut index = corner(index)?;
                // What a face gives its own corners takes vertices of their own.
                if at < uvs.len() || color.is_some() {
                    let vertices = &mut import.polygons.mesh.vertices;
                    let mut vertex = vertices[index as usize];
                    vertex.uv = uvs.get(at).map_or(vertex.uv, |&[u, v]| flipped(u, v));
                    vertex.color = color.as_ref().map_or(vertex.color, |color| color(row).into());
                    let key = (index, vertex.uv.to_array().map(f32::to_bits), vertex.color.map(f32::to_bits));
                    index = *copies.entry(key).or_insert_with(|| {
                        vertices.push(vertex);
                        vertices.len() as u32 - 1
                    });
                }
                corners.push(index);
            }
            if corners.len() < 3 {
                skipped += 1;
            } else {
                let material = texture.map_or(0, |column| column.values[row] as u32).min(materials - 1);
                import.polygons.add_face(corners.iter().copied(), material);
            }
            corners.clear();
        }
    }
    let strips = element("tristrips").and_then(|strips| strips.list(INDICES));
    for strip in
        strips.iter().flat_map(|strips| strips.lists()).flat_map(|list| list.split(|&index| index == -1.0))
    {
        for (at, triangle) in strip.windows(3).enumerate() {
            let [a, b, c] = [triangle[at % 2], triangle[1 - at % 2], triangle[2]].map(corner);
            import.polygons.add_face([a?, b?, c?], 0);
        }
    }
    if import.polygons.faces.is_empty() && points.rows > 0 {
        return Err(Problem::new("has no faces: it is a cloud of points, which has no surface to shade"));
    }

    import.materials = vec![Material::default(); materials as usize];
    let mut maps = Maps::default();
    for (material, file) in tables.texture_files.iter().enumerate() {
        let used = Use {
            material,
            slot: Texture::BASE_COLOR_SLOT,
            wrap: Default::default(),
            filter: Default::default(),
        };
        maps.add_file(&import.source, file, used);
    }
    maps.load(import, progress)?;
    import.describe_plain("PLY", has_uvs, has_colors);
    import.warn_of_skipped(skipped);
    if tables.has_more {
        import.warn("it holds more than its header declares, and the rest is not read");
    }
    Ok(())
}

/// Returns whether they have UVs, and whether they have colours.
fn read_vertices(points: &Element, polygons: &mut Polygons) -> Result<(bool, bool), Problem> {
    let vectors = |[x, y, z]: [&str; 3]| {
        let [x, y, z] = [points.column(&[x])?, points.column(&[y])?, points.column(&[z])?];
        Some(move |row: usize| DVec3::new(x.values[row], y.values[row], z.values[row]))
    };
    let position = vectors(["x", "y", "z"]).ok_or_else(|| Problem::new("its vertices have no x, y and z"))?;
    let normal = vectors(["nx", "ny", "nz"]);
    let uv = points.column(&["s", "u", "texture_u", "texture_s"]).zip(points.column(&[
        "t",
        "v",
        "texture_v",
        "texture_t",
    ]));
    let origin = origin_for((0..points.rows).map(&position))?;
    let vertex = |row: usize| {
        Vertex::new(
            (position(row) - origin).as_vec3(),
            normal.as_ref().map_or(Vec3::ZERO, |normal| normal(row).as_vec3()),
            uv.map_or(Vec2::ZERO, |(u, v)| flipped(u.values[row], v.values[row])),
        )
    };
    polygons.mesh.vertices = (0..points.rows).map(vertex).collect();
    let color = colors(points);
    if let Some(color) = &color {
        polygons.mesh.set_colors(1, (0..points.rows).map(color));
    }
    Ok((uv.is_some(), color.is_some()))
}

fn flipped(u: f64, v: f64) -> Vec2 {
    Some(vec2(u as f32, 1.0 - v as f32)).filter(|uv| uv.is_finite()).unwrap_or_default()
}

/// The colour of each row, from 0 to 1.
fn colors(element: &Element) -> Option<impl Fn(usize) -> Vec4> {
    let channel = |name: &str| element.column(&[name, &format!("diffuse_{name}"), &name[..1]]);
    let channels = [Some(channel("red")?), Some(channel("green")?), Some(channel("blue")?), channel("alpha")];
    let scaled = channels.map(|column| {
        let column = column?;
        Some((
            column,
            match column.scalar {
                Scalar::U16 => 65_535.0,
                Scalar::F32 | Scalar::F64 => 1.0,
                _ => 255.0,
            },
        ))
    });
    Some(move |row: usize| {
        scaled.map(|channel| channel.map_or(1.0, |(column, full)| (column.values[row] / full) as f32)).into()
    })
}
