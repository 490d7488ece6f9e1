//! The values from other blocks that are live as each block begins, as sparse sets of bits.
//!
//! Only values that another block uses are numbered. Each *word* of 64 is followed backwards from its uses by itself.
//! Neighbours in the numbering tend to be live in the same blocks, so the work is far less than one step for each
//! value in each block, and never more. Blocks are named by their ranks.

use std::ops::Range;

use super::liveness::NEVER;
use crate::flow::Flow;
use crate::mir::*;

/// Some of the 64 members from `first` on.
#[derive(Clone, Copy, Default)]
struct Word {
    first: u32,
    bits: u64,
}

#[derive(Default)]
pub(super) struct LiveSets {
    /// By register index: the head of its list in `uses`.
    heads: Vec<u32>,
    /// Lists of the blocks that use a value: a rank, and the next entry.
    uses: Vec<(u32, u32)>,
    members: Vec<Reg>,
    /// How many of the members were followed from their uses.
    solved: usize,
    /// Each word of each set, with its rank.
    found: Vec<(u32, Word)>,
    /// By rank: its part of `words`, which are in ascending order.
    sets: Vec<Span>,
    words: Vec<Word>,
    /// By rank, for the word being solved: what is live on entry, and what is defined.
    states: Vec<(u64, u64)>,
    /// A bit for each rank whose predecessors have yet to see its state.
    pending: Vec<u64>,
    touched: Vec<u32>,
    /// By word, for one step back: what is live as the block ends and the next begins.
    borders: Vec<(u64, u64)>,
}

fn positions(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let position = (bits != 0).then(|| bits.trailing_zeros() as usize)?;
        bits &= bits - 1;
        Some(position)
    })
}

impl LiveSets {
    pub fn reset(&mut self, values: usize) {
        self.heads.clear();
        self.heads.resize(values, NEVER);
        self.uses.clear();
        self.members.clear();
        self.found.clear();
    }

    /// Notes a use of a value by a block that does not define it.
    #[inline]
    pub fn note_use(&mut self, value: Reg, rank: u32) {
        let next = std::mem::replace(&mut self.heads[value.index()], self.uses.len() as u32);
        self.uses.push((rank, next));
    }

    /// Returns false if the sets would be too large.
    pub fn solve(&mut self, function: &Function, flow: &Flow, definer: impl Fn(Reg) -> Block) -> bool {
        let used = self.heads.iter().zip(0..).filter(|&(&head, _)| head != NEVER);
        self.members.extend(used.map(|(_, index)| Reg(index)));
        self.solved = self.members.len();
        self.states.clear();
        self.states.resize(function.order.len(), (0, 0));
        self.pending.clear();
        self.pending.resize(function.order.len().div_ceil(64), 0);
        self.touched.clear();
        let mut budget = 500_000 + 60 * function.insts.len();
        for first in (0..self.solved).step_by(64) {
            let word = first..self.solved.min(first + 64);
            for member in word.clone() {
                let (value, bit) = (self.members[member], 1 << (member - first));
                self.states[flow.rank(definer(value))].1 |= bit;
                let mut link = self.heads[value.index()];
                while let Some(&(rank, next)) = self.uses.get(link as usize) {
                    self.add(rank as usize, bit);
                    link = next;
                }
            }
            self.propagate(function, flow);
            for rank in self.touched.drain(..) {
                let bits = std::mem::take(&mut self.states[rank as usize].0);
                let edges = flow.predecessors(function.order[rank as usize]).len();
                let Some(rest) = budget.checked_sub(edges * bits.count_ones() as usize) else { return false };
                budget = rest;
                self.found.push((rank, Word { first: first as u32, bits }));
            }
            word.for_each(|member| self.states[flow.rank(definer(self.members[member]))].1 = 0);
        }
        true
    }

