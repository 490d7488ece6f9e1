//! Moves what is computed only for the arguments of a branch's minor edge onto that edge.

use super::{DELETED, MINOR_EDGE, Value};
use crate::mir::*;

/// `sunk` is a buffer to reuse.
#[inline]
pub(super) fn sink_to_edges(function: &mut Function, block: Block, values: &mut [Value], sunk: &mut Vec<Inst>) {
    let BlockData { insts, edges, frequency, .. } = function.blocks[block];
    if function.terminator(block).op != Op::Branch {
        return;
    }
    for index in edges.range() {
        let edge = function.edges[index];
        if edge.frequency >= MINOR_EDGE * frequency {
            continue;
        }
        sunk.clear();
        for &arg in function.lists[edge.args.range()].iter().filter(|arg| arg.is_virtual()) {
            let Value { uses, defined, .. } = values[arg.index()];
            let later = function.insts.get(defined as usize..insts.end as usize).filter(|_| defined > insts.start);
            if uses == 1 && later.is_some_and(|later| may_sink(&function.insts[defined as usize - 1], later)) {
                sunk.push(std::mem::replace(&mut function.insts[defined as usize - 1], DELETED));
            }
        }
        if !sunk.is_empty() {
            sunk.push(Inst::new(Op::Jump, Size::B32));
            let insts = Span::append(&mut function.insts, sunk);
            function.split_edge(index, insts, false);
        }
    }
}

/// Only an instruction with one operand moves, so no more is live than before. It passes no call, which would
/// cost that operand a saved register.
fn may_sink(inst: &Inst, later: &[Inst]) -> bool {
    let is_cheap = match (inst.op, inst.form) {
        (Op::Lea, _) => inst.anchor == Anchor::None,
        (Op::Mov | Op::Movzx8 | Op::Movzx16 | Op::Movsx8 | Op::Movsx16 | Op::Movsx32, Form::Reg) => true,
        (Op::Add | Op::Sub, Form::Imm) => {
            let next = later.iter().take(32).find(|inst| inst.op.has(Traits::READS_FLAGS | Traits::WRITES_FLAGS));
            next.is_some_and(|next| !next.op.has(Traits::READS_FLAGS))
        }
        _ => false,
    };
    is_cheap
        && matches!(inst.uses, [only, Reg::NONE, Reg::NONE] | [Reg::NONE, only, Reg::NONE] if only.is_virtual())
        && later.len() <= 32
        && later.iter().all(|inst| inst.op != Op::Call)
}
