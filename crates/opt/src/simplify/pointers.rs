//! Rules for address arithmetic.
//!
//! In the canonical form a `getelementptr` has one index, as wide as a pointer. A constant index counts bytes.

use landfall_ir::motion::may_load;
use landfall_ir::*;
use smallvec::SmallVec;

use super::{PLAIN, Rewriter};
use crate::memory::{constant_offset, split_offset};

/// The pointer, index and stride of a canonical `getelementptr`. One that gives its result a type is opaque.
fn step(r: &Rewriter, pointer: Value) -> Option<(Value, Value, u64)> {
    let gep = r.f.defined_by(pointer, Op::Gep)?;
    let data = &r.f[gep];
    let is_canonical = data.operand_count() == 2 && data.ty.is_pointer() && data.attachments == Attachments::NONE;
    (is_canonical && r.ty(r.f.arg(gep, 1)) == r.m.types.index_type(data.ty))
        .then(|| (r.f.arg(gep, 0), r.f.arg(gep, 1), r.m.types.size(data.element_type())))
}

fn gep_data(r: &Rewriter, ty: Type, flags: Flags, stride: u64) -> InstData {
    let element =
        if matches!(stride, 1 | 2 | 4 | 8) { Type::int(stride as u32 * 8) } else { r.m.types.array(Type::I8, stride) };
    InstData::new(Op::Gep, ty).with_flags(flags).with_element_type(element)
}

/// The promises of two steps that hold for their sum.
fn common_flags(a: Flags, b: Flags) -> Flags {
    if (a & b).contains(Flags::INBOUNDS) { a & b } else { a & b & Flags::NUW }
}

pub(super) fn simplify_gep(r: &mut Rewriter, inst: Inst) -> Option<Value> {
    let (m, data, base) = (r.m, r.f[inst], r.f.arg(inst, 0));
    let index_type = m.types.index_type(Some(data.ty).filter(|ty| ty.is_pointer())?);
    // Most are already a field of something that is not one.
    if let (Type::I8, &[_, index]) = (data.element_type(), r.f.operands(inst))
        && matches!(index.kind(), ValueKind::SmallInt(ty, offset) if ty == index_type && offset != 0)
        && r.op(base) != Some(Op::Gep)
    {
        return None;
    }
    if let Some(mut offset) = constant_offset(m, r.f, inst) {
        let (mut base, mut flags) = (base, data.flags);
        if offset == 0 {
            return Some(base);
        }
        if let Some((inner, index, 1)) = step(r, base)
            && let Some(earlier) = m.as_signed(index)
        {
            (flags, offset, base) = (common_flags(flags, r.flags(base)), offset.wrapping_add(earlier), inner);
        } else if data.element_type() == Type::I8 && r.ty(r.f.arg(inst, 1)) == index_type {
            return None;
        }
        return r.rewrite(inst, gep_data(r, data.ty, flags, 1), &[base, m.signed_int(index_type, offset)]);
    }
    match step(r, inst.into()) {
        Some((_, _, 0)) => Some(base),
        Some((_, index, stride)) => match data.element_type() {
            Type::I8 | Type::I16 | Type::I32 | Type::I64 => separate_constant(r, base, index, stride),
            ty if !matches!(stride, 1 | 2 | 4 | 8)
                && m.types.member(ty, 0) == Some(Type::I8)
                && ty.kind() == TypeKind::Array =>
            {
                separate_constant(r, base, index, stride)
            }
            _ => r.rewrite(inst, gep_data(r, data.ty, data.flags, stride), &[base, index]),
        },
        None => {
            let steps: SmallVec<[GepStep; 4]> = r.f.gep_steps(m, inst).collect();
            Some(steps.into_iter().fold(base, |pointer, step| {
                let (index, stride) = match step {
                    GepStep::Offset(0) => return pointer,
                    GepStep::Offset(offset) => (m.signed_int(index_type, offset), 1),
                    GepStep::Scaled { index, stride } => (r.resize(Op::SExt, index, index_type), stride),
                };
                r.build(gep_data(r, data.ty, data.flags, stride), &[pointer, index])
            }))
        }
    }
}

/// Makes `p[i + c]` an offset from `p[i]`, which neighbouring accesses share and alias analysis can tell apart.
fn separate_constant(r: &mut Rewriter, base: Value, index: Value, stride: u64) -> Option<Value> {
    let (ty, index_type) = (r.ty(base), r.ty(index));
    let extension = r.op(index).filter(|op| matches!(op, Op::SExt | Op::ZExt));
    let sum = extension.and_then(|op| r.parts(index, op)).map_or(index, |[sum]| sum);
    let [x, addend] = r.parts(sum, Op::Add).filter(|_| r.has_one_use(sum) && r.has_one_use(index))?;
    let is_signed =
        extension != Some(Op::ZExt) || (r.flags(index).contains(Flags::NNEG) && r.never_wraps(sum, Flags::NSW));
    let addend = if is_signed { r.m.as_signed(addend)? } else { r.int(addend)? as i64 };
    let offset = i32::try_from(addend.checked_mul(stride.try_into().ok()?)?).ok()?;
    if extension.is_some() && !r.never_wraps(sum, if is_signed { Flags::NSW } else { Flags::NUW }) {
        return None;
    }
    let x = r.cast(if is_signed { Op::SExt } else { Op::ZExt }, x, index_type);
    let element = r.build(gep_data(r, ty, PLAIN, stride), &[base, x]);
    Some(r.build(gep_data(r, ty, PLAIN, 1), &[element, r.m.signed_int(index_type, offset.into())]))
}

