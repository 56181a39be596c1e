use std::path::Path;

use glam::{Mat4, Vec3, Vec4, vec3};
use half::f16;
use serde_json::Value as Json;
use wgpu::util::DeviceExt;

use crate::SIZE;
use crate::torus::Torus;

pub const COLOR: wgpu::TextureFormat = wgpu::TextureFormat::Rgba16Float;
const DEPTH: wgpu::TextureFormat = wgpu::TextureFormat::Depth32Float;

pub const UNIFORM: wgpu::BindingType = wgpu::BindingType::Buffer {
    ty: wgpu::BufferBindingType::Uniform,
    has_dynamic_offset: false,
    min_binding_size: None,
};

pub type Group = (wgpu::BindGroup, wgpu::BindGroupLayout);

pub fn texture_type(sample_type: wgpu::TextureSampleType) -> wgpu::BindingType {
    wgpu::BindingType::Texture { sample_type, view_dimension: Default::default(), multisampled: false }
}

pub struct Device {
    pub device: wgpu::Device,
    queue: wgpu::Queue,
}

pub fn number(json: &Json) -> usize {
    json.as_u64().unwrap() as usize
}

pub fn list(json: &Json) -> &[Json] {
    json.as_array().unwrap()
}

fn floats(json: &Json) -> Vec<f32> {
    list(json).iter().map(|x| x.as_f64().unwrap() as f32).collect()
}

fn named<'a>(json: &'a Json, name: &str) -> &'a Json {
    list(json).iter().find(|entry| entry["name"] == name).unwrap()
}

fn direction([yaw, pitch]: [f32; 2]) -> Vec3 {
    let (yaw, pitch) = (yaw.to_radians(), pitch.to_radians());
    vec3(yaw.sin() * pitch.cos(), pitch.sin(), yaw.cos() * pitch.cos())
}

fn decode(c: f32) -> f32 {
    if c <= 0.04045 { c / 12.92 } else { ((c + 0.055) / 1.055).powf(2.4) }
}

fn encode(c: f32) -> f32 {
    if c <= 0.003_130_8 { 12.92 * c } else { 1.055 * c.powf(1.0 / 2.4) - 0.055 }
}

/// Appends a linear texel in this format, and returns what it will read back as.
fn store(texel: Vec4, format: wgpu::TextureFormat, out: &mut Vec<u8>) -> Vec4 {
    if format == wgpu::TextureFormat::Rgba16Float {
        out.extend(texel.to_array().into_iter().flat_map(|x| f16::from_f32(x).to_le_bytes()));
        return texel.map(|x| f16::from_f32(x).to_f32());
    }
    let through = |curve: fn(f32) -> f32, texel: Vec4| {
        if format == wgpu::TextureFormat::Rgba8UnormSrgb {
            texel.truncate().map(curve).extend(texel.w)
        } else {
            texel
        }
    };
    // A mean of four bytes is often a tie, which the bias rounds up despite float error.
    let bytes = (through(encode, texel) * 255.0 + 1e-3).round();
    out.extend(bytes.as_u8vec4().to_array());
    through(decode, bytes / 255.0)
}

fn extent(width: u32, height: u32) -> wgpu::Extent3d {
    wgpu::Extent3d { width, height, depth_or_array_layers: 1 }
}

