//! The clock for `--time-passes`.

use std::cell::Cell;
use std::sync::Mutex;
use std::time::{Duration, Instant};

/// The time spent in each named step, summed over threads. The default is off, and then costs one test a step.
#[derive(Default, Debug)]
pub struct Timings(Option<Mutex<Vec<(&'static str, Duration)>>>);

thread_local! {
    /// All the time that this thread has given to steps so far.
    static ACCOUNTED: Cell<Duration> = const { Cell::new(Duration::ZERO) };
}

impl Timings {
    pub const OFF: &Timings = {
        static OFF: Timings = Timings(None);
        &OFF
    };

    pub fn new(on: bool) -> Timings {
        Timings(on.then(Mutex::default))
    }

    /// Runs a step. The time of a step inside it on the same thread counts only for the inner one.
    #[inline]
    pub fn time<T>(&self, name: &'static str, step: impl FnOnce() -> T) -> T {
        let start = self.0.is_some().then(|| (Instant::now(), ACCOUNTED.get()));
        let result = step();
        if let Some((start, accounted)) = start {
            let total = start.elapsed();
            self.add(name, total.saturating_sub(ACCOUNTED.replace(accounted + total) - accounted));
        }
        result
    }

    #[cold]
    fn add(&self, name: &'static str, time: Duration) {
        let Some(steps) = &self.0 else { return };
        let mut steps = steps.lock().expect("no thread panics while adding");
        match steps.iter_mut().find(|step| step.0 == name) {
            Some(step) => step.1 += time,
            None => steps.push((name, time)),
        }
    }

    /// Each step, in the order in which they first ended.
    pub fn into_steps(self) -> Vec<(&'static str, Duration)> {
        self.0.map_or(Vec::new(), |steps| steps.into_inner().expect("no thread panics while adding"))
    }
}
