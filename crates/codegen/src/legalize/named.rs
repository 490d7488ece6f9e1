//! Intrinsics that are called by name. No verifier knows their types, so each rule checks its own and returns `None` if
//! they are wrong.

use landfall_ir::*;

use super::intrinsics::read_cycle_counter;
use super::rewriter::{Operation, Rewriter, TypeList, Values};
use super::vector;

/// A call of an intrinsic that is not in the table, or an `invoke` of one that is.
pub fn call(r: &mut Rewriter, operation: &Operation) -> Result<()> {
    let (&callee, args) = operation.args.split_last().expect("a call has a callee");
    let name = String::from_utf8_lossy(r.m.callee_name(callee).unwrap_or_default());
    let args = &args[..r.f.call_site(r.m, operation.inst).arg_count()];
    let result = match &*name {
        "llvm.donothing" | "llvm.sideeffect" if operation.op == Op::Invoke => {
            let block = r.block();
            let normal = r.f.successors(block)[0];
            r.f.keep_only_edge(block, Some(normal));
            return Ok(());
        }
        _ if operation.op != Op::Call => None,
        "llvm.x86.addcarry.32" | "llvm.x86.addcarry.64" => with_carry(r, Op::Add, operation.ty, args),
        "llvm.x86.subborrow.32" | "llvm.x86.subborrow.64" => with_carry(r, Op::Sub, operation.ty, args),
        "llvm.x86.rdtsc" if operation.ty == Type::I64 => Some(read_cycle_counter(r)),
        _ if let Some(name) = name.strip_prefix("llvm.x86.") => vector::x86_intrinsic(r, name, operation.ty, args),
        _ if let Some(name) = name.strip_prefix("llvm.experimental.constrained.") => {
            constrained(r, name, operation.ty, args)
        }
        _ => other(r, name.trim_start_matches("llvm."), operation.ty, args),
    };
    let result = result.ok_or_else(|| r.unsupported(&format!("this use of the intrinsic `{name}`")))?;
    r.finish(operation.inst, result);
    Ok(())
}

/// An operation that obeys the dynamic rounding mode. Nothing after legalization folds or reorders floating point.
fn constrained(r: &mut Rewriter, name: &str, ty: Type, args: &[Value]) -> Option<Value> {
    use Op::*;
    let m = r.m;
    let name = name.split('.').next()?;
    let values: Values = args.iter().copied().filter(|&arg| r.ty(arg) != Type::METADATA).collect();
    let types: TypeList = values.iter().map(|&value| r.ty(value)).collect();
    let plain = [FAdd, FSub, FMul, FDiv, FRem, FpTrunc, FpExt, FpToSi, FpToUi, SiToFp, UiToFp];
    let op = match name {
        "fcmp" | "fcmps" => match m.constant_kind(*args.get(2)?)? {
            ConstantKind::Metadata(Metadata::String(text)) => FCmp(FloatPredicate::from_keyword(&m[*text])?),
            _ => return None,
        },
        _ if let Some(&op) = plain.iter().find(|op| op.mnemonic() == name) => op,
        _ => Intrinsic(self::Intrinsic::from_name(format!("llvm.{name}").as_bytes())?),
    };
    let is_float = |ty: Type| ty.scalar().is_float();
    let is_well_typed = match (op, &types[..]) {
        (_, types) if types.iter().any(|operand| operand.lanes() != ty.lanes()) => false,
        (FCmp(_), &[a, b]) => a == b && is_float(a) && ty.scalar() == Type::I1,
        (FpExt | FpTrunc, &[from]) => {
            is_float(from) && is_float(ty) && (m.types.bits(from) < m.types.bits(ty)) == (op == FpExt)
        }
        (FpToSi | FpToUi, &[from]) => is_float(from) && ty.scalar().is_int(),
        (SiToFp | UiToFp, &[from]) => from.scalar().is_int() && is_float(ty),
        (Intrinsic(intrinsic), &[first, ref rest @ ..]) => match intrinsic.pattern() {
            "int <- float" => is_float(first) && ty.scalar().is_int() && rest.is_empty(),
            "float <- $0, int" => is_float(ty) && first == ty && matches!(rest, [int] if int.scalar().is_int()),
            pattern if pattern.starts_with("float <-") => {
                is_float(ty)
                    && types.iter().all(|&operand| operand == ty)
                    && pattern.matches('$').count() == types.len()
            }
            _ => false,
        },
        (_, types) => op.is_float_binary() && is_float(ty) && types == [ty, ty],
    };
    is_well_typed.then(|| r.op(op, ty, &values))
}

