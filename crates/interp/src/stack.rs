//! The call stack. Beginning a call puts its attributes in force, and however the call ends they are lifted.

use landfall_ir::eval::{Datum, Pointer};
use landfall_ir::{Memory as Effects, *};

use crate::facts::apply_attributes;
use crate::frame::Frame;
use crate::image::Image;
use crate::library::Task;
use crate::memory::promises::Limit;
use crate::memory::provenance::Forbidden;
use crate::memory::{Kind, Memory, advance};
use crate::stop::{Result, require_pointer, undefined, unsupported};
use crate::varargs::{self, Argument};

const MAX_DEPTH: usize = 200_000;

/// Who waits for a call's result.
pub enum Receiver {
    /// The instruction that is running in the frame below.
    Caller,
    /// The frame below returns it at once: the call is that of a failed guard.
    CallersCaller,
    Library(Task),
}

/// A call that is about to begin.
pub struct Request {
    pub arguments: Vec<Argument>,
    /// The function attributes at the call site.
    pub attrs: Attrs,
    pub is_tail: bool,
    /// The areas of arguments that were built in place. They end with the call.
    pub areas: Vec<Pointer>,
    pub receiver: Receiver,
}

impl Request {
    pub fn new(arguments: Vec<Argument>, receiver: Receiver) -> Request {
        Request { arguments, attrs: Attrs::EMPTY, is_tail: false, areas: Vec::new(), receiver }
    }
}

pub struct Call<'a> {
    pub frame: Frame<'a>,
    pub receiver: Receiver,
    /// No other call of the run has this number.
    pub number: u64,
    /// The function attributes of the site and of the definition together.
    pub attrs: AttrBits,
    /// The provenances of the parameters that make promises.
    parameters: std::ops::Range<u32>,
    has_limit: bool,
    is_tail: bool,
    areas: Vec<Pointer>,
}

impl Call<'_> {
    /// Every object that ends with the call.
    pub fn objects(&self) -> impl Iterator<Item = Pointer> {
        self.frame.objects().chain(self.areas.iter().copied())
    }
}

#[derive(Default)]
pub struct Stack<'a> {
    pub calls: Vec<Call<'a>>,
    begun: u64,
}

impl<'a> Stack<'a> {
    /// There is one whenever an instruction runs.
    #[inline]
    pub fn top(&mut self) -> &mut Frame<'a> {
        &mut self.calls.last_mut().expect("a function is running").frame
    }

    pub fn push(
        &mut self,
        image: &mut Image<'a>,
        memory: &mut Memory,
        f: &'a Function,
        request: Request,
    ) -> Result<()> {
        let m = memory.m;
        if self.calls.len() == MAX_DEPTH {
            return Err(unsupported!("calls nested more than {MAX_DEPTH} deep"));
        }
        let (declared, place) = (m.signature_of(f.id), m[f.id].place);
        let function_attrs = [&m[declared.function], &m[request.attrs]];
        let attrs = function_attrs[0].bits.union(function_attrs[1].bits);
        if let Some(body) = image.bodies.get_mut(&f.id) {
            if body.running > 0 && function_attrs[0].has(Attr::NoRecurse) {
                return Err(undefined!("a `norecurse` function is called while it runs").promised_at(place));
            }
            body.running += 1;
        }
        let mut frame = Frame::new(f);
        let first_own = memory.provenances.next();
        bind_arguments(memory, &mut frame, &request.arguments)?;

        let effects = function_attrs.iter().fold(Effects::all(), |all, set| all & set.memory.unwrap_or(Effects::all()));
        let has_limit = effects != Effects::all() || attrs.has(Attr::NoFree);
        let first_parameter = memory.provenances.next();
        for (param, argument) in f.params().zip(&request.arguments) {
            if let Datum::Pointer(pointer) = &mut frame.values[param.index()] {
                let sets = [&m[declared.param(param.index())], &m[argument.attrs]];
                *pointer = promise(memory, *pointer, sets, has_limit, place);
            }
        }
        let parameters = first_parameter..memory.provenances.next();
        if has_limit {
            let place =
                if function_attrs[0].memory.is_some() || request.attrs == Attrs::EMPTY { place } else { memory.now };
            let arguments = first_own..parameters.end;
            memory.limits.push(Limit { effects, may_free: !attrs.has(Attr::NoFree), arguments, place });
        }
        if request.is_tail {
            self.bar_top(memory, true);
        }
        self.begun += 1;
        let Request { receiver, is_tail, areas, .. } = request;
        self.calls.push(Call { frame, receiver, number: self.begun, attrs, parameters, has_limit, is_tail, areas });
        Ok(())
    }

    /// Ends the innermost call.
    pub fn pop(&mut self, image: &mut Image, memory: &mut Memory) -> Receiver {
        let call = self.calls.pop().expect("a function is running");
        call.parameters.clone().for_each(|provenance| memory.end_parameter(provenance));
        call.objects().for_each(|object| memory.release(object));
        if call.has_limit {
            memory.limits.pop();
        }
        if call.is_tail {
            self.bar_top(memory, false);
        }
        if let Some(body) = image.bodies.get_mut(&call.frame.f.id) {
            body.running -= 1;
        }
        call.receiver
    }

    fn bar_top(&mut self, memory: &mut Memory, is_barred: bool) {
        let frame = self.top();
        for pointer in frame.objects().filter(|&pointer| Some(pointer) != frame.variadic) {
            if let Some(object) = memory.object_mut(pointer) {
                object.is_barred = is_barred;
            }
        }
    }

    /// Checks that no call from `depth` on has an attribute, which the way that they are ending would break.
    pub fn forbid(&self, m: &Module, depth: usize, attr: Attr, ending: &str) -> Result<()> {
        let Some(call) = self.calls[depth..].iter().rfind(|call| call.attrs.has(attr)) else { return Ok(()) };
        let function = &m[call.frame.f.id];
        let stop = undefined!("{ending} a `{}` call of `@{}`", attr.keyword(), m.display_name(function.name));
        Err(stop.with_note(function.place, "the function is defined here"))
    }
}

