//! The body of a function.
//!
//! Instructions are records in one vector; their order is a linked list beside it, and their operands are in a pool.
//! There are no use lists. To [replace](Function::replace) an instruction is to leave an alias in its place, which
//! [`arg`](Function::arg) and [`args`](Function::args) follow.
//!
//! A phi has at least one entry for each predecessor of its block, and none for any other block. It may have several
//! for one predecessor, which then agree; their number need not be the number of edges.
//!
//! Nothing public moves an instruction. That takes a proof: see the `motion` module.

mod call;
mod compact;
mod edit;

use std::ops::{Index, IndexMut, Range};

pub use call::*;
use cranelift_entity::packed_option::PackedOption;
pub use edit::*;

use crate::*;

/// Where an instruction came from.
#[derive(Clone, Copy, PartialEq, Eq, Debug, Default)]
pub struct Origin {
    pub place: Place,
    /// Its `!dbg`.
    pub location: PackedOption<NodeId>,
}

#[derive(Clone, Copy, Default)]
struct Link {
    block: PackedOption<Block>,
    previous: PackedOption<Inst>,
    next: PackedOption<Inst>,
}

#[derive(Clone, Copy, Default)]
struct BlockData {
    first: PackedOption<Inst>,
    last: PackedOption<Inst>,
    first_successor: u32,
    successor_count: u32,
}

/// Index it with an [`Inst`].
#[derive(Clone)]
pub struct Function {
    pub id: Global,
    pub personality: Option<Value>,
    /// The blocks that a `blockaddress` may name. They are never merged into another, or removed.
    pub labels: Vec<(Identifier, Block)>,
    /// In the order of the instructions. The optimizer drops them before it changes anything.
    pub debug_records: Vec<DebugRecord>,
    /// Names from the source, if the reader was asked to keep them. Copies have none.
    pub inst_names: SecondaryMap<Inst, Option<Name>>,
    pub block_names: SecondaryMap<Block, Option<Name>>,
    param_count: u32,
    insts: PrimaryMap<Inst, InstData>,
    links: PrimaryMap<Inst, Link>,
    origins: PrimaryMap<Inst, Origin>,
    blocks: PrimaryMap<Block, BlockData>,
    layout: Vec<Block>,
    operand_pool: Vec<Value>,
    /// Successors, and the blocks of phis.
    block_pool: Vec<Block>,
    has_aliases: bool,
    cfg_version: u64,
}

impl Function {
    /// A function with no parameters and no blocks.
    pub fn new(id: Global) -> Function {
        Function {
            id,
            personality: None,
            labels: Vec::new(),
            debug_records: Vec::new(),
            inst_names: SecondaryMap::new(),
            block_names: SecondaryMap::new(),
            param_count: 0,
            insts: PrimaryMap::new(),
            links: PrimaryMap::new(),
            origins: PrimaryMap::new(),
            blocks: PrimaryMap::new(),
            layout: Vec::new(),
            operand_pool: Vec::new(),
            block_pool: Vec::new(),
            has_aliases: false,
            cfg_version: 0,
        }
    }

    /// Empties the function, and keeps its buffers.
    pub fn reset(&mut self, id: Global) {
        self.id = id;
        self.personality = None;
        self.labels.clear();
        self.debug_records.clear();
        self.inst_names.clear();
        self.block_names.clear();
        self.param_count = 0;
        self.insts.clear();
        self.links.clear();
        self.origins.clear();
        self.blocks.clear();
        self.layout.clear();
        self.operand_pool.clear();
        self.block_pool.clear();
        self.has_aliases = false;
        self.cfg_version += 1;
    }

    /// Frees the blocks and instructions. The personality and the labels stay.
    pub fn drop_body(&mut self) {
        let labels = std::mem::take(&mut self.labels);
        *self = Function { personality: self.personality, labels, ..Function::new(self.id) };
    }

    /// Makes room for about so many instructions in all. A table that grows by steps leaves its own size in garbage.
    pub fn make_room(&mut self, instructions: usize) {
        let more = instructions.saturating_sub(self.insts.len());
        self.insts.reserve(more);
        self.links.reserve(more);
        self.origins.reserve(more);
        self.operand_pool.reserve((2 * instructions).saturating_sub(self.operand_pool.len()));
    }

    /// A number that grows whenever blocks or edges may have changed, so that analyses can tell that they are stale.
    #[inline]
    pub fn cfg_version(&self) -> u64 {
        self.cfg_version
    }

    /// The parameters, which have the first ids.
    #[inline]
    pub fn params(&self) -> impl ExactSizeIterator<Item = Inst> + Clone + use<> {
        (0..self.param_count).map(Inst::from_u32)
    }

