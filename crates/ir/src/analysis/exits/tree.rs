//! The tree in which a block's ancestors are the blocks that are certain to begin once it has begun.

use crate::analysis::refill;
use crate::{Block, EntityRef};

#[derive(Clone, Copy, Default)]
struct Node {
    parent: u32,
    /// An ancestor, chosen as in a skew-binary list so that any other is a logarithmic number of steps away.
    jump: u32,
    depth: u32,
    /// What the parent would be if the block had no exit: the first node that is certain once its end is reached.
    after: u32,
    /// Its position in a preorder, the size of its subtree, and how much of that has been numbered.
    number: u32,
    size: u32,
    numbered: u32,
}

/// It grows by leaves. The root stands for the end of all certainty.
#[derive(Default)]
pub(super) struct Tree {
    nodes: Vec<Node>,
    /// The nodes in the order in which they were added.
    order: Vec<u32>,
    /// By loop: the first node that is certain once it is left, if that has been asked.
    pub after_loops: Vec<Option<u32>>,
}

impl Tree {
    pub const ROOT: u32 = 0;

    pub fn node(block: Block) -> u32 {
        block.as_u32() + 1
    }

    pub fn reset(&mut self, block_count: usize, loop_count: usize) {
        refill(&mut self.nodes, block_count + 1, Node::default());
        refill(&mut self.after_loops, loop_count, None);
        self.order.clear();
    }

    #[inline]
    fn at(&self, node: u32) -> &Node {
        &self.nodes[node as usize]
    }

    pub fn add(&mut self, block: Block, after: u32, has_exit: bool) {
        let parent = if has_exit { Tree::ROOT } else { after };
        let above = self.at(parent);
        let far = self.at(above.jump);
        let jump = if above.depth - far.depth == far.depth - self.at(far.jump).depth { far.jump } else { parent };
        let node = Node { parent, jump, depth: above.depth + 1, after, number: 0, size: 1, numbered: 1 };
        self.nodes[block.index() + 1] = node;
        self.order.push(Tree::node(block));
    }

    /// The nearest common ancestor.
    pub fn common(&self, mut a: u32, mut b: u32) -> u32 {
        if self.at(a).depth < self.at(b).depth {
            std::mem::swap(&mut a, &mut b);
        }
        let depth = self.at(b).depth;
        while self.at(a).depth > depth {
            let Node { parent, jump, .. } = *self.at(a);
            a = if self.at(jump).depth >= depth { jump } else { parent };
        }
        while a != b {
            let (left, right) = (self.at(a), self.at(b));
            (a, b) = if left.jump == right.jump { (left.parent, right.parent) } else { (left.jump, right.jump) };
        }
        a
    }

    /// Makes the finished tree ready for queries.
    pub fn number(&mut self) {
        for &node in self.order.iter().rev() {
            let Node { parent, size, .. } = self.nodes[node as usize];
            self.nodes[parent as usize].size += size;
        }
        self.nodes[Tree::ROOT as usize].numbered = 1;
        for &node in &self.order {
            let Node { parent, size, .. } = self.nodes[node as usize];
            let parent = &mut self.nodes[parent as usize];
            let number = parent.number + parent.numbered;
            parent.numbered += size;
            self.nodes[node as usize].number = number;
        }
    }

    #[inline]
    fn is_ancestor(&self, upper: Block, lower: u32) -> bool {
        let upper = self.at(Tree::node(upper));
        self.at(lower).number.wrapping_sub(upper.number) < upper.size
    }

    /// Whether `later` is certain to begin once `block` has begun.
    pub fn begins_with(&self, block: Block, later: Block) -> bool {
        self.is_ancestor(later, Tree::node(block))
    }

    /// Whether `later` is certain to begin once `block` takes an edge.
    pub fn comes_after(&self, block: Block, later: Block) -> bool {
        self.is_ancestor(later, self.at(Tree::node(block)).after)
    }
}
