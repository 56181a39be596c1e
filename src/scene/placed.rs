//! One model in a scene, and what the scene says about each of its materials.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use glam::{Affine3A, EulerRot, Quat, Vec3};
use indexmap::IndexMap;
use serde::{Deserialize, Deserializer, Serialize};

use crate::document::fields::{finite, given, is_default, unique, within};
use crate::document::{Name, Problem, Progress, Source};
use crate::look::{Blend, Compare, Cull, OWN_LOOK, RenderState, Stencil};
use crate::model::{Alpha, Import, Material, Model, Part, Pose, Repair};
use crate::value::Value;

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

/// What a scene changes about one material. What is left out comes from its look and from the model's file.
#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields, rename = "Material")]
pub struct Finish {
    #[serde(skip_serializing_if = "is_default")]
    pub look: Option<PathBuf>,
    /// By parameter.
    #[serde(deserialize_with = "unique", skip_serializing_if = "is_default")]
    pub values: BTreeMap<Name, Value>,
    /// By slot.
    #[serde(deserialize_with = "unique", skip_serializing_if = "is_default")]
    pub textures: BTreeMap<Name, PathBuf>,
    #[serde(skip_serializing_if = "is_default")]
    pub hidden: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub alpha: Option<Alpha>,
    #[serde(skip_serializing_if = "is_default")]
    pub painted: Option<bool>,
    #[serde(skip_serializing_if = "is_default")]
    pub order: Option<i32>,
    #[serde(skip_serializing_if = "is_default")]
    pub blend: Option<Blend>,
    #[serde(deserialize_with = "given", skip_serializing_if = "is_default")]
    pub cull: Option<Cull>,
    #[serde(skip_serializing_if = "is_default")]
    pub depth_write: Option<bool>,
    #[serde(skip_serializing_if = "is_default")]
    pub depth_test: Option<Compare>,
    #[serde(skip_serializing_if = "is_default")]
    pub depth_offset: Option<i8>,
    #[serde(skip_serializing_if = "is_default")]
    pub stencil: Option<Stencil>,
    #[serde(skip_serializing_if = "is_default")]
    pub casts_shadows: Option<bool>,
    #[serde(skip_serializing_if = "is_default")]
    pub receives_shadows: Option<bool>,
    #[serde(skip_serializing_if = "is_default")]
    pub self_shadows: Option<bool>,
}

impl Finish {
    pub fn image_files(&self) -> impl Iterator<Item = &Path> {
        let of_values =
            self.values.values().filter_map(Value::image_file).filter(|file| matches!(file, Source::File(_)));
        self.textures.values().map(PathBuf::as_path).chain(of_values.map(Source::path))
    }

    /// What the material's alpha does under a look with this state.
    pub fn alpha_under(&self, state: RenderState, material: &Material) -> Alpha {
        self.alpha.unwrap_or(if state.overrides_material { Alpha::Opaque } else { material.alpha })
    }

    /// The look's state, as the model's own material changes it.
    pub fn inherited_state(&self, mut state: RenderState, part: &Part) -> RenderState {
        let material = &part.material;
        if material.is_double_sided && state.cull == Cull::Back && !state.overrides_material {
            state.cull = Cull::None;
        }
        if self.alpha_under(state, material) == Alpha::Blend && state.blend == Blend::Opaque {
            (state.blend, state.depth_write) = (Blend::Alpha, false);
        }
        state.casts_shadows &= !part.is_inside_out || self.cull.unwrap_or(state.cull) != Cull::Back;
        state.casts_shadows &= material.casts_shadows;
        state.self_shadows &= material.self_shadows;
        state.stencil = material.stencil.unwrap_or(state.stencil);
        if !state.overrides_material {
            state.order = state.order.saturating_add(material.order);
        }
        state
    }

    pub fn state(&self, inherited: RenderState) -> RenderState {
        let is_made_opaque = self.blend == Some(Blend::Opaque) && inherited.blend != Blend::Opaque;
        RenderState {
            cull: self.cull.unwrap_or(inherited.cull),
            blend: self.blend.unwrap_or(inherited.blend),
            depth_test: self.depth_test.unwrap_or(inherited.depth_test),
            depth_write: self.depth_write.unwrap_or(inherited.depth_write || is_made_opaque),
            depth_offset: self.depth_offset.unwrap_or(inherited.depth_offset),
            stencil: self.stencil.unwrap_or(inherited.stencil),
            order: self.order.unwrap_or(inherited.order),
            casts_shadows: self.casts_shadows.unwrap_or(inherited.casts_shadows),
            receives_shadows: self.receives_shadows.unwrap_or(inherited.receives_shadows),
            self_shadows: self.self_shadows.unwrap_or(inherited.self_shadows),
            ..inherited
        }
    }

    /// Takes over what differs in `wanted` from [`Self::state`].
    pub fn set_state(&mut self, wanted: RenderState, inherited: RenderState) {
        let old = self.state(inherited);
        macro_rules! take_changes {
            ($($field:ident),*) => {$(
                if wanted.$field != old.$field {
                    self.$field = None;
                    self.$field = Some(wanted.$field).filter(|own| *own != self.state(inherited).$field);
                }
            )*};
        }
        take_changes!(cull, blend, depth_test, depth_write, depth_offset, stencil, order);
        take_changes!(casts_shadows, receives_shadows, self_shadows);
    }
}
