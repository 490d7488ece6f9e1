//! Lets a loop keep the constants that it uses often in registers.
//!
//! The selector defines a constant next to each use. Here the frequent uses within one loop are given one new value,
//! which is live in all of the loop and has no definition. If the plan finds it a home, the edges into the loop compute
//! it; if not, each use does, as before.

use super::liveness::{Life, NEVER};
use crate::flow::Flow;
use crate::mir::*;
use crate::regalloc::operands::{commutes, is_tied};

const MOST_IN_A_LOOP: usize = 10;
/// The least share of a loop's trips on which a use must run.
const LEAST_SHARE: f32 = 0.2;

#[derive(Clone, Copy)]
pub(super) struct Shared {
    pub header: Block,
    pub value: Reg,
    /// An instruction that computes it.
    pub constant: u32,
}

/// Rewrites the uses, and lists the new values in `shared`.
pub(super) fn share(function: &mut Function, flow: &Flow, lives: &[Life], shared: &mut Vec<Shared>) {
    for rank in 1..function.order.len() {
        let (header, first) = (function.order[rank], shared.len());
        for rank in flow.loop_ranks(header) {
            let block = function.order[rank];
            let is_frequent = function.blocks[block].frequency >= LEAST_SHARE * function.blocks[header].frequency;
            if flow.header(block) != header || !is_frequent {
                continue;
            }
            for point in function.blocks[block].insts.range() {
                for position in 0..3 {
                    let (inst, value) = (&function.insts[point], function.insts[point].uses[position]);
                    let constant = lives.get(value.index()).map_or(NEVER, |life| life.constant);
                    if constant == NEVER || !reads_in_place(function, inst, position) {
                        continue;
                    }
                    let (class, computed) = (function.class(value), function.insts[constant as usize]);
                    let is_same = |other: &&Shared| {
                        let other_inst = function.insts[other.constant as usize];
                        Inst { dst: value, tag: computed.tag, ..other_inst } == computed
                            && function.class(other.value) == class
                    };
                    if let Some(other) = shared[first..].iter().find(is_same) {
                        function.insts[point].uses[position] = other.value;
                    } else if shared.len() - first < MOST_IN_A_LOOP && computed.op != Op::Undefined {
                        let value = function.new_reg(class);
                        shared.push(Shared { header, value, constant });
                        function.insts[point].uses[position] = value;
                    }
                }
            }
        }
    }
}

/// An operand that is copied or overwritten costs an instruction either way.
fn reads_in_place(function: &Function, inst: &Inst, position: usize) -> bool {
    inst.op != Op::Copy && (position > 0 || !is_tied(inst) || commutes(function, inst))
}
