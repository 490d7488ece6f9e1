//! Division and remainder.
//!
//! Division by a constant `d` is multiplication by `m`, the least integer above `2^p / d`, and a shift right by `p`.
//! The error in `m` is `e = m * d - 2^p`, and it never reaches the quotient of a dividend below `2^w` so long as
//! `e <= 2^(p - w)`. The method is Granlund and Montgomery's.

use super::*;

/// A division that has been emitted, with both its results.
#[derive(Clone, Copy)]
pub struct Division {
    operands: [Value; 2],
    signed: bool,
    quotient: Reg,
    remainder: Reg,
}

pub fn divide(s: &mut Selector, inst: Inst) {
    let op = s.f[inst].op;
    let (operands, signed) = (s.f.first_args(inst), matches!(op, Op::SDiv | Op::SRem));
    let exact = s.f[inst].flags.contains(Flags::EXACT);
    let known = s.division.filter(|last| s.optimize && (last.operands, last.signed) == (operands, signed));
    let division = known.unwrap_or_else(|| emit(s, operands, signed, exact));
    s.division = (!exact).then_some(division);
    s.define(inst, if matches!(op, Op::UDiv | Op::SDiv) { division.quotient } else { division.remainder });
}

fn emit(s: &mut Selector, operands: [Value; 2], signed: bool, exact: bool) -> Division {
    let size = s.full_size(s.ty(operands[0]));
    let extended = if signed { cast::sign_extended } else { cast::zero_extended };
    let dividend = extended(s, operands[0], size);
    let known = if signed { s.m.as_signed(operands[1]) } else { s.m.as_int(operands[1]).map(|known| known as i64) };
    let Some(divisor) = known.filter(|&divisor| s.optimize && divisor != 0) else {
        let (divisor, quotient, remainder) = (extended(s, operands[1], size), s.result(size), s.result(size));
        let op = if signed { X86::Idiv } else { X86::Div };
        s.out.divide(op, size, dividend, divisor, &[(Reg::RAX, quotient), (Reg::RDX, remainder)]);
        return Division { operands, signed, quotient, remainder };
    };
    let is_natural = !signed || (divisor > 0 && s.width(dividend) < size.bits());
    let quotient = match (exact, is_natural) {
        (true, _) => exact_quotient(s, size, dividend, divisor, signed),
        (_, true) => unsigned_quotient(s, size, dividend, divisor as u64),
        (_, false) => signed_quotient(s, size, dividend, divisor),
    };
    let remainder = if is_natural && divisor.count_ones() == 1 {
        let mask = s.number_operand(size, divisor.wrapping_sub(1));
        s.binary(X86::And, size, dividend, mask)
    } else {
        let multiple = integer::multiply_by(s, size, quotient, divisor);
        s.binary(X86::Sub, size, dividend, multiple)
    };
    Division { operands, signed, quotient, remainder }
}

/// With no remainder, dividing by an odd number is multiplying by its inverse.
fn exact_quotient(s: &mut Selector, size: Size, dividend: Reg, divisor: i64, signed: bool) -> Reg {
    let twos = divisor.trailing_zeros();
    let odd = if signed { divisor >> twos } else { (divisor as u64 >> twos) as i64 };
    // Each of Newton's steps doubles the number of bits that are right, starting from three.
    let inverse = (0..5).fold(odd, |guess, _| guess.wrapping_mul(2i64.wrapping_sub(odd.wrapping_mul(guess))));
    let shifted = s.shift(if signed { X86::Sar } else { X86::Shr }, size, dividend, twos);
    integer::multiply_by(s, size, shifted, sign_extend(inverse as u64, size.bits()))
}

/// `m` and `p` for dividends of `width` bits, with `p` at least `bits`. The divisor is below `2^63`.
fn reciprocal(divisor: u64, bits: u32, width: u32) -> (u128, u32) {
    let divisor = u128::from(divisor);
    (bits..128)
        .map(|power| ((1 << power) / divisor + 1, power))
        .find(|&(factor, power)| factor * divisor - (1 << power) <= 1 << (power - width))
        .expect("the error is at most the divisor")
}