/// `_addcarry_u64` and its kin: a carry in, two numbers, and a carry out beside their sum or difference.
fn with_carry(r: &mut Rewriter, op: Op, ty: Type, args: &[Value]) -> Option<Value> {
    let &[carry, a, b] = args else { return None };
    let narrow = r.ty(a);
    let is_well_typed = matches!(narrow, Type::I32 | Type::I64) && [r.ty(carry), r.ty(b)] == [Type::I8, narrow];
    if !is_well_typed || ty != r.m.types.structure(&[Type::I8, narrow]) {
        return None;
    }
    let (bits, carry) = (r.bits(a), r.icmp_imm(IntPredicate::Ne, carry, 0));
    let [a, b, carry] = [a, b, carry].map(|value| r.resize_unsigned(value, Type::int(2 * bits)));
    let partial = r.binary(op, a, b);
    let total = r.binary(op, partial, carry);
    let upper = r.binary_imm(Op::LShr, total, bits.into());
    let (upper, result) = (r.resize_unsigned(upper, Type::I8), r.resize_unsigned(total, narrow));
    let carry = r.binary_imm(Op::And, upper, 1);
    Some(r.pair(ty, carry, result))
}

/// What LLVM's vectorizers and sanitizers leave for the back end.
fn other(r: &mut Rewriter, name: &str, ty: Type, args: &[Value]) -> Option<Value> {
    let is = |wanted: &str| name.strip_prefix(wanted).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'));
    let types: TypeList = args.iter().map(|&arg| r.ty(arg)).collect();
    let is_mask = |ty: Type| ty.is_vector() && ty.scalar() == Type::I1;
    Some(match types[..] {
        [_] if (is("allow.ubsan.check") || is("allow.runtime.check")) && ty == Type::I1 => Value::TRUE,
        [] if is("stepvector") && ty.is_vector() && ty.scalar().is_int() => vector::lane_numbers(r.m, ty),
        [base, limit] if is("get.active.lane.mask") && base == limit && base.is_int() && is_mask(ty) => {
            let numbers = Type::try_vector(base, ty.lanes(), false)?;
            let room = r.intrinsic(Intrinsic::USubSat, base, &[args[1], args[0]]);
            let (numbers, room) = (vector::lane_numbers(r.m, numbers), vector::splat(r, room, numbers));
            r.icmp(IntPredicate::Ult, numbers, room)
        }
        [lanes, _] if is("experimental.cttz.elts") && lanes.is_vector() && lanes.scalar().is_int() && ty.is_int() => {
            let nonzero = if is_mask(lanes) { args[0] } else { r.icmp_imm(IntPredicate::Ne, args[0], 0) };
            let count = count_clear_lanes(r, Intrinsic::Cttz, nonzero);
            r.resize_unsigned(count, ty)
        }
        [lanes, mask, otherwise]
            if is("experimental.vector.extract.last.active")
                && is_mask(mask)
                && lanes.with_scalar(Type::I1) == mask
                && [lanes.scalar(), otherwise] == [ty; 2] =>
        {
            let clear = count_clear_lanes(r, Intrinsic::Ctlz, args[1]);
            let last = r.binary(Op::Sub, r.constant(clear, i64::from(mask.lanes()) - 1), clear);
            let (lane, none) = (r.op(Op::ExtractElement, ty, &[args[0], last]), r.is_negative(last));
            r.select(none, args[2], lane)
        }
        [a, b] if is("vector.interleave2") && a == b && a.is_vector() && is_half_of(a, ty) => {
            vector::pick(r, args[0], args[1], (0..ty.lanes()).map(|lane| lane / 2 + lane % 2 * a.lanes()))
        }
        [whole] if is("vector.deinterleave2") => {
            let half = r.m.types.member(ty, 0).filter(|&half| half.is_vector() && is_half_of(half, whole))?;
            if ty != r.m.types.structure(&[half; 2]) {
                return None;
            }
            let [even, odd] = [0, 1].map(|first| vector::pick(r, args[0], args[0], (first..whole.lanes()).step_by(2)));
            r.pair(ty, even, odd)
        }
        _ => return None,
    })
}

fn is_half_of(half: Type, whole: Type) -> bool {
    half.scalar() == whole.scalar() && 2 * half.lanes() == whole.lanes()
}

/// How many lanes at one end of a mask are false, as an `i32`.
fn count_clear_lanes(r: &mut Rewriter, scan: Intrinsic, mask: Value) -> Value {
    let ty = Type::int(r.ty(mask).lanes());
    let bits = r.bitcast(mask, ty);
    let count = r.intrinsic(scan, ty, &[bits, Value::FALSE]);
    r.resize_unsigned(count, Type::I32)
}
