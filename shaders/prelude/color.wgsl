// Colour spaces and channels.

alias Channel = i32;
const CHANNEL_RED: Channel = 0;
const CHANNEL_GREEN: Channel = 1;
const CHANNEL_BLUE: Channel = 2;
const CHANNEL_ALPHA: Channel = 3;

fn pick_channel(texel: vec4f, channel: Channel) -> f32 {
    let red_or_green = select(texel.r, texel.g, channel == CHANNEL_GREEN);
    let blue_or_alpha = select(texel.b, texel.a, channel == CHANNEL_ALPHA);
    return select(red_or_green, blue_or_alpha, channel >= CHANNEL_BLUE);
}

fn luminance(color: Color) -> f32 {
    return dot(color, vec3f(0.2126, 0.7152, 0.0722));
}

fn brightest_channel(color: Color) -> f32 {
    return max(color.r, max(color.g, color.b));
}

fn encode_srgb(color: Color) -> vec3f {
    let curved = 1.055 * pow(max(color, vec3f(1e-6)), vec3f(1.0 / 2.4)) - 0.055;
    return select(curved, 12.92 * color, color <= vec3f(0.0031308));
}

fn decode_srgb(encoded: vec3f) -> Color {
    let curved = pow(max((encoded + 0.055) / 1.055, vec3f(1e-6)), vec3f(2.4));
    return select(curved, encoded / 12.92, encoded <= vec3f(0.04045));
}

/// Of the encoded colour, as in a colour picker. The hue is in turns.
fn to_hsv(color: Color) -> vec3f {
    let c = encode_srgb(max(color, vec3f(0.0)));
    let value = brightest_channel(c);
    let chroma = value - min(c.r, min(c.g, c.b));
    let sixths = (c.gbr - c.brg) / max(chroma, 1e-9) + vec3f(0.0, 2.0, 4.0);
    let hue = select(select(sixths.z, sixths.y, value == c.g), sixths.x, value == c.r);
    return vec3f(fract(hue / 6.0), chroma / max(value, 1e-9), value);
}

fn from_hsv(hsv: vec3f) -> Color {
    let from_peak = 6.0 * abs(fract(hsv.x - vec3f(0.0, 1.0, 2.0) / 3.0 + 0.5) - 0.5);
    return decode_srgb(max(hsv.z, 0.0) * (1.0 - saturate(hsv.y) * saturate(from_peak - 1.0)));
}

/// Björn Ottosson's OKLab, in which equal steps look equal.
fn to_oklab(color: Color) -> vec3f {
    let cones = color * mat3x3f(
        0.4122214708, 0.5363325363, 0.0514459929,
        0.2119034982, 0.6806995451, 0.1073969566,
        0.0883024619, 0.2817188376, 0.6299787005,
    );
    return (sign(cones) * pow(max(abs(cones), vec3f(1e-30)), vec3f(1.0 / 3.0))) * mat3x3f(
        0.2104542553, 0.7936177850, -0.0040720468,
        1.9779984951, -2.4285922050, 0.4505937099,
        0.0259040371, 0.7827717662, -0.8086757660,
    );
}

fn from_oklab(lab: vec3f) -> Color {
    let roots = lab * mat3x3f(
        1.0, 0.3963377774, 0.2158037573,
        1.0, -0.1055613458, -0.0638541728,
        1.0, -0.0894841775, -1.2914855480,
    );
    let color = (roots * roots * roots) * mat3x3f(
        4.0767416621, -3.3077115913, 0.2309699292,
        -1.2684380046, 2.6097574011, -0.3413193965,
        -0.0041960863, -0.7034186147, 1.7076147010,
    );
    return max(color, vec3f(0.0));
}
