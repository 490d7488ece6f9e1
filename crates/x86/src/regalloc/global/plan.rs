//! Gives each lasting web a home register, for the function and again for each loop that is not content with that.
//!
//! A web's *benefit* is the loads and stores that it would cost in memory. A register's *cost* is those that the web
//! would still need in the blocks where that register is taken, or where so many are that short-lived values would
//! have none. In order of benefit for its length, each web takes its cheapest register, unless that costs more than it
//! saves. A loop inside the region counts for little, since it can plan for itself and pay only at its borders.

use std::ops::Range;

use super::liveness::{Liveness, NEVER};
use super::registers::Facts;
use super::webs::{Web, Webs};
use crate::flow::Flow;
use crate::mir::*;
use crate::regalloc::operands::{BYTE_REGISTERS, is_tied};

/// What a move between registers costs, where a load or a store costs one.
const MOVE: f32 = 0.4;
/// What an instruction costs for the room that it takes, in runs of the function.
pub(super) const SIZE: f32 = 0.1;
/// An inner loop counts as if it made this many trips.
const INNER_TRIPS: f32 = 3.0;

#[derive(Clone, Copy, Default)]
struct Home {
    reg: Reg,
    /// The register is not the web's everywhere.
    shared: bool,
}

/// What a web asks for in the region being planned.
#[derive(Clone, Copy)]
struct Demand {
    web: Web,
    loads: f32,
    stores: f32,
    /// A register that it is copied to or from, and how often.
    hint: (Reg, f32),
    /// A web that it is copied to or from but could not join, and how often.
    partner: (Web, f32),
    /// How often its low byte is needed, on i686.
    narrow: f32,
    /// Its register outside the region, if it is live on entry.
    outside: Reg,
    /// The head of its list in `Plan::operands`.
    operands: u32,
    is_used: bool,
    /// How many points of the region it is live at.
    length: u32,
    priority: f32,
}

#[derive(Default)]
pub(super) struct Plan {
    pub allocatable: RegSet,
    /// The registers whose use adds nothing to the prologue: those that need no saving, or are saved already.
    pub cheap: RegSet,
    /// By point: registers that are fixed, overwritten or somebody's home.
    pub taken: Vec<RegSet>,
    /// By web.
    homes: Vec<Home>,
    /// By bank and point: how many registers are wanted by fixed operands and short-lived values, and then also by the
    /// homes and by the operands that have none.
    base_pressure: [Vec<i16>; 2],
    pressure: [Vec<i16>; 2],
    /// By point, the rank of its block.
    ranks: Vec<u32>,
    /// By rank: what the block counts for in this region, and the rank of the inner loop or block that it is part of.
    weights: Vec<(f32, u32)>,
    demands: Vec<Demand>,
    /// The complement of a priority above a position in `demands`, so that the highest priority sorts first.
    turns: Vec<u64>,
    /// By web: its position in `demands`, if that entry names it.
    positions: Vec<u32>,
    /// Lists of the points at which a web is an operand: a point, and the next entry.
    operands: Vec<(u32, u32)>,
    /// By register index: the last stretch between calls in which the value was seen.
    seen: Vec<u32>,
    stretch: u32,
    /// The enclosing loops that planned for themselves: the rank after each, and the length of `replaced` before it.
    regions: Vec<(usize, usize)>,
    replaced: Vec<(Web, Home)>,
    /// Some web has no home, or shares it.
    is_tight: bool,
    /// How many more points may be looked at; it keeps the time linear.
    budget: usize,
}

/// The region being planned.
struct Region {
    points: Span,
    entries: f32,
    /// The registers of the webs that enter it and have not had their turn.
    coveted: RegSet,
}

impl Plan {
    #[inline(always)]
    pub fn home(&self, web: Web) -> Reg {
        self.homes[web].reg
    }

