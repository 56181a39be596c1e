//! While a frame is slow, a whole gesture can arrive at once. egui would see only where it ended.

use egui::{Event, RawInput};

/// The input, cut wherever the editor has to react before it can make sense of the rest.
pub fn in_steps(mut input: RawInput) -> Vec<RawInput> {
    let mut steps = vec![Vec::new()];
    for event in std::mem::take(&mut input.events) {
        let earlier: &[Event] = steps.last().map_or(&[], Vec::as_slice);
        let has_button = |is_down| {
            earlier
                .iter()
                .any(|own| matches!(own, Event::PointerButton { pressed, .. } if *pressed == is_down))
        };
        let has_key = earlier.iter().any(|own| matches!(own, Event::Key { pressed: false, .. }));
        let waits = match event {
            Event::PointerMoved(_) => usize::from(has_button(true) || has_button(false)),
            // A field that a click opens would take that click's press for one beside it.
            Event::PointerButton { .. } => usize::from(
                earlier.iter().any(|own| matches!(own, Event::PointerMoved(_) | Event::PointerButton { .. })),
            ),
            // A box that has just opened takes the keyboard a pass later.
            Event::Key { pressed: true, .. } | Event::Text(_) if has_button(false) => 3,
            Event::Key { pressed: true, .. } => usize::from(has_key),
            _ => 0,
        };
        steps.extend(std::iter::repeat_n(Vec::new(), waits));
        steps.last_mut().expect("there is one").push(event);
    }
    let dropped_files = std::mem::take(&mut input.dropped_files);
    let mut steps: Vec<RawInput> =
        steps.into_iter().map(|events| RawInput { events, ..input.clone() }).collect();
    steps.last_mut().expect("there is one").dropped_files = dropped_files;
    steps
}
