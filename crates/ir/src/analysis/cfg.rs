//! The reachable blocks in reverse postorder, and their predecessors.

use super::refill;
use crate::{Block, EntityRef, Function};

const UNREACHED: u32 = u32::MAX;
/// In place of a parent on the search's stack: all that the block leads to has been searched.
const FINISHED: u32 = u32::MAX;

#[derive(Clone, Copy)]
struct Node {
    /// Its position in `order`.
    number: u32,
    /// Its part of `predecessors`. During the search, `end` counts the edges to it.
    start: u32,
    end: u32,
}

#[derive(Default)]
pub struct Cfg {
    order: Vec<Block>,
    nodes: Vec<Node>,
    predecessors: Vec<Block>,
    has_cycle: bool,
    /// The search's own order, each block with the position of its parent in it.
    pub(super) preorder: Vec<(Block, u32)>,
    stack: Vec<(Block, u32)>,
}

impl Cfg {
    pub fn of(f: &Function) -> Cfg {
        let mut cfg = Cfg::default();
        cfg.compute(f);
        cfg
    }

    pub fn compute(&mut self, f: &Function) {
        self.search(f);
        self.order.reverse();
        let (nodes, mut total) = (&mut self.nodes[..], 0);
        for (number, block) in (0..).zip(&self.order) {
            let node = &mut nodes[block.index()];
            (*node, total) = (Node { number, start: total, end: total }, total + node.end);
        }
        self.predecessors.resize(self.predecessors.len().max(total as usize), f.entry());
        let (predecessors, mut has_cycle) = (&mut self.predecessors[..], false);
        for (number, &block) in (0..).zip(&self.order) {
            for successor in f.successors(block) {
                let node = &mut nodes[successor.index()];
                if node.end == node.start || predecessors[node.end as usize - 1] != block {
                    predecessors[node.end as usize] = block;
                    node.end += 1;
                    has_cycle |= node.number <= number;
                }
            }
        }
        self.has_cycle = has_cycle;
    }

    /// Leaves `order` in postorder. Successors are searched last to first, so that its reverse has them first to last.
    fn search(&mut self, f: &Function) {
        refill(&mut self.nodes, f.block_count(), Node { number: UNREACHED, start: 0, end: 0 });
        let Cfg { order, nodes, preorder, stack, .. } = self;
        let nodes = &mut nodes[..];
        order.clear();
        preorder.clear();
        stack.push((f.entry(), 0));
        while let Some((block, parent)) = stack.pop() {
            if parent == FINISHED {
                order.push(block);
            } else if std::mem::replace(&mut nodes[block.index()].number, 0) == UNREACHED {
                let position = preorder.len() as u32;
                preorder.push((block, parent));
                stack.push((block, FINISHED));
                for &successor in f.successors(block) {
                    let node = &mut nodes[successor.index()];
                    node.end += 1;
                    if node.number == UNREACHED {
                        stack.push((successor, position));
                    }
                }
            }
        }
    }

    /// The reachable blocks in reverse postorder: a block comes after all its predecessors, but for those that close
    /// a cycle.
    #[inline]
    pub fn order(&self) -> &[Block] {
        &self.order
    }

    /// A block's position in [`order`](Self::order), or `u32::MAX`.
    #[inline]
    pub fn number(&self, block: Block) -> u32 {
        self.nodes[block.index()].number
    }

    #[inline]
    pub fn is_reachable(&self, block: Block) -> bool {
        self.nodes.get(block.index()).is_some_and(|node| node.number != UNREACHED)
    }

    /// The reachable predecessors, each once, in reverse postorder.
    #[inline]
    pub fn predecessors(&self, block: Block) -> &[Block] {
        self.nodes.get(block.index()).map_or(&[], |node| &self.predecessors[node.start as usize..node.end as usize])
    }

    /// Whether an edge closes a cycle. Every cycle has such an edge, even one that is not a natural loop.
    #[inline]
    pub fn is_retreating(&self, from: Block, to: Block) -> bool {
        self.number(to) <= self.number(from)
    }

    /// Whether any cycle is reachable.
    #[inline]
    pub fn has_cycle(&self) -> bool {
        self.has_cycle
    }
}
