//! Internal to Landfall: the optimizer.
//!
//! [`pipeline`] lists the passes, and [`schedule`] runs them on threads. The result never depends on the number of
//! threads: functions that are changed at the same time cannot see each other, and the module changes only in between.

mod analyses;
mod areas;
mod bits;
mod callees;
mod cleanup;
mod dce;
mod dse;
mod facts;
mod finish;
mod gvn;
mod inline;
mod loops;
mod memory;
mod motion;
mod observer;
mod pass;
mod pipeline;
mod prepare;
mod program;
mod sccp;
mod schedule;
mod simplify;
mod sroa;
mod ssa;
mod tables;
mod tail_calls;
mod thread;

pub use areas::merge_shared_calls;
use landfall_ir::{Global, Place, Program, Result, Timings};
pub use observer::{Observer, Sight};
pub use pipeline::{pass_names, step_names};
pub use program::dead_globals::run as drop_dead_globals;

#[derive(Clone, Copy)]
pub struct Options<'a> {
    /// Passes to run in place of the pipeline, from among the [`pass_names`].
    pub passes: Option<&'a [String]>,
    /// Run only this many of the pipeline's [steps](step_names).
    pub step_limit: Option<usize>,
    /// Verify each function after each pass that changes it.
    pub verify_each: bool,
    pub remarks: bool,
    pub observer: Option<Observer<'a>>,
    pub timings: &'a Timings,
}

impl Default for Options<'_> {
    fn default() -> Self {
        Options {
            passes: None,
            step_limit: None,
            verify_each: false,
            remarks: false,
            observer: None,
            timings: Timings::OFF,
        }
    }
}

/// What a pass did, or why it did not.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Debug)]
pub struct Remark {
    pub place: Place,
    pub function: Global,
    pub pass: &'static str,
    pub message: String,
    /// Another place that explains it.
    pub note: Option<(Place, &'static str)>,
}

/// Optimizes a verified program, and returns its remarks in the order of their places. It fails only for an unknown
/// pass, or when `verify_each` finds a fault.
pub fn optimize(program: &mut Program, options: &Options) -> Result<Vec<Remark>> {
    let mut scheduler = schedule::Scheduler::new(options);
    match options.passes {
        Some(names) => scheduler.run(program, &pipeline::custom(names)?)?,
        None => scheduler.run(program, pipeline::PIPELINE)?,
    }
    Ok(scheduler.into_remarks())
}
