//! One draw for each material on the stage, and the order of their passes.

use std::ops::Range;
use std::sync::Arc;

use glam::{Mat4, Vec3};
use rayon::prelude::*;

use super::bindings::Bindings;
use super::pipelines::Layouts;
use super::stage::PosedBuffers;
use super::uniforms::DrawBlock;
use super::{Gpu, GpuLook, GpuModel, Looks};
use crate::compile::{LOOK_GROUP, PASS_GROUP, Role};
use crate::look::Blend;
use crate::mesh::Extent;
use crate::model::Part;
use crate::scene::{Finish, OnStage, Scene};

/// Blended triangles of several materials are interleaved by depth, unless that takes more draws than this.
const MOST_SORTED_RUNS: usize = 4_096;

/// Two triangles for each of three edges.
const LINE_VERTICES_A_TRIANGLE: u32 = 18;

/// A material on the stage that has a look.
pub struct Dressed<'a> {
    pub placed: OnStage<'a>,
    pub model: Arc<GpuModel>,
    pub part: &'a Part,
    pub look: &'a Arc<GpuLook>,
    pub block: DrawBlock,
}

impl<'a> Dressed<'a> {
    pub fn all_of(
        placed: OnStage<'a>,
        model: Arc<GpuModel>,
        scene: &Scene,
        looks: &'a Looks,
        samples: u32,
    ) -> Vec<Self> {
        let plain = Finish::default();
        let number = scene.models.get_index_of(placed.name).unwrap_or(scene.models.len()) + 1;
        let dress = |(part, material): (&'a Part, u32)| {
            let finish = scene
                .models
                .get(placed.name)
                .and_then(|own| own.materials.get(&part.material.name))
                .unwrap_or(&plain);
            let look = looks.get(&(placed.name.clone(), part.material.name.clone()))?;
            let mut block = DrawBlock::new(placed, part, finish, samples);
            block.id = [number as f32, material as f32, 0.0, 0.0];
            Some(Self { placed, model: model.clone(), part, look, block })
        };
        placed.actor.model.parts.iter().zip(1..).filter_map(dress).collect()
    }

    /// A box that holds it. Only its shader knows where a look moves it, so such a one gets half its size all round.
    pub fn room(&self) -> [Vec3; 8] {
        let corners = self.placed.corners();
        if !self.look.is_displaced {
            return corners;
        }
        let Extent { low, high } = Extent::of(corners);
        let margin = (high - low).max_element() / 2.0;
        Extent { low: low - margin, high: high + margin }.corners()
    }

    fn is_mirrored(&self) -> bool {
        self.placed.matrix.matrix3.determinant().is_sign_negative()
    }
}

/// All that a pass binds to draw one material.
pub struct Draw {
    vertices: wgpu::Buffer,
    further: Option<wgpu::Buffer>,
    indices: wgpu::Buffer,
    range: Range<u32>,
    draw_group: wgpu::BindGroup,
    look_group: wgpu::BindGroup,
    /// For back-face lines, with the number of triangles in each.
    corners: Vec<(wgpu::BindGroup, u32)>,
}

