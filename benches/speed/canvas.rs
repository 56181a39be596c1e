//! The editor's frames while a graph is panned, zoomed, dragged and edited.

use celgraph::look::Look;
use egui::{Event, Key, Modifiers, PointerButton, Pos2, vec2};

use crate::session::{Session, press};
use crate::table::{Goal, row};
use crate::timing::{in_turns, median, most};
use crate::unculled;
use crate::workloads::{in_a_square, layers, parse, ramp_tree};

const FRAMES: usize = 40;

pub fn run() {
    for nodes in [100, 5_000] {
        for (name, text) in [("layers", layers(nodes)), ("ramps", ramp_tree(nodes))] {
            let look = in_a_square(parse(&text));
            let mut session = open_unwired(&look);
            // The two middle ones are the fullest screens with rows, and with titles.
            let times = [Some(1.0), Some(0.471), Some(0.23), None].map(|zoom| navigate(&mut session, zoom));
            row(
                format!("The slowest of pan, zoom and drag, {nodes} {name}, output unwired"),
                most(times),
                "ms",
            )
            .beside("The bare node widget", unculled::frame_time(&look), Goal::None);
        }
    }
    edit(&mut open_unwired(&in_a_square(parse(&layers(1_000)))));
}

/// A shader of thousands of nodes would keep the driver busy for minutes, behind the frames.
pub fn open_unwired(look: &Look) -> Session {
    let mut look = look.clone();
    look.set_input("out", "color", None);
    Session::open(&look, None)
}

/// The median frame of a drag in a circle.
fn drag(session: &mut Session, button: PointerButton, from: Pos2) -> f64 {
    session.frame([Event::PointerMoved(from)]);
    session.frame([press(from, button, true)]);
    let along = |step: usize| {
        from + 30.0
            * (egui::Vec2::angled(step as f32 / FRAMES as f32 * std::f32::consts::TAU) - vec2(1.0, 0.0))
    };
    let time = median((1..=FRAMES).map(|step| session.frame([Event::PointerMoved(along(step))])));
    session.frame([press(from, button, false)]);
    time
}

fn navigate(session: &mut Session, zoom: Option<f32>) -> f64 {
    let center = session.zoom_to(zoom);
    let pan = drag(session, PointerButton::Middle, center);
    let pinch = |step: usize| Event::Zoom(if step < FRAMES / 2 { 1.004 } else { 1.004_f32.recip() });
    let zooming = median((0..FRAMES).map(|step| session.frame([pinch(step)])));
    session.key(Modifiers::COMMAND, Key::A);
    let grip = session.nearest_node(center).lerp_inside(vec2(0.5, 0.06));
    most([pan, zooming, drag(session, PointerButton::Primary, grip)])
}

fn edit(session: &mut Session) {
    let center = session.editor.canvas_rect().center();
    session.find("mix_100");
    session.frame([Event::Copy]);
    let times = in_turns(9, || {
        let undo = |session: &mut Session| session.key(Modifiers::COMMAND, Key::Z) + session.frame([]);
        session.frame([Event::PointerMoved(center)]);
        session.key(Modifiers::NONE, Key::Space);
        for events in [vec![], vec![Event::Text("multiply".into())]] {
            session.frame(events);
        }
        let [add, undone] = [session.key(Modifiers::NONE, Key::Enter) + session.frame([]), undo(session)];
        let [wire, _] = [session.wire("dot_100", "mix_100", "b") + session.frame([]), undo(session)];
        let [paste, _] =
            [session.frame([Event::Paste(session.clipboard.clone())]) + session.frame([]), undo(session)];
        [add, wire, paste, undone]
    });
    row("The slowest of add, wire, paste and undo with its next frame, 1,000 nodes", most(times), "ms")
        .alone();
}
