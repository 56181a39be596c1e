//! Keeps the stage's models in step with the scene, reading them on other threads. Whatever is on show stays
//! until its successor is ready, and if that fails.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use indexmap::IndexMap;

use super::job::Job;
use super::paths::file_name;
use crate::document::{Name, Problem, Progress};
use crate::model::Import;
use crate::render::{Gpu, GpuModel, Stage};
use crate::scene::{Counted, Placed, Scene, TriangleCount};

/// A file of up to this many triangles is kept as it was read, so that a repair does not read it again.
const MOST_KEPT_TRIANGLES: usize = 300_000;

#[derive(Clone)]
pub struct Loaded {
    model: Arc<GpuModel>,
    import: Option<Arc<Import>>,
    _counted: Arc<Counted>,
}

impl Loaded {
    /// `None` for a file that holds only clips.
    pub fn read(
        (gpu, count): (&Gpu, &TriangleCount),
        placed: &Placed,
        earlier: Option<Self>,
        progress: &Progress,
    ) -> Result<Option<Self>, Problem> {
        let import = match earlier.as_ref().and_then(|earlier| earlier.import.as_deref()) {
            Some(kept) => kept.clone(),
            None => Import::read(&placed.file, progress)?,
        };
        if import.triangles() == 0 && !import.rig.clips.is_empty() {
            return Ok(None);
        }
        Self::new((gpu, count), placed, import, earlier, progress).map(Some)
    }

    pub fn new(
        (gpu, count): (&Gpu, &TriangleCount),
        placed: &Placed,
        import: Import,
        earlier: Option<Self>,
        progress: &Progress,
    ) -> Result<Self, Problem> {
        let counted = count.add(placed, &import).map_err(|problem| problem.in_file(placed.file.display()))?;
        let kept = (import.triangles() <= MOST_KEPT_TRIANGLES).then(|| Arc::new(import.clone()));
        let model = GpuModel::new(
            gpu,
            placed.build(import, progress)?,
            earlier.as_ref().map(|earlier| &*earlier.model),
        )?;
        Ok(Self { model, import: kept, _counted: Arc::new(counted) })
    }
}

/// What is to become of a file that the artist chose, once it is known to open.
#[derive(Clone, Debug)]
pub enum Arrival {
    Alone,
    Added,
    /// The next version of the model of this name.
    InPlaceOf(Name),
}

type Reading = Job<Option<Loaded>>;

struct Entry {
    /// What was last asked for.
    placed: Placed,
    loaded: Option<Loaded>,
    reading: Option<Reading>,
    problem: Option<Problem>,
}

pub struct Loader {
    gpu: Gpu,
    pub triangles: TriangleCount,
    context: egui::Context,
    entries: IndexMap<Name, Entry>,
    /// They are taken in this order.
    arriving: Vec<(Arrival, Placed, Reading)>,
}

impl Loader {
    pub fn new(gpu: &Gpu, context: &egui::Context) -> Self {
        Self {
            gpu: gpu.clone(),
            triangles: TriangleCount::default(),
            context: context.clone(),
            entries: IndexMap::new(),
            arriving: Vec::new(),
        }
    }

    fn read(&self, placed: &Placed) -> Reading {
        let same_file = self.entries.values().filter(|entry| entry.placed.file == placed.file);
        let earlier = same_file.filter_map(|entry| entry.loaded.clone()).next();
        let (gpu, count, placed) = (self.gpu.clone(), self.triangles.clone(), placed.clone());
        let label = format!("Reading {}", file_name(&placed.file));
        Job::start(label, &self.context, move |progress| {
            Loaded::read((&gpu, &count), &placed, earlier, progress)
        })
    }

    /// Reads a model that is not in the scene yet. See [`Self::take_arrival`].
    pub fn expect(&mut self, arrival: Arrival, placed: Placed) {
        if matches!(arrival, Arrival::Alone) {
            self.arriving.clear();
            // Opening a file again is how one asks for it as it is now.
            self.forget_imports(|entry| entry.placed.file == placed.file);
        }
        let reading = self.read(&placed);
        self.arriving.push((arrival, placed, reading));
    }

    /// The newest that is on its way, on which a further change has to build.
    pub fn next_version_of(&self, name: &str) -> Option<&Placed> {
        let newest = self
            .arriving
            .iter()
            .rfind(|(arrival, ..)| matches!(arrival, Arrival::InPlaceOf(own) if own == name));
        newest.map(|(_, placed, _)| placed)
    }

