//! Replaces a jump that does not fall through with a copy of the short block that it leads to.
//!
//! That matters most for an interpreter's indirect jump: each copy gets a history of its own in the branch predictor.

use crate::frame::Frame;
use crate::mir::*;

pub(super) fn duplicate_tails(function: &mut Function, frame: &Frame) {
    for position in 0..function.order.len() {
        let (block, next) = (function.order[position], function.order.get(position + 1).copied());
        if function.terminator(block).op != Op::Jump {
            continue;
        }
        let target = function.successors(block)[0].target;
        if Some(target) == next || target == block || !is_worth_copying(function, frame, block, target, next) {
            continue;
        }
        let (own, copied) = (function.blocks[block].insts, function.blocks[target].insts);
        let start = function.insts.len();
        function.insts.extend_from_within(own.start as usize..own.end as usize - 1);
        function.insts.extend_from_within(copied.range());
        function.blocks[block].insts = Span::new(start, function.insts.len());
        function.blocks[block].edges = function.blocks[target].edges;
    }
}

fn is_worth_copying(function: &Function, frame: &Frame, block: Block, target: Block, next: Option<Block>) -> bool {
    let (insts, frequency) = (function.block_insts(target), function.blocks[block].frequency);
    let share = frequency / function.blocks[target].frequency;
    let longest = match function.terminator(target).op {
        Op::JumpIndirect if share > 1e-4 => 16,
        Op::JumpTable if share > 0.05 => 8,
        Op::Branch if frequency > 4.0 && share > 0.3 => {
            if function.successors(target).iter().any(|edge| Some(edge.target) == next) { 4 } else { 3 }
        }
        Op::Return | Op::TailCall if function.blocks[target].frameless || frame.height() == frame.word => 2,
        Op::Return if frequency > 0.3 => 2,
        _ => 0,
    };
    insts.len() <= longest && !insts.iter().any(|inst| matches!(inst.op, Op::Call | Op::Prologue))
}
