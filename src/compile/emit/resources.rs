//! What a look's code refers to besides nodes: uniforms, textures and ramp functions.

use std::fmt::Write;

use rustc_hash::FxHashMap;
use smol_str::format_smolstr;

use super::Emitter;
use crate::compile::features::MOST_TEXTURES;
use crate::compile::graph::Argument;
use crate::compile::host::{BLEND_STEP, CURVE_RISE, texture_reader};
use crate::compile::literal::{conversion, write_number, write_value};
use crate::compile::roots::{Elsewhere, Root, Stage};
use crate::compile::{MaterialAlpha, TextureBinding, Uniforms};
use crate::document::{Name, Place, Problem};
use crate::library::{Reading, Variant};
use crate::value::{Curve, Ramp, Texture, Type, Value};

#[derive(Default)]
pub struct Resources {
    pub uniforms: Uniforms,
    pub textures: Vec<TextureBinding>,
    /// The functions that read ramps and interpolated values.
    pub readers: String,
    uniform_at: FxHashMap<Place, usize>,
    reader_at: FxHashMap<Place, Name>,
    first_texture_too_many: Option<Place>,
}

impl Resources {
    pub fn check_limits(&self) -> Result<(), Problem> {
        let textures = self.first_texture_too_many.clone().map(|place| {
            Problem::at(place, format!("a look can read at most {MOST_TEXTURES} different textures"))
        });
        textures.or_else(|| self.uniforms.check_limits()).map_or(Ok(()), Err)
    }
}

