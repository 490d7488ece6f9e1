//! Allocates the instructions of one block, in order.

use super::liveness::NEVER;
use super::registers::Registers;
use crate::mir::*;
use crate::regalloc::moves::{Location, Move};
use crate::regalloc::operands::{byte_operands, commutes, is_tied, memory_of_constant};

pub(super) fn block(state: &mut Registers, block: Block) {
    let points = state.facts.liveness.points(block);
    while state.point < points.end {
        let inst = state.function.insts[state.point as usize];
        state.out.tag = inst.tag;
        if is_input(&inst) {
            pass_inputs(state);
        } else if is_output(state, &inst) {
            take_outputs(state);
        } else {
            if inst.op == Op::Copy {
                copy(state, &inst);
            } else if !state.facts.liveness.is_constant(inst.dst) {
                instruction(state, inst);
            }
            state.point += 1;
        }
    }
}

fn is_input(inst: &Inst) -> bool {
    inst.op == Op::Copy && inst.dst.is_physical()
}

fn is_output(state: &Registers, inst: &Inst) -> bool {
    inst.op == Op::Copy && inst.dst.is_virtual() && state.plan.allocatable.contains(inst.uses[1])
}

/// Where the source of a copy is, and what the copy must carry.
#[inline]
fn source(state: &mut Registers, value: Reg) -> (Location, Class) {
    if value.is_virtual() {
        (state.location(value), state.function.class(value))
    } else {
        (Location::Reg(value), if value.is_xmm() { Class::Xmm128 } else { state.function.mode().word_class() })
    }
}

/// Makes a run of copies to physical registers all at once, together with the moves that get other values out of the
/// way of those and of the call that follows.
fn pass_inputs(state: &mut Registers) {
    let (mut targets, mut in_place) = (RegSet::EMPTY, RegSet::EMPTY);
    while let inst = state.function.insts[state.point as usize]
        && is_input(&inst)
    {
        let value = inst.uses[1];
        let (mut from, class) = source(state, value);
        if from == Location::Reg(inst.dst) {
            in_place.insert(inst.dst);
        } else if state.facts.liveness.is_constant(value) {
            from = Location::Constant(state.facts.liveness.values[value.index()].constant);
        }
        state.out.pending.push(Move { from, to: Location::Reg(inst.dst), class });
        state.values[value.index()].next = state.facts.liveness.next_uses[state.point as usize][1];
        targets.insert(inst.dst);
        state.point += 1;
    }
    for reg in state.occupied.iter() {
        if state.values[state.holder(reg).index()].next == NEVER {
            state.release(reg);
        }
    }
    state.pinned |= targets;
    state.plan.cheap |= targets & state.plan.allocatable;
    let user = state.function.insts[state.point as usize];
    let clobbers = state.function.clobbers(&user);
    let overwritten = (targets - in_place) & state.occupied;
    let operands: RegSet = user.uses.iter().map(|&value| state.reg(value)).collect();
    for reg in (overwritten | ((clobbers & state.occupied) - operands)).iter() {
        let is_operand = operands.contains(reg);
        let free = state.free() - if is_operand { RegSet::EMPTY } else { clobbers };
        match state.refuge(reg, free) {
            Some(other) => {
                let class = state.transfer(reg, other);
                state.out.pending.push(Move { from: Location::Reg(reg), to: Location::Reg(other), class });
            }
            None => state.evict(reg),
        }
    }
    let unused = state.free() & state.plan.cheap;
    state.out.flush(state.function, unused);
}

/// Takes a run of values from the physical registers that they arrive in.
fn take_outputs(state: &mut Registers) {
    let mut arrived = RegSet::EMPTY;
    while let inst = state.function.insts[state.point as usize]
        && is_output(state, &inst)
    {
        state.define(inst.dst, inst.uses[1], state.facts.liveness.next_uses[state.point as usize][3], true);
        arrived.insert(inst.uses[1]);
        state.point += 1;
    }
    state.pinned = RegSet::EMPTY;
    state.send_home(arrived);
}

/// A copy to a virtual register, from another or from one that is not allocated.
fn copy(state: &mut Registers, inst: &Inst) {
    let (value, next) = (inst.uses[1], state.facts.liveness.next_uses[state.point as usize]);
    let (from, class) = source(state, value);
    let held = state.reg(value);
    state.values[value.index()].next = next[1];
    let reg = if held.is_some() && next[1] == NEVER {
        state.release(held);
        held
    } else {
        state.choose(inst.dst, RegSet::ALL, state.point + 1)
    };
    state.out.move_to_register(state.function, from, reg, class);
    state.define(inst.dst, reg, next[3], true);
}

