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
