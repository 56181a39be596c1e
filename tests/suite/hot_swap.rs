use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use celgraph::document::Place;
use celgraph::library::Library;
use celgraph::look::{Input, Look};
use celgraph::render::{HotSwap, LookBuilder};
use celgraph::scene::Scene;
use celgraph::value::{Color, Value};

use crate::support::{BUILTIN_PRESETS, GPU, Set, TWO_BANDS, chain, compiled, look, model, parse, preset};

struct Rig {
    swap: HotSwap,
    woken: Receiver<()>,
    set: Set,
}

impl Rig {
    fn new(look: &Look) -> Self {
        let (wake, woken) = channel();
        let mut rig = Self {
            swap: HotSwap::new(&GPU, 1, move || _ = wake.send(())),
            woken,
            set: Set::of(&model("sphere"), &Scene::default()),
        };
        rig.settle(look);
        rig
    }

    fn update(&mut self, look: &Look) -> bool {
        self.swap.update(|| self.set.costumes(Some(look)), Library::builtin())
    }

    /// One frame after an edit. Returns whether the edit is in the picture already.
    fn edit(&mut self, look: &Look) -> bool {
        self.swap.invalidate();
        self.update(look)
    }

    fn settle(&mut self, look: &Look) {
        self.edit(look);
        while !self.swap.is_idle() {
            self.woken.recv_timeout(Duration::from_secs(120)).unwrap();
            self.update(look);
        }
    }

    #[track_caller]
    fn assert_shows(&mut self, look: &Look) {
        let shown = self.set.capture(self.swap.looks(), [96, 96], 1);
        assert!(
            shown
                .iter()
                .zip(self.set.render(Some(look), [96, 96], 1).iter())
                .all(|(a, b)| a.abs_diff(*b) <= 1)
        );
    }
}

fn set(look: &mut Look, node: &str, pin: &str, input: impl Into<Input>) {
    look.nodes.get_mut(node).unwrap().inputs.insert(pin.into(), input.into());
}

#[test]
fn any_value_of_an_ordinary_look_changes_at_once_with_no_build() {
    let mut look = parse(TWO_BANDS);
    let mut rig = Rig::new(&look);
    let builds = rig.swap.builds();
    let changes = [
        ("split", "edge", Value::Float(0.7)),
        ("split", "softness", Value::Float(0.3)),
        ("paint", "a", Value::Color(Color::Hex([9, 200, 30, 255]))),
        ("ink", "width", Value::Float(0.0)),
        ("ink", "width", Value::Float(30.0)),
    ];
    for (node, pin, value) in changes {
        set(&mut look, node, pin, value);
        assert!(rig.edit(&look) && rig.swap.is_idle());
        rig.assert_shows(&look);
    }
    assert_eq!(rig.swap.builds(), builds);
}

#[test]
fn a_ramps_stops_move_and_soften_with_no_build() {
    let with_stops = |stops: &str| {
        look(&format!(
            r#""r": (kind: "ramp", inputs: {{"stops": Ramp([{stops}])}}), "out": (kind: "surface", inputs: {{"color": Wire("r", "out")}})"#
        ))
    };
    let mut rig = Rig::new(&with_stops(r##"(0, "#f00", Hard), (0.5, "#00f", Hard)"##));
    let moved = with_stops(r##"(0.9, "#f00", Soft), (0.5, "#00f", Hard)"##);
    assert!(rig.edit(&moved) && rig.swap.is_idle());
    rig.assert_shows(&moved);
}

#[test]
fn every_preset_looks_the_same_live_and_the_last_dozen_return_at_once() {
    let presets: Vec<Look> = BUILTIN_PRESETS.list().iter().map(|listed| preset(&listed.name)).collect();
    let mut rig = Rig::new(&presets[0]);
    for dozen in presets.chunks(12) {
        dozen.iter().for_each(|look| rig.settle(look));
        for look in dozen {
            assert!(rig.edit(look) && rig.swap.is_idle());
            rig.assert_shows(look);
        }
    }
}

#[test]
fn the_cache_gives_up_its_oldest_shaders() {
    let builder = LookBuilder::new(&GPU, 1);
    let all = Vec::from_iter((0..770).map(|step| compiled(&chain(1, step as f32))));
    all.iter().for_each(|compiled| drop(builder.build(compiled).unwrap()));
    assert!(builder.cached(&all[0]).is_none() && builder.cached(&all[700]).is_some());
}

#[test]
fn in_a_large_look_only_a_values_first_touch_builds() {
    let mut look = chain(300, 0.001);
    let mut rig = Rig::new(&look);
    assert_eq!(rig.swap.builds(), 1);
    for step in 1..5 {
        rig.swap.touch(&"n7".into(), &"b".into());
        set(&mut look, "n7", "b", Value::Float(step as f32 / 10.0));
        rig.settle(&look);
    }
    assert_eq!(rig.swap.builds(), 2);
    rig.assert_shows(&look);
}

#[test]
fn a_rewire_does_not_wait_and_the_newest_wins() {
    let mut rig = Rig::new(&chain(1, 0.01));
    for length in 2..30 {
        rig.edit(&chain(length, 0.01));
        assert!(rig.swap.is_behind());
    }

    rig.settle(&chain(30, 0.01));
    rig.assert_shows(&chain(30, 0.01));
}

#[test]
fn a_broken_look_keeps_the_last_good_picture() {
    let good = parse(TWO_BANDS);
    let mut rig = Rig::new(&good);
    let mut cyclic = good.clone();
    set(&mut cyclic, "split", "edge", Input::wire("paint", "out"));
    let missing = parse(
        &TWO_BANDS
            .replace(r#"kind: "n_dot_l""#, r#"kind: "texture", inputs: {"map": Texture(path: "gone.png")}"#),
    );
    for (broken, place) in [(cyclic, ("split", "edge")), (missing, ("light", "map"))] {
        rig.settle(&broken);
        assert_eq!(rig.swap.problems()[0].place, Place::Pin(place.0.into(), place.1.into()));
        rig.assert_shows(&good);
    }
    assert!(rig.edit(&good) && rig.swap.problems().is_empty());

    rig.swap.start_over();
    rig.settle(&look(""));
    assert!(rig.swap.looks().is_empty(), "another look's picture is not this one's last good one");
}

#[test]
fn a_build_that_was_overtaken_still_shows() {
    let mut rig = Rig::new(&chain(1, 0.1));
    while rig.woken.try_recv().is_ok() {}
    rig.edit(&chain(2, 0.1));
    while !rig.update(&chain(3, 0.1)) {
        rig.woken.recv_timeout(Duration::from_secs(120)).unwrap();
    }
    assert!(rig.swap.is_behind());
    rig.assert_shows(&chain(2, 0.1));
}

#[test]
fn an_image_that_appears_or_is_repainted_is_read() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("map.png");
    let look = look(&format!(
        r#""map": (kind: "texture", inputs: {{"map": Texture(path: {path:?})}}),
        "out": (kind: "surface", inputs: {{"color": Wire("map", "out")}})"#
    ));
    let mut rig = Rig::new(&look);
    assert!(!rig.edit(&look) && rig.swap.problems().len() == 1);
    for grey in [40, 200] {
        image::GrayImage::from_pixel(1, 1, image::Luma([grey])).save(&path).unwrap();
        let file = std::fs::File::options().write(true).open(&path).unwrap();
        file.set_modified(std::time::UNIX_EPOCH + Duration::from_secs(grey.into())).unwrap();
        rig.swap.look_at_files_again();
        rig.settle(&look);
        rig.assert_shows(&look);
    }
}
