//! Conversions between integers and floating point.

use landfall_ir::*;
use landfall_x86::mir::Op as MachineOp;

use super::constants::{low_bits, single_bit};
use super::float::Format;
use super::integer::negate_if;
use super::legal::is_native_float;
use super::rewriter::{Operation, Rewriter};
use super::split::runtime_mode;
use super::vector;

pub fn lower(r: &mut Rewriter, Operation { op, ty, args, .. }: &Operation) -> Value {
    let signed = matches!(op, Op::SiToFp | Op::FpToSi);
    if ty.is_float() { to_float(r, signed, args[0], *ty) } else { to_integer(r, signed, args[0], *ty) }
}

/// The narrowest container that holds every value of `ty` as a signed number, unless that takes another word.
fn signed_container(r: &Rewriter, signed: bool, ty: Type) -> Type {
    if ty == Type::I32 && !signed { r.rules.word } else { r.rules.container(ty) }
}

fn to_float(r: &mut Rewriter, signed: bool, value: Value, ty: Type) -> Value {
    let (from, format) = (r.ty(value), Format::of(ty));
    let container = signed_container(r, signed, from);
    if ty == Type::HALF {
        // Whatever `float` rounds is too large for `half`.
        let float = r.cast(if signed { Op::SiToFp } else { Op::UiToFp }, value, Type::FLOAT);
        r.cast(Op::FpTrunc, float, ty)
    } else if container != from {
        let wide = r.resize_as(signed, value, container);
        r.cast(Op::SiToFp, wide, ty)
    } else if is_native_float(ty) && from == r.rules.word {
        unsigned_word_to_float(r, value, ty)
    } else if is_native_float(ty) && from == Type::I64 && signed {
        pair_to_float(r, value, ty)
    } else if let Some(mode) = runtime_mode(r, from).filter(|_| ty != Type::BFLOAT) {
        r.call_runtime(&format!("__float{}{mode}{}", if signed { "" } else { "un" }, format.mode), ty, &[value])
    } else {
        compose(r, signed, value, ty)
    }
}

/// On i686 only the x87 converts an `i64`. It is stored whole, since a load cannot be forwarded from two stores.
fn pair_to_float(r: &mut Rewriter, value: Value, ty: Type) -> Value {
    let ((source, source_align), (result, result_align)) = (r.slot(Type::DOUBLE), r.slot(ty));
    let whole = r.bitcast(value, Type::DOUBLE);
    r.store(source, whole, source_align);
    let pop = match ty {
        Type::FLOAT => MachineOp::Fstp32,
        Type::DOUBLE => MachineOp::Fstp64,
        _ => MachineOp::Fstp80,
    };
    vector::effect(r, MachineOp::Fild64, Type::VOID, &[source]);
    vector::effect(r, pop, Type::VOID, &[result]);
    r.load(ty, result, result_align)
}

fn unsigned_word_to_float(r: &mut Rewriter, value: Value, ty: Type) -> Value {
    let (bits, format) = (r.bits(value), Format::of(ty));
    let is_large = r.is_negative(value);
    if format.precision >= bits {
        let wrapped = r.cast(Op::SiToFp, value, ty);
        let corrected = r.binary(Op::FAdd, wrapped, r.m.float(ty, format.power_of_two(bits.into())));
        return r.select(is_large, corrected, wrapped);
    }
    // Halve it, keeping the lowest bit for the sake of rounding.
    let (half, lowest) = (r.binary_imm(Op::LShr, value, 1), r.binary_imm(Op::And, value, 1));
    let half = r.binary(Op::Or, half, lowest);
    let small = r.select(is_large, half, value);
    let converted = r.cast(Op::SiToFp, small, ty);
    let doubled = r.binary(Op::FAdd, converted, converted);
    r.select(is_large, doubled, converted)
}

fn to_integer(r: &mut Rewriter, signed: bool, value: Value, ty: Type) -> Value {
    let (from, format) = (r.ty(value), Format::of(r.ty(value)));
    let container = signed_container(r, signed, ty);
    if format.bits == 16 {
        let float = r.cast(Op::FpExt, value, Type::FLOAT);
        r.cast(if signed { Op::FpToSi } else { Op::FpToUi }, float, ty)
    } else if container != ty {
        let wide = r.cast(Op::FpToSi, value, container);
        r.resize_unsigned(wide, ty)
    } else if is_native_float(from) && ty == r.rules.word {
        let top = r.rules.word_bits - 1;
        let limit = r.m.float(from, format.power_of_two(top.into()));
        let reduced = r.binary(Op::FSub, value, limit);
        let [small, large] = [value, reduced].map(|value| r.cast(Op::FpToSi, value, ty));
        let large = r.binary(Op::Xor, large, single_bit(r.m, ty, top));
        let is_large = r.fcmp(FloatPredicate::Oge, value, limit);
        r.select(is_large, large, small)
    } else if let Some(mode) = runtime_mode(r, ty) {
        r.call_runtime(&format!("__fix{}{}{mode}", if signed { "" } else { "uns" }, format.mode), ty, &[value])
    } else {
        decompose(r, value, ty)
    }
}

