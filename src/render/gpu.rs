use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::{Arc, OnceLock};

use wgpu::util::DeviceExt;

use super::{DEPTH_FORMAT, LINEAR_FORMAT};
use crate::document::Problem;

const NO_ADAPTER: &str = if cfg!(target_os = "macos") {
    "no graphics adapter was found: celgraph needs a Mac that supports Metal"
} else if cfg!(windows) {
    "no graphics adapter was found: install a graphics driver that supports Direct3D 12 or Vulkan"
} else {
    "no graphics adapter was found: install a Vulkan driver. On Debian or Ubuntu, \
     `sudo apt install mesa-vulkan-drivers libvulkan1` also works without a GPU"
};

const LOST: &str =
    "the graphics device was lost: its driver was reset, its memory ran out, or a shader took too long";

/// A device and its queue. Clones share them.
#[derive(Clone)]
pub struct Gpu {
    pub adapter: wgpu::Adapter,
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    pub(super) is_software: bool,
    loss: Arc<OnceLock<Problem>>,
}

impl Gpu {
    /// Needs no display.
    pub fn headless() -> Result<Self, Problem> {
        Self::new(&Self::instance(), None)
    }

    pub fn instance() -> wgpu::Instance {
        wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env())
    }

    pub fn new(instance: &wgpu::Instance, surface: Option<&wgpu::Surface<'_>>) -> Result<Self, Problem> {
        let options = wgpu::RequestAdapterOptions {
            power_preference: wgpu::PowerPreference::from_env()
                .unwrap_or(wgpu::PowerPreference::HighPerformance),
            compatible_surface: surface,
            ..Default::default()
        };
        let adapter =
            pollster::block_on(instance.request_adapter(&options)).map_err(|_| Problem::new(NO_ADAPTER))?;
        let descriptor = wgpu::DeviceDescriptor {
            // Unlocks the sample counts other than 1 and 4.
            required_features: adapter.features() & wgpu::Features::TEXTURE_ADAPTER_SPECIFIC_FORMAT_FEATURES,
            required_limits: adapter.limits(),
            // Small blocks, since an editor shares the device with an engine.
            memory_hints: wgpu::MemoryHints::MemoryUsage,
            ..Default::default()
        };
        let (device, queue) = pollster::block_on(adapter.request_device(&descriptor))
            .map_err(|error| Problem::new(format!("the graphics adapter could not be opened: {error}")))?;
        let loss = Arc::<OnceLock<Problem>>::default();
        let noted = loss.clone();
        device.set_device_lost_callback(move |_, _| _ = noted.set(Problem::new(LOST)));
        Ok(Self {
            loss,
            is_software: adapter.get_info().device_type == wgpu::DeviceType::Cpu,
            adapter,
            device,
            queue,
        })
    }

    /// The numbers of samples a pixel that this device can draw with.
    pub fn sample_counts(&self) -> Vec<u32> {
        if !self.device.features().contains(wgpu::Features::TEXTURE_ADAPTER_SPECIFIC_FORMAT_FEATURES) {
            return vec![1, 4];
        }
        let flags = |format| self.adapter.get_texture_format_features(format).flags;
        (flags(LINEAR_FORMAT) & flags(DEPTH_FORMAT)).supported_sample_counts()
    }

    /// Runs `work`, and turns what the device refuses into a problem instead of a panic.
    pub fn checked<T>(&self, work: impl FnOnce() -> T) -> Result<T, Problem> {
        use wgpu::ErrorFilter::{Internal, OutOfMemory, Validation};
        let scopes = [Validation, Internal, OutOfMemory].map(|filter| self.device.push_error_scope(filter));
        let result = work();
        let errors: Vec<_> =
            scopes.into_iter().rev().filter_map(|scope| pollster::block_on(scope.pop())).collect();
        match errors.first() {
            Some(error) => Err(Problem::new(format!("the graphics device refused: {error}"))),
            None => Ok(result),
        }
    }

    /// Runs `work`, and fails if the device is lost by its end. wgpu panics in many calls to such a device.
    pub fn unless_lost<T>(&self, work: impl FnOnce() -> T) -> Result<T, Problem> {
        let outcome = catch_unwind(AssertUnwindSafe(work));
        match self.loss.get() {
            Some(loss) => Err(loss.clone()),
            None => Ok(outcome.unwrap_or_else(|panic| resume_unwind(panic))),
        }
    }

    /// For a program that reports the loss itself. Panics are printed again once this device is dropped.
    pub fn silence_panics_once_lost(&self) {
        let (loss, report) = (Arc::downgrade(&self.loss), std::panic::take_hook());
        std::panic::set_hook(Box::new(move |panic| {
            if loss.upgrade().is_none_or(|loss| loss.get().is_none()) {
                report(panic);
            }
        }));
    }

    /// Submits what `record` records.
    pub fn submit<T>(&self, record: impl FnOnce(&mut wgpu::CommandEncoder) -> T) -> T {
        let mut encoder = self.device.create_command_encoder(&Default::default());
        let result = record(&mut encoder);
        self.queue.submit([encoder.finish()]);
        result
    }

    /// Waits for all that has been submitted.
    pub fn finish(&self) -> Result<(), Problem> {
        self.unless_lost(|| self.device.poll(wgpu::PollType::wait_indefinitely()))?
            .map(drop)
            .map_err(Problem::new)
    }

    pub fn buffer(&self, usage: wgpu::BufferUsages, contents: &[u8]) -> wgpu::Buffer {
        self.device.create_buffer_init(&wgpu::util::BufferInitDescriptor { label: None, contents, usage })
    }

    /// Uploads in pieces, since the copy that goes with each is held until the device has taken it.
    pub fn large_buffer(&self, usage: wgpu::BufferUsages, contents: &[u8]) -> wgpu::Buffer {
        const PIECE: usize = 8 << 20;
        if contents.len() <= PIECE {
            return self.buffer(usage, contents);
        }
        let (size, usage) = (contents.len() as u64, usage | wgpu::BufferUsages::COPY_DST);
        let buffer = self.device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size,
            usage,
            mapped_at_creation: false,
        });
        for (piece, offset) in contents.chunks(PIECE).zip((0..).step_by(PIECE)) {
            self.queue.write_buffer(&buffer, offset, piece);
            self.queue.submit([]);
            _ = self.device.poll(wgpu::PollType::wait_indefinitely());
        }
        buffer
    }

    /// A bind group whose bindings are numbered from 0, in the order given.
    pub fn bind_group<'a>(
        &self,
        layout: &wgpu::BindGroupLayout,
        resources: impl IntoIterator<Item = wgpu::BindingResource<'a>>,
    ) -> wgpu::BindGroup {
        let entries: Vec<_> = resources
            .into_iter()
            .zip(0..)
            .map(|(resource, binding)| wgpu::BindGroupEntry { binding, resource })
            .collect();
        self.device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries: &entries })
    }

    /// A pipeline for one of our own shaders, whose entry points are its only two, and which uses no depth.
    pub fn flat_pipeline(
        &self,
        shader: wgpu::ShaderModuleDescriptor<'_>,
        buffers: &[Option<wgpu::VertexBufferLayout<'_>>],
        target: wgpu::ColorTargetState,
    ) -> wgpu::RenderPipeline {
        let module = &self.device.create_shader_module(shader);
        self.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: None,
            layout: None,
            vertex: wgpu::VertexState {
                module,
                entry_point: None,
                compilation_options: Default::default(),
                buffers,
            },
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: None,
                compilation_options: Default::default(),
                targets: &[Some(target)],
            }),
            primitive: Default::default(),
            depth_stencil: None,
            multisample: Default::default(),
            multiview_mask: None,
            cache: None,
        })
    }

    /// Starts a pass that clears `view` and draws into it alone.
    pub fn flat_pass<'a>(
        encoder: &'a mut wgpu::CommandEncoder,
        view: &wgpu::TextureView,
    ) -> wgpu::RenderPass<'a> {
        let target = wgpu::RenderPassColorAttachment {
            view,
            depth_slice: None,
            resolve_target: None,
            ops: Default::default(),
        };
        encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(target)],
            ..Default::default()
        })
    }
}
