use egui::{Label, RichText, ScrollArea, TextStyle, TopBottomPanel};

use super::heading;
use crate::compile::{Options, compile};
use crate::editor::theme;
use crate::library::Library;
use crate::look::Look;

/// The WGSL that an export of the look would hold.
#[derive(Default)]
pub struct CodePanel {
    pub is_open: bool,
    lines: Vec<String>,
    is_fresh: bool,
    is_broken: bool,
    /// Where the look's own functions start. The view follows it, since the helpers above it come and go.
    look_line: usize,
}

impl CodePanel {
    pub fn invalidate(&mut self) {
        self.is_fresh = false;
    }

    pub fn clear(&mut self) {
        *self = Self { is_open: self.is_open, ..Self::default() };
    }

    pub fn show(&mut self, context: &egui::Context, look: &Look, library: &Library) {
        if !self.is_open {
            return;
        }
        let old_look_line = self.look_line;
        if !std::mem::replace(&mut self.is_fresh, true) {
            let compiled = compile(look, library, Options::default());
            self.is_broken = compiled.is_err();
            if let Ok(compiled) = compiled {
                self.lines = compiled.wgsl.lines().map(String::from).collect();
                self.look_line = self.lines.iter().position(|line| line.starts_with("fn look_")).unwrap_or(0);
            }
        }
        let most = 0.7 * context.screen_rect().height();
        TopBottomPanel::bottom("code").resizable(true).default_height(260.0).height_range(90.0..=most).show(
            context,
            |ui| {
                ui.add_space(4.0);
                ui.horizontal(|ui| {
                    heading(
                        ui,
                        if self.is_broken {
                            "Generated WGSL, of the last good graph"
                        } else {
                            "Generated WGSL"
                        },
                    );
                    if ui.small_button("Copy").clicked() {
                        context.copy_text(self.lines.join("\n") + "\n");
                    }
                });
                ui.spacing_mut().item_spacing.y = 0.0;
                let height = ui.text_style_height(&TextStyle::Monospace);
                let mut area = ScrollArea::both().auto_shrink(false);
                if self.look_line != old_look_line {
                    area = area.vertical_scroll_offset(self.look_line as f32 * height);
                }
                area.show_rows(ui, height, self.lines.len(), |ui, rows| {
                    for line in &self.lines[rows] {
                        let color = match line.trim_start() {
                            comment if comment.starts_with("//") => theme::DIM,
                            heading if heading.starts_with("fn ") || heading.starts_with("struct ") => {
                                theme::ACCENT
                            }
                            _ => theme::TEXT,
                        };
                        ui.add(
                            Label::new(RichText::new(line).monospace().color(color))
                                .extend()
                                .selectable(true),
                        );
                    }
                });
            },
        );
    }
}