/// Builds the bits of the nearest floating-point number.
fn compose(r: &mut Rewriter, signed: bool, value: Value, ty: Type) -> Value {
    let (m, format) = (r.m, Format::of(ty));
    let wide = r.rules.container(Type::int(r.bits(value).max(format.bits)));
    let (bits, precision) = (i64::from(m.types.bits(wide)), i64::from(format.precision));
    let value = r.resize_as(signed, value, wide);
    let sign = if signed { r.sign_fill(value) } else { m.zero(wide) };
    let magnitude = if signed { negate_if(r, value, sign) } else { value };
    let zeros = r.intrinsic(Intrinsic::Ctlz, wide, &[magnitude, Value::TRUE]);
    let normal = r.binary(Op::Shl, magnitude, zeros);

    // Round to nearest, and to even on a tie.
    let significand = r.binary_imm(Op::LShr, normal, bits - precision);
    let (dropped, odd) = (r.binary_imm(Op::Shl, normal, precision), r.binary_imm(Op::And, significand, 1));
    let dropped = r.binary(Op::Or, dropped, odd);
    let rounds_up = r.icmp(IntPredicate::Ugt, dropped, single_bit(m, wide, bits as u32 - 1));
    let rounds_up = r.resize_unsigned(rounds_up, wide);
    let significand = r.binary(Op::Add, significand, rounds_up);

    // The leading one of the significand adds one to the exponent, and a carry out of it adds another.
    let exponent = r.binary(Op::Sub, r.constant(zeros, i64::from(format.bias) + bits - 2), zeros);
    let exponent = r.binary_imm(Op::Shl, exponent, precision - 1);
    let sum = r.binary(Op::Add, exponent, significand);
    let infinity = m.big_int(wide, &(u128::from(2 * format.bias + 1) << (precision - 1)).into());
    let mut result = r.intrinsic(Intrinsic::UMin, wide, &[sum, infinity]);
    if ty == Type::X86_FP80 {
        let exponent = r.binary_imm(Op::LShr, result, precision - 1);
        let exponent = r.binary_imm(Op::Shl, exponent, precision);
        let fraction = r.binary(Op::And, result, low_bits(m, wide, format.precision));
        let significand = r.binary(Op::Or, fraction, single_bit(m, wide, format.precision - 1));
        result = r.binary(Op::Or, exponent, significand);
    }
    let sign = r.binary(Op::And, sign, single_bit(m, wide, format.bits - 1));
    let result = r.binary(Op::Or, result, sign);
    let is_zero = r.icmp_imm(IntPredicate::Eq, value, 0);
    let result = r.select(is_zero, value, result);
    let result = r.resize_unsigned(result, Type::int(format.bits));
    r.bitcast(result, ty)
}

/// Shifts the significand of a floating-point number into place.
fn decompose(r: &mut Rewriter, value: Value, ty: Type) -> Value {
    let (m, format) = (r.m, Format::of(r.ty(value)));
    let wide = r.rules.container(Type::int(m.types.bits(ty).max(format.bits)));
    let top = m.types.bits(wide) - 1;
    let bits = r.as_integer(value);
    let bits = r.resize_signed(bits, wide);
    let exponent = r.binary_imm(Op::LShr, bits, format.exponent_shift.into());
    let exponent = r.binary_imm(Op::And, exponent, (2 * format.bias + 1).into());
    let fraction = r.binary_imm(Op::Shl, bits, (top + 1 - format.precision).into());
    let significand = r.binary(Op::Or, fraction, single_bit(m, wide, top));
    let distance = r.binary(Op::Sub, r.constant(exponent, (format.bias + top).into()), exponent);
    let magnitude = r.binary(Op::LShr, significand, distance);
    let is_fraction = r.icmp_imm(IntPredicate::Ult, exponent, format.bias.into());
    let magnitude = r.select(is_fraction, m.zero(wide), magnitude);
    let sign = r.sign_fill(bits);
    let result = negate_if(r, magnitude, sign);
    r.resize_unsigned(result, ty)
}

/// `llvm.fptosi.sat` and `llvm.fptoui.sat`, of scalars or vectors.
pub fn saturating(r: &mut Rewriter, signed: bool, value: Value, ty: Type) -> Value {
    let (m, from, format) = (r.m, r.ty(value), Format::of(r.ty(value)));
    let magnitude_bits = m.types.bits(ty.scalar()) - u32::from(signed);
    let limit = format.power_of_two(magnitude_bits.into());
    let mut result = r.cast(if signed { Op::FpToSi } else { Op::FpToUi }, value, ty);
    let mut clamp = |predicate: FloatPredicate, bound: u128, replacement: Value| {
        let applies = r.fcmp(predicate, value, m.float(from, bound));
        result = r.select(applies, replacement, result);
    };
    clamp(FloatPredicate::Oge, limit, low_bits(m, ty, magnitude_bits));
    if signed {
        clamp(FloatPredicate::Ole, limit | format.sign(), single_bit(m, ty, magnitude_bits));
    }
    clamp(if signed { FloatPredicate::Uno } else { FloatPredicate::Ult }, 0, m.zero(ty));
    result
}
