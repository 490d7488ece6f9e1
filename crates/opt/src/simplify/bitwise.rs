//! Rules for `and`, `or` and `xor`.

use landfall_ir::*;

use super::{Binary, PLAIN, Rewriter, compare};

pub(super) fn simplify(r: &mut Rewriter, e: Binary) -> Option<Value> {
    if r.m.is_zero(e.b) {
        return Some(if e.op == Op::And { e.b } else { e.a });
    }
    if e.a == e.b {
        return Some(if e.op == Op::Xor { r.m.zero(e.ty) } else { e.a });
    }
    if let Some(constant) = e.constant {
        return with_constant(r, e, constant);
    }
    if e.op != Op::Xor
        && e.bits == 1
        && let Some(merged) = compare::merge(r, e.op, e.a, e.b, true)
    {
        return Some(merged);
    }
    absorb(r, e, e.a, e.b).or_else(|| absorb(r, e, e.b, e.a)).or_else(|| factor(r, e))
}

/// A value that agrees with this one in the bits of `mask`, and is computed earlier if possible.
pub(super) fn demand(r: &Rewriter, mut value: Value, mask: u64) -> Value {
    for _ in 0..4 {
        let Some(inst) = value.inst() else { break };
        let op @ (Op::And | Op::Or | Op::Xor | Op::Add) = r.f[inst].op else { break };
        let [a, b] = r.f.first_args(inst);
        // A carry comes from any lower bit.
        let reach = if op == Op::Add { u64::MAX.checked_shr(mask.leading_zeros()).unwrap_or(0) } else { mask };
        let is_idle = |operand| match op {
            Op::And => r.int(operand).is_some_and(|kept| mask & !kept == 0),
            _ => r.known(operand).is_some_and(|known| known.ones() & reach == 0),
        };
        match (is_idle(a), is_idle(b)) {
            (_, true) => value = a,
            (true, _) => value = b,
            _ => break,
        }
    }
    value
}

fn with_constant(r: &mut Rewriter, e: Binary, constant: u64) -> Option<Value> {
    if let Some((x, inner)) = r.with_constant(e.a, e.op) {
        let both = eval::word::binary(e.op, PLAIN, e.bits, inner, constant).value()?;
        return Some(r.binary_with(e.op, PLAIN, x, both));
    }
    let ones = r.known(e.a)?.ones();
    match e.op {
        Op::And if ones & !constant == 0 => return Some(e.a),
        Op::Or if ones & !constant == 0 => return Some(e.b),
        Op::Xor if constant == e.mask() => return complement(r, e),
        Op::Xor => return None,
        _ => {}
    }
    let demanded = if e.op == Op::And { constant } else { !constant & e.mask() };
    let source = demand(r, e.a, demanded);
    if source != e.a {
        return Some(r.binary(e.op, PLAIN, source, e.b));
    }
    if e.op == Op::Or {
        return None;
    }
    if r.with_constant(e.a, Op::Or).is_some_and(|(_, set)| constant & !set == 0) {
        return Some(e.b);
    }
    if let Some([x]) = r.parts(e.a, Op::SExt).filter(|&[x]| r.known(x).is_some_and(|x| constant <= x.mask())) {
        let extended = r.cast(Op::ZExt, x, e.ty);
        return Some(r.binary(Op::And, PLAIN, extended, e.b));
    }
    let (x, amount) = r.shift(e.a, Op::AShr).filter(|shift| constant <= e.mask() >> shift.1 && r.has_one_use(e.a))?;
    let shifted = r.binary_with(Op::LShr, r.flags(e.a), x, amount.into());
    Some(r.binary(Op::And, PLAIN, shifted, e.b))
}

fn complement(r: &mut Rewriter, e: Binary) -> Option<Value> {
    let inst = e.a.inst().filter(|_| r.has_one_use(e.a))?;
    match r.f[inst].op {
        Op::ICmp(predicate) => Some(r.icmp(predicate.negated(), r.f.arg(inst, 0), r.f.arg(inst, 1))),
        Op::FCmp(predicate) => {
            let negated = InstData::new(Op::FCmp(predicate.negated()), e.ty).with_flags(r.f[inst].flags);
            Some(r.build(negated, &r.args(inst)))
        }
        Op::Add => {
            let (x, addend) = r.with_constant(e.a, Op::Add)?;
            Some(r.binary(Op::Sub, PLAIN, r.m.int(e.ty, !addend), x))
        }
        _ => None,
    }
}

