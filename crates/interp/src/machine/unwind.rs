//! Exceptions: the search for a handler, and then the way to it, through landing pads and funclets.
//!
//! Like the runtimes it searches first, so no cleanup runs for an exception that nothing catches. Unwinding starts from
//! whatever instruction is running, so it can stop to run a cleanup or a destructor, and go on afterwards.

use landfall_ir::analysis::Funclet;
use landfall_ir::eval::{Datum, Pointer};
use landfall_ir::*;
use smallvec::SmallVec;

use super::{Machine, adapt};
use crate::library::Reply;
use crate::library::microsoft::Clause;
use crate::memory::advance;
use crate::stop::{Result, aborted, require_pointer, undefined, unsupported};

/// A funclet, or a handler between the markers of landing-pad form, that has begun and not ended.
#[derive(Clone, Copy)]
pub struct Handling {
    /// The position of its call on the stack.
    pub depth: usize,
    /// Its pad, or its `landfall.eh.begincatch`.
    start: Inst,
    is_cleanup: bool,
    exception: Pointer,
}

/// Where an instruction sends an exception that it does not take, if not to the caller.
fn unwind_edge(f: &Function, inst: Inst) -> Option<usize> {
    let has_edge = match f[inst].op {
        Op::Invoke | Op::CleanupRet => true,
        Op::CatchSwitch => f[inst].flags.contains(Flags::UNWINDS_TO_BLOCK),
        _ => false,
    };
    f.successors(f.block_of(inst)).len().checked_sub(1).filter(|_| has_edge)
}

/// A pad that names no place to unwind to leaves that to the handlers around it.
fn way_out(f: &Function, mut inst: Inst) -> Inst {
    while matches!(f[inst].op, Op::CleanupPad | Op::CatchSwitch)
        && unwind_edge(f, inst).is_none()
        && let Funclet::Pad(handler) = Funclet::around(f, inst)
        && let Some(switch) = f.defined_by(f.arg(handler, 0), Op::CatchSwitch)
    {
        inst = switch;
    }
    inst
}

fn pad_at(f: &Function, terminator: Inst, edge: usize) -> Inst {
    f.first_after_phis(f.successors(f.block_of(terminator))[edge])
}

impl Machine<'_, '_> {
    pub(super) fn throw(&mut self, exception: Pointer) -> Result<Reply> {
        for depth in (0..self.stack.calls.len()).rev() {
            let Some(pad) = self.search(depth, exception)? else { continue };
            let frame = &self.stack.calls[depth].frame;
            if frame.f[pad].op == Op::LandingPad {
                return Ok(Reply::Unwind(exception));
            }
            // The runtime makes a funclet's parameter before it runs any cleanup.
            let object = frame.value(&mut self.image, &mut self.memory, frame.f.arg(pad, 3))?;
            let object = require_pointer(&object, "the object of a `catchpad`")?;
            return self.library.microsoft.fill(&mut self.memory, exception, object, Reply::Unwind(exception));
        }
        self.stack.forbid(self.m, 0, Attr::NoUnwind, "an exception leaves")?;
        Err(aborted!("nothing catches an exception"))
    }

    pub(super) fn rethrow(&mut self) -> Result<Reply> {
        let handler = self.handling.iter().rfind(|handling| !handling.is_cleanup);
        let exception = handler.ok_or_else(|| aborted!("it rethrows outside any handler"))?.exception;
        self.library.microsoft.rethrow(exception).map(|()| Reply::Throw(exception))
    }

    /// The pad that would catch the exception in the call at `depth`.
    fn search(&mut self, depth: usize, exception: Pointer) -> Result<Option<Inst>> {
        let (f, mut inst) = (self.stack.calls[depth].frame.f, self.stack.calls[depth].frame.inst);
        while let Some(edge) = unwind_edge(f, inst) {
            inst = pad_at(f, inst, edge);
            match f[inst].op {
                Op::LandingPad => return Ok(self.selector(f, inst, exception)?.filter(|&it| it != 0).map(|_| inst)),
                Op::CleanupPad => inst = self.image.bodies[&f.id].cleanup_ends.get(&inst).copied().unwrap_or(inst),
                _ if let Some(edge) = self.handler(depth, inst, exception)? => return Ok(Some(pad_at(f, inst, edge))),
                _ => {}
            }
            inst = way_out(f, inst);
        }
        Ok(None)
    }

