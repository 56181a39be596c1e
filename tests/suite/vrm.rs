mod cases;
mod conversion;
mod files;
mod fixture;
mod nodes;
mod parity;

pub use fixture::Vrm;
