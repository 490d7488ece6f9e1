//! Whether a loop goes round only a finite number of times.

use crate::analysis::{Cfg, Dominators, Loop, Loops};
use crate::*;

/// Whether a loop cannot go round for ever. That says nothing of the loops and the calls inside it.
pub fn is_finite(m: &Module, f: &Function, cfg: &Cfg, dominators: &Dominators, loops: &Loops, id: Loop) -> bool {
    let attrs = m.function_attrs(f.id);
    if attrs.has(Attr::WillReturn) {
        return true;
    }
    let latches = cfg.predecessors(loops.header(id)).iter().copied().filter(|&block| loops.contains(id, block));
    // The latch of an inner loop carries that loop's properties.
    let is_marked =
        |latch| loops.innermost(latch) == Some(id) && has_loop_property(m, f, latch, "llvm.loop.mustprogress");
    let must_progress = attrs.has(Attr::MustProgress) || latches.clone().all(is_marked);
    let mut blocks = loops.blocks(id).iter().copied();
    if must_progress && !blocks.clone().flat_map(|block| f.insts(block)).any(|inst| may_be_progress(m, f, inst)) {
        return true;
    }
    blocks.any(|block| {
        counts_down_to_exit(m, f, loops, id, block) && latches.clone().all(|latch| dominators.dominates(block, latch))
    })
}

/// Whether the `!llvm.loop` of a latch's terminator lists a property.
pub fn has_loop_property(m: &Module, f: &Function, latch: Block, property: &str) -> bool {
    let Some(list) = f.fact(m, f.terminator(latch), Fact::Loop) else { return false };
    let mut names = m[list].operands().iter().filter_map(|entry| m[entry.node()?].operands().first()?.string());
    names.any(|name| m[name] == *property.as_bytes())
}

/// Whether the world outside might notice an instruction, which would entitle a loop to run for ever.
fn may_be_progress(m: &Module, f: &Function, inst: Inst) -> bool {
    let effects = f.effects(m, inst);
    effects.exits() || effects.control.contains(Control::SYNCHRONIZES) || (f[inst].op.is_call() && effects.writes())
}

/// Whether `block` leaves the loop by a test that a counter must pass before it has taken every value.
fn counts_down_to_exit(m: &Module, f: &Function, loops: &Loops, id: Loop, block: Block) -> bool {
    let branch = f.terminator(block);
    let (Op::Branch, &[if_true, if_false]) = (f[branch].op, f.successors(block)) else { return false };
    let Some(test) = f.arg(branch, 0).inst() else { return false };
    let Op::ICmp(predicate) = f[test].op else { return false };
    let stays_while = match (loops.contains(id, if_true), loops.contains(id, if_false)) {
        (true, false) => predicate,
        (false, true) => predicate.negated(),
        _ => return false,
    };
    // Each of these is false of equal operands.
    use IntPredicate::*;
    let [left, right] = f.first_args(test);
    let is_invariant = |value: Value| value.inst().is_none_or(|inst| !loops.contains(id, f.block_of(inst)));
    matches!(stays_while, Ne | Ult | Ugt | Slt | Sgt)
        && [(left, right), (right, left)].into_iter().any(|(counter, limit)| {
            is_invariant(limit) && !m.is_undefined(limit) && takes_every_value(m, f, loops, id, counter)
        })
}

/// Whether a value is a phi of the header, or a constant away from one, to which each iteration adds an odd constant.
fn takes_every_value(m: &Module, f: &Function, loops: &Loops, id: Loop, counter: Value) -> bool {
    let split = |value: Value| {
        let step = value.inst().filter(|&inst| matches!(f[inst].op, Op::Add | Op::Sub))?;
        Some((f.arg(step, 0), m.as_int(f.arg(step, 1))?))
    };
    let base = split(counter).map_or(counter, |(base, _)| base);
    let Some(phi) = f.defined_by(base, Op::Phi).filter(|&phi| f.block_of(phi) == loops.header(id)) else {
        return false;
    };
    let mut nexts = f.phi_entries(phi).filter(|entry| loops.contains(id, entry.0)).map(|entry| entry.1);
    let Some(next) = nexts.next() else { return false };
    nexts.all(|other| other == next) && split(next).is_some_and(|(from, step)| from == base && step % 2 == 1)
}
