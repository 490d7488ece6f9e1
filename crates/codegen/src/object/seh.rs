//! What Windows reads to unwind a function: `.pdata` and `.xdata` on x86-64, and the personalities' tables on both
//! widths. A table refers to other things by their offset in the image on x86-64, and by their address on i686.

use landfall_x86::unwind::PrologueStep;
use landfall_x86::{self as x86, Mode, Procedure, RelocKind};

use super::code::PlacedFunction;
use super::*;
use crate::funclets::{Action, Catch, OUTSIDE, Personality, WindowsHandlers};
use crate::symbols::FrameFact;

/// The version of `__CxxFrameHandler3`'s table that ends with flags.
const CXX_MAGIC: i32 = 0x1993_0522;
/// The flag which says that only calls throw.
const SYNCHRONOUS: i32 = 1;
/// The flags of unwind information which ask for the handler both in the search and in the unwinding.
const HAS_HANDLER: u8 = 3 << 3;

/// One field of a table.
#[derive(Clone, Copy)]
enum Word {
    Number(i32),
    Pointer(Destination),
}

impl From<Location> for Word {
    fn from(location: Location) -> Word {
        Word::Pointer(Destination::Location(location))
    }
}

struct Describer<'o, 'a> {
    object: &'o mut Object<'a>,
    function: &'o CompiledFunction,
    start: Location,
    is_64: bool,
}

pub fn describe(object: &mut Object, &PlacedFunction { function, start }: &PlacedFunction) -> Result<()> {
    let is_64 = object.model.mode == Mode::X64;
    let mut describer = Describer { object, function, start, is_64 };
    match (is_64, function.windows_handlers.as_deref()) {
        (true, handlers) => describer.procedures(handlers),
        (false, Some(handlers)) => describer.registration(handlers),
        (false, None) => Ok(()),
    }
}

/// A number that the code of a filter or a `__finally` needs about its parent's frame.
pub fn frame_fact(parent: &CompiledFunction, mode: Mode, fact: FrameFact) -> Option<i32> {
    let frame = &parent.code.frame;
    let (FrameFact::Base(index) | FrameFact::Misalignment(index) | FrameFact::Offset(index)) = fact else {
        return Some(if mode == Mode::X64 { frame.frame_offset as i32 } else { -node_end(parent).unwrap_or(0) });
    };
    let slot = frame.slot(*parent.escaped.get(index as usize)?);
    let realignment = frame.realignment.filter(|_| slot.base != x86::Reg::RBP);
    Some(match fact {
        FrameFact::Base(_) => realignment.map_or(0, |_| -(frame.frame_offset as i32)),
        FrameFact::Misalignment(_) => realignment.map_or(0, |realignment| realignment.align as i32 - 1),
        _ => slot.offset,
    })
}

/// The end of the registration node, from the frame pointer. The runtime takes it for the frame pointer.
fn node_end(function: &CompiledFunction) -> Option<i32> {
    let handlers = function.windows_handlers.as_ref()?;
    Some(function.code.frame.slot(handlers.record).offset + handlers.personality.node_bytes() as i32)
}

impl Describer<'_, '_> {
    fn place(&self) -> Place {
        self.object.m[self.function.id].place
    }

    /// The linker drops a function's tables with it.
    fn section(&mut self, name: &'static [u8]) -> SectionId {
        let comdat = self.object.comdat_of(self.function.id);
        self.object.section(SectionKey { comdat, ..SectionKey::named(name, SectionKind::ReadOnly) })
    }

    fn table(&mut self, section: &'static [u8], words: &[Word]) -> Result<Location> {
        let section = self.section(section);
        let start = self.object.reserve(section, 4 * words.len() as u64, 4, self.place())?;
        let field = if self.is_64 { FieldKind::InImage } else { FieldKind::Absolute(4) };
        for (&word, offset) in words.iter().zip((0u32..).step_by(4)) {
            match word {
                Word::Number(number) => self.object.write(start.plus(offset), &number.to_le_bytes()),
                Word::Pointer(target) => self.object.relocate(start.plus(offset), field, target, 0),
            }
        }
        Ok(start)
    }

