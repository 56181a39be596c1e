use serde::Deserialize;

use super::Color;

/// How a ramp arrives at a stop's colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum Blending {
    /// At once, at the stop.
    Hard,
    /// Evenly, all the way from the stop before.
    Soft,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stop {
    pub position: f32,
    pub color: Color,
    pub blending: Blending,
}

/// One or more colour stops, in rising order.
#[derive(Clone, Debug, PartialEq)]
pub struct Ramp(Vec<Stop>);

impl Ramp {
    pub const MOST_STOPS: usize = 64;

    pub fn new(mut stops: Vec<Stop>) -> Result<Self, String> {
        if !(1..=Self::MOST_STOPS).contains(&stops.len()) {
            return Err(format!("a ramp has 1 to {} stops, not {}", Self::MOST_STOPS, stops.len()));
        }
        stops.sort_by(|a, b| a.position.total_cmp(&b.position));
        Ok(Self(stops))
    }

    pub fn stops(&self) -> &[Stop] {
        &self.0
    }

    /// The middle and the width of the change to the stop at `index`.
    ///
    /// Hard and soft stops differ only in these numbers, so switching between them needs no new shader.
    pub fn transition(&self, index: usize) -> [f32; 2] {
        let stop = self.0[index];
        let start = match stop.blending {
            Blending::Soft if index > 0 => self.0[index - 1].position,
            _ => stop.position,
        };
        let width = (stop.position - start).min(f32::MAX);
        [stop.position - width / 2.0, width]
    }

    /// The linear colour at `x`, without anti-aliasing.
    pub fn color_at(&self, x: f32) -> [f32; 4] {
        let after = self.0.partition_point(|stop| stop.position <= x);
        let before = self.0[after.saturating_sub(1)];
        match self.0.get(after) {
            Some(next) if after > 0 && next.blending == Blending::Soft => {
                let t = (x - before.position) / (next.position - before.position);
                glam::Vec4::from(before.color.linear()).lerp(next.color.linear().into(), t).into()
            }
            _ => before.color.linear(),
        }
    }
}
