//! The native window. It draws only when something asks for it, so an idle editor uses no CPU.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Instant;

use winit::application::ApplicationHandler;
use winit::dpi::LogicalSize;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::window::{Window, WindowId};

use super::{Editor, Start};
use crate::document::Problem;
use crate::look::Shelf;
use crate::render::Gpu;

/// Opens the editor on a look, a model, or one of each, and returns when its window closes.
pub fn run(names_or_paths: &[PathBuf]) -> Result<(), Problem> {
    let start = Start::new(names_or_paths, Shelf::standard())?;
    let event_loop = EventLoop::<Instant>::with_user_event().build().map_err(|_| {
        Problem::new("the editor needs a display, and none could be opened; check, render, export and list work without one")
    })?;
    let context = egui::Context::default();
    let proxy = event_loop.create_proxy();
    context.set_request_repaint_callback(move |request| {
        _ = Instant::now().checked_add(request.delay).map(|when| proxy.send_event(when));
    });
    let mut application =
        Application { context, start: Some(start), open: None, failure: None, next_frame: None };
    event_loop.run_app(&mut application).map_err(Problem::new)?;
    application.failure.map_or(Ok(()), Err)
}

struct Application {
    context: egui::Context,
    start: Option<Start>,
    open: Option<OpenWindow>,
    failure: Option<Problem>,
    next_frame: Option<Instant>,
}

struct OpenWindow {
    editor: Editor,
    input: egui_winit::State,
    surface: wgpu::Surface<'static>,
    configuration: wgpu::SurfaceConfiguration,
    needs_configuring: bool,
    gpu: Gpu,
    window: Arc<Window>,
    title: String,
}

impl OpenWindow {
    fn new(event_loop: &ActiveEventLoop, context: &egui::Context, start: Start) -> Result<Self, Problem> {
        let wanted = LogicalSize::new(1600.0_f64, 940.0);
        let screen = event_loop
            .primary_monitor()
            .map_or(wanted, |monitor| monitor.size().to_logical(monitor.scale_factor()));
        let attributes = Window::default_attributes()
            .with_title("celgraph")
            .with_inner_size(LogicalSize::new(
                wanted.width.min(screen.width),
                wanted.height.min(screen.height),
            ))
            .with_min_inner_size(LogicalSize::new(900.0, 600.0));
        let window = Arc::new(event_loop.create_window(attributes).map_err(Problem::new)?);
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
        // With no driver there is no surface either, and `Gpu::new` says what to install.
        let surface = instance.create_surface(window.clone());
        let gpu = Gpu::new(&instance, surface.as_ref().ok())?;
        let surface = surface.map_err(Problem::new)?;

        let unsupported = || Problem::new("the graphics adapter cannot draw 8-bit colour to this window");
        let mut configuration = surface.get_default_config(&gpu.adapter, 0, 0).ok_or_else(unsupported)?;
        let formats = surface.get_capabilities(&gpu.adapter).formats;
        let plain = [wgpu::TextureFormat::Bgra8Unorm, wgpu::TextureFormat::Rgba8Unorm];
        configuration.format =
            formats.into_iter().find(|format| plain.contains(format)).ok_or_else(unsupported)?;
        configuration.present_mode = wgpu::PresentMode::AutoVsync;

        let input = egui_winit::State::new(
            context.clone(),
            egui::ViewportId::ROOT,
            &window,
            Some(window.scale_factor() as f32),
            None,
            Some(gpu.device.limits().max_texture_dimension_2d.min(4_096) as usize),
        );
        let editor = Editor::new(&gpu, context, configuration.format, start)?;
        Ok(Self {
            editor,
            input,
            surface,
            configuration,
            needs_configuring: true,
            gpu,
            window,
            title: String::new(),
        })
    }

    fn draw(&mut self) {
        let frame = self.next_surface_texture();
        let view = frame.as_ref().map(|frame| frame.texture.create_view(&Default::default()));
        let output = self.editor.frame(self.input.take_egui_input(&self.window), view.as_ref());
        let mut requests = output.viewport_output.values().flat_map(|viewport| &viewport.commands);
        if requests.any(|request| *request == egui::ViewportCommand::RequestPaste)
            && let Some(text) = self.input.clipboard_text()
        {
            self.input.egui_input_mut().events.push(egui::Event::Paste(text));
            self.window.request_redraw();
        }
        self.input.handle_platform_output(&self.window, output.platform_output);
        if let Some(frame) = frame {
            self.window.pre_present_notify();
            self.gpu.queue.present(frame);
        }
        if self.title != self.editor.title() {
            self.title = self.editor.title();
            self.window.set_title(&self.title);
        }
    }

    fn next_surface_texture(&mut self) -> Option<wgpu::SurfaceTexture> {
        use wgpu::CurrentSurfaceTexture::{
            Lost, Occluded, Outdated, Suboptimal, Success, Timeout, Validation,
        };

        let size: (u32, u32) = self.window.inner_size().into();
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
                self.input.egui_ctx().request_repaint_after_secs(0.05);
                None
            }
        }
    }
}

impl ApplicationHandler<Instant> for Application {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        match self.start.take().map(|start| OpenWindow::new(event_loop, &self.context, start)) {
            Some(Ok(open)) => self.open = Some(open),
            Some(Err(problem)) => {
                self.failure = Some(problem);
                event_loop.exit();
            }
            None => {}
        }
    }

    fn user_event(&mut self, _: &ActiveEventLoop, when: Instant) {
        self.next_frame = Some(self.next_frame.map_or(when, |other| other.min(when)));
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(open) = &mut self.open else { return };
        match event {
            WindowEvent::RedrawRequested => open.draw(),
            WindowEvent::CloseRequested => open.editor.ask_to_quit(),
            event if open.input.on_window_event(&open.window, &event).repaint => open.window.request_redraw(),
            _ => {}
        }
        if open.editor.has_quit() {
            event_loop.exit();
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        if let Some(open) = &self.open
            && self.next_frame.take_if(|when| *when <= Instant::now()).is_some()
        {
            open.window.request_redraw();
        }
        event_loop.set_control_flow(self.next_frame.map_or(ControlFlow::Wait, ControlFlow::WaitUntil));
    }

    /// The clipboard and the surface must go before the display connection does.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.open = None;
    }
}
