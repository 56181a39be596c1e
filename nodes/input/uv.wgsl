//! @title UV
//! @keywords texture coordinate, texcoord, uv2, second uv
//! @meshless 1

alias UvSet = i32;
const UV_1: UvSet = 0;
const UV_2: UvSet = 1;
const UV_3: UvSet = 2;
const UV_4: UvSet = 3;

/// One of the four sets of texture coordinates. 0, 0 is the top left of an image, and what a missing set gives.
/// @in layer = 1  Which set, in the order of the model's file.
/// @in context = context
fn node_uv(layer: UvSet, context: Context) -> vec2f {
    var sets = array(context.uv, context.uv_2, context.uv_3, context.uv_4);
    return sets[layer];
}
