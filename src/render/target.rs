use std::sync::{Mutex, PoisonError};

use glam::UVec2;
use rustc_hash::FxHashMap;
use wgpu::{TextureFormat, TextureUsages, TextureView};

use super::texture::create_texture;
use super::{DEPTH_FORMAT, ENCODED_FORMAT, Gpu, LINEAR_FORMAT};

/// What a texture that only some looks need is for.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Spare {
    Geometry,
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
    /// Premultiplied and unclamped, as the look drew it.
    pub linear: TextureView,
    /// The finished picture: sRGB with straight alpha.
    pub encoded: TextureView,
    spares: Mutex<FxHashMap<(Spare, UVec2, TextureFormat), TextureView>>,
}

impl Target {
    pub(super) fn new(gpu: &Gpu, size: UVec2, samples: u32) -> Self {
        let attachment = |format, usage, samples| {
            create_texture(gpu, size, format, TextureUsages::RENDER_ATTACHMENT | usage, [1, samples])
        };
        let readable = TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_SRC;
        Self {
            size,
            multisampled: (samples > 1).then(|| attachment(LINEAR_FORMAT, TextureUsages::empty(), samples)),
            depth: attachment(DEPTH_FORMAT, TextureUsages::empty(), samples),
            linear: attachment(LINEAR_FORMAT, readable, 1),
            encoded: attachment(ENCODED_FORMAT, readable, 1),
            spares: Mutex::default(),
        }
    }

    /// Made when it is first asked for.
    pub(super) fn spare(&self, gpu: &Gpu, purpose: Spare, size: UVec2, format: TextureFormat) -> TextureView {
        let usage = TextureUsages::RENDER_ATTACHMENT | TextureUsages::TEXTURE_BINDING;
        let mut spares = self.spares.lock().unwrap_or_else(PoisonError::into_inner);
        spares
            .entry((purpose, size, format))
            .or_insert_with(|| create_texture(gpu, size, format, usage, [1, 1]))
            .clone()
    }
}
