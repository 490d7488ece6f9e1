//! Rules that make the operand of a branch or a switch simpler. No edge is added or removed here.

use landfall_ir::*;

use super::Rewriter;
use super::select::swap_likelihood;

pub(super) fn simplify_branch(r: &mut Rewriter, branch: Inst) -> Option<Value> {
    let opposite = r.complemented(r.f.arg(branch, 0))?;
    r.f.successors_mut(r.f.block_of(branch)).swap(0, 1);
    r.rewrite(branch, r.f[branch].with_flags(swap_likelihood(r.f[branch].flags)), &[opposite])
}

pub(super) fn simplify_switch(r: &mut Rewriter, switch: Inst) -> Option<Value> {
    let value = r.f.arg(switch, 0);
    let (source, addend) = match r.op(value)? {
        Op::Add => r.with_constant(value, Op::Add).filter(|_| r.has_one_use(value))?,
        Op::ZExt => r.parts(value, Op::ZExt).map(|[x]| (x, 0)).filter(|source| r.ty(source.0) == Type::I1)?,
        _ => return None,
    };
    let (ty, mut operands) = (r.ty(source), r.args(switch));
    let mask = low_mask(ty.word_bits()?);
    for case in &mut operands[1..] {
        *case = r.m.int(ty, r.int(*case).filter(|&case| case <= mask)?.wrapping_sub(addend));
    }
    operands[0] = source;
    r.rewrite(switch, r.f[switch], &operands)
}
