//! `switch`: the cases are sorted and grouped into clusters, and a balanced tree of comparisons finds the cluster.
//!
//! A cluster is one range of values with one target, a jump table over a dense stretch, or a word of bits for each of
//! a few targets.

use rustc_hash::FxHashMap;

use super::*;

const MIN_TABLE_RANGES: usize = 4;
/// A table has at most this many entries for each range in it.
const MAX_TABLE_SPREAD: u64 = 10;
const MAX_BIT_TARGETS: usize = 3;
/// Up to this many clusters are tried in turn.
const MAX_CHAIN: usize = 3;

/// The values from `low` to `high`, inclusive, and their position in [`Switch::targets`].
#[derive(Clone, Copy)]
struct Range {
    low: i64,
    high: i64,
    target: u32,
}

#[derive(Clone, Copy)]
enum Cluster<'a> {
    Range(Range),
    Table(&'a [Range]),
    Bits(&'a [Range]),
}

impl Cluster<'_> {
    fn bounds(&self) -> (i64, i64) {
        match *self {
            Cluster::Range(range) => (range.low, range.high),
            Cluster::Table(ranges) | Cluster::Bits(ranges) => (ranges[0].low, ranges[ranges.len() - 1].high),
        }
    }
}

struct Switch {
    /// Narrow values are zero-extended, so that every comparison can be signed.
    value: Reg,
    size: Size,
    /// The default first. None has parameters.
    targets: Vec<x86::Block>,
    /// Whether the value may be none of the cases.
    has_default: bool,
    /// By target: its position among the edges of the table being built, or 0.
    positions: Vec<u32>,
}

pub fn switch(s: &mut Selector, inst: Inst, block: Block) {
    let (successors, tested) = (s.f.successors(block), s.f.arg(inst, 0));
    let (bits, size) = (s.size(s.ty(tested)).bits(), s.full_size(s.ty(tested)));
    let mut blocks = vec![successors[0]];
    let ranges = ranges(s, inst, successors, &mut blocks);
    if ranges.is_empty() {
        return control::jump(s, successors[0]);
    }
    let has_default = s.f.first(blocks[0]).is_none_or(|first| s.f[first].op != Op::Unreachable);
    let value = cast::zero_extended(s, tested, size);
    // A target with phis is reached through a block that gives them their values.
    let has_phis = |target: Block| s.f.phis(target).next().is_some();
    let targets = blocks.iter().map(|&to| if has_phis(to) { s.out.new_block_here() } else { phi::label(to) }).collect();
    let mut switch = Switch { value, size, targets, has_default, positions: vec![0; blocks.len()] };

    let bounds = match s.width(value).min(bits) {
        known if known < size.bits() => (0, !(-1 << known)),
        _ => (sign_extend(1 << (bits - 1), bits), low_mask(bits - 1) as i64),
    };
    let covers_all = bounds.0 >= 0 && covers(&ranges, bounds);
    switch.has_default &= !covers_all;
    switch.search(s, &clusters(&ranges, s.word.bits()), bounds);

    for (position, (&to, &entry)) in blocks.iter().zip(&switch.targets).enumerate() {
        if entry != phi::label(to) {
            s.out.begin(entry);
            control::jump(s, to);
        } else if position > 0 || has_default {
            phi::arguments(s, to);
        }
    }
}

/// Whether every value within the bounds is in one of the ranges.
fn covers(ranges: &[Range], (low, high): (i64, i64)) -> bool {
    let gapless = ranges.windows(2).all(|pair| pair[0].high + 1 == pair[1].low);
    gapless && ranges[0].low <= low && ranges[ranges.len() - 1].high >= high
}

