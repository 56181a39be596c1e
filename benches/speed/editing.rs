//! Edits, thumbnails and memory in the real editor.

use celgraph::editor::Editor;
use celgraph::look::Look;
use egui::{Event, Key, Modifiers};

use crate::plain::Layers;
use crate::session::{Session, key_events};
use crate::set::{CHARACTERS, Set};
use crate::table::{Goal, row};
use crate::timing::{in_turns, median, most, time};
use crate::workloads::{in_a_square, layers, new_salt, parse, salted};

/// Of a screen at 60 Hz.
const A_FRAME: f64 = 16.7;

pub fn run() {
    for nodes in [150, 1_000] {
        edit(nodes);
    }
    thumbnails();

    let mut session = Session::start(&[]);
    let frames = session.frames_until(|editor| editor.is_idle() && !editor.hot_swap().looks().is_empty());
    row("The editor's work in its first frame, with the preset browser", frames[0][0], "ms").alone();
    row(
        "In the longest frame while its pictures arrive",
        most(frames[1..].iter().map(|frame| frame[0])),
        "ms",
    )
    .at_most(A_FRAME);
}

fn open_at_a_layer(nodes: usize) -> Session {
    let mut session = Session::open(&in_a_square(salted(parse(&layers(nodes)))), Some(CHARACTERS));
    session.find("mix_3");
    session
}

fn edit(nodes: usize) {
    let mut session = open_at_a_layer(nodes);
    let [mut own, mut whole, mut rewires] = [const { Vec::new() }; 3];
    for (source, node, pin) in [("dot_3", "mix_3", "b"), ("dot_3", "add_3", "b"), ("dot_3", "scale_3", "b")] {
        own.push(session.wire(source, node, pin));
        let (first, mut frames) = (session.whole_time, Vec::new());
        rewires.push(first + time(|| frames = session.frames_until(|editor| !editor.hot_swap().is_behind())));
        frames.extend(session.frames_until(Editor::is_idle));
        own.extend(frames.iter().map(|frame| frame[0]));
        whole.extend(frames.iter().map(|frame| frame[1]));
    }
    row(format!("From a wire let go to its pixels, {nodes} nodes"), median(rewires), "ms").alone();
    row("The editor's own work in its longest frame meanwhile", most(own), "ms").at_most(A_FRAME);
    row("That frame, until the driver has drawn it", most(whole), "ms").at_most(A_FRAME);
    let floor = Layers::new(&Set::new(CHARACTERS, 512));
    let first_draw = |_| {
        let pipeline = floor.build(&Layers::source(nodes, new_salt()));
        time(|| floor.draw(&pipeline))
    };
    row(
        "The floor: the first draw of a purpose-written pipeline, already built",
        median((0..3).map(first_draw)),
        "ms",
    )
    .alone();

    // Beyond 200 values, the first touch of each costs a build, and so does an undo to before that.
    let allowed = if nodes > 150 { 1.0 } else { 0.0 };
    let builds = session.editor.hot_swap().builds();
    session.drag_value("step_3", "low", 2);
    session.settle();
    row(
        "Built for the first touch of a value",
        (session.editor.hot_swap().builds() - builds) as f64,
        "shaders",
    )
    .at_most(allowed);
    let builds = session.editor.hot_swap().builds();
    row(
        "The editor's work in a frame of a value's drag",
        median(session.drag_value("step_3", "low", 20)),
        "ms",
    )
    .at_most(A_FRAME);
    let redo = Modifiers::COMMAND | Modifiers::SHIFT;
    let step = |modifiers| {
        let (before, elapsed) = (session.editor.look().clone(), session.key(modifiers, Key::Z));
        assert_ne!(*session.editor.look(), before);
        elapsed
    };
    // Through both drags and the last wire.
    row(
        "In the longest undo or redo",
        most([[Modifiers::COMMAND; 3], [redo; 3]].concat().into_iter().map(step)),
        "ms",
    )
    .at_most(A_FRAME);
    session.settle();
    row("Built for the drag, undo and redo", (session.editor.hot_swap().builds() - builds) as f64, "shaders")
        .at_most(allowed);
}

fn thumbnails() {
    let with_thumbnails = |has_thumbnail: bool| {
        let mut look: Look = in_a_square(parse(&layers(100)));
        look.nodes.values_mut().for_each(|node| node.has_thumbnail = has_thumbnail);
        look.layout.values_mut().for_each(|place| place[1] *= 2);
        let mut session = Session::open(&look, Some(CHARACTERS));
        session.find("mix_3");
        session
    };
    let mut sessions = [true, false].map(with_thumbnails);
    let [on, off] = in_turns(5, || {
        sessions.each_mut().map(|session| {
            let frame = time(|| session.drag_value("step_3", "low", 20)) / 23.0;
            session.settle();
            frame
        })
    });
    row("A drag's whole frame with 100 thumbnails", on, "ms").beside(
        "Thumbnails off",
        off,
        Goal::Within(1.5),
    );
    let center = sessions.each_mut().map(|session| session.zoom_to(None))[0];
    let [on, off] = in_turns(21, || {
        sessions.each_mut().map(|session| time(|| session.frame([Event::PointerMoved(center)])))
    });
    row("A whole frame with them all in sight", on, "ms").beside("Thumbnails off", off, Goal::Within(1.5));
}

/// Of this process, once it has rested.
pub fn resident_megabytes() -> f64 {
    std::thread::sleep(std::time::Duration::from_secs(3));
    let status = std::fs::read_to_string("/proc/self/status").expect("memory is measured on Linux");
    let line = status.lines().find_map(|line| line.strip_circumfix("VmRSS:", "kB"));
    line.and_then(|kibibytes| kibibytes.trim().parse::<f64>().ok()).expect("it is listed") * 1_024.0 / 1e6
}

pub fn measure_memory() {
    let mut session = Session::start(&[]);
    session.settle();
    row("The editor with the default scene", resident_megabytes(), "MB").at_most(250.0);
    drop(session);

    // A small model and no painting of the window, so that a software rasteriser gets through them.
    let mut look = parse(&layers(20));
    let in_a_row = ["dot_3", "step_3", "scale_3", "mix_3", "add_3"].into_iter().zip(0..);
    look.layout =
        look.nodes.keys().zip(1..).map(|(name, index)| (name.clone(), [index * 240, 600])).collect();
    look.layout.extend(in_a_row.map(|(name, index)| (name.into(), [index * 240, 0])));
    let (mut session, mut random) = (Session::open(&look, None), fastrand::Rng::with_seed(1));
    session.find("scale_3");
    session.target = None;
    let mut edit = |thousands: usize| {
        for _ in 0..10 * thousands {
            session.drag_value("step_3", "low", 4);
            for _ in 0..3 {
                let pins = [("mix_3", "a"), ("mix_3", "b"), ("mix_3", "t"), ("add_3", "b"), ("scale_3", "b")];
                let (node, pin) = pins[random.usize(..pins.len())];
                session.wire(["dot_3", "step_3"][random.usize(..2)], node, pin);
                session.frames_until(Editor::is_idle);
            }
            let (before, bypass) = (session.editor.look().clone(), key_events(Modifiers::NONE, Key::M));
            session.frame((0..93).flat_map(|_| bypass.clone()));
            assert_ne!(*session.editor.look(), before);
        }
        session.settle();
        resident_megabytes()
    };
    // By then the undo history and the cache of shaders are full.
    let early = edit(4);
    row("After 10,000 edits: 300 wires, 400 steps of drags, and bypasses", edit(6), "MB").beside(
        "After 4,000",
        early,
        Goal::Within(1.05),
    );
}
