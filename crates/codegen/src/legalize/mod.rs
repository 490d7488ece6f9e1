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
//! `xchg`, `add` or `sub`. There is no `va_arg`, no `resume` and no inline assembly.
//!
//! **Intrinsics.**
//!
//! - On full integers: `bswap`, `fshl`, `fshr`, the six `with.overflow`; `ctlz` and `cttz`, whose operand is not zero;
//!   `ctpop`, if the function has the feature `popcnt`.
//! - On words: the `Wide` intrinsics.
//! - [`Intrinsic::Machine`] and [`Intrinsic::MachineEffect`]: the number of a machine operation, its inputs in order,
//!   and its immediate if it has one. An operation on memory takes a pointer.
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
//!
//! # Method
//!
//! One scan finds the illegal instructions. A rule takes one step towards legal IR for each: a saturating addition
//! becomes plain arithmetic, a vector becomes its lanes, an `i100` becomes an `i128`. Whatever a rule emits is
//! legalized at once in its turn, so no rule need know another. A value of an illegal type lives on as its parts.

mod aggregate;
mod assembly;
mod atomic;
mod calls;
mod constants;
mod control;
mod convert;
mod float;
mod integer;
mod intrinsics;
mod legal;
mod math;
mod named;
mod promote;
mod rewriter;
mod split;
mod variadic;
mod vector;

use landfall_ir::*;

pub(crate) use self::control::gather_allocas;
use self::legal::Form;
use self::rewriter::{Operation, Rewriter, Tables, Values};

/// Buffers that are kept from one function to the next.
#[derive(Default)]
pub struct Legalizer {
    tables: Tables,
}

impl Legalizer {
    /// Makes `f` legal, and returns its signature with flat parameters and results.
    pub fn run(&mut self, m: &Module, f: &mut Function) -> Result<Signature> {
        f.settle();
        let mut r = Rewriter::new(m, f, &mut self.tables);
        let signature = calls::flatten_parameters(&mut r)?;
        legalize_from(&mut r, 0)?;

        // Splitting a block takes time in what follows the split, so the last come first.
        if !r.tables.postponed.is_empty() {
            gather_allocas(m, r.f);
        }
        while let Some(inst) = r.tables.postponed.pop() {
            let first_new = r.f.inst_count();
            let operation = r.begin(inst);
            let result = control::lower(&mut r, &operation);
            r.finish(inst, result);
            legalize_from(&mut r, first_new)?;
        }
        debug_assert_eq!(r.f.all_insts().find(|&inst| !r.rules.is_legal(r.f, inst)).map(|inst| r.f[inst]), None);
        f.settle();
        Ok(signature)
    }
}

/// Legalizes the instructions whose ids are `first` or greater.
fn legalize_from(r: &mut Rewriter, first: usize) -> Result<()> {
    for inst in (first..r.f.inst_count()).map(Inst::new) {
        if !r.rules.is_legal(r.f, inst) {
            let first_new = r.f.inst_count();
            legalize(r, inst)?;
            legalize_from(r, first_new)?;
        }
    }
    Ok(())
}

#[inline(never)]
fn legalize(r: &mut Rewriter, inst: Inst) -> Result<()> {
    let place = r.f.place(inst);
    if r.f.placement(inst).is_none() {
        return Ok(());
    }
    r.rules.check_supported(r.f[inst].ty, place)?;
    r.f.args(inst).try_for_each(|operand| r.rules.check_supported(r.ty(operand), place))?;
    r.tables.check_size(place)?;
    if r.f[inst].op == Op::Phi {
        return control::phi(r, inst);
    }
    if constants::expand_operands(r, inst) && r.rules.is_legal(r.f, inst) {
        return Ok(());
    }

    let operation = r.begin(inst);
    match operation.op {
        Op::Call | Op::Invoke | Op::CallBr => calls::call(r, &operation)?,
        Op::Ret => calls::ret(r, &operation),
        Op::Switch => control::switch(r, &operation),
        _ if control::needs_blocks(r, &operation) => r.tables.postponed.push(inst),
        _ => {
            let result = lower(r, &operation)?;
            r.finish(inst, result);
        }
    }
    Ok(())
}

/// Emits what an instruction does, and returns its result: `Value::NONE` if it has none.
fn lower(r: &mut Rewriter, operation: &Operation) -> Result<Value> {
    let Operation { op, ty, ref args, .. } = *operation;
    let involves = |test: fn(Type) -> bool| test(ty) || args.iter().any(|&arg| test(r.ty(arg)));
    Ok(match op {
        Op::ExtractValue => aggregate::extract(r, operation),
        Op::InsertValue => aggregate::insert(r, operation),
        Op::Resume => calls::resume(r, args[0]),
        Op::VaArg => variadic::next_argument(r, operation)?,
        Op::AtomicRmw(_) | Op::CmpXchg => atomic::lower(r, operation),
        Op::Load | Op::Store if operation.data.access().ordering != Ordering::NotAtomic => atomic::lower(r, operation),
        Op::Freeze => {
            let parts = r.parts(args[0]);
            let frozen: Values = parts.iter().map(|&part| r.freeze(part)).collect();
            r.join(ty, &frozen)
        }
        Op::Select if !r.ty(args[0]).is_vector() => {
            let (if_true, if_false) = (r.plain_parts(args[1]), r.plain_parts(args[2]));
            let chosen: Values = if_true.iter().zip(if_false).map(|(&a, b)| r.select(args[0], a, b)).collect();
            r.join(ty, &chosen)
        }
        Op::Intrinsic(intrinsic) => intrinsics::lower(r, intrinsic, operation)?,
        Op::Load | Op::Store if involves(Type::is_aggregate) => aggregate::access(r, operation),
        Op::LandingPad => return Err(r.unsupported("a `landingpad` whose type is not a pointer and a selector")),
        _ if involves(Type::is_vector) => vector::lower(r, operation),
        Op::FpToSi | Op::FpToUi | Op::SiToFp | Op::UiToFp => convert::lower(r, operation),
        _ if involves(Type::is_float) => float::lower(r, operation),
        Op::Gep | Op::Alloca(_) | Op::PtrToInt | Op::PtrToAddr | Op::IntToPtr => promote::to_words(r, operation),
        Op::Bitcast => args[0],
        _ => {
            let widest = args.iter().map(|&arg| r.ty(arg)).chain([ty]).max_by_key(|ty| ty.int_bits());
            match widest.map(|ty| r.rules.form(ty)) {
                Some(Form::Split(_)) => split::lower(r, operation),
                _ => promote::lower(r, operation),
            }
        }
    })
}