    /// The selector with which the exception would enter a landing pad. Zero is a cleanup.
    fn selector(&mut self, f: &Function, pad: Inst, exception: Pointer) -> Result<Option<u64>> {
        let clauses = f.args(pad).map(|clause| self.image.constant(&mut self.memory, clause));
        let clauses = clauses.collect::<Result<SmallVec<[_; 4]>>>()?;
        let cleanup = f[pad].flags.contains(Flags::CLEANUP).then_some(0);
        if !self.has_microsoft_personality(f) {
            return Ok(self.library.exceptions.choose(&mut self.memory, exception, &clauses)?.or(cleanup));
        }
        for clause in &clauses {
            let entry = require_pointer(clause, "a clause under `__CxxFrameHandler3`")?;
            let mut clause = Clause { descriptor: entry, flags: 0 };
            if entry.address != 0 {
                let descriptor = self.memory.load(advance(entry, self.memory.word), Type::PTR, Align::ONE)?;
                let descriptor = require_pointer(&descriptor, "the type descriptor of a clause")?;
                clause = Clause { descriptor, flags: self.memory.load_word(entry, Type::I32)? };
            }
            if self.library.microsoft.choose(&mut self.memory, exception, clause)? {
                return Ok(Some(self.library.exceptions.selector(entry.address)));
            }
        }
        Ok(cleanup)
    }

    fn has_microsoft_personality(&self, f: &Function) -> bool {
        f.personality.and_then(|personality| self.m.callee_name(personality)) == Some(b"__CxxFrameHandler3")
    }

    /// The edge of a `catchswitch` to its first handler that takes the exception.
    fn handler(&mut self, depth: usize, switch: Inst, exception: Pointer) -> Result<Option<usize>> {
        let frame = &self.stack.calls[depth].frame;
        let f = frame.f;
        if !self.has_microsoft_personality(f) {
            return Err(unsupported!("a `catchswitch` under any personality but `__CxxFrameHandler3`"));
        }
        for edge in 0..unwind_edge(f, switch).unwrap_or(f.successors(f.block_of(switch)).len()) {
            let [_, descriptor, flags] = f.first_args(pad_at(f, switch, edge));
            let descriptor = self.image.address(&mut self.memory, descriptor)?;
            let clause = Clause { descriptor, flags: self.m.as_int(flags).unwrap_or(0) };
            if self.library.microsoft.choose(&mut self.memory, exception, clause)? {
                return Ok(Some(edge));
            }
        }
        Ok(None)
    }

    /// Takes one step towards the handler: out of a funclet, along an edge, or out of a call.
    pub(super) fn unwind(&mut self, exception: Pointer) -> Result<Reply> {
        let depth = self.stack.calls.len().checked_sub(1).ok_or_else(|| aborted!("nothing catches an exception"))?;
        let (f, inst) = (self.stack.top().f, self.stack.top().inst);
        let handler = if f[inst].op == Op::CatchSwitch { self.handler(depth, inst, exception)? } else { None };
        let mut edge = handler.or(unwind_edge(f, inst));
        let mut selector = None;
        if let Some(pad) = edge.map(|edge| pad_at(f, inst, edge)).filter(|&pad| f[pad].op == Op::LandingPad) {
            selector = self.selector(f, pad, exception)?;
            edge = selector.and(edge);
        }
        let pad = edge.map(|edge| pad_at(f, inst, edge));
        if let Some(&left) = self.handling.last().filter(|handling| handling.depth == depth)
            && selector.is_none()
            && pad.is_none_or(|pad| Funclet::around(f, pad) != Funclet::Pad(left.start))
        {
            return self.abandon(left, pad, exception);
        }
        let (Some(edge), Some(pad)) = (edge, pad) else {
            self.stack.forbid(self.m, depth, Attr::NoUnwind, "an exception leaves")?;
            self.stack.pop(&mut self.image, &mut self.memory);
            return Ok(Reply::Unwind(exception));
        };
        if f[inst].op == Op::Invoke && f.call_site(self.m, inst).has(Attr::NoUnwind) {
            return Err(undefined!("an exception leaves a `nounwind` call"));
        }
        let frame = self.stack.top();
        frame.take_edge(&mut self.image, &mut self.memory, edge)?;
        let value = match (f[pad].op, selector) {
            (Op::CatchSwitch, _) => return Ok(Reply::Unwind(exception)),
            (_, Some(selector)) => [Datum::Pointer(exception), Datum::Int(selector)].into_iter().collect(),
            (op, None) => {
                self.handling.push(Handling { depth, start: pad, is_cleanup: op == Op::CleanupPad, exception });
                if op == Op::CatchPad {
                    self.library.microsoft.begin_handler(exception)?;
                }
                Datum::Undef
            }
        };
        frame.complete(&mut self.image, &mut self.memory, adapt(&self.m.types, f[pad].ty, value))?;
        Ok(Reply::Continue)
    }

