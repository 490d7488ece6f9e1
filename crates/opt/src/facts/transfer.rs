//! What is known of an operation's result, from what is known of its operands.

use landfall_ir::*;

use super::Known;

/// The exact bounds of a sum, a difference or a product, in a type where it cannot wrap.
fn bounds(op: Op, a: (i128, i128), b: (i128, i128)) -> (i128, i128) {
    match op {
        Op::Add => (a.0 + b.0, a.1 + b.1),
        Op::Sub => (a.0 - b.1, a.1 - b.0),
        _ => {
            let corners = [(a.0, b.0), (a.0, b.1), (a.1, b.0), (a.1, b.1)].map(|(a, b)| a.saturating_mul(b));
            corners.into_iter().fold((i128::MAX, i128::MIN), |ends, corner| (ends.0.min(corner), ends.1.max(corner)))
        }
    }
}

/// The bounds of `add`, `sub` or `mul` on signed or unsigned numbers, and the bounds of its type.
fn exact(op: Op, a: Known, b: Known, signed: bool) -> [(i128, i128); 2] {
    let widen = |known: Known| match signed {
        true => (known.signed().0.into(), known.signed().1.into()),
        false => (known.unsigned().0.into(), known.unsigned().1.into()),
    };
    [bounds(op, widen(a), widen(b)), widen(Known::any(a.bits))]
}

/// Whether `add`, `sub` or `mul` is certain not to wrap.
pub fn cannot_wrap(op: Op, a: Known, b: Known, signed: bool) -> bool {
    let [result, limits] = exact(op, a, b, signed);
    result.0 >= limits.0 && result.1 <= limits.1
}

/// The results of `add`, `sub` or `mul` that do not wrap.
pub fn without_wrap(op: Op, a: Known, b: Known, signed: bool) -> Known {
    let [result, limits] = exact(op, a, b, signed);
    let [first, last] = [result.0, result.1].map(|end| end.clamp(limits.0, limits.1) as u64);
    Known::between(a.bits, first, last)
}

fn low_bits(count: u32) -> u64 {
    1u64.checked_shl(count).map_or(u64::MAX, |bit| bit - 1)
}

/// An integer binary operation with no flags.
#[inline]
pub fn binary(op: Op, a: Known, b: Known) -> Known {
    let (bits, any) = (a.bits, Known::any(a.bits));
    let shift = b.value().filter(|&amount| amount < bits.into());
    let [a_alignment, b_alignment] = [a, b].map(|known| known.zeros.trailing_ones());
    match op {
        Op::Add | Op::Sub => {
            let start = if op == Op::Add { a.start.wrapping_add(b.start) } else { a.start.wrapping_sub(b.last()) };
            let span = a.span.checked_add(b.span).filter(|&span| span < a.mask());
            let interval = span.map_or(any, |span| Known::between(bits, start, start.wrapping_add(span)));
            let carries = op == Op::Sub || a.ones() & b.ones() != 0;
            interval.with_zeros(if carries { low_bits(a_alignment.min(b_alignment)) } else { a.zeros & b.zeros })
        }
        Op::Mul => {
            let signed = [false, true].into_iter().find(|&signed| cannot_wrap(op, a, b, signed));
            signed.map_or(any, |signed| without_wrap(op, a, b, signed)).with_zeros(low_bits(a_alignment + b_alignment))
        }
        Op::UDiv => {
            Known::between(bits, a.unsigned().0 / b.unsigned().1.max(1), a.unsigned().1 / b.unsigned().0.max(1))
        }
        Op::URem => Known::between(bits, 0, a.unsigned().1.min(b.unsigned().1.saturating_sub(1))),
        Op::SRem if b.signed().0 > 0 => {
            let limit = b.signed().1 - 1;
            Known::between(bits, if a.is_nonnegative() { 0 } else { -limit as u64 }, limit as u64)
        }
        Op::Shl => match shift {
            Some(amount) if a.unsigned().1 <= a.mask() >> amount => {
                Known::between(bits, a.unsigned().0 << amount, a.unsigned().1 << amount)
                    .with_zeros(!(a.ones() << amount))
            }
            Some(amount) => any.with_zeros(!(a.ones() << amount)),
            None if a.value() == Some(1) => Known::between(bits, 1, 1 << b.unsigned().1.min(u64::from(bits) - 1)),
            None => any.with_zeros(low_bits(a_alignment)),
        },
        Op::LShr => match shift {
            Some(amount) => Known::between(bits, a.unsigned().0 >> amount, a.unsigned().1 >> amount)
                .with_zeros(!(a.ones() >> amount)),
            None => Known::between(bits, 0, a.unsigned().1 >> b.unsigned().0.min(63)),
        },
        Op::AShr => shift.map_or(any, |amount| {
            Known::between(bits, (a.signed().0 >> amount) as u64, (a.signed().1 >> amount) as u64)
        }),
        Op::And => Known::between(bits, 0, a.unsigned().1.min(b.unsigned().1)).with_zeros(a.zeros | b.zeros),
        Op::Or => {
            let least = a.unsigned().0.max(b.unsigned().0);
            Known::between(bits, least, (a.ones() | b.ones()).max(least)).with_zeros(a.zeros & b.zeros)
        }
        Op::Xor if b.value() == Some(a.mask()) => Known::between(bits, !a.last(), !a.start),
        Op::Xor => any.with_zeros(a.zeros & b.zeros),
        _ => any,
    }
}

