//! Draws one node, in as much detail as the zoom allows.

use egui::{
    Align, Color32, CursorIcon, Id, PointerButton, Rect, Response, Rounding, Sense, Stroke, Ui, UiBuilder,
    Vec2, vec2,
};

use super::mirror::{LEAST_ZOOM, Mirror};
use super::model::{HEADER, MARGIN, NodeBox};
use super::view::View;
use super::{note, rows};
use crate::document::Problem;
use crate::editor::command::Command;
use crate::editor::{theme, widgets};
use crate::look::Look;

/// Further out, text is too small to read and a node is a plain box.
const LEAST_ZOOM_WITH_TEXT: f32 = 0.3;

pub struct NodeUi<'a> {
    pub look: &'a Look,
    pub node: &'a NodeBox,
    pub view: &'a View,
    pub problems: &'a [&'a Problem],
    pub is_selected: bool,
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
        let color = node
            .definition
            .as_ref()
            .map_or(theme::ERROR_FILL, |definition| theme::category_color(&definition.category));
        self.paint_border(canvas, rect);
        if zoom < LEAST_ZOOM_WITH_TEXT {
            canvas.painter().rect_filled(rect, 0.0, color);
            return NodeOutcome {
                body: Some(canvas.interact(rect, id, Sense::click_and_drag())),
                grabbed_row: None,
            };
        }

        // A `Ui` of its own, so that the node's ids do not depend on which nodes came before it.
        let builder = UiBuilder::new().max_rect(rect).style(canvas.style().clone());
        let ui = &mut Ui::new(canvas.ctx().clone(), canvas.layer_id(), id.with("ui"), builder);
        ui.set_clip_rect(view.screen);
        let header = rect.with_max_y(rect.top() + HEADER * zoom);
        let body = if zoom >= LEAST_ZOOM {
            let (body, is_closed) = mirror.show(ui, node, color, rect.min, zoom);
            commands.extend(is_closed.then(|| {
                Command::Edit(self.look.edits_by(|look| look.remove_nodes(&[node.name.clone()].into())))
            }));
            body
        } else {
            self.paint_small_frame(ui, rect, header, color);
            Some(ui.interact(rect, id, Sense::click_and_drag()))
        };
        self.paint_title(ui, header);
        let title = ui.interact(header, id.with("header"), Sense::hover()).on_hover_ui(|ui| self.tooltip(ui));
        note::show(ui, self, rect, &title, commands);

        let mut grabbed_row = None;
        for (index, row) in node.rows.iter().enumerate() {
            rows::show(ui, self, row, id.with((row.side, &row.pin)), commands);
            if row.has_socket() {
                let reach =
                    Rect::from_center_size(view.to_screen(node.socket(row)), vec2(24.0, widgets::ROW) * zoom);
                let socket =
                    ui.interact(reach, id.with(index), Sense::drag()).on_hover_cursor(CursorIcon::Crosshair);
                grabbed_row = grabbed_row.or(socket.drag_started_by(PointerButton::Primary).then_some(index));
                socket.on_hover_text(row.ty.map_or("unknown pin", |ty| ty.label()));
            }
        }
        NodeOutcome { body, grabbed_row }
    }

    /// The first problem, below the node. Painted after all nodes, so that none covers it.
    pub fn paint_problem(&self, ui: &Ui) {
        let Some(problem) = self.problems.first().filter(|_| self.view.zoom >= LEAST_ZOOM_WITH_TEXT) else {
            return;
        };
        let rect = self.view.rect_to_screen(self.node.rect());
        let font = egui::FontId::proportional(widgets::font(ui).size.max(11.0));
        let galley =
            ui.painter().layout(problem.message.clone(), font, theme::TEXT, rect.width().max(190.0) - 10.0);
        let text = Rect::from_min_size(rect.left_bottom() + vec2(5.0, 11.0), galley.size());
        ui.painter().rect(text.expand(5.0), 4.0, theme::ERROR_FILL, Stroke::new(1.0, theme::ERROR));
        ui.painter().galley(text.min, galley, theme::TEXT);
    }

    fn paint_border(&self, ui: &Ui, rect: Rect) {
        let zoom = self.view.zoom;
        let problem = (!self.problems.is_empty()).then_some(theme::ERROR);
        let colors = [problem, self.is_selected.then_some(Color32::WHITE)];
        for (ring, color) in colors.into_iter().flatten().enumerate() {
            let reach = 2.0 * ring as f32;
            ui.painter().rect_stroke(rect.expand(reach), 4.0 * zoom + reach, Stroke::new(2.0, color));
        }
    }

    fn paint_small_frame(&self, ui: &Ui, rect: Rect, header: Rect, color: Color32) {
        let radius = 4.0 * self.view.zoom;
        ui.painter().rect_filled(rect, radius, theme::NODE);
        ui.painter().rect_filled(
            header.with_max_y(header.bottom() - radius),
            Rounding { nw: radius, ne: radius, ..Rounding::ZERO },
            color,
        );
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
        let width = widgets::text(ui, line, Align::Min, self.node.title(), Color32::WHITE);
        let name = if self.node.definition.is_some() { &self.node.name } else { &self.node.kind };
        let rest = line.with_min_x(line.left() + width + 7.0 * zoom);
        if self.node.definition.is_none() || !name.starts_with(self.node.kind.as_str()) {
            widgets::text(ui, rest, Align::Min, name, Color32::from_white_alpha(90));
        }
    }

    fn tooltip(&self, ui: &mut Ui) {
        ui.strong(format!("{} “{}”", self.node.title(), self.node.name));
        if let Some(definition) = &self.node.definition {
            ui.label(&definition.help);
        }
        ui.colored_label(theme::DIM, "Right-click to write a note.");
    }
}
