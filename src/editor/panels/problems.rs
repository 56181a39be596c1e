use egui::{Label, RichText, ScrollArea, Sense, TopBottomPanel};

use crate::document::Problem;
use crate::editor::command::Command;
use crate::editor::theme;
use crate::look::{is_group_file, title_of};

pub const MOST_PROBLEMS: usize = 100;

/// The looks' problems and the scene's warnings, if there are any. A click leads to the node.
pub fn problems(ui: &mut egui::Ui, problems: &[Problem], warnings: &[&Problem], commands: &mut Vec<Command>) {
    if problems.is_empty() && warnings.is_empty() {
        return;
    }
    let frame = egui::Frame::none().fill(theme::PANEL).inner_margin(8.0);
    TopBottomPanel::bottom("problems").frame(frame).show_inside(ui, |ui| {
        ScrollArea::vertical().auto_shrink([false, true]).max_height(96.0).min_scrolled_height(96.0).show(
            ui,
            |ui| {
                let all = problems
                    .iter()
                    .map(|p| (p, theme::ERROR))
                    .chain(warnings.iter().map(|&w| (w, theme::PARAMETER)));
                for (problem, color) in all.take(MOST_PROBLEMS) {
                    let response = ui.add(
                        Label::new(RichText::new(format!("⚠ {problem}")).color(color)).sense(Sense::click()),
                    );
                    let file = problem
                        .file
                        .as_deref()
                        .filter(|file| title_of(file).is_some() || is_group_file(file.as_ref()));
                    let node = problem.place.node().filter(|_| file.is_some() || problem.file.is_none());
                    if let Some(node) = node
                        && response.on_hover_cursor(egui::CursorIcon::PointingHand).clicked()
                    {
                        commands.extend(
                            file.filter(|file| std::path::Path::new(file).is_file())
                                .map(|file| Command::EditLook(file.into())),
                        );
                        commands.push(Command::ShowNode(node.clone()));
                    }
                }
            },
        );
    });
}
