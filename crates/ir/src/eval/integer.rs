//! Integers of any width. The instructions go to [`word`] or to exact arithmetic; the intrinsics are defined by them.

use num_bigint::{BigInt, BigUint};

use super::word::{self, Outcome};
use super::{Datum, Evaluated, Fault, Operation};
use crate::*;

/// The operands are known, and the first has `bits` bits.
#[inline]
pub(super) fn evaluate(operation: &Operation, bits: u32, operands: &[Datum]) -> Evaluated {
    let (op, flags, width) = (operation.op, operation.flags, Width(bits));
    match (op, operands) {
        (Op::ICmp(_), [a, b]) if flags.contains(Flags::SAMESIGN) && width.is_negative(a) != width.is_negative(b) => {
            Ok(Datum::POISON)
        }
        (Op::ICmp(predicate), [a, b]) => Ok(width.compare(predicate, a, b).into()),
        (Op::Trunc | Op::ZExt | Op::SExt, [a]) => {
            let to = operation.result.int_bits().ok_or(Fault::Unknown)?;
            match *a {
                Datum::Int(a) if to <= 64 => from_outcome(word::cast(op, flags, bits, to, a)),
                _ => Ok(exact_cast(op, flags, bits, to, a)),
            }
        }
        (Op::Intrinsic(intrinsic), _) => width.intrinsic(intrinsic, operation.result, operands),
        (_, [a, b]) if op.is_int_binary() => width.binary(op, flags, a, b),
        _ => Err(Fault::Unknown),
    }
}

#[inline]
pub(super) fn from_outcome(outcome: Outcome) -> Evaluated {
    match outcome {
        Outcome::Value(word) => Ok(Datum::Int(word)),
        Outcome::Poison => Ok(Datum::POISON),
        Outcome::Undefined(rule) => Err(Fault::Undefined(rule)),
    }
}

/// Wraps a result to `bits` bits. It is poison if a flag says that it fits, as an unsigned or as a signed number.
fn fit(flags: Flags, bits: u32, unsigned: &BigInt, signed: &BigInt) -> Datum {
    let result = Datum::wrapped(bits, unsigned);
    let wraps = (flags.contains(Flags::NUW) && BigInt::from(result.to_big()) != *unsigned)
        || (flags.contains(Flags::NSW) && result.to_signed(bits) != *signed);
    if wraps { Datum::POISON } else { result }
}

pub(super) fn exact_cast(op: Op, flags: Flags, from: u32, to: u32, a: &Datum) -> Datum {
    let (unsigned, signed) = (BigInt::from(a.to_big()), a.to_signed(from));
    match op {
        Op::Trunc => fit(flags, to, &unsigned, &signed),
        Op::ZExt if flags.contains(Flags::NNEG) && signed != unsigned => Datum::POISON,
        Op::ZExt => Datum::wrapped(to, &unsigned),
        _ => Datum::wrapped(to, &signed),
    }
}

