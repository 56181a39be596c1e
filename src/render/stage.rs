use std::sync::{Arc, OnceLock};

use glam::Vec4;
use rustc_hash::FxHashMap;

use super::bindings::Bindings;
use super::draw_list::Dressed;
use super::shadows::ShadowMap;
use super::{Gpu, GpuModel};
use crate::document::Name;
use crate::model::Model;
use crate::scene::{Actor, Cast, GROUND, Scene};
use crate::value::Attribute;

/// With every attribute, that many fit the 128 MiB that each device can bind.
const TRIANGLES_IN_A_BUFFER: usize = 200_000;

/// A scene's models on the device, with their poses and their shadow map as they were last drawn.
#[derive(Default)]
pub struct Stage {
    pub cast: Cast,
    models: FxHashMap<Name, Arc<GpuModel>>,
    ground: OnceLock<Arc<GpuModel>>,
    pub(super) buffers: PosedBuffers,
    pub(super) bindings: Bindings,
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
        self.buffers.0.retain(|(owner, ..), _| owner != name);
    }

    /// The same models, to be posed and drawn on another thread.
    pub fn share(&self) -> Self {
        Self { cast: self.cast.clone(), models: self.models.clone(), ..Self::default() }
    }

    /// Poses the models, and gives the device the meshes of the puppets that have turned.
    pub fn update(&mut self, gpu: &Gpu, scene: &Scene) {
        self.cast.update(scene);
        for (name, actor) in self.cast.puppets() {
            if !self.models.get(name).is_some_and(|held| Arc::ptr_eq(&held.model, &actor.model)) {
                self.buffers.0.retain(|(owner, ..), _| owner != name);
                self.models.remove(name);
                self.models.extend(
                    GpuModel::new(gpu, actor.model.clone(), None).ok().map(|model| (name.clone(), model)),
                );
            }
        }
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

/// By the model's name, the further attributes that they hold and what else. Each has the version of the posture
/// that it shows.
#[derive(Default)]
pub(super) struct PosedBuffers(FxHashMap<Key, (u64, Vec<wgpu::Buffer>)>);

type Key = (Name, Vec<Attribute>, Held);

#[derive(PartialEq, Eq, Hash)]
enum Held {
    Vertices,
    Further,
    /// Of the triangles from this index.
    Corners(u32),
}

impl PosedBuffers {
    pub fn vertices(&mut self, gpu: &Gpu, name: &Name, actor: &Actor, model: &GpuModel) -> wgpu::Buffer {
        if !actor.is_deformed() {
            return model.vertices.clone();
        }
        let (key, bytes) =
            ((name.clone(), Vec::new(), Held::Vertices), bytemuck::cast_slice(actor.vertices()));
        let usage = wgpu::BufferUsages::VERTEX | wgpu::BufferUsages::COPY_DST;
        let (version, buffers) =
            self.0.entry(key).or_insert_with(|| (actor.version, vec![gpu.buffer(usage, bytes)]));
        if std::mem::replace(version, actor.version) != actor.version {
            gpu.queue.write_buffer(&buffers[0], 0, bytes);
        }
        buffers[0].clone()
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
        let make = || {
            let of_vertex =
                |vertex| wanted.iter().map(move |&attribute| value_of(attribute, vertex, actor, model));
            let values: Vec<Vec4> = (0..actor.vertices().len()).flat_map(of_vertex).collect();
            vec![gpu.large_buffer(wgpu::BufferUsages::VERTEX, bytemuck::cast_slice(&values))]
        };
        self.get((name.clone(), wanted.to_vec(), Held::Further), version, make)[0].clone()
    }

    /// A part's triangles without indices, for a shader that needs all three corners. Each buffer has its count of them.
    pub fn corners(&mut self, gpu: &Gpu, one: &Dressed<'_>) -> Vec<(wgpu::Buffer, u32)> {
        let (actor, wanted, range) = (one.placed.actor, &one.look.attributes, &one.part.indices);
        let pieces = actor.model.mesh.indices[range.start as usize..range.end as usize]
            .chunks(3 * TRIANGLES_IN_A_BUFFER);
        let upload = |indices: &[u32]| {
            let mut floats: Vec<f32> = Vec::new();
            for index in indices.iter().map(|&index| index as usize) {
                floats.extend(bytemuck::cast_slice(&actor.vertices()[index..=index]));
                for &attribute in wanted {
                    floats.extend(
                        &value_of(attribute, index, actor, &one.model).to_array()[..attribute.components()],
                    );
                }
            }
            gpu.large_buffer(wgpu::BufferUsages::STORAGE, bytemuck::cast_slice(&floats))
        };
        let key = (one.placed.name.clone(), wanted.clone(), Held::Corners(range.start));
        let buffers = self.get(key, actor.version, || pieces.clone().map(upload).collect());
        buffers.iter().cloned().zip(pieces.map(|indices| indices.len() as u32 / 3)).collect()
    }

    fn get(&mut self, key: Key, version: u64, make: impl Fn() -> Vec<wgpu::Buffer>) -> &[wgpu::Buffer] {
        let kept = self.0.entry(key).or_insert_with(|| (version, make()));
        if kept.0 != version {
            *kept = (version, make());
        }
        &kept.1
    }
}

fn value_of(attribute: Attribute, vertex: usize, actor: &Actor, model: &GpuModel) -> Vec4 {
    let mesh = &actor.model.mesh;
    match attribute {
        Attribute::Tangent => {
            mesh.deformed_tangent(vertex, model.tangents()[vertex], &actor.posture.deformation)
        }
        _ => mesh.extras.layers.get(&attribute).map_or(attribute.neutral(), |layer| layer[vertex]),
    }
}
