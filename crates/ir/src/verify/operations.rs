//! The types of every operation but calls. Constant expressions obey the same rules as instructions.

use super::values::Values;
use super::{Site, broken};
use crate::*;

#[inline]
pub(super) fn check(site: Site, values: &mut Values) -> Result<()> {
    let Site { m, f, data, operands, types, .. } = site;
    let name = || data.op.mnemonic();
    let result = match (data.op, types) {
        (Op::Load, &[pointer]) => {
            check_access(site, pointer, data.ty)?;
            data.ty
        }
        (Op::Store, &[pointer, value]) => {
            check_access(site, pointer, value)?;
            Type::VOID
        }
        (Op::AtomicRmw(_), &[pointer, value]) => {
            check_access(site, pointer, value)?;
            value
        }
        (Op::CmpXchg, &[pointer, expected, new]) => {
            require_same(m, data.op, expected, new)?;
            check_access(site, pointer, new)?;
            m.types.structure(&[new, Type::I1])
        }
        (Op::Fence, []) => {
            let orders = data.access().ordering >= Ordering::Acquire;
            require!(orders, "a fence must be `acquire`, `release`, `acq_rel` or `seq_cst`");
            Type::VOID
        }
        (Op::Gep, _) => {
            values.memory_type(m, data.element_type(), "`getelementptr`")?;
            return check_gep(m, data.element_type(), data.ty, operands, types);
        }
        (Op::Alloca(_), &[count]) => {
            values.memory_type(m, data.element_type(), "`alloca`")?;
            require!(count.is_int(), "the count of an `alloca` must be an integer, not `{}`", m.show(count));
            require!(data.ty == Type::PTR, "an `alloca` outside address space 0 is not supported");
            data.ty
        }
        (Op::VaArg, &[list]) => {
            require!(list.is_pointer(), "`va_arg` needs a pointer, not `{}`", m.show(list));
            values.memory_type(m, data.ty, "`va_arg`")?;
            data.ty
        }
        (Op::Phi, _) => {
            require!(m.types.is_sized(data.ty), "a phi cannot have the type `{}`", m.show(data.ty));
            types.iter().try_for_each(|&ty| require_same(m, Op::Phi, data.ty, ty))?;
            data.ty
        }
        (Op::Ret, [] | [_]) => {
            let given = types.first().copied().unwrap_or(Type::VOID);
            let wanted = m.types.function_type(m.signature_of(f.id).ty).result;
            require!(given == wanted, "this function returns `{}`, not `{}`", m.show(wanted), m.show(given));
            Type::VOID
        }
        (Op::Branch, &[condition]) => {
            require!(condition == Type::I1, "a branch's condition must be `i1`, not `{}`", m.show(condition));
            Type::VOID
        }
        (Op::Switch, &[ty, ..]) => {
            check_switch(site, ty, &mut values.cases)?;
            Type::VOID
        }
        (Op::IndirectBr, &[address]) => {
            require!(address.is_pointer(), "`indirectbr` needs a pointer, not `{}`", m.show(address));
            Type::VOID
        }
        (Op::LandingPad, _) => data.ty,
        (Op::CatchPad | Op::CleanupPad, [Type::TOKEN, ..]) | (Op::CatchSwitch, [Type::TOKEN]) => Type::TOKEN,
        (Op::Jump | Op::Unreachable, []) | (Op::Resume, [_]) | (Op::CatchRet | Op::CleanupRet, [Type::TOKEN]) => {
            Type::VOID
        }
        _ => return check_pure(m, data.op, data.ty, operands, types),
    };
    require!(data.ty == result, "this `{}` gives `{}`, not `{}`", name(), m.show(result), m.show(data.ty));
    Ok(())
}

#[inline]
fn require_same(m: &Module, op: Op, a: Type, b: Type) -> Result<()> {
    require!(a == b, "`{}` needs operands of one type, not `{}` and `{}`", op.mnemonic(), m.show(a), m.show(b));
    Ok(())
}

