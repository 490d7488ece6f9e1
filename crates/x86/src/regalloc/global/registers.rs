//! What is in each register at the point that the allocator has reached, and the ways to change that.
//!
//! A live value is in at most one register. If it is in none, or its register is not *dirty*, then it is in its web's
//! slot or is a constant.

use super::heat::{Heat, Need};
use super::liveness::{Liveness, NEVER};
use super::plan::Plan;
use super::spills::{Definition, Spills};
use super::webs::Webs;
use crate::flow::Flow;
use crate::mir::*;
use crate::regalloc::moves::{Location, Output};
use crate::regalloc::operands::BYTE_REGISTERS;

/// How many points ahead a value without a home looks for a register that stays free.
const LOOKAHEAD: u32 = 48;

/// The analyses, which do not change during the walk.
#[derive(Clone, Copy)]
pub(super) struct Facts<'a> {
    pub flow: &'a Flow,
    pub liveness: &'a Liveness,
    pub webs: &'a Webs,
}

#[derive(Clone, Copy)]
pub(super) struct Value {
    pub reg: Reg,
    /// Its next use, while it is in a register.
    pub next: u32,
    definition: Definition,
}

impl Value {
    pub const ABSENT: Value =
        Value { reg: Reg::NONE, next: NEVER, definition: Definition { position: 0, reg: Reg::NONE, frequency: 0.0 } };
}

pub(super) struct Registers<'a> {
    pub function: &'a mut Function,
    pub facts: Facts<'a>,
    pub plan: &'a mut Plan,
    pub heat: &'a mut Heat,
    /// By register index.
    pub values: &'a mut [Value],
    spills: &'a mut Spills,
    pub out: &'a mut Output,
    pub block: Block,
    pub point: u32,
    /// Of the block or edge that code is being added to.
    pub frequency: f32,
    /// The value in each of `occupied`.
    holders: [Reg; 32],
    pub occupied: RegSet,
    pub dirty: RegSet,
    /// Registers that hold fixed inputs or results, or operands of the current instruction.
    pub pinned: RegSet,
    /// Registers to do without in this block, if there are others.
    pub shunned: RegSet,
}

