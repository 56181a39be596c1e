//! One drawn curve, which a file holds as SVG path data.

use std::fmt::Write;
use std::sync::Arc;

use glam::Vec2;
use kurbo::{Affine, BezPath, PathEl, Point, Shape as _};
use serde::{Deserialize, Serialize};

pub(super) const FARTHEST: f32 = 1e6;
const MOST_SEGMENTS: usize = 20_000;

/// One run of lines and cubics, closed or open. Cheap to clone.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[serde(try_from = "String", into = "String")]
pub struct Shape(Arc<BezPath>);

pub fn to_point(point: Vec2) -> Point {
    Point::new(point.x.into(), point.y.into())
}

pub fn to_vec2(point: Point) -> Vec2 {
    Vec2::new(point.x as f32, point.y as f32)
}

impl Shape {
    /// Its numbers are rounded as a file holds them, so that saving changes nothing.
    pub fn new(path: &BezPath) -> Result<Self, String> {
        let round = |point: Point| {
            Point::new((point.x * 1e3).round() / 1e3 + 0.0, (point.y * 1e3).round() / 1e3 + 0.0)
        };
        if path.iter().filter(|element| matches!(element, PathEl::MoveTo(_))).count() > 1 {
            return Err("a shape is one curve, so give each its own part".into());
        } else if path.elements().len() > MOST_SEGMENTS {
            return Err(format!("a shape has at most {MOST_SEGMENTS} segments"));
        }
        let mut rounded = BezPath::new();
        for segment in path.segments() {
            let cubic = segment.to_cubic();
            let points = [cubic.p0, cubic.p1, cubic.p2, cubic.p3].map(round);
            if !points
                .iter()
                .all(|point| point.x.abs() <= FARTHEST.into() && point.y.abs() <= FARTHEST.into())
            {
                return Err(format!("a shape's points are numbers within ±{FARTHEST}"));
            } else if points.iter().all(|point| *point == points[0]) {
                continue;
            } else if rounded.elements().is_empty() {
                rounded.move_to(points[0]);
            }
            match segment {
                kurbo::PathSeg::Line(_) => rounded.line_to(points[3]),
                _ => rounded.curve_to(points[1], points[2], points[3]),
            }
        }
        if rounded.elements().is_empty() {
            return Err("the shape is empty".into());
        } else if path.iter().any(|element| element == PathEl::ClosePath) {
            rounded.close_path();
        }
        Ok(Self(Arc::new(rounded)))
    }

    pub fn ellipse(center: Vec2, radii: Vec2) -> Result<Self, String> {
        let mut path = kurbo::Circle::new(Point::ZERO, 1.0).to_path(1e-3);
        path.apply_affine(
            Affine::translate(to_point(center).to_vec2())
                * Affine::scale_non_uniform(radii.x.into(), radii.y.into()),
        );
        Self::new(&path)
    }

    pub fn polygon(points: &[Vec2], is_closed: bool) -> Result<Self, String> {
        Self::new(&polyline(points, is_closed))
    }

    /// Curves with few points, which keep within `tolerance` of these and keep their corners.
    pub fn fitted(points: &[Vec2], is_closed: bool, tolerance: f32) -> Result<Self, String> {
        // kurbo's fit is meant for smooth input. On a polyline it wobbles.
        let fit = |corner: f32| {
            let curves = smoothed(points, is_closed, corner);
            let options = kurbo::simplify::SimplifyOptions::default().angle_thresh(0.05);
            Self::new(&kurbo::simplify::simplify_bezpath(curves.iter(), tolerance.into(), &options)).ok()
        };
        let is_near = |shape: &Self| {
            let sides = || super::outline::edges(points);
            let is_on =
                |point| sides().any(|side| super::outline::distance_to_edge(point, side) < 4.0 * tolerance);
            let own = shape.flattened(tolerance);
            own.array_windows().all(|[a, b]| is_on(*a) && is_on(a.midpoint(*b)))
        };
        [0.45, 0.3, 0.15]
            .into_iter()
            .filter_map(fit)
            .find(is_near)
            .map_or_else(|| Self::polygon(points, is_closed), Ok)
    }

