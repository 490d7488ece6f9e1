//! Floating point, rounded to nearest. All of it is exact but the functions of [`is_approximate`].

use std::cmp::Ordering as Order;

use num_bigint::{BigInt, BigUint, Sign};
use rustc_apfloat::ieee::{BFloat, Double, Half, Quad, Single, X87DoubleExtended};
use rustc_apfloat::{Category, Float, FloatConvert, Round as Mode};

use super::{Datum, Evaluated, Fault, Operation};
use crate::*;

/// Runs `$body` with `$format` as the type that implements `$kind`.
macro_rules! in_format {
    ($kind:expr, $format:ident => $body:expr, else $otherwise:expr) => {
        in_format!(@arms $kind, $format, $body, $otherwise,
            Half Half, BFloat BFloat, Float Single, Double Double, X86Fp80 X87DoubleExtended, Fp128 Quad)
    };
    (@arms $kind:expr, $format:ident, $body:expr, $otherwise:expr, $($variant:ident $ty:ident),*) => {
        match $kind {
            $(FloatKind::$variant => {
                type $format = $ty;
                $body
            })*
            FloatKind::PpcFp128 => $otherwise,
        }
    };
}

/// Whether the result comes from the host's mathematical library, and so may differ from the target's.
#[rustfmt::skip]
pub(super) fn is_approximate(op: Op) -> bool {
    use Intrinsic::*;
    matches!(op, Op::Intrinsic(
        Sin | Cos | Tan | ASin | ACos | ATan | ATan2 | SinH | CosH | TanH | SinCos | Pow | Exp | Exp2 | Exp10 | Log
            | Log2 | Log10
    ))
}

pub(super) fn is_ruled_out(kind: FloatKind, flags: Flags, bits: u128) -> bool {
    match in_format!(kind, F => F::from_bits(bits).category(), else return false) {
        Category::NaN => flags.contains(Flags::NNAN),
        Category::Infinity => flags.contains(Flags::NINF),
        _ => false,
    }
}

/// The operands are known, and the first of them or the result is a floating-point number.
pub(super) fn evaluate(types: &Types, operation: &Operation, operands: &[Datum]) -> Evaluated {
    let kind = operation.operands[0].float_kind().or(operation.result.float_kind()).ok_or(Fault::Unknown)?;
    let promises = operation.flags.intersects(Flags::NNAN | Flags::NINF);
    if promises && operands.iter().any(|a| matches!(*a, Datum::Float(a) if is_ruled_out(kind, operation.flags, a))) {
        return Ok(Datum::filled(types, operation.result, &Datum::POISON));
    }
    let result = match native(operation.op, kind, operands) {
        Some(bits) => Datum::Float(bits),
        None => in_format!(kind, F => soft::<F>(types, operation, operands)?, else return Err(Fault::Unknown)),
    };
    Ok(super::apply_fast_math(types, operation.flags, operation.result, &result))
}

/// The common cases, on the host. Hosts differ only in which NaN they give.
fn native(op: Op, kind: FloatKind, operands: &[Datum]) -> Option<u128> {
    macro_rules! arithmetic {
        ($ty:ty, $a:expr, $b:expr) => {{
            let (a, b) = (<$ty>::from_bits($a as _), <$ty>::from_bits($b as _));
            let result = match op {
                Op::FAdd => a + b,
                Op::FSub => a - b,
                Op::FMul => a * b,
                Op::FDiv => a / b,
                _ => return None,
            };
            (!result.is_nan()).then(|| result.to_bits().into())
        }};
    }
    match (kind, operands) {
        (FloatKind::Float, &[Datum::Float(a), Datum::Float(b)]) => arithmetic!(f32, a, b),
        (FloatKind::Double, &[Datum::Float(a), Datum::Float(b)]) => arithmetic!(f64, a, b),
        _ => None,
    }
}

fn datum<F: Float>(number: F) -> Datum {
    Datum::Float(number.to_bits())
}