/// The sorted ranges of values that do not go to the default. `blocks` gets each distinct target.
fn ranges(s: &Selector, inst: Inst, successors: &[Block], blocks: &mut Vec<Block>) -> Vec<Range> {
    let is_narrow = s.size(s.ty(s.f.arg(inst, 0))) < Size::B32;
    let mut positions = FxHashMap::default();
    let mut ranges = Vec::with_capacity(successors.len());
    for (case, &to) in s.f.args(inst).zip(successors).skip(1).filter(|(_, to)| **to != successors[0]) {
        let key = if is_narrow { s.m.as_int(case).map(|key| key as i64) } else { s.m.as_signed(case) };
        let key = key.expect("a case is an integer constant");
        let target = *positions.entry(to).or_insert_with(|| {
            blocks.push(to);
            blocks.len() as u32 - 1
        });
        ranges.push(Range { low: key, high: key, target });
    }
    ranges.sort_unstable_by_key(|range| range.low);
    ranges.dedup_by(|next, last| {
        let continues = next.target == last.target && next.low == last.high.wrapping_add(1);
        last.high = if continues { next.high } else { last.high };
        continues
    });
    ranges
}

/// Groups ranges greedily, from the lowest.
fn clusters(mut ranges: &[Range], word_bits: u32) -> Vec<Cluster<'_>> {
    let mut clusters = Vec::new();
    while let Some(&first) = ranges.first() {
        let (in_table, in_word) = (table_prefix(ranges), bits_prefix(ranges, word_bits));
        let (cluster, taken) = if in_word > 0 && in_word >= in_table {
            (Cluster::Bits(&ranges[..in_word]), in_word)
        } else if in_table >= MIN_TABLE_RANGES {
            (Cluster::Table(&ranges[..in_table]), in_table)
        } else {
            (Cluster::Range(first), 1)
        };
        clusters.push(cluster);
        ranges = &ranges[taken..];
    }
    clusters
}

/// How many of the first ranges are dense enough for a table.
fn table_prefix(ranges: &[Range]) -> usize {
    // A gap may be made up for by what follows it, but the search must end for the work to stay linear.
    const PATIENCE: usize = 32;
    let mut best = 0;
    for (count, range) in (1..).zip(ranges) {
        if range.high.abs_diff(ranges[0].low) < MAX_TABLE_SPREAD * count as u64 {
            best = count;
        } else if count > best + PATIENCE {
            break;
        }
    }
    best
}

/// How many of the first ranges fit in a word and have few enough targets to be worth testing as bits.
fn bits_prefix(ranges: &[Range], word_bits: u32) -> usize {
    let (mut targets, mut best) = (SmallVec::<[u32; 4]>::new(), 0);
    for (count, range) in (1..).zip(ranges) {
        if !targets.contains(&range.target) {
            targets.push(range.target);
        }
        if range.high.abs_diff(ranges[0].low) >= word_bits.into() || targets.len() > MAX_BIT_TARGETS {
            break;
        }
        if count > 2 * targets.len() {
            best = count;
        }
    }
    best
}

impl Switch {
    /// Ends the current block. The value is known to be within `bounds`.
    fn search(&mut self, s: &mut Selector, clusters: &[Cluster], bounds: (i64, i64)) {
        if clusters.len() > MAX_CHAIN {
            let (lower, upper) = clusters.split_at(clusters.len() / 2);
            let (pivot, below, above) = (upper[0].bounds().0, s.out.new_block_here(), s.out.new_block_here());
            self.compare(s, self.value, pivot);
            s.branch(Cond::Less, below, above);
            s.out.begin(below);
            self.search(s, lower, (bounds.0, pivot - 1));
            s.out.begin(above);
            return self.search(s, upper, (pivot, bounds.1));
        }
        for (position, cluster) in clusters.iter().enumerate() {
            let is_last = position + 1 == clusters.len();
            let (low, high) = cluster.bounds();
            let is_certain = is_last && (!self.has_default || (low <= bounds.0 && high >= bounds.1));
            let next = if is_last { self.targets[0] } else { s.out.new_block_here() };
            self.try_cluster(s, cluster, (!is_certain).then_some(next));
            if !is_last {
                s.out.begin(next);
            }
        }
    }

