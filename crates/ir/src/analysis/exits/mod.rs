//! Implicit exits: the places where control may stop or leave although no edge says so.
//!
//! An exit is an instruction whose [effects](crate::Effects::exits) say that the next may not run, or a cycle that may
//! never end. Every query takes constant time and is exact for each instruction.
//!
//! The answers come from one tree, in which a block's parent is the first block that is certain to begin after it. A
//! block with an exit has no such block. Neither has one that goes round a cycle, unless that is a finite loop with no
//! exit in it: going round such a loop leads to wherever all its ways out lead. So "certain to run" always means
//! before a loop around it goes round again, which is what makes it safe to move an instruction whose operands change
//! from one iteration to the next.
//!
//! A second tree leaves out the edges that a loop's first iteration cannot take.

mod finite;
mod first_iteration;
#[cfg(test)]
mod tests;
mod tree;

use cranelift_entity::packed_option::PackedOption;
pub use finite::{has_loop_property, is_finite};
use tree::Tree;

use super::{Cfg, Dominators, Loop, Loops, refill};
use crate::{Block, EntityRef, Function, Inst, Module, Op};

/// Loops with more levels than this inside them count as exits, which keeps the set-up linear.
const MAX_FINITE_HEIGHT: u8 = 8;

#[derive(Clone, Copy, Default)]
struct InstFacts {
    /// The nearest exit that dominates it. Two instructions of a block agree on it unless an exit parts them.
    nearest: PackedOption<Inst>,
    /// Its position in its block, from one. Zero if the analysis has not seen it.
    position: u32,
}

/// The nearest dominating exit at each end of a block.
#[derive(Clone, Copy, Default)]
struct BlockFacts {
    at_start: PackedOption<Inst>,
    at_end: PackedOption<Inst>,
}

#[derive(Clone, Copy, Default)]
struct LoopFacts {
    height: u8,
    /// It contains an exit, or is one.
    is_exit: bool,
}

/// An instruction that is newer than the analysis is never certain to run. Adding an exit or an edge spoils the
/// analysis; removing one, or [moving](crate::motion) an instruction, does not.
#[derive(Default)]
pub struct Exits {
    insts: Vec<InstFacts>,
    blocks: Vec<BlockFacts>,
    loops: Vec<LoopFacts>,
    always: Tree,
    /// Built only if `decided` is not empty.
    first_time: Tree,
    /// By block: the only edge that it can take on the first iteration of its innermost loop.
    decided: Vec<PackedOption<Block>>,
}

impl Exits {
    pub fn compute(&mut self, m: &Module, f: &Function, cfg: &Cfg, dominators: &Dominators, loops: &Loops) {
        self.find_exits(m, f, cfg, dominators);
        self.classify_loops(m, f, cfg, dominators, loops);
        first_iteration::decide_branches(m, f, cfg, loops, &mut self.decided);

        let mut tree = std::mem::take(&mut self.always);
        self.build(&mut tree, f, cfg, loops, &[]);
        self.always = tree;
        if !self.decided.is_empty() {
            let mut tree = std::mem::take(&mut self.first_time);
            self.build(&mut tree, f, cfg, loops, &self.decided);
            self.first_time = tree;
        }
    }

    fn find_exits(&mut self, m: &Module, f: &Function, cfg: &Cfg, dominators: &Dominators) {
        refill(&mut self.insts, f.inst_count(), InstFacts::default());
        refill(&mut self.blocks, f.block_count(), BlockFacts::default());
        for &block in cfg.order() {
            let at_start = dominators.parent(block).map_or(None.into(), |parent| self.blocks[parent.index()].at_end);
            let mut nearest = at_start;
            for (position, inst) in (1..).zip(f.insts(block)) {
                self.insts[inst.index()] = InstFacts { nearest, position };
                if f.effects(m, inst).exits() {
                    nearest = inst.into();
                }
            }
            self.blocks[block.index()] = BlockFacts { at_start, at_end: nearest };
        }
    }

    fn classify_loops(&mut self, m: &Module, f: &Function, cfg: &Cfg, dominators: &Dominators, loops: &Loops) {
        refill(&mut self.loops, loops.all().len(), LoopFacts::default());
        if loops.is_empty() {
            return;
        }
        for &block in cfg.order() {
            let Some(id) = loops.innermost(block) else { continue };
            let is_irreducible = |&to: &Block| cfg.is_retreating(block, to) && !dominators.dominates(to, block);
            self.loops[id.index()].is_exit |= self.has_exit(block) || f.successors(block).iter().any(is_irreducible);
        }
        for id in loops.all() {
            let this = &mut self.loops[id.index()];
            this.is_exit =
                this.is_exit || this.height > MAX_FINITE_HEIGHT || !is_finite(m, f, cfg, dominators, loops, id);
            let this = *this;
            if let Some(parent) = loops.parent(id) {
                let parent = &mut self.loops[parent.index()];
                parent.is_exit |= this.is_exit;
                parent.height = parent.height.max(this.height.saturating_add(1));
            }
        }
    }

