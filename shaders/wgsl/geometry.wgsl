// The geometry buffer: the depth, normals and ids of the nearest surface, for nodes that look at other pixels.
// All zeros is the background.

@group(0) @binding(1) var geometry_buffer: texture_2d<u32>;

fn pack_direction(v: vec3f) -> u32 {
    let flat = v.xy / max(abs(v.x) + abs(v.y) + abs(v.z), 1e-18);
    let folded = (1.0 - abs(flat.yx)) * select(vec2f(-1.0), vec2f(1.0), flat >= vec2f(0.0));
    return pack2x16snorm(select(flat, folded, v.z < 0.0));
}

@fragment
fn geometry_fragment_main(in: Varyings, @builtin(front_facing) front: bool) -> @location(0) vec4u {
    let context = make_context(in, front, in.clip.xy / max(frame.geometry_scale, 1.0) + frame.tile_offset);
    let across = dpdx(in.position);
    let down = dpdy(in.position);
    let face = cross(down / max(length(down), 1e-18), across / max(length(across), 1e-18));
    let painted = u32(round(255.0 * saturate(painted_region(context))));
    if is_hole(context) {
        discard;
    }
    let id = vec2u(context.model_id);
    return vec4u(bitcast<u32>(context_depth(context)), pack_direction(context.normal), pack_direction(face), (id.x << 20u) | (id.y << 8u) | painted);
}

fn painted_region(context: Context) -> f32 {
    return 0.0;
}

fn host_geometry(pixel: vec2f) -> Geometry {
    let scale = max(frame.geometry_scale, 1.0);
    // Beyond the picture's edge, the same part of the nearest pixel.
    let inside = clamp(floor(pixel), vec2f(0.0), frame.picture_size - 1.0) + fract(pixel);
    let texel = clamp(floor((inside - frame.tile_offset) * scale), vec2f(0.0), vec2f(textureDimensions(geometry_buffer) - 1u));
    let stored = textureLoad(geometry_buffer, vec2i(texel), 0);
    let depth = select(bitcast<f32>(stored.x), FAR, stored.w == 0u);

    let projection = frame.projection;
    let on_screen = (((texel + 0.5) / scale + frame.tile_offset) / frame.picture_size - 0.5) * vec2f(2.0, -2.0);
    // The background's point lies beyond `FAR`, so that its depth comes out as exactly that, however it is rounded.
    let away = select(depth, 2.0 * FAR, stored.w == 0u);
    let seen = on_screen * select(away, 1.0, is_orthographic()) / vec2f(projection[0].x, projection[1].y);
    let camera = transpose(mat3x3f(frame.view[0].xyz, frame.view[1].xyz, frame.view[2].xyz));
    return Geometry(
        frame.camera_position + camera * vec3f(seen, -away),
        depth,
        select(from_octahedron(unpack2x16snorm(stored.y)), camera[2], stored.w == 0u),
        select(from_octahedron(unpack2x16snorm(stored.z)), camera[2], stored.w == 0u),
        vec3f(vec3u(stored.w >> 20u, (stored.w >> 8u) & 4095u, stored.w & 255u)),
    );
}
