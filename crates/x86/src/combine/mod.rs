//! Rewrites that need the machine's view, or the frequencies, and come before allocation. Each looks at one instruction
//! and at the nearby definitions of its operands, in the same block and with no call in between.

mod sink;

use crate::flow::Flow;
use crate::mir::*;
use crate::regalloc::commutes;

/// How many instructions back a definition may be. Its operands now have to live that much longer.
const WINDOW: u32 = 8;
/// An edge with less than this share of its block's frequency is not the one to serve first.
const MINOR_EDGE: f32 = 0.4;
const DELETED: Inst = Inst::new(Op::Undefined, Size::B32);

#[derive(Clone, Copy, Default)]
struct Value {
    uses: u32,
    /// One more than the index of its definition, once that has been passed.
    defined: u32,
    /// The frequency of the edges that it is an argument of.
    carried: f32,
    /// Likewise for a later pointer, a fixed distance from this one, that is to take over its register.
    successor: u32,
}

#[derive(Default)]
pub(crate) struct Buffers {
    /// By register index.
    values: Vec<Value>,
    sunk: Vec<Inst>,
}

pub(crate) fn combine(function: &mut Function, flow: &mut Flow, buffers: &mut Buffers) {
    count_uses(function, &mut buffers.values);
    let blocks = function.order.len();
    for rank in 0..blocks {
        let block = function.order[rank];
        let BlockData { insts, frequency, .. } = function.blocks[block];
        let (values, start) = (&mut buffers.values, insts.start);
        let mut combiner =
            Combiner { function, values, frequency, end: insts.end, after_call: start, after_write: start };
        (insts.start..insts.end).for_each(|index| combiner.instruction(index));
        sink::sink_to_edges(function, block, &mut buffers.values, &mut buffers.sunk);
        compact(function, block);
    }
    if function.order.len() > blocks {
        flow.find_order(function);
    }
}

fn count_uses(function: &Function, values: &mut Vec<Value>) {
    values.clear();
    values.resize(function.classes.len(), Value::default());
    for &block in &function.order {
        for inst in function.block_insts(block) {
            inst.uses.iter().for_each(|value| values[value.index()].uses += 1);
        }
        for edge in function.successors(block) {
            for arg in function.args(edge) {
                values[arg.index()].uses += 1;
                values[arg.index()].carried += edge.frequency;
            }
        }
    }
}

fn is_deleted(inst: &Inst) -> bool {
    inst.op == Op::Undefined && inst.dst.is_none()
}

fn compact(function: &mut Function, block: Block) {
    let span = &mut function.blocks[block].insts;
    let insts = &mut function.insts[span.range()];
    let Some(mut kept) = insts.iter().position(is_deleted) else { return };
    for index in kept + 1..insts.len() {
        if !is_deleted(&insts[index]) {
            insts[kept] = insts[index];
            kept += 1;
        }
    }
    span.end = span.start + kept as u32;
}

struct Combiner<'a> {
    function: &'a mut Function,
    values: &'a mut [Value],
    /// Of the block.
    frequency: f32,
    end: u32,
    /// The first instruction of the block after the latest call, and after the latest that may change memory.
    after_call: u32,
    after_write: u32,
}

