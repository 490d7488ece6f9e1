//! The text format writes a `float` as the `double` that equals it. These conversions keep every bit of a NaN.

use landfall_ir::FloatKind;
use rustc_apfloat::ieee::{BFloat, Double, Half, Quad, Single, X87DoubleExtended};
use rustc_apfloat::{Float, FloatConvert};

const FRACTION_BITS: u32 = f64::MANTISSA_DIGITS - 1;

/// The bits of a number of another kind that equals a `double`, if there is one.
pub fn narrow(double: u64, kind: FloatKind) -> Option<u128> {
    match kind {
        FloatKind::Double => Some(double.into()),
        FloatKind::Half => convert::<Half>(double),
        FloatKind::BFloat => convert::<BFloat>(double),
        FloatKind::Float => convert::<Single>(double),
        FloatKind::X86Fp80 => convert::<X87DoubleExtended>(double),
        FloatKind::Fp128 => convert::<Quad>(double),
        FloatKind::PpcFp128 => None,
    }
}

fn convert<T: Float>(double: u64) -> Option<u128>
where
    Double: FloatConvert<T>,
{
    if f64::from_bits(double).is_nan() {
        let fraction = double & ((1 << FRACTION_BITS) - 1);
        let dropped = (FRACTION_BITS + 1).checked_sub(T::PRECISION as u32)?;
        let sign = u128::from(double >> 63) << (T::BITS - 1);
        let bits = sign | T::INFINITY.to_bits() | u128::from(fraction >> dropped);
        return (fraction.trailing_zeros() >= dropped).then_some(bits);
    }
    let mut inexact = false;
    let converted: T = Double::from_bits(double.into()).convert(&mut inexact).value;
    (!inexact).then(|| converted.to_bits())
}

/// The `double` that equals a `float`.
pub fn widen(float: u32) -> f64 {
    if !f32::from_bits(float).is_nan() {
        return f32::from_bits(float).into();
    }
    let extra = f64::MANTISSA_DIGITS - f32::MANTISSA_DIGITS;
    f64::from_bits(u64::from(float >> 31) << 63 | f64::INFINITY.to_bits() | u64::from(float << 1 >> 1) << extra)
}
