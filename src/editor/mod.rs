//! The egui editor: graph, viewport, presets, parameters and the generated WGSL.

mod canvas;
mod command;
mod dialogs;
mod files;
mod menu;
mod open_look;
mod painter;
mod panels;
mod theme;
mod viewport;
mod widgets;
mod window;

use std::path::PathBuf;

use egui::{CentralPanel, Frame, ScrollArea, SidePanel, TopBottomPanel};

pub use canvas::Side;
pub use window::run;

use crate::document::Problem;
use crate::library::Library;
use crate::look::{DEFAULT_PRESET, Edit, Input, Look, Preset, Presets};
use crate::model::Model;
use crate::render::{DEFAULT_SAMPLES, Gpu, HotSwap};
use canvas::Canvas;
use command::Command;
use dialogs::Dialogs;
use open_look::OpenLook;
use painter::Painter;
use panels::CodePanel;
use viewport::Viewport;

/// What the editor opens on. Read before there is a window, so that a bad file is a plain error.
pub struct Start {
    open: OpenLook,
    model: Model,
    presets: Presets,
}

impl Start {
    /// From any of: a look's path, a preset's name, a model's path, a built-in model's name.
    pub fn new(names_or_paths: &[PathBuf], presets: Presets) -> Result<Self, Problem> {
        let (models, looks): (Vec<_>, Vec<_>) =
            names_or_paths.iter().partition(|name| Model::is_named_like_one(name));
        if models.len() > 1 || looks.len() > 1 {
            return Err(Problem::new("the editor opens one look and one model"));
        }
        let look = presets.find(looks.first().map_or(DEFAULT_PRESET.as_ref(), |path| path))?;
        let open = OpenLook::load(look, Library::builtin())?;
        let model =
            Model::open(models.first().map_or(open.suited_model().unwrap_or("knot").as_ref(), |path| path))?;
        Ok(Self { open, model, presets })
    }
}

/// The whole editor, apart from its window: input events in, a painted texture out.
pub struct Editor {
    context: egui::Context,
    painter: Painter,
    library: &'static Library,
    open: OpenLook,
    swap: HotSwap,
    canvas: Canvas,
    viewport: Viewport,
    code: CodePanel,
    dialogs: Dialogs,
    presets: Presets,
    listed_presets: Vec<Preset>,
    commands: Vec<Command>,
    /// What was last done, for the status bar.
    status: String,
    has_quit: bool,
}

impl Editor {
    /// `format` is that of the textures that [`Self::frame`] paints, and must not be an sRGB format.
    pub fn new(
        gpu: &Gpu,
        context: &egui::Context,
        format: wgpu::TextureFormat,
        start: Start,
    ) -> Result<Self, Problem> {
        theme::apply(context);
        let library = Library::builtin();
        let waker = context.clone();
        let mut swap = HotSwap::new(gpu, DEFAULT_SAMPLES, move || waker.request_repaint());
        swap.update(start.open.look(), library);
        Ok(Self {
            context: context.clone(),
            painter: Painter::new(gpu, format),
            library,
            open: start.open,
            swap,
            canvas: Canvas::default(),
            viewport: Viewport::new(gpu, &start.model)?,
            code: CodePanel::default(),
            dialogs: Dialogs::default(),
            listed_presets: start.presets.list(),
            presets: start.presets,
            commands: Vec::new(),
            status: String::new(),
            has_quit: false,
        })
    }

    /// Runs one frame, and paints it into `target`. The output keeps its shapes, for tests to read.
    pub fn frame(&mut self, input: egui::RawInput, target: Option<&wgpu::TextureView>) -> egui::FullOutput {
        let context = self.context.clone();
        let output = context.run(input, |context| {
            self.show(context);
            self.catch_up(context);
        });
        self.viewport.draw(self.swap.look(), &mut self.painter);
        let primitives = context.tessellate(output.shapes.clone(), output.pixels_per_point);
        self.painter.paint(target, &output.textures_delta, &primitives, output.pixels_per_point);
        output
    }

    pub fn look(&self) -> &Look {
        self.open.look()
    }

    pub fn hot_swap(&self) -> &HotSwap {
        &self.swap
    }

    /// Whether no shader is being built and no model read.
    pub fn is_idle(&self) -> bool {
        self.swap.is_idle() && !self.viewport.is_loading() && self.commands.is_empty()
    }

    /// Where a pin's socket is on the screen.
    pub fn pin_position(&self, node: &str, side: Side, pin: &str) -> Option<egui::Pos2> {
        self.canvas.pin_position(node, side, pin)
    }

    pub fn viewport_rect(&self) -> egui::Rect {
        self.viewport.rect()
    }

    pub fn title(&self) -> String {
        let mark = if self.open.history().has_unsaved_work() { "*" } else { "" };
        format!("{}{mark} - celgraph", self.open.title())
    }

    /// Quits, after a prompt if there is unsaved work.
    pub fn ask_to_quit(&mut self) {
        self.commands.push(Command::Quit);
        self.context.request_repaint();
    }

    pub fn has_quit(&self) -> bool {
        self.has_quit
    }

