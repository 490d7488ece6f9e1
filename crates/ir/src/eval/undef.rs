//! Scalar operations on poison, and on values with `undef` bits.
//!
//! `undef` is followed bit by bit through the operations that C's bit-fields and padded structures need. Any other
//! result that depends on it is wholly `undef`, and an overflow that it only might cause is not reported.

use num_bigint::BigUint;

use super::datum::ones;
use super::{Bits, Datum, Evaluated, Fault, Operation, integer};
use crate::*;

/// Some operand is not a known scalar.
pub(super) fn evaluate(types: &Types, operation: &Operation, operands: &[Datum]) -> Evaluated {
    if operands.iter().any(|operand| matches!(operand, Datum::Symbolic(_) | Datum::Members(_))) {
        return Err(Fault::Unknown);
    }
    let ty = operation.operands[0];
    if let Op::UDiv | Op::SDiv | Op::URem | Op::SRem = operation.op {
        check_division(types, operation, &operands[0], &operands[1])?;
    }
    if let Some(poison) = operands.iter().find(|operand| matches!(operand, Datum::Poison(_))) {
        return Ok(Datum::filled(types, operation.result, poison));
    }
    let exact = if ty.is_int() { bit_by_bit(types, operation, operands)? } else { None };
    Ok(exact.unwrap_or_else(|| Datum::filled(types, operation.result, &Datum::Undef)))
}

fn check_division(types: &Types, operation: &Operation, a: &Datum, b: &Datum) -> std::result::Result<(), Fault> {
    let ty = operation.result;
    let [a, b] = [a, b].map(|operand| Bits::of(types, ty, operand).unwrap_or_default());
    let may_be = |bits: &Bits, value: BigUint| {
        let free = &bits.undef | &bits.poison;
        &bits.value | &free == value | &free
    };
    let width = types.bits(ty);
    if may_be(&b, BigUint::ZERO) {
        Err(Fault::Undefined("division by poison, or by a value that may be zero"))
    } else if matches!(operation.op, Op::SDiv | Op::SRem)
        && may_be(&b, ones(width))
        && may_be(&a, ones(width - 1) + 1u8)
    {
        Err(Fault::Undefined("signed division of a value that may be the least integer by -1"))
    } else {
        Ok(())
    }
}

fn bit_by_bit(types: &Types, operation: &Operation, operands: &[Datum]) -> std::result::Result<Option<Datum>, Fault> {
    let ty = operation.operands[0];
    let width = types.bits(ty);
    let [a, b] = [0, 1].map(|index| operands.get(index).and_then(|a| Bits::of(types, ty, a)).unwrap_or_default());
    // Runs the operation, without its flags, on other bits in place of the first operand's.
    let run = |first: &BigUint| {
        let mut operands: Vec<_> = operands.iter().map(|operand| Datum::from_big(ty, operand.to_big())).collect();
        operands[0] = Datum::from_big(ty, first.clone());
        integer::evaluate(&Operation { flags: Flags::empty(), ..*operation }, width, &operands)
    };
    let either = &a.undef | &b.undef;
    let undef = match operation.op {
        Op::And => either & (&a.value | &a.undef) & (&b.value | &b.undef),
        Op::Or => (either | &a.value | &b.value) ^ (&a.value | &b.value),
        Op::Xor => either,
        Op::Mul if operands.iter().any(|operand| operand.is_known_scalar() && operand.word() == 0) => BigUint::ZERO,
        // Carries run upwards only.
        Op::Add | Op::Sub | Op::Mul => ones(width) ^ ones(either.trailing_zeros().unwrap_or(0) as u32),
        Op::Shl | Op::LShr | Op::AShr if b.value >= width.into() => return Ok(Some(Datum::POISON)),
        Op::Shl | Op::LShr | Op::AShr if b.undef == BigUint::ZERO => run(&a.undef)?.to_big(),
        Op::Trunc | Op::ZExt | Op::SExt | Op::Intrinsic(Intrinsic::BSwap | Intrinsic::BitReverse) => {
            run(&a.undef)?.to_big()
        }
        Op::ICmp(predicate) => return Ok(compare(predicate, width, a, b).map(Datum::from)),
        _ => return Ok(None),
    };
    Ok(Some(Bits { value: run(&a.value)?.to_big(), undef, ..Bits::default() }.read(types, operation.result)))
}

/// The result, if it is the same whatever the `undef` bits are.
fn compare(predicate: IntPredicate, width: u32, a: Bits, b: Bits) -> Option<bool> {
    if predicate.is_equality() {
        let free = &a.undef | &b.undef;
        return (a.value | &free != b.value | &free).then_some(predicate == IntPredicate::Ne);
    }
    // With its sign bit flipped, a signed number is ordered like an unsigned one.
    let flip = if predicate.is_signed() { ones(width - 1) + 1u8 } else { BigUint::ZERO };
    let [(least_a, most_a), (least_b, most_b)] = [a, b].map(|bits| {
        let most = bits.value ^ &flip | &bits.undef;
        (&most ^ bits.undef, most)
    });
    let [low, high] = [least_a.cmp(&most_b), most_a.cmp(&least_b)].map(|order| super::word::holds(predicate, order));
    (low == high).then_some(low)
}

/// What a `select` on an `undef` condition gives.
pub(super) fn either(types: &Types, ty: Type, a: &Datum, b: &Datum) -> Datum {
    if a == b { a.clone() } else { Datum::filled(types, ty, &Datum::Undef) }
}
