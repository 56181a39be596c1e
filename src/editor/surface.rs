//! A device, and the textures of a window that it draws into.

use std::sync::Arc;

use winit::window::Window;

use crate::document::Problem;
use crate::render::Gpu;

pub struct Surface {
    surface: wgpu::Surface<'static>,
    configuration: wgpu::SurfaceConfiguration,
    needs_configuring: bool,
    pub gpu: Gpu,
}

impl Surface {
    pub fn new(window: &Arc<Window>, instance: &wgpu::Instance) -> Result<Self, Problem> {
        // With no driver there is no surface either, and `Gpu::new` says what to install.
        let surface = instance.create_surface(window.clone());
        let gpu = Gpu::new(instance, surface.as_ref().ok())?;
        let surface = surface.map_err(Problem::new)?;
        gpu.silence_panics_once_lost();

        let unsupported = || Problem::new("the graphics adapter cannot draw 8-bit colour to this window");
        let mut configuration = surface.get_default_config(&gpu.adapter, 0, 0).ok_or_else(unsupported)?;
        let formats = surface.get_capabilities(&gpu.adapter).formats;
        let plain = [wgpu::TextureFormat::Bgra8Unorm, wgpu::TextureFormat::Rgba8Unorm];
        configuration.format =
            formats.into_iter().find(|format| plain.contains(format)).ok_or_else(unsupported)?;
        configuration.present_mode = wgpu::PresentMode::AutoVsync;
        Ok(Self { surface, configuration, needs_configuring: true, gpu })
    }

    pub fn format(&self) -> wgpu::TextureFormat {
        self.configuration.format
    }

    /// `None` while the window cannot be drawn into, as when it is minimised.
    pub fn next_texture(
        &mut self,
        size: (u32, u32),
        context: &egui::Context,
    ) -> Option<wgpu::SurfaceTexture> {
        use wgpu::CurrentSurfaceTexture::{
            Lost, Occluded, Outdated, Suboptimal, Success, Timeout, Validation,
        };

        if size.0 == 0 || size.1 == 0 {
            return None;
        }
        if std::mem::take(&mut self.needs_configuring)
            || size != (self.configuration.width, self.configuration.height)
        {
            (self.configuration.width, self.configuration.height) = size;
            // A refusal shows up below, as a surface that gives no texture.
            _ = self.gpu.checked(|| self.surface.configure(&self.gpu.device, &self.configuration));
        }
        match self.gpu.checked(|| self.surface.get_current_texture()) {
            Ok(Success(frame) | Suboptimal(frame)) => Some(frame),
            Ok(Occluded) => None,
            Ok(Timeout | Outdated | Lost | Validation) | Err(_) => {
                self.needs_configuring = true;
                context.request_repaint_after_secs(0.05);
                None
            }
        }
    }
}
