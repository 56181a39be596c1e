//! @title Bands
//! @keywords posterize, quantize, steps, levels

/// Rounds an amount from 0 to 1 into equal, anti-aliased bands. The first is 0 and the last is 1.
/// @in value = context.n_dot_l
/// @in count = 3 in 2..12
fn node_bands(value: f32, count: f32) -> f32 {
    let bands = max(round(count), 2.0);
    return band_index(value, bands) / (bands - 1.0);
}
