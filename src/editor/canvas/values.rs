//! The probe's values, on the wires that carry them.

use egui::{Color32, FontId, Painter, Rect, Stroke, Vec2, vec2};

use super::model::GraphModel;
use super::view::View;
use super::wires::bend_of;
use crate::editor::insights::Readings;
use crate::editor::{theme, widgets};
use crate::value::{Color, Type};

/// More values than this on one screen could not be read.
const MOST_ON_SCREEN: usize = 400;

pub fn paint(painter: &Painter, model: &GraphModel, view: &View, readings: &Readings) {
    let font = FontId::proportional((12.0 * view.zoom).floor().max(9.0));
    let mut taken: Vec<Rect> = Vec::new();
    let nodes = model.nodes.iter().map(|node| view.rect_to_screen(node.room()));
    let nodes: Vec<Rect> = nodes.filter(|rect| view.screen.intersects(*rect)).take(MOST_ON_SCREEN).collect();
    for &wire in &model.wires {
        if taken.len() == MOST_ON_SCREEN {
            break;
        }
        let (bend, ty) = (bend_of(model, view, wire), model.row(wire.from).ty);
        let is_seen = view.screen.intersects(bend.bounds());
        let Some(value) = is_seen.then(|| readings.values.get(&model.names(wire.from))).flatten() else {
            continue;
        };
        let color = (ty == Some(Type::Color)).then(|| Color::Linear([value[0], value[1], value[2], 1.0]));
        let text = match color {
            _ if ty == Some(Type::Bool) => (value[0] > 0.5).to_string(),
            Some(color) if value[..3].iter().all(|part| (0.0..=1.0).contains(part)) => {
                color.hex().replace('#', "")
            }
            _ => {
                let parts = value.iter().take(ty.map_or(1, Type::components));
                parts
                    .map(|part| widgets::shorten(*part, if part.abs() < 10.0 { 3 } else { 1 }))
                    .collect::<Vec<_>>()
                    .join("\n")
            }
        };
        let galley = painter.layout_no_wrap(text, font.clone(), theme::TEXT);
        let swatch = if color.is_some() { vec2(0.0, 9.0) } else { Vec2::ZERO };
        // The middle of the wire, unless another value or a node is there.
        let places = [0.5, 0.38, 0.62, 0.26, 0.74, 0.14, 0.86]
            .map(|t| Rect::from_center_size(bend.at(t), galley.size() + swatch + vec2(4.0, 3.0)));
        let is_free = |place: &&Rect| {
            view.screen.contains_rect(**place) && !taken.iter().any(|other| other.intersects(**place))
        };
        let in_the_open = places
            .iter()
            .filter(is_free)
            .find(|place| !nodes.iter().any(|node| node.contains(place.center())));
        let place = *in_the_open.or(places.iter().find(is_free)).unwrap_or(&places[0]);
        taken.push(place);
        painter.rect(place, 3.0, Color32::from_gray(12), Stroke::new(1.0_f32, theme::type_color(ty)));
        if let Some(color) = color {
            painter.rect_filled(
                place.shrink(2.0).with_max_y(place.top() + 10.0),
                1.5,
                widgets::to_egui(color),
            );
        }
        painter.galley(place.min + vec2(2.0, 1.5) + swatch, galley, theme::TEXT);
    }
}