    /// Ends the current block. `outside` is where a value goes that is beyond the cluster, if it can be.
    fn try_cluster(&mut self, s: &mut Selector, cluster: &Cluster, outside: Option<x86::Block>) {
        let (low, high) = cluster.bounds();
        match (*cluster, outside) {
            (Cluster::Range(range), None) => s.jump(self.targets[range.target as usize], &[]),
            (Cluster::Range(range), Some(outside)) if low == high => {
                self.compare(s, self.value, low);
                s.branch(Cond::Equal, self.targets[range.target as usize], outside);
            }
            (Cluster::Range(range), Some(outside)) => {
                let offset = self.offset_from(s, low);
                self.compare(s, offset, high.wrapping_sub(low));
                s.branch(Cond::BelowOrEqual, self.targets[range.target as usize], outside);
            }
            (Cluster::Table(ranges) | Cluster::Bits(ranges), _) => {
                let offset = self.offset_from(s, low);
                if let Some(outside) = outside {
                    self.compare(s, offset, high - low);
                    s.leave_if(Cond::Above, outside);
                }
                match cluster {
                    Cluster::Table(_) => self.jump_through_table(s, ranges, offset),
                    _ => self.test_bits(s, ranges, offset),
                }
            }
        }
    }

    fn compare(&self, s: &mut Selector, reg: Reg, number: i64) {
        let comparison = match s.number_operand(self.size, number) {
            Operand::Imm(0) => x86::Inst::compare(X86::Test, self.size, reg, reg),
            number => x86::Inst::compare(X86::Cmp, self.size, reg, number),
        };
        s.emit(comparison);
    }

    fn offset_from(&self, s: &mut Selector, low: i64) -> Reg {
        if low == 0 {
            return self.value;
        }
        let negated = s.number_operand(self.size, low.wrapping_neg());
        s.binary(X86::Add, self.size, self.value, negated)
    }

    fn jump_through_table(&mut self, s: &mut Selector, ranges: &[Range], offset: Reg) {
        let (mut edges, mut entries) = (Vec::new(), Vec::new());
        let mut position_of = |target: u32| {
            let position = &mut self.positions[target as usize];
            if *position == 0 {
                edges.push(s.out.edge(self.targets[target as usize], &[]));
                *position = edges.len() as u32;
            }
            *position - 1
        };
        for range in ranges {
            let (start, end) = ((range.low - ranges[0].low) as usize, (range.high - ranges[0].low) as usize + 1);
            if entries.len() < start {
                entries.resize(start, position_of(if self.has_default { 0 } else { range.target }));
            }
            entries.resize(end, position_of(range.target));
        }
        self.positions[0] = 0;
        ranges.iter().for_each(|range| self.positions[range.target as usize] = 0);
        let is_clear = self.size == s.word || s.width(offset) <= 32;
        let index = if is_clear { offset } else { cast::clear_above(s, Size::B32, offset.into()) };
        s.out.jump_table(index, s.pic_base, &edges, &entries);
    }

    fn test_bits(&self, s: &mut Selector, ranges: &[Range], offset: Reg) {
        let mut masks = SmallVec::<[(u32, u64); MAX_BIT_TARGETS]>::new();
        for range in ranges {
            let bits = low_mask((range.high - range.low) as u32 + 1) << (range.low - ranges[0].low);
            match masks.iter_mut().find(|mask| mask.0 == range.target) {
                Some(mask) => mask.1 |= bits,
                None => masks.push((range.target, bits)),
            }
        }
        masks.sort_by_key(|mask| mask.1.count_zeros());
        let size = if ranges[ranges.len() - 1].high - ranges[0].low < 32 { Size::B32 } else { Size::B64 };
        for (position, &(target, mask)) in masks.iter().enumerate() {
            let (target, is_last) = (self.targets[target as usize], position + 1 == masks.len());
            if is_last && !self.has_default {
                return s.jump(target, &[]);
            }
            let mask = s.number(size, mask as i64);
            s.emit(x86::Inst::compare(X86::Bt, size, mask, offset));
            if is_last { s.branch(Cond::Below, target, self.targets[0]) } else { s.leave_if(Cond::Below, target) }
        }
    }
}
