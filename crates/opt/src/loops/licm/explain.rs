//! Remarks that say what keeps an invariant load or call in its loop, and what fact would free it.

use landfall_ir::motion::may_speculate;
use landfall_ir::*;

use super::accesses::Conflict;
use super::{Nest, may_leave};
use crate::loops::nest::Shape;
use crate::pass::Remarks;

pub(super) fn what_stays(nest: &mut Nest, f: &Function, is_handled: impl Fn(Inst) -> bool, remarks: &mut Remarks) {
    for &block in nest.flow.cfg.order() {
        let Some(shape) = nest.flow.loops.innermost(block).and_then(|id| nest.shapes[id.index()]) else { continue };
        for inst in f.insts(block) {
            let effects = f.effects(nest.m, inst);
            if matches!(f[inst].op, Op::Load | Op::Call)
                && may_leave(effects)
                && f.args(inst).all(|operand| shape.is_invariant(f, operand))
                && !is_handled(inst)
            {
                let (reason, culprit) = reason(nest, f, &shape, inst);
                let message = || format!("{} stays in its loop: {reason}", f[inst].op.mnemonic());
                remarks.add_with_note(f.place(inst), message, culprit.map(|(inst, note)| (f.place(inst), note)));
            }
        }
    }
}

/// The reason, and the instruction to blame with what to say of it.
fn reason(nest: &mut Nest, f: &Function, shape: &Shape, inst: Inst) -> (&'static str, Option<(Inst, &'static str)>) {
    let (m, is_load) = (nest.m, f[inst].op == Op::Load);
    match nest.writer(f, shape.id, inst, false) {
        Some(Conflict::Unknown) => return ("the loop has too many writes to compare it with", None),
        Some(Conflict::With(writer)) => {
            let note = if f[writer].op.is_call() {
                "this may write it; a `memory` attribute here, or `noalias` on the pointer, would rule that out"
            } else {
                "this may write it; `!tbaa` on both, or `noalias` on either pointer, would rule that out"
            };
            return ("what it reads may change", Some((writer, note)));
        }
        None => {}
    }
    if may_speculate(m, f, inst, f.terminator(shape.preheader)) || nest.certain_move(f, shape, inst).is_some() {
        return ("it seems to run too seldom to be worth a register", None);
    }
    let reason = if is_load {
        "it may not run, and might trap; `dereferenceable` and `align` on the pointer, or an object type, would free it"
    } else if f.effects(m, inst).exits() {
        "it may not return, and something observable may come first; `nounwind` and `willreturn` would free it"
    } else {
        "it may not run, and might be undefined; `speculatable` would free it"
    };
    let exit = nest.exits(f).nearest(inst).filter(|&exit| shape.contains(f.block_of(exit)));
    let exit =
        exit.map(|exit| (exit, "control may leave here first; `nounwind` and `willreturn` on a call rule that out"));
    let fork = nest.flow.dominators.parent(f.block_of(inst)).filter(|&block| shape.contains(block));
    (reason, exit.or(fork.map(|block| (f.terminator(block), "control may go another way from here"))))
}