    fn block(&self, block: Block) -> Word {
        let offset = self.function.code.label(x86::Block::new(block.index()));
        self.start.plus(offset.expect("the runtime enters it")).into()
    }

    /// A constant pointer, which may be null.
    fn pointer(&mut self, constant: Value) -> Result<Word> {
        match Referent::of(self.object.m, constant) {
            Some(referent) => Ok(Word::Pointer(data::resolve(self.object, referent, self.place())?)),
            None if constant == Value::NULL => Ok(Word::Number(0)),
            None => fail!(self.place(), "a filter, or the type that a `catchpad` catches, must be a global or null"),
        }
    }

    /// Describes the body and each funclet, on x86-64. A leaf with no frame needs no description.
    fn procedures(&mut self, handlers: Option<&WindowsHandlers>) -> Result<()> {
        let code = &self.function.code;
        let handler_data = match handlers {
            Some(handlers) if handlers.personality == Personality::Cxx => {
                vec![self.pointer(handlers.routine)?, self.cxx_table(handlers)?.into()]
            }
            Some(handlers) => [vec![self.pointer(handlers.routine)?], self.scopes_by_address(handlers)?].concat(),
            None => Vec::new(),
        };
        for procedure in code.procedures.iter().filter(|procedure| !procedure.prologue.is_empty()) {
            let is_handler = |block| handlers.is_some_and(|handlers| handlers.base_state(block).is_some());
            let data = if procedure.funclet.is_none_or(is_handler) { &handler_data[..] } else { &[] };
            let mut words = unwind_information(procedure, !data.is_empty());
            words.extend(data);
            let information = self.table(b".xdata", &words)?;
            let bounds = [procedure.code.start, procedure.code.end].map(|offset| self.start.plus(offset).into());
            self.table(b".pdata", &[bounds[0], bounds[1], information.into()])?;
        }
        Ok(())
    }

    /// The calls of a procedure that may unwind, with their states.
    fn calls(&self, handlers: &WindowsHandlers, procedure: &Procedure) -> Vec<(u32, u32, i32)> {
        let sites = &self.function.code.call_sites;
        let [first, end] =
            [procedure.code.start, procedure.code.end].map(|at| sites.partition_point(|site| site.start < at));
        let with_state = |site: &x86::CallSite| {
            let position = handlers.calls.binary_search_by_key(&site.call, |call| call.0).ok()?;
            Some((site.start, site.end, handlers.calls[position].1))
        };
        sites[first..end].iter().filter_map(with_state).collect()
    }

    fn cxx_table(&mut self, handlers: &WindowsHandlers) -> Result<Location> {
        use Word::Number;
        let states = &handlers.states;
        let cleanup = |action| if let Action::Cleanup(block) = action { self.block(block) } else { Number(0) };
        let unwinding: Vec<_> =
            states.states.iter().flat_map(|state| [Number(state.parent), cleanup(state.action)]).collect();
        let mut tries = Vec::new();
        for entry in &states.tries {
            let mut catches = Vec::new();
            for &handler in &entry.handlers {
                self.describe_catch(handler, &handlers.catches[&handler], &mut catches)?;
            }
            tries.extend([entry.first, entry.handling - 1, entry.last, entry.handlers.len() as i32].map(Number));
            tries.push(self.table(b".xdata", &catches)?.into());
        }
        let addresses = if self.is_64 { self.states_by_address(handlers) } else { Vec::new() };
        let mut words = vec![Number(CXX_MAGIC)];
        for (list, entry_words) in [(unwinding, 2), (tries, 5), (addresses, 2)] {
            words.push(Number(list.len() as i32 / entry_words));
            words.push(if list.is_empty() { Number(0) } else { self.table(b".xdata", &list)?.into() });
        }
        words.extend(self.is_64.then(|| Number(self.frame_offset(handlers.record))));
        words.extend([Number(0), Number(SYNCHRONOUS)]);
        self.table(b".xdata", &words)
    }