pub(super) fn exact_binary(op: Op, flags: Flags, bits: u32, a: &Datum, b: &Datum) -> Evaluated {
    let amount = b.word();
    let (signed_a, signed_b) = (a.to_signed(bits), b.to_signed(bits));
    let (a, b) = (BigInt::from(a.to_big()), BigInt::from(b.to_big()));
    let unless = |flag, lost: BigInt, result: BigInt| {
        if flags.contains(flag) && lost != BigInt::ZERO { Datum::POISON } else { Datum::wrapped(bits, &result) }
    };
    Ok(match op {
        Op::UDiv | Op::SDiv | Op::URem | Op::SRem if amount == 0 => Err(Fault::Undefined(word::DIVISION_BY_ZERO))?,
        Op::SDiv | Op::SRem if signed_b == BigInt::from(-1) && a == BigInt::from(1) << (bits - 1) => {
            Err(Fault::Undefined(word::DIVISION_OVERFLOW))?
        }
        Op::Shl | Op::LShr | Op::AShr if amount >= bits.into() => Datum::POISON,
        Op::Add => fit(flags, bits, &(a + b), &(signed_a + signed_b)),
        Op::Sub => fit(flags, bits, &(a - b), &(signed_a - signed_b)),
        Op::Mul => fit(flags, bits, &(a * b), &(signed_a * signed_b)),
        Op::Shl => fit(flags, bits, &(a << amount), &(signed_a << amount)),
        Op::UDiv => unless(Flags::EXACT, &a % &b, a / b),
        Op::SDiv => unless(Flags::EXACT, &signed_a % &signed_b, signed_a / signed_b),
        Op::URem => Datum::wrapped(bits, &(a % b)),
        Op::SRem => Datum::wrapped(bits, &(signed_a % signed_b)),
        Op::LShr => unless(Flags::EXACT, &a - (&a >> amount << amount), a >> amount),
        Op::AShr => unless(Flags::EXACT, &a - (&a >> amount << amount), signed_a >> amount),
        Op::And => Datum::wrapped(bits, &(a & b)),
        Op::Or => unless(Flags::DISJOINT, &a & &b, a | b),
        Op::Xor => Datum::wrapped(bits, &(a ^ b)),
        _ => Err(Fault::Unknown)?,
    })
}

/// Arithmetic on known integers of one width.
#[derive(Clone, Copy)]
struct Width(u32);

impl Width {
    fn number(self, word: u64) -> Datum {
        Datum::int(self.0, word)
    }

    #[inline]
    fn binary(self, op: Op, flags: Flags, a: &Datum, b: &Datum) -> Evaluated {
        match (a, b) {
            (&Datum::Int(a), &Datum::Int(b)) => from_outcome(word::binary(op, flags, self.0, a, b)),
            _ => exact_binary(op, flags, self.0, a, b),
        }
    }

    fn plain(self, op: Op, a: &Datum, b: &Datum) -> Evaluated {
        self.binary(op, Flags::empty(), a, b)
    }

    fn shift(self, op: Op, a: &Datum, amount: u32) -> Evaluated {
        self.plain(op, a, &self.number(amount.into()))
    }

    fn all_ones(self) -> Evaluated {
        self.plain(Op::Sub, &self.number(0), &self.number(1))
    }

    #[inline]
    fn compare(self, predicate: IntPredicate, a: &Datum, b: &Datum) -> bool {
        match (a, b) {
            (&Datum::Int(a), &Datum::Int(b)) => word::compare(predicate, self.0, a, b),
            _ if predicate.is_signed() => word::holds(predicate, a.to_signed(self.0).cmp(&b.to_signed(self.0))),
            _ => word::holds(predicate, a.to_big().cmp(&b.to_big())),
        }
    }

    fn is_negative(self, a: &Datum) -> bool {
        bit(a, self.0 - 1)
    }

    /// Bit `position` of the result is bit `source(position)` of `a`.
    fn permute(self, a: &Datum, source: impl Fn(u32) -> u32) -> Datum {
        let set = (0..self.0).filter(|&position| bit(a, source(position)));
        if self.0 <= 64 {
            return Datum::Int(set.map(|position| 1 << position).sum());
        }
        let mut result = BigUint::ZERO;
        set.for_each(|position| result.set_bit(position.into(), true));
        Datum::from_big(Type::int(self.0), result)
    }

