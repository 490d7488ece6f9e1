//! The C and C++ runtimes, as far as small programs need them.
//!
//! Each part answers for the functions that it knows, by name. They reach memory as the program does, with the same
//! checks. A function that calls back into the program replies with the call, and a [`Task`] to go on with afterwards.

mod exceptions;
mod format;
mod gc;
mod heap;
mod math;
pub mod microsoft;
mod process;
mod sort;
mod streams;
mod strings;

use landfall_ir::eval::{Datum, Pointer};
use landfall_ir::{Align, Global, Type, sign_extend};

use crate::Environment;
use crate::memory::{GENEROUS, Kind, Memory};
use crate::stop::{Result, require_pointer, require_word, undefined, unsupported};
use crate::varargs::Argument;

/// What the machine must do next for a function of the library.
pub enum Reply {
    Return(Datum),
    Call {
        callee: Pointer,
        arguments: Vec<Argument>,
        then: Task,
    },
    /// Go on with the instruction that is next already.
    Continue,
    Throw(Pointer),
    /// Throw the exception of the innermost Microsoft handler.
    Rethrow,
    /// Go on towards a handler that has been found.
    Unwind(Pointer),
    SetJump(Pointer),
    LongJump(Pointer, u64),
    /// Begin to exit: the handlers are still to run.
    Exit(u8),
    Halt(u8),
}

impl Reply {
    pub const NOTHING: Reply = Reply::Return(Datum::Undef);

    /// The machine truncates it to the type of the call.
    fn int(number: i64) -> Reply {
        Reply::Return(Datum::Int(number as u64))
    }

    fn pointer(pointer: Pointer) -> Reply {
        Reply::Return(Datum::Pointer(pointer))
    }
}

/// What is left to do once a call back into the program returns.
pub enum Task {
    /// Run the next constructor, or `main`.
    Start,
    /// Exit with the status that `main` gives.
    Main,
    /// Run the next handler or destructor.
    Exit(u8),
    /// Free an exception, whose destructor has run.
    Free(Pointer),
    /// The same for one that was thrown from the stack, with what comes after.
    LetGo(Pointer, Box<Reply>),
    Then(Box<Reply>),
    Sort(Box<sort::Sort>),
    Search(Box<sort::Search>),
}

pub struct Library<'e> {
    pub exceptions: exceptions::Exceptions,
    pub microsoft: microsoft::Exceptions,
    pub process: process::Process,
    streams: streams::Streams<'e>,
    tables: strings::Tables,
}

impl<'e> Library<'e> {
    pub fn new(environment: Environment<'e>) -> Library<'e> {
        let Environment { arguments, input, output, error, .. } = environment;
        Library {
            exceptions: exceptions::Exceptions::default(),
            microsoft: microsoft::Exceptions::default(),
            process: process::Process::new(arguments),
            streams: streams::Streams { input, output, error },
            tables: strings::Tables::default(),
        }
    }

    pub fn call(&mut self, memory: &mut Memory, name: &str, arguments: &[Argument]) -> Result<Reply> {
        type Part = fn(&mut Library, &mut Memory, &str, Arguments) -> Result<Option<Reply>>;
        const PARTS: [Part; 10] = [
            |library, memory, name, arguments| library.streams.call(memory, name, arguments),
            |library, memory, name, arguments| library.exceptions.call(memory, name, arguments),
            |library, memory, name, arguments| library.microsoft.call(memory, name, arguments),
            |library, memory, name, arguments| library.process.call(memory, name, arguments),
            |library, memory, name, _| library.tables.call(memory, name),
            |_, memory, name, arguments| gc::call(memory, name, arguments),
            |_, memory, name, arguments| heap::call(memory, name, arguments),
            |_, memory, name, arguments| strings::call(memory, name, arguments),
            |_, memory, name, arguments| sort::call(memory, name, arguments),
            |_, memory, name, arguments| math::call(memory, name, arguments),
        ];
        for part in PARTS {
            if let Some(reply) = part(self, memory, name, Arguments(arguments))? {
                return Ok(reply);
            }
        }
        Err(unsupported!("the external function `@{name}`"))
    }

    pub fn resume(&mut self, memory: &mut Memory, task: Task, result: &Datum) -> Result<Reply> {
        let order = || require_word(result, "the result of a comparison function").map(|word| word as i32);
        Ok(match task {
            Task::Start => self.process.next_at_start(),
            Task::Main if *result == Datum::Undef && self.process.main_is_void => Reply::Exit(0),
            Task::Main => Reply::Exit(require_word(result, "the result of `main`")? as u8),
            Task::Exit(status) => self.process.next_at_exit(status),
            Task::Free(exception) => {
                memory.release(exception);
                Reply::NOTHING
            }
            Task::LetGo(exception, then) => {
                memory.let_go(exception);
                *then
            }
            Task::Then(then) => *then,
            Task::Sort(sort) => sort.resume(memory, order()?)?,
            Task::Search(search) => search.resume(order()?),
        })
    }
}

/// The object of a variable that the module only declares. Most cannot be accessed, and serve only as addresses.
pub fn external_variable(memory: &mut Memory, global: Global) -> Result<Pointer> {
    let name = memory.m.global_name(global);
    match streams::NAMES.iter().position(|stream| stream.as_bytes() == name) {
        Some(number) => {
            let stream = streams::address(number).to_le_bytes();
            memory.allocate_with(Kind::Variable, &stream[..memory.word as usize], GENEROUS)
        }
        None if name == b"__ImageBase" => Ok(Pointer { address: microsoft::IMAGE_BASE, ..Pointer::NULL }),
        None => memory.allocate(Kind::External(global), 64, GENEROUS),
    }
}

/// The arguments of a function of the library, which must all be defined.
#[derive(Clone, Copy)]
struct Arguments<'a>(&'a [Argument]);

impl<'a> Arguments<'a> {
    const ANY: &'static str = "an argument of a library function";

    fn get(self, index: usize) -> Result<&'a Argument> {
        self.0.get(index).ok_or_else(|| undefined!("a library function is given too few arguments"))
    }

    fn word(self, index: usize) -> Result<u64> {
        require_word(&self.get(index)?.datum, Self::ANY)
    }

    fn signed(self, index: usize) -> Result<i64> {
        Ok(sign_extend(self.word(index)?, self.get(index)?.ty.word_bits().unwrap_or(64)))
    }

    fn pointer(self, index: usize) -> Result<Pointer> {
        require_pointer(&self.get(index)?.datum, Self::ANY)
    }
}

fn load_pointer(memory: &mut Memory, at: Pointer) -> Result<Pointer> {
    require_pointer(&memory.load(at, Type::PTR, Align::ONE)?, "a pointer that the library reads")
}

fn store_pointer(memory: &mut Memory, at: Pointer, pointer: Pointer) -> Result<()> {
    memory.store(at, Type::PTR, &Datum::Pointer(pointer), Align::ONE)
}