fn uniform_contents(
    manifest: &Json,
    uniform: &Json,
    view: [f32; 2],
    light: [f32; 2],
    set: Option<(&str, &[f32])>,
) -> Vec<f32> {
    let mut contents = vec![0.0; number(&uniform["size"]) / 4];
    let mut put =
        |offset: usize, numbers: &[f32]| contents[offset / 4..][..numbers.len()].copy_from_slice(numbers);
    let offset = |name: &str| number(&named(&uniform["members"], name)["offset"]);
    match uniform["name"].as_str().unwrap() {
        "frame" => {
            let eye = direction(view) * 1.15 / 15_f32.to_radians().sin();
            put(
                offset("view"),
                &glam::camera::rh::view::look_at_mat4(eye, Vec3::ZERO, Vec3::Y).to_cols_array(),
            );
            let projection =
                glam::camera::rh::proj::directx::perspective(30_f32.to_radians(), 1.0, 1.0, 20.0);
            put(offset("projection"), &projection.to_cols_array());
            put(offset("camera_position"), &eye.to_array());
            put(offset("picture_size"), &[SIZE as f32; 2]);
            put(offset("light_count"), &[f32::from_bits(1)]);
            let in_light = |name| {
                offset("lights")
                    + number(&named(&named(&uniform["members"], "lights")["members"], name)["offset"])
            };
            put(in_light("direction"), &direction(light).to_array());
            put(in_light("color"), &[1.0; 3]);
        }
        "draw" => {
            put(offset("model"), &Mat4::IDENTITY.to_cols_array());
            put(offset("normal_matrix"), &Mat4::IDENTITY.to_cols_array());
            put(offset("material_color"), &[1.0; 4]);
            put(offset("head_forward"), &[0.0, 0.0, 1.0]);
            put(offset("head_up"), &[0.0, 1.0, 0.0]);
            put(offset("model_low"), &[-1.0, -0.375, -1.0]);
            put(offset("model_high"), &[1.0, 0.375, 1.0]);
        }
        _ => {
            for parameter in list(&manifest["parameters"]) {
                put(number(&parameter["offset"]), &floats(&parameter["default"]));
            }
            if let Some((name, numbers)) = set {
                put(number(&named(&manifest["parameters"], name)["offset"]), numbers);
            }
        }
    }
    contents
}

fn vertex_contents(layout: &Json, mesh: &Torus) -> Vec<f32> {
    let stride = number(&layout["stride"]) / 4;
    let mut contents = vec![0.0; stride * mesh.vertices.len()];
    for ((vertex, (position, normal, uv)), smooth) in
        contents.chunks_mut(stride).zip(&mesh.vertices).zip(mesh.smooth_normals())
    {
        let values: [(&str, &[f32]); 5] = [
            ("position", position.as_ref()),
            ("normal", normal.as_ref()),
            ("smooth_normal", smooth.as_ref()),
            ("uv", uv.as_ref()),
            ("color", &[1.0; 4]),
        ];
        for (name, numbers) in values {
            vertex[number(&named(&layout["attributes"], name)["offset"]) / 4..][..numbers.len()]
                .copy_from_slice(numbers);
        }
    }
    contents
}

impl Device {
    pub fn new() -> Self {
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
        let adapter = pollster::block_on(instance.request_adapter(&Default::default()))
            .expect("the tests need a graphics adapter");
        let (device, queue) = pollster::block_on(adapter.request_device(&Default::default())).unwrap();
        Self { device, queue }
    }

    /// The picture on black, as sRGB.
    pub fn draw(
        &self,
        path: &Path,
        mesh: &Torus,
        view: [f32; 2],
        light: [f32; 2],
        set: Option<(&str, &[f32])>,
    ) -> Vec<[u8; 3]> {
        let manifest: Json = serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap();
        let folder = path.parent().unwrap();
        let source = std::fs::read_to_string(folder.join(manifest["shader"].as_str().unwrap())).unwrap();
        let module = self.device.create_shader_module(wgpu::ShaderModuleDescriptor {
            label: None,
            source: wgpu::ShaderSource::Wgsl(source.into()),
        });

        let buffers: Vec<_> = (list(&manifest["uniforms"]).iter())
            .map(|uniform| {
                self.buffer(
                    wgpu::BufferUsages::UNIFORM,
                    &uniform_contents(&manifest, uniform, view, light, set),
                )
            })
            .collect();
        let textures: Vec<_> =
            list(&manifest["textures"]).iter().map(|texture| self.texture(folder, texture)).collect();
        let groups = |geometry: &wgpu::TextureView| {
            let mut bindings = Vec::new();
            for (uniform, buffer) in list(&manifest["uniforms"]).iter().zip(&buffers) {
                bindings.push((&uniform["group"], &uniform["binding"], UNIFORM, buffer.as_entire_binding()));
            }
            for (texture, (view, sampler)) in list(&manifest["textures"]).iter().zip(&textures) {
                let ty = texture_type(Default::default());
                bindings.push((
                    &texture["group"],
                    &texture["binding"],
                    ty,
                    wgpu::BindingResource::TextureView(view),
                ));
                let ty = wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Filtering);
                bindings.push((
                    &texture["group"],
                    &texture["sampler_binding"],
                    ty,
                    wgpu::BindingResource::Sampler(sampler),
                ));
            }
            if let Some(at) = Some(&manifest["geometry"]).filter(|at| !at.is_null()) {
                let ty = texture_type(wgpu::TextureSampleType::Uint);
                bindings.push((
                    &at["group"],
                    &at["binding"],
                    ty,
                    wgpu::BindingResource::TextureView(geometry),
                ));
            }
            [0, 1, 2].map(|group| {
                let own = bindings.iter().filter(|entry| number(entry.0) == group);
                self.group(own.map(|(_, binding, ty, resource)| (number(binding), *ty, resource.clone())))
            })
        };

