//! Moves the prologue off the entry, so that a quick way through the function runs without a frame.
//!
//! A block has a frame if it needs one or can be reached from one that has. The prologue goes on the edges into that
//! set. A short block that returns is copied if that keeps it outside.

use cranelift_entity::EntityRef;

use crate::frame::Frame;
use crate::mir::*;

const MOST_PROLOGUES: usize = 4;
/// The least share of calls that must do without the frame.
const LEAST_GAIN: f32 = 0.1;

#[derive(Default)]
pub(super) struct Buffers {
    /// By block.
    reached: Vec<bool>,
    framed: Vec<bool>,
    /// Those that are reached without passing a block that needs the frame, and those that are reached after one.
    early: Vec<Block>,
    late: Vec<Block>,
    /// The edges into the framed set, and their targets.
    crossings: Vec<(Block, usize)>,
}

pub(super) fn shrink_wrap(function: &mut Function, frame: &Frame, buffers: &mut Buffers) {
    if !function.may_shrink_wrap() || needs_frame(function, frame, function.order[0]) {
        return;
    }
    divide(function, frame, buffers);
    let Buffers { framed, early, crossings, .. } = buffers;
    early.retain(|block| !framed[block.index()]);
    crossings.clear();
    let mut gain = 0.0;
    for &block in early.iter() {
        if matches!(function.terminator(block).op, Op::Return | Op::TailCall) {
            gain += function.blocks[block].frequency;
        }
        let edges = function.blocks[block].edges.range().map(|edge| (function.edges[edge].target, edge));
        crossings.extend(edges.filter(|(target, _)| framed[target.index()]));
    }
    crossings.sort_unstable();
    let is_copied =
        |function: &Function, block| function.is_short_return(block) && !needs_frame(function, frame, block);
    let mut prologues = 0;
    for group in crossings.chunk_by(|a, b| a.0 == b.0) {
        if is_copied(function, group[0].0) {
            gain += frequency(function, group);
        } else {
            prologues += 1;
        }
    }
    if gain < LEAST_GAIN || prologues > MOST_PROLOGUES {
        return;
    }

    for &block in early.iter() {
        function.blocks[block].frameless = true;
    }
    for group in crossings.chunk_by(|a, b| a.0 == b.0) {
        let (target, first) = group[0];
        let frequency = frequency(function, group);
        let block = if is_copied(function, target) {
            function.blocks[target].frequency = (function.blocks[target].frequency - frequency).max(0.0);
            let insts = function.blocks[target].insts;
            function.insts.extend_from_within(insts.range());
            let insts = Span::new(function.insts.len() - insts.range().len(), function.insts.len());
            function.blocks.push(BlockData { insts, ..BlockData::default() })
        } else {
            let insts = Span::append(&mut function.insts, &[Op::Prologue, Op::Jump].map(|op| Inst::new(op, Size::B32)));
            function.edges[first].frequency = frequency;
            function.split_edge(first, insts, false)
        };
        (function.blocks[block].frameless, function.blocks[block].frequency) = (true, frequency);
        for &(_, edge) in group {
            function.edges[edge].target = block;
        }
    }
}

fn frequency(function: &Function, edges: &[(Block, usize)]) -> f32 {
    edges.iter().map(|&(_, edge)| function.edges[edge].frequency).sum()
}

fn divide(function: &Function, frame: &Frame, buffers: &mut Buffers) {
    let Buffers { reached, framed, early, late, .. } = buffers;
    for marks in [&mut *reached, &mut *framed] {
        marks.clear();
        marks.resize(function.blocks.len(), false);
    }
    early.clear();
    early.push(function.order[0]);
    let mut done = 0;
    while let Some(&block) = early.get(done) {
        done += 1;
        for &Edge { target, .. } in function.successors(block) {
            if !std::mem::replace(&mut reached[target.index()], true) {
                framed[target.index()] = needs_frame(function, frame, target);
                if framed[target.index()] { late.push(target) } else { early.push(target) }
            }
        }
    }
    while let Some(block) = late.pop() {
        for &Edge { target, .. } in function.successors(block) {
            if !std::mem::replace(&mut framed[target.index()], true) {
                late.push(target);
            }
        }
    }
}

fn needs_frame(function: &Function, frame: &Frame, block: Block) -> bool {
    let reserved = RegSet::GPR - frame.plan.allocatable(Mode::X64);
    let saved = frame.pushed | frame.saved_xmm | reserved;
    function.block_insts(block).iter().any(|inst| {
        matches!(inst.op, Op::Call | Op::Invoke | Op::Push | Op::AdjustStack)
            || matches!(inst.anchor, Anchor::Slot(_) | Anchor::Outgoing | Anchor::DepthZero)
            || !((function.clobbers(inst) | RegSet::single(inst.dst)) & saved).is_empty()
            || inst.uses.iter().any(|&reg| reserved.contains(reg))
    }) || function.blocks[block].depth != 0
}
