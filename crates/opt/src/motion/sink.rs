//! Sinks an instruction into the arm of a branch that has all its uses, so that the other paths do not run it.
//!
//! One sweep backwards does it, since by the time that an instruction is reached its users have found their places.

use landfall_ir::analysis::{Cfg, Dominators, Loops, refill};
use landfall_ir::motion::Move;
use landfall_ir::*;

use crate::pass::{Context, Pass};

/// How far above its first use in the dominator tree a place is sought.
const MAX_CLIMB: usize = 16;

#[derive(Default)]
pub struct Sink {
    /// By instruction: the least and the greatest number, in the dominator tree's preorder, of a block that uses it.
    uses: Vec<(u32, u32)>,
}

impl Pass for Sink {
    fn run(&mut self, cx: &mut Context, f: &mut Function) -> bool {
        if f.blocks().len() == 1 {
            return false;
        }
        let (m, (cfg, dominators, loops)) = (cx.m, cx.analyses.loops(f));
        refill(&mut self.uses, f.inst_count(), (u32::MAX, 0));
        for phi in cfg.order().iter().flat_map(|&block| f.phis(block)) {
            f.phi_entries(phi).for_each(|(from, value)| self.note_use(value, dominators.number(from)));
        }
        let mut changed = false;
        for &block in cfg.order().iter().rev() {
            let mut next = f.last(block);
            let mut later = Later { unseen: next, writes: false, collects: false };
            while let Some(inst) = next.filter(|&inst| f[inst].op != Op::Phi) {
                next = f.previous(inst);
                if let Some(uses) = self.distant_uses(dominators, inst, block) {
                    let reads = f.effects(m, inst).reads();
                    // A read goes only along one edge, so that nothing is written on the way.
                    if let Some(target) = target(f, (cfg, dominators, loops), block, uses, reads)
                        && !(reads && later.may_spoil(m, f, inst))
                        && let Some(proof) =
                            f.insertion_point(target).and_then(|at| Move::delayed(m, f, dominators, inst, at))
                    {
                        later.skip(f, inst);
                        proof.apply(m, f);
                        changed = true;
                    }
                }
                let number = dominators.number(f.block_of(inst));
                f.args(inst).for_each(|operand| self.note_use(operand, number));
            }
        }
        changed
    }
}

/// What the end of a block does, found only as far up as it is asked for.
struct Later {
    unseen: Option<Inst>,
    writes: bool,
    collects: bool,
}

impl Later {
    /// Whether what follows `read` in its block may change what it gives.
    fn may_spoil(&mut self, m: &Module, f: &Function, read: Inst) -> bool {
        while let Some(inst) = self.unseen.filter(|&inst| inst != read && !self.writes) {
            self.writes |= f.effects(m, inst).writes();
            self.collects |= gc::is_safepoint(m, f, inst);
            self.unseen = f.previous(inst);
        }
        // What is read through a reference is the same after a collection. A plain address may go stale.
        let reads_object = f[read].op == Op::Load && m.types.is_non_integral(f.ty(m, f.arg(read, 0)));
        self.writes || ((self.collects || gc::is_safepoint(m, f, read)) && !reads_object)
    }

    /// Passes over an instruction that is about to leave the block.
    fn skip(&mut self, f: &Function, inst: Inst) {
        if self.unseen == Some(inst) {
            self.unseen = f.previous(inst);
        }
    }
}

impl Sink {
    #[inline]
    fn note_use(&mut self, value: Value, number: u32) {
        if let Some(inst) = value.inst() {
            let (least, greatest) = &mut self.uses[inst.index()];
            (*least, *greatest) = (number.min(*least), number.max(*greatest));
        }
    }

    /// The first and the last block that use an instruction, unless its own block does.
    #[inline]
    fn distant_uses(&self, dominators: &Dominators, inst: Inst, home: Block) -> Option<[Block; 2]> {
        let (least, greatest) = self.uses[inst.index()];
        (least != u32::MAX && least != dominators.number(home))
            .then(|| [least, greatest].map(|number| dominators.preorder()[number as usize]))
    }
}

/// The deepest arm that dominates the uses, and is in no loop that `home` is not in.
fn target(
    f: &Function,
    (cfg, dominators, loops): (&Cfg, &Dominators, &Loops),
    home: Block,
    [first, last]: [Block; 2],
    is_near: bool,
) -> Option<Block> {
    let is_arm = |block: Block| match *cfg.predecessors(block) {
        [from] => {
            // The other sides must be ways on, and not only ways to fail.
            let is_way_on = |&to: &Block| to != block && f[f.terminator(to)].op != Op::Unreachable && !f.is_pad(to);
            let is_rare = f[f.terminator(block)].op == Op::Unreachable;
            (from == home || !is_near) && (is_rare || f.successors(from).iter().take(4).any(is_way_on))
        }
        _ => false,
    };
    let above = std::iter::successors(Some(first), |&block| dominators.parent(block));
    above.take_while(|&block| block != home).take(MAX_CLIMB).find(|&block| {
        dominators.dominates(block, last)
            && is_arm(block)
            && !f.is_pad(block)
            && loops.innermost(block).is_none_or(|id| loops.contains(id, home))
    })
}
