//! The machine operations that legalization has already chosen: vectors, and the intrinsics of SSE.

use x86::{Shape, Traits};

use super::*;

/// The first operand is the operation's number. Its inputs follow, and then its byte of immediate if it has one.
pub fn operation(s: &mut Selector, inst: Inst) {
    let (operands, ty) = (s.f.operands(inst), s.f[inst].ty);
    let op = X86::ALL[s.integer(operands[0]).expect("an operation is a constant") as usize];
    let (inputs, imm) = match &operands[1..] {
        [inputs @ .., last] if op.has(Traits::IMM8) => (inputs, s.integer(*last).unwrap_or(0) as i32),
        inputs => (inputs, 0),
    };
    let general = inputs.iter().map(|&input| s.ty(input)).chain([ty]).find(|ty| ty.is_int() || ty.is_pointer());
    let size = general.map_or(Size::B32, |ty| s.full_size(ty));
    match (op, op.info().shape, inputs) {
        (X86::Copy, _, &[input]) => reinterpret(s, inst, input),
        (X86::Rdtsc, ..) => {
            let (low, high) = (s.result(Size::B32), s.result(Size::B32));
            s.out.emit_fixed(x86::Inst::new(op, size), &[], &[(Reg::RAX, low), (Reg::RDX, high)]);
            s.define_pair(inst, low, high);
        }
        (X86::Maskmovdqu, _, &[value, mask, pointer]) => {
            let [value, mask, pointer] = [value, mask, pointer].map(|input| s.reg(input));
            s.out.emit_fixed(x86::Inst::compare(op, Size::B32, value, mask), &[(Reg::RDI, pointer)], &[]);
        }
        (X86::Keep, _, &[input]) => {
            let reg = s.reg(input);
            s.emit(x86::Inst::consume(op, Size::B32, reg));
        }
        (_, Shape::Bare, []) => s.emit(x86::Inst::new(op, size)),
        (_, Shape::Consume, &[pointer]) => {
            let address = memory::accessed(s, pointer);
            s.emit(x86::Inst::consume(op, Size::B32, address));
        }
        (_, Shape::Unary | Shape::Binary, [first @ .., last]) => {
            let a = first.first().map_or(Reg::NONE, |&a| s.reg(a));
            let (source, dst) = (last_input(s, op, size, *last), s.out.new_reg(s.class(ty)));
            let machine = x86::Inst::binary(op, size, dst, a, source);
            s.emit(if op.has(Traits::IMM8) { machine.with_imm(imm) } else { machine });
            s.define(inst, dst);
        }
        _ => unreachable!("legalization does not ask for {op:?} with {} inputs", inputs.len()),
    }
}

fn last_input(s: &mut Selector, op: X86, size: Size, value: Value) -> Operand {
    if op.has(Traits::IMM)
        && let Some(count) = s.immediate(value)
    {
        return count.into();
    }
    let bytes = x86::Inst::new(op, size).source_bytes();
    if bytes == Some(s.m.types.store_size(s.ty(value)) as u32) { memory::source(s, value) } else { s.reg(value).into() }
}

/// The same register as another type. A wider one needs a register of its own class, so that spills keep all of it.
fn reinterpret(s: &mut Selector, inst: Inst, input: Value) {
    let (source, class) = (s.reg(input), s.class(s.f[inst].ty));
    let result = if s.out.class(source) >= class { source } else { s.sse(X86::Movaps, class, Reg::NONE, source) };
    s.define(inst, result);
}
