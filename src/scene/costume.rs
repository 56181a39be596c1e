//! Which look each material wears, and how that material changes it.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};

use indexmap::IndexMap;

use super::{Cast, Finish, GROUND, Placed, SCREEN, Scene, screen};
use crate::compile::{MaterialAlpha, Setting, slots};
use crate::document::{Name, Problem, Source, suggest};
use crate::library::Library;
use crate::look::{Blend, Look, LookFile, OWN_LOOK, Shelf};
use crate::model::{Alpha, Mapping, Material, Part};
use crate::value::{Texture, Value};

/// A model's name in the scene, and the name of one of its materials.
pub type Slot = (Name, Name);

static GROUND_LOOK: LazyLock<LookFile> = LazyLock::new(|| {
    LookFile::load(Source::Builtin("scene/ground.look.ron".into())).expect("it is built in")
});

/// Whether a scene means a material's own look by this.
pub fn is_own(look: &Path) -> bool {
    look == Path::new(OWN_LOOK)
}

/// A look as some materials wear it: all that it takes to compile their shader.
#[derive(Clone)]
pub struct Costume<'a> {
    pub look: Cow<'a, Look>,
    pub setting: Setting,
    pub slots: Vec<Slot>,
    /// `None` for a look that is not from the wardrobe, such as the one being edited.
    pub file: Option<&'a LookFile>,
    /// Whether its values are being adjusted, so that they are worth making uniforms.
    pub is_edited: bool,
    /// What it was made from, so that materials which agree share it.
    origin: (&'a Look, BTreeMap<Name, Value>),
}

impl<'a> Costume<'a> {
    /// The look as it is, worn by nothing yet.
    pub(super) fn plain(look: &'a Look, file: Option<&'a LookFile>) -> Self {
        let (setting, origin) = (Setting::default(), (look, BTreeMap::new()));
        Self {
            look: Cow::Borrowed(look),
            setting,
            slots: Vec::new(),
            file,
            is_edited: file.is_none(),
            origin,
        }
    }

    /// Whether it was made from this very look.
    pub fn is_of(&self, look: &Look) -> bool {
        std::ptr::eq(self.origin.0, look)
    }

    pub fn texture_files(&self) -> impl Iterator<Item = &Source> {
        self.look.texture_files().map(|(_, source)| source).chain(self.setting.slot_files.values())
    }

    pub fn locate(&self, problems: Vec<Problem>) -> Vec<Problem> {
        match self.file {
            Some(file) => file.locate(problems),
            None => problems.into_iter().map(|problem| self.look.titled(problem)).collect(),
        }
    }
}

/// The looks that a scene names.
#[derive(Default)]
pub struct Wardrobe {
    pub looks: IndexMap<PathBuf, Result<LookFile, Problem>>,
}

impl Scene {
    /// Whether both give the same costumes, as when only a light, a pose or a model's place differs.
    pub fn dresses_like(&self, other: &Self) -> bool {
        let outside =
            |scene: &Self| (scene.shadows, scene.shining().count(), scene.ground, scene.models.len());
        let are_alike = |(a, b): ((&Name, &Placed), (&Name, &Placed))| {
            (a.0, a.1.hidden, &a.1.look, &a.1.materials) == (b.0, b.1.hidden, &b.1.look, &b.1.materials)
        };
        // Whether a model sinks into the ground changes how that is drawn.
        let stand_alike = |(a, b): (&Placed, &Placed)| self.ground.is_none() || a.matrix() == b.matrix();
        self.models.values().zip(other.models.values()).all(stand_alike)
            && (&self.look, &self.screen) == (&other.look, &other.screen)
            && outside(self) == outside(other)
            && self.models.iter().zip(&other.models).all(are_alike)
    }

    /// The path or the preset's name of a material's look, unless it wears its own.
    pub fn look_of(&self, model: &str, material: &str) -> &Path {
        if let Some(screen) = self.screen.as_ref().filter(|_| SCREEN.0 == model && SCREEN.1 == material) {
            return screen;
        }
        self.chosen_look(model, material).filter(|look| !is_own(look)).unwrap_or(&self.look)
    }

