//! The shape of a function's control flow: an order for its blocks, their predecessors, loops and frequencies.
//!
//! Afterwards `Function::order` holds only the blocks that can run. A block comes after its dominators, and a loop is
//! a run of blocks that starts with its header. A cycle with several entries counts as a loop whose header is the
//! entry that was found first, so control may also enter a loop from the side.

mod frequency;

use cranelift_entity::EntityRef;

use crate::mir::*;

/// Deeper loops count as part of the one around them, which bounds all work that is done once for each level.
const DEEPEST_LOOP: u32 = 12;
const UNSEEN: u32 = u32::MAX;

#[derive(Clone, Copy)]
pub(crate) struct Predecessor {
    pub block: Block,
    /// An index into `Function::edges`.
    pub edge: u32,
}

#[derive(Clone, Copy)]
struct Node {
    /// Its place in the order.
    rank: u32,
    /// For a header, the number of blocks in its loop; otherwise zero.
    loop_size: u32,
    /// The header of the innermost loop that it is in but does not head. The entry heads the whole function.
    enclosing: Block,
    depth: u32,
    entry_frequency: f32,
    predecessors: Span,
    /// The preorder numbers of its subtree in the depth-first search.
    subtree: Span,
    /// While loops are found, the header of one that holds it, or else itself.
    leader: Block,
    /// While a loop is ordered, the rank for its next block.
    cursor: u32,
}

#[derive(Default)]
pub(crate) struct Flow {
    nodes: Vec<Node>,
    predecessors: Vec<Predecessor>,
    preorder: Vec<Block>,
    postorder: Vec<Block>,
    stack: Vec<(Block, u32)>,
    worklist: Vec<Block>,
    frequency: frequency::Buffers,
    pub has_loops: bool,
}

impl Flow {
    /// Does all but estimate frequencies.
    pub fn find_order(&mut self, function: &mut Function) {
        self.search(function);
        self.list_predecessors(function);
        self.find_loops();
        self.put_in_order(function);
        self.sum_entries(function);
    }

    pub fn compute(&mut self, function: &mut Function) {
        self.find_order(function);
        let mut buffers = std::mem::take(&mut self.frequency);
        frequency::estimate(function, self, &mut buffers);
        self.frequency = buffers;
        self.sum_entries(function);
    }

    #[inline]
    pub fn rank(&self, block: Block) -> usize {
        self.nodes[block.index()].rank as usize
    }

    #[inline]
    pub fn predecessors(&self, block: Block) -> &[Predecessor] {
        &self.predecessors[self.nodes[block.index()].predecessors.range()]
    }

    /// The ranks of the blocks in the loop that `block` heads; empty if it heads none. The entry heads them all.
    #[inline]
    pub fn loop_ranks(&self, block: Block) -> std::ops::Range<usize> {
        let node = &self.nodes[block.index()];
        node.rank as usize..(node.rank + node.loop_size) as usize
    }

    /// The header of the innermost loop that holds `block`, or else the entry.
    #[inline]
    pub fn header(&self, block: Block) -> Block {
        let node = &self.nodes[block.index()];
        if node.loop_size > 0 { block } else { node.enclosing }
    }

    /// How often a loop is entered at its header.
    pub fn entry_frequency(&self, header: Block) -> f32 {
        self.nodes[header.index()].entry_frequency
    }

    fn sum_entries(&mut self, function: &Function) {
        for &header in &function.order[1..] {
            if self.nodes[header.index()].loop_size > 0 {
                let entering =
                    self.predecessors(header).iter().filter(|from| self.rank(from.block) < self.rank(header));
                let total = entering.map(|from| function.edges[from.edge as usize].frequency).sum();
                self.nodes[header.index()].entry_frequency = total;
            }
        }
    }

