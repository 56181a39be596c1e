//! Values as RON, in look files and in the defaults of node files.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};

use super::{Blending, Color, Curve, Filter, Ramp, Stop, Texture, Value, Wrap};
use crate::document::ron::{self, RawValue, quote};
use crate::document::{Name, Source};

#[derive(Deserialize)]
#[serde(rename = "Value", deny_unknown_fields)]
enum Spelled {
    Bool(bool),
    Float(f32),
    Vec2(f32, f32),
    Vec3(f32, f32, f32),
    Vec4(f32, f32, f32, f32),
    Color(String),
    LinearColor(f32, f32, f32, f32),
    Choice(Name),
    Texture {
        slot: Option<Name>,
        path: Option<String>,
        data: Option<bool>,
        wrap: Option<Wrap>,
        filter: Option<Filter>,
    },
    Ramp(Vec<(f32, StopColor, Blending)>),
    Curve(Vec<[f32; 2]>),
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "a stop's colour is \"#rrggbb\" or linear (r, g, b, a)")]
enum StopColor {
    Hex(String),
    Linear(f32, f32, f32, f32),
}

fn finite<const N: usize>(numbers: [f32; N]) -> Result<[f32; N], String> {
    match numbers.iter().find(|number| !number.is_finite()) {
        Some(number) => Err(format!("{number} is not a finite number")),
        None => Ok(numbers),
    }
}

impl Value {
    /// Reads a value that stands in `file`, to which a texture's path is relative.
    pub fn from_ron(text: &str, file: &Source) -> Result<Self, String> {
        let spelled = ron::parse(text).map_err(|error| match text.trim() {
            bare if bare.parse::<f32>().is_ok() => format!("a number is written as Float({bare})"),
            bare if bare.starts_with("\"#") => format!("a colour is written as Color({bare})"),
            _ => ron::describe(&error.code),
        })?;
        Ok(match spelled {
            Spelled::Bool(on) => Self::Bool(on),
            Spelled::Float(x) => Self::Float(finite([x])?[0]),
            Spelled::Vec2(x, y) => Self::Vec2(finite([x, y])?),
            Spelled::Vec3(x, y, z) => Self::Vec3(finite([x, y, z])?),
            Spelled::Vec4(x, y, z, w) => Self::Vec4(finite([x, y, z, w])?),
            Spelled::Color(hex) => Self::Color(hex.parse()?),
            Spelled::LinearColor(r, g, b, a) => Self::Color(Color::Linear(finite([r, g, b, a])?)),
            Spelled::Choice(option) => Self::Choice(option),
            Spelled::Texture { slot, path, data, wrap, filter } => {
                let source = path.filter(|path| !path.is_empty()).map(|path| file.resolve(&path));
                Self::Texture(Box::new(Texture { slot, source, data, wrap, filter }))
            }
            Spelled::Curve(points) => Self::Curve(Curve::new(points)?),
            Spelled::Ramp(stops) => {
                let stops = stops.into_iter().map(|(position, color, blending)| {
                    let color = match color {
                        StopColor::Hex(hex) => hex.parse()?,
                        StopColor::Linear(r, g, b, a) => Color::Linear(finite([r, g, b, a])?),
                    };
                    Ok(Stop { position: finite([position])?[0], color, blending })
                });
                Self::Ramp(Ramp::new(stops.collect::<Result<_, String>>()?)?)
            }
        })
    }

    /// Spells the value on one line. `path_of` gives the path to write for a texture's file.
    pub fn to_ron(&self, path_of: &dyn Fn(&Source) -> String) -> String {
        match self {
            Self::Bool(on) => format!("Bool({on})"),
            Self::Float(x) => format!("Float({x:?})"),
            Self::Vec2(numbers) => format!("Vec2{}", tuple(numbers)),
            Self::Vec3(numbers) => format!("Vec3{}", tuple(numbers)),
            Self::Vec4(numbers) => format!("Vec4{}", tuple(numbers)),
            Self::Color(Color::Linear(numbers)) => format!("LinearColor{}", tuple(numbers)),
            Self::Color(color) => format!("Color(\"{}\")", color.hex()),
            Self::Choice(option) => format!("Choice({})", quote(option)),
            Self::Texture(texture) => {
                let fields = [
                    texture.slot.as_ref().map(|slot| format!("slot: {}", quote(slot))),
                    texture.source.as_ref().map(|source| format!("path: {}", quote(&path_of(source)))),
                    texture.data.map(|data| format!("data: {data}")),
                    texture.wrap.map(|wrap| format!("wrap: {wrap:?}")),
                    texture.filter.map(|filter| format!("filter: {filter:?}")),
                ];
                format!("Texture({})", fields.into_iter().flatten().collect::<Vec<_>>().join(", "))
            }
            Self::Curve(curve) => {
                format!(
                    "Curve([{}])",
                    curve.points().iter().map(|point| tuple(point)).collect::<Vec<_>>().join(", ")
                )
            }
            Self::Ramp(ramp) => {
                let stops = ramp.stops().iter().map(|stop| {
                    let color = match &stop.color {
                        Color::Linear(numbers) => tuple(numbers),
                        color => quote(&color.hex()),
                    };
                    format!("({:?}, {color}, {:?})", stop.position, stop.blending)
                });
                format!("Ramp([{}])", stops.collect::<Vec<_>>().join(", "))
            }
        }
    }

    /// Reads the short form of a numeric value: `0.5`, `1,0,0`, `#rrggbb` or `true`.
    pub fn from_short(text: &str) -> Result<Self, String> {
        let text = text.trim();
        if text.starts_with('#') {
            return text.parse().map(Self::Color);
        }
        if let Ok(on) = text.to_lowercase().parse() {
            return Ok(Self::Bool(on));
        }
        let numbers: Result<Vec<f32>, _> = text.split(',').map(|part| part.trim().parse()).collect();
        match numbers.as_deref() {
            Ok(&[x]) => Ok(Self::Float(finite([x])?[0])),
            Ok(&[x, y]) => finite([x, y]).map(Self::Vec2),
            Ok(&[x, y, z]) => finite([x, y, z]).map(Self::Vec3),
            Ok(&[x, y, z, w]) => finite([x, y, z, w]).map(Self::Vec4),
            _ => Err(format!("{text:?} is not a number, x,y,z, #rrggbb, true or false")),
        }
    }
}

/// A texture's path is left as it is written, for the document to resolve.
impl<'de> Deserialize<'de> for Value {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let text = Box::<RawValue>::deserialize(from)?;
        Self::from_ron(text.get_ron(), &Source::Builtin(String::new())).map_err(de::Error::custom)
    }
}

impl Serialize for Value {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let text = self.to_ron(&|source| source.path().to_string_lossy().into_owned());
        RawValue::from_ron(&text).map_err(ser::Error::custom)?.serialize(to)
    }
}

/// As `"#rrggbb"`, where a field can only hold a colour.
impl<'de> Deserialize<'de> for Color {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let text = String::deserialize(from)?;
        Self::from_hex_or_transparent(&text).map_err(de::Error::custom)
    }
}

impl Serialize for Color {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        self.hex().serialize(to)
    }
}

fn tuple(numbers: &[f32]) -> String {
    format!("({})", numbers.iter().map(|number| format!("{number:?}")).collect::<Vec<_>>().join(", "))
}
