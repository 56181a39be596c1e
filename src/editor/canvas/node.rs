//! Draws one node, near enough for its rows to be read.

use egui::{
    Align, Color32, CursorIcon, Id, PointerButton, Rect, Response, Rounding, Sense, Stroke, Ui, UiBuilder,
    Vec2, vec2,
};

use super::mirror::{LEAST_ZOOM, Mirror};
use super::model::{HEADER, MARGIN, NodeBox, Row, Side};
use super::view::View;
use super::{note, rows};
use crate::document::Problem;
use crate::editor::command::Command;
use crate::editor::insights::Readings;
use crate::editor::{theme, widgets};
use crate::look::{GROUP_OUTPUT, Look};

pub struct NodeUi<'a> {
    pub look: &'a Look,
    pub node: &'a NodeBox,
    pub view: &'a View,
    pub problems: &'a [&'a Problem],
    pub readings: &'a Readings,
    /// What only answers the pointer is left out while that is far away.
    pub is_near: bool,
}

pub struct NodeOutcome {
    pub body: Option<Response>,
    /// The row whose socket the artist has started to drag.
    pub grabbed_row: Option<usize>,
}

/// The editor's style at the canvas's zoom. Text is laid out at its true size, so it stays sharp.
pub fn zoomed_style(ui: &Ui, zoom: f32) -> egui::Style {
    let mut style = (**ui.style()).clone();
    for font in style.text_styles.values_mut() {
        // Every size takes room in the font atlas, so sizes go in steps.
        font.size = ((font.size * zoom * 2.0).floor() / 2.0).max(1.0);
    }
    style.spacing.item_spacing = Vec2::ZERO;
    style.spacing.interact_size.y = (HEADER - 2.0 * MARGIN.y) * zoom;
    style
}

