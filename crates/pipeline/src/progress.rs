//! How far the work on a module has got, for another thread to show.

use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

#[derive(Default)]
pub struct Progress {
    step: Mutex<(&'static str, usize)>,
    done: AtomicUsize,
}

impl Progress {
    /// What is being done, to how many functions so far, and of how many. A step that is not counted has none.
    pub fn now(&self) -> (&'static str, usize, usize) {
        let (step, total) = *self.step.lock().expect("no thread panics while it holds the step");
        (step, self.done.load(Relaxed).min(total), total)
    }

    pub(crate) fn begin(&self, step: &'static str, total: usize) {
        *self.step.lock().expect("no thread panics while it holds the step") = (step, total);
        self.done.store(0, Relaxed);
    }

    pub(crate) fn advance(&self, functions: usize) {
        self.done.fetch_add(functions, Relaxed);
    }
}
