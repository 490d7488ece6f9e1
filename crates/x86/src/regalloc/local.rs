//! The allocator for unoptimized code: one look at every use, then one walk that allocates.
//!
//! A value stays in a register until its block ends or the register is wanted. One that another block uses is also
//! stored as soon as it is defined, so every block starts with all registers free, and no edge needs code but for
//! its arguments. Any other value that is evicted borrows a slot until its last use; but in a function that calls
//! `setjmp`, no slot is used twice.

use cranelift_entity::packed_option::PackedOption;

use super::moves::{Location, Move, Output};
use super::operands::{byte_operands, commutes, is_tied};
use crate::mir::*;

const NO_INDEX: u32 = u32::MAX;

#[derive(Clone, Copy)]
struct Value {
    /// The index of the last instruction that reads it.
    last_use: u32,
    /// The first block in which it was seen.
    block: PackedOption<Block>,
    /// The instruction that computes it, if it is a constant.
    constant: u32,
    slot: PackedOption<Slot>,
    reg: Reg,
    /// The register that it will be copied to.
    hint: Reg,
    /// It is wanted beyond its block, or by a collector.
    escapes: bool,
    is_root: bool,
    /// Its slot is free again after its last use.
    borrows: bool,
}

#[derive(Default)]
pub(super) struct Buffers {
    values: Vec<Value>,
    spare_slots: [Vec<Slot>; 5],
}

pub(super) fn allocate(function: &mut Function, allocatable: RegSet, buffers: &mut Buffers, out: &mut Output) {
    survey(function, &mut buffers.values);
    buffers.spare_slots.iter_mut().for_each(Vec::clear);
    let cheap = allocatable - function.convention.callee_saved;
    let mut allocator = Allocator {
        function,
        values: &mut buffers.values,
        spare_slots: &mut buffers.spare_slots,
        out,
        allocatable,
        cheap,
        holders: [Reg::NONE; 32],
        occupied: RegSet::EMPTY,
        pinned: RegSet::EMPTY,
    };
    for position in 0..allocator.function.order.len() {
        allocator.block(allocator.function.order[position]);
    }
}

fn survey(function: &Function, values: &mut Vec<Value>) {
    let (block, slot) = (None.into(), None.into());
    let (reg, hint) = (Reg::NONE, Reg::NONE);
    values.clear();
    values.resize(
        function.classes.len(),
        Value {
            last_use: 0,
            block,
            constant: NO_INDEX,
            slot,
            reg,
            hint,
            escapes: false,
            is_root: false,
            borrows: false,
        },
    );
    // The entries for physical registers and `NONE` take their updates harmlessly, which saves a test.
    let see = |value: &mut Value, block: Block| {
        if value.block != block.into() {
            value.escapes |= value.block.is_some();
            value.block = block.into();
        }
    };
    for &block in &function.order {
        let span = function.blocks[block].insts;
        for (inst, index) in function.block_insts(block).iter().zip(span.start..) {
            for reg in inst.uses {
                if reg.is_virtual() {
                    see(&mut values[reg.index()], block);
                    values[reg.index()].last_use = index;
                }
            }
            see(&mut values[inst.dst.index()], block);
            if inst.is_constant() {
                values[inst.dst.index()].constant = index;
            } else if inst.dst.is_physical() && inst.op == Op::Copy {
                values[inst.uses[1].index()].hint = inst.dst;
            }
        }
        let jumps = function.terminator(block).op == Op::Jump;
        for &arg in function.successors(block).iter().flat_map(|edge| function.args(edge)) {
            see(&mut values[arg.index()], block);
            values[arg.index()].last_use = span.end;
            values[arg.index()].escapes |= !jumps;
        }
    }
    for call in function.calls.values() {
        for root in &function.lists[call.roots.range()] {
            values[root.index()] = Value { escapes: true, is_root: true, constant: NO_INDEX, ..values[root.index()] };
        }
    }
}

struct Allocator<'a> {
    function: &'a mut Function,
    values: &'a mut [Value],
    /// By class.
    spare_slots: &'a mut [Vec<Slot>; 5],
    out: &'a mut Output,
    allocatable: RegSet,
    /// Those that cost no save in the prologue.
    cheap: RegSet,
    /// The value in each of `occupied`.
    holders: [Reg; 32],
    occupied: RegSet,
    /// Registers that hold fixed inputs or results, or operands of the current instruction.
    pinned: RegSet,
}