/// Conversions go by way of `Quad`, which holds every value of the other formats, so they round once.
fn soft<F: FloatConvert<Quad>>(types: &Types, operation: &Operation, operands: &[Datum]) -> Evaluated
where
    Quad: FloatConvert<F>,
{
    let bits = |index: usize| if let Some(&Datum::Float(bits)) = operands.get(index) { bits } else { 0 };
    let [a, b, c] = [0, 1, 2].map(|index| F::from_bits(bits(index)));
    let sign = 1u128 << (F::BITS - 1);
    let width = types.bits(operation.result);
    let to_int = |signed, round, saturate| to_integer(a.round_to_integral(round).value, width, signed, saturate);
    let integer = |index: usize| operands[index].to_signed(types.bits(operation.operands[index]));
    Ok(match operation.op {
        Op::FAdd => datum((a + b).value),
        Op::FSub => datum((a - b).value),
        Op::FMul => datum((a * b).value),
        Op::FDiv => datum((a / b).value),
        Op::FRem => datum(a.c_fmod(b).value),
        Op::FNeg => Datum::Float(bits(0) ^ sign),
        Op::FCmp(predicate) => {
            let outcomes = [Some(Order::Equal), Some(Order::Greater), Some(Order::Less), None];
            (0..4).any(|bit| predicate as u8 >> bit & 1 != 0 && outcomes[bit] == a.partial_cmp(&b)).into()
        }
        Op::FpTrunc | Op::FpExt => {
            let kind = operation.result.float_kind().ok_or(Fault::Unknown)?;
            let wide: Quad = a.convert(&mut false).value;
            in_format!(kind, T => narrow::<T>(wide), else return Err(Fault::Unknown))
        }
        Op::FpToUi => to_int(false, Mode::TowardZero, false),
        Op::FpToSi => to_int(true, Mode::TowardZero, false),
        Op::UiToFp if operation.flags.contains(Flags::NNEG) && integer(0).sign() == Sign::Minus => Datum::POISON,
        Op::UiToFp => datum(from_integer::<F>(&operands[0].to_big().into())),
        Op::SiToFp => datum(from_integer::<F>(&integer(0))),
        Op::Intrinsic(intrinsic) => {
            use Intrinsic::*;
            let rounded = |round| datum(a.round_to_integral(round).value);
            // A result that does not fit is not poison, but any integer.
            let unspecified = |result| if result == Datum::POISON { Datum::int(width, 0) } else { result };
            match intrinsic {
                FAbs => Datum::Float(bits(0) & !sign),
                CopySign => Datum::Float(bits(0) & !sign | bits(1) & sign),
                Canonicalize => datum(quiet(a)),
                Sqrt => datum(square_root(a)),
                Fma => datum(a.mul_add(b, c).value),
                FMulAdd => datum(((a * b).value + c).value),
                MinNum | MinimumNum => datum(extreme(a, b, Order::Less, true)),
                MaxNum | MaximumNum => datum(extreme(a, b, Order::Greater, true)),
                Minimum => datum(extreme(a, b, Order::Less, false)),
                Maximum => datum(extreme(a, b, Order::Greater, false)),
                Floor => rounded(Mode::TowardNegative),
                Ceil => rounded(Mode::TowardPositive),
                Trunc => rounded(Mode::TowardZero),
                Rint | NearbyInt | RoundEven => rounded(Mode::NearestTiesToEven),
                Round => rounded(Mode::NearestTiesToAway),
                LRound | LLRound => unspecified(to_int(true, Mode::NearestTiesToAway, false)),
                LRint | LLRint => unspecified(to_int(true, Mode::NearestTiesToEven, false)),
                FpToSiSat => to_int(true, Mode::TowardZero, true),
                FpToUiSat => to_int(false, Mode::TowardZero, true),
                IsFpClass => (operands[1].word() >> class(a) & 1 != 0).into(),
                PowI => datum(power(a, &integer(1))),
                LdExp => {
                    let limit = BigInt::from(1 << 20);
                    datum(a.scalbn(integer(1).clamp(-&limit, limit).try_into().map_err(|_| Fault::Unknown)?))
                }
                FrExp => {
                    let mut exponent = 0;
                    let fraction = a.frexp(&mut exponent);
                    let width = types.member(operation.result, 1).and_then(Type::int_bits).ok_or(Fault::Unknown)?;
                    let exponent = Datum::wrapped(width, &if a.is_finite() { exponent } else { 0 }.into());
                    [datum(fraction), exponent].into_iter().collect()
                }
                ModF => {
                    let whole = a.round_to_integral(Mode::TowardZero).value;
                    let fraction = if a.is_infinite() { F::ZERO } else { (a - whole).value };
                    [datum(fraction.copy_sign(a)), datum(whole)].into_iter().collect()
                }
                SinCos => [approximate(Sin, a, b)?, approximate(Cos, a, b)?].into_iter().collect(),
                _ => approximate(intrinsic, a, b)?,
            }
        }
        _ => return Err(Fault::Unknown),
    })
}

fn narrow<T: Float>(wide: Quad) -> Datum
where
    Quad: FloatConvert<T>,
{
    datum::<T>(wide.convert(&mut false).value)
}

