//! The reachable blocks in reverse postorder, and their predecessors.

use super::{Lists, refill};
use crate::{Block, EntityRef, Function};

const UNREACHED: u32 = u32::MAX;

#[derive(Default)]
pub struct Cfg {
    order: Vec<Block>,
    /// By block: its position in `order`.
    numbers: Vec<u32>,
    predecessors: Lists<Block>,
    /// The search's own order, each block with the position of its parent in it.
    pub(super) preorder: Vec<(Block, u32)>,
    /// The search's path: positions in `preorder`, with the number of successors left.
    stack: Vec<(u32, u32)>,
    /// By block: the last block seen to lead to it.
    last_source: Vec<u32>,
}

impl Cfg {
    pub fn of(f: &Function) -> Cfg {
        let mut cfg = Cfg::default();
        cfg.compute(f);
        cfg
    }

    pub fn compute(&mut self, f: &Function) {
        self.search(f);
        self.predecessors.reset(f.block_count());
        self.for_each_edge(f, |lists, _, to| lists.count(to.index()));
        self.predecessors.allocate(f.entry());
        self.for_each_edge(f, |lists, from, to| lists.add(to.index(), from));
    }

    /// Successors are searched last to first, so that the order lists them first to last.
    fn search(&mut self, f: &Function) {
        refill(&mut self.numbers, f.block_count(), UNREACHED);
        self.order.clear();
        self.preorder.clear();
        self.enter(f, f.entry(), 0);
        while let Some((position, left)) = self.stack.last_mut() {
            let (position, block) = (*position, self.preorder[*position as usize].0);
            if *left == 0 {
                self.stack.pop();
                self.order.push(block);
                continue;
            }
            *left -= 1;
            let successor = f.successors(block)[*left as usize];
            if self.numbers[successor.index()] == UNREACHED {
                self.enter(f, successor, position);
            }
        }
        self.order.reverse();
        for (number, block) in self.order.iter().enumerate() {
            self.numbers[block.index()] = number as u32;
        }
    }

    #[inline]
    fn enter(&mut self, f: &Function, block: Block, parent: u32) {
        self.numbers[block.index()] = 0;
        self.stack.push((self.preorder.len() as u32, f.successors(block).len() as u32));
        self.preorder.push((block, parent));
    }

    /// Visits each pair of a reachable block and a successor once.
    #[inline]
    fn for_each_edge(&mut self, f: &Function, visit: impl Fn(&mut Lists<Block>, Block, Block)) {
        refill(&mut self.last_source, f.block_count(), UNREACHED);
        for &block in &self.order {
            for &successor in f.successors(block) {
                if std::mem::replace(&mut self.last_source[successor.index()], block.as_u32()) != block.as_u32() {
                    visit(&mut self.predecessors, block, successor);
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
        self.numbers[block.index()]
    }

    #[inline]
    pub fn is_reachable(&self, block: Block) -> bool {
        self.numbers.get(block.index()).is_some_and(|&number| number != UNREACHED)
    }

    /// The reachable predecessors, each once, in reverse postorder.
    #[inline]
    pub fn predecessors(&self, block: Block) -> &[Block] {
        self.predecessors.get(block.index())
    }

    /// Whether an edge closes a cycle. Every cycle has such an edge, even one that is not a natural loop.
    #[inline]
    pub fn is_retreating(&self, from: Block, to: Block) -> bool {
        self.number(to) <= self.number(from)
    }

    /// Whether any cycle is reachable.
    pub fn has_cycle(&self) -> bool {
        self.order.iter().any(|&to| self.predecessors(to).last().is_some_and(|&from| self.is_retreating(from, to)))
    }
}
