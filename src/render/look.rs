//! Compiled looks as pipelines and textures, and the cache that makes going back to one instant.

use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::SystemTime;

use lru::LruCache;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::pipelines::Shader;
use super::{Gpu, texture};
use crate::compile::{Buffer, Compiled, Options, Pass, Role, Samples, TextureBinding, compile};
use crate::document::{Problem, Source};
use crate::library::Library;
use crate::look::RenderState;
use crate::scene::{Costume, Slot};
use crate::value::{Attribute, Picture};

/// Beside those that are being drawn. A GPU keeps every built-in preset, and a software rasteriser, which takes about
/// 3 MB for each, a dozen or so.
const MOST_SPARE_PIPELINES: usize = 768;
const MOST_SPARE_SOFTWARE_PIPELINES: usize = 96;
/// Enough for a scene of characters whose materials each have maps of their own.
const MOST_IMAGES: NonZeroUsize = NonZeroUsize::new(256).unwrap();

/// The look of each material in a scene. One that has none is not drawn.
pub type Looks = FxHashMap<Slot, Arc<GpuLook>>;

pub(super) struct BoundTexture {
    pub binding: TextureBinding,
    pub view: wgpu::TextureView,
    pub sampler: wgpu::Sampler,
}

/// A look that is ready to draw.
pub struct GpuLook {
    pub(super) shader: Arc<Shader>,
    pub(super) passes: Vec<(Pass, wgpu::RenderPipeline)>,
    pub(super) state: RenderState,
    pub(super) attributes: Vec<Attribute>,
    pub(super) is_shadowed: bool,
    pub(super) is_displaced: bool,
    pub(super) reach: Option<f32>,
    pub(super) casts_by_camera: bool,
    pub(super) buffers: Vec<Buffer>,
    pub(super) parameters: wgpu::Buffer,
    pub(super) textures: Vec<BoundTexture>,
    pub is_animated: bool,
}

impl GpuLook {
    /// Each pass, with how often it reads a texture.
    pub fn cost(&self) -> impl Iterator<Item = (Role, Samples)> {
        self.passes.iter().map(|(pass, _)| {
            let entry_points = pass.role.entry_points();
            let own =
                self.shader.samples.iter().filter(|(name, _)| entry_points.iter().any(|own| own == name));
            (pass.role, own.fold(Samples::default(), |sum, (_, samples)| sum + *samples))
        })
    }

    /// One for each of its textures.
    pub fn samplers(&self) -> usize {
        self.textures.len()
    }

    /// For each layer of the shadow map. A surface without holes or displacement has none.
    pub(super) fn casters(&self) -> impl Iterator<Item = &wgpu::RenderPipeline> {
        self.passes.iter().filter(|(pass, _)| pass.role == Role::Shadow).map(|(_, pipeline)| pipeline)
    }
}

struct Caches {
    /// By their WGSL.
    shaders: LruCache<String, Arc<Shader>>,
    /// By the file and whether it is read as data, with when it was last changed.
    images: LruCache<(Source, bool), (Option<SystemTime>, wgpu::TextureView)>,
}

