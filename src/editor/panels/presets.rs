use egui::{Align, Layout, ScrollArea, Ui};

use super::heading;
use crate::document::Source;
use crate::editor::command::Command;
use crate::editor::open_look::OpenLook;
use crate::editor::theme;
use crate::look::Preset;

pub fn presets(ui: &mut Ui, presets: &[Preset], open: &OpenLook, commands: &mut Vec<Command>) {
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        ui.with_layout(Layout::top_down_justified(Align::Min), |ui| {
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
            for (title, builtin) in [("Presets", true), ("My presets", false)] {
                heading(ui, title);
                for preset in
                    presets.iter().filter(|preset| matches!(preset.source, Source::Builtin(_)) == builtin)
                {
                    let label = if builtin { theme::label(&preset.name) } else { preset.name.clone() };
                    let row = ui.selectable_label(open.source.as_ref() == Some(&preset.source), label);
                    if row.on_hover_text(preset.source.to_string()).clicked() {
                        commands.push(Command::OpenLook(preset.source.clone()));
                    }
                }
                ui.add_space(4.0);
            }
            commands.extend(ui.button("Save as preset…").clicked().then_some(Command::SaveAsPreset));
        });
    });
}
