//! Orders the blocks so that frequent edges fall through.
//!
//! Edges are taken from the most valuable down, and each joins two chains of blocks if it leads from the end of one to
//! the start of the other. In a cycle the least valuable edge is thus left as the jump, which rotates the loop. Chains
//! keep the order of the flow, with cold ones last.

use crate::flow::Flow;
use crate::mir::*;

/// A jump that does not fall through is one more instruction, where a branch is there either way.
const UNCONDITIONAL: f32 = 2.0;
/// The order of the flow keeps jumps short, so it takes more than a slight bias to leave it.
const ADJACENT: f32 = 1.7;
/// An edge is cold if it has less than this part of an equal share.
const COLD: f32 = 0.01;
/// The least frequency at which the top of a loop is aligned.
const ALIGNED: f32 = 6.0;
const NONE: u32 = u32::MAX;

#[derive(Clone, Copy)]
struct Link {
    next: u32,
    previous: u32,
    /// For either end of a chain, the other end.
    other_end: u32,
    is_cold: bool,
    is_placed: bool,
}

#[derive(Default)]
pub(super) struct Buffers {
    /// By rank.
    links: Vec<Link>,
    /// The complement of the value's bits, which sorts the largest first; then the ranks of the two ends.
    edges: Vec<(u32, u32, u32)>,
    order: Vec<Block>,
}

pub(super) fn place_blocks(function: &mut Function, flow: &Flow, buffers: &mut Buffers) {
    let Buffers { links, edges, order } = buffers;
    links.clear();
    for (&block, rank) in function.order.iter().zip(0..) {
        let is_cold = rank > 0 && is_cold(function, flow, links, block);
        links.push(Link { next: NONE, previous: NONE, other_end: rank, is_cold, is_placed: false });
    }
    list_edges(function, flow, links, edges);
    for &(_, from, to) in edges.iter() {
        let (tail, head) = (links[from as usize], links[to as usize]);
        if tail.next == NONE && head.previous == NONE && tail.other_end != to {
            (links[from as usize].next, links[to as usize].previous) = (to, from);
            links[tail.other_end as usize].other_end = head.other_end;
            links[head.other_end as usize].other_end = tail.other_end;
        }
    }

    order.clear();
    for cold in [false, true] {
        for mut rank in 0..links.len() {
            if links[rank].is_placed || links[rank].is_cold != cold {
                continue;
            }
            while links[rank].previous != NONE {
                rank = links[rank].previous as usize;
            }
            while let Some(link) = links.get_mut(rank) {
                let block = function.order[rank];
                (link.is_placed, rank) = (true, link.next as usize);
                order.push(block);
            }
        }
    }
    std::mem::swap(&mut function.order, order);
    if flow.has_loops {
        align_loops(function, flow, links);
    }
}

fn is_cold(function: &Function, flow: &Flow, earlier: &[Link], block: Block) -> bool {
    flow.predecessors(block).iter().all(|from| {
        let source = &function.blocks[from.block];
        let share = source.frequency / source.edges.len() as f32;
        // What follows a loop is not cold, however seldom each trip leaves.
        let leaves_loop = !flow.loop_ranks(flow.header(from.block)).contains(&flow.rank(block));
        let share = if leaves_loop { flow.entry_frequency(flow.header(from.block)) * 4.0 } else { share };
        earlier.get(flow.rank(from.block)).is_none_or(|link| link.is_cold)
            || function.edges[from.edge as usize].frequency < COLD * share
    })
}

fn list_edges(function: &Function, flow: &Flow, links: &[Link], edges: &mut Vec<(u32, u32, u32)>) {
    edges.clear();
    for (from, &block) in function.order.iter().enumerate() {
        let (count, factor) = match function.terminator(block).op {
            Op::Jump | Op::Invoke => (1, UNCONDITIONAL),
            Op::Branch => (2, 1.0),
            _ => continue,
        };
        for edge in &function.successors(block)[..count] {
            let to = flow.rank(edge.target);
            if links[from].is_cold == links[to].is_cold {
                let value = edge.frequency * factor * if to == from + 1 { ADJACENT } else { 1.0 };
                edges.push((!value.to_bits(), from as u32, to as u32));
            }
        }
    }
    edges.sort_unstable();
}

/// Pads before a hot block that a later one jumps back to, if the padding is seldom run.
fn align_loops(function: &mut Function, flow: &Flow, links: &mut [Link]) {
    for position in (1..function.order.len()).rev() {
        let (block, previous) = (function.order[position], function.order[position - 1]);
        links[flow.rank(block)].is_placed = false;
        let frequency = function.blocks[block].frequency;
        if frequency < ALIGNED || links[flow.rank(block)].is_cold {
            continue;
        }
        let (mut backward, mut falling) = (0.0, 0.0);
        for from in flow.predecessors(block) {
            let frequency = function.edges[from.edge as usize].frequency;
            if from.block == previous {
                falling += frequency;
            } else if !links[flow.rank(from.block)].is_placed {
                backward += frequency;
            }
        }
        let header = function.blocks[flow.header(block)].frequency;
        function.blocks[block].aligned = falling < 0.25 * frequency && backward > 0.4 * frequency.max(header);
    }
}
