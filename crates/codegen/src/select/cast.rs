//! Casts among integers and pointers, and other instructions that at most move bits.

use super::*;

/// An instruction whose result has the very bits of its operand.
pub fn copy(s: &mut Selector, inst: Inst) {
    let value = s.f.arg(inst, 0);
    let home = match s.home(value) {
        Home::Nowhere if s.f[inst].ty == Type::X86_FP80 => {
            let address = x87::address(s, value);
            Home::Extended(x87::read(s, address))
        }
        Home::Reg(_) | Home::Extended(_) | Home::Comparison(_) => s.home(value),
        _ => Home::Reg(s.reg(value)),
    };
    s.set_home(inst, home);
}

pub fn extract_field(s: &mut Selector, inst: Inst) {
    let [tuple, index] = s.f.first_args(inst);
    match s.m.as_int(index).and_then(|index| s.field(tuple, index)) {
        Some(home) => s.set_home(inst, home),
        None => s.refuse("`extractvalue` of this aggregate is not supported"),
    }
}

pub fn reinterpret(s: &mut Selector, inst: Inst) {
    let (value, to) = (s.f.arg(inst, 0), s.f[inst].ty);
    let from = s.ty(value);
    let result = match (from.is_int(), to.is_int()) {
        (true, false) => {
            let (source, dst) = (memory::source(s, value), s.out.new_reg(s.class(to)));
            s.emit(x86::Inst::unary(X86::MovToXmm, s.size(from), dst, source));
            dst
        }
        (false, true) => match memory::source(s, value) {
            Operand::Mem(address) => s.unary(X86::Mov, s.size(to), address),
            source => s.unary(X86::MovFromXmm, s.size(to), source),
        },
        _ => return copy(s, inst),
    };
    s.define(inst, result);
}

pub fn truncate(s: &mut Selector, inst: Inst) {
    let source = s.reg(s.f.arg(inst, 0));
    let result = if s.f[inst].ty == Type::I1 { lowest_bit(s, source) } else { source };
    s.define(inst, result);
}

/// Makes an `i1` of a register whose other bits are unknown.
pub fn lowest_bit(s: &mut Selector, source: Reg) -> Reg {
    if s.width(source) <= 1 {
        return source;
    }
    let bit = s.binary(X86::And, Size::B32, source, 1);
    s.narrowed(bit, 1)
}

pub fn extend(s: &mut Selector, inst: Inst) {
    let (value, size) = (s.f.arg(inst, 0), s.full_size(s.f[inst].ty));
    let result = if s.f[inst].op == Op::ZExt { zero_extended(s, value, size) } else { sign_extended(s, value, size) };
    s.define(inst, result);
}

/// An integer, zero-extended to at least `size`.
#[inline]
pub fn zero_extended(s: &mut Selector, value: Value, size: Size) -> Reg {
    let (ty, source) = (s.ty(value), s.reg(value));
    let from = s.size(ty);
    if from >= size || s.width(source) <= from.bits() {
        return source;
    }
    let result = clear_above(s, from, source.into());
    if ty == Type::I1 { s.narrowed(result, 1) } else { result }
}

/// The low part of an operand, with all bits above it clear.
#[inline]
pub fn clear_above(s: &mut Selector, part: Size, source: Operand) -> Reg {
    let op = match part {
        Size::B8 => X86::Movzx8,
        Size::B16 => X86::Movzx16,
        _ => X86::Mov,
    };
    let result = s.out.new_reg(Class::Gpr32);
    s.emit(x86::Inst::unary(op, Size::B32, result, source));
    s.narrowed(result, part.bits())
}

/// An integer, sign-extended to at least `size`.
#[inline]
pub fn sign_extended(s: &mut Selector, value: Value, size: Size) -> Reg {
    let ty = s.ty(value);
    let from = s.size(ty);
    if from >= size {
        return s.reg(value);
    }
    if let Some(known) = s.m.as_signed(value) {
        return s.number(size, known);
    }
    if ty == Type::I1 {
        let bit = zero_extended(s, value, size);
        return s.unary(X86::Neg, size, bit);
    }
    let op = match (from, memory::source(s, value)) {
        (_, Operand::Reg(source)) if s.width(source) < from.bits() => return source,
        (Size::B8, source) => (X86::Movsx8, source),
        (Size::B16, source) => (X86::Movsx16, source),
        (_, source) => (X86::Movsx32, source),
    };
    s.unary(op.0, size, op.1)
}
