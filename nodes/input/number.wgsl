//! @title Number
//! @keywords float, constant, value, scalar

/// A number, to share between several pins.
/// @in value = 0.5
fn node_number(value: f32) -> f32 {
    return value;
}
