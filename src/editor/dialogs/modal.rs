//! The frame and the buttons that all questions share.

use egui::{Align2, Button, Color32, Context, Id, Key, Order, Sense, Ui, vec2};

use super::Answer;
use crate::editor::theme;

pub enum Outcome {
    StillOpen,
    Cancelled,
    Answered(Answer),
}

pub fn modal(context: &Context, title: &str, contents: impl FnOnce(&mut Ui) -> Outcome) -> Outcome {
    let screen = context.screen_rect();
    egui::Area::new(Id::new("modal veil")).order(Order::Middle).fixed_pos(screen.min).show(context, |ui| {
        ui.painter().rect_filled(screen, 0.0, Color32::from_black_alpha(140));
        ui.allocate_rect(screen, Sense::click_and_drag());
    });
    let area = egui::Area::new(Id::new(title))
        .order(Order::Foreground)
        .anchor(Align2::CENTER_CENTER, vec2(0.0, -40.0));
    let shown = area.show(context, |ui| {
        let framed = egui::Frame::window(ui.style()).show(ui, |ui| {
            ui.set_width(420.0);
            ui.spacing_mut().item_spacing.y = 10.0;
            ui.heading(title);
            contents(ui)
        });
        framed.inner
    });
    shown.inner
}

/// A row of choices, and the button that cancels. Enter picks the first, and a choice of `None` is disabled.
pub fn buttons<const N: usize>(ui: &mut Ui, choices: [(&str, Option<Answer>); N], cancel: &str) -> Outcome {
    let (enter, escape) = ui.input(|input| (input.key_pressed(Key::Enter), input.key_pressed(Key::Escape)));
    let row = ui.horizontal(|ui| {
        let mut outcome = Outcome::StillOpen;
        let mut first = None;
        for (index, (label, answer)) in choices.into_iter().enumerate() {
            let button = if index == 0 { Button::new(label).fill(theme::SLIDER) } else { Button::new(label) };
            let clicked = ui.add_enabled(answer.is_some(), button).clicked();
            match answer {
                Some(answer) if clicked => outcome = Outcome::Answered(answer),
                answer if index == 0 => first = answer,
                _ => {}
            }
        }
        if ui.button(cancel).clicked() || escape || (enter && N == 0) {
            return Outcome::Cancelled;
        }
        match (outcome, first) {
            (Outcome::StillOpen, Some(answer)) if enter => Outcome::Answered(answer),
            (outcome, _) => outcome,
        }
    });
    row.inner
}
