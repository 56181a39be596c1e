//! Keeps the drawable looks of a scene in step with its edits, without ever making the editor wait.
//!
//! After a rewire the lean shader is built and shown first, since drivers compile literals much faster
//! than uniforms. For an ordinary look, one in which every value is a uniform follows behind it. From
//! then on a changed value gives the same WGSL, which the cache answers at once.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Duration;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Gpu, GpuLook, LookBuilder, Looks};
use crate::compile::{Compiled, Live, Options, compile};
use crate::document::{Name, Problem};
use crate::library::Library;
use crate::scene::{Costume, Slot};

/// A look with more values than this keeps them as literals, and pays one build for the first touch of each.
const MOST_VALUES_ALL_LIVE: usize = 200;
const MOST_TOUCHED_PINS: usize = 16;
const MOST_FAILURES: usize = 64;
/// This long after a build, its first frame has been drawn too.
const REST: Duration = Duration::from_secs(2);

/// A shader to build, and the materials that wear it.
type Job = (Compiled, Vec<Slot>);
type Built = Result<Arc<GpuLook>, Problem>;

struct Request {
    jobs: Vec<Job>,
    /// The number of the edit that they show.
    edit: u64,
}

/// A thread that builds one request at a time.
struct Worker {
    requests: Sender<Request>,
    outcomes: Receiver<(Request, Vec<Built>)>,
    is_busy: bool,
}

impl Worker {
    fn start(builder: Arc<LookBuilder>, wake: Arc<dyn Fn() + Send + Sync>) -> Self {
        let (requests, inbox) = mpsc::channel::<Request>();
        let (outbox, outcomes) = mpsc::channel();
        std::thread::spawn(move || {
            // The editor's own thread poses models on the shared pool, and must not wait for a driver there.
            let pool = rayon::ThreadPoolBuilder::new().build().expect("threads can be started");
            let after_a_rest = |_| {
                release_free_memory();
                inbox.recv()
            };
            while let Ok(request) = inbox.recv_timeout(REST).or_else(after_a_rest) {
                let all = Vec::from_iter(request.jobs.iter().map(|(compiled, _)| compiled));
                let built = pool.install(|| builder.build_all(&all));
                _ = outbox.send((request, built));
                wake();
            }
        });
        Self { requests, outcomes, is_busy: false }
    }

    /// A busy worker ignores this. Once it is done it is given whatever is wanted by then, so edits
    /// never queue up and the newest wins.
    fn offer(&mut self, jobs: Vec<Job>, edit: u64) {
        self.is_busy =
            self.is_busy || (!jobs.is_empty() && self.requests.send(Request { jobs, edit }).is_ok());
    }
}

