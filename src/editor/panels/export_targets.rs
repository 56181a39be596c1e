//! Where the look goes each time that it is saved.

use egui::{Response, Ui};

use super::heading;
use crate::editor::command::Command;
use crate::editor::dialogs::Purpose;
use crate::editor::open_look::OpenLook;
use crate::editor::widgets::form;
use crate::export::Target;
use crate::look::Edit;

/// The list of targets below a button.
pub fn choose_target(ui: &Ui, button: &Response) -> Option<Command> {
    let targets = Target::ALL.map(|target| (target, target.title().to_owned()));
    form::options_below(ui, button, "", targets).map(|target| Command::Browse(Purpose::Export(target)))
}

pub fn export_targets(ui: &mut Ui, open: &OpenLook, commands: &mut Vec<Command>) {
    let old = &open.look().targets;
    if old.is_empty() {
        return;
    }
    heading(ui, "Exported on each save");
    let (mut targets, mut number) = (old.clone(), 0);
    targets.retain_mut(|own| {
        number += 1;
        let is_removed = ui.push_id(number, |ui| {
            let title = Target::named(&own.target).map_or(own.target.as_str(), |target| target.title());
            form::fact(ui, title, &own.folder.to_string_lossy());
            let help = "Export without the nodes and passes that this target cannot do.";
            form::switch(ui, "Skip unsupported", help, &mut own.leave_out);
            form::action(ui, "", "", "Stop exporting there").is_some_and(|button| button.clicked())
        });
        !is_removed.inner
    });
    commands.extend((targets != *old).then(|| Command::EditOutside(vec![Edit::Targets(targets)])));
}
