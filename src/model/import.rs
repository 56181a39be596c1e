//! A model as its file holds it, and what the readers share to put one together.

use std::fmt::Display;
use std::path::Path;

use glam::{Affine3A, DVec3, Vec3};
use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashSet};

use super::rig::Joint;
use super::{About, BUILTINS, Builtin, Material, Rig, coor, fbx, gltf, obj, ply, stl};
use crate::document::{Name, Problem, Progress, Source, free_name, suggest};
use crate::mesh::{DEFAULT_CREASE_DEGREES, Influence, Mesh, Polygons};
use crate::puppet::{Puppet, is_puppet};
use crate::value::{Attribute, Color};

pub const EXTENSIONS: &[&str] = &["obj", "gltf", "glb", "vrm", "fbx", "ply", "stl", "coor", "poly"];
pub const MOST_TRIANGLES: usize = 64_000_000;
pub(super) const MOST_MIB: u64 = 8_192;
/// The share of a load's progress that reading the file takes.
pub(super) const READING: f32 = 0.75;
/// The squares of lengths must fit an `f32`.
const LARGEST_SIZE: f64 = 1e17;
/// Beyond this many of its own sizes from the origin, `f32` starts to lose a model's shape.
const FARTHEST_IN_SIZES: f64 = 100.0;

#[derive(Clone)]
pub struct Import {
    pub(super) source: Source,
    pub(super) polygons: Polygons,
    pub(super) materials: Vec<Material>,
    pub rig: Rig,
    pub about: About,
    pub(super) puppet: Option<Puppet>,
    /// For the normals that the file leaves out.
    pub(super) crease_degrees: f32,
    /// Whether the format made its exporter cut quads in two.
    pub(super) was_triangulated: bool,
    /// Where our origin is in the file, while that is being read.
    moved_origin: Vec3,
}

pub(super) fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

impl Import {
    /// Reads a built-in model by name, or a file. A file of clips alone has no triangles.
    pub fn read(name_or_path: &Path, progress: &Progress) -> Result<Self, Problem> {
        let mut import = Self {
            source: Source::File(name_or_path.to_owned()),
            polygons: Polygons::default(),
            materials: Vec::new(),
            rig: Rig::default(),
            about: About::default(),
            puppet: None,
            crease_degrees: DEFAULT_CREASE_DEGREES,
            was_triangulated: false,
            moved_origin: Vec3::ZERO,
        };
        if let Some(builtin) = Builtin::named(name_or_path) {
            import.about = About { format: "built-in", uv_sets: vec!["UV".into()], ..About::default() };
            (builtin.build)(&mut import);
            return Ok(import);
        }
        if is_puppet(name_or_path) {
            import.source = Puppet::source_of(name_or_path);
            import.puppet = Some(Puppet::load(&import.source)?);
            return Ok(import);
        }
        let read = match extension(name_or_path).as_str() {
            "obj" => obj::read,
            "gltf" | "glb" | "vrm" => gltf::read,
            "fbx" => fbx::read,
            "ply" => ply::read,
            "stl" => stl::read,
            "coor" | "poly" => coor::read,
            "" if !name_or_path.exists() => {
                let name = name_or_path.to_string_lossy();
                let hint = suggest(
                    &name,
                    BUILTINS.iter().map(|builtin| builtin.name).chain(crate::puppet::BUILTINS),
                );
                return Err(Problem::new(format!("there is no built-in model {name:?}{hint}")));
            }
            _ => {
                let known = EXTENSIONS.join(", .");
                return Err(import.source.problem(format!("is not a model that celgraph reads: .{known}")));
            }
        };
        import.about.files.push(import.source.clone());
        let in_source = |problem: Problem| {
            if problem.file.is_some() { problem } else { problem.in_file(name_or_path.display()) }
        };
        import.source.refuse_pointer_file()?;
        read(&mut import, progress).and_then(|()| import.finish()).map_err(in_source)?;
        Ok(import)
    }

    /// A built-in shape has a colour, so that looks which read the material's have something to shade.
    pub(super) fn set_shape(&mut self, mesh: Mesh, color: [u8; 4]) {
        self.polygons = Polygons::from_triangles(mesh, 0);
        self.materials.push(Material { color: Color::Hex(color).linear(), ..Material::default() });
        self.was_triangulated = true;
    }

    pub fn triangles(&self) -> usize {
        self.polygons.triangles()
    }

    /// At most, since triangles that pair up into quads give fewer.
    pub fn triangles_when_subdivided(&self, times: u8) -> usize {
        if times == 0 { self.triangles() } else { self.polygons.triangles_when_subdivided(times) }
    }

    fn finish(&mut self) -> Result<(), Problem> {
        check_triangles(self.triangles())?;
        self.polygons.drop_unused_vertices();
        let positions = self.polygons.mesh.vertices.iter().map(|vertex| vertex.position.as_dvec3());
        let moved = self.moved_origin.as_dvec3();
        let origin = origin_for(positions.map(|position| position + moved))? - moved;
        self.transform(Affine3A::from_translation(-origin.as_vec3()));
        self.rig.finish(&self.source)?;
        if let Some(clip) = self.rig.clips.iter().find(|clip| clip.mirrors(&self.rig)) {
            self.warn(format!("the clip {:?} mirrors a part, which is then drawn inside out", clip.name));
        }
        let materials = self.materials.iter_mut().map(|material| &mut material.name);
        make_unique(materials, "Material");

        for (sets, most, what) in [
            (&mut self.about.uv_sets, Attribute::UV_SETS, "UV"),
            (&mut self.about.color_sets, Attribute::COLOR_SETS, "colour"),
        ] {
            if sets.len() > usize::from(most) {
                let message = format!("only the first {most} of its {} {what} sets are read", sets.len());
                self.about.warnings.push(self.source.problem(message));
                sets.truncate(most.into());
            }
        }
        Ok(())
    }

