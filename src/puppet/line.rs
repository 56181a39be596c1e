//! A stroke's line as a ribbon, with round joins and ends.

use glam::Vec2;

use super::relief::Sheet;

/// The cosine of the sharpest bend that is mitred.
const SMOOTH: f32 = 0.85;

pub fn add(sheet: &mut Sheet<'_>, points: &[Vec2], is_closed: bool, half_width: f32, tolerance: f32) {
    let mut points = points.to_vec();
    let is_same = |a: &Vec2, b: &Vec2| a.distance_squared(*b) < tolerance * tolerance / 16.0;
    points.dedup_by(|a, b| is_same(a, b));
    while is_closed && points.len() > 1 && is_same(&points[0], &points[points.len() - 1]) {
        points.pop();
    }
    let count = points.len();
    let sides = if is_closed && count > 2 { count } else { count.saturating_sub(1) };
    let way = |side: usize| {
        (side < sides)
            .then(|| (points[if side + 1 == count { 0 } else { side + 1 }] - points[side]).normalize())
    };
    let (mut into, mut last) = (way(count.wrapping_sub(1)), None);
    for step in 0..=sides {
        let Some(&point) = points.get(if step == count { 0 } else { step }) else { return };
        let out = way(if step == count { 0 } else { step });
        let mut rung = |across: Vec2, is_joined: bool| {
            let own = sheet.next_index();
            [across, -across].into_iter().for_each(|side| sheet.add(point + side * half_width, Vec2::ZERO));
            if let Some(last) = last.replace(own).filter(|_| is_joined) {
                sheet.indices.extend_from_slice(&[last, last + 1, own + 1, last, own + 1, own]);
            }
        };
        match into.zip(out).filter(|(into, out)| into.dot(*out) > SMOOTH) {
            Some((into, out)) => rung((into + out).perp() / (1.0 + into.dot(out)), true),
            None => {
                into.into_iter().for_each(|into| rung(into.perp(), true));
                out.into_iter().for_each(|out| rung(out.perp(), false));
                if step < count {
                    add_disc(sheet, point, half_width, tolerance);
                }
            }
        }
        into = out;
    }
}

fn add_disc(sheet: &mut Sheet<'_>, center: Vec2, radius: f32, tolerance: f32) {
    let count = (4.0 * (radius / tolerance).sqrt()).clamp(8.0, 48.0) as u32;
    let (first, step) = (sheet.next_index(), Vec2::from_angle(std::f32::consts::TAU / count as f32));
    let spokes = std::iter::successors(Some(Vec2::X * radius), |spoke| Some(step.rotate(*spoke)));
    spokes.take(count as usize).for_each(|spoke| sheet.add(center + spoke, Vec2::ZERO));
    sheet.indices.extend((2..count).flat_map(|corner| [first, first + corner - 1, first + corner]));
}
