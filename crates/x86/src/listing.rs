//! Machine IR as a list of blocks and lines, for those who show it.

use crate::mir::*;
use crate::{Scratch, emit};

pub struct ListedBlock {
    pub number: u32,
    /// The number of the first block of its funclet.
    pub funclet: Option<u32>,
    /// The number of each successor, and whether an exception leads there.
    pub edges: Vec<(u32, bool)>,
    /// Where its code begins, once there is any.
    pub offset: u32,
    pub insts: Vec<ListedInst>,
}

pub struct ListedInst {
    pub tag: u32,
    pub text: String,
    /// The greater of the depths of the stack before and after it.
    pub depth: i32,
    pub offset: u32,
}

/// Lists a function in the order of its blocks. `name` spells a symbol.
pub fn list(function: &Function, name: &dyn Fn(Symbol) -> String) -> Vec<ListedBlock> {
    let list_block = |&block: &Block| {
        let data = &function.blocks[block];
        let mut depth = data.depth;
        let mut insts = Vec::new();
        for inst in function.block_insts(block) {
            let mut text = function.show(block, inst).to_string();
            if let Anchor::Symbol(symbol, _) = inst.anchor {
                text = text.replacen(&format!("symbol{}@", symbol.0), &format!("{} @", name(symbol)), 1);
            }
            let after = function.depth_after(inst, depth);
            insts.push(ListedInst {
                tag: inst.tag,
                text,
                depth: std::mem::replace(&mut depth, after).max(after),
                offset: 0,
            });
        }
        let unwinds = |position| position == 1 && function.terminator(block).op == Op::Invoke;
        let edges = function.successors(block).iter().enumerate();
        let edges =
            edges.map(|(position, edge)| (edge.target.as_u32(), unwinds(position) || function.is_dispatch(block)));
        ListedBlock {
            number: block.as_u32(),
            funclet: data.funclet.map(Block::as_u32),
            edges: edges.collect(),
            offset: 0,
            insts,
        }
    };
    function.order.iter().map(list_block).collect()
}

/// Lists the function that was [compiled](crate::compile) last, with its offsets. Those are found by encoding it again,
/// with a tag of its own on each instruction.
pub fn list_compiled(function: &Function, scratch: &mut Scratch, name: &dyn Fn(Symbol) -> String) -> Vec<ListedBlock> {
    let (mut blocks, mut copy, mut tags) = (list(function, name), function.clone(), 1..);
    // Blocks may share instructions.
    copy.insts.clear();
    for &block in &function.order {
        let tagged: Vec<_> =
            function.block_insts(block).iter().zip(&mut tags).map(|(&inst, tag)| Inst { tag, ..inst }).collect();
        copy.blocks[block].insts = Span::append(&mut copy.insts, &tagged);
    }
    let code = emit::emit(&copy, &scratch.frame, true, &mut scratch.emission);
    let mut tags = 1..;
    for block in &mut blocks {
        block.offset = scratch.emission.block_offset(Block::from_u32(block.number));
        for (inst, tag) in block.insts.iter_mut().zip(&mut tags) {
            // One that has no bytes is where the next is.
            inst.offset =
                code.tags.get(code.tags.partition_point(|row| row.1 < tag)).map_or(code.code_size, |row| row.0);
        }
    }
    blocks
}
