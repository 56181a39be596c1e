//! A look under construction.

use glam::{Vec2, Vec3};

use crate::document::free_name;
use crate::look::{Input, Look, Node, Parameter};
use crate::value::{Color, Value};

#[derive(Default)]
pub struct Graph {
    pub look: Look,
    /// Where the next parameters are listed.
    pub section: &'static str,
}

impl Graph {
    /// Returns a wire from its `out`. A node that is there already is not added twice.
    pub fn add<'a>(
        &mut self,
        name: &str,
        kind: &str,
        inputs: impl IntoIterator<Item = (&'a str, Input)>,
    ) -> Input {
        let (node, nodes) = (Node::new(kind, inputs), &mut self.look.nodes);
        let same = nodes.iter().find(|(_, old)| (&old.kind, &old.inputs) == (&node.kind, &node.inputs));
        let name = same
            .map_or_else(|| free_name(name, ' ', |name| nodes.contains_key(name)), |(name, _)| name.clone());
        nodes.entry(name.clone()).or_insert(node);
        Input::wire(&name, "out")
    }

    pub fn note(&mut self, node: &str, note: &str) {
        self.look.nodes.entry(node.into()).and_modify(|node| note.clone_into(&mut node.note));
    }

    /// `a`, or a new node that multiplies it if there is a `b`.
    pub fn times(&mut self, name: &str, a: Input, b: Option<Input>) -> Input {
        b.into_iter().fold(a, |a, b| self.add(name, "multiply", [("a", a), ("b", b)]))
    }

    pub fn parameter(&mut self, name: &str, value: Value) -> Input {
        self.expose(name, value.into())
    }

    /// The slider's range grows to hold the value.
    pub fn number(&mut self, name: &str, value: f32, (low, high): (f32, f32)) -> Input {
        let range = Some((low.min(value), high.max(value)));
        self.expose(name, Parameter { range, ..Value::Float(value).into() })
    }

    /// As hex where that is what the author typed.
    pub fn color(&mut self, name: &str, linear: Vec3) -> Input {
        let exact = Color::Linear(linear.extend(1.0).into());
        let hex = Color::Hex(exact.bytes());
        let is_hex = Vec3::from_slice(&hex.linear()).abs_diff_eq(linear, 1e-5);
        self.parameter(name, Value::Color(if is_hex { hex } else { exact }))
    }

    fn expose(&mut self, name: &str, parameter: Parameter) -> Input {
        self.look.parameters.insert(name.into(), Parameter { section: self.section.into(), ..parameter });
        Input::Parameter(name.into())
    }
}

/// Another output of the node that a wire comes from.
pub fn output(wire: &Input, pin: &str) -> Input {
    match wire {
        Input::Wire(node, _) => Input::wire(node, pin),
        other => other.clone(),
    }
}

pub fn float(value: f32) -> Input {
    Value::Float(value).into()
}

pub fn pair(value: Vec2) -> Input {
    Value::Vec2(value.into()).into()
}

pub fn choice(option: &str) -> Input {
    Value::Choice(option.into()).into()
}