    /// Makes values live into a block unless it defines them. Returns whether that is news.
    #[inline(always)]
    fn add(&mut self, rank: usize, bits: u64) -> bool {
        let (live, defined) = &mut self.states[rank];
        if bits & !*defined & !*live == 0 {
            return false;
        }
        if *live == 0 {
            self.touched.push(rank as u32);
        }
        *live |= bits & !*defined;
        self.pending[rank / 64] |= 1 << (rank % 64);
        true
    }

    /// Sweeps from the last pending block to the first, and again for what back edges have brought.
    fn propagate(&mut self, function: &Function, flow: &Flow) {
        let mut again = self.touched.iter().max().map(|&rank| rank as usize);
        let mut lowest = self.touched.iter().min().map_or(0, |&rank| rank as usize);
        while let Some(highest) = again.take() {
            for group in (0..highest / 64 + 1).rev() {
                if group < lowest / 64 {
                    break;
                }
                let mut ahead = u64::MAX;
                while let Some(position) = (self.pending[group] & ahead).checked_ilog2() {
                    self.pending[group] ^= 1 << position;
                    ahead = (1 << position) - 1;
                    let rank = 64 * group + position as usize;
                    let live = self.states[rank].0;
                    for from in flow.predecessors(function.order[rank]) {
                        let source = flow.rank(from.block);
                        lowest = lowest.min(source);
                        if self.add(source, live) && source > rank {
                            again = again.max(Some(source));
                        }
                    }
                }
            }
        }
    }

    /// Adds up to 64 values to the sets of these blocks. [`step_back`](Self::step_back) ignores them.
    pub fn add_throughout(&mut self, values: impl ExactSizeIterator<Item = Reg>, ranks: Range<usize>) {
        let word = Word { first: self.members.len() as u32, bits: u64::MAX >> (64 - values.len()) };
        self.members.extend(values);
        self.found.extend(ranks.map(|rank| (rank as u32, word)));
    }

    /// Gathers the words of each block.
    pub fn finish(&mut self, blocks: usize) {
        self.sets.clear();
        self.sets.resize(blocks + 1, Span::default());
        self.found.iter().for_each(|&(rank, _)| self.sets[rank as usize].end += 1);
        let mut total = 0;
        for set in &mut self.sets {
            let start = total;
            total += set.end;
            *set = Span { start, end: start };
        }
        self.words.resize(self.found.len(), Word::default());
        for &(rank, word) in &self.found {
            self.words[self.sets[rank as usize].end as usize] = word;
            self.sets[rank as usize].end += 1;
        }
        self.borders.resize(self.solved.div_ceil(64), (0, 0));
    }

    #[inline(always)]
    pub fn for_each(&self, rank: usize, mut visit: impl FnMut(Reg)) {
        for word in &self.words[self.sets[rank].range()] {
            let members = &self.members[word.first as usize..];
            positions(word.bits).for_each(|position| visit(members[position]));
        }
    }

    /// Visits each value that is live either as a block ends or as the next in the order begins, but not both, and
    /// says whether it is the first.
    #[inline(always)]
    pub fn step_back(&mut self, function: &Function, flow: &Flow, rank: usize, mut visit: impl FnMut(Reg, bool)) {
        let successors = function.successors(function.order[rank]);
        let solved = |rank: usize| {
            let words = self.words[self.sets[rank].range()].iter();
            words.take_while(|word| (word.first as usize) < self.solved)
        };
        for word in solved(rank + 1) {
            self.borders[word.first as usize / 64].1 = word.bits;
            self.touched.push(word.first);
        }
        for edge in successors {
            for word in solved(flow.rank(edge.target)) {
                let border = &mut self.borders[word.first as usize / 64];
                if *border == (0, 0) {
                    self.touched.push(word.first);
                }
                border.0 |= word.bits;
            }
        }
        while let Some(first) = self.touched.pop() {
            let (leaving, entering) = std::mem::take(&mut self.borders[first as usize / 64]);
            for position in positions(leaving ^ entering) {
                visit(self.members[first as usize + position], leaving >> position & 1 != 0);
            }
        }
    }
}
