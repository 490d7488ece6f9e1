//! Vectors, lowered to the operations of SSE2.
//!
//! A vector whose lanes have 8, 16, 32 or 64 bits is held in *chunks* of 128 bits, and most operations work a chunk at
//! a time. What SSE2 cannot do that way is [unrolled](unroll) into scalars.

mod arithmetic;
mod cast;
mod lanes;
mod mask;
mod memory;
mod reduce;
mod shuffle;
mod sse;
mod x86;

use landfall_ir::*;
use smallvec::smallvec;

pub use self::lanes::{from_lanes, in_low_lane, lane_numbers, splat};
pub use self::mask::{mask_parts, plain_mask_type};
pub use self::memory::masked_access;
pub use self::shuffle::pick;
pub use self::sse::effect;
pub use self::x86::x86_intrinsic;
use super::constants;
use super::legal::Form;
use super::rewriter::{Operation, Rewriter, TypeList, Values};

/// The vector of 128 bits that has lanes like those of `ty`.
fn chunk_type(m: &Module, ty: Type) -> Type {
    Type::vector(ty.scalar(), 128 / m.types.bits(ty.scalar()))
}

pub fn chunk_types(m: &Module, ty: Type) -> TypeList {
    smallvec![chunk_type(m, ty); m.types.bits(ty).div_ceil(128) as usize]
}

/// The chunks of a constant as a vector of type `ty`. A mask's lanes are sign-extended.
pub fn constant_chunks(m: &Module, value: Value, ty: Type) -> Values {
    let (chunk, zero) = (chunk_type(m, ty), m.zero(ty.scalar()));
    if m.is_undefined(value) && m.constant_type(value) == ty {
        return chunk_types(m, ty).iter().map(|&chunk| m.poison(chunk)).collect();
    }
    // Spare lanes repeat the others, so that a splat stays one.
    let lane = |index: u32| match m.member(value, (index % ty.lanes()).into()) {
        Some(Value::TRUE) => m.signed_int(ty.scalar(), -1),
        Some(lane) if lane != Value::FALSE && !m.is_undefined(lane) => lane,
        _ => zero,
    };
    let chunk_at = |first: u32| m.aggregate(chunk, &(first..first + chunk.lanes()).map(lane).collect::<Values>());
    (0..ty.lanes()).step_by(chunk.lanes() as usize).map(chunk_at).collect()
}

fn is_chunked(r: &Rewriter, ty: Type) -> bool {
    ty.is_vector() && matches!(r.rules.form(ty), Form::Legal | Form::Chunks)
}

fn is_mask(r: &Rewriter, ty: Type) -> bool {
    r.rules.form(ty) == Form::Mask
}

/// The vector of type `ty` that has these chunks, whatever their own types.
fn join_chunks(r: &mut Rewriter, ty: Type, chunks: &[Value]) -> Value {
    let typed: Values =
        chunk_types(r.m, ty).iter().zip(chunks).map(|(&ty, &chunk)| sse::retype(r, chunk, ty)).collect();
    r.join(ty, &typed)
}

/// Applies `rule` to the first chunk of each of `args`, then to the second, and so on.
fn map_chunks(
    r: &mut Rewriter,
    args: &[Value],
    mut rule: impl FnMut(&mut Rewriter, &[Value]) -> Option<Value>,
) -> Option<Values> {
    let parts: smallvec::SmallVec<[Values; 2]> = args.iter().map(|&arg| r.parts(arg)).collect();
    (0..parts[0].len()).map(|index| rule(r, &parts.iter().map(|chunks| chunks[index]).collect::<Values>())).collect()
}

/// Any instruction with a vector among its operands or as its result, but for an intrinsic.
pub fn lower(r: &mut Rewriter, operation: &Operation) -> Value {
    let Operation { op, ty, ref args, .. } = *operation;
    let result = match op {
        Op::Load => Some(memory::load(r, operation)),
        Op::Store => Some(memory::store(r, operation)),
        Op::ExtractElement => Some(lanes::extract(r, args[0], args[1])),
        Op::InsertElement => Some(lanes::insert(r, args[0], args[1], args[2])),
        Op::ShuffleVector => Some(shuffle::lower(r, operation)),
        Op::Bitcast => Some(cast::bitcast(r, args[0], ty)),
        Op::Gep => Some(addresses(r, operation)),
        Op::Select => mask::select(r, args[0], args[1], args[2]),
        _ if op.is_cast() => cast::lower(r, op, args[0], ty),
        _ if is_mask(r, r.ty(args[0])) => Some(mask::operate(r, operation)),
        _ if !is_chunked(r, r.ty(args[0])) => None,
        Op::ICmp(_) | Op::FCmp(_) => map_chunks(r, args, |r, chunks| arithmetic::compare(r, op, chunks[0], chunks[1]))
            .map(|chunks| mask::join(r, ty, r.bits(args[0]), &chunks)),
        _ => map_chunks(r, args, |r, chunks| arithmetic::operate(r, op, chunks)).map(|all| join_chunks(r, ty, &all)),
    };
    result.unwrap_or_else(|| unroll(r, operation))
}

