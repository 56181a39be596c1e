//! One model in a scene.

use std::path::{Path, PathBuf};

use glam::{Affine3A, EulerRot, Quat, Vec3};
use indexmap::IndexMap;
use serde::{Deserialize, Deserializer, Serialize};

use super::Finish;
use crate::document::fields::{finite, is_default, unique, within};
use crate::document::{Name, Problem, Progress, Source};
use crate::look::OWN_LOOK;
use crate::model::{Import, Model, Pose, Repair};

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[serde(deny_unknown_fields, rename = "Model")]
pub struct Placed {
    /// A path, or a built-in model's name.
    pub file: PathBuf,
    /// In place of the scene's.
    #[serde(default, skip_serializing_if = "is_default")]
    pub look: Option<PathBuf>,
    #[serde(default, deserialize_with = "finite", skip_serializing_if = "is_default")]
    pub position: Vec3,
    /// Degrees about x, y and z. The turn about z comes first, then x, then y.
    #[serde(default, deserialize_with = "finite", skip_serializing_if = "is_default")]
    pub rotation: Vec3,
    #[serde(default = "unscaled", deserialize_with = "scale", skip_serializing_if = "is_unscaled")]
    pub scale: Vec3,
    #[serde(default, skip_serializing_if = "is_default")]
    pub hidden: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub repair: Repair,
    /// Further models whose clips this one can play.
    #[serde(default, skip_serializing_if = "is_default")]
    pub clip_files: Vec<PathBuf>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub pose: Pose,
    /// By name, so they hold when the file's materials are reordered.
    #[serde(default, deserialize_with = "unique", skip_serializing_if = "is_default")]
    pub materials: IndexMap<Name, Finish>,
}

fn unscaled() -> Vec3 {
    Vec3::ONE
}

fn is_unscaled(scale: &Vec3) -> bool {
    *scale == Vec3::ONE
}

fn scale<'de, D: Deserializer<'de>>(from: D) -> Result<Vec3, D::Error> {
    within(from, "a scale from 1e-9 to 1e9, of either sign", Placed::is_scale)
}

impl Placed {
    pub fn new(file: &Path) -> Self {
        Self {
            file: file.to_owned(),
            look: None,
            position: Vec3::ZERO,
            rotation: Vec3::ZERO,
            scale: Vec3::ONE,
            hidden: false,
            repair: Repair::default(),
            clip_files: Vec::new(),
            pose: Pose::default(),
            materials: IndexMap::new(),
        }
    }

    /// A model as it opens: a VRM in its own looks, and any other in the scene's.
    pub fn as_authored(file: &Path) -> Self {
        let is_vrm = file.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("vrm"));
        Self { look: is_vrm.then(|| OWN_LOOK.into()), ..Self::new(file) }
    }

    pub fn is_scale(factor: f32) -> bool {
        (1e-9..=1e9).contains(&factor.abs())
    }

    /// What to call a model from this file.
    pub fn name_for(file: &Path) -> Name {
        let stem = file.file_stem().map(Path::new);
        let stem =
            if crate::puppet::is_puppet(file) { stem.and_then(Path::file_stem).map(Path::new) } else { stem };
        stem.map_or("model".into(), |stem| stem.to_string_lossy().into())
    }

    pub fn orientation(&self) -> Quat {
        let Vec3 { x, y, z } = self.rotation.map(f32::to_radians);
        Quat::from_euler(EulerRot::YXZ, y, x, z)
    }

    pub fn set_orientation(&mut self, orientation: Quat) {
        let (y, x, z) = orientation.to_euler(EulerRot::YXZ);
        self.rotation = Vec3::new(x, y, z).map(|angle| (angle.to_degrees() * 100.0).round() / 100.0 + 0.0);
    }

    pub fn matrix(&self) -> Affine3A {
        Affine3A::from_scale_rotation_translation(self.scale, self.orientation(), self.position)
    }

    /// A material that is left as it was is not listed.
    pub fn change_finish(&mut self, material: &Name, change: impl FnOnce(&mut Finish)) {
        let was_listed_empty = self.materials.get(material).is_some_and(is_default);
        let finish = self.materials.entry(material.clone()).or_default();
        change(finish);
        if is_default(finish) && !was_listed_empty {
            self.materials.shift_remove(material);
        }
    }

    /// Gives all its materials this look, or else the scene's.
    pub fn dress_in(&mut self, look: Option<&Path>) {
        self.look = look.map(Path::to_owned);
        for material in self.materials.keys().cloned().collect::<Vec<_>>() {
            self.change_finish(&material, |finish| finish.look = None);
        }
    }

    /// Whether both need the same model loaded.
    pub fn has_same_model(&self, other: &Self) -> bool {
        (&self.file, self.repair, &self.clip_files) == (&other.file, other.repair, &other.clip_files)
    }

    /// The model, from the import of its `file`.
    pub fn build(&self, mut import: Import, progress: &Progress) -> Result<Model, Problem> {
        for file in &self.clip_files {
            let other = Import::read(file, progress)?;
            let file = Source::File(file.clone());
            let warning =
                import.rig.borrow_clips(other.rig, self.repair.up).map_err(|reason| file.problem(reason))?;
            import.about.warnings.extend(warning.map(|warning| file.problem(warning)));
            import.about.files.push(file);
        }
        let mut model = Model::new(import, &self.repair, progress)?;
        if model.about.format.starts_with("VRM") || Self::as_authored(&self.file).look.is_some() {
            crate::import::add_own_looks(&mut model);
        }
        Ok(model)
    }
}