#[inline(always)]
fn instruction(state: &mut Registers, mut inst: Inst) {
    let mut next = state.facts.liveness.next_uses[state.point as usize];
    let (fixed, tied, result) = (state.pinned, is_tied(&inst), inst.dst);
    if tied && commutes(state.function, &inst) {
        let reuse = |position: usize| reusability(state, inst.uses[position], next[position], result);
        if reuse(1) > reuse(0) {
            inst.commute();
            next.swap(0, 1);
        }
    }
    let mut values = inst.uses;
    let mut is_short = false;
    for (value, next) in values.into_iter().zip(next).filter(|(value, _)| value.is_virtual()) {
        let held = &mut state.values[value.index()];
        held.next = next;
        is_short |= held.reg.is_none();
        state.pinned.insert(held.reg);
    }
    let in_memory = is_short && fold(state, &mut inst, &mut values, next[3]);
    let allowed = byte_operands(state.function.mode(), &inst);
    let tied = tied && !in_memory;
    for position in usize::from(tied)..3 {
        let value = values[position];
        if value.is_virtual() {
            let held = state.reg(value);
            let fits = allowed[position + 1].contains(held);
            inst.uses[position] = if fits { held } else { load(state, value, allowed[position + 1], &mut inst) };
        }
    }
    if tied {
        inst.dst = tie(state, &inst, values[0], allowed[0], fixed);
        inst.uses[0] = inst.dst;
    }
    for value in values {
        if state.reg(value).is_some() && state.values[value.index()].next == NEVER {
            state.release(state.reg(value));
        }
    }
    if inst.op.has(Traits::CALLS | Traits::IMPLICIT) || values[1] == Reg::RCX {
        clobber(state, &inst);
    } else {
        if state.occupied.contains(result) {
            state.displace(result);
        }
        state.pinned = fixed | RegSet::single(result);
    }
    if result.is_virtual() && !tied && !in_memory {
        inst.dst = choose_result(state, &inst, allowed[0]);
    }
    state.out.insts.push(inst);
    if inst.dst.is_some() && result.is_virtual() {
        state.define(result, inst.dst, next[3], true);
    }
}

#[inline(always)]
fn choose_result(state: &mut Registers, inst: &Inst, allowed: RegSet) -> Reg {
    let candidates = state.free() & allowed & state.function.class(inst.dst).bank();
    // A short-lived value is better given another's register now than evicted from one that is about to be needed.
    let doomed = if candidates.len() > 2 { RegSet::EMPTY } else { state.fixed_during(inst.dst, state.point + 1) };
    state.pick(inst.dst, candidates - doomed, state.point + 1).unwrap_or_else(|| {
        // Nothing may be moved to where a dying operand still is.
        let (fixed, dying) = (state.pinned, inst.uses.into_iter().collect::<RegSet>() - state.occupied);
        state.pinned |= dying;
        let others = (state.occupied - state.pinned - doomed) & allowed & state.function.class(inst.dst).bank();
        let reg = state.choose(inst.dst, if others.is_empty() { allowed } else { allowed - doomed }, state.point + 1);
        state.pinned = fixed;
        reg
    })
}

/// How good it is for `result` to overwrite `value`.
#[inline(always)]
fn reusability(state: &Registers, value: Reg, next: u32, result: Reg) -> u8 {
    match state.reg(value) {
        Reg::NONE => u8::from(value.is_virtual()),
        _ if next != NEVER => 0,
        reg if reg == state.home(result) => 5,
        reg if reg == state.facts.liveness.values[result.index()].hint => 4,
        _ => 2 + u8::from(state.facts.webs.of(value) == state.facts.webs.of(result)),
    }
}

