//! @title Stipple
//! @keywords dots, pointillism, spray, grain

/// 1 on scattered dots, which get more and larger as the tone darkens.
/// @in tone = context.half_lambert  0 is nearly solid ink, and 1 is bare paper.
/// @in spacing = 7 in 2..64  In pixels of a picture 1080 high.
/// @in at = context.screen_position
fn node_stipple(tone: f32, spacing: f32, at: vec2f) -> f32 {
    let grid = at / max(spacing, 1e-3);
    let pixel = clamp(max(pixel_change(grid.x), pixel_change(grid.y)), 1e-6, 1.0);
    let dark = 1.0 - saturate(tone);
    var paper = 1.0;
    for (var index = 0; index < 9; index++) {
        let cell = floor(grid) + vec2f(f32(index % 3 - 1), f32(index / 3 - 1));
        let random = cell_random(vec3f(cell, 0.0));
        let radius = mix(0.24, 0.72, dark * dark) * saturate(6.0 * (1.7 * dark - random.z));
        let away = distance(grid, cell + 0.15 + 0.7 * random.xy);
        paper *= 1.0 - saturate((radius - away) / pixel + 0.5) * saturate(2.0 * radius / pixel);
    }
    return mix(1.0 - paper, dark * sqrt(dark), even_step(0.5, 1.0, pixel));
}
