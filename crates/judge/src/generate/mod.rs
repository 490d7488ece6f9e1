//! Well-defined programs from a seed, as text.
//!
//! A program is a few functions and a `main` that runs some scenarios. After each it prints how the scenario ended and
//! a hash of all that was observed. Nothing that it prints depends on an address or on a choice that the IR leaves open.
//!
//! Flags such as `nsw` are not proved but guessed. One run in the interpreter finds the guesses that are false, and
//! they are taken off, which leaves flags that no analysis could have found.

mod calls;
mod control;
mod hazards;
mod places;
mod plan;
mod values;
mod writer;

use std::collections::BTreeSet;

use calls::Callee;
use landfall_ir::{Place, Target, Type};
use places::Region;
use plan::Plan;
use writer::{Operand, Writer, emit};

use crate::stages;

/// It ends a line whose flags stay, though they are false.
const MEANT_POISON: &str = "; may be poison";

pub fn program(seed: u64, target: Target) -> String {
    let text = draft(&mut Plan::new(seed, target));
    let false_flags = stages::false_flags(&text);
    remove_flags(&text, &false_flags)
}

fn draft(plan: &mut Plan) -> String {
    let word = plan.spell(plan.word());
    let mut text = format!("target triple = \"{}\"\n\n", plan.m.target.triple());
    text += &include_str!("prelude.ll").replace("iPTR", &word);
    for index in 0..plan.rng.u32(2..5) {
        text += &global(plan, format!("@g{index}"));
    }
    for index in 0..plan.rng.u32(1..6) {
        let (mut callee, size) = (Callee::random(plan, format!("@f{index}")), plan.pick(&[0, 1, 1, 2, 4, 8]));
        text += &callee.define(plan, size);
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

fn global(plan: &mut Plan, name: String) -> String {
    let shape = plan.any_shape();
    let (linkage, place) = (plan.pick(&["internal ", "internal ", "", "dso_local "]), plan.uses("thread local", 10));
    let (ty, storage) = (shape.ty(plan), if place { "thread_local " } else { "" });
    let text = format!(
        "{name} = {linkage}{storage}global {} {}, align {}\n",
        plan.spell(ty),
        plan.constant(ty),
        shape.align(plan)
    );
    let pointer = Operand { ty: Type::PTR, spelled_type: "ptr".into(), name };
    plan.globals.push(Region { pointer, shape, roots: Region::SHARED });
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
    format!("define internal void @report(i32 %ending) noinline {}", w.finish())
}

fn main(plan: &mut Plan, scenarios: &[String]) -> String {
    let mut text = String::from(include_str!("harness.ll"));
    text += "\ndefine i32 @main() {\n";
    let runs = plan.rng.u32(3..7);
    for run in 1..=runs {
        text += &format!("  store i1 {}, ptr @last\n", run == runs);
        text += &format!("  call void @run(ptr {}, i32 {})\n", plan.pick(scenarios), plan.number(32));
    }
    text + "  ret i32 0\n}\n\n"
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
