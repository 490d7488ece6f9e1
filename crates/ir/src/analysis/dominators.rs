//! The dominator tree, by the semi-NCA algorithm, numbered so that a query takes constant time.

use super::{Cfg, refill};
use crate::{Block, EntityRef};

/// An unreachable block dominates nothing and is dominated by nothing.
#[derive(Clone, Copy)]
struct Node {
    parent: Block,
    depth: u32,
    /// Its position in the preorder of the tree, and the size of its subtree.
    number: u32,
    size: u32,
}

/// A block while the tree is found. Blocks are named by their preorder numbers in the depth-first search.
#[derive(Clone, Copy)]
struct Candidate {
    ancestor: u32,
    /// The least semidominator on the path up to, but not including, `ancestor`.
    least: u32,
    semidominator: u32,
    dominator: u32,
}

#[derive(Default)]
pub struct Dominators {
    nodes: Vec<Node>,
    preorder: Vec<Block>,
    candidates: Vec<Candidate>,
    /// By block: first its number in the search, and later the number of its next child in the tree.
    scratch: Vec<u32>,
    path: Vec<u32>,
}

impl Dominators {
    pub fn of(f: &crate::Function, cfg: &Cfg) -> Dominators {
        let mut dominators = Dominators::default();
        dominators.compute(f, cfg);
        dominators
    }

    pub fn compute(&mut self, f: &crate::Function, cfg: &Cfg) {
        let entry = f.entry();
        refill(&mut self.nodes, f.block_count(), Node { parent: entry, depth: 0, number: u32::MAX, size: 0 });
        self.scratch.resize(f.block_count(), 0);
        self.find_parents(cfg);

        // A block's dominator precedes it in reverse postorder, so both numberings are plain sweeps.
        for &block in cfg.order()[1..].iter().rev() {
            let node = &mut self.nodes[block.index()];
            node.size += 1;
            let (parent, size) = (node.parent, node.size);
            self.nodes[parent.index()].size += size;
        }
        refill(&mut self.preorder, cfg.order().len(), entry);
        self.nodes[entry.index()] = Node { parent: entry, depth: 0, number: 0, size: cfg.order().len() as u32 };
        self.scratch[entry.index()] = 1;
        for &block in &cfg.order()[1..] {
            let Node { parent, size, .. } = self.nodes[block.index()];
            let number = self.scratch[parent.index()];
            self.scratch[parent.index()] += size;
            self.scratch[block.index()] = number + 1;
            self.nodes[block.index()] = Node { parent, depth: self.nodes[parent.index()].depth + 1, number, size };
            self.preorder[number as usize] = block;
        }
    }

    fn find_parents(&mut self, cfg: &Cfg) {
        self.candidates.clear();
        for (number, &(block, parent)) in (0..).zip(&cfg.preorder) {
            self.scratch[block.index()] = number;
            self.candidates.push(Candidate {
                ancestor: parent,
                least: number,
                semidominator: number,
                dominator: parent,
            });
        }
        for number in (1..cfg.preorder.len()).rev() {
            let (block, mut semidominator) = cfg.preorder[number];
            // An only predecessor is the parent in the search.
            let predecessors = Some(cfg.predecessors(block)).filter(|predecessors| predecessors.len() > 1);
            for predecessor in predecessors.unwrap_or_default() {
                semidominator = semidominator.min(self.least_above(self.scratch[predecessor.index()], number as u32));
            }
            let candidate = &mut self.candidates[number];
            (candidate.semidominator, candidate.least) = (semidominator, semidominator);
        }
        for (number, &(block, _)) in cfg.preorder.iter().enumerate().skip(1) {
            let Candidate { semidominator, mut dominator, .. } = self.candidates[number];
            while dominator > semidominator {
                dominator = self.candidates[dominator as usize].dominator;
            }
            self.candidates[number].dominator = dominator;
            self.nodes[block.index()].parent = cfg.preorder[dominator as usize].0;
        }
    }

