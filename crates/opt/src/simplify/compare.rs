//! Rules for comparisons of integers and pointers.

use IntPredicate::*;
use landfall_ir::*;

use super::{PLAIN, Rewriter, pointers};
use crate::facts::{Known, Relation, tested_interval};

pub(super) fn simplify(r: &mut Rewriter, inst: Inst, predicate: IntPredicate) -> Option<Value> {
    let [a, b] = r.f.first_args(inst);
    let ty = r.ty(a);
    if ty.is_vector() {
        return None;
    }
    if let Some(result) = r.decide(predicate, a, b) {
        return Some(Value::bool(result));
    }
    if b.is_constant()
        && let Some(simpler) = through_select(r, predicate, a, b)
    {
        return Some(simpler);
    }
    if ty.is_pointer() {
        return pointers::compare(r, predicate, a, b);
    }
    match r.int(b) {
        Some(constant) => with_constant(r, predicate, a, constant),
        None => between_values(r, predicate, a, b).or_else(|| between_values(r, predicate.swapped(), b, a)),
    }
}

fn through_select(r: &mut Rewriter, predicate: IntPredicate, a: Value, b: Value) -> Option<Value> {
    let [condition, if_true, if_false] = r.parts(a, Op::Select)?;
    let results = [if_true, if_false].map(|arm| r.decide(predicate, arm, b).map(Value::bool));
    let decided = results.iter().flatten().count();
    (decided == 2 || (decided == 1 && r.has_one_use(a))).then(|| {
        let [if_true, if_false] = [(results[0], if_true), (results[1], if_false)]
            .map(|(result, arm)| result.unwrap_or_else(|| r.icmp(predicate, arm, b)));
        r.select(condition, if_true, if_false)
    })
}

/// The one comparison with a constant that tests for an interval, if there is one.
fn as_comparison(wanted: Known) -> Option<(IntPredicate, u64)> {
    let (first, after, sign) = (wanted.start, wanted.last().wrapping_add(1) & wanted.mask(), 1 << (wanted.bits - 1));
    let before = first.wrapping_sub(1) & wanted.mask();
    Some(match () {
        _ if wanted.span == 0 && (wanted.bits > 1 || first == 0) => (Eq, first),
        _ if before == after => (Ne, after),
        _ if first == sign => (Slt, after),
        _ if after == sign => (Sgt, before),
        _ if first == 0 => (Ult, after),
        _ if after == 0 => (Ugt, before),
        _ => return None,
    })
}

/// Tests whether a value is in an interval; `None` is the empty one.
fn test_interval(r: &mut Rewriter, value: Value, wanted: Option<Known>) -> Value {
    let Some(wanted) = wanted.filter(|wanted| !wanted.has_any_value()) else { return Value::bool(wanted.is_some()) };
    if let Some((predicate, constant)) = as_comparison(wanted) {
        return r.icmp_with(predicate, value, constant);
    }
    let offset = r.binary_with(Op::Add, PLAIN, value, wanted.start.wrapping_neg());
    r.icmp_with(Ult, offset, wanted.span + 1)
}