/// Rules in which `a` is made from `b`, or from its parts.
fn absorb(r: &mut Rewriter, e: Binary, a: Value, b: Value) -> Option<Value> {
    let inner = r.op(a)?;
    if r.complemented(a) == Some(b) {
        return Some(r.m.signed_int(e.ty, if e.op == Op::And { 0 } else { -1 }));
    }
    if matches!(inner, Op::And | Op::Or | Op::Xor)
        && let Some([x, y]) = r.parts(a, inner).filter(|parts| parts.contains(&b))
    {
        return match (e.op, inner) {
            (Op::Xor, Op::Xor) => Some(if x == b { y } else { x }),
            (Op::And, Op::And) | (Op::Or, Op::Or) => Some(a),
            (Op::And, Op::Or) | (Op::Or, Op::And) => Some(b),
            _ => None,
        };
    }
    let ([high, left], [low, right]) = (r.parts(a, Op::Shl)?, r.parts(b, Op::LShr)?);
    if high != low || !matches!(e.bits, 8 | 16 | 32 | 64) {
        return None;
    }
    let width = u64::from(e.bits);
    // Whether the second amount is what the first leaves of the width.
    let completes = |first: Value, second: Value| {
        if let (Some(first), Some(second)) = (r.int(first), r.int(second)) {
            return first < width && second < width && first + second == width;
        }
        let bare =
            |amount| r.with_constant(amount, Op::And).filter(|masked| masked.1 == width - 1).map(|masked| masked.0);
        let is_rest = |rest: Value, of: Value, from: u64| {
            r.parts(rest, Op::Sub).is_some_and(|[c, x]| x == of && r.int(c) == Some(from))
        };
        is_rest(second, first, width)
            || (e.op == Op::Or
                && bare(second).is_some_and(|rest| {
                    [first, bare(first).unwrap_or(first)]
                        .iter()
                        .any(|&of| is_rest(rest, of, 0) || is_rest(rest, of, width))
                }))
    };
    match e.op {
        Op::And => None,
        _ if completes(left, right) => Some(r.intrinsic(Intrinsic::FShl, &[high, high, left])),
        _ if completes(right, left) => Some(r.intrinsic(Intrinsic::FShr, &[high, high, right])),
        _ => None,
    }
}

/// Rules in which both operands are made in the same way.
fn factor(r: &mut Rewriter, e: Binary) -> Option<Value> {
    if e.op == Op::Or
        && let Some(whole) = reassemble(r, e.a, e.b).or_else(|| reassemble(r, e.b, e.a))
    {
        return Some(whole);
    }
    let op = r.op(e.a).filter(|&op| r.op(e.b) == Some(op) && r.has_one_use(e.a) && r.has_one_use(e.b))?;
    match op {
        Op::ZExt | Op::SExt => {
            let ([x], [y]) = (r.parts(e.a, op)?, r.parts(e.b, op)?);
            let narrow = (r.ty(x) == r.ty(y)).then(|| r.binary(e.op, PLAIN, x, y))?;
            Some(r.cast(op, narrow, e.ty))
        }
        Op::And if e.op != Op::And => {
            let ([p, q], [s, t]) = (r.parts(e.a, op)?, r.parts(e.b, op)?);
            let (common, x, y) = [(p, q, s, t), (p, q, t, s), (q, p, s, t), (q, p, t, s)]
                .into_iter()
                .find_map(|(common, x, same, y)| (common == same).then_some((common, x, y)))?;
            let combined = r.binary(e.op, PLAIN, x, y);
            Some(r.binary(Op::And, PLAIN, combined, common))
        }
        Op::Xor if e.op != Op::Xor => {
            let (x, y) = (r.complemented(e.a)?, r.complemented(e.b)?);
            let dual = r.binary(if e.op == Op::And { Op::Or } else { Op::And }, PLAIN, x, y);
            Some(r.not(dual))
        }
        _ => None,
    }
}

/// Two fields of one value, each in its own place, are one field.
fn reassemble(r: &mut Rewriter, a: Value, b: Value) -> Option<Value> {
    let field = |value: Value| {
        let (value, shift) = r.shift(value, Op::Shl).unwrap_or((value, 0));
        let (value, mask) = r.with_constant(value, Op::And).unwrap_or((value, r.known(value)?.mask()));
        let source = if shift == 0 { value } else { r.shift(value, Op::LShr).filter(|down| down.1 == shift)?.0 };
        Some((source, mask << shift))
    };
    let ((x, first), (y, second)) = (field(a)?, field(b)?);
    (x == y).then(|| r.binary_with(Op::And, PLAIN, x, first | second))
}