/// A driver's compiler frees tens of megabytes, which glibc would keep.
fn release_free_memory() {
    // SAFETY: it takes no pointer, and locks the heaps itself.
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    unsafe {
        libc::malloc_trim(0);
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
    looks: Looks,
    /// The edit that each of those shows.
    shown_edits: FxHashMap<Slot, u64>,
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
        Self::sharing(Arc::new(LookBuilder::new(gpu, samples)), wake)
    }

    /// With the pipelines and images that this builder has.
    pub fn sharing(builder: Arc<LookBuilder>, wake: impl Fn() + Send + Sync + 'static) -> Self {
        let wake = Arc::new(wake);
        Self {
            lean_worker: Worker::start(builder.clone(), wake.clone()),
            live_worker: Worker::start(builder.clone(), wake),
            builder,
            touched: Vec::new(),
            failures: Vec::new(),
            looks: Looks::default(),
            shown_edits: FxHashMap::default(),
            newest_edit: 0,
            first_edit: 0,
            problems: Vec::new(),
            is_stale: true,
            is_behind: true,
        }
    }

    /// Says that a look, or what wears it, has changed.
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

    pub fn touched(&self) -> &[(Name, Name)] {
        &self.touched
    }

    /// Says that another look was opened. The old picture stays while that builds, but not if it is broken.
    pub fn start_over(&mut self) {
        self.look_at_files_again();
        self.first_edit = self.newest_edit;
        self.touched.clear();
    }

    /// Catches up with edits and finished builds. Returns whether [`Self::looks`] changed.
    pub fn update<'a>(&mut self, costumes: impl FnOnce() -> Vec<Costume<'a>>, library: &Library) -> bool {
        let mut has_changed = false;
        let finished = [&mut self.lean_worker, &mut self.live_worker]
            .map(|worker| worker.outcomes.try_recv().ok().inspect(|_| worker.is_busy = false));
        for (Request { jobs, edit }, outcomes) in finished.into_iter().flatten() {
            self.is_stale = true;
            for ((compiled, slots), built) in jobs.into_iter().zip(outcomes) {
                match built {
                    // Even if later edits have overtaken it: a drag that needs builds then moves in steps.
                    Ok(built) => has_changed |= self.show(&slots, &built, edit),
                    Err(problem) => self.failures.insert(0, (compiled, problem)),
                }
            }
            self.failures.truncate(MOST_FAILURES);
        }
        if !std::mem::take(&mut self.is_stale) {
            return false;
        }

        let costumes = costumes();
        let worn: FxHashSet<&Slot> = costumes.iter().flat_map(|costume| &costume.slots).collect();
        self.shown_edits.retain(|slot, _| worn.contains(slot));
        let (mut lean_jobs, mut live_jobs) = (Vec::new(), Vec::new());
        self.problems.clear();
        for costume in &costumes {
            match self.best_available(costume, library, &mut lean_jobs, &mut live_jobs) {
                Ok(None) => {}
                Ok(Some(ready)) => has_changed |= self.show(&costume.slots, &ready, self.newest_edit),
                Err(problems) => {
                    let mut problems = costume.locate(problems);
                    problems.retain(|problem| !self.problems.contains(problem));
                    self.problems.extend(problems);
                    self.shown_edits
                        .retain(|slot, shown| *shown >= self.first_edit || !costume.slots.contains(slot));
                }
            }
        }
        has_changed |= self.looks.len() > self.shown_edits.len();
        self.looks.retain(|slot, _| self.shown_edits.contains_key(slot));
        self.is_behind = !lean_jobs.is_empty();
        self.lean_worker.offer(lean_jobs, self.newest_edit);
        self.live_worker.offer(live_jobs, self.newest_edit);
        has_changed
    }

    /// Returns whether any of them took it, and did not show a later edit already.
    fn show(&mut self, slots: &[Slot], look: &Arc<GpuLook>, edit: u64) -> bool {
        let mut has_changed = false;
        for slot in slots {
            let shown = self.shown_edits.get(slot).copied();
            if shown.is_none_or(|shown| shown <= edit) {
                self.shown_edits.insert(slot.clone(), edit);
                self.looks.insert(slot.clone(), look.clone());
                has_changed = true;
            }
        }
        has_changed
    }

    /// Each material's look as edited if that is ready, and otherwise the last one that worked.
    pub fn looks(&self) -> &Looks {
        &self.looks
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

    /// Adds what is still to be built to the jobs. Only the look that is being edited is given live values.
    fn best_available(
        &self,
        costume: &Costume<'_>,
        library: &Library,
        lean_jobs: &mut Vec<Job>,
        live_jobs: &mut Vec<Job>,
    ) -> Result<Option<Arc<GpuLook>>, Vec<Problem>> {
        let with = |live| {
            compile(
                &costume.look,
                library,
                Options { live, setting: Some(&costume.setting), ..Options::default() },
            )
        };
        let is_edited = costume.is_edited;
        let lean = with(if is_edited { Live::Pins(&self.touched) } else { Live::Parameters })?;
        let is_ordinary = lean.baked_values + lean.uniforms.members.len() <= MOST_VALUES_ALL_LIVE;
        let live = is_ordinary.then(|| with(Live::Everything).ok()).flatten();
        if let Some(ready) = live.as_ref().and_then(|live| self.builder.cached(live)) {
            self.builder.forget(&lean);
            return Ok(Some(ready));
        }
        if let Some(problem) = self.failure_of(&lean) {
            return Err(vec![problem.clone()]);
        }
        let ready = self.builder.cached(&lean);
        if ready.is_none() {
            lean_jobs.push((lean, costume.slots.clone()));
        } else if let Some(live) = live.filter(|live| is_edited && self.failure_of(live).is_none()) {
            live_jobs.push((live, costume.slots.clone()));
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
