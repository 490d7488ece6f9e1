//! Functions and calls. A function calls only those written before it, or itself with a count.

use landfall_ir::Type;

use super::control::statements;
use super::places::{self, Region, Shape};
use super::plan::Plan;
use super::values::{self, expression, keep, observe};
use super::writer::{Operand, Writer, call, emit, op};
use super::{Feature, areas, handlers, hazards, references};

/// The most instructions that the runs of one call site are meant to cost.
const CALL_BUDGET: u64 = 6_000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Passing {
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
    is_scenario: bool,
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

fn slot_shape(plan: &mut Plan) -> Shape {
    let shape = plan.any_shape();
    if shape.align(plan) <= 4 { shape } else { Shape::Typed(plan.m.types.array(Type::I32, plan.rng.u64(1..4))) }
}

/// Chooses a convention for i686, and puts the parameters that it wants in registers first.
fn choose_32_bit_convention(plan: &mut Plan, params: &mut Vec<Param>) -> &'static str {
    let (convention, registers, attribute) = match plan.rng.u32(0..6) {
        0 => ("", plan.rng.usize(0..4), " inreg"),
        1 => ("fastcc ", 0, ""),
        2 => ("x86_fastcallcc ", plan.rng.usize(0..3), " inreg"),
        3 => ("x86_thiscallcc ", 1, ""),
        _ => ("x86_stdcallcc ", 0, ""),
    };
    params.splice(..0, std::iter::repeat_n(Param::Value(Type::I32, attribute), registers));
    convention
}

fn choose_param(plan: &mut Plan, in_place: bool) -> Param {
    let (ty, shape) = (plan.any_type(), plan.any_shape());
    match plan.rng.u32(0..10) {
        0..3 if in_place => Param::Pointer(slot_shape(plan), Passing::Preallocated),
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
        Callee {
            name,
            convention: "",
            result: Type::I64,
            params,
            variadic: None,
            is_recursive: false,
            is_scenario: true,
            cost: 0,
        }
    }

    pub fn random(plan: &mut Plan, name: String) -> Callee {
        let is_wanted = plan.has(Feature::Setups) && (plan.callees.is_empty() || plan.chance(70));
        let in_place = plan.is_32_bit() && (is_wanted || plan.uses("in place", 30));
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
        if in_place {
            let (slot, position) = (slot_shape(plan), plan.rng.usize(..=params.len()));
            params.insert(
                position,
                Param::Pointer(slot, if is_inalloca { Passing::InAlloca } else { Passing::Preallocated }),
            );
        }
        let variadic = (!in_place && plan.uses("variadic", 6))
            .then(|| (0..plan.rng.u32(..12)).map(|_| plan.pick(&[Type::I32, Type::I64, Type::DOUBLE])).collect());
        let convention = match plan.is_32_bit() {
            _ if variadic.is_some() || !(in_place || plan.uses("conventions", 40)) => "",
            true => choose_32_bit_convention(plan, &mut params),
            false => plan.pick(&["fastcc ", "fastcc ", "coldcc ", "preserve_mostcc "]),
        };
        if is_recursive {
            params.insert(0, Param::Value(Type::I32, ""));
        } else if !is_inalloca && plan.uses("sret", 12) {
            params.insert(0, Param::Pointer(shape, Passing::Result));
            result = Type::VOID;
        }
        Callee { name, convention, result, params, variadic, is_recursive, is_scenario: false, cost: 0 }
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
        if size > 1 && w.plan.uses("last words", 35) {
            handlers::write_last_words(&mut w);
        }
        w.fuel = size;
        let mut required = if self.is_scenario { w.plan.features.clone() } else { Vec::new() };
        while w.fuel > 0 || !required.is_empty() {
            match required.pop_if(|_| w.fuel == 0 || w.plan.rng.bool()) {
                Some(feature) => exercise(&mut w, feature),
                None => statements(&mut w, 1),
            }
        }
        if let Some(count) = first.filter(|_| self.is_recursive) {
            self.recurse(&mut w, &count);
        }
        let fits = |f: &&Callee| f.result == self.result && f.cost <= CALL_BUDGET;
        match w.plan.callees.iter().rfind(fits).cloned().filter(|_| w.plan.uses("tail call", 40)) {
            Some(callee) => tail_call(&mut w, &callee, None),
            None => finish(&mut w),
        }
        self.cost = w.cost;
        let (heading, personality) = (self.heading(w.plan, linkage, &params), handlers::personality(&w));
        format!("{heading} {attributes}{}{personality}{}", w.plan.strategy(), w.finish())
    }

    fn heading(&self, plan: &Plan, linkage: &str, params: &[String]) -> String {
        format!("define {linkage}{}{} {}({})", self.convention, plan.spell(self.result), self.name, params.join(", "))
    }

    fn recurse(&self, w: &mut Writer, count: &Operand) {
        let is_more = op!(w, Type::I1, "icmp sgt {count}, 0");
        w.when(&is_more, |w| {
            let (fewer, is_tail) = (op!(w, Type::I32, "sub {count}, 1"), w.plan.chance(70));
            if is_tail {
                tail_call(w, self, Some(fewer))
            } else {
                call_and_observe(w, self, Some(fewer))
            }
            !is_tail
        });
        w.cost *= 3;
    }

    /// Hides the function behind one that forwards its arguments by `musttail`. Gives that one's definition.
    pub fn hide_behind_thunk(&mut self, plan: &mut Plan) -> Option<String> {
        self.variadic.is_none().then_some(())?;
        let numbered = self.params.iter().enumerate();
        let params: Vec<_> = numbered.map(|(index, &param)| format!("{} %p{index}", spell(plan, param))).collect();
        let result = plan.spell(self.result);
        let call = format!("musttail call {}{result} {}({})", self.convention, self.name, params.join(", "));
        let body = match self.result {
            Type::VOID => format!("{call}\n  ret void"),
            _ => format!("%result = {call}\n  ret {result} %result"),
        };
        self.name += ".thunk";
        let linkage = plan.pick(&["internal ", "weak "]);
        Some(format!("{} {}{{\n  {body}\n}}\n\n", self.heading(plan, linkage, &params), plan.strategy()))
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
                    if w.plan.chance(65) {
                        observe(w, &operand);
                    }
                }
                Param::Pointer(shape, passing) => {
                    let roots = if passing == Passing::Plain { Region::SHARED } else { w.new_root() };
                    let region = Region { pointer: operand.clone(), shape, roots };
                    if passing == Passing::Result {
                        places::initialize(w, &region);
                    } else if matches!(passing, Passing::Plain | Passing::NoAlias) && w.plan.rng.bool() {
                        facts += &format!(" align {} dereferenceable({})", shape.align(w.plan), shape.size(w.plan));
                    }
                    if passing != Passing::Result && w.plan.uses("promotion", 30) {
                        // Only read, and at once.
                        let value = places::place_in(w, &region).load(w);
                        keep(w, value);
                    } else {
                        w.scope.regions.push(region);
                    }
                }
            }
            texts.push(format!("{}{facts} {operand:#}", spell(w.plan, param)));
            first.get_or_insert(operand);
        }
        (texts, first)
    }
}

