//! What a material asks of the device.

use egui::Ui;

use crate::compile::Samples;
use crate::editor::theme;
use crate::editor::widgets::form;
use crate::render::GpuLook;

fn counted(count: u64, [one, many]: [&str; 2]) -> String {
    format!("{count} {}", if count == 1 { one } else { many })
}

fn samples(Samples { count, may_be_more }: Samples) -> String {
    format!(
        "{}{}",
        if may_be_more { "at least " } else { "" },
        counted(count, ["texture sample", "texture samples"])
    )
}

pub fn summary(look: &GpuLook) -> String {
    let all = look.cost().fold(Samples::default(), |sum, (_, own)| sum + own);
    let samplers = counted(look.samplers() as u64, ["sampler", "samplers"]);
    format!("{}, {samplers}, {}", samples(all), counted(look.cost().count() as u64, ["pass", "passes"]))
}

pub fn details(ui: &mut Ui, look: &GpuLook) {
    for (role, own) in look.cost() {
        form::fact(ui, &format!("{} pass", theme::label(role.name())), &samples(own));
    }
    form::fact(ui, "Samplers", &look.samplers().to_string());
}
