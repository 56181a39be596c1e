//! The values that pins and parameters hold, their types, and how files spell them.

mod attribute;
mod color;
mod curve;
mod picture;
mod ramp;
mod shade_table;
mod spelling;
mod texture;
mod tones;

pub use attribute::Attribute;
pub use color::{Color, decode_srgb, encode_srgb};
pub use curve::Curve;
pub use picture::{MOST_PIXELS_A_SIDE, Picture, Storage};
pub use ramp::{Blending, Ramp, Stop};
pub use texture::{Filter, Texture, Wrap};

use crate::document::{Name, Source};

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Bool(bool),
    Float(f32),
    Vec2([f32; 2]),
    Vec3([f32; 3]),
    Vec4([f32; 4]),
    Color(Color),
    /// One of the options that its pin lists.
    Choice(Name),
    Texture(Box<Texture>),
    Ramp(Ramp),
    Curve(Curve),
}

/// The numeric types come first, from narrowest to widest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Type {
    Bool,
    Float,
    Vec2,
    Vec3,
    Color,
    Vec4,
    /// A maths node's `T`: the widest type that reaches any such pin of that node.
    Generic,
    Choice,
    Texture,
    Ramp,
    Curve,
}

impl Type {
    /// Numeric types travel along wires, and each converts to all the others.
    pub fn is_numeric(self) -> bool {
        self <= Self::Generic
    }

    pub fn accepts(self, other: Self) -> bool {
        self == other || (self.is_numeric() && other.is_numeric())
    }

    pub fn components(self) -> usize {
        match self {
            Self::Vec2 => 2,
            Self::Vec3 | Self::Color => 3,
            Self::Vec4 => 4,
            _ => 1,
        }
    }

    /// The WGSL type that holds a numeric type's components.
    pub fn wgsl(self) -> &'static str {
        match self {
            Self::Bool => "bool",
            _ => ["f32", "vec2f", "vec3f", "vec4f"][self.components() - 1],
        }
    }

    pub fn label(self) -> &'static str {
        match self {
            Self::Bool => "switch",
            Self::Float => "number",
            Self::Vec2 => "2-D vector",
            Self::Vec3 => "3-D vector",
            Self::Color => "colour",
            Self::Vec4 => "4-D vector",
            Self::Generic => "number, vector or colour",
            Self::Choice => "choice",
            Self::Texture => "texture",
            Self::Ramp => "ramp",
            Self::Curve => "curve",
        }
    }
}

impl Value {
    pub fn ty(&self) -> Type {
        match self {
            Self::Bool(_) => Type::Bool,
            Self::Float(_) => Type::Float,
            Self::Vec2(_) => Type::Vec2,
            Self::Vec3(_) => Type::Vec3,
            Self::Vec4(_) => Type::Vec4,
            Self::Color(_) => Type::Color,
            Self::Choice(_) => Type::Choice,
            Self::Texture(_) => Type::Texture,
            Self::Ramp(_) => Type::Ramp,
            Self::Curve(_) => Type::Curve,
        }
    }

    pub fn image_file(&self) -> Option<&Source> {
        if let Self::Texture(texture) = self { texture.source.as_ref() } else { None }
    }

    /// A numeric value at its widest. Each narrower type takes the first components of this.
    pub fn to_vec4(&self) -> [f32; 4] {
        match *self {
            Self::Bool(on) => [f32::from(on); 4],
            Self::Float(x) => [x; 4],
            Self::Vec2([x, y]) => [x, y, 0.0, 1.0],
            Self::Vec3([x, y, z]) => [x, y, z, 1.0],
            Self::Vec4(components) => components,
            Self::Color(color) => color.linear(),
            Self::Choice(_) | Self::Texture(_) | Self::Ramp(_) | Self::Curve(_) => [0.0; 4],
        }
    }

    /// This numeric value as another numeric type, as a wire would convert it.
    pub fn converted(&self, to: Type) -> Self {
        let [x, y, z, w] = self.to_vec4();
        match to {
            _ if to == self.ty() => self.clone(),
            Type::Bool => Self::Bool(x >= 0.5),
            Type::Vec2 => Self::Vec2([x, y]),
            Type::Vec3 => Self::Vec3([x, y, z]),
            Type::Vec4 => Self::Vec4([x, y, z, w]),
            Type::Color => {
                Self::Color(Color::Linear([x, y, z, if self.ty() == Type::Vec4 { w } else { 1.0 }]))
            }
            _ => Self::Float(x),
        }
    }
}