impl NodeUi<'_> {
    pub fn show(&self, canvas: &Ui, mirror: &mut Mirror, commands: &mut Vec<Command>) -> NodeOutcome {
        let Self { node, view, .. } = *self;
        let (rect, zoom) = (view.rect_to_screen(node.rect()), view.zoom);
        let id = Id::new(("node", &node.name));
        for (ring, color) in rings(node, !self.problems.is_empty(), self.readings).enumerate() {
            let (reach, radius) =
                (2.0 * ring as f32, if node.is_reroute { rect.height() / 2.0 } else { 4.0 * zoom });
            canvas.painter().rect_stroke(rect.expand(reach), radius + reach, Stroke::new(2.0_f32, color));
        }

        // A `Ui` of its own, so that the node's ids do not depend on which nodes came before it.
        let builder = UiBuilder::new().max_rect(rect).style(canvas.style().clone());
        let ui = &mut Ui::new(canvas.ctx().clone(), canvas.layer_id(), id.with("ui"), builder);
        ui.set_clip_rect(view.screen);
        ui.set_opacity(if node.is_bypassed { 0.4 } else { 1.0 });
        let header = rect.with_max_y(rect.top() + HEADER * zoom);
        let body = if zoom >= LEAST_ZOOM && !node.is_reroute {
            let (body, is_closed) = mirror.show(ui, node, rect.min, zoom);
            let removal = || self.look.edits_by(|look| look.remove_nodes(&[node.name.clone()].into()));
            commands.extend(is_closed.then(|| Command::Edit(removal())));
            body
        } else {
            self.paint_small_frame(ui, rect, header);
            Some(ui.interact(rect, id, Sense::click_and_drag()))
        };
        if let Some(own) = self.look.nodes.get(&node.name).filter(|own| !own.note.is_empty()) {
            note::paint(ui, &own.note, rect, zoom);
        }
        if node.has_thumbnail {
            self.readings.paint_thumbnail(
                ui.painter(),
                &node.name,
                view.rect_to_screen(node.thumbnail_rect()),
                4.0 * zoom,
            );
        }
        if !node.is_reroute {
            self.paint_title(ui, header);
            if self.is_near {
                ui.interact(header, id.with("header"), Sense::hover()).on_hover_ui(|ui| self.tooltip(ui));
            }
        }

        let mut grabbed_row = None;
        for (index, row) in node.rows.iter().enumerate() {
            if !node.is_reroute {
                rows::show(ui, self, row, id.with((row.side, &row.pin)), commands);
            }
            if row.has_socket() && self.is_near {
                let reach =
                    Rect::from_center_size(view.to_screen(node.socket(row)), vec2(24.0, widgets::ROW) * zoom);
                let socket =
                    ui.interact(reach, id.with(index), Sense::drag()).on_hover_cursor(CursorIcon::Crosshair);
                grabbed_row = grabbed_row.or(socket.drag_started_by(PointerButton::Primary).then_some(index));
                socket.on_hover_ui(|ui| self.socket_tooltip(ui, row));
            }
        }
        NodeOutcome { body, grabbed_row }
    }

    /// The first problem, below the node. Painted after all nodes, so that none covers it.
    pub fn paint_problem(&self, ui: &Ui) {
        let Some(problem) = self.problems.first() else {
            return;
        };
        let rect = self.view.rect_to_screen(self.node.rect());
        let font = egui::FontId::proportional(widgets::font(ui).size.max(11.0));
        let galley =
            ui.painter().layout(problem.message.clone(), font, theme::TEXT, rect.width().max(190.0) - 10.0);
        let text = Rect::from_min_size(rect.left_bottom() + vec2(5.0, 11.0), galley.size());
        let text = text.translate(Vec2::X * (self.view.screen.right() - 8.0 - text.right()).min(0.0));
        ui.painter().rect(text.expand(5.0), 4.0, theme::ERROR_FILL, Stroke::new(1.0_f32, theme::ERROR));
        ui.painter().galley(text.min, galley, theme::TEXT);
    }

    fn paint_small_frame(&self, ui: &Ui, rect: Rect, header: Rect) {
        let radius = if self.node.is_reroute { rect.height() / 2.0 } else { 4.0 * self.view.zoom };
        ui.painter().rect_filled(rect, radius, theme::NODE);
        if !self.node.is_reroute {
            let rounding = Rounding { nw: radius, ne: radius, ..Rounding::ZERO };
            ui.painter().rect_filled(header.with_max_y(header.bottom() - radius), rounding, self.node.color);
        }
        for row in self.node.rows.iter().filter(|row| row.has_socket()) {
            ui.painter().circle_filled(
                self.view.to_screen(self.node.socket(row)),
                5.0 * self.view.zoom,
                theme::type_color(row.ty),
            );
        }
    }

    /// The kind of node, and then its own name, which the WGSL and the messages use.
    fn paint_title(&self, ui: &Ui, header: Rect) {
        let zoom = self.view.zoom;
        let line =
            Rect::from_min_max(header.min + vec2(10.0, 0.0) * zoom, header.max - vec2(24.0, 4.0) * zoom);
        let NodeBox { name, kind, title, definition, .. } = self.node;
        let width = widgets::text(ui, line, Align::Min, title, Color32::WHITE);
        let (remark, strength) = match () {
            () if self.node.is_bypassed => ("bypassed", 255),
            () if kind == GROUP_OUTPUT => (name.as_str(), 255),
            () if definition.is_none() => (kind.as_str(), 90),
            () if name.starts_with(kind.as_str()) => return,
            () => (name.as_str(), 90),
        };
        widgets::text(
            ui,
            line.with_min_x(line.left() + width + 7.0 * zoom),
            Align::Min,
            remark,
            Color32::from_white_alpha(strength),
        );
    }

    fn tooltip(&self, ui: &mut Ui) {
        ui.strong(format!("{} “{}”", self.node.title, self.node.name));
        if let Some(definition) = self.node.definition.as_ref().filter(|own| !own.help.is_empty()) {
            ui.label(&definition.help);
        }
        let opens = self.look.nodes.get(&self.node.name).is_some_and(|own| own.code.is_some())
            || self.look.kinds.get(&self.node.kind).is_some_and(|kind| kind.group().is_some());
        ui.colored_label(
            theme::DIM,
            if opens { "Double-click to open it." } else { "Right-click for more." },
        );
    }

    fn socket_tooltip(&self, ui: &mut Ui, row: &Row) {
        let ty = row.ty.map_or("unknown pin", |ty| ty.label());
        ui.colored_label(theme::type_color(row.ty), format!("{}: {ty}", theme::label(&row.pin)));
        let help = self.node.definition.as_ref().and_then(|definition| match row.side {
            Side::Input => Some(&definition.input(&row.pin)?.help),
            Side::Output => Some(&definition.outputs.iter().find(|output| output.name == row.pin)?.help),
        });
        if let Some(help) = help.filter(|help| !help.is_empty()) {
            ui.label(help);
        }
    }
}

/// The colours of the borders around a node, from the inside.
pub fn rings(
    node: &NodeBox,
    has_problem: bool,
    readings: &Readings,
) -> impl Iterator<Item = Color32> + use<> {
    let is_on_model = readings.on_model.as_ref() == Some(&node.name);
    let rings =
        [(has_problem, theme::ERROR), (is_on_model, theme::PARAMETER), (node.is_selected, Color32::WHITE)];
    rings.into_iter().filter_map(|(is_on, color)| is_on.then_some(color))
}
