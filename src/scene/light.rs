use glam::Vec3;
use indexmap::IndexMap;
use serde::{Deserialize, Deserializer, Serialize};

use super::Bearing;
use crate::compile::MOST_LIGHTS;
use crate::document::Name;
use crate::document::fields::{finite, is_default, unique, within};
use crate::mesh::Bounds;
use crate::value::Color;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
pub enum LightKind {
    #[default]
    Directional,
    Point,
    Spot,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct Light {
    pub kind: LightKind,
    #[serde(skip_serializing_if = "is_default")]
    pub hidden: bool,
    /// Where a directional light comes from. A spot light shines the same way.
    pub from: Bearing,
    pub color: Color,
    #[serde(deserialize_with = "not_negative")]
    pub intensity: f32,
    #[serde(deserialize_with = "finite", skip_serializing_if = "is_default")]
    pub position: Vec3,
    /// The distance at which a point or spot light has faded out. 0 is never.
    #[serde(deserialize_with = "not_negative", skip_serializing_if = "is_default")]
    pub range: f32,
    /// The degrees across a spot light's cone.
    #[serde(deserialize_with = "cone_angle")]
    pub angle: f32,
    /// The outer share of that angle, over which it fades.
    #[serde(deserialize_with = "share")]
    pub softness: f32,
}

impl Default for Light {
    fn default() -> Self {
        Self {
            kind: LightKind::Directional,
            hidden: false,
            from: Bearing { yaw: -40.0, pitch: 35.0 },
            color: Color::WHITE,
            intensity: 1.0,
            position: Vec3::ZERO,
            range: 0.0,
            angle: 45.0,
            softness: 0.2,
        }
    }
}

impl Light {
    /// The same light as another kind. One that gains a position stands where its light came from.
    pub fn as_kind(self, kind: LightKind, models: Bounds) -> Self {
        match (self.is_lamp(), kind) {
            (false, LightKind::Point | LightKind::Spot) => {
                // A spot needs room for its cone to take in the models.
                let distance = models.radius * if kind == LightKind::Spot { 2.2 } else { 1.1 };
                Self {
                    kind,
                    position: models.center + self.from.direction() * distance,
                    range: 6.0 * models.radius,
                    ..self
                }
            }
            _ if kind == self.kind || self.kind != LightKind::Point => Self { kind, ..self },
            _ => Self { kind, from: Bearing::of(self.position - models.center), ..self },
        }
    }

    /// Whether it has a position.
    pub fn is_lamp(&self) -> bool {
        self.kind != LightKind::Directional
    }
}

/// Light from all round, for the looks that read it.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct Ambient {
    pub sky: Color,
    pub ground: Color,
}

impl Default for Ambient {
    fn default() -> Self {
        let black = Color::Hex([0, 0, 0, 255]);
        Self { sky: black, ground: black }
    }
}

fn not_negative<'de, D: Deserializer<'de>>(from: D) -> Result<f32, D::Error> {
    within(from, "a number from 0 up", |number| number >= 0.0)
}

fn cone_angle<'de, D: Deserializer<'de>>(from: D) -> Result<f32, D::Error> {
    within(from, "an angle from 1 to 179", |degrees| (1.0..=179.0).contains(&degrees))
}

fn share<'de, D: Deserializer<'de>>(from: D) -> Result<f32, D::Error> {
    within(from, "a number from 0 to 1", |number| (0.0..=1.0).contains(&number))
}

pub(super) fn few<'de, D: Deserializer<'de>>(from: D) -> Result<IndexMap<Name, Light>, D::Error> {
    let lights: IndexMap<Name, Light> = unique(from)?;
    let count = lights.values().filter(|light| !light.hidden).count();
    if count > MOST_LIGHTS {
        let message = format!("there are {count} lights, and the limit is {MOST_LIGHTS}");
        return Err(serde::de::Error::custom(message));
    }
    Ok(lights)
}
