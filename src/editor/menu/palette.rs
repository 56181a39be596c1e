use egui::vec2;

use super::shortcuts::shortcut_text;
use super::table::{MENUS, items};
use crate::editor::command::Command;
use crate::editor::paths::file_name;
use crate::editor::widgets::{Entry, Search};
use crate::editor::{Editor, theme};

impl Editor {
    /// Every command, preset and recent file.
    pub(in crate::editor) fn palette(&self) -> Search<Command> {
        let entry = |title: String, tag: String, item| Entry {
            item,
            title,
            id: String::new(),
            tag,
            color: None,
            keywords: Vec::new(),
            help: String::new(),
        };
        let commands = items(&MENUS).filter(|item| !matches!(item.1, Command::Palette));
        let commands =
            commands.map(|item| entry(item.0.into(), shortcut_text(&self.context, item), item.1.clone()));
        let recent = self
            .preferences
            .recent
            .iter()
            .map(|path| entry(file_name(path), "recent".into(), Command::OpenFile(path.clone())));
        let presets = self.browser.presets.iter().map(|own| {
            entry(theme::label(&own.name), "preset".into(), Command::TryPreset(own.source.clone()))
        });
        let position = self.context.screen_rect().center_top() + vec2(-210.0, 60.0);
        Search::new(
            position,
            420.0,
            "Search for a command, a preset or a file",
            commands.chain(recent).chain(presets).collect(),
        )
    }
}
