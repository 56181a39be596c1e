//! The bakers, by what they bake from.

mod head;
mod masks;
mod normals;
