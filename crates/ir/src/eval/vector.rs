//! Operations on vectors in which a lane of the result depends on other lanes.

use super::{Datum, Evaluated, Fault, Operation};
use crate::*;

pub(super) fn crosses_lanes(op: Op) -> bool {
    use Intrinsic::*;
    match op {
        Op::ExtractElement | Op::InsertElement | Op::ShuffleVector => true,
        Op::Intrinsic(intrinsic) => {
            matches!(intrinsic, VectorReverse | VectorExtract | VectorInsert) || reduction_step(intrinsic).is_some()
        }
        _ => false,
    }
}

fn reduction_step(intrinsic: Intrinsic) -> Option<Op> {
    use Intrinsic::*;
    Some(match intrinsic {
        ReduceAdd => Op::Add,
        ReduceMul => Op::Mul,
        ReduceAnd => Op::And,
        ReduceOr => Op::Or,
        ReduceXor => Op::Xor,
        ReduceSMax => Op::Intrinsic(SMax),
        ReduceSMin => Op::Intrinsic(SMin),
        ReduceUMax => Op::Intrinsic(UMax),
        ReduceUMin => Op::Intrinsic(UMin),
        ReduceFAdd => Op::FAdd,
        ReduceFMul => Op::FMul,
        ReduceFMax => Op::Intrinsic(MaxNum),
        ReduceFMin => Op::Intrinsic(MinNum),
        ReduceFMaximum => Op::Intrinsic(Maximum),
        ReduceFMinimum => Op::Intrinsic(Minimum),
        _ => return None,
    })
}

pub(super) fn evaluate(types: &Types, operation: &Operation, operands: &[Datum]) -> Evaluated {
    let lanes = operands[0].members();
    let poison = |place| Datum::filled(types, operation.result, &Datum::Poison(place));
    Ok(match (operation.op, operands) {
        (Op::ExtractElement | Op::InsertElement, [.., index]) => match *index {
            Datum::Symbolic(_) => return Err(Fault::Unknown),
            Datum::Poison(place) => poison(place),
            _ if index.word() >= lanes.len() as u64 => poison(Place::NOWHERE),
            _ if operation.op == Op::ExtractElement => operands[0].at(index).clone(),
            _ => operands[0].with_member(index.word() as usize, operands[1].clone()),
        },
        (Op::ShuffleVector, [_, second, mask]) => {
            let pick = |index: &Datum| match *index {
                Datum::Int(index) => lanes.iter().chain(second.members()).nth(index as usize).cloned(),
                _ => None,
            };
            mask.members().iter().map(|index| pick(index).unwrap_or(Datum::POISON)).collect()
        }
        (Op::Intrinsic(Intrinsic::VectorReverse), _) => lanes.iter().rev().cloned().collect(),
        (Op::Intrinsic(Intrinsic::VectorExtract), [_, start]) => {
            let part =
                lanes.get(start.word() as usize..).and_then(|rest| rest.get(..operation.result.lanes() as usize));
            part.map_or_else(|| poison(Place::NOWHERE), |part| Datum::Members(part.into()))
        }
        (Op::Intrinsic(Intrinsic::VectorInsert), [_, part, start]) => {
            let (mut whole, part) = (lanes.to_vec(), part.members());
            let Some(room) = whole.get_mut(start.word() as usize..).and_then(|rest| rest.get_mut(..part.len())) else {
                return Ok(poison(Place::NOWHERE));
            };
            room.clone_from_slice(part);
            Datum::Members(whole.into())
        }
        (Op::Intrinsic(intrinsic), [start @ .., vector]) => {
            let op = reduction_step(intrinsic).ok_or(Fault::Unknown)?;
            let step = Operation { op, operands: [operation.result; 2], ..*operation };
            let mut terms = start.iter().chain(vector.members()).cloned();
            let first = terms.next().ok_or(Fault::Unknown)?;
            terms.try_fold(first, |sum, term| super::evaluate(types, &step, &[sum, term]))?
        }
        _ => return Err(Fault::Unknown),
    })
}
