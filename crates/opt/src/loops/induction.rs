//! Simplifies loops by what is known of their counters: decides the comparisons that their ranges settle, which are
//! mostly bounds checks; merges equal counters; and [widens](super::widen) those that index memory.

use landfall_ir::*;

use super::counter::{Counter, find_ranges};
use super::nest::{Flow, Shape};
use super::order::{Number, Prover, Ranges, Sign, width};
use super::widen::widen;
use crate::pass::{Context, Pass};

#[derive(Default)]
pub struct Induction {
    ranges: Ranges,
    non_negative: Vec<Inst>,
    decided: Vec<(Inst, bool)>,
}

impl Pass for Induction {
    fn run(&mut self, cx: &mut Context, f: &mut Function) -> bool {
        let m = cx.m;
        let Some(flow) = Flow::of(cx.analyses, f) else { return false };
        let shapes = flow.shapes(f);
        self.ranges.clear();
        self.non_negative.clear();
        let mut changed = false;
        for shape in shapes.iter().rev() {
            changed |= merge_counters(m, f, shape);
            let counters = Counter::all(m, f, shape);
            if !counters.is_empty() {
                find_ranges(m, f, flow, shape, &counters, &mut self.ranges);
                counters.iter().for_each(|counter| self.note_range(m, f, flow, counter));
            }
        }
        for &block in flow.cfg.order().iter().filter(|&&block| flow.loops.innermost(block).is_some()) {
            self.decide_comparisons(m, f, flow, block);
        }
        for (compare, truth) in self.decided.drain(..) {
            cx.remarks.add(f.place(compare), || format!("the range of a counter makes this always {truth}"));
            f.replace(compare, Value::bool(truth));
            changed = true;
        }
        self.non_negative.sort_unstable();
        for shape in &shapes {
            changed |= widen(m, f, shape, |phi| self.non_negative.binary_search(&phi).is_ok());
        }
        changed
    }
}

impl Induction {
    /// Marks a counter's step as not wrapping where that can be proved, and notes whether it is ever negative.
    fn note_range(&mut self, m: &Module, f: &mut Function, flow: Flow, counter: &Counter) {
        let Counter { phi, next, step, bits, .. } = *counter;
        if f[next].op != Op::Add || f.arg(next, 0) != phi.into() {
            return;
        }
        let prover = Prover::at(m, f, flow, &self.ranges, f.block_of(next));
        let mut flags = f[next].flags;
        for sign in Sign::BOTH {
            let extreme = Number::constant(sign.extreme(bits, counter.direction()));
            let sum = prover.number(phi.into(), sign).plus(step.into());
            if !flags.contains(sign.flag())
                && (step > 0 || sign == Sign::Signed)
                && prover.stays_within(sum, counter.direction(), extreme)
            {
                flags |= sign.flag();
            }
        }
        drop(prover);
        let at_header = Prover::at(m, f, flow, &self.ranges, f.block_of(phi));
        if step > 0 && flags.contains(Flags::NSW) && at_header.is_non_negative(phi.into()) {
            self.non_negative.push(phi);
        }
        drop(at_header);
        f[next].flags = flags;
    }

    fn decide_comparisons(&mut self, m: &Module, f: &Function, flow: Flow, block: Block) {
        let mut prover = None;
        for inst in f.insts(block) {
            if let Op::ICmp(predicate) = f[inst].op
                && let [left, right] = f.first_args(inst)
                && [left, right].into_iter().any(|side| follows_counter(f, &self.ranges, side))
                && width(m, f.ty(m, left)).is_some()
            {
                let prover = prover.get_or_insert_with(|| Prover::at(m, f, flow, &self.ranges, block));
                self.decided.extend(prover.decide(predicate, left, right).map(|truth| (inst, truth)));
            }
        }
    }
}

/// Whether a value is a few simple steps from a counter that has a range.
fn follows_counter(f: &Function, ranges: &Ranges, value: Value) -> bool {
    let source = |&inst: &Inst| match f[inst].op {
        Op::Add | Op::Sub | Op::ZExt | Op::SExt | Op::LShr | Op::UDiv => f.arg(inst, 0).inst(),
        _ => None,
    };
    std::iter::successors(value.inst(), source).take(4).any(|inst| f[inst].op == Op::Phi && ranges.has(inst))
}

/// Replaces each counter that is always equal to an earlier one.
fn merge_counters(m: &Module, f: &mut Function, shape: &Shape) -> bool {
    let mut counters = Counter::all(m, f, shape);
    counters.retain(|counter| f.arg(counter.next, 0) == counter.phi.into());
    let mut changed = false;
    for (position, counter) in counters.iter().enumerate() {
        let is_twin = |other: &&Counter| (other.start, other.step) == (counter.start, counter.step);
        if let Some(twin) = counters[..position].iter().find(is_twin) {
            // The twin must not be poison where this counter was not.
            let is_same_step = f[twin.next].operation() == f[counter.next].operation();
            let shared = if is_same_step { f[counter.next].flags } else { Flags::empty() };
            f[twin.next].flags &= shared;
            f.replace(counter.phi, twin.phi.into());
            changed = true;
        }
    }
    changed
}
