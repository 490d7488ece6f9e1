//! How a selector fills a function: begin a block, emit its instructions, and end it with a terminator.
//!
//! ```
//! use landfall_x86::*;
//!
//! let mut f = Function::new(Convention::c(Mode::X64, false));
//! let [x, y, sum] = [(); 3].map(|_| f.new_reg(Class::Gpr32));
//! let entry = f.new_block();
//! f.begin(entry);
//! f.receive(&[(Reg::RDI, x), (Reg::RSI, y)]);
//! f.emit(Inst::binary(Op::Add, Size::B32, sum, x, y));
//! f.ret(&[(Reg::RAX, sum)]);
//! ```

use super::*;

/// A physical register, and the virtual one that it is given or gives.
pub type Binding = (Reg, Reg);

#[derive(Clone, Copy, Debug)]
pub enum Callee {
    /// `Relative` or `Plt`.
    Direct(Symbol, RelocKind),
    Reg(Reg),
    Mem(Address),
    /// ELF's sequence for a `GeneralDynamic` or `LocalDynamic` variable, which calls `resolver` and gives an address
    /// in `rax`. On i686 pass the GOT in `ebx`.
    Tls {
        variable: Symbol,
        kind: RelocKind,
        resolver: Symbol,
    },
}

/// A call. Its stack arguments have been stored or pushed already.
#[derive(Clone, Copy, Debug)]
pub struct Call<'a> {
    pub callee: Callee,
    pub arguments: &'a [Binding],
    pub results: &'a [Binding],
    /// What the callee preserves, results aside.
    pub callee_saved: RegSet,
    /// The depth of the stack falls by this much when the call returns, though not when it unwinds.
    pub callee_pops: u32,
    /// A table speaks of this very call, so it is never merged with another.
    pub is_described: bool,
    /// Where the call unwinds to. Such a call ends its block, and emission goes on in a new one like it.
    pub unwind: Option<Edge>,
}

impl Call<'_> {
    pub fn new(callee: Callee, callee_saved: RegSet) -> Self {
        Call { callee, arguments: &[], results: &[], callee_saved, callee_pops: 0, is_described: false, unwind: None }
    }
}

impl Function {
    #[inline]
    pub fn new_reg(&mut self, class: Class) -> Reg {
        self.classes.push(class);
        Reg(self.classes.len() as u32 - 1)
    }

    /// A block that is never begun is ignored, so long as no edge reaches it.
    pub fn new_block(&mut self) -> Block {
        self.blocks.push(BlockData::default())
    }

    /// A block with the funclet and coldness of the current one, and the depth of the stack at this point.
    pub fn new_block_here(&mut self) -> Block {
        let current = &self.blocks[self.current_block()];
        let since = &self.insts[current.insts.start as usize..];
        let depth = since.iter().fold(current.depth, |depth, inst| self.depth_after(inst, depth));
        self.blocks.push(BlockData { cold: current.cold, funclet: current.funclet, depth, ..BlockData::default() })
    }

    pub fn new_slot(&mut self, size: u32, align: u32) -> Slot {
        self.slots.push(SlotData { size, align, topmost: false })
    }

    pub fn set_params(&mut self, block: Block, params: &[Reg]) {
        self.blocks[block].params = Span::append(&mut self.lists, params);
    }

    /// An edge, for one use. `args` are virtual registers, or `NONE` for undefined values.
    pub fn edge(&mut self, target: Block, args: &[Reg]) -> Edge {
        Edge { target, weight: 0, frequency: 0.0, args: Span::append(&mut self.lists, args) }
    }

    /// Starts to fill a block. Without optimization, blocks are laid out in the order in which they were begun.
    pub fn begin(&mut self, block: Block) {
        self.blocks[block].insts.start = self.insts.len() as u32;
        self.moves_stack |= self.blocks[block].depth != 0;
        self.order.push(block);
    }

    pub fn current_block(&self) -> Block {
        *self.order.last().expect("a block has been begun")
    }

    /// The instructions of the current block so far.
    pub fn emitted(&self) -> &[Inst] {
        &self.insts[self.blocks[self.current_block()].insts.start as usize..]
    }

    #[inline]
    pub fn emit(&mut self, inst: Inst) {
        self.dynamic_stack |= matches!(inst.op, Op::Alloca | Op::SetStack);
        self.moves_stack |= matches!(inst.op, Op::Push | Op::AdjustStack);
        self.insts.push(Inst { tag: self.tag, ..inst });
    }

