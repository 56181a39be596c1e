//! Compiled looks as pipelines and textures, and the cache that makes going back to one instant.

use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::SystemTime;

use lru::LruCache;

use super::pipelines::Pipelines;
use super::{Gpu, texture};
use crate::compile::{Compiled, Pass, TextureBinding};
use crate::document::{Problem, Source};
use crate::value::Picture;

const MOST_PIPELINES: NonZeroUsize = NonZeroUsize::new(64).unwrap();
/// Twice what one look can read.
const MOST_IMAGES: NonZeroUsize = NonZeroUsize::new(32).unwrap();

pub(super) struct BoundTexture {
    pub binding: TextureBinding,
    pub view: wgpu::TextureView,
    pub sampler: wgpu::Sampler,
}

/// A look that is ready to draw.
pub struct GpuLook {
    pub(super) pipelines: Arc<Pipelines>,
    pub(super) parameters: wgpu::Buffer,
    pub(super) textures: Vec<BoundTexture>,
    pub is_animated: bool,
}

type PipelineKey = (String, Vec<Pass>);
/// The file, when it was last changed, and whether it is read as data.
type ImageKey = (Source, Option<SystemTime>, bool);

struct Caches {
    pipelines: LruCache<PipelineKey, Arc<Pipelines>>,
    images: LruCache<ImageKey, wgpu::TextureView>,
}

/// Builds looks for one device and sample count. It can be shared between threads.
pub struct LookBuilder {
    gpu: Gpu,
    samples: u32,
    caches: Mutex<Caches>,
    builds: AtomicUsize,
}

impl LookBuilder {
    pub fn new(gpu: &Gpu, samples: u32) -> Self {
        let caches = Caches { pipelines: LruCache::new(MOST_PIPELINES), images: LruCache::new(MOST_IMAGES) };
        Self { gpu: gpu.clone(), samples, caches: Mutex::new(caches), builds: AtomicUsize::new(0) }
    }

    /// How many shaders it has compiled.
    pub fn builds(&self) -> usize {
        self.builds.load(Ordering::Relaxed)
    }

    /// The look, if it needs no shader compiled and no image read. Quick enough for the UI thread.
    pub fn cached(&self, compiled: &Compiled) -> Option<GpuLook> {
        let pipelines = self.caches().pipelines.get(&pipeline_key(compiled))?.clone();
        let image = |key: ImageKey| self.caches().images.get(&key).cloned().ok_or(());
        self.assemble(compiled, pipelines, |_, key| image(key)).ok()
    }

    /// Reads the images and compiles the shaders that are not in the cache.
    pub fn build(&self, compiled: &Compiled) -> Result<GpuLook, Problem> {
        let key = pipeline_key(compiled);
        let cached = self.caches().pipelines.get(&key).cloned();
        let pipelines = match cached {
            Some(pipelines) => pipelines,
            None => {
                self.builds.fetch_add(1, Ordering::Relaxed);
                let pipelines = Arc::new(Pipelines::build(&self.gpu, compiled, self.samples)?);
                self.caches().pipelines.put(key, pipelines.clone());
                pipelines
            }
        };
        self.assemble(compiled, pipelines, |binding, key| {
            if let Some(view) = self.caches().images.get(&key) {
                return Ok(view.clone());
            }
            let view = Picture::load(&key.0)
                .and_then(|picture| {
                    texture::upload(&self.gpu, &picture, key.2).map_err(|p| p.in_file(&key.0))
                })
                .map_err(|problem| problem.seen_from(binding.place.clone()))?;
            self.caches().images.put(key, view.clone());
            Ok(view)
        })
    }

    fn assemble<E>(
        &self,
        compiled: &Compiled,
        pipelines: Arc<Pipelines>,
        image: impl Fn(&TextureBinding, ImageKey) -> Result<wgpu::TextureView, E>,
    ) -> Result<GpuLook, E> {
        let bind = |binding: &TextureBinding| {
            let view = match &binding.texture.source {
                Some(source) => image(binding, (source.clone(), source.modified(), binding.is_data()))?,
                None => texture::solid(&self.gpu, binding.neutral),
            };
            Ok(BoundTexture {
                binding: binding.clone(),
                view,
                sampler: texture::sampler(&self.gpu, &binding.texture),
            })
        };
        Ok(GpuLook {
            pipelines,
            textures: compiled.textures.iter().map(bind).collect::<Result<_, _>>()?,
            parameters: self.gpu.buffer(wgpu::BufferUsages::UNIFORM, &compiled.uniforms.bytes()),
            is_animated: compiled.is_animated,
        })
    }

    /// Never held while anything is built or read.
    fn caches(&self) -> MutexGuard<'_, Caches> {
        self.caches.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn pipeline_key(compiled: &Compiled) -> PipelineKey {
    (compiled.wgsl.clone(), compiled.passes.clone())
}