impl Allocator<'_> {
    fn block(&mut self, block: Block) {
        let BlockData { insts, edges, live_in, .. } = self.function.blocks[block];
        let start = self.out.insts.len();
        self.pinned = live_in;
        let terminator = self.function.terminator(block).op;
        for index in insts.range() {
            let inst = self.function.insts[index];
            self.out.tag = inst.tag;
            match inst.op {
                Op::Copy => self.copy(inst.dst, inst.uses[1], index as u32),
                Op::Jump => {
                    self.pass_arguments(edges.start as usize);
                    self.out.flush(self.function, self.cheap - self.pinned);
                    self.out.insts.push(inst);
                }
                _ if inst.dst.is_virtual() && self.values[inst.dst.index()].constant != NO_INDEX => {}
                _ => self.instruction(inst, index as u32),
            }
        }
        self.function.blocks[block].insts = Span::new(start, self.out.insts.len());
        if terminator == Op::Invoke {
            // The unwinder overwrites registers that the callee's convention keeps, so arguments come from their slots.
            self.occupied.iter().for_each(|reg| self.release(reg));
        }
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
    fn pass_arguments(&mut self, edge: usize) -> bool {
        let Edge { target, args, .. } = self.function.edges[edge];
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

    fn copy(&mut self, dst: Reg, source: Reg, index: u32) {
        if dst.is_physical() {
            if self.occupied.contains(dst) && !(self.holders[dst.index()] == source && self.dies(source, index)) {
                self.displace(dst);
                // The register still holds what it held.
                if self.holders[dst.index()] == source {
                    return self.pinned.insert(dst);
                }
            }
            let (from, class) = self.source(source, dst);
            self.out.move_to_register(self.function, from, dst, class);
            self.release_if_dead(source, index);
            self.pinned.insert(dst);
        } else if self.allocatable.contains(source) {
            self.pinned.remove(source);
            self.define(dst, source);
        } else {
            let (from, class) = self.source(source, dst);
            self.release_if_dead(source, index);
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

    #[inline(always)]
    fn instruction(&mut self, mut inst: Inst, index: u32) {
        let fixed = self.pinned;
        let tied = is_tied(&inst);
        if tied && !self.dies(inst.uses[0], index) && commutes(self.function, &inst) && self.dies(inst.uses[1], index) {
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
            inst.uses[0] = self.tie(values[0], result, allowed[0], index);
            inst.dst = inst.uses[0];
        }
        for value in values {
            if value.is_virtual() {
                self.release_if_dead(value, index);
            }
        }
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
    fn tie(&mut self, value: Reg, result: Reg, allowed: RegSet, index: u32) -> Reg {
        if value.is_virtual() && self.dies(value, index) && allowed.contains(self.values[value.index()].reg) {
            return self.values[value.index()].reg;
        }
        let (from, class) = self.source(value, result);
        let reg = self.choose(result, allowed);
        self.out.move_to_register(self.function, from, reg, class);
        reg
    }

    /// Empties the registers that an instruction with fixed operands overwrites.
    fn clobber(&mut self, inst: &Inst) {
        let mut clobbers = inst.op.implicit_defs();
        if inst.op.has(Traits::CALLS) {
            let call = *self.function.call_of(inst);
            clobbers = call.clobbers;
            let start = self.function.root_slots.len();
            for root in call.roots.range() {
                let slot = self.slot(self.function.lists[root]);
                self.function.root_slots.push(slot);
            }
            self.function.call_of_mut(inst).root_slots = Span::new(start, self.function.root_slots.len());
            if !call.roots.range().is_empty() {
                clobbers |=
                    self.occupied.iter().filter(|reg| self.values[self.holders[reg.index()].index()].is_root).collect();
            }
        }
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
        if held.is_some() {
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
            self.values[value.index()].slot = self.spare_slots[self.function.class(value) as usize].pop().into();
            self.values[value.index()].borrows = !self.function.returns_twice;
            self.spill(value, reg);
        }
        self.release(reg);
    }

    #[inline(always)]
    fn define(&mut self, value: Reg, reg: Reg) {
        let Value { escapes, last_use, .. } = self.values[value.index()];
        if escapes {
            self.spill(value, reg);
        }
        if last_use != 0 {
            self.bind(value, reg);
        }
    }

    fn spill(&mut self, value: Reg, reg: Reg) {
        let slot = self.slot(value);
        self.out.store(reg, slot, self.function.class(value));
    }

    #[inline(always)]
    fn dies(&self, value: Reg, index: u32) -> bool {
        self.values[value.index()].last_use == index
    }

    #[inline(always)]
    fn release_if_dead(&mut self, value: Reg, index: u32) {
        if self.dies(value, index) {
            let Value { reg, slot, borrows, .. } = self.values[value.index()];
            if reg.is_some() {
                self.release(reg);
            }
            if borrows {
                self.values[value.index()].borrows = false;
                self.spare_slots[self.function.class(value) as usize].extend(slot.expand());
            }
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
        self.values[self.holders[reg.index() % 32].index()].reg = Reg::NONE;
        self.occupied.remove(reg);
    }

    #[inline]
    fn location(&mut self, value: Reg) -> Location {
        match self.values[value.index()] {
            Value { reg, .. } if reg.is_some() => Location::Reg(reg),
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
