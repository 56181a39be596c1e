//! Comment frames: titled boxes behind nodes.

use egui::text::{LayoutJob, TextWrapping};
use egui::{Color32, FontId, Painter, Pos2, Rect, Rounding, Stroke, Vec2, vec2};

use super::model::{FRAME_HEADER, FrameBox, GraphModel};
use super::view::View;
use crate::editor::widgets::to_egui;

const GRIP: f32 = 16.0;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Part {
    Header,
    Corner,
}

/// Far out it grows upwards, so that the title can still be read.
fn header(rect: Rect, zoom: f32) -> Rect {
    let bottom = rect.top() + FRAME_HEADER * zoom;
    Rect::from_x_y_ranges(rect.x_range(), rect.top().min(bottom - (0.5 * rect.width()).min(17.0))..=bottom)
}

/// The innermost frame that has a handle at this point of the screen.
pub fn part_at(model: &GraphModel, view: &View, pointer: Pos2) -> Option<(usize, Part)> {
    model.frames.iter().enumerate().rev().find_map(|(index, frame)| {
        let rect = view.rect_to_screen(frame.rect);
        let corner = Rect::from_center_size(rect.max - Vec2::splat(GRIP / 4.0), Vec2::splat(GRIP));
        let parts = [(header(rect, view.zoom), Part::Header), (corner, Part::Corner)];
        parts.into_iter().find(|(place, _)| place.contains(pointer)).map(|(_, part)| (index, part))
    })
}

pub fn paint(painter: &Painter, FrameBox { frame, rect, is_selected, .. }: &FrameBox, view: &View) {
    let (rect, color, radius) = (view.rect_to_screen(*rect), to_egui(frame.color), 6.0 * view.zoom);
    let header = header(rect, view.zoom);
    if !view.screen.intersects(rect.union(header)) {
        return;
    }
    let border = if *is_selected {
        Stroke::new(2.0_f32, Color32::WHITE)
    } else {
        Stroke::new(1.0_f32, color.gamma_multiply(0.6))
    };
    painter.rect(rect.union(header), radius, color.gamma_multiply(0.14), border);
    painter.rect_filled(
        header,
        Rounding { nw: radius, ne: radius, ..Rounding::ZERO },
        color.gamma_multiply(0.55),
    );
    for length in [0.35, 0.65].map(|share| share * GRIP * view.zoom.min(1.0)) {
        let corner = rect.max - Vec2::splat(2.0);
        painter.line_segment(
            [corner - vec2(length, 0.0), corner - vec2(0.0, length)],
            Stroke::new(1.0_f32, color),
        );
    }
    let font = FontId::proportional((17.0 * view.zoom).floor().max(11.0));
    let mut job = LayoutJob::simple_singleline(frame.title.clone(), font, Color32::WHITE);
    job.wrap = TextWrapping::truncate_at_width((header.width() - 20.0 * view.zoom).max(0.0));
    let galley = painter.layout_job(job);
    painter.galley(
        header.left_center() + vec2(10.0 * view.zoom, -galley.size().y / 2.0),
        galley,
        Color32::WHITE,
    );
}
