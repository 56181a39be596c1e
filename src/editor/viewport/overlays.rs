//! What lies over the picture: the comparison's wipe, the probe's mark, and the way back from each mode.

use egui::{
    Align2, Color32, CursorIcon, Frame, Key, Rect, Response, Sense, Stroke, Ui, UiBuilder, pos2, vec2,
};

use super::{PINNED, Surroundings, Viewport, to_glam};
use crate::editor::command::Command;
use crate::editor::compare::Reference;
use crate::editor::{theme, widgets};

/// What the left of the wipe shows.
#[derive(Clone, Copy)]
pub enum Beside<'a> {
    /// With its title.
    Pinned(&'a str),
    Picture(&'a Reference),
}

impl Viewport {
    pub(super) fn show_beside(&mut self, ui: &Ui, beside: Option<Beside<'_>>) {
        let (Some(beside), rect) = (beside, self.rect) else { return };
        let line = |wipe: f32| ui.painter().round_to_pixel(egui::lerp(rect.x_range(), wipe));
        let grip = Rect::from_x_y_ranges(line(self.wipe) - 7.0..=line(self.wipe) + 7.0, rect.y_range());
        let handle = ui
            .interact(grip, ui.id().with("wipe"), Sense::drag())
            .on_hover_cursor(CursorIcon::ResizeHorizontal);
        if let Some(pointer) = handle.interact_pointer_pos() {
            self.wipe = egui::remap_clamp(pointer.x, rect.x_range(), 0.01..=0.99);
        }
        let (x, whole) = (line(self.wipe), Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)));
        let left = ui.painter_at(rect.with_max_x(x));
        let label = match beside {
            Beside::Pinned(title) => {
                left.image(PINNED, rect, whole, Color32::WHITE);
                format!("Pinned: {title}")
            }
            Beside::Picture(picture) => {
                left.rect_filled(rect, 0.0, theme::CANVAS);
                left.image(
                    picture.texture.id(),
                    widgets::fitted(picture.texture.size_vec2(), rect),
                    whole,
                    Color32::WHITE,
                );
                picture.name.clone()
            }
        };
        let painter = ui.painter_at(rect);
        painter.vline(x, rect.y_range(), Stroke::new(3.0_f32, Color32::from_black_alpha(110)));
        painter.vline(x, rect.y_range(), Stroke::new(1.0_f32, Color32::WHITE));
        painter.circle(pos2(x, rect.center().y), 7.0, theme::PANEL, Stroke::new(1.5_f32, Color32::WHITE));
        for (text, anchor, gap) in
            [(label, Align2::RIGHT_TOP, -10.0), ("Live".into(), Align2::LEFT_TOP, 10.0)]
        {
            let galley =
                painter.layout_no_wrap(text, egui::TextStyle::Small.resolve(ui.style()), theme::TEXT);
            let place = anchor.anchor_size(pos2(x + gap, rect.top() + 9.0), galley.size());
            painter.rect_filled(place.expand2(vec2(5.0, 3.0)), 3.0, theme::PANEL);
            painter.galley(place.min, galley, theme::TEXT);
        }
    }

    pub(super) fn probe(&mut self, ui: &Ui, picture: &Response) {
        if let Some(pointer) = picture.interact_pointer_pos().filter(|_| picture.clicked()) {
            self.probed = Some(to_glam((pointer - self.rect.min) / self.rect.size()));
        }
        if picture.hovered() {
            ui.ctx().set_cursor_icon(CursorIcon::Crosshair);
        }
        let Some(center) = self.probed.map(|share| self.rect.lerp_inside(vec2(share.x, share.y))) else {
            return;
        };
        for stroke in [Stroke::new(3.5_f32, Color32::BLACK), Stroke::new(1.5_f32, Color32::WHITE)] {
            ui.painter().circle_stroke(center, 5.0, stroke);
            for way in [vec2(1.0, 0.0), vec2(-1.0, 0.0), vec2(0.0, 1.0), vec2(0.0, -1.0)] {
                ui.painter().line_segment([center + 5.0 * way, center + 11.0 * way], stroke);
            }
        }
    }

    /// Escape ends the first of them too.
    pub(super) fn show_modes(&self, ui: &mut Ui, around: &Surroundings<'_>, commands: &mut Vec<Command>) {
        let (text, end) = match (around.on_model, self.probed) {
            (Some((node, pin)), _) => {
                (format!("Showing {} of “{node}”", theme::label(pin)), Command::ShowOnModel(None))
            }
            _ if !self.is_probing => return,
            (_, None) => ("Click the model to see each wire's value".into(), Command::ToggleProbe),
            _ if around.probe_is_blank => ("This graph has no values there".into(), Command::ToggleProbe),
            _ => ("The wires show their values at the mark".into(), Command::ToggleProbe),
        };
        let place = Rect::from_min_size(
            self.rect.left_bottom() + vec2(8.0, -38.0),
            vec2(self.rect.width() - 100.0, 30.0),
        );
        let is_free = !ui.ctx().wants_keyboard_input() && !ui.memory(|memory| memory.any_popup_open());
        let escapes =
            is_free && ui.input(|input| input.key_pressed(Key::Escape) && !input.pointer.any_down());
        let frame = Frame::none().fill(theme::PANEL).rounding(5.0).inner_margin(4.0);
        frame.show(&mut ui.new_child(UiBuilder::new().max_rect(place)), |ui| {
            ui.horizontal(|ui| {
                commands.extend((ui.button("Done").clicked() || escapes).then_some(end));
                ui.add(egui::Label::new(text).truncate());
            });
        });
    }
}
