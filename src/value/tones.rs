//! Ramps from what a picture holds: its flat tones, and how its light is spread.

use glam::{Mat3, Vec3};

use super::{Blending, Color, Ramp, Stop};

/// Colours nearer than this in OKLab are one tone. It is about twice what the eye can just tell apart.
const SAME_TONE: f32 = 0.04;
/// A tone with less of the stroke than this is a line or the blur between two others.
const LEAST_SHARE: f32 = 0.04;
const MOST_TONES: usize = 8;
const BINS: usize = 256;

impl Ramp {
    /// The flat tones among the sRGB pixels along a stroke, darkest first, as hard bands from 0 to 1. Each is as
    /// wide as its share of the stroke.
    pub fn of_tones(pixels: &[[u8; 3]]) -> Option<Self> {
        let mut tones: Vec<(Vec3, Vec<[u8; 3]>)> = Vec::new();
        for &pixel in pixels {
            let lab = oklab(pixel);
            let distance = |tone: &(Vec3, Vec<_>)| tone.0.distance(lab);
            match tones
                .iter_mut()
                .filter(|tone| distance(tone) < SAME_TONE)
                .min_by(|a, b| distance(a).total_cmp(&distance(b)))
            {
                Some((mean, members)) => {
                    members.push(pixel);
                    *mean += (lab - *mean) / members.len() as f32;
                }
                None => tones.push((lab, vec![pixel])),
            }
        }
        tones.sort_by_key(|(_, members)| std::cmp::Reverse(members.len()));
        let largest = tones.first()?.1.len();
        tones.retain(|(_, members)| {
            members.len() == largest || members.len() as f32 >= LEAST_SHARE * pixels.len() as f32
        });
        tones.truncate(MOST_TONES);
        tones.sort_by(|a, b| a.0.x.total_cmp(&b.0.x));

        let (total, mut before) = (tones.iter().map(|(_, members)| members.len()).sum::<usize>(), 0);
        let stops = tones.iter_mut().map(|(_, members)| {
            // The median is the painted colour itself, which a mean would mix with the edges.
            let [r, g, b] = [0, 1, 2].map(|channel| {
                let middle = members.len() / 2;
                members.select_nth_unstable_by_key(middle, |pixel| pixel[channel]).1[channel]
            });
            let position = rounded(before as f32 / total as f32);
            before += members.len();
            Stop { position, color: Color::Hex([r, g, b, 255]), blending: Blending::Hard }
        });
        Self::new(stops.collect()).ok()
    }

    /// With its stops where they part these values into as many bands, with the least variance inside them.
    /// `None` if the values are too alike for that.
    pub fn fitted_to(&self, values: &[f32]) -> Option<Self> {
        let values = || values.iter().copied().filter(|value| value.is_finite());
        let [low, high] = [f32::min, f32::max].map(|pick| values().reduce(pick));
        let (low, step) = (low?, (high? - low?) / BINS as f32);
        let mut counts = [0.0; BINS];
        values().for_each(|value| counts[(((value - low) / step) as usize).min(BINS - 1)] += 1.0);
        let bins: Vec<(f64, f64)> = (0..).map(f64::from).zip(counts).filter(|bin| bin.1 > 0.0).collect();
        let starts = best_parts(&bins, self.stops().len())?;
        let mut stops = self.stops().to_vec();
        for (stop, &start) in stops.iter_mut().zip(&starts).skip(1) {
            // In the middle of any gap.
            stop.position = rounded(low + step * (bins[start - 1].0 + 1.0).midpoint(bins[start].0) as f32);
        }
        stops[0].position = stops[0].position.min(low.floor());
        Self::new(stops).ok()
    }
}

/// Where each of `parts` runs of bins starts, given each bin's place and count: Otsu's method for several classes.
fn best_parts(bins: &[(f64, f64)], parts: usize) -> Option<Vec<usize>> {
    let mut sums = vec![(0.0, 0.0)];
    bins.iter().for_each(|(place, count)| {
        sums.extend(sums.last().map(|sum| (sum.0 + count, sum.1 + place * count)))
    });
    let score = |from: usize, to: usize| (sums[to].1 - sums[from].1).powi(2) / (sums[to].0 - sums[from].0);
    // For each number of bins, the best score and starts with the parts so far.
    let mut best: Vec<Option<(f64, Vec<usize>)>> = vec![Some((0.0, Vec::new()))];
    for _ in 0..parts {
        let extended = |to: usize| {
            let earlier =
                best.iter().take(to).enumerate().filter_map(|(from, own)| Some((from, own.as_ref()?)));
            let scored = earlier.map(|(from, (sum, starts))| (sum + score(from, to), from, starts));
            scored
                .max_by(|a, b| a.0.total_cmp(&b.0))
                .map(|(sum, from, starts)| (sum, [starts, &[from][..]].concat()))
        };
        best = (0..=bins.len()).map(extended).collect();
    }
    best.pop()?.map(|(_, starts)| starts)
}

fn rounded(position: f32) -> f32 {
    (position * 1000.0).round() / 1000.0
}

/// Björn Ottosson's OKLab.
fn oklab([r, g, b]: [u8; 3]) -> Vec3 {
    const TO_CONES: Mat3 =
        Mat3::from_cols_array(&[0.41222, 0.2119, 0.0883, 0.53633, 0.6807, 0.28172, 0.05145, 0.1074, 0.62998]);
    const TO_LAB: Mat3 = Mat3::from_cols_array(&[
        0.21045, 1.978, 0.0259, 0.79362, -2.42859, 0.78277, -0.00407, 0.45059, -0.80868,
    ]);
    TO_LAB * (TO_CONES * Vec3::from_slice(&Color::Hex([r, g, b, 255]).linear())).map(f32::cbrt)
}
