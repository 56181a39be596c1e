//! Data that is worked out once, for a look to read: face maps and outline normals.

pub mod distance;
mod face_map;
pub mod head;
pub mod masks;
pub mod normals;
mod output;
mod preview;

pub use face_map::{FaceMap, Limits, Sweep};
pub use output::{check_output, save_png};
pub use preview::Preview;
