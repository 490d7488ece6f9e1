//! The loop that runs instructions, and all that moves control: branches, calls, returns, `longjmp`, and
//! [exceptions](unwind).

mod safepoints;
mod unwind;

use std::collections::BTreeSet;

use landfall_ir::eval::{self, Datum, Operation, Pointer};
use landfall_ir::*;

use crate::facts::apply_attributes;
use crate::image::Image;
use crate::library::{Library, Reply, Task};
use crate::memory::{Kind, Memory, advance};
use crate::stack::{Receiver, Request, Stack};
use crate::stop::{Result, require_defined, require_pointer, require_word, undefined};
use crate::varargs::Argument;
use crate::{Environment, Reason, Stop, address, instructions, intrinsics};

/// How many of the innermost calls a report shows.
const SHOWN_CALLS: usize = 20;

pub struct Machine<'a, 'e> {
    m: &'a Module,
    image: Image<'a>,
    memory: Memory<'a>,
    stack: Stack<'a>,
    library: Library<'e>,
    /// Innermost last.
    handling: Vec<unwind::Handling>,
    steps_left: u64,
    false_flags: Option<&'e mut BTreeSet<Place>>,
    gc_stress: bool,
    status: Option<u8>,
}

impl<'a, 'e> Machine<'a, 'e> {
    pub fn new(program: &'a Program, mut environment: Environment<'e>) -> Result<Machine<'a, 'e>> {
        let m = &program.module;
        let mut memory = Memory::new(m);
        let image = Image::load(program, &mut memory).map_err(|mut stop| {
            stop.diagnostic.place = memory.now;
            stop
        })?;
        memory.now = Place::NOWHERE;
        let (steps_left, gc_stress, false_flags) =
            (environment.steps, environment.gc_stress, environment.false_flags.take());
        let library = Library::new(environment);
        let (stack, handling) = (Stack::default(), Vec::new());
        Ok(Machine { m, image, memory, stack, library, handling, steps_left, false_flags, gc_stress, status: None })
    }

    pub fn run(mut self) -> Result<u8> {
        self.run_to_end().map_err(|mut stop| {
            stop.diagnostic.place = self.memory.now;
            for pair in self.stack.calls.windows(2).rev().take(SHOWN_CALLS) {
                let (caller, callee) = (&pair[0].frame, self.m.display_name(self.m[pair[1].frame.f.id].name));
                stop = stop.with_note(caller.f.place(caller.inst), format!("in this call of `@{callee}`"));
            }
            stop
        })
    }

    fn run_to_end(&mut self) -> Result<u8> {
        let start = self.library.process.start(&mut self.image, &mut self.memory)?;
        self.follow(start)?;
        let mut operands = Vec::new();
        loop {
            if let Some(status) = self.status {
                return Ok(status);
            }
            let out_of_steps = || Stop::new(Reason::OutOfSteps, "the program runs for too long".into());
            self.steps_left = self.steps_left.checked_sub(1).ok_or_else(out_of_steps)?;
            self.step(&mut operands)?;
        }
    }

