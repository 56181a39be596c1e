//! @title Ramp
//! @keywords gradient, color ramp, stops, palette, lookup

/// Turns an amount into a colour by stops. Hard stops make flat, anti-aliased bands, and soft stops
/// blend from the stop before. Past either end, the end's colour holds.
/// @in value = context.n_dot_l
/// @in stops = Ramp([(0.0, "#5b4b8a", Hard), (0.15, "#c77d9b", Hard), (0.5, "#ffe3c2", Hard)])
/// @in softness = 0 in 0..0.5  Widens every hard edge.
fn node_ramp(value: f32, stops: Ramp, softness: f32) -> ColorAndAlpha {
    return split_alpha(read_ramp(stops, value, max(softness, pixel_change(value))));
}
