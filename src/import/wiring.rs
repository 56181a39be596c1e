//! A recipe as a graph, with only the nodes that it needs and its values as parameters.

use glam::Vec3;

use super::graph::{Graph, choice, float, output};
use super::recipe::{Coverage, Lit, Outline, Physical, Recipe, Rim, Scaled, Shading, Toon};
use super::sampling::{Motion, Pins};
use crate::look::{Blend, Input, Look, RenderState};

const SHARE: (f32, f32) = (0.0, 1.0);
const SIGNED: (f32, f32) = (-1.0, 1.0);
/// Below the least alpha of an 8-bit image. Clear areas then write no depth and have no outline.
const CLEAR: f32 = 0.001;

struct Wiring {
    graph: Graph,
    motion: Motion,
    /// The pin `normal`, if a map bends it.
    normal: Pins,
}

pub fn look(recipe: &Recipe, material: &str, file_name: &str) -> Look {
    let toon = recipe.lit.as_ref().and_then(|lit| match &lit.shading {
        Shading::Toon(toon) => Some(&**toon),
        Shading::Physical(_) => None,
    });
    let mut graph = Graph::default();
    let motion = toon.map(|toon| Motion::new(&mut graph, &toon.animation)).unwrap_or_default();
    let mut wiring = Wiring { graph, motion, normal: Pins::new() };

    let (base, mut surface) = wiring.base(recipe);
    let color = recipe.lit.iter().fold(base, |base, lit| wiring.lit(base, lit));
    let is_blended = matches!(recipe.coverage, Coverage::Blend { .. });
    let alpha: Pins = surface.iter().filter(|(pin, _)| is_blended && *pin == "alpha").cloned().collect();
    surface.push(("color", color.clone()));
    wiring.graph.add("surface", "surface", surface);
    let outline = toon.and_then(|toon| toon.outline.as_ref()).filter(|outline| outline.width > 0.0);
    if let Some(outline) = outline {
        wiring.outline(outline, color, alpha);
    }

    let (blend, depth_write) = match recipe.coverage {
        Coverage::Blend { writes_depth, .. } => (Blend::Alpha, writes_depth),
        _ => (Blend::Opaque, true),
    };
    let mut look = wiring.graph.look;
    look.description = format!("The {} material “{material}” of {file_name}.", recipe.kind);
    look.state = RenderState {
        cull: recipe.cull,
        blend,
        depth_write,
        order: recipe.coverage.order(),
        receives_shadows: toon.is_none_or(|toon| toon.receives_shadows),
        overrides_material: true,
        ..RenderState::default()
    };
    // The animation is wired first, and matters least.
    look.parameters.sort_by_key(|_, parameter| parameter.section == "UV animation");
    look
}

impl Wiring {
    /// The base colour, and the surface's pins for its alpha.
    fn base(&mut self, recipe: &Recipe) -> (Input, Pins) {
        let graph = &mut self.graph;
        graph.section = "Colour";
        let (color, texel) = graph.paint("Base", &recipe.base, &self.motion);
        let painted = recipe.is_painted.then(|| graph.add("vertex colour", "vertex_color", []));
        let color = graph.times("painted", color, painted.clone());
        if recipe.coverage == Coverage::Opaque {
            return (color, Pins::new());
        }
        let mut alpha = graph.number("Opacity", recipe.opacity, SHARE);
        for source in [texel, painted] {
            alpha = graph.times("alpha", alpha, source.map(|wire| output(&wire, "alpha")));
        }
        let cutoff = match recipe.coverage {
            Coverage::Cut(cutoff) => graph.number("Cutoff", cutoff, SHARE),
            _ => float(CLEAR),
        };
        (color, vec![("alpha", alpha), ("cutoff", cutoff)])
    }

    fn lit(&mut self, base: Input, lit: &Lit) -> Input {
        if let Some(Scaled { image, scale }) = &lit.normal {
            self.graph.section = "Normal map";
            let mut pins = self.graph.image_pins("Normal map", image, true, &self.motion);
            pins.push(("strength", self.graph.number("Normal strength", *scale, (0.0, 2.0))));
            self.normal = vec![("normal", self.graph.add("normal map", "normal_map", pins))];
        }
        let (shaded, rim) = match &lit.shading {
            Shading::Toon(toon) => (self.toon(base, toon), self.rim(&toon.rim)),
            Shading::Physical(physical) => (self.physical(base, physical), None),
        };
        let added = [("with rim", rim), ("with emission", self.emission(lit))];
        let added = added.into_iter().filter_map(|(name, light)| Some((name, light?)));
        added.fold(shaded, |sum, (name, light)| self.graph.add(name, "add", [("a", sum), ("b", light)]))
    }

