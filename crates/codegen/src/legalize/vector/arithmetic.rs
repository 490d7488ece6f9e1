//! Arithmetic and comparison on one chunk. `None` means that scalars would do as well, and that nothing was emitted.

use landfall_ir::*;

use super::sse::{self, Sse, Sse::*, binary, by_width, immediate, ints, order, with_splat};
use crate::legalize::rewriter::{Rewriter, Values};

/// Chooses between the forms of an operation for `float` and for `double`.
fn by_precision(ty: Type, [single, double]: [Sse; 2]) -> Option<Sse> {
    match ty.scalar() {
        Type::FLOAT => Some(single),
        Type::DOUBLE => Some(double),
        _ => None,
    }
}

pub fn operate(r: &mut Rewriter, op: Op, args: &[Value]) -> Option<Value> {
    let (a, ty, bits) = (args[0], r.ty(args[0]), r.bits(args[0]));
    let direct = match op {
        Op::Add => by_width(bits, [Paddb, Paddw, Paddd, Paddq]),
        Op::Sub => by_width(bits, [Psubb, Psubw, Psubd, Psubq]),
        Op::And => Pand,
        Op::Or => Por,
        Op::Xor => Pxor,
        Op::FAdd => by_precision(ty, [Addps, Addpd])?,
        Op::FSub => by_precision(ty, [Subps, Subpd])?,
        Op::FMul => by_precision(ty, [Mulps, Mulpd])?,
        Op::FDiv => by_precision(ty, [Divps, Divpd])?,
        Op::FNeg => return Some(with_splat(r, Xorps, a, bits, 1 << (bits - 1))),
        Op::Mul => return Some(multiply(r, bits, a, args[1])),
        Op::Shl | Op::LShr | Op::AShr => return Some(shift(r, op, a, args[1])),
        _ => return None,
    };
    Some(binary(r, direct, a, args[1]))
}

pub fn intrinsic(r: &mut Rewriter, intrinsic: Intrinsic, args: &[Value]) -> Option<Value> {
    use Intrinsic::*;
    let (a, ty, bits) = (args[0], r.ty(args[0]), r.bits(args[0]));
    let direct = match (intrinsic, bits) {
        (UMin, 8) => Pminub,
        (UMax, 8) => Pmaxub,
        (SMin, 16) => Pminsw,
        (SMax, 16) => Pmaxsw,
        (SAddSat, 8) => Paddsb,
        (SAddSat, 16) => Paddsw,
        (UAddSat, 8) => Paddusb,
        (UAddSat, 16) => Paddusw,
        (SSubSat, 8) => Psubsb,
        (SSubSat, 16) => Psubsw,
        (USubSat, 8) => Psubusb,
        (USubSat, 16) => Psubusw,
        (UMin | UMax, 16) => {
            let excess = binary(r, Psubusw, a, args[1]);
            return Some(if intrinsic == UMin {
                binary(r, Psubw, a, excess)
            } else {
                binary(r, Paddw, excess, args[1])
            });
        }
        (Abs, 8 | 16) => {
            let negated = operate(r, Op::Sub, &[r.m.zero(ty), a])?;
            return Some(binary(r, if bits == 8 { Pminub } else { Pmaxsw }, negated, a));
        }
        (BSwap, _) => {
            let swapped = [Psllw, Psrlw].map(|op| immediate(r, op, a, 8));
            let swapped = binary(r, Por, swapped[0], swapped[1]);
            let words = order(if bits == 32 { [1, 0, 3, 2] } else { [3, 2, 1, 0] });
            let halves = [Pshuflw, Pshufhw].into_iter().filter(|_| bits > 16);
            return Some(halves.fold(swapped, |value, op| immediate(r, op, value, words)));
        }
        (Sqrt, _) => return Some(sse::machine(r, by_precision(ty, [Sqrtps, Sqrtpd])?, ty, &[a])),
        _ => return None,
    };
    Some(binary(r, direct, a, args[1]))
}

