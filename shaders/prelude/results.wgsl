// What a look gives its passes. The members are pins of one node.

/// What a look gives the surface pass.
struct Surface {
    color: Color,
    alpha: f32,
    cutoff: f32,
    emission: Color,
}

/// The part of the surface that every pass obeys.
struct Cutout {
    alpha: f32,
    cutoff: f32,
}

/// What a look gives a pass of lines for each pixel.
struct Ink {
    color: Color,
    alpha: f32,
}

alias Units = i32;
const UNITS_PIXELS: Units = 0;
const UNITS_WORLD: Units = 1;

/// What a look gives the outline pass for each vertex.
struct Hull {
    width: f32,
    units: Units,
    mask: f32,
    depth_offset: f32,
    thin_beyond: f32,
    direction: vec3f,
    offset: vec3f,
}

/// What a look gives the pass of back-face lines for each vertex.
struct Pen {
    width: f32,
    antialias: bool,
}

/// What a look gives every pass for each vertex.
struct Displacement {
    offset: vec3f,
    normal: vec3f,
}

/// What a look gives the geometry pass.
struct Region {
    id: f32,
}

/// Where a jump flood starts.
struct Seed {
    mask: f32,
    width: f32,
    weight: f32,
}

/// What goes into a blur.
struct Glow {
    color: Color,
    threshold: f32,
    softness: f32,
}

/// What a look gives the finished picture.
struct Screen {
    color: Color,
    alpha: f32,
    lines: f32,
    line_color: Color,
    glow: Color,
}

struct ColorAndAlpha {
    out: Color,
    alpha: f32,
}

fn split_alpha(color: vec4f) -> ColorAndAlpha {
    return ColorAndAlpha(color.rgb, color.a);
}
