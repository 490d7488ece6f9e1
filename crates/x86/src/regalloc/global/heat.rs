//! How likely a value is to be needed soon: the probability of reaching a use, discounted by the distance to it.
//!
//! It is computed on the first question, which a function with registers to spare never asks.

use super::liveness::{Liveness, NEVER};
use super::registers::Facts;
use crate::mir::*;

#[derive(Clone, Copy, Default)]
pub(super) struct Need {
    /// For a register that calls preserve.
    pub ever: f32,
    /// For one that they do not.
    pub before_call: f32,
}

impl Need {
    fn scaled(self, factor: f32) -> Need {
        Need { ever: self.ever * factor, before_call: self.before_call * factor }
    }
}

#[derive(Default)]
pub(super) struct Heat {
    /// By entry of `Liveness::live_in`; empty until computed.
    on_entry: Vec<Need>,
    /// By register index: the need at the end of the block that was gathered under this stamp.
    on_exit: Vec<(u32, Need)>,
    stamp: u32,
    gathered: Option<Block>,
}

/// Below this a need counts as none, which also keeps denormal numbers out.
const NEGLIGIBLE: f32 = 1e-9;

fn discount(distance: u32) -> f32 {
    1.0 / (1.0 + distance as f32 / 32.0)
}

/// The need at a point for a value that is next used within the block, or never.
#[inline]
fn used(liveness: &Liveness, point: u32, next: u32) -> Need {
    if next == NEVER {
        return Need::default();
    }
    let before_call = if liveness.next_call[point as usize] < next { 0.0 } else { 1.0 };
    Need { ever: 1.0, before_call }.scaled(discount(next.saturating_sub(point)))
}

/// What is left of an entry of [`Heat::on_exit`] further up the block, distance aside.
#[inline]
fn leaving((stamp, need): (u32, Need), current: u32, has_call: bool) -> Need {
    let only_if =
        |condition: bool, need: f32| if condition & (stamp == current) & (need > NEGLIGIBLE) { need } else { 0.0 };
    Need { ever: only_if(true, need.ever), before_call: only_if(!has_call, need.before_call) }
}

impl Heat {
    pub fn reset(&mut self) {
        self.on_entry.clear();
        self.on_exit.clear();
        self.gathered = None;
    }

    pub fn on_entry(&mut self, function: &Function, facts: Facts, entry: usize) -> Need {
        self.compute(function, facts);
        self.on_entry[entry]
    }

    /// The need at a point of `block` for a value that is next used at `next`.
    pub fn at(&mut self, function: &Function, facts: Facts, block: Block, point: u32, value: Reg, next: u32) -> Need {
        if next != facts.liveness.points(block).end {
            return used(facts.liveness, point, next);
        }
        if self.gathered != Some(block) {
            self.compute(function, facts);
            self.gather(function, facts.liveness, block);
        }
        let has_call = facts.liveness.next_call[point as usize] != NEVER;
        leaving(self.on_exit[value.index()], self.stamp, has_call).scaled(discount(next.saturating_sub(point)))
    }

    #[inline]
    fn compute(&mut self, function: &Function, facts: Facts) {
        if self.on_exit.is_empty() {
            self.propagate(function, facts);
        }
    }

    fn propagate(&mut self, function: &Function, Facts { flow, liveness, .. }: Facts) {
        self.on_entry.resize(liveness.live_in.len(), Need::default());
        self.on_exit.resize(function.classes.len(), (0, Need::default()));
        self.stamp = 0;
        // The second sweep carries what each header needs round its back edges.
        for sweep in 0..1 + usize::from(flow.has_loops) {
            for &block in function.order.iter().rev() {
                if sweep > 0 && flow.header(block) == function.order[0] {
                    continue;
                }
                self.gather(function, liveness, block);
                let Span { start, end } = liveness.points(block);
                let (entries, through) = (liveness.entries(block), discount(end - start));
                let has_call = liveness.next_call[start as usize] != NEVER;
                for (need, live) in self.on_entry[entries.clone()].iter_mut().zip(&liveness.live_in[entries]) {
                    *need = if live.first_use == end {
                        leaving(self.on_exit[live.value.index()], self.stamp, has_call).scaled(through)
                    } else {
                        used(liveness, start, live.first_use)
                    };
                }
            }
        }
    }

    fn gather(&mut self, function: &Function, liveness: &Liveness, block: Block) {
        self.stamp += 1;
        self.gathered = Some(block);
        for edge in function.successors(block) {
            let (probability, args) = (edge.frequency / function.blocks[block].frequency, function.args(edge));
            let entries = liveness.entries(edge.target);
            let (of_params, of_others) = self.on_entry[entries.clone()].split_at(args.len());
            let (on_exit, current) = (&mut self.on_exit[..], self.stamp);
            let mut add = |value: Reg, need: &Need| {
                let (stamp, total) = &mut on_exit[value.index()];
                let so_far = total.scaled(if std::mem::replace(stamp, current) == current { 1.0 } else { 0.0 });
                let need = need.scaled(probability);
                *total = Need { ever: so_far.ever + need.ever, before_call: so_far.before_call + need.before_call };
            };
            args.iter().zip(of_params).for_each(|(&arg, need)| add(arg, need));
            liveness.live_in[entries][args.len()..]
                .iter()
                .zip(of_others)
                .for_each(|(live, need)| add(live.value, need));
        }
    }
}
