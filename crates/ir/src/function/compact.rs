//! Renumbering a function.

use super::*;

impl Function {
    /// Numbers blocks and instructions densely in the order of the text, and forgets whatever is in no block.
    /// Afterwards there are no aliases, and of two instructions in a block the earlier has the smaller id.
    ///
    /// `spare` is any function. It is left with the old buffers.
    pub fn compact(&mut self, spare: &mut Function) {
        self.settle();
        std::mem::swap(self, spare);
        let old = spare;
        self.cfg_version = old.cfg_version;
        self.reset(old.id);
        self.personality = old.personality;
        self.param_count = old.param_count;

        // The old tables are about to be dropped, so they can hold the new numbers.
        for inst in old.params() {
            self.insts.push(old[inst]);
            self.links.push(Link::default());
            self.origins.push(old.origins[inst]);
            old.links[inst].previous = inst.into();
        }
        for position in 0..old.layout.len() {
            let (old_block, block) = (old.layout[position], self.add_block());
            let mut cursor = Cursor::new(old, old_block);
            while let Some(old_inst) = cursor.next(old) {
                let inst =
                    self.insert(Position::End(block), old[old_inst], old.operands(old_inst), old.origin(old_inst));
                if old[old_inst].op == Op::Phi {
                    self.set_phi_blocks(inst, old.phi_blocks(old_inst));
                }
                old.links[old_inst].previous = inst.into();
            }
            self.set_successors(block, old.successors(old_block));
            old.blocks[old_block].first_successor = block.as_u32();
        }

        let new_block = |block: Block| Block::from_u32(old.blocks[block].first_successor);
        self.block_pool.iter_mut().for_each(|block| *block = new_block(*block));
        for operand in &mut self.operand_pool {
            if let Some(inst) = operand.inst() {
                *operand = old.links[inst].previous.expect("no instruction uses one that was removed").into();
            }
        }
        self.labels.extend(old.labels.iter().map(|&(label, block)| (label, new_block(block))));
        for (inst, &name) in old.inst_names.iter() {
            if let Some(inst) = old.links.get(inst).and_then(|link| link.previous.expand()) {
                self.inst_names[inst] = name;
            }
        }
        if !old.block_names.is_empty() {
            old.layout.iter().for_each(|&block| self.block_names[new_block(block)] = old.block_names[block]);
        }
    }

    /// Gives the function new parameters, which moves every other id up. It returns what the old ones have become:
    /// [reserved](Self::reserve) ids, for the caller to [replace](Self::replace).
    pub fn replace_params(&mut self, types: &[Type]) -> impl Iterator<Item = Inst> + use<> {
        self.settle();
        let added = types.len() as u32;
        let moved = move |inst: Inst| Inst::from_u32(inst.as_u32() + added);
        let shift = |link: &mut PackedOption<Inst>| *link = link.map(moved).into();
        let retired = self.params().map(moved);
        for param in self.params() {
            self.insts[param] = InstData::new(Op::Removed, self[param].ty);
        }
        self.links.values_mut().flat_map(|link| [&mut link.previous, &mut link.next]).for_each(shift);
        self.blocks.values_mut().flat_map(|block| [&mut block.first, &mut block.last]).for_each(shift);
        for operand in &mut self.operand_pool {
            *operand = operand.inst().map_or(*operand, |inst| moved(inst).into());
        }
        self.debug_records.clear();
        self.inst_names.clear();

        let params = (0..).zip(types).map(|(detail, &ty)| InstData { detail, ..InstData::new(Op::Param, ty) });
        self.insts = params.chain(self.insts.values().copied()).collect();
        self.links = types.iter().map(|_| Link::default()).chain(self.links.values().copied()).collect();
        self.origins = types.iter().map(|_| Origin::default()).chain(self.origins.values().copied()).collect();
        self.param_count = added;
        retired
    }
}