    /// Takes values that arrive in physical registers: arguments, or the exception and selector at a landing pad. It
    /// must come first in its block.
    pub fn receive(&mut self, values: &[Binding]) {
        let block = self.current_block();
        self.blocks[block].live_in |= physical(values);
        self.copy_out(values);
    }

    /// Emits an operation with implicit registers. `inputs` must bind all that it reads, and `outputs` those that are
    /// wanted of what it writes.
    pub fn emit_fixed(&mut self, inst: Inst, inputs: &[Binding], outputs: &[Binding]) {
        self.copy_in(inputs);
        self.emit(inst);
        self.copy_out(outputs);
    }

    /// A shift or rotation, by an immediate or by any register.
    pub fn shift(&mut self, op: Op, size: Size, dst: Reg, a: Reg, count: impl Into<Operand>) {
        match count.into() {
            Operand::Reg(count) => self.emit_fixed(Inst::binary(op, size, dst, a, Reg::RCX), &[(Reg::RCX, count)], &[]),
            count => self.emit(Inst::binary(op, size, dst, a, count)),
        }
    }

    /// `Div` or `Idiv` of a dividend of the divisor's size. Bind `RAX` for the quotient and `RDX` for the remainder.
    pub fn divide(&mut self, op: Op, size: Size, dividend: Reg, divisor: impl Into<Operand>, outputs: &[Binding]) {
        self.copy_in(&[(Reg::RAX, dividend)]);
        self.emit(if op == Op::Idiv { Inst::new(Op::SignToDx, size) } else { Inst::constant(size, Reg::RDX, 0) });
        self.emit_fixed(Inst::consume(op, size, divisor), &[], outputs);
    }

    pub fn call(&mut self, call: &Call) -> CallId {
        let (id, inst) = self.prepare_call(if call.unwind.is_some() { Op::Invoke } else { Op::Call }, call);
        if let Some(unwind) = call.unwind {
            let next = self.new_block_here();
            self.blocks[next].depth -= call.callee_pops as i32;
            let normal = self.edge(next, &[]);
            self.end(inst, &[normal, unwind]);
            self.begin(next);
            self.receive(call.results);
        } else {
            self.emit_fixed(inst, &[], call.results);
        }
        id
    }

    /// Tears down the frame and jumps to the callee, whose stack arguments have been stored over the incoming ones.
    /// An indirect callee must be a physical register that is bound among the arguments and is not callee-saved.
    pub fn tail_call(&mut self, callee: Callee, arguments: &[Binding]) {
        let (_, inst) = self.prepare_call(Op::TailCall, &Call { arguments, ..Call::new(callee, RegSet::ALL) });
        self.end(inst, &[]);
    }

    pub fn ret(&mut self, values: &[Binding]) {
        self.copy_in(values);
        self.returned |= physical(values);
        self.end(Inst::new(Op::Return, Size::B32).with_imm(physical(values).0 as i32), &[]);
    }

    /// Returns from a funclet to the runtime, which goes on at one of `successors`: the continuation of a `catchret`,
    /// or the handlers that a cleanup unwinds to.
    pub fn funclet_ret(&mut self, values: &[Binding], successors: &[Edge]) {
        self.copy_in(values);
        self.end(Inst::new(Op::Return, Size::B32).with_imm(physical(values).0 as i32), successors);
    }

    pub fn jump(&mut self, edge: Edge) {
        self.end(Inst::new(Op::Jump, Size::B32), &[edge]);
    }

    pub fn branch(&mut self, cond: Cond, taken: Edge, otherwise: Edge) {
        self.end(Inst::new(Op::Branch, Size::B32).with_cond(cond), &[taken, otherwise]);
    }

