// The key light's cast shadow.
//
// Each view of the light has two layers: the nearest surface, and the nearest back face. Surface that
// turns from the light is tested against the second, so a body is never in its own cast shadow. That
// keeps the terminator free of facets, and leaves light that wraps round the back alone.
//
// The costly loops test at their end. lavapipe runs all of the round in which a loop is left.

struct Shadows {
    /// From the world to the light's clip space. A lamp among the casters has six: +X, -X, +Y, -Y, +Z, -Z.
    views: array<mat4x4f, 6>,
    view_count: i32,
    /// A texel's size in the world, where clip w is 1.
    texel: f32,
    /// The map's size in texels.
    side: f32,
}

@group(3) @binding(0) var<uniform> shadows: Shadows;
@group(3) @binding(1) var shadow_map: texture_depth_2d_array;
@group(3) @binding(2) var shadow_sampler: sampler_comparison;

fn shadow_view(from_light: vec3f) -> i32 {
    let size = abs(from_light);
    let axis = select(select(2, 1, size.y >= size.z), 0, size.x >= max(size.y, size.z));
    return select(0, 2 * axis + i32(from_light[axis] < 0.0), shadows.view_count > 1);
}

/// Texture coordinates and depth.
fn map_point(clip: vec4f) -> vec3f {
    let seen = clip.xyz / max(clip.w, 1e-30);
    return vec3f(seen.xy * vec2f(0.5, -0.5) + 0.5, seen.z);
}

fn compare_shadow(uv: vec2f, layer: i32, depth: f32) -> f32 {
    return textureSampleCompareLevel(shadow_map, shadow_sampler, uv, layer, saturate(depth));
}

/// Three comparisons along a row of a tent.
fn tent_row(us: vec3f, weights: vec3f, v: f32, layer: i32, depth: f32) -> f32 {
    let left = compare_shadow(vec2f(us.x, v), layer, depth);
    let middle = compare_shadow(vec2f(us.y, v), layer, depth);
    return dot(weights, vec3f(left, middle, compare_shadow(vec2f(us.z, v), layer, depth)));
}

/// For a tent over 6 texels along one axis: the three places to read, and their weights.
fn tent_axis(coordinate: f32) -> mat2x3f {
    let corner = floor(coordinate * shadows.side + 0.5);
    let s = coordinate * shadows.side + 0.5 - corner;
    let weights = vec3f(4.0 - 3.0 * s, 7.0, 1.0 + 3.0 * s);
    return mat2x3f((corner + vec3f(-2.5, -0.5, 1.5) + vec3f(3.0 - 2.0 * s, 3.0 + s, s) / weights) / shadows.side, weights / 12.0);
}

/// A tent over 6 by 6 texels, which hides their steps, at each of eight points over about four pixels, which
/// keeps the edge smooth where texels are far smaller than pixels. `right` and `down` span one pixel.
fn filtered_shadow(center: vec3f, right: vec3f, down: vec3f, layer: i32) -> f32 {
    // Few pixels are near an edge, and five comparisons tell which.
    var probed = 0.0;
    for (var probe = 0; probe < 5; probe++) {
        let corner = select(vec2f(f32(probe & 1), f32(probe >> 1u)) * 3.5 - 1.75, vec2f(0.0), probe == 4);
        let offset = right * corner.x + down * corner.y;
        probed += compare_shadow(center.xy + offset.xy + sign(offset.xy) * 2.0 / shadows.side, layer, center.z + offset.z);
    }
    if probed == 0.0 || probed == 5.0 {
        return probed / 5.0;
    }

    var sum = 0.0;
    var tap = 0u;
    loop {
        // In four pairs, with no two in one row or column.
        let pair = tap >> 1u;
        let spread = vec2f(f32(pair) + 0.5, f32((pair * 3u + 5u) & 7u) - 3.5) * (0.5 - f32(tap & 1u));
        let point = center + right * spread.x + down * spread.y;
        let u = tent_axis(point.x);
        let v = tent_axis(point.y);
        sum += v[1].x * tent_row(u[0], u[1], v[0].x, layer, point.z);
        sum += v[1].y * tent_row(u[0], u[1], v[0].y, layer, point.z);
        sum += v[1].z * tent_row(u[0], u[1], v[0].z, layer, point.z);
        tap++;
        if tap == 8u {
            break;
        }
    }
    return sum / 8.0;
}

fn key_light_visibility(position: vec3f, normal: vec3f) -> f32 {
    let right = dpdx(position);
    let down = dpdy(position);
    let face = unit(cross(down / max(length(down), 1e-18), right / max(length(right), 1e-18)));
    let light = host_light(0, position).direction;
    let view = shadow_view(-light);
    let to_map = shadows.views[view];
    let texel = shadows.texel * abs((to_map * vec4f(position, 1.0)).w);

    // The change from one layer to the other is gradual, since a jump would show in the look's anti-aliasing.
    let facing = dot(face, light);
    let share_of_fronts = select(smoothstep(0.05, 0.25, dot(normal, light)), 0.0, facing < 0.1);
    let grazing = 1.0 - smoothstep(0.2, 0.45, dot(normal, light));
    var visible = 0.0;
    var backs = i32(share_of_fronts == 0.0);
    loop {
        // The filter must not reach across the layer's own surface: the lookup moves out from a front, and in from a back.
        // Anti-aliasing also looks a pixel beyond each triangle, which on a back is outside the body.
        let inwards = -normal * (2.0 + min(1.5 * min(length(right), length(down)) / texel, 12.0));
        let clearance = select(face * (0.5 + 2.5 * sqrt(max(1.0 - facing * facing, 0.0))), inwards, backs == 1);
        let slack = material.shadow_slack * select(grazing, 1.0, backs == 1);
        let clip = to_map * vec4f(position + texel * (clearance + 2.0 * light) + slack * light, 1.0);
        let center = map_point(clip);
        // Near a silhouette a pixel spans far more of the tangent plane than of the surface.
        let longest = texel * select(16.0, 3.0, backs == 1);
        let across = map_point(clip + to_map * vec4f(right * longest / max(length(right), longest), 0.0)) - center;
        let along = map_point(clip + to_map * vec4f(down * longest / max(length(down), longest), 0.0)) - center;
        let filtered = filtered_shadow(center, across, along, material.first_shadow_layer + 2 * view + backs);
        // Beside an edge, a back face that runs almost along the light can still cover some of the filter.
        let lit = select(filtered, saturate(1.6 * filtered), backs == 1);
        visible += select(1.0, lit, shadows.view_count > 0 && clip.w > 0.0) * select(share_of_fronts, 1.0 - share_of_fronts, backs == 1);
        if backs == 1 || share_of_fronts == 1.0 {
            break;
        }
        backs++;
    }
    return crisp_shadow(visible);
}
