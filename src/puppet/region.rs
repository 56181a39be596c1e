//! Booleans and triangles of flat regions. A region is a list of loops, anticlockwise around what they hold.

use glam::Vec2;
use i_overlay::core::fill_rule::FillRule;
use i_overlay::core::overlay_rule::OverlayRule;
use i_overlay::float::single::SingleFloatOverlay;
use spade::{ConstrainedDelaunayTriangulation, Point2, Triangulation};

use super::outline::edges;

pub type Loops = Vec<Vec<Vec2>>;

fn overlay(a: &[Vec<Vec2>], b: &[Vec<Vec2>], rule: OverlayRule) -> Loops {
    let [a, b] = [a, b].map(|loops| {
        loops.iter().map(|points| bytemuck::cast_slice::<_, [f32; 2]>(points).to_vec()).collect::<Vec<_>>()
    });
    a.overlay(&b, rule, FillRule::NonZero).into_iter().flatten().map(bytemuck::cast_vec).collect()
}

/// All that any of the parts holds and no hole does, in loops that cross neither themselves nor each other.
pub fn union(parts: &[Vec<Vec2>], holes: &[Vec<Vec2>]) -> Loops {
    overlay(parts, holes, OverlayRule::Difference)
}

pub fn intersection(a: &[Vec<Vec2>], b: &[Vec<Vec2>]) -> Loops {
    overlay(a, b, OverlayRule::Intersect)
}

pub fn contains(loops: &[Vec<Vec2>], point: Vec2) -> bool {
    let is_crossed = |[a, b]: &[Vec2; 2]| {
        (a.y > point.y) != (b.y > point.y) && ((*b - *a).perp_dot(point - *a) > 0.0) == (b.y > a.y)
    };
    loops.iter().flat_map(|points| edges(points)).filter(is_crossed).count() % 2 == 1
}

/// Constrained Delaunay triangles over the loops' points and then the inner ones, which it also returns, without
/// repeats. `None` if the loops cross.
pub fn triangulate(loops: &[Vec<Vec2>], inner: &[Vec2]) -> Option<(Vec<Vec2>, Vec<[usize; 3]>)> {
    let points = loops.iter().flatten().chain(inner);
    let vertices = points
        .map(|point| spade::mitigate_underflow(Point2::new(f64::from(point.x), f64::from(point.y))))
        .collect();
    let (mut sides, mut is_crossed) = (Vec::new(), false);
    for count in loops.iter().map(Vec::len) {
        let first = sides.len();
        sides.extend((0..count).map(|index| [first + index, first + (index + 1) % count]));
    }
    let cut = ConstrainedDelaunayTriangulation::<Point2<f64>>::try_bulk_load_cdt(vertices, sides, |_| {
        is_crossed = true
    })
    .ok()?;
    // From outside, each side that is crossed leads in or out.
    let mut is_inside = vec![None; cut.num_all_faces()];
    let mut pending: Vec<_> = cut.convex_hull().map(|edge| (edge.rev(), false)).collect();
    while let Some((edge, was_inside)) = pending.pop() {
        if let Some(face) = edge.face().as_inner().filter(|face| is_inside[face.index()].is_none()) {
            let own = *is_inside[face.index()].insert(was_inside != edge.is_constraint_edge());
            pending.extend([edge.next(), edge.prev()].map(|side| (side.rev(), own)));
        }
    }
    let inside = cut.inner_faces().filter(|face| is_inside[face.index()] == Some(true));
    let triangles = inside.map(|face| face.vertices().map(|vertex| vertex.index())).collect();
    let points =
        cut.vertices().map(|vertex| Vec2::new(vertex.position().x as f32, vertex.position().y as f32));
    (!is_crossed).then(|| (points.collect(), triangles))
}
