//! Shuffles. Each chunk of the result is gathered from two chunks at a time, in the widest lanes that will do.

use landfall_ir::*;
use smallvec::SmallVec;

use super::sse::{self, Sse::*, binary, binary_immediate, immediate, ints, order};
use super::{chunk_type, is_chunked, is_mask, join_chunks, mask};
use crate::legalize::rewriter::{Operation, Rewriter, Values};

/// For each lane of a chunk: the lane that it takes, counting on from the first operand into the second. `None` is any.
pub type Sources = SmallVec<[Option<u32>; 16]>;

/// A `shufflevector`.
pub fn pick(r: &mut Rewriter, a: Value, b: Value, sources: impl Iterator<Item = u32>) -> Value {
    let sources: Values = sources.map(|lane| r.m.int(Type::I32, lane.into())).collect();
    let mask = r.m.aggregate(Type::vector(Type::I32, sources.len() as u32), &sources);
    let ty = r.ty(mask).with_scalar(r.ty(a).scalar());
    r.op(Op::ShuffleVector, ty, &[a, b, mask])
}

pub fn lower(r: &mut Rewriter, Operation { ty, args, .. }: &Operation) -> Value {
    let (m, ty, from) = (r.m, *ty, r.ty(args[0]));
    // The operand and its lane, for each lane of the result.
    let source = |lane: u32| {
        let index = u32::try_from(m.as_int(m.member(args[2], lane.into())?)?).ok()?;
        let operand = *args[..2].get((index / from.lanes()) as usize)?;
        (!m.is_undefined(operand)).then_some((operand, index % from.lanes()))
    };
    if is_mask(r, from) && is_mask(r, ty) {
        return mask::as_integers(r, &args[..2], |r, held| {
            let ty = ty.with_scalar(r.ty(held[0]).scalar());
            r.op(Op::ShuffleVector, ty, &[held[0], held[1], args[2]])
        });
    }
    if !is_chunked(r, from) || !is_chunked(r, ty) {
        let mut lane = |lane: u32| source(lane).map_or(m.poison(ty.scalar()), |(from, at)| r.extract_element(from, at));
        let lanes: Values = (0..ty.lanes()).map(&mut lane).collect();
        return super::from_lanes(r, ty, &lanes);
    }

    let (per_chunk, parts) = (chunk_type(m, ty).lanes(), [r.parts(args[0]), r.parts(args[1])]);
    let mut chunks = Values::new();
    let mut previous = SmallVec::<[_; 16]>::new();
    for first in (0..ty.lanes()).step_by(per_chunk as usize) {
        let locate = |(operand, lane): (Value, u32)| {
            (parts[usize::from(operand != args[0])][(lane / per_chunk) as usize], lane % per_chunk)
        };
        let wanted: SmallVec<[_; 16]> = (first..first + per_chunk).map(|lane| source(lane).map(locate)).collect();
        chunks.push(if wanted == previous { chunks[chunks.len() - 1] } else { gather(r, wanted.clone()) });
        previous = wanted;
    }
    join_chunks(r, ty, &chunks)
}

/// A chunk that has the given lane of the given chunk in each of its own.
fn gather(r: &mut Rewriter, mut wanted: SmallVec<[Option<(Value, u32)>; 16]>) -> Value {
    let count = wanted.len() as u32;
    loop {
        let mut chunks = wanted.iter().flatten().map(|source| source.0);
        let Some(a) = chunks.next() else { return r.m.zero(ints(32)) };
        let b = chunks.find(|&chunk| chunk != a).unwrap_or(a);
        let index = |(chunk, lane)| if chunk == a { Some(lane) } else { (chunk == b).then_some(count + lane) };
        let sources: Sources = wanted.iter().map(|source| source.and_then(index)).collect();
        let merged = of_two(r, a, b, &sources);
        if sources.iter().flatten().count() == wanted.iter().flatten().count() {
            return merged;
        }
        for lane in (0..count).filter(|&lane| sources[lane as usize].is_some()) {
            wanted[lane as usize] = Some((merged, lane));
        }
    }
}

fn follows(sources: &[Option<u32>], pattern: impl Fn(u32) -> u32) -> bool {
    (0..).zip(sources).all(|(lane, source)| source.is_none_or(|source| source == pattern(lane)))
}

/// The same shuffle in lanes of twice the width, if it keeps pairs together.
fn in_wider_lanes(sources: &[Option<u32>]) -> Option<Sources> {
    let merge = |pair: &[Option<u32>]| {
        let wide = pair[0].or(pair[1]).map(|source| source / 2);
        follows(pair, |half| wide.unwrap_or(0) * 2 + half).then_some(wide)
    };
    (sources.len() > 2).then(|| sources.chunks(2).map(merge).collect())?
}

fn map(sources: &[Option<u32>], change: impl Fn(u32) -> Option<u32>) -> Sources {
    sources.iter().map(|source| source.and_then(&change)).collect()
}

