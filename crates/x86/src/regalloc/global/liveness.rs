//! Where each value is live, and where it is next used.
//!
//! The instructions are first put in the order of their blocks, with one unused entry after each block. A *point* is
//! then an index among them, and stands for the moment before that instruction; the unused entry is where the
//! arguments of edges are read. So a value is live from the point after its definition to that of its last use.

use cranelift_entity::EntityRef;
use smallvec::SmallVec;

use super::constants::{self, Shared};
use crate::flow::Flow;
use crate::mir::*;
use crate::regalloc::operands::{byte_operands, is_tied};

/// As a next use: there is none. As an index: nothing.
pub(super) const NEVER: u32 = u32::MAX;

/// Disjoint runs of points, in ascending order.
pub(super) type Segments = SmallVec<[Span; 2]>;

#[derive(Clone, Copy)]
pub(super) struct Life {
    /// The block that defines it.
    block: u32,
    /// The instruction that computes it, if it is a constant; else `NEVER`.
    pub constant: u32,
    /// The register that it, or a result that overwrites it, is next copied to.
    pub hint: Reg,
    /// It outlives a block or a call.
    pub lasts: bool,
    pub is_root: bool,
    /// On i686, something needs its low byte.
    pub narrow: bool,
    /// The head of its list in `exposed`.
    exposed: u32,
    /// During the backward scan of a block: the next use, and the end of the segment.
    next: u32,
    until: u32,
}

impl Life {
    const UNSEEN: Life = Life {
        block: NEVER,
        constant: NEVER,
        hint: Reg::NONE,
        lasts: false,
        is_root: false,
        narrow: false,
        exposed: NEVER,
        next: NEVER,
        until: 0,
    };
}

#[derive(Clone, Copy)]
pub(super) struct LiveIn {
    pub value: Reg,
    pub first_use: u32,
}

#[derive(Clone, Copy, Default)]
struct BlockLife {
    /// In `live_in`.
    live_in: Span,
    /// The block's instructions before allocation; `end` is the point at which its edges leave.
    points: Span,
    /// The last value found live here.
    seen: u32,
}

#[derive(Default)]
pub(super) struct Liveness {
    /// By register index.
    pub values: Vec<Life>,
    /// By register index. Coalescing moves them to the leaders of webs.
    pub segments: Vec<Segments>,
    /// By point: where each of the instruction's uses, and then its result, is next used.
    pub next_uses: Vec<[u32; 4]>,
    /// By point: the first call from here on in the block.
    pub next_call: Vec<u32>,
    /// By point: physical registers that are in use, or have just been overwritten.
    pub fixed: Vec<RegSet>,
    /// For each block, its parameters and then the other values that are live on entry.
    pub live_in: Vec<LiveIn>,
    blocks: Vec<BlockLife>,
    /// Lists of the blocks that use a value from another: a block, and the next entry.
    exposed: Vec<(Block, u32)>,
    /// They are the last of the values.
    shared: Vec<Shared>,
    pairs: Vec<(Block, Reg)>,
    worklist: Vec<Block>,
    spare_insts: Vec<Inst>,
}

impl Liveness {
    /// Returns false if the result would be too large.
    pub fn compute(&mut self, function: &mut Function, flow: &Flow) -> bool {
        self.renumber(function);
        self.find_exposed_uses(function);
        if !self.explore(function, flow) {
            return false;
        }
        if flow.has_loops {
            self.share_constants(function, flow);
        }
        self.list_live_ins(function);
        let points = function.insts.len();
        self.next_uses.resize(points, [NEVER; 4]);
        self.next_call.resize(points, NEVER);
        self.fixed.resize(points, RegSet::EMPTY);
        self.segments.clear();
        self.segments.resize_with(function.classes.len(), Segments::new);
        for &block in function.order.iter().rev() {
            self.scan(function, flow, block);
        }
        for segments in self.segments.iter_mut().filter(|segments| segments.len() > 1) {
            segments.reverse();
        }
        true
    }

    #[inline]
    pub fn points(&self, block: Block) -> Span {
        self.blocks[block.index()].points
    }

    /// The block's part of [`live_in`](Self::live_in).
    #[inline]
    pub fn entries(&self, block: Block) -> std::ops::Range<usize> {
        self.blocks[block.index()].live_in.range()
    }

    #[inline]
    pub fn is_constant(&self, value: Reg) -> bool {
        self.values[value.index()].constant != NEVER
    }

