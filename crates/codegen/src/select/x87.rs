//! `x86_fp80`. Each value has a slot of its own, and the x87 stack is empty between instructions.
//!
//! A value is copied, and crosses an edge, as integer pieces: the x87 is needed only to compute.

use super::*;

const BYTES: u32 = 10;
/// The bits of the control word that make conversions round towards zero.
const TRUNCATE: i32 = 0xc00;

fn pieces(s: &Selector) -> &'static [(Size, i32)] {
    match s.model.mode {
        Mode::X64 => &[(Size::B64, 0), (Size::B16, 8)],
        Mode::I686 => &[(Size::B32, 0), (Size::B32, 4), (Size::B16, 8)],
    }
}

/// Where a value is.
pub fn address(s: &mut Selector, value: Value) -> Address {
    match s.home(value) {
        Home::Extended(slot) => Address::slot(slot),
        _ => constant::pooled(s, value),
    }
}

fn copy(s: &mut Selector, to: Address, from: Address) {
    for &(size, offset) in pieces(s) {
        let piece = memory::read_integer(s, size, from.offset(offset));
        s.emit(x86::Inst::memory(X86::Mov, size, to.offset(offset), piece));
    }
}

pub fn read(s: &mut Selector, from: Address) -> x86::Slot {
    let slot = s.temporary(BYTES);
    copy(s, Address::slot(slot), from);
    slot
}

pub fn write(s: &mut Selector, to: Address, value: Value) {
    let from = address(s, value);
    copy(s, to, from);
}

pub fn send_pieces(s: &mut Selector, value: Value, args: &mut phi::Args) {
    let from = address(s, value);
    for &(size, offset) in pieces(s) {
        args.push(memory::read_integer(s, size, from.offset(offset)));
    }
}

pub fn receive_pieces(s: &mut Selector, params: &mut phi::Args) -> x86::Slot {
    let slot = s.temporary(BYTES);
    for &(size, offset) in pieces(s) {
        let piece = s.out.new_reg(Class::gpr(size));
        params.push(piece);
        s.emit(x86::Inst::memory(X86::Mov, size, Address::slot(slot).offset(offset), piece));
    }
    slot
}

fn access(s: &mut Selector, op: X86, address: Address) {
    s.emit(x86::Inst::consume(op, Size::B32, address));
}

/// The operations that push and pop a type, and its size.
fn transfers(ty: Type) -> (X86, X86, u32) {
    match ty {
        Type::FLOAT => (X86::Fld32, X86::Fstp32, 4),
        Type::DOUBLE => (X86::Fld64, X86::Fstp64, 8),
        Type::I32 => (X86::Fild32, X86::Fistp32, 4),
        Type::I64 => (X86::Fild64, X86::Fistp64, 8),
        _ => (X86::Fld80, X86::Fstp80, BYTES),
    }
}

/// Pushes a floating-point number or a signed integer.
pub fn push(s: &mut Selector, value: Value) {
    let (op, _, bytes) = transfers(s.ty(value));
    let from = if op == X86::Fld80 {
        address(s, value)
    } else {
        let staged = Address::slot(s.temporary(bytes));
        memory::write(s, staged, value);
        staged
    };
    access(s, op, from);
}

/// Pops a floating-point number, or an integer that is rounded towards zero.
pub fn pop(s: &mut Selector, ty: Type) -> Home {
    let (_, op, bytes) = transfers(ty);
    let slot = s.temporary(bytes);
    if ty.is_int() {
        let usual = Address::slot(s.temporary(4));
        access(s, X86::Fnstcw, usual);
        let control = memory::read_integer(s, Size::B16, usual);
        let truncating = s.binary(X86::Or, Size::B32, control, TRUNCATE);
        s.emit(x86::Inst::memory(X86::Mov, Size::B16, usual.offset(2), truncating));
        access(s, X86::Fldcw, usual.offset(2));
        access(s, op, Address::slot(slot));
        access(s, X86::Fldcw, usual);
    } else {
        access(s, op, Address::slot(slot));
    }
    if ty == Type::X86_FP80 { Home::Extended(slot) } else { memory::read(s, ty, Address::slot(slot)) }
}

/// An instruction whose operands are pushed in order, and whose result is then on top.
pub fn operation(s: &mut Selector, inst: Inst, op: X86) {
    s.f.args(inst).for_each(|operand| push(s, operand));
    s.emit(x86::Inst::new(op, Size::B32));
    let home = pop(s, Type::X86_FP80);
    s.set_home(inst, home);
}

/// Sets the flags as `ucomisd a, b` would.
pub fn compare(s: &mut Selector, a: Value, b: Value) {
    push(s, b);
    push(s, a);
    s.emit(x86::Inst::new(X86::Fucomip, Size::B32));
    s.emit(x86::Inst::new(X86::Fpop, Size::B32));
}
