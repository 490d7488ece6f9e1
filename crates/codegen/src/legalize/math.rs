//! The floating-point intrinsics: comparisons and bit operations where those will do, and otherwise the C library.

use landfall_ir::*;

use super::constants::low_bits;
use super::convert;
use super::float::{self, Format};
use super::legal::Form;
use super::rewriter::{Operation, Rewriter};

/// The intrinsics that need no call, for scalars or vectors.
pub fn expand(r: &mut Rewriter, intrinsic: Intrinsic, operation: &Operation) -> Option<Value> {
    use Intrinsic::*;
    let (ty, args) = (operation.ty, &operation.args[..]);
    Some(match intrinsic {
        ArithmeticFence => args[0],
        Canonicalize => r.binary(Op::FMul, args[0], r.m.float(ty, Format::of(ty).power_of_two(0))),
        FMulAdd => {
            let product = r.binary(Op::FMul, args[0], args[1]);
            r.binary(Op::FAdd, product, args[2])
        }
        FAbs | CopySign => {
            let bits = r.as_integer(args[0]);
            let mask = low_bits(r.m, r.ty(bits), r.bits(bits) - 1);
            let mut result = r.binary(Op::And, bits, mask);
            if intrinsic == CopySign {
                let (other, sign) = (r.as_integer(args[1]), r.m.big_int(r.ty(bits), &Format::of(ty).sign().into()));
                let sign = r.binary(Op::And, other, sign);
                result = r.binary(Op::Or, result, sign);
            }
            r.bitcast(result, ty)
        }
        MinNum | MaxNum | Minimum | Maximum | MinimumNum | MaximumNum => {
            extreme(r, intrinsic, operation.data.flags, args[0], args[1])
        }
        FpToSiSat | FpToUiSat => convert::saturating(r, intrinsic == FpToSiSat, args[0], ty),
        IsFpClass => is_in_classes(r, args[0], r.m.as_int(args[1])?),
        _ => return None,
    })
}

fn extreme(r: &mut Rewriter, intrinsic: Intrinsic, flags: Flags, a: Value, b: Value) -> Value {
    use Intrinsic::*;
    let least = matches!(intrinsic, MinNum | Minimum | MinimumNum);
    let first = r.fcmp(if least { FloatPredicate::Olt } else { FloatPredicate::Ogt }, a, b);
    let mut result = r.select(first, a, b);
    if !flags.contains(Flags::NSZ) {
        // Equal numbers differ at most in the sign of a zero.
        let (bits_a, bits_b) = (r.as_integer(a), r.as_integer(b));
        let merged = r.binary(if least { Op::Or } else { Op::And }, bits_a, bits_b);
        let merged = r.bitcast(merged, r.ty(a));
        let equal = r.fcmp(FloatPredicate::Oeq, a, b);
        result = r.select(equal, merged, result);
    }
    if !flags.contains(Flags::NNAN) {
        // So far a NaN on either side gives `b`.
        let suspect = if matches!(intrinsic, Minimum | Maximum) { a } else { b };
        let is_nan = r.fcmp(FloatPredicate::Uno, suspect, suspect);
        result = r.select(is_nan, a, result);
    }
    result
}

/// Each class is a range of bit patterns, and neighbouring ranges need one test.
fn is_in_classes(r: &mut Rewriter, value: Value, classes: u64) -> Value {
    let (m, format) = (r.m, Format::of(r.ty(value)));
    let (infinity, sign) = (format.infinity(), format.sign());
    let smallest_normal = format.power_of_two(1 - i64::from(format.bias));
    // Zero, subnormal, normal, infinite, signalling and quiet: where each begins, and its bit for each sign.
    let starts = [0, 1, smallest_normal, infinity, infinity + 1, infinity | 1 << (format.precision - 2), sign];
    let chosen = |bits: [u32; 6]| bits.map(|bit| classes >> bit & 1 != 0);
    let (positive, negative) = (chosen([6, 7, 8, 9, 0, 1]), chosen([5, 4, 3, 2, 0, 1]));

    let mut bits = r.as_integer(value);
    let ty = r.ty(bits);
    if format.bits == 80 {
        // The x87 takes a number whose stored leading one is missing for a signalling NaN.
        let exponent = r.binary(Op::And, bits, m.big_int(ty, &(infinity - (1 << 63)).into()));
        let has_exponent = r.icmp(IntPredicate::Ne, exponent, m.zero(ty));
        let leading = r.binary(Op::And, bits, m.int(ty, 1 << 63));
        let lacks_one = r.icmp(IntPredicate::Eq, leading, m.zero(ty));
        let is_invalid = r.binary(Op::And, has_exponent, lacks_one);
        bits = r.select(is_invalid, m.big_int(ty, &(infinity + 1).into()), bits);
    }
    if positive == negative {
        bits = r.binary(Op::And, bits, low_bits(m, ty, format.bits - 1));
    }
    let mut result = m.zero(ty.with_scalar(Type::I1));
    for (base, chosen) in [(0, positive), (sign, negative)].into_iter().take(1 + usize::from(positive != negative)) {
        let mut first = 0;
        for run in chosen.chunk_by(|a, b| a == b) {
            let (start, end) = (starts[first], starts[first + run.len()]);
            first += run.len();
            if run[0] {
                let distance = r.binary(Op::Sub, bits, m.big_int(ty, &(base + start).into()));
                let within = r.icmp(IntPredicate::Ult, distance, m.big_int(ty, &(end - start).into()));
                result = r.binary(Op::Or, result, within);
            }
        }
    }
    result
}

