//! @title Fog
//! @keywords haze, mist, aerial perspective, depth cue, distance

struct Fogged {
    out: Color,
    /// 0 in clear air, and 1 where only the fog shows.
    amount: f32,
}

/// Fades a colour into the fog with distance from the camera. As a screen effect it leaves the background alone.
/// @in color = #ffffff
/// @in fog = #c5d2f0
/// @in start = 2 in 0..50  The depth at which it begins, in world units.
/// @in end = 12 in 0..100  The depth from which nothing else shows.
/// @in steps = 0 in 0..12  From 2 up, the fog comes in that many flat layers.
/// @in depth = context.depth
fn node_fog(color: Color, fog: Color, start: f32, end: f32, steps: f32, depth: f32) -> Fogged {
    let even = (min(depth, 1e9) - start) / max(end - start, 1e-6);
    let count = max(round(steps), 2.0);
    let amount = select(saturate(even), band_index(even, count) / (count - 1.0), steps >= 1.5) * step(depth, 0.5 * FAR);
    return Fogged(mix(color, fog, amount), amount);
}
