//! Scalar promotion: a location that a loop updates lives in a register while the loop runs.
//!
//! It is loaded once before the loop, which takes the same proof as hoisting a load. The stores are then made once, on
//! each way out, if three things hold: nothing else in the loop reads the location; no implicit exit lets anyone see
//! it out of date, but for unwinding, which can be given a store of its own; and a store was certain anyway, or no
//! other thread can see the location. Otherwise the stores stay where they are, and only the loads go.

use std::ops::Range;

use landfall_ir::analysis::Loop;
use landfall_ir::motion::may_load;
use landfall_ir::*;
use smallvec::SmallVec;

use super::Nest;
use super::accesses::{self, Accesses};
use super::ways_out::{Stores, WaysOut};
use crate::analyses::Analyses;
use crate::loops::nest::Shape;
use crate::memory::{Aliases, Location, accessed_type, split_offset};
use crate::pass::Remarks;
use crate::ssa::{self, Ssa};

/// Registers are few, and each location costs a search of the loop.
const MAX_LOCATIONS: usize = 12;

#[derive(Default)]
pub struct Promoter {
    promotions: Vec<Promotion>,
    /// The accesses of all the promotions, each in the order of its loop.
    members: Vec<Inst>,
    is_taken: SecondaryMap<Inst, bool>,
    ways_out: WaysOut,
    ssa: Ssa,
}

struct Promotion {
    preheader: Block,
    pointer: Value,
    ty: Type,
    align: Align,
    attachments: Attachments,
    members: Range<usize>,
    /// The ways out that get the store, unless the stores stay.
    exits: Option<Range<usize>>,
}

impl Promoter {
    pub fn takes(&self, inst: Inst) -> bool {
        self.is_taken[inst]
    }

    /// Outer loops come first. Returns whether any access of the loop is promoted, here or further out.
    pub(super) fn plan(&mut self, nest: &mut Nest, f: &Function, shape: &Shape, remarks: &mut Remarks) -> bool {
        let m = nest.m;
        let mut stores = SmallVec::<[(Inst, (Value, i64)); MAX_LOCATIONS]>::new();
        for inst in nest.accesses.of(shape.id).iter().map(|access| access.inst) {
            if f[inst].op == Op::Store
                && !self.is_taken[inst]
                && shape.is_invariant(f, f.arg(inst, 0))
                && nest.accesses.obvious_writer(m, f, shape.id, inst).is_none()
            {
                let address = split_offset(m, f, f.arg(inst, 0));
                if stores.len() < MAX_LOCATIONS && stores.iter().all(|known| known.1 != address) {
                    stores.push((inst, address));
                }
            }
        }
        self.ways_out.begin_loop();
        for (store, _) in stores {
            let first = self.members.len();
            let Some((mut promotion, stores)) = self.examine(nest, f, shape, store) else {
                self.members.truncate(first);
                continue;
            };
            promotion.exits = stores.and_then(|stores| self.ways_out.find(nest, f, shape, stores));
            let has_load = self.members[first..].iter().any(|&member| f[member].op == Op::Load);
            // An inner loop may yet be able to sink the stores.
            if promotion.exits.is_none() && !(has_load && nest.flow.loops.is_innermost(shape.id)) {
                self.members.truncate(first);
                continue;
            }
            let when = if promotion.exits.is_some() { "when the loop ends" } else { "each time too" };
            remarks.add(f.place(store), || format!("this location is kept in a register, and stored {when}"));
            self.members[first..].iter().for_each(|&member| self.is_taken[member] = true);
            self.promotions.push(promotion);
        }
        !self.promotions.is_empty() && nest.accesses.of(shape.id).iter().any(|access| self.is_taken[access.inst])
    }

