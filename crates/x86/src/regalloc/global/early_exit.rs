//! Finds the quick way through a function that otherwise makes calls. The walk keeps it clear of callee-saved
//! registers, so that it can later run without a prologue.

use cranelift_entity::EntityRef;

use super::registers::Facts;
use crate::mir::*;

/// The least share of calls to the function that must take it.
const LEAST_SHARE: f32 = 0.1;

#[derive(Default)]
pub(super) struct EarlyExit {
    /// By block; empty if there is no such way.
    members: Vec<bool>,
}

impl EarlyExit {
    #[inline]
    pub fn contains(&self, block: Block) -> bool {
        self.members.get(block.index()).is_some_and(|&member| member)
    }

    pub fn find(&mut self, function: &Function, facts: Facts) {
        let is_light = |block: Block| {
            let needs_frame =
                |inst: &Inst| matches!(inst.op, Op::Call | Op::Invoke) || matches!(inst.anchor, Anchor::Slot(_));
            !function.block_insts(block).iter().any(needs_frame)
        };
        self.members.clear();
        if function.calls.is_empty() || !function.may_shrink_wrap() || !is_light(function.order[0]) {
            return;
        }
        self.members.resize(function.blocks.len(), false);
        let mut share = 0.0;
        for &block in &function.order {
            let predecessors = facts.flow.predecessors(block);
            let early = predecessors.iter().filter(|from| self.members[from.block.index()]);
            let (count, frequency) = early.fold((0, 0.0), |(count, frequency), from| {
                (count + 1, frequency + function.edges[from.edge as usize].frequency)
            });
            if (count == predecessors.len() || (count > 0 && function.is_short_return(block))) && is_light(block) {
                self.members[block.index()] = true;
                if matches!(function.terminator(block).op, Op::Return | Op::TailCall) {
                    share += frequency;
                }
            }
        }
        if share < LEAST_SHARE {
            return self.members.clear();
        }
        for &block in function.order.iter().rev() {
            let returns = matches!(function.terminator(block).op, Op::Return | Op::TailCall);
            let leads_on = function.successors(block).iter().any(|edge| self.members[edge.target.index()]);
            self.members[block.index()] &= returns || leads_on;
        }
    }
}
