//! Smooth curves, for shapes and for paint.

use glam::Vec4;

/// A Catmull-Rom spline through points of up to four numbers, which are evenly spaced from `t` = 0 to 1.
pub fn spline<const N: usize>(points: &[[f32; N]], t: f32) -> Vec4 {
    let last = points.len() - 1;
    let point =
        |index: usize| Vec4::from_array(std::array::from_fn(|at| *points[index].get(at).unwrap_or(&0.0)));
    if t >= 1.0 {
        return point(last);
    }
    let along = t.max(0.0) * last as f32;
    let (index, t) = (along as usize, along.fract());
    let (from, to) = (point(index), point(index + 1));
    let chord = to - from;
    let leaving = if index == 0 { chord } else { (to - point(index - 1)) / 2.0 };
    let arriving = if index + 1 == last { chord } else { (point(index + 2) - from) / 2.0 };
    from + chord * (t * t * (3.0 - 2.0 * t)) + (leaving * (1.0 - t) - arriving * t) * (t * (1.0 - t))
}

/// 0 at `from` and 1 at `to`, which may be the lower.
pub fn ease(from: f32, to: f32, x: f32) -> f32 {
    let t = ((x - from) / (to - from)).clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}

/// 1 at `center`, and about a third at `width` from it.
pub fn bell(center: f32, width: f32, x: f32) -> f32 {
    let away = (x - center) / width;
    (-away * away).exp()
}

/// 0 at whole numbers and 1 halfway between them.
pub fn zigzag(x: f32) -> f32 {
    2.0 * (x - x.round()).abs()
}
