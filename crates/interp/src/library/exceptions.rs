//! Exceptions of the Itanium C++ ABI. The handle that a landing pad gets is the thrown object's own address.

use landfall_ir::eval::{Datum, Pointer};
use landfall_ir::{Type, low_mask, sign_extend};
use rustc_hash::FxHashMap;

use super::{Arguments, Reply, Task, load_pointer};
use crate::memory::{GENEROUS, Kind, Memory, advance};
use crate::stop::{Result, aborted, undefined, unsupported};
use crate::varargs::Argument;

/// The selector for an exception that a filter does not allow: -1.
const FILTERED: u64 = u32::MAX as u64;
/// The most base classes that are searched for a match.
const MAX_BASES: usize = 1 << 16;

struct Exception {
    object: Pointer,
    type_info: Pointer,
    destructor: Pointer,
    /// What the handler that was chosen last gets: the object, a base of it, or the pointer that it holds.
    adjusted: Pointer,
    handlers: u32,
    is_in_flight: bool,
}

#[derive(Default)]
pub struct Exceptions {
    /// By the address of the object.
    thrown: FxHashMap<u64, Exception>,
    /// One entry for each handler that has begun and not ended.
    caught: Vec<u64>,
    /// The address of each type that has a selector.
    selectors: Vec<u64>,
}

impl Exceptions {
    /// `llvm.eh.typeid.for`
    pub fn selector(&mut self, type_info: u64) -> u64 {
        if !self.selectors.contains(&type_info) {
            self.selectors.push(type_info);
        }
        self.selectors.iter().take_while(|&&other| other != type_info).count() as u64 + 1
    }

    fn find(&mut self, address: u64) -> Result<&mut Exception> {
        self.thrown.get_mut(&address).ok_or_else(|| undefined!("use of an exception that was not thrown, or has ended"))
    }

    /// The selector of the first clause of a landing pad that takes the exception.
    pub fn choose(&mut self, memory: &mut Memory, handle: Pointer, clauses: &[Datum]) -> Result<Option<u64>> {
        let exception = self.find(handle.address)?;
        let views = memory.without_limits(|memory| views(memory, exception))?;
        let view = |wanted: &Datum| views.iter().find(|view| wanted.word() == 0 || wanted.word() == view.0);
        for clause in clauses {
            if let Datum::Members(allowed) = clause {
                if allowed.iter().all(|wanted| view(wanted).is_none()) {
                    return Ok(Some(FILTERED));
                }
            } else if let Some(&(_, adjusted)) = view(clause) {
                exception.adjusted = adjusted;
                return Ok(Some(self.selector(clause.word())));
            }
        }
        Ok(None)
    }

    pub(super) fn call(&mut self, memory: &mut Memory, name: &str, arguments: Arguments) -> Result<Option<Reply>> {
        Ok(Some(match name {
            "__cxa_allocate_exception" => Reply::pointer(memory.allocate(Kind::Heap, arguments.word(0)?, GENEROUS)?),
            "__cxa_free_exception" => {
                memory.free(arguments.pointer(0)?)?;
                Reply::NOTHING
            }
            "__cxa_throw" => {
                let (object, type_info, destructor) =
                    (arguments.pointer(0)?, arguments.pointer(1)?, arguments.pointer(2)?);
                let exception =
                    Exception { object, type_info, destructor, adjusted: object, handlers: 0, is_in_flight: true };
                self.thrown.insert(object.address, exception);
                Reply::Throw(object)
            }
            "__cxa_rethrow" => {
                let current = *self.caught.last().ok_or_else(|| aborted!("it rethrows outside any handler"))?;
                let exception = self.find(current)?;
                exception.is_in_flight = true;
                Reply::Throw(exception.object)
            }
            "__cxa_get_exception_ptr" => Reply::pointer(self.find(arguments.word(0)?)?.adjusted),
            "__cxa_begin_catch" => {
                self.caught.push(arguments.word(0)?);
                let exception = self.find(arguments.word(0)?)?;
                exception.handlers += 1;
                exception.is_in_flight = false;
                Reply::pointer(exception.adjusted)
            }
            "__cxa_end_catch" => self.end_catch(memory)?,
            _ => return Ok(None),
        }))
    }

    fn end_catch(&mut self, memory: &mut Memory) -> Result<Reply> {
        let current = self.caught.pop().ok_or_else(|| undefined!("`__cxa_end_catch` outside any handler"))?;
        let exception = self.find(current)?;
        exception.handlers -= 1;
        if exception.handlers > 0 || exception.is_in_flight {
            return Ok(Reply::NOTHING);
        }
        let (object, callee) = (exception.object, exception.destructor);
        self.thrown.remove(&current);
        if callee.address != 0 {
            return Ok(Reply::Call { callee, arguments: vec![Argument::pointer(object)], then: Task::Free(object) });
        }
        memory.release(object);
        Ok(Reply::NOTHING)
    }
}

/// The name of the external variable that a pointer points into, or nothing.
fn external_name<'a>(memory: &Memory<'a>, pointer: Pointer) -> &'a [u8] {
    match memory.object(pointer).map(|object| object.kind) {
        Some(Kind::External(global)) => memory.m.global_name(global),
        _ => b"",
    }
}

/// Each type that the exception can be caught as, with what its handler gets.
fn views(memory: &mut Memory, exception: &Exception) -> Result<Vec<(u64, Pointer)>> {
    let (word, long) = (memory.word, Type::int(8 * memory.word as u32));
    let mut views = Vec::new();
    let mut pending = vec![(exception.type_info, exception.object)];
    while let Some((type_info, mut object)) = pending.pop() {
        let name = external_name(memory, type_info);
        // A front end of another language may use any address for a type.
        let is_described = name.is_empty() && memory.is_dereferenceable(type_info, 2 * word);
        let kind = match is_described.then(|| memory.load(type_info, Type::PTR, Default::default())).transpose()? {
            Some(Datum::Pointer(vtable)) => external_name(memory, vtable),
            _ => b"",
        };
        if name.starts_with(b"_ZTIP") || kind.ends_with(b"__pointer_type_infoE") {
            object = load_pointer(memory, object)?;
        } else if kind.ends_with(b"__si_class_type_infoE") {
            pending.push((load_pointer(memory, advance(type_info, 2 * word))?, object));
        } else if kind.ends_with(b"__vmi_class_type_infoE") {
            for index in (0..memory.load_word(advance(type_info, 2 * word + 4), Type::I32)?).rev() {
                let entry = advance(type_info, 2 * word + 8 + index * 2 * word);
                let flags = sign_extend(memory.load_word(advance(entry, word), long)?, 8 * word as u32);
                let (is_virtual, is_public, mut offset) = (flags & 1 != 0, flags & 2 != 0, (flags >> 8) as u64);
                if is_virtual {
                    let vtable = load_pointer(memory, object)?;
                    offset = memory.load_word(advance(vtable, offset), long)?;
                }
                let base = Pointer { address: advance(object, offset).address & low_mask(8 * word as u32), ..object };
                if is_public {
                    pending.push((load_pointer(memory, entry)?, base));
                }
            }
        }
        views.push((type_info.address, object));
        if views.len() > MAX_BASES {
            return Err(unsupported!("a class with more than {MAX_BASES} bases"));
        }
    }
    Ok(views)
}
