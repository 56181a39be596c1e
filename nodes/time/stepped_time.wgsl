//! @title Stepped time
//! @keywords on twos, frame rate, stop motion, hold, posterize time

struct SteppedTime {
    /// In seconds.
    out: f32,
    frame: f32,
}

/// Time that holds still between drawings, as in animation by hand.
/// @in rate = 12 in 0..30  Drawings a second. 0 holds the first.
/// @in seconds = context.seconds
fn node_stepped_time(rate: f32, seconds: f32) -> SteppedTime {
    let drawing = drawing_at(seconds, rate);
    return SteppedTime(drawing / select(rate, 1.0, rate == 0.0), drawing);
}