fn with_constant(r: &mut Rewriter, predicate: IntPredicate, a: Value, constant: u64) -> Option<Value> {
    let known = r.known(a)?;
    let wanted = Known::satisfying(predicate, Known::exactly(known.bits, constant))?;
    if known.bits == 1 {
        return Some(if wanted.value()? == 1 { a } else { r.not(a) });
    }
    let mut best = as_comparison(wanted)?;
    if known.start == 0 && known.span == 1 {
        best = (if wanted.admits(0) { Eq } else { Ne }, 0);
    } else if !best.0.is_equality() && !known.has_any_value() {
        let only = |interval: Option<Known>| match known.common_parts(interval?) {
            [Some(part), None] => part.value(),
            _ => None,
        };
        best = only(Some(wanted))
            .map(|value| (Eq, value))
            .or(only(wanted.complement()).map(|value| (Ne, value)))
            .unwrap_or(best);
    }
    if best != (predicate, constant) {
        return Some(r.icmp_with(best.0, a, best.1));
    }
    let inst = a.inst()?;
    match r.f[inst].op {
        op @ (Op::ZExt | Op::SExt) => {
            let x = r.f.arg(inst, 0);
            let narrow = r.known(x)?.bits;
            let image = crate::facts::transfer::cast(op, Known::any(narrow), known.bits);
            let (part, negated) = match image.common_parts(wanted) {
                [Some(part), None] => (part, false),
                _ => (image.common_parts(wanted.complement()?)[0]?, true),
            };
            let part = Known::between(narrow, part.start, part.last());
            let (predicate, constant) = as_comparison(part).filter(|_| !part.has_any_value())?;
            Some(r.icmp_with(if negated { predicate.negated() } else { predicate }, x, constant))
        }
        Op::Add => {
            let (x, addend) = r.with_constant(a, Op::Add)?;
            // Testing the operand would keep it alive beside a sum that is needed anyway.
            let pays = r.has_one_use(a) || r.op(x) != Some(Op::Phi);
            if let Some((predicate, constant)) = as_comparison(wanted.plus(addend.wrapping_neg())).filter(|_| pays) {
                return Some(r.icmp_with(predicate, x, constant));
            }
            let flag = if predicate.is_signed() { Flags::NSW } else { Flags::NUW };
            let moved = eval::word::binary(Op::Sub, flag, known.bits, constant, addend).value()?;
            (pays && r.flags(a).contains(flag)).then(|| r.icmp_with(predicate, x, moved))
        }
        Op::Intrinsic(kind @ (Intrinsic::UCmp | Intrinsic::SCmp)) => {
            let [less, greater] = if kind == Intrinsic::UCmp { [Ult, Ugt] } else { [Slt, Sgt] };
            let outcomes =
                [(known.mask(), less), (0, Eq), (1, greater)].into_iter().filter(|outcome| wanted.admits(outcome.0));
            let predicate = Relation(outcomes.fold(0, |all, outcome| all | Relation::of(outcome.1).0)).predicate()?;
            Some(r.icmp(predicate, r.f.arg(inst, 0), r.f.arg(inst, 1)))
        }
        _ if predicate.is_equality() => equals_constant(r, predicate, inst, constant),
        _ => None,
    }
}

fn equals_constant(r: &mut Rewriter, predicate: IntPredicate, inst: Inst, constant: u64) -> Option<Value> {
    let (a, InstData { op, flags, ty, .. }) = (Value::from(inst), r.f[inst]);
    let x = (op.is_int_binary() || op.is_cast()).then(|| r.f.arg(inst, 0))?;
    let operand = op.is_int_binary().then(|| r.int(r.f.arg(inst, 1))).flatten();
    match (op, operand) {
        (Op::Xor, Some(pattern)) => Some(r.icmp_with(predicate, x, pattern ^ constant)),
        (Op::Sub, None) if x.is_constant() => {
            Some(r.icmp_with(predicate, r.f.arg(inst, 1), r.int(x)?.wrapping_sub(constant)))
        }
        (Op::Xor | Op::Sub, None) if constant == 0 => Some(r.icmp(predicate, x, r.f.arg(inst, 1))),
        (Op::And, Some(bit)) if bit == constant && bit.is_power_of_two() && bit > 1 => {
            Some(r.icmp_with(predicate.negated(), a, 0))
        }
        (Op::LShr | Op::AShr | Op::UDiv | Op::SDiv, _) if constant == 0 && flags.contains(Flags::EXACT) => {
            Some(r.icmp_with(predicate, x, 0))
        }
        (Op::Shl, _) | (Op::Mul, Some(1..)) | (Op::Trunc, _)
            if constant == 0 && flags.intersects(Flags::NUW | Flags::NSW) =>
        {
            Some(r.icmp_with(predicate, x, 0))
        }
        (Op::SRem, Some(divisor)) if constant == 0 && divisor.is_power_of_two() && r.has_one_use(a) => {
            let low = r.binary_with(Op::And, PLAIN, x, divisor - 1);
            Some(r.icmp_with(predicate, low, 0))
        }
        (Op::PtrToInt, _) if constant == 0 && is_plain_address(r, x, ty) => Some(r.icmp(predicate, x, Value::NULL)),
        _ => None,
    }
}

fn is_plain_address(r: &Rewriter, pointer: Value, integer: Type) -> bool {
    r.ty(pointer) == Type::PTR && r.m.types.bits(Type::PTR) == r.m.types.bits(integer)
}