fn approximate<F: FloatConvert<Quad>>(intrinsic: Intrinsic, a: F, b: F) -> Evaluated
where
    Quad: FloatConvert<F>,
{
    use Intrinsic::*;
    let [a, b] = [a, b].map(|number| {
        let wide: Quad = number.convert(&mut false).value;
        f64::from_bits(<Quad as FloatConvert<Double>>::convert(wide, &mut false).value.to_bits() as u64)
    });
    let result = match intrinsic {
        Sin => a.sin(),
        Cos => a.cos(),
        Tan => a.tan(),
        ASin => a.asin(),
        ACos => a.acos(),
        ATan => a.atan(),
        ATan2 => a.atan2(b),
        SinH => a.sinh(),
        CosH => a.cosh(),
        TanH => a.tanh(),
        Pow => a.powf(b),
        Exp => a.exp(),
        Exp2 => a.exp2(),
        Exp10 => 10f64.powf(a),
        Log => a.ln(),
        Log2 => a.log2(),
        Log10 => a.log10(),
        _ => return Err(Fault::Unknown),
    };
    Ok(narrow::<F>(Double::from_bits(result.to_bits().into()).convert(&mut false).value))
}

fn quiet<F: Float>(number: F) -> F {
    if number.is_nan() { (number + number).value } else { number }
}

/// The lesser or the greater, where -0 is less than +0.
fn extreme<F: Float>(a: F, b: F, wanted: Order, ignores_nan: bool) -> F {
    match a.partial_cmp(&b) {
        None => quiet(if a.is_nan() == ignores_nan { b } else { a }),
        Some(order) if order.then(b.is_negative().cmp(&a.is_negative())) == wanted => a,
        Some(_) => b,
    }
}

/// The position of a number's class in the mask of `llvm.is.fpclass`.
fn class<F: Float>(number: F) -> u32 {
    let distance_from_zero = match number.category() {
        Category::NaN => return u32::from(!number.is_signaling()),
        Category::Zero => 0,
        Category::Normal => 2 - u32::from(number.is_denormal()),
        Category::Infinity => 3,
    };
    if number.is_negative() { 5 - distance_from_zero } else { 6 + distance_from_zero }
}

/// By repeated squaring, as the runtime's `__powidf2` does it.
fn power<F: Float>(mut base: F, exponent: &BigInt) -> F {
    let one = F::from_u128(1).value;
    let mut result = one;
    for position in 0..exponent.bits() {
        if exponent.magnitude().bit(position) {
            result = (result * base).value;
        }
        base = (base * base).value;
    }
    if exponent.sign() == Sign::Minus { (one / result).value } else { result }
}

/// The magnitude of a finite number that is not zero, as `significand * 2^exponent`.
fn decompose<F: Float>(number: F) -> (BigUint, i32) {
    let exponent = number.ilogb() + 1 - F::PRECISION as i32;
    (number.abs().scalbn(-exponent).to_u128(128).value.into(), exponent)
}

/// Rounds once, provided that the result is not subnormal.
fn compose<F: Float>(significand: &BigUint, exponent: i32) -> F {
    // Two bits more than the format holds, the last of them sticky, decide the rounding.
    let excess = significand.bits().saturating_sub(F::PRECISION as u64 + 2);
    let sticky = significand.trailing_zeros().is_some_and(|zeros| zeros < excess);
    let kept = u128::try_from(significand >> excess).expect("no format has more than 113 bits") | u128::from(sticky);
    F::from_u128(kept).value.scalbn(exponent + excess as i32)
}

fn square_root<F: Float>(number: F) -> F {
    match number.category() {
        Category::NaN | Category::Zero => quiet(number),
        _ if number.is_negative() => F::NAN,
        Category::Infinity => number,
        Category::Normal => {
            let (significand, exponent) = decompose(number);
            let scale = 256 + (exponent & 1);
            let square = significand << scale;
            let root = square.sqrt();
            let sticky = BigUint::from(&root * &root != square);
            compose(&(root | sticky), (exponent - scale) / 2)
        }
    }
}

fn from_integer<F: Float>(integer: &BigInt) -> F {
    let magnitude: F = compose(integer.magnitude(), 0);
    if integer.sign() == Sign::Minus { -magnitude } else { magnitude }
}

/// `number` has no fraction. If it does not fit, the result saturates or is poison.
fn to_integer<F: Float>(number: F, bits: u32, signed: bool, saturate: bool) -> Datum {
    let magnitude = BigInt::from(match number.category() {
        Category::NaN if !saturate => return Datum::POISON,
        Category::NaN | Category::Zero => BigUint::ZERO,
        Category::Infinity => BigUint::from(1u8) << bits,
        Category::Normal => match decompose(number) {
            (significand, exponent @ 0..) => significand << exponent,
            (significand, exponent) => significand >> -exponent,
        },
    });
    let integer = if number.is_negative() { -magnitude } else { magnitude };
    let end = BigInt::from(1) << (bits - u32::from(signed));
    let clamped = integer.clone().clamp(if signed { -&end } else { BigInt::ZERO }, end - 1);
    if saturate || clamped == integer { Datum::wrapped(bits, &clamped) } else { Datum::POISON }
}
