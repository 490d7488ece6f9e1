//! Removes three rare difficulties before registers are allocated, so that neither allocator knows of them.

use cranelift_entity::SecondaryMap;

use crate::frame::FramePlan;
use crate::mir::*;

/// Afterwards every edge that can carry code arrives with its target's depth, every edge with arguments can be split,
/// and no instruction needs the base pointer for itself.
pub(crate) fn prepare(function: &mut Function) -> FramePlan {
    if function.moves_stack {
        reconcile_depths(function);
    }
    if function.indirect_jumps > 1 {
        demote_indirect_arguments(function);
    }
    let plan = FramePlan::new(function);
    if plan.base_pointer == Reg::RSI {
        spare_source_register(function);
    }
    plan
}

fn reconcile_depths(function: &mut Function) {
    for position in 0..function.order.len() {
        let block = function.order[position];
        let (terminator, body) = function.block_insts(block).split_last().expect("a block ends with a terminator");
        let before = body.iter().fold(function.blocks[block].depth, |depth, inst| function.depth_after(inst, depth));
        let after = function.depth_after(terminator, before);
        let edges = function.blocks[block].edges.range();
        for edge in edges.clone() {
            // Only the first edge of an invoke sees the callee pop.
            let depth = if edge == edges.start { after } else { before };
            let target = &function.blocks[function.edges[edge].target];
            if target.entry == Entry::Normal && target.depth != depth {
                let start = function.insts.len();
                let adjust = Inst::consume(Op::AdjustStack, function.mode().word(), target.depth - depth);
                function.insts.extend([adjust, Inst::new(Op::Jump, Size::B32)]);
                let indirect = function.terminator(block).op == Op::JumpIndirect;
                let middle = function.split_edge(edge, Span::new(start, start + 2), indirect);
                function.blocks[middle].depth = depth;
            }
        }
    }
}

/// A block has one address, so only one indirect jump to it can have code on its edge. Where there are more, the
/// block's parameters travel through slots of their own.
fn demote_indirect_arguments(function: &mut Function) {
    let mut jumps = SecondaryMap::<Block, u32>::new();
    for &block in function.order.iter().filter(|&&block| function.terminator(block).op == Op::JumpIndirect) {
        for edge in function.successors(block) {
            jumps[edge.target] += 1;
        }
    }
    let mut slots = SecondaryMap::<Block, Vec<(Slot, Reg)>>::new();
    for (block, _) in jumps.iter().filter(|&(_, &count)| count > 1) {
        for param in function.params(block).to_vec() {
            let bytes = function.class(param).bytes();
            slots[block].push((function.new_slot(bytes, bytes.min(function.convention.stack_align)), param));
        }
        function.blocks[block].params = Span::default();
    }

    let mut insts = Vec::with_capacity(function.insts.len());
    for block in function.order.clone() {
        let start = insts.len();
        insts.extend(slots[block].iter().map(|&(slot, param)| Inst::load(function.class(param), param, slot)));
        insts.extend_from_slice(function.block_insts(block));
        let terminator = insts.pop();
        for edge in function.blocks[block].edges.range() {
            let Edge { target, args, .. } = function.edges[edge];
            for (&(slot, param), &arg) in slots[target].iter().zip(&function.lists[args.range()]) {
                insts.extend(arg.is_some().then(|| Inst::store(function.class(param), slot, arg)));
                function.edges[edge].args = Span::default();
            }
        }
        insts.extend(terminator);
        function.blocks[block].insts = Span::new(start, insts.len());
    }
    function.insts = insts;
}

/// `rep movs` reads through `esi`, which is the base pointer: give it `edx`, to be exchanged for the while.
fn spare_source_register(function: &mut Function) {
    for inst in &mut function.insts {
        match inst.op {
            Op::Copy if inst.dst == Reg::RSI => inst.dst = Reg::RDX,
            Op::Copy if inst.uses[1] == Reg::RSI => inst.uses[1] = Reg::RDX,
            Op::RepMovs => inst.op = Op::RepMovsFromDx,
            _ => {}
        }
    }
}