impl Caches {
    /// Returns the shaders that have had to make room.
    fn keep(&mut self, source: &str, shader: &Arc<Shader>, mut room: usize) -> Vec<Arc<Shader>> {
        self.shaders.put(source.to_owned(), shader.clone());
        let spare = self.shaders.iter().filter(|(_, shader)| Arc::strong_count(shader) == 1);
        let fits = |(_, shader): &(_, &Arc<Shader>)| {
            room.checked_sub(shader.pipeline_count().max(1)).inspect(|left| room = *left).is_some()
        };
        let oldest: Vec<String> = spare.skip_while(fits).map(|(source, _)| source.clone()).collect();
        oldest.iter().filter_map(|source| self.shaders.pop(source)).collect()
    }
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
        let caches = Caches { shaders: LruCache::unbounded(), images: LruCache::new(MOST_IMAGES) };
        Self { gpu: gpu.clone(), samples, caches: Mutex::new(caches), builds: AtomicUsize::new(0) }
    }

    /// For how many shaders it has had to build a pipeline.
    pub fn builds(&self) -> usize {
        self.builds.load(Ordering::Relaxed)
    }

    /// Compiles and builds them all, and waits for that.
    pub fn dress(&self, costumes: &[Costume<'_>], library: &Library) -> Result<Looks, Vec<Problem>> {
        let of_costume = |costume: &Costume<'_>| {
            let options = Options { setting: Some(&costume.setting), ..Options::default() };
            compile(&costume.look, library, options).map_err(|problems| costume.locate(problems))
        };
        let compiled: Vec<Compiled> = costumes.iter().map(of_costume).collect::<Result<_, _>>()?;
        let mut looks = Looks::default();
        for (costume, built) in costumes.iter().zip(self.build_all(&Vec::from_iter(&compiled))) {
            let look = built.map_err(|problem| costume.locate(problem.into()))?;
            looks.extend(costume.slots.iter().map(|slot| (slot.clone(), look.clone())));
        }
        Ok(looks)
    }

    /// The look, if it needs no pipeline built and no image read. Quick enough for the UI thread.
    pub fn cached(&self, compiled: &Compiled) -> Option<Arc<GpuLook>> {
        let shader = self.caches().shaders.get(&compiled.wgsl)?.clone();
        let passes = shader.pipelines(&compiled.passes)?;
        self.assemble(compiled, shader, passes, |binding, source| {
            self.cached_image(binding, source).ok_or(())
        })
        .ok()
    }

    /// Drops its shader from the cache, unless that is being drawn.
    pub(super) fn forget(&self, compiled: &Compiled) {
        let shaders = &mut self.caches().shaders;
        if shaders.peek(&compiled.wgsl).is_some_and(|shader| Arc::strong_count(shader) == 1) {
            shaders.pop(&compiled.wgsl);
        }
    }

    /// As [`Self::build`] for each, with all their pipelines built side by side.
    pub fn build_all(&self, all: &[&Compiled]) -> Vec<Result<Arc<GpuLook>, Problem>> {
        let mut by_source: FxHashMap<&str, Vec<&Compiled>> = FxHashMap::default();
        all.iter().for_each(|&compiled| by_source.entry(&compiled.wgsl).or_default().push(compiled));
        let shaders: FxHashMap<_, _> =
            by_source.par_iter().map(|(&source, sharers)| (source, self.shader_for(sharers))).collect();
        all.iter().map(|compiled| self.with_images(compiled, shaders[&*compiled.wgsl].clone()?)).collect()
    }

    /// Reads the images and builds the pipelines that are not in the cache.
    pub fn build(&self, compiled: &Compiled) -> Result<Arc<GpuLook>, Problem> {
        self.with_images(compiled, self.shader_for(&[compiled])?)
    }

    /// With the pipelines of all these, which have one source.
    fn shader_for(&self, sharers: &[&Compiled]) -> Result<Arc<Shader>, Problem> {
        let first = sharers[0];
        let cached = self.caches().shaders.get(&first.wgsl).cloned();
        let make = || {
            let shader = Arc::new(Shader::new(&self.gpu, first)?);
            let room =
                if self.gpu.is_software { MOST_SPARE_SOFTWARE_PIPELINES } else { MOST_SPARE_PIPELINES };
            let _dropped_unlocked = self.caches().keep(&first.wgsl, &shader, room);
            Ok::<_, Problem>(shader)
        };
        let shader = cached.map_or_else(make, Ok)?;
        let lacking = shader.lacking(sharers.iter().flat_map(|compiled| &compiled.passes));
        self.builds.fetch_add((!lacking.is_empty()).into(), Ordering::Relaxed);
        lacking.par_iter().try_for_each(|pass| shader.build(&self.gpu, first, pass, self.samples))?;
        Ok(shader)
    }

    fn with_images(&self, compiled: &Compiled, shader: Arc<Shader>) -> Result<Arc<GpuLook>, Problem> {
        let passes = shader.pipelines(&compiled.passes).expect("they have been built");
        self.assemble(compiled, shader, passes, |binding, source| {
            if let Some(view) = self.cached_image(binding, source) {
                return Ok(view);
            }
            let modified = source.modified();
            let view = Picture::load(source)
                .and_then(|picture| {
                    texture::upload(&self.gpu, &picture, binding.is_data()).map_err(|p| p.in_file(source))
                })
                .map_err(|problem| problem.seen_from(binding.place.clone()))?;
            self.caches().images.put((source.clone(), binding.is_data()), (modified, view.clone()));
            Ok(view)
        })
    }

    fn cached_image(&self, binding: &TextureBinding, source: &Source) -> Option<wgpu::TextureView> {
        let (modified, view) = self.caches().images.get(&(source.clone(), binding.is_data()))?.clone();
        (modified == source.modified()).then_some(view)
    }

    fn assemble<E>(
        &self,
        compiled: &Compiled,
        shader: Arc<Shader>,
        passes: Vec<(Pass, wgpu::RenderPipeline)>,
        image: impl Fn(&TextureBinding, &Source) -> Result<wgpu::TextureView, E>,
    ) -> Result<Arc<GpuLook>, E> {
        let bind = |binding: &TextureBinding| {
            let view = match &binding.texture.source {
                Some(source) => image(binding, source)?,
                None => texture::solid(&self.gpu, binding.neutral),
            };
            let (wrap, filter) =
                (binding.texture.wrap.unwrap_or_default(), binding.texture.filter.unwrap_or_default());
            Ok(BoundTexture {
                binding: binding.clone(),
                view,
                sampler: texture::sampler(&self.gpu, [wrap; 2], filter),
            })
        };
        Ok(Arc::new(GpuLook {
            shader,
            passes,
            state: compiled.state,
            attributes: compiled.attributes.clone(),
            is_shadowed: compiled.is_shadowed,
            is_displaced: compiled.is_displaced,
            reach: compiled.reach,
            casts_by_camera: compiled.casts_by_camera,
            buffers: compiled.buffers.clone(),
            textures: compiled.textures.iter().map(bind).collect::<Result<_, _>>()?,
            parameters: self.gpu.buffer(
                wgpu::BufferUsages::UNIFORM | wgpu::BufferUsages::COPY_DST,
                &compiled.uniforms.bytes(),
            ),
            is_animated: compiled.is_animated,
        }))
    }

    /// Never held while anything is built or read.
    fn caches(&self) -> MutexGuard<'_, Caches> {
        self.caches.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
