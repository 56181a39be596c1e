//! An image that was dropped on the window, until the slot under the pointer takes it.
//!
//! Most systems tell where the pointer is only just after the drop, so it waits for a moment.

use std::path::PathBuf;

use egui::{Context, Id, Rect, Ui};

const SECONDS: f64 = 0.25;

#[derive(Clone, Default)]
struct Dropped(PathBuf, f64);

pub fn offer(context: &Context, path: PathBuf) {
    let now = context.input(|input| input.time);
    context.data_mut(|data| data.insert_temp(Id::NULL, Dropped(path, now)));
}

/// The image, if the pointer is over this slot.
pub fn take(ui: &Ui, slot: Rect) -> Option<PathBuf> {
    let is_here = ui.rect_contains_pointer(slot);
    is_here.then(|| ui.data_mut(|data| data.remove_temp(Id::NULL)))?.map(|Dropped(path, _)| path)
}

/// The image, once no slot has taken it in time.
pub fn unclaimed(context: &Context) -> Option<PathBuf> {
    let Dropped(path, when) = context.data(|data| data.get_temp(Id::NULL))?;
    context.request_repaint();
    (context.input(|input| input.time) > when + SECONDS).then(|| {
        context.data_mut(|data| data.remove::<Dropped>(Id::NULL));
        path
    })
}
