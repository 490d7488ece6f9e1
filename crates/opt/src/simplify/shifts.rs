//! Rules for shifts.

use landfall_ir::*;

use super::bitwise::demand;
use super::{Binary, PLAIN, Rewriter};

pub(super) fn simplify(r: &mut Rewriter, e: Binary) -> Option<Value> {
    if r.m.is_zero(e.a) || r.m.is_zero(e.b) {
        return Some(e.a);
    }
    if e.op == Op::AShr && r.is_nonnegative(e.a) {
        return Some(r.binary(Op::LShr, e.flags, e.a, e.b));
    }
    let amount = r.small_int(e.b)?;
    if amount >= e.bits.into() {
        return Some(r.m.poison(e.ty));
    }
    let amount = amount as u32;
    if let Some((x, inner)) = r.shift(e.a, e.op) {
        let (total, flags) = (inner + amount, e.flags & r.flags(e.a));
        return Some(match e.op {
            _ if total < e.bits => r.binary_with(e.op, flags, x, total.into()),
            Op::AShr => r.binary_with(e.op, PLAIN, x, (e.bits - 1).into()),
            _ => r.m.zero(e.ty),
        });
    }
    let simpler = if e.op == Op::Shl { left(r, e, amount) } else { right(r, e, amount) };
    if simpler.is_some() || e.bits > 64 {
        return simpler;
    }
    let source = demand(r, e.a, if e.op == Op::Shl { e.mask() >> amount } else { e.mask() << amount & e.mask() });
    (source != e.a).then(|| r.binary(e.op, PLAIN, source, e.b))
}

/// A shift to the left by `amount`, or else to the right by its negation.
fn shift_by(r: &mut Rewriter, value: Value, amount: i64, rightwards: Op) -> Value {
    r.binary_with(if amount >= 0 { Op::Shl } else { rightwards }, PLAIN, value, amount.unsigned_abs())
}

fn left(r: &mut Rewriter, e: Binary, amount: u32) -> Option<Value> {
    for op in [Op::LShr, Op::AShr] {
        let Some((x, inner)) = r.shift(e.a, op) else { continue };
        let net = i64::from(amount) - i64::from(inner);
        if r.flags(e.a).contains(Flags::EXACT) {
            return Some(shift_by(r, x, net, op));
        }
        if net == 0 && e.bits <= 64 {
            return Some(r.binary_with(Op::And, PLAIN, x, u64::MAX << amount));
        }
    }
    let (x, factor) = r.with_constant(e.a, Op::Mul).filter(|_| r.has_one_use(e.a))?;
    Some(r.binary_with(Op::Mul, PLAIN, x, factor << amount))
}

fn right(r: &mut Rewriter, e: Binary, amount: u32) -> Option<Value> {
    let logical = e.op == Op::LShr;
    if let Some((x, inner)) = r.shift(e.a, Op::Shl) {
        let net = i64::from(inner) - i64::from(amount);
        if r.flags(e.a).contains(if logical { Flags::NUW } else { Flags::NSW }) {
            return Some(shift_by(r, x, net, e.op));
        }
        if logical && e.bits <= 64 && (net == 0 || r.has_one_use(e.a)) {
            let shifted = shift_by(r, x, net, e.op);
            return Some(r.binary_with(Op::And, PLAIN, shifted, e.mask() >> amount));
        }
        if let Some([narrow]) = r.parts(x, Op::ZExt).filter(|&[narrow]| r.ty(narrow) == Type::int(e.bits - amount))
            && !logical
            && net == 0
        {
            return Some(r.cast(Op::SExt, narrow, e.ty));
        }
    }
    if !logical {
        return None;
    }
    // These two take apart what was put together from pieces, at any width.
    let is_shifted_out =
        |r: &Rewriter, value| r.parts(value, Op::ZExt).is_some_and(|[x]| r.ty(x).int_bits() <= Some(amount));
    if is_shifted_out(r, e.a) {
        return Some(r.m.zero(e.ty));
    }
    if let Some([a, b]) = r.parts(e.a, Op::Or)
        && let Some((kept, _)) = [(a, b), (b, a)].into_iter().find(|pair| is_shifted_out(r, pair.1))
    {
        return Some(r.binary(e.op, PLAIN, kept, e.b));
    }
    let (x, _) = r.shift(e.a, Op::AShr).filter(|_| amount == e.bits - 1)?;
    Some(r.binary(e.op, PLAIN, x, e.b))
}
