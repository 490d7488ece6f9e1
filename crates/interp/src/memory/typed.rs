//! Typed objects: each listed field of a live object always holds a valid object of its type.

use landfall_ir::eval::Datum;
use landfall_ir::{Name, Place, Type};

use super::Memory;
use crate::stop::{Result, require_pointer, undefined};

/// Checks that `value` is a valid object of a type, as is all that it reaches, and watches their fields from now on.
pub fn claim(memory: &mut Memory, value: &Datum, name: Name, claimed_at: Place) -> Result<()> {
    let m = memory.m;
    let mut pending = vec![(value.clone(), name)];
    while let Some((value, name)) = pending.pop() {
        let Some(ty) = m.object_types().named(name) else { continue };
        let pointer = require_pointer(&value, "a typed object")?;
        let found = memory.locate(pointer, ty.size).ok().filter(|_| pointer.address.is_multiple_of(ty.align.bytes()));
        let Some((slot, start)) = found else {
            let name = String::from_utf8_lossy(&m[name]);
            return Err(undefined!("a pointer that must be a `{name}` is not a live, aligned object of its size"));
        };
        if memory.objects[slot].watch().typed.insert((start, name)) {
            for &(offset, field_type) in &ty.fields {
                let offset = start + offset as usize;
                memory.objects[slot].watch().fields.insert(offset, (field_type, claimed_at));
                pending.push((memory.peek(slot, offset, Type::PTR), field_type));
            }
        }
    }
    Ok(())
}

/// Checks the fields that a write has just touched.
pub(super) fn check_write(memory: &mut Memory, slot: usize, written: std::ops::Range<usize>) -> Result<()> {
    for offset in (written.start + 1).saturating_sub(memory.word as usize)..written.end {
        if let Some(&(name, place)) = memory.objects[slot].watch().fields.get(&offset) {
            let value = memory.peek(slot, offset, Type::PTR);
            claim(memory, &value, name, place).map_err(|stop| stop.promised_at(place))?;
        }
    }
    Ok(())
}
