//! Moving scalars into and out of vectors.

use landfall_ir::*;
use smallvec::smallvec;

use super::sse::{self, Sse::*, immediate, ints, order};
use super::{chunk_type, constant_lane, is_chunked, is_mask, join_chunks, mask, shuffle};
use crate::legalize::constants::is_number;
use crate::legalize::rewriter::{Rewriter, Values};

/// The lanes of a vector. A scalar is its own only lane.
pub fn to_lanes(r: &mut Rewriter, value: Value) -> Values {
    let ty = r.ty(value);
    if !ty.is_vector() {
        return smallvec![value];
    }
    let value = if is_mask(r, ty) && !value.is_constant() { mask::to_bits(r, value) } else { value };
    (0..ty.lanes())
        .map(|lane| if r.ty(value).is_int() { bit(r, value, lane) } else { lane_of(r, value, lane) })
        .collect()
}

fn bit(r: &mut Rewriter, bits: Value, index: u32) -> Value {
    let shifted = r.binary_imm(Op::LShr, bits, index.into());
    r.resize_unsigned(shifted, Type::I1)
}

pub fn from_lanes(r: &mut Rewriter, ty: Type, lanes: &[Value]) -> Value {
    if lanes.iter().all(|&lane| is_number(r.m, lane)) {
        r.m.aggregate(ty, lanes)
    } else if is_mask(r, ty) {
        let held = mask::plain_mask_type(ty).scalar();
        let held = if held == Type::I64 { Type::I32 } else { held };
        let wide: Values = lanes.iter().map(|&lane| r.resize_signed(lane, held)).collect();
        let chunks = build_chunks(r, &wide);
        mask::join(r, ty, r.m.types.bits(held), &chunks)
    } else if is_chunked(r, ty) {
        let chunks = build_chunks(r, lanes);
        join_chunks(r, ty, &chunks)
    } else {
        r.join(ty, lanes)
    }
}

/// Interleaves lanes into pairs, the pairs into fours, and so on.
pub fn build_chunks(r: &mut Rewriter, lanes: &[Value]) -> Values {
    let (chunk, mut bits) = (chunk_type(r.m, r.ty(lanes[0])), r.bits(lanes[0]));
    let mut groups: Values = lanes.iter().map(|&lane| in_low_lane(r, lane, chunk)).collect();
    while bits < 128 {
        let merge = |pair: &[Value]| if let &[a, b] = pair { sse::unpack(r, bits, false, a, b) } else { pair[0] };
        groups = groups.chunks(2).map(merge).collect();
        bits *= 2;
    }
    groups
}

/// The vector of integers that counts from zero.
pub fn lane_numbers(m: &Module, ty: Type) -> Value {
    m.aggregate(ty, &(0..ty.lanes()).map(|lane| m.int(ty.scalar(), lane.into())).collect::<Values>())
}

pub fn splat(r: &mut Rewriter, scalar: Value, ty: Type) -> Value {
    if is_number(r.m, scalar) {
        return r.m.splat(ty, scalar);
    }
    let undefined = r.m.poison(ty);
    let first = r.insert_element(undefined, scalar, 0);
    shuffle::pick(r, first, undefined, (0..ty.lanes()).map(|_| 0))
}

/// A chunk of type `ty` that begins with the bits of a scalar.
pub fn in_low_lane(r: &mut Rewriter, scalar: Value, ty: Type) -> Value {
    let (from, bits) = (r.ty(scalar), r.bits(scalar));
    if matches!(from, Type::FLOAT | Type::DOUBLE) {
        return sse::machine(r, Copy, ty, &[scalar]);
    }
    let integer = if from.is_pointer() { r.cast(Op::PtrToInt, scalar, Type::int(bits)) } else { r.as_integer(scalar) };
    let integer = r.resize_unsigned(integer, Type::int(bits.max(32)));
    let words: Values = r.parts(integer).iter().map(|&word| sse::machine(r, MovToXmm, ty, &[word])).collect();
    if let [low, high] = words[..] { sse::binary(r, Punpckldq, low, high) } else { words[0] }
}

/// A lane of type `ty` from a chunk of any type.
pub fn from_chunk(r: &mut Rewriter, chunk: Value, ty: Type, lane: u32) -> Value {
    let bits = r.m.types.bits(ty);
    if bits <= 16 {
        let position = r.m.int(Type::I32, (lane * bits / 16).into());
        let pair = sse::machine(r, Pextrw, Type::I32, &[chunk, position]);
        let pair = r.binary_imm(Op::LShr, pair, (lane * bits % 16).into());
        let integer = r.resize_unsigned(pair, Type::int(bits));
        return r.bitcast(integer, ty);
    }
    if ty.is_int() && bits > r.rules.word_bits {
        let halves = [0, 1].map(|half| from_chunk(r, chunk, Type::I32, 2 * lane + half));
        return r.join(ty, &halves);
    }
    let first = lane * bits / 32;
    let lowered = if lane == 0 { chunk } else { immediate(r, Pshufd, chunk, order([first, 3, 2, 3])) };
    if ty.is_float() {
        return sse::machine(r, Copy, ty, &[lowered]);
    }
    let integer = sse::machine(r, MovFromXmm, Type::int(bits), &[lowered]);
    r.cast(Op::IntToPtr, integer, ty)
}

