//! From a rewire to its finished pixels, through the hot swap that the editor uses.

use std::sync::mpsc::{Receiver, channel};

use celgraph::library::Library;
use celgraph::look::Look;
use celgraph::render::{DEFAULT_SAMPLES, HotSwap};

use crate::editing::resident_megabytes;
use crate::plain::Layers;
use crate::set::{CHARACTERS, Set, gpu, presets};
use crate::table::{Goal, row};
use crate::timing::{in_turns, median, time};
use crate::workloads::{layers, new_salt, parse, salted};

pub const SIZES: [usize; 3] = [20, 150, 1_000];

pub struct Rewiring {
    pub set: Set,
    swap: HotSwap,
    woken: Receiver<()>,
}

impl Rewiring {
    pub fn new() -> Self {
        let (wake, woken) = channel();
        let swap = HotSwap::new(gpu(), DEFAULT_SAMPLES, move || _ = wake.send(()));
        Self { set: Set::new(CHARACTERS, 512), swap, woken }
    }

    /// The layers workload here, and in the purpose-written pipeline.
    pub fn beside_floor(&mut self, floor: &Layers, nodes: usize) -> [f64; 2] {
        let look = parse(&layers(nodes));
        in_turns(9, || {
            let source = Layers::source(nodes, new_salt());
            [self.show_new(&look), time(|| floor.draw(&floor.build(&source)))]
        })
    }

    /// With a shader that no cache has seen. Builds in the background are waited for afterwards, off the clock.
    fn show_new(&mut self, look: &Look) -> f64 {
        self.show(&salted(look.clone()))
    }

    fn show(&mut self, look: &Look) -> f64 {
        let elapsed = time(|| {
            self.swap.invalidate();
            self.wait_until(look, |swap| !swap.is_behind());
            self.set.draw(self.swap.looks());
        });
        self.wait_until(look, HotSwap::is_idle);
        self.set.draw(self.swap.looks());
        assert!(self.swap.problems().is_empty(), "{:?}", self.swap.problems());
        elapsed
    }

    fn wait_until(&mut self, look: &Look, is_done: fn(&HotSwap) -> bool) {
        loop {
            self.swap.update(|| self.set.costumes(Some(look)), Library::builtin());
            if is_done(&self.swap) {
                break;
            }
            _ = self.woken.recv();
        }
    }
}

pub fn run() {
    let mut ours = Rewiring::new();
    let floor = Layers::new(&ours.set);
    for nodes in SIZES {
        let [rewire, plain] = ours.beside_floor(&floor, nodes);
        row(format!("Rewire to pixels, {nodes} nodes"), rewire, "ms").beside(
            "A purpose-written pipeline",
            plain,
            Goal::Within(1.2),
        );
    }

    let presets = presets();
    let mut times: Vec<(f64, &str)> =
        presets.iter().map(|(name, look)| (ours.show_new(look), &**name)).collect();
    times.sort_by(|a, b| b.0.total_cmp(&a.0));
    row("Rewire to pixels, the median preset", median(times.iter().map(|(time, _)| *time)), "ms").alone();
    row(format!("The slowest, `{}`", times[0].1), times[0].0, "ms").alone();
    row("The memory of this process after all presets", resident_megabytes(), "MB").alone();

    let recent = ["classic_cel", "manga_screentone"]
        .map(|wanted| &presets.iter().find(|(name, _)| name == wanted).expect("it is built in").1);
    row("The default, `classic_cel`", median((0..5).map(|_| ours.show_new(recent[0]))), "ms").alone();
    recent.iter().for_each(|look| _ = ours.show(look));
    let builds = ours.swap.builds();
    let [back, frame] = in_turns(9, || {
        ours.show(recent[1]);
        ours.swap.start_over();
        [ours.show(recent[0]), time(|| ours.set.draw(ours.swap.looks()))]
    });
    row("Back to a recent preset", back, "ms").beside("A frame with no edit", frame, Goal::None);
    row("Built for that", (ours.swap.builds() - builds) as f64, "shaders").at_most(0.0);
}
