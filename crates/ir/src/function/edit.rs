//! Changing a function: its instructions, its phis and its edges.

use super::*;

/// Where a new instruction goes.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Position {
    Before(Inst),
    End(Block),
}

impl Function {
    /// Adds a parameter. They come before all instructions.
    pub fn add_param(&mut self, ty: Type, place: Place) -> Inst {
        debug_assert_eq!(self.param_count as usize, self.insts.len());
        let data = InstData { detail: self.param_count, ..InstData::new(Op::Param, ty) };
        self.param_count += 1;
        self.allocate(data, Origin { place, ..Origin::default() })
    }

    /// A block that is not yet in the order of the text: see [`place_block`](Self::place_block).
    #[inline]
    pub fn reserve_block(&mut self) -> Block {
        self.cfg_version += 1;
        self.blocks.push(BlockData::default())
    }

    #[inline]
    pub fn place_block(&mut self, block: Block) {
        self.layout.push(block);
    }

    /// An empty block, after all others.
    #[inline]
    pub fn add_block(&mut self) -> Block {
        let block = self.reserve_block();
        self.place_block(block);
        block
    }

    /// Takes the blocks that have no instructions out of the order of the text.
    pub fn drop_empty_blocks(&mut self) {
        self.layout.retain(|&block| self.blocks[block].first.is_some());
    }

    #[inline]
    fn allocate(&mut self, data: InstData, origin: Origin) -> Inst {
        self.links.push(Link::default());
        self.origins.push(origin);
        self.insts.push(data)
    }

    /// An id that can be used before its instruction is [filled](Self::fill) in, or that is later replaced.
    #[inline]
    pub fn reserve(&mut self, ty: Type) -> Inst {
        self.allocate(InstData::new(Op::Removed, ty), Origin::default())
    }

    /// Gives a [reserved](Self::reserve) id its instruction.
    #[inline]
    pub fn fill(&mut self, inst: Inst, at: Position, data: InstData, operands: &[Value], origin: Origin) {
        debug_assert_eq!(self[inst].op, Op::Removed);
        self.insts[inst] = self.with_operands(data, operands);
        self.origins[inst] = origin;
        self.link(inst, at);
    }

    /// Adds an instruction. A phi then needs [its blocks](Self::set_phi_blocks), and a terminator's block needs its
    /// [successors](Self::set_successors).
    #[inline]
    pub fn insert(&mut self, at: Position, data: InstData, operands: &[Value], origin: Origin) -> Inst {
        let data = self.with_operands(data, operands);
        let (inst, link) = (self.insts.push(data), self.link_at(at));
        self.origins.push(origin);
        self.links.push(link);
        self.point_neighbours(link, inst.into(), inst.into());
        inst
    }

    /// Like [`insert`](Self::insert) at the end of a block, for a reader, which does little else.
    #[inline(always)]
    pub fn append(&mut self, block: Block, data: InstData, operands: &[Value], origin: Origin) -> Inst {
        let data = self.with_operands(data, operands);
        let inst = self.insts.push(data);
        self.origins.push(origin);
        let ends = &mut self.blocks[block];
        let previous = std::mem::replace(&mut ends.last, inst.into());
        match previous.expand() {
            Some(previous) => self.links[previous].next = inst.into(),
            None => ends.first = inst.into(),
        }
        self.links.push(Link { block: block.into(), previous, next: None.into() });
        inst
    }

    #[inline(always)]
    pub(super) fn with_operands(&mut self, data: InstData, operands: &[Value]) -> InstData {
        let first_operand = self.operand_pool.len() as u32;
        extend_short(&mut self.operand_pool, operands);
        let flags = data.flags - Flags::SPARE_ROOM;
        InstData { first_operand, operand_count: operands.len() as u32, flags, ..data }
    }

    #[inline]
    pub(crate) fn link(&mut self, inst: Inst, at: Position) {
        let link = self.link_at(at);
        self.links[inst] = link;
        self.point_neighbours(link, inst.into(), inst.into());
    }

    #[inline(always)]
    fn link_at(&self, at: Position) -> Link {
        match at {
            Position::Before(next) => Link { next: next.into(), ..self.links[next] },
            Position::End(block) => Link { block: block.into(), previous: self.blocks[block].last, next: None.into() },
        }
    }

