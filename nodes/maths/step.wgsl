//! @title Step
//! @keywords hard threshold, greater

alias T = f32;

/// 0 below the edge and 1 from it up, for each component. For an edge that shows, Threshold is smoother.
/// @in edge = 0.5
/// @in value = 0
fn node_step(edge: T, value: T) -> T {
    return step(edge, value);
}
