//! @title Blend
//! @keywords layer, blend mode, multiply, screen, overlay, soft light, dodge, burn, photoshop

alias BlendMode = i32;
const MODE_NORMAL: BlendMode = 0;
const MODE_MULTIPLY: BlendMode = 1;
const MODE_SCREEN: BlendMode = 2;
const MODE_OVERLAY: BlendMode = 3;
const MODE_SOFT_LIGHT: BlendMode = 4;
const MODE_HARD_LIGHT: BlendMode = 5;
const MODE_DARKEN: BlendMode = 6;
const MODE_LIGHTEN: BlendMode = 7;
const MODE_DODGE: BlendMode = 8;
const MODE_BURN: BlendMode = 9;
const MODE_ADD: BlendMode = 10;
const MODE_SUBTRACT: BlendMode = 11;
const MODE_DIFFERENCE: BlendMode = 12;
const MODE_EXCLUSION: BlendMode = 13;
const MODE_HUE: BlendMode = 14;
const MODE_COLOR: BlendMode = 15;

fn hard_light(under: vec3f, over: vec3f) -> vec3f {
    return select(1.0 - 2.0 * (1.0 - under) * (1.0 - over), 2.0 * under * over, over <= vec3f(0.5));
}

fn soft_light(under: vec3f, over: vec3f) -> vec3f {
    let lifted = select(sqrt(under), ((16.0 * under - 12.0) * under + 4.0) * under, under <= vec3f(0.25));
    return under + (2.0 * over - 1.0) * select(lifted - under, under * (1.0 - under), over <= vec3f(0.5));
}

/// The hue of one encoded colour with the lightness of another, and with the chroma of either.
fn recoloured(under: vec3f, over: vec3f, keeps_chroma: bool) -> vec3f {
    let kept = to_oklab(decode_srgb(under));
    let taken = to_oklab(decode_srgb(over)).yz;
    let hue = taken * length(kept.yz) / max(length(taken), 1e-3);
    return encode_srgb(from_oklab(vec3f(kept.x, select(taken, hue, keeps_chroma))));
}

/// Lays one colour over another as a paint program does: in sRGB values from 0 to 1, by the usual modes.
/// @in base = #ff8a65
/// @in layer = #8f86c9
/// @in mode = multiply
/// @in opacity = 1 in 0..1
fn node_blend(base: Color, layer: Color, mode: BlendMode, opacity: f32) -> Color {
    let a = saturate(encode_srgb(base));
    let b = saturate(encode_srgb(layer));
    var mixed = b;
    switch mode {
        case MODE_MULTIPLY: { mixed = a * b; }
        case MODE_SCREEN: { mixed = a + b - a * b; }
        case MODE_OVERLAY: { mixed = hard_light(b, a); }
        case MODE_SOFT_LIGHT: { mixed = soft_light(a, b); }
        case MODE_HARD_LIGHT: { mixed = hard_light(a, b); }
        case MODE_DARKEN: { mixed = min(a, b); }
        case MODE_LIGHTEN: { mixed = max(a, b); }
        case MODE_DODGE: { mixed = a / max(1.0 - b, vec3f(1e-6)); }
        case MODE_BURN: { mixed = 1.0 - (1.0 - a) / max(b, vec3f(1e-6)); }
        case MODE_ADD: { mixed = a + b; }
        case MODE_SUBTRACT: { mixed = a - b; }
        case MODE_DIFFERENCE: { mixed = abs(a - b); }
        case MODE_EXCLUSION: { mixed = a + b - 2.0 * a * b; }
        case MODE_HUE, MODE_COLOR: { mixed = recoloured(a, b, mode == MODE_HUE); }
        default: {}
    }
    return decode_srgb(mix(a, saturate(mixed), saturate(opacity)));
}
