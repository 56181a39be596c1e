//! The real editor, without a window, under a pointer and keys.

use std::path::PathBuf;

use celgraph::editor::{Editor, Side, Start};
use celgraph::library::Library;
use celgraph::look::{Input, Look, Shelf};
use celgraph::render::{ENCODED_FORMAT, create_texture};
use celgraph::value::Value;
use egui::{Event, Key, Modifiers, PointerButton, Pos2, RawInput, Rect};
use tempfile::TempDir;

use crate::set::{gpu, new_folder, wait, write};
use crate::timing::time;

pub const SCREEN: Rect = Rect { min: Pos2::ZERO, max: Pos2::new(1600.0, 940.0) };

pub struct Session {
    pub editor: Editor,
    pub clipboard: String,
    /// Without it, frames are laid out and not painted.
    pub target: Option<wgpu::TextureView>,
    /// That of the last frame, until the device had drawn it.
    pub whole_time: f64,
    seconds: f64,
    _folder: Option<TempDir>,
}

pub fn press(pos: Pos2, button: PointerButton, pressed: bool) -> Event {
    Event::PointerButton { pos, button, pressed, modifiers: Modifiers::NONE }
}

pub fn key_events(modifiers: Modifiers, key: Key) -> [Event; 2] {
    [true, false].map(|pressed| Event::Key { key, physical_key: None, pressed, repeat: false, modifiers })
}

impl Session {
    /// Before its first frame.
    pub fn start(names: &[PathBuf]) -> Self {
        let start = Start::new(names, Shelf::default()).expect("it opens");
        let editor = Editor::new(gpu(), &egui::Context::default(), ENCODED_FORMAT, start).expect("it starts");
        let size = glam::uvec2(SCREEN.width() as u32, SCREEN.height() as u32);
        let target =
            Some(create_texture(gpu(), size, ENCODED_FORMAT, wgpu::TextureUsages::RENDER_ATTACHMENT, [1, 1]));
        Self { editor, target, clipboard: String::new(), whole_time: 0.0, seconds: 0.0, _folder: None }
    }

    /// On a scene's text, or else on the sphere.
    pub fn open(look: &Look, scene: Option<&str>) -> Self {
        let folder = new_folder();
        let path = folder.path().join("bench.look.ron");
        look.save(&path, Library::builtin()).expect("it can be written");
        let subject = scene.map_or("sphere".into(), |scene| write(&folder, "bench.scene.ron", scene));
        let mut session = Self { _folder: Some(folder), ..Self::start(&[path, subject]) };
        session.settle();
        session
    }

    /// The processor's time on the editor's thread. A software rasteriser also makes that thread wait.
    pub fn frame(&mut self, events: impl IntoIterator<Item = Event>) -> f64 {
        self.seconds += 0.1;
        let events = events.into_iter().collect();
        let input =
            RawInput { screen_rect: Some(SCREEN), time: Some(self.seconds), events, ..Default::default() };
        let (start, mut own) = (cpu_time::ThreadTime::now(), 0.0);
        self.whole_time = time(|| {
            self.clipboard += &self.editor.frame(input, self.target.as_ref()).platform_output.copied_text;
            own = start.elapsed().as_secs_f64() * 1e3;
            wait();
        });
        own
    }

    /// The frames until `is_done`, at most 60 a second: the editor's own time for each, and its whole time.
    pub fn frames_until(&mut self, is_done: impl Fn(&Editor) -> bool) -> Vec<[f64; 2]> {
        let mut frames = Vec::new();
        while !is_done(&self.editor) {
            std::thread::sleep(std::time::Duration::from_secs_f64((16.0 - self.whole_time).max(0.0) / 1e3));
            frames.push([self.frame([]), self.whole_time]);
        }
        frames
    }

    pub fn settle(&mut self) {
        (0..4).for_each(|_| _ = self.frame([]));
        self.frames_until(Editor::is_idle);
    }

    pub fn key(&mut self, modifiers: Modifiers, key: Key) -> f64 {
        self.frame(key_events(modifiers, key))
    }

    pub fn nearest_node(&self, point: Pos2) -> Rect {
        let rects = self.editor.look().nodes.keys().filter_map(|name| self.editor.node_rect(name));
        rects
            .min_by(|a, b| a.center().distance(point).total_cmp(&b.center().distance(point)))
            .expect("there are nodes")
    }

    /// `None` shows the whole graph. Returns the canvas's middle, where it leaves the pointer.
    pub fn zoom_to(&mut self, zoom: Option<f32>) -> Pos2 {
        let center = self.editor.canvas_rect().center();
        self.frame([Event::PointerMoved(center)]);
        self.key(Modifiers::NONE, Key::Home);
        self.frame([]);
        self.frame(zoom.map(|zoom| Event::Zoom(zoom * 200.0 / self.nearest_node(center).width())));
        center
    }

    /// Selects the node, and shows it in the middle with its neighbours.
    pub fn find(&mut self, node: &str) {
        self.key(Modifiers::COMMAND, Key::F);
        for events in [vec![], vec![Event::Text(node.into())]] {
            self.frame(events);
        }
        self.key(Modifiers::NONE, Key::Enter);
        self.settle();
        let rect = self.editor.node_rect(node).expect("it is there");
        self.frame([Event::PointerMoved(rect.center())]);
        self.frame([Event::Zoom(105.0 / rect.width())]);
        self.settle();
    }

    pub fn pin(&self, node: &str, side: Side, pin: &str) -> Pos2 {
        self.editor.pin_position(node, side, pin).expect("it has this pin")
    }

    /// Returns the time of the frame in which the wire is let go.
    pub fn wire(&mut self, source: &str, node: &str, pin: &str) -> f64 {
        let (from, to) = (self.pin(source, Side::Output, "out"), self.pin(node, Side::Input, pin));
        for event in
            [Event::PointerMoved(from), press(from, PointerButton::Primary, true), Event::PointerMoved(to)]
        {
            self.frame([event]);
        }
        let elapsed = self.frame([press(to, PointerButton::Primary, false)]);
        assert_eq!(self.editor.look().input(node, pin), Some(&Input::wire(source, "out")));
        elapsed
    }

    /// Drags a pin's number to and fro, and returns each frame's time.
    pub fn drag_value(&mut self, node: &str, pin: &str, steps: usize) -> Vec<f64> {
        let right = self.editor.node_rect(node).expect("it is there").right();
        let from = Pos2::new(right - 18.0, self.pin(node, Side::Input, pin).y);
        let before = self.editor.look().input(node, pin).cloned();
        let is_positive =
            |input: &Input| matches!(input, Input::Value(Value::Float(number)) if *number > 0.0);
        self.frame([Event::PointerMoved(from)]);
        self.frame([press(from, PointerButton::Primary, true)]);
        let way = if self.editor.look().input(node, pin).is_some_and(is_positive) { -1.0 } else { 1.0 };
        let along = |step: usize| from + egui::vec2(way * (7.0 + step as f32), 0.0);
        let times = (0..steps).map(|step| self.frame([Event::PointerMoved(along(step))])).collect();
        self.frame([press(along(steps - 1), PointerButton::Primary, false)]);
        assert_ne!(self.editor.look().input(node, pin), before.as_ref(), "the drag changed nothing");
        times
    }
}
