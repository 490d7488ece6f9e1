//! Improves allocated code as a whole: the edges between blocks, the place of the prologue, and the order of blocks.

mod duplicate;
mod place;
mod shrink_wrap;
mod thread;

use crate::flow::Flow;
use crate::frame::Frame;
use crate::mir::*;

#[derive(Default)]
pub(crate) struct Buffers {
    thread: thread::Buffers,
    shrink_wrap: shrink_wrap::Buffers,
    place: place::Buffers,
}

pub(crate) fn improve(function: &mut Function, frame: &Frame, flow: &mut Flow, buffers: &mut Buffers) {
    if function.order.len() == 1 {
        return;
    }
    thread::thread_jumps(function, &mut buffers.thread);
    if frame.height() > frame.word {
        shrink_wrap::shrink_wrap(function, frame, &mut buffers.shrink_wrap);
    }
    flow.find_order(function);
    place::place_blocks(function, flow, &mut buffers.place);
    duplicate::duplicate_tails(function, frame);
}

/// The edges of a block that may be given another target, or code of their own.
fn movable_edges(function: &Function, block: Block) -> std::ops::Range<usize> {
    match function.terminator(block).op {
        Op::JumpIndirect | Op::Return | Op::Unreachable => 0..0,
        _ => function.blocks[block].edges.range(),
    }
}
