//! Sends each edge past blocks that only jump.

use cranelift_entity::EntityRef;

use crate::mir::*;

/// `substitutes` is a buffer to reuse.
pub(super) fn thread_jumps(function: &mut Function, substitutes: &mut Vec<Block>) {
    substitutes.clear();
    substitutes.extend(function.blocks.keys());
    // A cycle of empty blocks ends as one that jumps to itself.
    for &block in &function.order[1..] {
        let data = &function.blocks[block];
        if matches!(function.block_insts(block), [only] if only.op == Op::Jump)
            && data.entry == Entry::Normal
            && !data.address_taken
        {
            substitutes[block.index()] = resolve(substitutes, function.successors(block)[0].target);
        }
    }
    for &block in &function.order {
        let data = &mut function.blocks[block];
        let (terminator, edges) =
            (&mut function.insts[data.insts.end as usize - 1], &mut function.edges[data.edges.range()]);
        // These go to an address that was taken earlier.
        if matches!(terminator.op, Op::JumpIndirect | Op::Return | Op::Unreachable) {
            continue;
        }
        edges.iter_mut().for_each(|edge| edge.target = resolve(substitutes, edge.target));
        if let (Op::Branch, [first, second]) = (terminator.op, edges)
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