    /// Lists the accesses of the location that `store` writes. Also returns where its stores may be sunk to.
    fn examine(
        &mut self,
        nest: &mut Nest,
        f: &Function,
        shape: &Shape,
        store: Inst,
    ) -> Option<(Promotion, Option<Stores>)> {
        let (m, id, first) = (nest.m, shape.id, self.members.len());
        let (pointer, ty) = (f.arg(store, 0), accessed_type(m, f, store));
        let (address, tag) = (split_offset(m, f, pointer), f.fact(m, store, Fact::Tbaa));
        let count = nest.accesses.of(id).len();
        if ty.is_aggregate() || !nest.accesses.spend(count) {
            return None;
        }
        nest.accesses.classify(m, f, nest.flow);
        let mut location = nest.accesses.aliases.location(m, f, store);
        // Any call that may write it would be found below, but only after much more work.
        let opaque = nest.accesses.opaque_writer(id);
        if opaque.is_some_and(|writer| nest.accesses.aliases.may_write(m, f, writer, &location)) {
            return None;
        }
        let is_member = |inst: Inst| {
            matches!(f[inst].op, Op::Load | Op::Store)
                && f[inst].is_plain_access()
                && accessed_type(m, f, inst) == ty
                && split_offset(m, f, f.arg(inst, 0)) == address
        };
        let remaining =
            nest.accesses.of(id).iter().map(|access| access.inst).filter(|&inst| shape.contains(f.block_of(inst)));
        self.members.extend(remaining.filter(|&inst| is_member(inst)));
        let members = &self.members[first..];
        if members.iter().any(|&member| self.is_taken[member]) || !members.contains(&store) {
            return None;
        }
        let has_one_tag = members.iter().all(|&member| f.fact(m, member, Fact::Tbaa) == tag);
        if !has_one_tag {
            location = nest.accesses.aliases.bytes_at(m, f, pointer, location.size);
        }

        if any_other(nest.accesses, id, members, |aliases, access| {
            access.written & location.classes != 0 && aliases.may_write(m, f, access.inst, &location)
        }) {
            return None;
        }

        let align = members.iter().map(|&member| f[member].access().align).min()?;
        let exits = nest.exits(f);
        let is_certain = |&inst: &Inst| exits.runs_on_first_iteration(f, shape.loops, id, inst);
        let is_accessed = members.iter().any(is_certain);
        // A store that was certain shows that the memory is there, but not that it holds a reference yet.
        let is_safe = if m.types.is_non_integral(ty) {
            f[members[0]].op == Op::Load && is_certain(&members[0])
        } else {
            is_accessed
        };
        if location.classes == 0 || !(is_safe || may_load(m, f, pointer, ty, align, f.terminator(shape.preheader))) {
            return None;
        }
        let is_stored = members.iter().filter(|&&member| f[member].op == Op::Store).any(is_certain);
        // A poll may yet be put in the loop, and the collector must find a reference where a barrier has said that it
        // is.
        let is_polled = m.types.is_non_integral(ty) && gc::poll_function(m).is_some();
        let reads = |aliases: &mut Aliases, access: accesses::Access| {
            access.effects.reads() && aliases.may_read(m, f, access.inst, &location)
        };
        let stores = delayed_stores(nest, f, shape, &location, is_stored)
            .filter(|_| !is_polled && !any_other(nest.accesses, id, members, reads));
        let keeps = |entry: &Attachment| has_one_tag && is_accessed && entry.0 == AttachmentKind::Known(Fact::Tbaa);
        let attachments = m.filter_attachments(f[store].attachments, keeps);
        let members = first..self.members.len();
        Some((Promotion { preheader: shape.preheader, pointer, ty, align, attachments, members, exits: None }, stores))
    }

    pub fn apply(&mut self, m: &Module, f: &mut Function, analyses: &mut Analyses) -> bool {
        let changed = !self.promotions.is_empty();
        if changed {
            self.ways_out.make_blocks(m, f);
            let (cfg, dominators) = analyses.dominators(f);
            self.ssa.reset();
            for promotion in self.promotions.drain(..) {
                let exits = promotion.exits.clone().map(|range| &self.ways_out.blocks()[range]);
                let members = &self.members[promotion.members.clone()];
                promotion.apply(ssa::Flow { m, cfg, dominators }, &mut self.ssa, f, members, exits);
            }
        }
        self.members.clear();
        self.ways_out.clear();
        self.is_taken.clear();
        changed
    }
}

