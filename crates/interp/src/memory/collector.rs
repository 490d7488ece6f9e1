//! The objects that a garbage collector manages, and the collection that moves them all.
//!
//! A move changes an object's address and each reference that the collector can find, and keeps every provenance. So a
//! derived pointer needs no base, and a reference that was hidden is left pointing outside its object.

use std::collections::BTreeSet;

use landfall_ir::eval::{Datum, Pointer};
use landfall_ir::gc::holds_references;
use landfall_ir::{Align, Type, low_mask};
use rustc_hash::FxHashMap;

use super::bytes::{self, Byte};
use super::{Kind, Memory};
use crate::stop::{Result, undefined};

const ALIGN: Align = Align::new(8).unwrap();
/// A collection is due when the managed objects have grown by this many bytes, and have doubled.
const GROWTH: usize = 1 << 20;

#[derive(Default)]
pub struct Managed {
    /// By slot: the offsets of an object's references.
    fields: FxHashMap<usize, Vec<usize>>,
    /// The words outside the heap and the stack that hold references.
    pub roots: Vec<Pointer>,
    bytes: usize,
    survivors: usize,
}

impl Managed {
    pub fn is_due(&self) -> bool {
        self.bytes > 2 * self.survivors + GROWTH
    }
}

impl Memory<'_> {
    /// A managed object that holds zeros.
    pub fn allocate_managed(&mut self, size: u64, is_reference: impl Fn(usize) -> bool) -> Result<Pointer> {
        let (pointer, word) = (self.allocate(Kind::Managed, size, ALIGN)?, self.word as usize);
        let slot = self.slot(pointer).expect("a new object");
        self.objects[slot].bytes.fill(Byte::known(0));
        let fields = (0..size as usize / word).filter(|&index| is_reference(index)).map(|index| index * word);
        self.managed.fields.insert(slot, fields.collect());
        self.managed.bytes += size as usize;
        Ok(pointer)
    }
}

/// One collection. It is given the roots on the stack, and then [finished](Self::finish).
pub struct Collection<'c, 'a> {
    memory: &'c mut Memory<'a>,
    /// By slot: the new address of each object that has been reached.
    addresses: FxHashMap<usize, u64>,
    /// Those whose fields are still to be visited.
    pending: Vec<usize>,
}

impl<'c, 'a> Collection<'c, 'a> {
    pub fn new(memory: &'c mut Memory<'a>) -> Self {
        Collection { memory, addresses: FxHashMap::default(), pending: Vec::new() }
    }

    fn forward(&mut self, pointer: Pointer) -> Result<Pointer> {
        let memory = &mut *self.memory;
        let Some(slot) = memory.slot(pointer).filter(|&slot| memory.objects[slot].kind == Kind::Managed) else {
            return Ok(pointer);
        };
        if let std::collections::hash_map::Entry::Vacant(e) = self.addresses.entry(slot) {
            e.insert(memory.fresh_address(memory.objects[slot].bytes.len() as u64, ALIGN)?);
            self.pending.push(slot);
        }
        let address = pointer.address.wrapping_sub(memory.objects[slot].address).wrapping_add(self.addresses[&slot]);
        Ok(Pointer { address: address & low_mask(8 * memory.word as u32), ..pointer })
    }

    /// Updates the references in a value.
    pub fn value(&mut self, ty: Type, datum: &mut Datum) -> Result<()> {
        let (m, types) = (self.memory.m, &self.memory.m.types);
        match datum {
            Datum::Pointer(pointer) if types.is_non_integral(ty) => *pointer = self.forward(*pointer)?,
            Datum::Members(members) if holds_references(m, ty) => {
                let mut members = members.to_vec();
                for (member, ty) in members.iter_mut().zip((0..).map_while(|index| types.member(ty, index))) {
                    self.value(ty, member)?;
                }
                *datum = members.into_iter().collect();
            }
            _ => {}
        }
        Ok(())
    }

