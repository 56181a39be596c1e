//! Uses the real editor as a person would: by pointer and keys, reading labels off the screen.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use celgraph::editor::{Editor, Side, Start};
use celgraph::look::Shelf;
use celgraph::render::{ENCODED_FORMAT, Gpu, create_texture, read_pixels};
use egui::{Event, Key, Modifiers, PointerButton, Pos2, RawInput, Rect, Shape, vec2};
use glam::uvec2;
use image::RgbaImage;

use crate::support::GPU;

pub struct Driver {
    pub editor: Editor,
    pub context: egui::Context,
    pub modifiers: Modifiers,
    texts: Vec<(String, Rect)>,
    seconds: f64,
    pub wants_another_frame: bool,
    pub clipboard: String,
    /// Pixels to a point.
    pub scale: u32,
    /// In points.
    pub size: [u32; 2],
    gpu: Gpu,
}

impl Driver {
    pub fn open(names: &[&str], user_folder: &Path) -> Self {
        let mut driver = Self::start(names, user_folder, GPU.clone());
        driver.settle();
        driver
    }

    /// Before its first frame.
    pub fn start(names: &[&str], user_folder: &Path, gpu: Gpu) -> Self {
        let names: Vec<PathBuf> = names.iter().map(PathBuf::from).collect();
        let start = Start::new(&names, Shelf::new(Some(user_folder.to_owned()), None)).unwrap();
        let context = egui::Context::default();
        let editor = Editor::new(&gpu, &context, ENCODED_FORMAT, start).unwrap();
        Self {
            editor,
            context,
            modifiers: Modifiers::NONE,
            texts: Vec::new(),
            seconds: 0.0,
            wants_another_frame: true,
            clipboard: String::new(),
            scale: 1,
            size: [1600, 940],
            gpu,
        }
    }

    pub fn moved_to(self, gpu: Gpu) -> Self {
        let context = egui::Context::default();
        let editor = self.editor.moved_to(&gpu, &context, ENCODED_FORMAT).unwrap();
        let mut driver = Self { editor, context, gpu, ..self };
        driver.settle();
        driver
    }

    fn frame(&mut self, input: RawInput, target: Option<&wgpu::TextureView>) {
        self.seconds += 0.05;
        let screen = Rect::from_min_size(Pos2::ZERO, vec2(self.size[0] as f32, self.size[1] as f32));
        let mut input = RawInput {
            screen_rect: Some(screen),
            time: Some(self.seconds),
            modifiers: self.modifiers,
            ..input
        };
        input
            .viewports
            .values_mut()
            .for_each(|viewport| viewport.native_pixels_per_point = Some(self.scale as f32));
        let output = self.editor.frame(input, target);
        if !output.platform_output.copied_text.is_empty() {
            self.clipboard = output.platform_output.copied_text;
        }
        self.wants_another_frame =
            output.viewport_output.values().any(|viewport| viewport.repaint_delay != Duration::MAX);
        let texts = output.shapes.into_iter().filter_map(|clipped| match clipped.shape {
            Shape::Text(text) => {
                Some((text.galley.text().to_owned(), text.galley.rect.translate(text.pos.to_vec2())))
            }
            _ => None,
        });
        self.texts = texts.collect();
        assert!(!self.shows("use of widget ID"), "two widgets share an id");
    }

    pub fn send(&mut self, event: Event) {
        self.send_all(vec![event]);
    }

    /// In one frame.
    pub fn send_all(&mut self, events: Vec<Event>) {
        self.frame(RawInput { events, ..RawInput::default() }, None);
    }

    /// Lets builds finish, and enough time pass that the next click is not a double click.
    pub fn settle(&mut self) {
        let start = Instant::now();
        let mut idle_frames = 0;
        while idle_frames < 14 {
            self.frame(RawInput::default(), None);
            idle_frames = if self.editor.is_idle() { idle_frames + 1 } else { 0 };
            if idle_frames == 0 {
                assert!(start.elapsed() < Duration::from_secs(120), "the editor never became idle");
                std::thread::sleep(Duration::from_millis(2));
            }
        }
    }

    pub fn shows(&self, part: &str) -> bool {
        self.texts.iter().any(|(text, _)| text.contains(part))
    }

    /// The middle of the topmost text that reads exactly so.
    #[track_caller]
    pub fn find(&self, label: &str) -> Pos2 {
        let found = self.texts.iter().rfind(|(text, _)| text == label);
        found.unwrap_or_else(|| panic!("{label:?} is not on the screen")).1.center()
    }

