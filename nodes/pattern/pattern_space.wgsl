//! @title Pattern space
//! @keywords screen space, uv space, object space, coordinates, shower door
//! @meshless screen, uv

alias Canvas = i32;
const CANVAS_SCREEN: Canvas = 0;
const CANVAS_UV: Canvas = 1;
const CANVAS_FOLLOW: Canvas = 2;

struct PatternSpace {
    /// In pixels, for the At pin of a pattern.
    out: vec2f,
    /// The same over 1080, for a texture or for noise.
    unit: vec2f,
}

/// Where a pattern is drawn. On the screen it is even, but the model slides beneath it. In UV space it sticks to
/// the model, with the image 1080 pixels across. Follow lies flat on the screen, but moves and grows with the
/// model.
/// @in space = screen
/// @in scale = 1 in 0.1..8  Higher is finer.
/// @in uv = context.uv
/// @in context = context
fn node_pattern_space(space: Canvas, scale: f32, uv: vec2f, context: Context) -> PatternSpace {
    let middle = context.camera * (context.model * vec4f(0.5 * (context.model_low + context.model_high), 1.0));
    let size = pixel_size_at(-middle.z, context);
    let from_middle = (context.pixel - 0.5 * context.picture_size) * size - middle.xy * vec2f(1.0, -1.0);
    let own = select(uv, from_middle / context_model_size(context), space == CANVAS_FOLLOW);
    let at = select(1080.0 * own, context_screen_position(context), space == CANVAS_SCREEN) * scale;
    return PatternSpace(at, at / 1080.0);
}
