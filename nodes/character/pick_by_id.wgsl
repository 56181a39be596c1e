//! @title Pick by id
//! @keywords select, index, switch, per material, multiplex

alias T = f32;

/// One of five values, by a whole number from 0 to 4.
/// @in id = 0 in 0..4
/// @in first = 0
/// @in second = 0.25
/// @in third = 0.5
/// @in fourth = 0.75
/// @in fifth = 1
fn node_pick_by_id(id: f32, first: T, second: T, third: T, fourth: T, fifth: T) -> T {
    return select(select(select(first, second, id >= 0.5), third, id >= 1.5), select(fourth, fifth, id >= 3.5), id >= 2.5);
}
