//! The native window. It draws only when something asks for it, so an idle editor uses no CPU.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use winit::application::ApplicationHandler;
use winit::dpi::LogicalSize;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop, EventLoopProxy};
use winit::window::{Window, WindowId};

use super::surface::Surface;
use super::{Editor, Start};
use crate::document::Problem;
use crate::look::Shelf;
use crate::render::Gpu;

/// A device that is lost more often than this cannot draw what is open.
const MOST_LOSSES_A_MINUTE: usize = 3;

/// Opens the editor on a look, a model, or one of each, and returns when its window closes.
pub fn run(names_or_paths: &[PathBuf]) -> Result<(), Problem> {
    // Loading the drivers takes about as long as reading a model.
    let instance = std::thread::spawn(Gpu::instance);
    let (start, instance) = (Start::new(names_or_paths, Shelf::standard()), instance.join());
    let (start, instance) = (start?, instance.expect("loading the drivers does not panic"));
    let event_loop = EventLoop::<Instant>::with_user_event().build().map_err(|_| {
        Problem::new("the editor needs a display, and none could be opened; check, render, export and list work without one")
    })?;
    let mut application = Application {
        proxy: event_loop.create_proxy(),
        start: Some((start, instance)),
        open: None,
        failure: None,
        next_frame: None,
        losses: Vec::new(),
    };
    event_loop.run_app(&mut application).map_err(Problem::new)?;
    application.failure.map_or(Ok(()), Err)
}

struct Application {
    /// Takes the times at which frames are wanted.
    proxy: EventLoopProxy<Instant>,
    start: Option<(Start, wgpu::Instance)>,
    open: Option<OpenWindow>,
    failure: Option<Problem>,
    next_frame: Option<Instant>,
    /// When the device was lost.
    losses: Vec<Instant>,
}

struct OpenWindow {
    editor: Editor,
    input: egui_winit::State,
    surface: Surface,
    window: Arc<Window>,
    title: String,
}

fn create_window(event_loop: &ActiveEventLoop) -> Result<Arc<Window>, Problem> {
    let wanted = LogicalSize::new(1600.0_f64, 940.0);
    let screen = event_loop
        .primary_monitor()
        .map_or(wanted, |monitor| monitor.size().to_logical(monitor.scale_factor()));
    let attributes = Window::default_attributes()
        .with_title("celgraph")
        .with_inner_size(LogicalSize::new(wanted.width.min(screen.width), wanted.height.min(screen.height)))
        .with_min_inner_size(LogicalSize::new(900.0, 600.0));
    event_loop.create_window(attributes).map(Arc::new).map_err(Problem::new)
}

impl OpenWindow {
    fn new(
        window: Arc<Window>,
        instance: &wgpu::Instance,
        proxy: EventLoopProxy<Instant>,
        make_editor: impl FnOnce(&Surface, &egui::Context) -> Result<Editor, Problem>,
    ) -> Result<Self, Problem> {
        let (surface, context) = (Surface::new(&window, instance)?, egui::Context::default());
        context.set_request_repaint_callback(move |request| {
            _ = Instant::now().checked_add(request.delay).map(|when| proxy.send_event(when));
        });
        let editor = surface.gpu.unless_lost(|| make_editor(&surface, &context))??;
        let input = egui_winit::State::new(
            context,
            egui::ViewportId::ROOT,
            &window,
            Some(window.scale_factor() as f32),
            None,
            Some(surface.gpu.device.limits().max_texture_dimension_2d.min(4_096) as usize),
        );
        window.request_redraw();
        Ok(Self { editor, input, surface, window, title: String::new() })
    }

    fn draw(&mut self) {
        let frame = self.surface.next_texture(self.window.inner_size().into(), self.input.egui_ctx());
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
            self.surface.gpu.queue.present(frame);
        }
        if self.title != self.editor.title() {
            self.title = self.editor.title();
            self.window.set_title(&self.title);
        }
    }
}

impl Application {
    fn replace_device(&mut self, lost: OpenWindow, loss: Problem) -> Result<OpenWindow, Problem> {
        let OpenWindow { editor, surface, window, .. } = lost;
        // A window takes one swap chain at a time.
        drop(surface);
        self.losses.retain(|when| when.elapsed() < Duration::from_secs(60));
        self.losses.push(Instant::now());
        let reopened = match self.losses.len() {
            ..=MOST_LOSSES_A_MINUTE => {
                OpenWindow::new(window, &Gpu::instance(), self.proxy.clone(), |surface, context| {
                    editor.moved_to(&surface.gpu, context, surface.format())
                })
            }
            _ => Err(loss),
        };
        reopened.map_err(|problem| Problem::new(format!("{problem}. The next start offers any unsaved work")))
    }

    fn carry_on_with(&mut self, open: Result<OpenWindow, Problem>, event_loop: &ActiveEventLoop) {
        match open {
            Ok(open) => self.open = Some(open),
            Err(problem) => {
                self.failure = Some(problem);
                event_loop.exit();
            }
        }
    }
}

impl ApplicationHandler<Instant> for Application {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        let Some((start, instance)) = self.start.take() else { return };
        let open = create_window(event_loop).and_then(|window| {
            OpenWindow::new(window, &instance, self.proxy.clone(), |surface, context| {
                Editor::new(&surface.gpu, context, surface.format(), start)
            })
        });
        self.carry_on_with(open, event_loop);
    }

    fn user_event(&mut self, _: &ActiveEventLoop, when: Instant) {
        self.next_frame = Some(self.next_frame.map_or(when, |other| other.min(when)));
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(open) = &mut self.open else { return };
        let mut loss = None;
        match event {
            WindowEvent::RedrawRequested => loss = open.surface.gpu.clone().unless_lost(|| open.draw()).err(),
            WindowEvent::CloseRequested => open.editor.ask_to_quit(),
            event if open.input.on_window_event(&open.window, &event).repaint => open.window.request_redraw(),
            _ => {}
        }
        if open.editor.has_quit() {
            event_loop.exit();
        } else if let Some(loss) = loss
            && let Some(lost) = self.open.take()
        {
            let open = self.replace_device(lost, loss);
            self.carry_on_with(open, event_loop);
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
