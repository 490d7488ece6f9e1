//! Rules for `select`.

use IntPredicate::*;
use landfall_ir::*;

use super::{PLAIN, Rewriter, compare};

pub(super) fn simplify(r: &mut Rewriter, inst: Inst) -> Option<Value> {
    let ([condition, a, b], data) = (r.f.first_args(inst), r.f[inst]);
    match condition {
        Value::TRUE => return Some(a),
        Value::FALSE => return Some(b),
        _ if a == b => return Some(a),
        _ => {}
    }
    for (arm, other) in [(a, b), (b, a)] {
        if r.m.is_poison(arm) || (r.m.is_undefined(arm) && r.is_defined(other)) {
            return Some(other);
        }
    }
    if r.ty(condition) != Type::I1 {
        return None;
    }
    if let Some(opposite) = r.complemented(condition) {
        return r.rewrite(inst, data.with_flags(swap_likelihood(data.flags)), &[opposite, b, a]);
    }
    let decided = |arm: Value, side: usize| match r.parts::<3>(arm, Op::Select) {
        Some(inner) if inner[0] == condition => inner[side],
        _ if arm == condition => Value::bool(side == 1),
        _ => arm,
    };
    if (decided(a, 1), decided(b, 2)) != (a, b) {
        return r.rewrite(inst, data, &[condition, decided(a, 1), decided(b, 2)]);
    }
    match data.ty {
        Type::I1 => logical(r, condition, a, b),
        ty if ty.is_int() => of_constants(r, condition, a, b).or_else(|| of_compared(r, condition, a, b)),
        _ => None,
    }
}

/// The flags of a branch or a `select` whose condition is negated.
pub fn swap_likelihood(flags: Flags) -> Flags {
    let both = Flags::LIKELY | Flags::UNLIKELY;
    if flags.intersects(both) { flags ^ both } else { flags }
}

/// A `select` stops poison in the arm that is not chosen, which `and` and `or` do not.
fn logical(r: &mut Rewriter, condition: Value, a: Value, b: Value) -> Option<Value> {
    let (op, other) = match (a, b) {
        (Value::TRUE, Value::FALSE) => return Some(condition),
        (Value::FALSE, Value::TRUE) => return Some(r.not(condition)),
        (_, Value::FALSE) => (Op::And, a),
        (Value::TRUE, _) => (Op::Or, b),
        (Value::FALSE, _) | (_, Value::TRUE) => {
            let (predicate, x, y) = r.comparison(condition).filter(|_| r.has_one_use(condition))?;
            let opposite = r.icmp(predicate.negated(), x, y);
            return Some(r.select(opposite, b, a));
        }
        _ => return None,
    };
    compare::merge(r, op, condition, other, false)
        .or_else(|| r.is_defined(other).then(|| r.binary(op, PLAIN, condition, other)))
}

fn of_constants(r: &mut Rewriter, condition: Value, a: Value, b: Value) -> Option<Value> {
    let (ty, pair) = (r.ty(a), (r.m.as_signed(a)?, r.m.as_signed(b)?));
    let ((one @ (1 | -1), 0) | (0, one @ (1 | -1))) = pair else { return None };
    let condition = if pair.1 == 0 { condition } else { r.not(condition) };
    Some(r.cast(if one == 1 { Op::ZExt } else { Op::SExt }, condition, ty))
}

/// A choice between the things that were compared.
fn of_compared(r: &mut Rewriter, condition: Value, a: Value, b: Value) -> Option<Value> {
    let (predicate, x, y) = r.comparison(condition)?;
    // Turn it so that `x` is chosen when the comparison holds.
    let (predicate, other) = match () {
        _ if a == x => (predicate, b),
        _ if b == x => (predicate.negated(), a),
        _ => return None,
    };
    let bits = r.ty(x).word_bits()?;
    // `x < 5 ? x : 4` is a minimum too.
    let flag = if predicate.is_signed() { Flags::NSW } else { Flags::NUW };
    let step = if matches!(predicate.unsigned(), Ult | Uge) { Op::Sub } else { Op::Add };
    let neighbour = r.int(y).and_then(|bound| eval::word::binary(step, flag, bits, bound, 1).value());
    if other == y || (!predicate.is_equality() && neighbour.is_some() && r.int(other) == neighbour) {
        let kind = match predicate {
            Eq => return Some(other),
            Ne => return Some(x),
            Ult | Ule => Intrinsic::UMin,
            Ugt | Uge => Intrinsic::UMax,
            Slt | Sle => Intrinsic::SMin,
            Sgt | Sge => Intrinsic::SMax,
        };
        return Some(r.intrinsic(kind, &[x, other]));
    }
    let keeps_positive = matches!((predicate, r.m.as_signed(y)?), (Sgt, -1 | 0) | (Sge, 0 | 1));
    (keeps_positive && r.negated(other) == Some(x)).then(|| r.intrinsic(Intrinsic::Abs, &[x, Value::FALSE]))
}