    pub fn forget_arrivals(&mut self) {
        self.arriving.clear();
    }

    pub fn take_arrival(&mut self) -> Option<(Arrival, Placed, Result<Option<Loaded>, Problem>)> {
        let outcome = self.arriving.first()?.2.finished()?;
        let (arrival, placed, _) = self.arriving.remove(0);
        Some((arrival, placed, outcome))
    }

    pub fn put(&mut self, name: Name, placed: Placed, loaded: Loaded, stage: &mut Stage) {
        stage.insert(name.clone(), loaded.model.clone());
        self.entries.insert(name, Entry { placed, loaded: Some(loaded), reading: None, problem: None });
    }

    /// Returns whether the stage's models changed.
    pub fn catch_up(&mut self, scene: &Scene, stage: &mut Stage) -> bool {
        let mut has_changed = false;
        for (name, placed) in &scene.models {
            if !self.entries.get(name).is_some_and(|entry| entry.placed.has_same_model(placed)) {
                let reading = Some(self.read(placed));
                let old = self.entries.get(name).filter(|old| old.placed.file == placed.file);
                let loaded = old.and_then(|old| old.loaded.clone());
                if loaded.is_none() {
                    stage.remove(name);
                }
                self.entries
                    .insert(name.clone(), Entry { placed: placed.clone(), loaded, reading, problem: None });
                has_changed = true;
            }
        }
        self.entries.retain(|name, entry| {
            if !scene.models.contains_key(name) {
                stage.remove(name);
                has_changed = true;
                return false;
            }
            if let Some(outcome) = entry.reading.as_ref().and_then(Job::finished) {
                let only_clips =
                    || Problem::new("has no faces, only clips").in_file(entry.placed.file.display());
                let outcome = outcome.and_then(|loaded| loaded.ok_or_else(only_clips));
                (entry.reading, entry.problem, has_changed) = (None, outcome.as_ref().err().cloned(), true);
                if let Ok(loaded) = outcome {
                    stage.insert(name.clone(), loaded.model.clone());
                    entry.loaded = Some(loaded);
                }
            }
            true
        });
        has_changed
    }

    /// Reads again the models that any of these files is part of.
    pub fn reload(&mut self, changed: &[PathBuf]) {
        let is_stale = |entry: &Entry| entry.files().any(|file| changed.iter().any(|path| path == file));
        self.forget_imports(is_stale);
        for index in 0..self.entries.len() {
            if is_stale(&self.entries[index]) {
                self.entries[index].reading = Some(self.read(&self.entries[index].placed));
            }
        }
    }

    fn forget_imports(&mut self, is_stale: impl Fn(&Entry) -> bool) {
        let stale = self.entries.values_mut().filter(|entry| is_stale(entry));
        stale.filter_map(|entry| entry.loaded.as_mut()).for_each(|loaded| loaded.import = None);
    }

    pub fn cancel(&mut self) {
        self.arriving.clear();
        for entry in self.entries.values_mut().filter(|entry| entry.reading.is_some()) {
            let cancelled = Problem::new("reading was cancelled, so it is not shown as the scene has it");
            (entry.reading, entry.problem) = (None, Some(cancelled.in_file(entry.placed.file.display())));
        }
    }

    pub fn status(&self) -> Option<(&str, f32)> {
        let arriving = self.arriving.iter().map(|(.., reading)| reading);
        arriving
            .chain(self.entries.values().filter_map(|entry| entry.reading.as_ref()))
            .map(Job::status)
            .next()
    }

    pub fn problem_of(&self, name: &str) -> Option<&Problem> {
        self.entries.get(name)?.problem.as_ref()
    }

    pub fn warnings(&self) -> impl Iterator<Item = &Problem> {
        self.entries.values().flat_map(|entry| {
            entry
                .problem
                .iter()
                .chain(entry.loaded.iter().flat_map(|loaded| &loaded.model.model.about.warnings))
        })
    }

    pub fn files(&self) -> impl Iterator<Item = &Path> {
        self.entries.values().flat_map(Entry::files)
    }
}

impl Entry {
    fn files(&self) -> impl Iterator<Item = &Path> {
        let read =
            self.loaded.iter().flat_map(|loaded| &loaded.model.model.about.files).map(|file| file.path());
        let named = std::iter::once(&self.placed.file).chain(&self.placed.clip_files);
        read.chain(named.map(PathBuf::as_path))
    }
}
