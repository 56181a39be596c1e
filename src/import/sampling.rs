//! The nodes that read an image: its UV set, then the animation, its transform and its wrap.

use glam::{BVec2, Vec2};

use super::graph::{Graph, choice, float, output, pair};
use super::recipe::{Animation, Image, Mask, Paint, Transform};
use crate::document::Name;
use crate::look::Input;
use crate::value::{Texture, Value, Wrap};

/// Further than any texture coordinate goes.
const UNBOUNDED: f32 = 1e6;

pub type Pins = Vec<(&'static str, Input)>;

/// The pins of `animate_uv` but its UV, for a material whose images move.
#[derive(Default)]
pub struct Motion(Option<Pins>);

impl Motion {
    pub const STILL: &Self = &Self(None);

    pub fn new(graph: &mut Graph, Animation { scroll, spin, mask }: &Animation) -> Self {
        if (*scroll, *spin) == (Vec2::ZERO, 0.0) {
            return Self::default();
        }
        graph.section = "UV animation";
        let mut pins = vec![
            ("scroll", graph.parameter("Scroll speed", Value::Vec2((*scroll).into()))),
            ("spin", graph.number("Rotation speed", *spin, (-7.0, 7.0))),
        ];
        pins.extend(mask.as_ref().map(|mask| ("mask", graph.mask("Animation mask", mask, Self::STILL))));
        Self(Some(pins))
    }
}

impl Graph {
    /// The colour and its image as parameters, and their product. Also a wire from the image's node.
    pub fn paint(&mut self, name: &str, paint: &Paint, motion: &Motion) -> (Input, Option<Input>) {
        let color = self.color(&format!("{name} colour"), paint.color);
        let texel = paint.image.as_ref().map(|image| self.texture(&format!("{name} texture"), image, motion));
        (self.times(&name.to_lowercase(), color, texel.clone()), texel)
    }

    pub fn texture(&mut self, name: &str, image: &Image, motion: &Motion) -> Input {
        let pins = self.image_pins(name, image, false, motion);
        self.add(&name.to_lowercase(), "texture", pins)
    }

    pub fn mask(&mut self, name: &str, mask: &Mask, motion: &Motion) -> Input {
        self.channel(name, &mask.image, mask.channel, motion)
    }

    pub fn channel(&mut self, name: &str, image: &Image, channel: &str, motion: &Motion) -> Input {
        let mut pins = self.image_pins(name, image, true, motion);
        pins.push(("channel", choice(channel)));
        self.add(&name.to_lowercase(), "lightmap_channel", pins)
    }

    /// `normal` is the pin of that name, if it is wired.
    pub fn matcap(&mut self, image: &Image, normal: Pins) -> Input {
        let name = "Matcap texture";
        let map = ("map", self.map(name, image, false));
        if image.transform == Transform::NONE && image.wrap[0] == image.wrap[1] {
            return self.add(&name.to_lowercase(), "matcap", normal.into_iter().chain([map]));
        }
        let place = self.add("matcap place", "matcap", normal.into_iter().chain([map.clone()]));
        let uv = self.transformed(Some(output(&place, "uv")), image.transform);
        let uv = self.wrapped(uv, image);
        self.add(&name.to_lowercase(), "texture", on_uv(uv).chain([map]))
    }

    /// The pins `map` and, unless the first set will do, `uv`.
    pub fn image_pins(&mut self, name: &str, image: &Image, is_data: bool, motion: &Motion) -> Pins {
        let mut uv = (image.uv_set > 1).then(|| self.uv_set(image.uv_set));
        if let Some(pins) = &motion.0 {
            uv = Some(self.add("animation", "animate_uv", on_uv(uv).chain(pins.clone())));
        }
        let uv = self.transformed(uv, image.transform);
        on_uv(self.wrapped(uv, image)).chain([("map", self.map(name, image, is_data))]).collect()
    }

    fn map(&mut self, name: &str, image: &Image, is_data: bool) -> Input {
        let wrap = [Wrap::Repeat, Wrap::Mirror].into_iter().find(|wrap| image.wrap.contains(wrap));
        let texture = Texture {
            // No slot, or the model's image would win over the one that the artist edits.
            slot: Some(Name::default()),
            source: Some(image.source.clone()),
            data: Some(is_data),
            wrap: Some(wrap.unwrap_or(Wrap::Clamp)),
            filter: Some(image.filter),
        };
        self.parameter(name, Value::Texture(texture.into()))
    }

    fn uv_set(&mut self, set: u8) -> Input {
        self.add("uv", "uv", [("layer", choice(&set.to_string()))])
    }

    fn transformed(&mut self, mut uv: Option<Input>, transform: Transform) -> Option<Input> {
        let Transform { mut scale, rotation, offset } = transform;
        if rotation != 0.0 {
            uv = self.tiled(uv, std::mem::replace(&mut scale, Vec2::ONE), Vec2::ZERO);
            let pins = [("angle", float(-rotation.to_degrees())), ("center", pair(Vec2::ZERO))];
            uv = Some(self.add("turn", "rotate_uv", on_uv(uv).chain(pins)));
        }
        self.tiled(uv, scale, offset)
    }

    fn tiled(&mut self, uv: Option<Input>, scale: Vec2, offset: Vec2) -> Option<Input> {
        if (scale, offset) == (Vec2::ONE, Vec2::ZERO) {
            return uv;
        }
        Some(self.add("tile", "tile", on_uv(uv).chain([("scale", pair(scale)), ("offset", pair(offset))])))
    }

    /// A look's texture has one wrap. Where glTF gives each axis its own, nodes do the stricter one.
    fn wrapped(&mut self, uv: Option<Input>, image: &Image) -> Option<Input> {
        if image.wrap[0] == image.wrap[1] {
            return uv;
        }
        let mut uv = uv.unwrap_or_else(|| self.uv_set(1));
        let is_clamped = image.wrap.contains(&Wrap::Clamp);
        let axis =
            BVec2::from(image.wrap.map(|wrap| wrap == if is_clamped { Wrap::Clamp } else { Wrap::Mirror }));
        if !is_clamped {
            let mirrored = self.add("mirrored", "ping_pong", [("value", uv.clone())]);
            uv = self.add("mirror one axis", "mix", [("a", uv), ("b", mirrored), ("t", pair(axis.into()))]);
        }
        // Half a texel in, the filter does not reach round to the far side.
        let low = Vec2::select(axis, 0.5 / image.size.as_vec2(), Vec2::splat(-UNBOUNDED));
        Some(self.add(
            "clamp one axis",
            "clamp",
            [("value", uv), ("low", pair(low)), ("high", pair(1.0 - low))],
        ))
    }
}

fn on_uv(uv: Option<Input>) -> impl Iterator<Item = (&'static str, Input)> {
    uv.map(|uv| ("uv", uv)).into_iter()
}
