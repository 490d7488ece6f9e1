//! Loop-invariant code motion.
//!
//! One sweep takes each instruction to the preheader of the outermost loop in which it is invariant and out of which
//! the [mover](landfall_ir::motion) lets it go. Then a location that a loop updates is [kept in a register](promote),
//! and where only an exit holds a load back, the first iteration is [peeled](peel) so that the others can reuse it.

mod accesses;
mod explain;
mod peel;
mod promote;
mod ways_out;

use accesses::{Accesses, Conflict};
use landfall_ir::analysis::{Exits, Loop};
use landfall_ir::motion::Move;
use landfall_ir::*;
use peel::Peeler;
use promote::Promoter;

use super::nest::{Flow, Shape};
use crate::pass::{Context, Pass};

/// In a loop with more blocks, most are seldom run, and a value hoisted from one only takes up a register.
const MAX_BLOCKS_TO_GUESS: usize = 48;

#[derive(Default)]
pub struct Licm {
    exits: Exits,
    accesses: Accesses,
    promoter: Promoter,
    peeler: Peeler,
}

/// The loops of the function, with what is known of their exits and their accesses.
struct Nest<'a> {
    m: &'a Module,
    flow: Flow<'a>,
    /// By loop.
    shapes: &'a [Option<Shape<'a>>],
    /// Most functions never need them: see [`Nest::exits`].
    exits: &'a mut Exits,
    has_exits: bool,
    accesses: &'a mut Accesses,
}

impl Pass for Licm {
    fn run(&mut self, cx: &mut Context, f: &mut Function) -> bool {
        let m = cx.m;
        let Some(flow) = Flow::of(cx.analyses, f) else { return false };
        let shapes: Vec<_> = flow.loops.all().map(|id| flow.shape(f, id)).collect();
        self.accesses.compute(m, f, flow.loops);
        let (exits, accesses) = (&mut self.exits, &mut self.accesses);
        let mut nest = Nest { m, flow, shapes: &shapes, exits, has_exits: false, accesses };

        let mut changed = false;
        for &block in flow.cfg.order() {
            let Some(shape) = flow.loops.innermost(block).and_then(|id| shapes[id.index()].as_ref()) else { continue };
            let mut cursor = Cursor::new(f, block);
            while let Some(inst) = cursor.next(f) {
                if !has_invariant_operands(f, shape, inst) {
                    continue;
                }
                let Some(proof) = nest.farthest_move(f, shape.id, inst) else { continue };
                if cx.remarks.are_wanted() && (f.effects(m, inst).reads() || f[inst].op == Op::Call) {
                    let how = if proof.is_speculative() { "speculated before" } else { "hoisted out of" };
                    cx.remarks.add(f.place(inst), || format!("{} {how} its loop", f[inst].op.mnemonic()));
                }
                proof.apply_and_note(m, f, nest.exits);
                changed = true;
            }
        }
        for shape in shapes.iter().rev().flatten() {
            if !self.promoter.plan(&mut nest, f, shape, &mut cx.remarks) {
                self.peeler.plan(&mut nest, f, shape, &mut cx.remarks);
            }
        }
        if cx.remarks.are_wanted() {
            let is_handled = |inst| self.promoter.takes(inst) || self.peeler.takes(inst);
            explain::what_stays(&mut nest, f, is_handled, &mut cx.remarks);
        }
        changed | self.promoter.apply(m, f, cx.analyses) | self.peeler.apply(m, f, cx.analyses)
    }
}

impl Nest<'_> {
    fn exits(&mut self, f: &Function) -> &Exits {
        if !std::mem::replace(&mut self.has_exits, true) {
            self.exits.compute(self.m, f, self.flow.cfg, self.flow.dominators, self.flow.loops);
        }
        self.exits
    }

    fn writer(&mut self, f: &Function, id: Loop, reader: Inst, only_earlier: bool) -> Option<Conflict> {
        self.accesses.writer(self.m, f, (self.flow, id), reader, only_earlier)
    }

    /// The move out of as many loops as possible, from `innermost` outwards.
    fn farthest_move(&mut self, f: &Function, innermost: Loop, inst: Inst) -> Option<Move> {
        let (m, loops, effects) = (self.m, self.flow.loops, f.effects(self.m, inst));
        if !may_leave(effects) {
            return None;
        }
        let has_no_facts = effects.is_pure() && f[inst].attachments == Attachments::NONE && f[inst].op != Op::Call;
        let mut best: Option<Move> = None;
        for id in std::iter::successors(Some(innermost), |&id| loops.parent(id)) {
            let Some(shape) = self.shapes[id.index()].filter(|shape| has_invariant_operands(f, shape, inst)) else {
                break;
            };
            // A load of an invariant group gives what it gave the first time, whatever is written after that.
            let is_overwritten = self.writer(f, id, inst, false).is_some();
            if is_overwritten && (!is_invariant_group(m, f, inst) || self.writer(f, id, inst, true).is_some()) {
                break;
            }
            let certain = (!has_no_facts).then(|| self.certain_move(f, &shape, inst)).flatten();
            // Facts that the instruction can keep in an inner loop are worth more than leaving an outer one.
            let may_guess = !is_overwritten
                && (best.is_none() || !has_valuable_facts(m, f, inst))
                && self.is_often_run(f, &shape, inst);
            let speculative = || Move::speculative(m, f, inst, f.terminator(shape.preheader)).filter(|_| may_guess);
            let Some(proof) = certain.or_else(speculative) else { break };
            best = Some(proof);
        }
        best
    }

    fn certain_move(&mut self, f: &Function, shape: &Shape, inst: Inst) -> Option<Move> {
        Move::out_of_loop(self.m, f, self.exits(f), (shape.loops, shape.id), inst, shape.preheader)
    }

    fn is_often_run(&self, f: &Function, shape: &Shape, inst: Inst) -> bool {
        let dominates = |&latch: &Block| self.flow.dominators.dominates(f.block_of(inst), latch);
        shape.blocks.len() <= MAX_BLOCKS_TO_GUESS || (shape.latches.len() <= 4 && shape.latches.iter().all(dominates))
    }
}

/// Whether to run once is as good as to run on each iteration, if what is read stays the same.
fn may_leave(effects: Effects) -> bool {
    !effects.writes() && !effects.control.intersects(Control::PINNED | Control::SYNCHRONIZES)
}

#[inline]
fn has_invariant_operands(f: &Function, shape: &Shape, inst: Inst) -> bool {
    f[inst].op != Op::Phi && !f[inst].op.is_terminator() && f.args(inst).all(|operand| shape.is_invariant(f, operand))
}

fn is_invariant_group(m: &Module, f: &Function, inst: Inst) -> bool {
    f[inst].op == Op::Load && f.fact(m, inst, Fact::InvariantGroup).is_some()
}

/// Whether an instruction has facts that would free other loads or calls, and that speculation would cost.
fn has_valuable_facts(m: &Module, f: &Function, inst: Inst) -> bool {
    [Fact::InvariantGroup, Fact::InvariantLoad].into_iter().any(|fact| f.fact(m, inst, fact).is_some())
}