    fn renumber(&mut self, function: &mut Function) {
        self.blocks.clear();
        self.blocks.resize(function.blocks.len(), BlockLife::default());
        self.spare_insts.clear();
        for &block in &function.order {
            let points = Span::append(&mut self.spare_insts, function.block_insts(block));
            self.spare_insts.push(Inst::new(Op::Undefined, Size::B32));
            function.blocks[block].insts = points;
            self.blocks[block.index()].points = points;
        }
        std::mem::swap(&mut function.insts, &mut self.spare_insts);
    }

    fn find_exposed_uses(&mut self, function: &Function) {
        self.values.clear();
        self.values.resize(function.classes.len(), Life::UNSEEN);
        self.exposed.clear();
        self.shared.clear();
        for call in function.calls.values() {
            for root in &function.lists[call.roots.range()] {
                self.values[root.index()].is_root = true;
            }
        }
        for &block in &function.order {
            for param in function.params(block) {
                (self.values[param.index()].block, self.values[param.index()].lasts) = (block.as_u32(), true);
            }
            for (inst, point) in function.block_insts(block).iter().zip(self.points(block).start..) {
                if !self.ignores_source(inst) {
                    inst.uses.into_iter().for_each(|value| self.expose(value, block));
                }
                if inst.op.has(Traits::CALLS) {
                    let roots = &function.lists[function.call_of(inst).roots.range()];
                    roots.iter().for_each(|&root| self.expose(root, block));
                } else if inst.dst.is_virtual() {
                    let life = &mut self.values[inst.dst.index()];
                    life.block = block.as_u32();
                    if inst.is_constant() && !life.is_root {
                        life.constant = point;
                    }
                }
            }
            for &arg in function.successors(block).iter().flat_map(|edge| function.args(edge)) {
                if !self.is_constant(arg) {
                    self.expose(arg, block);
                }
            }
        }
    }

    /// A constant is computed afresh for a copy, as it is for an edge, so that is no reason to keep it anywhere.
    #[inline(always)]
    fn ignores_source(&self, inst: &Inst) -> bool {
        inst.op == Op::Copy && self.is_constant(inst.uses[1])
    }

    #[inline(always)]
    fn expose(&mut self, value: Reg, block: Block) {
        if !value.is_virtual() {
            return;
        }
        let life = &mut self.values[value.index()];
        if life.block != block.as_u32() && self.exposed.get(life.exposed as usize).is_none_or(|last| last.0 != block) {
            self.exposed.push((block, life.exposed));
            (life.exposed, life.lasts) = (self.exposed.len() as u32 - 1, true);
        }
    }

    /// Follows each value backwards from its uses to its definition.
    fn explore(&mut self, function: &Function, flow: &Flow) -> bool {
        let mut budget = 500_000 + 60 * function.insts.len();
        self.pairs.clear();
        self.worklist.clear();
        for (life, value) in self.values.iter().zip(0..).filter(|(life, _)| life.exposed != NEVER) {
            let mut visit = |block: Block, worklist: &mut Vec<Block>| {
                let data = &mut self.blocks[block.index()];
                if data.seen != value && block.as_u32() != life.block {
                    data.seen = value;
                    data.live_in.end += 1;
                    self.pairs.push((block, Reg(value)));
                    worklist.push(block);
                }
            };
            let mut link = life.exposed;
            while let Some(&(block, next)) = self.exposed.get(link as usize) {
                visit(block, &mut self.worklist);
                link = next;
            }
            while let Some(block) = self.worklist.pop() {
                let predecessors = flow.predecessors(block);
                let Some(rest) = budget.checked_sub(predecessors.len()) else { return false };
                budget = rest;
                predecessors.iter().for_each(|from| visit(from.block, &mut self.worklist));
            }
        }
        true
    }

    fn share_constants(&mut self, function: &mut Function, flow: &Flow) {
        constants::share(function, flow, &self.values, &mut self.shared);
        for &Shared { header, value, constant } in &self.shared {
            self.values.push(Life { constant, lasts: true, ..Life::UNSEEN });
            for &block in &function.order[flow.loop_ranks(header)] {
                self.blocks[block.index()].live_in.end += 1;
                self.pairs.push((block, value));
            }
        }
    }

    fn list_live_ins(&mut self, function: &Function) {
        self.live_in.clear();
        for &block in &function.order {
            let (span, start) = (&mut self.blocks[block.index()].live_in, self.live_in.len());
            self.live_in.extend(function.params(block).iter().map(|&value| LiveIn { value, first_use: NEVER }));
            let (filled, others) = (self.live_in.len(), span.end as usize);
            self.live_in.resize(filled + others, LiveIn { value: Reg::NONE, first_use: NEVER });
            *span = Span::new(start, filled);
        }
        for &(block, value) in &self.pairs {
            let span = &mut self.blocks[block.index()].live_in;
            self.live_in[span.end as usize].value = value;
            span.end += 1;
        }
    }

