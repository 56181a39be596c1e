use egui::{Painter, Pos2, Rect, Stroke, Vec2};

use crate::editor::theme;

const ZOOM: std::ops::RangeInclusive<f32> = 0.005..=2.5;

/// Pan and zoom. It never changes a node's position.
#[derive(Clone)]
pub struct View {
    /// The part of the screen that shows the graph.
    pub screen: Rect,
    /// The graph's point at the top left of `screen`.
    pub(super) corner: Pos2,
    pub zoom: f32,
}

impl Default for View {
    fn default() -> Self {
        Self { screen: Rect::ZERO, corner: Pos2::ZERO, zoom: 1.0 }
    }
}

impl View {
    pub fn to_screen(&self, point: Pos2) -> Pos2 {
        self.screen.min + (point - self.corner) * self.zoom
    }

    pub fn rect_to_screen(&self, rect: Rect) -> Rect {
        Rect::from_min_size(self.to_screen(rect.min), rect.size() * self.zoom)
    }

    pub fn to_graph(&self, point: Pos2) -> Pos2 {
        self.corner + (point - self.screen.min) / self.zoom
    }

    /// The part of the graph that is on the screen.
    pub fn seen(&self) -> Rect {
        Rect::from_min_size(self.corner, self.screen.size() / self.zoom)
    }

    pub fn center_on(&mut self, point: Pos2) {
        self.corner = point - self.screen.size() / 2.0 / self.zoom;
    }

    /// Pans as little as it takes to show `rect`, or else its top left.
    pub fn take_in(&mut self, rect: Rect) {
        // With room to drag from its sockets.
        let rect = if self.seen().contains_rect(rect) { rect } else { rect.expand(24.0) };
        self.corner = self.corner.max(rect.max - self.seen().size()).min(rect.min);
    }

    pub fn pan(&mut self, on_screen: Vec2) {
        self.corner -= on_screen / self.zoom;
    }

    pub fn zoom_at(&mut self, pointer: Pos2, factor: f32) {
        let fixed = self.to_graph(pointer);
        self.zoom = (self.zoom * factor).clamp(*ZOOM.start(), *ZOOM.end());
        self.corner = fixed - (pointer - self.screen.min) / self.zoom;
    }

    /// How much of the screen a framed graph may fill.
    pub fn framed_size(&self) -> Vec2 {
        self.screen.size() - Vec2::splat(40.0)
    }

    /// Shows all of `rect`, but no larger than life.
    pub fn frame(&mut self, rect: Rect) {
        self.zoom = (self.framed_size() / rect.size()).min_elem().clamp(*ZOOM.start(), 1.0);
        self.center_on(rect.center());
    }

    pub fn paint_grid(&self, painter: &Painter) {
        // Each step out doubles the spacing, so that lines stay 24 to 48 points apart.
        let spacing = 24.0 * self.zoom * (-self.zoom.log2()).ceil().exp2();
        let origin = self.to_screen(Pos2::ZERO) - self.screen.min;
        let lines = |origin: f32, start: f32, length: f32| {
            (0..=(length / spacing) as usize).map(move |index| {
                painter.round_to_pixel_center(start + origin.rem_euclid(spacing) + index as f32 * spacing)
            })
        };
        let stroke = Stroke::new(1.0_f32, theme::GRID);
        for x in lines(origin.x, self.screen.left(), self.screen.width()) {
            painter.vline(x, self.screen.y_range(), stroke);
        }
        for y in lines(origin.y, self.screen.top(), self.screen.height()) {
            painter.hline(self.screen.x_range(), y, stroke);
        }
    }
}
