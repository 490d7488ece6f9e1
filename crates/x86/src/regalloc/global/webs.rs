//! Coalescing: joins values that would like to share a place, hottest first, so long as they are never live together.

use super::liveness::{Liveness, NEVER, Segments};
use crate::mir::*;
use crate::regalloc::operands::{commutes, is_tied};

/// A web is named by the index of one of its values, its leader.
pub(super) type Web = usize;

/// A web with more takes no new member, since each insertion may shift them all.
const MOST_SEGMENTS: usize = 2048;

#[derive(Clone, Copy)]
enum Affinity {
    /// A parameter, and one of its arguments.
    Argument(Reg, Reg),
    /// The result and an operand of the instruction at this point.
    Operand(u32),
}

#[derive(Default)]
pub(super) struct Webs {
    /// By register index.
    leaders: Vec<u32>,
    /// By web.
    pub segments: Vec<Segments>,
    /// By web: some member outlives a block or a call, so the plan considers it.
    pub lasts: Vec<bool>,
    /// The complement of a frequency's bits, which sorts the hottest first, and what is to be joined.
    affinities: Vec<(u32, Affinity)>,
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

        // Values that end in the block where they begin are in nobody's way, so they need not wait for their turn.
        let mut affinities = std::mem::take(&mut self.affinities);
        affinities.clear();
        for &block in &function.order {
            let frequency = function.blocks[block].frequency;
            for point in liveness.points(block).range() {
                let inst = &function.insts[point];
                if !inst.dst.is_virtual() || !(inst.op == Op::Copy || is_tied(inst)) {
                    continue;
                }
                if [inst.dst, inst.uses[0], inst.uses[1]].iter().any(|value| liveness.values[value.index()].lasts) {
                    affinities.push((!frequency.to_bits(), Affinity::Operand(point as u32)));
                } else {
                    self.join_operand(function, liveness, point);
                }
            }
            for edge in function.successors(block) {
                let pairs = function.params(edge.target).iter().zip(function.args(edge));
                let pairs = pairs.filter(|&(_, &arg)| arg.is_some() && !liveness.is_constant(arg));
                // A move on an edge may need a jump too, where one for a tie may become part of a `lea`.
                let key = !(2.0 * edge.frequency).to_bits();
                affinities.extend(pairs.map(|(&param, &arg)| (key, Affinity::Argument(param, arg))));
            }
        }
        affinities.sort_by_key(|affinity| affinity.0);
        for &(_, affinity) in &affinities {
            match affinity {
                Affinity::Argument(param, arg) => _ = self.join(function, liveness, param, arg),
                Affinity::Operand(point) => self.join_operand(function, liveness, point as usize),
            }
        }
        self.affinities = affinities;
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

    /// Joins the result of a copy or a tied instruction with an operand that it could overwrite.
    fn join_operand(&mut self, function: &Function, liveness: &Liveness, point: usize) {
        let (inst, next) = (&function.insts[point], liveness.next_uses[point]);
        let [a, b, _] = inst.uses;
        if inst.op == Op::Copy {
            self.join(function, liveness, inst.dst, b);
            return;
        }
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
        if into.len() > MOST_SEGMENTS || overlap(into, from) {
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
