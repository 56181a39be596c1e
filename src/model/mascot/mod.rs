//! The built-in character, a little painter. Shapes and maps are all made here, in millimetres.

mod atlas;
mod body;
mod brush;
mod canvas;
mod costume;
mod curve;
mod face_map;
mod features;
mod figure;
mod forms;
mod hair;
mod head;
mod materials;
mod piece;
mod skeleton;
mod strands;
mod swatches;

use super::Import;
use figure::Figure;

const METRES_A_MILLIMETRE: f32 = 0.001;

pub(super) fn build(import: &mut Import) {
    let shape = || {
        let mut figure = Figure::default();
        for add in [head::add, hair::add, body::add, costume::add, brush::add] {
            add(&mut figure);
        }
        figure.into_polygons()
    };
    (import.polygons, import.materials) = rayon::join(shape, materials::all);
    import.rig = skeleton::rig();
    import.about.uv_sets.push("Front".into());
}
