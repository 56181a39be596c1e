//! Runs a look's screen effects: its floods and blurs, and then the finished picture.

use std::sync::Arc;

use glam::{UVec2, uvec2};
use wgpu::{BindingResource, TextureView};

use super::bindings::look_group;
use super::target::Spare;
use super::{Gpu, GpuLook, LINEAR_FORMAT, Target, texture};
use crate::compile::{Buffer, BufferKind, LOOK_GROUP, PASS_GROUP, Role};

pub(super) fn buffer_format(kind: BufferKind) -> wgpu::TextureFormat {
    match kind {
        // Positions in a large picture do not fit 16 bits.
        BufferKind::Flood => wgpu::TextureFormat::Rgba32Float,
        BufferKind::Blur => LINEAR_FORMAT,
    }
}

pub(super) struct Effects {
    look: Arc<GpuLook>,
    look_group: wgpu::BindGroup,
    /// By buffer, the blurs of the whole picture, for a picture that is drawn in tiles.
    pub whole_blurs: Vec<Option<TextureView>>,
}

impl Effects {
    pub fn new(gpu: &Gpu, look: &Arc<GpuLook>) -> Self {
        Self { look: look.clone(), look_group: look_group(gpu, look, None), whole_blurs: Vec::new() }
    }

    pub fn has_blur(&self) -> bool {
        self.look.buffers.iter().any(|buffer| buffer.kind == BufferKind::Blur)
    }

    /// Draws from `scene` into the target's `linear`. Returns what [`Self::whole_blurs`] takes.
    pub fn draw(
        &self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        target: &Target,
        scene: &TextureView,
        frame: &wgpu::BindGroup,
        picture: UVec2,
    ) -> Vec<Option<TextureView>> {
        let nothing = texture::solid(gpu, [0.0; 4]);
        let mut drawn = vec![nothing.clone(); self.look.buffers.len()];
        let mut run = |role: Role,
                       step: [f32; 2],
                       previous: &TextureView,
                       drawn: &[TextureView],
                       into: &TextureView| {
            let Some((_, pipeline)) = self.look.passes.iter().find(|(pass, _)| pass.role == role) else {
                return;
            };
            let step = gpu.buffer(wgpu::BufferUsages::UNIFORM, bytemuck::cast_slice(&[step, [0.0; 2]]));
            let views = [scene, previous].into_iter().chain(drawn).map(BindingResource::TextureView);
            let inputs = gpu.bind_group(
                &self.look.shader.screen_layout,
                [step.as_entire_binding()].into_iter().chain(views),
            );
            let mut pass = Gpu::flat_pass(encoder, into);
            pass.set_pipeline(pipeline);
            pass.set_bind_group(0, frame, &[]);
            pass.set_bind_group(LOOK_GROUP, &self.look_group, &[]);
            pass.set_bind_group(PASS_GROUP, &inputs, &[]);
            pass.draw(0..3, 0..1);
        };

        for (buffer, index) in self.look.buffers.iter().zip(0_u8..) {
            if let Some(Some(whole)) = self.whole_blurs.get(usize::from(index)) {
                drawn[usize::from(index)] = whole.clone();
                continue;
            }
            let size = if buffer.kind == BufferKind::Blur { blur_size(picture) } else { target.size };
            let [mut into, mut previous] = [Spare::Buffer(index), Spare::Previous]
                .map(|purpose| target.spare(gpu, purpose, size, buffer_format(buffer.kind)));
            let steps = buffer.steps(picture.y);
            // So that the last step lands in the buffer's own texture.
            if steps.len() % 2 == 1 {
                std::mem::swap(&mut into, &mut previous);
            }
            run(Role::Source(buffer.kind, index), [0.0; 2], &previous, &drawn, &into);
            for step in steps {
                std::mem::swap(&mut into, &mut previous);
                run(Role::Spread(buffer.kind), step, &previous, &drawn, &into);
            }
            drawn[usize::from(index)] = into;
        }
        run(Role::Screen, [0.0; 2], &nothing, &drawn, &target.linear(gpu));
        let blurs = self.look.buffers.iter().zip(drawn);
        blurs.map(|(buffer, view)| (buffer.kind == BufferKind::Blur).then_some(view)).collect()
    }
}

fn blur_size(picture: UVec2) -> UVec2 {
    let rows = picture.y.min(Buffer::BLUR_ROWS);
    uvec2((picture.x * rows).div_ceil(picture.y), rows)
}