    /// The least semidominator among `start` and its ancestors that are numbered above `limit`, or `start` itself if
    /// it is not. It compresses the path.
    #[inline]
    fn least_above(&mut self, start: u32, limit: u32) -> u32 {
        if start <= limit {
            return start;
        }
        let mut top = start;
        while self.candidates[top as usize].ancestor > limit {
            self.path.push(top);
            top = self.candidates[top as usize].ancestor;
        }
        let Candidate { ancestor, mut least, .. } = self.candidates[top as usize];
        while let Some(below) = self.path.pop() {
            let candidate = &mut self.candidates[below as usize];
            least = least.min(candidate.least);
            (candidate.ancestor, candidate.least) = (ancestor, least);
        }
        least
    }

    /// The immediate dominator of a reachable block other than the entry.
    #[inline]
    pub fn parent(&self, block: Block) -> Option<Block> {
        let node = &self.nodes[block.index()];
        (node.depth > 0).then_some(node.parent)
    }

    #[inline]
    pub fn depth(&self, block: Block) -> u32 {
        self.nodes[block.index()].depth
    }

    /// Whether every path to `b` goes through `a`. A reachable block dominates itself.
    #[inline]
    pub fn dominates(&self, a: Block, b: Block) -> bool {
        let (a, b) = (&self.nodes[a.index()], &self.nodes[b.index()]);
        b.number.wrapping_sub(a.number) < a.size
    }

    /// The reachable blocks, each followed by all that it dominates. Siblings are in reverse postorder, so in a
    /// reducible function a block comes after all its predecessors, but for those that close a loop.
    #[inline]
    pub fn preorder(&self) -> &[Block] {
        &self.preorder
    }

    /// A reachable block's position in [`preorder`](Self::preorder).
    #[inline]
    pub fn number(&self, block: Block) -> u32 {
        self.nodes[block.index()].number
    }

    /// A reachable block and all that it dominates.
    #[inline]
    pub fn subtree(&self, block: Block) -> &[Block] {
        let Node { number, size, .. } = self.nodes[block.index()];
        &self.preorder[number as usize..(number + size) as usize]
    }

    pub fn children(&self, block: Block) -> impl Iterator<Item = Block> {
        let mut rest = &self.subtree(block)[1..];
        std::iter::from_fn(move || {
            let child = *rest.first()?;
            rest = &rest[self.nodes[child.index()].size as usize..];
            Some(child)
        })
    }

    /// The nearest block that dominates two reachable blocks.
    pub fn common(&self, mut a: Block, b: Block) -> Block {
        while !self.dominates(a, b) {
            a = self.nodes[a.index()].parent;
        }
        a
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Function, Global};

    /// Whether `to` can be reached from the entry without passing `avoided`.
    fn reaches(f: &Function, to: Block, avoided: Block) -> bool {
        let mut seen = vec![avoided];
        let mut stack = vec![f.entry()];
        while let Some(block) = stack.pop() {
            if !seen.contains(&block) {
                seen.push(block);
                stack.extend(f.successors(block));
            }
        }
        seen[1..].contains(&to)
    }

    #[test]
    fn dominance_agrees_with_its_definition_on_random_graphs() {
        let mut state = 1u64;
        let mut random = |bound: usize| {
            state = state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
            (state >> 33) as usize % bound
        };
        for _ in 0..2000 {
            let mut f = Function::new(Global::new(0));
            let blocks: Vec<Block> = (0..2 + random(12)).map(|_| f.add_block()).collect();
            for &block in &blocks {
                let successors: Vec<Block> = (0..random(4)).map(|_| blocks[1 + random(blocks.len() - 1)]).collect();
                f.set_successors(block, &successors);
            }
            let cfg = Cfg::of(&f);
            let dominators = Dominators::of(&f, &cfg);
            for &a in &blocks {
                for &b in &blocks {
                    assert_eq!(dominators.dominates(a, b), cfg.is_reachable(b) && !reaches(&f, b, a));
                }
            }
        }
    }
}
