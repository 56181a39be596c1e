use egui::{Align, CursorIcon, Id, PointerButton, Rect, Sense, Ui};

use super::{Typing, field, fill, scale, start_typing, text, typing};
use crate::editor::theme;

/// A number to drag sideways (finely with Shift), or to click and type. `range` holds back a drag, but
/// a typed value outside it is kept.
pub fn number(ui: &Ui, rect: Rect, id: Id, value: f32, range: Option<(f32, f32)>) -> Option<f32> {
    number_by(ui, rect, id, value, range, range.map_or(0.01, |(low, high)| (high - low) / 200.0))
}

/// As [`number`], changed by `step` for each point of a drag.
pub fn number_by(
    ui: &Ui,
    rect: Rect,
    id: Id,
    value: f32,
    range: Option<(f32, f32)>,
    step: f32,
) -> Option<f32> {
    match typing(ui, rect, id) {
        Typing::Yes => return None,
        Typing::Entered(text) => {
            return evaluate(&text.replace(',', ".")).filter(|new| new.is_finite() && *new != value);
        }
        Typing::No => {}
    }
    let response = field(ui, rect, id, Sense::click_and_drag()).on_hover_cursor(CursorIcon::ResizeHorizontal);
    if let Some((low, high)) = range {
        let filled =
            rect.with_max_x(egui::lerp(rect.x_range(), egui::remap_clamp(value, low..=high, 0.0..=1.0)));
        fill(ui, filled, theme::SLIDER);
    }
    let digits = if rect.width() < 44.0 * scale(ui) { 2 } else { 3 };
    text(ui, rect, Align::Center, &shorten(value, digits), theme::TEXT);
    // Tab leads from one number to the next.
    if response.clicked() || response.has_focus() {
        start_typing(ui, id, value.to_string());
    }

    let (is_fine, is_panning) = ui.input(|input| (input.modifiers.shift, input.modifiers.alt));
    if !response.dragged_by(PointerButton::Primary) || is_panning {
        return None;
    }
    let (low, high) = range.map_or((-f32::MAX, f32::MAX), |(low, high)| (low.min(value), high.max(value)));
    let per_point = step * if is_fine { 0.1 } else { 1.0 };
    // The unrounded value is kept aside, or slow drags would be rounded away.
    let exact = ui.data(|data| data.get_temp(id)).filter(|_| !response.drag_started()).unwrap_or(value);
    let exact = (exact + response.drag_delta().x * per_point).clamp(low, high);
    ui.data_mut(|data| data.insert_temp(id, exact));
    let steps = 10_f64.powi(-per_point.log10().floor() as i32);
    let rounded = ((f64::from(exact) * steps).round() / steps) as f32;
    Some(rounded.clamp(low, high))
        .filter(|&new| response.drag_delta().x != 0.0 && new.is_finite() && new != value)
}

/// A number, or sums and products of some.
fn evaluate(text: &str) -> Option<f32> {
    let split = |signs: [char; 2]| {
        let mut places = text.rmatch_indices(signs).filter(|(at, _)| {
            text[..*at].trim_end().ends_with(|last: char| last.is_ascii_digit() || last == '.')
        });
        places.next().map(|(at, sign)| (&text[..at], sign, &text[at + 1..]))
    };
    let Some((left, sign, right)) = split(['+', '-']).or(split(['*', '/'])).filter(|_| text.len() < 200)
    else {
        return text.trim().parse().ok();
    };
    let (left, right) = (evaluate(left)?, evaluate(right)?);
    Some(match sign {
        "+" => left + right,
        "-" => left - right,
        "*" => left * right,
        _ => left / right,
    })
}

pub fn shorten(value: f32, decimals: usize) -> String {
    let text = format!("{value:.decimals$}");
    match text.trim_end_matches('0').trim_end_matches('.') {
        "0" | "-0" if value != 0.0 => format!("{value:.0e}"),
        short => short.to_owned(),
    }
}
