//! The panels around the graph.

mod banners;
mod code_node;
mod cost;
mod export_targets;
mod highlight;
mod inspector;
mod look_settings;
mod outliner;
mod picture;
mod portraits;
mod presets;
mod problems;
mod render_state;
mod sweep;
mod wgsl;

pub use banners::{Banners, alarms};
pub use code_node::code_node;
pub use export_targets::choose_target;
pub use inspector::Inspector;
pub use look_settings::look_settings;
pub use outliner::Outliner;
pub use picture::picture;
pub use portraits::Studio;
pub use presets::PresetBrowser;
pub use problems::{MOST_PROBLEMS, problems};
pub use sweep::sweep;
pub use wgsl::WgslPanel;

use egui::{Align, Label, Layout, RichText, Ui};

use super::theme;
use crate::document::Name;
use crate::render::GpuLook;

const HINTS: &str = "Graph: right-click or Space adds a node, middle-drag pans, the wheel zooms.      \
                     View: drag orbits, Shift-drag pans, right-drag moves the light.      F3 lists every command.";

/// What was last done, or else how to get around, and what a material costs.
pub fn status(ui: &mut Ui, status: &str, material: Option<(&Name, &GpuLook)>) {
    let text = if status.is_empty() {
        RichText::new(HINTS).color(theme::DIM)
    } else {
        RichText::new(status).color(theme::ACCENT)
    };
    ui.horizontal(|ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if let Some((name, look)) = material {
                ui.colored_label(theme::DIM, format!("{name}: {}", cost::summary(look)))
                    .on_hover_ui(|ui| cost::details(ui, look));
                ui.separator();
            }
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| ui.add(Label::new(text).truncate()));
        });
    });
}

pub fn heading(ui: &mut Ui, text: &str) {
    ui.add_space(if ui.layout().is_vertical() { 6.0 } else { 0.0 });
    ui.add(
        Label::new(RichText::new(text.to_uppercase()).small().extra_letter_spacing(0.8).color(theme::DIM))
            .truncate(),
    );
}