    pub fn start(&mut self, function: &Function, flow: &Flow, liveness: &Liveness, webs: &Webs, allocatable: RegSet) {
        self.allocatable = allocatable;
        self.cheap = allocatable - function.convention.callee_saved;
        self.taken.clone_from(&liveness.fixed);
        self.homes.clear();
        self.homes.resize(function.classes.len(), Home::default());
        self.regions.clear();
        self.replaced.clear();
        self.is_tight = false;
        if !webs.lasts.contains(&true) {
            return;
        }
        self.positions.resize(function.classes.len(), 0);
        self.seen.clear();
        self.seen.resize(function.classes.len(), 0);
        self.stretch = 0;
        self.budget = 4_000_000 + 400 * function.insts.len();
        self.weights.resize(function.order.len(), (0.0, 0));
        self.ranks.clear();
        for (&block, rank) in function.order.iter().zip(0..) {
            self.ranks.resize(liveness.points(block).end as usize + 1, rank);
        }
        self.count_base_pressure(function, liveness, webs);
        self.plan(function, Facts { flow, liveness, webs }, function.order[0]);
    }

    /// Makes the homes those for `block`. Blocks must be entered in order.
    #[inline]
    pub fn enter(&mut self, function: &Function, facts: Facts, block: Block) {
        if !self.is_tight {
            return;
        }
        let ranks = facts.flow.loop_ranks(block);
        while let Some((_, length)) = self.regions.pop_if(|region| region.0 <= ranks.start) {
            for (web, home) in self.replaced.drain(length..).rev() {
                self.homes[web] = home;
            }
        }
        if ranks.start > 0 && !ranks.is_empty() {
            self.regions.push((ranks.end, self.replaced.len()));
            self.plan(function, facts, block);
        }
    }

    fn count_base_pressure(&mut self, function: &Function, liveness: &Liveness, webs: &Webs) {
        for counts in &mut self.base_pressure {
            counts.clear();
            counts.resize(function.insts.len() + 1, 0);
        }
        for (web, segments) in webs.segments.iter().enumerate().filter(|&(web, _)| !webs.lasts[web]) {
            let changes = &mut self.base_pressure[usize::from(function.classes[web].is_xmm())];
            for segment in segments {
                changes[segment.start as usize] = changes[segment.start as usize].wrapping_add(1);
                changes[segment.end as usize] = changes[segment.end as usize].wrapping_sub(1);
            }
        }
        for (counts, bank) in self.base_pressure.iter_mut().zip([RegSet::GPR, RegSet::XMM]) {
            let mut live = 0i16;
            for (count, &fixed) in counts.iter_mut().zip(&liveness.fixed) {
                live = live.wrapping_add(*count);
                let fixed = fixed & bank & self.allocatable;
                *count = live.clamp(0, 64) + if fixed.is_empty() { 0 } else { fixed.len() as i16 };
            }
        }
        self.pressure.iter_mut().for_each(|counts| counts.resize(function.insts.len(), 0));
    }

    fn plan(&mut self, function: &Function, facts: Facts, header: Block) {
        let ranks = facts.flow.loop_ranks(header);
        let is_loop = ranks.start > 0;
        let last = function.order[ranks.end - 1];
        let points = Span { start: facts.liveness.points(header).start, end: facts.liveness.points(last).end + 1 };
        let entries = facts.flow.entry_frequency(header);
        for (counts, base) in self.pressure.iter_mut().zip(&self.base_pressure) {
            counts[points.range()].copy_from_slice(&base[points.range()]);
        }
        self.weigh_blocks(function, facts.flow, ranks.clone());
        self.demands.clear();
        self.operands.clear();
        for rank in ranks {
            self.survey(function, facts, rank);
        }
        let mut region = Region { points, entries, coveted: RegSet::EMPTY };
        for entry in facts.liveness.entries(header) {
            let web = facts.webs.of(facts.liveness.live_in[entry].value);
            let outside = self.homes[web].reg;
            let demand = self.demand(web);
            demand.loads += if outside.is_some() { 1.5 * entries } else { -entries };
            demand.outside = outside;
            region.coveted.insert(outside);
        }
        let is_content = |demand: &Demand| match self.homes[demand.web] {
            Home { reg: Reg::NONE, .. } => !demand.is_used,
            home => !home.shared,
        };
        if is_loop && self.demands.iter().all(is_content) {
            return;
        }

        self.taken[points.range()].copy_from_slice(&facts.liveness.fixed[points.range()]);
        let mut demands = std::mem::take(&mut self.demands);
        for demand in &mut demands {
            demand.length = clipped(&facts.webs.segments[demand.web], points).map(Span::len).sum();
            // A short web is in the way of fewer others, but a long one has fewer registers to choose from.
            demand.priority = (demand.loads + demand.stores).max(0.0) / (1.0 + demand.length as f32).sqrt().sqrt();
        }
        self.turns.clear();
        self.turns.extend(demands.iter().zip(0..).map(|(it, index)| u64::from(!it.priority.to_bits()) << 32 | index));
        self.turns.sort_unstable();
        for turn in 0..demands.len() {
            let demand = &demands[self.turns[turn] as u32 as usize];
            region.coveted.remove(demand.outside);
            let home = self.settle(function, facts, demand, &region);
            self.is_tight |= home.reg.is_none() || home.shared;
            self.replaced.push((demand.web, std::mem::replace(&mut self.homes[demand.web], home)));
        }
        self.demands = demands;
    }

