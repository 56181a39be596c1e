//! The rows of masks with their angles.

use std::path::PathBuf;

use egui::{Align, Rect, ScrollArea, Sense, Shape, Stroke, Ui, vec2};

use crate::bake::masks::{self, Lit, Masks, in_counting_order};
use crate::document::Problem;
use crate::editor::command::Command;
use crate::editor::dialogs::Purpose;
use crate::editor::paths::file_name;
use crate::editor::theme;
use crate::editor::widgets::{self, ROW, form};

const ROWS_SHOWN: f32 = 11.0;

enum Change {
    Angle(usize, f32),
    /// With the next one. The angles stay where they are.
    Swap(usize),
    Remove(usize),
}

/// Until the artist has arranged the list, it stays in the order of the files' names.
pub fn add(masks: &mut Masks, paths: &[PathBuf]) -> Result<(), Problem> {
    let mut new = masks::list(paths)?;
    new.sort_by_cached_key(|file| in_counting_order(file));
    masks.files.extend(new);
    match &mut masks.angles {
        Some(angles) => {
            let (last, end) = (angles.last().copied().unwrap_or(0.0), masks.sweep.degrees());
            let count = masks.files.len() - angles.len();
            angles.extend((1..=count).map(|at| last + (end - last) * at as f32 / count as f32));
        }
        None if !masks.keeps_order => masks.files.sort_by_cached_key(|file| in_counting_order(file)),
        None => {}
    }
    Ok(())
}

pub fn show(ui: &mut Ui, masks: &mut Masks, commands: &mut Vec<Command>) {
    let name = |lit: Option<Lit>| lit.map_or("Automatic".into(), |lit| theme::label(lit.name()));
    let options = [None].into_iter().chain(Lit::ALL.map(Some)).map(|lit| (lit, name(lit)));
    let help = "What stands for light in the masks.";
    masks.lit = form::pick(ui, "Lit is", help, &name(masks.lit), options).unwrap_or(masks.lit);
    ui.add_space(8.0);
    ui.horizontal(|ui| {
        commands.extend(ui.button("Add masks…").clicked().then_some(Command::Browse(Purpose::Masks)));
        if ui.add_enabled(masks.angles.is_some(), egui::Button::new("Space evenly")).clicked() {
            masks.angles = None;
        }
        if ui.add_enabled(!masks.files.is_empty(), egui::Button::new("Remove all")).clicked() {
            *masks = Masks { sweep: masks.sweep, ..Masks::default() };
        }
    });
    if masks.files.len() < 2 {
        let hint = "Add or drop two or more masks, painted for light that swings from the front to the \
                    character's left. White is lit.";
        ui.colored_label(theme::DIM, hint);
    }

    let mut angles = masks.angles.clone().unwrap_or_else(|| masks.sweep.even_angles(masks.files.len()));
    ui.visuals_mut().clip_rect_margin = 0.0;
    let list = ScrollArea::vertical().id_salt("masks").drag_to_scroll(false);
    let list = list.min_scrolled_height(ROWS_SHOWN * ROW).max_height(ROWS_SHOWN * ROW).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        angles.iter().enumerate().fold(None, |change, (at, angle)| row(ui, masks, at, *angle).or(change))
    });
    match list.inner {
        Some(Change::Angle(at, angle)) => {
            angles[at] = angle.clamp(0.0, masks.sweep.degrees());
            masks.angles = Some(angles);
        }
        Some(Change::Swap(at)) => {
            masks.files.swap(at, at + 1);
            masks.keeps_order = true;
        }
        Some(Change::Remove(at)) => {
            masks.files.remove(at);
            masks.angles.iter_mut().for_each(|angles| _ = angles.remove(at));
        }
        None => {}
    }
}

fn row(ui: &mut Ui, masks: &Masks, at: usize, angle: f32) -> Option<Change> {
    let (_, rect) = ui.allocate_space(vec2(ui.available_width(), ROW));
    let [name, degrees, up, down, remove] =
        widgets::columns(ui, rect.shrink2(vec2(0.0, 2.0)), [7.0, 3.5, 1.0, 1.0, 1.0]);
    let (id, file) = (ui.id().with(at), &masks.files[at]);
    widgets::text(ui, name, Align::Min, &file_name(file), theme::TEXT);
    ui.interact(name, id.with("name"), Sense::hover()).on_hover_text(file.to_string_lossy());

    let moves = |rect: Rect, direction: f32, help: &str| {
        let response = widgets::button(ui, rect, id.with(help), "");
        let arrow =
            [vec2(-4.0, -2.0), vec2(4.0, -2.0), vec2(0.0, 3.0)].map(|at| rect.center() + at * direction);
        ui.painter().add(Shape::convex_polygon(arrow.into(), theme::DIM, Stroke::NONE));
        response.on_hover_text(help).clicked()
    };
    let changes = [
        widgets::number_by(ui, degrees, id, angle, Some((0.0, masks.sweep.degrees())), 0.5)
            .map(|new| Change::Angle(at, new)),
        (at > 0 && moves(up, -1.0, "Earlier")).then(|| Change::Swap(at - 1)),
        (at + 1 < masks.files.len() && moves(down, 1.0, "Later")).then_some(Change::Swap(at)),
        widgets::button(ui, remove, id.with("remove"), "×")
            .on_hover_text("Remove")
            .clicked()
            .then_some(Change::Remove(at)),
    ];
    changes.into_iter().flatten().next()
}
