//! The egui editor: graph, viewport, outliner, presets, settings and the generated WGSL.

mod baking;
mod canvas;
mod capturing;
mod command;
mod dialogs;
mod files;
mod job;
mod layout;
mod loader;
mod menu;
mod open_look;
mod open_scene;
mod own_looks;
mod painter;
mod panels;
mod selection;
mod staging;
mod theme;
mod viewport;
mod watcher;
mod widgets;
mod window;

use std::path::{Path, PathBuf};

pub use canvas::Side;
pub use window::run;

use crate::document::{Problem, Progress};
use crate::library::Library;
use crate::look::{DEFAULT_PRESET, Edit, Input, Look, Preset, Presets, Shelf};
use crate::model::{DEFAULT_MODEL, Import, Model};
use crate::render::{DEFAULT_SAMPLES, Gpu, HotSwap};
use crate::scene::{Placed, Scene, Shown, Wardrobe, is_scene_file};
use canvas::Canvas;
use command::Command;
use dialogs::Dialogs;
use job::Job;
use loader::{Arrival, Loaded, Loader};
use open_look::OpenLook;
use open_scene::OpenScene;
use painter::Painter;
use panels::CodePanel;
use selection::Selection;
use viewport::Viewport;
use watcher::Watcher;

/// What the editor opens on. Read before there is a window, so that a bad file is a plain error.
pub struct Start {
    open: OpenLook,
    scene: OpenScene,
    /// The model, if one was named. A scene's are read once the window is open.
    import: Option<Import>,
    shelf: Shelf,
}

impl Start {
    /// From a look's path or a preset's name, and a model's path, a built-in model's name or a scene's path.
    pub fn new(names_or_paths: &[PathBuf], shelf: Shelf) -> Result<Self, Problem> {
        let presets = shelf.presets();
        let (subjects, looks): (Vec<_>, Vec<_>) =
            names_or_paths.iter().partition(|name| Model::is_named_like_one(name) || is_scene_file(name));
        if subjects.len() > 1 || looks.len() > 1 {
            return Err(Problem::new("the editor opens one look, and one model or scene"));
        }
        let named = |look: &Path| OpenLook::named(look, &presets, Library::builtin());
        let saved = subjects
            .first()
            .filter(|path| is_scene_file(path))
            .map(|path| OpenScene::load(path))
            .transpose()?;
        // A scene whose look is gone still opens, so that it can be given another.
        let open = match (looks.first(), &saved) {
            (Some(look), _) => named(look)?,
            (None, saved) => saved
                .iter()
                .find_map(|saved| named(&saved.scene().look).ok())
                .map_or_else(|| named(DEFAULT_PRESET.as_ref()), Ok)?,
        };
        let model = subjects.first().map_or(DEFAULT_MODEL.as_ref(), |path| path.as_path());
        let import = saved.is_none().then(|| Import::read(model, &Progress::default())).transpose()?;
        let mut scene = saved.unwrap_or_else(|| OpenScene::of(model));
        if !looks.is_empty() {
            let mut dressed = scene.scene().clone();
            dressed.wear(&open.reference);
            scene.take(dressed);
        }
        Ok(Self { open, scene, import, shelf })
    }
}