/// Whether any access of a loop passes a test, but for `members`, which are in the same order.
fn any_other(
    accesses: &mut Accesses,
    id: Loop,
    members: &[Inst],
    test: impl Fn(&mut Aliases, accesses::Access) -> bool,
) -> bool {
    let mut members = members.iter().peekable();
    (0..accesses.of(id).len()).any(|position| {
        let access = accesses.of(id)[position];
        members.next_if_eq(&&access.inst).is_none() && test(&mut accesses.aliases, access)
    })
}

/// Where a location must be stored so that nobody can tell that it was not stored in the loop.
fn delayed_stores(nest: &Nest, f: &Function, shape: &Shape, location: &Location, is_stored: bool) -> Option<Stores> {
    let (m, objects, control) = (nest.m, &nest.accesses.aliases.objects, nest.accesses.effects(shape.id).control);
    let private = location.object.inst().filter(|_| objects.never_escapes(location.object));
    if private.is_some_and(|object| matches!(f[object].op, Op::Alloca(_))) {
        // A second return from `setjmp` would find the variable out of date.
        return (!control.contains(Control::DIVERGES) || !objects.returns_twice()).then_some(Stores::OnEdges);
    }
    let param = private.filter(|&object| f[object].op == Op::Param);
    let has = |attr| param.is_some_and(|param| m[m.signature_of(f.id).param(param.index())].has(attr));
    let is_allowed = (is_stored || has(Attr::Writable) || has(Attr::ByVal))
        && !control.contains(Control::DIVERGES)
        && (private.is_some() || !control.contains(Control::SYNCHRONIZES));
    let is_seen_by_unwinding = control.contains(Control::UNWINDS) && !has(Attr::DeadOnUnwind) && !has(Attr::ByVal);
    is_allowed.then_some(if is_seen_by_unwinding { Stores::OnUnwindingToo } else { Stores::OnEdges })
}

impl Promotion {
    fn apply(&self, flow: ssa::Flow, ssa: &mut Ssa, f: &mut Function, members: &[Inst], exits: Option<&[Block]>) {
        let access =
            |op, ty| InstData::new(op, ty).with_access(Access::plain(self.align)).with_attachments(self.attachments);
        let origin = f.origin(members[0]);
        let entry = Position::Before(f.terminator(self.preheader));
        let initial = f.insert(entry, access(Op::Load, self.ty), &[self.pointer], origin);

        let mut definitions: Vec<(Block, Value)> = vec![(self.preheader, initial.into())];
        let (mut first_loads, mut uses) = (Vec::new(), Vec::new());
        for &member in members {
            let block = f.block_of(member);
            let earlier = definitions.last().filter(|last| last.0 == block).map(|last| last.1);
            if f[member].op == Op::Store {
                definitions.pop_if(|last| last.0 == block);
                definitions.push((block, f.arg(member, 1)));
            } else if let Some(value) = earlier {
                f.replace(member, value);
            } else {
                first_loads.push(member);
                uses.push(block);
            }
        }
        uses.extend(exits.into_iter().flatten());
        let values = ssa.solve(flow, f, self.ty, &definitions, &uses);
        first_loads.iter().zip(values).for_each(|(&load, &value)| f.replace(load, value));
        let Some(exits) = exits else { return };
        for (&exit, &value) in exits.iter().zip(&values[first_loads.len()..]) {
            let point = f.insertion_point(exit).expect("an exit that takes code");
            f.insert(Position::Before(point), access(Op::Store, Type::VOID), &[self.pointer, value], origin);
        }
        members.iter().for_each(|&member| {
            if f[member].op == Op::Store {
                f.remove(member);
            }
        });
    }
}