    fn intrinsic(self, intrinsic: Intrinsic, result: Type, operands: &[Datum]) -> Evaluated {
        use IntPredicate::*;
        use Intrinsic::*;
        let (bits, a) = (self.0, &operands[0]);
        let b = operands.get(1).unwrap_or(a);
        let pick = |predicate| Ok(if self.compare(predicate, a, b) { a } else { b }.clone());
        let count = |count: usize| Ok(self.number(count as u64));
        let with_overflow = |op, flag| {
            let overflows = self.binary(op, flag, a, b)? == Datum::POISON;
            Ok([self.plain(op, a, b)?, overflows.into()].into_iter().collect())
        };
        let order = |less: IntPredicate| {
            let sign = i8::from(self.compare(less, b, a)) - i8::from(self.compare(less, a, b));
            let to = result.int_bits().ok_or(Fault::Unknown)?;
            if sign < 0 { Width(to).all_ones() } else { Ok(Datum::int(to, sign as u64)) }
        };
        match intrinsic {
            Abs if self.is_negative(a) => {
                self.binary(Op::Sub, if b.word() == 1 { Flags::NSW } else { Flags::empty() }, &self.number(0), a)
            }
            Abs => Ok(a.clone()),
            SMax => pick(Sgt),
            SMin => pick(Slt),
            UMax => pick(Ugt),
            UMin => pick(Ult),
            SCmp => order(Slt),
            UCmp => order(Ult),
            BitReverse => Ok(self.permute(a, |position| bits - 1 - position)),
            BSwap => Ok(self.permute(a, |position| bits - 8 - position / 8 * 8 + position % 8)),
            CtPop => count((0..bits).filter(|&position| bit(a, position)).count()),
            Ctlz | Cttz if a.word() == 0 && b.word() == 1 => Ok(Datum::POISON),
            Ctlz => count((0..bits).rev().take_while(|&position| !bit(a, position)).count()),
            Cttz => count((0..bits).take_while(|&position| !bit(a, position)).count()),
            FShl | FShr => self.funnel_shift(intrinsic == FShl, a, b, &operands[2]),
            ClMul => (0..bits).filter(|&position| bit(b, position)).try_fold(self.number(0), |sum, position| {
                self.plain(Op::Xor, &sum, &self.shift(Op::Shl, a, position)?)
            }),
            SAddWithOverflow => with_overflow(Op::Add, Flags::NSW),
            UAddWithOverflow => with_overflow(Op::Add, Flags::NUW),
            SSubWithOverflow => with_overflow(Op::Sub, Flags::NSW),
            USubWithOverflow => with_overflow(Op::Sub, Flags::NUW),
            SMulWithOverflow => with_overflow(Op::Mul, Flags::NSW),
            UMulWithOverflow => with_overflow(Op::Mul, Flags::NUW),
            SShlSat | UShlSat if b.word() >= bits.into() => Ok(Datum::POISON),
            SAddSat => self.saturate(Op::Add, Flags::NSW, a, b),
            UAddSat => self.saturate(Op::Add, Flags::NUW, a, b),
            SSubSat => self.saturate(Op::Sub, Flags::NSW, a, b),
            USubSat => self.saturate(Op::Sub, Flags::NUW, a, b),
            SShlSat => self.saturate(Op::Shl, Flags::NSW, a, b),
            UShlSat => self.saturate(Op::Shl, Flags::NUW, a, b),
            _ => Err(Fault::Unknown),
        }
    }

    fn funnel_shift(self, left: bool, high: &Datum, low: &Datum, amount: &Datum) -> Evaluated {
        let amount = self.plain(Op::URem, amount, &self.number(self.0.into()))?.word() as u32;
        if amount == 0 {
            return Ok(if left { high } else { low }.clone());
        }
        let up = if left { amount } else { self.0 - amount };
        self.plain(Op::Or, &self.shift(Op::Shl, high, up)?, &self.shift(Op::LShr, low, self.0 - up)?)
    }

    /// A signed operation that overflows always does so on the side of its first operand's sign.
    fn saturate(self, op: Op, flag: Flags, a: &Datum, b: &Datum) -> Evaluated {
        match self.binary(op, flag, a, b)? {
            Datum::Poison(_) if flag == Flags::NUW && op == Op::Sub => Ok(self.number(0)),
            Datum::Poison(_) if flag == Flags::NUW => self.all_ones(),
            Datum::Poison(_) => {
                let least = self.shift(Op::Shl, &self.number(1), self.0 - 1)?;
                if self.is_negative(a) { Ok(least) } else { self.plain(Op::Sub, &least, &self.number(1)) }
            }
            result => Ok(result),
        }
    }
}

fn bit(a: &Datum, position: u32) -> bool {
    match a {
        Datum::Wide(wide) => wide.bit(position.into()),
        _ => a.word() >> position & 1 != 0,
    }
}