    #[inline]
    fn step(&mut self, operands: &mut Vec<Datum>) -> Result<()> {
        let (m, image, memory, frame) = (self.m, &mut self.image, &mut self.memory, self.stack.top());
        let (f, inst) = (frame.f, frame.inst);
        let data = &f[inst];
        memory.now = f.place(inst);
        operands.clear();
        for operand in f.args(inst) {
            operands.push(frame.value(image, memory, operand)?);
        }
        let result = match data.op {
            Op::Jump => return frame.take_edge(image, memory, 0),
            Op::Branch => {
                let condition = require_word(&operands[0], "the condition of a branch")?;
                return frame.take_edge(image, memory, usize::from(condition == 0));
            }
            Op::Switch => {
                require_defined(&operands[0], "the value of a `switch`")?;
                let case = operands[1..].iter().position(|case| *case == operands[0]);
                return frame.take_edge(image, memory, case.map_or(0, |case| case + 1));
            }
            Op::IndirectBr => {
                let target = memory.object(require_pointer(&operands[0], "the address of an `indirectbr`")?);
                let label = f.labels.iter().find(|label| target.is_some_and(|o| o.kind == Kind::Label(f.id, label.0)));
                let position = frame.successors().iter().position(|&block| label.is_some_and(|label| label.1 == block));
                let position = position.ok_or_else(|| undefined!("`indirectbr` to a block that it does not list"))?;
                return frame.take_edge(image, memory, position);
            }
            Op::Unreachable => return Err(undefined!("`unreachable` is reached")),
            Op::Ret => return self.leave(operands.pop().unwrap_or(Datum::Undef)),
            Op::Resume => {
                let exception = operands[0].members().first().unwrap_or(&operands[0]);
                return self.follow(Reply::Unwind(require_pointer(exception, "the exception of a `resume`")?));
            }
            Op::CatchRet | Op::CleanupRet => return self.leave_funclet().and_then(|reply| self.follow(reply)),
            Op::Call | Op::Invoke | Op::CallBr | Op::Intrinsic(_) => return self.call(operands),
            Op::Alloca(_) | Op::Load | Op::Store | Op::AtomicRmw(_) | Op::CmpXchg | Op::VaArg => {
                instructions::access(image, memory, frame, operands)?
            }
            Op::Fence => Datum::Undef,
            op => {
                let typed = f.args(inst).map(|operand| (operand, f.ty(m, operand)));
                let operation = Operation::new(data, typed.clone().map(|(_, ty)| ty));
                let source = if op == Op::Gep { data.element_type() } else { Type::VOID };
                let result = address::evaluate(memory, &operation, source, typed.clone(), operands)?;
                match &mut self.false_flags {
                    Some(places) if result.find_scalar(&|scalar| *scalar == Datum::POISON).is_some() => {
                        places.insert(memory.now);
                        let plain = Operation { flags: Flags::empty(), ..operation };
                        address::evaluate(memory, &plain, source, typed, operands)?
                    }
                    _ => result,
                }
            }
        };
        frame.complete(image, memory, result)
    }

    fn call(&mut self, operands: &mut [Datum]) -> Result<()> {
        let (m, frame) = (self.m, self.stack.top());
        let (f, inst) = (frame.f, frame.inst);
        let site = f.call_site(m, inst);
        for (index, (value, datum)) in site.args().zip(&mut *operands).enumerate() {
            apply_attributes(&mut self.memory, site.signature.param(index), f.ty(m, value), datum)?;
        }
        if let Op::Intrinsic(intrinsic) = f[inst].op {
            return self.call_intrinsic(intrinsic, operands);
        }
        if let Some(ConstantKind::InlineAsm(asm)) = m.constant_kind(f.callee(inst)) {
            return self.complete_call(intrinsics::inline_assembly(m, asm, f[inst].ty, &operands[..site.arg_count()])?);
        }
        let callee = require_pointer(&operands[operands.len() - 1], "a callee")?;
        let name = m.callee_name(f.callee(inst)).filter(|name| name.starts_with(b"llvm."));
        if let Some(intrinsic) = name.and_then(Intrinsic::from_name) {
            return self.call_intrinsic(intrinsic, operands);
        }
        let marker = match (m.callee_name(f.callee(inst)), &operands[..site.arg_count()]) {
            (Some(b"landfall.eh.begincatch"), [exception, object]) => {
                let what = "an argument of `landfall.eh.begincatch`";
                Some(self.begin_catch(require_pointer(exception, what)?, require_pointer(object, what)?)?)
            }
            (Some(b"landfall.eh.endcatch"), []) => Some(self.end_catch()?),
            _ => None,
        };
        if let Some(reply) = marker {
            return self.follow(reply);
        }
        if !m.types.layout.non_integral.is_empty() {
            self.before_call(operands)?;
        }
        let mut request = Request::new(self.arguments(operands), Receiver::Caller);
        request.attrs = site.signature.function;
        request.is_tail = f[inst].flags.intersects(Flags::TAIL | Flags::MUSTTAIL);
        if let Some(token) = site.bundle("preallocated") {
            request.areas = self.stack.top().scopes.hand_over(operands[token.start].word())?;
        }
        // A `preallocated` argument with no bundle is one that a `musttail` call forwards.
        let in_place = if request.areas.is_empty() { [Attr::InAlloca, Attr::Preallocated].as_slice() } else { &[] };
        for argument in request.arguments.iter().filter(|it| in_place.iter().any(|&attr| m[it.attrs].has(attr))) {
            request.areas.push(require_pointer(&argument.datum, "an argument built in place")?);
        }
        request.is_tail &= request.areas.is_empty();
        if let Some(Kind::Function(global)) = self.memory.object(callee).map(|object| object.kind) {
            let declared = m.signature_of(global);
            let result = m.types.function_type(declared.ty).result;
            // Clang itself calls `_CxxThrowException` by the wrong convention, which cannot matter if it never returns.
            let conv_matters = m[global].is_defined() || !site.has(Attr::NoReturn);
            if (declared.conv != site.signature.conv && conv_matters)
                || (f[inst].ty != Type::VOID && f[inst].ty != result)
            {
                let stop = undefined!("a call has another convention or result type than its callee");
                return Err(stop.with_note(m[global].place, "the callee is here"));
            }
        }
        let reply = self.enter(callee, request)?;
        reply.map_or(Ok(()), |reply| self.follow(reply))
    }