    /// Where a slot is, from what the runtime takes for the address of the frame.
    fn frame_offset(&self, slot: x86::Slot) -> i32 {
        let frame = &self.function.code.frame;
        frame.slot(slot).offset
            + if self.is_64 { frame.frame_offset as i32 } else { -node_end(self.function).unwrap_or(0) }
    }

    fn describe_catch(&mut self, block: Block, catch: &Catch, words: &mut Vec<Word>) -> Result<()> {
        let object = catch.object.map_or(0, |slot| self.frame_offset(slot));
        words.extend([Word::Number(catch.flags as i32), self.pointer(catch.descriptor)?, Word::Number(object)]);
        words.push(self.block(block));
        if self.is_64 {
            // Every funclet has the same prologue, and keeps its parent's frame in its second home slot.
            let bytes = |&(_, step): &(u32, PrologueStep)| match step {
                PrologueStep::Push(_) => 8,
                PrologueStep::Allocate(bytes) => bytes as i32,
                _ => 0,
            };
            words.push(Word::Number(16 + self.function.code.procedures[1].prologue.iter().map(bytes).sum::<i32>()));
        }
        Ok(())
    }

    /// The runtime looks up a return address, which may also be where the next call begins. So a call's state begins
    /// one byte into it.
    fn states_by_address(&self, handlers: &WindowsHandlers) -> Vec<Word> {
        let mut changes = Vec::new();
        for procedure in &self.function.code.procedures {
            if let Some(base) = procedure.funclet.map_or(Some(OUTSIDE), |block| handlers.base_state(block)) {
                changes.push((procedure.code.start, base));
                changes.extend(self.calls(handlers, procedure).into_iter().map(|(start, _, state)| (start + 1, state)));
            }
        }
        changes.dedup_by_key(|change| change.1);
        changes.into_iter().flat_map(|(offset, state)| [self.start.plus(offset).into(), Word::Number(state)]).collect()
    }

    /// The filter or the cleanup of a structured state, and where its handler begins.
    fn structured_action(&mut self, action: Action) -> Result<(Word, Option<Word>)> {
        const ALWAYS_HANDLE: Word = Word::Number(1);
        match action {
            Action::Except { filter: Value::NULL, handler } if self.is_64 => {
                Ok((ALWAYS_HANDLE, Some(self.block(handler))))
            }
            Action::Except { filter: Value::NULL, .. } => fail!(self.place(), "on i686 an `__except` needs a filter"),
            Action::Except { filter, handler } => Ok((self.pointer(filter)?, Some(self.block(handler)))),
            Action::Cleanup(block) => Ok((self.block(block), None)),
            Action::Nothing => unreachable!("only C++ has states that do nothing"),
        }
    }

    /// For `__C_specific_handler`: a count, and then each scope around each call, innermost first.
    fn scopes_by_address(&mut self, handlers: &WindowsHandlers) -> Result<Vec<Word>> {
        let mut words = vec![Word::Number(0)];
        for (start, end, mut state) in self.calls(handlers, &self.function.code.procedures[0]) {
            while state != OUTSIDE {
                let scope = handlers.states.states[state as usize];
                let (routine, handler) = self.structured_action(scope.action)?;
                let [start, end] = [start, end].map(|offset| self.start.plus(offset + 1).into());
                words.extend([start, end, routine, handler.unwrap_or(Word::Number(0))]);
                state = scope.parent;
            }
        }
        words[0] = Word::Number(words.len() as i32 / 4);
        Ok(words)
    }

