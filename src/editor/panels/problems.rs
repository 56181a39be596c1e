use egui::{Label, RichText, ScrollArea, Sense, TopBottomPanel};

use crate::document::Problem;
use crate::editor::command::Command;
use crate::editor::theme;

const MOST_SHOWN: usize = 100;

/// The looks' problems and the scene's warnings, if there are any. A click leads to the node.
pub fn problems(
    context: &egui::Context,
    problems: &[Problem],
    warnings: &[&Problem],
    commands: &mut Vec<Command>,
) {
    if problems.is_empty() && warnings.is_empty() {
        return;
    }
    let frame = egui::Frame::none().fill(theme::PANEL).inner_margin(8.0);
    TopBottomPanel::bottom("problems").frame(frame).show(context, |ui| {
        ScrollArea::vertical().auto_shrink([false, true]).max_height(96.0).min_scrolled_height(96.0).show(
            ui,
            |ui| {
                let all = problems
                    .iter()
                    .map(|p| (p, theme::ERROR))
                    .chain(warnings.iter().map(|&w| (w, theme::PARAMETER)));
                for (problem, color) in all.take(MOST_SHOWN) {
                    let response = ui.add(
                        Label::new(RichText::new(format!("⚠ {problem}")).color(color)).sense(Sense::click()),
                    );
                    if let Some(node) = problem.place.node().filter(|_| problem.file.is_none())
                        && response.on_hover_cursor(egui::CursorIcon::PointingHand).clicked()
                    {
                        commands.push(Command::ShowNode(node.clone()));
                    }
                }
            },
        );
    });
}