/// The name that the C library has for a function at this type.
pub fn library_name(name: &str, ty: Type) -> String {
    let suffix = match ty {
        Type::FLOAT => "f",
        Type::DOUBLE => "",
        Type::X86_FP80 => "l",
        _ => "f128",
    };
    format!("{name}{suffix}")
}

/// Whether the function is only a wrapper in Microsoft's headers. Those are the functions of C89, and on x86-64 just
/// two.
pub fn lacks_float_version(r: &Rewriter, name: &str, ty: Type) -> bool {
    const WRAPPERS: &[&str] = &[
        "frexp", "ldexp", "acos", "asin", "atan", "atan2", "ceil", "cos", "cosh", "exp", "floor", "fmod", "log",
        "log10", "modf", "pow", "sin", "sincos", "sinh", "tan", "tanh",
    ];
    let wrappers = if r.m.target.arch == Arch::I686 { WRAPPERS } else { &WRAPPERS[..2] };
    ty == Type::FLOAT && r.m.target.os == Os::Windows && wrappers.contains(&name)
}

/// Any other intrinsic whose first operand is a floating-point scalar.
pub fn call_library(r: &mut Rewriter, intrinsic: Intrinsic, operation: &Operation) -> Value {
    use Intrinsic::*;
    let (ty, args) = (operation.ty, &operation.args[..]);
    let float = r.ty(args[0]);
    if r.rules.form(float) == Form::Half {
        return float::in_wider_type(r, operation, if intrinsic == Fma { Type::DOUBLE } else { Type::FLOAT });
    }
    let name = intrinsic.name().trim_start_matches("llvm.");
    if lacks_float_version(r, name, float) {
        return float::in_wider_type(r, operation, Type::DOUBLE);
    }
    let name = library_name(name, float);
    let on_windows = r.m.target.os == Os::Windows;
    match intrinsic {
        LRound | LRint | LLRound | LLRint => {
            let name = if matches!(intrinsic, LRound | LRint) { format!("l{name}") } else { name };
            let result = r.call_runtime(&name, Type::I64, args);
            r.resize_signed(result, ty)
        }
        PowI if on_windows => {
            let exponent = r.cast(Op::SiToFp, args[1], ty);
            r.intrinsic(Pow, ty, &[args[0], exponent])
        }
        Exp10 if on_windows => {
            let ten = r.m.int(Type::I32, 10);
            let ten = r.cast(Op::SiToFp, ten, ty);
            r.intrinsic(Pow, ty, &[ten, args[0]])
        }
        PowI | LdExp => {
            let name = if intrinsic == PowI { format!("__powi{}2", Format::of(ty).mode) } else { name };
            let exponent = clamp_to_int(r, args[1]);
            r.call_runtime(&name, ty, &[args[0], exponent])
        }
        SinCos => {
            let [sine, cosine] = ["sin", "cos"].map(|name| r.call_runtime(&library_name(name, float), float, args));
            r.pair(ty, sine, cosine)
        }
        FrExp | ModF => {
            let stored = if intrinsic == FrExp { Type::I32 } else { float };
            let (slot, align) = r.slot(stored);
            let first = r.call_runtime(&name, float, &[args[0], slot]);
            let second = r.load(stored, slot, align);
            let second = r.resize_signed(second, r.m.types.member(ty, 1).expect("two results"));
            r.pair(ty, first, second)
        }
        _ => r.call_runtime(&name, ty, args),
    }
}

fn clamp_to_int(r: &mut Rewriter, mut value: Value) -> Value {
    if r.bits(value) > 32 {
        for (intrinsic, bound) in [(Intrinsic::SMin, i32::MAX), (Intrinsic::SMax, i32::MIN)] {
            let (ty, bound) = (r.ty(value), r.constant(value, bound.into()));
            value = r.intrinsic(intrinsic, ty, &[value, bound]);
        }
    }
    r.resize_signed(value, Type::I32)
}
