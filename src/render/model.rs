use std::sync::{Arc, OnceLock};

use glam::Vec4;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::{Gpu, texture};
use crate::document::Problem;
use crate::model::{Map, Model};
use crate::value::{Picture, Texture};

/// A picture as colour and as data, each uploaded when it is first read so.
type Views = [OnceLock<Result<wgpu::TextureView, Problem>>; 2];

/// A model in the device's memory, in its rest pose.
pub struct GpuModel {
    pub model: Arc<Model>,
    pub(super) vertices: wgpu::Buffer,
    indices: wgpu::Buffer,
    mirrored_indices: OnceLock<wgpu::Buffer>,
    tangents: OnceLock<Vec<Vec4>>,
    /// By the picture's address, which `model` keeps from being reused.
    views: FxHashMap<usize, Arc<Views>>,
}

fn address(picture: &Arc<Picture>) -> usize {
    Arc::as_ptr(picture).addr()
}

impl GpuModel {
    /// The pictures that it shares with an `earlier` version of itself are not uploaded again.
    pub fn new(
        gpu: &Gpu,
        model: impl Into<Arc<Model>>,
        earlier: Option<&Self>,
    ) -> Result<Arc<Self>, Problem> {
        let model = model.into();
        let name = model.name.clone();
        Self::upload(gpu, model, earlier).map(Arc::new).map_err(|problem| problem.in_file(name))
    }

    fn upload(gpu: &Gpu, model: Arc<Model>, earlier: Option<&Self>) -> Result<Self, Problem> {
        let buffer = |usage, bytes: &[u8]| match gpu.device.limits().max_buffer_size {
            limit if bytes.len() as u64 > limit => Err(Problem::new(format!(
                "its mesh needs more than this device's limit of {} MiB",
                limit >> 20
            ))),
            _ => gpu.checked(|| gpu.large_buffer(usage, bytes)),
        };
        let addresses =
            model.parts.iter().flat_map(|part| part.material.maps.values()).map(|map| address(&map.picture));
        let views = addresses
            .map(|at| (at, earlier.and_then(|earlier| earlier.views.get(&at).cloned()).unwrap_or_default()));
        let uploaded = Self {
            vertices: buffer(wgpu::BufferUsages::VERTEX, bytemuck::cast_slice(&model.mesh.vertices))?,
            indices: buffer(wgpu::BufferUsages::INDEX, bytemuck::cast_slice(&model.mesh.indices))?,
            mirrored_indices: OnceLock::new(),
            tangents: OnceLock::new(),
            views: views.collect(),
            model,
        };
        // Nearly every look reads these, so the first frame should not have to wait for them.
        uploaded.model.parts.par_iter().try_for_each(|part| {
            let Some(map) = part.material.maps.get(Texture::BASE_COLOR_SLOT) else { return Ok(()) };
            let problem = |problem| {
                Problem::new(format!("the texture of material {:?}: {problem}", part.material.name))
            };
            uploaded.view(gpu, map, false).map(drop).map_err(problem)
        })?;
        Ok(uploaded)
    }

    pub(super) fn view(&self, gpu: &Gpu, map: &Map, is_data: bool) -> Result<&wgpu::TextureView, &Problem> {
        let view = &self.views[&address(&map.picture)][usize::from(is_data)];
        view.get_or_init(|| texture::upload(gpu, &map.picture, is_data)).as_ref()
    }

    /// A mirror turns triangles round, and these turn them back.
    pub(super) fn indices(&self, gpu: &Gpu, is_mirrored: bool) -> &wgpu::Buffer {
        if !is_mirrored {
            return &self.indices;
        }
        self.mirrored_indices.get_or_init(|| {
            let turned: Vec<[u32; 3]> =
                self.model.mesh.indices.as_chunks().0.iter().map(|&[a, b, c]| [a, c, b]).collect();
            gpu.large_buffer(wgpu::BufferUsages::INDEX, bytemuck::cast_slice(&turned))
        })
    }

    pub(super) fn tangents(&self) -> &[Vec4] {
        self.tangents.get_or_init(|| self.model.mesh.tangents())
    }
}
