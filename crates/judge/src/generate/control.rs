//! Statements, and control flow. Every loop has a bound that is known when it is written.

use landfall_ir::{Type, TypeKind};

use super::places::{self, Region, Shape};
use super::values::{self, compare, condition, expression, keep, with_number};
use super::writer::{Label, Operand, Writer, emit, op};
use super::{calls, hazards};

/// No block is meant to run more often than this in one call.
const MAX_REPEATS: u64 = 150;

type Statement = fn(&mut Writer);

/// Up to `most` statements, and at least one.
pub fn statements(w: &mut Writer, most: u32) {
    const TABLE: &[(&str, u32, Statement)] = &[
        ("assign", 6, assign),
        ("load", 4, places::load),
        ("store", 8, places::store),
        ("bulk", 3, places::bulk),
        ("special access", 1, places::special),
        ("call", 10, calls::call),
        ("constant", 2, set_constant),
        ("rotate", 1, rotate),
        // The rest hold other statements.
        ("if", 10, conditional),
        ("switch", 3, switch),
        ("counted loop", 8, counted_loop),
        ("pointer loop", 2, pointer_loop),
        ("tangle", 1, tangle),
        ("break", 3, break_out),
        ("return", 1, early_return),
        ("revisit", 5, places::revisit),
        ("alias", 3, places::alias),
        ("temporary", 2, places::temporary),
        ("try", 4, calls::try_catch),
        ("exit", 3, hazards::exit),
        ("trap after exit", 2, hazards::trap_after_exit),
        ("store before exit", 2, hazards::store_before_exit),
        ("false fact", 2, hazards::false_fact),
        ("true fact", 1, hazards::true_fact),
        ("virtual call", 1, hazards::virtual_call),
        ("typed object", 1, hazards::typed_object),
    ];
    const FLAT: usize = 8;
    for _ in 0..w.plan.rng.u32(1..=most) {
        let may_nest = w.fuel > 0 && w.scope.depth < 5;
        w.fuel = w.fuel.saturating_sub(1);
        w.plan.choose(if may_nest { TABLE } else { &TABLE[..FLAT] })(w);
    }
}

fn assign(w: &mut Writer) {
    let (ty, depth) = (w.plan.any_type(), w.plan.rng.u32(1..4));
    let value = expression(w, ty, depth);
    keep(w, value);
}

/// A later branch on the variable can be threaded.
fn set_constant(w: &mut Writer) {
    w.variables[1] = values::constant(w, w.variables[1].ty);
}

/// Exchanges variables, so that the phis of a loop form cycles.
fn rotate(w: &mut Writer) {
    let ty = w.variables[w.plan.rng.usize(1..w.variables.len())].ty;
    let same: Vec<_> = (1..w.variables.len()).filter(|&index| w.variables[index].ty == ty).collect();
    same.windows(2).for_each(|pair| w.variables.swap(pair[0], pair[1]));
}

fn arm(w: &mut Writer, label: Label, next: Label) {
    w.begin(label);
    w.nested(|w| match w.plan.rng.u32(0..6) {
        0 => set_constant(w),
        1 | 2 => w.variables[1] = expression(w, w.variables[1].ty, 1),
        _ => statements(w, 2),
    });
    w.jump(next);
}

fn conditional(w: &mut Writer) {
    let (test, [yes, no, join]) = (condition(w), [0; 3].map(|_| w.label()));
    let has_else = w.plan.chance(60);
    w.branch(&test, yes, if has_else { no } else { join });
    arm(w, yes, join);
    if has_else {
        arm(w, no, join);
    }
    w.begin(join);
    if w.plan.uses("threading", 30) {
        let (variable, predicate) = (w.variables[1].clone(), w.plan.pick(&["eq", "ne", "slt", "ugt"]));
        let number = values::constant(w, variable.ty);
        let test = if w.plan.chance(30) { test } else { compare(w, predicate, &variable, &number) };
        w.when(&test, |w| {
            statements(w, 2);
            true
        });
    }
}

