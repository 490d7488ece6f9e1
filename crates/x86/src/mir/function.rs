//! A function: its instructions in one vector, and its blocks, edges, calls and slots in tables beside it.

use std::ops::Range;

use cranelift_entity::{PrimaryMap, entity_impl};

use super::{Class, Inst, Mode, Op, Reg, RegSet, Symbol, Traits};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Block(u32);
entity_impl!(Block, "b");

/// Memory in the frame.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Slot(u32);
entity_impl!(Slot, "slot");

/// A call, numbered in the order of selection.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct CallId(u32);
entity_impl!(CallId, "call");

/// A run of entries in one of a function's vectors.
#[derive(Clone, Copy, PartialEq, Eq, Debug, Default)]
pub(crate) struct Span {
    pub start: u32,
    pub end: u32,
}

impl Span {
    pub fn new(start: usize, end: usize) -> Span {
        Span { start: start as u32, end: end as u32 }
    }

    /// Appends `items` to `pool`, and returns where they went.
    #[inline(always)]
    pub fn append<T: Copy>(pool: &mut Vec<T>, items: &[T]) -> Span {
        // Few lists are long enough to be worth a call of `memcpy`.
        match *items {
            [] => {}
            [only] => pool.push(only),
            _ => pool.extend_from_slice(items),
        }
        Span::new(pool.len() - items.len(), pool.len())
    }

