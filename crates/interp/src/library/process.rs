//! The start and the end of a process, and `setjmp`.

use landfall_ir::eval::{Datum, Pointer};
use landfall_ir::*;

use super::{Arguments, Reply, Task, store_pointer, strings};
use crate::image::Image;
use crate::memory::{GENEROUS, Kind, Memory, advance};
use crate::stop::{Result, aborted, unsupported};
use crate::varargs::Argument;

pub struct Process {
    arguments: Vec<Vec<u8>>,
    /// The calls still to make, the last first: `main` and the constructors; the destructors and the handlers.
    at_start: Vec<(Pointer, Vec<Argument>)>,
    at_exit: Vec<(Pointer, Vec<Argument>)>,
    pub(super) main_is_void: bool,
    errno: Pointer,
}

impl Process {
    pub fn new(arguments: Vec<Vec<u8>>) -> Process {
        Process { arguments, at_start: Vec::new(), at_exit: Vec::new(), main_is_void: false, errno: Pointer::NULL }
    }

    pub fn start(&mut self, image: &mut Image, memory: &mut Memory) -> Result<Reply> {
        let m = image.m;
        let main = m.find_global(m.name(b"main")).filter(|main| image.bodies.contains_key(main));
        let main = main.ok_or_else(|| unsupported!("a module that does not define `@main`"))?;
        self.main_is_void = m.types.function_type(m.signature_of(main).ty).result == Type::VOID;
        self.errno = memory.allocate_with(Kind::Errno, &[0; 4], GENEROUS)?;

        let count = self.arguments.len() as u64;
        let vector = memory.allocate_with(Kind::Variable, &vec![0; ((count + 2) * memory.word) as usize], GENEROUS)?;
        for (text, index) in self.arguments.iter().zip(0..) {
            let string = memory.allocate_with(Kind::Variable, &[text, &[0][..]].concat(), Align::ONE)?;
            store_pointer(memory, advance(vector, index * memory.word), string)?;
        }
        let environment = advance(vector, (count + 1) * memory.word);
        let count = Argument { datum: Datum::Int(count), ty: Type::I32, attrs: Attrs::EMPTY };
        let arguments = vec![count, Argument::pointer(vector), Argument::pointer(environment)];

        self.at_start = vec![(image.address(memory, main.into())?, arguments)];
        self.at_start.extend(listed(image, memory, "llvm.global_ctors")?.into_iter().rev());
        self.at_exit = listed(image, memory, "llvm.global_dtors")?;
        Ok(self.next_at_start())
    }

    pub(super) fn next_at_start(&mut self) -> Reply {
        let Some((callee, arguments)) = self.at_start.pop() else { return Reply::Exit(0) };
        Reply::Call { callee, arguments, then: if self.at_start.is_empty() { Task::Main } else { Task::Start } }
    }

    pub(super) fn next_at_exit(&mut self, status: u8) -> Reply {
        let Some((callee, arguments)) = self.at_exit.pop() else { return Reply::Halt(status) };
        Reply::Call { callee, arguments, then: Task::Exit(status) }
    }

    pub(super) fn call(&mut self, memory: &mut Memory, name: &str, arguments: Arguments) -> Result<Option<Reply>> {
        Ok(Some(match name {
            "exit" => Reply::Exit(arguments.word(0)? as u8),
            "_exit" | "_Exit" => Reply::Halt(arguments.word(0)? as u8),
            "abort"
            | "_ZSt9terminatev"
            | "__std_terminate"
            | "_purecall"
            | "__cxa_pure_virtual"
            | "__cxa_call_unexpected"
            | "__stack_chk_fail" => {
                return Err(aborted!("it called `@{name}`"));
            }
            "__assert_fail" => {
                let condition = strings::read(memory, arguments.pointer(0)?, u64::MAX)?;
                return Err(aborted!("the assertion `{}` failed", String::from_utf8_lossy(&condition)));
            }
            "atexit" | "__cxa_atexit" | "__cxa_thread_atexit" => {
                self.at_exit.push((arguments.pointer(0)?, arguments.0.get(1).cloned().into_iter().collect()));
                Reply::int(0)
            }
            "setjmp" | "_setjmp" | "sigsetjmp" | "__sigsetjmp" => Reply::SetJump(arguments.pointer(0)?),
            "longjmp" | "_longjmp" | "siglongjmp" | "__longjmp_chk" => {
                Reply::LongJump(arguments.pointer(0)?, arguments.word(1)?)
            }
            "getenv" => Reply::pointer(Pointer::NULL),
            "__errno_location" | "_errno" => Reply::pointer(self.errno),
            "__cxa_guard_acquire" => Reply::int((memory.load_word(arguments.pointer(0)?, Type::I8)? == 0).into()),
            "__cxa_guard_release" => {
                memory.store(arguments.pointer(0)?, Type::I8, &Datum::Int(1), Align::ONE)?;
                Reply::NOTHING
            }
            "__cxa_guard_abort" => Reply::NOTHING,
            _ => return Ok(None),
        }))
    }
}

/// The functions of `llvm.global_ctors` or `llvm.global_dtors`, by ascending priority.
fn listed(image: &mut Image, memory: &mut Memory, name: &str) -> Result<Vec<(Pointer, Vec<Argument>)>> {
    let m = image.m;
    let list = m.find_global(m.name(name.as_bytes())).and_then(|global| m[global].variable()?.initializer);
    let Some(list) = list else { return Ok(Vec::new()) };
    let entry = |entry: &Datum| match *entry.members() {
        [Datum::Int(priority), Datum::Pointer(function), ..] if function.address != 0 => Some((priority, function)),
        _ => None,
    };
    let mut entries: Vec<_> = image.constant(memory, list)?.members().iter().filter_map(entry).collect();
    entries.sort_by_key(|entry| entry.0);
    Ok(entries.into_iter().map(|(_, function)| (function, Vec::new())).collect())
}
