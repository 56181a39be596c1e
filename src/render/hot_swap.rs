//! Keeps a drawable look in step with the one being edited, without ever making the editor wait.
//!
//! After a rewire the lean shader is built and shown first, since drivers compile literals much faster
//! than uniforms. For an ordinary look, one in which every value is a uniform follows behind it. From
//! then on a changed value gives the same WGSL, which the cache answers at once.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};

use super::{Gpu, GpuLook, LookBuilder};
use crate::compile::{Compiled, Live, Options, compile};
use crate::document::{Name, Problem};
use crate::library::Library;
use crate::look::Look;

/// A look with more values than this keeps them as literals, and pays one build for the first touch of each.
const MOST_VALUES_ALL_LIVE: usize = 200;
const MOST_TOUCHED_PINS: usize = 16;
const MOST_FAILURES: usize = 8;

/// A shader to build, and the number of the edit that it shows.
struct Request {
    compiled: Compiled,
    edit: u64,
}

/// A thread that builds one shader at a time.
struct Worker {
    requests: Sender<Request>,
    outcomes: Receiver<(Request, Result<GpuLook, Problem>)>,
    is_busy: bool,
}

impl Worker {
    fn start(builder: Arc<LookBuilder>, wake: Arc<dyn Fn() + Send + Sync>) -> Self {
        let (requests, inbox) = mpsc::channel::<Request>();
        let (outbox, outcomes) = mpsc::channel();
        std::thread::spawn(move || {
            for request in inbox {
                let built = builder.build(&request.compiled);
                _ = outbox.send((request, built));
                wake();
            }
        });
        Self { requests, outcomes, is_busy: false }
    }

    /// A busy worker ignores this. Once it is done it is given whatever is wanted by then, so edits
    /// never queue up and the newest wins.
    fn offer(&mut self, compiled: Compiled, edit: u64) {
        self.is_busy = self.is_busy || self.requests.send(Request { compiled, edit }).is_ok();
    }
}

pub struct HotSwap {
    builder: Arc<LookBuilder>,
    /// Apart, so that a rewire never waits behind a slow all-live build.
    lean_worker: Worker,
    live_worker: Worker,
    touched: Vec<(Name, Name)>,
    /// Builds that failed, so that they are not tried over and over.
    failures: Vec<(Compiled, Problem)>,
    /// What is drawn, and the edit that it shows.
    current: Option<(GpuLook, u64)>,
    newest_edit: u64,
    /// Earlier edits were made to another look.
    first_edit: u64,
    problems: Vec<Problem>,
    is_stale: bool,
    is_behind: bool,
}

impl HotSwap {
    /// `wake` is called from another thread when [`Self::update`] has something new to do.
    pub fn new(gpu: &Gpu, samples: u32, wake: impl Fn() + Send + Sync + 'static) -> Self {
        let builder = Arc::new(LookBuilder::new(gpu, samples));
        let wake = Arc::new(wake);
        Self {
            lean_worker: Worker::start(builder.clone(), wake.clone()),
            live_worker: Worker::start(builder.clone(), wake),
            builder,
            touched: Vec::new(),
            failures: Vec::new(),
            current: None,
            newest_edit: 0,
            first_edit: 0,
            problems: Vec::new(),
            is_stale: true,
            is_behind: true,
        }
    }

    /// Says that the look has changed.
    pub fn invalidate(&mut self) {
        self.is_stale = true;
        self.newest_edit += 1;
    }

    /// Says that image files may have changed, or appeared.
    pub fn look_at_files_again(&mut self) {
        self.failures.clear();
        self.invalidate();
    }

    /// Says that the artist is adjusting this pin's value, so that it stays a uniform in the lean shader.
    pub fn touch(&mut self, node: &Name, pin: &Name) {
        let pin = (node.clone(), pin.clone());
        self.touched.retain(|other| *other != pin);
        self.touched.insert(0, pin);
        self.touched.truncate(MOST_TOUCHED_PINS);
    }

    /// Says that another look was opened. The old picture stays while that builds, but not if it is broken.
    pub fn start_over(&mut self) {
        self.look_at_files_again();
        self.first_edit = self.newest_edit;
        self.touched.clear();
    }

    /// Catches up with edits and finished builds. Returns whether [`Self::look`] changed.
    pub fn update(&mut self, look: &Look, library: &Library) -> bool {
        let mut has_changed = false;
        for worker in [&mut self.lean_worker, &mut self.live_worker] {
            let Ok((request, built)) = worker.outcomes.try_recv() else { continue };
            worker.is_busy = false;
            self.is_stale = true;
            match built {
                // Even if later edits have overtaken it: a drag that needs builds then moves in steps.
                Ok(built) if self.current.as_ref().is_none_or(|(_, shown)| *shown < request.edit) => {
                    self.current = Some((built, request.edit));
                    has_changed = true;
                }
                Ok(_) => {}
                Err(problem) => {
                    self.failures.insert(0, (request.compiled, problem));
                    self.failures.truncate(MOST_FAILURES);
                }
            }
        }
        if !std::mem::take(&mut self.is_stale) {
            return false;
        }
        let outcome = self.best_available(look, library);
        self.is_behind = matches!(outcome, Ok(None));
        self.problems.clear();
        match outcome {
            Ok(None) => {}
            Ok(Some(ready)) => {
                self.current = Some((ready, self.newest_edit));
                has_changed = true;
            }
            Err(problems) => {
                self.problems = problems;
                self.current.take_if(|(_, shown)| *shown < self.first_edit);
            }
        }
        has_changed
    }

    /// The look as edited if it is ready, and otherwise the last one that worked.
    pub fn look(&self) -> Option<&GpuLook> {
        self.current.as_ref().map(|(look, _)| look)
    }

    pub fn problems(&self) -> &[Problem] {
        &self.problems
    }

    /// Whether the picture is waiting for a build.
    pub fn is_behind(&self) -> bool {
        self.is_behind
    }

    /// Whether nothing is being built, even in the background.
    pub fn is_idle(&self) -> bool {
        !(self.is_stale || self.lean_worker.is_busy || self.live_worker.is_busy)
    }

    /// How many shaders have been compiled.
    pub fn builds(&self) -> usize {
        self.builder.builds()
    }

    fn best_available(&mut self, look: &Look, library: &Library) -> Result<Option<GpuLook>, Vec<Problem>> {
        let with = |live| compile(look, library, Options { live, ..Options::default() });
        let lean = with(Live::Pins(&self.touched))?;
        let is_ordinary = lean.baked_values + lean.uniforms.members.len() <= MOST_VALUES_ALL_LIVE;
        let live = is_ordinary.then(|| with(Live::Everything).ok()).flatten();
        if let Some(ready) = live.as_ref().and_then(|live| self.builder.cached(live)) {
            return Ok(Some(ready));
        }
        if let Some(problem) = self.failure_of(&lean) {
            return Err(vec![problem.clone()]);
        }
        let ready = self.builder.cached(&lean);
        if ready.is_none() {
            self.lean_worker.offer(lean, self.newest_edit);
        } else if let Some(live) = live.filter(|live| self.failure_of(live).is_none()) {
            self.live_worker.offer(live, self.newest_edit);
        }
        Ok(ready)
    }

    fn failure_of(&self, compiled: &Compiled) -> Option<&Problem> {
        let mut failures = self.failures.iter();
        failures
            .find(|(failed, _)| failed.wgsl == compiled.wgsl && failed.textures == compiled.textures)
            .map(|f| &f.1)
    }
}
