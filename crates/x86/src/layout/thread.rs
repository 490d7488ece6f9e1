//! Sends each edge past blocks that only jump, and lets edges share a block where theirs hold the same few moves.

use cranelift_entity::EntityRef;
use rustc_hash::FxHashMap;

use super::movable_edges;
use crate::mir::*;

/// The longest block, with its jump, that is compared with others.
const LONGEST_SHARED: usize = 8;

#[derive(Default)]
pub(super) struct Buffers {
    /// By block: one that does the same, or else itself.
    substitutes: Vec<Block>,
    /// By a hash of their code and target.
    short_blocks: FxHashMap<u64, Block>,
}

pub(super) fn thread_jumps(function: &mut Function, buffers: &mut Buffers) {
    let Buffers { substitutes, short_blocks } = buffers;
    substitutes.clear();
    substitutes.extend(function.blocks.keys());
    short_blocks.clear();
    // Backwards, so that most targets are settled first. A cycle of empty blocks ends as one that jumps to itself.
    for rank in (1..function.order.len()).rev() {
        let block = function.order[rank];
        let (data, insts) = (&function.blocks[block], function.block_insts(block));
        if function.terminator(block).op != Op::Jump || data.entry != Entry::Normal || data.address_taken {
            continue;
        }
        let target = resolve(substitutes, function.successors(block)[0].target);
        if insts.len() == 1 {
            substitutes[block.index()] = target;
        } else if insts.len() <= LONGEST_SHARED && is_worth_sharing(function, block, target) {
            let other = *short_blocks.entry(fingerprint(insts, target)).or_insert(block);
            let same_target = resolve(substitutes, function.successors(other)[0].target) == target;
            if other != block && same_target && are_alike(function, block, other) {
                substitutes[block.index()] = other;
                let frequency = function.blocks[block].frequency;
                function.blocks[other].frequency += frequency;
                function.edges[function.blocks[other].edges.start as usize].frequency += frequency;
            }
        }
    }
    for rank in 0..function.order.len() {
        let block = function.order[rank];
        let edges = movable_edges(function, block);
        for edge in &mut function.edges[edges] {
            edge.target = resolve(substitutes, edge.target);
        }
        let data = &mut function.blocks[block];
        if let [first, second] = &mut function.edges[data.edges.range()]
            && let terminator = &mut function.insts[data.insts.end as usize - 1]
            && terminator.op == Op::Branch
            && first.target == second.target
        {
            terminator.op = Op::Jump;
            first.frequency += second.frequency;
            data.edges.end -= 1;
        }
    }
}

fn resolve(substitutes: &mut [Block], mut block: Block) -> Block {
    while substitutes[block.index()] != block {
        substitutes[block.index()] = substitutes[substitutes[block.index()].index()];
        block = substitutes[block.index()];
    }
    block
}

/// Sharing may cost a jump, so the main way into the target keeps its own block.
fn is_worth_sharing(function: &Function, block: Block, target: Block) -> bool {
    function.blocks[block].frequency < 0.3 * function.blocks[target].frequency
}

fn fingerprint(insts: &[Inst], target: Block) -> u64 {
    insts.iter().fold(u64::from(target.as_u32()), |hash, inst| {
        let summary = inst.op as u32 ^ inst.dst.0 << 9 ^ inst.uses[1].0 << 14 ^ (inst.imm as u32).rotate_left(19);
        (hash.rotate_left(23) ^ u64::from(summary) ^ u64::from(inst.displacement as u32) << 32)
            .wrapping_mul(0x9e37_79b9)
    })
}

/// Calls are never alike, since each has its own number.
fn are_alike(function: &Function, a: Block, b: Block) -> bool {
    let code = |block| {
        let plain = |inst: &Inst| Inst { tag: 0, marks: inst.marks - Marks::ADDED - Marks::COMMUTED, ..*inst };
        function.block_insts(block).iter().map(plain)
    };
    let scope = |block: Block| (function.blocks[block].depth, function.blocks[block].funclet);
    scope(a) == scope(b) && code(a).eq(code(b))
}
