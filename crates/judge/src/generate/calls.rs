//! Functions, calls and exceptions. A function calls only those written before it, or itself with a count.

use landfall_ir::Type;

use super::control::statements;
use super::places::{self, Region, Shape};
use super::plan::Plan;
use super::values::{self, expression, keep, observe};
use super::writer::{Label, Operand, Writer, emit, op};

/// The most instructions that the runs of one call site are meant to cost.
const CALL_BUDGET: u64 = 6_000;
const PERSONALITY: &str = "personality ptr @__gxx_personality_v0";

#[derive(Clone, Copy, PartialEq, Eq)]
enum Passing {
    Plain,
    NoAlias,
    ByVal,
    /// `sret`: the callee initializes it.
    Result,
    Preallocated,
    InAlloca,
}

#[derive(Clone, Copy)]
enum Param {
    /// With the attribute that says how it is extended.
    Value(Type, &'static str),
    Pointer(Shape, Passing),
}

#[derive(Clone)]
pub struct Callee {
    pub name: String,
    convention: &'static str,
    result: Type,
    params: Vec<Param>,
    variadic: Option<Vec<Type>>,
    /// Its first parameter counts the calls that it may still make of itself.
    is_recursive: bool,
    cost: u64,
}

/// The type of a parameter, with the attributes that both sides must state.
fn spell(plan: &Plan, param: Param) -> String {
    let (shape, passing) = match param {
        Param::Value(ty, extension) => return format!("{}{extension}", plan.spell(ty)),
        Param::Pointer(shape, passing) => (shape, passing),
    };
    let (ty, align) = (plan.spell(shape.ty(plan)), shape.align(plan));
    match passing {
        Passing::Plain => "ptr".into(),
        Passing::NoAlias => "ptr noalias".into(),
        Passing::ByVal => format!("ptr byval({ty}) align {align}"),
        Passing::Result => format!("ptr noalias sret({ty}) align {align}"),
        Passing::Preallocated => format!("ptr preallocated({ty})"),
        Passing::InAlloca => format!("ptr inalloca({ty})"),
    }
}

fn choose_param(plan: &mut Plan, in_place: bool) -> Param {
    let (ty, shape) = (plan.any_type(), plan.any_shape());
    match plan.rng.u32(0..10) {
        0..3 if in_place && shape.align(plan) <= 4 => Param::Pointer(shape, Passing::Preallocated),
        0..3 => Param::Pointer(shape, Passing::Plain),
        3 | 4 if plan.uses("noalias", 70) => Param::Pointer(shape, Passing::NoAlias),
        5 if plan.uses("byval", 70) => Param::Pointer(shape, Passing::ByVal),
        6 if plan.uses("aggregate value", 40) => Param::Value(plan.records[0], ""),
        _ if ty.int_bits().is_some_and(|bits| bits < 32) => Param::Value(ty, plan.pick(&["", " signext", " zeroext"])),
        _ => Param::Value(ty, ""),
    }
}

impl Callee {
    /// A function for `main` to call.
    pub fn scenario(name: String) -> Callee {
        let params = vec![Param::Pointer(Shape::Bytes(16), Passing::NoAlias), Param::Value(Type::I32, "")];
        Callee { name, convention: "", result: Type::I64, params, variadic: None, is_recursive: false, cost: 0 }
    }