/// Lets the instruction read an operand from memory, if it can and a register would not pay. That operand becomes
/// `NONE` in `values`. Returns whether the result is made in memory too.
#[inline(never)]
fn fold(state: &mut Registers, inst: &mut Inst, values: &mut [Reg; 3], result_next: u32) -> bool {
    let [a, b, _] = *values;
    let stays_out = |state: &mut Registers, value: Reg| {
        value.is_virtual() && state.reg(value).is_none() && !deserves_register(state, value)
    };
    if inst.has_address() || (a == b && inst.op != Op::Test) {
        return false;
    }
    let is_integer = matches!(inst.op.info().encoding, Encoding::Arithmetic(_) | Encoding::Group(_))
        || matches!(inst.op, Op::Test | Op::Shl | Op::Shr | Op::Sar);
    let has_store_form = inst.op.has(if b.is_some() { Traits::STORE } else { Traits::STORE_IMM });
    if is_integer && has_store_form && stays_out(state, a) && !state.facts.liveness.is_constant(a) {
        let (class, result) = (state.function.class(a), inst.dst);
        let updates = result.is_virtual()
            && state.facts.webs.of(result) == state.facts.webs.of(a)
            && inst.size == class.size()
            && state.home(result).is_none()
            && result_next >= state.facts.liveness.points(state.block).end;
        if updates || (result.is_none() && inst.size.bytes() <= class.bytes()) {
            let address = Address::slot(state.slot(a));
            // `test a, a` sets the flags as a comparison with zero does.
            let (op, source) = if a == b { (Op::Cmp, Reg::NONE) } else { (inst.op, b) };
            let form = if source.is_some() { Form::MemReg } else { Form::MemImm };
            *values = [source, Reg::NONE, Reg::NONE];
            *inst = Inst { op, dst: Reg::NONE, uses: *values, ..*inst }.with_address(form, address);
            return updates;
        }
    }
    if let (Form::Reg, Some(bytes)) = (inst.form, inst.source_bytes())
        && a != b
        && stays_out(state, b)
    {
        let address = match state.location(b) {
            Location::Slot(slot, class) if bytes <= class.bytes().min(state.function.slots[slot].align.max(8)) => {
                Some(Address::slot(slot))
            }
            Location::Constant(index) => memory_of_constant(&state.function.insts[index as usize], bytes),
            _ => None,
        };
        // Between registers these keep the other lanes; from memory they clear them.
        if let Some(address) = address.filter(|_| !matches!(inst.op, Op::Movss | Op::Movsd)) {
            *inst = inst.with_address(Form::Mem, address);
            values[1] = Reg::NONE;
        }
    }
    false
}

/// Whether a value that is read from memory here should be kept in a register for its later uses.
fn deserves_register(state: &mut Registers, value: Reg) -> bool {
    if state.values[value.index()].next == NEVER {
        return false;
    }
    let free = state.free() & state.function.class(value).bank();
    free.contains(state.home(value)) || (!(free & state.plan.cheap).is_empty() && state.need(value).before_call > 0.6)
}

/// Brings an operand to an allowed register, and pins it.
#[inline(never)]
fn load(state: &mut Registers, value: Reg, allowed: RegSet, inst: &mut Inst) -> Reg {
    let held = state.reg(value);
    let reg = state.choose(value, allowed, state.point);
    if held.is_some() {
        state.relocate(held, reg);
        state.pinned.remove(held);
        inst.uses.iter_mut().filter(|operand| **operand == held).for_each(|operand| *operand = reg);
    } else {
        let from = state.location(value);
        state.out.move_to_register(state.function, from, reg, state.function.class(value));
        state.bind(value, reg, false);
        state.plan.cheap.insert(reg);
    }
    state.pinned.insert(reg);
    reg
}

/// A register that holds `value` and that the instruction may overwrite with its result.
#[inline(always)]
fn tie(state: &mut Registers, inst: &Inst, value: Reg, allowed: RegSet, fixed: RegSet) -> Reg {
    let (result, after) = (inst.dst, state.point + 1);
    let (held, dies) = (state.reg(value), state.values[value.index()].next == NEVER);
    if dies && allowed.contains(held) {
        let (home, free) = (state.home(result), state.free() & allowed);
        let hint = state.facts.liveness.values[result.index()].hint;
        let better = match home {
            // The move and the addition will become one `lea`.
            Reg::NONE if inst.op == Op::Add && free.contains(hint) && state.stays_free(result, hint, after) => hint,
            _ if free.contains(home) => home,
            _ => return held,
        };
        state.relocate(held, better);
        return better;
    }
    if held.is_none() && !dies && value.is_virtual() && state.free().contains(state.home(value)) {
        load(state, value, RegSet::ALL, &mut { *inst });
    }
    let (from, class) = source(state, value);
    let held = state.reg(value);
    if !dies && !fixed.contains(held) && !inst.uses[1..].contains(&held) {
        // If registers are short, the value may as well be evicted, and its register overwritten.
        state.pinned.remove(held);
    }
    let reg = state.choose(result, allowed, after);
    state.out.move_to_register(state.function, from, reg, class);
    reg
}

/// Empties the registers that an instruction with fixed operands overwrites.
fn clobber(state: &mut Registers, inst: &Inst) {
    let clobbers = state.function.clobbers(inst);
    let keeps_inputs = inst.op == Op::SignToDx;
    for reg in (clobbers & state.occupied).iter() {
        match state.refuge(reg, state.free() - clobbers - RegSet::single(inst.dst)) {
            Some(other) => state.relocate(reg, other),
            None => state.evict(reg),
        }
    }
    state.pinned = if keeps_inputs { state.pinned | clobbers } else { RegSet::EMPTY };
}
