//! Where each value is live, and where it is next used.
//!
//! The instructions are first put in the order of their blocks, with one unused entry after each block. A *point* is
//! then an index among them, and stands for the moment before that instruction; the unused entry is where the
//! arguments of edges are read. So a value is live from the point after its definition to that of its last use.

use cranelift_entity::EntityRef;
use smallvec::SmallVec;

use super::constants::{self, Shared};
use super::live_sets::LiveSets;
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
    /// On i686, something needs its low byte.
    pub narrow: bool,
    /// While the backward scan is in one of its segments: the next use or any point past the block, and the end.
    next: u32,
    until: u32,
}

impl Life {
    const UNSEEN: Life =
        Life { block: NEVER, constant: NEVER, hint: Reg::NONE, lasts: false, narrow: false, next: NEVER, until: 0 };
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
    sets: LiveSets,
    shared: Vec<Shared>,
}

impl Liveness {
    /// Returns false if the result would be too large. `spare` is an empty buffer, and is left so.
    pub fn compute(&mut self, function: &mut Function, flow: &Flow, spare: &mut Vec<Inst>) -> bool {
        self.renumber(function, spare);
        self.find_exposed_uses(function);
        if !self.sets.solve(function, flow, |value| Block::from_u32(self.values[value.index()].block)) {
            return false;
        }
        if flow.has_loops {
            self.share_constants(function, flow);
        }
        self.sets.finish(function.order.len());
        self.live_in.clear();
        let points = function.insts.len();
        self.next_uses.resize(points, [NEVER; 4]);
        self.next_call.resize(points, NEVER);
        self.fixed.resize(points, RegSet::EMPTY);
        self.segments.clear();
        self.segments.resize_with(function.classes.len(), Segments::new);
        for &Shared { header, value, .. } in &self.shared {
            let last = function.order[flow.loop_ranks(header).end - 1];
            let points = Span { start: self.points(header).start, end: self.points(last).end + 1 };
            self.segments[value.index()].push(points);
        }
        let mut sets = std::mem::take(&mut self.sets);
        for (rank, &block) in function.order.iter().enumerate().rev() {
            let end = self.points(block).end;
            sets.step_back(function, flow, rank, |value, is_live| {
                if is_live {
                    self.read(value, end);
                } else {
                    self.define(value, end + 1, NEVER);
                }
            });
            self.scan(function, block);
            self.list_live_ins(function, block, &sets, rank);
        }
        self.sets = sets;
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

    fn renumber(&mut self, function: &mut Function, spare: &mut Vec<Inst>) {
        self.blocks.clear();
        self.blocks.resize(function.blocks.len(), BlockLife::default());
        spare.reserve(function.insts.len() + function.order.len());
        for &block in &function.order {
            let points = Span::append(spare, function.block_insts(block));
            spare.push(Inst::new(Op::Undefined, Size::B32));
            function.blocks[block].insts = points;
            self.blocks[block.index()].points = points;
        }
        std::mem::swap(&mut function.insts, spare);
        spare.clear();
    }

    fn find_exposed_uses(&mut self, function: &Function) {
        self.values.clear();
        self.values.resize(function.classes.len(), Life::UNSEEN);
        self.sets.reset(function.classes.len());
        self.shared.clear();
        for (&block, rank) in function.order.iter().zip(0..) {
            for param in function.params(block) {
                (self.values[param.index()].block, self.values[param.index()].lasts) = (block.as_u32(), true);
            }
            for (inst, point) in function.block_insts(block).iter().zip(self.points(block).start..) {
                if !self.ignores_source(inst) {
                    inst.uses.into_iter().for_each(|value| self.expose(value, block, rank));
                }
                if inst.dst.is_virtual() {
                    let life = &mut self.values[inst.dst.index()];
                    life.block = block.as_u32();
                    if inst.is_constant() {
                        life.constant = point;
                    }
                }
            }
            for &arg in function.successors(block).iter().flat_map(|edge| function.args(edge)) {
                if !self.is_constant(arg) {
                    self.expose(arg, block, rank);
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
    fn expose(&mut self, value: Reg, block: Block, rank: u32) {
        let life = &mut self.values[value.index()];
        if value.is_virtual() & (life.block != block.as_u32()) {
            life.lasts = true;
            self.sets.note_use(value, rank);
        }
    }

    /// A shared constant has no definition, and is live at every point of its loop.
    fn share_constants(&mut self, function: &mut Function, flow: &Flow) {
        constants::share(function, flow, &self.values, &mut self.shared);
        let life = |shared: &Shared| Life { constant: shared.constant, lasts: true, next: NEVER - 1, ..Life::UNSEEN };
        self.values.extend(self.shared.iter().map(life));
        for of_loop in self.shared.chunk_by(|a, b| a.header == b.header) {
            self.sets.add_throughout(of_loop.iter().map(|shared| shared.value), flow.loop_ranks(of_loop[0].header));
        }
    }

    /// Comes straight after the scan of the block.
    fn list_live_ins(&mut self, function: &Function, block: Block, sets: &LiveSets, rank: usize) {
        let (Span { start, end }, first) = (self.points(block), self.live_in.len());
        for &value in function.params(block) {
            let first_use = self.next_use(value, end);
            self.define(value, start, NEVER);
            self.live_in.push(LiveIn { value, first_use });
        }
        sets.for_each(rank, |value| {
            self.live_in.push(LiveIn { value, first_use: self.values[value.index()].next.min(end) });
        });
        self.blocks[block.index()].live_in = Span::new(first, self.live_in.len());
    }

    #[inline(always)]
    fn next_use(&self, value: Reg, end: u32) -> u32 {
        let next = self.values[value.index()].next;
        if next == NEVER { NEVER } else { next.min(end) }
    }

    fn scan(&mut self, function: &Function, block: Block) {
        let Span { start, end } = self.points(block);
        for edge in function.successors(block) {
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
            let [a, b, c] = inst.uses;
            let next = [a, b, c, inst.dst].map(|value| self.next_use(value, end));
            if inst.dst.is_virtual() {
                self.define(inst.dst, point + 1, next_call);
            }
            let (written, read) = fixed_operands(function, inst);
            self.fixed[point as usize + 1] = in_use | written;
            in_use = (in_use - written) | read;
            if inst.op.has(Traits::CALLS) {
                next_call = point;
            }
            if !self.ignores_source(inst) {
                inst.uses.into_iter().for_each(|value| self.read(value, point));
            }
            self.note_wishes(function.mode(), inst, next[0] == NEVER);
            self.next_uses[point as usize] = next;
            self.next_call[point as usize] = next_call;
        }
        self.fixed[start as usize] = in_use;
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

    /// It takes any operand without a branch; one that is not virtual never has a next use.
    #[inline(always)]
    fn read(&mut self, value: Reg, point: u32) {
        let life = &mut self.values[value.index()];
        life.until = if life.next == NEVER { point + 1 } else { life.until };
        life.next = if value.is_virtual() { point } else { NEVER };
    }

    /// Ends the backward scan of a value's segment, which begins at `start`.
    #[inline(always)]
    fn define(&mut self, value: Reg, start: u32, next_call: u32) {
        let life = &mut self.values[value.index()];
        let first_use = std::mem::replace(&mut life.next, NEVER);
        if first_use == NEVER && life.constant != NEVER {
            return;
        }
        let end = if first_use == NEVER { start + 1 } else { life.until };
        life.lasts |= end - 1 > next_call;
        let segments = &mut self.segments[value.index()];
        match segments.last_mut() {
            Some(later) if later.start == end => later.start = start,
            _ => segments.push(Span { start, end }),
        }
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
