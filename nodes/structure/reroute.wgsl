//! @title Reroute
//! @keywords redirect, dot, elbow, knot, pin

alias T = f32;

/// A bend in a wire, which costs nothing. Double-click a wire to add one.
/// @in value = 0
fn node_reroute(value: T) -> T {
    return value;
}
