// The pass of `back_face_lines`. WebGPU has no wide lines, so each edge of each triangle becomes a rectangle of two
// triangles, which the fragment stage rounds off. The compiler adds `CORNER_FLOATS`.

/// The mesh without indices: three vertices for each triangle.
@group(3) @binding(0) var<storage> corners: array<f32>;

fn two_floats(at: u32) -> vec2f {
    return vec2f(corners[at], corners[at + 1u]);
}

fn three_floats(at: u32) -> vec3f {
    return vec3f(two_floats(at), corners[at + 2u]);
}

fn read_corner(index: u32) -> Vertex {
    let at = index * CORNER_FLOATS;
    var vertex: Vertex;
    vertex.position = three_floats(at);
    vertex.normal = three_floats(at + 3u);
    vertex.smooth_normal = three_floats(at + 6u);
    vertex.uv = two_floats(at + 9u);
    vertex.color = vec4f(two_floats(at + 11u), two_floats(at + 13u));
    //each vertex.NAME = vec4f(two_floats(at + OFFSETu), two_floats(at + OFFSETu + 2u)).SWIZZLE;
    return vertex;
}

@vertex
fn lines_vertex_main(@builtin(vertex_index) index: u32) -> Varyings {
    let first = index / 18u * 3u;
    let edge = index / 6u % 3u;
    // The rectangle's corners 0, 1, 2 and 1, 2, 3.
    let corner = index % 6u - 2u * (index % 6u / 3u);
    let end = corner & 1u;
    let vertex = read_corner(first + (edge + end) % 3u);
    var out = place_vertex(vertex);
    let other = displaced(read_corner(first + (edge + 1u - end) % 3u)).clip;
    let third = displaced(read_corner(first + (edge + 2u) % 3u)).clip;
    let pen = look_pen(vertex_context(out, displaced_smooth_normal(vertex)));

    let forwards = 1.0 - 2.0 * f32(end);
    let here = pixel_of(out.clip);
    let run = (pixel_of(other) - here) * forwards;
    // Both ends must agree, and rounding could split them on a triangle that is seen edge-on.
    let start = select(pixel_of(other), here, end == 0u);
    let to_third = pixel_of(third) - start;
    let is_back = (run.x * to_third.y - run.y * to_third.x) * handedness() > 0.0;
    let is_drawn = is_back && min(out.clip.w, min(other.w, third.w)) > 0.0;

    let half = 0.5 * max(pen.width, 0.0) * frame.picture_size.y / 1080.0;
    let reach = vec2f(-forwards, select(-1.0, 1.0, corner >= 2u)) * (half + 1.0);
    let along = select(vec2f(1.0, 0.0), run / max(length(run), 1e-12), length(run) > 1e-6);
    let moved = (along * reach.x + vec2f(-along.y, along.x) * reach.y) * vec2f(2.0, -2.0) / frame.picture_size;
    // Times w, so that it comes out even across the screen.
    let place = (reach + vec2f(-0.5 * forwards * length(run), 0.0)) * out.clip.w;
    out.stroke = vec4f(place, 0.5 * length(run), select(-half, half, pen.antialias));
    out.clip = select(vec4f(0.0, 0.0, -1.0, 1.0), out.clip + vec4f(moved * out.clip.w, 0.0, 0.0), is_drawn);
    return out;
}

@fragment
fn lines_fragment_main(in: Varyings) -> @location(0) vec4f {
    let context = unshadowed_context(in);
    let cutout = look_cutout(context);
    let ink = look_line_ink(context);
    let place = abs(in.stroke.xy * in.clip.w);
    let away = length(vec2f(max(place.x - in.stroke.z, 0.0), place.y));
    let half = abs(in.stroke.w);
    let blended = saturate(half - away + 0.5) - saturate(-half - away + 0.5);
    let cover = select(f32(away < half), blended, in.stroke.w > 0.0) * material_coverage(context);
    if saturate(cutout.alpha) < cutout.cutoff || cover <= 0.0 {
        discard;
    }
    return vec4f(max(ink.color, vec3f(0.0)), 1.0) * cover * saturate(ink.alpha);
}
