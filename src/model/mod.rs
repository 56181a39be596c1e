//! Model files and built-in shapes in; meshes with materials out.

mod find;
mod obj;

use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use crate::document::{Problem, Source, suggest};
use crate::mesh::{Bounds, Mesh, shapes};
use crate::value::{Color, Picture};

#[derive(Clone)]
pub struct Material {
    pub name: String,
    /// Linear, with alpha. It multiplies the texture.
    pub color: [f32; 4],
    pub texture: Option<Arc<Picture>>,
}

impl Default for Material {
    fn default() -> Self {
        Self { name: String::new(), color: [1.0; 4], texture: None }
    }
}

/// The triangles that share a material.
#[derive(Clone)]
pub struct Part {
    pub indices: Range<u32>,
    pub material: Material,
}

#[derive(Clone)]
pub struct Model {
    pub name: String,
    pub mesh: Mesh,
    pub parts: Vec<Part>,
    pub bounds: Bounds,
    /// What was wrong with a file that still shows, such as a missing texture.
    pub warnings: Vec<Problem>,
    pub texture_files: Vec<Source>,
}

/// A built-in model, with a material colour so that looks which read it have something to shade.
pub struct Builtin {
    pub name: &'static str,
    mesh: fn() -> Mesh,
    color: [u8; 4],
}

pub const BUILTINS: [Builtin; 4] = [
    Builtin { name: "sphere", mesh: shapes::sphere, color: [0x6f, 0xc7, 0xf2, 0xff] },
    Builtin { name: "cube", mesh: shapes::cube, color: [0xff, 0xd1, 0x66, 0xff] },
    Builtin { name: "torus", mesh: shapes::torus, color: [0x7f, 0xdc, 0xa8, 0xff] },
    Builtin { name: "knot", mesh: shapes::knot, color: [0xff, 0x94, 0x7a, 0xff] },
];

impl Model {
    /// Whether `open` would take this for a model, going by its name alone.
    pub fn is_named_like_one(name_or_path: &Path) -> bool {
        builtin(name_or_path).is_some()
            || name_or_path.extension().is_some_and(|e| e.eq_ignore_ascii_case("obj"))
    }

    /// Opens a built-in model by name, or a file.
    pub fn open(name_or_path: &Path) -> Result<Self, Problem> {
        if let Some(builtin) = builtin(name_or_path) {
            let material = Material { color: Color::Hex(builtin.color).linear(), ..Material::default() };
            return Ok(Self::from_mesh(builtin.name, (builtin.mesh)(), material));
        }
        let source = Source::File(name_or_path.to_owned());
        if Self::is_named_like_one(name_or_path) {
            return obj::load(&source);
        }
        Err(match name_or_path.extension() {
            Some(_) => source.problem("is not an OBJ file, which is the model format that celgraph reads"),
            None => {
                let name = name_or_path.to_string_lossy();
                let hint = suggest(&name, BUILTINS.iter().map(|builtin| builtin.name));
                Problem::new(format!("there is no built-in model {name:?}{hint}"))
            }
        })
    }

    pub fn from_mesh(name: &str, mesh: Mesh, material: Material) -> Self {
        let parts = vec![Part { indices: 0..mesh.indices.len() as u32, material }];
        Self {
            name: name.to_owned(),
            bounds: mesh.bounds(),
            mesh,
            parts,
            warnings: Vec::new(),
            texture_files: Vec::new(),
        }
    }

    pub fn triangles(&self) -> usize {
        self.mesh.indices.len() / 3
    }
}

fn builtin(name: &Path) -> Option<&'static Builtin> {
    BUILTINS.iter().find(|builtin| name == Path::new(builtin.name))
}