    /// One more than the greatest id of an instruction: the size of a side table.
    #[inline]
    pub fn inst_count(&self) -> usize {
        self.insts.len()
    }

    /// Whether the tables that it needs are too large to be worth keeping for another function.
    pub fn is_huge(&self) -> bool {
        self.inst_count() >= 50_000
    }

    /// One more than the greatest id of a block: the size of a side table.
    #[inline]
    pub fn block_count(&self) -> usize {
        self.blocks.len()
    }

    /// The blocks in the order of the text, the entry first.
    #[inline]
    pub fn blocks(&self) -> &[Block] {
        &self.layout
    }

    #[inline]
    pub fn entry(&self) -> Block {
        self.layout[0]
    }

    /// The instructions of a block. To change the function on the way, use a [`Cursor`].
    #[inline]
    pub fn insts(&self, block: Block) -> impl Iterator<Item = Inst> + Clone {
        std::iter::successors(self.first(block), |&inst| self.next(inst))
    }

    #[inline]
    pub fn insts_reversed(&self, block: Block) -> impl Iterator<Item = Inst> + Clone {
        std::iter::successors(self.last(block), |&inst| self.previous(inst))
    }

    /// The instructions of every block, in the order of the text.
    #[inline]
    pub fn all_insts(&self) -> impl Iterator<Item = Inst> {
        self.layout.iter().flat_map(|&block| self.insts(block))
    }

    #[inline]
    pub fn phis(&self, block: Block) -> impl Iterator<Item = Inst> + Clone {
        self.insts(block).take_while(|&inst| self[inst].op == Op::Phi)
    }

    #[inline]
    pub fn first(&self, block: Block) -> Option<Inst> {
        self.blocks[block].first.expand()
    }

    #[inline]
    pub fn last(&self, block: Block) -> Option<Inst> {
        self.blocks[block].last.expand()
    }

    #[inline]
    pub fn next(&self, inst: Inst) -> Option<Inst> {
        self.links[inst].next.expand()
    }

    #[inline]
    pub fn previous(&self, inst: Inst) -> Option<Inst> {
        self.links[inst].previous.expand()
    }

    #[inline]
    pub fn terminator(&self, block: Block) -> Inst {
        self.last(block).expect("a block ends in a terminator")
    }

    #[inline]
    pub fn first_after_phis(&self, block: Block) -> Inst {
        self.insts(block).find(|&inst| self[inst].op != Op::Phi).expect("a block ends in a terminator")
    }

    /// Whether the block begins with a pad, so that its incoming edges cannot be split.
    pub fn is_pad(&self, block: Block) -> bool {
        self[self.first_after_phis(block)].op.is_pad()
    }

    /// The first instruction of a block that code may be put before. A `catchswitch` has none.
    pub fn insertion_point(&self, block: Block) -> Option<Inst> {
        let first = self.first_after_phis(block);
        if self[first].op.is_pad() { self.next(first) } else { Some(first) }
    }

    pub fn is_address_taken(&self, block: Block) -> bool {
        self.labels.iter().any(|label| label.1 == block)
    }

    /// The block of an instruction. `None` for a parameter, and for what has been removed or replaced.
    #[inline]
    pub fn placement(&self, inst: Inst) -> Option<Block> {
        self.links[inst].block.expand()
    }

    /// The block of an instruction. A parameter counts as being in the entry.
    #[inline]
    pub fn block_of(&self, inst: Inst) -> Block {
        debug_assert!(self.placement(inst).is_some() || self[inst].op == Op::Param, "{inst} is in no block");
        self.placement(inst).unwrap_or_else(|| self.entry())
    }

    #[inline]
    pub fn origin(&self, inst: Inst) -> Origin {
        self.origins[inst]
    }

    #[inline]
    pub fn place(&self, inst: Inst) -> Place {
        self.origins[inst].place
    }

    #[inline]
    fn successor_range(&self, block: Block) -> Range<usize> {
        let data = &self.blocks[block];
        data.first_successor as usize..(data.first_successor + data.successor_count) as usize
    }

    /// The targets of a block's terminator, in the order that [`Op`] gives. They may repeat.
    #[inline]
    pub fn successors(&self, block: Block) -> &[Block] {
        &self.block_pool[self.successor_range(block)]
    }

    /// Follows aliases.
    #[inline]
    pub fn resolve(&self, mut value: Value) -> Value {
        while let Some(inst) = value.inst()
            && self[inst].op == Op::Alias
        {
            value = Value(self[inst].detail);
        }
        value
    }

    #[inline]
    fn operand_range(&self, inst: Inst) -> Range<usize> {
        let data = &self[inst];
        data.first_operand as usize..(data.first_operand + data.operand_count) as usize
    }

    /// The operands as they are stored. They may be aliases, unless the function is [settled](Self::settle).
    #[inline]
    pub fn operands(&self, inst: Inst) -> &[Value] {
        &self.operand_pool[self.operand_range(inst)]
    }

