use std::collections::hash_map::Entry;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashMap;

use super::{Gpu, texture};
use crate::document::Problem;
use crate::mesh::Bounds;
use crate::model::{Model, Part};
use crate::value::Picture;

/// A material's texture. It is uploaded as colour at once, and as data only if a look reads it so.
pub(super) struct MaterialTexture {
    picture: Arc<Picture>,
    color: wgpu::TextureView,
    data: OnceLock<Option<wgpu::TextureView>>,
}

impl MaterialTexture {
    fn new(gpu: &Gpu, picture: &Arc<Picture>, material: &str) -> Result<Arc<Self>, Problem> {
        let color = texture::upload(gpu, picture, false)
            .map_err(|problem| Problem::new(format!("the texture of material {material:?}: {problem}")))?;
        Ok(Arc::new(Self { picture: picture.clone(), color, data: OnceLock::new() }))
    }

    pub fn view(&self, gpu: &Gpu, is_data: bool) -> Option<&wgpu::TextureView> {
        if is_data {
            self.data.get_or_init(|| texture::upload(gpu, &self.picture, true).ok()).as_ref()
        } else {
            Some(&self.color)
        }
    }
}

pub(super) struct GpuPart {
    pub indices: Range<u32>,
    pub color: [f32; 4],
    pub texture: Option<Arc<MaterialTexture>>,
}

/// A model in the device's memory.
pub struct GpuModel {
    pub(super) vertices: wgpu::Buffer,
    pub(super) indices: wgpu::Buffer,
    pub(super) parts: Vec<GpuPart>,
    pub bounds: Bounds,
}

impl GpuModel {
    pub fn new(gpu: &Gpu, model: &Model) -> Result<Self, Problem> {
        Self::upload(gpu, model).map_err(|problem| problem.in_file(&model.name))
    }

    fn upload(gpu: &Gpu, model: &Model) -> Result<Self, Problem> {
        let buffer = |usage, bytes: &[u8]| match gpu.device.limits().max_buffer_size {
            limit if bytes.len() as u64 > limit => Err(Problem::new(format!(
                "its mesh needs more than this device's limit of {} MiB",
                limit >> 20
            ))),
            _ => gpu.checked(|| gpu.buffer(usage, bytes)),
        };
        let mut uploaded: FxHashMap<*const Picture, Arc<MaterialTexture>> = FxHashMap::default();
        let mut parts = Vec::new();
        for Part { indices, material } in &model.parts {
            let mut texture = None;
            if let Some(picture) = &material.texture {
                texture = Some(match uploaded.entry(Arc::as_ptr(picture)) {
                    Entry::Occupied(shared) => shared.get().clone(),
                    Entry::Vacant(free) => {
                        free.insert(MaterialTexture::new(gpu, picture, &material.name)?).clone()
                    }
                });
            }
            parts.push(GpuPart { indices: indices.clone(), color: material.color, texture });
        }
        Ok(Self {
            vertices: buffer(wgpu::BufferUsages::VERTEX, bytemuck::cast_slice(&model.mesh.vertices))?,
            indices: buffer(wgpu::BufferUsages::INDEX, bytemuck::cast_slice(&model.mesh.indices))?,
            parts,
            bounds: model.bounds,
        })
    }
}