fn switch(w: &mut Writer) {
    let ty = w.plan.int_type();
    let bits = super::plan::bits(ty);
    let (mut value, first) = (expression(w, ty, 1), w.plan.number(bits));
    let (count, stride) = (w.plan.pick(&[1, 2, 3, 5, 8, 16]), w.plan.pick(&[1, 1, 1, 2, 7, 1000]));
    if w.plan.chance(80) {
        for (name, number) in [("and", if count > 5 { 15 } else { 3 }), ("mul", stride), ("add", first)] {
            value = with_number(w, name, &value, number);
        }
    }
    let arms: Vec<_> = (0..w.plan.rng.usize(1..6)).map(|_| w.label()).collect();
    let join = w.label();
    let targets = [&arms[..], &[join]].concat();
    let numbers = (0..count).filter(|_| w.plan.chance(85)).map(|case| first.wrapping_add(case * stride));
    let mut numbers: Vec<_> = numbers.collect::<Vec<_>>().into_iter().map(|n| w.int(ty, n).to_string()).collect();
    numbers.sort();
    numbers.dedup();
    let edge = |w: &mut Writer| {
        let target = w.plan.pick(&targets);
        w.edge(target)
    };
    let cases: Vec<_> = numbers.iter().map(|number| format!("{number}, {}", edge(w))).collect();
    emit!(w, "switch {value}, {} [{}]", edge(w), cases.join(" "));
    let is_table = w.plan.chance(25);
    for (&label, &next) in arms.iter().zip(&targets[1..]) {
        if w.is_reached(label) && is_table {
            w.begin(label);
            set_constant(w);
            w.jump(join);
        } else if w.is_reached(label) {
            let next = if w.plan.chance(20) { next } else { join };
            arm(w, label, next);
        }
    }
    w.begin(join);
}

/// A number of iterations that the budget allows.
fn trips(w: &mut Writer) -> u64 {
    w.plan.pick(&[1, 2, 2, 3, 4, 4, 4, 5, 8, 8, 13, 33, 100]).min((MAX_REPEATS / w.scope.repeats).max(1))
}

/// A loop whose counter starts at `start`, and is advanced by `step` while `test` holds of it.
fn counter_loop(
    w: &mut Writer,
    (start, most, tests_first): (Operand, u64, bool),
    step: impl FnOnce(&mut Writer, &Operand) -> Operand,
    test: impl Fn(&mut Writer, &Operand) -> Operand,
    body: impl FnOnce(&mut Writer, &Operand),
) {
    let done = w.label();
    let position = w.variables.len();
    w.variables.push(start);
    let [header, inside] = [0; 2].map(|_| w.label());
    w.jump(header);
    w.begin_open(header);
    let counter = w.variables[position].clone();
    let decide = |w: &mut Writer, counter: &Operand, go_on: Label| {
        let holds = test(w, counter);
        if w.plan.chance(25) {
            let fails = op!(w, Type::I1, "xor {holds}, true");
            w.branch(&fails, done, go_on);
        } else {
            w.branch(&holds, go_on, done);
        }
    };
    w.nested(|w| {
        w.scope.repeats *= most;
        if tests_first {
            decide(w, &counter, inside);
            w.begin(inside);
        }
        // The body cannot see the counter as a variable, so it cannot change it.
        w.variables.pop();
        let next = w.label();
        w.nested(|w| {
            w.scope.exits.extend([done, next]);
            body(w, &counter);
        });
        w.jump(next);
        w.begin(next);
        let advanced = step(w, &counter);
        w.variables.push(advanced.clone());
        if tests_first { w.jump(header) } else { decide(w, &advanced, header) }
    });
    w.begin(done);
}

fn counted_loop(w: &mut Writer) {
    let most = trips(w);
    counting(w, most, |w| statements(w, 4));
}

/// A loop that runs `body` at most `most` times.
pub fn counting(w: &mut Writer, most: u64, body: impl FnOnce(&mut Writer)) {
    let ty = w.plan.pick(&[Type::I32, Type::I32, Type::I32, Type::I64, Type::I64, Type::I16, Type::I8]);
    let tests_first = w.plan.chance(60);
    let step = if most > 30 { w.plan.pick(&[1, -1]) } else { w.plan.pick(&[1, 1, 1, 1, -1, -1, 2, 3, -2]) };
    let (span, half) = (step * i128::from(most), 1i128 << (super::plan::bits(ty) - 1));
    let start = match w.plan.rng.u32(0..10) {
        0 => half - w.plan.rng.i128(-3..=span.abs() + 1),
        1 => w.plan.rng.i128(-5..5),
        _ => (-span).max(0),
    };
    let end = if w.plan.rng.bool() {
        w.int(ty, start + span)
    } else {
        let any = values::leaf(w, ty);
        let count = values::below(w, &any, most + u64::from(tests_first));
        let count = if tests_first { count } else { with_number(w, "add", &count, 1) };
        let distance = if step == 1 { count } else { with_number(w, "mul", &count, step) };
        if start == 0 { distance } else { with_number(w, "add", &distance, start) }
    };
    // An order says when to stop only if the counter does not wrap in it.
    let (least, greatest) = (start.min(start + span), start.max(start + span));
    let stays = |bottom: i128| (least - bottom).div_euclid(2 * half) == (greatest - bottom).div_euclid(2 * half);
    let orders = [("u", stays(0)), ("s", stays(-half))].into_iter().filter(|order| order.1);
    let orders = orders.map(|order| format!("{}{}", order.0, if step > 0 { "lt" } else { "gt" }));
    let predicate = w.plan.pick(&orders.chain(["ne".into()]).collect::<Vec<_>>());
    let inside = |w: &mut Writer, counter: &Operand| {
        w.scope.values.push(counter.clone());
        if least >= 0 && greatest < half.min(128) {
            w.scope.indices.push((counter.clone(), (if step > 0 { greatest - step } else { greatest }) as u64 + 1));
        }
        body(w);
    };
    let (advance, test) = (
        |w: &mut Writer, i: &Operand| with_number(w, "add", i, step),
        |w: &mut Writer, i: &Operand| compare(w, &predicate, i, &end),
    );
    counter_loop(w, (w.int(ty, start), most, tests_first), advance, test, inside);
}

