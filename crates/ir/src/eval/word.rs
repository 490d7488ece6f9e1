//! Integers of 1 to 64 bits, each zero-extended in a `u64`.

use crate::{Flags, IntPredicate, Op, low_mask, sign_extend};

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Outcome {
    Value(u64),
    Poison,
    /// Undefined behaviour, with the rule that was broken.
    Undefined(&'static str),
}

impl Outcome {
    #[inline]
    pub fn value(self) -> Option<u64> {
        if let Outcome::Value(word) = self { Some(word) } else { None }
    }
}

pub(super) const DIVISION_BY_ZERO: &str = "division by zero";
pub(super) const DIVISION_OVERFLOW: &str = "signed division of the least integer by -1";

/// An operation for which [`Op::is_int_binary`] holds.
#[inline]
pub fn binary(op: Op, flags: Flags, bits: u32, a: u64, b: u64) -> Outcome {
    let mask = low_mask(bits);
    let (signed_a, signed_b) = (sign_extend(a, bits), sign_extend(b, bits));
    let exactly = |unsigned: u128, signed: i128| {
        let word = unsigned as u64 & mask;
        let wraps = (flags.contains(Flags::NUW) && unsigned != word.into())
            || (flags.contains(Flags::NSW) && signed != sign_extend(word, bits).into());
        (word, wraps)
    };
    let (wide_a, wide_b) = (u128::from(a), u128::from(b));
    let (wide_signed_a, wide_signed_b) = (i128::from(signed_a), i128::from(signed_b));
    let exact = flags.contains(Flags::EXACT);
    let (word, poison) = match op {
        Op::UDiv | Op::SDiv | Op::URem | Op::SRem if b == 0 => return Outcome::Undefined(DIVISION_BY_ZERO),
        Op::SDiv | Op::SRem if b == mask && a == 1 << (bits - 1) => return Outcome::Undefined(DIVISION_OVERFLOW),
        Op::Shl | Op::LShr | Op::AShr if b >= bits.into() => return Outcome::Poison,
        Op::Add => exactly(wide_a + wide_b, wide_signed_a + wide_signed_b),
        Op::Sub => exactly(wide_a.wrapping_sub(wide_b), wide_signed_a - wide_signed_b),
        Op::Mul => exactly(wide_a * wide_b, wide_signed_a * wide_signed_b),
        Op::Shl => exactly(wide_a << b, wide_signed_a << b),
        Op::UDiv => (a / b, exact && !a.is_multiple_of(b)),
        Op::SDiv => ((signed_a / signed_b) as u64, exact && signed_a % signed_b != 0),
        Op::URem => (a % b, false),
        Op::SRem => ((signed_a % signed_b) as u64, false),
        Op::LShr => (a >> b, exact && a >> b << b != a),
        Op::AShr => ((signed_a >> b) as u64, exact && a >> b << b != a),
        Op::And => (a & b, false),
        Op::Or => (a | b, flags.contains(Flags::DISJOINT) && a & b != 0),
        Op::Xor => (a ^ b, false),
        _ => panic!("`{}` is not a binary operation on integers", op.mnemonic()),
    };
    if poison { Outcome::Poison } else { Outcome::Value(word & mask) }
}

/// An `icmp` without `samesign`.
#[inline]
pub fn compare(predicate: IntPredicate, bits: u32, a: u64, b: u64) -> bool {
    let order = if predicate.is_signed() { sign_extend(a, bits).cmp(&sign_extend(b, bits)) } else { a.cmp(&b) };
    holds(predicate, order)
}

/// Whether a predicate holds of two numbers in this order.
#[inline]
pub(super) fn holds(predicate: IntPredicate, order: std::cmp::Ordering) -> bool {
    use IntPredicate::*;
    match predicate {
        Eq => order.is_eq(),
        Ne => order.is_ne(),
        Ult | Slt => order.is_lt(),
        Ule | Sle => order.is_le(),
        Ugt | Sgt => order.is_gt(),
        Uge | Sge => order.is_ge(),
    }
}

/// A `trunc`, a `zext` or a `sext`.
#[inline]
pub fn cast(op: Op, flags: Flags, from: u32, to: u32, a: u64) -> Outcome {
    let signed = sign_extend(a, from);
    let word = if op == Op::SExt { signed as u64 } else { a } & low_mask(to);
    let poison = match op {
        Op::Trunc => {
            (flags.contains(Flags::NUW) && word != a) || (flags.contains(Flags::NSW) && sign_extend(word, to) != signed)
        }
        Op::ZExt => flags.contains(Flags::NNEG) && signed < 0,
        _ => false,
    };
    if poison { Outcome::Poison } else { Outcome::Value(word) }
}