    /// Takes `edges[entries[index]]`. `index` is read at the size of a pointer and must be in range. `pic_base` is
    /// the result of `PicBase` for position-independent i686 code, and otherwise `NONE`.
    pub fn jump_table(&mut self, index: Reg, pic_base: Reg, edges: &[Edge], entries: &[u32]) {
        let id = self.tables.len() as u32;
        self.tables.push(Span::append(&mut self.table_entries, entries));
        let (word, class) = (self.mode().word(), self.mode().word_class());
        let (table, target) = (self.new_reg(class), self.new_reg(class));
        self.emit(Inst::unary(
            Op::Lea,
            word,
            table,
            Address { base: pic_base, ..Address::anchored(Anchor::Table(id)) },
        ));
        // Entries are relative to the table, so that they need no relocations.
        let entry = Address::base(table).indexed(index, 2);
        if self.mode() == Mode::X64 {
            let distance = self.new_reg(class);
            self.emit(Inst::unary(Op::Movsx32, word, distance, entry));
            self.emit(Inst::binary(Op::Add, word, target, distance, table));
        } else {
            self.emit(Inst::binary(Op::Add, word, target, table, entry));
        }
        self.end(Inst::consume(Op::JumpTable, word, target).with_imm(id as i32), edges);
    }

    /// Jumps to the address of one of the edges' targets, which are distinct. The code is best when a function has
    /// only one such jump; it is duplicated after allocation.
    pub fn jump_indirect(&mut self, target: impl Into<Operand>, edges: &[Edge]) {
        self.indirect_jumps += 1;
        self.end(Inst::consume(Op::JumpIndirect, self.mode().word(), target), edges);
    }

    /// Ends a block that has no code and only tells where the Windows runtime may go next, as a `catchswitch` does.
    pub fn dispatch(&mut self, handlers: &[Edge]) {
        self.end(Inst::new(Op::Unreachable, Size::B32), handlers);
    }

    pub fn unreachable(&mut self) {
        self.end(Inst::new(Op::Unreachable, Size::B32), &[]);
    }

    /// The depth of the stack after `inst`, given that before it.
    #[inline]
    pub(crate) fn depth_after(&self, inst: &Inst, depth: i32) -> i32 {
        match inst.op {
            Op::Push => depth + self.mode().word().bytes() as i32,
            Op::AdjustStack => depth + inst.imm,
            Op::SetStack => inst.imm,
            Op::Call | Op::Invoke => depth - self.call_of(inst).callee_pops as i32,
            _ => depth,
        }
    }

    /// The id that the next call will get.
    pub fn next_call(&self) -> CallId {
        self.calls.next_key()
    }

    fn prepare_call(&mut self, op: Op, call: &Call) -> (CallId, Inst) {
        let word = self.mode().word();
        let direct = |symbol, kind| Inst { anchor: Anchor::Symbol(symbol, kind), ..Inst::consume(op, word, 0) };
        let (inst, resolver) = match call.callee {
            Callee::Direct(symbol, kind) => (direct(symbol, kind), None),
            Callee::Reg(reg) => (Inst::consume(op, word, reg), None),
            Callee::Mem(address) => (Inst::consume(op, word, address), None),
            Callee::Tls { variable, kind, resolver } => (direct(variable, kind), Some(resolver)),
        };
        self.moves_stack |= call.callee_pops != 0;
        self.copy_in(call.arguments);
        let mut kept = call.callee_saved;
        if op == Op::Invoke {
            // An unwinder restores only what the C convention keeps, whatever the callee promises.
            kept = kept & Convention::c(self.mode(), self.convention.windows).callee_saved;
        }
        // A callee that ends in a tail call cannot give back the registers of its arguments, whatever it promises.
        kept -= physical(call.arguments);
        let id = self.calls.push(CallData {
            arguments: physical(call.arguments),
            results: physical(call.results),
            clobbers: (self.mode().registers() - kept) | physical(call.results),
            callee_pops: call.callee_pops,
            is_described: call.is_described,
            resolver,
        });
        (id, inst.with_imm(id.as_u32() as i32))
    }

    #[inline(always)]
    fn end(&mut self, terminator: Inst, edges: &[Edge]) {
        self.emit(terminator);
        let block = self.current_block();
        self.blocks[block].insts.end = self.insts.len() as u32;
        self.blocks[block].edges = Span::append(&mut self.edges, edges);
    }

    fn copy_in(&mut self, values: &[Binding]) {
        for &(physical, value) in values {
            self.emit(Inst::copy(physical, value));
        }
    }

    fn copy_out(&mut self, values: &[Binding]) {
        for &(physical, value) in values {
            self.emit(Inst::copy(value, physical));
        }
    }
}

fn physical(bindings: &[Binding]) -> RegSet {
    bindings.iter().map(|binding| binding.0).collect()
}
