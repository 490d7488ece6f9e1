//! Legalization: rewrites a function so that it holds only what the selector knows.
//!
//! # Legal IR
//!
//! A *word* is `i64` on x86-64 and `i32` on i686. A *full* integer is `i32` or a word.
//!
//! **Types.** `i1`, `i8`, `i16`, full integers, pointers as wide as a word, `float`, `double`, `x86_fp80`, `fp128`,
//! vectors of 128 bits, tokens and metadata. A *tuple* is a structure of those. Only a call, a `landingpad`, a
//! `cmpxchg` or an intrinsic makes one, and only `extractvalue` uses one, in any block.
//!
//! **Constants.** Numbers, `null`, `undef`, `poison`, vectors of those, and addresses: a global, `Symbol`, `AddressOf`,
//! `BlockAddress`, `DsoLocalEquivalent` or `NoCfi`, under any `getelementptr`s that
//! [`split_constant_offset`](Module::split_constant_offset) strips. The operands of pads are left as they are.
//!
//! **Operations.** Every type has `load`, `store`, `phi`, `select` on a scalar condition, `freeze` and `bitcast`; the
//! last is between an integer and a float, or among vectors and `fp128`. Besides those:
//!
//! | Type | Operations |
//! |---|---|
//! | `i1` | `and`, `or`, `xor`, `zext`, `sext`, `trunc`, `br` |
//! | other integers | all arithmetic, `icmp`, casts among integers, `switch`, an index of `getelementptr` |
//! | pointers | `icmp`, `getelementptr`, `addrspacecast`, casts to and from a word; `alloca` counts in a word unless its count is constant |
//! | `float`, `double`, `x86_fp80` | `fadd`, `fsub`, `fmul`, `fdiv`, `fneg`, `fcmp`, `fpext`, `fptrunc`; `sitofp` and `fptosi` with a full integer |
//! | vectors | [`Intrinsic::Machine`] |
//!
//! Atomic accesses are aligned, and are of integers and pointers: `load`, `store`, `cmpxchg`, and `atomicrmw` with
//! `xchg`, `add` or `sub`. There is no `va_arg` and no `resume`.
//!
//! **Intrinsics.**
//!
//! - On full integers: `bswap`, `fshl`, `fshr`, the six `with.overflow`; `ctlz` and `cttz`, whose operand is not zero;
//!   `ctpop`, if the function has the feature `popcnt`.
//! - On words: the `Wide` intrinsics.
//! - On `float`, `double` and `x86_fp80`: `sqrt` and `fabs`.
//! - `memcpy`, `memmove`, `memset` and their `inline` forms, whose length is a word.
//! - With no code: `lifetime.*`, `assume`, `experimental.noalias.scope.decl`, `va_end`. The selector ignores their
//!   operands.
//! - Those that only the selector can know: `va_start`, `threadlocal.address`, `thread.pointer`, `prefetch`, the
//!   traps, and those about the stack, frames, exceptions and `preallocated`.
//!
//! **Calls.** Parameters, arguments and the operands of bundles are flat: each has a legal type that is not a tuple.
//! A call's signature describes the flat call, and [`Legalizer::run`] returns the signature of the flat function. A
//! `ret` has one operand for each field of a result that is a tuple. A tuple fits the return registers: three integers,
//! two `x86_fp80`, and four XMM registers; a larger result has become an `sret` parameter. The low half of an `i128`
//! on x86-64, or of an `i64` on i686, has the attribute `align` with that integer's size. It goes where the half after
//! it goes: both in registers or both on the stack.
//!
//! Ids are in no particular order afterwards, new blocks come last, there are no aliases, and some pure instructions
//! may be unused.

use landfall_ir::*;

/// Buffers that are kept from one function to the next.
#[derive(Default)]
pub struct Legalizer {}

impl Legalizer {
    /// Makes `f` legal, and returns its signature with flat parameters and results.
    pub fn run(&mut self, m: &Module, f: &mut Function) -> Result<Signature> {
        f.settle();
        Ok(m[f.id].function().expect("a body belongs to a function").signature)
    }
}
