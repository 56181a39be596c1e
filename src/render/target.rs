use std::sync::{Mutex, PoisonError};

use glam::UVec2;
use rustc_hash::FxHashMap;
use wgpu::{TextureFormat, TextureUsages, TextureView};

use super::texture::create_texture;
use super::{DEPTH_FORMAT, ENCODED_FORMAT, Gpu, LINEAR_FORMAT};

const READABLE: TextureUsages = TextureUsages::TEXTURE_BINDING.union(TextureUsages::COPY_SRC);

/// What a texture that only some pictures need is for.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Spare {
    Geometry,
    /// The finished picture in linear light.
    Linear,
    /// The scene before its screen effects.
    Scene,
    Buffer(u8),
    /// The other of the two that a repeated pass goes back and forth between.
    Previous,
}

/// The attachments for a picture of one size.
pub struct Target {
    pub size: UVec2,
    pub(super) multisampled: Option<TextureView>,
    pub(super) depth: TextureView,
    pub(super) keeps_linear: bool,
    /// The finished picture: sRGB with straight alpha.
    pub encoded: TextureView,
    spares: Mutex<FxHashMap<(Spare, UVec2, TextureFormat), TextureView>>,
}

impl Target {
    pub(super) fn new(gpu: &Gpu, size: UVec2, samples: u32) -> Self {
        let attachment = |format, usage, samples| {
            create_texture(gpu, size, format, TextureUsages::RENDER_ATTACHMENT | usage, [1, samples])
        };
        Self {
            size,
            multisampled: (samples > 1)
                .then(|| attachment(LINEAR_FORMAT, TextureUsages::TEXTURE_BINDING, samples)),
            depth: attachment(DEPTH_FORMAT, TextureUsages::empty(), samples),
            keeps_linear: false,
            encoded: attachment(ENCODED_FORMAT, READABLE, 1),
            spares: Mutex::default(),
        }
    }

    /// The texture in which later pictures are also left as the look drew them: premultiplied and unclamped.
    pub fn keep_linear(&mut self, gpu: &Gpu) -> TextureView {
        self.keeps_linear = true;
        self.linear(gpu)
    }

    pub(super) fn linear(&self, gpu: &Gpu) -> TextureView {
        self.spare(gpu, Spare::Linear, self.size, LINEAR_FORMAT)
    }

    /// Made when it is first asked for.
    pub(super) fn spare(&self, gpu: &Gpu, purpose: Spare, size: UVec2, format: TextureFormat) -> TextureView {
        let usage = TextureUsages::RENDER_ATTACHMENT | READABLE;
        let mut spares = self.spares.lock().unwrap_or_else(PoisonError::into_inner);
        spares
            .entry((purpose, size, format))
            .or_insert_with(|| create_texture(gpu, size, format, usage, [1, 1]))
            .clone()
    }
}
