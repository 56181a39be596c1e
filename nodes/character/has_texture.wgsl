//! @title Has texture
//! @keywords slot filled, has map, is assigned

/// 1 if the slot holds an image, else 0. One look can then treat a face, which has a face map, apart from the rest.
/// @in map = Texture(slot: "face_map", data: true) else -1
fn node_has_texture(map: Texture) -> f32 {
    return step(-0.5, read_table(map, vec2f(0.5)).r);
}