/// Whether the upper half of each 64-bit lane is evidently zero.
fn has_narrow_lanes(r: &Rewriter, chunk: Value) -> bool {
    let is_narrow = |chunk: Value| {
        let lane = |index: u64| r.m.member(chunk, index).and_then(|lane| r.m.as_int(lane));
        r.ty(chunk) == ints(64) && (0..2).all(|index| lane(index).is_some_and(|lane| lane >> 32 == 0))
    };
    match sse::definition(r, chunk) {
        Some((Punpckldq | Punpckhdq, args)) => r.m.is_zero(args[1]),
        Some((Pand, args)) => args.iter().any(|&arg| is_narrow(arg)),
        Some((Psrlq, args)) => r.m.as_int(args[1]).is_some_and(|amount| amount >= 32),
        _ => is_narrow(chunk),
    }
}

fn multiply(r: &mut Rewriter, bits: u32, a: Value, b: Value) -> Value {
    let low = binary(r, if bits <= 16 { Pmullw } else { Pmuludq }, a, b);
    match bits {
        8 => {
            let even = with_splat(r, Pand, low, 16, 0x00ff);
            let (a, b) = (immediate(r, Psrlw, a, 8), with_splat(r, Pand, b, 16, 0xff00));
            let odd = binary(r, Pmullw, a, b);
            binary(r, Por, even, odd)
        }
        16 => low,
        32 => {
            let [a, b] = [a, b].map(|x| if r.m.as_splat(x).is_some() { x } else { immediate(r, Psrlq, x, 32) });
            let odd = binary(r, Pmuludq, a, b);
            let [even, odd] = [low, odd].map(|products| immediate(r, Pshufd, products, order([0, 2, 0, 2])));
            binary(r, Punpckldq, even, odd)
        }
        _ => {
            let mut crosses = Values::new();
            for (a, b) in [(a, b), (b, a)] {
                if !has_narrow_lanes(r, a) {
                    let upper = immediate(r, Psrlq, a, 32);
                    crosses.push(binary(r, Pmuludq, upper, b));
                }
            }
            let Some(cross) = crosses.into_iter().reduce(|a, b| binary(r, Paddq, a, b)) else { return low };
            let cross = immediate(r, Psllq, cross, 32);
            binary(r, Paddq, low, cross)
        }
    }
}

/// How far every lane is shifted.
#[derive(Clone, Copy)]
enum Distance {
    Known(u32),
    /// In the low 64 bits of a chunk.
    Count(Value),
}

/// Whether all lanes are evidently alike, because the chunk is the last step of a broadcast.
fn is_broadcast(r: &Rewriter, chunk: Value) -> bool {
    let picks = |args: &[Value], lanes: [u32; 4]| r.m.as_int(args[1]) == Some(order(lanes).into());
    match (r.bits(chunk), sse::definition(r, chunk)) {
        (32 | 64, Some((Pshufd, args))) if picks(&args, [0; 4]) => true,
        (64, Some((Pshufd, args))) => picks(&args, [0, 1, 0, 1]),
        (16, Some((Pshufd, args))) if picks(&args, [0; 4]) => {
            matches!(sse::definition(r, args[0]), Some((Pshuflw, inner)) if picks(&inner, [0; 4]))
        }
        _ => false,
    }
}

