//! The manifest's `screen`: floods and blurs, and then the finished picture.

use serde_json::Value as Json;
use wgpu::{BindingResource, BindingType, TextureView};

use crate::SIZE;
use crate::draw::{COLOR, Device, Group, UNIFORM, list, number, term, texture_type};

impl Device {
    pub fn draw_screen(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        (module, groups): (&wgpu::ShaderModule, &[Group]),
        screen: &Json,
        scene: &TextureView,
    ) -> TextureView {
        let unused = self.target(1, COLOR);
        let mut buffers = vec![unused.clone(); list(&screen["buffers"]).len()];
        let mut run = |entry: &Json,
                       step: [f32; 2],
                       previous: &TextureView,
                       buffers: &[TextureView],
                       into: &TextureView| {
            let step = self.buffer(wgpu::BufferUsages::UNIFORM, &[step, [0.0; 2]]);
            let unfiltered: BindingType = texture_type(wgpu::TextureSampleType::Float { filterable: false });
            let bindings = [1, 2]
                .into_iter()
                .chain(list(&screen["buffers"]).iter().map(|buffer| number(&buffer["binding"])));
            let views = bindings.zip([scene, previous].into_iter().chain(buffers));
            let entries =
                views.map(|(binding, view)| (binding, unfiltered, BindingResource::TextureView(view)));
            let own = self.group(entries.chain([(0, UNIFORM, step.as_entire_binding())]));
            let groups: Vec<&Group> = groups.iter().chain([&own]).collect();
            let pipeline = self.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
                label: None,
                layout: Some(&self.layout(&groups)),
                vertex: wgpu::VertexState {
                    module,
                    entry_point: screen["vertex_entry"].as_str(),
                    compilation_options: Default::default(),
                    buffers: &[],
                },
                fragment: Some(wgpu::FragmentState {
                    module,
                    entry_point: entry.as_str(),
                    compilation_options: Default::default(),
                    targets: &[Some(into.texture().format().into())],
                }),
                primitive: Default::default(),
                depth_stencil: None,
                multisample: Default::default(),
                multiview_mask: None,
                cache: None,
            });
            let mut pass = Self::begin(encoder, into, None);
            pass.set_pipeline(&pipeline);
            (0..).zip(groups).for_each(|(index, (group, _))| pass.set_bind_group(index, group, &[]));
            pass.draw(0..3, 0..1);
        };

        for (index, buffer) in list(&screen["buffers"]).iter().enumerate() {
            let reach = buffer["reach"].as_f64().unwrap() as f32;
            let (side, steps) = if buffer["kind"] == "blur" {
                (SIZE.min(270), vec![[reach, 0.0], [reach, 1.0]])
            } else {
                let count = ((reach * SIZE as f32 / 1080.0).ceil() + 1.0).log2().ceil() as i32;
                (SIZE, (0..count).rev().chain([0]).map(|power| [2_f32.powi(power), 0.0]).collect())
            };
            let [mut into, mut previous] = [(); 2].map(|()| self.target(side, term(&buffer["format"])));
            run(&buffer["source_entry"], [0.0; 2], &previous, &buffers, &into);
            for step in steps {
                std::mem::swap(&mut into, &mut previous);
                run(&buffer["step_entry"], step, &previous, &buffers, &into);
            }
            buffers[index] = into;
        }
        let picture = self.target(SIZE, COLOR);
        run(&screen["fragment_entry"], [0.0; 2], &unused, &buffers, &picture);
        picture
    }
}
