//! Allocas that are never alive together share a slot.
//!
//! An alloca may be alive wherever a path from its `lifetime.start` reaches without passing its `lifetime.end`. Two
//! conflict if one starts where the other may be alive. Only the largest take part, so that a set is one number.

use super::*;

type Set = u128;

#[derive(Default)]
pub struct SharedSlots {
    /// The allocas that take part, in order of id, each with its group.
    members: Vec<(Inst, usize)>,
    /// By group.
    slots: Vec<Option<x86::Slot>>,
    /// By block: what may be alive as it begins.
    alive: Vec<Set>,
    /// By block: what it leaves started, and what it leaves ended.
    changes: Vec<(Set, Set)>,
    /// Each marker's block, its alloca, and whether it is a start.
    markers: Vec<(Block, Inst, bool)>,
}

impl SharedSlots {
    pub fn clear(&mut self) {
        self.members.clear();
        self.slots.clear();
    }

    /// The slot of a static alloca.
    #[inline]
    pub fn slot_for(&mut self, out: &mut x86::Function, alloca: Inst, size: u32, align: u32) -> x86::Slot {
        let Some(member) = self.member(alloca) else { return out.new_slot(size, align) };
        let slot = *self.slots[self.members[member].1].get_or_insert_with(|| out.new_slot(size, align));
        let data = &mut out.slots[slot];
        (data.size, data.align) = (data.size.max(size), data.align.max(align));
        slot
    }

    #[inline]
    fn member(&self, alloca: Inst) -> Option<usize> {
        self.members.binary_search_by_key(&alloca, |member| member.0).ok()
    }

    pub fn compute(&mut self, m: &Module, f: &Function, cfg: &Cfg) {
        if f.insts(f.entry()).filter(|&inst| matches!(f[inst].op, Op::Alloca(_))).nth(1).is_none() {
            return;
        }
        let mut by_size = self.find_markers(m, f, cfg).unwrap_or_default();
        by_size.sort_unstable_by_key(|&alloca| (std::cmp::Reverse(f.alloca_size(m, alloca)), alloca));
        by_size.dedup();
        by_size.truncate(Set::BITS as usize);
        if by_size.len() < 2 {
            return;
        }
        self.members.extend(by_size.iter().map(|&alloca| (alloca, 0)));
        self.members.sort_unstable();
        self.propagate(f, cfg);
        let conflicts = self.conflicts();
        let mut groups = Vec::<Set>::new();
        for alloca in by_size {
            let member = self.member(alloca).expect("it was just added");
            let group = groups.iter().position(|&group| group & conflicts[member] == 0).unwrap_or(groups.len());
            groups.resize(groups.len().max(group + 1), 0);
            groups[group] |= 1 << member;
            self.members[member].1 = group;
        }
        self.slots.resize(groups.len(), None);
    }

    /// Returns the allocas that are started, or `None` if the markers cannot be trusted.
    fn find_markers(&mut self, m: &Module, f: &Function, cfg: &Cfg) -> Option<Vec<Inst>> {
        self.markers.clear();
        for &block in cfg.order() {
            for inst in f.insts(block) {
                match f[inst].op {
                    Op::Intrinsic(marker @ (Intrinsic::LifetimeStart | Intrinsic::LifetimeEnd)) => {
                        let Some(alloca) = f.arg(inst, 0).inst() else { continue };
                        if !matches!(f[alloca].op, Op::Alloca(_)) {
                            return None;
                        }
                        self.markers.push((block, alloca, marker == Intrinsic::LifetimeStart));
                    }
                    // A second return, or the runtime's copy into a catch object, follows no edge.
                    Op::Call | Op::Invoke if f.call_site(m, inst).has(Attr::ReturnsTwice) => return None,
                    Op::CatchPad | Op::Intrinsic(Intrinsic::LocalEscape) => return None,
                    _ => {}
                }
            }
        }
        let started = self.markers.iter().filter(|&&(_, alloca, starts)| starts && f.is_static_alloca(m, alloca));
        Some(started.map(|marker| marker.1).collect())
    }

    /// Finds what is alive as each block begins. A block is visited again only when its set has grown.
    fn propagate(&mut self, f: &Function, cfg: &Cfg) {
        refill(&mut self.alive, f.block_count(), 0);
        refill(&mut self.changes, f.block_count(), (0, 0));
        for &(block, alloca, starts) in &self.markers {
            let bit = self.member(alloca).map_or(0, |member| 1 << member);
            let (started, ended) = &mut self.changes[block.index()];
            (*started, *ended) = if starts { (*started | bit, *ended & !bit) } else { (*started & !bit, *ended | bit) };
        }
        let mut pending = Vec::new();
        for &first in cfg.order() {
            pending.push(first);
            while let Some(block) = pending.pop() {
                let (started, ended) = self.changes[block.index()];
                let leaving = self.alive[block.index()] & !ended | started;
                for &successor in f.successors(block) {
                    let alive = &mut self.alive[successor.index()];
                    if leaving & !*alive != 0 && cfg.number(successor) <= cfg.number(first) {
                        pending.push(successor);
                    }
                    *alive |= leaving;
                }
            }
        }
    }

    /// By member: those that it conflicts with.
    fn conflicts(&mut self) -> Vec<Set> {
        let mut conflicts = vec![0; self.members.len()];
        for &(block, alloca, starts) in &self.markers {
            let Some(member) = self.member(alloca) else { continue };
            let alive = &mut self.alive[block.index()];
            if starts {
                conflicts[member] |= *alive;
            }
            *alive = *alive & !(1 << member) | Set::from(starts) << member;
        }
        for member in 0..conflicts.len() {
            for other in 0..conflicts.len() {
                conflicts[other] |= (conflicts[member] >> other & 1) << member;
            }
        }
        conflicts
    }
}
