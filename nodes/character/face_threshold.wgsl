//! @title Face threshold
//! @keywords sdf, face map, face shadow, anime

alias Sweep = i32;
const SWEEP_TO_180: Sweep = 0;
const SWEEP_TO_90: Sweep = 1;
const SWEEP_FROM_60_TO_120: Sweep = 2;

alias Sides = i32;
const SIDES_MIRRORED: Sides = 0;
const SIDES_RED_AND_GREEN: Sides = 1;

/// 1 where a face is lit, by a map in which each texel holds the light angle at which it falls into
/// shadow. The map is painted for light from the character's left. Normals play no part.
/// @in map = Texture(slot: "face_map", data: true) else 0.5
/// @in channel = red  The channel of a mirrored map.
/// @in sides = mirrored  Mirrored needs UVs symmetric about u = 0.5. Red and green hold light from the left and the right.
/// @in sweep = to_180  The light's angle from the front at which the whole face is dark. From 60 to 120 is lilToon's scale.
/// @in offset = 0 in -1..1  Above 0, the shadow comes earlier.
/// @in softness = 0 in 0..0.5
/// @in swap_sides = false  For a map painted for light from the right.
/// @in invert = false  For a map in which dark texels stay lit longest.
/// @in shadow = 1 in 0..1  Wire in Cast shadow, and keep the face from shadowing itself.
/// @in uv = context.uv
/// @in light = context.light
/// @in forward = context.head_forward
/// @in up = context.head_up
/// @in context = context
fn node_face_threshold(
    map: Texture,
    channel: Channel,
    sides: Sides,
    sweep: Sweep,
    offset: f32,
    softness: f32,
    swap_sides: bool,
    invert: bool,
    shadow: f32,
    uv: vec2f,
    light: vec3f,
    forward: vec3f,
    up: vec3f,
    context: Context,
) -> f32 {
    let head = head_light(light, forward, up, context);
    let from_left = head.from_left != swap_sides;

    let here = read_texture(map, uv);
    let opposite = read_texture(map, vec2f(1.0 - uv.x, uv.y));
    let mirrored = vec2f(pick_channel(here, channel), pick_channel(opposite, channel));
    let stored = select(mirrored, here.rg, sides == SIDES_RED_AND_GREEN);
    let limits = select(stored, 1.0 - stored, invert);
    // Each side's slope is taken before one is chosen, or the switch itself would show as an edge.
    let change = select(pixel_change(limits.y), pixel_change(limits.x), from_left);

    var sweeps = array(0.5 - 0.5 * head.facing, saturate(1.0 - head.facing), 0.5 - head.facing);
    let angle = sweeps[sweep] * head.guard + offset;
    let lit = blend_step(select(limits.y, limits.x, from_left), angle, max(softness, change));
    return select(select(lit, 0.0, angle >= 1.0 - 1e-6), 1.0, angle <= 1e-6) * clean_step(shadow, 0.5, 0.0);
}