    /// The arguments of the call that is running.
    fn arguments(&mut self, operands: &[Datum]) -> Vec<Argument> {
        let (m, frame) = (self.m, self.stack.top());
        let site = frame.f.call_site(m, frame.inst);
        let argument = |(index, (value, datum)): (usize, (Value, &Datum))| Argument {
            datum: datum.clone(),
            ty: frame.f.ty(m, value),
            attrs: site.signature.param(index),
        };
        site.args().zip(operands).enumerate().map(argument).collect()
    }

    fn call_intrinsic(&mut self, intrinsic: Intrinsic, operands: &[Datum]) -> Result<()> {
        let result = match intrinsic {
            Intrinsic::Guard if require_word(&operands[0], "the condition of a guard")? == 1 => Datum::Undef,
            Intrinsic::Guard | Intrinsic::Deoptimize => {
                let mut arguments = self.arguments(operands);
                arguments.drain(..usize::from(intrinsic == Intrinsic::Guard));
                let handler = self.image.address(&mut self.memory, self.m.symbol("__llvm_deoptimize"))?;
                let reply = self.enter(handler, Request::new(arguments, Receiver::CallersCaller))?;
                return reply.map_or(Ok(()), |reply| self.follow(reply));
            }
            Intrinsic::EhTypeIdFor => Datum::Int(self.library.exceptions.selector(operands[0].word())),
            _ => intrinsics::run(&mut self.memory, self.stack.top(), intrinsic, operands)?,
        };
        self.complete_call(result)
    }

    /// Begins a call of a function of the module, or gives the library's reply.
    fn enter(&mut self, callee: Pointer, request: Request) -> Result<Option<Reply>> {
        let m = self.m;
        let object = self.memory.object(callee).filter(|object| object.address == callee.address);
        let name = match object.map(|object| object.kind) {
            Some(Kind::Function(global)) if m[global].is_defined() => {
                let f = self.image.bodies[&global].f;
                return self.stack.push(&mut self.image, &mut self.memory, f, request).map(|()| None);
            }
            Some(Kind::Function(global)) => m.global_name(global),
            Some(Kind::Symbol(name)) => &m[name],
            _ => return Err(undefined!("call through a pointer that is not a function")),
        };
        let reply = self.library.call(&mut self.memory, &String::from_utf8_lossy(name), &request.arguments)?;
        request.areas.into_iter().for_each(|area| self.memory.release(area));
        match (request.receiver, reply) {
            (Receiver::Library(task), Reply::Return(result)) => self.library.resume(&mut self.memory, task, &result),
            (_, reply) => Ok(reply),
        }
        .map(Some)
    }

    /// Does what the library asks, until some function of the module can go on.
    fn follow(&mut self, mut reply: Reply) -> Result<()> {
        loop {
            reply = match reply {
                Reply::Return(result) => {
                    let frame = self.stack.top();
                    let result = adapt(&self.m.types, frame.f[frame.inst].ty, result);
                    return self.complete_call(result);
                }
                Reply::Call { callee, arguments, then } => {
                    match self.enter(callee, Request::new(arguments, Receiver::Library(then)))? {
                        Some(reply) => reply,
                        None => return Ok(()),
                    }
                }
                Reply::Continue => return Ok(()),
                Reply::Throw(exception) => self.throw(exception)?,
                Reply::Rethrow => self.rethrow()?,
                Reply::Unwind(exception) => self.unwind(exception)?,
                Reply::SetJump(buffer) => self.set_jump(buffer)?,
                Reply::LongJump(buffer, value) => self.long_jump(buffer, value)?,
                Reply::Exit(status) => {
                    self.stack.forbid(self.m, 0, Attr::WillReturn, "the program exits during")?;
                    self.memory.limits.clear();
                    self.library.resume(&mut self.memory, Task::Exit(status), &Datum::Undef)?
                }
                Reply::Halt(status) => {
                    self.status = Some(status);
                    return Ok(());
                }
            };
        }
    }