/// The whole editor, apart from its window: input events in, a painted texture out.
pub struct Editor {
    gpu: Gpu,
    context: egui::Context,
    painter: Painter,
    library: &'static Library,
    open: OpenLook,
    scene: OpenScene,
    loader: Loader,
    /// The scene's last edit when a model was asked for in its place.
    opening_since: u64,
    wardrobe: Wardrobe,
    /// The look that shows a model's own data, while that is asked for.
    data_look: Option<(Shown, Look)>,
    scene_warnings: Vec<Problem>,
    watcher: Watcher,
    swap: HotSwap,
    captures: Vec<Job<Vec<PathBuf>>>,
    quits_after_captures: bool,
    baking: baking::Baking,
    canvas: Canvas,
    viewport: Viewport,
    outliner_rect: egui::Rect,
    selection: Selection,
    /// Whether the side panel shows the selection, and not the look.
    shows_scene: bool,
    code: CodePanel,
    dialogs: Dialogs,
    presets: Presets,
    shelf: Shelf,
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
        let (mut loader, mut viewport) = (Loader::new(gpu, context), Viewport::new(gpu)?);
        if let Some((import, (name, placed))) = start.import.zip(start.scene.scene().models.first()) {
            let loaded = Loaded::new(gpu, placed, import, None, &Progress::default())?;
            loader.put(name.clone(), placed.clone(), loaded, &mut viewport.stage);
        }
        let waker = context.clone();
        let mut editor = Self {
            gpu: gpu.clone(),
            context: context.clone(),
            painter: Painter::new(gpu, format),
            library: Library::builtin(),
            open: start.open,
            scene: start.scene,
            loader,
            opening_since: 0,
            wardrobe: Wardrobe::default(),
            data_look: None,
            scene_warnings: Vec::new(),
            watcher: Watcher::start(context),
            swap: HotSwap::new(gpu, DEFAULT_SAMPLES, move || waker.request_repaint()),
            captures: Vec::new(),
            quits_after_captures: false,
            baking: Default::default(),
            canvas: Canvas::default(),
            viewport,
            outliner_rect: egui::Rect::NOTHING,
            selection: Selection::default(),
            shows_scene: false,
            code: CodePanel::default(),
            dialogs: Dialogs::default(),
            listed_presets: start.shelf.presets().list(),
            presets: start.shelf.presets(),
            shelf: start.shelf,
            commands: Vec::new(),
            status: String::new(),
            has_quit: false,
        };
        editor.catch_up_with_files();
        editor.keep_graph_on_the_models();
        editor.dress();
        Ok(editor)
    }

    /// Runs one frame, and paints it into `target`. The output keeps its shapes, for tests to read.
    pub fn frame(&mut self, input: egui::RawInput, target: Option<&wgpu::TextureView>) -> egui::FullOutput {
        let context = self.context.clone();
        let output = context.run(input, |context| {
            self.show(context);
            self.catch_up(context);
        });
        self.viewport.draw(self.scene.scene(), self.swap.looks(), &mut self.painter);
        let primitives = context.tessellate(output.shapes.clone(), output.pixels_per_point);
        self.painter.paint(target, &output.textures_delta, &primitives, output.pixels_per_point);
        output
    }

    pub fn look(&self) -> &Look {
        self.open.look()
    }

    pub fn scene(&self) -> &Scene {
        self.scene.scene()
    }

    pub fn hot_swap(&self) -> &HotSwap {
        &self.swap
    }

    /// Whether no shader is being built, no model read and no capture written.
    pub fn is_idle(&self) -> bool {
        self.swap.is_idle()
            && self.loader.status().is_none()
            && self.captures.is_empty()
            && self.baking.is_idle()
            && self.commands.is_empty()
    }

    /// Where a pin's socket is on the screen.
    pub fn pin_position(&self, node: &str, side: Side, pin: &str) -> Option<egui::Pos2> {
        self.canvas.pin_position(node, side, pin)
    }

    /// A point on the selection's handle for axis 0, 1 or 2.
    pub fn handle_position(&self, axis: usize) -> Option<egui::Pos2> {
        self.viewport.handle_position(axis)
    }

    pub fn viewport_rect(&self) -> egui::Rect {
        self.viewport.rect()
    }

    pub fn title(&self) -> String {
        let mark = |is_unsaved| if is_unsaved { "*" } else { "" };
        let scene = self
            .scene
            .path()
            .map(|_| format!(" in {}{}", self.scene.title(), mark(self.scene.has_unsaved_work())));
        format!(
            "{}{}{} - celgraph",
            self.open.title(),
            mark(self.open.history().has_unsaved_work()),
            scene.unwrap_or_default()
        )
    }

    /// Quits, after a prompt if there is unsaved work.
    pub fn ask_to_quit(&mut self) {
        self.commands.push(Command::Quit);
        self.context.request_repaint();
    }

    pub fn has_quit(&self) -> bool {
        self.has_quit
    }

    /// Carries out the frame's commands, so that their effect is in this frame's picture.
    fn catch_up(&mut self, context: &egui::Context) {
        let mut commands = std::mem::take(&mut self.commands);
        // Edits were made on the look as it was shown, so they go before whatever saves or replaces it.
        commands.sort_by_key(|command| !matches!(command, Command::Edit(_)));
        for command in commands {
            let keeps_all = matches!(command, Command::OpenModel(_)) && !self.scene.is_arranged();
            if matches!(command, Command::Quit) && !self.captures.is_empty() {
                (self.quits_after_captures, self.status) =
                    (true, "Quitting once the capture is written or cancelled".into());
            } else if command.discards_scene() && self.scene.has_unsaved_work() && !keeps_all {
                self.dialogs.ask_about_unsaved_scene(&self.scene.title(), command);
            } else if command.discards_look() && self.open.history().has_unsaved_work() {
                self.dialogs.ask_about_unsaved_look(&self.open.title(), command);
            } else {
                self.run(command);
            }
            context.request_repaint();
        }
        if !context.input(|input| input.pointer.any_down()) && !context.wants_keyboard_input() {
            self.open.end_gesture();
            self.scene.history.end_gesture();
        }
        if !self.selection.is_in(self.scene.scene()) {
            self.selection = Selection::Scene;
        }
        // A report must not take the place of a question that is still open.
        if !self.dialogs.is_open() {
            self.finish_captures();
            self.catch_up_with_files();
        }
        let was_idle = self.swap.is_idle();
        self.dress();
        if was_idle != self.swap.is_idle() {
            context.request_repaint();
        }
    }

    fn run(&mut self, command: Command) {
        let look = self.open.look();
        // Delete and F go to what the pointer is over.
        let is_over =
            |rect: egui::Rect| self.context.pointer_hover_pos().is_some_and(|pointer| rect.contains(pointer));
        let means_scene = self.viewport.is_large
            || is_over(self.viewport.rect())
            || (self.shows_scene && is_over(self.outliner_rect));
        match command {
            Command::Edit(edits) => self.apply(edits),
            Command::Undo => self.step_through_history(true),
            Command::Redo => self.step_through_history(false),
            Command::New => self.wear(OpenLook::blank(self.library)),
            Command::Browse(purpose) => self.browse(purpose),
            Command::OpenLook(source) => self.open_look(source),
            Command::EditLook(reference) => {
                self.viewport.is_large = false;
                self.edit_look(&reference);
            }
            Command::EditLookOf(slot) => {
                self.viewport.is_large = false;
                self.edit_look_of(&slot);
            }
            Command::WearOpenLook => self.wear_open_look(),
            Command::WearOwnLooks => self.wear_own_looks(),
            Command::Import => self.ask_where_to_import(),
            Command::OpenModel(path) => {
                self.opening_since = self.scene.history.last_change();
                self.loader.expect(Arrival::Alone, Placed::as_authored(&path));
            }
            Command::AddModel(path) => self.loader.expect(Arrival::Added, Placed::as_authored(&path)),
            Command::OpenScene(path) => self.open_scene(&path),
            Command::Save => self.save_what_needs_it(),
            Command::SaveAsPreset => self.ask_for_preset_name(),
            Command::SaveScene => self.save_scene(false),
            Command::SaveSceneAs => self.save_scene(true),
            Command::Capture => self.dialogs.ask_about_capture(),
            Command::Bake(bake) => self.open_bake(bake),
            Command::CancelJobs if self.loader.status().is_some() => self.loader.cancel(),
            Command::CancelJobs => self.captures.clear(),
            Command::Quit => self.has_quit = true,
            Command::DiscardingScene(command) => self.run(*command),
            Command::AddNode => {
                self.viewport.is_large = false;
                self.canvas.open_finder(self.context.pointer_hover_pos());
            }
            Command::Delete if means_scene => {
                let doomed = self.shows_scene.then(|| self.selection.clone());
                self.change_scene(|scene| doomed.iter().for_each(|item| item.remove_from(scene)));
            }
            Command::Delete => self.apply(look.edits_by(|own| {
                own.remove_nodes(
                    &look.nodes.keys().filter(|name| self.canvas.is_selected(name)).cloned().collect(),
                )
            })),
            Command::SelectAll => self.canvas.select(look.nodes.keys().cloned()),
            Command::Frame if means_scene => self.frame_selected_model(),
            Command::Frame => self.canvas.frame_selection(),
            Command::Tidy => {
                let positions = canvas::place_all(look, self.library).into_iter();
                self.apply(positions.map(|(name, position)| Edit::Position(name, Some(position))).collect());
                self.canvas.select([]);
                self.canvas.frame_selection();
            }
            Command::ShowNode(name) => {
                self.viewport.is_large = false;
                self.canvas.select([name]);
                self.canvas.frame_selection();
            }
            Command::Select(selection) => (self.selection, self.shows_scene) = (selection, true),
            Command::ToggleCode => self.code.is_open ^= true,
            Command::ToggleLargeViewport => self.viewport.is_large ^= true,
            Command::Say(status) => self.status = status,
            Command::FrameModels => self.change_scene(|scene| viewport::reset_camera(&mut scene.camera)),
        }
    }

    /// The look and the scene each have a history. Undo takes the later step of the two, and redo the earlier.
    fn step_through_history(&mut self, is_back: bool) {
        let (look, scene) = (self.open.history(), &self.scene.history);
        match is_back {
            true if scene.can_undo() && (!look.can_undo() || scene.last_change() > look.last_change()) => {
                self.scene.undo()
            }
            true => self.open.undo(),
            false if scene.next_change() < look.next_change() => self.scene.redo(),
            false => self.open.redo(),
        }
        self.viewport.invalidate();
        self.look_changed();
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
        self.scene.history.forget_redo();
        self.open.apply(edits);
    }

    /// Puts a look in the graph and on the scene.
    fn wear(&mut self, open: OpenLook) {
        self.change_scene(|scene| scene.wear(&open.reference));
        self.replace_look(open);
        self.shows_scene = false;
    }

    fn replace_look(&mut self, open: OpenLook) {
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
