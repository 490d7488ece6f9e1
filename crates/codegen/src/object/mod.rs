//! Object files. A module is first laid out as an [`Object`], which belongs to no format, and that is then written.
//!
//! Everything is placed in the order of the module's globals, or of its first use by them, so the bytes do not depend
//! on which thread compiled what.

mod assembly;
mod code;
mod coff;
mod contents;
mod data;
mod dwarf;
mod eh_frame;
mod elf;
mod globals;
mod initializer;
mod microsoft;
mod seh;
mod stack_maps;

use landfall_ir::*;

use self::contents::*;
use crate::symbols::Referent;
use crate::{CompiledFunction, OwnSections};

/// `functions` are in order of id.
pub fn write(m: &Module, functions: &[&CompiledFunction], own_sections: OwnSections) -> Result<Vec<u8>> {
    let mut object = Object::new(m, own_sections);
    globals::declare(&mut object)?;
    let placed = code::place(&mut object, functions)?;
    data::place_variables(&mut object)?;
    globals::define_aliases(&mut object)?;
    if object.model.windows {
        placed.iter().try_for_each(|function| seh::describe(&mut object, function))?;
    } else {
        eh_frame::describe(&mut object, &placed)?;
    }
    stack_maps::describe(&mut object, &placed)?;
    placed.iter().try_for_each(|function| code::relocate(&mut object, function, functions))?;
    data::resolve_fixups(&mut object)?;
    if object.model.windows {
        return coff::write(object);
    }
    dwarf::describe(&mut object, &placed)?;
    elf::write(object)
}
