//! Literal integers and floating-point numbers.

use landfall_ir::*;
use num_bigint::BigUint;

use super::lexer::decimal;
use super::parser::Parser;
use crate::float::narrow;

/// Converting digits takes time in the square of their number.
const MAX_DIGITS: usize = 40_000;

/// A literal of an integer type. As in LLVM, one that does not fit is truncated.
pub fn integer(p: &mut Parser, ty: Type) -> Result<Value> {
    let (place, negative) = (p.place(), p.peek() == b'-');
    let text = p.peek_name(negative.into());
    if text.len() > MAX_DIGITS {
        fail!(place, "this number has more than {MAX_DIGITS} digits, which is the limit");
    }
    let value = match decimal(text) {
        Some(word) if !text.is_empty() && ty.word_bits().is_some() => {
            p.m.int(ty, if negative { word.wrapping_neg() } else { word })
        }
        _ => {
            let wide = wide_integer(text, negative, p.m.types.bits(ty));
            p.m.big_int(ty, &wide.ok_or_else(|| p.expected("an integer"))?)
        }
    };
    p.advance(usize::from(negative) + text.len());
    Ok(value)
}

fn wide_integer(text: &[u8], negative: bool, bits: u32) -> Option<BigUint> {
    let digits = |text: &[u8], radix| BigUint::parse_bytes(text, radix).filter(|_| !text.contains(&b'_'));
    let negated = |magnitude: BigUint| {
        let modulus = BigUint::from(1u8) << magnitude.bits().max(bits.into());
        modulus - magnitude
    };
    match text {
        [b'u', b'0', b'x', hex @ ..] if !negative => digits(hex, 16),
        // The highest bit that is set is the sign.
        [b's', b'0', b'x', hex @ ..] if !negative => digits(hex, 16)
            .map(|raw| if raw.bits() == 0 { raw } else { negated((BigUint::from(1u8) << raw.bits()) - raw) }),
        _ => digits(text, 10).map(|magnitude| if negative { negated(magnitude) } else { magnitude }),
    }
}

/// A literal of a floating-point type, which must hold it exactly once it is rounded to a `double`.
pub fn float(p: &mut Parser, kind: FloatKind) -> Result<Value> {
    let (place, rest) = (p.place(), p.rest());
    let length = rest.iter().take_while(|byte| byte.is_ascii_alphanumeric() || b"+-.".contains(byte)).count();
    let text = std::str::from_utf8(&rest[..length]).unwrap_or_default();
    let Some((written, bits)) = float_literal(text) else { return Err(p.expected("a floating-point number")) };
    let converted = if written == FloatKind::Double { narrow(bits as u64, kind) } else { None };
    let Some(bits) = converted.or((written == kind).then_some(bits)) else {
        fail!(place, "this number is not exactly a `{}`", kind.keyword())
    };
    p.advance(length);
    Ok(p.m.float(Type::float(kind), bits))
}

fn float_literal(text: &str) -> Option<(FloatKind, u128)> {
    let Some(hex) = text.strip_prefix("0x") else {
        let number = text.parse::<f64>().ok().filter(|_| text.contains('.'))?;
        return Some((FloatKind::Double, number.to_bits().into()));
    };
    let kind = match hex.bytes().next()? {
        b'H' => FloatKind::Half,
        b'R' => FloatKind::BFloat,
        b'K' => FloatKind::X86Fp80,
        b'L' => FloatKind::Fp128,
        b'M' => FloatKind::PpcFp128,
        _ => FloatKind::Double,
    };
    let digits = &hex[usize::from(kind != FloatKind::Double)..];
    let fits = digits.len() as u32 * 4 == kind.bits() || (kind.bits() <= 64 && digits.len() as u32 * 4 < kind.bits());
    let bits = u128::from_str_radix(digits, 16).ok().filter(|_| fits && !digits.starts_with('+'))?;
    // The low half of the widest kinds is written first.
    Some((kind, if kind.bits() == 128 { bits.rotate_left(64) } else { bits }))
}
