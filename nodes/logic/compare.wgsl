//! @title Compare
//! @keywords greater than, less than, equal, if, comparison

alias Relation = i32;
const RELATION_GREATER: Relation = 0;
const RELATION_AT_LEAST: Relation = 1;
const RELATION_LESS: Relation = 2;
const RELATION_AT_MOST: Relation = 3;
const RELATION_EQUAL: Relation = 4;
const RELATION_UNEQUAL: Relation = 5;

/// 1 if a stands in this relation to b, else 0. For an edge that shows, Threshold is smoother.
/// @in a = 0
/// @in is = greater
/// @in b = 0.5
/// @in tolerance = 0.001 in 0..0.5  How near counts as equal.
fn node_compare(a: f32, is: Relation, b: f32, tolerance: f32) -> f32 {
    var answers = array(a > b, a >= b, b > a, b >= a, tolerance >= abs(a - b), abs(a - b) > tolerance);
    return f32(answers[is]);
}
