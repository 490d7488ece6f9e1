//! Rules for sums, products and quotients.

use landfall_ir::*;

use super::{Binary, PLAIN, Rewriter, pointers};

pub(super) fn simplify(r: &mut Rewriter, e: Binary) -> Option<Value> {
    match e.op {
        Op::Add | Op::Sub if r.m.is_zero(e.b) => Some(e.a),
        Op::Add | Op::Sub if e.bits == 1 => Some(r.binary(Op::Xor, PLAIN, e.a, e.b)),
        Op::Mul if e.bits == 1 => Some(r.binary(Op::And, PLAIN, e.a, e.b)),
        Op::Add => add(r, e),
        Op::Sub => subtract(r, e),
        Op::Mul => multiply(r, e),
        _ if e.bits == 1 => None,
        _ => divide(r, e),
    }
}

fn add(r: &mut Rewriter, e: Binary) -> Option<Value> {
    if let Some(outer) = e.constant {
        let disjoint = r.with_constant(e.a, Op::Or).filter(|_| r.flags(e.a).contains(Flags::DISJOINT));
        if let Some((x, inner)) = r.with_constant(e.a, Op::Add).or(disjoint) {
            let holds = |flag: &Flags| eval::word::binary(Op::Add, *flag, e.bits, inner, outer).value().is_some();
            let kept = [Flags::NUW, Flags::NSW].into_iter().filter(holds).collect::<Flags>();
            return Some(r.binary_with(Op::Add, kept & e.flags & r.wrap_flags(e.a), x, inner.wrapping_add(outer)));
        }
        let minuend = r.parts(e.a, Op::Sub).and_then(|[c, x]| Some((r.int(c)?, x)));
        let (minuend, x) = minuend.or_else(|| Some((e.mask(), r.complemented(e.a)?)))?;
        return Some(r.binary(Op::Sub, PLAIN, r.m.int(e.ty, minuend.wrapping_add(outer)), x));
    }
    if e.a == e.b {
        return Some(r.binary_with(Op::Shl, e.flags, e.a, 1));
    }
    for (a, b) in [(e.a, e.b), (e.b, e.a)] {
        if let Some(y) = r.negated(b) {
            return Some(r.binary(Op::Sub, PLAIN, a, y));
        }
        if let Some([x, y]) = r.parts(a, Op::Sub) {
            if y == b {
                return Some(x);
            }
            if let Some([_, z]) = r.parts(b, Op::Sub).filter(|parts| parts[0] == y) {
                return Some(r.binary(Op::Sub, PLAIN, x, z));
            }
        }
        if let Some((_, factor)) = r.with_constant(a, Op::Mul).filter(|product| product.0 == b && r.has_one_use(a)) {
            return Some(r.binary_with(Op::Mul, PLAIN, b, factor.wrapping_add(1)));
        }
    }
    None
}

fn subtract(r: &mut Rewriter, e: Binary) -> Option<Value> {
    if e.a == e.b {
        return Some(r.m.zero(e.ty));
    }
    if let Some(constant) = e.constant {
        let flags = if constant == 1 << (e.bits - 1) { PLAIN } else { e.flags & Flags::NSW };
        return Some(r.binary_with(Op::Add, flags, e.a, constant.wrapping_neg()));
    }
    let other = |[x, y]: [Value; 2], known: Value| if x == known { Some(y) } else { (y == known).then_some(x) };
    if let Some(rest) = r.parts(e.a, Op::Add).and_then(|sum| other(sum, e.b)) {
        return Some(rest);
    }
    let taken = r.parts(e.b, Op::Add).and_then(|sum| other(sum, e.a));
    if let Some(taken) = taken.or_else(|| r.parts(e.a, Op::Sub).filter(|parts| parts[0] == e.b).map(|[_, y]| y)) {
        return Some(r.negate(taken));
    }
    if let Some([x, y]) = r.parts(e.b, Op::Sub) {
        if x == e.a {
            return Some(y);
        }
        if r.m.is_zero(x) {
            return Some(r.binary(Op::Add, PLAIN, e.a, y));
        }
        if r.m.is_zero(e.a) {
            return Some(r.binary(Op::Sub, PLAIN, y, x));
        }
    }
    if let (Some([p, q]), Some(subtrahend)) = (r.parts(e.a, Op::Add), r.parts(e.b, Op::Add))
        && let Some((a, b)) = [(p, q), (q, p)].into_iter().find_map(|(common, a)| Some((a, other(subtrahend, common)?)))
    {
        return Some(r.binary(Op::Sub, PLAIN, a, b));
    }
    if let Some(minuend) = r.int(e.a) {
        if minuend == e.mask() {
            return Some(r.not(e.b));
        }
        if let Some((x, addend)) = r.with_constant(e.b, Op::Add) {
            return Some(r.binary(Op::Sub, PLAIN, r.m.int(e.ty, minuend.wrapping_sub(addend)), x));
        }
        if let Some([truth]) = r.parts(e.b, Op::ZExt).filter(|&[x]| minuend == 0 && r.ty(x) == Type::I1) {
            return Some(r.cast(Op::SExt, truth, e.ty));
        }
    }
    pointers::difference(r, e.a, e.b)
}