    /// An exception leaves a funclet or a handler, on its way to `pad` or to the caller.
    fn abandon(&mut self, left: Handling, pad: Option<Inst>, exception: Pointer) -> Result<Reply> {
        let frame = self.stack.top();
        let f = frame.f;
        if left.is_cleanup {
            return Err(aborted!("an exception leaves a cleanup"));
        }
        let switch = f.arg(left.start, 0).inst().filter(|_| f[left.start].op == Op::CatchPad);
        if let Some(switch) = switch.filter(|&switch| pad.is_none() && unwind_edge(f, switch).is_some()) {
            self.memory.now = f.place(frame.inst);
            let stop = undefined!("an exception goes to the caller from a funclet that unwinds elsewhere");
            return Err(stop.with_note(f.place(switch), "this says where"));
        }
        self.handling.pop();
        self.library.microsoft.end_handler(&mut self.memory, left.exception, Reply::Unwind(exception))
    }

    /// `catchret` or `cleanupret`.
    pub(super) fn leave_funclet(&mut self) -> Result<Reply> {
        let (depth, frame) = (self.stack.calls.len() - 1, self.stack.top());
        let pad = frame.f.arg(frame.inst, 0);
        let left = self.handling.pop().filter(|left| left.depth == depth && pad == left.start.into());
        let left = left.ok_or_else(|| undefined!("return from a funclet that is not the innermost one"))?;
        if left.is_cleanup {
            return Ok(Reply::Unwind(left.exception));
        }
        frame.take_edge(&mut self.image, &mut self.memory, 0)?;
        self.library.microsoft.end_handler(&mut self.memory, left.exception, Reply::Continue)
    }

    /// `landfall.eh.begincatch`
    pub(super) fn begin_catch(&mut self, exception: Pointer, object: Pointer) -> Result<Reply> {
        let (depth, start) = (self.stack.calls.len().wrapping_sub(1), self.stack.top().inst);
        self.library.microsoft.begin_handler(exception)?;
        self.handling.push(Handling { depth, start, is_cleanup: false, exception });
        self.library.microsoft.fill(&mut self.memory, exception, object, Reply::NOTHING)
    }

    /// `landfall.eh.endcatch`
    pub(super) fn end_catch(&mut self) -> Result<Reply> {
        let left = self.handling.pop().filter(|left| left.depth + 1 == self.stack.calls.len() && !left.is_cleanup);
        let left = left.ok_or_else(|| undefined!("`landfall.eh.endcatch` outside any handler of its function"))?;
        self.library.microsoft.end_handler(&mut self.memory, left.exception, Reply::NOTHING)
    }

    /// A function must not return from inside a handler.
    pub(super) fn check_return(&mut self) -> Result<()> {
        match self.handling.last().filter(|open| open.depth + 1 == self.stack.calls.len()) {
            Some(open) => {
                let place = self.stack.top().f.place(open.start);
                Err(undefined!("return from inside a handler").with_note(place, "the handler begins here"))
            }
            None => Ok(()),
        }
    }
}
