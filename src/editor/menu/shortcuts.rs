//! Keys to commands.

use egui::{Context, Event, Key, KeyboardShortcut, Modifiers};

use super::table::{FILE, Item, MENUS, items};
use crate::editor::canvas::Action;
use crate::editor::command::Command;
use crate::editor::command::Command::Graph;
use crate::editor::widgets;

/// A bare letter changes the graph only while the pointer is over `canvas`, since it may be meant for a field that
/// was missed.
pub fn read_shortcuts(context: &Context, canvas: egui::Rect, commands: &mut Vec<Command>) {
    // A text field keeps the keys that mean something in text.
    let is_typing = context.wants_keyboard_input();
    let is_free = |item: &&Item, modifiers: Modifiers| {
        !is_typing
            || items(&[FILE]).any(|own| own.0 == item.0)
            || (modifiers.command
                && !matches!(item.1, Graph(_) | Command::Undo | Command::Redo | Command::RequestPaste))
    };
    let is_delete_taken = widgets::is_delete_taken(context);
    let has_marked_text = egui::text_selection::LabelSelectionState::load(context).has_selection();
    let is_elsewhere = context.pointer_hover_pos().is_some_and(|pointer| !canvas.contains(pointer));
    context.input_mut(|input| {
        input.events.retain(|event| {
            let command =
                match *event {
                    Event::Key {
                        key: Key::M | Key::T | Key::C | Key::L, modifiers: Modifiers::NONE, ..
                    } if is_elsewhere => None,
                    Event::Key { key: Key::Delete | Key::Backspace, .. } if is_delete_taken => None,
                    Event::Key { key, pressed: true, modifiers, .. } => {
                        let is_pressed = |&(wanted, wanted_key): &(Modifiers, Key)| {
                            wanted_key == key && modifiers.matches_exact(wanted)
                        };
                        items(&MENUS)
                            .find(|item| item.2.iter().any(is_pressed))
                            .filter(|item| is_free(item, modifiers))
                            .map(|item| match item.1.clone() {
                                Graph(action) => Command::Key(action),
                                command => command,
                            })
                    }
                    _ if is_typing => None,
                    Event::Copy if !has_marked_text => Some(Graph(Action::Copy)),
                    Event::Cut => Some(Graph(Action::Cut)),
                    Event::Paste(ref text) => Some(Graph(Action::Paste(text.clone()))),
                    _ => None,
                };
            command.map(|command| commands.push(command)).is_none()
        });
    });
}

/// egui takes Tab for moving the focus before a frame starts, so it becomes the other key for the same command.
pub fn take_tab_key(input: &mut egui::RawInput) {
    for event in &mut input.events {
        if let Event::Key { key: key @ Key::Tab, modifiers, .. } = event
            && (modifiers.is_none() || modifiers.ctrl)
        {
            *key = if modifiers.ctrl { Key::PageDown } else { Key::Space };
        }
    }
}

pub fn shortcut_text(context: &Context, (.., shortcuts): &Item) -> String {
    let text = |&(modifiers, key): &(Modifiers, Key)| {
        context.format_shortcut(&KeyboardShortcut::new(modifiers, key))
    };
    shortcuts.first().map(text).unwrap_or_default()
}