        let vertices = vertex_contents(&manifest["vertex_layout"], mesh);
        let stride = vertices.len() / mesh.vertices.len();
        let corners: Vec<f32> = mesh
            .indices
            .iter()
            .flat_map(|&index| &vertices[index as usize * stride..][..stride])
            .copied()
            .collect();
        let ty = wgpu::BindingType::Buffer {
            ty: wgpu::BufferBindingType::Storage { read_only: true },
            has_dynamic_offset: false,
            min_binding_size: None,
        };
        let corners = self.group(
            [(0, ty, self.buffer(wgpu::BufferUsages::STORAGE, &corners).as_entire_binding())].into_iter(),
        );
        let mut encoder = self.device.create_command_encoder(&Default::default());
        let mut draw = |name: &str, format, groups: &[Group]| {
            let target = self.target(SIZE, format);
            let mut pass = Self::begin(&mut encoder, &target, Some(&self.target(SIZE, DEPTH)));
            pass.set_vertex_buffer(0, self.buffer(wgpu::BufferUsages::VERTEX, &vertices).slice(..));
            pass.set_index_buffer(
                self.buffer(wgpu::BufferUsages::INDEX, &mesh.indices).slice(..),
                wgpu::IndexFormat::Uint32,
            );
            for described in list(&manifest["passes"]).iter().filter(|pass| pass["target"] == name) {
                let draws_edges = described["draws"] == "edges";
                let groups: Vec<&Group> = groups.iter().chain(draws_edges.then_some(&corners)).collect();
                pass.set_pipeline(&self.pipeline(
                    &module,
                    &self.layout(&groups),
                    &manifest["vertex_layout"],
                    described,
                    format,
                ));
                (0..).zip(groups).for_each(|(index, (group, _))| pass.set_bind_group(index, group, &[]));
                if draws_edges {
                    pass.draw(0..6 * mesh.indices.len() as u32, 0..1);
                } else {
                    pass.draw_indexed(0..mesh.indices.len() as u32, 0, 0..1);
                }
            }
            target
        };
        let format = wgpu::TextureFormat::Rgba32Uint;
        let groups = groups(&draw("geometry", format, &groups(&self.target(1, format))));
        let mut color = draw("color", COLOR, &groups);
        if !manifest["screen"].is_null() {
            color = self.draw_screen(&mut encoder, (&module, &groups), &manifest["screen"], &color);
        }
        self.read_as_srgb(encoder, color.texture())
    }

    pub fn group<'a>(
        &self,
        entries: impl Iterator<Item = (usize, wgpu::BindingType, wgpu::BindingResource<'a>)>,
    ) -> Group {
        let both = |(binding, ty, resource)| {
            let (binding, visibility) = (binding as u32, wgpu::ShaderStages::VERTEX_FRAGMENT);
            (
                wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None },
                wgpu::BindGroupEntry { binding, resource },
            )
        };
        let (types, entries): (Vec<_>, Vec<_>) = entries.map(both).unzip();
        let layout = self
            .device
            .create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries: &types });
        (
            self.device.create_bind_group(&wgpu::BindGroupDescriptor {
                label: None,
                layout: &layout,
                entries: &entries,
            }),
            layout,
        )
    }

    pub fn layout(&self, groups: &[&Group]) -> wgpu::PipelineLayout {
        let bind_group_layouts: &[_] = &groups.iter().map(|(_, layout)| Some(layout)).collect::<Vec<_>>();
        self.device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            bind_group_layouts,
            ..Default::default()
        })
    }

    pub fn target(&self, side: u32, format: wgpu::TextureFormat) -> wgpu::TextureView {
        let usage = wgpu::TextureUsages::RENDER_ATTACHMENT
            | wgpu::TextureUsages::TEXTURE_BINDING
            | wgpu::TextureUsages::COPY_SRC;
        self.device.create_texture(&descriptor(side, side, 1, format, usage)).create_view(&Default::default())
    }

    /// Clears colours to opaque black, and anything else to zeros.
    pub fn begin<'a>(
        encoder: &'a mut wgpu::CommandEncoder,
        color: &wgpu::TextureView,
        depth: Option<&wgpu::TextureView>,
    ) -> wgpu::RenderPass<'a> {
        let cleared =
            if color.texture().format() == COLOR { wgpu::Color::BLACK } else { wgpu::Color::TRANSPARENT };
        encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: color,
                depth_slice: None,
                resolve_target: None,
                ops: wgpu::Operations { load: wgpu::LoadOp::Clear(cleared), ..Default::default() },
            })],
            depth_stencil_attachment: depth.map(|view| wgpu::RenderPassDepthStencilAttachment {
                view,
                depth_ops: Some(wgpu::Operations { load: wgpu::LoadOp::Clear(1.0), ..Default::default() }),
                stencil_ops: None,
            }),
            ..Default::default()
        })
    }

    pub fn buffer<T: bytemuck::Pod>(&self, usage: wgpu::BufferUsages, contents: &[T]) -> wgpu::Buffer {
        self.device.create_buffer_init(&wgpu::util::BufferInitDescriptor {
            label: None,
            contents: bytemuck::cast_slice(contents),
            usage,
        })
    }

    fn texture(&self, folder: &Path, texture: &Json) -> (wgpu::TextureView, wgpu::Sampler) {
        let format = term(&texture["format"]);
        let (mut width, mut height, mut texels) =
            (1, 1, vec![Vec4::from_slice(&floats(&texture["neutral"]))]);
        if let Some(file) = texture["file"].as_str() {
            let image = image::open(folder.join(file)).unwrap().into_rgba32f();
            let is_srgb = texture["color_space"] == "srgb";
            let linear =
                |pixel: Vec4| if is_srgb { pixel.truncate().map(decode).extend(pixel.w) } else { pixel };
            (width, height, texels) =
                (image.width(), image.height(), image.pixels().map(|pixel| linear(pixel.0.into())).collect());
        }
        let levels = if texture["mipmaps"] == true { width.max(height).ilog2() + 1 } else { 1 };
        let descriptor = descriptor(width, height, levels, format, wgpu::TextureUsages::TEXTURE_BINDING);
        let mut contents = Vec::new();
        for _ in 0..levels {
            // Each level is made from the one before as that is stored.
            texels.iter_mut().for_each(|texel| *texel = store(*texel, format, &mut contents));
            let at = |x: u32, y: u32| texels[(y.min(height - 1) * width + x.min(width - 1)) as usize];
            let (half_width, half_height) = ((width / 2).max(1), (height / 2).max(1));
            let corners =
                (0..half_width * half_height).map(|index| (index % half_width * 2, index / half_width * 2));
            texels = corners
                .map(|(x, y)| (at(x, y) + at(x + 1, y) + at(x, y + 1) + at(x + 1, y + 1)) / 4.0)
                .collect();
            (width, height) = (half_width, half_height);
        }
        let uploaded =
            self.device.create_texture_with_data(&self.queue, &descriptor, Default::default(), &contents);
        let (address_mode, filter) = (term(&texture["address_mode"]), term(&texture["filter"]));
        let sampler = self.device.create_sampler(&wgpu::SamplerDescriptor {
            address_mode_u: address_mode,
            address_mode_v: address_mode,
            mag_filter: filter,
            min_filter: filter,
            mipmap_filter: term(&texture["filter"]),
            ..Default::default()
        });
        (uploaded.create_view(&Default::default()), sampler)
    }

    fn pipeline(
        &self,
        module: &wgpu::ShaderModule,
        layout: &wgpu::PipelineLayout,
        vertices: &Json,
        pass: &Json,
        format: wgpu::TextureFormat,
    ) -> wgpu::RenderPipeline {
        let attribute = |json: &Json| wgpu::VertexAttribute {
            format: term(&json["format"]),
            offset: number(&json["offset"]) as u64,
            shader_location: number(&json["location"]) as u32,
        };
        let attributes: Vec<_> = list(&vertices["attributes"]).iter().map(attribute).collect();
        let buffer = wgpu::VertexBufferLayout {
            array_stride: number(&vertices["stride"]) as u64,
            step_mode: Default::default(),
            attributes: &attributes,
        };
        let component = |json: &Json| wgpu::BlendComponent {
            src_factor: term(&json["src_factor"]),
            dst_factor: term(&json["dst_factor"]),
            operation: term(&json["operation"]),
        };
        let blend = Some(&pass["blend"]).filter(|blend| !blend.is_null());
        let target = wgpu::ColorTargetState {
            format,
            blend: blend.map(|blend| wgpu::BlendState {
                color: component(&blend["color"]),
                alpha: component(&blend["alpha"]),
            }),
            write_mask: if pass["color_write"] == true {
                wgpu::ColorWrites::ALL
            } else {
                wgpu::ColorWrites::empty()
            },
        };
        self.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: None,
            layout: Some(layout),
            vertex: wgpu::VertexState {
                module,
                entry_point: pass["vertex_entry"].as_str(),
                compilation_options: Default::default(),
                buffers: &[Some(buffer)][..usize::from(pass["draws"] == "mesh")],
            },
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: pass["fragment_entry"].as_str(),
                compilation_options: Default::default(),
                targets: &[Some(target)],
            }),
            primitive: wgpu::PrimitiveState {
                topology: term(&pass["topology"]),
                front_face: term(&pass["front_face"]),
                cull_mode: (pass["cull_mode"] != "none").then(|| term(&pass["cull_mode"])),
                ..Default::default()
            },
            depth_stencil: Some(wgpu::DepthStencilState {
                format: DEPTH,
                depth_write_enabled: pass["depth_write"].as_bool(),
                depth_compare: Some(term(&pass["depth_compare"])),
                stencil: Default::default(),
                bias: Default::default(),
            }),
            multisample: Default::default(),
            multiview_mask: None,
            cache: None,
        })
    }

    fn read_as_srgb(&self, mut encoder: wgpu::CommandEncoder, color: &wgpu::Texture) -> Vec<[u8; 3]> {
        let buffer = self.buffer(
            wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ,
            &vec![0_u64; (SIZE * SIZE) as usize],
        );
        let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(SIZE * 8), ..Default::default() };
        encoder.copy_texture_to_buffer(
            color.as_image_copy(),
            wgpu::TexelCopyBufferInfo { buffer: &buffer, layout },
            extent(SIZE, SIZE),
        );
        self.queue.submit([encoder.finish()]);
        buffer.map_async(wgpu::MapMode::Read, .., Result::unwrap);
        self.device.poll(wgpu::PollType::wait_indefinitely()).unwrap();
        let texels: Vec<[f16; 4]> = bytemuck::pod_collect_to_vec(&buffer.get_mapped_range(..).unwrap());

        texels
            .iter()
            .map(|texel| [0, 1, 2].map(|channel| (encode(texel[channel].to_f32()) * 255.0).round() as u8))
            .collect()
    }
}

/// wgpu's own reading of a WebGPU term, which proves that the manifest spells it as WebGPU does.
pub fn term<T: serde::de::DeserializeOwned>(json: &Json) -> T {
    serde_json::from_value(json.clone()).unwrap()
}

fn descriptor(
    width: u32,
    height: u32,
    levels: u32,
    format: wgpu::TextureFormat,
    usage: wgpu::TextureUsages,
) -> wgpu::TextureDescriptor<'static> {
    wgpu::TextureDescriptor {
        label: None,
        size: extent(width, height),
        mip_level_count: levels,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage,
        view_formats: &[],
        texture_binding_view_dimension: None,
    }
}
