//! Arithmetic whose carry, overflow or upper half is wanted.

use super::*;

pub fn with_overflow(s: &mut Selector, inst: Inst, intrinsic: Intrinsic) {
    let [a, b] = integer::ordered_operands(s, inst);
    let size = s.size(s.ty(a));
    let (op, cond) = match intrinsic {
        Intrinsic::SAddWithOverflow => (X86::Add, Cond::Overflow),
        Intrinsic::UAddWithOverflow => (X86::Add, Cond::Below),
        Intrinsic::SSubWithOverflow => (X86::Sub, Cond::Overflow),
        Intrinsic::USubWithOverflow => (X86::Sub, Cond::Below),
        Intrinsic::SMulWithOverflow => (X86::Imul, Cond::Overflow),
        _ => (X86::MulWide, Cond::Overflow),
    };
    let a = s.reg(a);
    let b = if op.has(x86::Traits::IMM) { memory::any_operand(s, b, size) } else { memory::source(s, b) };
    let result = if op == X86::MulWide { multiply(s, op, size, a, b).0 } else { s.binary(op, size, a, b) };
    let overflowed = compare::set(s, cond);
    s.define_pair(inst, result, overflowed);
}

/// The low and high halves of a product.
pub fn multiply(s: &mut Selector, op: X86, size: Size, a: Reg, b: Operand) -> (Reg, Reg) {
    let (low, high) = (s.result(size), s.result(size));
    s.out.emit_fixed(x86::Inst::consume(op, size, b), &[(Reg::RAX, a)], &[(Reg::RAX, low), (Reg::RDX, high)]);
    (low, high)
}

pub fn product(s: &mut Selector, inst: Inst, op: X86) {
    let [a, b] = s.f.first_args(inst);
    let (a, b) = (s.reg(a), memory::source(s, b));
    let (low, high) = multiply(s, op, s.word, a, b);
    s.define_pair(inst, low, high);
}

/// The operands of an operation on two numbers of two words, low words first.
fn halves(s: &mut Selector, inst: Inst) -> [(Reg, Operand); 2] {
    let [a_low, a_high, b_low, b_high] = s.f.first_args(inst);
    [(a_low, b_low), (a_high, b_high)].map(|(a, b)| (s.reg(a), memory::any_operand(s, b, s.word)))
}

/// A sum or a difference, where the second operation takes the carry of the first.
pub fn carried(s: &mut Selector, inst: Inst, first: X86, second: X86) {
    let [low, high] = halves(s, inst);
    let (low, high) = (s.binary(first, s.word, low.0, low.1), s.binary(second, s.word, high.0, high.1));
    s.define_pair(inst, low, high);
}

pub fn less(s: &mut Selector, inst: Inst, cond: Cond) {
    let [low, high] = halves(s, inst);
    s.emit(x86::Inst::compare(X86::Cmp, s.word, low.0, low.1));
    s.binary(X86::Sbb, s.word, high.0, high.1);
    let result = compare::set(s, cond);
    s.define(inst, result);
}
