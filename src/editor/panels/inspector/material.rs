use std::collections::BTreeSet;

use egui::{Id, Sense, Ui};

use super::{Inspector, heading};
use crate::document::Name;
use crate::editor::command::Command;
use crate::editor::dialogs::Purpose;
use crate::editor::panels::render_state::render_state;
use crate::editor::panels::{cost, look_settings::ParameterRow};
use crate::editor::theme;
use crate::editor::widgets::{self, Change, form};
use crate::look::Look;
use crate::model::{Alpha, Material};
use crate::scene::{Finish, Slot};

impl Inspector<'_> {
    pub(super) fn material(&mut self, ui: &mut Ui, slot: &Slot) {
        let (model, name) = slot;
        let part = self
            .cast
            .model(model)
            .and_then(|model| model.parts.iter().find(|part| part.material.name == *name));
        let Some(part) = part else { return };
        let placed = &self.scene.models[model];
        let mut finish = placed.materials.get(name).cloned().unwrap_or_default();
        let inherited = placed.look.clone().unwrap_or_else(|| self.scene.look.clone());

        heading(ui, "Material");
        form::fact(ui, "Name", name);
        let purpose = Purpose::LookFor(model.clone(), Some(name.clone()));
        let has_own_look = part.material.own_look.is_some();
        finish.look = self
            .look_choice(ui, finish.look.as_deref(), &inherited, has_own_look, purpose)
            .unwrap_or(finish.look);
        if !self.tabs.open().is_worn_by(model, &part.material, self.scene, self.wardrobe) {
            self.edit_button(ui, Command::EditLookOf(slot.clone()));
        }

        let look = self.tabs.look_of(slot, self.scene, self.cast, self.wardrobe);
        if finish.alpha.is_some() || !look.is_some_and(|look| look.state.overrides_material) {
            let has_paint = self.cast.model(model).is_some_and(|model| !model.about.color_sets.is_empty());
            own_alpha_and_paint(ui, &part.material, &mut finish, has_paint);
        }
        if let Some(look) = look {
            self.values(ui, slot, look, &mut finish);
            self.textures(ui, slot, look, &part.material, &mut finish);
            heading(ui, "Render state");
            let inherited = finish.inherited_state(look.state, part);
            finish.set_state(render_state(ui, finish.state(inherited)), inherited);
        }
        if let Some(built) = self.looks.get(slot) {
            heading(ui, "Cost");
            cost::details(ui, built);
        }
        ui.add_space(4.0);
        if ui.add_enabled(finish != Finish::default(), egui::Button::new("Reset this material")).clicked() {
            finish = Finish::default();
        }
        self.scene.models[model].change_finish(name, |old| *old = finish);
    }

    fn values(&mut self, ui: &mut Ui, slot: &Slot, look: &Look, finish: &mut Finish) {
        if !look.parameters.is_empty() {
            heading(ui, "Values for this material");
        }
        for (name, parameter) in &look.parameters {
            let id = Id::new(("own value", slot, name));
            // The scene may still know it by an earlier name.
            let key = finish
                .values
                .keys()
                .find(|key| look.parameter_known_as(key) == Some(name))
                .unwrap_or(name)
                .clone();
            let own = finish.values.get(&key).filter(|own| own.ty().accepts(parameter.value.ty()));
            let (value, color) = own.map_or((&parameter.value, theme::TEXT), |own| (own, theme::PARAMETER));
            let row =
                ParameterRow { id, look, name, label: name, value, color, margin: 0.0, is_in_look: false };
            let Some((rect, change)) = row.show(ui) else {
                continue;
            };
            match change {
                Some(Change::Value(value)) => _ = finish.values.insert(key.clone(), value),
                Some(Change::Browse) => {
                    self.commands.push(Command::Browse(Purpose::ValueTexture(slot.clone(), key.clone())))
                }
                _ => {}
            }
            if color == theme::PARAMETER {
                let row = ui
                    .interact(rect, id.with("row"), Sense::hover())
                    .on_hover_text("Right-click to use the look's value again");
                if widgets::context_menu(ui, &row, |ui| {
                    ui.button("Use the look's value").clicked().then_some(())
                })
                .is_some()
                {
                    finish.values.remove(&key);
                }
            }
        }
        let strays: Vec<Name> =
            finish.values.keys().filter(|name| look.parameter_known_as(name).is_none()).cloned().collect();
        for name in strays {
            let button = form::action(
                ui,
                &name,
                "This material's look has no such parameter.",
                "Not in this look: remove",
            );
            finish
                .values
                .retain(|own, _| *own != name || !button.as_ref().is_some_and(|button| button.clicked()));
        }
    }

    fn textures(&mut self, ui: &mut Ui, slot: &Slot, look: &Look, material: &Material, finish: &mut Finish) {
        let own = material.maps.keys().filter(|_| !look.state.overrides_material);
        let own = own.map(|&name| name.into()).chain(finish.textures.keys().cloned());
        let names: BTreeSet<Name> =
            crate::compile::slots(look, self.library).into_iter().chain(own).collect();
        if !names.is_empty() {
            heading(ui, "Textures");
        }
        for name in names {
            let inherited =
                if material.maps.contains_key(name.as_str()) { "The model's own" } else { "The look's" };
            let shown = finish
                .textures
                .get(&name)
                .and_then(|path| path.file_name())
                .map_or(inherited.into(), |file| file.to_string_lossy().into_owned());
            let label = theme::label(&name).replace("color", "colour");
            let row =
                egui::Rect::from_min_size(ui.cursor().min, egui::vec2(ui.available_width(), widgets::ROW));
            finish.textures.extend(widgets::dropped::take(ui, row).map(|path| (name.clone(), path)));
            match form::pick(
                ui,
                &label,
                "",
                &shown,
                [(false, inherited.into()), (true, "Choose an image…".into())],
            ) {
                Some(true) => self.commands.push(Command::Browse(Purpose::SlotTexture(slot.clone(), name))),
                Some(false) => _ = finish.textures.remove(&name),
                None => {}
            }
        }
    }
}

fn own_alpha_and_paint(ui: &mut Ui, material: &Material, finish: &mut Finish, has_paint: bool) {
    let old = finish.alpha.unwrap_or(material.alpha);
    let label = |alpha: Alpha| match alpha {
        Alpha::Opaque => "Opaque",
        Alpha::Cut(_) => "Cut-out",
        Alpha::Blend => "Blended",
    };
    let kinds = [Alpha::Opaque, Alpha::Cut(0.5), Alpha::Blend].map(|kind| (kind, label(kind).to_owned()));
    let mut alpha =
        form::pick(ui, "Alpha", "What the material's own alpha does, whatever the look.", label(old), kinds)
            .unwrap_or(old);
    if let Alpha::Cut(cutoff) = &mut alpha {
        form::number(ui, "Cut below", "", cutoff, Some((0.0, 1.0)), 0.005);
    }
    if alpha != old {
        finish.alpha = Some(alpha).filter(|alpha| *alpha != material.alpha);
    }
    let was_painted = finish.painted.unwrap_or(material.is_painted);
    let mut is_painted = was_painted;
    if has_paint {
        form::switch(
            ui,
            "Painted colour",
            "Whether the first colour set tints the base colour. Turn it off if that holds masks.",
            &mut is_painted,
        );
    }
    if is_painted != was_painted {
        finish.painted = Some(is_painted).filter(|own| *own != material.is_painted);
    }
}