    #[track_caller]
    pub fn input(&self, node: &str, pin: &str) -> Pos2 {
        self.editor.pin_position(&self.name(node), Side::Input, pin).unwrap()
    }

    #[track_caller]
    pub fn output(&self, node: &str) -> Pos2 {
        self.editor.pin_position(&self.name(node), Side::Output, "out").unwrap()
    }

    /// The node of this name, or else the one node of this kind.
    #[track_caller]
    pub fn name(&self, node: &str) -> String {
        let nodes = &self.editor.graph().nodes;
        let of_kind: Vec<_> =
            nodes.iter().filter(|(_, own)| own.kind == node).map(|(name, _)| name.to_string()).collect();
        match &of_kind[..] {
            _ if nodes.contains_key(node) => node.into(),
            [only] => only.clone(),
            all => panic!("{node:?} could be {all:?}"),
        }
    }

    /// The node that is wired into this pin.
    #[track_caller]
    pub fn source(&self, node: &str, pin: &str) -> Option<String> {
        match self.editor.graph().input(&self.name(node), pin) {
            Some(celgraph::look::Input::Wire(from, _)) => Some(from.to_string()),
            _ => None,
        }
    }

    /// A point on a node's title bar.
    #[track_caller]
    pub fn header(&self, node: &str) -> Pos2 {
        self.editor
            .node_rect(&self.name(node))
            .map(|rect| rect.left_top() + vec2(0.5, 0.06) * rect.width())
            .unwrap()
    }

    #[track_caller]
    pub fn select(&mut self, nodes: &[&str]) {
        for (index, node) in nodes.iter().enumerate() {
            self.modifiers = if index == 0 { Modifiers::NONE } else { Modifiers::SHIFT };
            self.click_at(self.header(node));
        }
        self.modifiers = Modifiers::NONE;
    }

    pub fn double_click(&mut self, pos: Pos2) {
        self.send(Event::PointerMoved(pos));
        for pressed in [true, false, true, false] {
            self.send(Event::PointerButton {
                pos,
                button: PointerButton::Primary,
                pressed,
                modifiers: Modifiers::NONE,
            });
        }
        self.settle();
    }

    pub fn key(&mut self, key: Key) {
        self.press(Modifiers::NONE, key);
    }

    pub fn hover(&mut self, at: Pos2) {
        self.send(Event::PointerMoved(at));
        self.settle();
    }

    pub fn paste_at(&mut self, at: Pos2) {
        self.hover(at);
        self.send(Event::Paste(self.clipboard.clone()));
        self.settle();
    }

    /// Through the command palette.
    pub fn run(&mut self, command: &str) {
        self.key(Key::F3);
        self.type_and_enter(command);
    }

    /// The texts that lie in this part of the screen.
    pub fn texts_in(&self, area: Rect) -> Vec<&str> {
        self.texts
            .iter()
            .filter(|(_, rect)| area.contains(rect.center()))
            .map(|(text, _)| text.as_str())
            .collect()
    }

    pub fn picture_of(&mut self, area: Rect) -> RgbaImage {
        let [x, y, width, height] =
            [area.left(), area.top(), area.width(), area.height()].map(|points| points as u32 * self.scale);
        image::imageops::crop_imm(&self.screenshot(), x, y, width, height).to_image()
    }

    pub fn drag_with(&mut self, button: PointerButton, from: Pos2, to: Pos2) {
        let modifiers = self.modifiers;
        self.send(Event::PointerMoved(from));
        self.send(Event::PointerButton { pos: from, button, pressed: true, modifiers });
        for step in (1..=4).filter(|_| from != to) {
            self.send(Event::PointerMoved(from.lerp(to, step as f32 / 4.0)));
        }
        self.send(Event::PointerButton { pos: to, button, pressed: false, modifiers });
        self.settle();
    }

    pub fn drag(&mut self, from: Pos2, to: Pos2) {
        self.drag_with(PointerButton::Primary, from, to);
    }

    #[track_caller]
    pub fn wire(&mut self, from: &str, to: &str, pin: &str) {
        self.drag(self.output(from), self.input(to, pin));
    }

    /// Scrolls the list that shows `beside` until it shows this label.
    #[track_caller]
    pub fn scroll_to(&mut self, label: &str, beside: &str) -> Pos2 {
        let list = self.find(beside);
        let is_in_list = |ui: &Self| {
            ui.texts.iter().any(|(text, rect)| text == label && (rect.left()..rect.right()).contains(&list.x))
        };
        for _ in 0..12 {
            if is_in_list(self) {
                break;
            }
            self.scroll(list, -140.0);
        }
        self.find(label)
    }

