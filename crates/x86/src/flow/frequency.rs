//! Estimates how often each block runs and each edge is taken.
//!
//! An edge's probability comes from the selector's weights, or else from where it leads and what was compared. Each
//! loop, innermost first, is then given the number of trips that the probability of coming round again implies.

use cranelift_entity::EntityRef;

use super::Flow;
use crate::mir::*;

/// Relative to an ordinary edge.
const COLD: f32 = 1.0 / 2048.0;
const LEAVES_LOOP: f32 = 1.0 / 24.0;
const UNLIKELY: f32 = 0.6;

const MOST_TRIPS: f32 = 1024.0;
/// Frequencies stay in this range, so that sums and quotients of them are finite and never denormal.
const RAREST: f32 = 1e-12;
const HOTTEST: f32 = 1e15;

#[derive(Default)]
pub(super) struct Buffers {
    /// By block: whether it is marked cold or can only lead to such blocks and to `Unreachable`.
    cold: Vec<bool>,
    /// By rank.
    trips: Vec<f32>,
    mass: Vec<f32>,
}

pub(super) fn estimate(function: &mut Function, flow: &Flow, buffers: &mut Buffers) {
    buffers.cold.clear();
    buffers.cold.resize(function.blocks.len(), false);
    for rank in (0..function.order.len()).rev() {
        let block = function.order[rank];
        let (op, edges) = (function.terminator(block).op, function.successors(block));
        let is_cold = |edge: &Edge| buffers.cold[edge.target.index()];
        let doomed = match op {
            Op::Invoke => is_cold(&edges[0]),
            _ if edges.is_empty() => op == Op::Unreachable,
            _ => edges.iter().all(is_cold),
        };
        buffers.cold[block.index()] = doomed || function.blocks[block].cold;
        set_probabilities(function, flow, block, &buffers.cold);
    }

    buffers.trips.clear();
    buffers.trips.resize(function.order.len(), 1.0);
    buffers.mass.resize(function.order.len(), 0.0);
    for rank in (0..function.order.len()).rev() {
        let ranks = flow.loop_ranks(function.order[rank]);
        if !ranks.is_empty() {
            buffers.trips[rank] = count_trips(function, flow, ranks, buffers);
        }
    }
    // The last to be counted was the function itself, so the masses are the frequencies.
    for (&block, &frequency) in function.order.iter().zip(&buffers.mass) {
        function.blocks[block].frequency = frequency;
        for edge in &mut function.edges[function.blocks[block].edges.range()] {
            edge.frequency *= frequency;
        }
    }
}

/// Sends a mass of one through a loop from its header, and sees how much of it comes back.
fn count_trips(function: &Function, flow: &Flow, ranks: std::ops::Range<usize>, buffers: &mut Buffers) -> f32 {
    buffers.mass[ranks.clone()].fill(0.0);
    buffers.mass[ranks.start] = 1.0;
    let mut returning = 0.0;
    for rank in ranks.clone() {
        let mass = (buffers.mass[rank] * buffers.trips[rank]).clamp(RAREST, HOTTEST);
        buffers.mass[rank] = mass;
        for edge in function.successors(function.order[rank]) {
            let target = flow.rank(edge.target);
            if target == ranks.start {
                returning += mass * edge.frequency;
            } else if target > rank && target < ranks.end {
                buffers.mass[target] += mass * edge.frequency;
            }
        }
    }
    1.0 / (1.0 - returning).max(1.0 / MOST_TRIPS)
}

/// Leaves the probability of each edge from `block` in its frequency.
fn set_probabilities(function: &mut Function, flow: &Flow, block: Block, cold: &[bool]) {
    let edges = function.blocks[block].edges.range();
    if edges.len() == 1 {
        function.edges[edges.start].frequency = 1.0;
        return;
    }
    let weighted = function.successors(block).iter().any(|edge| edge.weight != 0);
    let inside = flow.loop_ranks(flow.header(block));
    let leaves = |edge: &Edge| !inside.contains(&flow.rank(edge.target));
    let bias = if function.successors(block).iter().any(leaves) { 1.0 } else { bias(function, block) };
    let op = function.terminator(block).op;
    let mut total = 0.0;
    for (position, index) in edges.clone().enumerate() {
        let edge = &function.edges[index];
        let weight = if weighted {
            (edge.weight as f32).max(COLD)
        } else if cold[edge.target.index()] || (op == Op::Invoke && position == 1) {
            if op == Op::Invoke && position == 0 { 1.0 } else { COLD }
        } else if leaves(edge) {
            LEAVES_LOOP
        } else if op == Op::Branch && function.terminator(edge.target).op == Op::JumpTable {
            // The range check of a switch: its default is one case among the others.
            function.successors(edge.target).len() as f32
        } else if position == 0 {
            bias
        } else {
            1.0
        };
        function.edges[index].frequency = weight;
        total += weight;
    }
    for edge in &mut function.edges[edges] {
        edge.frequency /= total;
    }
}

/// The odds that a branch is taken. Pointers are seldom equal, and numbers seldom zero, negative or NaN.
fn bias(function: &Function, block: Block) -> f32 {
    let Some((branch, body)) = function.block_insts(block).split_last().filter(|(last, _)| last.op == Op::Branch)
    else {
        return 1.0;
    };
    let Some(test) = body.iter().rfind(|inst| inst.op.has(Traits::WRITES_FLAGS)) else { return 1.0 };
    let with_zero = test.size != Size::B8
        && match (test.op, test.form) {
            (Op::Cmp, Form::Imm | Form::MemImm) => matches!(test.imm, 0 | -1),
            (Op::Test, Form::Reg) => test.uses[0] == test.uses[1],
            _ => false,
        };
    let of_pointers = test.op == Op::Cmp && test.size == Size::B64 && !matches!(test.form, Form::Imm | Form::MemImm);
    let is_unlikely = |cond| match cond {
        Cond::Equal => with_zero || of_pointers,
        Cond::Sign | Cond::Less | Cond::LessOrEqual => with_zero,
        Cond::EqualAndNoParity | Cond::Parity | Cond::Overflow => true,
        _ => false,
    };
    if is_unlikely(branch.cond) {
        UNLIKELY
    } else if is_unlikely(branch.cond.negated()) {
        1.0 / UNLIKELY
    } else {
        1.0
    }
}
