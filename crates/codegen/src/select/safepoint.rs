//! Says where the memory is that a safepoint's record speaks of. See [`gc`].

use super::*;
use crate::gc::{Site, Spot};

/// Comes just before a call is emitted. Returns whether it is a safepoint.
#[inline]
pub fn note(s: &mut Selector, inst: Inst, site: &CallSite) -> bool {
    let Some(bundle) = site.bundle("gc-live") else { return false };
    let record = s.m.as_int(s.f.arg(inst, bundle.start)).expect("the number of a record") as usize;
    match bundle.skip(1).map(|position| spot(s, s.f.arg(inst, position))).collect() {
        Some(objects) => s.safepoints.push(Site { call: s.out.next_call(), record, objects }),
        None => {
            s.refuse("a stack map cannot list the references in an argument area, where one is aligned beyond 16 bytes")
        }
    }
    true
}

fn spot(s: &mut Selector, pointer: Value) -> Option<Spot> {
    let address = s.address(pointer);
    match address.anchor {
        Anchor::Slot(slot) => Some(Spot::Slot(slot)),
        Anchor::Incoming => Some(Spot::Incoming(address.displacement)),
        _ => areas::offset_of(s, pointer.inst()?).map(Spot::Area),
    }
}
