//! Global value numbering: one walk over the dominator tree that does most of the scalar work.
//!
//! Each instruction is [simplified](crate::simplify) with the [facts](crate::facts) that hold where it is, and replaced
//! if an earlier one gives the same value. [Loads](loads) are compared with earlier accesses. A branch that is decided
//! becomes a jump at once, so the walk never enters dead code, and phis never count it.

mod loads;

use landfall_ir::analysis::refill;
use landfall_ir::*;
use smallvec::SmallVec;

use self::loads::Loads;
use crate::cleanup::terminators::{chosen_successor, narrow};
use crate::memory::Graph;
use crate::pass::{Context, Pass};
use crate::simplify::{Rewriter, State};

/// Without `MEMORY`, loads and stores are left as they are.
#[derive(Default)]
pub struct Gvn<const MEMORY: bool> {
    state: State,
    loads: Loads,
    /// By block: whether an edge that may be taken leads to it.
    live: Vec<bool>,
}

impl<const MEMORY: bool> Pass for Gvn<MEMORY> {
    fn run(&mut self, cx: &mut Context, f: &mut Function) -> bool {
        let m = cx.m;
        self.state.begin(m, f);
        let (cfg, dominators, graph) = if MEMORY {
            let (cfg, dominators, loops) = cx.analyses.loops(f);
            (cfg, dominators, Some(Graph { m, cfg, dominators, loops }))
        } else {
            let (cfg, dominators) = cx.analyses.dominators(f);
            (cfg, dominators, None)
        };
        graph.into_iter().for_each(|graph| self.loads.begin(graph, f));
        refill(&mut self.live, f.block_count(), false);
        self.live[f.entry().index()] = true;
        let mut r = Rewriter::new(m, f, (cfg, dominators), &mut self.state);
        let mut position = 0;
        while let Some(&block) = dominators.preorder().get(position) {
            let is_ahead = |other: Block| dominators.number(other) as usize >= position;
            let outside = cfg.predecessors(block).iter().copied().filter(|&other| !dominators.dominates(block, other));
            if !self.live[block.index()] && !outside.clone().any(is_ahead) {
                dominators.subtree(block).iter().for_each(|dead| self.live[dead.index()] = false);
                position += dominators.subtree(block).len();
                continue;
            }
            self.live[block.index()] = true;
            let may_run = |other: Block| is_ahead(other) || self.live[other.index()];
            if !cfg.predecessors(block).iter().all(|&other| may_run(other)) {
                r.f.retain_phi_entries(block, may_run);
            }
            r.state.facts.enter(dominators.depth(block));
            let mut ways_in = outside.filter(|&other| may_run(other));
            if let (Some(only), None) = (ways_in.next(), ways_in.next())
                && !is_ahead(only)
            {
                r.state.facts.follow_edge(m, r.f, only, block);
            }
            graph.into_iter().for_each(|graph| self.loads.enter(graph, block));
            let mut cursor = Cursor::new(r.f, block);
            while let Some(inst) = cursor.next(r.f) {
                let count = r.f.inst_count();
                let stays = r.visit(inst) == inst.into();
                match graph {
                    // A rule may have added accesses, in the order of their ids.
                    Some(graph) => {
                        for visited in (count..r.f.inst_count()).map(Inst::new).chain(stays.then_some(inst)) {
                            self.loads.visit(graph, &mut r, visited);
                        }
                    }
                    None if stays => r.state.facts.learn_from(m, r.f, inst),
                    None => {}
                }
            }
            if MEMORY {
                self.loads.leave(block);
            }
            decide_terminator(&mut r, block);
            r.f.successors(block)
                .iter()
                .filter(|&&next| is_ahead(next))
                .for_each(|next| self.live[next.index()] = true);
            position += 1;
        }
        r.changed
    }
}

/// Removes the edges that the facts rule out.
fn decide_terminator(r: &mut Rewriter, block: Block) {
    let (m, terminator) = (r.m, r.f.terminator(block));
    let op = r.f[terminator].op;
    if !matches!(op, Op::Branch | Op::Switch) {
        return;
    }
    let value = r.f.arg(terminator, 0);
    let target = chosen_successor(m, r.f, block, value);
    if target.is_none() && !m.is_undefined(value) {
        if op == Op::Switch {
            drop_impossible_cases(r, block);
        }
        return;
    }
    r.f.keep_only_edge(block, target);
    r.changed = true;
}

fn drop_impossible_cases(r: &mut Rewriter, block: Block) {
    let switch = r.f.terminator(block);
    let Some(known) = r.known(r.f.arg(switch, 0)).filter(|known| !known.has_any_value() || known.bits < 8) else {
        return;
    };
    let entries = r.f.args(switch).zip(r.f.successors(block).iter().copied());
    let (mut operands, mut targets): (SmallVec<[_; 8]>, SmallVec<[_; 8]>) = entries
        .enumerate()
        .filter(|(index, entry)| *index == 0 || r.int(entry.0).is_none_or(|case| known.admits(case)))
        .map(|entry| entry.1)
        .unzip();
    // If the cases cover every value, the last can be the default.
    let default_is_idle = r.f.first(targets[0]).is_some_and(|first| r.f[first].op == Op::Unreachable);
    if known.span.checked_add(2) == Some(targets.len() as u64) && (targets.len() <= 3 || !default_is_idle) {
        operands.pop();
        targets.swap_remove(0);
    }
    if targets.len() == r.f.successors(block).len() {
        return;
    }
    narrow(r.f, block, r.f[switch], &operands, &targets);
    r.changed = true;
}