    fn weigh_blocks(&mut self, function: &Function, flow: &Flow, ranks: Range<usize>) {
        let mut rank = ranks.start;
        while rank < ranks.end {
            let block = function.order[rank];
            let inner = flow.loop_ranks(block);
            let (end, limit) = if inner.is_empty() || rank == ranks.start {
                (rank + 1, f32::MAX)
            } else {
                (inner.end, INNER_TRIPS * flow.entry_frequency(block))
            };
            for member in rank..end {
                self.weights[member] =
                    (function.blocks[function.order[member]].frequency.min(limit) + SIZE, rank as u32);
            }
            rank = end;
        }
    }

    #[inline]
    fn demand(&mut self, web: Web) -> &mut Demand {
        if self.demands.get(self.positions[web] as usize).is_none_or(|demand| demand.web != web) {
            self.positions[web] = self.demands.len() as u32;
            self.demands.push(Demand {
                web,
                loads: 0.0,
                stores: 0.0,
                hint: (Reg::NONE, 0.0),
                partner: (0, 0.0),
                narrow: 0.0,
                outside: Reg::NONE,
                operands: NEVER,
                is_used: false,
                length: 0,
                priority: 0.0,
            });
        }
        &mut self.demands[self.positions[web] as usize]
    }

    /// Adds a block's uses and definitions to the demands.
    fn survey(&mut self, function: &Function, facts: Facts, rank: usize) {
        let Facts { liveness, webs, .. } = facts;
        let (block, weight) = (function.order[rank], self.weights[rank].0);
        let lasts = |value: Reg| value.is_virtual() && webs.lasts[webs.of(value)];
        self.stretch += 1;
        for point in liveness.points(block).range() {
            let inst = &function.insts[point];
            for (position, value) in inst.uses.into_iter().enumerate().filter(|&(_, value)| lasts(value)) {
                let is_constant = liveness.is_constant(value);
                if inst.op == Op::Copy && is_constant {
                    continue;
                }
                let is_fresh = std::mem::replace(&mut self.seen[value.index()], self.stretch) == self.stretch;
                let demand = self.operand(function, facts, value, point, needs_register(inst, position), weight);
                if inst.op == Op::Copy {
                    demand.suggest(inst.dst, weight);
                }
                demand.loads += match (is_fresh, is_constant || inst.op == Op::Copy) {
                    (true, _) => 0.3 * weight,
                    (false, true) => (1.0 - MOVE) * weight,
                    (false, false) => weight,
                };
            }
            if inst.op.has(Traits::CALLS) {
                self.stretch += 1;
            } else if lasts(inst.dst) && liveness.is_constant(inst.dst) {
                self.demand(webs.of(inst.dst));
            } else if lasts(inst.dst) {
                self.seen[inst.dst.index()] = self.stretch;
                let demand = self.operand(function, facts, inst.dst, point + 1, true, weight);
                demand.stores += if liveness.values[inst.dst.index()].lasts { weight } else { 0.0 };
                if inst.op == Op::Copy {
                    demand.suggest(inst.uses[1], weight);
                }
            }
        }
        for edge in function.successors(block) {
            let weight = (edge.frequency + SIZE).min(weight);
            for (&param, &arg) in function.params(edge.target).iter().zip(function.args(edge)) {
                if arg.is_some() && webs.of(param) != webs.of(arg) {
                    self.demand(webs.of(param)).stores += (1.0 - MOVE) * weight;
                    if !liveness.is_constant(arg) {
                        self.demand(webs.of(arg)).loads += (1.0 - MOVE) * weight;
                        self.demand(webs.of(arg)).pair(webs.of(param), weight);
                        self.demand(webs.of(param)).pair(webs.of(arg), weight);
                    }
                }
            }
        }
    }

