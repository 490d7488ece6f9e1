//! What the checker knows at one point: the symbols that each register and spill slot certainly holds.

use std::collections::{BTreeMap, BTreeSet};

use smallvec::SmallVec;

use crate::mir::{Reg, Slot};

/// A name for a value of the original function. A copy has the name of its source.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug)]
pub(super) enum Name {
    Value(Reg),
    Immediate(i64),
    /// Any other constant, by the first instruction that computes it.
    Constant(u32),
    /// What is in a physical register just before the instruction with this index.
    Fixed(u32, Reg),
    /// What a call or an unwinder has left in a physical register.
    Arrival(Reg),
    Undefined,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug)]
pub(super) enum Place {
    Reg(Reg),
    Slot(Slot),
}

/// The low `bytes` of a value.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(super) struct Part {
    pub name: Name,
    pub bytes: u32,
}

pub(super) const WHOLE: u32 = 16;

#[derive(Clone, PartialEq, Eq, Debug, Default)]
pub(super) struct Contents {
    /// How many bytes were written. A register is always written whole.
    pub width: u32,
    pub parts: SmallVec<[Part; 1]>,
}

#[derive(Clone, PartialEq, Eq, Debug, Default)]
pub(super) struct State {
    pub places: BTreeMap<Place, Contents>,
    /// Parameters that no path has defined, so that any place holds them.
    pub undefined: BTreeSet<Name>,
}

impl State {
    pub fn is_undefined(&self, name: Name) -> bool {
        name == Name::Undefined || self.undefined.contains(&name)
    }

    pub fn holds(&self, place: Place, wanted: Part) -> bool {
        let serves = |part: &Part| part.name == wanted.name && part.bytes >= wanted.bytes;
        self.is_undefined(wanted.name) || self.places.get(&place).is_some_and(|held| held.parts.iter().any(serves))
    }

    pub fn write(&mut self, place: Place, width: u32, names: impl IntoIterator<Item = Name>) {
        let parts = names.into_iter().map(|name| Part { name, bytes: width }).collect();
        self.places.insert(place, Contents { width, parts });
    }

    pub fn copy(&mut self, from: Place, to: Place, bytes: u32) {
        let mut contents = self.places.get(&from).filter(|held| held.width >= bytes).cloned().unwrap_or_default();
        contents.parts.iter_mut().for_each(|part| part.bytes = part.bytes.min(bytes));
        contents.width = if matches!(to, Place::Reg(_)) { WHOLE } else { bytes };
        self.places.insert(to, contents);
    }

    pub fn retain(&mut self, mut keep: impl FnMut(Place, Name) -> bool) {
        self.places.retain(|&place, held| {
            held.parts.retain(|part| keep(place, part.name));
            !held.parts.is_empty()
        });
    }

    /// Gives each parameter, all at once, the places of its argument.
    pub fn pass(&mut self, pairs: &[(Part, Part)]) {
        let params: BTreeSet<Name> = pairs.iter().map(|(param, _)| param.name).collect();
        let mut by_arg = BTreeMap::<Name, Vec<(Part, u32)>>::new();
        for &(param, arg) in pairs {
            by_arg.entry(arg.name).or_default().push((param, arg.bytes.min(param.bytes)));
        }
        for held in self.places.values_mut() {
            let mut passed = Vec::new();
            for part in &held.parts {
                let takers = by_arg.get(&part.name).into_iter().flatten();
                passed.extend(takers.filter(|(param, needed)| part.bytes >= *needed && held.width >= param.bytes));
            }
            held.parts.retain(|part| !params.contains(&part.name));
            held.parts.extend(passed.into_iter().map(|(param, _): (Part, u32)| param));
        }
        let undefined: Vec<Name> =
            pairs.iter().filter(|(_, arg)| self.is_undefined(arg.name)).map(|it| it.0.name).collect();
        self.undefined.retain(|name| !params.contains(name));
        self.undefined.extend(undefined);
    }

    /// Keeps only what `other` also knows. Returns whether that is less.
    pub fn meet(&mut self, other: &State) -> bool {
        let mut changed = false;
        for (place, held) in &mut self.places {
            let theirs = other.places.get(place);
            held.parts.retain(|part| {
                let same = theirs.and_then(|theirs| theirs.parts.iter().find(|it| it.name == part.name));
                if let (Some(same), Some(theirs)) = (same, theirs) {
                    changed |= same.bytes < part.bytes || theirs.width < held.width;
                    (part.bytes, held.width) = (part.bytes.min(same.bytes), held.width.min(theirs.width));
                }
                let keep = same.is_some() || other.is_undefined(part.name);
                changed |= !keep;
                keep
            });
        }
        let defined: BTreeSet<Name> = self.undefined.difference(&other.undefined).copied().collect();
        if !defined.is_empty() {
            self.undefined.retain(|name| !defined.contains(name));
            for (&place, theirs) in &other.places {
                for &part in theirs.parts.iter().filter(|part| defined.contains(&part.name)) {
                    let held = self.places.entry(place).or_default();
                    held.width = if held.parts.is_empty() { theirs.width } else { held.width.max(theirs.width) };
                    held.parts.retain(|old| old.name != part.name);
                    held.parts.push(part);
                }
            }
        }
        changed || !defined.is_empty()
    }
}
