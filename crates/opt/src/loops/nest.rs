//! The loops of a function, and the shape of one.

use landfall_ir::analysis::{Cfg, Dominators, Loop, Loops};
use landfall_ir::*;

use crate::analyses::Analyses;

/// Loops that are nested deeper are left alone, so that a walk over each loop's blocks is linear in all.
const MAX_DEPTH: u32 = 16;

/// The control flow of a function that has a loop.
#[derive(Clone, Copy)]
pub struct Flow<'a> {
    pub cfg: &'a Cfg,
    pub dominators: &'a Dominators,
    pub loops: &'a Loops,
}

impl<'a> Flow<'a> {
    pub fn of(analyses: &'a mut Analyses, f: &Function) -> Option<Flow<'a>> {
        if f.blocks().len() == 1 || !analyses.cfg(f).has_cycle() {
            return None;
        }
        let (cfg, dominators, loops) = analyses.loops(f);
        Some(Flow { cfg, dominators, loops })
    }

    pub fn shape(self, f: &Function, id: Loop) -> Option<Shape<'a>> {
        let (loops, header) = (self.loops, self.loops.header(id));
        // A way in comes first in reverse postorder. In an irreducible cycle, another may come after a latch.
        let &[preheader, ref latches @ ..] = self.cfg.predecessors(header) else { return None };
        let is_usable = latches.iter().all(|&latch| loops.contains(id, latch))
            && f[f.terminator(preheader)].op == Op::Jump
            && loops.depth(header) <= MAX_DEPTH;
        let latch = (latches.len() == 1).then_some(latches[0]);
        is_usable.then_some(Shape { id, header, preheader, latch, latches, blocks: loops.blocks(id), loops })
    }

    /// The loops that have a preheader, inner ones first.
    pub fn shapes(self, f: &Function) -> Vec<Shape<'a>> {
        self.loops.all().filter_map(|id| self.shape(f, id)).collect()
    }

    pub fn innermost_shapes(self, f: &Function) -> Vec<Shape<'a>> {
        self.loops.all().filter(|&id| self.loops.is_innermost(id)).filter_map(|id| self.shape(f, id)).collect()
    }
}

#[derive(Clone, Copy)]
pub struct Shape<'a> {
    pub id: Loop,
    pub header: Block,
    /// The only way in. It ends in a jump.
    pub preheader: Block,
    /// The block that goes round, if there is only one.
    pub latch: Option<Block>,
    pub latches: &'a [Block],
    pub blocks: &'a [Block],
    pub loops: &'a Loops,
}

impl Shape<'_> {
    #[inline]
    pub fn contains(&self, block: Block) -> bool {
        self.loops.contains(self.id, block)
    }

    #[inline]
    pub fn is_invariant(&self, f: &Function, value: Value) -> bool {
        value.inst().and_then(|inst| f.placement(inst)).is_none_or(|block| !self.contains(block))
    }

    pub fn insts(&self, f: &Function) -> impl Iterator<Item = Inst> {
        self.blocks.iter().flat_map(|&block| f.insts(block))
    }

    /// The blocks, outside inner loops, that every iteration passes before it goes round, from the only latch upwards.
    pub fn spine(&self, flow: Flow) -> impl Iterator<Item = Block> {
        std::iter::successors(self.latch, move |&block| flow.dominators.parent(block))
            .take_while(|&block| self.contains(block))
            .filter(|&block| self.loops.innermost(block) == Some(self.id))
    }

    /// The edges that leave the loop.
    pub fn exits(&self, f: &Function) -> impl Iterator<Item = (Block, Block)> {
        let edges = self.blocks.iter().flat_map(|&from| f.successors(from).iter().map(move |&to| (from, to)));
        edges.filter(|edge| !self.contains(edge.1))
    }

    /// The successor inside the loop and the one outside, if the block ends in such a branch.
    pub fn exiting_branch(&self, f: &Function, block: Block) -> Option<(Block, Block)> {
        let (Op::Branch, &[first, second]) = (f[f.terminator(block)].op, f.successors(block)) else { return None };
        match (self.contains(first), self.contains(second)) {
            (true, false) => Some((first, second)),
            (false, true) => Some((second, first)),
            _ => None,
        }
    }

    /// Whether the source gave the loop a property such as `llvm.loop.unroll.disable`.
    pub fn has_property(&self, m: &Module, f: &Function, name: &str) -> bool {
        self.latch.is_some_and(|latch| analysis::has_loop_property(m, f, latch, name))
    }

    /// A builder at the end of the preheader.
    pub fn before<'b>(&self, m: &'b Module, f: &'b mut Function) -> Builder<'b> {
        Builder::before(m, f, f.terminator(self.preheader))
    }
}

/// Whether a block is the end of a path that is not meant to be taken, such as a failed check.
pub fn is_failure(f: &Function, block: Block) -> bool {
    f[f.terminator(block)].op == Op::Unreachable || f.is_pad(block)
}

/// Makes a branch always take the edge to `target`. The other edge stays, for the cleanup of control flow.
pub fn decide_branch(f: &mut Function, block: Block, target: Block) {
    f.set_arg(f.terminator(block), 0, Value::bool(f.successors(block)[0] == target));
}

/// The terminator of a block, or the comparison just before it, which nothing should part from its branch.
pub fn end_of_work(f: &Function, block: Block) -> Inst {
    let terminator = f.terminator(block);
    f.previous(terminator).filter(|&inst| matches!(f[inst].op, Op::ICmp(_))).unwrap_or(terminator)
}
