//! A face map from masks that were painted for a few light angles.

mod blend;
mod files;
mod nesting;
mod reading;

use std::path::PathBuf;

pub use files::{in_counting_order, list};
pub use reading::Lit;

use super::{FaceMap, Sweep};
use crate::document::{Problem, Progress, Source};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Masks {
    pub files: Vec<PathBuf>,
    /// Degrees from the front, one for each file. `None` spreads them evenly over the sweep.
    pub angles: Option<Vec<f32>>,
    pub sweep: Sweep,
    /// `None` tells it from the files.
    pub lit: Option<Lit>,
    /// Whether an order that is plainly a slip is reported, and not put right.
    pub keeps_order: bool,
}

struct Mask {
    file: Source,
    width: usize,
    /// How lit each pixel is, row by row.
    levels: Vec<u8>,
}

fn is_lit(level: &u8) -> bool {
    *level >= 128
}

impl Mask {
    fn lit_area(&self) -> usize {
        self.levels.iter().filter(|level| is_lit(level)).count()
    }
}

impl Masks {
    /// The map's `inputs` are the files in the order of rising angle.
    pub fn bake(&self, progress: &Progress) -> Result<FaceMap, Vec<Problem>> {
        let (angles, files): (Vec<f32>, Vec<PathBuf>) = self.by_angle()?.into_iter().unzip();
        let mut warnings = Vec::new();
        let mut masks = reading::read(&files, self.lit, &mut warnings)?;
        progress.reach(0.3)?;
        if !self.keeps_order {
            nesting::put_in_order(&mut masks, &mut warnings);
        }
        nesting::nest(&mut masks, &mut warnings)?;
        warnings.extend(self.lost_ends(&masks, &angles));
        let left = blend::blend(&masks, &angles, self.sweep, &mut warnings, progress)?;
        let inputs = masks.into_iter().map(|mask| mask.file).collect();
        Ok(FaceMap { left, right: None, sweep: self.sweep, paint: None, warnings, inputs })
    }

    fn by_angle(&self) -> Result<Vec<(f32, PathBuf)>, Problem> {
        let (count, end) = (self.files.len(), self.sweep.degrees());
        if count < 2 {
            return Err(Problem::new(format!("a face map needs at least 2 masks, and has {count}")));
        }
        let angles = self.angles.clone().unwrap_or_else(|| self.sweep.even_angles(count));
        if angles.len() != count {
            return Err(Problem::new(format!(
                "{count} masks need {count} angles, and have {}",
                angles.len()
            )));
        }
        let mut pairs: Vec<_> = angles.into_iter().zip(self.files.clone()).collect();
        if let Some((angle, file)) = pairs.iter().find(|(angle, _)| !(0.0..=end).contains(angle)) {
            let message = format!("its angle, {angle}°, is outside the sweep from 0° to {end}°");
            return Err(Problem::new(message).in_file(file.display()));
        }
        pairs.sort_by(|a, b| a.0.total_cmp(&b.0));
        Ok(pairs)
    }

    /// At the sweep's very ends the node ignores the map.
    fn lost_ends(&self, masks: &[Mask], angles: &[f32]) -> impl Iterator<Item = Problem> {
        let (first, last, end) = (&masks[0], &masks[masks.len() - 1], self.sweep.degrees());
        let advice = "if it was painted for another angle, give the masks their angles";
        let front = (angles[0] == 0.0 && !first.levels.iter().all(is_lit))
            .then(|| first.file.problem(format!("has shadow at 0°, where a face is all lit; {advice}")));
        let back = (angles.last() == Some(&end) && last.levels.iter().any(is_lit))
            .then(|| last.file.problem(format!("has light at {end}°, where a face is all dark; {advice}")));
        front.into_iter().chain(back)
    }
}
