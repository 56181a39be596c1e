//! Pictures back from the device.

use std::ops::Range;

use glam::{UVec2, uvec2};
use image::RgbaImage;

use super::{Gpu, Looks, Renderer, Stage};
use crate::document::{Problem, Progress};
use crate::scene::Scene;

/// A large picture is drawn in tiles, so that its multisampled attachments fit any device's memory.
const TILE: u32 = 2_048;

impl Renderer {
    /// The picture as sRGB with straight alpha. `progress` goes through the range `share`.
    pub fn capture(
        &self,
        size: UVec2,
        scene: &Scene,
        stage: &mut Stage,
        looks: &Looks,
        (progress, share): (&Progress, Range<f32>),
    ) -> Result<RgbaImage, Problem> {
        let limit = self.gpu.device.limits().max_texture_dimension_2d;
        if size.min_element() == 0 || size.max_element() > limit {
            return Err(Problem::new(format!("this device draws pictures of 1 to {limit} pixels a side")));
        }
        progress.reach(share.start)?;
        let mut prepared = self.gpu.checked(|| self.prepare(size, scene, stage, looks))?;
        // Even, so that derivatives pair the same pixels in every tile.
        let overlap = prepared.overlap.next_multiple_of(2);
        let tile = size.min(UVec2::splat((4 * overlap).clamp(TILE, 2 * TILE).max(2 * overlap + TILE / 2)));
        if let Some(effects) = prepared.effects.as_mut().filter(|effects| tile != size && effects.has_blur())
        {
            // A blur reaches further than tiles can overlap, and is smooth enough to be taken from a small picture.
            let small = (size * TILE / size.max_element()).max(UVec2::ONE);
            let draw = || {
                self.draw_tile(
                    &self.target(small),
                    UVec2::ZERO,
                    scene,
                    &self.prepare(small, scene, &mut stage.share(), looks),
                )
            };
            effects.whole_blurs = self.gpu.checked(draw)?;
        }
        let target = self.gpu.checked(|| self.target(tile))?;
        let draw = |offset: UVec2| {
            self.gpu.checked(|| self.draw_tile(&target, offset, scene, &prepared))?;
            let pixels = read_pixels(&self.gpu, &target.encoded)?;
            Ok::<_, Problem>(RgbaImage::from_raw(tile.x, tile.y, pixels).expect("four bytes a pixel"))
        };
        if tile == size {
            return draw(UVec2::ZERO);
        }
        let kept = UVec2::select(tile.cmpeq(size), size, tile.saturating_sub(UVec2::splat(2 * overlap)));
        let counts = uvec2(size.x.div_ceil(kept.x), size.y.div_ceil(kept.y));
        let mut picture = RgbaImage::new(size.x, size.y);
        for index in 0..counts.element_product() {
            let done = index as f32 / counts.element_product() as f32;
            progress.reach(share.start + done * (share.end - share.start))?;
            let corner = uvec2(index % counts.x, index / counts.x) * kept;
            let offset = corner.saturating_sub(UVec2::splat(overlap));
            let (drawn, inset) = (draw(offset)?, corner - offset);
            let inner = image::imageops::crop_imm(&drawn, inset.x, inset.y, kept.x, kept.y);
            image::imageops::replace(&mut picture, &*inner, corner.x.into(), corner.y.into());
        }
        Ok(picture)
    }
}

/// Waits for the device, and returns a colour texture's rows from the top, without padding.
pub fn read_pixels(gpu: &Gpu, view: &wgpu::TextureView) -> Result<Vec<u8>, Problem> {
    fn failed(error: impl std::fmt::Display) -> Problem {
        Problem::new(format!("the picture could not be read from the graphics device: {error}"))
    }

    let texture = view.texture();
    let row = texture.width() * texture.format().block_copy_size(None).unwrap_or(4);
    let padded_row = row.next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
    let buffer = gpu.device.create_buffer(&wgpu::BufferDescriptor {
        label: None,
        size: u64::from(padded_row) * u64::from(texture.height()),
        usage: wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ,
        mapped_at_creation: false,
    });
    let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(padded_row), ..Default::default() };
    let destination = wgpu::TexelCopyBufferInfo { buffer: &buffer, layout };
    gpu.submit(|commands| {
        commands.copy_texture_to_buffer(texture.as_image_copy(), destination, texture.size())
    });

    let (sender, receiver) = std::sync::mpsc::channel();
    buffer.map_async(wgpu::MapMode::Read, .., move |outcome| _ = sender.send(outcome));
    gpu.device.poll(wgpu::PollType::wait_indefinitely()).map_err(failed)?;
    receiver.recv().map_err(failed)?.map_err(failed)?;
    let mapped = buffer.get_mapped_range(..).map_err(failed)?;
    Ok(mapped.chunks(padded_row as usize).map(|padded| &padded[..row as usize]).collect::<Vec<_>>().concat())
}
