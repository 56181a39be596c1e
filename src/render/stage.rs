use std::sync::{Arc, OnceLock};

use glam::Vec4;
use rustc_hash::FxHashMap;

use super::shadows::ShadowMap;
use super::{Gpu, GpuModel};
use crate::document::Name;
use crate::model::Model;
use crate::scene::{Actor, Cast, GROUND};
use crate::value::Attribute;

/// A scene's models on the device, with their poses and their shadow map as they were last drawn.
#[derive(Default)]
pub struct Stage {
    pub cast: Cast,
    models: FxHashMap<Name, Arc<GpuModel>>,
    ground: OnceLock<Arc<GpuModel>>,
    pub(super) buffers: PosedBuffers,
    pub(super) shadow_map: Option<ShadowMap>,
}

impl Stage {
    pub fn insert(&mut self, name: Name, model: Arc<GpuModel>) {
        self.remove(&name);
        self.cast.insert(name.clone(), model.model.clone());
        self.models.insert(name, model);
    }

    pub fn remove(&mut self, name: &str) {
        self.cast.remove(name);
        self.models.remove(name);
        self.buffers.0.retain(|(owner, _), _| owner != name);
    }

    /// The same models, to be posed and drawn on another thread.
    pub fn share(&self) -> Self {
        Self { cast: self.cast.clone(), models: self.models.clone(), ..Self::default() }
    }

    pub(super) fn model(&self, gpu: &Gpu, name: &Name) -> Option<Arc<GpuModel>> {
        if *name != GROUND {
            return self.models.get(name).cloned();
        }
        let disc = self.cast.model(name)?;
        Some(
            self.ground
                .get_or_init(|| GpuModel::new(gpu, Model::clone(disc), None).expect("a disc fits any device"))
                .clone(),
        )
    }
}

/// By the model's name and the further attributes that a buffer holds, or none for its `Vertex`es. Each has
/// the version of the posture that it shows.
#[derive(Default)]
pub(super) struct PosedBuffers(FxHashMap<(Name, Vec<Attribute>), (u64, wgpu::Buffer)>);

impl PosedBuffers {
    pub fn vertices(&mut self, gpu: &Gpu, name: &Name, actor: &Actor, model: &GpuModel) -> wgpu::Buffer {
        if !actor.is_deformed() {
            return model.vertices.clone();
        }
        self.get((name.clone(), Vec::new()), actor.version, || {
            gpu.buffer(wgpu::BufferUsages::VERTEX, bytemuck::cast_slice(actor.vertices()))
        })
    }

    pub fn further(
        &mut self,
        gpu: &Gpu,
        name: &Name,
        actor: &Actor,
        model: &GpuModel,
        wanted: &[Attribute],
    ) -> wgpu::Buffer {
        // Only tangents change with the pose.
        let version = if wanted.contains(&Attribute::Tangent) { actor.version } else { 0 };
        self.get((name.clone(), wanted.to_vec()), version, || {
            let mesh = &actor.model.mesh;
            let mut values = vec![Vec4::ZERO; wanted.len() * mesh.vertices.len()];
            for (column, &attribute) in wanted.iter().enumerate() {
                let layer = mesh.extras.layers.get(&attribute);
                for (vertex, value) in values.iter_mut().skip(column).step_by(wanted.len()).enumerate() {
                    *value = match attribute {
                        Attribute::Tangent => mesh.deformed_tangent(
                            vertex,
                            model.tangents()[vertex],
                            &actor.posture.deformation,
                        ),
                        _ => layer.map_or(attribute.neutral(), |layer| layer[vertex]),
                    };
                }
            }
            gpu.large_buffer(wgpu::BufferUsages::VERTEX, bytemuck::cast_slice(&values))
        })
    }

    fn get(
        &mut self,
        key: (Name, Vec<Attribute>),
        version: u64,
        make: impl FnOnce() -> wgpu::Buffer,
    ) -> wgpu::Buffer {
        if let Some((_, buffer)) = self.0.get(&key).filter(|(shown, _)| *shown == version) {
            return buffer.clone();
        }
        self.0.entry(key).insert_entry((version, make())).get().1.clone()
    }
}
