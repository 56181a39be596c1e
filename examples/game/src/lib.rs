//! A game's looks, compiled by its build script.

pub const HERO_SHADER: &str = include_str!(concat!(env!("OUT_DIR"), "/hero.wgsl"));
pub const HERO_MANIFEST: &str = include_str!(concat!(env!("OUT_DIR"), "/hero.json"));
