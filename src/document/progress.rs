use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};

use super::Problem;

/// How far a long job has come. Another thread can read it, and cancel the job.
#[derive(Default)]
pub struct Progress {
    fraction: AtomicU32,
    is_cancelled: AtomicBool,
}

impl Progress {
    /// Records a fraction from 0 to 1. The error tells the job to stop.
    pub fn reach(&self, fraction: f32) -> Result<(), Problem> {
        // The bits of positive floats are in the same order as their values.
        self.fraction.fetch_max(fraction.clamp(0.0, 1.0).to_bits(), Relaxed);
        if self.is_cancelled() { Err(Problem::new("cancelled")) } else { Ok(()) }
    }

    pub fn fraction(&self) -> f32 {
        f32::from_bits(self.fraction.load(Relaxed))
    }

    pub fn cancel(&self) {
        self.is_cancelled.store(true, Relaxed);
    }

    pub fn is_cancelled(&self) -> bool {
        self.is_cancelled.load(Relaxed)
    }
}
