//! Addition, subtraction, multiplication and bitwise logic.

use super::*;

/// The machine's operation, for those that can also update memory.
pub fn two_address_op(op: Op) -> Option<X86> {
    Some(match op {
        Op::Add => X86::Add,
        Op::Sub => X86::Sub,
        Op::And => X86::And,
        Op::Or => X86::Or,
        Op::Xor => X86::Xor,
        _ => return None,
    })
}

pub fn is_addition(data: &InstData) -> bool {
    data.op == Op::Add || (data.op == Op::Or && data.flags.contains(Flags::DISJOINT) && data.ty != Type::I1)
}

/// The operands of a binary operation, with what can be an immediate or be read from memory last if they commute.
#[inline]
pub fn ordered_operands(s: &Selector, inst: Inst) -> [Value; 2] {
    let [a, b] = s.f.first_args(inst);
    let prefers_last = |value: Value| s.integer(value).is_some() || memory::foldable_load(s, value).is_some();
    if s.f[inst].op.is_commutative() && prefers_last(a) && !prefers_last(b) { [b, a] } else { [a, b] }
}

pub fn arithmetic(s: &mut Selector, inst: Inst) {
    let InstData { op, ty, .. } = s.f[inst];
    let ([a, b], size) = (ordered_operands(s, inst), s.full_size(ty));
    let special = match op {
        Op::Mul => Some(multiply(s, size, a, b)),
        _ if !s.optimize => None,
        _ if is_addition(&s.f[inst]) => sum_as_address(s, size, a, b),
        Op::Sub if s.integer(a) == Some(0) => Some(modify(s, X86::Neg, size, b)),
        Op::Xor if s.integer(b) == Some(-1) => Some(modify(s, X86::Not, size, a)),
        Op::Xor => bits::highest_set_bit(s, a, b),
        Op::And => s.m.as_int(b).and_then(|mask| masked(s, a, mask)),
        _ => None,
    };
    let result = special.unwrap_or_else(|| plain(s, op, size, a, b));
    s.define(inst, result);
}

fn plain(s: &mut Selector, op: Op, size: Size, a: Value, b: Value) -> Reg {
    let machine = two_address_op(op).expect("an operation with two addresses");
    let (a, b) = (s.reg(a), memory::any_operand(s, b, size));
    if !s.optimize {
        return s.binary(machine, size, a, b);
    }
    let other = match b {
        Operand::Reg(b) => s.width(b),
        Operand::Imm(b) => 64 - i64::from(b).leading_zeros(),
        Operand::Mem(_) => 64,
    };
    let width = match op {
        Op::And => s.width(a).min(other),
        Op::Add => s.width(a).max(other) + 1,
        Op::Sub => 64,
        _ => s.width(a).max(other),
    };
    let is_short = op == Op::And && width <= 32 && matches!(b, Operand::Reg(_));
    let result = s.binary(machine, if is_short { Size::B32 } else { size }, a, b);
    s.narrowed(result, width.min(size.bits()))
}

fn modify(s: &mut Selector, op: X86, size: Size, value: Value) -> Reg {
    let source = s.reg(value);
    s.unary(op, size, source)
}

/// `value & mask`, where the mask needs no more than 32 bits.
fn masked(s: &mut Selector, value: Value, mask: u64) -> Option<Reg> {
    let mask = u32::try_from(mask).ok()?;
    let source = s.reg(value);
    let (width, kept) = (s.width(source), 32 - mask.leading_zeros());
    if width <= mask.trailing_ones() {
        return Some(source);
    }
    let result = match mask {
        0xff => cast::clear_above(s, Size::B8, source.into()),
        0xffff => cast::clear_above(s, Size::B16, source.into()),
        u32::MAX => cast::clear_above(s, Size::B32, source.into()),
        _ => s.binary(X86::And, Size::B32, source, mask as i32),
    };
    Some(s.narrowed(result, width.min(kept)))
}

/// A value that is another shifted left by 1 to 3 bits.
fn as_scaled(s: &Selector, value: Value) -> Option<(Value, u8)> {
    let [shifted, count] = s.sole_use_of(value, Op::Shl)?;
    s.integer(count).filter(|count| (1..=3).contains(count)).map(|count| (shifted, count as u8))
}

/// One `lea` for a sum that would otherwise take two or three instructions.
fn sum_as_address(s: &mut Selector, size: Size, a: Value, b: Value) -> Option<Reg> {
    let inner_sum = |value| {
        let operands = s.f.first_args(s.sole_use(value).filter(|&inner| is_addition(&s.f[inner]))?);
        operands.iter().all(|&operand| memory::foldable_load(s, operand).is_none()).then_some(operands)
    };
    let (x, y, displacement) = match s.immediate(b) {
        Some(known) => inner_sum(a).map(|[x, y]| (x, y, known))?,
        None => (a, b, 0),
    };
    let (base, (index, shift)) = match (as_scaled(s, x), as_scaled(s, y)) {
        _ if x.is_constant() || y.is_constant() => return None,
        (_, Some(scaled)) => (x, scaled),
        (Some(scaled), _) => (y, scaled),
        _ if displacement != 0 => (x, (y, 0)),
        _ => return None,
    };
    let (base, index) = (s.reg(base), s.reg(index));
    Some(s.unary(X86::Lea, size, Address::base(base).indexed(index, shift).offset(displacement)))
}

fn multiply(s: &mut Selector, size: Size, a: Value, b: Value) -> Reg {
    let a = s.reg(a);
    match s.integer(b) {
        Some(factor) => multiply_by(s, size, a, factor),
        None => {
            let b = memory::any_operand(s, b, size);
            s.binary(X86::Imul, size, a, b)
        }
    }
}

/// Uses at most two instructions of one cycle each, or else the multiplier, which takes three.
pub fn multiply_by(s: &mut Selector, size: Size, a: Reg, factor: i64) -> Reg {
    let twos = factor.trailing_zeros().min(size.bits() - 1);
    let odd = match factor >> twos {
        1 => a,
        odd @ (3 | 5 | 9) => s.unary(X86::Lea, size, Address::base(a).indexed(a, (odd - 1).ilog2() as u8)),
        -1 => s.unary(X86::Neg, size, a),
        _ if s.optimize && (factor.wrapping_sub(1) as u64).is_power_of_two() && factor > 0 => {
            let shifted = s.shift(X86::Shl, size, a, (factor - 1).ilog2());
            return s.binary(X86::Add, size, shifted, a);
        }
        _ if s.optimize && (1..1 << 30).contains(&factor) && (factor as u64 + 1).is_power_of_two() => {
            let shifted = s.shift(X86::Shl, size, a, (factor + 1).ilog2());
            return s.binary(X86::Sub, size, shifted, a);
        }
        _ => return use_multiplier(s, size, a, factor),
    };
    s.shift(X86::Shl, size, odd, twos)
}

pub fn use_multiplier(s: &mut Selector, size: Size, a: Reg, factor: i64) -> Reg {
    match s.number_operand(size, factor) {
        Operand::Imm(factor) => {
            let product = s.result(size);
            s.emit(x86::Inst::unary(X86::ImulImm, size, product, a).with_imm(factor));
            product
        }
        factor => s.binary(X86::Imul, size, a, factor),
    }
}
