//! Looks that show a model's own data in place of its shading.

use std::str::FromStr;

use crate::document::Source;
use crate::look::{Look, LookFile};
use crate::model::About;
use crate::value::Attribute;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Channels {
    Rgb,
    Red,
    Green,
    Blue,
    Alpha,
}

impl Channels {
    pub const ALL: [Self; 5] = [Self::Rgb, Self::Red, Self::Green, Self::Blue, Self::Alpha];
}

/// Sets are numbered from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shown {
    Normals,
    Tangents,
    Uv(u8),
    Color(u8, Channels),
}

impl Shown {
    /// The name of the set, if a model does not have it.
    pub fn lacking_in(self, about: &About) -> Option<String> {
        match self {
            Self::Uv(set) if usize::from(set) > about.uv_sets.len() => Some(format!("UV set {set}")),
            Self::Color(set, _) if usize::from(set) > about.color_sets.len() => {
                Some(format!("colour set {set}"))
            }
            _ => None,
        }
    }

    pub fn look(self) -> Look {
        // Each has a node `shown`, and the pin of it that is the picture.
        let direction = |kind: &str| {
            format!(
                r#""data": (kind: "{kind}"), "shown": (kind: "remap", inputs: {{"value": Wire("data", "out")}}),"#
            )
        };
        let (nodes, pin) = match self {
            Self::Normals => (direction("normal"), "out"),
            Self::Tangents => (direction("tangent"), "out"),
            // u is red and v green, under a checker of 16 squares a side that shows stretch and seams.
            Self::Uv(set) => (
                format!(
                    r#""data": (kind: "uv", inputs: {{"layer": Choice("{set}")}}),
                    "within": (kind: "fraction", inputs: {{"value": Wire("data", "out")}}),
                    "tint": (kind: "add", inputs: {{"a": Wire("within", "out"), "b": Vec3(0.03, 0.03, 0.3)}}),
                    "angles": (kind: "multiply", inputs: {{"a": Wire("data", "out"), "b": Float(50.265482)}}),
                    "waves": (kind: "sine", inputs: {{"angle": Wire("angles", "out")}}),
                    "wave": (kind: "split", inputs: {{"value": Wire("waves", "out")}}),
                    "both": (kind: "multiply", inputs: {{"a": Wire("wave", "x"), "b": Wire("wave", "y")}}),
                    "square": (kind: "threshold", inputs: {{"value": Wire("both", "out"), "edge": Float(0.0)}}),
                    "level": (kind: "mix", inputs: {{"a": Float(0.55), "b": Float(1.0), "t": Wire("square", "out")}}),
                    "shown": (kind: "multiply", inputs: {{"a": Wire("tint", "out"), "b": Wire("level", "out")}}),"#
                ),
                "out",
            ),
            Self::Color(set, channels) => {
                let paint = format!(r#"(kind: "vertex_color", inputs: {{"layer": Choice("{set}")}}),"#);
                let split = || {
                    format!(
                        r#""data": {paint} "shown": (kind: "split", inputs: {{"value": Wire("data", "out")}}),"#
                    )
                };
                match channels {
                    Channels::Rgb => (format!(r#""shown": {paint}"#), "out"),
                    Channels::Alpha => (format!(r#""shown": {paint}"#), "alpha"),
                    Channels::Red => (split(), "x"),
                    Channels::Green => (split(), "y"),
                    Channels::Blue => (split(), "z"),
                }
            }
        };
        let text = format!(
            r#"Look(version: 1, nodes: {{{nodes}
                "surface": (kind: "surface", inputs: {{"color": Wire("shown", "{pin}")}}),
                "outline": (kind: "outline_hull"),
            }})"#
        );
        LookFile::parse(&text, Source::Builtin(String::new())).expect("it is well-formed").look
    }
}

impl FromStr for Shown {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let text = text.to_lowercase();
        let (name, channel) = text.split_once('.').unwrap_or((&text, "rgb"));
        let channels =
            ["rgb", "r", "g", "b", "a"].iter().position(|own| *own == channel).map(|at| Channels::ALL[at]);
        let set = |prefix: &str, most: u8| match name.strip_prefix(prefix)? {
            "" => Some(1),
            number => number.parse().ok().filter(|set| (1..=most).contains(set)),
        };
        let shown = match &*text {
            "normals" => Some(Self::Normals),
            "tangents" => Some(Self::Tangents),
            _ if name == text && name.starts_with("uv") => set("uv", Attribute::UV_SETS).map(Self::Uv),
            _ => set("color", Attribute::COLOR_SETS)
                .zip(channels)
                .map(|(set, channels)| Self::Color(set, channels)),
        };
        shown.ok_or_else(|| {
            "write normals, tangents, uv1 to uv4, or color1 to color8 with an optional .r, .g, .b or .a"
                .into()
        })
    }
}
