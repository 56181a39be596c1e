//! Numbers and conversions as WGSL text.

use crate::value::{Color, Type, Value};

/// The shortest text that reads back as the same `f32`.
pub fn write_number(out: &mut String, number: f32) {
    let mut buffer = zmij::Buffer::new();
    // The shortest text of the largest `f32` is a little above it, which browsers refuse.
    out.push_str(if number.abs() == f32::MAX {
        buffer.format(f64::from(number))
    } else {
        buffer.format(number)
    });
}

/// A numeric value, converted to `ty`.
pub fn write_value(out: &mut String, value: &Value, ty: Type) {
    let components = value.to_vec4();
    match ty {
        Type::Bool => out.push_str(if components[0] >= 0.5 { "true" } else { "false" }),
        Type::Float => write_number(out, components[0]),
        _ => {
            let count = if value.ty().components() == 1 { 1 } else { ty.components() };
            out.push_str(ty.wgsl());
            for (index, &component) in components[..count].iter().enumerate() {
                out.push_str(if index == 0 { "(" } else { ", " });
                write_number(out, component);
            }
            out.push(')');
            if let Value::Color(color @ Color::Hex(_)) = value {
                out.extend([" /* ", &color.hex(), " */"]);
            }
        }
    }
}

/// The text before and after an expression that converts it. It agrees with [`Value::to_vec4`].
pub fn conversion(from: Type, to: Type) -> (&'static str, &'static str) {
    match (from, to, from.components(), to.components()) {
        (Type::Bool, Type::Bool, ..) => ("", ""),
        (Type::Bool, _, _, 1) => ("f32(", ")"),
        (Type::Bool, _, _, size) => (["vec2f(f32(", "vec3f(f32(", "vec4f(f32("][size - 2], "))"),
        (_, Type::Bool, 1, _) => ("(", " >= 0.5)"),
        (_, Type::Bool, ..) => ("(", ".x >= 0.5)"),
        (.., from, to) if from == to => ("", ""),
        (.., from, to) if from > to => ("", [".x", ".xy", ".xyz"][to - 1]),
        (.., 1, size) => (["vec2f(", "vec3f(", "vec4f("][size - 2], ")"),
        (.., 2, 3) => ("vec3f(", ", 0.0)"),
        (.., 2, _) => ("vec4f(", ", 0.0, 1.0)"),
        _ => ("vec4f(", ", 1.0)"),
    }
}
