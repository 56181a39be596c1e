//! Times the real editor's frames while a graph is panned, zoomed, dragged and edited. See `docs/performance.md`.

mod unculled;
#[path = "../speed/workloads.rs"]
mod workloads;

use std::time::Instant;

use celgraph::editor::{Editor, Start};
use celgraph::library::Library;
use celgraph::look::{Look, Shelf};
use celgraph::render::{ENCODED_FORMAT, Gpu, create_texture};
use egui::{Event, Key, Modifiers, PointerButton, Pos2, RawInput, Rect, vec2};

const SCREEN: Rect = Rect { min: Pos2::ZERO, max: Pos2::new(1600.0, 940.0) };
const FRAMES: usize = 40;

fn main() {
    let gpu = Gpu::headless().expect("the benchmark needs a graphics adapter");
    println!("| graph | nodes | zoom | pan ms | zoom ms | drag all ms | unculled widget ms | times faster |");
    println!("| --- | ---: | ---: | ---: | ---: | ---: | ---: | ---: |");
    for nodes in [100, 5_000] {
        for (name, text) in [("layers", workloads::layers(nodes)), ("ramps", workloads::ramp_tree(nodes))] {
            let look = in_a_square(workloads::parse(&text));
            let (widget, mut session) = (unculled::frame_time(&look), Session::new(&gpu, &look));
            // The two middle ones are the fullest screens with rows, and with titles.
            for zoom in [Some(1.0), Some(0.471), Some(0.23), None] {
                let times @ [pan, zooming, drag] = session.navigate(zoom);
                let (label, worst) = (
                    zoom.map_or("whole".into(), |zoom| zoom.to_string()),
                    times.into_iter().fold(0.0, f64::max),
                );
                println!(
                    "| {name} | {nodes} | {label} | {pan:.2} | {zooming:.2} | {drag:.2} | {widget:.1} | {:.1} |",
                    widget / worst
                );
            }
        }
    }
    println!("\n| at 1,000 nodes | the edit's frame and the next, ms |\n| --- | ---: |");
    Session::new(&gpu, &in_a_square(workloads::parse(&workloads::layers(1_000)))).edit();
}

/// Packed as densely as an artist would, so that every screen is full.
fn in_a_square(mut look: Look) -> Look {
    let side = (look.nodes.len() as f32).sqrt().ceil() as i32;
    let number = |name: &str| name.rsplit(['_', ' ']).next().and_then(|digits| digits.parse::<u32>().ok());
    let mut names: Vec<_> = look.nodes.keys().cloned().collect();
    names.sort_by_key(|name| number(name));
    look.layout = names
        .into_iter()
        .zip(0..)
        .map(|(name, index)| (name, [index % side * 240, index / side * 240]))
        .collect();
    look
}

fn median(mut times: Vec<f64>) -> f64 {
    times.sort_by(f64::total_cmp);
    times[times.len() / 2]
}

struct Session {
    gpu: Gpu,
    editor: Editor,
    target: wgpu::TextureView,
    seconds: f64,
    clipboard: String,
}

impl Session {
    fn new(gpu: &Gpu, look: &Look) -> Self {
        let folder = tempfile::tempdir().expect("there is a folder for temporary files");
        let path = folder.path().join("bench.look.ron");
        // A shader of thousands of nodes would keep the driver busy for minutes, behind the frames.
        let mut look = look.clone();
        look.set_input("out", "color", None);
        look.save(&path, Library::builtin()).expect("it can be written");
        let start = Start::new(&[path, "sphere".into()], Shelf::default()).expect("it opens");
        let editor = Editor::new(gpu, &egui::Context::default(), ENCODED_FORMAT, start).expect("it starts");
        let target = create_texture(
            gpu,
            glam::uvec2(1600, 940),
            ENCODED_FORMAT,
            wgpu::TextureUsages::RENDER_ATTACHMENT,
            [1, 1],
        );
        let mut session = Self { gpu: gpu.clone(), editor, target, seconds: 0.0, clipboard: String::new() };
        session.settle();
        session
    }

    /// From the input to the submitted commands, in milliseconds. The device draws off the clock.
    fn frame(&mut self, events: impl IntoIterator<Item = Event>) -> f64 {
        self.seconds += 0.1;
        let input = RawInput {
            screen_rect: Some(SCREEN),
            time: Some(self.seconds),
            events: events.into_iter().collect(),
            ..Default::default()
        };
        let start = Instant::now();
        let output = self.editor.frame(input, Some(&self.target));
        let elapsed = start.elapsed().as_secs_f64() * 1e3;
        self.clipboard.push_str(&output.platform_output.copied_text);
        self.gpu.device.poll(wgpu::PollType::wait_indefinitely()).expect("the device works");
        elapsed
    }