    /// The look from the model's file, if there is one and the material wears it.
    pub fn own_look_of<'a>(&self, model: &str, material: &'a Material) -> Option<&'a Arc<LookFile>> {
        let is_left = || {
            self.models
                .get(model)
                .and_then(|placed| placed.materials.get(&material.name)?.look.as_ref())
                .is_none()
        };
        material.own_look.as_ref().filter(|_| {
            self.chosen_look(model, &material.name).is_some_and(is_own)
                || (material.keeps_own_look && is_left())
        })
    }

    fn chosen_look(&self, model: &str, material: &str) -> Option<&Path> {
        let placed = self.models.get(model)?;
        placed.materials.get(material).and_then(|finish| finish.look.as_deref()).or(placed.look.as_deref())
    }
}

impl Wardrobe {
    /// Loads the looks that are new to the scene, and drops those that it no longer names.
    pub fn update(&mut self, scene: &Scene, shelf: &Shelf) {
        let mut old = std::mem::take(&mut self.looks);
        for name in scene.clone().looks_mut() {
            let load = || old.swap_remove(&*name).unwrap_or_else(|| shelf.load(shelf.presets().find(name)?));
            self.looks.entry(name.clone()).or_insert_with(load);
        }
    }

    pub fn get(&self, name_or_path: &Path) -> Option<&LookFile> {
        self.looks.get(name_or_path)?.as_ref().ok()
    }

    pub fn worn_by<'a>(&'a self, scene: &Scene, model: &str, material: &'a Material) -> Option<&'a LookFile> {
        let own = scene.own_look_of(model, material).map(Arc::as_ref);
        own.or_else(|| self.get(scene.look_of(model, &material.name)))
    }

    /// One for each different shader, and a warning for each value or image that is not used. `instead` can give a
    /// material a look in place of the scene's. A material whose look did not load is left out.
    pub fn costumes<'a>(
        &'a self,
        scene: &Scene,
        cast: &'a Cast,
        instead: impl Fn(&Slot) -> Option<&'a Look>,
    ) -> (Vec<Costume<'a>>, Vec<Problem>) {
        let (mut costumes, mut warnings) = (Vec::<Costume<'a>>::new(), Vec::new());
        let mut dress = |slot: Slot, look: &'a Look, file, finish: &Finish, part: &Part| {
            let mut warn = |reason: String| {
                warnings.push(Problem::new(format!("{}: {reason}", material_label(&slot.0, &slot.1))))
            };
            let finish = &with_usable_images(finish, look, part, &mut warn);
            let setting = setting(look, finish, part, scene);
            let same = |other: &&mut Costume<'_>| {
                std::ptr::eq(other.origin.0, look)
                    && other.origin.1 == finish.values
                    && other.setting == setting
            };
            if let Some(costume) = costumes.iter_mut().find(same) {
                return costume.slots.push(slot);
            }
            let mut worn = Cow::Borrowed(look);
            for (name, value) in &finish.values {
                set_value(worn.to_mut(), name, value).unwrap_or_else(&mut warn);
            }
            costumes.push(Costume {
                look: worn,
                setting,
                slots: vec![slot],
                file,
                is_edited: file.is_none(),
                origin: (look, finish.values.clone()),
            });
        };

        let plain = Finish::default();
        for (name, placed) in scene.models.iter().filter(|(_, placed)| !placed.hidden) {
            for part in cast.model(name).iter().flat_map(|model| &model.parts) {
                let slot = (name.clone(), part.material.name.clone());
                let finish = placed.materials.get(&slot.1).unwrap_or(&plain);
                let worn = || self.worn_by(scene, name, &part.material).map(|file| (&file.look, Some(file)));
                if let Some((look, file)) =
                    instead(&slot).map(|look| (look, None)).or_else(worn).filter(|_| !finish.hidden)
                {
                    dress(slot, look, file, finish, part);
                }
            }
        }
        if let Some((ground, model)) = scene.ground.zip(cast.model(&GROUND)) {
            let colors = [("Colour", ground.color), ("Shade", ground.shade)];
            let finish = Finish {
                blend: colors.iter().any(|(_, color)| color.linear()[3] < 1.0).then_some(Blend::Alpha),
                // Its depth would hide the outline where a model stands, so it is only written to hide what sinks in.
                depth_write: Some(
                    ground.height.is_some_and(|height| height > cast.floor + 1e-3 * cast.bounds.radius),
                ),
                values: colors.map(|(name, color)| (name.into(), Value::Color(color))).into(),
                ..plain
            };
            let part = &model.parts[0];
            dress((GROUND, part.material.name.clone()), &GROUND_LOOK.look, Some(&GROUND_LOOK), &finish, part);
        }
        let named =
            scene.screen.as_ref().and_then(|look| self.get(look)).map(|file| (&file.look, Some(file)));
        warnings.extend(screen::add_effects(
            &mut costumes,
            scene,
            instead(&SCREEN).map(|look| (look, None)).or(named),
        ));
        (costumes, warnings)
    }
}

