//! Proves an allocation right, by running the allocated function on names instead of values.
//!
//! It finds what each register and spill slot holds on every path, and checks that each original instruction is
//! there, in order, and finds its operands where it now looks for them. It trusts nothing of either allocator but the
//! mark on added instructions. Its time and memory can grow with blocks times values, so it is for tests.

mod state;

use std::collections::BTreeSet;

use cranelift_entity::{EntityRef, SecondaryMap};
use rustc_hash::FxHashMap;

use self::state::{Name, Part, Place, State, WHOLE};
use super::operands::{byte_operands, commutes, is_tied, memory_of_constant};
use crate::mir::*;

type Verdict = Result<(), String>;

fn require(condition: bool, complaint: impl FnOnce() -> String) -> Verdict {
    if condition { Ok(()) } else { Err(complaint()) }
}

/// A function as it was before allocation.
pub(super) struct Original {
    function: Function,
    allocatable: RegSet,
    /// By register index.
    parts: Vec<Part>,
    constants: FxHashMap<Inst, u32>,
    /// The last position in the order of blocks from which a use of each name can be reached.
    last_needed: std::collections::BTreeMap<Name, usize>,
}

/// What the original function has in each physical register, within one block.
type Fixed = [Part; 32];

impl Original {
    pub fn record(function: &Function, allocatable: RegSet) -> Original {
        let parts = (function.classes.iter().zip(0..))
            .map(|(class, index)| Part { name: Name::Value(Reg(index)), bytes: class.bytes() })
            .collect();
        let (constants, last_needed) = Default::default();
        let mut original = Original { function: function.clone(), allocatable, parts, constants, last_needed };
        original.name_values(function);
        original.bound_lives(function);
        original
    }

    fn name_values(&mut self, function: &Function) {
        self.parts[Reg::NONE.index()].name = Name::Undefined;
        for &block in &function.order {
            let span = function.blocks[block].insts;
            let mut fixed = self.fixed_on_entry(span.start);
            for (inst, index) in function.block_insts(block).iter().zip(span.start..) {
                if defines_constant(inst) {
                    self.constants.entry(constant_key(inst)).or_insert(index);
                    self.parts[inst.dst.index()].name = self.constant_name(inst);
                } else if inst.op == Op::Copy && inst.dst.is_virtual() {
                    let (source, part) = (inst.uses[1], &mut self.parts[inst.dst.index()]);
                    part.name = if source.is_virtual() { Name::Value(source) } else { fixed[source.index()].name };
                }
                self.advance(&mut fixed, inst, index);
            }
        }
        for index in Reg::FIRST_VIRTUAL..self.parts.len() {
            while let Name::Value(source) = self.parts[index].name
                && self.parts[source.index()].name != Name::Value(source)
            {
                let part = self.parts[source.index()];
                self.parts[index] = Part { bytes: part.bytes.min(self.parts[index].bytes), ..part };
            }
            if let Name::Value(source) = self.parts[index].name {
                self.parts[index].bytes = self.parts[index].bytes.min(self.parts[source.index()].bytes);
            }
        }
    }

    /// Forgetting a name too early could only raise a false alarm, and forgetting it at all keeps states small.
    fn bound_lives(&mut self, function: &Function) {
        let mut positions = SecondaryMap::<Block, usize>::new();
        function.order.iter().enumerate().for_each(|(position, &block)| positions[block] = position);
        // `reach[p]` is the last position from which control can get back to `p` or before it.
        let mut reach: Vec<usize> = (0..function.order.len()).collect();
        for (position, &block) in function.order.iter().enumerate() {
            for edge in function.successors(block) {
                reach[positions[edge.target]] = reach[positions[edge.target]].max(position);
            }
        }
        for position in 1..reach.len() {
            reach[position] = reach[position].max(reach[position - 1]);
        }
        for position in (0..reach.len()).rev() {
            reach[position] = reach[reach[position]];
        }
        for (position, &block) in function.order.iter().enumerate() {
            let mut defined: BTreeSet<Reg> = BTreeSet::new();
            let mut used: Vec<Reg> =
                function.successors(block).iter().flat_map(|it| function.args(it)).copied().collect();
            for inst in function.block_insts(block) {
                defined.insert(inst.dst);
                used.extend(inst.uses);
            }
            for value in used.into_iter().filter(|value| value.is_virtual() && !defined.contains(value)) {
                self.last_needed.insert(self.parts[value.index()].name, reach[position]);
            }
        }
    }

