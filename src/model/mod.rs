//! Model files and built-in shapes in; one mesh with its materials and its rig out.
//!
//! Each format's reader gives an [`Import`]. [`Model::new`] repairs that and cuts it into triangles.

mod coor;
mod fbx;
mod find;
pub(crate) mod gltf;
mod import;
mod maps;
mod mascot;
mod material;
mod obj;
mod ply;
mod puppet;
mod repair;
mod rig;
mod stl;

use std::ops::Range;
use std::path::Path;

use rayon::prelude::*;

pub use import::{EXTENSIONS, Import, MOST_TRIANGLES};
pub use material::{Alpha, Authored, AuthoredTexture, Map, Mapping, Material};
pub use repair::{Axis, Normals, Repair};
pub use rig::{Clip, Pose, Posture, Rig};

use crate::document::{Name, Problem, Progress, Source};
use crate::mesh::{Bounds, Extent, Mesh, shapes};

/// The triangles that share a material.
#[derive(Clone)]
pub struct Part {
    pub indices: Range<u32>,
    pub material: Material,
    /// Such a shell cannot be seen from outside, so by default it casts no shadow on what it holds.
    pub is_inside_out: bool,
}

/// What a file tells about a model, apart from what is drawn.
#[derive(Clone, Debug, Default)]
pub struct About {
    pub format: &'static str,
    /// The names of the sets that the vertices hold.
    pub uv_sets: Vec<Name>,
    pub color_sets: Vec<Name>,
    /// Whether the format stores painted colours as sRGB, and not in linear light.
    pub paint_is_srgb: bool,
    /// What was wrong with a file that still shows, such as a missing texture.
    pub warnings: Vec<Problem>,
    /// Every file that it was read from, and those that were missing.
    pub files: Vec<Source>,
}

#[derive(Clone)]
pub struct Model {
    pub name: String,
    pub mesh: Mesh,
    pub parts: Vec<Part>,
    pub rig: Rig,
    /// In the rest pose.
    pub bounds: Bounds,
    pub extent: Extent,
    pub about: About,
    /// What its mesh is made from, if it is a puppet.
    pub puppet: Option<std::sync::Arc<crate::puppet::Figure>>,
}

pub struct Builtin {
    pub name: &'static str,
    build: fn(&mut Import),
}

/// What a look is drawn on if no model is named.
pub const DEFAULT_MODEL: &str = "mascot";

pub const BUILTINS: [Builtin; 5] = [
    Builtin { name: DEFAULT_MODEL, build: mascot::build },
    Builtin { name: "sphere", build: |import| import.set_shape(shapes::sphere(), [0x6f, 0xc7, 0xf2, 0xff]) },
    Builtin { name: "cube", build: |import| import.set_shape(shapes::cube(), [0xff, 0xd1, 0x66, 0xff]) },
    Builtin { name: "torus", build: |import| import.set_shape(shapes::torus(), [0x7f, 0xdc, 0xa8, 0xff]) },
    Builtin { name: "knot", build: |import| import.set_shape(shapes::knot(), [0xff, 0x94, 0x7a, 0xff]) },
];

impl Builtin {
    pub fn named(name: &Path) -> Option<&'static Self> {
        BUILTINS.iter().find(|builtin| name == Path::new(builtin.name))
    }
}

impl Model {
    /// Whether `open` would take this for a model, going by its name alone.
    pub fn is_named_like_one(name_or_path: &Path) -> bool {
        Builtin::named(name_or_path).is_some()
            || crate::puppet::is_puppet(name_or_path)
            || EXTENSIONS.contains(&&*import::extension(name_or_path))
    }

    /// Opens a built-in model by name, or a file, with no repair.
    pub fn open(name_or_path: &Path) -> Result<Self, Problem> {
        let progress = Progress::default();
        Self::new(Import::read(name_or_path, &progress)?, &Repair::default(), &progress)
    }

    pub fn from_mesh(name: &str, mesh: Mesh, material: Material) -> Self {
        let parts = vec![Part { indices: 0..mesh.indices.len() as u32, material, is_inside_out: false }];
        Self::assemble(name.to_owned(), mesh, parts, Rig::default(), About::default())
    }

    fn assemble(name: String, mesh: Mesh, parts: Vec<Part>, rig: Rig, about: About) -> Self {
        let (mut bounds, mut extent) = Bounds::around(mesh.vertices.par_iter().map(|vertex| vertex.position));
        let rest = rig.posture(&Pose::default(), 0.0).deformation;
        if !rest.is_at_rest(bounds.radius) {
            (bounds, extent) = Bounds::around(mesh.deformed(&rest).par_iter().map(|vertex| vertex.position));
        }
        Self { name, mesh, parts, rig, bounds, extent, about, puppet: None }
    }

    pub fn has_own_looks(&self) -> bool {
        self.parts.iter().any(|part| part.material.own_look.is_some() && !part.material.keeps_own_look)
    }

    /// The names in a pose that it lacks, each with a message.
    pub fn check_pose<'a>(&self, pose: &'a Pose) -> Vec<(&'a Name, String)> {
        let none = crate::puppet::Puppet::default();
        let puppet = self.puppet.as_ref().map_or(&none, |figure| &figure.puppet);
        [self.rig.check(pose), puppet.check_stance(&pose.puppet)].concat()
    }

    pub fn material(&self, name: &str) -> Option<&Material> {
        self.parts.iter().map(|part| &part.material).find(|material| material.name == name)
    }

    pub fn triangles(&self) -> usize {
        self.mesh.indices.len() / 3
    }
}