    fn toon(&mut self, base: Input, toon: &Toon) -> Input {
        let graph = &mut self.graph;
        graph.section = "Colour";
        let (shade, _) = graph.paint("Shade", &toon.shade, &self.motion);
        graph.section = "Shading";
        let toony = graph.number("Shading toony", toon.toony, SHARE);
        let mut shift = graph.number("Shading shift", toon.shift, SIGNED);
        if let Some(Scaled { image, scale }) = &toon.shift_map {
            let painted = graph.channel("Shift texture", image, "red", &self.motion);
            let scale = graph.number("Shift texture scale", *scale, SIGNED);
            shift = graph.add("shift", "multiply_add", [("a", painted), ("b", scale), ("c", shift)]);
            graph.note("shift", "The texture's red moves the border between light and shade.");
        }
        let even_ambient = graph.number("GI equalization", toon.even_ambient, SHARE);
        let pins = [
            ("base", base),
            ("shade", shade),
            ("toony", toony),
            ("shift", shift),
            ("even_ambient", even_ambient),
        ];
        let shaded = graph.add("shading", "mtoon_shading", pins.into_iter().chain(self.normal.clone()));
        graph.note("shading", "Where light does not reach, the shade colour replaces the base colour.");
        shaded
    }

    fn physical(&mut self, base: Input, physical: &Physical) -> Input {
        let graph = &mut self.graph;
        graph.section = "Shading";
        let mut pins = vec![("base", base)];
        for (name, pin, value, channel) in [
            ("Metallic", "metallic", physical.metallic, "blue"),
            ("Roughness", "roughness", physical.roughness, "green"),
        ] {
            let factor = graph.number(name, value, SHARE);
            let read = |image| graph.channel("Metal and roughness", image, channel, &self.motion);
            let painted = physical.map.as_ref().map(read);
            pins.push((pin, graph.times(pin, factor, painted)));
        }
        if let Some(Scaled { image, scale }) = &physical.occlusion {
            let painted = graph.channel("Occlusion texture", image, "red", &self.motion);
            let strength = graph.number("Occlusion strength", *scale, SHARE);
            let mixed = graph.add("occlusion", "mix", [("a", float(1.0)), ("b", painted), ("t", strength)]);
            pins.push(("occlusion", mixed));
        }
        let shaded = graph.add("shading", "gltf_shading", pins.into_iter().chain(self.normal.clone()));
        graph.note(
            "shading",
            "This material is not toon shaded. The scene's ambient light lifts its dark side.",
        );
        shaded
    }

    fn rim(&mut self, rim: &Rim) -> Option<Input> {
        let matcap = rim.matcap.image.as_ref().filter(|_| rim.matcap.color != Vec3::ZERO);
        if matcap.is_none() && rim.color == Vec3::ZERO {
            return None;
        }
        let graph = &mut self.graph;
        graph.section = "Rim";
        let mut pins = vec![
            ("color", graph.color("Rim colour", rim.color)),
            ("power", graph.number("Rim power", rim.power, (0.0, 20.0))),
            ("lift", graph.number("Rim lift", rim.lift, SIGNED)),
            ("lighting_mix", graph.number("Rim lighting mix", rim.lighting_mix, SHARE)),
        ];
        pins.extend(rim.mask.as_ref().map(|image| ("mask", graph.texture("Rim mask", image, &self.motion))));
        if let Some(image) = matcap {
            let color = graph.color("Matcap colour", rim.matcap.color);
            let texel = graph.matcap(image, self.normal.clone());
            pins.push(("matcap", graph.times("matcap", color, Some(texel))));
        }
        let light = graph.add("rim", "mtoon_rim", pins.into_iter().chain(self.normal.clone()));
        graph.note("rim", "The rim and the matcap are added on the lit and the shaded side alike.");
        Some(light)
    }

    fn emission(&mut self, Lit { emission, emission_strength, .. }: &Lit) -> Option<Input> {
        if emission.color == Vec3::ZERO {
            return None;
        }
        let graph = &mut self.graph;
        graph.section = "Emission";
        let (glow, _) = graph.paint("Emission", emission, &self.motion);
        let strength = Some(*emission_strength).filter(|&strength| strength != 1.0);
        let strength = strength.map(|strength| graph.number("Emission strength", strength, (0.0, 10.0)));
        Some(graph.times("strong emission", glow, strength))
    }

    fn outline(&mut self, outline: &Outline, surface: Input, mut pins: Pins) {
        let graph = &mut self.graph;
        graph.section = "Outline";
        let mut color = graph.color("Outline colour", outline.color);
        if outline.lighting_mix > 0.0 {
            let mix = graph.number("Outline lighting mix", outline.lighting_mix, SHARE);
            let pins = [("color", color), ("surface", surface), ("lighting_mix", mix)];
            color = graph.add("ink", "mtoon_line_color", pins);
        }
        pins.extend([("color", color), ("direction", graph.add("authored normal", "normal", []))]);
        graph.note(
            "authored normal",
            "MToon pushes the line along these. Unwire them to close gaps at hard edges.",
        );
        let width = graph.number("Outline width", outline.width, (0.0, 0.02));
        let note = if outline.is_on_screen {
            let pixels = graph.add("screen width", "mtoon_screen_width", [("width", width)]);
            pins.extend([("thin_beyond", output(&pixels, "thin_beyond")), ("width", pixels)]);
            "The outline width is a share of the picture's height."
        } else {
            pins.extend([("units", choice("world")), ("width", width)]);
            "The outline width is in metres, whatever the model's scale."
        };
        pins.extend(
            outline.mask.as_ref().map(|mask| ("mask", graph.mask("Outline mask", mask, Motion::STILL))),
        );
        graph.add("outline", "outline_hull", pins);
        graph.note("outline", note);
    }
}
