//! Running stages on threads.
//!
//! A bottom-up stage takes the call graph a level at a time. The functions of one level do not call each other, and are
//! optimized in parallel; all the others are frozen meanwhile, and may be read.

use std::cmp::Reverse;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU8, Ordering};

use landfall_ir::*;
use rayon::prelude::*;

use crate::analyses::Analyses;
use crate::callees::{Body, Callees};
use crate::pass::{Context, Pass, Remarks, prune};
use crate::pipeline::{FunctionPass, INFER, Stage, Step};
use crate::program::call_graph::CallGraph;
use crate::program::infer::Inference;
use crate::{Options, Remark, Sight};

pub struct Scheduler<'a> {
    options: &'a Options<'a>,
    /// One for each thread of the pool, and one for the caller.
    workers: Vec<Mutex<Worker>>,
    /// By global: the phases that it has had.
    phases: Vec<AtomicU8>,
}

struct Worker {
    passes: [Option<Box<dyn Pass>>; FunctionPass::COUNT],
    /// By pass: whether it has found nothing to do in the function as it now is.
    idle: [bool; FunctionPass::COUNT],
    analyses: Analyses,
    inference: Inference,
    verifier: Verifier,
    spare: Function,
    remarks: Vec<Remark>,
}

/// What is the same for all the functions that are optimized at one time.
#[derive(Clone, Copy)]
struct Batch<'a> {
    m: &'a Module,
    callees: &'a Callees<'a>,
    options: &'a Options<'a>,
    phases: &'a [AtomicU8],
    steps: &'a [Step],
    /// How many steps may run.
    allowance: usize,
}

impl<'a> Scheduler<'a> {
    pub fn new(options: &'a Options) -> Scheduler<'a> {
        let workers = (0..=rayon::current_num_threads()).map(|_| Mutex::new(Worker::new())).collect();
        Scheduler { options, workers, phases: Vec::new() }
    }

    pub fn run(&mut self, program: &mut Program, stages: &[Stage]) -> Result<()> {
        program.functions.iter_mut().for_each(|f| f.debug_records.clear());
        let mut allowance = self.options.step_limit.unwrap_or(usize::MAX);
        for stage in stages {
            program.module.settle();
            self.phases.resize_with(program.module.global_count(), AtomicU8::default);
            match stage {
                _ if allowance == 0 => break,
                Stage::Whole(pass) => {
                    program.functions.iter_mut().for_each(Function::settle);
                    self.options.timings.time(pass.name(), || pass.run(program));
                    self.options.observer.inspect(|observer| observer.after_whole(pass.name(), program));
                    if self.options.verify_each {
                        verify_program(program).map_err(|error| blame(error, pass.name()))?;
                    }
                }
                Stage::Windows(step) => {
                    let run = |f| step.run(&program.module, f, self.options.verify_each).err();
                    if let Some(error) = program.functions.par_iter_mut().find_map_first(run) {
                        return Err(error);
                    }
                    self.options.observer.inspect(|observer| observer.after_whole(stage.names()[0], program));
                }
                Stage::Each(steps) => {
                    let batch = self.batch(&program.module, &Callees::NONE, steps, allowance);
                    self.in_parallel(&mut program.functions, |worker, f| worker.optimize(batch, f))?;
                }
                Stage::BottomUp(steps) => self.run_bottom_up(program, steps, allowance)?,
            }
            allowance = allowance.saturating_sub(stage.names().len());
        }
        Ok(())
    }

    fn run_bottom_up(&self, program: &mut Program, steps: &[Step], allowance: usize) -> Result<()> {
        program.functions.iter_mut().for_each(Function::settle);
        let graph = self.options.timings.time("call-graph", || CallGraph::of(program));
        let infers = allowance > steps.iter().map(Step::count).sum();
        let mut bodies: Vec<Option<Box<Body>>> = (0..program.module.global_count()).map(|_| None).collect();
        for f in program.functions.drain(..) {
            let id = f.id;
            bodies[id.index()] = Some(Box::new(Body::new(f, false)));
        }
        for level in graph.levels() {
            program.module.settle();
            let mut taken: Vec<Function> =
                level.iter().filter_map(|id| Some(bodies[id.index()].take()?.function)).collect();
            let callees = Callees::new(&bodies, &graph);
            let batch = self.batch(&program.module, &callees, steps, allowance);
            let signatures = self.in_parallel(&mut taken, |worker, f| {
                worker.optimize(batch, f)?;
                Ok(infers.then(|| self.options.timings.time(INFER, || worker.infer(batch.m, f))).flatten())
            })?;
            for (f, signature) in taken.into_iter().zip(signatures) {
                if let (Some(signature), GlobalKind::Function(header)) = (signature, &mut program.module[f.id].kind) {
                    header.signature = signature;
                    self.options.show(f.id, Sight::Passed { pass: INFER, m: &program.module, f: &f, remarks: &[] });
                }
                let id = f.id;
                bodies[id.index()] = Some(Box::new(Body::new(f, true)));
            }
        }
        program.functions.extend(bodies.into_iter().flatten().map(|body| body.function));
        Ok(())
    }

    fn batch<'b>(&'b self, m: &'b Module, callees: &'b Callees, steps: &'b [Step], allowance: usize) -> Batch<'b> {
        Batch { m, callees, options: self.options, phases: &self.phases, steps, allowance }
    }

    /// Maps functions on all threads. They take the largest first, so that none is left with a long one at the end.
    fn in_parallel<T: Send>(
        &self,
        functions: &mut [Function],
        work: impl Fn(&mut Worker, &mut Function) -> Result<T> + Sync,
    ) -> Result<Vec<T>> {
        let mut results: Vec<_> = functions.iter().map(|_| None).collect();
        let mut queue: Vec<_> = functions.iter_mut().zip(&mut results).collect();
        queue.sort_by_cached_key(|(f, _)| Reverse(f.inst_count()));
        queue.into_iter().par_bridge().for_each(|(f, result)| {
            let index = rayon::current_thread_index().unwrap_or(self.workers.len() - 1);
            *result = Some(work(&mut self.workers[index].lock().expect("no other thread uses this worker"), f));
        });
        results.into_iter().flatten().collect()
    }

    pub fn into_remarks(self) -> Vec<Remark> {
        let workers = self.workers.into_iter().map(|worker| worker.into_inner().expect("no worker panicked"));
        let mut remarks: Vec<_> = workers.flat_map(|worker| worker.remarks).collect();
        remarks.sort();
        remarks.dedup();
        remarks
    }
}

impl Worker {
    fn new() -> Worker {
        Worker {
            passes: std::array::from_fn(|_| None),
            idle: [false; FunctionPass::COUNT],
            analyses: Analyses::default(),
            inference: Inference::default(),
            verifier: Verifier::default(),
            spare: Function::new(Global::new(0)),
            remarks: Vec::new(),
        }
    }

