//! Constants that need code, and the parts of constants.

use landfall_ir::*;
use num_bigint::BigUint;
use smallvec::smallvec;

use super::legal::Form;
use super::rewriter::{Rewriter, Values};
use super::vector;

/// Whether a constant is an expression that no relocation gives, or a vector that holds more than numbers.
#[inline]
pub fn needs_code(m: &Module, value: Value) -> bool {
    match m.constant_kind(value) {
        Some(ConstantKind::Expression(_)) => {
            let (base, _) = m.split_constant_offset(value);
            !m.constant_type(value).is_pointer() || !is_address(m, base)
        }
        Some(ConstantKind::Aggregate(lanes)) if m.constant_type(value).is_vector() => {
            lanes.iter().any(|&lane| !is_number(m, lane))
        }
        _ => false,
    }
}

fn is_address(m: &Module, value: Value) -> bool {
    !is_number(m, value) && !matches!(m.constant_kind(value), Some(ConstantKind::Expression(_)))
}

/// Whether a scalar is known before the program is linked.
pub fn is_number(m: &Module, value: Value) -> bool {
    use ConstantKind::*;
    matches!(value.kind(), ValueKind::SmallInt(..))
        || matches!(m.constant_kind(value), Some(Zero | Undef | Poison | Int(_) | WideInt(_) | Float(_)))
}

/// Replaces the operands that need code, and returns whether there were any.
pub fn expand_operands(r: &mut Rewriter, inst: Inst) -> bool {
    r.move_before(inst);
    let mut changed = false;
    for index in 0..r.f[inst].operand_count() {
        let operand = r.f.arg(inst, index);
        if needs_code(r.m, operand) {
            let value = expand(r, operand);
            r.f.set_arg(inst, index, value);
            changed = true;
        }
    }
    changed
}

/// The value itself, unless it needs code. The reader bounds the nesting.
pub fn expand(r: &mut Rewriter, value: Value) -> Value {
    let m = r.m;
    match m.constant_kind(value) {
        _ if !needs_code(m, value) => value,
        Some(ConstantKind::Expression(expression)) => {
            let operands: Values = expression.operands.iter().map(|&operand| expand(r, operand)).collect();
            let data = InstData::new(expression.op, m.constant_type(value)).with_element_type(expression.source);
            r.insert(data, &operands).into()
        }
        _ => {
            let ty = m.constant_type(value);
            let lanes: Values = (0..ty.lanes()).map(|lane| member(r, value, lane.into())).collect();
            vector::from_lanes(r, ty, &lanes)
        }
    }
}

fn member(r: &mut Rewriter, value: Value, index: u64) -> Value {
    expand(r, r.m.member(value, index).expect("a constant that is not an expression has members"))
}

/// An undefined value becomes zero, so that a promoted integer or a mask is always in its proper form.
pub fn parts(r: &mut Rewriter, value: Value) -> Values {
    let (m, ty) = (r.m, r.ty(value));
    let number = || m.as_big_int(value).unwrap_or_default();
    match r.rules.form(ty) {
        Form::Legal | Form::Unsupported => smallvec![value],
        Form::Promoted(container) => smallvec![m.big_int(container, &number())],
        Form::Split(words) => {
            let number = number();
            let mut digits = number.iter_u32_digits().map(u64::from);
            let mut word = || (0..r.rules.word_bits).step_by(32).map(|at| digits.next().unwrap_or(0) << at).sum();
            (0..words).map(|_| m.int(r.rules.word, word())).collect()
        }
        Form::Half => smallvec![m.int(Type::I16, m.as_float(value).unwrap_or(0) as u64)],
        Form::Aggregate => {
            let mut leaves = Values::new();
            for index in 0..if m.types.size(ty) == 0 { 0 } else { m.types.member_count(ty) } {
                let member = member(r, value, index);
                if r.ty(member).is_aggregate() { leaves.extend(parts(r, member)) } else { leaves.push(member) }
            }
            leaves
        }
        Form::Chunks => vector::constant_chunks(m, value, ty),
        Form::Mask => vector::constant_chunks(m, value, vector::plain_mask_type(ty)),
        Form::Lanes => (0..ty.lanes()).map(|lane| member(r, value, lane.into())).collect(),
    }
}

/// The integer of type `ty`, or the vector of them, that has only this bit set.
pub fn single_bit(m: &Module, ty: Type, bit: u32) -> Value {
    m.big_int(ty, &(BigUint::from(1u8) << bit))
}

/// The integer of type `ty`, or the vector of them, that has its lowest `count` bits set.
pub fn low_bits(m: &Module, ty: Type, count: u32) -> Value {
    match count {
        1..=64 => m.int(ty, low_mask(count)),
        _ => m.big_int(ty, &((BigUint::from(1u8) << count) - 1u8)),
    }
}
