//! Smoothed normals for outlines, stored in a model's own vertices, in tangent space so that they follow a skin.

mod channel;
mod vertex_set;

use std::path::Path;

pub use channel::Channel;

use super::check_output;
use crate::document::{Problem, Progress, Source, save_atomically};
use crate::mesh::Polygons;
use crate::model::gltf::{Container, Data, Document, label};
use vertex_set::{Surface, VertexSet};

pub const EXTENSIONS: &[&str] = &["glb", "vrm"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OutlineNormals {
    pub channel: Channel,
    /// Whether data that the channel holds already may be lost.
    pub overwrites: bool,
}

impl Default for OutlineNormals {
    fn default() -> Self {
        // Engines keep the second set for light maps.
        Self { channel: Channel::Uv(3), overwrites: false }
    }
}

impl OutlineNormals {
    /// Writes `model` with the normals as a GLB, and returns the warnings.
    pub fn bake(self, model: &Path, output: &Path, progress: &Progress) -> Result<Vec<Problem>, Problem> {
        let source = Source::File(model.to_owned());
        let (mut document, mut about) = Document::open(model, progress)?;
        check_output(output, EXTENSIONS, &about.files)?;
        let in_model = |problem: Problem| problem.in_file(&source);
        let before = document.to_glb().map_err(in_model)?;
        let file = Container::parse(&before).map_err(in_model)?;
        let data =
            Data::load(&file.root, file.binary.as_deref(), &source, &mut Vec::new()).map_err(in_model)?;

        let mut has_faces = false;
        for (index, mesh) in file.root.meshes.iter().enumerate() {
            progress.reach(index as f32 / file.root.meshes.len() as f32)?;
            let problem = |reason| source.problem(format!("{}: {reason}", label("mesh", index, &mesh.name)));
            has_faces |= self.bake_mesh(&file, &data, index, &mut document).map_err(problem)?;
        }
        if !has_faces {
            return Err(source.problem("has no faces"));
        }
        if self.channel == Channel::Color(1) {
            about.warnings.push(Problem::new(
                "glTF multiplies the base colour by color1, so the model is tinted unless its shader leaves that out",
            ));
        }
        progress.reach(1.0)?;
        save_atomically(output, &document.to_glb().map_err(in_model)?)?;
        Ok(about.warnings)
    }

    /// Returns whether the mesh has any faces.
    fn bake_mesh(
        self,
        file: &Container<'_>,
        data: &Data<'_>,
        mesh: usize,
        document: &mut Document,
    ) -> Result<bool, String> {
        // As one mesh, so that the outline stays closed where materials meet.
        let mut joined = Polygons::default();
        let sets = VertexSet::all_of(file, data, mesh, &mut joined)?;
        // glTF asks for flat normals where a primitive has none.
        joined.mesh.complete(0.0);
        let surface = Surface { tangents: joined.mesh.tangents(), mesh: joined.mesh };
        for set in &sets {
            set.write(&surface, self, document)?;
        }
        Ok(!sets.is_empty())
    }
}
