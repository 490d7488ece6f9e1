//! Unswitching: a branch on an invariant is taken once, before the loop, and chooses between two versions of it.
//!
//! If one side leaves the loop, its version is only the code that comes before the branch, and no loop at all. If
//! neither does, the whole loop is copied, so it must be small.

use landfall_ir::*;
use smallvec::SmallVec;

use super::copy::{BackEdges, Copier, cost_of_copy};
use super::nest::{Flow, Shape, decide_branch};
use crate::pass::{Context, Pass};

/// The most that the code before an exit may cost.
const MAX_PREFIX_COST: u32 = 24;
const MAX_LOOP_COST: u32 = 32;
/// The most exits that are taken out of one loop.
const MAX_EXITS: usize = 4;

#[derive(Default)]
pub struct Unswitch {
    copier: Copier,
}

impl Pass for Unswitch {
    fn run(&mut self, cx: &mut Context, f: &mut Function) -> bool {
        let m = cx.m;
        let Some(flow) = Flow::of(cx.analyses, f) else { return false };
        for shape in flow.innermost_shapes(f) {
            let has_invariant_condition = |f: &Function, block: Block| {
                let branch = f.terminator(block);
                f[branch].op == Op::Branch && !f.arg(branch, 0).is_constant() && shape.is_invariant(f, f.arg(branch, 0))
            };
            let mut exiting: SmallVec<[Block; 4]> = shape
                .spine(flow)
                .filter(|&block| has_invariant_condition(f, block) && shape.exiting_branch(f, block).is_some())
                .collect();
            exiting.reverse();
            let mut preheader = shape.preheader;
            for &block in exiting.iter().take(MAX_EXITS) {
                let is_before = |&other: &Block| other == block || !flow.dominators.dominates(block, other);
                let prefix: SmallVec<[Block; 8]> = shape.blocks.iter().copied().filter(is_before).collect();
                if cost_of_copy(m, f, &prefix, MAX_PREFIX_COST).is_none() {
                    break;
                }
                cx.remarks.add(f.place(f.terminator(block)), || "took an invariant exit out of its loop".into());
                preheader = self.unswitch(m, f, &Shape { preheader, ..shape }, block, &prefix);
            }
            if preheader == shape.preheader
                && let Some(&block) = shape.blocks.iter().find(|&&block| has_invariant_condition(f, block))
                && f.successors(block)[0] != f.successors(block)[1]
                && cost_of_copy(m, f, shape.blocks, MAX_LOOP_COST).is_some()
            {
                cx.remarks.add(f.place(f.terminator(block)), || "made a version of the loop for each side".into());
                self.unswitch(m, f, &shape, block, shape.blocks);
            }
        }
        self.copier.finish(m, f, cx.analyses)
    }
}

impl Unswitch {
    /// Copies `blocks` for the side of `block`'s branch that leaves the loop, or else for its first. Returns the new
    /// preheader of the original.
    fn unswitch(&mut self, m: &Module, f: &mut Function, shape: &Shape, block: Block, blocks: &[Block]) -> Block {
        let branch = f.terminator(block);
        let copied_side = usize::from(!shape.contains(f.successors(block)[1]));
        let is_certain = block == shape.header && !f.insts(block).any(|inst| f.effects(m, inst).exits());
        let (condition, hints) = (f.arg(branch, 0), f[branch].flags);
        // The loop might never have come to branch on a condition that is poison.
        let condition = if is_certain { condition } else { shape.before(m, f).freeze(condition) };

        let ways_in = [f.split_edge(shape.preheader, shape.header), f.add_block()];
        let (to_original, to_copy) = (ways_in[0], ways_in[1]);
        let jump = f.terminator(shape.preheader);
        f.append_jump(to_copy, shape.header, f.origin(jump));
        f.copy_predecessor(shape.header, to_original, to_copy);
        f.rewrite(jump, InstData::new(Op::Branch, Type::VOID).with_flags(hints), &[condition]);
        f.set_successors(shape.preheader, &[ways_in[1 - copied_side], ways_in[copied_side]]);

        self.copier.add_region(shape.blocks);
        self.copier.copy(f, to_copy, blocks, BackEdges::ToCopy);
        let copy = self.copier.block(block);
        let target = f.successors(copy)[copied_side];
        if blocks.len() < shape.blocks.len() {
            f.keep_only_edge(copy, Some(target));
        } else {
            decide_branch(f, copy, target);
        }
        decide_branch(f, block, f.successors(block)[1 - copied_side]);
        to_original
    }
}
