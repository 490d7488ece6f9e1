//! Object files. A module is first laid out as an [`Object`], which belongs to no format, and that is then written.
//!
//! Everything is placed in the order of the module's globals, or of its first use by them, so the bytes do not depend
//! on which thread compiled what.

mod code;
mod contents;
mod data;
mod eh_frame;
mod elf;
mod globals;
mod initializer;

use landfall_ir::*;

use self::contents::*;
use crate::CompiledFunction;
use crate::symbols::Referent;

/// `functions` are in order of id.
pub fn write(m: &Module, functions: &[CompiledFunction]) -> Result<Vec<u8>> {
    if m.target.os == Os::Windows {
        fail!(Place::NOWHERE, "objects for Windows are not supported yet");
    }
    let mut object = Object::new(m);
    globals::declare(&mut object)?;
    let placed = code::place(&mut object, functions)?;
    data::place_variables(&mut object)?;
    globals::define_aliases(&mut object)?;
    for function in &placed {
        code::relocate(&mut object, function)?;
    }
    eh_frame::describe(&mut object, &placed)?;
    data::resolve_fixups(&mut object)?;
    elf::write(object)
}
