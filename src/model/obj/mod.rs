//! Wavefront OBJ, through tobj.

mod materials;
mod mend;
mod statements;

use std::io::{self, BufRead, Cursor, Read};
use std::sync::mpsc::{Receiver, sync_channel};

use glam::{DVec3, Vec3, vec2};

use super::Import;
use super::import::{MOST_MIB, origin_for};
use crate::document::text::decode_any;
use crate::document::{Problem, Progress};
use crate::mesh::{Face, Mesh, Polygons, Vertex};
use mend::Mender;

pub fn read(import: &mut Import, progress: &Progress) -> Result<(), Problem> {
    let bytes = import.source.read_bytes(MOST_MIB)?;
    let (groups, mender) = parse(&decode_any(&bytes), false, progress)?;
    drop(bytes);

    let origin = origin_for(groups.iter().flat_map(|group| triples(&group.mesh.positions)))?;
    let has_uvs = groups.iter().any(|group| !group.mesh.texcoords.is_empty());
    // ZBrush and some scanners write bytes.
    let brightest = groups.iter().flat_map(|group| &group.mesh.vertex_color).fold(0.0, |a: f64, &b| a.max(b));
    let is_bytes = groups.iter().flat_map(|group| &group.mesh.vertex_color).all(|x| x.fract() == 0.0);
    let white = if brightest > 1.0 && is_bytes { 255.0 } else { 1.0 };
    for group in groups.into_iter().filter(|group| !group.mesh.indices.is_empty()) {
        import.polygons.append(polygons(group, origin, white));
    }

    materials::read(import, &mender, progress)?;
    import.describe_plain("OBJ", has_uvs, mender.has_colors);
    import.warn_of_skipped(mender.skipped);
    if mender.seems_cut_short {
        import.warn("it may be cut short: it ends within a line, and no face uses its last vertex");
    }
    Ok(())
}

fn parse(text: &str, has_colors: bool, progress: &Progress) -> Result<(Vec<tobj::Model>, Mender), Problem> {
    let mut mender = Mender::new(has_colors);
    let (sender, chunks) = sync_channel(8);
    let (loaded, mended) = std::thread::scope(|scope| {
        let mending = scope.spawn(|| mender.run(text, sender, progress));
        let options = tobj::LoadOptions { single_index: true, ..Default::default() };
        let mut lines = Chunks { chunks, current: Cursor::default() };
        let loaded = tobj::load_obj_buf(&mut lines, &options, |_| Ok(Default::default()));
        drop(lines);
        (loaded, mending.join().expect("mending does not panic"))
    });
    mended?;
    if mender.was_late_with_colors {
        return parse(text, true, progress);
    }
    Ok((loaded.map_err(Problem::new)?.0, mender))
}

fn triples(numbers: &[f64]) -> impl Iterator<Item = DVec3> {
    numbers.as_chunks().0.iter().map(|&xyz| DVec3::from(xyz))
}

fn polygons(group: tobj::Model, origin: DVec3, white: f64) -> Polygons {
    let tobj::Mesh { positions, normals, texcoords, vertex_color, indices, face_arities, .. } = group.mesh;
    let normals = triples(&normals).map(|normal| normal.as_vec3()).chain(std::iter::repeat(Vec3::ZERO));
    let vertex =
        |(position, normal): (DVec3, Vec3)| Vertex { normal, ..Vertex::at((position - origin).as_vec3()) };
    let mut mesh =
        Mesh { vertices: triples(&positions).zip(normals).map(vertex).collect(), indices, ..Mesh::default() };
    mesh.set_uvs(1, texcoords.as_chunks().0.iter().map(|&[u, v]| vec2(u as f32, 1.0 - v as f32)));
    mesh.set_colors(1, triples(&vertex_color).map(|color| (color / white).as_vec3().extend(1.0)));

    let material = group.name.parse().unwrap_or(0);
    // tobj lists no sizes when every face is a triangle.
    if face_arities.is_empty() {
        return Polygons::from_triangles(mesh, material);
    }
    Polygons { mesh, faces: face_arities.into_iter().map(|size| Face { size, material }).collect() }
}

/// The mended text, as it arrives.
struct Chunks {
    chunks: Receiver<String>,
    current: Cursor<String>,
}

impl BufRead for Chunks {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        if self.current.fill_buf()?.is_empty() {
            self.current = Cursor::new(self.chunks.recv().unwrap_or_default());
        }
        self.current.fill_buf()
    }

    fn consume(&mut self, amount: usize) {
        self.current.consume(amount);
    }
}

impl Read for Chunks {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        self.fill_buf()?;
        self.current.read(out)
    }
}