/// The immediate that picks these four lanes, each modulo four.
fn immediate_for(sources: &[Option<u32>]) -> u32 {
    order(std::array::from_fn(|lane| sources[lane].unwrap_or(lane as u32) % 4))
}

/// Whether the shuffle interleaves the lower or the upper halves of operands whose lanes begin at `a` and `b`.
fn interleaved_half(sources: &[Option<u32>], [a, b]: [u32; 2]) -> Option<bool> {
    let half = sources.len() as u32 / 2;
    let from = |upper: bool| move |lane: u32| u32::from(upper) * half + lane / 2 + [a, b][lane as usize % 2];
    [false, true].into_iter().find(|&upper| follows(sources, from(upper)))
}

pub fn of_two(r: &mut Rewriter, a: Value, b: Value, sources: &[Option<u32>]) -> Value {
    let count = sources.len() as u32;
    let (bits, used) = (128 / count, |chunk: Value| !r.m.is_undefined(chunk));
    let from_a = map(sources, |source| (source < count && used(a)).then_some(source));
    let from_b = map(sources, |source| source.checked_sub(count).filter(|_| used(b)));
    if from_b.iter().all(Option::is_none) {
        return of_one(r, a, &from_a);
    }
    if from_a.iter().all(Option::is_none) {
        return of_one(r, b, &from_b);
    }
    if let Some(wider) = in_wider_lanes(sources) {
        return of_two(r, a, b, &wider);
    }
    let exchanged = map(sources, |source| Some(source ^ count));
    for (a, b, sources) in [(a, b, sources), (b, a, &exchanged[..])] {
        if let Some(result) = in_one_step(r, a, b, sources) {
            return result;
        }
    }
    if bits == 32 {
        return by_shufps(r, a, b, sources);
    }
    // Even lanes from one operand and odd lanes from the other: line each up, and interleave.
    for (a, b, sources) in [(a, b, sources), (b, a, &exchanged[..])] {
        if (0..).zip(sources).all(|(lane, source)| source.is_none_or(|source| source / count == lane % 2)) {
            let [even, odd] = [(a, 0), (b, 1)].map(|(chunk, parity)| {
                let lane = |lane: u32| sources.get(2 * lane as usize + parity).copied().flatten();
                of_one(r, chunk, &map(&(0..count).map(lane).collect::<Sources>(), |source| Some(source % count)))
            });
            return sse::unpack(r, bits, false, even, odd);
        }
    }
    let [a, b] = [(a, &from_a), (b, &from_b)].map(|(chunk, sources)| of_one(r, chunk, sources));
    blend(r, a, b, &from_a)
}

/// `a` in the lanes for which `from_a` has a source, and `b` in the others.
fn blend(r: &mut Rewriter, a: Value, b: Value, from_a: &[Option<u32>]) -> Value {
    let ty = ints(128 / from_a.len() as u32);
    let mask: Values = from_a.iter().map(|source| r.m.signed_int(ty.scalar(), -i64::from(source.is_some()))).collect();
    sse::blend(r, r.m.aggregate(ty, &mask), a, b)
}

fn in_one_step(r: &mut Rewriter, a: Value, b: Value, sources: &[Option<u32>]) -> Option<Value> {
    let count = sources.len() as u32;
    let bits = 128 / count;
    if let Some(upper) = interleaved_half(sources, [0, count]) {
        return Some(sse::unpack(r, bits, upper, a, b));
    }
    if bits >= 32 && follows(sources, |lane| if lane == 0 { count } else { lane }) {
        return Some(binary(r, if bits == 32 { MergeSs } else { MergeSd }, a, b));
    }
    let halves_apart = (0..).zip(sources).all(|(lane, from)| from.is_none_or(|from| from / count == 2 * lane / count));
    if bits == 64 && halves_apart {
        return Some(binary_immediate(r, Shufpd, a, b, (sources[0]? % 2) | (sources[1]? % 2) << 1));
    }
    if bits == 32 && halves_apart {
        return Some(binary_immediate(r, Shufps, a, b, immediate_for(sources)));
    }
    // The end of `a` and then the start of `b`, where zeros may come from any lane.
    let zeros = [a, b].map(|chunk| r.m.is_zero(chunk));
    let canonical = |source: u32| if zeros[(source / count) as usize] { source / count * count } else { source };
    let sources = map(sources, |source| Some(canonical(source)));
    let bytes = (1..count).find(|&distance| follows(&sources, |lane| canonical(lane + distance)))? * bits / 8;
    Some(match zeros {
        [_, true] => immediate(r, Psrldq, a, bytes),
        [true, _] => immediate(r, Pslldq, b, 16 - bytes),
        _ => {
            let (end, start) = (immediate(r, Psrldq, a, bytes), immediate(r, Pslldq, b, 16 - bytes));
            binary(r, Por, end, start)
        }
    })
}

