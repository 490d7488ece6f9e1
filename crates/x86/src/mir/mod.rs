//! The machine IR: x86 instructions in three-address form over virtual registers in SSA form.
//!
//! What a selector promises:
//!
//! - **SSA.** A virtual register has one definition, an instruction or a block parameter, which dominates its uses
//!   and is emitted before them. Two-address ties, copies, spills and the splitting of edges are the allocator's
//!   business.
//! - **Physical registers** appear only through [`Function::receive`], [`Function::emit_fixed`], [`Function::call`]
//!   and the like. The stack pointer, and the frame pointer if one was asked for, may also be read as operands.
//! - **Flags** are never live out of a block. The allocator inserts nothing that changes them, and neither `Mov` nor
//!   `Lea` does, so a comparison only has to come before its readers with no other writer in between.
//! - **Narrow values.** An 8- or 16-bit value lives in a [`Class::Gpr32`] with unspecified upper bits, and any
//!   register may be read at a smaller size, so truncation is free. A 32-bit instruction clears the upper half of its
//!   result, and spills, copies and block arguments keep it clear, so such a `Gpr32` may be read at 64 bits. To clear
//!   the upper half of anything else, use a 32-bit `Mov`.
//! - **Constants** are cheap: a `Mov` of an immediate, a `Lea` or an [invariant](Inst::invariant) load that reads no
//!   register, `Zero`, `Ones` and `Undefined` are computed again rather than spilled, and dropped if unused.
//! - **x87** registers are not allocated. The selector keeps that stack balanced, and its values in slots.
//! - **The stack pointer** has a depth at each instruction: the bytes by which it lies below its place after the
//!   prologue, where it is aligned. `AdjustStack`, `Push` and calls that pop change it. Each block states its depth on
//!   entry, and an edge that arrives with another is given an adjustment.

mod address;
mod builder;
mod dead;
mod function;
mod inst;
mod op;
mod print;
mod reg;

pub use address::*;
pub use builder::*;
pub use function::*;
pub use inst::*;
pub use op::*;
pub use reg::*;
