//! @title Static switch
//! @keywords keyword, feature, toggle, shader variant, ifdef
//! @switch

alias T = f32;

/// One of two inputs. While the switch is a fixed value or a static parameter, the other input is left out of the
/// shader, with its textures and passes.
/// @in switch_on = true
/// @in on = 1
/// @in off = 0
fn node_static_switch(switch_on: bool, on: T, off: T) -> T {
    return select(off, on, switch_on);
}