/// Checks an operation that a constant expression may be too, but for `getelementptr`.
pub(super) fn check_pure(m: &Module, op: Op, ty: Type, operands: &[Value], types: &[Type]) -> Result<()> {
    let need = |holds: bool, what: &str, found: Type| {
        require!(holds, "`{}` needs {what}, not `{}`", op.mnemonic(), m.show(found));
        Ok(())
    };
    let result = match (op, types) {
        (Op::ICmp(_), &[a, b]) => {
            require_same(m, op, a, b)?;
            need(a.scalar().is_int() || a.scalar().is_pointer(), "integers or pointers", a)?;
            a.with_scalar(Type::I1)
        }
        (Op::FCmp(_), &[a, b]) => {
            require_same(m, op, a, b)?;
            need(a.scalar().is_float(), "floating-point numbers", a)?;
            a.with_scalar(Type::I1)
        }
        (_, &[a, b]) if op.is_int_binary() => {
            require_same(m, op, a, b)?;
            need(a.scalar().is_int(), "integers", a)?;
            a
        }
        (_, &[from]) if op.is_cast() => {
            let (name, valid) = (op.mnemonic(), is_valid_cast(m, op, from, ty));
            require!(valid, "`{name}` cannot convert `{}` to `{}`", m.show(from), m.show(ty));
            ty
        }
        (_, &[a, b]) if op.is_float_binary() => {
            require_same(m, op, a, b)?;
            need(a.scalar().is_float(), "floating-point numbers", a)?;
            a
        }
        (Op::FNeg, &[a]) => need(a.scalar().is_float(), "a floating-point number", a).map(|()| a)?,
        (Op::Freeze, &[a]) => need(m.types.is_sized(a), "a value that has a size", a).map(|()| a)?,
        (Op::Select, &[condition, a, b]) => {
            require_same(m, op, a, b)?;
            need(m.types.is_sized(a), "values that have a size", a)?;
            need(condition == Type::I1 || condition == a.with_scalar(Type::I1), "an `i1` for each lane", condition)?;
            a
        }
        (Op::ExtractValue, &[aggregate, _, ..]) => member_at(m, aggregate, &operands[1..])?,
        (Op::InsertValue, &[aggregate, given, _, ..]) => {
            let member = member_at(m, aggregate, &operands[2..])?;
            require!(member == given, "this member has the type `{}`, not `{}`", m.show(member), m.show(given));
            aggregate
        }
        (Op::ExtractElement, &[vector, index]) => {
            need(vector.is_vector(), "a vector", vector)?;
            need(index.is_int(), "an integer for an index", index)?;
            vector.scalar()
        }
        (Op::InsertElement, &[vector, element, index]) => {
            need(vector.is_vector(), "a vector", vector)?;
            need(element == vector.scalar(), "an element of its vector's type", element)?;
            need(index.is_int(), "an integer for an index", index)?;
            vector
        }
        (Op::ShuffleVector, &[a, b, mask]) => {
            require_same(m, op, a, b)?;
            need(a.is_vector(), "vectors", a)?;
            need(mask.is_vector() && mask.scalar() == Type::I32, "a vector of `i32` for a mask", mask)?;
            let chooses = |lane| m.is_undefined(lane) || m.as_int(lane).is_some_and(|n| n < 2 * u64::from(a.lanes()));
            let valid = (0..mask.lanes()).all(|index| m.member(operands[2], index.into()).is_some_and(chooses));
            require!(valid, "each lane of a shuffle's mask must be `poison` or a constant below {}", 2 * a.lanes());
            mask.with_scalar(a.scalar())
        }
        _ => {
            let types: Vec<String> = types.iter().map(|&ty| m.show(ty)).collect();
            return Err(broken(format_args!("`{}` cannot take ({})", op.mnemonic(), types.join(", "))));
        }
    };
    require!(ty == result, "this `{}` gives `{}`, not `{}`", op.mnemonic(), m.show(result), m.show(ty));
    Ok(())
}

/// Whether both are scalars, or both are vectors of one length.
pub(super) fn same_shape(a: Type, b: Type) -> bool {
    a.is_vector() == b.is_vector() && a.lanes() == b.lanes()
}

fn is_valid_cast(m: &Module, op: Op, from: Type, to: Type) -> bool {
    use TypeKind::*;
    let lane_by_lane = match (op, from.scalar().kind(), to.scalar().kind()) {
        (Op::Trunc, Int(from), Int(to)) => from > to,
        (Op::ZExt | Op::SExt, Int(from), Int(to)) => from < to,
        (Op::FpTrunc, Float(from), Float(to)) => from.bits() > to.bits(),
        (Op::FpExt, Float(from), Float(to)) => from.bits() < to.bits(),
        (Op::FpToUi | Op::FpToSi, Float(_), Int(_)) | (Op::UiToFp | Op::SiToFp, Int(_), Float(_)) => true,
        (Op::PtrToInt, Pointer(_), Int(_)) | (Op::IntToPtr, Int(_), Pointer(_)) => true,
        (Op::PtrToAddr, Pointer(_), Int(_)) => to.scalar() == m.types.index_type(from),
        (Op::AddrSpaceCast, Pointer(from), Pointer(to)) => from != to,
        (Op::Bitcast, Pointer(a), Pointer(b)) => return a == b && from.lanes() == to.lanes(),
        (Op::Bitcast, Int(_) | Float(_), Int(_) | Float(_)) => return m.types.bits(from) == m.types.bits(to),
        _ => false,
    };
    lane_by_lane && same_shape(from, to)
}

