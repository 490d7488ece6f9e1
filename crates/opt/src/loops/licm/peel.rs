//! Peels the first iteration of a loop whose invariant loads cannot be hoisted because an exit comes first.
//!
//! The copy makes each such load where the original did, with all its facts, and later iterations reuse the result.
//! This is how the loads of a virtual call leave a loop in which another call comes before them.

use landfall_ir::*;

use super::{Nest, has_invariant_operands, has_valuable_facts, is_invariant_group, may_leave};
use crate::analyses::Analyses;
use crate::loops::copy::{BackEdges, Copier, cost_of_copy};
use crate::loops::nest::{Flow, Shape};
use crate::pass::Remarks;

/// How much may be copied for each load or test that is saved, and in all.
const COST_PER_GAIN: u32 = 12;
const MAX_COST: u32 = 96;

#[derive(Default)]
pub struct Peeler {
    /// The header of each loop to peel.
    headers: Vec<Block>,
    /// The instructions of those loops that give the same result each time, and their copies once there are any.
    repeats: Vec<(Inst, Option<Inst>)>,
    copier: Copier,
}

impl Peeler {
    pub fn takes(&self, inst: Inst) -> bool {
        self.repeats.iter().any(|repeat| repeat.0 == inst)
    }

    pub(super) fn plan(&mut self, nest: &mut Nest, f: &Function, shape: &Shape, remarks: &mut Remarks) {
        let (m, first) = (nest.m, self.repeats.len());
        let (Some(latch), true) = (shape.latch, nest.flow.loops.is_innermost(shape.id)) else { return };
        // A chain begins with a load or a call that has stayed.
        let begins = |inst: Inst| {
            let is_lost =
                || nest.accesses.obvious_writer(m, f, shape.id, inst).is_some() && !is_invariant_group(m, f, inst);
            shape.contains(f.block_of(inst))
                && has_invariant_operands(f, shape, inst)
                && (f[inst].op != Op::Load || !is_lost())
        };
        if !nest.accesses.of(shape.id).iter().any(|access| !access.effects.writes() && begins(access.inst)) {
            return;
        }
        let Some(cost) = cost_of_copy(m, f, shape.blocks, MAX_COST) else { return };
        let mut gain = 0;
        let dominators = nest.flow.dominators;
        for &block in shape.blocks.iter().filter(|&&block| dominators.dominates(block, latch)) {
            for inst in f.insts(block) {
                let repeats = |value: Value| self.repeats[first..].iter().any(|repeat| value == repeat.0.into());
                if !f.args(inst).all(|operand| shape.is_invariant(f, operand) || repeats(operand)) {
                    continue;
                }
                gain += u32::from(f[inst].op == Op::Branch && repeats(f.arg(inst, 0)));
                let effects = f.effects(m, inst);
                if may_leave(effects)
                    && !f[inst].op.is_terminator()
                    && (is_invariant_group(m, f, inst) || nest.writer(f, shape.id, inst, false).is_none())
                {
                    self.repeats.push((inst, None));
                    gain += if has_valuable_facts(m, f, inst) { 4 } else { u32::from(!effects.is_pure()) };
                }
            }
        }
        // One load is as cheap as the register that would hold it.
        if gain < 2 || cost > gain * COST_PER_GAIN {
            return self.repeats.truncate(first);
        }
        self.headers.push(shape.header);
        for &(inst, _) in self.repeats[first..].iter().filter(|repeat| !f.effects(m, repeat.0).is_pure()) {
            let what = f[inst].op.mnemonic();
            remarks.add(f.place(inst), || format!("{what} runs only in the first iteration, which was peeled"));
        }
    }

    pub fn apply(&mut self, m: &Module, f: &mut Function, analyses: &mut Analyses) -> bool {
        if self.headers.is_empty() {
            return false;
        }
        let flow = Flow::of(analyses, f).expect("there is a loop to peel");
        for header in self.headers.drain(..) {
            let shape = flow.loops.innermost(header).and_then(|id| flow.shape(f, id)).expect("the loop kept its shape");
            self.copier.add_region(shape.blocks);
            self.copier.copy(f, shape.preheader, shape.blocks, BackEdges::ToOriginal);
            f.split_edge(self.copier.block(shape.latches[0]), header);
        }
        self.repeats.iter_mut().for_each(|(inst, copy)| *copy = Some(self.copier.inst(*inst)));
        self.copier.finish(m, f, analyses);
        self.repeats.drain(..).for_each(|(inst, copy)| f.replace(inst, copy.expect("it was copied").into()));
        true
    }
}
