//! @title Dissolve
//! @keywords burn, disintegrate, erode, noise cut, teleport

struct Dissolved {
    /// For the surface's alpha, with a cutoff of 0.5.
    alpha: f32,
    /// 1 along the border of the holes.
    edge: f32,
}

/// Eats a surface away where a pattern is lowest. At 0 all is there, and at 1 all is gone, edge and all.
/// @in amount = 0.4 in 0..1
/// @in pattern = context.clouds  From 0 to 1. Wire in other noise, or a gradient.
/// @in edge_width = 0.06 in 0..0.3
fn node_dissolve(amount: f32, pattern: f32, edge_width: f32) -> Dissolved {
    let left = saturate(pattern) - mix(-edge_width - 1e-3, 1.001, amount);
    return Dissolved(step(0.0, left), (1.0 - clean_step(left, edge_width, 0.0)) * step(1e-6, amount * edge_width));
}