    fn scan(&mut self, function: &Function, flow: &Flow, block: Block) {
        let Span { start, end } = self.points(block);
        for edge in function.successors(block) {
            for entry in self.entries(edge.target).skip(edge.args.len() as usize) {
                let value = self.live_in[entry].value;
                let shared = self.shared.get(value.index().wrapping_sub(self.values.len() - self.shared.len()));
                if shared.is_none_or(|shared| flow.loop_ranks(shared.header).contains(&flow.rank(block))) {
                    self.read(value, end);
                }
            }
            for &arg in function.args(edge) {
                if arg.is_virtual() && !self.is_constant(arg) {
                    self.values[arg.index()].lasts = true;
                    self.read(arg, end);
                }
            }
        }
        let (mut next_call, mut in_use) = (NEVER, RegSet::EMPTY);
        self.next_call[end as usize] = NEVER;
        for (inst, point) in function.block_insts(block).iter().zip(start..end).rev() {
            let mut next = inst.uses.map(|value| self.values[value.index()].next);
            let result = if inst.dst.is_virtual() { self.define(inst.dst, point + 1, next_call) } else { NEVER };
            let (written, read) = fixed_operands(function, inst);
            self.fixed[point as usize + 1] = in_use | written;
            in_use = (in_use - written) | read;
            if inst.op.has(Traits::CALLS) {
                next_call = point;
                for &root in &function.lists[function.call_of(inst).roots.range()] {
                    self.read(root, point);
                }
            }
            if !self.ignores_source(inst) {
                for (value, next) in inst.uses.into_iter().zip(&mut next) {
                    if value.is_virtual() { self.read(value, point) } else { *next = NEVER }
                }
            }
            self.note_wishes(function.mode(), inst, next[0] == NEVER);
            self.next_uses[point as usize] = [next[0], next[1], next[2], result];
            self.next_call[point as usize] = next_call;
        }
        self.fixed[start as usize] = in_use;
        for entry in self.entries(block) {
            self.live_in[entry].first_use = self.define(self.live_in[entry].value, start, NEVER);
        }
    }

    #[inline(always)]
    fn note_wishes(&mut self, mode: Mode, inst: &Inst, first_dies: bool) {
        if inst.op == Op::Copy && inst.dst.is_physical() {
            self.values[inst.uses[1].index()].hint = inst.dst;
        } else if first_dies && is_tied(inst) {
            let Life { hint, narrow, .. } = self.values[inst.dst.index()];
            let life = &mut self.values[inst.uses[0].index()];
            (life.hint, life.narrow) = (hint, life.narrow | narrow);
        }
        if mode == Mode::I686 {
            let operands = [inst.dst, inst.uses[0], inst.uses[1]];
            for (value, allowed) in operands.into_iter().zip(byte_operands(mode, inst)) {
                self.values[value.index()].narrow |= allowed != RegSet::ALL && value.is_virtual();
            }
        }
    }

    #[inline(always)]
    fn read(&mut self, value: Reg, point: u32) {
        let life = &mut self.values[value.index()];
        if life.next == NEVER {
            life.until = point + 1;
        }
        life.next = point;
    }

    /// Ends the backward scan of a value, whose segment begins at `start`. Returns its first use.
    #[inline(always)]
    fn define(&mut self, value: Reg, start: u32, next_call: u32) -> u32 {
        let life = &mut self.values[value.index()];
        let first_use = std::mem::replace(&mut life.next, NEVER);
        if first_use == NEVER && life.constant != NEVER {
            return NEVER;
        }
        let end = if first_use == NEVER { start + 1 } else { life.until };
        life.lasts |= end - 1 > next_call;
        let segments = &mut self.segments[value.index()];
        match segments.last_mut() {
            Some(later) if later.start == end => later.start = start,
            _ => segments.push(Span { start, end }),
        }
        first_use
    }
}

/// The physical registers that an instruction overwrites or needs for itself, and those that it reads.
#[inline(always)]
fn fixed_operands(function: &Function, inst: &Inst) -> (RegSet, RegSet) {
    if inst.op.has(Traits::CALLS) {
        let call = function.call_of(inst);
        return (call.clobbers, call.arguments);
    }
    match inst.op {
        Op::Return => (RegSet::EMPTY, RegSet(inst.imm as u32)),
        Op::Copy => (RegSet::single(inst.dst), RegSet::single(inst.uses[1])),
        op => {
            // The result of a shift cannot be where its count is.
            let read = op.implicit_uses() | RegSet::single(inst.uses[1]);
            let count = if inst.dst.is_some() { read } else { RegSet::EMPTY };
            (op.implicit_defs() | RegSet::single(inst.dst) | count, read)
        }
    }
}
