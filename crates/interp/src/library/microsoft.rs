//! Exceptions of Microsoft's C++ ABI. The thrown object stays on the stack of the function that threw it, and a table
//! lists each type that it can be caught as. The handle that a pad gets is only a number.

use landfall_ir::eval::Pointer;
use landfall_ir::{Attrs, Type, low_mask};
use rustc_hash::FxHashMap;

use super::{Arguments, Reply, Task, load_pointer, store_pointer};
use crate::memory::provenance::from_integer;
use crate::memory::{Memory, advance};
use crate::stop::{Result, undefined};
use crate::varargs::Argument;

/// The address of `__ImageBase`, which is below that of every object.
pub const IMAGE_BASE: u64 = 0x1000;

/// Flags of a handler. The first two are also those of a thrown pointer.
const CONST_OR_VOLATILE: u64 = 3;
const BY_REFERENCE: u64 = 8;
/// A property of a catchable type: it is a number or a pointer.
const SIMPLE: u64 = 1;

/// What a handler takes.
#[derive(Clone, Copy)]
pub struct Clause {
    /// Null takes anything.
    pub descriptor: Pointer,
    pub flags: u64,
}

struct Exception {
    object: Pointer,
    info: Pointer,
    /// The entry of the table that the last handler was chosen by, and that handler's flags.
    chosen: Option<(Pointer, u64)>,
    handlers: u32,
    is_in_flight: bool,
}

#[derive(Default)]
pub struct Exceptions {
    thrown: FxHashMap<u64, Exception>,
    count: u64,
}

impl Exceptions {
    pub(super) fn call(&mut self, memory: &mut Memory, name: &str, arguments: Arguments) -> Result<Option<Reply>> {
        if name != "_CxxThrowException" {
            return Ok(None);
        }
        let (object, info) = (arguments.pointer(0)?, arguments.pointer(1)?);
        if info.address == 0 {
            return Ok(Some(Reply::Rethrow));
        }
        if object.address == 0 {
            return Err(undefined!("an exception is thrown with a type and no object"));
        }
        memory.hold(object);
        self.count += 1;
        self.thrown.insert(self.count, Exception { object, info, chosen: None, handlers: 0, is_in_flight: true });
        Ok(Some(Reply::Throw(Pointer { address: self.count, ..Pointer::NULL })))
    }

    fn find(&mut self, handle: Pointer) -> Result<&mut Exception> {
        let found = self.thrown.get_mut(&handle.address);
        found.ok_or_else(|| undefined!("use of an exception that was not thrown, or has ended"))
    }

    pub fn rethrow(&mut self, handle: Pointer) -> Result<()> {
        self.find(handle).map(|exception| exception.is_in_flight = true)
    }

    /// Whether a handler takes the exception.
    pub fn choose(&mut self, memory: &mut Memory, handle: Pointer, clause: Clause) -> Result<bool> {
        let exception = self.find(handle)?;
        exception.chosen = None;
        if clause.descriptor.address == 0 {
            return Ok(true);
        }
        memory.without_limits(|memory| {
            if field(memory, exception.info, 0)? & CONST_OR_VOLATILE & !clause.flags != 0 {
                return Ok(false);
            }
            let types = link(memory, exception.info, 3)?;
            for index in 0..field(memory, types, 0)? {
                let entry = link(memory, types, 1 + index)?;
                if link(memory, entry, 1)?.address == clause.descriptor.address {
                    exception.chosen = Some((entry, clause.flags));
                    return Ok(true);
                }
            }
            Ok(false)
        })
    }

    /// Makes the parameter of the handler that was chosen, at `to`, and then goes on with `then`.
    pub fn fill(&mut self, memory: &mut Memory, handle: Pointer, to: Pointer, then: Reply) -> Result<Reply> {
        let exception = self.find(handle)?;
        let Some((entry, flags)) = exception.chosen.filter(|_| to.address != 0) else { return Ok(then) };
        memory.without_limits(|memory| {
            let (size, constructor) = (field(memory, entry, 5)?, link(memory, entry, 6)?);
            if field(memory, entry, 0)? & SIMPLE != 0 && flags & BY_REFERENCE == 0 {
                memory.copy(to, exception.object, size)?;
                if size == memory.word && [field(memory, entry, 2)?, field(memory, entry, 3)?] != [0, NO_TABLE] {
                    let pointer = load_pointer(memory, to)?;
                    let base = if pointer.address == 0 { pointer } else { base(memory, pointer, entry)? };
                    store_pointer(memory, to, base)?;
                }
                return Ok(then);
            }
            let base = base(memory, exception.object, entry)?;
            if flags & BY_REFERENCE != 0 {
                store_pointer(memory, to, base)?;
            } else if constructor.address == 0 {
                memory.copy(to, base, size)?;
            } else {
                // The constructor of a class with virtual bases is told that this is the whole object.
                let is_whole = Argument { datum: true.into(), ty: Type::I32, attrs: Attrs::EMPTY };
                let arguments = vec![Argument::pointer(to), Argument::pointer(base), is_whole];
                return Ok(Reply::Call { callee: constructor, arguments, then: Task::Then(Box::new(then)) });
            }
            Ok(then)
        })
    }

    pub fn begin_handler(&mut self, handle: Pointer) -> Result<()> {
        let exception = self.find(handle)?;
        exception.handlers += 1;
        exception.is_in_flight = false;
        Ok(())
    }

    /// Destroys the exception unless something else has it, and then goes on with `then`.
    pub fn end_handler(&mut self, memory: &mut Memory, handle: Pointer, then: Reply) -> Result<Reply> {
        let exception = self.find(handle)?;
        exception.handlers -= 1;
        if exception.handlers > 0 || exception.is_in_flight {
            return Ok(then);
        }
        let (object, info) = (exception.object, exception.info);
        self.thrown.remove(&handle.address);
        let callee = memory.without_limits(|memory| link(memory, info, 1))?;
        if callee.address == 0 {
            memory.let_go(object);
            return Ok(then);
        }
        Ok(Reply::Call {
            callee,
            arguments: vec![Argument::pointer(object)],
            then: Task::LetGo(object, Box::new(then)),
        })
    }
}

/// A number in one of the runtime's tables, whose fields all have four bytes.
fn field(memory: &mut Memory, table: Pointer, index: u64) -> Result<u64> {
    memory.load_word(advance(table, 4 * index), Type::I32)
}

/// An address in such a table. On x86-64 it is relative to the image.
fn link(memory: &mut Memory, table: Pointer, index: u64) -> Result<Pointer> {
    if memory.word == 4 {
        return load_pointer(memory, advance(table, 4 * index));
    }
    field(memory, table, index).map(|offset| from_integer(if offset == 0 { 0 } else { IMAGE_BASE + offset }))
}

/// In place of the offset of a table of virtual bases.
const NO_TABLE: u64 = u32::MAX as u64;

/// The part of an object that has the type of an entry.
fn base(memory: &mut Memory, object: Pointer, entry: Pointer) -> Result<Pointer> {
    let (mut offset, table_offset) = (field(memory, entry, 2)?, field(memory, entry, 3)?);
    if table_offset != NO_TABLE {
        let table = load_pointer(memory, advance(object, table_offset))?;
        let position = field(memory, entry, 4)?;
        offset += table_offset + field(memory, advance(table, position), 0)?;
    }
    Ok(Pointer { address: advance(object, offset as i32 as u64).address & low_mask(8 * memory.word as u32), ..object })
}
