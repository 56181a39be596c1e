//! @title Tangent of an angle
//! @keywords tan, trigonometry

alias T = f32;

/// The tangent of an angle in radians.
/// @in angle = 0
fn node_angle_tangent(angle: T) -> T {
    let run = cos(angle);
    return sin(angle) / select(run, T(1e-12), run == T(0.0));
}
