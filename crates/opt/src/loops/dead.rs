//! Deletes a loop that ends and has no effect, when all that it leaves behind can be worked out beforehand.

use landfall_ir::analysis::{for_each_use, is_finite, refill};
use landfall_ir::*;
use smallvec::SmallVec;

use super::counter::{Counter, ExitTest};
use super::nest::{Flow, Shape};
use crate::pass::{Context, Pass};

#[derive(Default)]
pub struct DeadLoops {
    /// By instruction: whether something outside its innermost loop uses it.
    escapes: Vec<bool>,
}

impl Pass for DeadLoops {
    fn run(&mut self, cx: &mut Context, f: &mut Function) -> bool {
        let m = cx.m;
        let Some(flow) = Flow::of(cx.analyses, f) else { return false };
        let mut shapes = flow.innermost_shapes(f);
        shapes.retain(|shape| {
            shape
                .insts(f)
                .all(|inst| !f.effects(m, inst).is_observable() && !matches!(f[inst].op, Op::Alloca(_) | Op::Invoke))
                && has_one_destination(f, shape)
                && !flow.loops.is_irreducible()
        });
        if shapes.is_empty() {
            return false;
        }
        refill(&mut self.escapes, f.inst_count(), false);
        for_each_use(f, |used, user| {
            let home = flow.loops.innermost(f.block_of(used));
            self.escapes[used.index()] |= home.is_some_and(|id| !flow.loops.contains(id, f.block_of(user)));
        });
        let mut changed = false;
        for shape in &shapes {
            if self.replace_results(m, f, flow, shape) {
                let (from, exit) = shape.exits(f).next().expect("the loop has a destination");
                cx.remarks.add(f.place(f.terminator(from)), || "deleted a loop that has no effect".into());
                f.copy_predecessor(exit, from, shape.preheader);
                f.retarget(shape.preheader, shape.header, exit);
                changed = true;
            }
        }
        changed
    }
}

/// Whether it makes no difference by which edge the loop is left.
fn has_one_destination(f: &Function, shape: &Shape) -> bool {
    let mut exits = shape.exits(f);
    let Some((first, exit)) = exits.next() else { return false };
    exits.all(|(from, to)| to == exit && f.phis(exit).all(|phi| f.phi_value(phi, from) == f.phi_value(phi, first)))
}

impl DeadLoops {
    /// If the loop ends and only counters are used after it, replaces those with their last values.
    fn replace_results(&self, m: &Module, f: &mut Function, flow: Flow, shape: &Shape) -> bool {
        let results: SmallVec<[Inst; 4]> = shape.insts(f).filter(|inst| self.escapes[inst.index()]).collect();
        let test = ExitTest::only(m, f, flow, shape);
        if results.is_empty() {
            return test.is_some() || is_finite(m, f, flow.cfg, flow.dominators, flow.loops, shape.id);
        }
        let Some(test) = test else { return false };
        let mut counters = Counter::all(m, f, shape);
        counters.retain(|counter| counter.bits <= test.counter.bits);
        let counter_of = |inst: Inst| counters.iter().find(|counter| counter.phi == inst || counter.next == inst);
        let Some(owners) = results.iter().map(|&inst| counter_of(inst)).collect::<Option<SmallVec<[_; 4]>>>() else {
            return false;
        };
        let passes = test.build_passes(m, f, flow, shape);
        let mut builder = shape.before(m, f);
        for (&result, counter) in results.iter().zip(owners) {
            let passes = builder.cast(Op::Trunc, passes, Type::int(counter.bits));
            let steps = if result == counter.next { builder.binary_imm(Op::Add, passes, 1) } else { passes };
            let value = counter.build_value(&mut builder, steps);
            builder.f.replace(result, value);
        }
        true
    }
}