    #[inline]
    pub(crate) fn unlink(&mut self, inst: Inst) {
        let link = std::mem::take(&mut self.links[inst]);
        if link.block.is_some() {
            self.point_neighbours(link, link.next, link.previous);
        }
    }

    /// Makes what precedes `link` point on to `next`, and what follows it point back to `previous`.
    #[inline]
    fn point_neighbours(&mut self, link: Link, next: PackedOption<Inst>, previous: PackedOption<Inst>) {
        let block = link.block.expect("an instruction in a block");
        match link.previous.expand() {
            Some(before) => self.links[before].next = next,
            None => self.blocks[block].first = next,
        }
        match link.next.expand() {
            Some(after) => self.links[after].previous = previous,
            None => self.blocks[block].last = previous,
        }
    }

    /// Removes an instruction that nothing uses, or whose users are removed too.
    #[inline]
    pub fn remove(&mut self, inst: Inst) {
        self.unlink(inst);
        self.insts[inst] = InstData::new(Op::Removed, self[inst].ty);
    }

    /// Removes an instruction, and makes its users use `value`.
    #[inline]
    pub fn replace(&mut self, inst: Inst, value: Value) {
        let value = self.resolve(value);
        assert!(value != inst.into() && self[inst].op != Op::Param, "{inst} cannot become {value:?}");
        self.unlink(inst);
        self.insts[inst] = InstData { detail: value.0, ..InstData::new(Op::Alias, self[inst].ty) };
        self.has_aliases = true;
    }

    /// Makes an instruction into another with the same place, origin and users.
    #[inline]
    pub fn rewrite(&mut self, inst: Inst, data: InstData, operands: &[Value]) {
        let old = self[inst];
        if operands.len() <= old.operand_count() {
            let (first_operand, operand_count) = (old.first_operand, operands.len() as u32);
            self.insts[inst] = InstData { first_operand, operand_count, flags: data.flags - Flags::SPARE_ROOM, ..data };
            self.operands_mut(inst).copy_from_slice(operands);
        } else {
            self.insts[inst] = self.with_operands(data, operands);
        }
    }

    #[inline]
    pub fn operands_mut(&mut self, inst: Inst) -> &mut [Value] {
        let range = self.operand_range(inst);
        &mut self.operand_pool[range]
    }

    #[inline]
    pub fn set_arg(&mut self, inst: Inst, index: usize, value: Value) {
        self.operands_mut(inst)[index] = value;
    }

    /// Passes each operand, with aliases followed, through `map`.
    #[inline]
    pub fn map_args(&mut self, inst: Inst, mut map: impl FnMut(Value) -> Value) {
        for position in self.operand_range(inst) {
            self.operand_pool[position] = map(self.resolve(self.operand_pool[position]));
        }
    }

    pub fn set_origin(&mut self, inst: Inst, origin: Origin) {
        self.origins[inst] = origin;
    }

    /// Rewrites operands so that none is an alias. It costs nothing if nothing was replaced since the last time.
    pub fn settle(&mut self) {
        if !std::mem::take(&mut self.has_aliases) {
            return;
        }
        for position in 0..self.operand_pool.len() {
            let mut value = self.operand_pool[position];
            let target = self.resolve(value);
            self.operand_pool[position] = target;
            // Shorten the chain, so that the work stays linear.
            while value != target {
                value = Value(std::mem::replace(&mut self.insts[Inst::from_u32(value.0)].detail, target.0));
            }
        }
    }

    /// Sets the blocks of a phi, one for each operand.
    pub fn set_phi_blocks(&mut self, phi: Inst, blocks: &[Block]) {
        debug_assert_eq!(blocks.len(), self[phi].operand_count());
        self.insts[phi].detail = self.block_pool.len() as u32;
        self.insts[phi].flags -= Flags::SPARE_ROOM;
        self.block_pool.extend_from_slice(blocks);
    }

    #[inline]
    pub fn phi_blocks_mut(&mut self, phi: Inst) -> &mut [Block] {
        let range = self.phi_range(phi);
        &mut self.block_pool[range]
    }

