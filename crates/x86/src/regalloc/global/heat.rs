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
        if next >= facts.liveness.points(block).end && self.gathered != Some(block) {
            self.compute(function, facts);
            self.gather(function, facts.liveness, block);
        }
        self.within(facts.liveness, block, point, value, next)
    }

    #[inline]
    fn within(&self, liveness: &Liveness, block: Block, point: u32, value: Reg, next: u32) -> Need {
        let mut need = match next {
            NEVER => return Need::default(),
            _ if next < liveness.points(block).end => Need { ever: 1.0, before_call: 1.0 },
            _ => match self.on_exit[value.index()] {
                (stamp, need) if stamp == self.stamp && need.ever > NEGLIGIBLE => need,
                _ => return Need::default(),
            },
        };
        if liveness.next_call[point as usize] < next || need.before_call < NEGLIGIBLE {
            need.before_call = 0.0;
        }
        need.scaled(discount(next.saturating_sub(point)))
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
                let start = liveness.points(block).start;
                for entry in liveness.entries(block) {
                    let live = liveness.live_in[entry];
                    self.on_entry[entry] = self.within(liveness, block, start, live.value, live.first_use);
                }
            }
        }
    }

    fn gather(&mut self, function: &Function, liveness: &Liveness, block: Block) {
        self.stamp += 1;
        self.gathered = Some(block);
        for edge in function.successors(block) {
            let (probability, args) = (edge.frequency / function.blocks[block].frequency, function.args(edge));
            for (position, entry) in liveness.entries(edge.target).enumerate() {
                let value = args.get(position).copied().unwrap_or(liveness.live_in[entry].value);
                let (stamp, total) = &mut self.on_exit[value.index()];
                if std::mem::replace(stamp, self.stamp) != self.stamp {
                    *total = Need::default();
                }
                let need = self.on_entry[entry].scaled(probability);
                total.ever += need.ever;
                total.before_call += need.before_call;
            }
        }
    }
}
