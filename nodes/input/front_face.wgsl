//! @title Front face
//! @keywords is front facing, backfacing, two sided, inside

/// 1 on the front of a triangle and 0 on its back, which shows unless the look culls it.
/// @in front = context.front
fn node_front_face(front: f32) -> f32 {
    return front;
}
