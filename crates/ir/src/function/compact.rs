//! Renumbering a function.

use super::*;

impl Function {
    /// Numbers blocks and instructions densely in the order of the text, and forgets whatever is in no block.
    /// Afterwards there are no aliases, and of two instructions in a block the earlier has the smaller id.
    ///
    /// `spare` is any function, and is overwritten. Each keeps its own buffers, so nothing is allocated once the spare
    /// has grown.
    pub fn compact(&mut self, spare: &mut Function) {
        self.settle();
        spare.reset(self.id);
        spare.make_room(self.insts.len());
        spare.blocks.reserve(self.layout.len());
        self.copy_in_order(spare);

        let new_inst = |inst: Inst| self.links.get(inst).and_then(|link| link.previous.expand());
        let new_block = |block: Block| Block::from_u32(self.blocks[block].first_successor);
        let new_value = |value: Value| {
            value.inst().map_or(value, |inst| new_inst(inst).expect("no instruction uses one that was removed").into())
        };
        self.operand_pool.clear();
        self.operand_pool.extend(spare.operand_pool.iter().map(|&operand| new_value(operand)));
        self.block_pool.clear();
        self.block_pool.extend(spare.block_pool.iter().map(|&block| new_block(block)));
        self.labels.iter_mut().for_each(|label| label.1 = new_block(label.1));
        for (inst, &name) in self.inst_names.iter() {
            new_inst(inst).into_iter().for_each(|inst| spare.inst_names[inst] = name);
        }
        if !self.block_names.is_empty() {
            self.layout.iter().for_each(|&block| spare.block_names[new_block(block)] = self.block_names[block]);
        }
        std::mem::swap(&mut self.inst_names, &mut spare.inst_names);
        std::mem::swap(&mut self.block_names, &mut spare.block_names);

        overwrite(&mut self.insts, &spare.insts);
        overwrite(&mut self.links, &spare.links);
        overwrite(&mut self.origins, &spare.origins);
        overwrite(&mut self.blocks, &spare.blocks);
        self.layout.clear();
        self.layout.extend(self.blocks.keys());
        self.debug_records.clear();
        self.cfg_version += 1;
    }

    /// Fills the tables of `copy`, whose pools keep the old ids. The new id of an instruction is left in place of its
    /// old predecessor, and that of a block in place of its first successor.
    fn copy_in_order(&mut self, copy: &mut Function) {
        for param in self.params() {
            copy.insts.push(self[param]);
            copy.links.push(Link::default());
            copy.origins.push(self.origins[param]);
            self.links[param].previous = param.into();
        }
        for (number, &old_block) in self.layout.iter().enumerate() {
            let (block, first) = (Block::new(number), copy.insts.next_key());
            let (mut previous, mut next) = (PackedOption::default(), self.blocks[old_block].first);
            while let Some(old) = next.expand() {
                let mut data = self.insts[old];
                if data.op == Op::Phi {
                    data.detail = copy.block_pool.len() as u32;
                    copy.block_pool.extend_from_slice(self.phi_blocks(old));
                }
                let data = copy.with_operands(data, self.operands(old));
                let inst = copy.insts.push(data);
                copy.origins.push(self.origins[old]);
                let link = &mut self.links[old];
                (link.previous, next) = (inst.into(), link.next);
                let following = next.map(|_| Inst::new(inst.index() + 1)).into();
                copy.links.push(Link { block: block.into(), previous, next: following });
                previous = inst.into();
            }
            let (first, first_successor) = (previous.map(|_| first).into(), copy.block_pool.len() as u32);
            copy.block_pool.extend_from_slice(self.successors(old_block));
            copy.blocks.push(BlockData { first, last: previous, first_successor, ..self.blocks[old_block] });
            self.blocks[old_block].first_successor = block.as_u32();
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
        let follow = |value: &mut Value| *value = value.inst().map_or(*value, |inst| moved(inst).into());
        self.operand_pool.iter_mut().for_each(follow);
        for record in &mut self.debug_records {
            record.before = moved(record.before);
            for operand in &mut record.operands {
                match operand {
                    RecordOperand::Metadata(Metadata::Value(value)) => follow(value),
                    RecordOperand::Values(values) => values.iter_mut().for_each(follow),
                    RecordOperand::Metadata(_) => {}
                }
            }
        }
        self.inst_names.clear();

        let params = (0..).zip(types).map(|(detail, &ty)| InstData { detail, ..InstData::new(Op::Param, ty) });
        self.insts = params.chain(self.insts.values().copied()).collect();
        self.links = types.iter().map(|_| Link::default()).chain(self.links.values().copied()).collect();
        self.origins = types.iter().map(|_| Origin::default()).chain(self.origins.values().copied()).collect();
        self.param_count = added;
        retired
    }
}

fn overwrite<K: EntityRef, V: Copy>(table: &mut PrimaryMap<K, V>, source: &PrimaryMap<K, V>) {
    table.clear();
    table.extend(source.values().copied());
}
