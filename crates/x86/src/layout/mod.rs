//! Improves allocated code as a whole: the edges between blocks, the place of the prologue, and the order of blocks.

mod duplicate;
mod merge;
mod place;
mod shrink_wrap;
mod thread;

use crate::flow::Flow;
use crate::frame::Frame;
use crate::mir::*;

#[derive(Default)]
pub(crate) struct Buffers {
    substitutes: Vec<Block>,
    merge: merge::Buffers,
    shrink_wrap: shrink_wrap::Buffers,
    place: place::Buffers,
}

pub(crate) fn improve(function: &mut Function, frame: &Frame, flow: &mut Flow, buffers: &mut Buffers) {
    if function.order.len() == 1 {
        return;
    }
    thread::thread_jumps(function, &mut buffers.substitutes);
    // Two tails at different depths of the stack are not the same code, and each call of `setjmp` is its own.
    if !function.moves_stack && !function.returns_twice {
        merge::merge_tails(function, &mut buffers.merge);
        thread::thread_jumps(function, &mut buffers.substitutes);
    }
    if frame.height() > frame.word {
        shrink_wrap::shrink_wrap(function, frame, &mut buffers.shrink_wrap);
    }
    flow.find_order(function);
    place::place_blocks(function, flow, &mut buffers.place);
    duplicate::duplicate_tails(function, frame);
}
