//! Vectors of `i1`. A mask keeps the width of the comparison that made it until a user needs another.

use landfall_ir::*;

use super::sse::{self, Sse, ints};
use super::{arithmetic, cast, constant_chunks, is_chunked, is_mask, join_chunks, lanes};
use crate::legalize::rewriter::{Operation, Rewriter, Values};

/// The vector of integers that stands for a mask in a phi or across a call: one chunk, if that can hold it.
pub fn plain_mask_type(ty: Type) -> Type {
    ty.with_scalar(Type::int((128 / ty.lanes().next_power_of_two()).max(8)))
}

/// The mask of type `ty` that has these chunks, whose lanes have `bits` bits.
pub fn join(r: &mut Rewriter, ty: Type, bits: u32, chunks: &[Value]) -> Value {
    let count = (ty.lanes() * bits).div_ceil(128) as usize;
    let typed: Values = chunks[..count].iter().map(|&chunk| sse::retype(r, chunk, ints(bits))).collect();
    r.join(ty, &typed)
}

/// The vector of integers that a mask is held as. Of several masks, the first that is not a constant decides.
pub fn held_type(r: &mut Rewriter, masks: &[Value]) -> Type {
    let mask = masks.iter().copied().find(|mask| !mask.is_constant()).unwrap_or(masks[0]);
    let chunk = r.part(mask);
    r.ty(mask).with_scalar(r.ty(chunk).scalar())
}

/// The chunks of a mask, sign-extended to the vector of integers `ty`.
pub fn mask_parts(r: &mut Rewriter, mask: Value, ty: Type) -> Values {
    let mask = r.f.resolve(mask);
    if mask.is_constant() {
        return constant_chunks(r.m, mask, ty);
    }
    let mut chunks = r.parts(mask);
    let (mut bits, wanted) = (r.bits(chunks[0]), r.m.types.bits(ty.scalar()));
    while bits < wanted {
        chunks = cast::widen(r, &chunks, bits, ty.lanes(), |_, chunk| chunk);
        bits *= 2;
    }
    while bits > wanted {
        chunks = cast::narrow_signed(r, &chunks, bits);
        bits /= 2;
    }
    chunks.iter().map(|&chunk| sse::retype(r, chunk, ints(bits))).collect()
}

/// A mask, sign-extended to the vector of integers `ty`.
pub fn extended(r: &mut Rewriter, mask: Value, ty: Type) -> Value {
    let chunks = mask_parts(r, mask, ty);
    r.join(ty, &chunks)
}

/// The mask of the lowest bit of each lane.
pub fn truncated(r: &mut Rewriter, value: Value) -> Value {
    let (bits, mut chunks) = (r.bits(value), r.parts(value));
    for chunk in &mut chunks {
        // What a byte takes from its neighbour does not reach its sign.
        let raised = arithmetic::shift_by(r, Op::Shl, bits.max(16), *chunk, bits - 1);
        *chunk = arithmetic::signs(r, bits, raised);
    }
    join(r, r.ty(value).with_scalar(Type::I1), bits, &chunks)
}

/// Does an operation on the vectors of integers that masks are held as. Its lanes must stay all ones or all zeros.
pub fn as_integers(r: &mut Rewriter, masks: &[Value], rule: impl FnOnce(&mut Rewriter, &[Value]) -> Value) -> Value {
    let held = held_type(r, masks);
    let operands: Values = masks.iter().map(|&mask| extended(r, mask, held)).collect();
    let result = rule(r, &operands);
    let chunks = r.parts(result);
    join(r, r.ty(result).with_scalar(Type::I1), r.bits(result), &chunks)
}

/// Arithmetic on masks, or their comparison.
pub fn operate(r: &mut Rewriter, Operation { op, args, .. }: &Operation) -> Value {
    let logic = match *op {
        Op::ICmp(predicate) => {
            let held = held_type(r, args);
            let [a, b] = [0, 1].map(|index| extended(r, args[index], held));
            return r.icmp(predicate, a, b);
        }
        Op::Add | Op::Sub | Op::Xor => Op::Xor,
        Op::Mul | Op::And => Op::And,
        Op::Or => Op::Or,
        Op::URem | Op::SRem => return r.m.zero(r.ty(args[0])),
        // The only shift is by zero, and the only division by one.
        _ => return args[0],
    };
    as_integers(r, args, |r, operands| r.binary(logic, operands[0], operands[1]))
}