/// A pointer walks an array, as an iterator does.
fn pointer_loop(w: &mut Writer) {
    let is_array = |region: &&Region| matches!(region.shape, Shape::Typed(ty) if ty.kind() == TypeKind::Array);
    let Some(array) = w.plan.rng.choice(w.scope.regions.iter().filter(is_array).collect::<Vec<_>>()).cloned() else {
        return counted_loop(w);
    };
    let ty = array.shape.ty(w.plan);
    let (element, count) = (w.plan.member(ty, 0), trips(w).min(w.plan.m.types.member_count(ty)));
    let past = |w: &mut Writer, pointer: &Operand, count: u64| {
        op!(w, Type::PTR, "getelementptr inbounds {}, {pointer}, i32 {count}", w.plan.spell(element))
    };
    let (end, predicate) = (past(w, &array.pointer, count), w.plan.pick(&["ne", "ult"]));
    let inside = |w: &mut Writer, pointer: &Operand| {
        let region = Region { pointer: pointer.clone(), shape: Shape::Typed(element), roots: array.roots };
        places::observe_region(w, &region);
        w.scope.regions.push(region);
        statements(w, 3);
    };
    let form = (array.pointer.clone(), count, w.plan.rng.bool());
    counter_loop(w, form, |w, at| past(w, at, 1), |w, at| op!(w, Type::I1, "icmp {predicate} {at}, {end:#}"), inside);
}

/// Blocks that go to one another at random until a count runs out: a loop with several entries.
fn tangle(w: &mut Writer) {
    let (done, most) = (w.label(), trips(w).min(8));
    w.variables.push(w.int(Type::I32, most.into()));
    let states: Vec<_> = (0..w.plan.rng.usize(2..4)).map(|_| w.label()).collect();
    let go_to = |w: &mut Writer, a: Label, b: Label| {
        let test = w.nested(|w| {
            let hidden = w.variables.pop();
            let test = condition(w);
            w.variables.extend(hidden);
            test
        });
        if w.plan.uses("indirectbr", 15) {
            let name = w.name.clone();
            let address =
                op!(w, Type::PTR, "select {test}, ptr blockaddress({name}, {a}), ptr blockaddress({name}, {b})");
            emit!(w, "indirectbr {address}, [{}, {}]", w.edge(a), w.edge(b));
        } else {
            w.branch(&test, a, b);
        }
    };
    go_to(w, states[0], states[1]);
    for (position, &state) in states.iter().enumerate() {
        w.begin_open(state);
        let count = w.variables.pop().expect("the count");
        w.nested(|w| {
            w.scope.repeats *= most;
            statements(w, 2);
        });
        let left = with_number(w, "add", &count, -1);
        w.variables.push(left.clone());
        let (is_over, go_on) = (compare(w, "eq", &left, &w.int(Type::I32, 0)), w.label());
        w.branch(&is_over, done, go_on);
        w.begin(go_on);
        let other = w.plan.pick(&states);
        go_to(w, states[(position + 1) % states.len()], other);
    }
    w.begin(done);
}

fn break_out(w: &mut Writer) {
    let Some(&target) = w.plan.rng.choice(&w.scope.exits) else { return conditional(w) };
    let (test, rest) = (values::rarely(w, 4), w.label());
    w.branch(&test, target, rest);
    w.begin(rest);
}

fn early_return(w: &mut Writer) {
    let test = values::rarely(w, 8);
    w.when(&test, |w| {
        calls::finish(w);
        false
    });
}