/// A statement that is sure to use a feature.
fn exercise(w: &mut Writer, feature: Feature) {
    match feature {
        Feature::Setups => call_and_observe(w, &w.plan.callees[0].clone(), None),
        Feature::Handlers | Feature::LandingPads => handlers::try_catch(w),
        Feature::Motion => {
            [hazards::virtual_call, hazards::typed_object, hazards::false_fact].iter().for_each(|it| it(w))
        }
        Feature::References => references::open(w),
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

fn observe_state(w: &mut Writer) {
    for variable in w.variables.clone().iter().skip(1) {
        observe(w, variable);
    }
    let own: Vec<_> = w.scope.regions.iter().filter(|region| region.roots != Region::SHARED).cloned().collect();
    if let Some(region) = w.plan.rng.choice(own) {
        places::observe_region(w, &region);
    }
}

/// Returns the result of a call, perhaps combined with another value.
fn tail_call(w: &mut Writer, callee: &Callee, count: Option<Operand>) {
    observe_state(w);
    call!(w, "void @observe({})", w.variables[0]);
    let other = (w.result.is_int() && w.plan.chance(40)).then(|| values::leaf(w, w.result));
    match (call_of(w, callee, count).0, other) {
        (Some(result), Some(other)) => {
            let name = w.plan.pick(&["add", "add", "mul", "sub"]);
            emit!(w, "ret {}", values::binary(w, name, &other, &result));
        }
        (Some(result), None) => emit!(w, "ret {result}"),
        (None, _) => emit!(w, "ret void"),
    }
}

/// Returns something that depends on all the variables.
pub fn finish(w: &mut Writer) {
    observe_state(w);
    let (hash, ty) = (w.variables[0].clone(), w.result);
    if ty.int_bits().is_some_and(|bits| bits >= 8) {
        return emit!(w, "ret {}", values::convert(w, &hash, ty));
    }
    call!(w, "void @observe({hash})");
    if ty == Type::VOID { emit!(w, "ret void") } else { emit!(w, "ret {}", expression(w, ty, 1)) }
}

pub fn call(w: &mut Writer) {
    let affordable: Vec<_> = w.plan.callees.iter().filter(|f| f.cost * w.scope.repeats <= CALL_BUDGET).collect();
    match w.plan.rng.choice(affordable).cloned() {
        Some(callee) => call_and_observe(w, &callee, None),
        None => {
            let value = call!(w, Type::I32, "i32 @hide({})", values::leaf(w, Type::I32));
            keep(w, value);
        }
    }
}

/// A region for an argument that is passed by reference. `taken` has the roots of those before it, and `exclusive`
/// the roots of those that are `noalias`.
fn lend(w: &mut Writer, shape: Shape, passing: Passing, taken: u128, exclusive: u128) -> Region {
    let avoided =
        if matches!(passing, Passing::NoAlias | Passing::Result) { taken | Region::SHARED } else { exclusive };
    let existing = places::find(w, shape, |region| region.roots & avoided == 0 && region.pointer.ty == Type::PTR);
    existing.unwrap_or_else(|| {
        let local = places::new_local(w, shape);
        places::initialize(w, &local);
        local
    })
}

fn call_and_observe(w: &mut Writer, callee: &Callee, count: Option<Operand>) {
    let (result, lent) = call_of(w, callee, count);
    if let Some(result) = result.filter(|_| w.plan.chance(85)) {
        keep(w, result);
    }
    if let Some(region) = w.plan.rng.choice(lent) {
        places::observe_region(w, &region);
    }
}

/// Gives the result, and the regions that the callee was lent.
fn call_of(w: &mut Writer, callee: &Callee, count: Option<Operand>) -> (Option<Operand>, Vec<Region>) {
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
        target = call!(w, Type::PTR, "ptr @hide.pointer({target})");
    }
    let (bundle, after) = areas::build(w, &slots);
    let text = format!("{}{ty} {target:#}({})", callee.convention, texts.join(", "));
    let result = handlers::invoke(w, callee.result, &text, bundle);
    after.into_iter().for_each(|line| w.line(&line));
    (result, lent)
}
