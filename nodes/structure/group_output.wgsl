//! @title Group output
//! @keywords function output, subgraph output, return

alias T = f32;

/// An output pin of the group that it is in. The node's name is the pin's name.
/// @in value = 0
fn node_group_output(value: T) -> T {
    return value;
}