fn shift(r: &mut Rewriter, op: Op, a: Value, amounts: Value) -> Value {
    let (m, ty, bits) = (r.m, r.ty(a), r.bits(a));
    if let Some(amount) = m.as_splat(amounts).and_then(|amount| m.as_int(amount)) {
        return shift_all(r, op, bits, a, Distance::Known(amount.min(bits.into()) as u32));
    }
    if is_broadcast(r, amounts) {
        let count = if bits == 64 { amounts } else { immediate(r, Psrlq, amounts, 64 - bits) };
        return shift_all(r, op, bits, a, Distance::Count(count));
    }
    let factor = |lane: u32| Some(m.int(ty.scalar(), 1 << (m.as_int(m.member(amounts, lane.into())?)? % 64)));
    if let (Op::Shl, 8..=32, Some(factors)) = (op, bits, (0..ty.lanes()).map(factor).collect::<Option<Values>>()) {
        return multiply(r, bits, a, m.aggregate(ty, &factors));
    }
    let zero = m.zero(ty);
    match bits {
        64 => {
            let upper = binary(r, Punpckhqdq, amounts, amounts);
            let [first, second] = [amounts, upper].map(|count| shift_all(r, op, bits, a, Distance::Count(count)));
            binary(r, MergeSd, second, first)
        }
        32 => {
            let [lower, upper] = [false, true].map(|upper| {
                let counts = sse::unpack(r, 32, upper, amounts, zero);
                let odd = binary(r, Punpckhqdq, counts, counts);
                let [even, odd] = [counts, odd].map(|count| shift_all(r, op, bits, a, Distance::Count(count)));
                sse::unpack(r, 64, upper, even, odd)
            });
            sse::binary_immediate(r, Shufps, lower, upper, order([0, 3, 0, 3]))
        }
        // By each bit of the amount in turn.
        _ => (0..bits.ilog2()).fold(a, |value, bit| {
            let probe = m.int(ty, 1 << bit);
            let tested = binary(r, Pand, amounts, probe);
            let moves = binary(r, if bits == 8 { Pcmpeqb } else { Pcmpeqw }, tested, probe);
            let moved = shift_all(r, op, bits, value, Distance::Known(1 << bit));
            sse::blend(r, moves, moved, value)
        }),
    }
}

pub fn shift_by(r: &mut Rewriter, op: Op, bits: u32, a: Value, amount: u32) -> Value {
    shift_all(r, op, bits, a, Distance::Known(amount))
}

/// All ones in the lanes that are negative.
pub fn signs(r: &mut Rewriter, bits: u32, a: Value) -> Value {
    match bits {
        8 => sse::machine(r, Pcmpgtb, r.ty(a), &[r.m.zero(ints(8)), a]),
        16 => immediate(r, Psraw, a, 15),
        32 => immediate(r, Psrad, a, 31),
        _ => {
            let upper = immediate(r, Pshufd, a, order([1, 1, 3, 3]));
            immediate(r, Psrad, upper, 31)
        }
    }
}

/// Bytes are only ever shifted by a known distance.
fn shift_all(r: &mut Rewriter, op: Op, bits: u32, a: Value, distance: Distance) -> Value {
    let count = match distance {
        Distance::Known(0) => return a,
        Distance::Known(amount) if op == Op::AShr && amount == bits - 1 => return signs(r, bits, a),
        Distance::Known(amount) => r.m.int(Type::I32, amount.into()),
        Distance::Count(count) => count,
    };
    let forms = match op {
        Op::Shl => [Psllw, Psllw, Pslld, Psllq],
        Op::LShr => [Psrlw, Psrlw, Psrld, Psrlq],
        _ if matches!(bits, 16 | 32) => [Psraw, Psraw, Psrad, Psrad],
        _ => {
            let signs = signs(r, bits, a);
            let positive = binary(r, Pxor, a, signs);
            let shifted = shift_all(r, Op::LShr, bits, positive, distance);
            return binary(r, Pxor, shifted, signs);
        }
    };
    let shifted = binary(r, by_width(bits, forms), a, count);
    match distance {
        Distance::Known(amount) if bits == 8 => {
            with_splat(r, Pand, shifted, 8, if op == Op::Shl { 0xff << amount } else { 0xff >> amount })
        }
        _ => shifted,
    }
}

