//! @title Oscillate
//! @keywords pulse, blink, sine time, triangle wave, square wave, sawtooth, lfo

alias Waveform = i32;
const WAVEFORM_SINE: Waveform = 0;
const WAVEFORM_TRIANGLE: Waveform = 1;
const WAVEFORM_SQUARE: Waveform = 2;
const WAVEFORM_SAW: Waveform = 3;

/// Swings between low and high, starting at low.
/// @in shape = sine
/// @in rate = 1 in 0..8  Swings a second.
/// @in phase = 0 in 0..1  In swings.
/// @in low = 0
/// @in high = 1
/// @in seconds = context.seconds
fn node_oscillate(shape: Waveform, rate: f32, phase: f32, low: f32, high: f32, seconds: f32) -> f32 {
    let saw = fract(seconds * rate + phase);
    var shapes = array(0.5 - 0.5 * cos(TAU * saw), 1.0 - abs(2.0 * saw - 1.0), step(0.5, saw), saw);
    return mix(low, high, shapes[shape]);
}
