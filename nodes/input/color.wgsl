//! @title Colour
//! @keywords color, constant, rgb, hex

/// A colour, to share between several pins.
/// @in value = #ff8a65
fn node_color(value: vec4f) -> ColorAndAlpha {
    return split_alpha(value);
}