fn multiply(r: &mut Rewriter, e: Binary) -> Option<Value> {
    match r.small_int(e.b)? {
        0 => return Some(e.b),
        1 => return Some(e.a),
        _ => {}
    }
    let factor = e.constant?;
    if factor == e.mask() {
        return Some(r.binary(Op::Sub, e.flags & Flags::NSW, r.m.zero(e.ty), e.a));
    }
    if let Some((x, inner)) = scaled(r, e.a) {
        return Some(r.binary_with(Op::Mul, PLAIN, x, inner.wrapping_mul(factor)));
    }
    let quotient = r.with_constant(e.a, Op::UDiv).or(r.with_constant(e.a, Op::SDiv));
    if let Some((x, _)) = quotient.filter(|quotient| quotient.1 == factor && r.flags(e.a).contains(Flags::EXACT)) {
        return Some(x);
    }
    let flags = if factor == 1 << (e.bits - 1) { e.flags & Flags::NUW } else { e.flags };
    factor.is_power_of_two().then(|| r.binary_with(Op::Shl, flags, e.a, factor.ilog2().into()))
}

/// A value as a product with a constant.
pub(super) fn scaled(r: &Rewriter, value: Value) -> Option<(Value, u64)> {
    r.with_constant(value, Op::Mul).or_else(|| {
        let (x, amount) = r.shift(value, Op::Shl)?;
        Some((x, 1u64.checked_shl(amount).filter(|_| r.ty(x).word_bits().is_some())?))
    })
}

fn divide(r: &mut Rewriter, e: Binary) -> Option<Value> {
    let (signed, quotient) = (matches!(e.op, Op::SDiv | Op::SRem), matches!(e.op, Op::UDiv | Op::SDiv));
    if e.a == e.b || r.m.is_zero(e.a) {
        return Some(r.m.int(e.ty, u64::from(quotient && e.a == e.b)));
    }
    if r.small_int(e.b) == Some(1) {
        return Some(if quotient { e.a } else { r.m.zero(e.ty) });
    }
    if signed && r.is_nonnegative(e.a) && r.is_nonnegative(e.b) {
        return Some(r.binary(if quotient { Op::UDiv } else { Op::URem }, e.flags, e.a, e.b));
    }
    if let Some(divisor) = e.constant.filter(|&divisor| divisor != 0 && !(signed && divisor > e.mask() >> 1)) {
        if let Some((x, factor)) = scaled(r, e.a)
            && r.flags(e.a).contains(if signed { Flags::NSW } else { Flags::NUW })
            && factor <= e.mask() >> u32::from(signed)
            && factor.is_multiple_of(divisor)
        {
            let flags = r.flags(e.a) & if signed { Flags::NSW } else { Flags::NUW };
            return Some(if quotient { r.binary_with(Op::Mul, flags, x, factor / divisor) } else { r.m.zero(e.ty) });
        }
        match e.op {
            _ if !divisor.is_power_of_two() => {}
            Op::UDiv => return Some(r.binary_with(Op::LShr, e.flags, e.a, divisor.ilog2().into())),
            Op::URem => return Some(r.binary_with(Op::And, PLAIN, e.a, divisor - 1)),
            Op::SDiv if e.flags.contains(Flags::EXACT) => {
                return Some(r.binary_with(Op::AShr, e.flags, e.a, divisor.ilog2().into()));
            }
            _ => {}
        }
    }
    if signed {
        return None;
    }
    if r.decide(IntPredicate::Ult, e.a, e.b) == Some(true) {
        return Some(if quotient { r.m.zero(e.ty) } else { e.a });
    }
    if let Some([_, amount]) = r.parts(e.b, Op::Shl).filter(|&[one, _]| r.int(one) == Some(1)) {
        if quotient {
            return Some(r.binary(Op::LShr, e.flags, e.a, amount));
        }
        let mask = r.binary_with(Op::Add, PLAIN, e.b, u64::MAX);
        return Some(r.binary(Op::And, PLAIN, e.a, mask));
    }
    // A narrow division is several times faster.
    let fits = |value| r.known(value).is_some_and(|known| known.unsigned().1 <= u32::MAX.into());
    (e.ty == Type::I64 && fits(e.a) && fits(e.b)).then(|| {
        let [a, b] = [e.a, e.b].map(|value| r.cast(Op::Trunc, value, Type::I32));
        let narrow = r.binary(e.op, e.flags, a, b);
        r.cast(Op::ZExt, narrow, e.ty)
    })
}