    /// Leaves the function [compact](Function::compact).
    fn optimize(&mut self, mut batch: Batch, f: &mut Function) -> Result<()> {
        self.analyses.forget();
        self.idle.fill(false);
        prune(batch.m, &mut self.analyses, f);
        if self.run_steps(batch.steps, &mut batch, f)? {
            batch.options.timings.time("compact", || f.compact(&mut self.spare));
            batch.options.show(f.id, Sight::Compacted(f));
        }
        Ok(())
    }

    fn infer(&mut self, m: &Module, f: &Function) -> Option<Signature> {
        self.inference.run(m, f, &mut self.analyses)
    }

    fn run_steps(&mut self, steps: &[Step], batch: &mut Batch, f: &mut Function) -> Result<bool> {
        let mut changed = false;
        for step in steps {
            let allowance = batch.allowance;
            let (found, sequel) = match *step {
                _ if allowance == 0 => break,
                Step::Run(pass) => (self.run_pass(pass, batch, f)?, &[][..]),
                Step::If(pass, sequel) => (self.run_pass(pass, batch, f)?, sequel),
                Step::IfAny(first, sequel) => (self.run_steps(first, batch, f)?, sequel),
                Step::When(test, steps) => {
                    (test(batch.m, batch.callees, f) && self.run_steps(steps, batch, f)?, &[][..])
                }
                Step::Once(phase) => {
                    let is_new = batch.phases[f.id.index()].fetch_or(phase.bit, Ordering::Relaxed) & phase.bit == 0;
                    (is_new && self.run_steps(phase.steps, batch, f)?, &[][..])
                }
            };
            if found {
                changed = true;
                self.run_steps(sequel, batch, f)?;
            }
            if batch.options.step_limit.is_some() {
                batch.allowance = allowance.saturating_sub(step.count());
            }
        }
        Ok(changed)
    }

    fn run_pass(&mut self, pass: FunctionPass, batch: &mut Batch, f: &mut Function) -> Result<bool> {
        batch.allowance -= 1;
        let Batch { m, callees, options, .. } = *batch;
        // No pass knows that a reference ends at an explicit statepoint.
        let is_left_alone = || m.function_attrs(f.id).has(Attr::OptNone) || gc::has_statepoints(m, f);
        if self.idle[pass as usize] || (pass != FunctionPass::Prepare && is_left_alone()) {
            return Ok(false);
        }
        let earlier = self.remarks.len();
        let changed = options.timings.time(pass.name(), || {
            let remarks =
                Remarks { pass: pass.name(), function: f.id, list: options.remarks.then_some(&mut self.remarks) };
            let mut cx = Context { m, analyses: &mut self.analyses, callees, remarks };
            let version = f.cfg_version();
            let changed = self.passes[pass as usize].get_or_insert_with(|| pass.create()).run(&mut cx, f);
            if f.cfg_version() != version {
                prune(m, &mut self.analyses, f);
            }
            changed
        });
        if changed || self.remarks.len() > earlier {
            options.show(f.id, Sight::Passed { pass: pass.name(), m, f, remarks: &self.remarks[earlier..] });
        }
        if !changed {
            self.idle[pass as usize] = true;
            return Ok(false);
        }
        self.idle.fill(false);
        if options.verify_each {
            f.settle();
            self.verifier.function(m, f).map_err(|error| blame(error, pass.name()))?;
        }
        Ok(true)
    }
}

fn verify_program(program: &Program) -> Result<()> {
    let mut verifier = Verifier::default();
    verify_module(&program.module)?;
    program.functions.iter().try_for_each(|f| verifier.function(&program.module, f))
}

fn blame(mut error: Box<Diagnostic>, pass: &str) -> Box<Diagnostic> {
    error.message = format!("internal error: after the pass `{pass}`, {}", error.message);
    error
}
