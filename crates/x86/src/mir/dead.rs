//! Removing instructions whose results nothing reads.

use super::*;

impl Function {
    /// Removes each instruction that only defines an unused register or unread flags. Loads count as such, so a
    /// volatile one needs a `Keep`. Definitions must have been emitted before their uses, block parameters aside.
    pub fn remove_dead_code(&mut self) {
        let mut used = vec![false; self.classes.len()];
        self.edges.iter().flat_map(|edge| self.args(edge)).for_each(|reg| used[reg.index()] = true);

        // What is kept moves to the end of its block's run of the vector.
        for &block in self.order.iter().rev() {
            let span = &mut self.blocks[block].insts;
            let (mut kept, mut flags_read) = (span.end as usize, false);
            for position in span.range().rev() {
                let inst = &self.insts[position];
                let writes_flags = inst.op.has(Traits::WRITES_FLAGS);
                let is_read = (inst.dst.is_some() & used[inst.dst.index()]) | (writes_flags & flags_read);
                if !is_read && only_defines(inst) {
                    continue;
                }
                flags_read = (flags_read && !writes_flags) || inst.op.has(Traits::READS_FLAGS);
                inst.uses.iter().for_each(|reg| used[reg.index()] = true);
                kept -= 1;
                if kept != position {
                    self.insts[kept] = self.insts[position];
                }
            }
            span.start = kept as u32;
        }
    }
}

/// An instruction with fixed inputs stays, since the copies into them do.
fn only_defines(inst: &Inst) -> bool {
    let defines = inst.dst.is_virtual() || inst.op.info().shape == Shape::Compare;
    let has_fixed_input = inst.op != Op::Copy && inst.uses[1] == Reg::RCX;
    defines && !has_fixed_input && !inst.op.has(Traits::EFFECT | Traits::IMPLICIT)
}