    fn constant_name(&self, inst: &Inst) -> Name {
        match (inst.op, inst.form, inst.size) {
            (Op::Undefined, ..) => Name::Undefined,
            (Op::Mov, Form::Imm, Size::B64) => Name::Immediate(inst.imm.into()),
            (Op::Mov, Form::Imm, Size::B32) => Name::Immediate((inst.imm as u32).into()),
            _ => Name::Constant(self.constants.get(&constant_key(inst)).copied().unwrap_or(u32::MAX)),
        }
    }

    fn fixed_on_entry(&self, start: u32) -> Fixed {
        std::array::from_fn(|number| fixed_part(start, Reg(number as u32)))
    }

    /// The registers that an instruction gives new contents. Those that are not allocated may change at any time.
    fn outputs(&self, inst: &Inst) -> RegSet {
        let results = if inst.op.has(Traits::CALLS) { self.function.call_of(inst).results } else { RegSet::EMPTY };
        results | inst.op.implicit_defs() | RegSet::single(inst.dst) | (RegSet::GPR - self.allocatable)
    }

    fn advance(&self, fixed: &mut Fixed, inst: &Inst, index: u32) {
        if inst.op == Op::Copy && inst.dst.is_physical() {
            fixed[inst.dst.index()] = self.part(fixed, inst.uses[1]);
        } else if inst.op != Op::Copy && !defines_constant(inst) {
            self.outputs(inst).iter().for_each(|reg| fixed[reg.index()] = fixed_part(index + 1, reg));
        }
    }

    fn part(&self, fixed: &Fixed, reg: Reg) -> Part {
        if reg.is_physical() { fixed[reg.index()] } else { self.parts[reg.index()] }
    }

    /// Panics unless `allocated` does what the original did.
    pub fn verify(&self, allocated: &Function) {
        if let Err(complaint) = self.check(allocated) {
            panic!("wrong allocation: {complaint}\n\n{}\nbecame\n\n{allocated}", self.function);
        }
    }

    pub fn check(&self, allocated: &Function) -> Verdict {
        let order = &self.function.order;
        let mut positions = SecondaryMap::<Block, usize>::new();
        order.iter().enumerate().for_each(|(position, &block)| positions[block] = position);
        let mut states: Vec<Option<State>> = vec![None; order.len()];
        states[0] = Some(State::default());
        let mut pending = BTreeSet::from([0]);
        let mut cursor = 0;
        while let Some(&position) = pending.range(cursor..).next().or(pending.first()) {
            pending.remove(&position);
            cursor = position + 1;
            let (block, mut state) = (order[position], states[position].clone().unwrap_or_default());
            self.run_block(allocated, block, &mut state).map_err(|complaint| format!("in {block}, {complaint}"))?;
            for (old, new) in self.function.successors(block).iter().zip(allocated.successors(block)) {
                let mut state = state.clone();
                let outcome = self.run_edge(allocated, block, old, new.target, &mut state);
                outcome.map_err(|complaint| format!("from {block} to {}, {complaint}", old.target))?;
                let target = positions[old.target];
                state.retain(|_, name| {
                    matches!(name, Name::Arrival(_) | Name::Immediate(_) | Name::Constant(_))
                        || self.last_needed.get(&name).is_some_and(|&last| last >= target)
                });
                match &mut states[target] {
                    Some(known) => pending.extend(known.meet(&state).then_some(target)),
                    unknown => {
                        *unknown = Some(state);
                        pending.insert(target);
                    }
                }
            }
        }
        Ok(())
    }

