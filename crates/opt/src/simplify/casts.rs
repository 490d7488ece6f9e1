//! Rules for casts, and for `freeze`.

use landfall_ir::*;

use super::bitwise::demand;
use super::{PLAIN, Rewriter};

pub(super) fn simplify(r: &mut Rewriter, inst: Inst) -> Option<Value> {
    let (InstData { op, ty, flags, .. }, value) = (r.f[inst], r.f.arg(inst, 0));
    let (m, from) = (r.m, r.ty(value));
    if from == ty {
        return Some(value);
    }
    if m.types.is_non_integral(ty) || m.types.is_non_integral(from) {
        return None;
    }
    let keeps_size = m.types.bits(ty) == m.types.bits(from);
    match op {
        Op::Bitcast => r.parts(value, op).map(|[x]| r.cast(op, x, ty)),
        _ if ty.is_vector() => None,
        Op::Trunc => truncate(r, value, ty, flags),
        Op::ZExt | Op::SExt => extend(r, op, value, ty),
        Op::IntToPtr if keeps_size => r.parts(value, Op::PtrToInt).map(|[x]| x).filter(|&x| r.ty(x) == ty),
        Op::PtrToInt if keeps_size => r.parts(value, Op::IntToPtr).map(|[x]| r.resize(Op::ZExt, x, ty)),
        Op::PtrToInt => {
            let address = r.cast(op, value, Type::int(m.types.bits(from)));
            Some(r.resize(Op::ZExt, address, ty))
        }
        Op::FpTrunc => r.parts(value, Op::FpExt).map(|[x]| x).filter(|&x| r.ty(x) == ty),
        // The machine converts only signed numbers.
        Op::UiToFp if r.is_nonnegative(value) => Some(r.cast(Op::SiToFp, value, ty)),
        _ => None,
    }
}

fn truncate(r: &mut Rewriter, value: Value, ty: Type, flags: Flags) -> Option<Value> {
    let (op, bits) = (r.op(value)?, ty.int_bits()?);
    if matches!(op, Op::Trunc | Op::ZExt | Op::SExt) {
        let [x] = r.parts(value, op)?;
        return Some(r.resize(op, x, ty));
    }
    let is_above = |r: &Rewriter, part| r.shift(part, Op::Shl).is_some_and(|shift| shift.1 >= bits);
    if let Some([a, b]) = r.parts(value, Op::Or)
        && let Some((kept, _)) = [(a, b), (b, a)].into_iter().find(|pair| is_above(r, pair.1))
    {
        return Some(r.cast(Op::Trunc, kept, ty));
    }
    let known = r.known(value);
    if bits == 1 && known.is_some_and(|known| flags.contains(Flags::NUW) || known.ones() == 1) {
        return Some(r.icmp_with(IntPredicate::Ne, value, 0));
    }
    let source = if known.is_some() { demand(r, value, low_mask(bits)) } else { value };
    if source != value {
        return Some(r.cast(Op::Trunc, source, ty));
    }
    // The operation can be done in the narrow type, if that makes an extension needless.
    if matches!(op, Op::Add | Op::Sub | Op::Mul | Op::And | Op::Or | Op::Xor) && r.has_one_use(value) {
        let operands: [Value; 2] = r.parts(value, op)?;
        let was_narrow =
            |operand| [Op::ZExt, Op::SExt].iter().any(|&op| r.parts(operand, op).is_some_and(|[x]| r.ty(x) == ty));
        if operands.into_iter().any(was_narrow)
            && (bits >= 32 || operands.iter().all(|&x| x.is_constant() || was_narrow(x)))
        {
            let [a, b] = operands.map(|operand| r.cast(Op::Trunc, operand, ty));
            return Some(r.binary(op, PLAIN, a, b));
        }
    }
    None
}

fn extend(r: &mut Rewriter, op: Op, value: Value, ty: Type) -> Option<Value> {
    if op == Op::SExt && r.is_nonnegative(value) {
        return Some(r.build(InstData::new(Op::ZExt, ty).with_flags(Flags::NNEG), &[value]));
    }
    if let Some(inner @ (Op::ZExt | Op::SExt)) = r.op(value).filter(|&inner| inner == op || inner == Op::ZExt) {
        let [x] = r.parts(value, inner)?;
        return Some(r.cast(inner, x, ty));
    }
    let bits = r.ty(value).int_bits()?;
    // A truth value that was kept in a wider type.
    if let Some((IntPredicate::Ne, x, zero)) = r.comparison(value)
        && op == Op::ZExt
        && r.int(zero) == Some(0)
        && r.known(x)?.ones() == 1
    {
        return Some(r.resize(op, x, ty));
    }
    let [x] = r.parts(value, Op::Trunc)?;
    let fits = r.flags(value).contains(if op == Op::ZExt { Flags::NUW } else { Flags::NSW })
        || r.known(x).is_some_and(|known| match op {
            Op::ZExt => known.unsigned().1 <= low_mask(bits),
            _ => [known.signed().0, known.signed().1].iter().all(|&end| sign_extend(end as u64, bits) == end),
        });
    if fits {
        return Some(r.resize(op, x, ty));
    }
    (op == Op::ZExt && r.ty(x) == ty && bits <= 64).then(|| r.binary_with(Op::And, PLAIN, x, low_mask(bits)))
}

pub(super) fn simplify_freeze(r: &mut Rewriter, inst: Inst) -> Option<Value> {
    let value = r.f.arg(inst, 0);
    if r.m.is_undefined(value) { Some(r.m.zero(r.f[inst].ty)) } else { r.is_defined(value).then_some(value) }
}
