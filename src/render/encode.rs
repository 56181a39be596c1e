//! The last pass: from linear light to the finished picture.

use std::sync::OnceLock;

use wgpu::{BindingResource, TextureView};

use super::{ENCODED_FORMAT, Gpu};

/// For pictures with one sample a pixel, and with one other number of them.
#[derive(Default)]
pub struct Encoder([OnceLock<wgpu::RenderPipeline>; 2]);

impl Encoder {
    /// Also resolves `linear`, if it is multisampled.
    pub fn draw(
        &self,
        gpu: &Gpu,
        commands: &mut wgpu::CommandEncoder,
        linear: &TextureView,
        encoded: &TextureView,
    ) {
        let samples = linear.texture().sample_count();
        let pipeline = self.0[usize::from(samples > 1)].get_or_init(|| pipeline(gpu, samples));
        let group =
            gpu.bind_group(&pipeline.get_bind_group_layout(0), [BindingResource::TextureView(linear)]);
        let mut pass = Gpu::flat_pass(commands, encoded);
        pass.set_pipeline(pipeline);
        pass.set_bind_group(0, &group, &[]);
        pass.draw(0..3, 0..1);
    }
}

fn pipeline(gpu: &Gpu, samples: u32) -> wgpu::RenderPipeline {
    let kind = if samples > 1 { "texture_multisampled_2d" } else { "texture_2d" };
    let loads = Vec::from_iter((0..samples).map(|sample| format!("textureLoad(picture, at, {sample})")));
    let source = format!(
        "{}alias Picture = {kind}<f32>;\nfn mean_at(at: vec2i) -> vec4f {{ return ({}) / {samples}.0; }}",
        include_str!("../../shaders/encode.wgsl"),
        loads.join(" + ")
    );
    let source = wgpu::ShaderSource::Wgsl(source.into());
    gpu.flat_pipeline(
        wgpu::ShaderModuleDescriptor { label: Some("encode"), source },
        &[],
        ENCODED_FORMAT.into(),
    )
}