    pub fn random(plan: &mut Plan, name: String) -> Callee {
        let in_place = plan.is_32_bit() && plan.uses("in place", 40);
        let (is_inalloca, most) = (in_place && plan.rng.bool(), if plan.uses("many parameters", 12) { 14 } else { 4 });
        let count = if is_inalloca { 0 } else { plan.rng.u32(..=most) };
        let mut params: Vec<_> = (0..count).map(|_| choose_param(plan, in_place)).collect();
        let shape = plan.any_shape();
        let mut result = match plan.rng.u32(0..8) {
            0 | 1 => Type::VOID,
            2 if plan.uses("aggregate value", 60) => plan.records[0],
            _ => plan.any_type(),
        };
        let is_recursive = !in_place && plan.uses("recursion", 8);
        if is_inalloca && shape.align(plan) <= 4 {
            params.push(Param::Pointer(shape, Passing::InAlloca));
        } else if is_recursive {
            params.insert(0, Param::Value(Type::I32, ""));
        } else if plan.uses("sret", 12) {
            params.insert(0, Param::Pointer(shape, Passing::Result));
            result = Type::VOID;
        }
        let variadic = (!in_place && plan.uses("variadic", 6))
            .then(|| (0..plan.rng.u32(..12)).map(|_| plan.pick(&[Type::I32, Type::I64, Type::DOUBLE])).collect());
        let convention = match plan.is_32_bit() {
            _ if variadic.is_some() || !plan.uses("conventions", 40) => "",
            true if in_place => "x86_stdcallcc ",
            true => plan.pick(&["fastcc ", "x86_stdcallcc ", "x86_fastcallcc "]),
            false => plan.pick(&["fastcc ", "fastcc ", "coldcc "]),
        };
        Callee { name, convention, result, params, variadic, is_recursive, cost: 0 }
    }

    /// The text of its definition, with about `size` statements.
    pub fn define(&mut self, plan: &mut Plan, size: u32) -> String {
        let linkage = plan.pick(&["internal ", "internal ", "internal ", "", "weak ", "linkonce_odr "]);
        let attributes = plan.pick(&["", "", "", "noinline ", "inlinehint ", "alwaysinline "]);
        let attributes = if self.is_recursive { "" } else { attributes };
        let mut w = Writer::new(plan, &self.name, self.result);
        let (mut params, first) = self.receive(&mut w);
        if let Some(types) = &self.variadic {
            params.push("...".into());
            let list = w.alloca("[3 x i64]");
            emit!(w, "call void @llvm.va_start.p0({list})");
            for &ty in types {
                let value = op!(w, ty, "va_arg {list}, {}", w.plan.spell(ty));
                keep(&mut w, value);
            }
            emit!(w, "call void @llvm.va_end.p0({list})");
        }
        declare_locals(&mut w);
        w.fuel = size;
        while w.fuel > 0 {
            statements(&mut w, 1);
        }
        if let Some(count) = first.filter(|_| self.is_recursive) {
            let is_more = op!(w, Type::I1, "icmp sgt {count}, 0");
            w.when(&is_more, |w| {
                let fewer = op!(w, Type::I32, "sub {count}, 1");
                call_of(w, self, Some(fewer));
                true
            });
            w.cost *= 3;
        }
        finish(&mut w);
        self.cost = w.cost;
        let (result, Callee { name, convention, .. }) = (w.plan.spell(self.result), self);
        let body = w.finish();
        let personality = if body.contains("landingpad") { PERSONALITY } else { "" };
        format!("define {linkage}{convention}{result} {name}({}) {attributes}{personality} {body}", params.join(", "))
    }

