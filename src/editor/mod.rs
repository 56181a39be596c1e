//! The egui editor: graph, viewport, outliner, presets, settings and the generated WGSL.

mod baking;
mod canvas;
mod capturing;
mod command;
mod compare;
mod dialogs;
mod dock;
mod documents;
mod dressing;
mod exporting;
mod files;
mod fonts;
mod insights;
mod job;
mod layout;
mod loader;
mod menu;
mod open_look;
mod open_scene;
mod own_looks;
mod pacing;
mod painter;
mod panels;
mod preferences;
mod puppets;
mod ramps;
mod recovery;
mod running;
mod saving;
mod selection;
mod staging;
mod start;
mod tabs;
mod theme;
mod viewport;
mod watcher;
mod widgets;
mod window;

use std::path::PathBuf;
use std::sync::Arc;

pub use canvas::Side;
pub use start::Start;
pub use window::run;

use crate::document::{Name, Problem, Progress};
use crate::library::Library;
use crate::look::{Look, Shelf};
use crate::render::{DEFAULT_SAMPLES, Gpu, HotSwap, LookBuilder};
use crate::scene::{Scene, Shown, Wardrobe};
use command::Command;
use compare::{Compared, Reference};
use dialogs::Dialogs;
use dock::Dock;
use fonts::Fonts;
use insights::Insights;
use job::Job;
use loader::{Loaded, Loader};
use open_scene::OpenScene;
use painter::Painter;
use panels::{PresetBrowser, WgslPanel};
use preferences::Preferences;
use recovery::Recovery;
use selection::Selection;
use tabs::{Tab, Tabs};
use viewport::Viewport;
use watcher::Watcher;