impl<'a> Registers<'a> {
    pub fn new(
        function: &'a mut Function,
        facts: Facts<'a>,
        plan: &'a mut Plan,
        heat: &'a mut Heat,
        values: &'a mut [Value],
        spills: &'a mut Spills,
        out: &'a mut Output,
    ) -> Registers<'a> {
        let (block, none) = (function.order[0], RegSet::EMPTY);
        let (holders, occupied, dirty, pinned) = ([Reg::NONE; 32], none, none, none);
        let (point, frequency) = (0, 1.0);
        Registers {
            function,
            facts,
            plan,
            heat,
            values,
            spills,
            out,
            block,
            point,
            frequency,
            holders,
            occupied,
            dirty,
            pinned,
            shunned: none,
        }
    }

    #[inline(always)]
    pub fn holder(&self, reg: Reg) -> Reg {
        self.holders[reg.index() % 32]
    }

    /// The register that `value` is in, or `NONE`.
    #[inline(always)]
    pub fn reg(&self, value: Reg) -> Reg {
        self.values[value.index()].reg
    }

    #[inline(always)]
    pub fn home(&self, value: Reg) -> Reg {
        let home = self.plan.home(self.facts.webs.of(value));
        if self.shunned.contains(home) { Reg::NONE } else { home }
    }

    #[inline(always)]
    pub fn free(&self) -> RegSet {
        self.plan.allocatable - self.occupied - self.pinned
    }

    #[inline(always)]
    pub fn bind(&mut self, value: Reg, reg: Reg, dirty: bool) {
        self.values[value.index()].reg = reg;
        self.holders[reg.index() % 32] = value;
        self.occupied.insert(reg);
        if dirty {
            self.dirty.insert(reg);
        }
    }

    /// Binds a value that the last instruction of the output has made, unless nothing uses it.
    #[inline(always)]
    pub fn define(&mut self, value: Reg, reg: Reg, next: u32, dirty: bool) {
        self.plan.cheap |= RegSet::single(reg);
        if next != NEVER {
            let definition = Definition { position: self.out.insts.len() as u32, reg, frequency: self.frequency };
            self.values[value.index()] = Value { reg, next, definition };
            self.bind(value, reg, dirty);
        }
    }

    #[inline(always)]
    pub fn release(&mut self, reg: Reg) {
        self.values[self.holder(reg).index()].reg = Reg::NONE;
        self.occupied.remove(reg);
        self.dirty.remove(reg);
    }

    pub fn release_all(&mut self) {
        self.occupied.iter().for_each(|reg| self.release(reg));
    }

    pub fn slot(&mut self, value: Reg) -> Slot {
        self.spills.slot(self.function, self.facts.webs, self.facts.webs.of(value))
    }

    #[inline]
    pub fn location(&mut self, value: Reg) -> Location {
        match (self.reg(value), self.facts.liveness.values[value.index()].constant) {
            (Reg::NONE, NEVER) => Location::Slot(self.slot(value), self.function.class(value)),
            (Reg::NONE, constant) => Location::Constant(constant),
            (reg, _) => Location::Reg(reg),
        }
    }

    /// Makes sure that the value in `reg` is in its slot too.
    pub fn clean(&mut self, reg: Reg) {
        if self.dirty.contains(reg) {
            let (value, position) = (self.holder(reg), self.out.insts.len() as u32);
            let slot = self.slot(value);
            self.out.store(reg, slot, self.function.class(value));
            self.spills.note(value, slot, self.values[value.index()].definition, Some(position), self.frequency);
            self.dirty.remove(reg);
        }
    }

    /// Makes sure that `value` is in its slot wherever it is live, without adding code here.
    pub fn store_at_definition(&mut self, value: Reg) {
        let slot = self.slot(value);
        self.spills.note(value, slot, self.values[value.index()].definition, None, 0.0);
    }

    pub fn evict(&mut self, reg: Reg) {
        self.clean(reg);
        self.release(reg);
    }

    /// Binds the value in `from` to `to`, which is free, and returns the move that is owed.
    pub fn transfer(&mut self, from: Reg, to: Reg) -> Class {
        let (value, dirty) = (self.holder(from), self.dirty.contains(from));
        self.release(from);
        self.bind(value, to, dirty);
        self.plan.cheap.insert(to);
        self.function.class(value)
    }

    pub fn relocate(&mut self, from: Reg, to: Reg) {
        let class = self.transfer(from, to);
        self.out.move_to_register(self.function, Location::Reg(from), to, class);
    }

    /// Moves the values in these registers to their homes, where those are free or become so.
    pub fn send_home(&mut self, mut regs: RegSet) {
        while let Some(reg) =
            (regs & self.occupied).iter().find(|&reg| self.free().contains(self.home(self.holder(reg))))
        {
            self.relocate(reg, self.home(self.holder(reg)));
            regs.remove(reg);
        }
    }

    pub fn need(&mut self, value: Reg) -> Need {
        self.heat.at(self.function, self.facts, self.block, self.point, value, self.values[value.index()].next)
    }

    /// One of `free` for a value that is live at `point`: its home, or one that nothing else wants for longest.
    #[inline(always)]
    pub fn pick(&self, value: Reg, free: RegSet, point: u32) -> Option<Reg> {
        let home = self.home(value);
        if free.contains(home) {
            return Some(home);
        }
        let life = &self.facts.liveness.values[value.index()];
        let preferred = |set: RegSet, subset: RegSet| if (set & subset).is_empty() { set } else { set & subset };
        let free = preferred(free, RegSet::ALL - self.shunned);
        let lasting = self.lasting(value, free, point);
        if lasting.contains(life.hint)
            || (free.contains(life.hint) && !life.lasts && self.is_next_in(value, life.hint, point))
        {
            return Some(life.hint);
        }
        let mut best = preferred(lasting, self.plan.cheap);
        if life.narrow {
            best = preferred(best, BYTE_REGISTERS);
        }
        // Rather a move later than a save in the prologue, unless this is hotter.
        if (best & self.plan.cheap).is_empty() && self.frequency <= 1.0 && !(free & self.plan.cheap).is_empty() {
            best = self.lasting(value, free & self.plan.cheap, point);
        }
        best.first()
    }

    /// Whether the next thing to take `reg` is a copy of this very value, as for the count of a shift.
    fn is_next_in(&self, value: Reg, reg: Reg, point: u32) -> bool {
        let points = point as usize..self.horizon(value, point) as usize;
        points.into_iter().find(|&point| self.plan.taken[point].contains(reg)).is_some_and(|point| {
            let copy = &self.function.insts[point.saturating_sub(1)];
            (copy.op, copy.dst, copy.uses[1]) == (Op::Copy, reg, value)
        })
    }

    /// Those of `candidates` that stay untaken for longest while the value's web is live in this block.
    #[inline(always)]
    fn lasting(&self, value: Reg, mut candidates: RegSet, point: u32) -> RegSet {
        for &taken in &self.plan.taken[point as usize..self.horizon(value, point) as usize] {
            if (candidates - taken).is_empty() {
                break;
            }
            candidates -= taken;
        }
        candidates
    }

    #[inline(always)]
    fn horizon(&self, value: Reg, point: u32) -> u32 {
        let end = self.facts.webs.end_after(self.facts.webs.of(value), point);
        end.min(self.facts.liveness.points(self.block).end + 1).min(point + LOOKAHEAD)
    }

    /// The registers that other values are put in, or that are overwritten, during the short life of this one.
    pub fn fixed_during(&self, value: Reg, point: u32) -> RegSet {
        let life = &self.facts.liveness.values[value.index()];
        if self.facts.webs.lasts[self.facts.webs.of(value)] {
            return RegSet::EMPTY;
        }
        let fixed = &self.facts.liveness.fixed[point as usize..self.horizon(value, point) as usize];
        fixed.iter().fold(RegSet::EMPTY, |all, &fixed| all | fixed) - RegSet::single(life.hint)
    }

    /// Whether nothing else is planned for `reg` while the value's web is live in this block.
    pub fn stays_free(&self, value: Reg, reg: Reg, point: u32) -> bool {
        !self.plan.taken[point as usize..self.horizon(value, point) as usize].iter().any(|taken| taken.contains(reg))
    }

    /// Finds or makes a free register for a value that is live at `point`.
    #[inline(always)]
    pub fn choose(&mut self, value: Reg, allowed: RegSet, point: u32) -> Reg {
        let candidates = (self.plan.allocatable & allowed & self.function.class(value).bank()) - self.pinned;
        self.pick(value, candidates - self.occupied, point).unwrap_or_else(|| self.make_room(candidates))
    }

    #[inline(never)]
    fn make_room(&mut self, candidates: RegSet) -> Reg {
        let (mut victim, mut least) = (Reg::NONE, f32::INFINITY);
        for reg in candidates.iter() {
            let loss = self.loss(reg);
            if loss < least {
                (victim, least) = (reg, loss);
            }
        }
        assert!(victim.is_some(), "an instruction's operands fit in the registers");
        self.displace(victim);
        victim
    }

    /// What it is expected to cost if the value in `reg` is evicted.
    fn loss(&mut self, reg: Reg) -> f32 {
        let value = self.holder(reg);
        let need = self.need(value);
        let mut loss = if self.function.convention.callee_saved.contains(reg) {
            need.ever
        } else {
            0.9 * need.before_call + 0.1 * need.ever
        };
        if self.facts.liveness.is_constant(value) {
            loss *= 0.5;
        }
        if self.home(value) == reg {
            loss += 0.6;
        }
        if self.dirty.contains(reg) {
            loss += 0.5 * (self.values[value.index()].definition.frequency / self.frequency).min(1.0);
        }
        loss
    }

    /// Frees `reg`. Its value moves to a free register, if there is one and that is worth a move.
    pub fn displace(&mut self, reg: Reg) {
        match self.refuge(reg, self.free()) {
            Some(other) => self.relocate(reg, other),
            None => self.evict(reg),
        }
    }

    /// One of `free` for the value in `reg`, unless it is better evicted.
    pub fn refuge(&mut self, reg: Reg, free: RegSet) -> Option<Reg> {
        let value = self.holder(reg);
        let free = free & self.function.class(value).bank();
        if free.is_empty() || self.facts.liveness.is_constant(value) {
            return None;
        }
        if free.contains(self.home(value)) {
            return Some(self.home(value));
        }
        // A clean value costs a reload or a move, and the reload may never be needed.
        let other = self.pick(value, free, self.point).filter(|_| self.dirty.contains(reg))?;
        let need = self.need(value);
        let need = if self.function.convention.callee_saved.contains(other) { need.ever } else { need.before_call };
        (need > 0.4 && (self.plan.cheap.contains(other) || self.frequency > 0.3)).then_some(other)
    }
}
