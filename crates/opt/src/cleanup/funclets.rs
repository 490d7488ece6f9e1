//! Removes the funclets that do nothing or never run, and joins cleanups that always follow each other.

use landfall_funclets::Personality;
use landfall_ir::analysis::{Cfg, Dominators};
use landfall_ir::*;
use smallvec::SmallVec;

use super::WIDEST;
use super::terminators::narrow;
use crate::analyses::Analyses;
use crate::pass::prune;

pub(super) fn simplify(m: &Module, analyses: &mut Analyses, f: &mut Function) -> bool {
    let Some(personality) = Personality::of(m, f) else { return false };
    let (cfg, dominators) = analyses.dominators(f);
    // A pad is taken before those that unwind to it, so its predecessors are still the ones that the graph lists.
    let mut changed = false;
    for &block in cfg.order().iter().rev() {
        changed |= match f[f.first_after_phis(block)].op {
            Op::CleanupPad => remove_if_empty(f, cfg, dominators, block),
            Op::CatchSwitch if personality == Personality::Cxx => remove_dead_handlers(f, block),
            _ => false,
        };
    }
    if changed {
        prune(m, analyses, f);
    }
    let cfg = analyses.cfg(f);
    cfg.order().iter().fold(changed, |any, &block| join_to_predecessor(f, cfg, block) | any)
}

fn remove_if_empty(f: &mut Function, cfg: &Cfg, dominators: &Dominators, block: Block) -> bool {
    let pad = f.first_after_phis(block);
    let mut code = std::iter::successors(f.next(pad), |&inst| f.next(inst));
    let last = code.find(|&inst| f[inst].op != Op::Intrinsic(Intrinsic::LifetimeEnd)).expect("a terminator");
    let sources = cfg.predecessors(block);
    match (f[last].op, f.successors(block)) {
        (Op::CleanupRet, &[next]) => return bypass(f, cfg, dominators, block, next),
        (Op::CleanupRet, _) => sources.iter().for_each(|&source| unwind_to_caller(f, source)),
        (Op::Unreachable, _) => sources.iter().for_each(|&source| match f[f.terminator(source)].op {
            Op::CleanupRet => f.keep_only_edge(source, None),
            _ => unwind_to_caller(f, source),
        }),
        _ => return false,
    }
    true
}

fn unwind_to_caller(f: &mut Function, block: Block) {
    let terminator = f.terminator(block);
    if f[terminator].op == Op::Invoke {
        return f.drop_unwind_edge(block);
    }
    let mut others: SmallVec<[Block; 4]> = f.successors(block).into();
    others.pop();
    f[terminator].flags -= Flags::UNWINDS_TO_BLOCK;
    f.set_successors(block, &others);
}

/// Sends what unwinds to an empty cleanup on to the next pad.
fn bypass(f: &mut Function, cfg: &Cfg, dominators: &Dominators, block: Block, next: Block) -> bool {
    let phis: SmallVec<[Inst; 4]> = f.phis(block).collect();
    // Its phis may be used beyond a pad that it dominates, and can move there only if nothing else leads there.
    let hands_over = !phis.is_empty() && dominators.dominates(block, next);
    let is_wide = |block| f.phis(block).next().is_some_and(|phi| f[phi].operand_count() > WIDEST);
    if (hands_over && cfg.predecessors(next) != [block]) || is_wide(block) || is_wide(next) {
        return false;
    }
    let mut cursor = Cursor::new(f, next);
    while let Some(phi) = cursor.next_phi(f) {
        let value = f.phi_value(phi, block);
        let own = f.defined_by(value, Op::Phi).filter(|&own| f.block_of(own) == block);
        for &source in cfg.predecessors(block) {
            f.add_phi_entry(phi, source, own.map_or(value, |own| f.phi_value(own, source)));
        }
    }
    f.retain_phi_entries(next, |source| source != block);
    for phi in phis.into_iter().filter(|_| hands_over) {
        let (blocks, values): (SmallVec<[Block; 8]>, SmallVec<[Value; 8]>) = f.phi_entries(phi).unzip();
        let moved = f.add_phi(next, f[phi].ty, &blocks, &values);
        f.replace(phi, moved.into());
    }
    cfg.predecessors(block).iter().for_each(|&source| f.retarget(source, block, next));
    true
}

/// A handler is dead if an earlier one takes everything, or if to enter it is undefined.
fn remove_dead_handlers(f: &mut Function, block: Block) -> bool {
    let switch = f.terminator(block);
    let all = f.successors(block);
    let (handlers, unwind) = all.split_at(all.len() - usize::from(f[switch].flags.contains(Flags::UNWINDS_TO_BLOCK)));
    let takes_all = |&handler: &Block| f.arg(f.first_after_phis(handler), 1) == Value::NULL;
    let tried = &handlers[..handlers.iter().position(takes_all).map_or(handlers.len(), |last| last + 1)];
    let is_live = |handler: &Block| f.insertion_point(*handler).is_some_and(|first| f[first].op != Op::Unreachable);
    let live: SmallVec<[Block; 4]> = tried.iter().copied().filter(is_live).chain(unwind.iter().copied()).collect();
    if live.len() == all.len() || live.len() == unwind.len() {
        return false;
    }
    narrow(f, block, f[switch], &[f.arg(switch, 0)], &live);
    true
}

fn join_to_predecessor(f: &mut Function, cfg: &Cfg, block: Block) -> bool {
    let (pad, &[source]) = (f.first_after_phis(block), cfg.predecessors(block)) else { return false };
    let exit = f.terminator(source);
    if f[pad].op != Op::CleanupPad || f[exit].op != Op::CleanupRet {
        return false;
    }
    let Some(earlier) = f.arg(exit, 0).inst().filter(|&earlier| f.arg(earlier, 0) == f.arg(pad, 0)) else {
        return false;
    };
    f.replace(pad, earlier.into());
    f.keep_only_edge(source, Some(block));
    true
}
