//! What keys and menus do to the selected nodes.

use std::collections::BTreeSet;
use std::path::PathBuf;

use egui::{Align, Context, Pos2, vec2};

use super::finder::Finder;
use super::menus::{Menu, Subject};
use super::model::{GraphModel, rounded};
use super::{Canvas, Framing, Scope, arranging};
use crate::document::{Name, Problem, Source};
use crate::editor::command::Command;
use crate::editor::dock::Pane;
use crate::editor::widgets::{Entry, Search};
use crate::library::Library;
use crate::look::{Frame, GROUP_OUTPUT, Kinds, Look, LookFile, MOST_NODES, Node, inside};
use crate::value::{Texture, Type, Value};

#[derive(Clone, Debug)]
pub enum Action {
    Add,
    /// A node that reads this image.
    AddImage(PathBuf),
    Find,
    SelectAll,
    FrameSelection,
    FrameAll,
    Delete,
    /// Delete, and join the wires that passed through.
    Dissolve,
    Copy,
    Cut,
    Paste(String),
    Duplicate,
    Bypass,
    Thumbnail,
    ShowOnModel,
    Rename,
    Comment,
    Group,
    Ungroup,
    /// Enter a group, or edit a code node's text.
    Open,
    Tidy,
    /// Along axis 0 or 1.
    Align(usize, Align),
}