impl Draw {
    pub fn all(
        gpu: &Gpu,
        layouts: &Layouts,
        dressed: &[Dressed<'_>],
        buffers: &mut PosedBuffers,
        bindings: &mut Bindings,
    ) -> Vec<Self> {
        let draw = |(one, [draw_group, look_group]): (&Dressed<'_>, [wgpu::BindGroup; 2])| {
            let (OnStage { name, actor, .. }, wanted) = (one.placed, &one.look.attributes);
            let has_lines = one.look.passes.iter().any(|(pass, _)| pass.role == Role::Lines);
            let corners = if has_lines { buffers.corners(gpu, one) } else { Vec::new() };
            let bind = |(buffer, count): (wgpu::Buffer, u32)| {
                (gpu.bind_group(&layouts.corners, [buffer.as_entire_binding()]), count)
            };
            Self {
                corners: corners.into_iter().map(bind).collect(),
                vertices: buffers.vertices(gpu, name, actor, &one.model),
                further: (!wanted.is_empty()).then(|| buffers.further(gpu, name, actor, &one.model, wanted)),
                indices: one.model.indices(gpu, one.is_mirrored()).clone(),
                range: one.part.indices.clone(),
                draw_group,
                look_group,
            }
        };
        dressed.iter().zip(bindings.update(gpu, layouts, dressed)).map(draw).collect()
    }

    /// All its triangles, with this pipeline.
    pub fn step(
        &self,
        index: usize,
        pipeline: &wgpu::RenderPipeline,
        stencil_reference: u8,
        pass_group: Option<&wgpu::BindGroup>,
    ) -> Step {
        let (indices, range) = (Some(self.indices.clone()), self.range.clone());
        Step {
            draw: index,
            pipeline: pipeline.clone(),
            stencil_reference: stencil_reference.into(),
            pass_group: pass_group.cloned(),
            indices,
            range,
        }
    }

    fn record(&self, pass: &mut wgpu::RenderPass<'_>, indices: Option<&wgpu::Buffer>, range: Range<u32>) {
        pass.set_bind_group(1, &self.draw_group, &[]);
        pass.set_bind_group(LOOK_GROUP, &self.look_group, &[]);
        let Some(indices) = indices else { return pass.draw(range, 0..1) };
        pass.set_vertex_buffer(0, self.vertices.slice(..));
        if let Some(further) = &self.further {
            pass.set_vertex_buffer(1, further.slice(..));
        }
        pass.set_index_buffer(indices.slice(..), wgpu::IndexFormat::Uint32);
        pass.draw_indexed(range, 0, 0..1);
    }
}

/// One pass of one draw, or of some of its triangles.
#[derive(Clone)]
pub struct Step {
    draw: usize,
    pipeline: wgpu::RenderPipeline,
    stencil_reference: u32,
    pass_group: Option<wgpu::BindGroup>,
    /// `None` where the shader finds its own vertices.
    indices: Option<wgpu::Buffer>,
    range: Range<u32>,
}

/// Records steps into as few passes as the device should be given at once. `begin` is told whether a pass is
/// the first and whether it is the last.
pub fn record(
    gpu: &Gpu,
    encoder: &mut wgpu::CommandEncoder,
    steps: &[Step],
    draws: &[Draw],
    begin: impl for<'a> Fn(&'a mut wgpu::CommandEncoder, [bool; 2]) -> wgpu::RenderPass<'a>,
) {
    // A software rasteriser holds some hundred bytes for each triangle that is still to be drawn.
    let is_large = steps.iter().map(|step| step.range.len()).sum::<usize>() > 3 << 18;
    let most = if gpu.is_software && is_large { 3 << 16 } else { u32::MAX };
    let (mut batches, mut room) = (vec![Vec::new()], most);
    for step in steps {
        let mut rest = step.range.clone();
        while !rest.is_empty() {
            if room == 0 {
                batches.push(Vec::new());
                room = most;
            }
            let count = room.min(rest.end - rest.start);
            batches.last_mut().expect("there is one").push((step, rest.start..rest.start + count));
            (rest.start, room) = (rest.start + count, room - count);
        }
    }
    for (index, batch) in batches.iter().enumerate() {
        let mut pass = begin(encoder, [index == 0, index + 1 == batches.len()]);
        for (step, range) in batch {
            pass.set_pipeline(&step.pipeline);
            pass.set_stencil_reference(step.stencil_reference);
            pass.set_bind_group(PASS_GROUP, step.pass_group.as_ref(), &[]);
            draws[step.draw].record(&mut pass, step.indices.as_ref(), range.clone());
        }
        drop(pass);
        if batches.len() > 1 {
            let full = std::mem::replace(encoder, gpu.device.create_command_encoder(&Default::default()));
            gpu.queue.submit([full.finish()]);
            _ = gpu.device.poll(wgpu::PollType::wait_indefinitely());
        }
    }
}

