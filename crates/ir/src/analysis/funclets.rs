//! The funclet that each block belongs to.
//!
//! A `catchpad` or a `cleanuppad` begins a funclet, and a `catchret` goes back to the one around its `catchswitch`.
//! Any other edge stays in its own. The block of a `catchswitch` has no code, and counts as its parent's.

use super::{Cfg, refill};
use crate::*;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Funclet {
    /// The function's own body.
    Body,
    /// The one that this `catchpad` or `cleanuppad` begins.
    Pad(Inst),
    /// It depends on the path, so the block must be cloned before it is compiled.
    Several,
}

impl Funclet {
    /// The funclet that a `catchswitch`, or the funclet of a pad, lies in.
    pub fn around(f: &Function, pad: Inst) -> Funclet {
        match f.arg(pad, 0).inst() {
            Some(switch) if f[pad].op == Op::CatchPad => Funclet::around(f, switch),
            parent => parent.map_or(Funclet::Body, Funclet::Pad),
        }
    }
}

#[derive(Default)]
pub struct Funclets {
    /// By block. It is empty if the function has no funclets.
    blocks: Vec<Option<Funclet>>,
    pending: Vec<Block>,
}

impl Funclets {
    pub fn compute(&mut self, f: &Function, cfg: &Cfg) {
        self.blocks.clear();
        let is_funclet_pad = |&block: &Block| matches!(f[f.first_after_phis(block)].op, Op::CatchPad | Op::CleanupPad);
        if f.personality.is_none() || !cfg.order().iter().any(is_funclet_pad) {
            return;
        }
        refill(&mut self.blocks, f.block_count(), None);
        self.enter(f, f.entry(), Funclet::Body);
        while let Some(block) = self.pending.pop() {
            let terminator = f.terminator(block);
            let leaving = match f[terminator].op {
                Op::CatchRet => Funclet::around(f, f.arg(terminator, 0).inst().expect("a `catchpad`")),
                _ => self.of(block),
            };
            f.successors(block).iter().for_each(|&successor| self.enter(f, successor, leaving));
        }
    }

    /// A block changes at most twice: when it is first reached, and when it turns out to be in several.
    fn enter(&mut self, f: &Function, block: Block, from: Funclet) {
        let head = f.first_after_phis(block);
        let known = self.blocks[block.index()];
        let funclet = match f[head].op {
            Op::CatchPad | Op::CleanupPad => Funclet::Pad(head),
            Op::CatchSwitch => Funclet::around(f, head),
            _ if known.is_some_and(|known| known != from) => Funclet::Several,
            _ => from,
        };
        if known != Some(funclet) {
            self.blocks[block.index()] = Some(funclet);
            self.pending.push(block);
        }
    }

    pub fn is_empty(&self) -> bool {
        self.blocks.is_empty()
    }

    /// The funclet of a reachable block.
    #[inline]
    pub fn of(&self, block: Block) -> Funclet {
        self.blocks.get(block.index()).copied().flatten().unwrap_or(Funclet::Body)
    }
}
