//! Rules for intrinsics, and for calls of the C library.

use Intrinsic::*;
use landfall_ir::*;

use super::pointers::constant_contents;
use super::{PLAIN, Rewriter};
use crate::bits::repeat_byte;
use crate::program::infer::is_interposable;
use crate::program::library::library_name;

pub(super) fn simplify_intrinsic(r: &mut Rewriter, inst: Inst, kind: Intrinsic) -> Option<Value> {
    let a = r.f.args(inst).next()?;
    match kind {
        UMin | UMax | SMin | SMax if r.f[inst].ty.is_int() => {
            use IntPredicate::*;
            let b = r.f.arg(inst, 1);
            let wins = match kind {
                UMin => Ule,
                UMax => Uge,
                SMin => Sle,
                _ => Sge,
            };
            let absorbs = |a, b| r.parts::<2>(a, Op::Intrinsic(kind)).is_some_and(|parts| parts.contains(&b));
            [(a, b), (b, a)]
                .into_iter()
                .find(|&(a, b)| r.decide(wins, a, b) == Some(true) || absorbs(a, b))
                .map(|pair| pair.0)
        }
        UAddSat | USubSat | SAddSat | SSubSat if r.f[inst].ty.is_int() => {
            let op = if matches!(kind, UAddSat | SAddSat) { Op::Add } else { Op::Sub };
            let (b, flag) = (r.f.arg(inst, 1), if matches!(kind, UAddSat | USubSat) { Flags::NUW } else { Flags::NSW });
            r.cannot_wrap(op, a, b, flag).then(|| r.binary(op, flag, a, b))
        }
        Abs => r.is_nonnegative(a).then_some(a),
        Ctlz | Cttz if r.f.arg(inst, 1) == Value::FALSE && !r.known(a)?.admits(0) => {
            r.rewrite(inst, r.f[inst], &[a, Value::TRUE])
        }
        BSwap | BitReverse => r.parts(a, Op::Intrinsic(kind)).map(|[x]| x),
        FShl | FShr if r.m.is_zero(r.f.arg(inst, 2)) => Some(r.f.arg(inst, usize::from(kind == FShr))),
        IsConstant => (a.is_constant() && !r.ty(a).is_pointer()).then_some(Value::TRUE),
        Assume | Guard if a == Value::TRUE => {
            let is_idle = |operands: std::ops::Range<usize>| {
                operands.len() == 1 && r.known(r.f.arg(inst, operands.start)).is_some_and(|known| !known.admits(0))
            };
            let site = r.f.call_site(r.m, inst);
            (kind == Guard || site.bundles().all(|(tag, operands)| &r.m[tag] == b"nonnull" && is_idle(operands)))
                .then_some(Value::NONE)
        }
        MemCpy | MemMove | MemSet if r.f.arg(inst, 3) == Value::FALSE => transfer(r, inst, kind),
        _ => None,
    }
}

fn transfer(r: &mut Rewriter, inst: Inst, kind: Intrinsic) -> Option<Value> {
    let (m, [to, from, length]) = (r.m, r.f.first_args(inst));
    let length = r.int(length);
    if length == Some(0) || to == from || m.is_undefined(from) {
        return Some(Value::NONE);
    }
    // In a module with references for a collector, an integer must never stand for one.
    let length =
        length.filter(|&length| length.is_power_of_two() && length <= 8 && m.types.layout.non_integral.is_empty())?;
    let (ty, site) = (Type::int(length as u32 * 8), r.f.call_site(m, inst));
    let [to_align, from_align] = [0, 1].map(|index| site.param_align(index));
    Some(r.with_builder(inst, |b| {
        let value = if kind == MemSet { repeat_byte(b, from, ty) } else { b.load(ty, from, from_align) };
        b.store(to, value, to_align);
        Value::NONE
    }))
}

pub(super) fn simplify_call(r: &mut Rewriter, call: Inst) -> Option<Value> {
    let (m, callee) = (r.m, r.f.callee(call).global()?);
    if let GlobalKind::Alias { target, .. } = m[callee].kind {
        // The target may be in a group that the linker drops, unless it is local or in none.
        let function =
            target.global().filter(|&function| m[function].function().is_some() && !is_interposable(m, function))?;
        if is_interposable(m, callee) || (m[function].comdat.is_some() && m[function].linkage.is_local()) {
            return None;
        }
        r.f.set_arg(call, r.f[call].operand_count() - 1, target);
        return Some(call.into());
    }
    let site = r.f.call_site(m, call);
    if r.f[call].op != Op::Call || site.target.is_none() || site.has(Attr::NoBuiltin) || r.is_forced_tail_call(call) {
        return None;
    }
    let name =
        library_name(m, callee).filter(|_| m.string_attr(m.signature_of(r.f.id).function, "no-builtins").is_none())?;
    let ty = r.f[call].ty;
    match (name, &site.args().collect::<smallvec::SmallVec<[_; 4]>>()[..]) {
        ("strlen", &[text]) => {
            let (base, start) = m.split_constant_offset(text);
            let byte = |offset| r.int(constant_contents(m, (base, start + offset), Type::I8)?);
            let end = (0..1 << 16).map(byte).position(|byte| byte.is_none_or(|byte| byte == 0))?;
            byte(end as i64).map(|_| m.int(ty, end as u64))
        }
        ("memcmp" | "bcmp", &[a, b, length]) if a == b || m.is_zero(length) => Some(m.zero(ty)),
        ("memcmp" | "bcmp", &[a, b, length]) if r.int(length) == Some(1) => {
            let byte = InstData::new(Op::Load, Type::I8).with_access(Access::plain(Align::ONE));
            let [a, b] = [a, b].map(|pointer| {
                let byte = r.build(byte, &[pointer]);
                r.cast(Op::ZExt, byte, ty)
            });
            Some(r.binary(Op::Sub, PLAIN, a, b))
        }
        ("free", &[Value::NULL]) => Some(Value::NONE),
        _ => None,
    }
}
