//! @title Key light override
//! @keywords fake light, light direction, fixed light, camera light, headlight
//! @meshless camera, world

alias T = f32;

alias Anchor = i32;
const ANCHOR_CAMERA: Anchor = 0;
const ANCHOR_WORLD: Anchor = 1;
const ANCHOR_HEAD: Anchor = 2;

struct OverriddenLight {
    out: T,
    /// The unit direction to the new light, in world space.
    direction: vec3f,
}

/// Works out all that is wired in as if the key light came from elsewhere, so that a character keeps its best light
/// in every shot.
/// @in shading = context.half_lambert
/// @in space = camera  What the light is fixed to. 0, 0 is from the camera, from +Z, or from in front of the face.
/// @in yaw = -40 in -180..180  In degrees.
/// @in pitch = 35 in -90..90
/// @in amount = 1 in 0..1  0 is the real light.
/// @in cast_shadows = false  Keeps the shadows of the real light, which then fall from another side.
/// @in context = context
fn node_key_light_override(
    shading: T,
    space: Anchor,
    yaw: f32,
    pitch: f32,
    amount: f32,
    cast_shadows: bool,
    context: Context,
) -> OverriddenLight {
    let angles = radians(vec2f(yaw, pitch));
    let own = vec3f(sin(angles.x) * cos(angles.y), sin(angles.y), cos(angles.x) * cos(angles.y));
    let of_head = head_frame(context) * own;
    let of_camera = (vec4f(own, 0.0) * context.camera).xyz;
    let wanted = select(select(own, of_camera, space == ANCHOR_CAMERA), of_head, space == ANCHOR_HEAD);
    let direction = unit(mix(context_light(context), wanted, amount));
    var relit = context;
    relit.lights.key.direction = direction;
    relit.lights.key.visibility = mix(context_shadow(context), 1.0, select(amount, 0.0, cast_shadows));
    return OverriddenLight(read_graph(shading, relit), direction);
}
