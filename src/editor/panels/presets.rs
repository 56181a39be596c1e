//! The presets of the project, of the user and of the program, with their pictures.

use egui::text::{LayoutJob, TextWrapping};
use egui::{Align, Context, Layout, Rect, Response, ScrollArea, Sense, TextEdit, Ui, Vec2, vec2};

use super::heading;
use super::portraits::Portraits;
use crate::document::{Problem, Source};
use crate::editor::command::Command;
use crate::editor::open_look::OpenLook;
use crate::editor::{theme, widgets};
use crate::look::{LookFile, Preset, Shelf};

const SECTIONS: [&str; 3] = ["Project", "My presets", "Built in"];
const LEAST_TILE: f32 = 76.0;
const CAPTION: f32 = 29.0;

pub struct PresetBrowser {
    pub presets: Vec<Preset>,
    /// For each preset.
    sections: Vec<usize>,
    query: String,
    pub portraits: Portraits,
}

impl PresetBrowser {
    pub fn new(context: &Context) -> Self {
        Self {
            presets: Vec::new(),
            sections: Vec::new(),
            query: String::new(),
            portraits: Portraits::new(context),
        }
    }

    pub fn list(&mut self, shelf: &Shelf) {
        let folders = shelf.presets();
        let section = |preset: &Preset| match &preset.source {
            Source::File(path) => {
                usize::from(!folders.project_folders.iter().any(|folder| path.starts_with(folder)))
            }
            _ => 2,
        };
        self.presets = folders.list();
        self.sections = self.presets.iter().map(section).collect();
        self.portraits.check_again();
    }

    /// `wears_own` tells whether all materials that have a look of their own wear it, if there are any.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        open: &OpenLook,
        wears_own: Option<bool>,
        commands: &mut Vec<Command>,
    ) {
        ui.with_layout(Layout::top_down_justified(Align::Min), |ui| {
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
            ui.add_space(2.0);
            commands.extend(ui.button("Save as preset…").clicked().then_some(Command::SaveAsPreset));
            let field = ui.add(TextEdit::singleline(&mut self.query).hint_text("Find a preset"));
            if let Some(wears_own) = wears_own {
                let row =
                    ui.selectable_label(wears_own, "As authored").on_hover_text("The VRM's own materials");
                commands.extend(row.clicked().then_some(Command::WearOwnLooks));
            }
            let wanted = searchable(self.query.trim());
            let rank = |preset: &Preset| match searchable(&preset.name).contains(&wanted) {
                true => Some(0),
                false => searchable(&description(ui, preset)).contains(&wanted).then_some(1),
            };
            let found = self
                .presets
                .iter()
                .zip(&self.sections)
                .filter_map(|(preset, section)| Some((*section, rank(preset)?, preset)));
            let mut found: Vec<_> = found.collect();
            found.sort_by_key(|(section, rank, _)| (*section, *rank));
            if field.lost_focus()
                && !wanted.is_empty()
                && ui.input(|input| input.key_pressed(egui::Key::Enter))
            {
                commands.extend(found.first().map(|(.., preset)| Command::TryPreset(preset.source.clone())));
            }
            if found.is_empty() {
                ui.colored_label(theme::DIM, "No preset matches.");
            }
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                let columns = (ui.available_width() / LEAST_TILE).floor().max(1.0);
                let width = ui.available_width() / columns;
                for section in found.chunk_by(|a, b| a.0 == b.0) {
                    heading(ui, SECTIONS[section[0].0]);
                    for row in section.chunks(columns as usize) {
                        let (_, room) = ui.allocate_space(vec2(ui.available_width(), width + CAPTION - 4.0));
                        for ((.., preset), column) in
                            row.iter().zip(0_u16..).filter(|_| ui.is_rect_visible(room))
                        {
                            let rect = Rect::from_min_size(
                                room.min + vec2(width * f32::from(column), 0.0),
                                vec2(width, room.height()),
                            );
                            let is_open = open.source.as_ref() == Some(&preset.source);
                            let is_picked =
                                tile(ui, rect, preset, is_open, self.portraits.get(&preset.source)).clicked();
                            commands.extend(is_picked.then(|| Command::TryPreset(preset.source.clone())));
                        }
                    }
                }
            });
        });
    }
}

fn tile(
    ui: &Ui,
    rect: Rect,
    preset: &Preset,
    is_open: bool,
    portrait: Option<Result<egui::TextureId, &Problem>>,
) -> Response {
    let response = ui.interact(rect, ui.id().with(&preset.source), Sense::click());
    if is_open || response.hovered() {
        ui.painter().rect_filled(rect, 5.0, if is_open { theme::SLIDER } else { theme::FIELD_HOVERED });
    }
    let square = Rect::from_min_size(rect.min, Vec2::splat(rect.width())).shrink(3.0);
    match portrait {
        Some(Ok(texture)) => widgets::picture(ui.painter(), square, 4.0, texture, None),
        _ => _ = ui.painter().rect_filled(square, 4.0, theme::FIELD),
    }
    let problem = portrait.and_then(Result::err);
    if problem.is_some() {
        let font = egui::TextStyle::Small.resolve(ui.style());
        ui.painter().text(square.center(), egui::Align2::CENTER_CENTER, "No picture", font, theme::DIM);
    }
    let label = if matches!(preset.source, Source::Builtin(_)) {
        theme::label(&preset.name)
    } else {
        preset.name.clone()
    };
    let mut job =
        LayoutJob::simple_singleline(label, egui::TextStyle::Small.resolve(ui.style()), theme::TEXT);
    job.wrap = TextWrapping { max_width: square.width(), max_rows: 2, ..Default::default() };
    ui.painter().galley(square.left_bottom() + vec2(1.0, 2.0), ui.painter().layout_job(job), theme::TEXT);
    response.on_hover_ui(|ui| {
        ui.label(description(ui, preset));
        if let Some(problem) = problem {
            ui.colored_label(theme::ERROR, problem.to_string());
        }
        ui.colored_label(theme::DIM, preset.source.to_string());
    })
}

fn searchable(text: &str) -> String {
    text.to_lowercase().replace('_', " ").replace("color", "colour").replace("gray", "grey")
}

/// Read once for each version of the file.
fn description(ui: &Ui, preset: &Preset) -> String {
    let id = egui::Id::new(("description", &preset.source, preset.source.modified()));
    let read = || LookFile::read(preset.source.clone()).map(|file| file.look.description).unwrap_or_default();
    ui.data_mut(|data| data.get_temp_mut_or_insert_with(id, read).clone())
}
