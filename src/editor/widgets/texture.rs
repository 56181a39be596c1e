use egui::{Id, Rect, Sense, Ui, vec2};

use super::{Change, button, dropped, editable_text, popup};
use crate::document::Source;
use crate::editor::theme;
use crate::value::{Filter, Texture, Value, Wrap};

/// The images in the project's texture folders, kept in egui's memory for every slot to list.
#[derive(Clone, Default)]
pub struct ProjectImages(pub std::sync::Arc<[Source]>);

/// The image's name, which opens its settings.
pub fn texture(ui: &Ui, rect: Rect, id: Id, texture: &Texture) -> Option<Change> {
    let name = texture.source.as_ref().map_or("No image".into(), Source::file_name);
    let mut response = button(ui, rect, id, &name);
    if let Some(source) = &texture.source {
        response = response.on_hover_text(source.to_string());
    }
    if let Some(path) = dropped::take(ui, rect) {
        return Some(Change::Value(Value::Texture(Box::new(Texture {
            source: Some(Source::File(path)),
            ..texture.clone()
        }))));
    }
    popup(ui, &response, |ui| {
        ui.set_min_width(230.0);
        if ui.button("Choose an image…").clicked() {
            ui.memory_mut(egui::Memory::close_popup);
            return Some(Change::Browse);
        }
        let mut new = texture.clone();
        ui.selectable_value(&mut new.source, None, "No image");
        egui::ScrollArea::vertical().max_height(150.0).show(ui, |ui| {
            ui.set_min_width(230.0);
            for image in ui.data(|data| data.get_temp::<ProjectImages>(Id::NULL)).unwrap_or_default().0.iter()
            {
                ui.selectable_value(&mut new.source, Some(image.clone()), image.file_name());
            }
            for sample in Source::builtins("maps") {
                let label = format!("Sample: {}", sample.file_name());
                ui.selectable_value(&mut new.source, Some(sample), label);
            }
        });
        ui.separator();
        egui::Grid::new(id.with("settings")).show(ui, |ui| {
            setting(ui, "Holds", &mut new.data, [(false, "Colour"), (true, "Data")]);
            setting(
                ui,
                "Wrap",
                &mut new.wrap,
                [(Wrap::Repeat, "Repeat"), (Wrap::Clamp, "Clamp"), (Wrap::Mirror, "Mirror")],
            );
            setting(
                ui,
                "Filter",
                &mut new.filter,
                [(Filter::Linear, "Linear"), (Filter::Nearest, "Nearest")],
            );
            ui.colored_label(theme::DIM, "Slot")
                .on_hover_text("A material's texture in this slot is used in place of the image.");
            let (rect, _) = ui.allocate_exact_size(vec2(150.0, 20.0), Sense::hover());
            if let Some(slot) =
                editable_text(ui, rect, id.with("slot"), texture.slot.as_deref().unwrap_or_default())
            {
                new.slot = Some(slot.into());
            }
        });
        (new != *texture).then(|| Change::Value(Value::Texture(Box::new(new))))
    })
}

fn setting<T: Copy + Default + PartialEq, const N: usize>(
    ui: &mut Ui,
    label: &str,
    value: &mut Option<T>,
    options: [(T, &str); N],
) {
    ui.colored_label(theme::DIM, label);
    ui.horizontal(|ui| {
        for (option, label) in options {
            if ui.selectable_label(value.unwrap_or_default() == option, label).clicked() {
                *value = Some(option);
            }
        }
    });
    ui.end_row();
}
