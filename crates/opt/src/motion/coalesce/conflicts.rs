//! Which slots cannot share storage: one is written while the other is *held*, because it has been written, and
//! *needed*, because it may yet be read.

use landfall_ir::analysis::{Cfg, refill};
use landfall_ir::*;

use super::survey::{Kind, Slots, Survey, Touch, members};

/// It takes about one sweep for each level of loops.
const MAX_SWEEPS: usize = 8;

#[derive(Default)]
pub struct Conflicts {
    /// By slot.
    conflicts: Vec<Slots>,
    /// By position in reverse postorder.
    held_at_end: Vec<Slots>,
    needed_at_start: Vec<Slots>,
    /// By touch.
    held_before: Vec<Slots>,
}

impl Conflicts {
    pub fn of(&self, slot: usize) -> Slots {
        self.conflicts[slot]
    }

    /// Returns false for control flow so tangled that a few sweeps do not settle it.
    pub fn compute(&mut self, f: &Function, cfg: &Cfg, survey: &Survey) -> bool {
        refill(&mut self.conflicts, survey.slots.len(), 0);
        refill(&mut self.held_at_end, cfg.order().len(), 0);
        refill(&mut self.needed_at_start, cfg.order().len(), 0);
        refill(&mut self.held_before, survey.touches.len(), 0);
        let is_settled = |changed: bool| !changed || !cfg.has_cycle();
        if !(0..MAX_SWEEPS).any(|_| is_settled(self.sweep_forwards(cfg, survey)))
            || !(0..MAX_SWEEPS).any(|_| is_settled(self.sweep_backwards(f, cfg, survey)))
        {
            return false;
        }
        for slot in 0..self.conflicts.len() {
            members(self.conflicts[slot]).for_each(|other| self.conflicts[other] |= 1 << slot);
        }
        true
    }

    fn sweep_forwards(&mut self, cfg: &Cfg, survey: &Survey) -> bool {
        let (given, mut changed) = (slots_of(survey, |kind| !matches!(kind, Kind::Local(_))), false);
        for (position, &block) in cfg.order().iter().enumerate() {
            let ways_in = cfg.predecessors(block).iter().map(|&from| self.held_at_end[cfg.number(from) as usize]);
            let mut held = ways_in.fold(given, |all, held| all | held);
            for index in survey.parts[position].clone() {
                self.held_before[index] = held;
                held = held & !survey.touches[index].ends | survey.touches[index].writes;
            }
            changed |= std::mem::replace(&mut self.held_at_end[position], held) != held;
        }
        changed
    }

    fn sweep_backwards(&mut self, f: &Function, cfg: &Cfg, survey: &Survey) -> bool {
        let [results, borrowed] = [Kind::Result, Kind::Borrowed].map(|wanted| slots_of(survey, |kind| kind == wanted));
        let mut changed = false;
        for (position, &block) in cfg.order().iter().enumerate().rev() {
            let returned = if f[f.terminator(block)].op == Op::Ret { results } else { 0 };
            let ways_on = f.successors(block).iter().map(|&to| self.needed_at_start[cfg.number(to) as usize]);
            let mut needed = ways_on.fold(returned, |all, needed| all | needed);
            for index in survey.parts[position].clone().rev() {
                let Touch { objects, reads, writes, ends, is_copy, .. } = survey.touches[index];
                let in_use = (needed & self.held_before[index]) | borrowed | reads | writes;
                let harmed = if is_copy { in_use & !objects } else { in_use };
                members(writes).for_each(|slot| self.conflicts[slot] |= harmed);
                needed = needed & !ends | reads;
            }
            changed |= std::mem::replace(&mut self.needed_at_start[position], needed) != needed;
        }
        changed
    }
}

fn slots_of(survey: &Survey, is_wanted: impl Fn(Kind) -> bool) -> Slots {
    survey.objects.iter().filter(|object| is_wanted(object.kind)).fold(0, |all, object| all | object.slots)
}
