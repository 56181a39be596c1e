//! The graph from far out, as plain boxes, and the minimap.

use egui::text::{LayoutJob, TextWrapping};
use egui::{Color32, FontId, Mesh, Painter, Rect, Sense, Stroke, Ui, vec2};

use super::model::{GraphModel, NodeBox, WIDTH};
use super::view::View;
use crate::editor::insights::Readings;
use crate::editor::theme;

/// Further out, rows are too small to read.
pub const LEAST_ZOOM_WITH_ROWS: f32 = 0.47;
const LEAST_ZOOM_WITH_TITLES: f32 = 0.22;
const MINIMAP: egui::Vec2 = vec2(170.0, 110.0);

/// `ring` gives a node's outermost border.
pub fn paint(
    painter: &Painter,
    nodes: &[&NodeBox],
    view: &View,
    readings: &Readings,
    ring: impl Fn(&NodeBox) -> Option<Color32>,
) {
    let mut mesh = Mesh::default();
    mesh.reserve_vertices(4 * nodes.len());
    mesh.reserve_triangles(2 * nodes.len());
    for node in nodes {
        let rect = view.rect_to_screen(node.rect());
        if let Some(color) = ring(node) {
            mesh.add_colored_rect(rect.expand((8.0 * view.zoom).clamp(0.6, 2.0)), color);
        }
        mesh.add_colored_rect(
            rect,
            if node.is_bypassed || node.is_reroute { theme::NODE } else { node.color },
        );
    }
    painter.add(mesh);
    for node in nodes.iter().filter(|node| node.has_thumbnail) {
        readings.paint_thumbnail(painter, &node.name, view.rect_to_screen(node.thumbnail_rect()), 0.0);
    }
    let font = FontId::proportional(if view.zoom < 0.3 { 9.0 } else { 11.0 });
    for node in nodes.iter().filter(|node| view.zoom >= LEAST_ZOOM_WITH_TITLES && !node.is_reroute) {
        let rect = view.rect_to_screen(node.rect()).shrink2(vec2(3.0, 2.0));
        let mut job = LayoutJob::simple_singleline(node.title.clone(), font.clone(), Color32::WHITE);
        // In steps, so that zooming can reuse the laid-out text.
        let max_width = (rect.width() / 6.0).floor() * 6.0;
        job.wrap = TextWrapping {
            max_width,
            max_rows: if rect.height() > 2.4 * font.size { 2 } else { 1 },
            ..Default::default()
        };
        painter.galley(rect.min, painter.layout_job(job), Color32::WHITE);
    }
}

/// Shown while part of the graph is out of sight. A click or a drag on it moves the view.
pub fn minimap(ui: &Ui, model: &GraphModel, view: &mut View) {
    let Some(all) = model.bounds(false).filter(|all| !view.seen().expand(WIDTH).contains_rect(*all)) else {
        return;
    };
    let rect = Rect::from_min_size(view.screen.left_bottom() + vec2(10.0, -10.0 - MINIMAP.y), MINIMAP);
    if !view.screen.shrink(1.0).contains_rect(rect.expand2(vec2(0.0, 9.0))) {
        return;
    }
    let scale = (rect.shrink(6.0).size() / all.size()).min_elem();
    let small = |large: Rect| {
        Rect::from_min_size(rect.center() + (large.min - all.center()) * scale, large.size() * scale)
    };
    let response = ui.interact(rect, ui.id().with("minimap"), Sense::click_and_drag());
    if let Some(pointer) = response.interact_pointer_pos() {
        view.center_on(all.center() + (rect.clamp(pointer) - rect.center()) / scale);
        ui.ctx().request_repaint();
    }
    ui.painter().rect(
        rect,
        4.0,
        theme::PANEL.gamma_multiply(0.94),
        ui.visuals().widgets.noninteractive.bg_stroke,
    );
    let mut mesh = Mesh::default();
    for node in &model.nodes {
        let spot = small(node.rect());
        let color = if node.is_selected { Color32::WHITE } else { node.color };
        mesh.add_colored_rect(Rect::from_min_size(spot.min, spot.size().max(vec2(1.0, 1.0))), color);
    }
    ui.painter().add(mesh);
    let seen = small(view.seen());
    ui.painter_at(rect.shrink(1.0)).rect(
        seen,
        1.0,
        Color32::from_white_alpha(3),
        Stroke::new(1.0_f32, theme::ACCENT),
    );
}
