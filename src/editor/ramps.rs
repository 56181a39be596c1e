//! Ramps from a picture, and bands fitted to the light on the model.

use super::Editor;
use super::command::Command;
use super::dialogs::Purpose;
use super::dock::Pane;
use crate::document::{Name, Place, Problem};
use crate::editor::widgets::Change;
use crate::library::Library;
use crate::look::{Input, Kinds, Look, Node};
use crate::value::{Ramp, Stop, Value};

const RAMP: &str = "ramp";

/// Each ramp that a node reads: the node, where the ramp is kept, and the ramp.
fn ramps(graph: &Look) -> Vec<(&Name, Place, Ramp)> {
    let mut ramps = Vec::new();
    for (name, node) in &graph.nodes {
        let Some(definition) = Kinds::of(graph, Library::builtin()).definition(node) else { continue };
        for pin in &definition.inputs {
            let own = Place::Pin(name.clone(), pin.name.clone());
            let (place, value) = match node.inputs.get(&pin.name) {
                Some(Input::Parameter(name)) => {
                    (Place::Parameter(name.clone()), graph.parameters.get(name).map(|own| &own.value))
                }
                Some(Input::Value(value)) => (own, Some(value)),
                _ => (own, pin.default_value()),
            };
            if let Some(Value::Ramp(ramp)) = value {
                ramps.push((name, place, ramp.clone()));
            }
        }
    }
    ramps
}

impl Editor {
    pub(super) fn pick_ramp_from_picture(&mut self, place: Place) {
        self.tabs.current_mut().picked_ramp = Some(place);
        self.dock.reveal(Pane::Picture);
        if self.picture.is_none() {
            self.browse(Purpose::Picture { compares: false });
        }
    }

    /// Gives the tones to the ramp that asked for them, else to the selected or the first one, else to a new one.
    pub(super) fn set_ramp(&mut self, tones: Ramp) {
        let tab = self.tabs.current_mut();
        let (graph, selection) = (tab.open.graph(), tab.canvas.selection());
        let rank = |(node, place, _): &(&Name, Place, Ramp)| {
            (tab.picked_ramp.as_ref() != Some(place), !selection.contains(*node))
        };
        let count = tones.stops().len();
        let command = match ramps(graph).into_iter().min_by_key(rank) {
            Some((_, place, old)) => {
                // Some ramps read N·L from -1.
                let low = old.stops()[0].position.floor().min(0.0);
                let stops = tones
                    .stops()
                    .iter()
                    .map(|stop| Stop { position: low + stop.position * (1.0 - low), ..*stop });
                Command::change(
                    place,
                    Change::Value(Value::Ramp(Ramp::new(stops.collect()).unwrap_or(tones))),
                )
            }
            None => Command::Edit(graph.edits_by(|look| {
                let [left, top] =
                    [0, 1].map(|axis| look.layout.values().map(|at| at[axis]).min().unwrap_or(0));
                tab.canvas.go_to(
                    look.add_node(Node::new(RAMP, [("stops", Value::Ramp(tones).into())]), [left - 248, top]),
                );
            })),
        };
        self.commands.extend([
            command,
            Command::Say(format!(
                "Took {count} {} from the picture.",
                if count == 1 { "tone" } else { "tones" }
            )),
        ]);
    }

    pub(super) fn fit_bands(&mut self, place: Place) {
        let open = self.tabs.open();
        let is_wanted =
            |(node, own, _): &(&Name, Place, Ramp)| *own == place && open.graph().nodes[*node].kind == RAMP;
        let Some((node, _, ramp)) = ramps(open.graph()).into_iter().find(is_wanted) else {
            return self.status = "Fit bands needs a Ramp node in this graph that reads this ramp.".into();
        };
        let mut look = open.look().clone();
        let level = match open.graph().input(node, "value") {
            Some(Input::Wire(from, pin)) => (open.path_to(from), pin.clone()),
            _ => (look.add_node(Node::new("n_dot_l", []), [0, 0]), "out".into()),
        };
        let shot = self.snapshot();
        let slots = if look.is_group { shot.looks.keys().cloned().collect() } else { self.wearers() };
        self.insights.fitting = Some(self.preview(move |previews| {
            let fitted = ramp.fitted_to(&previews.levels(&look, level, shot, &slots)?);
            let fitted = fitted.ok_or_else(|| {
                Problem::new("what the viewport shows of this look has fewer levels than the ramp has stops")
            })?;
            Ok(Command::change(place, Change::Value(Value::Ramp(fitted))))
        }));
    }
}
