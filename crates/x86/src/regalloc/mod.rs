//! Register allocation. Afterwards every register is physical, the result of a tied instruction is its first
//! operand, and the arguments of edges have become moves.

mod check;
mod global;
mod local;
mod moves;
mod operands;
#[cfg(test)]
mod tests;

pub(crate) use self::operands::commutes;
use crate::flow::Flow;
use crate::mir::{Function, Reg, RegSet, Slot};

#[derive(Default)]
pub(crate) struct Buffers {
    local: local::Buffers,
    global: global::Buffers,
    output: moves::Output,
}

impl Buffers {
    pub fn own_slot(&self, value: Reg) -> Option<Slot> {
        self.local.own_slot(value)
    }
}

/// Allocates globally if the function's flow is given, and otherwise locally.
pub(crate) fn allocate(
    function: &mut Function,
    flow: Option<&Flow>,
    allocatable: RegSet,
    check: bool,
    buffers: &mut Buffers,
) {
    let original = check.then(|| check::Original::record(function, allocatable));
    let Buffers { local, global, output } = buffers;
    output.reset();
    local.forget();
    // The second return from `setjmp` is an edge that liveness does not see.
    let flow = flow.filter(|_| !function.returns_twice);
    if !flow.is_some_and(|flow| global::allocate(function, flow, allocatable, global, output)) {
        local::allocate(function, allocatable, local, output);
    }
    std::mem::swap(&mut function.insts, &mut output.insts);
    if let Some(original) = original {
        original.verify(function);
    }
}
