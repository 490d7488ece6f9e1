//! Casts of vectors.

use landfall_ir::*;

use super::sse::{self, Sse::*, binary, immediate, ints, order, with_splat};
use super::{arithmetic, chunk_type, is_chunked, is_mask, join_chunks, lanes, mask};
use crate::legalize::float::Format;
use crate::legalize::rewriter::{Rewriter, Values};

/// Any cast but `bitcast`. `None` if it must be unrolled.
pub fn lower(r: &mut Rewriter, op: Op, value: Value, ty: Type) -> Option<Value> {
    let from = r.ty(value);
    let with_ints = |bits: u32| ty.with_scalar(Type::int(bits));
    if is_mask(r, from) && is_chunked(r, ty) && ty.scalar().is_int() {
        let extended = mask::extended(r, value, ty);
        return Some(if op == Op::SExt { extended } else { r.binary_imm(Op::And, extended, 1) });
    }
    if op == Op::Trunc && is_chunked(r, from) && is_mask(r, ty) {
        return Some(mask::truncated(r, value));
    }
    if !(is_chunked(r, from) || is_mask(r, from)) || !is_chunked(r, ty) {
        return None;
    }
    let (from_bits, bits) = (r.bits(value), r.m.types.bits(ty.scalar()));
    let is_native = |ty: Type| matches!(ty.scalar(), Type::FLOAT | Type::DOUBLE);
    let chunks = match op {
        Op::SiToFp | Op::UiToFp if is_native(ty) && from_bits < 32 => {
            let wider = r.resize_as(op == Op::SiToFp, value, with_ints(32));
            return Some(r.cast(Op::SiToFp, wider, ty));
        }
        Op::FpToSi | Op::FpToUi if is_native(from) && bits < 32 => {
            let wider = r.cast(Op::FpToSi, value, with_ints(32));
            return Some(r.cast(Op::Trunc, wider, ty));
        }
        Op::UiToFp if is_native(ty) && from_bits == 32 => {
            // Each half converts exactly, so only their sum is rounded.
            let halves = [r.binary_imm(Op::LShr, value, 16), r.binary_imm(Op::And, value, 0xffff)];
            let [upper, lower] = halves.map(|half| r.cast(Op::SiToFp, half, ty));
            let scale = r.m.float(ty, Format::of(ty).power_of_two(16));
            let upper = r.binary(Op::FMul, upper, scale);
            return Some(r.binary(Op::FAdd, upper, lower));
        }
        Op::SiToFp if is_native(ty) && from_bits == 32 => {
            convert(r, if bits == 32 { Cvtdq2ps } else { Cvtdq2pd }, value, ty)
        }
        Op::FpToSi if is_native(from) && bits == 32 => {
            convert(r, if from_bits == 32 { Cvttps2dq } else { Cvttpd2dq }, value, ty)
        }
        Op::FpExt if from.scalar() == Type::FLOAT => convert(r, Cvtps2pd, value, ty),
        Op::FpTrunc if ty.scalar() == Type::FLOAT => convert(r, Cvtpd2ps, value, ty),
        Op::SiToFp | Op::UiToFp | Op::FpToSi | Op::FpToUi | Op::FpExt | Op::FpTrunc => return None,
        _ if from_bits == 1 => return None,
        _ => resize(r, op == Op::SExt, value, bits),
    };
    Some(join_chunks(r, ty, &chunks))
}

/// A conversion between lanes of 32 and of 64 bits uses only the lower half of the chunk with the narrower lanes.
fn convert(r: &mut Rewriter, op: sse::Sse, value: Value, ty: Type) -> Values {
    let (from_bits, bits, chunk) = (r.bits(value), r.m.types.bits(ty.scalar()), chunk_type(r.m, ty));
    let mut sources = r.parts(value);
    if from_bits < bits {
        let halves = (0..ty.lanes().div_ceil(2) as usize).map(|index| (sources[index / 2], index % 2 == 1));
        sources =
            halves.map(|(source, upper)| if upper { binary(r, Movhlps, source, source) } else { source }).collect();
    }
    let converted: Values = sources.iter().map(|&source| sse::machine(r, op, chunk, &[source])).collect();
    if from_bits <= bits {
        return converted;
    }
    converted.chunks(2).map(|pair| if let &[a, b] = pair { binary(r, Movlhps, a, b) } else { pair[0] }).collect()
}

/// Extends or truncates the lanes.
fn resize(r: &mut Rewriter, signed: bool, value: Value, wanted: u32) -> Values {
    let (mut bits, lanes, mut chunks) = (r.bits(value), r.ty(value).lanes(), r.parts(value));
    while bits < wanted {
        let fill =
            |r: &mut Rewriter, chunk| if signed { arithmetic::signs(r, bits, chunk) } else { r.m.zero(ints(bits)) };
        chunks = widen(r, &chunks, bits, lanes, fill);
        bits *= 2;
    }
    if bits == 64 && wanted < bits {
        (chunks, bits) = (narrow_signed(r, &chunks, bits), 32);
    }
    if wanted == bits {
        return chunks;
    }
    // Packing saturates, so bring each lane within range first.
    for chunk in &mut chunks {
        *chunk = if wanted == 8 {
            with_splat(r, Pand, *chunk, bits, 0xff)
        } else {
            let raised = immediate(r, Pslld, *chunk, 16);
            immediate(r, Psrad, raised, 16)
        };
    }
    if bits == 32 {
        chunks = narrow_signed(r, &chunks, bits);
    }
    if wanted == 8 { pack(r, &chunks, |r, a, b| binary(r, Packuswb, a, b)) } else { chunks }
}

