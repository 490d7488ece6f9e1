//! Reductions: fold the upper half of a vector onto the lower while it has halves, and then go lane by lane.

use landfall_ir::*;

use super::{is_chunked, is_mask, lanes, mask, shuffle};
use crate::legalize::rewriter::{Operation, Rewriter};

/// `None` if the intrinsic is not a reduction.
pub fn lower(r: &mut Rewriter, intrinsic: Intrinsic, Operation { data, args, .. }: &Operation) -> Option<Value> {
    use Intrinsic::*;
    let op = match intrinsic {
        ReduceAdd => Op::Add,
        ReduceMul => Op::Mul,
        ReduceAnd => Op::And,
        ReduceOr => Op::Or,
        ReduceXor => Op::Xor,
        ReduceFAdd => Op::FAdd,
        ReduceFMul => Op::FMul,
        ReduceSMax => Op::Intrinsic(SMax),
        ReduceSMin => Op::Intrinsic(SMin),
        ReduceUMax => Op::Intrinsic(UMax),
        ReduceUMin => Op::Intrinsic(UMin),
        ReduceFMax => Op::Intrinsic(MaxNum),
        ReduceFMin => Op::Intrinsic(MinNum),
        ReduceFMaximum => Op::Intrinsic(Maximum),
        ReduceFMinimum => Op::Intrinsic(Minimum),
        _ => return None,
    };
    let (mut vector, start) = (args[args.len() - 1], &args[..args.len() - 1]);
    if is_mask(r, r.ty(vector)) {
        let bits = mask::to_bits(r, vector);
        return Some(match intrinsic {
            ReduceOr | ReduceUMax | ReduceSMin => r.icmp_imm(IntPredicate::Ne, bits, 0),
            ReduceAnd | ReduceMul | ReduceUMin | ReduceSMax => r.icmp_imm(IntPredicate::Eq, bits, -1),
            _ => {
                let ty = r.ty(bits);
                let count = r.intrinsic(CtPop, ty, &[bits]);
                r.resize_unsigned(count, Type::I1)
            }
        });
    }

    let flags = data.flags & Flags::FAST;
    let combine = |r: &mut Rewriter, a: Value, b: Value| r.flagged(op, flags, a, b);
    let may_reorder = start.is_empty() || flags.contains(Flags::REASSOC);
    while may_reorder && is_chunked(r, r.ty(vector)) && r.ty(vector).lanes().is_multiple_of(2) {
        let half = r.ty(vector).lanes() / 2;
        if half == 1 {
            break;
        }
        let [lower, upper] = [0, half].map(|first| shuffle::pick(r, vector, vector, first..first + half));
        vector = combine(r, lower, upper);
    }
    start.iter().copied().chain(lanes::to_lanes(r, vector)).reduce(|total, lane| combine(r, total, lane))
}
