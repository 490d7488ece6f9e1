//! The body of a function: its blocks, its table of values, and what is attached to its instructions.
//!
//! A value that is used before it is defined gets its id at that use, with the type that the use states.

use landfall_ir::*;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::calls::{self, CallKey};
use crate::codes::{block, function, metadata as metadata_code};
use crate::constants::{Constants, Slot, Values};
use crate::fields::{Fields, corrupt};
use crate::instructions::instruction;
use crate::metadata::{self, Items};
use crate::module::{Declarations, Definition};
use crate::stream::{Entry, Span};

/// What is kept from one body to the next.
#[derive(Default)]
pub struct Buffers {
    /// Of the instruction that is being read.
    pub operands: Vec<Value>,
    /// Its successors, or the blocks of a phi.
    pub blocks: Vec<Block>,
    /// The bundles of the next call, and their operands.
    pub bundles: Vec<(Name, u32)>,
    pub bundle_operands: Vec<Value>,
    /// What each record of an instruction became. A call that became a debug record is none.
    insts: Vec<Option<Inst>>,
    forward: FxHashMap<u32, Slot>,
    /// By the fields of their records.
    locations: FxHashMap<[u64; 8], NodeId>,
    pub constants: Constants,
}

/// What one thread has already interned in one module.
#[derive(Default)]
pub struct Memo {
    pub signatures: FxHashMap<CallKey, Signature>,
    /// By the fields of their records, which refer only to the module's metadata.
    attachments: FxHashMap<SmallVec<[u64; 4]>, Attachments>,
}

pub struct Body<'a> {
    pub m: &'a Module,
    pub module: &'a Declarations<'a>,
    pub f: &'a mut Function,
    pub buffers: &'a mut Buffers,
    pub memo: &'a mut Memo,
    pub values: Values<'a>,
    pub items: Items<'a>,
    pub progress: Progress,
}

#[derive(Default)]
pub struct Progress {
    /// The index of the block that is being filled.
    block: usize,
    location: Option<NodeId>,
    /// How many debug records know their instruction.
    pub placed_records: usize,
    pub has_label_users: bool,
    /// Whether there was a call for [`upgrade::function`].
    pub outdated: bool,
}