    /// Notes that `value` is an operand at a point. Even without a home, it may need a register there.
    #[inline(always)]
    fn operand(
        &mut self,
        function: &Function,
        facts: Facts,
        value: Reg,
        point: usize,
        needs_register: bool,
        weight: f32,
    ) -> &mut Demand {
        let web = facts.webs.of(value);
        let mut head = self.demand(web).operands;
        if needs_register && self.operands.get(head as usize).is_none_or(|last| last.0 != point as u32) {
            self.operands.push((point as u32, head));
            head = self.operands.len() as u32 - 1;
            self.pressure[usize::from(function.class(value).is_xmm())][point] += 1;
        }
        let demand = &mut self.demands[self.positions[web] as usize];
        (demand.operands, demand.is_used) = (head, true);
        if facts.liveness.values[value.index()].narrow {
            demand.narrow = demand.narrow.max(weight);
        }
        demand
    }

    fn count_operands(&mut self, demand: &Demand, bank: usize, change: i16) {
        let mut link = demand.operands;
        while let Some(&(point, next)) = self.operands.get(link as usize) {
            self.pressure[bank][point as usize] += change;
            link = next;
        }
    }

    /// Finds a home for a web, and takes it.
    fn settle(&mut self, function: &Function, facts: Facts, demand: &Demand, region: &Region) -> Home {
        let class = function.classes[demand.web];
        let (bank, candidates) = (usize::from(class.is_xmm()), class.bank() & self.allocatable);
        let segments = clipped(&facts.webs.segments[demand.web], region.points);
        let benefit = demand.loads + demand.stores;
        let Some(budget) = self.budget.checked_sub(demand.length as usize).filter(|_| benefit > 0.0) else {
            return Home::default();
        };
        self.budget = budget;

        self.count_operands(demand, bank, -1);
        let limit = candidates.len() as i16;
        let partner = self.homes[demand.partner.0].reg;
        let blocked = self.blocked_among(candidates, segments.clone(), bank, limit);
        let cost = |reg: Reg, reloads: f32| {
            if reg == partner {
                // Where the two meet, one mostly moves aside and is not reloaded.
                reloads + self.dislike(demand, region, reg) - MOVE * demand.partner.1
            } else {
                1.5 * reloads + reloads.min(demand.stores.max(region.entries)) + self.dislike(demand, region, reg)
            }
        };
        let (mut best, mut least) = (Reg::NONE, benefit);
        for reg in (candidates - blocked).iter() {
            if cost(reg, 0.0) < least {
                (best, least) = (reg, cost(reg, 0.0));
            }
        }
        if ((candidates & self.cheap) - blocked).is_empty() || blocked.contains(partner) {
            let mut tolerable = [f32::MIN; 16];
            for reg in blocked.iter() {
                tolerable[usize::from(reg.number())] =
                    (least - cost(reg, 0.0)) / if reg == partner { 1.0 } else { 1.5 };
            }
            if let Some(conflicts) = self.conflicts(facts, function, segments.clone(), bank, limit, &tolerable) {
                for reg in blocked.iter() {
                    let cost = cost(reg, conflicts[usize::from(reg.number())]);
                    if cost < least {
                        (best, least) = (reg, cost);
                    }
                }
            }
        }
        if best.is_none() {
            self.count_operands(demand, bank, 1);
            return Home::default();
        }
        self.cheap.insert(best);
        let home = RegSet::single(best);
        for points in segments {
            self.taken[points.range()].iter_mut().for_each(|taken| *taken |= home);
            self.pressure[bank][points.range()].iter_mut().for_each(|count| *count = count.saturating_add(1));
        }
        Home { reg: best, shared: blocked.contains(best) }
    }

