//! @title Time
//! @keywords seconds, clock, animate

/// The time in seconds, times a speed.
/// @in speed = 1 in -4..4
/// @in seconds = context.seconds
fn node_time(speed: f32, seconds: f32) -> f32 {
    return speed * seconds;
}