/// A chunk of a mask, with lanes as wide as those compared.
pub fn compare(r: &mut Rewriter, op: Op, a: Value, b: Value) -> Option<Value> {
    match op {
        Op::ICmp(predicate) => Some(compare_integers(r, predicate, r.bits(a), a, b)),
        Op::FCmp(predicate) => Some(compare_floats(r, by_precision(r.ty(a), [Cmpps, Cmppd])?, predicate, a, b)),
        _ => None,
    }
}

fn compare_integers(r: &mut Rewriter, predicate: IntPredicate, bits: u32, a: Value, b: Value) -> Value {
    use IntPredicate::*;
    let spread = |r: &mut Rewriter, value: Value, lanes: [u32; 4]| immediate(r, Pshufd, value, order(lanes));
    match (predicate, bits) {
        (Eq, 64) => {
            let halves = binary(r, Pcmpeqd, a, b);
            let exchanged = spread(r, halves, [1, 0, 3, 2]);
            binary(r, Pand, halves, exchanged)
        }
        (Eq, _) => binary(r, by_width(bits, [Pcmpeqb, Pcmpeqw, Pcmpeqd, Pcmpeqd]), a, b),
        (Slt, _) if r.m.is_zero(b) => signs(r, bits, a),
        (Ule, 8 | 16) => {
            let excess = binary(r, if bits == 8 { Psubusb } else { Psubusw }, a, b);
            compare_integers(r, Eq, bits, excess, r.m.zero(ints(bits)))
        }
        (Sgt | Ugt, 64) => {
            // The lower halves are unsigned either way.
            let bias = if predicate == Sgt { 1 << 31 } else { 1 << 63 | 1 << 31 };
            let [a, b] = [a, b].map(|value| flip(r, value, bits, bias));
            let (greater, equal) = (binary(r, Pcmpgtd, a, b), binary(r, Pcmpeqd, a, b));
            let lower = spread(r, greater, [0, 0, 2, 2]);
            let tied = binary(r, Pand, equal, lower);
            let upper = binary(r, Por, tied, greater);
            spread(r, upper, [1, 1, 3, 3])
        }
        (Sgt, _) => binary(r, by_width(bits, [Pcmpgtb, Pcmpgtw, Pcmpgtd, Pcmpgtd]), a, b),
        (Ugt, _) => {
            let [a, b] = [a, b].map(|value| flip(r, value, bits, 1 << (bits - 1)));
            compare_integers(r, Sgt, bits, a, b)
        }
        (Slt | Ult | Sge | Uge, _) => compare_integers(r, predicate.swapped(), bits, b, a),
        (Ne | Sle | Ule, _) => {
            let opposite = compare_integers(r, predicate.negated(), bits, a, b);
            sse::not(r, opposite)
        }
    }
}

fn flip(r: &mut Rewriter, value: Value, bits: u32, flipped: u64) -> Value {
    match r.m.as_splat(value).and_then(|lane| r.m.as_int(lane)) {
        Some(lane) => r.m.int(ints(bits), lane ^ flipped),
        None => with_splat(r, Pxor, value, bits, flipped),
    }
}

fn compare_floats(r: &mut Rewriter, op: Sse, predicate: FloatPredicate, a: Value, b: Value) -> Value {
    use FloatPredicate::*;
    let codes = [Oeq, Olt, Ole, Uno, Une, Uge, Ugt, Ord];
    let (combine, pair) = match predicate {
        False | True => return r.m.signed_int(ints(32), -i64::from(predicate == True)),
        One => (Andps, [Une, Ord]),
        Ueq => (Orps, [Oeq, Uno]),
        _ => {
            return match codes.iter().position(|&code| code == predicate) {
                Some(code) => sse::binary_immediate(r, op, a, b, code as u32),
                None => compare_floats(r, op, predicate.swapped(), b, a),
            };
        }
    };
    let [first, second] = pair.map(|predicate| compare_floats(r, op, predicate, a, b));
    binary(r, combine, first, second)
}
