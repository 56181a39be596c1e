// The pass of `outline_hull`.

/// Pushes the model outwards. Only its back faces are drawn, so they show as a line around it.
@vertex
fn outline_vertex_main(vertex: Vertex) -> Varyings {
    var out = place_vertex(vertex);
    let hull = look_hull(vertex_context(out, displaced_smooth_normal(vertex)));
    let width = max(hull.width, 0.0) * max(hull.mask, 0.0);
    let world_width = select(0.0, width, hull.units == UNITS_WORLD);
    let pixel_width = (width - world_width) * frame.picture_size.y / 1080.0;

    let outwards = unit(hull.direction);
    let seen = (frame.view * vec4f(out.position + hull.offset + world_width * outwards, 1.0)).xyz;
    // Along the view ray, so that the offset hides inner lines and leaves the silhouette alone.
    let away = select(seen / max(-seen.z, 1e-12), vec3f(0.0, 0.0, -1.0), is_orthographic());
    // A hull that barely comes through the surface beside a crease would show as a broken hairline.
    let pixel_size = 2.0 * out.clip.w / (frame.projection[1].y * frame.picture_size.y);
    let clip = frame.projection * vec4f(seen + (hull.depth_offset + pixel_width * pixel_size) * away, 1.0);

    let facing = (frame.view * vec4f(outwards, 0.0)).xyz;
    let on_screen = unit(vec3f(facing.xy, 0.0)).xy;
    let thins = hull.thin_beyond > 0.0 && !is_orthographic();
    let reach = select(clip.w, min(clip.w, hull.thin_beyond), thins);
    // However large the offset, the hull stays this side of the far plane.
    let depth = min(clip.z, 0.999999 * clip.w);
    out.clip = vec4f(clip.xy + on_screen * 2.0 * pixel_width / frame.picture_size * reach, depth, clip.w);
    // The line is drawn where this is above 0. Where the surface faces the camera, neighbours are pushed in opposite
    // directions on screen, and the triangles that this turns over would show as specks.
    out.stroke.x = select(0.0, select(0.9 - facing.z, 1.0, world_width > 0.0), width > 0.0 && any(outwards != vec3f(0.0)));
    return out;
}

fn shade_outline(context: Context, has_line: f32) -> vec4f {
    let cutout = look_cutout(context);
    let ink = look_ink(context);
    if saturate(cutout.alpha) < cutout.cutoff || has_line <= 0.0 {
        discard;
    }
    return vec4f(max(ink.color, vec3f(0.0)), 1.0) * saturate(ink.alpha);
}

@fragment
fn outline_fragment_main(in: Varyings) -> @location(0) vec4f {
    return shade_outline(unshadowed_context(in), in.stroke.x);
}
