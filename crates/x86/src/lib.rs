//! Internal to Landfall: x86 machine IR, register allocation, frames and encoding.
//!
//! A selector fills a [`Function`] and calls [`compile`], which returns bytes and everything that an object writer
//! needs to know about them. i686 and x86-64 are one target with a [`Mode`]. Nothing here knows LLVM IR or an object
//! format, and symbols are the selector's own numbers. Start with [`mir`].

mod combine;
mod compiled;
mod emit;
mod flow;
mod frame;
mod layout;
pub mod listing;
pub mod mir;
mod peephole;
mod prepare;
#[cfg(test)]
mod random;
mod regalloc;
pub mod unwind;

pub use compiled::*;
pub use mir::*;

/// With so many instructions, a function's tables are too large to be worth keeping for another.
const HUGE: usize = 100_000;

/// How a function is compiled.
#[derive(Clone, Copy, Debug, Default)]
pub struct Options {
    /// Allocate registers globally, place blocks by frequency, and clean up afterwards.
    pub optimize: bool,
    /// Prove the allocation right, and panic if it is not.
    pub check: bool,
    /// List the [tags](Compiled::tags).
    pub locate: bool,
}

/// Buffers that one thread reuses from function to function.
#[derive(Default)]
pub struct Scratch {
    flow: flow::Flow,
    combine: combine::Buffers,
    allocation: regalloc::Buffers,
    frame: frame::Frame,
    layout: layout::Buffers,
    emission: emit::Buffers,
}

impl Scratch {
    /// The slot that holds a value of the last function from its definition on, and never anything else. Only
    /// unoptimized code has such slots, and only for the values that leave their block or are [kept](Function::kept).
    pub fn own_slot(&self, value: Reg) -> Option<Slot> {
        self.allocation.own_slot(value)
    }
}

/// Allocates registers, lays out the frame and encodes. `function` is used up: [`Function::reset`] it for the next.
pub fn compile(function: &mut Function, options: &Options, scratch: &mut Scratch) -> Compiled {
    let plan = prepare::prepare(function);
    if options.optimize {
        scratch.flow.compute(function);
        combine::combine(function, &mut scratch.flow, &mut scratch.combine);
    }
    let (flow, allocatable) = (options.optimize.then_some(&scratch.flow), plan.allocatable(function.mode()));
    regalloc::allocate(function, flow, allocatable, options.check, &mut scratch.allocation);
    scratch.frame.lay_out(function, plan);
    if options.optimize {
        if function.insts.len() >= HUGE {
            // Their memory serves for the later steps.
            (scratch.flow, scratch.combine, scratch.allocation) = Default::default();
        }
        peephole::improve(function);
        layout::improve(function, &scratch.frame, &mut scratch.flow, &mut scratch.layout);
    }
    if plan.has_handlers {
        function.group_funclets();
    }
    emit::emit(function, &scratch.frame, options.locate, &mut scratch.emission)
}