    fn run_block(&self, allocated: &Function, block: Block, state: &mut State) -> Verdict {
        let data = &self.function.blocks[block];
        let mut fixed = self.fixed_on_entry(data.insts.start);
        for reg in (data.live_in | (RegSet::GPR - self.allocatable)).iter() {
            let arrival = Part { name: Name::Arrival(reg), bytes: 0 };
            let is_given =
                block == self.function.order[0] || data.entry != Entry::Normal || !data.live_in.contains(reg);
            require(is_given || state.holds(Place::Reg(reg), arrival), || format!("{reg:?} has been overwritten"))?;
            state.write(Place::Reg(reg), WHOLE, [fixed[reg.index()].name, arrival.name]);
        }
        let mut actual = allocated.block_insts(block).iter();
        for (inst, index) in self.function.block_insts(block).iter().zip(data.insts.start..) {
            if inst.op != Op::Copy && !defines_constant(inst) {
                let new = loop {
                    match actual.next() {
                        Some(added) if added.marks.contains(Marks::ADDED) => self.run_added(added, state)?,
                        Some(new) => break new,
                        None => return Err(format!("`{inst:?}` is missing")),
                    }
                };
                let outcome = self.run_instruction(&fixed, inst, new, state);
                outcome.map_err(|complaint| format!("`{inst:?}` became `{new:?}`, but {complaint}"))?;
                for reg in self.outputs(inst).iter() {
                    state.write(Place::Reg(reg), WHOLE, [Name::Fixed(index + 1, reg)]);
                }
            }
            self.advance(&mut fixed, inst, index);
        }
        require(actual.next().is_none(), || "there is code after the terminator".into())
    }

    fn run_edge(
        &self,
        allocated: &Function,
        from: Block,
        edge: &Edge,
        mut target: Block,
        state: &mut State,
    ) -> Verdict {
        let (data, op) = (&self.function.blocks[edge.target], self.function.terminator(from).op);
        if op == Op::Invoke {
            data.live_in.iter().for_each(|reg| state.write(Place::Reg(reg), WHOLE, [Name::Arrival(reg)]));
        }
        let is_runtime = data.entry != Entry::Normal || matches!(op, Op::Return | Op::Unreachable);
        if is_runtime {
            state.retain(|place, _| matches!(place, Place::Slot(_)));
        }
        if op == Op::JumpIndirect {
            let address = allocated.blocks[edge.target].stand_in.unwrap_or(edge.target);
            require(address == target, || format!("the jump lands at {address}, not at {target}"))?;
        }
        if target != edge.target {
            require(!is_runtime, || "there is code on an edge that the runtime takes".into())?;
            let (_, moves) = allocated.block_insts(target).split_last().ok_or("a block is empty")?;
            moves.iter().try_for_each(|added| self.run_added(added, state))?;
            target = allocated.successors(target)[0].target;
        }
        require(target == edge.target, || format!("control goes to {target}"))?;
        let pairs = self.function.params(edge.target).iter().zip(self.function.args(edge));
        state.pass(&pairs.map(|(param, arg)| (self.parts[param.index()], self.parts[arg.index()])).collect::<Vec<_>>());
        Ok(())
    }

    /// The spill slot that an instruction's memory operand is.
    fn spill_slot(&self, inst: &Inst) -> Option<Place> {
        match inst.anchor {
            Anchor::Slot(slot)
                if slot.index() >= self.function.slots.len() && inst.address() == Address::slot(slot) =>
            {
                Some(Place::Slot(slot))
            }
            _ => None,
        }
    }

    fn run_added(&self, inst: &Inst, state: &mut State) -> Verdict {
        require(!inst.op.has(Traits::WRITES_FLAGS), || format!("`{inst:?}` changes the flags"))?;
        require(inst.dst.is_none() || self.allocatable.contains(inst.dst), || format!("`{inst:?}` is reserved"))?;
        let bytes = inst.source_bytes().unwrap_or(if inst.dst.is_xmm() { WHOLE } else { inst.size.bytes() });
        match (inst.form, self.spill_slot(inst)) {
            (Form::Reg, _) if inst.op == Op::Copy => state.copy(Place::Reg(inst.uses[1]), Place::Reg(inst.dst), bytes),
            (Form::Mem, Some(slot)) => state.copy(slot, Place::Reg(inst.dst), bytes),
            (Form::MemReg, Some(slot)) => state.copy(Place::Reg(inst.uses[0]), slot, bytes),
            (Form::MemImm, Some(slot)) => {
                let unsigned = (bytes == 4 && inst.imm < 0).then(|| (inst.imm as u32).into());
                state.write(slot, bytes, unsigned.into_iter().chain([inst.imm.into()]).map(Name::Immediate));
            }
            _ if inst.is_constant() => state.write(Place::Reg(inst.dst), WHOLE, [self.constant_name(inst)]),
            _ => return Err(format!("`{inst:?}` was added, but is not a move")),
        }
        Ok(())
    }

