//! Sinks a store to the only edge that needs it, when the other edge leads straight to a store over it.
//!
//! The usual case is a store that only a cleanup reads: it moves from before an `invoke` to the landing pad.

use landfall_ir::analysis::Cfg;
use landfall_ir::motion::Move;
use landfall_ir::*;

use crate::memory::{Aliases, Location};
use crate::pass::{Context, Pass};

/// How far from the edge each of the two stores is sought.
const MAX_DISTANCE: usize = 12;

#[derive(Default)]
pub struct SinkStores {
    aliases: Aliases,
}

impl Pass for SinkStores {
    fn run(&mut self, cx: &mut Context, f: &mut Function) -> bool {
        let (m, cfg) = (cx.m, cx.analyses.cfg(f));
        let (mut has_aliases, mut changed) = (false, false);
        for &block in cfg.order() {
            let &[first, second] = f.successors(block) else { continue };
            let is_store = |&inst: &Inst| f[inst].op == Op::Store && f[inst].is_plain_access();
            let stores: smallvec::SmallVec<[Inst; 4]> =
                f.insts_reversed(block).take(MAX_DISTANCE).filter(is_store).collect();
            for (store, sides) in
                stores.into_iter().flat_map(|store| [(store, [first, second]), (store, [second, first])])
            {
                let Some(overwrite) = find_overwrite(f, cfg, block, store, sides) else { continue };
                if !std::mem::replace(&mut has_aliases, true) {
                    self.aliases.compute(m, f, cfg);
                }
                if self.is_unseen_until(m, f, store, overwrite)
                    && let Some(proof) = Move::store_onto_edge(m, f, cfg, store, sides[1])
                {
                    cx.remarks.add(f.place(store), || "store sunk to the only edge that needs it".into());
                    proof.apply(m, f);
                    changed = true;
                }
            }
        }
        changed
    }
}

/// A store through the same pointer near the start of the first side, if the second can take code of its own.
fn find_overwrite(f: &Function, cfg: &Cfg, block: Block, store: Inst, [dead, live]: [Block; 2]) -> Option<Inst> {
    let is_possible = f.block_of(store) == block
        && dead != live
        && cfg.predecessors(live) == [block]
        && !cfg.is_retreating(block, dead);
    let overwrites = |&other: &Inst| f[other].op == Op::Store && f.arg(other, 0) == f.arg(store, 0);
    is_possible.then(|| f.insts(dead).take(MAX_DISTANCE).find(overwrites)).flatten()
}

impl SinkStores {
    /// Whether nothing touches what `store` writes, in the rest of its block or before `overwrite` covers it.
    fn is_unseen_until(&mut self, m: &Module, f: &Function, store: Inst, overwrite: Inst) -> bool {
        let location = self.aliases.location(m, f, store);
        let after = std::iter::successors(f.next(store), |&inst| f.next(inst));
        let before = f.insts(f.block_of(overwrite)).take_while(|&inst| inst != overwrite);
        f[overwrite].is_plain_access()
            && self.aliases.location(m, f, overwrite).offset_of(&location).is_some()
            && after.into_iter().all(|inst| self.ignores(m, f, inst, &location))
            && before.into_iter().all(|inst| !f.effects(m, inst).exits() && self.ignores(m, f, inst, &location))
    }

    fn ignores(&mut self, m: &Module, f: &Function, inst: Inst, location: &Location) -> bool {
        let publishes = f.effects(m, inst).control.contains(Control::SYNCHRONIZES);
        (!publishes || self.aliases.objects.never_escapes(location.object))
            && !self.aliases.may_read(m, f, inst, location)
            && !self.aliases.may_write(m, f, inst, location)
    }
}
