//! Rules for taking members out of structures and vectors, and putting them in.

use landfall_ir::*;
use smallvec::SmallVec;

use super::{PLAIN, Rewriter, phis};

/// How far back a chain of insertions is followed.
const LONGEST_CHAIN: usize = 32;

pub(super) fn simplify(r: &mut Rewriter, inst: Inst) -> Option<Value> {
    match r.f[inst].op {
        Op::ExtractValue => extract_value(r, inst),
        Op::InsertValue => rebuilt(r, inst),
        _ => extract_element(r, inst),
    }
}

enum Found {
    Member(Value),
    /// The aggregate that it is still in, and how many of the indices lead to that.
    Within(Value, usize),
}

fn find(r: &Rewriter, mut aggregate: Value, path: &[Value]) -> Found {
    let mut used = 0;
    for _ in 0..LONGEST_CHAIN {
        let rest = &path[used..];
        let Some(&index) = rest.first() else { return Found::Member(aggregate) };
        if let Some(member) = r.int(index).and_then(|index| r.m.member(aggregate, index)) {
            (aggregate, used) = (member, used + 1);
            continue;
        }
        let Some(insert) = r.f.defined_by(aggregate, Op::InsertValue) else { break };
        let place = &r.f.operands(insert)[2..];
        if rest.starts_with(place) {
            (aggregate, used) = (r.f.arg(insert, 1), used + place.len());
        } else if place.starts_with(rest) {
            break;
        } else {
            aggregate = r.f.arg(insert, 0);
        }
    }
    if used == path.len() { Found::Member(aggregate) } else { Found::Within(aggregate, used) }
}

fn extract_value(r: &mut Rewriter, inst: Inst) -> Option<Value> {
    let (data, mut operands) = (r.f[inst], r.args(inst));
    match find(r, operands[0], &operands[1..]) {
        Found::Member(member) => return Some(member),
        Found::Within(aggregate, used) if aggregate != operands[0] => {
            operands[used] = aggregate;
            return r.rewrite(inst, data, &operands[used..]);
        }
        Found::Within(..) => {}
    }
    let source = operands[0].inst()?;
    match r.f[source].op {
        Op::Phi => {
            let member = |aggregate| {
                if let Found::Member(member) = find(r, aggregate, &operands[1..]) { Some(member) } else { None }
            };
            let members: SmallVec<[Value; 4]> = r.f.args(source).map(member).collect::<Option<_>>()?;
            Some(phis::copy_with(r, source, data.ty, &members))
        }
        Op::Select => {
            let [condition, a, b] = r.f.first_args(source);
            let [Found::Member(a), Found::Member(b)] = [a, b].map(|arm| find(r, arm, &operands[1..])) else {
                return None;
            };
            Some(r.select(condition, a, b))
        }
        Op::Intrinsic(kind) => checked_arithmetic(r, source, kind, r.m.is_zero(operands[1])),
        _ => None,
    }
}

/// The result, or else the overflow flag, of an operation that reports overflow.
fn checked_arithmetic(r: &mut Rewriter, inst: Inst, kind: Intrinsic, wants_result: bool) -> Option<Value> {
    use Intrinsic::*;
    let (op, flag) = match kind {
        UAddWithOverflow => (Op::Add, Flags::NUW),
        SAddWithOverflow => (Op::Add, Flags::NSW),
        USubWithOverflow => (Op::Sub, Flags::NUW),
        SSubWithOverflow => (Op::Sub, Flags::NSW),
        UMulWithOverflow => (Op::Mul, Flags::NUW),
        SMulWithOverflow => (Op::Mul, Flags::NSW),
        _ => return None,
    };
    let [a, b] = r.f.first_args(inst);
    let mask = r.known(a)?.mask();
    if r.cannot_wrap(op, a, b, flag) {
        return Some(if wants_result { r.binary(op, flag, a, b) } else { Value::FALSE });
    }
    // These are as cheap apart, and other rules can then see through them.
    let (predicate, bound) = match (kind, r.int(b)) {
        (USubWithOverflow, _) => (IntPredicate::Ult, b),
        (UAddWithOverflow, Some(addend)) => (IntPredicate::Ugt, r.m.int(r.ty(a), mask - addend)),
        (UMulWithOverflow, Some(factor @ 1..)) => (IntPredicate::Ugt, r.m.int(r.ty(a), mask / factor)),
        _ if r.has_one_use(inst.into()) && wants_result => return Some(r.binary(op, PLAIN, a, b)),
        _ => return None,
    };
    Some(if wants_result { r.binary(op, PLAIN, a, b) } else { r.icmp(predicate, a, bound) })
}

/// A pair that is put together from the two members of another is that other.
fn rebuilt(r: &mut Rewriter, inst: Inst) -> Option<Value> {
    let ty = r.f[inst].ty;
    let source = |index: u64| {
        let index = r.m.int(Type::I32, index);
        let Found::Member(member) = find(r, inst.into(), &[index]) else { return None };
        let extract =
            r.f.defined_by(member, Op::ExtractValue).filter(|&extract| r.f.operands(extract)[1..] == [index])?;
        Some(r.f.arg(extract, 0)).filter(|&source| r.ty(source) == ty)
    };
    source(0).filter(|&first| r.m.types.member_count(ty) == 2 && source(1) == Some(first))
}

fn extract_element(r: &mut Rewriter, inst: Inst) -> Option<Value> {
    let [mut vector, index] = r.f.first_args(inst);
    let lane = r.int(index)?;
    for _ in 0..LONGEST_CHAIN {
        let Some([older, element, place]) = r.parts(vector, Op::InsertElement) else { break };
        if r.int(place)? == lane {
            return Some(element);
        }
        vector = older;
    }
    (vector != r.f.arg(inst, 0)).then(|| r.build(r.f[inst], &[vector, index]))
}
