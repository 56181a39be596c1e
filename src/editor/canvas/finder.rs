//! The search box that adds a node.

use egui::{Align, Area, Frame, Id, Key, Layout, Modifiers, Order, Pos2, RichText, ScrollArea, TextEdit};

use super::model::Side;
use super::wires::LooseEnd;
use crate::editor::{theme, widgets};
use crate::library::{Definition, Library};

pub struct Finder {
    /// Where the node will go, on the screen.
    pub position: Pos2,
    /// The wire that was dropped here, to be plugged into the new node.
    pub wire: Option<LooseEnd>,
    query: String,
    highlighted: usize,
    is_new: bool,
}

pub enum Found<'a> {
    NotYet,
    Cancelled,
    Node(&'a Definition),
}

impl Finder {
    pub fn new(position: Pos2, wire: Option<LooseEnd>) -> Self {
        Self { position, wire, query: String::new(), highlighted: 0, is_new: true }
    }

    pub fn show<'a>(&mut self, context: &egui::Context, library: &'a Library) -> Found<'a> {
        let pressed = |key| context.input_mut(|input| input.count_and_consume_key(Modifiers::NONE, key));
        let (up, down, enter) = (pressed(Key::ArrowUp), pressed(Key::ArrowDown), pressed(Key::Enter) > 0);
        let shown = Area::new(Id::new("finder")).order(Order::Foreground).fixed_pos(self.position).show(
            context,
            |ui| {
                let framed = Frame::menu(ui.style()).show(ui, |ui| {
                    ui.set_width(250.0);
                    let field = ui.add(
                        TextEdit::singleline(&mut self.query)
                            .hint_text("Search for a node")
                            .desired_width(f32::INFINITY),
                    );
                    field.request_focus();
                    if field.changed() {
                        self.highlighted = 0;
                    }
                    let matches = self.matches(library);
                    self.highlighted =
                        (self.highlighted + down).saturating_sub(up).min(matches.len().saturating_sub(1));
                    let follows = up + down > 0 || field.changed() || self.is_new;
                    let list = ScrollArea::vertical()
                        .max_height(300.0)
                        .min_scrolled_height(300.0)
                        .auto_shrink(false)
                        .animated(false);
                    let clicked = list.show(ui, |ui| self.list(ui, &matches, follows)).inner;
                    let highlighted = matches.get(self.highlighted).copied();
                    ui.separator();
                    ui.allocate_ui(egui::vec2(250.0, 64.0), |ui| {
                        ui.set_min_height(64.0);
                        let help = highlighted.map_or("No node matches.", |definition| &definition.help);
                        ui.label(RichText::new(help).small().color(theme::DIM));
                    });
                    clicked.or(highlighted.filter(|_| enter))
                });
                framed.inner
            },
        );
        let is_new = std::mem::take(&mut self.is_new);
        match shown.inner {
            Some(definition) => Found::Node(definition),
            None if !is_new && widgets::is_dismissed(context, shown.response.rect) => Found::Cancelled,
            None => Found::NotYet,
        }
    }

    fn list<'a>(
        &mut self,
        ui: &mut egui::Ui,
        matches: &[&'a Definition],
        follows: bool,
    ) -> Option<&'a Definition> {
        let mut clicked = None;
        ui.with_layout(Layout::top_down_justified(Align::Min), |ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            for (index, &definition) in matches.iter().enumerate() {
                let row = ui.selectable_label(index == self.highlighted, &definition.title);
                let tag = row.rect.shrink2(egui::vec2(14.0, 0.0));
                widgets::text(
                    ui,
                    tag.with_max_x(tag.right() - 10.0),
                    Align::Max,
                    &definition.category,
                    theme::DIM,
                );
                ui.painter().circle_filled(
                    tag.right_center(),
                    4.0,
                    theme::category_color(&definition.category),
                );
                if follows && index == self.highlighted {
                    row.scroll_to_me(None);
                } else if row.hovered() && ui.input(|input| input.pointer.delta() != egui::Vec2::ZERO) {
                    self.highlighted = index;
                }
                clicked = clicked.or(row.clicked().then_some(definition));
            }
        });
        clicked
    }

    /// Best first: by title, then id, other tools' names for it, category and help.
    fn matches<'a>(&self, library: &'a Library) -> Vec<&'a Definition> {
        let squeeze = |text: &str| text.to_lowercase().replace([' ', '_', '·', '.'], "");
        let query = squeeze(&self.query);
        let rank = |definition: &Definition| {
            let names = [&definition.title, definition.id.as_str()].map(squeeze);
            let tests = [
                query.is_empty() || names.contains(&query),
                names.iter().any(|name| name.starts_with(&query)),
                names.iter().any(|name| name.contains(&query)),
                definition.keywords.iter().any(|keyword| squeeze(keyword) == query),
                definition.keywords.iter().any(|keyword| squeeze(keyword).starts_with(&query)),
                definition.keywords.iter().any(|keyword| squeeze(keyword).contains(&query))
                    || definition.category.starts_with(&query),
                definition.help.to_lowercase().contains(self.query.trim()),
            ];
            let category = theme::CATEGORIES.iter().position(|(name, _)| *name == definition.category);
            Some((tests.iter().position(|&passed| passed)?, category))
        };
        let fits = |definition: &Definition| match &self.wire {
            Some(wire) if wire.side == Side::Input => !definition.outputs.is_empty(),
            Some(_) => definition.settable_inputs().any(|(_, ty)| ty.is_numeric()),
            None => true,
        };
        let candidates =
            library.definitions().map(|definition| &**definition).filter(|definition| fits(definition));
        let mut ranked: Vec<_> =
            candidates.filter_map(|definition| Some((rank(definition)?, definition))).collect();
        ranked.sort_by_key(|(rank, _)| *rank);
        ranked.into_iter().map(|(_, definition)| definition).collect()
    }
}