    #[inline]
    pub fn arg(&self, inst: Inst, index: usize) -> Value {
        debug_assert!(index < self[inst].operand_count());
        self.resolve(self.operand_pool[self[inst].first_operand as usize + index])
    }

    #[inline]
    pub fn args(&self, inst: Inst) -> impl ExactSizeIterator<Item = Value> + DoubleEndedIterator + Clone {
        self.operands(inst).iter().map(|&value| self.resolve(value))
    }

    /// The first `N` operands: `let [pointer, value] = f.first_args(store)`.
    #[inline]
    pub fn first_args<const N: usize>(&self, inst: Inst) -> [Value; N] {
        std::array::from_fn(|index| self.arg(inst, index))
    }

    /// The type of a value.
    #[inline]
    pub fn ty(&self, m: &Module, value: Value) -> Type {
        match value.inst() {
            Some(inst) => self[inst].ty,
            None => m.constant_type(value),
        }
    }

    /// The instruction that a value is, if its operation is `op`.
    #[inline]
    pub fn defined_by(&self, value: Value, op: Op) -> Option<Inst> {
        value.inst().filter(|&inst| self[inst].op == op)
    }

    #[inline]
    fn phi_range(&self, phi: Inst) -> Range<usize> {
        let data = &self[phi];
        debug_assert_eq!(data.op, Op::Phi);
        data.detail as usize..(data.detail + data.operand_count) as usize
    }

    /// The predecessor of each operand of a phi.
    #[inline]
    pub fn phi_blocks(&self, phi: Inst) -> &[Block] {
        &self.block_pool[self.phi_range(phi)]
    }

    #[inline]
    pub fn phi_entries(&self, phi: Inst) -> impl Iterator<Item = (Block, Value)> + Clone {
        self.phi_blocks(phi).iter().copied().zip(self.args(phi))
    }

    /// The value of a phi on the edge from a predecessor. It takes time in the number of entries.
    #[inline]
    pub fn phi_value(&self, phi: Inst, predecessor: Block) -> Value {
        let position = self.phi_blocks(phi).iter().position(|&block| block == predecessor);
        self.arg(phi, position.expect("a phi has an entry for each predecessor"))
    }

    /// The size in bytes of an `alloca` whose count is a constant.
    pub fn alloca_size(&self, m: &Module, alloca: Inst) -> Option<u64> {
        m.types.size(self[alloca].element_type()).checked_mul(m.as_int(self.arg(alloca, 0))?)
    }

    /// Whether this is an `alloca` that has a fixed place in the frame.
    #[inline]
    pub fn is_static_alloca(&self, m: &Module, inst: Inst) -> bool {
        matches!(self[inst].op, Op::Alloca(_))
            && self.placement(inst) == Some(self.entry())
            && !self[inst].flags.contains(Flags::INALLOCA)
            && m.as_int(self.arg(inst, 0)).is_some()
    }

    /// What each index of a `getelementptr` adds to its pointer.
    #[inline]
    pub fn gep_steps(&self, m: &Module, gep: Inst) -> impl Iterator<Item = GepStep> {
        m.gep_steps(self[gep].element_type(), self.args(gep).skip(1))
    }

    #[inline]
    pub fn fact(&self, m: &Module, inst: Inst, fact: Fact) -> Option<NodeId> {
        m.fact(self[inst].attachments, fact)
    }
}

impl Index<Inst> for Function {
    type Output = InstData;

    #[inline]
    fn index(&self, inst: Inst) -> &InstData {
        &self.insts[inst]
    }
}

/// Change single fields, or use the `with_` methods on a copy. A whole new operation needs [`Function::rewrite`].
impl IndexMut<Inst> for Function {
    #[inline]
    fn index_mut(&mut self, inst: Inst) -> &mut InstData {
        &mut self.insts[inst]
    }
}

/// Walks a block while it changes. The instruction just returned may be removed or replaced; the one after it may not.
/// What is inserted before that one is not visited.
#[derive(Clone, Copy)]
pub struct Cursor(Option<Inst>);

impl Cursor {
    #[inline]
    pub fn new(f: &Function, block: Block) -> Cursor {
        Cursor(f.first(block))
    }

    #[inline]
    pub fn next(&mut self, f: &Function) -> Option<Inst> {
        let inst = self.0?;
        self.0 = f.next(inst);
        Some(inst)
    }

    /// Like [`next`](Self::next), but stops at the first instruction that is not a phi.
    #[inline]
    pub fn next_phi(&mut self, f: &Function) -> Option<Inst> {
        self.0.filter(|&inst| f[inst].op == Op::Phi).and_then(|_| self.next(f))
    }
}