    /// Updates the references that a stack object has by its type.
    pub fn locals(&mut self, pointers: Vec<Pointer>) -> Result<()> {
        // A caller and its callee may both hold an area, and a caller may hold one that has ended.
        let slots: BTreeSet<_> = pointers.into_iter().filter_map(|pointer| self.memory.slot(pointer)).collect();
        slots.into_iter().try_for_each(|slot| self.local(slot))
    }

    fn local(&mut self, slot: usize) -> Result<()> {
        let (m, types) = (self.memory.m, &self.memory.m.types);
        let (ty, size) = (self.memory.objects[slot].element, self.memory.objects[slot].bytes.len());
        if !ty.is_int() && holds_references(m, ty) {
            (0..size).step_by(types.size(ty).max(1) as usize).try_for_each(|start| self.part(slot, start, ty))?;
        }
        Ok(())
    }

    fn part(&mut self, slot: usize, offset: usize, ty: Type) -> Result<()> {
        let (m, types) = (self.memory.m, &self.memory.m.types);
        if ty.is_pointer() {
            return self.word(slot, offset).map(drop);
        }
        for index in 0..types.member_count(ty) {
            if let Some(member) = types.member(ty, index).filter(|&member| holds_references(m, member)) {
                let start = if ty.is_vector() { index * self.memory.word } else { types.member_offset(ty, index) };
                self.part(slot, offset + start as usize, member)?;
            }
        }
        Ok(())
    }

    /// Updates one word of memory, and gives what it held.
    fn word(&mut self, slot: usize, offset: usize) -> Result<Datum> {
        let old = self.memory.peek(slot, offset, Type::PTR);
        if let Datum::Pointer(pointer) = old {
            let (new, memory) = (Datum::Pointer(self.forward(pointer)?), &mut *self.memory);
            let bytes = &mut memory.objects[slot].bytes[offset..][..memory.word as usize];
            bytes::encode(&memory.m.types, Type::PTR, &new, bytes);
        }
        Ok(old)
    }

    /// Updates a word that must hold a base reference.
    fn field(&mut self, slot: usize, offset: usize) -> Result<()> {
        let is_base = match self.word(slot, offset)? {
            Datum::Pointer(pointer) => match self.memory.object(pointer) {
                Some(object) => object.kind != Kind::Managed || object.address == pointer.address,
                None => pointer.address == 0,
            },
            _ => false,
        };
        if is_base {
            return Ok(());
        }
        let stop = undefined!("the collector finds a field or a root that is stale, or is not the start of an object");
        Err(stop.with_note(self.memory.objects[slot].place, "it is in the object that is made here"))
    }

    /// Moves all that has been reached, and frees the rest.
    pub fn finish(mut self) -> Result<()> {
        for root in self.memory.managed.roots.clone() {
            let found = self.memory.locate(root, self.memory.word);
            let (slot, offset) = found.map_err(|problem| undefined!("the collector reads a root {problem}"))?;
            self.field(slot, offset)?;
        }
        let mut fields = std::mem::take(&mut self.memory.managed.fields);
        while let Some(slot) = self.pending.pop() {
            fields[&slot].iter().try_for_each(|&offset| self.field(slot, offset))?;
        }
        let (memory, mut survivors) = (self.memory, 0);
        fields.retain(|&slot, _| {
            let object = &mut memory.objects[slot];
            let old = Pointer { address: object.address, provenance: object.root };
            let Some(&address) = self.addresses.get(&slot) else {
                memory.release(old);
                return false;
            };
            object.address = address;
            survivors += object.bytes.len();
            if let Some(slot) = memory.exposed.remove(&old.address) {
                memory.exposed.insert(address, slot);
            }
            true
        });
        memory.managed =
            Managed { fields, roots: std::mem::take(&mut memory.managed.roots), bytes: survivors, survivors };
        Ok(())
    }
}