    pub(super) fn warn(&mut self, message: impl Display) {
        self.about.warnings.push(self.source.problem(message));
    }

    /// For a format with at most one set of UVs and one of colours, once its maps are loaded.
    pub(super) fn describe_plain(&mut self, format: &'static str, has_uvs: bool, has_colors: bool) {
        self.about.format = format;
        self.about.uv_sets.extend(has_uvs.then(|| "UV".into()));
        self.about.color_sets.extend(has_colors.then(|| "Colour".into()));
        self.about.paint_is_srgb = true;
        self.guess_material_settings();
    }

    pub(super) fn warn_of_skipped(&mut self, count: usize) {
        if count > 0 {
            self.warn(format!("{count} of its elements are lines, points or curves, and are not drawn"));
        }
    }

    /// Moves the mesh and its rig together.
    pub(super) fn transform(&mut self, matrix: Affine3A) {
        self.polygons.transform(matrix);
        self.rig.transform(matrix);
    }

    /// Each node's matrix in the rest pose. If the node of the first mesh is far out, the origin is moved there
    /// for now, since vertices that are placed far out lose their shape at once.
    pub(super) fn rest_matrices(&mut self, first: Option<usize>) -> Vec<Affine3A> {
        let position = first.map(|node| Vec3::from(self.rig.rest_matrices()[node].translation));
        self.moved_origin = position.filter(|at| at.is_finite() && at.length() > 1_000.0).unwrap_or_default();
        self.rig.root = Affine3A::from_translation(-self.moved_origin) * self.rig.root;
        self.rig.rest_matrices()
    }

    /// Adds a mesh of a scene. Its influences count among `skin`, and `own` moves the vertices that have
    /// none. `rest` is each node's matrix in the rest pose.
    ///
    /// Vertices are stored about where they rest, so that all meshes weld and repair as one, and a model
    /// that stands still is never deformed.
    pub(super) fn place(&mut self, mut polygons: Polygons, own: Joint, skin: &[Joint], rest: &[Affine3A]) {
        let first = self.rig.joints.len();
        let old = std::mem::take(&mut polygons.mesh.extras.influences);
        let alone = [Influence { joint: u32::MAX, weight: 1.0 }];
        // A large skin may be shared by many meshes that each use a little of it.
        let mut used = IndexSet::<u32, FxBuildHasher>::default();
        for vertex in 0..polygons.mesh.vertices.len() {
            let influences = Some(old.get(vertex)).filter(|given| !given.is_empty()).unwrap_or(&alone);
            let sum: f32 = influences.iter().map(|influence| influence.weight).sum();
            let placed = |old: &Influence| Influence {
                joint: (first + used.insert_full(old.joint).0) as u32,
                weight: old.weight / sum,
            };
            polygons.mesh.extras.influences.set(vertex, influences.iter().map(placed));
        }
        let joints: Vec<Joint> =
            used.into_iter().map(|joint| skin.get(joint as usize).copied().unwrap_or(own)).collect();
        let anchor = joints.first().copied().unwrap_or(own);
        let anchor =
            Some(rest[anchor.node] * anchor.inverse_bind).filter(|anchor| anchor.inverse().is_finite());
        let anchor = anchor.unwrap_or(Affine3A::IDENTITY);
        polygons.transform(anchor);
        let rebound = |joint: &Joint| Joint { inverse_bind: joint.inverse_bind * anchor.inverse(), ..*joint };
        self.rig.joints.extend(joints.iter().map(rebound));
        self.polygons.append(polygons);
    }
}

pub(super) fn check_triangles(count: usize) -> Result<(), Problem> {
    if count > MOST_TRIANGLES {
        return Err(Problem::new(format!("has {count} triangles, and the limit is {MOST_TRIANGLES}")));
    }
    Ok(())
}

/// The point that becomes the origin: the file's own, unless the model is very far from it.
pub(super) fn origin_for(positions: impl Iterator<Item = DVec3>) -> Result<DVec3, Problem> {
    let (mut low, mut high) = (DVec3::MAX, DVec3::MIN);
    for position in positions {
        if !position.is_finite() {
            return Err(Problem::new(format!(
                "a vertex is at {position}, which is not three finite numbers"
            )));
        }
        (low, high) = (low.min(position), high.max(position));
    }
    if low.x <= high.x && low.distance(high) > LARGEST_SIZE {
        return Err(Problem::new(format!("is more than {LARGEST_SIZE:e} units across")));
    }
    let center = low.midpoint(high);
    Ok(if center.length() > FARTHEST_IN_SIZES * low.distance(high) { center } else { DVec3::ZERO })
}

/// Numbers the names that are empty or repeated. The others stay, wherever they are in the list.
pub(super) fn make_unique<'a>(names: impl Iterator<Item = &'a mut Name>, unnamed: &str) {
    let mut taken = FxHashSet::default();
    let clashing: Vec<_> = names.filter(|name| name.is_empty() || !taken.insert((*name).clone())).collect();
    let mut counts = rustc_hash::FxHashMap::<Name, u32>::default();
    for name in clashing {
        let wanted = if name.is_empty() { unnamed } else { name.as_str() };
        let count = counts.entry(wanted.into()).or_insert(u32::from(taken.contains(wanted)));
        *count += 1;
        let numbered = if *count == 1 { wanted.to_owned() } else { format!("{wanted} {count}") };
        *name = free_name(&numbered, '.', |name| taken.contains(name));
        taken.insert(name.clone());
    }
}
