//! Atomic accesses that are not one instruction: of floating point, of two words, misaligned, or with arithmetic that
//! needs a loop.

use landfall_ir::*;

use super::control;
use super::legal::Form;
use super::rewriter::{Operation, Rewriter};

/// Whether an `atomicrmw` must retry a `cmpxchg`.
pub fn needs_loop(r: &Rewriter, op: RmwOp, operation: &Operation) -> bool {
    let size = r.m.types.store_size(operation.ty);
    let is_native = size * 8 <= r.rules.word_bits.into() && operation.data.access().align.bytes() >= size;
    !(is_native && matches!(op, RmwOp::Xchg | RmwOp::Add | RmwOp::Sub) && !operation.ty.is_vector())
}

/// The integer that an access of `ty` moves.
fn integer_type(r: &Rewriter, ty: Type) -> Type {
    if ty.is_pointer() { ty } else { Type::int(r.m.types.bits(ty)) }
}

pub fn lower(r: &mut Rewriter, operation: &Operation) -> Value {
    let Operation { op, ty, mut data, ref args, .. } = *operation;
    let accessed = if op == Op::Load { ty } else { r.ty(args[1]) };
    let integer = integer_type(r, accessed);
    if integer != accessed {
        let mut args = args.clone();
        args[1..].iter_mut().for_each(|value| *value = r.bitcast(*value, integer));
        data.ty = if op == Op::Store { ty } else { integer };
        let result = r.insert(data, &args).into();
        return r.bitcast(result, ty);
    }

    let is_aligned = data.access().align.bytes() >= r.m.types.store_size(accessed);
    let is_pair = r.rules.form(accessed) == Form::Split(2) && (accessed == Type::I64 || r.rules.has_feature("cx16"));
    match op {
        _ if !is_aligned || !is_pair => call_library(r, operation, accessed),
        Op::CmpXchg => {
            let old = exchange_pair(r, args[0], args[1], args[2]);
            let succeeded = r.icmp(IntPredicate::Eq, old, args[1]);
            r.pair(ty, old, succeeded)
        }
        // An aligned move of eight bytes through an XMM register is atomic.
        Op::Load if accessed == Type::I64 => {
            let access = InstData::new(op, Type::DOUBLE).with_flags(Flags::VOLATILE);
            let loaded = r.insert(access.with_access(Access::plain(data.access().align)), args).into();
            r.as_integer(loaded)
        }
        Op::Load => exchange_pair(r, args[0], r.m.zero(ty), r.m.zero(ty)),
        _ => r.insert(InstData::new(Op::AtomicRmw(RmwOp::Xchg), accessed).with_access(data.access()), args).into(),
    }
}

fn exchange_pair(r: &mut Rewriter, address: Value, expected: Value, new: Value) -> Value {
    let ty = r.ty(new);
    let (expected, new) = (r.parts(expected), r.parts(new));
    let old = r.wide(Intrinsic::WideCmpXchg, &[address, expected[0], expected[1], new[0], new[1]]);
    r.join(ty, &old)
}

/// libatomic's functions for any size, which take their values by address.
fn call_library(r: &mut Rewriter, Operation { op, ty, args, .. }: &Operation, accessed: Type) -> Value {
    let size = r.m.int(r.rules.word, r.m.types.store_size(accessed));
    let seq_cst = r.m.int(Type::I32, 5);
    let (slot, align) = r.slot(accessed);
    if *op == Op::Load {
        r.call_runtime("__atomic_load", Type::VOID, &[size, args[0], slot, seq_cst]);
        return r.load(accessed, slot, align);
    }
    r.store(slot, args[1], align);
    if *op == Op::Store {
        return r.call_runtime("__atomic_store", Type::VOID, &[size, args[0], slot, seq_cst]);
    }
    let (new, _) = r.slot(accessed);
    r.store(new, args[2], align);
    let succeeded =
        r.call_runtime("__atomic_compare_exchange", Type::I8, &[size, args[0], slot, new, seq_cst, seq_cst]);
    let succeeded = r.icmp_imm(IntPredicate::Ne, succeeded, 0);
    let old = r.load(accessed, slot, align);
    r.pair(*ty, old, succeeded)
}

pub fn update_in_loop(r: &mut Rewriter, op: RmwOp, operation: &Operation) -> Value {
    let (ty, address, operand) = (operation.ty, operation.args[0], operation.args[1]);
    let (integer, access) = (integer_type(r, ty), operation.data.access());
    let access = Access { ordering: Ordering::SeqCst, failure: Ordering::Monotonic, ..access };
    let exchange = InstData::new(Op::CmpXchg, r.m.types.structure(&[integer, Type::I1])).with_access(access);
    // The first guess may be torn, since the exchange checks it.
    let guess = r.load(integer, address, access.align);
    let [old] = control::repeat(r, [guess], |r, [expected]| {
        let old = r.bitcast(expected, ty);
        let new = updated(r, op, old, operand);
        let new = r.bitcast(new, integer);
        let outcome = r.insert(exchange, &[address, expected, new]).into();
        ([r.extract_value(outcome, 0)], r.extract_value(outcome, 1))
    });
    r.bitcast(old, ty)
}

fn updated(r: &mut Rewriter, op: RmwOp, old: Value, operand: Value) -> Value {
    use IntPredicate::*;
    let ty = r.ty(old);
    let mut call = |intrinsic: Intrinsic| r.intrinsic(intrinsic, ty, &[old, operand]);
    match op {
        RmwOp::Xchg => operand,
        RmwOp::Max => call(Intrinsic::SMax),
        RmwOp::Min => call(Intrinsic::SMin),
        RmwOp::UMax => call(Intrinsic::UMax),
        RmwOp::UMin => call(Intrinsic::UMin),
        RmwOp::FMax => call(Intrinsic::MaxNum),
        RmwOp::FMin => call(Intrinsic::MinNum),
        RmwOp::FMaximum => call(Intrinsic::Maximum),
        RmwOp::FMinimum => call(Intrinsic::Minimum),
        RmwOp::USubSat => call(Intrinsic::USubSat),
        RmwOp::Add => r.binary(Op::Add, old, operand),
        RmwOp::Sub => r.binary(Op::Sub, old, operand),
        RmwOp::And => r.binary(Op::And, old, operand),
        RmwOp::Or => r.binary(Op::Or, old, operand),
        RmwOp::Xor => r.binary(Op::Xor, old, operand),
        RmwOp::FAdd => r.binary(Op::FAdd, old, operand),
        RmwOp::FSub => r.binary(Op::FSub, old, operand),
        RmwOp::Nand => {
            let both = r.binary(Op::And, old, operand);
            r.not(both)
        }
        RmwOp::UIncWrap => {
            let (wraps, next) = (r.icmp(Uge, old, operand), r.binary_imm(Op::Add, old, 1));
            r.select(wraps, r.m.zero(ty), next)
        }
        RmwOp::UDecWrap => {
            let previous = r.binary_imm(Op::Sub, old, 1);
            r.intrinsic(Intrinsic::UMin, ty, &[previous, operand])
        }
        RmwOp::USubCond => {
            let (fits, difference) = (r.icmp(Uge, old, operand), r.binary(Op::Sub, old, operand));
            r.select(fits, difference, old)
        }
    }
}