    fn settle(&mut self) {
        (0..4).for_each(|_| _ = self.frame([]));
        while !self.editor.is_idle() {
            self.frame([]);
        }
    }

    fn key(&mut self, modifiers: Modifiers, key: Key) -> f64 {
        self.frame([true, false].map(|pressed| Event::Key {
            key,
            physical_key: None,
            pressed,
            repeat: false,
            modifiers,
        })) + self.frame([])
    }

    /// The median frame of a drag in a circle.
    fn drag(&mut self, button: PointerButton, from: Pos2) -> f64 {
        let press = |pressed| Event::PointerButton { pos: from, button, pressed, modifiers: Modifiers::NONE };
        self.frame([Event::PointerMoved(from)]);
        self.frame([press(true)]);
        let along = |step: usize| {
            from + 30.0
                * (egui::Vec2::angled(step as f32 / FRAMES as f32 * std::f32::consts::TAU) - vec2(1.0, 0.0))
        };
        let times = (1..=FRAMES).map(|step| self.frame([Event::PointerMoved(along(step))])).collect();
        self.frame([press(false)]);
        median(times)
    }

    fn nearest_node(&self, point: Pos2) -> Rect {
        let rects = self.editor.look().nodes.keys().filter_map(|name| self.editor.node_rect(name));
        rects
            .min_by(|a, b| a.center().distance(point).total_cmp(&b.center().distance(point)))
            .expect("there are nodes")
    }

    fn zoom_to(&mut self, zoom: Option<f32>) -> Pos2 {
        let center = self.editor.canvas_rect().center();
        self.frame([Event::PointerMoved(center)]);
        self.key(Modifiers::NONE, Key::Home);
        self.frame(zoom.map(|zoom| Event::Zoom(zoom * 200.0 / self.nearest_node(center).width())));
        center
    }

    fn navigate(&mut self, zoom: Option<f32>) -> [f64; 3] {
        let center = self.zoom_to(zoom);
        let pan = self.drag(PointerButton::Middle, center);
        let pinch = |step: usize| Event::Zoom(if step < FRAMES / 2 { 1.004 } else { 1.004_f32.recip() });
        let zooming = median((0..FRAMES).map(|step| self.frame([pinch(step)])).collect());
        self.key(Modifiers::COMMAND, Key::A);
        let grip = self.nearest_node(center).lerp_inside(vec2(0.5, 0.06));
        [pan, zooming, self.drag(PointerButton::Primary, grip)]
    }

    fn edit(&mut self) {
        let center = self.zoom_to(Some(1.0));
        self.key(Modifiers::COMMAND, Key::F);
        self.frame([Event::Text("mix_100".into())]);
        self.key(Modifiers::NONE, Key::Enter);
        self.frame([Event::Copy]);
        let mut rows: [(&str, Vec<f64>); 4] = ["add", "wire", "paste", "undo"].map(|name| (name, Vec::new()));
        for _ in 0..9 {
            self.frame([Event::PointerMoved(center)]);
            self.key(Modifiers::NONE, Key::Space);
            self.frame([Event::Text("multiply".into())]);
            rows[0].1.push(self.key(Modifiers::NONE, Key::Enter));
            rows[3].1.push(self.key(Modifiers::COMMAND, Key::Z));
            let [from, to] = [
                (celgraph::editor::Side::Output, "dot_100", "out"),
                (celgraph::editor::Side::Input, "mix_100", "b"),
            ]
            .map(|(side, node, pin)| self.editor.pin_position(node, side, pin).expect("it has this pin"));
            let press = |pos, pressed| Event::PointerButton {
                pos,
                button: PointerButton::Primary,
                pressed,
                modifiers: Modifiers::NONE,
            };
            [Event::PointerMoved(from), press(from, true), Event::PointerMoved(to)]
                .into_iter()
                .for_each(|event| _ = self.frame([event]));
            rows[1].1.push(self.frame([press(to, false)]) + self.frame([]));
            assert!(matches!(
                self.editor.look().input("mix_100", "b"),
                Some(celgraph::look::Input::Wire(..))
            ));
            self.key(Modifiers::COMMAND, Key::Z);
            rows[2].1.push(self.frame([Event::Paste(self.clipboard.clone())]) + self.frame([]));
            self.key(Modifiers::COMMAND, Key::Z);
        }
        rows.into_iter().for_each(|(name, times)| println!("| {name} | {:.1} |", median(times)));
    }
}