impl Canvas {
    /// Returns what the editor has to do for it.
    pub fn act(&mut self, action: Action, context: &Context, scope: &Scope<'_>) -> Option<Command> {
        self.refresh(scope.open);
        let (graph, library, nodes) = (scope.open.graph(), Library::builtin(), self.selection());
        let frames: BTreeSet<Name> =
            self.model.frames.iter().filter(|own| own.is_selected).map(|own| own.name.clone()).collect();
        let pointer = context.pointer_hover_pos().filter(|&pointer| self.view.screen.contains(pointer));
        let on_screen = pointer.unwrap_or(self.view.screen.lerp_inside(vec2(0.3, 0.2)));
        let at = self.view.to_graph(on_screen);
        let edit = |change: &mut dyn FnMut(&mut Look)| Some(Command::Edit(graph.edits_by(change)));
        let remove = |look: &mut Look| {
            look.remove_nodes(&nodes);
            look.frames.retain(|name, _| !frames.contains(name));
        };
        match action {
            Action::Add => self.finder = Some(Finder::new(on_screen, at, Vec::new(), scope)),
            Action::AddImage(path) => {
                let image = Value::Texture(Box::new(Texture {
                    source: Some(Source::File(path)),
                    ..Texture::default()
                }));
                return edit(&mut |look| {
                    self.select([
                        look.add_node(Node::new("texture", [("map", image.clone().into())]), rounded(at))
                    ])
                });
            }
            Action::Find => self.node_search = Some(self.search_nodes(scope)),
            Action::SelectAll => {
                self.next_selection =
                    Some([graph.nodes.keys().cloned().collect(), graph.frames.keys().cloned().collect()])
            }
            Action::FrameSelection => self.framing = Framing::Selection,
            Action::FrameAll => self.framing = Framing::All,
            Action::Paste(text) => {
                // Paths in it are absolute.
                let read = LookFile::parse(&text, Source::File("clipboard".into()));
                return match read {
                    Ok(file) => self.paste(file.look, at, graph),
                    Err(_) if !text.contains("Look(") => {
                        Some(Command::Say("The clipboard holds no nodes.".into()))
                    }
                    Err(problem) => Some(Command::Say(format!(
                        "The clipboard's nodes cannot be read: {}",
                        Problem { file: None, ..problem }
                    ))),
                };
            }
            Action::Tidy => {
                let is_all = nodes.len() < 2;
                let nodes = if is_all { graph.nodes.keys().cloned().collect() } else { nodes };
                self.framing = if is_all { Framing::All } else { Framing::Nothing };
                return edit(&mut |look| arranging::tidy(look, &nodes));
            }
            Action::Comment => {
                let rect = self
                    .model
                    .bounds(true)
                    .map_or(egui::Rect::from_min_size(at, vec2(360.0, 240.0)), arranging::framing);
                let frame = Frame {
                    title: "Comment".into(),
                    at: rounded(rect.min),
                    size: rounded(rect.size().to_pos2()),
                    color: Frame::plain_color(),
                };
                return edit(&mut |look| {
                    let name = look.add_frame(frame.clone());
                    self.menu =
                        Some(Menu::new(self.view.to_screen(rect.min), Subject::Frame(name.clone()), true));
                    self.next_selection = Some([BTreeSet::new(), [name].into()]);
                });
            }
            Action::ShowOnModel => return Some(Command::ShowOnModel(self.next_to_show(scope))),
            _ if nodes.is_empty() && frames.is_empty() => {
                return Some(Command::Say("Select a node first.".into()));
            }

            Action::Delete => return edit(&mut { remove }),
            Action::Dissolve => return edit(&mut |look| look.dissolve(&nodes, library)),
            Action::Copy | Action::Cut => {
                match graph.fragment(&nodes, &frames, library).loose_text(library) {
                    Ok(text) => {
                        context.copy_text(text);
                        return edit(&mut { remove }).filter(|_| matches!(action, Action::Cut));
                    }
                    Err(problem) => return Some(Command::Say(format!("Not copied: {problem}"))),
                }
            }
            Action::Duplicate => {
                let bounds = self.model.bounds(true)?;
                let at = pointer
                    .map(|_| at)
                    .filter(|at| !bounds.contains(*at))
                    .unwrap_or(bounds.left_bottom() + vec2(0.0, 28.0));
                return self.paste(graph.fragment(&nodes, &frames, library), at, graph);
            }
            Action::Bypass => return edit(&mut |look| toggle(look, &nodes, |node| &mut node.is_bypassed)),
            Action::Thumbnail => {
                return edit(&mut |look| {
                    toggle(look, &nodes, |node| &mut node.has_thumbnail);
                    arranging::make_room(
                        look,
                        &nodes.iter().filter(|name| look.nodes[*name].has_thumbnail).cloned().collect(),
                    );
                });
            }
            Action::Rename => {
                let subject = nodes
                    .first()
                    .cloned()
                    .map(Subject::Node)
                    .or(frames.first().cloned().map(Subject::Frame))?;
                self.menu = Some(Menu::new(self.view.to_screen(self.model.bounds(true)?.min), subject, true));
            }
            Action::Align(axis, edge) => return edit(&mut |look| arranging::align(look, &nodes, axis, edge)),
            Action::Group => {
                let rack = scope.shelf.rack(scope.open.home());
                let id = graph.free_kind_id("Group", |id| rack.files.contains_key(id));
                let type_of = |node: &str, pin: &str| {
                    scope
                        .open
                        .survey()
                        .output_type(&scope.open.path_to(&node.into()), pin)
                        .unwrap_or(Type::Float)
                };
                return edit(&mut |look| {
                    let made: BTreeSet<Name> =
                        look.make_group(&nodes, &id, library, type_of).into_iter().collect();
                    arranging::make_room(look, &made);
                    self.select(made);
                });
            }
            Action::Ungroup => {
                return edit(&mut |look| {
                    let mut freed = BTreeSet::new();
                    for node in &nodes {
                        let own: BTreeSet<Name> = look.ungroup(node, library).into_iter().collect();
                        if !own.is_empty() {
                            arranging::open_columns(look, &own);
                        }
                        freed.extend(own);
                    }
                    self.select(freed);
                });
            }
            Action::Open => {
                let (name, node) = graph.nodes.get_key_value(nodes.first()?)?;
                let is_group = Kinds::of(graph, library).group(&node.kind).is_some();
                return is_group
                    .then(|| Command::Enter(scope.open.path_to(name)))
                    .or(node.code.as_ref().map(|_| Command::Reveal(Pane::Code)));
            }
        }
        None
    }