/// A chunk with one lane replaced, counting in lanes as wide as `scalar`.
pub fn into_chunk(r: &mut Rewriter, chunk: Value, scalar: Value, lane: u32) -> Value {
    let (ty, bits) = (r.ty(chunk), r.bits(scalar));
    if lane == 0 && r.m.is_undefined(chunk) {
        return in_low_lane(r, scalar, ty);
    }
    if bits > 16 {
        let (moved, count) = (in_low_lane(r, scalar, ty), 128 / bits);
        let sources = (0..count).map(|index| Some(if index == lane { count } else { index }));
        let result = shuffle::of_two(r, chunk, moved, &sources.collect::<shuffle::Sources>());
        return sse::retype(r, result, ty);
    }
    let (position, offset) = (lane * bits / 16, lane * bits % 16);
    let integer = r.as_integer(scalar);
    let mut pair = r.resize_unsigned(integer, Type::I32);
    if bits == 8 {
        let old = sse::machine(r, Pextrw, Type::I32, &[chunk, r.m.int(Type::I32, position.into())]);
        let (kept, new) = (r.binary_imm(Op::And, old, 0xff00 >> offset), r.binary_imm(Op::Shl, pair, offset.into()));
        pair = r.binary(Op::Or, kept, new);
    }
    sse::binary_immediate(r, Pinsrw, chunk, pair, position)
}

/// A lane that exists.
fn lane_of(r: &mut Rewriter, vector: Value, lane: u32) -> Value {
    let ty = r.ty(vector);
    if let Some(constant) = constant_lane(r, vector, lane) {
        constant
    } else if is_mask(r, ty) {
        let bits = mask::to_bits(r, vector);
        bit(r, bits, lane)
    } else if is_chunked(r, ty) {
        let per_chunk = chunk_type(r.m, ty).lanes();
        let chunk = r.parts(vector)[(lane / per_chunk) as usize];
        from_chunk(r, chunk, ty.scalar(), lane % per_chunk)
    } else {
        r.parts(vector)[lane as usize]
    }
}

pub fn extract(r: &mut Rewriter, vector: Value, index: Value) -> Value {
    let ty = r.ty(vector);
    match r.m.as_int(index) {
        Some(lane) if lane < ty.lanes().into() => lane_of(r, vector, lane as u32),
        Some(_) => r.m.poison(ty.scalar()),
        None if is_chunked(r, ty) => {
            let (slot, align) = r.slot(ty);
            r.store(slot, vector, align);
            // An index that is too large gives poison, so it must not fault.
            let (word, index) = (r.rules.word, r.resize_unsigned(index, r.rules.word));
            let last = r.constant(index, i64::from(ty.lanes()) - 1);
            let index = r.intrinsic(Intrinsic::UMin, word, &[index, last]);
            let packed = Type::int(r.bits(vector));
            let address = r.gep(Flags::INBOUNDS, packed, slot, index);
            r.load(ty.scalar(), address, Align::ONE)
        }
        None => {
            let (lanes, index) = (to_lanes(r, vector), r.resize_unsigned(index, Type::I32));
            (1..).zip(&lanes[1..]).fold(lanes[0], |otherwise, (position, &lane)| {
                let chosen = r.icmp_imm(IntPredicate::Eq, index, position);
                r.select(chosen, lane, otherwise)
            })
        }
    }
}

pub fn insert(r: &mut Rewriter, vector: Value, scalar: Value, index: Value) -> Value {
    let ty = r.ty(vector);
    let lane = match r.m.as_int(index) {
        Some(lane) if lane < ty.lanes().into() => lane as u32,
        Some(_) => return vector,
        None => {
            let indices = ty.with_scalar(Type::I16);
            let (positions, index) = (lane_numbers(r.m, indices), r.resize_unsigned(index, Type::I16));
            let (indices, scalars) = (splat(r, index, indices), splat(r, scalar, ty));
            let chosen = r.icmp(IntPredicate::Eq, indices, positions);
            return r.select(chosen, scalars, vector);
        }
    };
    if is_mask(r, ty) {
        return mask::as_integers(r, &[vector], |r, held| {
            let wide = r.resize_signed(scalar, r.ty(held[0]).scalar());
            r.insert_element(held[0], wide, lane)
        });
    }
    let mut parts = r.parts(vector);
    if is_chunked(r, ty) {
        let per_chunk = ints(r.bits(vector)).lanes();
        let chunk = &mut parts[(lane / per_chunk) as usize];
        *chunk = into_chunk(r, *chunk, scalar, lane % per_chunk);
    } else {
        parts[lane as usize] = scalar;
    }
    r.join(ty, &parts)
}
