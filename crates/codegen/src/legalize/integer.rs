//! The integer intrinsics, in terms of plain arithmetic of the same type. All but the bit scans suit vectors too.

use landfall_ir::*;

use super::constants::{low_bits, single_bit};
use super::legal::Form;
use super::rewriter::{Operation, Rewriter, Values};

/// `None` if the intrinsic is not one of these, or has no form for vectors.
pub fn expand(r: &mut Rewriter, intrinsic: Intrinsic, operation: &Operation) -> Option<Value> {
    use IntPredicate::*;
    use Intrinsic::*;
    let (ty, args) = (operation.ty, &operation.args[..]);
    let mut choose = |predicate: IntPredicate| {
        let first = r.icmp(predicate, args[0], args[1]);
        r.select(first, args[0], args[1])
    };
    Some(match intrinsic {
        SMax => choose(Sgt),
        SMin => choose(Slt),
        UMax => choose(Ugt),
        UMin => choose(Ult),
        Abs => {
            let sign = r.sign_fill(args[0]);
            negate_if(r, args[0], sign)
        }
        SCmp | UCmp => {
            let [greater, less] = if intrinsic == SCmp { [Sgt, Slt] } else { [Ugt, Ult] }.map(|predicate| {
                let holds = r.icmp(predicate, args[0], args[1]);
                r.resize_unsigned(holds, ty)
            });
            r.binary(Op::Sub, greater, less)
        }
        FShl | FShr => funnel_shift(r, intrinsic == FShl, args[0], args[1], args[2]),
        SAddWithOverflow | UAddWithOverflow | SSubWithOverflow | USubWithOverflow | SMulWithOverflow
        | UMulWithOverflow => {
            let (result, overflows) = checked(r, intrinsic, args[0], args[1])?;
            r.pair(ty, result, overflows)
        }
        SAddSat | UAddSat | SSubSat | USubSat | SShlSat | UShlSat => saturating(r, intrinsic, args[0], args[1])?,
        ClMul => carryless_product(r, args[0], args[1]),
        CtPop if ty.is_vector() && matches!(r.bits(args[0]), 8 | 16 | 32 | 64) => count_ones(r, args[0]),
        BSwap | BitReverse | CtPop | Ctlz | Cttz if !ty.is_vector() => scan(r, intrinsic, args),
        _ => return None,
    })
}

/// `sign` is all ones or zero.
pub fn negate_if(r: &mut Rewriter, value: Value, sign: Value) -> Value {
    let flipped = r.binary(Op::Xor, value, sign);
    r.binary(Op::Sub, flipped, sign)
}

fn funnel_shift(r: &mut Rewriter, left: bool, high: Value, low: Value, amount: Value) -> Value {
    let bits = i64::from(r.bits(high));
    let known = r.m.as_big_int(r.m.as_splat(amount).unwrap_or(amount));
    let known = known.and_then(|amount| i64::try_from(amount % bits as u64).ok());
    let (kept, entering, forward, backward) =
        if left { (high, low, Op::Shl, Op::LShr) } else { (low, high, Op::LShr, Op::Shl) };
    if bits == 1 || known == Some(0) {
        return kept;
    }
    let (kept, entering) = match known {
        Some(amount) => (r.binary_imm(forward, kept, amount), r.binary_imm(backward, entering, bits - amount)),
        None => {
            let (op, modulus) = if bits.count_ones() == 1 { (Op::And, bits - 1) } else { (Op::URem, bits) };
            let amount = r.binary_imm(op, amount, modulus);
            // Two steps, so that neither is by the whole width.
            let rest = r.binary(Op::Sub, r.constant(amount, bits - 1), amount);
            let entering = r.binary_imm(backward, entering, 1);
            (r.binary(forward, kept, amount), r.binary(backward, entering, rest))
        }
    };
    r.binary(Op::Or, kept, entering)
}

/// The wrapped result, and whether it overflows.
fn checked(r: &mut Rewriter, intrinsic: Intrinsic, a: Value, b: Value) -> Option<(Value, Value)> {
    use IntPredicate::*;
    use Intrinsic::*;
    let ty = r.ty(a);
    Some(match intrinsic {
        UAddWithOverflow | UAddSat => {
            let sum = r.binary(Op::Add, a, b);
            (sum, r.icmp(Ult, sum, a))
        }
        USubWithOverflow | USubSat => (r.binary(Op::Sub, a, b), r.icmp(Ult, a, b)),
        SAddWithOverflow | SAddSat | SSubWithOverflow | SSubSat => {
            let adds = matches!(intrinsic, SAddWithOverflow | SAddSat);
            let result = r.binary(if adds { Op::Add } else { Op::Sub }, a, b);
            let (changed, other) = (r.binary(Op::Xor, a, result), r.binary(Op::Xor, if adds { result } else { a }, b));
            let both = r.binary(Op::And, changed, other);
            (result, r.is_negative(both))
        }
        SShlSat | UShlSat => {
            let result = r.binary(Op::Shl, a, b);
            let back = r.binary(if intrinsic == SShlSat { Op::AShr } else { Op::LShr }, result, b);
            (result, r.icmp(Ne, back, a))
        }
        _ => {
            let (signed, double) = (intrinsic == SMulWithOverflow, Type::int(2 * r.bits(a)));
            let wide =
                if ty.is_vector() { Type::try_vector(double, ty.lanes(), false)? } else { r.rules.container(double) };
            let [a, b] = [a, b].map(|factor| r.resize_as(signed, factor, wide));
            let product = r.binary(Op::Mul, a, b);
            let result = r.resize_unsigned(product, ty);
            let back = r.resize_as(signed, result, wide);
            (result, r.icmp(Ne, back, product))
        }
    })
}

