//! Promises about accesses that are yet to come: those on one object, and those on all that a call does.

use std::ops::Range;

use landfall_ir::eval::Datum;
use landfall_ir::{Memory as Effects, Name, Place};
use rustc_hash::{FxHashMap, FxHashSet};

use super::Mode;
use super::bytes::Byte;
use crate::stop::{Result, undefined};

/// What has been promised about one object. Offsets are from its start.
#[derive(Default)]
pub struct Watch {
    pub exclusive: Vec<Exclusive>,
    /// The bytes that never change, each with the fact that says so and its place.
    pub invariant: FxHashMap<usize, (&'static str, Place)>,
    /// The value that each `!invariant.group` access has seen, by group and offset.
    groups: FxHashMap<(u32, usize), (Datum, Place)>,
    /// The typed objects that lie in this one, by offset and type.
    pub typed: FxHashSet<(usize, Name)>,
    /// The type that each of their fields holds, and the place of the claim.
    pub fields: FxHashMap<usize, (Name, Place)>,
}

impl Watch {
    pub fn check_invariant(&self, offset: usize, old: &[Byte], new: &[Byte]) -> Result<()> {
        let changed = old.iter().zip(new).zip(offset..).filter(|((old, new), _)| old.value() != new.value());
        match changed.into_iter().find_map(|(_, offset)| self.invariant.get(&offset)) {
            Some(&(fact, place)) => Err(undefined!("write that changes memory under `{fact}`").promised_at(place)),
            None => Ok(()),
        }
    }

    pub fn check_group(&mut self, group: u32, offset: usize, datum: &Datum, place: Place) -> Result<()> {
        let (first, first_place) = self.groups.entry((group, offset)).or_insert_with(|| (datum.clone(), place));
        if first.is_known_scalar() && first.to_big() != datum.to_big() {
            let stop = undefined!("two `!invariant.group` accesses through one pointer see different values");
            return Err(stop.with_note(*first_place, "the other is here"));
        }
        Ok(())
    }
}

/// A `noalias` parameter: a byte that is written during the call is accessed only through it, or never through it.
pub struct Exclusive {
    pub parameter: u32,
    pub place: Place,
    seen: FxHashMap<usize, u8>,
}

impl Exclusive {
    pub fn new(parameter: u32, place: Place) -> Exclusive {
        Exclusive { parameter, place, seen: FxHashMap::default() }
    }

    pub fn record(&mut self, bytes: Range<usize>, is_through_it: bool, mode: Mode) -> Result<()> {
        const THROUGH_IT: u8 = 1;
        const OTHERWISE: u8 = 2;
        const WRITTEN: u8 = 4;
        let access = if is_through_it { THROUGH_IT } else { OTHERWISE } | if mode == Mode::Write { WRITTEN } else { 0 };
        for offset in bytes {
            let seen = self.seen.entry(offset).or_default();
            *seen |= access;
            if *seen == THROUGH_IT | OTHERWISE | WRITTEN {
                let rule =
                    "memory that is written during a call, and reached both through a `noalias` parameter and not";
                return Err(undefined!("{mode} of {rule}").promised_at(self.place));
            }
        }
        Ok(())
    }
}

/// What the `memory` and `nofree` attributes allow a call that has not ended.
pub struct Limit {
    pub effects: Effects,
    pub may_free: bool,
    /// The provenances of its pointer arguments. An object with a later root is the call's own.
    pub arguments: Range<u32>,
    pub place: Place,
}

impl Limit {
    /// `locations` are those that the access may count as. A call that may write a location may read back from it.
    pub fn check(&self, locations: Effects, mode: Mode) -> Result<()> {
        let needed = if mode == Mode::Write { locations & Effects::WRITES } else { locations };
        if self.effects.intersects(needed) {
            return Ok(());
        }
        Err(undefined!("{mode} that a `memory` attribute rules out").promised_at(self.place))
    }
}
