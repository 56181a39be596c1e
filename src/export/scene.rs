//! A scene's materials as uses of its looks.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::images::Image;
use super::limits::cannot_do;
use super::subject::Use;
use super::{Export, Target, Unsupported};
use crate::compile::MaterialAlpha;
use crate::document::{Name, Place, Problem, free_name, safe_stem, without_ending};
use crate::library::Library;
use crate::look::{Look, LookFile, Shelf};
use crate::model::{Alpha, Material};
use crate::scene::{Cast, Costume, EXTENSION, GROUND, SCREEN, SceneFile, Slot, Wardrobe};

pub struct Loaded {
    file: SceneFile,
    cast: Cast,
    wardrobe: Wardrobe,
}

impl Loaded {
    /// Adds the models' and the scene's image files to `read`.
    pub fn open(path: &Path, shelf: &Shelf, read: &mut Vec<PathBuf>) -> Result<Self, Problem> {
        let file = SceneFile::load(path)?;
        let (mut cast, mut wardrobe) = (Cast::default(), Wardrobe::default());
        read.extend(file.scene.clone().looks_mut().map(|look| look.clone()));
        wardrobe.update(&file.scene, shelf);
        if let Some(problem) = wardrobe.looks.values().find_map(|look| look.as_ref().err()) {
            return Err(problem.clone());
        }
        for placed in file.scene.models.values().filter(|placed| !placed.hidden) {
            read.push(placed.file.clone());
            read.extend(
                placed.materials.values().flat_map(|finish| finish.image_files()).map(Path::to_owned),
            );
        }
        for (name, model) in file.scene.load_models(|placed| !placed.hidden) {
            let model =
                model.map_err(|problem| file.problem(&[name], format!("model {name:?}: {problem}")))?;
            cast.insert(name.clone(), Arc::new(model));
        }
        Ok(Self { file, cast, wardrobe })
    }

    pub fn looks(&self) -> impl Iterator<Item = &LookFile> {
        self.wardrobe.looks.values().flatten()
    }

    pub fn export(&self, target: Target, unsupported: Unsupported) -> Result<Export, Vec<Problem>> {
        let (source, library) = (&self.file.source, Library::builtin());
        let (costumes, warnings) = self.wardrobe.costumes(&self.file.scene, &self.cast, |_| None);
        if !warnings.is_empty() {
            return Err(warnings.into_iter().map(|warning| warning.in_file(source)).collect());
        }
        let file_name = source.file_name();
        let stem = without_ending(&file_name, EXTENSION).unwrap_or_default();
        let name = safe_stem(stem, "scene");
        let state_of = |costume: &Costume<'_>| {
            if costume.setting.is_screen { costume.look.state } else { costume.setting.state }
        };
        let looks: Vec<Look> = costumes
            .iter()
            .map(|costume| Look { state: state_of(costume), ..costume.look.clone().into_owned() })
            .collect();

        let (mut names, mut uses, mut lacking) =
            (Names { scene: &name, taken: Vec::new() }, Vec::new(), Vec::new());
        for (costume, look) in costumes.iter().zip(&looks) {
            let Some(file) = costume.file else { continue };
            for slot in costume.slots.iter().filter(|slot| slot.0 != GROUND || **slot == SCREEN) {
                let material = self.cast.material(&slot.0, &slot.1);
                let look_name = names.of((std::ptr::from_ref(file).addr(), None), &file.title());
                let own_name = names.of((0, Some(slot.clone())), &format!("{} {}", slot.0, slot.1));
                let mut used = Use {
                    look_name,
                    original: &file.look,
                    file: Some(file),
                    worn_by: Some(slot.clone()),
                    ..Use::plain(look, &own_name)
                };
                material.inspect(|material| self.take_from(material, slot, costume, &mut used));
                lacking.extend(self.unsupported(target, costume, look, slot));
                uses.push(used);
            }
        }
        if uses.is_empty() {
            return Err(source.problem("shows no model, so it has no material to export").into());
        }
        let lacking: indexmap::IndexSet<Problem> = lacking.into_iter().collect();
        target.export_uses(&name, uses, lacking.into_iter().collect(), library, unsupported)
    }

    fn take_from<'a>(&self, material: &'a Material, slot: &Slot, costume: &Costume<'_>, used: &mut Use<'a>) {
        let setting = &costume.setting;
        let finish = self.file.scene.models.get(&slot.0).and_then(|placed| placed.materials.get(&slot.1));
        (used.color, used.alpha, used.is_painted) = (material.color, setting.alpha, setting.is_painted);
        if let (Some(MaterialAlpha::Cut(_)), Alpha::Cut(cutoff)) =
            (setting.alpha, finish.and_then(|finish| finish.alpha).unwrap_or(material.alpha))
        {
            used.cutoff = Some(cutoff);
        }
        used.images.extend(material.maps.iter().map(|(slot, map)| (Name::from(*slot), Image::Map(map))));
        used.images
            .extend(setting.slot_files.iter().map(|(slot, file)| (slot.clone(), Image::File(file.clone()))));
    }

    fn unsupported(&self, target: Target, costume: &Costume<'_>, look: &Look, slot: &Slot) -> Vec<Problem> {
        let library = Library::builtin();
        let (of_state, of_nodes) = target
            .unsupported(look, library)
            .into_iter()
            .partition::<Vec<_>, _>(|problem| problem.place == Place::Whole);
        let maps =
            self.cast.material(&slot.0, &slot.1).into_iter().flat_map(|material| material.maps.values());
        let checks = [
            (costume.setting.mapped.is_some(), "a material's own UV set or texture transform"),
            (
                maps.clone().any(|map| map.wrap[0] != map.wrap[1]),
                "a texture that wraps differently along u and v",
            ),
        ];
        let of_material = checks.into_iter().filter(|(is_lacking, _)| *is_lacking);
        let of_material = of_material.map(|(_, what)| cannot_do(target, Place::Whole, what)).chain(of_state);
        let in_scene = |problem: Problem| {
            self.file
                .problem(&[&slot.0, &slot.1], format!("material {:?} of {:?}: {problem}", slot.1, slot.0))
        };
        of_material.map(in_scene).chain(costume.locate(of_nodes)).collect()
    }
}

/// File stems that differ on every system. They come from the scene's own names, so they outlast its edits.
struct Names<'a> {
    scene: &'a str,
    /// By a look's address, or by a material's slot.
    taken: Vec<((usize, Option<Slot>), String)>,
}

impl Names<'_> {
    fn of(&mut self, owner: (usize, Option<Slot>), title: &str) -> String {
        if let Some((_, name)) = self.taken.iter().find(|(known, _)| *known == owner) {
            return name.clone();
        }
        let is_taken =
            |name: &str| self.taken.iter().any(|(_, taken)| taken.to_lowercase() == name.to_lowercase());
        let name =
            free_name(&format!("{}_{}", self.scene, safe_stem(title, "material")), '_', is_taken).to_string();
        self.taken.push((owner, name.clone()));
        name
    }
}