    /// Adds a phi at the start of a block.
    pub fn add_phi(&mut self, block: Block, ty: Type, blocks: &[Block], values: &[Value]) -> Inst {
        let first = self.first(block);
        let origin = Origin { place: first.map_or(Place::NOWHERE, |inst| self.place(inst)), ..Origin::default() };
        let at = first.map_or(Position::End(block), Position::Before);
        let phi = self.insert(at, InstData::new(Op::Phi, ty), values, origin);
        self.set_phi_blocks(phi, blocks);
        phi
    }

    /// Adds an entry to a phi, in amortized constant time.
    pub fn add_phi_entry(&mut self, phi: Inst, predecessor: Block, value: Value) {
        let count = self[phi].operand_count();
        if !self[phi].flags.contains(Flags::SPARE_ROOM) || count == 0 || count.is_power_of_two() {
            let (operands, blocks) = (self.operand_range(phi), self.phi_range(phi));
            let (first_operand, first_block) = (self.operand_pool.len(), self.block_pool.len());
            let room = (count + 1).next_power_of_two();
            self.operand_pool.extend_from_within(operands);
            self.operand_pool.resize(first_operand + room, Value::NONE);
            self.block_pool.extend_from_within(blocks);
            self.block_pool.resize(first_block + room, predecessor);
            let data = &mut self.insts[phi];
            (data.first_operand, data.detail) = (first_operand as u32, first_block as u32);
            data.flags |= Flags::SPARE_ROOM;
        }
        self.insts[phi].operand_count += 1;
        self.operands_mut(phi)[count] = value;
        self.phi_blocks_mut(phi)[count] = predecessor;
    }

    /// Keeps the entries of one phi whose predecessors `keep` accepts.
    pub fn retain_entries(&mut self, phi: Inst, mut keep: impl FnMut(Block) -> bool) {
        let (operands, blocks) = (self.operand_range(phi), self.phi_range(phi));
        let mut kept = 0;
        for (operand, block) in operands.clone().zip(blocks.clone()) {
            if keep(self.block_pool[block]) {
                self.operand_pool[operands.start + kept] = self.operand_pool[operand];
                self.block_pool[blocks.start + kept] = self.block_pool[block];
                kept += 1;
            }
        }
        self.insts[phi].operand_count = kept as u32;
    }

    /// Keeps the entries, in every phi of a block, whose predecessors `keep` accepts.
    pub fn retain_phi_entries(&mut self, block: Block, keep: impl Fn(Block) -> bool) {
        let mut cursor = Cursor::new(self, block);
        while let Some(phi) = cursor.next_phi(self) {
            self.retain_entries(phi, &keep);
        }
    }

    /// Makes the phis of `block` take from `new` what they took from `old`.
    pub fn rename_predecessor(&mut self, block: Block, old: Block, new: Block) {
        let mut cursor = Cursor::new(self, block);
        while let Some(phi) = cursor.next_phi(self) {
            self.phi_blocks_mut(phi).iter_mut().filter(|entry| **entry == old).for_each(|entry| *entry = new);
        }
    }

    /// Makes the phis of `block` take from `new` too what they take from `existing`.
    pub fn copy_predecessor(&mut self, block: Block, existing: Block, new: Block) {
        let mut cursor = Cursor::new(self, block);
        while let Some(phi) = cursor.next_phi(self) {
            self.add_phi_entry(phi, new, self.phi_value(phi, existing));
        }
    }

    /// Sets the targets of a block's terminator. Phis are left as they are.
    #[inline]
    pub fn set_successors(&mut self, block: Block, successors: &[Block]) {
        self.cfg_version += 1;
        let data = &mut self.blocks[block];
        let fits = successors.len() <= data.successor_count as usize;
        data.successor_count = successors.len() as u32;
        if fits {
            self.successors_mut(block).copy_from_slice(successors);
        } else {
            data.first_successor = self.block_pool.len() as u32;
            extend_short(&mut self.block_pool, successors);
        }
    }

    #[inline]
    pub fn successors_mut(&mut self, block: Block) -> &mut [Block] {
        self.cfg_version += 1;
        let range = self.successor_range(block);
        &mut self.block_pool[range]
    }

