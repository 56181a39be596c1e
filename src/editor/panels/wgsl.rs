use std::collections::BTreeSet;

use egui::{Label, Rect, ScrollArea, TextStyle, Ui, vec2};

use super::highlight::highlight;
use crate::compile::{Options, compile};
use crate::document::Name;
use crate::editor::command::Command;
use crate::editor::tabs::Tab;
use crate::editor::theme;
use crate::library::Library;

/// The WGSL that an export of the look would hold.
#[derive(Default)]
pub struct WgslPanel {
    /// Each with the path of the node that it was written for.
    lines: Vec<(String, Option<Name>)>,
    revision: Option<u64>,
    is_broken: bool,
    /// The view follows this line, since the helpers above it come and go.
    anchor: Option<usize>,
    selection: BTreeSet<Name>,
    /// Whether the selection was made here, so that the text must stay where it is.
    has_selected: bool,
}

impl WgslPanel {
    fn refresh(&mut self, tab: &Tab) {
        if self.revision.replace(tab.open.revision.picture) == Some(tab.open.revision.picture) {
            return;
        }
        let compiled = compile(tab.open.look(), Library::builtin(), Options::default());
        self.is_broken = compiled.is_err();
        let Ok(compiled) = compiled else { return };
        let (mut statements, mut start) = (compiled.source_map.statements().peekable(), 0);
        let lines = compiled.wgsl.split_inclusive('\n').map(|line| {
            while statements.next_if(|(range, _)| range.end <= start).is_some() {}
            start += line.len();
            (
                line.trim_end().to_owned(),
                statements.peek().filter(|(range, _)| range.start < start).map(|(_, node)| (*node).clone()),
            )
        });
        self.lines = lines.collect();
    }

    pub fn show(&mut self, ui: &mut Ui, tab: &Tab, commands: &mut Vec<Command>) {
        if tab.open.look().is_group {
            ui.colored_label(
                theme::DIM,
                "A group has no shader of its own. Its lines are in the looks that use it.",
            );
            return;
        }
        let (old_revision, selection) = (self.revision, tab.canvas.selection());
        self.refresh(tab);
        let is_selected = |node: &Option<Name>| {
            node.as_ref()
                .and_then(|path| tab.open.shown_node(path))
                .is_some_and(|node| selection.contains(node))
        };
        let mut jump = None;
        if self.revision != old_revision || self.selection != selection {
            let first = || self.lines.iter().position(|(line, _)| line.starts_with("fn look_"));
            let anchor = self
                .lines
                .iter()
                .position(|(_, node)| is_selected(node))
                .map(|line| line.saturating_sub(2))
                .or_else(first);
            let stays = std::mem::take(&mut self.has_selected);
            jump = anchor.filter(|_| std::mem::replace(&mut self.anchor, anchor) != anchor && !stays);
        }
        ui.horizontal(|ui| {
            if ui.small_button("Copy").clicked() {
                ui.ctx().copy_text(self.lines.iter().flat_map(|(line, _)| [line, "\n"]).collect());
            }
            let is_unused = !selection.is_empty() && !self.lines.iter().any(|(_, node)| is_selected(node));
            ui.colored_label(theme::DIM, match () {
                () if self.is_broken => "Of the last good graph.",
                () if is_unused => "The selection has no lines of its own: it reaches no output, or only passes a value on.",
                () => "A selected node's lines are marked. Click a line to select its node.",
            });
        });
        ui.spacing_mut().item_spacing.y = 0.0;
        let (font, height) =
            (TextStyle::Monospace.resolve(ui.style()), ui.text_style_height(&TextStyle::Monospace));
        let area = ScrollArea::both().auto_shrink(false).drag_to_scroll(false);
        let area = match jump {
            Some(line) => area.vertical_scroll_offset(line as f32 * height),
            None => area,
        };
        area.show_rows(ui, height, self.lines.len(), |ui, rows| {
            for (line, node) in &self.lines[rows] {
                if is_selected(node) {
                    let row = Rect::from_min_size(ui.cursor().min, vec2(f32::MAX, height))
                        .intersect(ui.clip_rect());
                    ui.painter().rect_filled(row, 0.0, theme::SLIDER.gamma_multiply(0.55));
                }
                let label = ui.add(Label::new(highlight(line, &font)).extend().selectable(true));
                if let Some(node) = node.as_ref().filter(|_| label.clicked()) {
                    commands.push(Command::ShowNode(node.clone()));
                    self.has_selected = true;
                }
            }
        });
        self.selection = selection;
    }
}
