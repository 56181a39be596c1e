//! @title Branch
//! @keywords if, select, choose, condition, ternary

alias T = f32;

/// One of two inputs, chosen at each pixel. Both are worked out.
/// @in condition = true  A wired number counts as true from 0.5 up.
/// @in if_true = 1
/// @in if_false = 0
fn node_branch(condition: bool, if_true: T, if_false: T) -> T {
    return select(if_false, if_true, condition);
}