    fn show(&mut self, context: &egui::Context) {
        if !self.dialogs.is_open() {
            menu::read_shortcuts(context, &mut self.commands);
            self.take_dropped_files(context);
        }
        if !self.commands.is_empty() {
            // A value that is still being typed then counts, in time to be saved.
            context.memory_mut(egui::Memory::stop_text_input);
        }
        let (look, commands) = (self.open.look(), &mut self.commands);
        TopBottomPanel::top("menu")
            .show(context, |ui| menu::show(ui, &self.open, self.code.is_open, commands));
        TopBottomPanel::bottom("status").show(context, |ui| panels::status(ui, &self.status));

        let width = context.screen_rect().width();
        SidePanel::left("presets").default_width(156.0).width_range(110.0..=0.2 * width).show(
            context,
            |ui| {
                panels::presets(ui, &self.listed_presets, &self.open, commands);
            },
        );
        let bare = Frame::none().fill(theme::PANEL);
        let preview = SidePanel::right("preview")
            .frame(bare)
            .default_width(0.3 * width)
            .width_range(300.0..=(width - 560.0).max(300.0));
        preview.show(context, |ui| {
            let height = ui.available_height();
            let viewport =
                TopBottomPanel::top("viewport").frame(bare).resizable(true).default_height(0.54 * height);
            viewport.height_range(160.0..=(height - 170.0).max(160.0)).show_inside(ui, |ui| {
                self.viewport.show(ui, &self.swap, commands);
            });
            ScrollArea::vertical().auto_shrink(false).drag_to_scroll(false).show(ui, |ui| {
                Frame::none()
                    .inner_margin(10.0)
                    .show(ui, |ui| panels::look_settings(ui, look, self.library, commands));
            });
        });
        self.code.show(context, look, self.library);
        panels::problems(context, self.swap.problems(), self.viewport.warnings(), commands);
        CentralPanel::default().frame(Frame::none().fill(theme::CANVAS)).show(context, |ui| {
            self.canvas.show(ui, look, self.library, self.swap.problems(), commands);
        });
        if let Some(answer) = self.dialogs.show(context, &self.open.title(), &self.presets) {
            self.take_answer(answer);
        }
    }

    /// Carries out the frame's commands, so that their effect is in this frame's picture.
    fn catch_up(&mut self, context: &egui::Context) {
        let mut commands = std::mem::take(&mut self.commands);
        // Edits were made on the look as it was shown, so they go before whatever saves or replaces it.
        commands.sort_by_key(|command| !matches!(command, Command::Edit(_)));
        for command in commands {
            if command.discards_look() && self.open.history().has_unsaved_work() {
                self.dialogs.ask_about_unsaved_work(command);
            } else {
                self.run(command);
            }
            context.request_repaint();
        }
        if !context.input(|input| input.pointer.any_down()) && !context.wants_keyboard_input() {
            self.open.end_gesture();
        }
        if let Err(problem) = self.viewport.finish_loading() {
            self.dialogs.report("The model could not be opened", vec![problem]);
            context.request_repaint();
        }
        // The artist may be back from repainting a map.
        if context.input(|input| input.events.contains(&egui::Event::WindowFocused(true))) {
            self.swap.look_at_files_again();
        }
        let was_idle = self.swap.is_idle();
        if self.swap.update(self.open.look(), self.library) {
            self.viewport.invalidate();
        }
        if was_idle != self.swap.is_idle() {
            context.request_repaint();
        }
    }

    fn run(&mut self, command: Command) {
        let look = self.open.look();
        match command {
            Command::Edit(edits) => self.apply(edits),
            Command::Undo => {
                self.open.undo();
                self.look_changed();
            }
            Command::Redo => {
                self.open.redo();
                self.look_changed();
            }
            Command::New => self.replace_look(OpenLook::blank(self.library)),
            Command::OpenLook(source) => self.open_look(source),
            Command::OpenModel(path) => self.viewport.start_loading(path, &self.context),
            Command::ChooseLook => self.browse(dialogs::Purpose::OpenLook),
            Command::ChooseModel => self.browse(dialogs::Purpose::OpenModel),
            Command::ChooseTexture(place) => self.browse(dialogs::Purpose::Texture(place)),
            Command::Save => self.save(),
            Command::SaveAs => self.browse(dialogs::Purpose::SaveLook),
            Command::SaveAsPreset => self.ask_for_preset_name(),
            Command::Export => self.browse(dialogs::Purpose::Export),
            Command::Quit => self.has_quit = true,
            Command::AddNode => self.canvas.open_finder(self.context.pointer_hover_pos()),
            Command::DeleteSelection => self.apply(look.remove_nodes(|name| self.canvas.is_selected(name))),
            Command::SelectAll => self.canvas.select(look.nodes.keys().cloned()),
            Command::FrameGraph => self.canvas.frame_selection(),
            Command::Tidy => {
                let positions = canvas::place_all(look, self.library).into_iter();
                self.apply(positions.map(|(name, position)| Edit::Position(name, Some(position))).collect());
                self.canvas.select([]);
                self.canvas.frame_selection();
            }
            Command::ShowNode(name) => {
                self.canvas.select([name]);
                self.canvas.frame_selection();
            }
            Command::ToggleCode => self.code.is_open ^= true,
            Command::Say(status) => self.status = status,
            Command::FrameModel => self.viewport.reset_camera(),
        }
    }

    fn apply(&mut self, edits: Vec<Edit>) {
        if let [Edit::Input(node, pin, Some(Input::Value(_)))] = edits.as_slice() {
            self.swap.touch(node, pin);
        }
        if edits.iter().any(Edit::changes_picture) {
            self.look_changed();
        }
        self.canvas.invalidate();
        self.status.clear();
        self.open.apply(edits);
    }

    fn replace_look(&mut self, open: OpenLook) {
        if let Some(model) = open.suited_model().filter(|model| self.viewport.shows_other_builtin(model)) {
            self.viewport.start_loading(model.into(), &self.context);
        }
        self.open = open;
        self.canvas = Canvas::default();
        self.status.clear();
        self.swap.start_over();
        self.code.clear();
        self.look_changed();
    }

    fn look_changed(&mut self) {
        self.swap.invalidate();
        self.canvas.invalidate();
        self.code.invalidate();
    }
}
