//! A look's parameters as the plain values that every engine's materials can hold.

use crate::compile::{Compiled, Identifiers, TextureBinding, Uniform};
use crate::document::{Name, Place, free_name};
use crate::export::subject::Material;
use crate::look::Look;
use crate::value::Type;

/// A parameter, or one part of a ramp or a curve.
pub struct Property {
    /// The artist's name.
    pub label: String,
    /// Lower-case words, which may be a keyword or start with a digit.
    pub identifier: String,
    pub section: String,
    /// A number, a switch, a colour or a vector.
    pub ty: Type,
    pub range: Option<(f32, f32)>,
    /// The project's colour that it stands for.
    pub shared: Option<Name>,
    /// What the compiled look calls it, such as `parameters.p_shades[2]`.
    pub expression: String,
    pub value: [f32; 4],
}

pub struct Properties {
    pub values: Vec<Property>,
    /// The label and the identifier of each texture.
    pub textures: Vec<(String, String)>,
}

impl Property {
    pub fn stored_as(&self) -> Type {
        Uniform::storage_of(self.ty)
    }
}

impl Properties {
    pub fn of(material: &Material<'_>) -> Self {
        let (look, compiled, cutoff) = (material.of.look, &material.compiled, material.of.cutoff);
        let mut values: Vec<Property> =
            compiled.uniforms.members.iter().flat_map(|member| parts(look, compiled, member)).collect();
        values.extend(cutoff.map(|cutoff| Property {
            label: "Material cutoff".into(),
            identifier: String::new(),
            section: String::new(),
            ty: Type::Float,
            range: Some((0.0, 1.0)),
            shared: None,
            expression: "material.cutoff".into(),
            value: [cutoff, 0.0, 0.0, 0.0],
        }));

        let (mut identifiers, mut labels) = (Identifiers::with_capacity(values.len()), Vec::<Name>::new());
        let mut name = |label: &str| {
            labels.push(free_name(label, ' ', |free| labels.iter().any(|taken| taken == free)));
            (labels[labels.len() - 1].to_string(), identifiers.claim("p", label)["p_".len()..].to_owned())
        };
        for property in &mut values {
            (property.label, property.identifier) = name(&property.label);
        }
        let textures = compiled.textures.iter().map(|binding| name(&texture_label(binding))).collect();
        Self { values, textures }
    }
}

fn texture_label(binding: &TextureBinding) -> String {
    match (&binding.place, binding.texture.slot.as_deref()) {
        (Place::Parameter(name), _) => name.to_string(),
        (Place::Pin(..), Some(slot)) if !slot.is_empty() => format!("{} texture", slot.replace('_', " ")),
        (Place::Pin(node, pin), _) => format!("{node} {pin}"),
        _ => "material alpha".into(),
    }
}

fn parts(look: &Look, compiled: &Compiled, member: &Uniform) -> Vec<Property> {
    let Place::Parameter(name) = &member.place else { return Vec::new() };
    let Some(parameter) = look.parameters.get(name) else { return Vec::new() };
    let part = |(index, numbers): (usize, &[f32])| {
        let point = index / 2 + 1;
        let (suffix, ty) = match (parameter.value.ty(), index % 2) {
            // Nothing changes into the first stop.
            (Type::Ramp, 1) if point == 1 => return None,
            (Type::Ramp, 0) => (format!(" color {point}"), Type::Color),
            (Type::Ramp, _) => (format!(" edge {point}"), Type::Vec2),
            (Type::Curve, 0) => (format!(" cubic {point}"), Type::Vec4),
            (Type::Curve, _) => (format!(" span {point}"), Type::Vec4),
            (ty, _) => (String::new(), ty),
        };
        let is_whole = suffix.is_empty();
        let element = if is_whole { String::new() } else { format!("[{index}]") };
        Some(Property {
            label: format!("{name}{suffix}"),
            identifier: String::new(),
            section: parameter.section.clone(),
            ty,
            range: parameter.range.filter(|_| ty == Type::Float),
            shared: parameter.shared.clone().filter(|_| is_whole && ty == Type::Color),
            expression: format!("parameters.{}{element}", member.identifier),
            value: std::array::from_fn(|at| numbers.get(at).copied().unwrap_or_default()),
        })
    };
    compiled.uniforms.numbers_of(member).chunks(4).enumerate().filter_map(part).collect()
}
