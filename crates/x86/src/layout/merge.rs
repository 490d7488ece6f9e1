//! Lets blocks that end with the same instructions, and then go to the same place, share one copy of them.
//!
//! The candidates are sorted by their instructions read backwards, so each has its longest match with the one before.

use crate::mir::*;

/// The most instructions that are compared.
const LONGEST: usize = 24;
/// Sharing may cost a jump, so a block that runs more often than this keeps its own.
const HOTTEST: f32 = 0.7;

#[derive(Default)]
pub(super) struct Buffers {
    /// A summary of how each candidate ends.
    candidates: Vec<(u64, Block)>,
    /// The blocks that the previous candidate's code is now in, last first, each with the length of that code from its
    /// start on.
    chain: Vec<(Block, usize)>,
    previous: Vec<Inst>,
}

pub(super) fn merge_tails(function: &mut Function, buffers: &mut Buffers) {
    let Buffers { candidates, chain, previous } = buffers;
    candidates.clear();
    candidates.extend(function.order.iter().filter_map(|&block| Some((ending(function, block)?, block))));
    candidates.sort_unstable();
    for group in candidates.chunk_by_mut(|a, b| a.0 == b.0).filter(|group| group.len() > 1) {
        let backwards = |block| function.block_insts(block).iter().rev().take(LONGEST).map(summary);
        group.sort_by(|a, b| backwards(a.1).cmp(backwards(b.1)));
        chain.clear();
        previous.clear();
        for &mut (_, block) in group {
            let insts = function.block_insts(block);
            let pairs = insts.iter().rev().zip(previous.iter().rev());
            let common = pairs.take_while(|(a, b)| are_alike(function, a, b)).count();
            let length = insts.len();
            previous.clear();
            previous.extend_from_slice(&insts[length.saturating_sub(LONGEST)..]);
            if chain.first().is_some_and(|first| end_alike(function, first.0, block)) && is_worth_a_jump(insts, common)
            {
                let tail = isolate_tail(function, chain, common);
                let frequency = function.blocks[block].frequency;
                replace_tail(function, block, common, tail);
                for &(shared, _) in chain.iter() {
                    function.blocks[shared].frequency += frequency;
                    let edges = function.blocks[shared].edges.range();
                    function.edges[edges].iter_mut().for_each(|edge| edge.frequency += frequency);
                }
                chain.extend((length > common).then_some((block, length)));
            } else {
                chain.clear();
                chain.push((block, length));
            }
        }
    }
}

/// A number that is the same for blocks that might share their tails, if this one may.
fn ending(function: &Function, block: Block) -> Option<u64> {
    let (data, insts) = (&function.blocks[block], function.block_insts(block));
    let (terminator, body) = insts.split_last()?;
    let target = match (terminator.op, function.successors(block)) {
        _ if data.frequency > HOTTEST || data.entry != Entry::Normal || block == function.order[0] => return None,
        // Each handler of an interpreter is to get its own copy of the indirect jump.
        (Op::Jump, [edge]) if function.terminator(edge.target).op != Op::JumpIndirect => edge.target.as_u32(),
        (Op::Return, []) => return Some(0),
        (Op::Unreachable, []) => u32::MAX,
        _ => return None,
    };
    Some(u64::from(target) << 32 | u64::from(summary(body.last()?)))
}

fn summary(inst: &Inst) -> u32 {
    let anchor = match inst.anchor {
        Anchor::Symbol(symbol, _) => symbol.0,
        Anchor::Slot(slot) => slot.as_u32(),
        _ => 0,
    };
    let imm = if inst.op == Op::Call { 0 } else { inst.imm as u32 };
    let fields = [inst.op as u32, inst.dst.0, inst.uses[0].0, inst.uses[1].0, anchor, imm, inst.displacement as u32];
    fields.into_iter().fold(0, |hash, field| (hash ^ field).wrapping_mul(0x9e37_79b9).rotate_left(13))
}

fn end_alike(function: &Function, a: Block, b: Block) -> bool {
    let end = |block| (function.successors(block).first().map(|edge| edge.target), function.blocks[block].funclet);
    end(a) == end(b)
}

fn are_alike(function: &Function, a: &Inst, b: &Inst) -> bool {
    let plain = |inst: &Inst| Inst { tag: 0, marks: inst.marks - Marks::ADDED - Marks::COMMUTED, ..*inst };
    if a.op != Op::Call || b.op != Op::Call {
        return plain(a) == plain(b);
    }
    // A call's number may stand for a stack map, or for a state of Windows' exception handling.
    let is_anonymous = |call| !function.call_of(call).is_described && function.call_of(call).resolver.is_none();
    !function.convention.windows && is_anonymous(a) && is_anonymous(b) && plain(a).with_imm(b.imm) == plain(b)
}

/// `common` counts the terminator.
fn is_worth_a_jump(insts: &[Inst], common: usize) -> bool {
    let is_return = insts[insts.len() - 1].op == Op::Return;
    common > 0
        && (is_return || common > 2 || common == insts.len() || (common == 2 && insts[insts.len() - 2].op == Op::Call))
}

/// The block that begins with the last `length` instructions of the chain. It becomes the chain's last entry.
fn isolate_tail(function: &mut Function, chain: &mut Vec<(Block, usize)>, length: usize) -> Block {
    chain.truncate(1 + chain.iter().take_while(|link| link.1 < length).count());
    let last = chain.len() - 1;
    let (block, covered) = chain[last];
    if covered > length {
        let BlockData { insts, edges, funclet, frequency, cold, .. } = function.blocks[block];
        let (first, start) = (insts.start as usize + covered - length, function.insts.len());
        function.insts.extend_from_within(first..insts.end as usize);
        let copy = Span::new(start, function.insts.len());
        let tail =
            function.blocks.push(BlockData { insts: copy, edges, funclet, frequency, cold, ..BlockData::default() });
        function.order.push(tail);
        replace_tail(function, block, copy.len() as usize, tail);
        chain[last] = (tail, length);
    }
    chain[last].0
}

/// Replaces the last `length` instructions of a block with a jump.
fn replace_tail(function: &mut Function, block: Block, length: usize, target: Block) {
    let edge = Edge { frequency: function.blocks[block].frequency, ..function.edge(target, &[]) };
    let data = &mut function.blocks[block];
    data.insts.end -= length as u32 - 1;
    data.edges = Span::append(&mut function.edges, &[edge]);
    function.insts[data.insts.end as usize - 1] = Inst::new(Op::Jump, Size::B32);
}