/// Doubles the width of the first `lanes` lanes. `upper_halves` gives the new bits for those of a chunk.
pub fn widen(
    r: &mut Rewriter,
    chunks: &[Value],
    bits: u32,
    lanes: u32,
    upper_halves: impl Fn(&mut Rewriter, Value) -> Value,
) -> Values {
    let count = (lanes * bits).div_ceil(64) as usize;
    let mut wide = Values::new();
    for &chunk in chunks {
        let fill = upper_halves(r, chunk);
        for upper in [false, true].into_iter().take(count - wide.len()) {
            wide.push(sse::unpack(r, bits, upper, chunk, fill));
        }
    }
    wide
}

/// Halves the width of lanes whose values fit the narrower ones as signed numbers. Lanes of 64 bits need not.
pub fn narrow_signed(r: &mut Rewriter, chunks: &[Value], bits: u32) -> Values {
    pack(r, chunks, |r, a, b| match bits {
        64 => sse::binary_immediate(r, Shufps, a, b, order([0, 2, 0, 2])),
        32 => binary(r, Packssdw, a, b),
        _ => binary(r, Packsswb, a, b),
    })
}

fn pack(r: &mut Rewriter, chunks: &[Value], combine: impl Fn(&mut Rewriter, Value, Value) -> Value) -> Values {
    chunks.chunks(2).map(|pair| combine(r, pair[0], pair[pair.len() - 1])).collect()
}

/// A `bitcast` from or to a vector.
pub fn bitcast(r: &mut Rewriter, value: Value, ty: Type) -> Value {
    let (from, bits) = (r.ty(value), r.m.types.bits(ty));
    let in_xmm = |r: &Rewriter, ty: Type| is_chunked(r, ty) || matches!(ty, Type::FLOAT | Type::DOUBLE | Type::FP128);
    if from == ty {
        value
    } else if in_xmm(r, from) && in_xmm(r, ty) {
        let chunks = r.parts(value);
        match (from.is_vector(), ty.is_vector()) {
            (true, true) => join_chunks(r, ty, &chunks),
            (true, false) => sse::machine(r, Copy, ty, &chunks),
            _ => {
                let chunk = sse::machine(r, Copy, chunk_type(r.m, ty), &chunks);
                r.join(ty, &[chunk])
            }
        }
    } else if ty.is_int() {
        to_integer(r, value, ty)
    } else if from.is_int() {
        from_integer(r, value, ty)
    } else {
        let integer = r.bitcast(value, Type::int(bits));
        r.bitcast(integer, ty)
    }
}

/// The vector of the widest integers in which a chunked vector can be moved to and from general registers.
fn as_words(r: &Rewriter, ty: Type) -> Type {
    let bits = r.m.types.bits(ty);
    let word = if bits <= 32 { 32 } else { r.rules.word_bits };
    Type::vector(Type::int(word), bits.next_multiple_of(128) / word)
}

fn to_integer(r: &mut Rewriter, value: Value, ty: Type) -> Value {
    let (from, container) = (r.ty(value), r.rules.container(ty));
    if is_mask(r, from) {
        return mask::to_bits(r, value);
    }
    let whole = if is_chunked(r, from) {
        let chunks = r.parts(value);
        let words = join_chunks(r, as_words(r, from), &chunks);
        let words: Values =
            (0..r.part_types(container).len() as u32).map(|lane| r.extract_element(words, lane)).collect();
        r.join(container, &words)
    } else {
        (0..).zip(r.parts(value)).fold(r.m.zero(container), |whole, (index, lane)| {
            let bits = r.as_integer(lane);
            let wide = r.resize_unsigned(bits, container);
            let placed = r.binary_imm(Op::Shl, wide, index * i64::from(r.m.types.bits(from.scalar())));
            r.binary(Op::Or, whole, placed)
        })
    };
    r.resize_unsigned(whole, ty)
}

fn from_integer(r: &mut Rewriter, value: Value, ty: Type) -> Value {
    if is_mask(r, ty) {
        return mask::from_bits(r, value, ty);
    }
    if is_chunked(r, ty) {
        let whole = r.resize_unsigned(value, r.rules.container(ty));
        let words = r.parts(whole);
        let chunks = lanes::build_chunks(r, &words);
        return join_chunks(r, ty, &chunks);
    }
    let bits = r.m.types.bits(ty.scalar());
    let lane_at = |index: u32| {
        let shifted = r.binary_imm(Op::LShr, value, i64::from(index * bits));
        let lane = r.resize_unsigned(shifted, Type::int(bits));
        r.bitcast(lane, ty.scalar())
    };
    let lanes: Values = (0..ty.lanes()).map(lane_at).collect();
    r.join(ty, &lanes)
}
