//! STL, binary and text. Its facet normals are often wrong and never smooth, so they are generated anew.

use glam::{DVec3, Vec3};
use rustc_hash::FxHashMap;

use super::import::{MOST_MIB, READING, check_triangles, origin_for};
use super::{Import, Material};
use crate::document::text::{excerpt, numbered_lines};
use crate::document::{Problem, Progress};
use crate::mesh::{Mesh, Polygons, Vertex};

const HEADER_BYTES: usize = 84;
const FACET_BYTES: usize = 50;
/// Most are machined parts, whose chamfers would be rounded off at the usual angle.
const CREASE_DEGREES: f32 = 30.0;

pub fn read(import: &mut Import, progress: &Progress) -> Result<(), Problem> {
    let bytes = import.source.read_bytes(MOST_MIB)?;
    let declared =
        bytes.get(80..HEADER_BYTES).map(|count| bytemuck::pod_read_unaligned::<u32>(count) as usize);
    let facets = bytes.get(HEADER_BYTES..).unwrap_or_default().as_chunks::<FACET_BYTES>().0;
    // A binary file may start with "solid" too, but text in place of its count would claim billions of facets.
    let start = encoding_rs::UTF_8.decode(&bytes[..bytes.len().min(1_024)]).0;
    let is_text = declared != Some(facets.len()) && !start.contains('\0');

    let mut mesh = Mesh::default();
    let mut index_of = FxHashMap::default();
    let mut add = |position: Vec3| {
        mesh.indices.push(*index_of.entry(position.to_array().map(f32::to_bits)).or_insert_with(|| {
            mesh.vertices.push(Vertex::at(position));
            mesh.vertices.len() as u32 - 1
        }));
    };
    if is_text {
        let corners = text_corners(&encoding_rs::UTF_8.decode(&bytes).0, progress)?;
        let origin = origin_for(corners.iter().copied())?;
        corners.into_iter().for_each(|corner| add((corner - origin).as_vec3()));
    } else {
        let declared = declared.ok_or_else(|| Problem::new("is cut short within its header"))?;
        if declared > facets.len() {
            let message =
                format!("is cut short: it declares {declared} triangles and holds {}", facets.len());
            return Err(Problem::new(message));
        }
        // Programs that write as they go leave the count at 0.
        let facets = if declared == 0 { facets } else { &facets[..declared] };
        check_triangles(facets.len())?;
        let extra = bytes.len() - HEADER_BYTES - FACET_BYTES * facets.len();
        if extra >= FACET_BYTES {
            import.warn(format!("the {extra} bytes after its {declared} triangles are not read"));
        }
        for (index, chunk) in facets.chunks(65_536).enumerate() {
            progress.reach(READING * (index * 65_536) as f32 / facets.len() as f32)?;
            chunk
                .iter()
                .flat_map(|facet| bytemuck::pod_read_unaligned::<[Vec3; 3]>(&facet[12..48]))
                .for_each(&mut add);
        }
    }
    import.polygons = Polygons::from_triangles(mesh, 0);
    // It describes a solid, so there is no doubt which side is the outside.
    if import.polygons.is_inside_out() {
        import.polygons.flip();
    }
    import.materials.push(Material::default());
    (import.about.format, import.crease_degrees, import.was_triangulated) = ("STL", CREASE_DEGREES, true);
    Ok(())
}

/// Three for each triangle, from all the solids in the file.
fn text_corners(text: &str, progress: &Progress) -> Result<Vec<DVec3>, Problem> {
    let (mut corners, mut facet) = (Vec::new(), Vec::new());
    let mut is_in_solid = false;
    for (line, number) in numbered_lines(text) {
        let problem = |message: String| Problem::new(message).on_line(number);
        if number % 65_536 == 0 {
            progress
                .reach(READING * (line.as_ptr().addr() - text.as_ptr().addr()) as f32 / text.len() as f32)?;
        }
        let mut words = line.split_ascii_whitespace();
        let keyword = words.next().unwrap_or_default();
        let is = |wanted| keyword.eq_ignore_ascii_case(wanted);
        if is("vertex") {
            let mut next = || words.next()?.parse().ok().filter(|x: &f64| x.is_finite());
            let corner = (|| Some(DVec3::new(next()?, next()?, next()?)))();
            facet.push(corner.ok_or_else(|| {
                problem(format!("a vertex needs three finite numbers, not {:?}", excerpt(line)))
            })?);
        } else if is("endloop") {
            if facet.len() < 3 {
                return Err(problem(format!("a facet needs three vertices, and this has {}", facet.len())));
            }
            corners.extend(facet[1..].array_windows().flat_map(|&[b, c]| [facet[0], b, c]));
            facet.clear();
        } else if is("solid") || is("endsolid") || is("end") {
            is_in_solid = is("solid");
        } else if !["facet", "outer", "endfacet", "color"].into_iter().any(is) {
            return Err(problem(format!("{:?} is not a line of an STL file", excerpt(line))));
        }
    }
    if is_in_solid || !facet.is_empty() {
        return Err(Problem::new("is cut short: its last solid has no `endsolid`"));
    }
    Ok(corners)
}
