//! The slots of webs, and where values are stored to them.
//!
//! The walk stores a value wherever it leaves its register and may not be in its slot. Those stores are provisional:
//! if together they run more often than the definition, one store there replaces them. A value never changes, and no
//! other member of its web is live with it, so its slot then holds it everywhere.

use cranelift_entity::packed_option::PackedOption;

use super::liveness::Segments;
use super::webs::{Web, Webs, insert_all, overlap};
use crate::mir::*;
use crate::regalloc::moves::Output;

/// How many slots a web tries before it takes a new one.
const PROBES: usize = 24;

/// The earliest place at which a value can be stored.
#[derive(Clone, Copy)]
pub(super) struct Definition {
    /// The index in the output of the instruction after it.
    pub position: u32,
    pub reg: Reg,
    pub frequency: f32,
}

#[derive(Clone, Copy)]
struct Store {
    value: Reg,
    /// In the output, or `None` on an edge that can have no code.
    position: Option<u32>,
    frequency: f32,
    definition: Definition,
    slot: Slot,
}

#[derive(Default)]
pub(super) struct Spills {
    /// By web.
    slots: Vec<PackedOption<Slot>>,
    /// For 4, 8 and 16 bytes: each slot and when it is in use.
    pools: [Vec<(Slot, Segments)>; 3],
    stores: Vec<Store>,
    /// Stores at definitions, each with the position before which it goes.
    insertions: Vec<(u32, Inst)>,
}

impl Spills {
    pub fn reset(&mut self, function: &Function) {
        self.slots.clear();
        self.slots.resize(function.classes.len(), None.into());
        self.pools.iter_mut().for_each(Vec::clear);
        self.stores.clear();
    }

    pub fn slot(&mut self, function: &mut Function, webs: &Webs, web: Web) -> Slot {
        if let Some(slot) = self.slots[web].expand() {
            return slot;
        }
        let (class, segments) = (function.classes[web], &webs.segments[web]);
        let pool = &mut self.pools[class.bytes().ilog2() as usize - 2];
        let mut recent = pool.iter_mut().rev().take(PROBES);
        let slot = match recent.find(|(_, used)| used.len() < 1024 && !overlap(used, segments)) {
            Some((slot, used)) => {
                insert_all(used, segments);
                *slot
            }
            None => {
                pool.push((function.new_spill_slot(class), segments.clone()));
                pool[pool.len() - 1].0
            }
        };
        self.slots[web] = slot.into();
        slot
    }

    /// Notes a provisional store at a position in the output, or demands one at the definition.
    pub fn note(&mut self, value: Reg, slot: Slot, definition: Definition, position: Option<u32>, frequency: f32) {
        self.stores.push(Store { value, position, frequency, definition, slot });
    }

    pub fn place(&mut self, function: &mut Function, out: &mut Output) {
        self.insertions.clear();
        self.stores.sort_unstable_by_key(|store| (store.definition.position, store.value));
        for stores in self.stores.chunk_by(|a, b| a.value == b.value) {
            let Store { value, definition, slot, .. } = stores[0];
            let total: f32 = stores.iter().map(|store| store.position.map_or(f32::INFINITY, |_| store.frequency)).sum();
            // Several stores also take more room than one.
            if total * (0.9 + 0.6 * stores.len() as f32).min(4.0) < definition.frequency {
                continue;
            }
            for position in stores.iter().filter_map(|store| store.position) {
                out.insts[position as usize] = Inst::new(Op::Undefined, Size::B32);
            }
            let store = Inst::store(function.class(value), slot, definition.reg);
            self.insertions.push((definition.position, Inst { marks: Marks::ADDED, ..store }));
        }
        if self.insertions.is_empty() {
            return;
        }

        // The input has been used up, so its buffer is spare.
        let merged = &mut function.insts;
        merged.clear();
        let mut insertions = self.insertions.iter().peekable();
        for &block in &function.order {
            let start = merged.len();
            for position in function.blocks[block].insts.range() {
                while let Some((_, store)) = insertions.next_if(|insertion| insertion.0 as usize == position) {
                    merged.push(*store);
                }
                if out.insts[position].op != Op::Undefined || out.insts[position].dst.is_some() {
                    merged.push(out.insts[position]);
                }
            }
            function.blocks[block].insts = Span::new(start, merged.len());
        }
        std::mem::swap(&mut out.insts, merged);
    }
}
