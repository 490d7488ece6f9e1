//! The allocator for unoptimized code: one look at every use, then one walk that allocates.
//!
//! A value stays in a register until its block ends or the register is wanted. One that another block uses is also
//! stored as soon as it is defined, so every block starts with all registers free, and no edge needs code but for
//! its arguments. Any other value that is evicted borrows a slot until its last use; but in a function that calls
//! `setjmp`, no slot is used twice.
//!
//! A *point* counts the instructions in the order of their blocks, from one. Definitions come before uses in that
//! order, so a value's last point says all that matters: whether it dies here, and whether it outlives its block.

use std::collections::VecDeque;

use cranelift_entity::packed_option::PackedOption;

use super::moves::{Location, Move, Output};
use super::operands::{byte_operands, commutes, is_tied};
use crate::mir::*;

const NO_INDEX: u32 = u32::MAX;
/// The last use of a value that is kept for a debugger.
const FOREVER: u32 = u32::MAX;
/// As the register of a value: it is in none.
const ABSENT: Reg = Reg(Reg::FIRST_VIRTUAL as u32);

#[derive(Clone, Copy)]
struct Value {
    /// The last point that reads it, or zero.
    last_use: u32,
    /// A physical register, and `NONE`, are always in themselves. It is not kept true once the value is dead.
    reg: Reg,
    /// The register that it will be copied to.
    hint: Reg,
    /// The instruction that computes it, if it is a constant.
    constant: u32,
    slot: PackedOption<Slot>,
}

/// Borrowed slots, each with the last point at which it is in use.
type Loans = VecDeque<(u32, Slot)>;

#[derive(Default)]
pub(super) struct Buffers {
    values: Vec<Value>,
    loans: [Loans; 5],
}

impl Buffers {
    pub fn forget(&mut self) {
        self.values.clear();
    }

    pub fn own_slot(&self, value: Reg) -> Option<Slot> {
        self.values.get(value.index()).filter(|data| value.is_virtual() && data.last_use == FOREVER)?.slot.expand()
    }
}

pub(super) fn allocate(function: &mut Function, allocatable: RegSet, buffers: &mut Buffers, out: &mut Output) {
    survey(function, &mut buffers.values);
    buffers.loans.iter_mut().for_each(Loans::clear);
    function.kept.iter().for_each(|value| buffers.values[value.index()].last_use = FOREVER);
    let cheap = allocatable - function.convention.callee_saved;
    let mut allocator = Allocator {
        function,
        values: &mut buffers.values,
        loans: &mut buffers.loans,
        out,
        allocatable,
        cheap,
        holders: [Reg::NONE; 32],
        occupied: RegSet::EMPTY,
        pinned: RegSet::EMPTY,
        point: 0,
        end: 0,
    };
    for position in 0..allocator.function.order.len() {
        allocator.block(allocator.function.order[position]);
    }
}

fn survey(function: &Function, values: &mut Vec<Value>) {
    let unused = Value { last_use: 0, reg: ABSENT, hint: Reg::NONE, constant: NO_INDEX, slot: None.into() };
    values.clear();
    values.resize(function.classes.len(), unused);
    let values = &mut values[..];
    let mut point = 0;
    for &block in &function.order {
        // The entries for physical registers and `NONE` take their updates harmlessly, which saves the tests.
        for inst in function.block_insts(block) {
            point += 1;
            inst.uses.iter().for_each(|value| values[value.index()].last_use = point);
            let is_input = inst.op == Op::Copy && inst.dst.is_physical();
            values[if is_input { inst.uses[1] } else { Reg::NONE }.index()].hint = inst.dst;
        }
        // The moves for any edge but a jump's are in a block of their own.
        let passed = point + u32::from(function.terminator(block).op != Op::Jump);
        for edge in function.successors(block) {
            function.args(edge).iter().for_each(|arg| values[arg.index()].last_use = passed);
        }
    }
    for (value, number) in values[..Reg::FIRST_VIRTUAL].iter_mut().zip(0..) {
        *value = Value { reg: Reg(number), ..unused };
    }
}

struct Allocator<'a> {
    function: &'a mut Function,
    values: &'a mut [Value],
    /// By class.
    loans: &'a mut [Loans; 5],
    out: &'a mut Output,
    allocatable: RegSet,
    /// Those that cost no save in the prologue.
    cheap: RegSet,
    /// The value in each of `occupied`.
    holders: [Reg; 32],
    occupied: RegSet,
    /// Registers that hold fixed inputs or results, or operands of the current instruction.
    pinned: RegSet,
    point: u32,
    /// The point of the block's terminator.
    end: u32,
}

