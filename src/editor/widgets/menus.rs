//! Menus that float over everything else.

use egui::{Align, Color32, Id, Key, Rect, Response, Ui};

/// A menu below `response`, which its clicks open and close.
pub fn popup<T>(ui: &Ui, response: &Response, contents: impl FnOnce(&mut Ui) -> Option<T>) -> Option<T> {
    let id = response.id.with("popup");
    if response.clicked() {
        ui.memory_mut(|memory| memory.toggle_popup(id));
    }
    let shown =
        egui::popup_below_widget(ui, id, response, egui::PopupCloseBehavior::CloseOnClickOutside, |ui| {
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
            contents(ui)
        });
    shown.flatten()
}

/// A menu for a right click anywhere on `place`, even on a widget inside it. It closes once it gives a result.
pub fn context_menu<T>(ui: &Ui, place: &Response, contents: impl FnOnce(&mut Ui) -> Option<T>) -> Option<T> {
    let id = place.id.with("menu");
    let opens = place.contains_pointer() && ui.input(|input| input.pointer.secondary_clicked());
    if let Some(pointer) = ui.ctx().pointer_latest_pos().filter(|_| opens) {
        ui.data_mut(|data| data.insert_temp(id, pointer));
        ui.memory_mut(|memory| memory.open_popup(id));
    }
    let position = ui
        .data(|data| data.get_temp::<egui::Pos2>(id))
        .filter(|_| ui.memory(|memory| memory.is_popup_open(id)))?;
    let (result, rect) = floating(ui.ctx(), id, position, contents);
    if result.is_some() || (!opens && is_dismissed(ui.ctx(), rect)) {
        ui.memory_mut(egui::Memory::close_popup);
    }
    result
}

/// A menu's box at this point of the screen. It also gives the room that it took.
pub fn floating<T>(
    context: &egui::Context,
    id: Id,
    position: egui::Pos2,
    contents: impl FnOnce(&mut Ui) -> T,
) -> (T, Rect) {
    let area = egui::Area::new(id).order(egui::Order::Foreground).fixed_pos(position).default_width(190.0);
    let shown = area.show(context, |ui| {
        ui.visuals_mut().widgets.inactive.weak_bg_fill = Color32::TRANSPARENT;
        let list = |ui: &mut Ui| ui.with_layout(egui::Layout::top_down_justified(Align::Min), contents).inner;
        egui::Frame::menu(ui.style()).show(ui, list).inner
    });
    (shown.inner, shown.response.rect)
}

/// Whether Escape, or a press outside `rect`, asks a floating menu to close.
pub fn is_dismissed(context: &egui::Context, rect: Rect) -> bool {
    context.input(|input| {
        let is_outside = input.pointer.interact_pos().is_some_and(|pointer| !rect.contains(pointer));
        input.key_pressed(Key::Escape) || (input.pointer.any_pressed() && is_outside)
    })
}