    /// For `_except_handler3` and `4`: each state's parent, its filter, and its handler or cleanup.
    fn scopes_by_state(&mut self, handlers: &WindowsHandlers) -> Result<Location> {
        let (has_cookie, mut words) = (handlers.personality == Personality::StructuredWithCookie, Vec::new());
        if has_cookie {
            // There is no cookie for buffers. The other begins the node, and is mixed with the address of its end.
            words.extend([-2, 0, -(handlers.personality.node_bytes() as i32), 0].map(Word::Number));
        }
        for scope in &handlers.states.states {
            words.push(Word::Number(if has_cookie && scope.parent == OUTSIDE { -2 } else { scope.parent }));
            words.extend(match self.structured_action(scope.action)? {
                (filter, Some(handler)) => [filter, handler],
                (cleanup, None) => [Word::Number(0), cleanup],
            });
        }
        self.table(b".xdata", &words)
    }

    /// Makes what an i686 function puts in its registration node.
    fn registration(&mut self, handlers: &WindowsHandlers) -> Result<()> {
        let (id, place) = (self.function.id, self.place());
        let Word::Pointer(Destination::Symbol(routine)) = self.pointer(handlers.routine)? else {
            unreachable!("a personality is known by its name");
        };
        let handler = if handlers.personality == Personality::Cxx {
            // mov eax, table; jmp personality
            let table = self.cxx_table(handlers)?;
            let stub = self.object.append(self.start.section, &[0xb8, 0, 0, 0, 0, 0xe9, 0, 0, 0, 0], 1, place)?;
            self.object.relocate(stub.plus(1u8), FieldKind::Absolute(4), Destination::Location(table), 0);
            self.object.relocate(stub.plus(6u8), FieldKind::Code(RelocKind::Plt), Destination::Symbol(routine), -4);
            self.object.referents.insert(Referent::Handler(id), Destination::Location(stub));
            self.object.symbols.push(Symbol::local(b"__ehhandler".into(), SymbolKind::Function, stub, 10))
        } else {
            let table = self.scopes_by_state(handlers)?;
            self.object.referents.insert(Referent::Scopes(id), Destination::Location(table));
            routine
        };
        self.object.symbols[handler].is_listed = true;
        self.object.safe_handlers.push(handler);
        Ok(())
    }
}

/// The header, and the codes that undo a prologue, from its last step to its first.
fn unwind_information(procedure: &Procedure, has_handler: bool) -> Vec<Word> {
    let (mut codes, mut frame) = (Vec::<u16>::new(), 0);
    for &(end, step) in procedure.prologue.iter().rev() {
        let code = |operation: u16, detail: u32| end as u16 | operation << 8 | (detail as u16) << 12;
        match step {
            PrologueStep::Push(reg) => codes.push(code(0, reg.number().into())),
            PrologueStep::Allocate(bytes @ ..=128) => codes.push(code(2, bytes / 8 - 1)),
            PrologueStep::Allocate(bytes @ ..0x8_0000) => codes.extend([code(1, 0), (bytes / 8) as u16]),
            PrologueStep::Allocate(bytes) => codes.extend([code(1, 1), bytes as u16, (bytes >> 16) as u16]),
            PrologueStep::SetFramePointer(offset) => {
                codes.push(code(3, 0));
                frame = x86::Reg::RBP.number() | offset as u8;
            }
            PrologueStep::SaveXmm(reg, offset @ ..0x10_0000) => {
                codes.extend([code(8, reg.number().into()), (offset / 16) as u16])
            }
            PrologueStep::SaveXmm(reg, offset) => {
                codes.extend([code(9, reg.number().into()), offset as u16, (offset >> 16) as u16])
            }
        }
    }
    let length = procedure.prologue.last().map_or(0, |step| step.0 as u8);
    let header = i32::from_le_bytes([1 | if has_handler { HAS_HANDLER } else { 0 }, length, codes.len() as u8, frame]);
    let pairs = codes.chunks(2).map(|pair| i32::from(pair[0]) | i32::from(*pair.get(1).unwrap_or(&0)) << 16);
    [header].into_iter().chain(pairs).map(Word::Number).collect()
}
