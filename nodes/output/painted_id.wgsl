//! @title Painted id
//! @keywords output, line id, region, section map
//! @output region

/// Marks regions of a surface, between which Id lines draws.
/// @in id = 0 in 0..1  It is rounded to 256 levels, so read it from a map without filtering.
fn node_painted_id(id: f32) {}