#[inline]
pub fn cast(op: Op, a: Known, bits: u32) -> Known {
    match op {
        Op::ZExt => Known::between(bits, a.unsigned().0, a.unsigned().1).with_zeros(a.zeros),
        Op::SExt => Known::between(bits, a.signed().0 as u64, a.signed().1 as u64).with_zeros(a.zeros),
        _ if a.span < low_mask(bits) => Known::between(bits, a.start, a.last()).with_zeros(a.zeros),
        _ => Known::any(bits).with_zeros(a.zeros),
    }
}

/// An intrinsic whose result has `bits`, from its first two operands.
pub fn intrinsic(kind: Intrinsic, bits: u32, a: Known, b: Known) -> Known {
    use Intrinsic::*;
    let (unsigned, signed) = ((a.unsigned(), b.unsigned()), (a.signed(), b.signed()));
    let (first, last) = match kind {
        UMin => (unsigned.0.0.min(unsigned.1.0), unsigned.0.1.min(unsigned.1.1)),
        UMax => (unsigned.0.0.max(unsigned.1.0), unsigned.0.1.max(unsigned.1.1)),
        SMin => (signed.0.0.min(signed.1.0) as u64, signed.0.1.min(signed.1.1) as u64),
        SMax => (signed.0.0.max(signed.1.0) as u64, signed.0.1.max(signed.1.1) as u64),
        USubSat => (0, unsigned.0.1),
        CtPop => (0, a.ones().count_ones().into()),
        Ctlz | Cttz => (0, u64::from(bits) - u64::from(!a.admits(0) || b.value() == Some(1))),
        Abs => (0, signed.0.0.unsigned_abs().max(signed.0.1.unsigned_abs())),
        SCmp | UCmp => (u64::MAX, 1),
        _ => return Known::any(bits),
    };
    Known::between(bits, first, last)
}

#[cfg(test)]
mod tests {
    use landfall_ir::eval::word;

    use super::*;

    #[test]
    fn every_result_is_admitted() {
        use Op::*;
        let intervals = (0..8).flat_map(|first| (0..8).map(move |last| Known::between(3, first, last)));
        let all: Vec<_> = intervals.flat_map(|known| [known, known.with_zeros(1)]).collect();
        let values = |known: Known| (0..8).filter(move |&value| known.admits(value));
        for (&a, &b) in all.iter().flat_map(|a| all.iter().map(move |b| (a, b))) {
            for op in [Add, Sub, Mul, UDiv, URem, SRem, Shl, LShr, AShr, And, Or, Xor] {
                let known = binary(op, a, b);
                for (x, y) in values(a).flat_map(|x| values(b).map(move |y| (x, y))) {
                    let result = word::binary(op, Flags::empty(), 3, x, y).value();
                    assert!(result.is_none_or(|result| known.admits(result)), "{op:?} {a:?} {b:?}");
                }
            }
        }
    }
}
