// What other pixels show. A function whose name starts with `host_` is supplied by the host, and stands here only
// so that a node file can be checked on its own.

/// The depth of the background.
const FAR: f32 = 1e15;

/// The nearest surface that writes depth, at one pixel.
struct Geometry {
    position: vec3f,
    depth: f32,
    normal: vec3f,
    /// Of the triangle itself.
    face_normal: vec3f,
    /// The numbers of the model and of its material, from 1 and 0 on the background; and the painted id, 0 to 255.
    id: vec3f,
}

/// `pixel` is in real pixels, and is kept within the picture.
fn host_geometry(pixel: vec2f) -> Geometry {
    return Geometry();
}

/// The scene before its screen effects, premultiplied.
fn host_picture(pixel: vec2f) -> vec4f {
    return vec4f();
}

/// The real pixel at a screen position. A large picture is drawn in tiles, which overlap by this reach.
fn within_reach(at: vec2f, context: Context) -> vec2f {
    let reach = vec2f(max(64.0 * pixel_scale(context), 2.0));
    return context.pixel + clamp(at * pixel_scale(context) - context.pixel, -reach, reach);
}

fn without_alpha(premultiplied: vec4f) -> Color {
    return premultiplied.rgb / max(premultiplied.a, 1e-6);
}

fn context_scene_color(context: Context) -> Color {
    return without_alpha(host_picture(context.pixel));
}

fn context_scene_alpha(context: Context) -> f32 {
    return host_picture(context.pixel).a;
}

/// 1 where there is a model.
fn context_scene_mask(context: Context) -> f32 {
    return min(host_geometry(context.pixel).id.x, 1.0);
}

/// One of the four pixels beside a screen position, `spacing` away and at least the next one.
fn neighbour(at: vec2f, index: i32, spacing: f32, context: Context) -> vec2f {
    let way = select(vec2f(1.0, 0.0), vec2f(0.0, 1.0), index >= 2) * select(1.0, -1.0, index % 2 == 1);
    return within_reach(at + way * max(spacing, 1.0 / pixel_scale(context)), context);
}

/// One of four points spread over a pixel, from its centre. Their mean smooths an edge that is read from elsewhere.
fn quarter_offset(index: i32) -> vec2f {
    return vec2f(f32(index % 2), f32(index / 2)) * 0.5 - 0.25;
}