impl Body<'_> {
    pub fn read(&mut self, definition: &Definition, record: &mut Vec<u64>, keep_names: bool) -> Result<()> {
        self.begin(definition);
        let (m, tables) = (self.m, &self.module.tables);
        let mut body = definition.span.enter(&tables.info);
        while let Some(entry) = body.next(record)? {
            match entry {
                Entry::Record(code, fields) => self.record(code, fields, definition)?,
                Entry::Block(span) => match span.kind {
                    block::CONSTANTS if self.buffers.insts.is_empty() => {
                        self.buffers.constants.read(m, &tables.types, span, &tables.info, &mut self.values)?;
                    }
                    block::METADATA if definition.metadata.is_none() => {
                        metadata::read(m, tables, span, &self.values, &mut self.items)?;
                    }
                    block::ATTACHMENTS => span.records(&tables.info, |_, fields| self.attachments(fields))?,
                    block::NAMES if keep_names => self.names(span)?,
                    _ => {}
                },
            }
        }
        if self.progress.block == 0 || self.progress.block < self.f.block_count() {
            return Err(corrupt(definition.span.place(), "a function ends before its last block does"));
        } else if !self.buffers.forward.is_empty() {
            return Err(corrupt(definition.span.place(), "a function uses a value that it never defines"));
        }
        Ok(())
    }

    fn begin(&mut self, definition: &Definition) {
        self.f.reset(definition.function);
        self.f.personality = definition.personality;
        let buffers = &mut *self.buffers;
        buffers.bundles.clear();
        buffers.bundle_operands.clear();
        buffers.insts.clear();
        buffers.constants.labels.clear();
        buffers.constants.outdated = false;
        (buffers.forward, buffers.locations) = Default::default();
        self.values.inner.clear();
        self.items.inner.clear();
        self.items.inner.extend(definition.metadata.iter().flatten().cloned());
        for &ty in &self.m.types.function_type(self.m.signature_of(definition.function).ty).params {
            self.values.inner.push(Slot::new(ty, self.f.add_param(ty, self.m[definition.function].place).into()));
        }
    }

    #[inline]
    fn record(&mut self, code: u64, mut fields: Fields, definition: &Definition) -> Result<()> {
        match code {
            function::BLOCKS => {
                // A block needs a terminator, and a record takes at least a bit.
                let count = fields.number()?;
                if self.f.block_count() > 0 || count > definition.span.size() as u64 * 8 {
                    return Err(fields.corrupt("a function has an impossible number of blocks"));
                }
                (0..count).for_each(|_| _ = self.f.add_block());
            }
            function::LOCATION => self.location(fields).map(|()| self.repeat_location())?,
            function::SAME_LOCATION => self.repeat_location(),
            function::BUNDLE => calls::bundle(self, &mut fields)?,
            function::LABEL_USERS => self.progress.has_label_users = true,
            function::DEBUG_VALUE..=function::DEBUG_DECLARE_VALUE => calls::debug_record(self, code, &mut fields)?,
            _ => {
                self.buffers.operands.clear();
                self.buffers.blocks.clear();
                let data = instruction(self, code, &mut fields)?;
                let inst = (data.op != Op::Removed).then(|| self.insert(data, &fields)).transpose()?;
                self.buffers.insts.push(inst);
            }
        }
        Ok(())
    }

    #[inline]
    fn insert(&mut self, data: InstData, fields: &Fields) -> Result<Inst> {
        let block = *fields.entry(self.f.blocks(), self.progress.block as u64, "block")?;
        let (at, origin) = (Position::End(block), Origin { place: fields.place, location: None.into() });
        let may_be_used = data.ty != Type::VOID && !self.buffers.forward.is_empty();
        let used = if may_be_used { self.buffers.forward.remove(&self.values.next_id()) } else { None };
        let inst = match used {
            None => self.f.insert(at, data, &self.buffers.operands, origin),
            Some(slot) => {
                let inst = slot.value.inst().filter(|_| slot.ty == data.ty).ok_or_else(|| mistyped(fields))?;
                self.f.fill(inst, at, data, &self.buffers.operands, origin);
                inst
            }
        };
        if data.ty != Type::VOID {
            self.values.inner.push(Slot::new(data.ty, inst.into()));
        }
        if self.progress.placed_records < self.f.debug_records.len() {
            self.place_records(inst);
        }
        if data.op == Op::Phi {
            self.f.set_phi_blocks(inst, &self.buffers.blocks);
        } else if data.op.is_terminator() {
            self.f.set_successors(block, &self.buffers.blocks);
            self.progress.block += 1;
        }
        Ok(inst)
    }

    /// Puts the records that were calls before `inst`. One that never got a location is dropped.
    fn place_records(&mut self, inst: Inst) {
        let records = &mut self.f.debug_records;
        let waiting = records.split_off(self.progress.placed_records);
        let complete = waiting.into_iter().filter(|record| record.operands.len() == record.kind.operand_count());
        records.extend(complete.map(|record| DebugRecord { before: inst, ..record }));
        self.progress.placed_records = records.len();
    }

    pub fn last_inst(&self) -> Option<Inst> {
        self.buffers.insts.last().copied().flatten()
    }

    /// Makes the node of a location, as if from a record of metadata.
    fn location(&mut self, mut fields: Fields) -> Result<()> {
        let mut record: [u64; 8] = std::array::from_fn(|index| if index == 0 { 0 } else { fields.optional() });
        // Only here is the id of the scope one too many.
        record[3] = record[3].wrapping_sub(1);
        let known = self.buffers.locations.get(&record).copied();
        let new = || {
            let fields = Fields::new(&record, fields.place);
            let node = self.module.tables.debug_info.node(self.m, &self.items, metadata_code::LOCATION, fields);
            node.map(|node| *self.buffers.locations.entry(record).or_insert(self.m.nodes.add(node)))
        };
        self.progress.location = Some(known.map_or_else(new, Ok)?);
        Ok(())
    }

    fn repeat_location(&mut self) {
        let Some(location) = self.progress.location else { return };
        if let Some(inst) = self.last_inst() {
            self.f.set_origin(inst, Origin { location: location.into(), ..self.f.origin(inst) });
        } else if let Some(record) = self.f.debug_records[self.progress.placed_records..].last_mut()
            && record.operands.len() < record.kind.operand_count()
        {
            record.operands.push(RecordOperand::Metadata(Metadata::Node(location)));
        }
    }

    fn attachments(&mut self, mut fields: Fields) -> Result<()> {
        // The function's own have an even length. See `preview`.
        if fields.rest().len().is_multiple_of(2) {
            return Ok(());
        }
        let Some(inst) = *fields.index(&self.buffers.insts, "instruction")? else { return Ok(()) };
        self.f[inst].attachments = match self.memo.attachments.get(fields.rest()) {
            Some(&known) => known,
            None => {
                let new = self.m.attachments(&self.items.attachments(&self.module.tables.kinds, fields)?);
                if fields.rest().iter().skip(1).step_by(2).all(|&id| id < self.items.outer.len() as u64) {
                    self.memo.attachments.insert(fields.rest().into(), new);
                }
                new
            }
        };
        Ok(())
    }

    fn names(&mut self, span: Span) -> Result<()> {
        const OF_BLOCK: u64 = 2;
        span.records(&self.module.tables.info, |code, mut fields| {
            let id = fields.number()?;
            let name = Some(fields.bytes())
                .filter(|name| !name.is_empty() && !name.contains(&0))
                .map(|name| self.m.name(&name));
            if code == OF_BLOCK {
                let block = *fields.entry(self.f.blocks(), id, "block")?;
                self.f.block_names[block] = name;
            } else if let Some(inst) = self.values.get(id).and_then(|slot| slot.value.inst()) {
                self.f.inst_names[inst] = name;
            }
            Ok(())
        })
    }

    /// The value with this id, which must have type `ty`.
    #[inline]
    pub fn value(&mut self, id: u32, ty: Type, fields: &Fields) -> Result<Value> {
        let slot = match self.values.get(id.into()) {
            Some(&slot) => slot,
            None => self.forward(id, ty),
        };
        if slot.ty == ty { Ok(slot.value) } else { Err(mistyped(fields)) }
    }

    #[inline(never)]
    fn forward(&mut self, id: u32, ty: Type) -> Slot {
        *self.buffers.forward.entry(id).or_insert_with(|| Slot::new(ty, self.f.reserve(ty).into()))
    }

    /// Most ids are written as the distance back from the next one.
    #[inline]
    pub fn relative_id(&self, fields: &mut Fields) -> Result<u32> {
        Ok(self.values.next_id().wrapping_sub(fields.number()? as u32))
    }

    /// A value, with its type after it if it is not defined yet.
    #[inline]
    pub fn typed_value(&mut self, fields: &mut Fields) -> Result<(Type, Value)> {
        let id = self.relative_id(fields)?;
        if let Some(slot) = self.values.get(id.into()) {
            return Ok((slot.ty, slot.value));
        }
        let ty = self.module.tables.types.value(fields)?;
        Ok((ty, self.value(id, ty, fields)?))
    }

    /// Adds such a value to the operands.
    #[inline]
    pub fn typed_operand(&mut self, fields: &mut Fields) -> Result<Type> {
        let (ty, value) = self.typed_value(fields)?;
        self.buffers.operands.push(value);
        Ok(ty)
    }

    /// Adds a value whose type is known to the operands.
    #[inline]
    pub fn operand(&mut self, ty: Type, fields: &mut Fields) -> Result<()> {
        let id = self.relative_id(fields)?;
        self.operand_with_id(id, ty, fields)
    }

    #[inline]
    pub fn operand_with_id(&mut self, id: u32, ty: Type, fields: &Fields) -> Result<()> {
        let value = self.value(id, ty, fields)?;
        self.buffers.operands.push(value);
        Ok(())
    }

    /// Adds a block to the blocks.
    #[inline]
    pub fn block(&mut self, fields: &mut Fields) -> Result<()> {
        self.buffers.blocks.push(*fields.index(self.f.blocks(), "block")?);
        Ok(())
    }
}

#[cold]
fn mistyped(fields: &Fields) -> Box<Diagnostic> {
    fields.corrupt("a value does not have the type that its use needs")
}
