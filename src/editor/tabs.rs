//! The looks and groups that are open.

use egui::{Button, PointerButton, RichText, ScrollArea, Ui};

use super::canvas::Canvas;
use super::command::Command;
use super::open_look::OpenLook;
use super::theme;
use crate::document::{Place, Source};
use crate::look::{Look, LookFile};
use crate::render::Output;
use crate::scene::{Cast, Scene, Slot, Wardrobe};

pub struct Tab {
    pub open: OpenLook,
    pub canvas: Canvas,
    /// Whether it was opened from the list of presets.
    pub is_on_trial: bool,
    /// The output that the viewport shows in place of the look.
    pub on_model: Option<Output>,
    /// The ramp that takes the picture's tones.
    pub picked_ramp: Option<Place>,
    /// The reference of the look from which this group was entered.
    pub came_from: Option<std::path::PathBuf>,
    /// Names it in problems while another tab is in front.
    pub label: LookFile,
}

impl Tab {
    pub fn new(open: OpenLook) -> Self {
        let source = open.source.clone().unwrap_or_else(|| Source::File(open.title().into()));
        let label = LookFile::made_from(source, Look::default());
        Self {
            open,
            canvas: Canvas::default(),
            is_on_trial: false,
            on_model: None,
            picked_ramp: None,
            came_from: None,
            label,
        }
    }

    /// Whether the next look that is opened can take its place.
    pub fn gives_way(&self) -> bool {
        let history = self.open.history();
        let is_untouched = !(history.can_undo() || history.can_redo() || history.has_unsaved_work());
        self.open.is_disposable() || (is_untouched && (self.is_on_trial || self.open.source.is_none()))
    }
}

/// There is always one.
pub struct Tabs {
    pub all: Vec<Tab>,
    pub index: usize,
}

impl Tabs {
    pub fn current(&self) -> &Tab {
        &self.all[self.index]
    }

    pub fn current_mut(&mut self) -> &mut Tab {
        &mut self.all[self.index]
    }

    pub fn open(&self) -> &OpenLook {
        &self.current().open
    }

    pub fn open_mut(&mut self) -> &mut OpenLook {
        &mut self.current_mut().open
    }

    pub fn position(&self, is_wanted: impl Fn(&OpenLook) -> bool) -> Option<usize> {
        self.all.iter().position(|tab| is_wanted(&tab.open))
    }

    pub fn came_from(&self) -> Option<usize> {
        self.position(|open| self.current().came_from.as_ref() == Some(&open.reference))
    }

    /// The tab that holds a material's look.
    pub fn worn_by(
        &self,
        (model, material): &Slot,
        scene: &Scene,
        cast: &Cast,
        wardrobe: &Wardrobe,
    ) -> Option<usize> {
        self.position(|open| match cast.material(model, material) {
            Some(material) => open.is_worn_by(model, material, scene, wardrobe),
            None => open.is_named_by(scene.look_of(model, material), wardrobe),
        })
    }

    /// What a material shows: an open look with its edits, or another.
    pub fn look_of<'a>(
        &'a self,
        slot: &Slot,
        scene: &Scene,
        cast: &'a Cast,
        wardrobe: &'a Wardrobe,
    ) -> Option<&'a Look> {
        let file = || match cast.material(&slot.0, &slot.1) {
            Some(material) => wardrobe.worn_by(scene, &slot.0, material),
            None => wardrobe.get(scene.look_of(&slot.0, &slot.1)),
        };
        self.worn_by(slot, scene, cast, wardrobe)
            .map(|tab| self.all[tab].open.look())
            .or_else(|| Some(&file()?.look))
    }

    pub fn show(&self, ui: &mut Ui, commands: &mut Vec<Command>) {
        ScrollArea::horizontal().show(ui, |ui| {
            ui.spacing_mut().item_spacing.x = 1.0;
            for (index, tab) in self.all.iter().enumerate() {
                let text = RichText::new(format!(
                    "{}{}",
                    tab.open.title(),
                    if tab.open.has_unsaved_work() { " •" } else { "" }
                ));
                let text = if tab.gives_way() { text.italics() } else { text };
                let mut label = ui.selectable_label(index == self.index, text);
                if let Some(source) = &tab.open.source {
                    label = label.on_hover_text(source.to_string());
                }
                let cross = ui.add(
                    Button::new(RichText::new("×").color(theme::DIM))
                        .frame(false)
                        .min_size(egui::vec2(14.0, 0.0)),
                );
                let closes =
                    cross.on_hover_text("Close").clicked() || label.clicked_by(PointerButton::Middle);
                commands.extend((closes || label.clicked()).then_some(Command::ShowTab(index)));
                commands.extend(closes.then_some(Command::CloseTab));
                ui.add_space(6.0);
            }
        });
    }
}