fn member_at(m: &Module, aggregate: Type, indices: &[Value]) -> Result<Type> {
    indices.iter().try_fold(aggregate, |ty, &index| {
        let index = m.as_int(index).filter(|&index| ty.is_aggregate() && index < m.types.member_count(ty));
        let member = index.and_then(|index| m.types.member(ty, index));
        member.ok_or_else(|| broken(format_args!("`{}` has no member at this index", m.show(ty))))
    })
}

#[inline]
pub(super) fn check_gep(m: &Module, source: Type, ty: Type, operands: &[Value], types: &[Type]) -> Result<()> {
    let base = types.first().copied().unwrap_or(Type::VOID);
    require!(base.scalar().is_pointer(), "`getelementptr` needs a pointer, not `{}`", m.show(base));
    let (mut shape, mut current) = (base, source);
    for (position, (&index, &index_type)) in operands.iter().zip(types).enumerate().skip(1) {
        require!(index_type.scalar().is_int(), "an index must be an integer, not `{}`", m.show(index_type));
        if index_type.is_vector() {
            require!(!shape.is_vector() || same_shape(shape, index_type), "these vectors differ in length");
            shape = index_type;
        }
        if position == 1 {
            continue;
        }
        let mut field = 0;
        if current.kind() == TypeKind::Struct {
            let known = m.as_int(index).or_else(|| m.as_int(m.as_splat(index)?));
            require!(known.is_some() && index_type.scalar() == Type::I32, "a field's index must be an `i32` constant");
            field = known.unwrap_or(0);
        }
        let member = m.types.member(current, field);
        current = member.ok_or_else(|| broken(format_args!("`{}` has no member at this index", m.show(current))))?;
    }
    require!(
        ty.scalar() == base.scalar() && same_shape(ty, shape),
        "this `getelementptr` cannot give `{}`",
        m.show(ty)
    );
    Ok(())
}

#[inline]
fn check_access(site: Site, pointer: Type, value: Type) -> Result<()> {
    let Site { m, data, .. } = site;
    let name = || data.op.mnemonic();
    require!(pointer.is_pointer(), "`{}` needs a pointer, not `{}`", name(), m.show(pointer));
    require!(m.types.is_sized(value), "`{}` needs a type that has a size, not `{}`", name(), m.show(value));
    if matches!(data.op, Op::Load | Op::Store) && data.is_plain_access() { Ok(()) } else { check_atomic(site, value) }
}

fn check_atomic(Site { m, data, .. }: Site, ty: Type) -> Result<()> {
    use Ordering::*;
    use RmwOp::*;
    let Access { ordering, failure, .. } = data.access();
    let name = data.op.mnemonic();
    let (valid_ordering, valid_type) = match data.op {
        Op::Load | Op::Store if ordering == NotAtomic => return Ok(()),
        Op::Load => (!matches!(ordering, Release | AcqRel), !ty.is_aggregate()),
        Op::Store => (!matches!(ordering, Acquire | AcqRel), !ty.is_aggregate()),
        Op::AtomicRmw(Xchg) => (ordering >= Monotonic, ty.is_scalar()),
        Op::AtomicRmw(FAdd | FSub | FMax | FMin | FMaximum | FMinimum) => {
            (ordering >= Monotonic, ty.scalar().is_float())
        }
        Op::AtomicRmw(_) => (ordering >= Monotonic, ty.is_int()),
        _ => {
            let valid = matches!(failure, Monotonic | Acquire | SeqCst);
            require!(valid, "a `cmpxchg` that fails cannot be `{}`", failure.keyword());
            (ordering >= Monotonic, ty.is_int() || ty.is_pointer())
        }
    };
    require!(valid_ordering, "`{name}` cannot be `{}`", ordering.keyword());
    require!(valid_type, "this atomic `{name}` cannot work on `{}`", m.show(ty));
    let bits = m.types.bits(ty);
    require!(bits >= 8 && bits.is_power_of_two(), "an atomic access must be of a power of two bytes, not {bits} bits");
    Ok(())
}

fn check_switch(Site { m, operands, types, .. }: Site, ty: Type, cases: &mut Vec<u32>) -> Result<()> {
    require!(ty.is_int(), "`switch` needs an integer, not `{}`", m.show(ty));
    cases.clear();
    for (&case, &case_type) in operands.iter().zip(types).skip(1) {
        let known = m.as_int(case).is_some() || matches!(m.constant_kind(case), Some(ConstantKind::WideInt(_)));
        require!(known && case_type == ty, "each case of this `switch` must be a number of type `{}`", m.show(ty));
        cases.push(case.0);
    }
    cases.sort_unstable();
    require!(cases.windows(2).all(|pair| pair[0] != pair[1]), "two cases of this `switch` have the same value");
    Ok(())
}