    pub fn len(self) -> u32 {
        self.end - self.start
    }

    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

/// How control enters a block.
#[derive(Clone, Copy, PartialEq, Eq, Debug, Default)]
pub enum Entry {
    /// By edges that the allocator may put code on. That includes the edge to an Itanium landing pad, since each call
    /// site is told its own landing offset.
    #[default]
    Normal,
    /// From the Windows runtime, as the start of a funclet. No register survives, and the block has no parameters. On
    /// i686, here and at a resumption, `ebp` must point to a copy of the frame pointer.
    Funclet,
    /// From the Windows runtime, which resumes here after a `catchret` or for an `__except` body. No register
    /// survives, and the block has no parameters.
    Resumed,
}

#[derive(Clone, Debug, Default)]
pub struct BlockData {
    /// Known to run rarely. Blocks that are reached only by unwinding, or lead only to `Unreachable`, need no mark.
    pub cold: bool,
    /// Its address is used outside the function's code, so it must have an offset even if no edge reaches it.
    pub address_taken: bool,
    /// The depth of the stack on entry.
    pub depth: i32,
    pub entry: Entry,
    /// The first block of the funclet that this block belongs to.
    pub funclet: Option<Block>,
    pub(crate) insts: Span,
    pub(crate) params: Span,
    pub(crate) edges: Span,
    /// Physical registers that hold something on entry.
    pub(crate) live_in: RegSet,
    /// The block on the edge of the indirect jump to this one, whose address serves as this one's.
    pub(crate) stand_in: Option<Block>,
    /// How often it runs for each call of the function. Only estimated when optimizing.
    pub(crate) frequency: f32,
    /// It begins a loop, and is worth padding before.
    pub(crate) aligned: bool,
    /// It is entered before the prologue has run.
    pub(crate) frameless: bool,
}

/// An edge to a block, with the values of its parameters. [`Function::edge`] makes one.
#[derive(Clone, Copy, Debug)]
pub struct Edge {
    pub target: Block,
    /// How often it is taken, relative to the other edges from its block. If all are zero, they are estimated.
    pub weight: u32,
    /// As [`BlockData::frequency`].
    pub(crate) frequency: f32,
    pub(crate) args: Span,
}

impl Edge {
    pub fn weighted(self, weight: u32) -> Edge {
        Edge { weight, ..self }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct SlotData {
    pub size: u32,
    pub align: u32,
    /// Lay it out next to the saved registers, above every other slot: for the stack protector's guard.
    pub topmost: bool,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct CallData {
    pub arguments: RegSet,
    pub results: RegSet,
    pub clobbers: RegSet,
    pub callee_pops: u32,
    pub is_described: bool,
    /// The function that a TLS sequence calls.
    pub resolver: Option<Symbol>,
}

/// What the target, the calling convention and the function's attributes ask of its frame.
#[derive(Clone, Copy, Debug)]
pub struct Convention {
    pub mode: Mode,
    /// Follow Windows' rules for prologues, epilogues and funclets.
    pub windows: bool,
    /// What this function preserves for its caller. Registers that it returns values in are exempt.
    pub callee_saved: RegSet,
    /// Bytes of arguments that this function pops as it returns.
    pub callee_pops: u32,
    /// The alignment of the stack pointer at calls, both to this function and from it.
    pub stack_align: u32,
    /// Keep a frame pointer even if nothing needs one.
    pub frame_pointer: bool,
    /// A leaf may use the 128 bytes below the stack pointer.
    pub red_zone: bool,
    /// Touch every page as the stack grows.
    pub probe_stack: bool,
}

impl Convention {
    pub fn is_win64(&self) -> bool {
        self.windows && self.mode == Mode::X64
    }

    /// The C convention of a target.
    pub fn c(mode: Mode, windows: bool) -> Convention {
        let (callee_saved, stack_align) = match (mode, windows) {
            (Mode::X64, false) => (RegSet::SYSV_SAVED, 16),
            (Mode::X64, true) => (RegSet::WIN64_SAVED, 16),
            (Mode::I686, false) => (RegSet::I686_SAVED, 16),
            (Mode::I686, true) => (RegSet::I686_SAVED, 4),
        };
        Convention {
            mode,
            windows,
            callee_saved,
            callee_pops: 0,
            stack_align,
            frame_pointer: false,
            red_zone: mode == Mode::X64 && !windows,
            probe_stack: windows,
        }
    }
}

/// A function in machine IR. The first block begun is its entry, which no edge may reach.
#[derive(Clone)]
pub struct Function {
    pub convention: Convention,
    /// Bytes at the bottom of the frame for the stack arguments of calls made at depth zero, Win64's home area
    /// included. Raise it to what each such call needs. A call made deeper brings its own room.
    pub outgoing_bytes: u32,
    /// The stack pointer cannot be known from the depth, so the frame needs a frame pointer. `Alloca` and `SetStack`
    /// set this themselves.
    pub dynamic_stack: bool,
    /// The function calls something that may return twice.
    pub returns_twice: bool,
    /// The tag that new instructions get.
    pub tag: u32,
    /// The values that get [a slot of their own](crate::Scratch::own_slot) when not optimizing, even if none is needed.
    pub kept: Vec<Reg>,
    pub blocks: PrimaryMap<Block, BlockData>,
    pub slots: PrimaryMap<Slot, SlotData>,
    pub(crate) insts: Vec<Inst>,
    /// The blocks that have been begun, in the order of their layout.
    pub(crate) order: Vec<Block>,
    /// By register index.
    pub(crate) classes: Vec<Class>,
    pub(crate) edges: Vec<Edge>,
    /// Block parameters and edge arguments.
    pub(crate) lists: Vec<Reg>,
    pub(crate) calls: PrimaryMap<CallId, CallData>,
    /// For each jump table, its part of `table_entries`.
    pub(crate) tables: Vec<Span>,
    /// Positions among the edges of the block that jumps through the table.
    pub(crate) table_entries: Vec<u32>,
    /// Registers that some `Return` gives a value in.
    pub(crate) returned: RegSet,
    /// Whether the depth of the stack is ever anything but zero.
    pub(crate) moves_stack: bool,
    pub(crate) indirect_jumps: u32,
}

impl Function {
    pub fn new(convention: Convention) -> Function {
        Function {
            convention,
            outgoing_bytes: 0,
            dynamic_stack: false,
            returns_twice: false,
            tag: 0,
            kept: Vec::new(),
            blocks: PrimaryMap::new(),
            slots: PrimaryMap::new(),
            insts: Vec::new(),
            order: Vec::new(),
            classes: vec![Class::Gpr32; Reg::FIRST_VIRTUAL],
            edges: Vec::new(),
            lists: Vec::new(),
            calls: PrimaryMap::new(),
            tables: Vec::new(),
            table_entries: Vec::new(),
            returned: RegSet::EMPTY,
            moves_stack: false,
            indirect_jumps: 0,
        }
    }

    /// Empties the function, and keeps its buffers.
    pub fn reset(&mut self, convention: Convention) {
        self.convention = convention;
        self.outgoing_bytes = 0;
        self.dynamic_stack = false;
        self.returns_twice = false;
        self.tag = 0;
        self.kept.clear();
        self.blocks.clear();
        self.slots.clear();
        self.insts.clear();
        self.order.clear();
        self.classes.truncate(Reg::FIRST_VIRTUAL);
        self.edges.clear();
        self.lists.clear();
        self.calls.clear();
        self.tables.clear();
        self.table_entries.clear();
        self.returned = RegSet::EMPTY;
        self.moves_stack = false;
        self.indirect_jumps = 0;
    }

    /// Makes room for about so many more instructions and blocks.
    pub fn make_room(&mut self, instructions: usize, blocks: usize) {
        self.insts.reserve(instructions);
        self.blocks.reserve(blocks);
        self.edges.reserve(2 * blocks);
    }

    #[inline]
    pub fn mode(&self) -> Mode {
        self.convention.mode
    }

    /// The class of a virtual register.
    #[inline]
    pub fn class(&self, reg: Reg) -> Class {
        self.classes[reg.index()]
    }

    pub fn block_insts(&self, block: Block) -> &[Inst] {
        &self.insts[self.blocks[block].insts.range()]
    }

    pub fn params(&self, block: Block) -> &[Reg] {
        &self.lists[self.blocks[block].params.range()]
    }

    pub fn successors(&self, block: Block) -> &[Edge] {
        &self.edges[self.blocks[block].edges.range()]
    }

    pub fn args(&self, edge: &Edge) -> &[Reg] {
        &self.lists[edge.args.range()]
    }

    pub(crate) fn terminator(&self, block: Block) -> &Inst {
        &self.insts[self.blocks[block].insts.end as usize - 1]
    }

    /// Whether the block was ended by [`Function::dispatch`].
    pub(crate) fn is_dispatch(&self, block: Block) -> bool {
        self.terminator(block).op == Op::Unreachable && !self.successors(block).is_empty()
    }

    /// Whether the block leaves the function, and is short enough to copy.
    pub(crate) fn is_short_return(&self, block: Block) -> bool {
        self.terminator(block).op == Op::Return && self.blocks[block].insts.len() <= 6
    }

    /// Whether the prologue may be anywhere but at the entry.
    pub(crate) fn may_shrink_wrap(&self) -> bool {
        !(self.convention.windows || self.dynamic_stack || self.returns_twice || self.indirect_jumps > 0)
    }

    pub(crate) fn call_of(&self, inst: &Inst) -> &CallData {
        &self.calls[CallId(inst.imm as u32)]
    }

    /// The registers that an instruction overwrites, its result aside.
    #[inline]
    pub(crate) fn clobbers(&self, inst: &Inst) -> RegSet {
        if inst.op.has(Traits::CALLS) { self.call_of(inst).clobbers } else { inst.op.implicit_defs() }
    }

    /// A slot that never causes realignment.
    pub(crate) fn new_spill_slot(&mut self, class: Class) -> Slot {
        self.new_slot(class.bytes(), class.bytes().min(self.convention.stack_align))
    }

    /// Puts a new last block on an edge. `insts` end with a `Jump`, which takes over the edge's arguments.
    pub(crate) fn split_edge(&mut self, edge: usize, insts: Span, indirect: bool) -> Block {
        let old = self.edges[edge];
        let BlockData { cold, depth, funclet, live_in, .. } = self.blocks[old.target];
        let edges = Span::append(&mut self.edges, &[old]);
        let frequency = old.frequency;
        let data = BlockData { cold, depth, funclet, live_in, insts, edges, frequency, ..BlockData::default() };
        let block = self.blocks.push(data);
        self.edges[edge] = Edge { target: block, args: Span::default(), ..old };
        self.order.push(block);
        if indirect {
            self.blocks[old.target].stand_in = Some(block);
        }
        block
    }

    /// Reorders the blocks so that each funclet is contiguous, begins with its entry, and follows the body.
    pub(crate) fn group_funclets(&mut self) {
        let blocks = &self.blocks;
        self.order.sort_by_key(|&block| (blocks[block].funclet, blocks[block].entry != Entry::Funclet));
    }
}
