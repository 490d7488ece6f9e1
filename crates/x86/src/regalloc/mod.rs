//! Register allocation. Afterwards every register is physical, the result of a tied instruction is its first
//! operand, and the arguments of edges have become moves.

mod local;
mod moves;
mod operands;

use crate::Options;
use crate::mir::{Function, RegSet};

#[derive(Default)]
pub(crate) struct Buffers {
    local: local::Buffers,
    output: moves::Output,
}

pub(crate) fn allocate(function: &mut Function, allocatable: RegSet, _options: &Options, buffers: &mut Buffers) {
    buffers.output.reset();
    local::allocate(function, allocatable, &mut buffers.local, &mut buffers.output);
    std::mem::swap(&mut function.insts, &mut buffers.output.insts);
}