/// Any shuffle of 32-bit lanes. `shufps` takes each half of its result from one operand, so mixed halves come first.
fn by_shufps(r: &mut Rewriter, a: Value, b: Value, sources: &[Option<u32>]) -> Value {
    let operand = |source: u32| if source < 4 { a } else { b };
    let [(lower, [l0, l1]), (upper, [u0, u1])] = [0, 2].map(|first| {
        let (x, y) = (sources[first], sources[first + 1]);
        let (x, y) = (x.or(y).unwrap_or(0), y.or(x).unwrap_or(0));
        if x / 4 == y / 4 {
            return (operand(x), [x % 4, y % 4]);
        }
        (binary_immediate(r, Shufps, operand(x), operand(y), order([x % 4, 0, y % 4, 0])), [0, 2])
    });
    binary_immediate(r, Shufps, lower, upper, order([l0, l1, u0, u1]))
}

fn of_one(r: &mut Rewriter, a: Value, sources: &[Option<u32>]) -> Value {
    let count = sources.len() as u32;
    let bits = 128 / count;
    if follows(sources, |lane| lane) || r.m.is_zero(a) {
        return a;
    }
    // A broadcast fills every lane, so that a shift can tell that it is one.
    let first = sources.iter().find_map(|&source| source).unwrap_or(0);
    if follows(sources, |_| first) && sources.iter().flatten().count() > 1 {
        return broadcast(r, a, bits, first);
    }
    if let Some(wider) = in_wider_lanes(sources) {
        return of_one(r, a, &wider);
    }
    match bits {
        64 => {
            let [x, y] = [0, 1].map(|lane| 2 * sources[lane].unwrap_or(0));
            return immediate(r, Pshufd, a, order([x, x + 1, y, y + 1]));
        }
        32 => return immediate(r, Pshufd, a, immediate_for(sources)),
        _ => {}
    }
    if let Some(upper) = interleaved_half(sources, [0, 0]) {
        return sse::unpack(r, bits, upper, a, a);
    }
    for distance in 1..count {
        if follows(sources, |lane| lane + distance) {
            return immediate(r, Psrldq, a, distance * bits / 8);
        }
        if follows(sources, |lane| lane.wrapping_sub(distance)) {
            return immediate(r, Pslldq, a, distance * bits / 8);
        }
    }
    if bits == 16 { of_words(r, a, sources) } else { of_bytes(r, a, sources) }
}

fn broadcast(r: &mut Rewriter, a: Value, bits: u32, lane: u32) -> Value {
    match bits {
        8 => {
            let doubled = sse::unpack(r, 8, lane >= 8, a, a);
            broadcast(r, doubled, 16, lane % 8)
        }
        16 => {
            let half = immediate(r, if lane < 4 { Pshuflw } else { Pshufhw }, a, order([lane % 4; 4]));
            broadcast(r, half, 32, lane / 4 * 2)
        }
        32 => immediate(r, Pshufd, a, order([lane; 4])),
        _ => immediate(r, Pshufd, a, order([0, 1, 0, 1].map(|half| 2 * lane + half))),
    }
}

/// Brings the pairs of words that each half needs into that half, and then shuffles within the halves.
fn of_words(r: &mut Rewriter, a: Value, sources: &[Option<u32>]) -> Value {
    let mut pairs: Sources = Sources::from_elem(None, 4);
    let mut within = Sources::new();
    for (lane, source) in sources.iter().enumerate() {
        let Some(source) = *source else {
            within.push(None);
            continue;
        };
        let (pair, base) = (source / 2, lane / 4 * 2);
        let places = [base + pair as usize % 2, base + 1 - pair as usize % 2];
        let place = [Some(pair), None].iter().find_map(|wanted| places.into_iter().find(|&at| pairs[at] == *wanted));
        let Some(place) = place else {
            // A half needs more than two pairs. Its even lanes alone never do, nor its odd ones.
            let [even, odd] = [0, 1].map(|parity| -> Sources {
                (0..).zip(sources).map(|(lane, source)| source.filter(|_| lane % 2 == parity)).collect()
            });
            let [first, second] = [&even, &odd].map(|sources| of_words(r, a, sources));
            return blend(r, first, second, &even);
        };
        pairs[place] = Some(pair);
        within.push(Some(place as u32 % 2 * 2 + source % 2));
    }
    let gathered = of_one(r, a, &pairs);
    [Pshuflw, Pshufhw].into_iter().zip(within.chunks(4)).fold(gathered, |value, (op, half)| {
        if follows(half, |lane| lane) { value } else { immediate(r, op, value, immediate_for(half)) }
    })
}

/// Widens the bytes to words, shuffles those, and packs them again.
fn of_bytes(r: &mut Rewriter, a: Value, sources: &[Option<u32>]) -> Value {
    let halves = [false, true].map(|upper| sse::unpack(r, 8, upper, a, r.m.zero(ints(8))));
    let [lower, upper] = [0, 8].map(|first| of_two(r, halves[0], halves[1], &sources[first..first + 8]));
    binary(r, Packuswb, lower, upper)
}