    /// What it costs, conflicts aside, to have this register rather than the ideal one.
    #[inline]
    fn dislike(&self, demand: &Demand, region: &Region, reg: Reg) -> f32 {
        let only_if = |condition: bool, cost: f32| if condition { cost } else { 0.0 };
        let is_byte = BYTE_REGISTERS.contains(reg);
        only_if(!self.cheap.contains(reg), 0.9)
            + only_if(!is_byte, MOVE * demand.narrow)
            + only_if(region.coveted.contains(reg), 0.5 * MOVE * region.entries)
            - only_if(reg == demand.outside, MOVE * region.entries)
            - only_if(reg == demand.hint.0, MOVE * demand.hint.1)
    }

    /// The registers that cannot be a home at all of these points.
    #[inline]
    fn blocked(&self, points: Span, bank: usize, limit: i16) -> RegSet {
        if self.pressure[bank][points.range()].iter().fold(0, |peak, &count| count.max(peak)) >= limit {
            return RegSet::ALL;
        }
        self.taken[points.range()].iter().fold(RegSet::EMPTY, |all, &taken| all | taken)
    }

    /// Those of `candidates` that cannot be a home throughout these segments.
    fn blocked_among(
        &self,
        candidates: RegSet,
        segments: impl Iterator<Item = Span>,
        bank: usize,
        limit: i16,
    ) -> RegSet {
        const STRIDE: u32 = 64;
        let mut open = candidates;
        for Span { mut start, end } in segments {
            while start < end {
                open -= self.blocked(Span { start, end: end.min(start + STRIDE) }, bank, limit);
                if open.is_empty() {
                    return candidates;
                }
                start += STRIDE;
            }
        }
        candidates - open
    }

    /// By register number: how often a web with these segments would have to be reloaded. It gives up as soon as that
    /// is more than is tolerable for each.
    fn conflicts(
        &self,
        facts: Facts,
        function: &Function,
        segments: impl Iterator<Item = Span>,
        bank: usize,
        limit: i16,
        tolerable: &[f32; 16],
    ) -> Option<[f32; 16]> {
        const BITS: [u32; 16] = [1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024, 2048, 4096, 8192, 16384, 32768];
        let mut costs = [0.0; 16];
        // An inner loop is charged once, since it would evict the web for all of its length.
        let (mut part, mut charged) = (NEVER, RegSet::EMPTY);
        for Span { mut start, end } in segments {
            while start < end {
                let rank = self.ranks[start as usize] as usize;
                let points = Span { start, end: end.min(facts.liveness.points(function.order[rank]).end + 1) };
                start = points.end;
                let (weight, inner) = self.weights[rank];
                if inner != part {
                    (part, charged) = (inner, RegSet::EMPTY);
                }
                let blocked = self.blocked(points, bank, limit) - charged;
                charged |= blocked;
                let numbers = blocked.0 >> (16 * bank) & 0xffff;
                if numbers == 0 {
                    continue;
                }
                for (cost, bit) in costs.iter_mut().zip(BITS) {
                    *cost += if numbers & bit != 0 { weight } else { 0.0 };
                }
                if costs.iter().zip(tolerable).fold(true, |all, (cost, most)| all & (cost >= most)) {
                    return None;
                }
            }
        }
        Some(costs)
    }
}

impl Demand {
    fn pair(&mut self, web: Web, weight: f32) {
        if web == self.partner.0 {
            self.partner.1 += weight;
        } else if weight > self.partner.1 {
            self.partner = (web, weight);
        }
    }

    fn suggest(&mut self, reg: Reg, weight: f32) {
        if reg == self.hint.0 {
            self.hint.1 += weight;
        } else if reg.is_physical() && weight > self.hint.1 {
            self.hint = (reg, weight);
        }
    }
}

/// The parts of a web's segments that are among `points`.
#[inline]
fn clipped(segments: &[Span], points: Span) -> impl Iterator<Item = Span> + Clone {
    let first = segments.partition_point(|segment| segment.end <= points.start);
    let inside = segments[first..].iter().take_while(move |segment| segment.start < points.end);
    inside.map(move |segment| Span { start: segment.start.max(points.start), end: segment.end.min(points.end) })
}

/// Whether a use cannot be read from memory, nor loaded straight into the result.
#[inline]
fn needs_register(inst: &Inst, position: usize) -> bool {
    match position {
        0 => !is_tied(inst) && (inst.op != Op::Cmp || inst.has_address()),
        _ => inst.has_address() || !(inst.op == Op::Copy || inst.op.has(Traits::MEM)),
    }
}