/// The whole editor, apart from its window: input events in, a painted texture out.
pub struct Editor {
    gpu: Gpu,
    context: egui::Context,
    painter: Painter,
    fonts: Fonts,
    library: &'static Library,
    shelf: Shelf,
    tabs: Tabs,
    scene: OpenScene,
    puppets: puppets::Puppets,
    loader: Loader,
    /// The scene's last edit when a model was asked for in its place.
    opening_since: u64,
    wardrobe: Wardrobe,
    /// The look that shows a model's own data, while that is asked for.
    data_look: Option<(Shown, Look)>,
    scene_warnings: Vec<Problem>,
    watcher: Watcher,
    builder: Arc<LookBuilder>,
    swap: HotSwap,
    /// How often the looks that the viewport draws with have changed.
    looks_drawn: u64,
    insights: Insights,
    compared: Option<Compared>,
    picture: Option<Reference>,
    reading_picture: Option<Job<Reference>>,
    captures: Vec<Job<Vec<PathBuf>>>,
    quits_after_captures: bool,
    /// The looks whose unsaved work the artist has agreed to lose by quitting.
    given_up: Vec<PathBuf>,
    baking: baking::Baking,
    viewport: Viewport,
    outliner_rect: egui::Rect,
    selection: Selection,
    /// Whether the panel of the selection is in sight.
    shows_scene: bool,
    dock: Dock,
    wgsl: WgslPanel,
    browser: PresetBrowser,
    palette: Option<widgets::Search<Command>>,
    dialogs: Dialogs,
    preferences: Preferences,
    recovery: Recovery,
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
        let (waker, builder) = (context.clone(), Arc::new(LookBuilder::new(gpu, DEFAULT_SAMPLES)));
        let preferences = Preferences::new(start.shelf.user_folder.clone());
        let mut editor = Self {
            gpu: gpu.clone(),
            context: context.clone(),
            painter: Painter::new(gpu, format),
            fonts: Fonts::default(),
            library: Library::builtin(),
            recovery: Recovery::new(start.shelf.user_folder.as_deref()),
            shelf: start.shelf,
            tabs: Tabs { all: vec![Tab::new(start.open)], index: 0 },
            scene: start.scene,
            puppets: Default::default(),
            loader,
            opening_since: 0,
            wardrobe: Wardrobe::default(),
            data_look: None,
            scene_warnings: Vec::new(),
            watcher: Watcher::start(context),
            swap: HotSwap::sharing(builder.clone(), move || waker.request_repaint()),
            looks_drawn: 0,
            insights: Insights::new(gpu, builder.clone()),
            builder,
            compared: None,
            picture: None,
            reading_picture: None,
            captures: Vec::new(),
            quits_after_captures: false,
            given_up: Vec::new(),
            baking: Default::default(),
            viewport,
            outliner_rect: egui::Rect::NOTHING,
            selection: Selection::default(),
            shows_scene: false,
            dock: preferences.dock(),
            wgsl: WgslPanel::default(),
            browser: PresetBrowser::default(),
            palette: None,
            dialogs: Dialogs::default(),
            preferences,
            commands: Vec::new(),
            status: String::new(),
            has_quit: false,
        };
        editor.dock.reveal(dock::Pane::Look);
        editor.dock.reveal(dock::Pane::Graph);
        editor.read_library();
        start.files.iter().for_each(|file| editor.welcome_file(file));
        editor.catch_up_with_files();
        editor.keep_graph_on_the_models();
        editor.catch_up_with_puppets();
        editor.dress();
        editor.offer_recovery();
        Ok(editor)
    }

    /// Runs one frame, and paints it into `target`. The output keeps its shapes of text, for tests to read.
    pub fn frame(&mut self, input: egui::RawInput, target: Option<&wgpu::TextureView>) -> egui::FullOutput {
        let context = self.context.clone();
        let mut output = egui::FullOutput::default();
        for mut input in pacing::in_steps(input) {
            if !context.wants_keyboard_input() && !self.dialogs.is_open() {
                menu::take_tab_key(&mut input);
            }
            output.append(context.run(input, |context| {
                self.show(context);
                self.catch_up(context);
            }));
        }
        let pinned = self.compared.as_ref().and_then(Compared::looks);
        self.viewport.draw(self.scene.scene(), self.swap.looks(), pinned, &mut self.painter);
        let texts = output
            .shapes
            .iter()
            .filter(|clipped| matches!(clipped.shape, egui::Shape::Text(_)))
            .cloned()
            .collect();
        let primitives =
            context.tessellate(std::mem::replace(&mut output.shapes, texts), output.pixels_per_point);
        self.painter.paint(target, &output.textures_delta, &primitives, output.pixels_per_point);
        let texts = output.shapes.iter().filter_map(|clipped| {
            if let egui::Shape::Text(text) = &clipped.shape { Some(text.galley.text()) } else { None }
        });
        self.fonts.catch_up(&context, texts);
        output
    }

    /// That of the tab in front.
    pub fn look(&self) -> &Look {
        self.tabs.open().look()
    }

    /// The look, or the group that was entered.
    pub fn graph(&self) -> &Look {
        self.tabs.open().graph()
    }

    pub fn selected_nodes(&self) -> Vec<Name> {
        self.tabs.current().canvas.selection().into_iter().collect()
    }

    pub fn scene(&self) -> &Scene {
        self.scene.scene()
    }

    pub fn hot_swap(&self) -> &HotSwap {
        &self.swap
    }

    /// Whether nothing is being built, drawn, read or written on another thread.
    pub fn is_idle(&self) -> bool {
        self.swap.is_idle()
            && self.loader.status().is_none()
            && self.captures.is_empty()
            && self.baking.is_idle()
            && self.insights.is_idle()
            && self.browser.is_idle()
            && self.fonts.is_idle()
            && self.compared.as_ref().is_none_or(Compared::is_idle)
            && self.reading_picture.is_none()
            && self.commands.is_empty()
    }

    /// Where a pin's socket is on the screen.
    pub fn pin_position(&self, node: &str, side: Side, pin: &str) -> Option<egui::Pos2> {
        self.tabs.current().canvas.pin_position(node, side, pin)
    }

    /// On the screen.
    pub fn node_rect(&self, node: &str) -> Option<egui::Rect> {
        self.tabs.current().canvas.node_rect(node)
    }

    /// A point on the selection's handle for axis 0, 1 or 2.
    pub fn handle_position(&self, axis: usize) -> Option<egui::Pos2> {
        self.viewport.handle_position(axis)
    }

    /// Where a bone of the workspace's puppet ends in the viewport.
    pub fn bone_position(&self, bone: &str) -> Option<egui::Pos2> {
        self.viewport.bone_ends.get(self.puppet()?.bones.get_index_of(bone)?).copied()
    }

    pub fn viewport_rect(&self) -> egui::Rect {
        self.viewport.rect()
    }

    pub fn canvas_rect(&self) -> egui::Rect {
        self.tabs.current().canvas.rect()
    }

    pub fn title(&self) -> String {
        let (open, mark) = (self.tabs.open(), |is_unsaved| if is_unsaved { "*" } else { "" });
        let scene = self
            .scene
            .path()
            .map(|_| format!(" in {}{}", self.scene.title(), mark(self.scene.has_unsaved_work())));
        format!("{}{}{} - celgraph", open.title(), mark(open.has_unsaved_work()), scene.unwrap_or_default())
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
        self.run_commands();
        if !context.input(|input| input.pointer.any_down()) {
            if !context.wants_keyboard_input() {
                self.tabs.open_mut().end_gesture();
                self.scene.history.end_gesture();
                self.puppets.open.values_mut().for_each(|open| open.history.end_gesture());
            }
            if std::mem::take(&mut self.dock.has_changed) {
                self.preferences.keep_dock(&self.dock);
            }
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
        self.catch_up_with_puppets();
        self.dress();
        if was_idle != self.swap.is_idle() {
            context.request_repaint();
        }
        self.catch_up_with_comparison();
        self.catch_up_with_insights();
        self.browser.catch_up(context, &self.shelf, &self.insights.previews, self.swap.is_behind());
        match self.has_quit {
            true => self.recovery.clear(),
            false => self.keep_unsaved_work(),
        }
    }
}
