//! @title Skew and enlarge
//! @keywords shear, lean, stretch, squash, deform, skew x, skew y, enlarge z

alias HeightAxis = i32;
const HEIGHT_Y: HeightAxis = 0;
const HEIGHT_Z: HeightAxis = 1;
const HEIGHT_X: HeightAxis = 2;

struct Skewed {
    offset: vec3f,
    normal: vec3f,
}

/// Moves the model's top and leaves its bottom where it is. Wire both outputs to Displacement.
/// @in skew_x = 0.2 in -2..2  How far the top moves along the first other axis, in the model's units.
/// @in skew_y = 0 in -2..2  Along the second.
/// @in enlarge = 0 in -1..2  How much higher it gets. It stops just short of flat.
/// @in height = y  The model's axis that is its height.
/// @in normal = context.normal
/// @in context = context
fn node_skew(skew_x: f32, skew_y: f32, enlarge: f32, height: HeightAxis, normal: vec3f, context: Context) -> Skewed {
    let up = select(select(vec3f(0.0, 1.0, 0.0), vec3f(0.0, 0.0, 1.0), height == HEIGHT_Z), vec3f(1.0, 0.0, 0.0), height == HEIGHT_X);
    let first = select(vec3f(1.0, 0.0, 0.0), vec3f(0.0, 1.0, 0.0), height == HEIGHT_X);
    let span = dot(context.model_high - context.model_low, up);
    let top_moves = skew_x * first + skew_y * (1.0 - up - first) + max(enlarge, -0.999 * span) * up;
    let slope = select(top_moves / max(span, 1e-18), vec3f(0.0), span <= 0.0);
    let moved = (context.model * vec4f(slope, 0.0)).xyz;
    // The world's gradient of the height in the model, by which a shear turns normals.
    let rise = vec3f(
        dot(up, to_model(vec3f(1.0, 0.0, 0.0), context)),
        dot(up, to_model(vec3f(0.0, 1.0, 0.0), context)),
        dot(up, to_model(vec3f(0.0, 0.0, 1.0), context)),
    );
    let above = dot(context_model_position(context) - context.model_low, up);
    return Skewed(moved * above, unit(normal - rise * dot(moved, normal) / (1.0 + dot(slope, up))));
}