    fn run_instruction(&self, fixed: &Fixed, old: &Inst, new: &Inst, state: &mut State) -> Verdict {
        let mut expected = *old;
        if new.marks.contains(Marks::COMMUTED) {
            require(commutes(&self.function, old), || "it does not commute".into())?;
            expected.commute();
        }
        let expect = |state: &State, place: Place, reg: Reg| {
            require(state.holds(place, self.part(fixed, reg)), || format!("{place:?} does not hold {reg:?}"))
        };
        let result = old.dst.is_virtual().then(|| self.parts[old.dst.index()]);
        let mut result_place = Place::Reg(new.dst);
        if new.form != old.form {
            let (value, bytes) = unfold(&mut expected, new)?;
            match (self.spill_slot(new), self.parts[value.index()].name) {
                (Some(slot), _) => {
                    require(bytes <= self.function.class(value).bytes(), || format!("it reads past {value:?}"))?;
                    expect(state, slot, value)?;
                    result_place = if new.dst.is_none() { slot } else { result_place };
                }
                (None, Name::Constant(index)) if new.form == Form::Mem => {
                    let address = memory_of_constant(&self.function.insts[index as usize], bytes);
                    require(address == Some(new.address()), || format!("{value:?} is not at that address"))?;
                }
                _ => return Err(format!("{value:?} is not at that address")),
            }
        }

        let allowed = byte_operands(self.function.mode(), new);
        let was = [expected.dst, expected.uses[0], expected.uses[1], expected.uses[2]];
        for (position, now) in [new.dst, new.uses[0], new.uses[1], new.uses[2]].into_iter().enumerate() {
            let value = was[position];
            let fits = match value.is_virtual() {
                true => (self.allocatable & self.function.class(value).bank() & allowed[position]).contains(now),
                false => now == value || (position == 1 && is_tied(new)),
            };
            require(fits, || format!("{value:?} cannot be in {now:?}"))?;
            if position > 0 && value.is_some() {
                expect(state, Place::Reg(now), value)?;
            }
        }
        require(Inst { dst: new.dst, uses: new.uses, ..expected } == *new, || "it is another operation".into())?;
        require(!is_tied(new) || new.dst == new.uses[0], || "its result is not its first operand".into())?;

        let (mut inputs, mut clobbers) = (old.op.implicit_uses(), old.op.implicit_defs());
        if old.op.has(Traits::CALLS) {
            (inputs, clobbers) = (self.function.call_of(old).arguments, self.function.call_of(old).clobbers);
        } else if old.op == Op::Return {
            inputs = RegSet(old.imm as u32);
        }
        inputs.iter().try_for_each(|reg| expect(state, Place::Reg(reg), reg))?;
        for reg in clobbers.iter() {
            state.places.remove(&Place::Reg(reg));
        }
        if let Some(result) = result {
            let width = if matches!(result_place, Place::Reg(_)) { WHOLE } else { new.size.bytes() };
            state.write(result_place, width, [result.name]);
        }
        Ok(())
    }
}

/// Gives `expected` the memory operand of `new`. Returns the value that it replaces, and how many bytes are read.
fn unfold(expected: &mut Inst, new: &Inst) -> Result<(Reg, u32), String> {
    let [a, b, _] = expected.uses;
    let (value, bytes) = match new.form {
        _ if expected.has_address() => return Err("it had a memory operand already".into()),
        Form::Mem => (b, expected.source_bytes().ok_or("it takes no memory operand")?),
        Form::MemImm if expected.op == Op::Test && a == b => {
            *expected = Inst { op: Op::Cmp, uses: [Reg::NONE; 3], ..*expected };
            (a, new.size.bytes())
        }
        Form::MemReg if b.is_some() && expected.op.has(Traits::STORE) => (a, new.size.bytes()),
        Form::MemImm if b.is_none() && expected.op.has(Traits::STORE_IMM) => (a, new.size.bytes()),
        _ => return Err("it has no such form".into()),
    };
    if new.form != Form::Mem {
        (expected.dst, expected.uses[0]) = (Reg::NONE, expected.uses[1]);
    }
    *expected = expected.with_address(new.form, new.address());
    require(value.is_virtual(), || "it has no such operand".into())?;
    Ok((value, bytes))
}

fn defines_constant(inst: &Inst) -> bool {
    inst.dst.is_virtual() && inst.is_constant()
}

fn fixed_part(index: u32, reg: Reg) -> Part {
    Part { name: Name::Fixed(index, reg), bytes: 4 }
}

fn constant_key(inst: &Inst) -> Inst {
    Inst { dst: Reg::NONE, tag: 0, marks: inst.marks - Marks::ADDED, ..*inst }
}