    /// Sends every edge from `block` to `old` to `new` instead. Phis are left as they are.
    pub fn retarget(&mut self, block: Block, old: Block, new: Block) {
        self.successors_mut(block).iter_mut().filter(|target| **target == old).for_each(|target| *target = new);
    }

    /// Ends a block that has no terminator with a jump.
    pub fn append_jump(&mut self, block: Block, target: Block, origin: Origin) {
        self.insert(Position::End(block), InstData::new(Op::Jump, Type::VOID), &[], origin);
        self.set_successors(block, &[target]);
    }

    /// Makes the `invoke` that ends a block into a call.
    pub fn drop_unwind_edge(&mut self, block: Block) {
        let invoke = self.terminator(block);
        let &[normal, pad] = self.successors(block) else { unreachable!("an `invoke` has two successors") };
        self.retain_phi_entries(pad, |source| source != block);
        self[invoke].op = Op::Call;
        self.append_jump(block, normal, self.origin(invoke));
    }

    /// Turns a terminator that has no result into a jump to one of its successors, or into `unreachable`. The block is
    /// dropped from the phis of the others.
    pub fn keep_only_edge(&mut self, block: Block, target: Option<Block>) {
        for position in self.successor_range(block) {
            let successor = self.block_pool[position];
            if Some(successor) != target {
                self.retain_phi_entries(successor, |predecessor| predecessor != block);
            }
        }
        let op = if target.is_some() { Op::Jump } else { Op::Unreachable };
        self.rewrite(self.terminator(block), InstData::new(op, Type::VOID), &[]);
        self.set_successors(block, target.as_slice());
    }

    /// Puts a new block on all the edges from `from` to `to`, which must not be a pad or the target of an `indirectbr`.
    pub fn split_edge(&mut self, from: Block, to: Block) -> Block {
        let middle = self.add_block();
        self.append_jump(middle, to, self.origin(self.terminator(from)));
        self.retarget(from, to, middle);
        self.rename_predecessor(to, from, middle);
        middle
    }

    /// Hands `inst` and all after it to a new block, which is returned. The old block is left with no terminator.
    /// It takes time in the number of instructions handed over.
    pub fn split_block(&mut self, inst: Inst) -> Block {
        let (head, tail) = (self.block_of(inst), self.add_block());
        self.transfer(inst, head, tail);
        tail
    }

    /// Appends `second` to `first`, whose terminator is removed. `second` has no phis and no other predecessor. It is
    /// left empty, for [`drop_empty_blocks`](Self::drop_empty_blocks).
    pub fn merge_blocks(&mut self, first: Block, second: Block) {
        self.remove(self.terminator(first));
        self.transfer(self.first(second).expect("a block ends in a terminator"), second, first);
    }

    /// Hands the end of `from`, starting at `start`, to the end of `to`, and the successors with it.
    fn transfer(&mut self, start: Inst, from: Block, to: Block) {
        let source = self.blocks[from];
        let before = self.links[start].previous;
        self.point_neighbours(Link { block: from.into(), previous: before, next: None.into() }, None.into(), before);
        let previous = self.blocks[to].last;
        self.point_neighbours(Link { block: to.into(), previous, next: None.into() }, start.into(), source.last);
        self.links[start].previous = previous;
        let mut cursor = Cursor(Some(start));
        while let Some(inst) = cursor.next(self) {
            self.links[inst].block = to.into();
        }
        self.blocks[to] = BlockData { first: self.blocks[to].first, ..source };
        self.set_successors(from, &[]);
        for position in self.successor_range(to) {
            self.rename_predecessor(self.block_pool[position], from, to);
        }
    }

    /// Removes the instructions and successors of a block. Phis elsewhere are left as they are.
    pub fn clear_block(&mut self, block: Block) {
        while let Some(inst) = self.first(block) {
            self.remove(inst);
        }
        self.set_successors(block, &[]);
    }
}

/// Appends a list that is seldom long enough to be worth a call of `memcpy`.
#[inline(always)]
fn extend_short<T: Copy>(pool: &mut Vec<T>, items: &[T]) {
    for &item in items {
        pool.push(item);
    }
}
