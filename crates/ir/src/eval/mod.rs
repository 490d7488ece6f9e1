//! The one evaluator, which constant folding and the interpreter share.
//!
//! [`evaluate`] gives the meaning of every pure operation on [`Datum`]s, with poison told apart from undefined
//! behaviour. It allocates nothing for integers of at most 64 bits. [`fold`] and [`load`] put it to work on a module's
//! constants, and [`word`] is the part for whoever already holds machine words.
//!
//! Where the IR leaves a choice, this makes the same one on every host: `freeze` gives zeroes, `fmuladd` rounds twice,
//! and no fast-math flag changes a result except to make it poison.

mod constants;
mod datum;
mod float;
mod fold;
mod integer;
mod undef;
mod vector;
pub mod word;

#[cfg(test)]
mod tests;

pub use constants::load;
pub use datum::{Bits, Datum, Pointer};
pub use fold::fold;
use smallvec::SmallVec;

use crate::*;

/// An operation with the types that give it its meaning.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Operation {
    pub op: Op,
    pub flags: Flags,
    pub result: Type,
    /// The types of the first two operands, or void.
    pub operands: [Type; 2],
}

impl Operation {
    #[inline]
    pub fn new(data: &InstData, mut operand_types: impl Iterator<Item = Type>) -> Operation {
        let operands = std::array::from_fn(|_| operand_types.next().unwrap_or(Type::VOID));
        Operation { op: data.op, flags: data.flags, result: data.ty, operands }
    }
}

/// Why an operation has no result.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Fault {
    /// Undefined behaviour, with the rule that was broken.
    Undefined(&'static str),
    /// It depends on memory or on the linker, or it is not a pure operation.
    Unknown,
}

pub type Evaluated = std::result::Result<Datum, Fault>;

/// The result of a well-typed operation. Poison keeps the place that it came with, and new poison has none.
pub fn evaluate(types: &Types, operation: &Operation, operands: &[Datum]) -> Evaluated {
    use crate::Intrinsic::*;
    match operation.op {
        Op::Freeze => Ok(freeze(operation.result, types, &operands[0])),
        Op::ExtractValue => Ok(operands[1..].iter().fold(&operands[0], |outer, index| outer.at(index)).clone()),
        Op::InsertValue => Ok(insert_value(&operands[0], &operands[1], &operands[2..])),
        Op::Bitcast => bitcast(types, operation.operands[0], operation.result, &operands[0]),
        Op::Select if !operation.operands[0].is_vector() => Ok(select(types, operation, operands)),
        Op::Intrinsic(Expect | ExpectWithProbability | ArithmeticFence) => Ok(operands[0].clone()),
        op if vector::crosses_lanes(op) => vector::evaluate(types, operation, operands),
        _ if operation.operands[0].is_vector() => lane_by_lane(types, operation, operands),
        _ => scalar(types, operation, operands),
    }
}

fn lane_by_lane(types: &Types, operation: &Operation, operands: &[Datum]) -> Evaluated {
    let result = match operation.result {
        ty if ty.is_vector() => ty.scalar(),
        pair => types.structure(&[0, 1].map(|field| types.member(pair, field).map_or(Type::VOID, Type::scalar))),
    };
    let narrowed = Operation { result, operands: operation.operands.map(Type::scalar), ..*operation };
    let lane = |lane| {
        let operands: SmallVec<[Datum; 3]> = operands.iter().map(|operand| operand.lane(lane).clone()).collect();
        evaluate(types, &narrowed, &operands)
    };
    let lanes = (0..operation.operands[0].lanes() as usize).map(lane).collect::<std::result::Result<Vec<_>, _>>()?;
    if operation.result.is_vector() {
        return Ok(lanes.into_iter().collect());
    }
    Ok((0..2).map(|field| lanes.iter().map(|pair| pair.members()[field].clone()).collect()).collect())
}

fn scalar(types: &Types, operation: &Operation, operands: &[Datum]) -> Evaluated {
    if !operands.iter().all(Datum::is_known_scalar) {
        return undef::evaluate(types, operation, operands);
    }
    let [first, _] = operation.operands;
    if first.is_float() || operation.result.is_float() {
        return float::evaluate(types, operation, operands);
    }
    match (operation.op, operands) {
        (Op::ICmp(_), [Datum::Pointer(a), Datum::Pointer(b)]) => {
            integer::evaluate(operation, types.bits(first), &[Datum::Int(a.address), Datum::Int(b.address)])
        }
        (Op::Intrinsic(Intrinsic::PtrMask), [Datum::Pointer(pointer), Datum::Int(mask)]) => {
            Ok(Datum::Pointer(Pointer { address: pointer.address & mask, ..*pointer }))
        }
        _ => integer::evaluate(operation, first.int_bits().ok_or(Fault::Unknown)?, operands),
    }
}

fn select(types: &Types, operation: &Operation, operands: &[Datum]) -> Datum {
    let chosen = match operands[0] {
        Datum::Poison(place) => return Datum::filled(types, operation.result, &Datum::Poison(place)),
        Datum::Int(1) => &operands[1],
        Datum::Int(_) => &operands[2],
        _ => return undef::either(types, operation.result, &operands[1], &operands[2]),
    };
    apply_fast_math(types, operation.flags, operation.result, chosen)
}

/// Makes poison of what `nnan` and `ninf` rule out: all that they mean on a `select`, a phi or the result of a call.
pub fn apply_fast_math(types: &Types, flags: Flags, ty: Type, datum: &Datum) -> Datum {
    if !flags.intersects(Flags::NNAN | Flags::NINF) {
        return datum.clone();
    }
    datum.map_scalars(types, ty, &mut |ty, scalar| match (ty.float_kind(), scalar) {
        (Some(kind), &Datum::Float(bits)) if float::is_ruled_out(kind, flags, bits) => Datum::POISON,
        _ => scalar.clone(),
    })
}

fn freeze(ty: Type, types: &Types, datum: &Datum) -> Datum {
    datum.map_scalars(types, ty, &mut |ty, scalar| match scalar {
        Datum::Poison(_) | Datum::Undef => Datum::zero(types, ty),
        Datum::Partial(bits) => Datum::from_big(ty, bits.value.clone()),
        _ => scalar.clone(),
    })
}

fn insert_value(aggregate: &Datum, member: &Datum, indices: &[Datum]) -> Datum {
    let Some((index, rest)) = indices.split_first() else { return member.clone() };
    aggregate.with_member(index.word() as usize, insert_value(aggregate.at(index), member, rest))
}

fn bitcast(types: &Types, from: Type, to: Type, datum: &Datum) -> Evaluated {
    Ok(match *datum {
        _ if from == to => datum.clone(),
        Datum::Int(word) if to.is_float() => Datum::Float(word.into()),
        Datum::Float(bits) if to.word_bits().is_some() => Datum::Int(bits as u64),
        // Between a pointer and a vector of one.
        _ if to.scalar().is_pointer() => Datum::filled(types, to, datum.lane(0)),
        _ => Bits::of(types, from, datum).ok_or(Fault::Unknown)?.read(types, to),
    })
}
