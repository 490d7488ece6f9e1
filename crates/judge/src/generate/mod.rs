//! Well-defined programs from a seed, as text.
//!
//! A program is a few functions and a `main` that runs some scenarios. After each it prints how the scenario ended and
//! a hash of all that was observed. Nothing that it prints depends on an address or on a choice that the IR leaves
//! open.
//!
//! Flags such as `nsw` are not proved but guessed. One run in the interpreter finds the guesses that are false, and
//! they are taken off, which leaves flags that no analysis could have found.

mod areas;
mod calls;
mod control;
mod handlers;
mod hazards;
mod library;
mod loops;
mod places;
mod plan;
mod references;
mod values;
mod writer;

use std::collections::BTreeSet;

use calls::Callee;
use landfall_ir::{Place, Target, Type};
use places::Region;
use plan::Plan;
use writer::{Operand, Writer, emit};

use crate::stages::{self, Behaviour};

/// It ends a line whose flags stay, though they are false.
const MEANT_POISON: &str = "; may be poison";

/// Something that every program of a campaign can be made to have.
#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Feature {
    /// Arguments built in place, on i686
    Setups,
    /// Nests of try, catch and cleanup
    Handlers,
    /// The same, in landing-pad form on Windows too. Otherwise Windows has funclets
    LandingPads,
    /// Virtual calls, typed objects, and false facts in code that never runs
    Motion,
    /// References for a moving collector, which other programs lack
    References,
}

#[derive(Clone, Copy)]
pub struct Recipe<'a> {
    pub target: Target,
    pub features: &'a [Feature],
}

/// A program, and what it did in the interpreter while its flags were tried.
pub fn program(seed: u64, recipe: Recipe) -> (String, Option<Behaviour>) {
    let text = draft(&mut Plan::new(seed, recipe));
    let (false_flags, behaviour) = stages::false_flags(&text);
    (remove_flags(&text, &false_flags), behaviour)
}

fn draft(plan: &mut Plan) -> String {
    let mut text = prelude(plan);
    for index in 0..plan.rng.u32(2..5) {
        text += &global(plan, format!("@g{index}"), index > 1);
    }
    for index in 0..plan.rng.u32(1..6) {
        let (mut callee, size) = (Callee::random(plan, format!("@f{index}")), plan.pick(&[0, 1, 1, 2, 4, 8]));
        text += &callee.define(plan, size);
        if plan.uses("thunk", 6) {
            text.extend(callee.hide_behind_thunk(plan));
        }
        plan.callees.push(callee);
    }
    let scenarios: Vec<_> = (0..plan.rng.u32(1..3)).map(|index| format!("@scenario{index}")).collect();
    for name in &scenarios {
        let size = plan.rng.u32(3..14);
        text += &Callee::scenario(name.clone()).define(plan, size);
    }
    text += &report(plan);
    text += &main(plan, &scenarios);
    let types = object_types(plan).join(", ");
    text + &format!("!landfall.types = !{{{types}}}\n") + &plan.metadata()
}

fn prelude(plan: &mut Plan) -> String {
    let mut text = format!("target triple = \"{}\"\n", plan.m.target.triple());
    if plan.has_references() {
        text += &format!("target datalayout = \"{}-ni:1\"\n\n", plan.m.target.data_layout());
        text += &references::prelude(plan);
    }
    text += include_str!("prelude.ll");
    if !plan.is_windows() {
        text += include_str!("itanium.ll");
    } else if plan.is_32_bit() {
        text += &include_str!("microsoft.ll").replace("LINK &", "ptr @").replace("LINK", "ptr");
    } else {
        let mut parts = include_str!("microsoft.ll").split("LINK &");
        text.extend(parts.next());
        for (name, rest) in parts.map(|part| part.split_at(part.find([',', '}']).unwrap_or(0))) {
            let [address, base] = [name, "__ImageBase"].map(|name| format!("i64 ptrtoint (ptr @{name} to i64)"));
            text += &format!("i32 trunc (i64 sub ({address}, {base}) to i32){rest}");
        }
    }
    text.replace("LINK", "i32").replace("iPTR", &plan.spell(plan.word()))
}

fn global(plan: &mut Plan, name: String, may_be_constant: bool) -> String {
    let shape = plan.any_shape();
    let ty = shape.ty(plan);
    let is_plain = references::offsets(plan, ty).is_empty();
    let is_constant = may_be_constant && is_plain && plan.rng.bool();
    let linkage = plan.pick(&["internal ", "internal ", "", "dso_local "]);
    let kind = match is_constant {
        true if plan.rng.bool() => "constant",
        // Wine aligns thread-local storage only as it does the heap.
        false if plan.is_windows() && shape.align(plan) > 8 => "global",
        false if is_plain && plan.uses("thread local", 10) => "thread_local global",
        _ => "global",
    };
    let text =
        format!("{name} = {linkage}{kind} {} {}, align {}\n", plan.spell(ty), plan.constant(ty), shape.align(plan));
    let region =
        Region { pointer: Operand { ty: Type::PTR, spelled_type: "ptr".into(), name }, shape, roots: Region::SHARED };
    if is_constant { &mut plan.constants } else { &mut plan.globals }.push(region);
    text
}

/// The nodes of the object types: a root, and the leaf that it points to.
fn object_types(plan: &mut Plan) -> [String; 2] {
    let word = plan.m.types.size(Type::PTR);
    [format!("!\"Root\", i64 {word}, i64 {word}, i64 0, !\"Leaf\""), "!\"Leaf\", i64 4, i64 4".into()]
        .map(|ty| plan.node(ty))
}

/// The function that prints a line, with the globals in its hash.
fn report(plan: &mut Plan) -> String {
    let mut w = Writer::new(plan, "@report", Type::VOID);
    w.scope.regions.clone().iter().for_each(|region| places::observe_region(&mut w, region));
    emit!(w, "call void @observe({})", w.variables[0]);
    emit!(w, "%sum = load i64, ptr @sum");
    emit!(w, "call i32 (ptr, ...) @printf(ptr @line, i32 %ending, i64 %sum)");
    emit!(w, "ret void");
    format!("define internal void @report(i32 %ending) noinline {}{}", w.plan.strategy(), w.finish())
}

fn main(plan: &mut Plan, scenarios: &[String]) -> String {
    let mut w = Writer::new(plan, "@main", Type::I32);
    if w.plan.has_references() {
        references::start(&mut w);
    }
    let runs = w.plan.rng.u32(3..7);
    for run in 1..=runs {
        emit!(w, "store i1 {}, ptr @last", run == runs);
        emit!(w, "call void @run(ptr {}, i32 {})", w.plan.pick(scenarios), w.plan.number(32));
    }
    emit!(w, "ret i32 0");
    format!("define i32 @main() {}{}", w.plan.strategy(), w.finish())
}

fn remove_flags(text: &str, places: &BTreeSet<Place>) -> String {
    let mut result = String::with_capacity(text.len());
    let mut start = 0;
    for line in text.split_inclusive('\n') {
        let end = start + line.len() as u32;
        if places.range(Place(start)..Place(end)).next().is_some() && !line.contains(MEANT_POISON) {
            let is_flag =
                |word: &&str| matches!(*word, "nuw " | "nsw " | "exact " | "disjoint " | "nneg " | "samesign ");
            result.extend(line.split_inclusive(' ').filter(|word| !is_flag(word)));
        } else {
            result += line;
        }
        start = end;
    }
    result
}