    /// Ends the call instruction that is running.
    fn complete_call(&mut self, mut result: Datum) -> Result<()> {
        let (m, frame) = (self.m, self.stack.top());
        let (data, site) = (&frame.f[frame.inst], frame.f.call_site(m, frame.inst));
        self.memory.now = frame.f.place(frame.inst);
        if site.has(Attr::NoReturn) {
            return Err(undefined!("a `noreturn` call returns"));
        }
        if data.op.is_call() {
            result = eval::apply_fast_math(&m.types, data.flags, data.ty, &result);
        }
        apply_attributes(&mut self.memory, site.signature.result, data.ty, &mut result)?;
        frame.complete(&mut self.image, &mut self.memory, result)
    }

    /// Returns from the innermost call.
    fn leave(&mut self, mut result: Datum) -> Result<()> {
        let m = self.m;
        loop {
            self.stack.forbid(m, self.stack.calls.len() - 1, Attr::NoReturn, "return from")?;
            self.check_return()?;
            let frame = self.stack.top();
            let declared = m.signature_of(frame.f.id);
            let ty = m.types.function_type(declared.ty).result;
            apply_attributes(&mut self.memory, declared.result, ty, &mut result)?;
            let returned = declared.params.iter().position(|&attrs| m[attrs].has(Attr::Returned));
            if returned.is_some_and(|index| result.is_known_scalar() && frame.values[index].to_big() != result.to_big())
            {
                return Err(undefined!("a function does not return its `returned` parameter"));
            }
            match self.stack.pop(&mut self.image, &mut self.memory) {
                Receiver::Caller => return self.complete_call(result),
                Receiver::CallersCaller => {
                    let ty = m.types.function_type(m.signature_of(self.stack.top().f.id).ty).result;
                    result = adapt(&m.types, ty, result);
                }
                Receiver::Library(task) => {
                    let reply = self.library.resume(&mut self.memory, task, &result)?;
                    return self.follow(reply);
                }
            }
        }
    }

    /// A buffer holds the call's number, the instruction, and a mark of the open areas.
    fn set_jump(&mut self, buffer: Pointer) -> Result<Reply> {
        let call = self.stack.calls.last().ok_or_else(|| undefined!("`setjmp` outside any function"))?;
        let saved = [call.number, call.frame.inst.index() as u64, call.frame.scopes.mark()];
        for (word, offset) in saved.into_iter().zip([0, 8, 16]) {
            self.memory.store(advance(buffer, offset), Type::I64, &Datum::Int(word), Align::ONE)?;
        }
        Ok(Reply::Return(Datum::Int(0)))
    }

    fn long_jump(&mut self, buffer: Pointer, value: u64) -> Result<Reply> {
        let [number, inst, mark] = [0, 8, 16].map(|offset| self.memory.load_word(advance(buffer, offset), Type::I64));
        let (number, inst) = (number?, Inst::new(inst?.min(i32::MAX as u64) as usize));
        let is_call = |f: &Function| inst.index() < f.inst_count() && f[inst].op.is_call();
        let depth = self.stack.calls.iter().rposition(|call| call.number == number && is_call(call.frame.f));
        let depth = depth.ok_or_else(|| undefined!("`longjmp` to a call that has ended"))?;
        self.stack.forbid(self.m, depth + 1, Attr::WillReturn, "`longjmp` leaves")?;
        while self.stack.calls.len() > depth + 1 {
            self.stack.pop(&mut self.image, &mut self.memory);
        }
        self.handling.retain(|handling| handling.depth <= depth);
        let frame = self.stack.top();
        frame.inst = inst;
        frame.scopes.restore(&mut self.memory, mark?);
        Ok(Reply::Return(Datum::Int(value.max(1))))
    }
}

/// A result of the runtime, in the type that the module gives it.
fn adapt(types: &Types, ty: Type, result: Datum) -> Datum {
    match (&result, ty.kind()) {
        (&Datum::Int(word), TypeKind::Int(bits)) => Datum::int(bits, word),
        (Datum::Pointer(_), TypeKind::Pointer(_)) => result,
        (Datum::Pointer(pointer), TypeKind::Int(bits)) => Datum::int(bits, pointer.address),
        (&Datum::Float(bits), TypeKind::Float(kind)) if bits.leading_zeros() >= 128 - kind.bits() => result,
        (Datum::Members(members), TypeKind::Struct) if members.len() as u64 == types.member_count(ty) => {
            let member_types = (0..).map_while(|index| types.member(ty, index));
            members.iter().zip(member_types).map(|(member, ty)| adapt(types, ty, member.clone())).collect()
        }
        _ => Datum::filled(types, ty, &Datum::Undef),
    }
}