/// An intrinsic that is about vectors as such, or that SSE2 has.
pub fn intrinsic(r: &mut Rewriter, intrinsic: Intrinsic, operation: &Operation) -> Option<Value> {
    let (ty, args) = (operation.ty, &operation.args[..]);
    let lanes = 0..ty.lanes();
    match intrinsic {
        Intrinsic::VectorReverse => Some(shuffle::pick(r, args[0], args[0], lanes.rev())),
        Intrinsic::VectorExtract => {
            let first = r.m.as_int(args[1])? as u32;
            Some(shuffle::pick(r, args[0], args[0], lanes.map(|lane| lane.wrapping_add(first))))
        }
        Intrinsic::VectorInsert => {
            let (first, count) = (r.m.as_int(args[2])? as u32, r.ty(args[1]).lanes());
            let spread = shuffle::pick(r, args[1], args[1], lanes.clone().map(|lane| lane.wrapping_sub(first) % count));
            let source = |lane: u32| if lane.wrapping_sub(first) < count { ty.lanes() + lane } else { lane };
            Some(shuffle::pick(r, args[0], spread, lanes.map(source)))
        }
        _ if let Some(result) = reduce::lower(r, intrinsic, operation) => Some(result),
        _ if is_chunked(r, ty) && r.ty(args[0]) == ty => {
            let vectors = &args[..if intrinsic == Intrinsic::Abs { 1 } else { args.len() }];
            if vectors.iter().any(|&arg| r.ty(arg) != ty) {
                return None;
            }
            let chunks = map_chunks(r, vectors, |r, chunks| arithmetic::intrinsic(r, intrinsic, chunks))?;
            Some(join_chunks(r, ty, &chunks))
        }
        _ => None,
    }
}

/// Does an operation lane by lane.
pub fn unroll(r: &mut Rewriter, Operation { ty, data, args, .. }: &Operation) -> Value {
    let m = r.m;
    let fields: TypeList = match m.types.composite(*ty) {
        Some(Composite::Struct { fields, .. }) => fields.iter().copied().collect(),
        _ => smallvec![*ty],
    };
    let mut data = *data;
    data.ty = if ty.is_vector() { ty.scalar() } else { m.types.structure(&[fields[0].scalar(), fields[1].scalar()]) };
    let operands: Vec<Values> = args.iter().map(|&arg| lanes::to_lanes(r, arg)).collect();
    let results: Values = (0..fields[0].lanes() as usize)
        .map(|lane| {
            let operands: Values = operands.iter().map(|lanes| lanes[lane.min(lanes.len() - 1)]).collect();
            r.insert(data, &operands).into()
        })
        .collect();
    if ty.is_vector() {
        return from_lanes(r, *ty, &results);
    }
    let [first, second] = [0, 1].map(|field| {
        let lanes: Values = results.iter().map(|&result| r.extract_value(result, field)).collect();
        from_lanes(r, fields[field as usize], &lanes)
    });
    r.pair(*ty, first, second)
}

/// A `getelementptr` that makes a vector, as arithmetic on a vector of words.
fn addresses(r: &mut Rewriter, Operation { ty, data, args, .. }: &Operation) -> Value {
    let (m, word) = (r.m, r.rules.word);
    let words = ty.with_scalar(word);
    let spread =
        |r: &mut Rewriter, value: Value| if r.ty(value) == words { value } else { lanes::splat(r, value, words) };
    let base_type = r.ty(args[0]).with_scalar(word);
    let base = r.cast(Op::PtrToInt, args[0], base_type);
    let mut sum = spread(r, base);
    for step in m.gep_steps(data.element_type(), args[1..].iter().copied()) {
        let term = match step {
            GepStep::Offset(0) => continue,
            GepStep::Offset(offset) => m.signed_int(words, offset),
            GepStep::Scaled { index, stride } => {
                let index = r.resize_signed(index, r.ty(index).with_scalar(word));
                let scaled = match stride.is_power_of_two() {
                    true => r.binary_imm(Op::Shl, index, stride.ilog2().into()),
                    false => r.binary_imm(Op::Mul, index, stride as i64),
                };
                spread(r, scaled)
            }
        };
        sum = r.binary(Op::Add, sum, term);
    }
    r.cast(Op::IntToPtr, sum, *ty)
}

/// A lane of a constant, unless the vector is not a constant.
fn constant_lane(r: &mut Rewriter, vector: Value, lane: u32) -> Option<Value> {
    let lane = r.m.member(vector, lane.into())?;
    Some(constants::expand(r, lane))
}