pub(super) fn material_label(model: &str, material: &str) -> String {
    format!("material {material:?} of {model:?}")
}

/// A missing image is left out, so that the material still shows.
fn with_usable_images(finish: &Finish, look: &Look, part: &Part, warn: &mut impl FnMut(String)) -> Finish {
    if !finish.textures.is_empty() {
        let own = part.material.maps.keys().copied().chain([Texture::ALPHA_SLOT, Texture::BASE_COLOR_SLOT]);
        let known: BTreeSet<Name> =
            slots(look, Library::builtin()).into_iter().chain(own.map(Name::from)).collect();
        for slot in finish.textures.keys().filter(|slot| !known.contains(*slot)) {
            warn(format!("its look reads no slot {slot:?}{}", suggest(slot, known.iter().map(Name::as_str))));
        }
    }
    let missing: Vec<&Path> = finish.image_files().filter(|path| !path.is_file()).collect();
    missing.iter().for_each(|path| warn(Source::File(path.into()).not_found().to_string()));
    let mut usable = finish.clone();
    usable.textures.retain(|_, path| !missing.contains(&path.as_path()));
    usable.values.retain(|_, value| value.image_file().is_none_or(|file| !missing.contains(&file.path())));
    usable
}

fn setting(look: &Look, finish: &Finish, part: &Part, scene: &Scene) -> Setting {
    let material = &part.material;
    let state = finish.state(finish.inherited_state(look.state, part));
    let alpha_slot = if finish.textures.contains_key(Texture::ALPHA_SLOT) {
        Texture::ALPHA_SLOT
    } else {
        material.alpha_slot()
    };
    let alpha = match finish.alpha_under(state, material) {
        Alpha::Cut(_) => Some(MaterialAlpha::Cut(alpha_slot)),
        Alpha::Blend if state.blend != Blend::Opaque => Some(MaterialAlpha::Blend(alpha_slot)),
        _ => None,
    };
    Setting {
        state,
        lights: scene.shining().count(),
        has_shadows: scene.shadows && scene.key_light().is_some(),
        // With no depth to hide it, the whole hull would show through the surface.
        hides_outline: matches!(alpha, Some(MaterialAlpha::Blend(_))) && !state.depth_write,
        alpha,
        is_painted: finish.painted.unwrap_or(material.is_painted),
        mapped: (material.mapping != Mapping::default())
            .then(|| (material.maps.keys().copied().collect(), material.mapping.uv_set)),
        slot_files: finish
            .textures
            .iter()
            .map(|(slot, path)| (slot.clone(), Source::File(path.clone())))
            .collect(),
        ..Setting::default()
    }
}

fn set_value(look: &mut Look, name: &Name, value: &Value) -> Result<(), String> {
    let parameter = look.override_value(name, value).map_err(|reason| format!("its look {reason}"))?;
    if let Value::Texture(texture) = &mut parameter.value
        && texture.source.is_some()
    {
        // No material has a slot of this name, so the scene's image wins over the material's own.
        texture.slot = Some(Name::default());
    }
    Ok(())
}
