use std::sync::Arc;
use std::sync::mpsc::{Receiver, TryRecvError, channel};

use crate::document::{Problem, Progress};

/// Work on another thread. Dropping it cancels it.
pub struct Job<T> {
    pub label: String,
    progress: Arc<Progress>,
    outcome: Receiver<Result<T, Problem>>,
}

impl<T: Send + 'static> Job<T> {
    pub fn start(
        label: String,
        context: &egui::Context,
        work: impl FnOnce(&Progress) -> Result<T, Problem> + Send + 'static,
    ) -> Self {
        let (sender, outcome) = channel();
        let progress = Arc::new(Progress::default());
        let (shared, context) = (progress.clone(), context.clone());
        std::thread::spawn(move || {
            _ = sender.send(work(&shared));
            context.request_repaint();
        });
        Self { label, progress, outcome }
    }

    pub fn finished(&self) -> Option<Result<T, Problem>> {
        match self.outcome.try_recv() {
            Ok(outcome) => Some(outcome),
            Err(TryRecvError::Empty) => None,
            Err(TryRecvError::Disconnected) => {
                Some(Err(Problem::new(format!("{} failed unexpectedly", self.label))))
            }
        }
    }

    pub fn wait(self) {
        _ = self.outcome.recv();
    }

    /// Its label, and how far it has come.
    pub fn status(&self) -> (&str, f32) {
        (&self.label, self.progress.fraction())
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.progress.cancel();
    }
}

/// The result for the newest request. One job runs at a time, and those that were overtaken meanwhile never start.
pub struct Latest<K, T> {
    running: Option<(K, Job<T>)>,
    done: Option<(K, Result<T, Problem>)>,
    is_waiting: bool,
}

impl<K, T> Default for Latest<K, T> {
    fn default() -> Self {
        Self { running: None, done: None, is_waiting: false }
    }
}

impl<K: PartialEq, T: Send + 'static> Latest<K, T> {
    /// Returns whether [`Self::result`] has changed. With `None` there is no result. `start` can put the job off.
    pub fn want(&mut self, request: Option<K>, start: impl FnOnce(&K) -> Option<Job<T>>) -> bool {
        let finished = self.running.as_ref().and_then(|(_, job)| job.finished());
        let has_changed = finished.is_some() || (request.is_none() && self.done.is_some());
        if let Some(result) = finished {
            self.done = self.running.take().map(|(request, _)| (request, result));
        }
        self.done.take_if(|_| request.is_none());
        let request = request.filter(|request| self.done.as_ref().is_none_or(|(done, _)| done != request));
        self.is_waiting = request.is_some();
        if self.running.is_none() {
            self.running = request.and_then(|request| start(&request).map(|job| (request, job)));
        }
        has_changed
    }

    /// The last that was finished, and what it was for.
    pub fn result(&self) -> Option<(&K, &T)> {
        self.done.as_ref().and_then(|(request, result)| Some((request, result.as_ref().ok()?)))
    }

    pub fn is_idle(&self) -> bool {
        self.running.is_none() && !self.is_waiting
    }
}
