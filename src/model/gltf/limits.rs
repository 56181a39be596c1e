//! A document can use its data many times over, so what it comes to is counted before anything is made.

use gltf::json::mesh::{Primitive, Semantic};
use gltf::json::validation::Checked;
use gltf::json::{Accessor, Mesh, Root};

use super::meshes::{attribute, declared_triangles, sets};
use crate::document::Problem;
use crate::model::import::check_triangles;

/// Beyond one for each byte of the buffers. Sparse accessors hold far more numbers than bytes.
const MOST_FURTHER_NUMBERS: u64 = 500_000_000;
const MOST_PIECES: u64 = 2_000_000;
const MOST_DEFORMING_VALUES: u64 = 250_000_000;

/// `bytes` are those of all buffers.
pub fn check_accessors(root: &Root, bytes: u64) -> Result<(), Problem> {
    let numbers = |accessor: &Accessor| match accessor.type_ {
        // A larger count is refused by name when it is read.
        Checked::Valid(shape) if accessor.count.0 <= bytes => accessor.count.0 * shape.multiplicity() as u64,
        _ => 0,
    };
    match root.accessors.iter().map(numbers).fold(0, u64::saturating_add) {
        sum if sum > bytes + MOST_FURTHER_NUMBERS => Err(Problem::new(format!(
            "its accessors declare {sum} numbers, far more than its {bytes} bytes hold"
        ))),
        _ => Ok(()),
    }
}

/// What the meshes that are drawn come to.
#[derive(Default)]
pub struct Tally {
    pub triangles: u64,
    /// Copies of meshes, of their primitives and of their morph targets.
    pieces: u64,
    /// Morph offsets and sets of bone weights.
    deforming_values: u64,
}

impl Tally {
    pub fn add(&mut self, root: &Root, mesh: &Mesh, copies: usize) -> Result<(), Problem> {
        let add = |sum: &mut u64, each: u64| *sum = sum.saturating_add(each.saturating_mul(copies as u64));
        add(&mut self.pieces, 1);
        for primitive in &mesh.primitives {
            let triangles = declared_triangles(root, primitive).unwrap_or(0);
            let targets = primitive.targets.as_ref().map_or(0, Vec::len) as u64;
            let lists = targets + sets(primitive, Semantic::Joints).count() as u64;
            let vertices = positions(root, primitive).min(triangles.saturating_mul(3));
            add(&mut self.triangles, triangles);
            add(&mut self.pieces, 1 + lists);
            add(&mut self.deforming_values, lists.saturating_mul(vertices));
        }
        check_triangles(self.triangles as usize)?;
        let passed = [
            (self.pieces, MOST_PIECES, "copies of meshes, primitives and morph targets"),
            (self.deforming_values, MOST_DEFORMING_VALUES, "morph offsets and bone weights"),
        ];
        match passed.into_iter().find(|(count, most, _)| count > most) {
            Some((_, most, what)) => {
                Err(Problem::new(format!("comes to more than the limit of {most} {what}")))
            }
            None => Ok(()),
        }
    }
}

fn positions(root: &Root, primitive: &Primitive) -> u64 {
    attribute(primitive, Semantic::Positions)
        .and_then(|at| root.get(at))
        .map_or(0, |accessor| accessor.count.0)
}
