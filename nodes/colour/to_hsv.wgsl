//! @title To HSV
//! @keywords rgb to hsv, separate hsv, hue, saturation, value

struct Hsv {
    /// In turns, from red.
    hue: f32,
    saturation: f32,
    value: f32,
}

/// A colour's hue, saturation and value, as a colour picker shows them.
/// @in color = #ff8a65
fn node_to_hsv(color: Color) -> Hsv {
    let hsv = to_hsv(color);
    return Hsv(hsv.x, hsv.y, hsv.z);
}