impl Combiner<'_> {
    #[inline(always)]
    fn instruction(&mut self, index: u32) {
        match self.inst(index).form {
            Form::Reg | Form::Imm => self.fold_operand(index),
            form => {
                self.simplify_address(index);
                if form == Form::MemReg {
                    self.update_in_place(index);
                }
            }
        }
        let inst = &self.function.insts[index as usize];
        self.values[inst.dst.index()].defined = index + 1;
        if self.values[inst.dst.index()].carried >= MINOR_EDGE * self.frequency
            && let Some((pointer, _)) = self.as_step(inst)
        {
            self.values[pointer.index()].successor = index + 1;
        }
        let stores = matches!(inst.form, Form::MemReg | Form::MemImm) && inst.op.info().shape != Shape::Compare;
        if stores || inst.op.has(Traits::EFFECT | Traits::IMPLICIT) {
            self.after_write = index + 1;
            if inst.op == Op::Call {
                self.after_call = index + 1;
            }
        }
    }

    #[inline(always)]
    fn inst(&self, index: u32) -> &Inst {
        &self.function.insts[index as usize]
    }

    /// The index of a value's definition, if that is near enough before `user` and not before `since`.
    #[inline(always)]
    fn definition(&self, value: Reg, user: u32, since: u32) -> Option<u32> {
        let defined = self.values[value.index()].defined;
        (value.is_virtual() && defined > since && user.wrapping_sub(defined) < WINDOW).then(|| defined - 1)
    }

    /// As [`definition`](Self::definition), for a value with no other use.
    #[inline(always)]
    fn sole_definition(&self, value: Reg, user: u32, since: u32) -> Option<u32> {
        self.definition(value, user, since).filter(|_| self.values[value.index()].uses == 1)
    }

    /// Puts `new` in place of an instruction, and keeps the counts of uses true.
    fn replace(&mut self, index: u32, new: Inst) {
        let old = std::mem::replace(&mut self.function.insts[index as usize], new);
        new.uses.iter().for_each(|value| self.values[value.index()].uses += 1);
        old.uses.iter().for_each(|value| self.values[value.index()].uses -= 1);
    }

    /// Whether the flags as they are after an instruction are read.
    fn are_flags_read(&self, index: u32) -> bool {
        let later = &self.function.insts[index as usize + 1..self.end as usize];
        let next = later.iter().take(32).find(|inst| inst.op.has(Traits::READS_FLAGS | Traits::WRITES_FLAGS));
        next.map_or(later.len() > 32, |inst| inst.op.has(Traits::READS_FLAGS))
    }

    /// The operand and the distance, if the result is a word a fixed distance from another.
    fn as_step(&self, inst: &Inst) -> Option<(Reg, i32)> {
        let step = match (inst.op, inst.form) {
            (Op::Add, Form::Imm) => (inst.uses[0], inst.imm),
            (Op::Lea, _) if inst.anchor == Anchor::None && inst.uses[2].is_none() => (inst.uses[1], inst.displacement),
            _ => return None,
        };
        (inst.size == self.function.mode().word() && step.0.is_virtual() && inst.dst.is_virtual()).then_some(step)
    }

    /// After `q = p + c`, where `q` goes round a loop, an address names `q` so that `p` can die there. Otherwise an
    /// address does its own arithmetic, which is quicker and may leave a `Lea` unused.
    #[inline(always)]
    fn simplify_address(&mut self, index: u32) {
        let (inst, mut address) = (*self.inst(index), self.inst(index).address());
        for (position, shift) in [(1, 0), (2, address.shift)] {
            let successor = self.values[inst.uses[position].index()].successor;
            if successor > self.after_call
                && successor <= index
                && let step = *self.inst(successor - 1)
                && let Some((_, distance)) = self.as_step(&step)
                && let Some(displacement) = displace(&address, -(i64::from(distance) << shift))
            {
                let (base, index_register) =
                    if position == 1 { (step.dst, address.index) } else { (address.base, step.dst) };
                address = Address { base, index: index_register, displacement, ..address };
                self.replace(index, inst.with_address(inst.form, address));
            }
        }
        let Some(earlier) = self.definition(address.base, index, self.after_call) else { return };
        let lea = *self.inst(earlier);
        let is_plain = lea.op == Op::Lea && lea.anchor == Anchor::None && lea.size == self.function.mode().word();
        if is_plain
            && lea.uses[1].is_virtual()
            && self.values[lea.dst.index()].carried < MINOR_EDGE * self.frequency
            && self.values[lea.uses[1].index()].successor <= self.after_call
            && (lea.uses[2].is_none() || (address.index.is_none() && inst.op != Op::Lea && takes_index(&inst)))
            && let Some(displacement) = displace(&address, lea.displacement.into())
        {
            address = Address { base: lea.uses[1], displacement, ..address };
            if lea.uses[2].is_some() {
                address = address.indexed(lea.uses[2], lea.shift);
            }
            self.replace(index, inst.with_address(inst.form, address));
            if self.values[lea.dst.index()].uses == 0 {
                self.replace(earlier, DELETED);
            }
        }
    }

    /// The load that gives a value, if `user` could read that many bytes of its memory instead.
    #[inline(always)]
    fn foldable_load(&self, value: Reg, user: u32, bytes: u32) -> Option<u32> {
        self.sole_definition(value, user, self.after_write).filter(|&index| {
            let load = self.inst(index);
            let is_move = matches!(load.op, Op::Mov | Op::Movzx8 | Op::Movzx16 | Op::Movss | Op::Movsd | Op::Movaps);
            is_move
                && load.form == Form::Mem
                && !load.marks.contains(Marks::INVARIANT)
                && load.source_bytes() >= Some(bytes)
        })
    }

    /// Makes the load of an operand part of the instruction.
    #[inline(always)]
    fn fold_operand(&mut self, index: u32) {
        let inst = self.inst(index);
        let [a, b, _] = inst.uses;
        if inst.op == Op::Shl && inst.form == Form::Imm {
            return self.shift_field(index);
        }
        if !inst.op.has(Traits::MEM) || inst.op.has(Traits::IMPLICIT | Traits::EFFECT | Traits::ENDS) || a == b {
            return;
        }
        let Some(bytes) = inst.source_bytes().filter(|_| !matches!(inst.op, Op::Movss | Op::Movsd)) else { return };
        let (load, folded) = if let Some(load) = self.foldable_load(b, index, bytes) {
            (load, inst.with_address(Form::Mem, self.inst(load).address()))
        } else if let Some(load) = self.foldable_load(a, index, bytes) {
            let (mut inst, address) = (*inst, self.inst(load).address());
            if matches!(inst.op, Op::Cmp | Op::Test) {
                let source = if inst.form == Form::Imm { Operand::Imm(inst.imm) } else { Operand::Reg(b) };
                (load, Inst { tag: inst.tag, ..Inst::memory(inst.op, inst.size, address, source) })
            } else if inst.dst.is_virtual() && commutes(self.function, &inst) && self.values[b.index()].uses == 1 {
                inst.commute();
                (load, Inst { marks: inst.marks - Marks::COMMUTED, ..inst }.with_address(Form::Mem, address))
            } else {
                return;
            }
        } else {
            return;
        };
        self.replace(index, folded);
        self.replace(load, DELETED);
    }

    /// `(x >> a & mask) << b` becomes `x >> (a - b) & (mask << b)`.
    fn shift_field(&mut self, index: u32) {
        let shift = *self.inst(index);
        let Some(masking) = self.sole_definition(shift.uses[0], index, self.after_call) else { return };
        let (field, mask) = match *self.inst(masking) {
            Inst { op: Op::Movzx8, form: Form::Reg, size: Size::B32, uses, .. } => (uses[1], 0xff),
            Inst { op: Op::And, form: Form::Imm, size: Size::B32, uses, imm: mask @ 0.., .. } => (uses[0], mask),
            _ => return,
        };
        let Some(first) = self.sole_definition(field, index, self.after_call) else { return };
        let right = *self.inst(first);
        if (right.op, right.form) == (Op::Shr, Form::Imm)
            && right.size >= Size::B32
            && shift.size >= Size::B32
            && (1..right.imm.min(32)).contains(&shift.imm)
            && right.imm < right.size.bits() as i32
            && let Ok(mask) = i32::try_from(i64::from(mask) << shift.imm)
            && [first, masking, index].iter().all(|&index| !self.are_flags_read(index))
        {
            self.replace(first, right.with_imm(right.imm - shift.imm));
            self.replace(index, Inst { tag: shift.tag, ..Inst::binary(Op::And, Size::B32, shift.dst, field, mask) });
            self.replace(masking, DELETED);
        }
    }

    /// A load, an operation and a store to the same place become one instruction.
    #[inline(always)]
    fn update_in_place(&mut self, index: u32) {
        let store = *self.inst(index);
        let Some(update) = self.sole_definition(store.uses[0], index, self.after_write) else { return };
        let (inst, bytes) = (*self.inst(update), store.size.bytes());
        if store.op != Op::Mov || inst.size < store.size {
            return;
        }
        let (op, old, other) = match (inst.op, inst.form, self.as_step(&inst)) {
            (Op::Lea, _, Some((pointer, distance))) => (Op::Add, pointer, Operand::Imm(distance)),
            (Op::Add | Op::Sub | Op::And | Op::Or | Op::Xor, Form::Imm, _) => (inst.op, inst.uses[0], inst.imm.into()),
            (Op::Add | Op::Sub | Op::And | Op::Or | Op::Xor, Form::Reg, _) => {
                (inst.op, inst.uses[0], inst.uses[1].into())
            }
            _ => return,
        };
        if let Some(load) = self.foldable_load(old, index, bytes)
            && self.inst(load).address() == store.address()
            && !self.are_flags_read(update)
            && !self.are_flags_read(index)
        {
            self.replace(index, Inst { tag: store.tag, ..Inst::memory(op, store.size, store.address(), other) });
            self.replace(update, DELETED);
            self.replace(load, DELETED);
        }
    }
}

/// An instruction with fixed operands may leave no register for an index.
fn takes_index(inst: &Inst) -> bool {
    !inst.op.has(Traits::IMPLICIT | Traits::CALLS)
}

/// The address's displacement plus `bytes`, if it has no symbol and the sum is small.
fn displace(address: &Address, bytes: i64) -> Option<i32> {
    let sum = i64::from(address.displacement) + bytes;
    (address.anchor == Anchor::None && sum.abs() < 1 << 29).then_some(sum as i32)
}