    /// Puts the parameters in scope. Gives their text, and the first of them.
    fn receive(&self, w: &mut Writer) -> (Vec<String>, Option<Operand>) {
        let (mut texts, mut first) = (Vec::new(), None);
        for &param in &self.params {
            let operand = w.fresh(if let Param::Value(ty, _) = param { ty } else { Type::PTR });
            let mut facts = String::from(w.plan.pick(&["", " noundef"]));
            match param {
                Param::Value(ty, _) if ty.is_aggregate() => observe(w, &operand),
                Param::Value(..) => {
                    w.scope.values.push(operand.clone());
                    observe(w, &operand);
                }
                Param::Pointer(shape, passing) => {
                    let roots = if passing == Passing::Plain { Region::SHARED } else { w.new_root() };
                    let region = Region { pointer: operand.clone(), shape, roots };
                    if passing == Passing::Result {
                        places::initialize(w, &region);
                    } else if matches!(passing, Passing::Plain | Passing::NoAlias) && w.plan.rng.bool() {
                        facts += &format!(" align {} dereferenceable({})", shape.align(w.plan), shape.size(w.plan));
                    }
                    w.scope.regions.push(region);
                }
            }
            texts.push(format!("{}{facts} {operand:#}", spell(w.plan, param)));
            first.get_or_insert(operand);
        }
        (texts, first)
    }
}

fn declare_locals(w: &mut Writer) {
    let most = if w.plan.uses("pressure", 12) { 20 } else { 3 };
    for index in 0..w.plan.rng.u32(1..=most) {
        let ty = if index == 0 { w.plan.int_type() } else { w.plan.any_type() };
        let value = expression(w, ty, 1);
        w.variables.push(value);
    }
    for _ in 0..w.plan.rng.u32(0..3) {
        let shape = w.plan.any_shape();
        let local = places::new_local(w, shape);
        places::add(w, local);
    }
}

/// Returns something that depends on all the variables.
pub fn finish(w: &mut Writer) {
    for variable in w.variables.clone().iter().skip(1) {
        observe(w, variable);
    }
    let own: Vec<_> = w.scope.regions.iter().filter(|region| region.roots != Region::SHARED).cloned().collect();
    if let Some(region) = w.plan.rng.choice(own) {
        places::observe_region(w, &region);
    }
    let (hash, ty) = (w.variables[0].clone(), w.result);
    if ty.int_bits().is_some_and(|bits| bits >= 8) {
        return emit!(w, "ret {}", values::convert(w, &hash, ty));
    }
    emit!(w, "call void @observe({hash})");
    if ty == Type::VOID { emit!(w, "ret void") } else { emit!(w, "ret {}", expression(w, ty, 1)) }
}

pub fn call(w: &mut Writer) {
    let affordable: Vec<_> = w.plan.callees.iter().filter(|f| f.cost * w.scope.repeats <= CALL_BUDGET).collect();
    match w.plan.rng.choice(affordable).cloned() {
        Some(callee) => call_of(w, &callee, None),
        None => {
            let value = op!(w, Type::I32, "call i32 @hide({})", values::leaf(w, Type::I32));
            keep(w, value);
        }
    }
}

/// A region for an argument that is passed by reference. `taken` has the roots of those before it, and `exclusive`
/// the roots of those that are `noalias`.
fn lend(w: &mut Writer, shape: Shape, passing: Passing, taken: u128, exclusive: u128) -> Region {
    let avoided =
        if matches!(passing, Passing::NoAlias | Passing::Result) { taken | Region::SHARED } else { exclusive };
    let existing = places::find(w, shape, |roots| roots & avoided == 0);
    existing.unwrap_or_else(|| {
        let local = places::new_local(w, shape);
        places::initialize(w, &local);
        local
    })
}

fn call_of(w: &mut Writer, callee: &Callee, count: Option<Operand>) {
    w.cost += callee.cost * w.scope.repeats;
    let (mut taken, mut exclusive, mut lent, mut slots) = (0, 0, Vec::new(), Vec::new());
    let mut arguments = Vec::new();
    for (position, &param) in callee.params.iter().enumerate() {
        arguments.push(match param {
            Param::Value(..) if position == 0 && callee.is_recursive => count.clone().unwrap_or(w.int(Type::I32, 2)),
            Param::Value(ty, _) => {
                if w.plan.chance(30) {
                    values::constant(w, ty)
                } else {
                    expression(w, ty, 1)
                }
            }
            Param::Pointer(shape, passing @ (Passing::Preallocated | Passing::InAlloca)) => {
                let pointer = w.fresh(Type::PTR);
                slots.push((Region { pointer: pointer.clone(), shape, roots: w.new_root() }, passing));
                pointer
            }
            Param::Pointer(shape, passing) => {
                let region = lend(w, shape, passing, taken, exclusive);
                taken |= region.roots;
                exclusive |= if matches!(passing, Passing::NoAlias | Passing::Result) { region.roots } else { 0 };
                lent.push(region.clone());
                region.pointer
            }
        });
    }
    let typed = callee.params.iter().zip(&arguments);
    let mut texts: Vec<_> = typed.map(|(&param, argument)| format!("{} {argument:#}", spell(w.plan, param))).collect();
    let mut ty = w.plan.spell(callee.result);
    if let Some(types) = &callee.variadic {
        texts.extend(types.iter().map(|&ty| values::leaf(w, ty).to_string()));
        let fixed: String = arguments.iter().map(|argument| format!("{}, ", argument.spelled_type)).collect();
        ty += &format!(" ({fixed}...)");
    }
    let mut target = w.operand(Type::PTR, &callee.name);
    if w.plan.uses("indirect call", 10) {
        target = op!(w, Type::PTR, "call ptr @hide.pointer({target})");
    }
    let (bundle, after) = build_in_place(w, &slots);
    let result =
        invoke(w, callee.result, &format!("{}{ty} {target:#}({}){bundle}", callee.convention, texts.join(", ")));
    after.into_iter().for_each(|line| w.line(&line));
    result.into_iter().for_each(|result| keep(w, result));
    if let Some(region) = w.plan.rng.choice(lent) {
        places::observe_region(w, &region);
    }
}

/// Opens the area of a call and fills its slots, with other calls in between. Gives the call's bundle, and the line
/// that must follow it.
fn build_in_place(w: &mut Writer, slots: &[(Region, Passing)]) -> (String, Option<String>) {
    let fill = |w: &mut Writer| {
        for (slot, _) in slots {
            places::add(w, slot.clone());
            while w.scope.depth < 6 && w.plan.chance(45) {
                if w.plan.rng.bool() { call(w) } else { super::hazards::exit(w) }
            }
        }
    };
    let spelled = |w: &Writer, slot: &Region| w.plan.spell(slot.shape.ty(w.plan));
    match slots {
        [] => (String::new(), None),
        [(area, Passing::InAlloca)] => {
            let mark = op!(w, Type::PTR, "call ptr @llvm.stacksave.p0()");
            emit!(w, "{:#} = alloca inalloca {}, align 4", area.pointer, spelled(w, area));
            w.nested(fill);
            (String::new(), Some(format!("call void @llvm.stackrestore.p0({mark})")))
        }
        _ => {
            let setup = op!(w, Type::TOKEN, "call token @llvm.call.preallocated.setup(i32 {})", slots.len());
            for (index, (slot, _)) in slots.iter().enumerate() {
                let (name, ty) = (&slot.pointer, spelled(w, slot));
                emit!(w, "{name:#} = call ptr @llvm.call.preallocated.arg({setup}, i32 {index}) preallocated({ty})");
            }
            protect(w, None, fill, |w, slot| {
                emit!(w, "call void @llvm.call.preallocated.teardown({setup})");
                propagate(w, slot);
                false
            });
            (format!(" [\"preallocated\"({setup})]"), None)
        }
    }
}

/// A `try` that is open, laid out as clang lays it out: a landing pad, and then code that inner ones may also reach.
#[derive(Clone)]
pub struct Handler {
    pad: Label,
    dispatch: Label,
    /// The type that it catches, or `None` for a cleanup.
    catches: Option<&'static str>,
    /// Where the pad keeps the exception.
    slot: Operand,
}

/// A call that may throw: `text` is all that follows the word `call`.
pub fn invoke(w: &mut Writer, result: Type, text: &str) -> Option<Operand> {
    let result = (result != Type::VOID).then(|| w.fresh(result));
    let definition = result.as_ref().map_or(String::new(), |result| format!("{result:#} = "));
    if let Some(pad) = w.scope.handlers.last().map(|handler| handler.pad) {
        let next = w.label();
        emit!(w, "{definition}invoke {text} to {} unwind {}", w.edge(next), w.edge(pad));
        w.begin(next);
    } else {
        emit!(w, "{definition}call {text}");
    }
    result
}

/// Hands the exception to the next handler out, or to the caller.
fn propagate(w: &mut Writer, slot: &Operand) {
    let exception = op!(w, Type::VOID, "load {{ptr, i32}}, {slot}");
    match w.scope.handlers.last().cloned() {
        Some(outer) => {
            emit!(w, "store {{ptr, i32}} {exception:#}, {}", outer.slot);
            w.jump(outer.dispatch);
        }
        None => emit!(w, "resume {{ptr, i32}} {exception:#}"),
    }
}

/// Writes `body` under a handler. `handle` ends its own last block, or else gives true to rejoin.
fn protect(
    w: &mut Writer,
    catches: Option<&'static str>,
    body: impl FnOnce(&mut Writer),
    handle: impl FnOnce(&mut Writer, &Operand) -> bool,
) {
    let ([pad, dispatch, join], slot) = ([0; 3].map(|_| w.label()), w.alloca("{ptr, i32}"));
    w.nested(|w| {
        w.scope.handlers.push(Handler { pad, dispatch, catches, slot: slot.clone() });
        body(w);
    });
    w.jump(join);
    if w.is_reached(pad) {
        w.begin(pad);
        let mut clauses = String::new();
        for caught in catches.into_iter().chain(w.scope.handlers.iter().rev().filter_map(|handler| handler.catches)) {
            if !clauses.contains("null") && !clauses.contains(caught) {
                clauses += &format!(" catch ptr {caught}");
            }
        }
        let cleanup = if clauses.contains("null") { "" } else { " cleanup" };
        emit!(w, "store {{ptr, i32}} {:#}, {slot}", op!(w, Type::VOID, "landingpad {{ptr, i32}}{cleanup}{clauses}"));
        w.jump(dispatch);
    }
    if w.is_reached(dispatch) {
        w.begin(dispatch);
        if w.nested(|w| handle(w, &slot)) {
            w.jump(join);
        }
    }
    w.begin(join);
}

pub fn try_catch(w: &mut Writer) {
    let body = |w: &mut Writer| {
        if w.plan.chance(70) {
            call(w)
        } else {
            super::hazards::exit(w)
        }
        statements(w, 2);
    };
    let catches = w.plan.pick(&[None, Some("null"), Some("@_ZTIi"), Some("@_ZTIi"), Some("@_ZTIj")]);
    try_around(w, catches, body);
}

/// The handler looks at the function's own memory, which the callee may have left half-changed.
pub fn try_around(w: &mut Writer, catches: Option<&'static str>, body: impl FnOnce(&mut Writer)) {
    protect(w, catches, body, |w, slot| {
        let own: Vec<_> = w.scope.regions.iter().rev().take(2).cloned().collect();
        own.iter().for_each(|region| places::observe_region(w, region));
        let Some(caught) = catches else {
            places::store(w);
            emit!(w, "call void @observe({})", w.variables[0]);
            propagate(w, slot);
            return false;
        };
        if caught != "null" {
            let selector = op!(
                w,
                Type::I32,
                "load i32, {}",
                op!(w, Type::PTR, "getelementptr {{ptr, i32}}, {slot}, i32 0, i32 1")
            );
            let wanted = op!(w, Type::I32, "call i32 @llvm.eh.typeid.for.p0(ptr {caught})");
            let is_other = op!(w, Type::I1, "icmp ne {selector}, {wanted:#}");
            w.when(&is_other, |w| {
                propagate(w, slot);
                false
            });
        }
        let object = op!(w, Type::PTR, "call ptr @__cxa_begin_catch({})", op!(w, Type::PTR, "load ptr, {slot}"));
        let thrown = op!(w, Type::I32, "load i32, {object}");
        emit!(w, "call void @__cxa_end_catch()");
        keep(w, thrown);
        statements(w, 2);
        true
    });
}
