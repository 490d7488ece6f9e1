//! Rules for phis, and for operations that can be done on each value of a phi or a `select` at no cost.

use landfall_ir::*;
use smallvec::SmallVec;

use super::Rewriter;

pub(super) fn simplify(r: &Rewriter, phi: Inst) -> Option<Value> {
    let (mut only, mut has_undef, mut has_gap) = (None, false, false);
    for value in r.f.args(phi).filter(|&value| value != phi.into()) {
        if r.m.is_undefined(value) {
            (has_undef, has_gap) = (has_undef || !r.m.is_poison(value), true);
        } else if *only.get_or_insert(value) != value {
            return from_branch(r, phi);
        }
    }
    let ty = r.f[phi].ty;
    let Some(only) = only else { return Some(if has_undef { r.m.undef(ty) } else { r.m.poison(ty) }) };
    let block = r.f.block_of(phi);
    // If edges have gone, the value may come from a block that was not a dominator. One that the walk has passed is
    // now.
    let is_available = only.inst().is_none_or(|inst| {
        let home = r.f.block_of(inst);
        let passed = r.dominators.number(home) < r.dominators.number(block);
        let dominates = r.dominators.dominates(home, block) && !r.f[inst].op.is_terminator();
        r.f[inst].op == Op::Param || (passed && (dominates || !has_gap))
    });
    (is_available && (!has_undef || r.is_defined(only))).then_some(only)
}

/// A phi of `true` and `false` may only repeat the condition that chose between its two ways in.
fn from_branch(r: &Rewriter, phi: Inst) -> Option<Value> {
    let block = r.f.block_of(phi);
    let fork = r.dominators.parent(block).filter(|_| r.f[phi].ty == Type::I1 && r.f[phi].operand_count() == 2)?;
    let branch = Some(r.f.terminator(fork)).filter(|&branch| r.f[branch].op == Op::Branch)?;
    // Only arms that are entered from the fork alone, and that lead nowhere else, are certain.
    let source = |arm: Block| {
        if arm == block {
            Some(fork)
        } else {
            (r.cfg.predecessors(arm) == [fork] && r.f.successors(arm) == [block]).then_some(arm)
        }
    };
    let value = |arm: Block| r.f.phi_entries(phi).find(|entry| Some(entry.0) == source(arm)).map(|entry| entry.1);
    let arms = r.f.successors(fork);
    (value(arms[0])? == Value::TRUE && value(arms[1])? == Value::FALSE).then(|| r.f.arg(branch, 0))
}

/// The most entries of a phi that is copied.
const WIDEST: usize = 16;

/// Does an operation, whose other operands are constants, on each constant that its first operand may be.
#[inline]
pub(super) fn distribute(r: &mut Rewriter, inst: Inst) -> Option<Value> {
    let choice = r.f.arg(inst, 0).inst().filter(|&choice| matches!(r.f[choice].op, Op::Phi | Op::Select))?;
    if r.has_one_use(choice.into()) { distribute_over(r, inst, choice) } else { None }
}

fn distribute_over(r: &mut Rewriter, inst: Inst, choice: Inst) -> Option<Value> {
    let (data, mut operands) = (r.f[inst], r.args(inst));
    if !operands[1..].iter().all(|operand| operand.is_constant())
        || r.f[choice].operand_count() > WIDEST
        || data.ty.is_vector()
        || r.f[choice].ty.is_vector()
    {
        return None;
    }
    let is_phi = r.f[choice].op == Op::Phi;
    // A truth value that was widened on its way into the phi can go in as it was.
    let narrows = data.ty == Type::I1
        && (data.op == Op::Trunc || (data.op == Op::ICmp(IntPredicate::Ne) && r.m.is_zero(operands[1])));
    let results = r.f.args(choice).skip(usize::from(!is_phi)).map(|value| {
        if !value.is_constant() {
            return r.parts(value, Op::ZExt).map(|[truth]| truth).filter(|&truth| narrows && r.ty(truth) == Type::I1);
        }
        operands[0] = value;
        eval::fold(r.m, &data, &operands)
    });
    let results: SmallVec<[Value; 4]> = results.collect::<Option<_>>()?;
    Some(if is_phi {
        copy_with(r, choice, data.ty, &results)
    } else {
        r.select(r.f.arg(choice, 0), results[0], results[1])
    })
}

/// A phi beside `phi`, with other values.
pub(super) fn copy_with(r: &mut Rewriter, phi: Inst, ty: Type, values: &[Value]) -> Value {
    let blocks: SmallVec<[Block; 4]> = r.f.phi_blocks(phi).into();
    r.phi(r.f.block_of(phi), ty, &blocks, values)
}
