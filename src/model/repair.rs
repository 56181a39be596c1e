//! From what a file holds to what is drawn, with the repairs that the artist asked for.

use std::f32::consts::{FRAC_PI_2, PI};

use glam::{Affine3A, Vec3};
use serde::{Deserialize, Serialize};

use super::import::{MOST_TRIANGLES, READING};
use super::{Import, Model, Part};
use crate::document::fields::{finite, is_default};
use crate::document::{Problem, Progress};
use crate::mesh::{DEFAULT_CREASE_DEGREES, is_inside_out};
use crate::value::Attribute;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
pub enum Axis {
    X,
    #[default]
    Y,
    Z,
    MinusX,
    MinusY,
    MinusZ,
}

impl Axis {
    pub const ALL: [Self; 6] = [Self::X, Self::Y, Self::Z, Self::MinusX, Self::MinusY, Self::MinusZ];

    pub fn label(self) -> &'static str {
        ["X", "Y", "Z", "-X", "-Y", "-Z"][self as usize]
    }

    /// The quarter or half turn that takes this axis to +Y. With Z up, -Y becomes the front, as in Blender.
    pub(super) fn to_y(self) -> Affine3A {
        let turn = match self {
            Self::X => Affine3A::from_rotation_z(FRAC_PI_2),
            Self::Y => Affine3A::IDENTITY,
            Self::Z => Affine3A::from_rotation_x(-FRAC_PI_2),
            Self::MinusX => Affine3A::from_rotation_z(-FRAC_PI_2),
            Self::MinusY => Affine3A::from_rotation_z(PI),
            Self::MinusZ => Affine3A::from_rotation_x(FRAC_PI_2),
        };
        Affine3A::from_cols_array(&turn.to_cols_array().map(f32::round))
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, Serialize)]
pub enum Normals {
    /// The file's, and generated ones where it has none.
    #[default]
    Authored,
    /// With a hard edge where faces meet at more than this many degrees.
    Smooth(#[serde(deserialize_with = "finite")] f32),
    Flat,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct Repair {
    /// The file's axis that points up.
    #[serde(skip_serializing_if = "is_default")]
    pub up: Axis,
    /// Whether each separate piece that is inside out is flipped.
    #[serde(skip_serializing_if = "is_default")]
    pub outward: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub flip: bool,
    /// How many times.
    #[serde(skip_serializing_if = "is_default")]
    pub subdivide: u8,
    #[serde(skip_serializing_if = "is_default")]
    pub normals: Normals,
    /// Whether generated tangents replace the file's.
    #[serde(skip_serializing_if = "is_default")]
    pub new_tangents: bool,
}

impl Model {
    pub fn new(mut import: Import, repair: &Repair, progress: &Progress) -> Result<Self, Problem> {
        if let Some(puppet) = import.puppet {
            return Ok(Self::of_puppet(crate::puppet::Figure::new(puppet, None)?.into(), &import.source));
        }
        if import.polygons.faces.is_empty() {
            let hint = if import.rig.clips.is_empty() { "" } else { ", only clips; add those to a model" };
            return Err(import.source.problem(format!("has no faces{hint}")));
        }
        if import.rig.is_idle() {
            (import.rig.joints, import.rig.head, import.polygons.mesh.extras.influences) = Default::default();
        }
        import.transform(repair.up.to_y());
        if repair.outward {
            import.polygons.turn_outwards();
        }
        if repair.flip {
            import.polygons.flip();
        }
        let Import { source, mut polygons, materials, rig, mut about, mut crease_degrees, .. } = import;

        if repair.subdivide > 0 {
            if import.was_triangulated {
                polygons.pair_triangles();
            }
            if polygons.triangles_when_subdivided(repair.subdivide) > MOST_TRIANGLES {
                return Err(source.problem(format!(
                    "subdivided {} times, it would pass the limit of {MOST_TRIANGLES} triangles",
                    repair.subdivide
                )));
            }
            crease_degrees = 2.0 * DEFAULT_CREASE_DEGREES;
        }
        for _ in 0..repair.subdivide {
            progress.reach(READING)?;
            polygons = polygons.subdivided();
        }
        if repair.normals != Normals::Authored {
            polygons.forget_normals();
            crease_degrees =
                if let Normals::Smooth(degrees) = repair.normals { degrees.max(0.0) } else { 0.0 };
        }
        if repair.new_tangents {
            polygons.mesh.extras.layers.remove(&Attribute::Tangent);
        }

        progress.reach(0.8)?;
        let (mut mesh, ranges) = polygons.into_triangles();
        progress.reach(0.85)?;
        // In glTF, a morph without normals means that the authored ones stay. FBX exporters just leave them out.
        let lacks_normals =
            about.format == "FBX" || mesh.vertices.iter().all(|vertex| vertex.normal == Vec3::ZERO);
        mesh.complete(crease_degrees);
        if lacks_normals && mesh.extras.offsets.items.iter().all(|offset| offset.normal == Vec3::ZERO) {
            mesh.derive_morph_normals();
        }
        progress.reach(0.95)?;
        let part = |(at, indices): (usize, _)| Part {
            is_inside_out: is_inside_out(|| mesh.triangles(&indices, &mesh.vertices)),
            indices,
            material: materials[at].clone(),
        };
        let parts: Vec<Part> = ranges.into_iter().map(part).collect();
        if !repair.flip && parts.iter().all(|part| part.is_inside_out && !part.material.is_double_sided) {
            about.warnings.push(source.problem("its faces point inwards; if that is not meant, flip it"));
        }
        Ok(Self::assemble(source.file_name().into_owned(), mesh, parts, rig, about))
    }
}
