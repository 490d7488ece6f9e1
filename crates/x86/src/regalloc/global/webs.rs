//! Coalescing: joins values that would like to share a place, hottest first, so long as they are never live together.

use super::liveness::{Liveness, NEVER, Segments};
use crate::mir::*;
use crate::regalloc::operands::{commutes, is_tied};

/// A web is named by the index of one of its values, its leader.
pub(super) type Web = usize;

#[derive(Default)]
pub(super) struct Webs {
    /// By register index.
    leaders: Vec<u32>,
    /// By web.
    pub segments: Vec<Segments>,
    /// By web: some member outlives a block or a call, so the plan considers it.
    pub lasts: Vec<bool>,
    /// Frequency, parameter and argument.
    affinities: Vec<(f32, Reg, Reg)>,
    /// How many more segments may be copied; it keeps the time linear.
    budget: usize,
}

impl Webs {
    #[inline(always)]
    pub fn of(&self, value: Reg) -> Web {
        self.leaders[value.index()] as usize
    }

    pub fn coalesce(&mut self, function: &Function, liveness: &mut Liveness) {
        std::mem::swap(&mut self.segments, &mut liveness.segments);
        self.leaders.clear();
        self.leaders.extend(0..function.classes.len() as u32);
        self.lasts.clear();
        self.lasts.extend(liveness.values.iter().map(|life| life.lasts));
        self.budget = 1_000_000 + 100 * function.insts.len();

        let mut affinities = std::mem::take(&mut self.affinities);
        affinities.clear();
        for edge in function.order.iter().flat_map(|&block| function.successors(block)) {
            let pairs = function.params(edge.target).iter().zip(function.args(edge));
            affinities.extend(pairs.map(|(&param, &arg)| (edge.frequency, param, arg)));
        }
        affinities.sort_by(|a, b| b.0.total_cmp(&a.0));
        for &(_, param, arg) in &affinities {
            self.join(function, liveness, param, arg);
        }
        self.affinities = affinities;

        // Inner loops mostly come later in the order, and should have the first say.
        for (inst, next) in function.insts.iter().zip(&liveness.next_uses).rev() {
            if inst.op == Op::Copy && inst.dst.is_virtual() {
                self.join(function, liveness, inst.dst, inst.uses[1]);
            } else if is_tied(inst) {
                self.join_tied(function, liveness, inst, next);
            }
        }
        for value in 0..self.leaders.len() {
            self.leaders[value] = self.find(Reg(value as u32)) as u32;
        }
    }

    /// The point at which the web stops being live, given one at which it is.
    #[inline]
    pub fn end_after(&self, web: Web, point: u32) -> u32 {
        let segments = &self.segments[web];
        segments.get(segments.partition_point(|segment| segment.end <= point)).map_or(point, |segment| segment.end)
    }

    fn join_tied(&mut self, function: &Function, liveness: &Liveness, inst: &Inst, next: &[u32; 4]) {
        let [a, b, _] = inst.uses;
        let either = next[1] == NEVER && commutes(function, inst);
        if either && self.find(b) == self.find(inst.dst) {
            return;
        }
        if !(next[0] == NEVER && self.join(function, liveness, inst.dst, a)) && either {
            self.join(function, liveness, inst.dst, b);
        }
    }

    fn find(&mut self, value: Reg) -> Web {
        let mut web = value.index();
        while self.leaders[web] as usize != web {
            self.leaders[web] = self.leaders[self.leaders[web] as usize];
            web = self.leaders[web] as usize;
        }
        web
    }

    /// Returns whether the two are now in one web.
    fn join(&mut self, function: &Function, liveness: &Liveness, result: Reg, source: Reg) -> bool {
        if !source.is_virtual() || liveness.is_constant(source) || function.class(result) != function.class(source) {
            return false;
        }
        let (mut large, mut small) = (self.find(result), self.find(source));
        if self.segments[large].len() < self.segments[small].len() {
            (large, small) = (small, large);
        }
        let Ok([into, from]) = self.segments.get_disjoint_mut([large, small]) else { return true };
        let Some(budget) = self.budget.checked_sub(from.len() * (1 + into.len() / 64)) else { return false };
        self.budget = budget;
        if overlap(into, from) {
            return false;
        }
        insert_all(into, from);
        from.clear();
        self.leaders[small] = large as u32;
        self.lasts[large] |= self.lasts[small];
        true
    }
}

pub(super) fn overlap(many: &[Span], few: &[Span]) -> bool {
    few.iter().any(|segment| {
        let next = many.partition_point(|other| other.end <= segment.start);
        many.get(next).is_some_and(|other| other.start < segment.end)
    })
}

/// Adds segments that overlap none of those there.
pub(super) fn insert_all(many: &mut Segments, few: &[Span]) {
    for &segment in few {
        let next = many.partition_point(|other| other.end <= segment.start);
        let touches_next = many.get(next).is_some_and(|other| other.start == segment.end);
        match next.checked_sub(1).filter(|&previous| many[previous].end == segment.start) {
            Some(previous) if touches_next => many[previous].end = many.remove(next).end,
            Some(previous) => many[previous].end = segment.end,
            None if touches_next => many[next].start = segment.start,
            None => many.insert(next, segment),
        }
    }
}
