//! The bind groups of each material, kept from one frame to the next. On a GPU, making them takes longer than drawing.

use std::num::NonZeroU64;
use std::sync::{Arc, Weak};

use rustc_hash::FxHashMap;
use wgpu::{BindGroup, BindingResource, BufferUsages};

use super::draw_list::Dressed;
use super::pipelines::Layouts;
use super::uniforms::DrawBlock;
use super::{Gpu, GpuLook, GpuModel, texture};
use crate::model::Part;

#[derive(Default)]
pub(super) struct Bindings {
    /// All draws' blocks, and a group for each.
    blocks: Option<(wgpu::Buffer, Vec<BindGroup>)>,
    /// By the addresses of the look, the model and its part.
    looks: FxHashMap<[usize; 3], LookGroup>,
}

struct LookGroup {
    group: BindGroup,
    /// They keep the addresses from being reused.
    _owners: (Weak<GpuLook>, Weak<GpuModel>),
}

impl Bindings {
    /// Each one's group for its block, and that for its look.
    pub fn update(&mut self, gpu: &Gpu, layouts: &Layouts, dressed: &[Dressed<'_>]) -> Vec<[BindGroup; 2]> {
        self.blocks.take_if(|(_, groups)| groups.len() != dressed.len());
        let (buffer, draw_groups) =
            self.blocks.get_or_insert_with(|| new_blocks(gpu, layouts, dressed.len() as u64));
        let blocks: Vec<DrawBlock> = dressed.iter().map(|one| one.block).collect();
        gpu.queue.write_buffer(buffer, 0, bytemuck::cast_slice(&blocks));

        let mut earlier = std::mem::take(&mut self.looks);
        let both = |(one, draw_group): (&Dressed<'_>, &BindGroup)| {
            let key = [
                Arc::as_ptr(one.look).addr(),
                Arc::as_ptr(&one.model).addr(),
                std::ptr::from_ref(one.part).addr(),
            ];
            let make = || LookGroup {
                group: look_group(gpu, one.look, Some((&one.model, one.part))),
                _owners: (Arc::downgrade(one.look), Arc::downgrade(&one.model)),
            };
            let kept = self.looks.entry(key).or_insert_with(|| earlier.remove(&key).unwrap_or_else(make));
            [draw_group.clone(), kept.group.clone()]
        };
        dressed.iter().zip(&*draw_groups).map(both).collect()
    }
}

fn new_blocks(gpu: &Gpu, layouts: &Layouts, count: u64) -> (wgpu::Buffer, Vec<BindGroup>) {
    let buffer = gpu.device.create_buffer(&wgpu::BufferDescriptor {
        label: None,
        size: 2 * count * DrawBlock::HALF,
        usage: BufferUsages::UNIFORM | BufferUsages::COPY_DST,
        mapped_at_creation: false,
    });
    let half = |at: u64| {
        BindingResource::Buffer(wgpu::BufferBinding {
            buffer: &buffer,
            offset: at * DrawBlock::HALF,
            size: NonZeroU64::new(DrawBlock::HALF),
        })
    };
    let group = |index: u64| gpu.bind_group(&layouts.draw, [0, 1, 0].map(|part| half(2 * index + part)));
    let groups = (0..count).map(group).collect();
    (buffer, groups)
}

/// A slot is filled by the material if it can, and else by the look.
pub fn look_group(gpu: &Gpu, look: &GpuLook, worn_by: Option<(&GpuModel, &Part)>) -> BindGroup {
    let textures: Vec<_> = (look.textures.iter())
        .map(|bound| {
            let own = worn_by.and_then(|(model, part)| {
                let map = part.material.maps.get(bound.binding.texture.slot.as_deref()?)?;
                // A look that asks for unfiltered texels gets them, whatever the material says.
                let filter = bound.binding.texture.filter.filter(|&filter| filter != Default::default());
                let view = model.view(gpu, map, bound.binding.is_data()).ok()?;
                Some((view, texture::sampler(gpu, map.wrap, filter.unwrap_or(map.filter))))
            });
            own.unwrap_or_else(|| (&bound.view, bound.sampler.clone()))
        })
        .collect();
    let resources = textures
        .iter()
        .flat_map(|(view, sampler)| [BindingResource::TextureView(view), BindingResource::Sampler(sampler)]);
    gpu.bind_group(
        &look.shader.look_layout,
        std::iter::once(look.parameters.as_entire_binding()).chain(resources),
    )
}