/// `pointer` as a number of bytes past `base`, if it is one step from there.
fn distance(r: &mut Rewriter, pointer: Value, base: Value) -> Option<Value> {
    let (_, index, stride) = step(r, pointer).filter(|step| step.0 == base)?;
    let promised = r.flags(pointer) & if stride <= i32::MAX as u64 { Flags::NUW | Flags::NUSW } else { PLAIN };
    Some(r.binary_with(Op::Mul, promised, index, stride))
}

/// The difference of two addresses that have one base.
pub(super) fn difference(r: &mut Rewriter, a: Value, b: Value) -> Option<Value> {
    let ([p], [q], ty) = (r.parts(a, Op::PtrToInt)?, r.parts(b, Op::PtrToInt)?, r.ty(a));
    if r.ty(p) != Type::PTR || r.ty(q) != Type::PTR || ty != r.m.types.index_type(Type::PTR) {
        return None;
    }
    let ((p, ahead), (q, behind)) = (split_offset(r.m, r.f, p), split_offset(r.m, r.f, q));
    let variable = if p == q {
        r.m.zero(ty)
    } else {
        distance(r, p, q).or_else(|| distance(r, q, p).map(|back| r.negate(back)))?
    };
    Some(r.binary_with(Op::Add, PLAIN, variable, ahead.wrapping_sub(behind) as u64))
}

pub(super) fn compare(r: &mut Rewriter, predicate: IntPredicate, a: Value, b: Value) -> Option<Value> {
    if predicate.is_signed() || r.ty(a) != Type::PTR {
        return None;
    }
    let index_type = r.m.types.index_type(Type::PTR);
    if let Some([address]) =
        r.parts(a, Op::IntToPtr).filter(|&[address]| b == Value::NULL && r.ty(address) == index_type)
    {
        return Some(r.icmp_with(predicate, address, 0));
    }
    let is_ordered = |r: &Rewriter, pointer| r.flags(pointer).contains(Flags::INBOUNDS);
    let zero = r.m.zero(index_type);
    let (first, second) = (step(r, a), step(r, b));
    let (x, y, stride, ordered) = match (first, second) {
        (Some((base, x, stride)), _) if base == b => (x, zero, stride, is_ordered(r, a)),
        (_, Some((base, y, stride))) if base == a => (zero, y, stride, is_ordered(r, b)),
        (Some((p, x, stride)), Some((q, y, other))) if p == q && stride == other => {
            (x, y, stride, is_ordered(r, a) && is_ordered(r, b))
        }
        _ => {
            return (predicate.is_equality() && are_apart(r, a, b)).then(|| Value::bool(predicate == IntPredicate::Ne));
        }
    };
    (stride > 0 && (ordered || (stride == 1 && predicate.is_equality()))).then(|| r.icmp(predicate.signed(), x, y))
}

/// Whether one pointer is inside a local, and the other inside something that was there before the function began.
fn are_apart(r: &Rewriter, a: Value, b: Value) -> bool {
    let is_in_local = |pointer: Value| {
        let (base, offset) = split_offset(r.m, r.f, pointer);
        let alloca = base.inst().filter(|&inst| r.f.is_static_alloca(r.m, inst));
        alloca.and_then(|alloca| r.f.alloca_size(r.m, alloca)).is_some_and(|size| (offset as u64) < size)
    };
    let is_in_global = |pointer: Value| {
        let variable = pointer.global().and_then(|global| r.m[global].variable());
        variable.is_some_and(|variable| r.m.types.size(variable.ty) > 0)
    };
    is_in_local(a) && is_in_global(b)
}

pub(super) fn simplify_load(r: &mut Rewriter, load: Inst) -> Option<Value> {
    let (m, data, pointer) = (r.m, r.f[load], r.f.arg(load, 0));
    if !data.is_plain_access() {
        return None;
    }
    if pointer.is_constant() {
        return constant_contents(m, m.split_constant_offset(pointer), data.ty);
    }
    // A choice between locals, as `std::min` makes, would keep them in memory.
    let [condition, a, b] = r.parts(pointer, Op::Select)?;
    let is_local = |arm| matches!(r.op(split_offset(m, r.f, arm).0), Some(Op::Alloca(_)));
    let is_safe = |arm| may_load(m, r.f, arm, data.ty, data.access().align, load);
    ((is_local(a) || is_local(b)) && is_safe(a) && is_safe(b)).then(|| {
        let [a, b] = [a, b].map(|arm| r.build(data.with_attachments(Attachments::NONE), &[arm]));
        r.select(condition, a, b)
    })
}

/// What a constant global holds at an offset.
pub fn constant_contents(m: &Module, (base, offset): (Value, i64), ty: Type) -> Option<Value> {
    let global = base.global()?;
    let variable = m[global].variable().filter(|variable| variable.constant && !variable.externally_initialized)?;
    let initializer = variable.initializer.filter(|_| !crate::program::infer::is_interposable(m, global))?;
    eval::load(m, initializer, offset.try_into().ok()?, ty)
}