impl Emitter<'_> {
    /// Gives each adjustable parameter a uniform, used or not, so that rewiring moves no offset.
    pub(super) fn declare_parameters(&mut self) {
        for (name, parameter) in &self.graph.look.parameters {
            if !parameter.is_static && !matches!(parameter.value.ty(), Type::Choice | Type::Texture) {
                let place = Place::Parameter(name.clone());
                let index = self.resources.uniforms.push(
                    self.identifiers.claim("p", name),
                    place.clone(),
                    &parameter.value,
                );
                self.resources.uniform_at.insert(place, index);
            }
        }
    }

    /// The host reads this texture by its name, so it comes before any node can take that.
    pub(super) fn bind_material_alpha(
        &mut self,
        (MaterialAlpha::Cut(slot) | MaterialAlpha::Blend(slot)): MaterialAlpha,
    ) {
        self.resources.textures.push(TextureBinding {
            identifier: self.identifiers.claim("t", "material alpha"),
            binding: 1,
            texture: Texture { slot: Some(slot.into()), data: Some(false), ..Texture::default() },
            neutral: [1.0; 4],
            place: Place::Whole,
        });
    }

    /// The uniform that holds a pin's value, if that value is live.
    pub(super) fn uniform(&mut self, node: usize, pin: usize) -> Option<usize> {
        let name = self.graph.nodes[node].name;
        let pin_name = &self.graph.nodes[node].definition.inputs[pin].name;
        match self.graph.arguments_of(node)[pin] {
            Argument::Parameter(_) => self.resources.uniform_at.get(&self.origin(node, pin).0).copied(),
            Argument::Value(value) if self.live.includes(name, pin_name) => {
                let place = self.origin(node, pin).0;
                let Resources { uniform_at, uniforms, .. } = &mut self.resources;
                Some(*uniform_at.entry(place.clone()).or_insert_with(|| {
                    uniforms.push(self.identifiers.claim("v", &format!("{name} {pin_name}")), place, value)
                }))
            }
            _ => None,
        }
    }

    /// The function through which a node reads what is on one of its pins.
    pub(super) fn reader(&mut self, node: usize, pin: usize, root: &Root) -> Name {
        match (root.elsewhere.get(&(node, pin)), self.graph.value_of(self.graph.arguments_of(node)[pin])) {
            (Some(&Elsewhere::Subgraph(index)), _) => self.plan.roots[index].function.clone(),
            (Some(&Elsewhere::Slot(slot)), _) => self.slot_reader(node, pin, slot),
            (Some(&Elsewhere::Buffer(index)), _) => format_smolstr!("host_buffer_{index}"),
            (_, Some(Value::Texture(texture))) => {
                let is_table = self.graph.nodes[node].definition.inputs[pin].reading == Some(Reading::Table);
                texture_reader(
                    &self.bind_texture(node, pin, texture),
                    is_table || root.stage == Stage::Vertex,
                )
            }
            (_, Some(Value::Ramp(ramp))) => self.ramp_function(node, pin, ramp),
            (_, Some(Value::Curve(curve))) => self.curve_function(node, pin, curve),
            _ => unreachable!(
                "the graph gives texture, ramp and curve pins only values of their type, and the plan holds the others"
            ),
        }
    }

    fn slot_reader(&mut self, node: usize, pin: usize, slot: usize) -> Name {
        let (owner, function) = (&self.graph.nodes[node], format_smolstr!("interpolated_{slot}"));
        let (input, readers) = (&owner.definition.inputs[pin], &mut self.resources);
        if readers
            .reader_at
            .insert(Place::Pin(owner.name.clone(), input.name.clone()), function.clone())
            .is_none()
        {
            let ty = owner.concrete(input.ty.unwrap_or(Type::Vec4));
            let (before, after) = conversion(Type::Vec4, ty);
            _ = writeln!(
                readers.readers,
                "fn {function}(context: Context) -> {} {{\n    return {before}context.interpolated[{slot}]{after};\n}}\n",
                ty.wgsl()
            );
        }
        function
    }

    /// Where a pin's value is kept, and the name that the artist knows it by.
    fn origin(&self, node: usize, pin: usize) -> (Place, Name) {
        let name = self.graph.nodes[node].name;
        let parameter = match self.graph.arguments_of(node)[pin] {
            Argument::Parameter(index) => self.graph.look.parameters.get_index(index),
            _ => None,
        };
        match parameter {
            Some((parameter, _)) => (Place::Parameter(parameter.clone()), parameter.clone()),
            None => (
                Place::Pin(name.clone(), self.graph.nodes[node].definition.inputs[pin].name.clone()),
                name.clone(),
            ),
        }
    }

    /// Pins that read the same image in the same way share a binding, unless a game can tell them apart by a parameter.
    /// Drivers then read it once, as for an MToon material with one image for light and shade.
    fn bind_texture(&mut self, node: usize, pin: usize, texture: &Texture) -> Name {
        let (place, name) = self.origin(node, pin);
        let pin = &self.graph.nodes[node].definition.inputs[pin];
        let texture = pin.complete(texture);
        let (is_fixed, textures) =
            (self.is_for_viewport && texture.source.is_some(), &mut self.resources.textures);
        let shared = textures.iter().find(|bound| {
            bound.texture == texture
                && bound.neutral == pin.neutral
                && (is_fixed
                    || bound.place == place
                    || matches!((&bound.place, &place), (Place::Pin(..), Place::Pin(..))))
        });
        if let Some(bound) = shared {
            return bound.identifier.clone();
        }
        if textures.len() == MOST_TEXTURES {
            self.resources.first_texture_too_many.get_or_insert(place);
            return Name::default();
        }
        let identifier = self.identifiers.claim("t", &name);
        let binding = 1 + 2 * textures.len() as u32;
        textures.push(TextureBinding {
            identifier: identifier.clone(),
            binding,
            texture,
            neutral: pin.neutral,
            place,
        });
        identifier
    }

    fn curve_function(&mut self, node: usize, pin: usize, curve: &Curve) -> Name {
        let (place, name) = self.origin(node, pin);
        if let Some(function) = self.resources.reader_at.get(&place) {
            return function.clone();
        }
        let function = self.identifiers.claim("curve", &name);
        self.templates.require(&CURVE_RISE, Variant::PLAIN);
        let uniform =
            self.uniform(node, pin).map(|index| self.resources.uniforms.members[index].identifier.clone());
        let out = &mut self.resources.readers;
        _ = writeln!(out, "fn {function}(x: f32) -> f32 {{\n    var y = 0.0;");
        for (index, rise) in curve.rises().enumerate() {
            out.push_str("    y += curve_rise(x");
            for (part, numbers) in rise.into_iter().enumerate() {
                out.push_str(", ");
                match &uniform {
                    Some(uniform) => _ = write!(out, "parameters.{uniform}[{}]", 2 * index + part),
                    None => {
                        self.baked_values += 1;
                        write_value(out, &Value::Vec4(numbers), Type::Vec4);
                    }
                }
            }
            out.push_str(");\n");
        }
        out.push_str("    return y;\n}\n\n");
        self.resources.reader_at.insert(place, function.clone());
        function
    }

    /// Writes a ramp as straight-line code: from the first colour, a blend to each next one.
    fn ramp_function(&mut self, node: usize, pin: usize, ramp: &Ramp) -> Name {
        let (place, name) = self.origin(node, pin);
        if let Some(function) = self.resources.reader_at.get(&place) {
            return function.clone();
        }
        let function = self.identifiers.claim("ramp", &name);
        self.templates.require(&BLEND_STEP, Variant::PLAIN);
        let uniform =
            self.uniform(node, pin).map(|index| self.resources.uniforms.members[index].identifier.clone());
        let out = &mut self.resources.readers;
        _ = writeln!(out, "fn {function}(x: f32, width: f32) -> vec4f {{");
        for (index, stop) in ramp.stops().iter().enumerate() {
            let (mut color, mut middle, mut spread) = (String::new(), String::new(), String::new());
            if let Some(uniform) = &uniform {
                _ = write!(color, "parameters.{uniform}[{}]", 2 * index);
                _ = write!(middle, "parameters.{uniform}[{}].x", 2 * index + 1);
                _ = write!(spread, "parameters.{uniform}[{}].y", 2 * index + 1);
            } else {
                self.baked_values += 2;
                write_value(&mut color, &Value::Color(stop.color), Type::Vec4);
                write_number(&mut middle, ramp.transition(index)[0]);
                write_number(&mut spread, ramp.transition(index)[1]);
            }
            _ = match index {
                0 => writeln!(out, "    var color = {color};"),
                _ => writeln!(
                    out,
                    "    color = mix(color, {color}, blend_step(x, {middle}, max(width, {spread})));"
                ),
            };
        }
        out.push_str("    return color;\n}\n\n");
        self.resources.reader_at.insert(place, function.clone());
        function
    }
}