impl Allocator<'_> {
    fn block(&mut self, block: Block) {
        let BlockData { insts, edges, live_in, .. } = self.function.blocks[block];
        let start = self.out.insts.len();
        (self.pinned, self.end) = (live_in, self.point + insts.len());
        for index in insts.range() {
            self.point += 1;
            let inst = &self.function.insts[index];
            if inst.op == Op::Copy {
                self.out.tag = inst.tag;
                self.copy(inst.dst, inst.uses[1]);
            } else if inst.uses != [Reg::NONE; 3] {
                if inst.uses[2].is_some() || !self.try_as_it_stands::<2>(index) {
                    self.instruction(index);
                }
            } else if inst.is_constant() && inst.dst.is_virtual() {
                self.values[inst.dst.index()].constant = index as u32;
            } else if !self.try_as_it_stands::<0>(index) {
                self.instruction(index);
            }
        }
        let Inst { op: terminator, tag, .. } = self.function.insts[insts.end as usize - 1];
        self.out.tag = tag;
        if terminator == Op::Jump && self.pass_arguments(edges.start as usize) {
            let jump = self.out.insts.pop();
            self.out.flush(self.function, self.cheap - self.pinned);
            self.out.insts.extend(jump);
        }
        self.function.blocks[block].insts = Span::new(start, self.out.insts.len());
        if terminator != Op::Jump {
            for edge in edges.range() {
                if self.pass_arguments(edge) {
                    let live_in = self.function.blocks[self.function.edges[edge].target].live_in;
                    let start = self.out.insts.len();
                    self.out.flush(self.function, self.cheap - live_in);
                    self.out.end_edge(self.function, edge, start, terminator);
                }
            }
        }
        for reg in self.occupied.iter() {
            self.release(reg);
        }
    }

    /// Returns whether there is anything to move.
    #[inline(always)]
    fn pass_arguments(&mut self, edge: usize) -> bool {
        let Edge { target, args, .. } = self.function.edges[edge];
        if args.len() == 0 {
            return false;
        }
        for (arg, param) in args.range().zip(self.function.blocks[target].params.range()) {
            let (arg, param) = (self.function.lists[arg], self.function.lists[param]);
            if arg.is_some() {
                let class = self.function.class(param);
                let step = Move { from: self.location(arg), to: Location::Slot(self.slot(param), class), class };
                self.out.pending.push(step);
            }
        }
        !self.out.pending.is_empty()
    }

    fn copy(&mut self, dst: Reg, source: Reg) {
        if self.values[source.index()].reg == dst && self.dies(source) {
            self.occupied.remove(dst);
            self.pinned.insert(dst);
        } else if dst.is_physical() {
            if self.occupied.contains(dst) {
                self.displace(dst);
                // The register still holds what it held.
                if self.holders[dst.index()] == source {
                    return self.pinned.insert(dst);
                }
            }
            let (from, class) = self.source(source, dst);
            self.out.move_to_register(self.function, from, dst, class);
            self.release_if_dead(source);
            self.pinned.insert(dst);
        } else if self.allocatable.contains(source) {
            self.pinned.remove(source);
            self.define(dst, source);
        } else {
            let (from, class) = self.source(source, dst);
            self.release_if_dead(source);
            let reg = match from {
                Location::Reg(reg) if (self.allocatable - self.occupied).contains(reg) => reg,
                _ => self.choose(dst, RegSet::ALL),
            };
            self.out.move_to_register(self.function, from, reg, class);
            self.define(dst, reg);
        }
    }

    /// Where the source of a copy is, and what the copy must carry.
    fn source(&mut self, source: Reg, dst: Reg) -> (Location, Class) {
        if source.is_virtual() {
            (self.location(source), self.function.class(source))
        } else {
            (Location::Reg(source), if dst.is_xmm() { Class::Xmm128 } else { self.function.mode().word_class() })
        }
    }

    /// Allocates the usual instruction, which has its operands in registers and needs nothing moved. Returns whether
    /// this is one. Only its first `USES` uses, at most two, may be registers.
    #[inline(always)]
    fn try_as_it_stands<const USES: usize>(&mut self, index: usize) -> bool {
        let inst = &self.function.insts[index];
        let (result, tied) = (inst.dst, is_tied(inst));
        let (mut uses, mut dying) = ([Reg::NONE; 3], [false; 3]);
        for position in 0..USES {
            let value = &self.values[inst.uses[position].index()];
            (uses[position], dying[position]) = (value.reg, value.last_use == self.point);
        }
        // One test for all, since any of them alone would be hard to predict.
        if (uses[0] == ABSENT)
            | (uses[1] == ABSENT)
            | (tied & !dying[0])
            | inst.op.has(Traits::CALLS | Traits::IMPLICIT)
            | (inst.uses[1] == Reg::RCX)
            | result.is_physical()
            | (byte_operands(self.function.mode(), inst) != [RegSet::ALL; 4])
        {
            return false;
        }
        let freed = |position: usize| RegSet(u32::from(dying[position]) << (uses[position].0 % 32));
        let occupied = self.occupied - freed(0) - freed(1);
        let mut dst = Reg::NONE;
        if result.is_some() {
            let free = (self.cheap & self.function.class(result).bank()) - occupied - self.pinned;
            let (Some(first), hint) = (free.first(), self.values[result.index()].hint) else { return false };
            let chosen = if free.contains(hint) { hint } else { first };
            dst = if tied { uses[0] } else { chosen };
        }
        self.occupied = occupied;
        self.out.tag = inst.tag;
        // A `push` would copy by way of the stack.
        let position = self.out.insts.len();
        self.out.insts.extend_from_slice(std::slice::from_ref(inst));
        let allocated = &mut self.out.insts[position];
        (allocated.dst, allocated.uses) = (dst, uses);
        if result.is_some() {
            self.define(result, dst);
        }
        true
    }

    #[inline(never)]
    fn instruction(&mut self, index: usize) {
        let mut inst = self.function.insts[index];
        self.out.tag = inst.tag;
        let fixed = self.pinned;
        let tied = is_tied(&inst);
        if tied && !self.dies(inst.uses[0]) && commutes(self.function, &inst) && self.dies(inst.uses[1]) {
            inst.commute();
        }
        let values = inst.uses;
        let allowed = byte_operands(self.function.mode(), &inst);
        for operand in usize::from(tied)..3 {
            if values[operand].is_virtual() {
                inst.uses[operand] = self.load(values[operand], allowed[operand + 1]);
                self.pinned.insert(inst.uses[operand]);
            }
        }
        let result = inst.dst;
        if tied {
            inst.uses[0] = self.tie(values[0], result, allowed[0]);
            inst.dst = inst.uses[0];
        }
        values.into_iter().for_each(|value| self.release_if_dead(value));
        self.pinned = fixed;
        if inst.op.has(Traits::CALLS | Traits::IMPLICIT) || values[1] == Reg::RCX {
            self.clobber(&inst);
        }
        if result.is_physical() {
            self.displace(result);
            self.pinned.insert(result);
        } else if result.is_virtual() && !tied {
            inst.dst = self.choose(result, allowed[0]);
        }
        self.out.insts.push(inst);
        if result.is_virtual() {
            self.define(result, inst.dst);
        }
    }

    /// A register that holds `value` and may be overwritten.
    #[inline]
    fn tie(&mut self, value: Reg, result: Reg, allowed: RegSet) -> Reg {
        if self.dies(value) && allowed.contains(self.values[value.index()].reg) {
            return self.values[value.index()].reg;
        }
        let (from, class) = self.source(value, result);
        let reg = self.choose(result, allowed);
        self.out.move_to_register(self.function, from, reg, class);
        reg
    }

    /// Empties the registers that an instruction with fixed operands overwrites.
    fn clobber(&mut self, inst: &Inst) {
        let clobbers = self.function.clobbers(inst);
        for reg in (clobbers & self.occupied).iter() {
            self.evict(reg);
        }
        self.pinned = if inst.op == Op::SignToDx { self.pinned | clobbers } else { RegSet::EMPTY };
    }

    #[inline(always)]
    fn load(&mut self, value: Reg, allowed: RegSet) -> Reg {
        let held = self.values[value.index()].reg;
        if allowed.contains(held) {
            return held;
        }
        let from = self.location(value);
        self.pinned.insert(held);
        let reg = self.choose(value, allowed);
        self.out.move_to_register(self.function, from, reg, self.function.class(value));
        if held != ABSENT {
            self.release(held);
        }
        self.bind(value, reg);
        reg
    }

    /// Finds or makes a free register for `value`.
    #[inline(always)]
    fn choose(&mut self, value: Reg, allowed: RegSet) -> Reg {
        let candidates = (self.allocatable & allowed & self.function.class(value).bank()) - self.pinned;
        let (free, hint) = (candidates - self.occupied, self.values[value.index()].hint);
        if free.contains(hint) {
            return hint;
        }
        (free & self.cheap).first().or(free.first()).unwrap_or_else(|| self.evict_one_of(candidates))
    }

    #[cold]
    fn evict_one_of(&mut self, candidates: RegSet) -> Reg {
        let distance = |reg: &Reg| {
            let value = &self.values[self.holders[reg.index()].index()];
            (value.slot.is_some() || value.constant != NO_INDEX, value.last_use)
        };
        let reg = candidates.iter().max_by_key(distance).expect("an instruction's operands fit in the registers");
        self.evict(reg);
        reg
    }

    /// Frees `reg`, moving its value to another register if one is free.
    fn displace(&mut self, reg: Reg) {
        if !self.occupied.contains(reg) {
            return;
        }
        let value = self.holders[reg.index()];
        let class = self.function.class(value);
        match ((self.cheap & class.bank()) - self.occupied - self.pinned).last() {
            Some(other) if self.values[value.index()].slot.is_none() => {
                self.out.move_to_register(self.function, Location::Reg(reg), other, class);
                self.release(reg);
                self.bind(value, other);
            }
            _ => self.evict(reg),
        }
    }

    /// Frees `reg`. A value that has a slot is in it already.
    fn evict(&mut self, reg: Reg) {
        let value = self.holders[reg.index()];
        if self.values[value.index()].slot.is_none() && self.values[value.index()].constant == NO_INDEX {
            self.borrow_slot(value);
            self.spill(value, reg);
        }
        self.release(reg);
    }

    /// Tries the oldest loan only. If that is still in use it goes to the back, so it holds up no others.
    fn borrow_slot(&mut self, value: Reg) {
        let class = self.function.class(value);
        let loans = &mut self.loans[class as usize];
        let slot = match loans.pop_front() {
            Some((until, slot)) if until < self.point && !self.function.returns_twice => slot,
            oldest => {
                loans.extend(oldest);
                self.function.new_spill_slot(class)
            }
        };
        loans.push_back((self.values[value.index()].last_use, slot));
        self.values[value.index()].slot = slot.into();
    }

    #[inline(always)]
    fn define(&mut self, value: Reg, reg: Reg) {
        let last_use = self.values[value.index()].last_use;
        if last_use != 0 {
            self.bind(value, reg);
        }
        if last_use > self.end {
            self.spill(value, reg);
        }
    }

    fn spill(&mut self, value: Reg, reg: Reg) {
        let slot = self.slot(value);
        self.out.store(reg, slot, self.function.class(value));
    }

    #[inline(always)]
    fn dies(&self, value: Reg) -> bool {
        self.values[value.index()].last_use == self.point
    }

    #[inline(always)]
    fn release_if_dead(&mut self, value: Reg) {
        if self.dies(value) {
            self.occupied.remove(self.values[value.index()].reg);
        }
    }

    #[inline(always)]
    fn bind(&mut self, value: Reg, reg: Reg) {
        self.values[value.index()].reg = reg;
        self.holders[reg.index() % 32] = value;
        self.occupied.insert(reg);
    }

    #[inline(always)]
    fn release(&mut self, reg: Reg) {
        self.values[self.holders[reg.index() % 32].index()].reg = ABSENT;
        self.occupied.remove(reg);
    }

    #[inline]
    fn location(&mut self, value: Reg) -> Location {
        match self.values[value.index()] {
            Value { reg, .. } if reg != ABSENT => Location::Reg(reg),
            Value { constant: NO_INDEX, .. } => Location::Slot(self.slot(value), self.function.class(value)),
            Value { constant, .. } => Location::Constant(constant),
        }
    }

    fn slot(&mut self, value: Reg) -> Slot {
        let slot = &mut self.values[value.index()].slot;
        if slot.is_none() {
            *slot = self.function.new_spill_slot(self.function.class(value)).into();
        }
        slot.unwrap()
    }
}