    pub fn path(&self) -> &BezPath {
        &self.0
    }

    pub fn is_closed(&self) -> bool {
        self.0.elements().last() == Some(&PathEl::ClosePath)
    }

    /// Its lowest and highest corner.
    pub fn bounds(&self) -> [Vec2; 2] {
        let rect = self.0.bounding_box();
        [rect.origin(), Point::new(rect.x1, rect.y1)].map(to_vec2)
    }

    /// Where it would leave the limits or shrink to nothing, it stays as it is.
    pub fn transformed(&self, by: glam::Affine2) -> Self {
        Self::new(&(Affine::new(by.to_cols_array().map(f64::from)) * &*self.0))
            .unwrap_or_else(|_| self.clone())
    }

    /// A closed one does not repeat its first point.
    pub fn flattened(&self, tolerance: f32) -> Vec<Vec2> {
        let mut points = Vec::new();
        kurbo::flatten(self.0.iter(), tolerance.into(), |element| {
            points.extend(element.end_point().map(to_vec2))
        });
        points.dedup();
        if points.len() > 1 && self.is_closed() && points.first() == points.last() {
            points.pop();
        }
        points
    }
}

fn polyline(points: &[Vec2], is_closed: bool) -> BezPath {
    let elements = points
        .iter()
        .enumerate()
        .map(|(index, &point)| if index == 0 { PathEl::MoveTo } else { PathEl::LineTo }(to_point(point)));
    elements.chain((is_closed && !points.is_empty()).then_some(PathEl::ClosePath)).collect()
}

/// Cubics through the points, with no bend at those that turn by less than `corner` radians.
fn smoothed(points: &[Vec2], is_closed: bool, corner: f32) -> BezPath {
    let mut sides: Vec<[Vec2; 2]> = super::outline::edges(points).collect();
    sides.truncate(sides.len().saturating_sub((!is_closed).into()));
    sides.retain(|[a, b]| a != b);
    let mut path = polyline(&points[..points.len().min(1)], false);
    for (index, &[from, to]) in sides.iter().enumerate() {
        let handle = |[a, b]: [Vec2; 2], is_joined: bool| {
            let is_smooth = is_joined && (to - from).angle_to(b - a).abs() < corner;
            (to - from + if is_smooth { b - a } else { Vec2::ZERO }).normalize() * from.distance(to) / 3.0
        };
        let leaving = handle(sides[(index + sides.len() - 1) % sides.len()], is_closed || index > 0);
        let arriving = handle(sides[(index + 1) % sides.len()], is_closed || index + 1 < sides.len());
        path.curve_to(to_point(from + leaving), to_point(to - arriving), to_point(to));
    }
    path.extend((is_closed && !sides.is_empty()).then_some(PathEl::ClosePath));
    path
}

impl TryFrom<String> for Shape {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        Self::new(&BezPath::from_svg(&text).map_err(|error| format!("this is not SVG path data: {error}"))?)
    }
}

impl From<Shape> for String {
    fn from(shape: Shape) -> Self {
        let mut text = Self::new();
        for element in shape.0.iter() {
            _ = match element {
                PathEl::MoveTo(to) => write!(text, "M{},{}", to.x, to.y),
                PathEl::LineTo(to) => write!(text, " L{},{}", to.x, to.y),
                PathEl::CurveTo(a, b, to) => {
                    write!(text, " C{},{} {},{} {},{}", a.x, a.y, b.x, b.y, to.x, to.y)
                }
                PathEl::QuadTo(..) => unreachable!("a shape holds cubics in their place"),
                PathEl::ClosePath => write!(text, " Z"),
            };
        }
        text
    }
}
