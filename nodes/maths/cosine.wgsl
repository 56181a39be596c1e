//! @title Cosine
//! @keywords cos, wave

alias T = f32;

/// The cosine of an angle in radians.
/// @in angle = 0
fn node_cosine(angle: T) -> T {
    return cos(angle);
}
