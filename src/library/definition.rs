use std::sync::Arc;

use super::item::Item;
use super::needs::{Needs, Reading};
use super::prelude::ContextValue;
use crate::document::{Name, Source};
use crate::value::{Attribute, Texture, Type, Value};

/// What an output node draws.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OutputKind {
    Surface,
    Outline,
    Lines,
    Displacement,
    Region,
    Screen,
}

impl OutputKind {
    pub const ALL: [Self; 6] =
        [Self::Surface, Self::Outline, Self::Lines, Self::Displacement, Self::Region, Self::Screen];

    pub(super) fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|kind| format!("{kind:?}").to_lowercase() == name)
    }
}

#[derive(Debug)]
pub enum PinDefault {
    Value(Value),
    Context(ContextValue),
}

impl std::fmt::Display for PinDefault {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Value(value) => f.write_str(&value.to_ron(&Source::to_string)),
            Self::Context(ContextValue::Whole) => f.write_str("context"),
            Self::Context(ContextValue::Member(name) | ContextValue::Derived(name, _)) => {
                write!(f, "context.{name}")
            }
        }
    }
}

#[derive(Clone, Debug)]
pub struct ChoiceOption {
    pub name: Name,
    pub constant: Arc<Item>,
    /// What the vertices must hold while it is chosen.
    pub attribute: Option<Attribute>,
}

#[derive(Debug)]
pub struct InputPin {
    pub name: Name,
    /// `None` for a pin such as the list of lights, which only the context can fill.
    pub ty: Option<Type>,
    pub default: PinDefault,
    /// A hint for sliders. Values outside it are kept.
    pub range: Option<(f32, f32)>,
    pub options: Vec<ChoiceOption>,
    /// What a texture pin reads while it has no image.
    pub neutral: [f32; 4],
    /// `None` for a pin whose value is passed to the node's function.
    pub reading: Option<Reading>,
    pub help: String,
}

impl InputPin {
    pub fn default_value(&self) -> Option<&Value> {
        match &self.default {
            PinDefault::Value(value) => Some(value),
            PinDefault::Context(_) => None,
        }
    }

    /// `texture` with every setting that it leaves out taken from this pin.
    pub fn complete(&self, texture: &Texture) -> Texture {
        match self.default_value() {
            Some(Value::Texture(default)) => texture.or(default),
            _ => texture.clone(),
        }
    }
}

#[derive(Debug)]
pub struct OutputPin {
    pub name: Name,
    pub ty: Type,
    pub help: String,
}

/// One kind of node, as read from its file.
#[derive(Debug, Default)]
pub struct Definition {
    pub id: Name,
    pub category: Name,
    pub title: String,
    pub keywords: Vec<String>,
    pub help: String,
    pub inputs: Vec<InputPin>,
    pub outputs: Vec<OutputPin>,
    /// The struct whose members are the outputs, if the function returns one.
    pub result_struct: Option<Arc<Item>>,
    pub output_kind: Option<OutputKind>,
    /// Apart from what its unwired pins take from the context.
    pub needs: Needs,
    /// While all of its choices are among these, it does not need the mesh.
    pub meshless: Vec<String>,
    pub is_switch: bool,
    /// Whether what is wired into one of its pins is worked out elsewhere than just before it.
    pub defers: bool,
    pub function: Item,
}

impl Definition {
    /// The input pins that a look can set, with their types.
    pub fn settable_inputs(&self) -> impl Iterator<Item = (&InputPin, Type)> {
        self.inputs.iter().filter_map(|pin| Some((pin, pin.ty?)))
    }

    /// The pin whose value sets up the passes of its flood or blur, and which so takes no wire.
    pub fn reach_pin(&self) -> Option<&'static str> {
        self.inputs.iter().find_map(|pin| match pin.reading? {
            Reading::Flood => Some("width"),
            Reading::Blur => Some("radius"),
            _ => None,
        })
    }

    pub fn input(&self, name: &str) -> Option<&InputPin> {
        self.inputs.iter().find(|pin| pin.name == name && pin.ty.is_some())
    }
}
