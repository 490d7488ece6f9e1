//! `malloc`, `new` and their kin.

use landfall_ir::Align;
use landfall_ir::eval::Pointer;

use super::{Arguments, Reply, store_pointer};
use crate::memory::bytes::Byte;
use crate::memory::{GENEROUS, Kind, Memory};
use crate::stop::Result;

pub(super) fn call(memory: &mut Memory, name: &str, arguments: Arguments) -> Result<Option<Reply>> {
    let align = |index| arguments.word(index).map(|bytes| Align::new(bytes).unwrap_or(GENEROUS).max(GENEROUS));
    let pointer = match name {
        "malloc" => allocate(memory, arguments.word(0)?, GENEROUS)?,
        "aligned_alloc" | "memalign" => allocate(memory, arguments.word(1)?, align(0)?)?,
        "posix_memalign" => {
            let object = memory.allocate(Kind::Heap, arguments.word(2)?, align(1)?)?;
            store_pointer(memory, arguments.pointer(0)?, object)?;
            return Ok(Some(Reply::int(0)));
        }
        "calloc" => {
            let object = allocate(memory, arguments.word(0)?.saturating_mul(arguments.word(1)?), GENEROUS)?;
            memory.object_mut(object).into_iter().for_each(|object| object.bytes.fill(Byte::known(0)));
            object
        }
        "realloc" => {
            let (old, size) = (arguments.pointer(0)?, arguments.word(1)?);
            let new = allocate(memory, size, GENEROUS)?;
            if old.address != 0 && new.address != 0 {
                memory.copy(new, old, memory.object(old).map_or(0, |old| size.min(old.bytes.len() as u64)))?;
                memory.free(old)?;
            }
            new
        }
        _ if ["_Znw", "_Zna", "??2@", "??_U@"].iter().any(|new| name.starts_with(new)) => {
            let align = if name.contains("align_val_t") { align(1)? } else { GENEROUS };
            memory.allocate(Kind::Heap, arguments.word(0)?, align)?
        }
        _ if name == "free" || ["_ZdlPv", "_ZdaPv", "??3@", "??_V@"].iter().any(|delete| name.starts_with(delete)) => {
            if arguments.word(0)? != 0 {
                memory.free(arguments.pointer(0)?)?;
            }
            return Ok(Some(Reply::NOTHING));
        }
        _ => return Ok(None),
    };
    Ok(Some(Reply::pointer(pointer)))
}

/// Null for a size that no machine has. A size that only the interpreter lacks is an error.
fn allocate(memory: &mut Memory, size: u64, align: Align) -> Result<Pointer> {
    if size >> (memory.word * 8 - 1).min(47) != 0 {
        Ok(Pointer::NULL)
    } else {
        memory.allocate(Kind::Heap, size, align)
    }
}
