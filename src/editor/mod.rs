//! The egui editor: graph, viewport, outliner, presets, settings and the generated WGSL.

mod baking;
mod canvas;
mod capturing;
mod code_guard;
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
mod live_link;
mod loader;
mod menu;
mod observing;
mod open_look;
mod open_scene;
mod own_looks;
mod pacing;
mod painter;
mod panels;
mod panes;
mod paths;
mod preferences;
mod puppets;
mod ramps;
mod recovery;
mod running;
mod saving;
mod selection;
mod staging;
mod stamp;
mod start;
mod surface;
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

use crate::document::{Problem, Progress};
use crate::library::Library;
use crate::look::{Look, Shelf};
use crate::render::{DEFAULT_SAMPLES, Gpu, HotSwap, LookBuilder};
use crate::scene::{Shown, Wardrobe};
use code_guard::CodeGuard;
use command::Command;
use compare::{Compared, Reference};
use dialogs::Dialogs;
use dock::Dock;
use fonts::Fonts;
use insights::Insights;
use job::Job;
use live_link::LiveLink;
use loader::{Loaded, Loader};
use open_scene::OpenScene;
use painter::Painter;
use panels::{PresetBrowser, Studio, WgslPanel};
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
    code_guard: CodeGuard,
    live_link: LiveLink,
    commands: Vec<Command>,
    /// What was last done, for the status bar.
    status: String,
    has_quit: bool,
}

/// What an editor is built around. None of it is on a device.
struct Work {
    shelf: Shelf,
    tabs: Tabs,
    scene: OpenScene,
    recovery: Recovery,
    code_guard: CodeGuard,
}

impl Editor {
    /// `format` is that of the textures that [`Self::frame`] paints, and must not be an sRGB format.
    pub fn new(
        gpu: &Gpu,
        context: &egui::Context,
        format: wgpu::TextureFormat,
        start: Start,
    ) -> Result<Self, Problem> {
        let user_folder = start.shelf.user_folder.as_deref();
        let (recovery, code_guard) = (Recovery::new(user_folder, context), CodeGuard::new(user_folder));
        let tabs = Tabs { all: vec![Tab::new(start.open)], index: 0 };
        let work = Work { shelf: start.shelf, tabs, scene: start.scene, recovery, code_guard };
        let mut editor = Self::around(work, gpu, context, format)?;
        if let Some((import, (name, placed))) = start.import.zip(editor.scene.scene().models.first()) {
            let loaded =
                Loaded::new((gpu, &editor.loader.triangles), placed, import, None, &Progress::default())?;
            editor.loader.put(name.clone(), placed.clone(), loaded, &mut editor.viewport.stage);
        }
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

    /// Carries on, with every document and its history, after the device was lost. The context must be new too,
    /// since egui sends its textures only once.
    pub fn moved_to(
        self,
        gpu: &Gpu,
        context: &egui::Context,
        format: wgpu::TextureFormat,
    ) -> Result<Self, Problem> {
        let Self { shelf, tabs, scene, recovery, code_guard, puppets, live_link, dock, dialogs, .. } = self;
        code_guard.pause_what_was_running();
        let fresh = Self::around(Work { shelf, tabs, scene, recovery, code_guard }, gpu, context, format)?;
        let mut editor = Self { puppets, live_link, dock, dialogs, ..fresh };
        editor.read_library();
        editor.status = "The graphics device was lost, and has been opened again.".into();
        if !self.captures.is_empty() {
            editor.status += " The capture was not finished.";
        }
        Ok(editor)
    }

    fn around(
        Work { shelf, tabs, scene, recovery, code_guard }: Work,
        gpu: &Gpu,
        context: &egui::Context,
        format: wgpu::TextureFormat,
    ) -> Result<Self, Problem> {
        theme::apply(context);
        let (waker, builder) = (context.clone(), Arc::new(LookBuilder::new(gpu, DEFAULT_SAMPLES)));
        let preferences = Preferences::new(shelf.user_folder.clone());
        Ok(Self {
            gpu: gpu.clone(),
            context: context.clone(),
            painter: Painter::new(gpu, format),
            fonts: Fonts::default(),
            library: Library::builtin(),
            recovery,
            code_guard,
            live_link: LiveLink::default(),
            shelf,
            tabs,
            scene,
            puppets: Default::default(),
            loader: Loader::new(gpu, context),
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
            viewport: Viewport::new(gpu)?,
            outliner_rect: egui::Rect::NOTHING,
            selection: Selection::default(),
            shows_scene: false,
            dock: preferences.dock(),
            wgsl: WgslPanel::default(),
            browser: PresetBrowser::new(context),
            palette: None,
            dialogs: Dialogs::default(),
            preferences,
            commands: Vec::new(),
            status: String::new(),
            has_quit: false,
        })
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
        self.code_guard.catch_up(self.is_drawing(), &self.gpu, &context);
        output
    }

    /// Whether a shader is being built, or drawn with on another thread.
    fn is_drawing(&self) -> bool {
        !(self.swap.is_idle()
            && self.captures.is_empty()
            && self.insights.is_idle()
            && self.browser.portraits.is_idle()
            && self.compared.as_ref().is_none_or(Compared::is_idle))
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
        let studio =
            Studio { shelf: &self.shelf, previews: &self.insights.previews, guard: &self.code_guard };
        self.browser.portraits.catch_up(context, studio, self.swap.is_behind());
        self.catch_up_with_live_link();
        self.keep_unsaved_work();
        if self.has_quit {
            self.wait_for_live_link();
            self.code_guard.acquit();
        }
    }
}
