//! Variadic arguments, laid out as the target lays them out on its stack, since front ends expand `va_arg` themselves.
//!
//! On x86-64 Linux, a new list says that the registers are used up.

use landfall_ir::eval::{Datum, Pointer};
use landfall_ir::*;

use crate::memory::{GENEROUS, Kind, Memory, advance};
use crate::stop::{Result, require_pointer};

/// An argument of a call.
#[derive(Clone)]
pub struct Argument {
    pub datum: Datum,
    pub ty: Type,
    /// The attributes at the call site.
    pub attrs: Attrs,
}

impl Argument {
    pub fn pointer(pointer: Pointer) -> Argument {
        Argument { datum: Datum::Pointer(pointer), ty: Type::PTR, attrs: Attrs::EMPTY }
    }
}

/// Whether a `va_list` is a structure, and not a plain pointer.
pub fn is_structure(memory: &Memory) -> bool {
    memory.m.target == Target { arch: Arch::X86_64, os: Os::Linux }
}

/// The offset of the next argument's address in a `va_list`.
fn cursor_offset(memory: &Memory) -> u64 {
    if is_structure(memory) { 8 } else { 0 }
}

/// Where an argument goes if the one before it ends at `end`.
fn place(memory: &Memory, ty: Type, end: u64) -> u64 {
    let is_aligned = (is_structure(memory) || ty.is_vector()) && memory.m.types.align(ty) >= GENEROUS;
    end.next_multiple_of(if is_aligned { GENEROUS.bytes() } else { memory.word })
}

/// A new stack object that holds the arguments.
pub fn lay_out(memory: &mut Memory, arguments: &[Argument]) -> Result<Pointer> {
    let m = memory.m;
    let copied = |argument: &Argument| m[argument.attrs].pointee.filter(|_| m[argument.attrs].has(Attr::ByVal));
    let mut end = 0;
    let mut offsets = Vec::new();
    for argument in arguments {
        let ty = copied(argument).unwrap_or(argument.ty);
        let offset = place(memory, ty, end);
        offsets.push(offset);
        end = offset + m.types.size(ty);
    }
    let area = memory.allocate(Kind::Stack, end.next_multiple_of(memory.word), GENEROUS)?;
    for (argument, offset) in arguments.iter().zip(offsets) {
        let to = advance(area, offset);
        match copied(argument) {
            Some(ty) => memory.copy(to, require_pointer(&argument.datum, "a `byval` argument")?, m.types.size(ty))?,
            None => memory.store(to, argument.ty, &argument.datum, Align::ONE)?,
        }
    }
    Ok(area)
}

pub fn start(memory: &mut Memory, list: Pointer, area: Pointer) -> Result<()> {
    if is_structure(memory) {
        const USED_UP: u64 = 176 << 32 | 48;
        memory.store(list, Type::I64, &Datum::Int(USED_UP), Align::ONE)?;
        memory.store(advance(list, 16), Type::PTR, &Datum::Pointer(Pointer::NULL), Align::ONE)?;
    }
    memory.store(advance(list, cursor_offset(memory)), Type::PTR, &Datum::Pointer(area), Align::ONE)
}

pub fn copy(memory: &mut Memory, to: Pointer, from: Pointer) -> Result<()> {
    memory.copy(to, from, if is_structure(memory) { 24 } else { memory.word })
}

/// Where the next argument of a list is.
pub fn cursor(memory: &mut Memory, list: Pointer) -> Result<Pointer> {
    require_pointer(&memory.load(advance(list, cursor_offset(memory)), Type::PTR, Align::ONE)?, "a `va_list`")
}

/// Reads the argument at a cursor, and moves the cursor past it.
pub fn take(memory: &mut Memory, cursor: &mut Pointer, ty: Type) -> Result<Datum> {
    let at = Pointer { address: place(memory, ty, cursor.address), ..*cursor };
    *cursor = advance(at, memory.m.types.size(ty).next_multiple_of(memory.word));
    memory.load(at, ty, Align::ONE)
}

/// The `va_arg` instruction.
pub fn next(memory: &mut Memory, list: Pointer, ty: Type) -> Result<Datum> {
    let mut position = cursor(memory, list)?;
    let datum = take(memory, &mut position, ty)?;
    memory.store(advance(list, cursor_offset(memory)), Type::PTR, &Datum::Pointer(position), Align::ONE)?;
    Ok(datum)
}
