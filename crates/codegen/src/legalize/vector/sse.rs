//! Emitting machine operations on chunks.
//!
//! To the machine all chunks are alike. The type of a chunk matters only to the rules, which read the width of its
//! lanes from it; a result has the type of the first operand unless it is given one.

use landfall_ir::*;
pub use landfall_x86::mir::Op as Sse;
use smallvec::smallvec;

use crate::legalize::rewriter::{Rewriter, Values};

/// The chunk of integers of this width.
pub fn ints(bits: u32) -> Type {
    Type::vector(Type::int(bits), 128 / bits)
}

/// Chooses among the forms of an operation for lanes of 8, 16, 32 and 64 bits.
pub fn by_width<T: Copy>(bits: u32, forms: [T; 4]) -> T {
    forms[bits.ilog2() as usize - 3]
}

fn emit(r: &mut Rewriter, intrinsic: Intrinsic, op: Sse, ty: Type, args: &[Value]) -> Value {
    let mut operands: Values = smallvec![r.m.int(Type::I32, op as u64)];
    operands.extend_from_slice(args);
    r.intrinsic(intrinsic, ty, &operands)
}

pub fn machine(r: &mut Rewriter, op: Sse, ty: Type, args: &[Value]) -> Value {
    emit(r, Intrinsic::Machine, op, ty, args)
}

pub fn effect(r: &mut Rewriter, op: Sse, ty: Type, args: &[Value]) -> Value {
    emit(r, Intrinsic::MachineEffect, op, ty, args)
}

pub fn binary(r: &mut Rewriter, op: Sse, a: Value, b: Value) -> Value {
    machine(r, op, r.ty(a), &[a, b])
}

/// A shift by a constant, or a shuffle of one chunk.
pub fn immediate(r: &mut Rewriter, op: Sse, a: Value, imm: u32) -> Value {
    machine(r, op, r.ty(a), &[a, r.m.int(Type::I32, imm.into())])
}

pub fn binary_immediate(r: &mut Rewriter, op: Sse, a: Value, b: Value, imm: u32) -> Value {
    machine(r, op, r.ty(a), &[a, b, r.m.int(Type::I32, imm.into())])
}

/// An operation whose second operand has `lane` in each of its lanes of `bits` bits.
pub fn with_splat(r: &mut Rewriter, op: Sse, a: Value, bits: u32, lane: u64) -> Value {
    binary(r, op, a, r.m.int(ints(bits), lane))
}

/// The immediate that picks four lanes.
pub const fn order([a, b, c, d]: [u32; 4]) -> u32 {
    a | b << 2 | c << 4 | d << 6
}

pub fn not(r: &mut Rewriter, a: Value) -> Value {
    with_splat(r, Sse::Pxor, a, 32, u64::MAX)
}

/// The bits of `a` where `mask` has ones, and of `b` elsewhere.
pub fn blend(r: &mut Rewriter, mask: Value, a: Value, b: Value) -> Value {
    let ty = r.ty(a);
    match (r.m.is_zero(a), r.m.is_zero(b)) {
        (_, true) => binary(r, Sse::Pand, a, mask),
        (true, _) => machine(r, Sse::Pandn, ty, &[mask, b]),
        _ => {
            let (a, b) = (binary(r, Sse::Pand, a, mask), binary(r, Sse::Pandn, mask, b));
            binary(r, Sse::Por, a, b)
        }
    }
}

/// Interleaves the lanes of the lower halves of two chunks, or of the upper.
pub fn unpack(r: &mut Rewriter, bits: u32, upper: bool, a: Value, b: Value) -> Value {
    use Sse::*;
    let forms = match upper {
        false => [Punpcklbw, Punpcklwd, Punpckldq, Punpcklqdq],
        true => [Punpckhbw, Punpckhwd, Punpckhdq, Punpckhqdq],
    };
    binary(r, by_width(bits, forms), a, b)
}

/// The same bits as a chunk of another type.
pub fn retype(r: &mut Rewriter, chunk: Value, ty: Type) -> Value {
    match chunk {
        _ if r.ty(chunk) == ty => chunk,
        _ if r.m.is_zero(chunk) => r.m.zero(ty),
        _ if r.m.is_undefined(chunk) => r.m.poison(ty),
        _ => r.bitcast(chunk, ty),
    }
}

/// The operation and the operands of the machine operation that makes a value, past any change of type.
pub fn definition(r: &Rewriter, mut value: Value) -> Option<(Sse, Values)> {
    if let Some(bitcast) = r.f.defined_by(value, Op::Bitcast) {
        value = r.f.arg(bitcast, 0);
    }
    let inst = r.f.defined_by(value, Op::Intrinsic(Intrinsic::Machine))?;
    Some((Sse::ALL[r.m.as_int(r.f.arg(inst, 0))? as usize], r.f.args(inst).skip(1).collect()))
}