fn between_values(r: &mut Rewriter, predicate: IntPredicate, a: Value, b: Value) -> Option<Value> {
    let op = r.op(a)?;
    let flag = if predicate.is_signed() { Flags::NSW } else { Flags::NUW };
    let is_exact = |r: &Rewriter, value| predicate.is_equality() || r.never_wraps(value, flag);
    match op {
        Op::ZExt | Op::SExt | Op::PtrToInt => {
            let ([x], [y]) = (r.parts(a, op)?, r.parts(b, op)?);
            let allowed = r.ty(x) == r.ty(y) && (op != Op::PtrToInt || is_plain_address(r, x, r.ty(a)));
            allowed.then(|| r.icmp(if op == Op::ZExt { predicate.unsigned() } else { predicate }, x, y))
        }
        Op::Add => {
            let [x, y] = r.parts(a, op)?;
            for (common, rest) in [(x, y), (y, x)] {
                if common == b && is_exact(r, a) {
                    return Some(r.icmp_with(predicate, rest, 0));
                }
                if let Some([p, q]) = r.parts(b, op).filter(|parts| parts.contains(&common))
                    && is_exact(r, a)
                    && is_exact(r, b)
                    && (!common.is_constant() || (r.has_one_use(a) && r.has_one_use(b)))
                {
                    return Some(r.icmp(predicate, rest, if p == common { q } else { p }));
                }
            }
            // One more than something smaller is still no greater.
            let strict = if predicate.is_signed() { Slt } else { Ult };
            (r.int(y) == Some(1) && matches!(predicate.unsigned(), Ule | Ugt) && r.decide(strict, x, b) == Some(true))
                .then(|| Value::bool(predicate.unsigned() == Ule))
        }
        Op::Sub => {
            let [x, y] = r.parts(a, op)?;
            (x == b && is_exact(r, a)).then(|| r.icmp_with(predicate.swapped(), y, 0))
        }
        _ if !matches!(predicate, Ult | Uge | Ule | Ugt) => None,
        Op::URem => (r.parts::<2>(a, op)?[1] == b).then(|| Value::bool(matches!(predicate, Ult | Ule))),
        Op::And | Op::LShr | Op::UDiv | Op::Intrinsic(Intrinsic::UMin | Intrinsic::USubSat) => {
            let bounds: [Value; 2] = r.parts(a, op)?;
            let bounds = &bounds[..1 + usize::from(op.is_commutative())];
            let below = if matches!(predicate, Ult | Uge) { Ult } else { Ule };
            bounds.iter().any(|&bound| r.decide(below, bound, b) == Some(true)).then(|| Value::bool(predicate == below))
        }
        _ => None,
    }
}

/// One comparison for the `and` or the `or` of two. Unless it is `eager`, `b` may be poison when `a` decides.
pub(super) fn merge(r: &mut Rewriter, op: Op, a: Value, b: Value, eager: bool) -> Option<Value> {
    let ((first, p, q), (second, s, t)) = (r.comparison(a)?, r.comparison(b)?);
    let both = op == Op::And;
    if let (Some((x, left)), Some((y, right))) = (tested_interval(r.m, r.f, a), tested_interval(r.m, r.f, b))
        && x == y
    {
        let (left, right) = if both { (left, right) } else { (left.complement()?, right.complement()?) };
        if let [part, None] = left.common_parts(right) {
            let wanted = if both { part } else { part.map_or(Some(Known::any(left.bits)), Known::complement) };
            return Some(test_interval(r, x, wanted));
        }
    }
    if let Some(second) = if (p, q) == (s, t) { Some(second) } else { ((p, q) == (t, s)).then(|| second.swapped()) } {
        let [left, right] = [first, second].map(|predicate| Relation::of(predicate).0);
        return match Relation(if both { left & right } else { left | right }) {
            Relation(0) => Some(Value::FALSE),
            Relation::ANY => Some(Value::TRUE),
            relation => relation.predicate().map(|predicate| r.icmp(predicate, p, q)),
        };
    }
    let all_zero = first == second && first == if both { Eq } else { Ne } && q == t && r.int(q) == Some(0);
    (all_zero && (eager || r.is_defined(s)) && r.has_one_use(a) && r.has_one_use(b)).then(|| {
        let either = r.binary(Op::Or, PLAIN, p, s);
        r.icmp(first, either, q)
    })
}