    fn search(&mut self, function: &Function) {
        let entry = function.order[0];
        let (predecessors, subtree) = (Span::default(), Span { start: UNSEEN, end: 0 });
        self.nodes.clear();
        self.nodes.extend(function.blocks.keys().map(|leader| Node {
            rank: UNSEEN,
            loop_size: 0,
            enclosing: entry,
            depth: 0,
            entry_frequency: 1.0,
            predecessors,
            subtree,
            leader,
            cursor: 0,
        }));
        self.preorder.clear();
        self.postorder.clear();
        self.discover(function, entry);
        // Last successor first, so that reverse postorder has them as they were written.
        while let Some((block, edge)) = self.stack.last_mut() {
            if *edge == function.blocks[*block].edges.start {
                self.nodes[block.index()].subtree.end = self.preorder.len() as u32;
                self.postorder.push(*block);
                self.stack.pop();
                continue;
            }
            *edge -= 1;
            let target = function.edges[*edge as usize].target;
            self.nodes[target.index()].predecessors.end += 1;
            if self.nodes[target.index()].subtree.start == UNSEEN {
                self.discover(function, target);
            }
        }
    }

    fn discover(&mut self, function: &Function, block: Block) {
        self.nodes[block.index()].subtree.start = self.preorder.len() as u32;
        self.preorder.push(block);
        self.stack.push((block, function.blocks[block].edges.end));
    }

    fn list_predecessors(&mut self, function: &Function) {
        let mut total = 0;
        for node in &mut self.nodes {
            let count = node.predecessors.end;
            node.predecessors = Span { start: total, end: total };
            total += count;
        }
        self.predecessors.resize(total as usize, Predecessor { block: function.order[0], edge: 0 });
        for &block in self.postorder.iter().rev() {
            for edge in function.blocks[block].edges.range() {
                let span = &mut self.nodes[function.edges[edge].target.index()].predecessors;
                self.predecessors[span.end as usize] = Predecessor { block, edge: edge as u32 };
                span.end += 1;
            }
        }
    }

    /// Inner loops first: a loop is what reaches its header backwards without leaving the header's subtree.
    fn find_loops(&mut self) {
        self.has_loops = false;
        for position in (1..self.preorder.len()).rev() {
            let header = self.preorder[position];
            let subtree = self.nodes[header.index()].subtree.range();
            let mut size = 0;
            self.worklist.push(header);
            while let Some(block) = self.worklist.pop() {
                for index in self.nodes[block.index()].predecessors.range() {
                    let source = self.predecessors[index].block;
                    if !subtree.contains(&(self.nodes[source.index()].subtree.start as usize)) {
                        continue;
                    }
                    size = size.max(1);
                    let member = self.outermost(source);
                    if member != header {
                        let node = &mut self.nodes[member.index()];
                        (node.leader, node.enclosing) = (header, header);
                        size += node.loop_size.max(1);
                        self.worklist.push(member);
                    }
                }
            }
            self.nodes[header.index()].loop_size = size;
            self.has_loops |= size > 0;
        }
    }

    fn outermost(&mut self, mut block: Block) -> Block {
        while self.nodes[block.index()].leader != block {
            let further = self.nodes[self.nodes[block.index()].leader.index()].leader;
            self.nodes[block.index()].leader = further;
            block = further;
        }
        block
    }

    fn put_in_order(&mut self, function: &mut Function) {
        let (entry, count) = (function.order[0], self.postorder.len());
        function.order.resize(count, entry);
        let node = &mut self.nodes[entry.index()];
        (node.rank, node.loop_size, node.cursor) = (0, count as u32, 1);
        for &block in self.postorder.iter().rev().skip(1) {
            let mut node = self.nodes[block.index()];
            node.enclosing = self.header(node.enclosing);
            let outer = &mut self.nodes[node.enclosing.index()];
            node.depth = outer.depth + 1;
            if node.depth > DEEPEST_LOOP {
                node.loop_size = 0;
            }
            (node.rank, node.cursor) = (outer.cursor, outer.cursor + 1);
            outer.cursor += node.loop_size.max(1);
            function.order[node.rank as usize] = block;
            self.nodes[block.index()] = node;
        }
    }
}
