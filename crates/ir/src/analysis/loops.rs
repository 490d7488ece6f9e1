//! The forest of natural loops. A cycle with several entries is not one: see [`Loops::is_irreducible`].

use cranelift_entity::entity_impl;

use super::{Cfg, Dominators, refill};
use crate::{Block, EntityRef, Function, PrimaryMap};

/// An inner loop has a smaller id than the loops around it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Loop(u32);
entity_impl!(Loop, "loop");

#[derive(Clone, Copy)]
struct LoopData {
    header: Block,
    parent: Option<Loop>,
    /// While loops are found: some loop around this one, or itself.
    outer: Loop,
    depth: u32,
    has_children: bool,
    /// Its part of `Loops::blocks`, and how much of that has been filled.
    start: u32,
    size: u32,
    filled: u32,
}

#[derive(Default)]
pub struct Loops {
    loops: PrimaryMap<Loop, LoopData>,
    /// By block: the innermost loop, and the position in `blocks`.
    innermost: Vec<Option<Loop>>,
    positions: Vec<u32>,
    /// The blocks of all loops. Each loop's are together.
    blocks: Vec<Block>,
    irreducible: bool,
    stack: Vec<Block>,
}

impl Loops {
    pub fn compute(&mut self, f: &Function, cfg: &Cfg, dominators: &Dominators) {
        self.loops.clear();
        self.irreducible = false;
        if !cfg.has_cycle() {
            return self.innermost.clear();
        }
        refill(&mut self.innermost, f.block_count(), None);
        refill(&mut self.positions, f.block_count(), u32::MAX);
        for &header in cfg.order().iter().rev() {
            for &latch in cfg.predecessors(header).iter().rev().take_while(|&&from| cfg.is_retreating(from, header)) {
                if dominators.dominates(header, latch) {
                    self.stack.push(latch);
                } else {
                    self.irreducible = true;
                }
            }
            if !self.stack.is_empty() {
                self.collect(cfg, header);
            }
        }
        if !self.loops.is_empty() {
            self.arrange(cfg);
        }
    }

    /// Walks back from the latches on the stack, and claims the blocks and the loops on the way.
    fn collect(&mut self, cfg: &Cfg, header: Block) {
        let this = self.loops.next_key();
        let data =
            LoopData { header, parent: None, outer: this, depth: 1, has_children: false, start: 0, size: 1, filled: 0 };
        self.loops.push(data);
        self.innermost[header.index()] = Some(this);
        while let Some(block) = self.stack.pop() {
            let Some(inner) = self.innermost[block.index()] else {
                self.innermost[block.index()] = Some(this);
                self.loops[this].size += 1;
                self.stack.extend(cfg.predecessors(block));
                continue;
            };
            let inner = self.outermost_so_far(inner);
            if inner != this {
                (self.loops[inner].parent, self.loops[inner].outer) = (Some(this), this);
                self.loops[this].size += self.loops[inner].size;
                self.loops[this].has_children = true;
                self.stack.extend(cfg.predecessors(self.loops[inner].header));
            }
        }
    }

    fn outermost_so_far(&mut self, mut id: Loop) -> Loop {
        while self.loops[id].outer != id {
            self.loops[id].outer = self.loops[self.loops[id].outer].outer;
            id = self.loops[id].outer;
        }
        id
    }

    /// Lists the blocks in reverse postorder, but for each loop's being taken together at the place of its header.
    fn arrange(&mut self, cfg: &Cfg) {
        self.blocks.clear();
        for &block in cfg.order() {
            let Some(id) = self.innermost[block.index()] else { continue };
            let LoopData { header, parent, size, .. } = self.loops[id];
            if block == header {
                self.loops[id].start = match parent {
                    Some(parent) => self.claim(parent, size),
                    None => {
                        self.blocks.resize(self.blocks.len() + size as usize, block);
                        self.blocks.len() as u32 - size
                    }
                };
                self.loops[id].depth = parent.map_or(1, |parent| self.loops[parent].depth + 1);
            }
            let position = self.claim(id, 1);
            self.positions[block.index()] = position;
            self.blocks[position as usize] = block;
        }
    }

    fn claim(&mut self, id: Loop, count: u32) -> u32 {
        let data = &mut self.loops[id];
        data.filled += count;
        data.start + data.filled - count
    }

    /// Every loop, inner ones first.
    pub fn all(&self) -> impl DoubleEndedIterator<Item = Loop> + ExactSizeIterator + use<> {
        self.loops.keys()
    }

    pub fn is_empty(&self) -> bool {
        self.loops.is_empty()
    }

    /// Whether the function has a cycle that is not a natural loop.
    pub fn is_irreducible(&self) -> bool {
        self.irreducible
    }

    /// The innermost loop around a block. A block that is newer than the analysis is in none.
    #[inline]
    pub fn innermost(&self, block: Block) -> Option<Loop> {
        self.innermost.get(block.index()).copied().flatten()
    }

    /// The number of loops around a block.
    #[inline]
    pub fn depth(&self, block: Block) -> u32 {
        self.innermost(block).map_or(0, |id| self.loops[id].depth)
    }

    #[inline]
    pub fn header(&self, id: Loop) -> Block {
        self.loops[id].header
    }

    #[inline]
    pub fn is_header(&self, block: Block) -> bool {
        self.innermost(block).is_some_and(|id| self.header(id) == block)
    }

    #[inline]
    pub fn parent(&self, id: Loop) -> Option<Loop> {
        self.loops[id].parent
    }

    pub fn is_innermost(&self, id: Loop) -> bool {
        !self.loops[id].has_children
    }

    /// The blocks of a loop and of those inside it. The header is first, and a block comes after its dominators.
    #[inline]
    pub fn blocks(&self, id: Loop) -> &[Block] {
        let LoopData { start, size, .. } = self.loops[id];
        &self.blocks[start as usize..(start + size) as usize]
    }

    #[inline]
    pub fn contains(&self, id: Loop, block: Block) -> bool {
        let LoopData { start, size, .. } = self.loops[id];
        self.positions.get(block.index()).is_some_and(|position| position.wrapping_sub(start) < size)
    }
}