fn unsigned_quotient(s: &mut Selector, size: Size, dividend: Reg, divisor: u64) -> Reg {
    let bits = size.bits();
    if divisor.is_power_of_two() {
        return s.shift(X86::Shr, size, dividend, divisor.ilog2());
    }
    if divisor >> (bits - 1) != 0 {
        let divisor = s.number_operand(size, divisor as i64);
        s.emit(x86::Inst::compare(X86::Cmp, size, dividend, divisor));
        let fits = compare::set(s, Cond::AboveOrEqual);
        return cast::clear_above(s, Size::B8, fits.into());
    }
    let (factor, power) = reciprocal(divisor, bits, s.width(dividend).clamp(1, bits));
    if factor >> bits == 0 {
        return unsigned_high_part(s, size, dividend, factor as u64, power);
    }
    if divisor.is_multiple_of(2) {
        let narrower = s.shift(X86::Shr, size, dividend, divisor.trailing_zeros());
        return unsigned_quotient(s, size, narrower, divisor >> divisor.trailing_zeros());
    }
    // The factor's top bit stands for the dividend itself, which is added by halves so that nothing overflows.
    let part = unsigned_high_part(s, size, dividend, factor as u64 & low_mask(bits), bits);
    let difference = s.binary(X86::Sub, size, dividend, part);
    let half = s.shift(X86::Shr, size, difference, 1);
    let mean = s.binary(X86::Add, size, half, part);
    s.shift(X86::Shr, size, mean, power - bits - 1)
}

/// `(a * factor) >> power`, where the product has twice the size.
fn unsigned_high_part(s: &mut Selector, size: Size, a: Reg, factor: u64, power: u32) -> Reg {
    if size < s.word {
        let a = if s.width(a) <= 32 { a } else { cast::clear_above(s, size, a.into()) };
        let product = integer::use_multiplier(s, s.word, a, factor as i64);
        return s.shift(X86::Shr, s.word, product, power);
    }
    let factor = s.number(size, factor as i64);
    let (_, high) = wide::multiply(s, X86::MulWide, size, factor, a.into());
    s.shift(X86::Shr, size, high, power - size.bits())
}

fn signed_quotient(s: &mut Selector, size: Size, dividend: Reg, divisor: i64) -> Reg {
    let (bits, magnitude) = (size.bits(), divisor.unsigned_abs());
    let quotient = if magnitude == 1 {
        dividend
    } else if magnitude.is_power_of_two() {
        // A shift rounds down, so a negative dividend is first raised by all but one of the divisor.
        let power = magnitude.ilog2();
        let sign = s.shift(X86::Sar, size, dividend, if power == 1 { 0 } else { bits - 1 });
        let bias = s.shift(X86::Shr, size, sign, bits - power);
        let raised = s.binary(X86::Add, size, bias, dividend);
        s.shift(X86::Sar, size, raised, power)
    } else {
        let (factor, power) = reciprocal(magnitude, bits, bits - 1);
        let floor = signed_high_part(s, size, dividend, factor as u64, power);
        let is_negative = s.shift(X86::Shr, size, dividend, bits - 1);
        s.binary(X86::Add, size, floor, is_negative)
    };
    if divisor < 0 { s.unary(X86::Neg, size, quotient) } else { quotient }
}

/// Like [`unsigned_high_part`], for a signed `a`. The factor is still unsigned.
fn signed_high_part(s: &mut Selector, size: Size, a: Reg, factor: u64, power: u32) -> Reg {
    if size < s.word {
        let a = s.unary(X86::Movsx32, s.word, a);
        let product = integer::use_multiplier(s, s.word, a, factor as i64);
        return s.shift(X86::Sar, s.word, product, power);
    }
    let multiplier = s.number(size, factor as i64);
    let (_, high) = wide::multiply(s, X86::ImulWide, size, multiplier, a.into());
    let high = if factor >> (size.bits() - 1) == 0 { high } else { s.binary(X86::Add, size, high, a) };
    s.shift(X86::Sar, size, high, power - size.bits())
}
