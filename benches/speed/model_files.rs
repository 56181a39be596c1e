//! Large model files, written from one bumpy torus.

use std::f32::consts::TAU;
use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::Path;

use glam::{Vec2, Vec3, vec2};

pub struct Torus {
    /// Position, normal and UV.
    vertices: Vec<(Vec3, Vec3, Vec2)>,
    quads: Vec<[u32; 4]>,
}

impl Torus {
    pub fn new(triangles: usize) -> Self {
        let side = (triangles as f64 / 2.0).sqrt().ceil() as u32;
        let cells = || (0..side * side).map(move |at| (at % side, at / side));
        let vertex = |(column, row): (u32, u32)| {
            let uv = vec2(column as f32, row as f32) / side as f32;
            let [around, tube] = [uv.x, uv.y].map(|turns| Vec2::from_angle(turns * TAU));
            let normal = (around * tube.x).extend(tube.y);
            (
                around.extend(0.0)
                    + normal * (0.4 + 0.02 * (uv.x * 23.0 * TAU).sin() * (uv.y * 9.0 * TAU).sin()),
                normal,
                uv,
            )
        };
        let quad = |(column, row): (u32, u32)| {
            [(0, 0), (1, 0), (1, 1), (0, 1)]
                .map(|(right, down)| (row + down) % side * side + (column + right) % side)
        };
        Self { vertices: cells().map(vertex).collect(), quads: cells().map(quad).collect() }
    }

    fn triangles(&self) -> impl Iterator<Item = [u32; 3]> {
        self.quads.iter().flat_map(|&[a, b, c, d]| [[a, b, c], [a, c, d]])
    }

    /// The file's name tells what to write.
    pub fn write(&self, path: &Path) -> io::Result<()> {
        let out = &mut BufWriter::new(File::create(path)?);
        match path.file_name().and_then(|name| name.to_str()).unwrap_or_default() {
            "positions.obj" => self.obj(out, false, self.triangles().collect()),
            "shuffled.obj" => {
                let mut triangles: Vec<_> = self.triangles().collect();
                fastrand::Rng::with_seed(1).shuffle(&mut triangles);
                self.obj(out, false, triangles)
            }
            "textured.obj" => self.obj(out, true, self.triangles().collect()),
            "textured_quads.obj" => self.obj(out, true, self.quads.clone()),
            "binary.ply" => self.ply(out),
            "binary.stl" => self.stl(out),
            _ => self.glb(out),
        }
    }

    fn obj<const N: usize>(
        &self,
        out: &mut impl Write,
        is_textured: bool,
        faces: Vec<[u32; N]>,
    ) -> io::Result<()> {
        for (position, normal, uv) in &self.vertices {
            writeln!(out, "v {:.6} {:.6} {:.6}", position.x, position.y, position.z)?;
            if is_textured {
                writeln!(
                    out,
                    "vt {:.6} {:.6}\nvn {:.4} {:.4} {:.4}",
                    uv.x, uv.y, normal.x, normal.y, normal.z
                )?;
            }
        }
        for face in faces {
            write!(out, "f")?;
            for at in face.map(|index| index + 1) {
                if is_textured { write!(out, " {at}/{at}/{at}") } else { write!(out, " {at}") }?;
            }
            writeln!(out)?;
        }
        Ok(())
    }

    fn ply(&self, out: &mut impl Write) -> io::Result<()> {
        writeln!(
            out,
            "ply\nformat binary_little_endian 1.0\nelement vertex {}\nproperty float x\nproperty float y\nproperty float z\n\
             element face {}\nproperty list uchar int vertex_indices\nend_header",
            self.vertices.len(),
            2 * self.quads.len()
        )?;
        self.vertices.iter().try_for_each(|vertex| out.write_all(bytemuck::bytes_of(&vertex.0)))?;
        self.triangles()
            .try_for_each(|triangle| out.write_all(&[&[3], bytemuck::bytes_of(&triangle)].concat()))
    }

    fn stl(&self, out: &mut impl Write) -> io::Result<()> {
        out.write_all(&[&[0; 80][..], &(2 * self.quads.len() as u32).to_le_bytes()].concat())?;
        self.triangles().try_for_each(|triangle| {
            let corners = triangle.map(|index| self.vertices[index as usize].0);
            out.write_all(&[&[0; 12], bytemuck::bytes_of(&corners), &[0; 2]].concat())
        })
    }

    fn glb(&self, out: &mut impl Write) -> io::Result<()> {
        let vertices: Vec<[Vec3; 2]> =
            self.vertices.iter().map(|&(position, normal, _)| [position, normal]).collect();
        let indices: Vec<[u32; 3]> = self.triangles().collect();
        let (vertex_bytes, index_bytes): (&[u8], &[u8]) =
            (bytemuck::cast_slice(&vertices), bytemuck::cast_slice(&indices));
        let vectors = |offset: u32| serde_json::json!({"bufferView": 0, "byteOffset": offset, "componentType": 5126, "count": vertices.len(), "type": "VEC3"});
        let json = serde_json::json!({
            "asset": {"version": "2.0"},
            "scene": 0,
            "scenes": [{"nodes": [0]}],
            "nodes": [{"mesh": 0}],
            "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "NORMAL": 1}, "indices": 2}]}],
            "accessors": [vectors(0), vectors(12), {"bufferView": 1, "componentType": 5125, "count": 3 * indices.len(), "type": "SCALAR"}],
            "bufferViews": [
                {"buffer": 0, "byteLength": vertex_bytes.len(), "byteStride": 24},
                {"buffer": 0, "byteOffset": vertex_bytes.len(), "byteLength": index_bytes.len()},
            ],
            "buffers": [{"byteLength": vertex_bytes.len() + index_bytes.len()}],
        });
        let header = gltf::binary::Header { magic: *b"glTF", version: 2, length: 0 };
        let glb = gltf::Glb {
            header,
            json: json.to_string().into_bytes().into(),
            bin: Some([vertex_bytes, index_bytes].concat().into()),
        };
        glb.to_writer(out).map_err(io::Error::other)
    }
}
