/// A smooth line through points, which never overshoots them. Past either end, the end's height holds.
#[derive(Clone, Debug, PartialEq)]
pub struct Curve(Vec<[f32; 2]>);

impl Curve {
    pub const MOST_POINTS: usize = 64;
    /// Keeps every coefficient finite.
    const FARTHEST: f32 = 1e6;

    pub fn new(mut points: Vec<[f32; 2]>) -> Result<Self, String> {
        if !(1..=Self::MOST_POINTS).contains(&points.len()) {
            return Err(format!("a curve has 1 to {} points, not {}", Self::MOST_POINTS, points.len()));
        }
        if !points.as_flattened().iter().all(|number| number.abs() <= Self::FARTHEST) {
            return Err(format!("a curve's points are numbers within ±{}", Self::FARTHEST));
        }
        points.sort_by(|a, b| a[0].total_cmp(&b[0]));
        Ok(Self(points))
    }

    pub fn points(&self) -> &[[f32; 2]] {
        &self.0
    }

    /// What each point adds to the height, as the prelude's `curve_rise` takes it: the coefficients of a cubic
    /// from its constant up, and then where that starts and one over its width.
    pub fn rises(&self) -> impl Iterator<Item = [[f32; 4]; 2]> {
        let later = (1..self.0.len()).map(|index| {
            let (width, rise) = self.step(index);
            let [start, end] = [index - 1, index].map(|at| self.slope(at) * width);
            let cubic = [0.0, start, 3.0 * rise - 2.0 * start - end, start + end - 2.0 * rise];
            [cubic, [self.0[index - 1][0], width.recip(), 0.0, 0.0]]
        });
        std::iter::once([[self.0[0][1], 0.0, 0.0, 0.0], [0.0; 4]]).chain(later)
    }

    pub fn height_at(&self, x: f32) -> f32 {
        let rise = |[[a, b, c, d], [start, per_width, ..]]: [[f32; 4]; 2]| {
            let t = ((x - start) * per_width).clamp(0.0, 1.0);
            a + t * (b + t * (c + t * d))
        };
        self.rises().map(rise).sum()
    }

    /// The width and the rise from the point before.
    fn step(&self, index: usize) -> (f32, f32) {
        let ([x0, y0], [x1, y1]) = (self.0[index - 1], self.0[index]);
        ((x1 - x0).max(1e-6), y1 - y0)
    }

    /// The harmonic mean of the slopes on both sides, and level at a peak (Fritsch and Butland).
    fn slope(&self, index: usize) -> f32 {
        let [before, after] = [index.max(1), (index + 1).min(self.0.len() - 1)].map(|at| {
            let (width, rise) = self.step(at);
            rise / width
        });
        if before * after > 0.0 { 2.0 * before * after / (before + after) } else { 0.0 }
    }
}
