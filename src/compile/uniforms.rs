//! The uniform buffer that holds a look's parameters and live values.

use std::fmt::Write;

use super::Live;
use crate::document::{Name, Place, Problem};
use crate::value::{Type, Value};

/// What every WebGPU device must support: the bytes of a uniform binding, and the members of a struct.
const MOST_BYTES: usize = 65_536;
const MOST_MEMBERS: usize = 1_023;

/// One member of the module's `Parameters` struct.
#[derive(Clone, Debug, PartialEq)]
pub struct Uniform {
    pub identifier: Name,
    /// The parameter or pin whose value it holds.
    pub place: Place,
    /// A switch is stored as a number, a colour with its alpha, and a ramp or a curve as two `vec4f` a point.
    pub stored_as: Type,
    pub offset: usize,
    pub size: usize,
}

impl Uniform {
    pub fn wgsl_type(&self) -> String {
        match self.stored_as {
            Type::Ramp | Type::Curve => format!("array<vec4f, {}>", self.size / 16),
            ty => ty.wgsl().to_owned(),
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Uniforms {
    pub members: Vec<Uniform>,
    /// The buffer's contents, without the padding at its end.
    numbers: Vec<f32>,
}

impl Uniform {
    /// A uniform buffer has no switches, and a colour keeps its alpha there.
    pub fn storage_of(ty: Type) -> Type {
        match ty {
            Type::Bool => Type::Float,
            Type::Color => Type::Vec4,
            ty => ty,
        }
    }
}

impl Uniforms {
    /// Appends a numeric value, a ramp or a curve at its WGSL alignment, and returns its index.
    pub(super) fn push(&mut self, identifier: Name, place: Place, value: &Value) -> usize {
        let stored_as = Uniform::storage_of(value.ty());
        let alignment = if stored_as.is_numeric() { stored_as.components().next_power_of_two() } else { 4 };
        let start = self.numbers.len().next_multiple_of(alignment);
        self.numbers.resize(start, 0.0);
        if let Value::Ramp(ramp) = value {
            for (index, stop) in ramp.stops().iter().enumerate() {
                let [middle, width] = ramp.transition(index);
                self.numbers.extend(stop.color.linear().into_iter().chain([middle, width, 0.0, 0.0]));
            }
        } else if let Value::Curve(curve) = value {
            self.numbers.extend(curve.rises().flatten().flatten());
        } else {
            self.numbers.extend(&value.to_vec4()[..stored_as.components()]);
        }
        let size = (self.numbers.len() - start) * 4;
        self.members.push(Uniform { identifier, place, stored_as, offset: start * 4, size });
        self.members.len() - 1
    }

    pub(super) fn check_limits(&self) -> Option<Problem> {
        let mut members = self.members.iter().enumerate();
        let (_, first_over) =
            members.find(|(index, m)| *index >= MOST_MEMBERS || m.offset + m.size > MOST_BYTES)?;
        let message = format!("a look holds at most {MOST_MEMBERS} adjustable values in {MOST_BYTES} bytes");
        Some(Problem::at(first_over.place.clone(), message))
    }

    pub(super) fn write_struct(&self, out: &mut String) {
        out.push_str("struct Parameters {\n");
        for member in &self.members {
            _ = writeln!(out, "    {}: {},", member.identifier, member.wgsl_type());
        }
        out.push_str("}\n\n");
    }

    pub fn numbers_of(&self, member: &Uniform) -> &[f32] {
        &self.numbers[member.offset / 4..][..member.size / 4]
    }

    /// The buffer's contents. Never empty, and a multiple of 16 bytes long.
    pub fn bytes(&self) -> Vec<u8> {
        let mut bytes = bytemuck::cast_slice(&self.numbers).to_vec();
        bytes.resize(bytes.len().max(1).next_multiple_of(16), 0);
        bytes
    }
}

impl Live<'_> {
    pub(super) fn includes(self, node: &Name, pin: &Name) -> bool {
        match self {
            Self::Parameters => false,
            Self::Pins(pins) => pins.iter().any(|live| live.0 == *node && live.1 == *pin),
            Self::Everything => true,
        }
    }
}