pub fn select(r: &mut Rewriter, condition: Value, a: Value, b: Value) -> Option<Value> {
    let ty = r.ty(a);
    if is_mask(r, ty) {
        return Some(as_integers(r, &[condition, a, b], |r, all| r.select(condition, all[1], all[2])));
    }
    if !is_chunked(r, ty) {
        return None;
    }
    let masks = mask_parts(r, condition, ty.with_scalar(Type::int(r.bits(a))));
    let choices = r.parts(a).into_iter().zip(r.parts(b));
    let chunks: Values = masks.iter().zip(choices).map(|(&mask, (a, b))| choose(r, mask, a, b)).collect();
    Some(join_chunks(r, ty, &chunks))
}

/// `a < b ? a : b` and `b < a ? a : b` are just what the machine's minimum and maximum are, NaNs and zeros included.
fn choose(r: &mut Rewriter, mask: Value, a: Value, b: Value) -> Value {
    let less = r.m.int(Type::I32, 1);
    let op = match (sse::definition(r, mask), r.ty(a).scalar()) {
        (Some((Sse::Cmpps, args)), Type::FLOAT) if args[..] == [a, b, less] => Sse::Minps,
        (Some((Sse::Cmpps, args)), Type::FLOAT) if args[..] == [b, a, less] => Sse::Maxps,
        (Some((Sse::Cmppd, args)), Type::DOUBLE) if args[..] == [a, b, less] => Sse::Minpd,
        (Some((Sse::Cmppd, args)), Type::DOUBLE) if args[..] == [b, a, less] => Sse::Maxpd,
        _ => return sse::blend(r, mask, a, b),
    };
    sse::binary(r, op, a, b)
}

/// The integer that has a bit for each lane.
pub fn to_bits(r: &mut Rewriter, mask: Value) -> Value {
    let (held, ty) = (held_type(r, &[mask]), Type::int(r.ty(mask).lanes()));
    let held = if held.scalar() == Type::I16 || ty.int_bits() > Some(8) { held.with_scalar(Type::I8) } else { held };
    let (bits, container) = (r.m.types.bits(held.scalar()), r.rules.container(ty));
    let gather = sse::by_width(bits, [Sse::Pmovmskb, Sse::Pmovmskb, Sse::Movmskps, Sse::Movmskpd]);
    let mut all = r.m.zero(container);
    for (index, chunk) in (0..).zip(mask_parts(r, mask, held)) {
        // This reads only the signs, so they need not be spread first.
        let chunk = match sse::definition(r, chunk) {
            Some((Sse::Pcmpgtb, args)) if r.m.is_zero(args[0]) => args[1],
            Some((Sse::Psrad, args)) if bits == 32 => args[0],
            _ => chunk,
        };
        let some = sse::machine(r, gather, Type::I32, &[chunk]);
        let some = r.resize_unsigned(some, container);
        let some = r.binary_imm(Op::Shl, some, index * i64::from(128 / bits));
        all = r.binary(Op::Or, all, some);
    }
    r.resize_unsigned(all, ty)
}

/// The mask of type `ty` that has a lane for each bit of an integer.
pub fn from_bits(r: &mut Rewriter, value: Value, ty: Type) -> Value {
    let probes: Values = (0..8).map(|lane| r.m.int(Type::I16, 1 << lane)).collect();
    let probes = r.m.aggregate(ints(16), &probes);
    let chunk_at = |first: u32| {
        let some = r.binary_imm(Op::LShr, value, first.into());
        let some = r.resize_unsigned(some, Type::I16);
        let everywhere = lanes::splat(r, some, ints(16));
        let tested = sse::binary(r, Sse::Pand, everywhere, probes);
        sse::binary(r, Sse::Pcmpeqw, tested, probes)
    };
    let chunks: Values = (0..ty.lanes()).step_by(8).map(chunk_at).collect();
    join(r, ty, 16, &chunks)
}
