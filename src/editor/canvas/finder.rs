//! The search box that adds a node.

use std::sync::Arc;

use egui::{Pos2, Vec2};

use super::model::{GraphModel, NodeBox, Side, rounded};
use super::wires::LooseEnd;
use super::{Scope, arranging};
use crate::document::{Name, Reversible};
use crate::editor::theme;
use crate::editor::widgets::{Entry, Search};
use crate::library::{Code, Definition, Library};
use crate::look::{GROUP_OUTPUT, INSIDE, Input, Kinds, Look, Node, PARAMETER};
use crate::value::{Type, Value};

#[derive(Clone)]
pub struct Addition {
    node: Node,
    definition: Option<Arc<Definition>>,
}

pub struct Finder {
    pub search: Search<Addition>,
    /// Where the node will go, in the graph.
    pub at: Pos2,
    /// To be plugged into the new node: a wire that was dropped here, or both ends of one that passes here.
    pub ends: Vec<LooseEnd>,
}

impl Finder {
    pub fn new(
        on_screen: Pos2,
        at: Pos2,
        ends: Vec<LooseEnd>,
        Scope { open, shelf, .. }: &Scope<'_>,
    ) -> Self {
        let (graph, library) = (open.graph(), Library::builtin());
        let mut own = shelf.all_kinds(open.home());
        own.extend(graph.kinds.clone());
        let (kinds, around) = (Kinds { own: &own, library }, open.groups_around());
        let contains_shown = |id: &Name| around.iter().any(|(shown, _)| kinds.used_by([id]).contains(shown));
        let custom = own.keys().filter(|id| !id.contains(INSIDE) && !contains_shown(id)).map(Name::as_str);
        let builtin = library
            .ids()
            .into_iter()
            .filter(|id| !own.contains_key(*id) && (graph.is_group || *id != GROUP_OUTPUT));

        let entry = |node: Node| {
            let definition = kinds.definition(&node);
            let (title, tag, help, keywords) = match &definition {
                Some(own) => {
                    (own.title.clone(), own.category.as_str(), own.help.clone(), own.keywords.clone())
                }
                None => (node.kind.to_string(), "custom", kinds.why_missing(&node), Vec::new()),
            };
            let (tag, color) = (tag.to_owned(), Some(theme::category_color(tag)));
            Entry {
                title,
                tag,
                color,
                help,
                keywords,
                id: node.kind.to_string(),
                item: Addition { node, definition },
            }
        };
        let parameters =
            graph.parameters.iter().filter(|(_, own)| own.value.ty().is_numeric()).map(|(name, own)| Entry {
                title: name.to_string(),
                tag: "parameter".into(),
                color: Some(theme::category_color("parameter")),
                help: format!("The parameter of this name: a {}.", own.value.ty().label()),
                ..entry(Node::new(PARAMETER, [("value", Input::Parameter(name.clone()))]))
            });
        let mut entries: Vec<_> =
            custom.chain(builtin).map(|id| entry(Node::new(id, []))).chain(parameters).collect();
        entries.retain(|entry| ends.iter().all(|end| entry.item.pin_for(end).is_some()));
        entries.sort_by_key(|entry| {
            let needs_conversion = ends.iter().any(|end| !entry.item.takes_type_of(end));
            (needs_conversion, theme::CATEGORIES.iter().position(|(name, _)| *name == entry.tag))
        });
        Self { search: Search::new(on_screen, 280.0, "Search for a node", entries), at, ends }
    }

    /// Returns the node's name.
    pub fn add(&self, addition: &Addition, model: &GraphModel, look: &mut Look) -> Name {
        let mut node = addition.node.clone();
        if node.kind == Code::KIND {
            let lines = Library::builtin().text(Code::KIND).unwrap_or_default().lines();
            let start = lines.filter(|line| !line.starts_with("//!")).collect::<Vec<_>>().join("\n");
            node.code = Some(Code::typed(&(start.trim().to_owned() + "\n")));
        } else if node.kind == PARAMETER && node.inputs.is_empty() {
            let end = self.ends.first();
            let held = end.and_then(|end| {
                if let Some(Input::Value(value)) = look.input(&end.node, &end.pin) {
                    Some(value.clone())
                } else {
                    None
                }
            });
            let value = held.unwrap_or_else(|| {
                Value::Float(0.5).converted(end.and_then(|end| end.ty).unwrap_or(Type::Float))
            });
            let name =
                look.add_parameter(&end.map_or("Value".into(), |end| theme::label(&end.pin)), value.into());
            node.inputs.insert("value".into(), Input::Parameter(name));
        }
        let name = look.add_node(node, rounded(self.at));
        // The socket goes where the wire was let go, and a node in a wire goes across it.
        let alone = NodeBox::alone(&look.nodes[&name], addition.definition.clone());
        let sockets: Vec<Vec2> = self
            .ends
            .iter()
            .filter_map(|end| {
                let side = if end.side == Side::Input { Side::Output } else { Side::Input };
                Some(alone.socket(&alone.rows[alone.find_row(side, addition.pin_for(end)?)?]).to_vec2())
            })
            .collect();
        let shift = sockets.iter().fold(Vec2::ZERO, |sum, offset| sum + *offset / sockets.len() as f32);
        let place = alone.room().translate((self.at - shift).to_vec2());
        let aside = if self.ends.len() < 2 { arranging::step_aside(model, place) } else { Vec2::ZERO };
        look.layout.insert(name.clone(), rounded(place.min + aside));
        addition.plug_in(&name, &self.ends, look);
        name
    }
}

impl Addition {
    pub fn of(node: Node, definition: Option<Arc<Definition>>) -> Self {
        Self { node, definition }
    }

    pub fn is_code(&self) -> bool {
        self.node.kind == Code::KIND
    }

    pub fn pin_for(&self, end: &LooseEnd) -> Option<&Name> {
        let lacks_side = self.node.kind == if end.side == Side::Output { PARAMETER } else { GROUP_OUTPUT };
        end.best_pin(self.definition.as_ref().filter(|_| !lacks_side)?)
    }

    /// With two ends, the graph makes room between them.
    pub fn plug_in(&self, name: &Name, ends: &[LooseEnd], look: &mut Look) {
        for edit in ends.iter().flat_map(|end| end.drop_on(self.pin_for(end).map(|pin| (name, pin)))) {
            edit.apply(look);
        }
        if ends.len() == 2 {
            arranging::open_columns(look, &[name.clone()].into());
        }
    }

    fn takes_type_of(&self, end: &LooseEnd) -> bool {
        let Some(definition) = &self.definition else { return false };
        let suits = |ty| ty == Type::Generic || Some(ty) == end.ty;
        match end.side {
            Side::Input => definition.outputs.iter().any(|pin| suits(pin.ty)),
            Side::Output => definition.settable_inputs().any(|(_, ty)| suits(ty)),
        }
    }
}
