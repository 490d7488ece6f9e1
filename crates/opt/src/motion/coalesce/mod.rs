//! Removes a `memcpy` by giving its two ends the same storage.
//!
//! This is a register allocator's coalescing, done on memory. One end is the whole of a local; the other is any part of
//! another local, or of a `noalias` parameter. They may share if neither is written while the other holds something
//! that is [still needed](conflicts). So a result is built where it is wanted, a moved value stays where it was, and a
//! callee that only reads is given the original.
//!
//! Lifetime markers and type tags are lost, and callees' tags would become false, so it runs after all inlining.

mod conflicts;
mod constants;
mod survey;

use landfall_ir::motion::is_dereferenceable;
use landfall_ir::*;

use self::conflicts::Conflicts;
use self::survey::{Copy, Kind, Survey, members};
use crate::pass::{Context, Pass};

/// Each round takes as many copies as there are bits for their ends, and costs a walk over the function.
const MAX_ROUNDS: usize = 8;

#[derive(Default)]
pub struct Coalesce {
    survey: Survey,
    conflicts: Conflicts,
    /// By object.
    homes: Vec<Home>,
}

/// Where an object is to be. The last three fields speak for all that is in an object that stays where it is.
#[derive(Clone, Copy)]
struct Home {
    host: usize,
    offset: u64,
    align: Align,
    is_observed: bool,
    is_shared: bool,
}

impl Pass for Coalesce {
    fn run(&mut self, cx: &mut Context, f: &mut Function) -> bool {
        let m = cx.m;
        // The collector reads a local by its type.
        if !m.types.layout.non_integral.is_empty() {
            return false;
        }
        let mut changed = self.survey.find_copies_of_constants(m, f)
            && self.survey.find_touches(m, f, cx.analyses.cfg(f))
            && constants::replace_locals(m, f, &self.survey);
        let mut rest = 0..f.inst_count();
        for _ in 0..MAX_ROUNDS {
            if !self.survey.find_copies(m, f, &mut rest) {
                break;
            }
            let cfg = cx.analyses.cfg(f);
            if !self.survey.find_touches(m, f, cfg)
                || !self.survey.has_free_copy()
                || !self.conflicts.compute(f, cfg, &self.survey)
            {
                continue;
            }
            self.homes.clear();
            self.homes.extend(self.survey.objects.iter().enumerate().map(|(host, object)| {
                let align = if let Op::Alloca(align) = f[object.root].op { align } else { Align::ONE };
                Home { host, offset: 0, align, is_observed: object.is_observed, is_shared: false }
            }));
            for position in 0..self.survey.copies.len() {
                let Copy { inst, to, from } = self.survey.copies[position];
                if self.move_into(m, f, from, to) || self.move_into(m, f, to, from) {
                    cx.remarks.add(f.place(inst), || "the two ends of this copy now share their storage".into());
                    changed = true;
                }
            }
            self.apply(m, f);
        }
        changed
    }
}

impl Coalesce {
    /// The object that is to hold a slot, and the slot's offset in it.
    fn place(&self, slot: usize) -> (usize, u64) {
        let slot = &self.survey.slots[slot];
        let home = &self.homes[slot.object];
        (home.host, home.offset + slot.offset)
    }

    /// Plans to put the local that one slot fills, and all that it holds, at the place of another slot.
    fn move_into(&mut self, m: &Module, f: &Function, filling: usize, target: usize) -> bool {
        let ((guest, _), (host, offset)) = (self.place(filling), self.place(target));
        let (objects, size) = (&self.survey.objects, self.survey.slots[filling].size);
        let Home { align, is_observed, .. } = self.homes[guest];
        let is_possible = guest != host
            && objects[guest].kind == Kind::Local(size)
            && !(objects[guest].is_pinned || objects[host].is_pinned)
            && !(is_observed && self.homes[host].is_observed)
            && align.at_offset(offset) == align
            && (matches!(objects[host].kind, Kind::Local(_))
                || is_dereferenceable(m, f, objects[host].root.into(), offset + size, align))
            && self.is_compatible(guest, host, offset);
        if is_possible {
            for home in self.homes.iter_mut().filter(|home| home.host == guest) {
                (home.host, home.offset, home.is_shared) = (host, home.offset + offset, true);
            }
            let home = &mut self.homes[host];
            *home = Home {
                align: home.align.max(align),
                is_observed: home.is_observed || is_observed,
                is_shared: true,
                ..*home
            };
        }
        is_possible
    }

    /// Whether what is in `guest` can lie at `offset` in `host`.
    fn is_compatible(&self, guest: usize, host: usize, offset: u64) -> bool {
        let Survey { objects, slots, copies, .. } = &self.survey;
        let slots_in = |holder: usize| {
            let held = objects.iter().zip(&self.homes).filter(|entry| entry.1.host == holder);
            held.fold(0, |all, entry| all | entry.0.slots)
        };
        let (arriving, present) = (slots_in(guest), slots_in(host));
        let overlap = |new: usize, old: usize| {
            let (new_start, old_start) = (self.place(new).1 + offset, self.place(old).1);
            new_start < old_start + slots[old].size && old_start < new_start + slots[new].size
        };
        // A copy is no conflict between its own two objects, which is true only if it comes to do nothing.
        let vanishes = |new: usize, old: usize| {
            arriving >> new & 1 == 0 || present >> old & 1 == 0 || self.place(new).1 + offset == self.place(old).1
        };
        members(arriving).all(|new| !members(self.conflicts.of(new) & present).any(|old| overlap(new, old)))
            && copies.iter().all(|copy| vanishes(copy.to, copy.from) && vanishes(copy.from, copy.to))
    }

    fn apply(&self, m: &Module, f: &mut Function) {
        let objects = &self.survey.objects;
        let shared = objects.iter().zip(&self.homes).filter(|entry| entry.1.is_shared);
        let shared = shared.fold(0, |all, entry| all | entry.0.slots);
        for touch in self.survey.touches.iter().filter(|touch| touch.objects & shared != 0) {
            let inst = touch.inst;
            if touch.is_marker {
                f.remove(inst);
            } else {
                f[inst].attachments = m.filter_attachments(f[inst].attachments, |entry| {
                    !matches!(entry.0, AttachmentKind::Known(Fact::Tbaa | Fact::InvariantGroup | Fact::InvariantLoad))
                });
            }
        }
        for copy in self.survey.copies.iter().filter(|copy| self.place(copy.to) == self.place(copy.from)) {
            f.remove(copy.inst);
        }
        let moved = || objects.iter().zip(&self.homes).enumerate().filter(|(_, (_, home))| home.is_shared);
        for (_, (object, home)) in moved().filter(|(index, (_, home))| home.host == *index) {
            // It has to be there before any of its guests was.
            if let Kind::Local(size) = object.kind {
                let early = Builder::before(m, f, object.root).static_alloca(m.types.array(Type::I8, size), home.align);
                f.replace(object.root, early);
            }
        }
        for (_, (object, home)) in moved().filter(|(index, (_, home))| home.host != *index) {
            let host = f.resolve(objects[home.host].root.into());
            let pointer = Builder::before(m, f, object.root).offset(Flags::INBOUNDS, host, home.offset as i64);
            f.replace(object.root, pointer);
        }
    }
}