    pub fn click_at(&mut self, at: Pos2) {
        self.drag(at, at);
    }

    /// As a quick click arrives on a slow machine.
    pub fn click_within_one_frame(&mut self, pos: Pos2) {
        self.send(Event::PointerMoved(pos));
        let button = |pressed| Event::PointerButton {
            pos,
            button: PointerButton::Primary,
            pressed,
            modifiers: Modifiers::NONE,
        };
        self.send_at_once(vec![button(true), button(false)]);
    }

    /// As they arrive while the window waits for a slow frame.
    pub fn send_at_once(&mut self, events: Vec<Event>) {
        self.send_all(events);
        self.settle();
    }

    pub fn right_click(&mut self, at: Pos2) {
        self.drag_with(PointerButton::Secondary, at, at);
    }

    #[track_caller]
    pub fn click(&mut self, label: &str) {
        self.click_at(self.find(label));
    }

    /// Clicks the editor in the row of this label, in the side panel or in a dialog.
    #[track_caller]
    pub fn click_beside(&mut self, label: &str) {
        self.click_at(self.beside(label));
    }

    #[track_caller]
    fn beside(&self, label: &str) -> Pos2 {
        let (_, rect) = self
            .texts
            .iter()
            .filter(|(text, _)| text == label)
            .max_by_key(|(_, rect)| rect.left() as i32)
            .unwrap_or_else(|| panic!("no {label:?}"));
        rect.left_center() + vec2(184.0, 0.0)
    }

    /// Lets frames and real time pass until it holds.
    #[track_caller]
    pub fn wait_for(&mut self, mut holds: impl FnMut(&mut Self) -> bool) {
        let start = Instant::now();
        while !holds(self) {
            assert!(start.elapsed() < Duration::from_secs(60), "it never happened");
            std::thread::sleep(Duration::from_millis(50));
            self.settle();
        }
        // What arrives at the end of a frame is in that frame's viewport, and in the next one's panels.
        self.send_all(Vec::new());
    }

    /// In the dialog that saves a file.
    pub fn save_as(&mut self, path: &Path) {
        self.type_and_enter(path.to_str().unwrap());
    }

    pub fn press(&mut self, modifiers: Modifiers, key: Key) {
        for pressed in [true, false] {
            self.send(Event::Key { key, physical_key: None, pressed, repeat: false, modifiers });
        }
        self.settle();
    }

    pub fn type_and_enter(&mut self, text: &str) {
        self.send(Event::Text(text.into()));
        self.press(Modifiers::NONE, Key::Enter);
    }

    pub fn add_node(&mut self, search: &str, at: Pos2) {
        self.right_click(at);
        self.type_and_enter(search);
    }

    /// By a mouse's wheel.
    pub fn scroll(&mut self, at: Pos2, points: f32) {
        self.send(Event::PointerMoved(at));
        self.send(Event::MouseWheel {
            unit: egui::MouseWheelUnit::Line,
            delta: vec2(0.0, points / 40.0),
            modifiers: Modifiers::NONE,
        });
        self.settle();
        self.settle();
    }

    pub fn drop_file(&mut self, path: PathBuf) {
        self.drop_files([path]);
    }

    pub fn drop_files(&mut self, paths: impl IntoIterator<Item = PathBuf>) {
        let dropped_files = paths
            .into_iter()
            .map(|path| egui::DroppedFile { path: Some(path), ..Default::default() })
            .collect();
        self.frame(RawInput { dropped_files, ..RawInput::default() }, None);
        self.settle();
    }

    pub fn screenshot(&mut self) -> RgbaImage {
        let usage = wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC;
        let size = uvec2(self.size[0], self.size[1]) * self.scale;
        let target = create_texture(&self.gpu, size, ENCODED_FORMAT, usage, [1, 1]);
        self.frame(RawInput::default(), Some(&target));
        RgbaImage::from_raw(size.x, size.y, read_pixels(&self.gpu, &target).unwrap()).unwrap()
    }

    /// The middle of the painted viewport, without the notices and the light ball around it.
    pub fn viewport(&mut self) -> RgbaImage {
        self.picture_of(self.editor.viewport_rect().shrink2(vec2(90.0, 50.0)))
    }
}