    /// Adds blocks last to first, with each loop taken whole, so that all ways out of a loop are known before it.
    fn build(&self, tree: &mut Tree, f: &Function, cfg: &Cfg, loops: &Loops, decided: &[PackedOption<Block>]) {
        tree.reset(f.block_count(), self.loops.len());
        for outer in cfg.order().iter().rev() {
            let blocks = match loops.innermost(*outer) {
                None => std::slice::from_ref(outer),
                Some(id) if loops.header(id) == *outer && loops.parent(id).is_none() => loops.blocks(id),
                Some(_) => continue,
            };
            for &block in blocks.iter().rev() {
                let only = decided.get(block.index()).and_then(|target| target.expand());
                let mut next = None;
                for &to in f.successors(block).iter().filter(|&&to| only.is_none_or(|only| only == to)) {
                    next = self.follow(tree, f, cfg, loops, (block, to), next);
                }
                tree.add(block, next.unwrap_or(Tree::ROOT), self.has_exit(block));
            }
        }
        tree.number();
    }

    /// Narrows `next`, the first node that is certain to come, to allow for one more edge.
    fn follow(
        &self,
        tree: &mut Tree,
        f: &Function,
        cfg: &Cfg,
        loops: &Loops,
        (from, to): (Block, Block),
        next: Option<u32>,
    ) -> Option<u32> {
        let target = if !cfg.is_retreating(from, to) {
            if f.first(to).is_some_and(|first| f[first].op == Op::Unreachable) {
                return next;
            }
            Tree::node(to)
        } else {
            match loops.innermost(to) {
                Some(id) if loops.header(id) == to && loops.contains(id, from) && !self.is_exit(id) => {
                    self.after_loop(tree, f, cfg, loops, id)
                }
                _ => Tree::ROOT,
            }
        };
        Some(next.map_or(target, |next| tree.common(next, target)))
    }

    /// The first node that is certain to come once a loop is left. It recurses at most `MAX_FINITE_HEIGHT` deep.
    fn after_loop(&self, tree: &mut Tree, f: &Function, cfg: &Cfg, loops: &Loops, id: Loop) -> u32 {
        if let Some(known) = tree.after_loops[id.index()] {
            return known;
        }
        let mut next = None;
        for &block in loops.blocks(id) {
            for &to in f.successors(block).iter().filter(|&&to| !loops.contains(id, to)) {
                next = self.follow(tree, f, cfg, loops, (block, to), next);
            }
        }
        *tree.after_loops[id.index()].insert(next.unwrap_or(Tree::ROOT))
    }

    #[inline]
    fn facts(&self, inst: Inst) -> Option<InstFacts> {
        self.insts.get(inst.index()).copied().filter(|facts| facts.position != 0)
    }

    /// The nearest instruction that is an exit and dominates `inst`, other than itself.
    #[inline]
    pub fn nearest(&self, inst: Inst) -> Option<Inst> {
        self.facts(inst)?.nearest.expand()
    }

    /// Whether one of a block's instructions is an exit.
    #[inline]
    pub fn has_exit(&self, block: Block) -> bool {
        self.blocks.get(block.index()).is_none_or(|facts| facts.at_start != facts.at_end)
    }

    /// Whether a loop may run for ever, or be left other than by an edge.
    #[inline]
    pub fn is_exit(&self, id: Loop) -> bool {
        self.loops[id.index()].is_exit
    }

    /// Whether `inst` runs whenever its block begins.
    #[inline]
    pub fn runs_with_block(&self, f: &Function, inst: Inst) -> bool {
        let block = self.blocks.get(f.block_of(inst).index());
        self.facts(inst).zip(block).is_some_and(|(facts, block)| facts.nearest == block.at_start)
    }

    /// Whether, once `a` begins, `b` is certain to begin too, before any loop around `b` goes round again.
    pub fn implies(&self, f: &Function, a: Inst, b: Inst) -> bool {
        let (Some(first), Some(second)) = (self.facts(a), self.facts(b)) else { return false };
        let (from, to) = (f.block_of(a), f.block_of(b));
        if from == to {
            return first.nearest == second.nearest && first.position <= second.position;
        }
        self.blocks.get(from.index()).is_some_and(|block| first.nearest == block.at_end)
            && self.runs_with_block(f, b)
            && self.always.comes_after(from, to)
    }

    /// Whether an instruction of a loop is certain to begin between the loop's being entered and its going round.
    pub fn runs_on_first_iteration(&self, f: &Function, loops: &Loops, id: Loop, inst: Inst) -> bool {
        let tree = if self.decided.is_empty() { &self.always } else { &self.first_time };
        let block = f.block_of(inst);
        loops.contains(id, block) && self.runs_with_block(f, inst) && tree.begins_with(loops.header(id), block)
    }

    /// Notes that `inst` now stands just before `next`.
    pub(crate) fn note_move(&mut self, inst: Inst, next: Inst) {
        let facts = self.facts(next).unwrap_or_default();
        if let Some(entry) = self.insts.get_mut(inst.index()) {
            *entry = facts;
        }
    }
}