    /// With its top left corner at `at`.
    fn paste(&mut self, mut fragment: Look, at: Pos2, graph: &Look) -> Option<Command> {
        if graph.nodes.len() + fragment.nodes.len() > MOST_NODES {
            return Some(Command::Say(format!("Not pasted: a look holds at most {MOST_NODES} nodes.")));
        }
        if !graph.is_group {
            let outputs = fragment.outputs().into_iter().cloned().collect();
            fragment.remove_nodes(&outputs);
        }
        fragment.layout.extend(super::place_missing(&fragment));
        let bounds = GraphModel::of_sizes(&fragment).bounds(false)?;
        // A new look's output, which nothing has been done to, gives way to the pasted one.
        let output_of = |node: &Node| Library::builtin().get(&node.kind)?.output_kind;
        let is_replaced = |node: &Node| {
            node.inputs.is_empty()
                && output_of(node).is_some()
                && fragment.nodes.values().any(|new| new.kind == node.kind)
        };
        let replaced: BTreeSet<Name> =
            graph.nodes.iter().filter(|(_, node)| is_replaced(node)).map(|(name, _)| name.clone()).collect();
        let shift = at - bounds.min;
        let shift = shift
            + if replaced.len() < graph.nodes.len() {
                arranging::step_aside(&self.model, bounds.translate(shift))
            } else {
                egui::Vec2::ZERO
            };
        self.framing = Framing::NewNodes;
        Some(Command::Edit(graph.edits_by(|look| {
            look.remove_nodes(&replaced);
            let (nodes, frames) = look.paste(fragment, rounded(shift.to_pos2()));
            self.next_selection = Some([nodes.into_values().collect(), frames.into_iter().collect()]);
        })))
    }

    /// Each time the selected node's next output, and after its last the look itself.
    fn next_to_show(&self, scope: &Scope<'_>) -> Option<(Name, Name)> {
        let node = self.model.selected().next()?;
        let own = (node.kind == GROUP_OUTPUT).then(|| "out".into());
        let mut pins = node.outputs().map(|row| row.pin.clone()).chain(own);
        if scope.readings.on_model.as_ref() == Some(&node.name) {
            pins.by_ref().find(|pin| *pin == scope.readings.pin_on_model);
        }
        Some((scope.open.path_to(&node.name), pins.next()?))
    }

    /// Also those in the look's groups, through the first use of each.
    fn search_nodes(&self, scope: &Scope<'_>) -> Search<Name> {
        let look = scope.open.look();
        let (mut entries, mut seen, mut graphs) = (Vec::new(), BTreeSet::new(), vec![(None::<Name>, look)]);
        while let Some((within, graph)) = graphs.pop() {
            for shown in GraphModel::of_sizes(&Look { kinds: look.kinds.clone(), ..graph.clone() }).nodes {
                let node = &graph.nodes[&shown.name];
                let path = within.as_ref().map_or(shown.name.clone(), |outer| inside(outer, &shown.name));
                let group =
                    Kinds::of(look, Library::builtin()).group(&node.kind).filter(|_| seen.insert(&node.kind));
                graphs.extend(group.map(|group| (Some(path.clone()), group)));
                let parameters = node.inputs.values().filter_map(|input| {
                    if let crate::look::Input::Parameter(name) = input {
                        Some(name.to_string())
                    } else {
                        None
                    }
                });
                entries.push(Entry {
                    title: shown.title,
                    id: shown.name.to_string(),
                    tag: path.to_string(),
                    color: Some(shown.color),
                    keywords: parameters.collect(),
                    help: node.note.clone(),
                    item: path,
                });
            }
        }
        Search::new(
            self.view.screen.center_top() + vec2(-190.0, 12.0),
            380.0,
            "Find by title, name, parameter or note",
            entries,
        )
    }
}

/// On for all of them, unless it is on for all already.
fn toggle(look: &mut Look, names: &BTreeSet<Name>, flag: impl Fn(&mut Node) -> &mut bool) {
    let own = look.nodes.iter_mut().filter(|(name, _)| names.contains(*name));
    let flags: Vec<&mut bool> = own.map(|(_, node)| flag(node)).collect();
    let is_on = !flags.iter().all(|flag| **flag);
    flags.into_iter().for_each(|flag| *flag = is_on);
}