/// For an attachment of one of those passes.
pub fn operations<T>(cleared: T, [is_first, is_last]: [bool; 2], is_kept: bool) -> wgpu::Operations<T> {
    wgpu::Operations {
        load: if is_first { wgpu::LoadOp::Clear(cleared) } else { wgpu::LoadOp::Load },
        store: if is_kept || !is_last { wgpu::StoreOp::Store } else { wgpu::StoreOp::Discard },
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Phase {
    Opaque,
    /// Back-face lines write no depth, so they wait for all that is opaque.
    Lines,
    Blended,
    /// Blended with no depth to tell which layer is nearest, so drawn triangle by triangle from the back.
    Sorted,
}

/// By draw order, and within one by phase. Blended models go from far to near, and each look's passes keep their order.
pub fn steps(
    gpu: &Gpu,
    (dressed, draws): (&[Dressed<'_>], &[Draw]),
    view: Mat4,
    shadows: Option<&wgpu::BindGroup>,
    is_wanted: impl Fn(Role) -> bool,
) -> Vec<Step> {
    let states = dressed.iter().map(|one| one.look.state);
    let last_opaque = states.filter(|state| state.blend == Blend::Opaque).map(|state| state.order).max();
    let mut keyed = Vec::new();
    for (index, (one, draw)) in dressed.iter().zip(draws).enumerate() {
        let state = one.look.state;
        let center = one.placed.matrix.transform_point3(one.placed.actor.extent.center());
        let passes = one.look.passes.iter().enumerate().filter(|(_, (pass, _))| is_wanted(pass.role));
        for (rank, (pass, pipeline)) in passes {
            let (phase, nearness) = match state.blend {
                Blend::Opaque if pass.role == Role::Lines => (Phase::Lines, 0.0),
                Blend::Opaque => (Phase::Opaque, 0.0),
                Blend::Alpha if !state.depth_write && pass.role == Role::Surface => (Phase::Sorted, 0.0),
                _ => (Phase::Blended, view.transform_point3(center).z),
            };
            let order = last_opaque.filter(|_| phase == Phase::Lines).unwrap_or(state.order);
            let step = draw.step(index, pipeline, state.stencil.reference, shadows);
            let mut add = |step| keyed.push(((order, phase), nearness, rank, step));
            if pass.role != Role::Lines {
                add(step);
                continue;
            }
            for (corners, triangles) in &draw.corners {
                let range = 0..LINE_VERTICES_A_TRIANGLE * triangles;
                add(Step { pass_group: Some(corners.clone()), indices: None, range, ..step.clone() });
            }
        }
    }
    keyed.sort_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)).then(a.2.cmp(&b.2)));

    let mut steps = Vec::new();
    for group in keyed.chunk_by(|a, b| a.0 == b.0) {
        let whole: Vec<&Step> = group.iter().map(|entry| &entry.3).collect();
        if group[0].0.1 == Phase::Sorted {
            steps.extend(from_the_back(gpu, dressed, &whole, view));
        } else {
            steps.extend(whole.into_iter().cloned());
        }
    }
    steps
}

fn from_the_back(gpu: &Gpu, dressed: &[Dressed<'_>], whole: &[&Step], view: Mat4) -> Vec<Step> {
    let mut triangles: Vec<(f32, u32, [u32; 3])> = Vec::new();
    let mut means = Vec::new();
    for (step, one) in (0..).zip(whole.iter().map(|step| &dressed[step.draw])) {
        let (actor, range, start) = (one.placed.actor, &one.part.indices, triangles.len());
        let (towards_eye, is_mirrored) = ((view * Mat4::from(one.placed.matrix)).row(2), one.is_mirrored());
        let corners = actor.model.mesh.indices[range.start as usize..range.end as usize].as_chunks().0.iter();
        triangles.extend(corners.zip(actor.model.mesh.triangles(range, actor.vertices())).map(
            |(&[a, b, c], positions)| {
                let nearness = towards_eye.dot((positions.iter().sum::<Vec3>() / 3.0).extend(1.0));
                (nearness, step, if is_mirrored { [a, c, b] } else { [a, b, c] })
            },
        ));
        means.push(
            triangles[start..].iter().map(|triangle| triangle.0).sum::<f32>()
                / (triangles.len() - start) as f32,
        );
    }
    triangles.par_sort_by(|a, b| a.0.total_cmp(&b.0));
    if triangles.chunk_by(|a, b| a.1 == b.1).count() > MOST_SORTED_RUNS {
        triangles.par_sort_by(|a, b| means[a.1 as usize].total_cmp(&means[b.1 as usize]).then(a.1.cmp(&b.1)));
    }
    let corners: Vec<[u32; 3]> = triangles.iter().map(|triangle| triangle.2).collect();
    let indices = gpu.buffer(wgpu::BufferUsages::INDEX, bytemuck::cast_slice(&corners));
    let mut end = 0;
    let runs = triangles.chunk_by(|a, b| a.1 == b.1).map(|run| {
        let start = end;
        end += 3 * run.len() as u32;
        Step { indices: Some(indices.clone()), range: start..end, ..whole[run[0].1 as usize].clone() }
    });
    runs.collect()
}
