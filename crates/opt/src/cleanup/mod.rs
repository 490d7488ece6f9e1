//! Tidies control flow: simplifies [terminators], steps over empty blocks, joins blocks that follow each other,
//! merges tests for the two ends of a [range](ranges), and removes needless [funclets].

pub mod dead_ends;
mod funclets;
mod ranges;
pub mod terminators;

use landfall_ir::analysis::{Cfg, refill};
use landfall_ir::*;
use smallvec::SmallVec;

use crate::pass::{Context, Pass, prune};

#[derive(Default)]
pub struct Cleanup {
    /// By block: the number of its predecessors.
    incoming: Vec<u32>,
}

const ROUNDS: usize = 3;
/// The most successors of a block, or entries of a phi, that are searched for each edge.
const WIDEST: usize = 512;

impl Pass for Cleanup {
    fn run(&mut self, cx: &mut Context, f: &mut Function) -> bool {
        let mut changed = funclets::simplify(cx.m, cx.analyses, f);
        for round in 0..ROUNDS {
            let mut simplified = false;
            for position in (0..f.blocks().len()).rev() {
                let block = f.blocks()[position];
                changed |= remove_idle_phis(f, block);
                simplified |= terminators::simplify(cx.m, f, block);
            }
            if simplified {
                prune(cx.m, cx.analyses, f);
            } else if round > 0 || f.blocks().len() == 1 {
                break;
            }
            let cfg = cx.analyses.cfg(f);
            refill(&mut self.incoming, f.block_count(), 0);
            cfg.order().iter().for_each(|&block| self.incoming[block.index()] = cfg.predecessors(block).len() as u32);
            let bypassed = cfg.order()[1..].iter().rev().fold(false, |any, &block| self.bypass(f, cfg, block) | any);
            let joined = cfg.order().iter().fold(false, |any, &block| self.absorb_successors(f, block) | any);
            let merged = cfg
                .order()
                .iter()
                .fold(false, |any, &block| ranges::merge_tests(cx.m, f, block, &mut self.incoming) | any);
            changed |= simplified || bypassed || joined || merged;
            if !bypassed && !joined && !merged {
                break;
            }
            f.drop_empty_blocks();
        }
        changed
    }
}

/// Removes the phis that have one entry, which passes that copy blocks or remove edges leave behind.
fn remove_idle_phis(f: &mut Function, block: Block) -> bool {
    let mut changed = false;
    while let Some(phi) = f.first(block).filter(|&phi| f[phi].op == Op::Phi && f[phi].operand_count() == 1)
        && f.arg(phi, 0) != phi.into()
    {
        f.replace(phi, f.arg(phi, 0));
        changed = true;
    }
    changed
}

fn is_header(cfg: &Cfg, block: Block) -> bool {
    cfg.predecessors(block).last().is_some_and(|&last| cfg.is_retreating(last, block))
}

impl Cleanup {
    /// Sends the predecessors of a block that only jumps straight on to its target. Blocks are taken in postorder, so
    /// a block's predecessors are still those that the graph lists.
    fn bypass(&mut self, f: &mut Function, cfg: &Cfg, block: Block) -> bool {
        let &[target] = f.successors(block) else { return false };
        if f[f.first_after_phis(block)].op != Op::Jump || is_header(cfg, block) || f.is_address_taken(block) {
            return false;
        }
        let has_phis = f.phis(block).next().is_some();
        let is_wide = f.phis(target).next().is_some_and(|phi| f[phi].operand_count() > WIDEST);
        // Loops keep the blocks that gather their entries and their latches. A block that dominates its target may
        // have phis that are used beyond it.
        let gathers = has_phis || cfg.predecessors(block).len() > 1;
        let is_kept = is_header(cfg, target) && (gathers || !cfg.is_retreating(block, target));
        if is_wide || is_kept || self.incoming[target.index()] == 1 {
            return false;
        }
        let mut changed = false;
        for &source in cfg.predecessors(block) {
            let exit = f.terminator(source);
            if !matches!(f[exit].op, Op::Jump | Op::Branch | Op::Switch | Op::Invoke)
                || f.successors(source).len() > WIDEST
            {
                continue;
            }
            let through = |f: &Function, phi: Inst| {
                let value = f.phi_value(phi, block);
                let own = f.defined_by(value, Op::Phi).filter(|&own| f.block_of(own) == block);
                own.map_or(value, |own| f.phi_value(own, source))
            };
            if !f.successors(source).contains(&target) {
                let mut cursor = Cursor::new(f, target);
                while let Some(phi) = cursor.next_phi(f) {
                    f.add_phi_entry(phi, source, through(f, phi));
                }
                self.incoming[target.index()] += 1;
            } else if f.phis(target).any(|phi| f.phi_value(phi, source) != through(f, phi)) {
                continue;
            }
            f.retarget(source, block, target);
            if f[exit].op == Op::Branch && f.successors(source) == [target; 2] {
                f.keep_only_edge(source, Some(target));
            }
            self.incoming[block.index()] -= 1;
            changed = true;
        }
        if self.incoming[block.index()] == 0 {
            f.retain_phi_entries(target, |source| source != block);
            f.clear_block(block);
            self.incoming[target.index()] -= 1;
        } else if changed && has_phis {
            let sources = cfg.predecessors(block).iter().copied();
            let mut left: SmallVec<[Block; 4]> =
                sources.filter(|&source| f.successors(source).contains(&block)).collect();
            left.sort_unstable();
            f.retain_phi_entries(block, |source| left.binary_search(&source).is_ok());
        }
        changed
    }

    fn absorb_successors(&mut self, f: &mut Function, block: Block) -> bool {
        let mut changed = false;
        while let &[next] = f.successors(block)
            && self.incoming[next.index()] == 1
            && f[f.terminator(block)].op == Op::Jump
            && next != block
            && !f.is_address_taken(next)
        {
            let mut cursor = Cursor::new(f, next);
            while let Some(phi) = cursor.next_phi(f) {
                f.replace(phi, f.arg(phi, 0));
            }
            f.merge_blocks(block, next);
            changed = true;
        }
        changed
    }
}
