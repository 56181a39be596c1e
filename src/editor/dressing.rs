//! Gives each material the look that it is to show now, and has the files behind those watched.

use std::path::{Path, PathBuf};

use super::Editor;
use super::tabs::Tabs;
use crate::compile::preview::showing;
use crate::document::{Problem, Source};
use crate::scene::{Costume, Finish, Scene, Wardrobe};

impl Editor {
    /// Hands the hot swap each material's look, if anything has changed.
    pub(super) fn dress(&mut self) {
        if self.data_look.as_ref().map(|(shown, _)| *shown) != self.viewport.shown {
            self.data_look = self.viewport.shown.map(|shown| (shown, shown.look()));
            self.swap.invalidate();
        }
        self.viewport.stage.cast.update(self.scene.scene());
        let tab = self.tabs.current_mut();
        if tab.on_model.take_if(|(node, pin)| tab.open.survey().is_on_screen(node, pin).is_none()).is_some() {
            self.swap.invalidate();
        }
        let (scene, cast, tabs) = (self.scene.scene(), &self.viewport.stage.cast, &self.tabs);
        let (wardrobe, warnings, data_look) = (&mut self.wardrobe, &mut self.scene_warnings, &self.data_look);
        let (open, mut one_output) = (tabs.open(), None);
        let costumes = || {
            let (wardrobe, one_output) = (wardrobe, &mut one_output);
            wardrobe.update(scene, &self.shelf);
            *one_output = tabs.current().on_model.clone().map(|output| {
                let is_on_screen = open.survey().is_on_screen(&output.0, &output.1) == Some(true);
                showing(open.look(), &[output], is_on_screen, true, self.library)
            });
            let one_output = Option::as_ref(one_output);
            let is_open = |look: &Path| tabs.position(|open| open.is_named_by(look, wardrobe)).is_some();
            let edited = |slot: &crate::scene::Slot| match tabs.worn_by(slot, scene, cast, wardrobe) {
                tab if one_output.is_some() && (tab == Some(tabs.index) || open.look().is_group) => {
                    one_output
                }
                tab => tab.map(|tab| tabs.all[tab].open.look()),
            };
            let (mut costumes, refused) = wardrobe.costumes(scene, cast, |slot| {
                data_look.as_ref().map(|(_, look)| look).or_else(|| edited(slot))
            });
            for costume in &mut costumes {
                let behind =
                    tabs.all.iter().find(|tab| costume.is_of(tab.open.look()) && !costume.is_of(open.look()));
                costume.file = costume.file.or(behind.map(|tab| &tab.label));
                costume.is_edited = costume.file.is_none() || open.is_used_by(&costume.look);
            }

            let unloaded = wardrobe
                .looks
                .iter()
                .filter(|(look, _)| !is_open(look))
                .filter_map(|(_, file)| file.as_ref().err().cloned());
            let strays = scene.stray_names(cast).into_iter().map(|(_, message)| Problem::new(message));
            *warnings = unloaded
                .chain(strays)
                .chain(refused.into_iter().filter(|_| data_look.is_none() && one_output.is_none()))
                .collect();
            let views = self.puppets.open.values().flat_map(|open| open.figure().puppet.views.values());
            let drawings = views.flat_map(|view| view.drawing.as_deref());
            let others =
                self.scene.path().into_iter().chain(self.loader.files()).chain(drawings).map(Path::to_owned);
            self.watcher.watch(
                files_behind(&costumes, scene, wardrobe, tabs)
                    .into_iter()
                    .chain(others)
                    .chain(self.shelf.watched()),
            );
            self.code_guard.forget_refusals();
            // Thumbnails and the probe run the open look, also where nothing wears it.
            self.code_guard.admits(open.look());
            costumes.retain(|costume| self.code_guard.admits(&costume.look));
            costumes
        };
        let was_refusing = self.code_guard.is_refusing();
        if self.swap.update(costumes, self.library) {
            self.looks_drawn += 1;
            self.viewport.invalidate();
        }
        if self.code_guard.is_refusing() != was_refusing {
            self.looks_drawn += 1;
            self.context.request_repaint();
        }
    }
}

/// Also those that are missing, since they may appear.
fn files_behind(costumes: &[Costume<'_>], scene: &Scene, wardrobe: &Wardrobe, tabs: &Tabs) -> Vec<PathBuf> {
    let textures = costumes
        .iter()
        .flat_map(|costume| costume.texture_files())
        .filter(|file| matches!(file, Source::File(_)));
    let named =
        scene.models.values().flat_map(|placed| placed.materials.values()).flat_map(Finish::image_files);
    let worn = wardrobe
        .looks
        .iter()
        .map(|(path, file)| file.as_ref().map_or(path.as_path(), |file| file.source.path()));
    let looks = tabs
        .all
        .iter()
        .map(|tab| tab.open.look())
        .chain(wardrobe.looks.values().flatten().map(|file| &file.look));
    let parents = looks.flat_map(|look| look.ancestors()).map(|file| file.source.path());
    let opened = tabs.all.iter().flat_map(|tab| tab.open.path());
    textures
        .map(Source::path)
        .chain(named)
        .chain(worn)
        .chain(parents)
        .chain(opened)
        .map(Path::to_owned)
        .collect()
}
