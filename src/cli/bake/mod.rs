mod face_map;
mod normals;

use clap::Subcommand;

use super::Outcome;

#[derive(Subcommand)]
pub enum Bake {
    /// Make a 16-bit map for the face_threshold node, from painted masks or from a head
    FaceMap(face_map::BakeFaceMap),
    /// Write a model as a GLB with smoothed normals for outlines, in tangent space
    Normals(normals::BakeNormals),
}

impl Bake {
    pub fn run(self) -> Outcome {
        match self {
            Self::FaceMap(command) => command.run(),
            Self::Normals(command) => command.run(),
        }
    }
}
