//! From allocated machine IR to bytes: one walk over the blocks in their order, then the sizing of jumps.

mod assembler;
mod encode;
mod stack;
#[cfg(test)]
mod tests;

use std::hint::select_unpredictable;

use cranelift_entity::EntityRef;

use self::assembler::{Assembler, LOOP_ALIGN, Label};
use self::encode::{encode, is_load_or_store, load_or_store};
use self::stack::Stack;
use crate::frame::Frame;
use crate::mir::*;
use crate::unwind::UnwindRow;
use crate::{CallSite, Compiled, FrameAddress, Procedure, Relocation};

#[derive(Default)]
pub(crate) struct Buffers {
    assembler: Assembler,
    /// Each jump table in use, and the block that jumps through it.
    tables: Vec<(u32, Block)>,
    rows: Vec<UnwindRow>,
}

impl Buffers {
    /// Where a block is in the function that was emitted last.
    pub(crate) fn block_offset(&self, block: Block) -> u32 {
        self.assembler.block_offset(block)
    }
}

pub(crate) fn emit(function: &Function, frame: &Frame, locates: bool, buffers: &mut Buffers) -> Compiled {
    buffers.assembler.reset(function.mode(), function.blocks.len());
    buffers.tables.clear();
    buffers.rows.clear();
    let mut emitter = Emitter {
        function,
        frame,
        out: &mut buffers.assembler,
        tables: &mut buffers.tables,
        stack: Stack::new(function, frame, &mut buffers.rows),
        compiled: Compiled { align: 1, call_sites: Vec::with_capacity(function.calls.len()), ..Compiled::default() },
        depth: 0,
        framed: false,
        tag: locates.then_some(0),
    };
    for (position, &block) in function.order.iter().enumerate() {
        emitter.enter(block, position == 0);
        emitter.block(block, function.order.get(position + 1).copied());
    }
    emitter.finish()
}

struct Emitter<'a> {
    function: &'a Function,
    frame: &'a Frame,
    out: &'a mut Assembler,
    tables: &'a mut Vec<(u32, Block)>,
    stack: Stack<'a>,
    /// With draft offsets, and with the number of a block for each landing.
    compiled: Compiled,
    depth: i32,
    /// Whether the prologue has run.
    framed: bool,
    /// The last that was noted. `None` if none is to be.
    tag: Option<u32>,
}

