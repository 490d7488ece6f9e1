//! The analyses of one function's control flow, each computed again only if an edge has changed since.

use landfall_ir::analysis::{Cfg, Dominators, Loops};
use landfall_ir::{Function, Inst};

/// What it hands out does not borrow the function, so a pass may go on reading an analysis that it is making stale.
#[derive(Default)]
pub struct Analyses {
    cfg: Cached<Cfg>,
    dominators: Cached<Dominators>,
    loops: Cached<Loops>,
    /// The calls whose callees were unknown when the inliner last ran, in the order of their ids.
    pub indirect_calls: Vec<Inst>,
}

#[derive(Default)]
struct Cached<T> {
    value: T,
    version: Option<u64>,
}

impl<T> Cached<T> {
    #[inline]
    fn get(&mut self, f: &Function, compute: impl FnOnce(&mut T)) -> &T {
        if self.version.replace(f.cfg_version()) != Some(f.cfg_version()) {
            compute(&mut self.value);
        }
        &self.value
    }
}

impl Analyses {
    /// Prepares for another function.
    pub fn forget(&mut self) {
        (self.cfg.version, self.dominators.version, self.loops.version) = (None, None, None);
        self.indirect_calls.clear();
    }

    /// Keeps the control-flow graph after a change that touched only unreachable blocks.
    pub fn ignore_change(&mut self, f: &Function) {
        self.cfg.version = Some(f.cfg_version());
    }

    pub fn cfg(&mut self, f: &Function) -> &Cfg {
        self.cfg.get(f, |cfg| cfg.compute(f))
    }

    pub fn dominators(&mut self, f: &Function) -> (&Cfg, &Dominators) {
        let cfg = self.cfg.get(f, |cfg| cfg.compute(f));
        (cfg, self.dominators.get(f, |dominators| dominators.compute(f, cfg)))
    }

    pub fn loops(&mut self, f: &Function) -> (&Cfg, &Dominators, &Loops) {
        let cfg = self.cfg.get(f, |cfg| cfg.compute(f));
        let dominators = self.dominators.get(f, |dominators| dominators.compute(f, cfg));
        (cfg, dominators, self.loops.get(f, |loops| loops.compute(f, cfg, dominators)))
    }
}
