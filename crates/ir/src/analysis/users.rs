//! The users of each instruction, built on demand.

use super::Lists;
use crate::{EntityRef, Function, Inst};

#[derive(Default)]
pub struct Users(Lists<Inst>);

impl Users {
    pub fn compute(&mut self, f: &Function) {
        self.0.reset(f.inst_count());
        for_each_use(f, |used, _| self.0.count(used.index()));
        self.0.allocate(Inst::new(0));
        for_each_use(f, |used, user| self.0.add(used.index(), user));
    }

    /// A user for each use, in the order of their ids. An instruction that is newer than the table has none.
    #[inline]
    pub fn of(&self, inst: Inst) -> &[Inst] {
        self.0.get(inst.index())
    }
}

/// Calls `visit` with each used instruction and its user. What was removed has no operands, so ids can be swept.
#[inline]
pub fn for_each_use(f: &Function, mut visit: impl FnMut(Inst, Inst)) {
    for user in (0..f.inst_count()).map(Inst::new) {
        f.args(user).filter_map(|value| value.inst()).for_each(|used| visit(used, user));
    }
}
