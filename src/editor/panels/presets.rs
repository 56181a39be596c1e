use egui::{Align, Layout, ScrollArea, TextEdit, Ui};

use super::heading;
use crate::document::Source;
use crate::editor::command::Command;
use crate::editor::open_look::OpenLook;
use crate::editor::theme;
use crate::look::{LookFile, Preset};

/// `wears_own` tells whether all materials that have a look of their own wear it, if there are any.
pub fn presets(
    ui: &mut Ui,
    presets: &[Preset],
    open: &OpenLook,
    wears_own: Option<bool>,
    commands: &mut Vec<Command>,
) {
    let id = ui.id().with("preset search");
    let mut query: String = ui.data(|data| data.get_temp(id)).unwrap_or_default();
    ui.with_layout(Layout::top_down_justified(Align::Min), |ui| {
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
        ui.add_space(6.0);
        commands.extend(ui.button("Save as preset…").clicked().then_some(Command::SaveAsPreset));
        let field = ui.add(TextEdit::singleline(&mut query).hint_text("Find a preset"));
        let wanted = searchable(query.trim());
        let takes_first =
            field.lost_focus() && !wanted.is_empty() && ui.input(|input| input.key_pressed(egui::Key::Enter));
        let mut listed = 0;
        if let Some(wears_own) = wears_own {
            let row = ui.selectable_label(wears_own, "As authored").on_hover_text("The VRM's own materials");
            commands.extend(row.clicked().then_some(Command::WearOwnLooks));
        }
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            for (title, builtin) in [("My presets", false), ("Presets", true)] {
                let own =
                    presets.iter().filter(|preset| matches!(preset.source, Source::Builtin(_)) == builtin);
                let labelled = own.map(|preset| {
                    (preset, if builtin { theme::label(&preset.name) } else { preset.name.clone() })
                });
                let found = labelled.filter(|(preset, label)| {
                    searchable(label).contains(&wanted)
                        || searchable(&description(ui, preset)).contains(&wanted)
                });
                for (index, (preset, label)) in found.collect::<Vec<_>>().into_iter().enumerate() {
                    if index == 0 {
                        heading(ui, title);
                    }
                    let row = ui.selectable_label(open.source.as_ref() == Some(&preset.source), label);
                    let row = row.on_hover_ui(|ui| {
                        ui.label(description(ui, preset));
                        ui.colored_label(theme::DIM, preset.source.to_string());
                    });
                    let is_picked = row.clicked() || (takes_first && listed == 0);
                    commands.extend(is_picked.then(|| Command::OpenLook(preset.source.clone())));
                    listed += 1;
                }
            }
            if listed == 0 {
                ui.colored_label(theme::DIM, "No preset matches.");
            }
        });
    });
    ui.data_mut(|data| data.insert_temp(id, query));
}

fn searchable(text: &str) -> String {
    text.to_lowercase().replace('_', " ").replace("color", "colour").replace("gray", "grey")
}

/// Read once for each version of the file.
fn description(ui: &Ui, preset: &Preset) -> String {
    let id = egui::Id::new(("description", &preset.source, preset.source.modified()));
    let read = || LookFile::load(preset.source.clone()).map(|file| file.look.description).unwrap_or_default();
    ui.data_mut(|data| data.get_temp_mut_or_insert_with(id, read).clone())
}
