//! @title Parameter
//! @keywords property, uniform, group input, function input, blackboard

alias T = f32;

/// A parameter as a node, to wire from. In a group, the parameters are the group's input pins.
/// @in value = 0
fn node_parameter(value: T) -> T {
    return value;
}