/// Gives each parameter its value, or its own copy, and lays out the variadic arguments.
fn bind_arguments(memory: &mut Memory, frame: &mut Frame, arguments: &[Argument]) -> Result<()> {
    let (m, f) = (memory.m, frame.f);
    let declared = m.signature_of(f.id);
    let mismatch =
        || undefined!("the arguments of a call do not fit its callee").with_note(m[f.id].place, "the callee is here");
    let mut in_place_end = None;
    for param in f.params() {
        let argument =
            arguments.get(param.index()).filter(|argument| argument.ty == f[param].ty).ok_or_else(mismatch)?;
        let (mut datum, attrs) = (argument.datum.clone(), declared.param(param.index()));
        if let Some(ty) = m[attrs].pointee {
            let size = m.types.size(ty);
            if m[attrs].has(Attr::ByVal) {
                let copy = memory.allocate_array(Kind::Stack, ty, 1, m[attrs].align.unwrap_or(m.types.align(ty)))?;
                memory.copy(copy, require_pointer(&datum, "a `byval` argument")?, size)?;
                frame.locals.push(copy);
                datum = Datum::Pointer(copy);
            } else if m[attrs].has(Attr::InAlloca) {
                in_place_end = Some(advance(require_pointer(&datum, "an `inalloca` argument")?, size));
            }
        }
        apply_attributes(memory, attrs, argument.ty, &mut datum).map_err(|stop| stop.promised_at(m[f.id].place))?;
        frame.values[param.index()] = datum;
    }
    if m.types.function_type(declared.ty).variadic {
        frame.variadic = in_place_end;
        if in_place_end.is_none() {
            frame.variadic = Some(varargs::lay_out(memory, &arguments[f.params().len()..])?);
            frame.locals.extend(frame.variadic);
        }
    }
    Ok(())
}

/// The pointer that the callee gets, with its own provenance if anything needs to tell it from other pointers.
fn promise(memory: &mut Memory, pointer: Pointer, sets: [&AttrSet; 2], has_limit: bool, place: Place) -> Pointer {
    let has = |attr| sets.iter().any(|set| set.has(attr));
    if has(Attr::ByVal) {
        return pointer;
    }
    let keeps = |component| {
        sets.iter().filter_map(|set| set.captures).all(|kept| (kept.result | kept.elsewhere).contains(component))
    };
    let rules = [
        Forbidden { reads: has(Attr::ReadNone), writes: has(Attr::ReadNone) || has(Attr::ReadOnly) },
        Forbidden { reads: !keeps(Components::READ_PROVENANCE), writes: !keeps(Components::PROVENANCE) },
    ];
    if has_limit || has(Attr::NoAlias) || rules != [Forbidden::default(); 2] {
        memory.begin_parameter(pointer, rules, has(Attr::NoAlias), place)
    } else {
        pointer
    }
}