impl Emitter<'_> {
    fn enter(&mut self, block: Block, is_entry: bool) {
        let data = &self.function.blocks[block];
        if data.aligned {
            self.out.align_loop();
            self.compiled.align = LOOP_ALIGN;
        }
        self.out.bind(block);
        let start = self.out.offset();
        self.depth = data.depth;
        self.framed = !data.frameless;
        match data.entry {
            Entry::Normal if is_entry && self.framed => {
                self.stack.prologue(self.out);
                self.compiled.prologue_end = self.out.offset();
            }
            Entry::Normal => self.stack.enter_block(self.out, self.framed, self.depth),
            Entry::Funclet => self.stack.funclet_prologue(self.out),
            Entry::Resumed if self.function.is_dispatch(block) => {}
            Entry::Resumed => self.stack.resume(self.out, data),
        }
        if self.function.convention.windows && (is_entry || data.entry == Entry::Funclet) {
            let prologue = self.stack.steps.iter().map(|&(end, step)| (end - start, step)).collect();
            self.compiled.procedures.push(Procedure {
                funclet: (!is_entry).then_some(block),
                code: start..0,
                prologue,
            });
        }
    }

    fn block(&mut self, block: Block, next: Option<Block>) {
        for inst in self.function.block_insts(block) {
            if self.tag.is_some_and(|tag| inst.tag != tag && inst.tag != 0) {
                self.note_tag(inst.tag);
            }
            if self.try_load_or_store(inst) {
                continue;
            }
            let resolved;
            let inst = match self.place_in_frame(inst.anchor) {
                None => inst,
                Some(place) => {
                    debug_assert!(inst.uses[1].is_none(), "a frame anchor stands for the base register");
                    let ([a, _, index], displacement) = (inst.uses, inst.displacement.wrapping_add(place.offset));
                    resolved = Inst { anchor: Anchor::None, uses: [a, place.base, index], displacement, ..*inst };
                    &resolved
                }
            };
            if inst.op == Op::Copy || !matches!(inst.op.info().encoding, Encoding::Pseudo) {
                encode(self.out, inst);
            } else if inst.op.has(Traits::ENDS) {
                self.terminator(inst, block, next);
            } else {
                self.pseudo(inst);
            }
        }
    }

    /// Emits a move to or from a slot or what a register points to. Returns whether this is one.
    #[inline(always)]
    fn try_load_or_store(&mut self, inst: &Inst) -> bool {
        let slot = inst.anchor.slot();
        let is_based = matches!(inst.anchor, Anchor::None) & inst.uses[1].is_some();
        if !(is_load_or_store(inst) & (is_based | slot.is_some())) {
            return false;
        }
        let in_frame = self.frame.slot(slot.unwrap_or(Slot::new(0)), self.depth);
        let (base, offset) = select_unpredictable(is_based, (inst.uses[1], 0), (in_frame.base, in_frame.offset));
        load_or_store(self.out, inst, base, inst.displacement.wrapping_add(offset));
        true
    }

    fn note_tag(&mut self, tag: u32) {
        self.tag = Some(tag);
        let offset = self.out.offset();
        self.compiled.tags.pop_if(|row| row.0 == offset);
        self.compiled.tags.push((offset, tag));
    }

    #[inline(always)]
    fn place_in_frame(&self, anchor: Anchor) -> Option<FrameAddress> {
        match anchor {
            Anchor::None => None,
            Anchor::Incoming if !self.framed => Some(FrameAddress { base: Reg::RSP, offset: self.frame.word as i32 }),
            _ => self.frame.locate(anchor, self.depth),
        }
    }

    fn pseudo(&mut self, inst: &Inst) {
        let word = self.frame.word as i32;
        match inst.op {
            Op::Call => self.call(inst, None),
            Op::Push => {
                encode(self.out, inst);
                self.stack.moved(self.out, word);
            }
            Op::AdjustStack => self.stack.adjust(self.out, inst.imm),
            Op::SetStack => {
                encode(self.out, &Inst::unary(Op::Mov, self.function.mode().word(), Reg::RSP, inst.uses[1]))
            }
            Op::Alloca => self.stack.alloca(self.out, inst.dst, inst.imm as u32, self.depth),
            Op::Prologue => {
                self.stack.prologue(self.out);
                self.framed = true;
            }
            Op::PicBase => {
                self.out.extend(&[0xe8, 0, 0, 0, 0]);
                self.stack.moved(self.out, word);
                encode(self.out, &Inst::define(Op::Pop, Size::B32, inst.dst));
                self.stack.moved(self.out, -word);
                self.out.extend(&[0x81, 0xc0 | inst.dst.number()]);
                // The register holds the address of the `pop`, three bytes before this field.
                self.out.relocate(Symbol::GLOBAL_OFFSET_TABLE, RelocKind::GotBase, 3);
            }
            _ => unreachable!("{inst:?} is not a pseudo-instruction"),
        }
        self.depth = self.function.depth_after(inst, self.depth);
    }

    fn terminator(&mut self, inst: &Inst, block: Block, next: Option<Block>) {
        let edges = self.function.successors(block);
        match inst.op {
            Op::Jump => {
                let is_bare = self.function.block_insts(block).len() == 1 && Some(edges[0].target) != next;
                if is_bare && self.function.convention.is_win64() {
                    // Wine's unwinder follows jumps in search of an epilogue, and would never leave an empty loop.
                    self.out.byte(0x90);
                }
                self.go_to(edges[0].target, next);
            }
            Op::Branch => self.branch(inst.cond, &edges[0], &edges[1], next),
            Op::Invoke => {
                self.call(inst, Some(edges[1].target));
                self.go_to(edges[0].target, next);
            }
            Op::JumpTable => {
                self.tables.push((inst.imm as u32, block));
                encode(self.out, inst);
            }
            Op::JumpIndirect => encode(self.out, inst),
            Op::Return => match (self.leave(block, RegSet::EMPTY), self.function.convention.callee_pops) {
                (true, _) | (_, 0) => self.out.byte(0xc3),
                (_, pops) => self.return_and_pop(pops),
            },
            Op::TailCall => {
                self.leave(block, self.function.call_of(inst).arguments);
                self.transfer(inst, 0xe9);
            }
            _ if self.function.is_dispatch(block) => {}
            // Windows finds a caller by its return address, which must therefore be inside it.
            _ if self.function.convention.windows => self.out.byte(0xcc),
            _ if self.follows_call() && self.function.block_insts(block).len() > 1 => {}
            _ => encode(self.out, &Inst::new(Op::Ud2, Size::B32)),
        }
    }

    fn follows_call(&self) -> bool {
        self.compiled.call_sites.last().is_some_and(|site| site.end == self.out.offset())
    }

    /// Emits the epilogue. Returns whether it is a funclet's.
    fn leave(&mut self, block: Block, passes: RegSet) -> bool {
        if self.frame.plan.has_handlers && self.follows_call() {
            // Win64 runs no handler for a frame whose return address is in its epilogue.
            self.out.byte(0x90);
        }
        let in_funclet = self.function.blocks[block].funclet.is_some();
        if in_funclet {
            self.stack.funclet_epilogue(self.out, self.depth);
        } else if self.framed {
            self.stack.epilogue(self.out, self.depth, passes);
        }
        in_funclet
    }

    fn return_and_pop(&mut self, bytes: u32) {
        if let Ok(bytes) = u16::try_from(bytes) {
            self.out.byte(0xc2);
            return self.out.extend(&bytes.to_le_bytes());
        }
        // No convention that pops returns a value in `rcx`.
        let word = self.function.mode().word();
        encode(self.out, &Inst::define(Op::Pop, word, Reg::RCX));
        encode(self.out, &Inst::binary(Op::Add, word, Reg::RSP, Reg::RSP, bytes as i32));
        encode(self.out, &Inst::consume(Op::Push, word, Reg::RCX));
        self.out.byte(0xc3);
    }

    fn go_to(&mut self, target: Block, next: Option<Block>) {
        if Some(target) != next {
            self.out.jump(None, target);
        }
    }

    fn branch(&mut self, cond: Cond, taken: &Edge, otherwise: &Edge, next: Option<Block>) {
        let is_unlikely = taken.frequency < otherwise.frequency;
        let (taken, otherwise) = (taken.target, otherwise.target);
        let invert = match cond {
            Cond::EqualAndNoParity => true,
            Cond::NotEqualOrParity => false,
            _ => Some(taken) == next || (is_unlikely && Some(otherwise) != next),
        };
        let (cond, taken, otherwise) =
            if invert { (cond.negated(), otherwise, taken) } else { (cond, taken, otherwise) };
        if cond != Cond::NotEqualOrParity {
            self.out.jump(Some(cond), taken);
        } else if Some(taken) == next {
            self.out.jump(Some(Cond::NotEqual), taken);
            return self.out.jump(Some(Cond::NoParity), otherwise);
        } else {
            self.out.jump(Some(Cond::NotEqual), taken);
            self.out.jump(Some(Cond::Parity), taken);
        }
        self.go_to(otherwise, next);
    }

    fn call(&mut self, inst: &Inst, landing: Option<Block>) {
        let (call, start) = (self.function.call_of(inst), self.out.offset());
        match (call.resolver, inst.anchor) {
            (Some(resolver), Anchor::Symbol(variable, kind)) => self.resolve_thread_local(variable, kind, resolver),
            _ => self.transfer(inst, 0xe8),
        }
        self.compiled.call_sites.push(CallSite {
            call: CallId::new(inst.imm as usize),
            start,
            end: self.out.offset(),
            landing: landing.map(Block::as_u32),
            depth: self.depth,
        });
        self.stack.moved(self.out, -(call.callee_pops as i32));
    }

    /// A call or a jump to another function.
    fn transfer(&mut self, inst: &Inst, direct_opcode: u8) {
        if let (Form::Imm, Anchor::Symbol(symbol, kind)) = (inst.form, inst.anchor) {
            self.out.byte(direct_opcode);
            self.out.relocate(symbol, kind, -4);
        } else {
            encode(self.out, inst);
        }
    }

    /// The linker rewrites these sequences, so they must be exactly the ABI's, padding prefixes and all.
    fn resolve_thread_local(&mut self, variable: Symbol, kind: RelocKind, resolver: Symbol) {
        let (lea, addend, call): (&[u8], _, &[u8]) = match (self.function.mode(), kind) {
            (Mode::X64, RelocKind::GeneralDynamic) => (&[0x66, 0x48, 0x8d, 0x3d], -4, &[0x66, 0x66, 0x48, 0xe8]),
            (Mode::X64, _) => (&[0x48, 0x8d, 0x3d], -4, &[0xe8]),
            (Mode::I686, RelocKind::GeneralDynamic) => (&[0x8d, 0x04, 0x1d], 0, &[0xe8]),
            (Mode::I686, _) => (&[0x8d, 0x83], 0, &[0xe8]),
        };
        self.out.extend(lea);
        self.out.relocate(variable, kind, addend);
        self.out.extend(call);
        self.out.relocate(resolver, RelocKind::Plt, -4);
    }

    fn finish(mut self) -> Compiled {
        let mut compiled = std::mem::take(&mut self.compiled);
        compiled.bytes = self.out.finish(4 * self.function.table_entries.len() + 3);
        compiled.code_size = compiled.bytes.len() as u32;
        compiled.relocations = self.out.relocations.clone();
        compiled.unwind = self.stack.rows.clone();
        compiled.frame = self.frame.layout(self.function);

        let out = &*self.out;
        out.finalize(compiled.relocations.iter_mut().map(|relocation| &mut relocation.offset));
        out.finalize(compiled.unwind.iter_mut().map(|row| &mut row.offset));
        out.finalize(compiled.tags.iter_mut().map(|row| &mut row.0));
        out.finalize(compiled.call_sites.iter_mut().flat_map(|site| [&mut site.start, &mut site.end]));
        out.finalize(compiled.procedures.iter_mut().map(|procedure| &mut procedure.code.start));
        compiled.tags.pop_if(|row| row.0 == compiled.code_size);
        for landing in compiled.call_sites.iter_mut().filter_map(|site| site.landing.as_mut()) {
            *landing = out.block_offset(Block::from_u32(*landing));
        }
        let mut end = compiled.code_size;
        for procedure in compiled.procedures.iter_mut().rev() {
            procedure.code.end = std::mem::replace(&mut end, procedure.code.start);
        }
        let labelled =
            self.function.blocks.iter().filter(|(_, data)| data.address_taken || data.entry != Entry::Normal);
        compiled.labels = labelled.map(|(block, _)| (block, self.address_of(block))).collect();
        if !self.out.references.is_empty() {
            let tables = self.append_tables(&mut compiled);
            self.fill_references(&tables, &mut compiled);
        }
        compiled
    }

    fn address_of(&self, block: Block) -> u32 {
        self.out.block_offset(self.function.blocks[block].stand_in.unwrap_or(block))
    }

    /// Returns the offset of each table. Copies of one jump share their table.
    fn append_tables(&self, compiled: &mut Compiled) -> Vec<u32> {
        let mut offsets = vec![0; self.function.tables.len()];
        for &(table, block) in self.tables.iter() {
            if offsets[table as usize] != 0 {
                continue;
            }
            compiled.align = compiled.align.max(4);
            let start = compiled.bytes.len().next_multiple_of(4);
            compiled.bytes.resize(start, 0xcc);
            offsets[table as usize] = start as u32;
            let edges = self.function.successors(block);
            for &entry in &self.function.table_entries[self.function.tables[table as usize].range()] {
                let distance = self.out.block_offset(edges[entry as usize].target).wrapping_sub(start as u32);
                compiled.bytes.extend(distance.to_le_bytes());
            }
        }
        offsets
    }

    fn fill_references(&mut self, tables: &[u32], compiled: &mut Compiled) {
        let mut references = std::mem::take(&mut self.out.references);
        self.out.finalize(references.iter_mut().map(|reference| &mut reference.offset));
        for reference in &references {
            let target = match reference.label {
                Label::Block(block) => self.address_of(block),
                Label::Table(table) => tables[table as usize],
            };
            let (offset, kind, addend) = (reference.offset, reference.kind, reference.addend + target as i32);
            if kind == RelocKind::Relative {
                compiled.bytes[offset as usize..][..4].copy_from_slice(&(addend - offset as i32).to_le_bytes());
            } else {
                compiled.relocations.push(Relocation { offset, kind, symbol: Symbol::THIS_FUNCTION, addend });
            }
        }
        compiled.relocations.sort_by_key(|relocation| relocation.offset);
        self.out.references = references;
    }
}