fn saturating(r: &mut Rewriter, intrinsic: Intrinsic, a: Value, b: Value) -> Option<Value> {
    use Intrinsic::*;
    let (result, overflows) = checked(r, intrinsic, a, b)?;
    let bound = match intrinsic {
        UAddSat | UShlSat => r.constant(a, -1),
        USubSat => r.constant(a, 0),
        // The true result has the sign of `a`.
        _ => {
            let sign = r.sign_fill(a);
            r.binary(Op::Xor, sign, low_bits(r.m, r.ty(a), r.bits(a) - 1))
        }
    };
    Some(r.select(overflows, bound, result))
}

fn carryless_product(r: &mut Rewriter, a: Value, b: Value) -> Value {
    (0..r.bits(a)).fold(r.constant(a, 0), |product, bit| {
        let factor = r.binary(Op::And, b, single_bit(r.m, r.ty(a), bit));
        let term = r.binary(Op::Mul, a, factor);
        r.binary(Op::Xor, product, term)
    })
}

/// An intrinsic that looks at the places of the bits in a scalar.
fn scan(r: &mut Rewriter, intrinsic: Intrinsic, args: &[Value]) -> Value {
    use Intrinsic::*;
    let (value, ty) = (args[0], r.ty(args[0]));
    let (bits, container) = (r.bits(value), r.rules.container(ty));
    let again = |r: &mut Rewriter, value: Value, zero_is_poison: Value| {
        let ty = r.ty(value);
        r.intrinsic(intrinsic, ty, &[value, zero_is_poison][..args.len()])
    };
    if container != ty {
        let wide = r.resize_unsigned(value, container);
        let spare = r.bits(wide) - bits;
        let result = match intrinsic {
            BSwap | BitReverse => {
                let reversed = again(r, wide, Value::NONE);
                r.binary_imm(Op::LShr, reversed, spare.into())
            }
            CtPop => again(r, wide, Value::NONE),
            // A bit just beyond the end stops the count.
            _ => {
                let (wide, stop) = if intrinsic == Ctlz {
                    (r.binary_imm(Op::Shl, wide, spare.into()), spare - 1)
                } else {
                    (wide, bits)
                };
                let stopped = r.binary(Op::Or, wide, single_bit(r.m, container, stop));
                again(r, stopped, Value::TRUE)
            }
        };
        return r.resize_unsigned(result, ty);
    }

    let mut words = r.parts(value);
    let word = r.ty(words[0]);
    let count = match (intrinsic, r.rules.form(ty)) {
        (BSwap | BitReverse, Form::Split(_)) => {
            let reversed: Values = words.iter().rev().map(|&word| again(r, word, Value::NONE)).collect();
            return r.join(ty, &reversed);
        }
        (BitReverse, _) => return reverse_bits(r, value),
        (CtPop, Form::Legal) => return count_ones(r, value),
        (CtPop, _) => words.iter().fold(r.m.zero(word), |total, &word| {
            let count = again(r, word, Value::NONE);
            r.binary(Op::Add, total, count)
        }),
        _ => {
            if intrinsic == Ctlz {
                words.reverse();
            }
            words.iter().enumerate().rev().fold(r.m.int(word, bits.into()), |later, (index, &word)| {
                let count = again(r, word, Value::TRUE);
                let count = r.binary_imm(Op::Add, count, index as i64 * i64::from(r.bits(word)));
                let is_zero = r.icmp_imm(IntPredicate::Eq, word, 0);
                r.select(is_zero, later, count)
            })
        }
    };
    r.resize_unsigned(count, ty)
}

/// The even and the odd groups of `width` bits in each byte, both in the even places.
fn groups(r: &mut Rewriter, value: Value, width: u32) -> (Value, Value) {
    let mask = r.m.int(r.ty(value), u64::MAX / ((1 << width) + 1));
    let odd = r.binary_imm(Op::LShr, value, width.into());
    (r.binary(Op::And, value, mask), r.binary(Op::And, odd, mask))
}

fn reverse_bits(r: &mut Rewriter, value: Value) -> Value {
    let ty = r.ty(value);
    [4, 2, 1].into_iter().fold(r.intrinsic(Intrinsic::BSwap, ty, &[value]), |value, width| {
        let (even, odd) = groups(r, value, width);
        let even = r.binary_imm(Op::Shl, even, width.into());
        r.binary(Op::Or, even, odd)
    })
}

fn count_ones(r: &mut Rewriter, value: Value) -> Value {
    let (ty, bits) = (r.ty(value), r.bits(value));
    let mut counts = [1, 2, 4].into_iter().fold(value, |counts, width| {
        let (even, odd) = groups(r, counts, width);
        r.binary(Op::Add, even, odd)
    });
    // Each byte has its own count; now the top byte gathers them.
    if ty.is_vector() {
        for width in [8, 16, 32].into_iter().filter(|&width| width < bits) {
            let lower = r.binary_imm(Op::Shl, counts, width.into());
            counts = r.binary(Op::Add, counts, lower);
        }
    } else {
        counts = r.binary(Op::Mul, counts, r.m.int(ty, u64::MAX / 0xff));
    }
    r.binary_imm(Op::LShr, counts, i64::from(bits) - 8)
}
