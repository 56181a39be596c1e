//! The text of the selected code node.

use egui::{Align2, Color32, Id, Rect, ScrollArea, Shape, TextEdit, TextStyle, Ui, pos2, vec2};

use super::highlight::highlight;
use crate::document::Name;
use crate::editor::command::Command;
use crate::editor::tabs::Tab;
use crate::editor::theme;
use crate::library::Code;

const GUTTER: f32 = 34.0;

pub fn code_node(ui: &mut Ui, tab: &Tab, commands: &mut Vec<Command>) {
    let (graph, last) = (tab.open.graph(), Id::new("last code node"));
    // It stays while other nodes are selected, to be wired to it.
    let candidates = tab.canvas.selection().into_iter().chain(ui.data(|data| data.get_temp::<Name>(last)));
    let found = candidates
        .chain(graph.nodes.keys().cloned())
        .find_map(|name| Some((graph.nodes.get(&name)?.code.as_ref()?, name)));
    let Some((code, name)) = found else {
        ui.colored_label(
            theme::DIM,
            "Add a Code node to write your own WGSL function. Its parameters become pins.",
        );
        return;
    };
    ui.data_mut(|data| data.insert_temp(last, name.clone()));
    let problem = code.definition().err();
    let heading = match problem {
        Some(problem) => egui::RichText::new(problem.to_string()).color(theme::ERROR),
        None => egui::RichText::new(format!("“{name}”: the last function's parameters are the pins."))
            .color(theme::DIM),
    };
    ui.add(egui::Label::new(heading).truncate());

    let (mut text, font) = (code.text().to_owned(), TextStyle::Monospace.resolve(ui.style()));
    let id = Id::new(("code", tab.open.path_to(&name)));
    if ui.memory(|memory| memory.has_focus(id)) {
        indent_new_lines(ui, id, &text);
    }
    let rows = (ui.available_height() / ui.text_style_height(&TextStyle::Monospace)) as usize;
    ui.painter().rect_filled(ui.available_rect_before_wrap(), 4.0, theme::CANVAS);
    ScrollArea::both().auto_shrink(false).drag_to_scroll(false).show(ui, |ui| {
        let behind = ui.painter().add(Shape::Noop);
        let mut layouter = |ui: &Ui, text: &str, _: f32| ui.painter().layout_job(highlight(text, &font));
        let field = TextEdit::multiline(&mut text).id(id).code_editor().frame(false);
        let field = field
            .margin(egui::Margin { left: GUTTER, ..egui::Margin::same(4.0) })
            .desired_width(f32::INFINITY);
        let shown = field.desired_rows(rows.saturating_sub(1)).layouter(&mut layouter).show(ui);
        for (row, number) in shown.galley.rows.iter().zip(1..) {
            let rect = row.rect.translate(shown.galley_pos.to_vec2());
            let own = problem.filter(|problem| problem.line == Some(number));
            if !ui.is_rect_visible(rect.expand2(vec2(1e4, 0.0))) {
                continue;
            }
            let color = if own.is_some() { theme::ERROR } else { Color32::from_gray(105) };
            ui.painter().text(
                pos2(shown.galley_pos.x - 10.0, rect.top()),
                Align2::RIGHT_TOP,
                number,
                font.clone(),
                color,
            );
            if let Some(problem) = own {
                let line = Rect::from_x_y_ranges(ui.clip_rect().x_range(), rect.y_range());
                ui.painter().set(behind, Shape::rect_filled(line, 0.0, theme::ERROR_FILL));
                let message = problem.message.lines().next().unwrap_or_default();
                ui.painter().text(
                    rect.right_top() + vec2(20.0, 0.0),
                    Align2::LEFT_TOP,
                    message,
                    font.clone(),
                    theme::ERROR,
                );
            }
        }
        if shown.response.changed() {
            let before = tab.canvas.definition_of(&name).map(|definition| &**definition);
            commands
                .push(Command::Edit(graph.edits_by(|look| look.set_code(&name, Code::typed(&text), before))));
        }
    });
}

/// Makes Enter start the next line as far in as this one, or further after a brace.
fn indent_new_lines(ui: &Ui, id: Id, text: &str) {
    let cursor = TextEdit::load_state(ui.ctx(), id).and_then(|state| state.cursor.char_range());
    let before: String =
        text.chars().take(cursor.map_or(0, |range| range.primary.index.min(range.secondary.index))).collect();
    let line = before.rsplit('\n').next().unwrap_or_default();
    let indent = format!(
        "\n{}{}",
        &line[..line.len() - line.trim_start().len()],
        if line.trim_end().ends_with('{') { "    " } else { "" }
    );
    ui.input_mut(|input| {
        let enters = input
            .events
            .iter_mut()
            .filter(|event| matches!(event, egui::Event::Key { key: egui::Key::Enter, pressed: true, .. }));
        enters.for_each(|event| *event = egui::Event::Paste(indent.clone()));
    });
}
