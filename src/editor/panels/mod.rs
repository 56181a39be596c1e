//! The panels around the graph.

mod code;
mod inspector;
mod look_settings;
mod outliner;
mod presets;
mod problems;
mod reach;
mod render_state;

pub use code::CodePanel;
pub use inspector::Inspector;
pub use look_settings::look_settings;
pub use outliner::Outliner;
pub use presets::presets;
pub use problems::problems;
pub use reach::Reach;

use egui::{Label, RichText, Ui};

use super::theme;

const HINTS: &str = "Graph: right-click or Space adds a node, middle-drag pans, the wheel zooms.      \
                     View: drag orbits, Shift-drag pans, right-drag moves the light, a click selects.";

/// What was last done, or else how to get around.
pub fn status(ui: &mut Ui, status: &str) {
    let text = if status.is_empty() {
        RichText::new(HINTS).color(theme::DIM)
    } else {
        RichText::new(status).color(theme::ACCENT)
    };
    ui.add(Label::new(text).truncate());
}

fn heading(ui: &mut Ui, text: &str) {
    ui.add_space(if ui.layout().is_vertical() { 6.0 } else { 0.0 });
    ui.add(
        Label::new(RichText::new(text.to_uppercase()).small().extra_letter_spacing(0.8).color(theme::DIM))
            .truncate(),
    );
}
