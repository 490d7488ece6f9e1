//! Loops. Each has a bound that is known when it is written.

use landfall_ir::{IntPredicate, Type, TypeKind};

use super::control::statements;
use super::places::{self, Region, Shape};
use super::values::{self, compare, condition, keep, with_number};
use super::writer::{Label, Operand, Writer, emit, op};

/// No block is meant to run more often than this in one call.
const MAX_REPEATS: u64 = 150;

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
            w.scope.exits.extend([done, next].map(|exit| (exit, w.scope.catches.len())));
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

pub fn counted_loop(w: &mut Writer) {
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
    let mut end = if w.plan.rng.bool() {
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
    let mut predicate = w.plan.pick(&orders.chain(["ne".into()]).collect::<Vec<_>>());
    // The same iterations run if the bound is a little nearer.
    if predicate != "ne" && (least - 3).div_euclid(half) == (greatest + 3).div_euclid(half)
        || start == 0 && step > 0 && predicate == "slt"
    {
        let nearer = w.plan.rng.i128(0..=step.abs());
        end = if nearer == 0 { end } else { with_number(w, "sub", &end, nearer * step.signum()) };
        predicate = if nearer == step.abs() { format!("{}e", &predicate[..2]) } else { predicate };
    }
    let inside = |w: &mut Writer, counter: &Operand| {
        w.scope.values.extend([end.clone(), counter.clone()]);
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
pub fn pointer_loop(w: &mut Writer) {
    let is_array = |region: &&Region| matches!(region.shape, Shape::Typed(ty) if ty.kind() == TypeKind::Array);
    let Some(array) = w.plan.rng.choice(w.scope.regions.iter().filter(is_array).collect::<Vec<_>>()).cloned() else {
        return counted_loop(w);
    };
    let ty = array.shape.ty(w.plan);
    let (element, count) = (w.plan.member(ty, 0), trips(w).min(w.plan.m.types.member_count(ty)));
    let past = |w: &mut Writer, pointer: &Operand, count: u64| {
        op!(w, pointer.ty, "getelementptr inbounds {}, {pointer}, i32 {count}", w.plan.spell(element))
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
pub fn tangle(w: &mut Writer) {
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
        if !w.scope.is_cleanup && w.scope.catches.is_empty() && w.plan.uses("indirectbr", 15) {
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

/// A loop that does little but count, so that its results have closed forms and its tests follow from its bounds.
pub fn counters(w: &mut Writer) {
    let ty = w.variables[1].ty;
    if w.plan.chance(60) {
        let start = w.plan.pick(&[0, 0, 1, -1, 100]);
        w.variables[1] = w.int(ty, start);
    }
    let (most, step) = (trips(w), w.plan.pick(&[1, 1, 1, -1, 2, 3, -4, 64]));
    counting(w, most, |w| {
        let counter = w.scope.values.last().expect("the counter").clone();
        if w.plan.chance(40) {
            check_range(w, &counter);
        }
        let old = w.variables[1].clone();
        if w.plan.chance(20) {
            check_range(w, &old);
        }
        w.variables[1] = match w.plan.rng.u32(0..8) {
            0 => {
                let scaled = with_number(w, "mul", &counter, step);
                let scaled = values::convert(w, &scaled, ty);
                values::binary(w, "add", &old, &scaled)
            }
            // It keeps the value zero only because it has always had it.
            1 => with_number(w, "mul", &old, step),
            _ => with_number(w, "add", &old, step),
        };
    });
}

/// Compares something near a counter with something near one of the latest values, such as its loop's bound.
fn check_range(w: &mut Writer, counter: &Operand) {
    let near = |w: &mut Writer, value: &Operand| match w.plan.rng.u32(0..8) {
        0..3 => {
            let (name, distance) = (w.plan.pick(&["add", "add", "sub"]), w.plan.rng.i128(-2..4));
            with_number(w, name, value, distance)
        }
        3 if value.ty != Type::I1 => with_number(w, "lshr", value, 1),
        _ => value.clone(),
    };
    let bound = w.scope.values.iter().rev().filter(|value| value.ty == counter.ty).take(3).collect::<Vec<_>>();
    let bound = w.plan.rng.choice(bound).cloned().filter(|_| w.plan.chance(70));
    let bound = bound.unwrap_or_else(|| values::constant(w, counter.ty));
    let (mut a, mut b) = (near(w, counter), near(w, &bound));
    if w.plan.chance(25) {
        [a, b] = [a, b].map(|side| values::convert(w, &side, Type::I64));
    }
    let predicate = w.plan.pick(IntPredicate::ALL).keyword();
    let truth = compare(w, predicate, &a, &b);
    match w.plan.rng.choice(w.scope.exits.iter().rev().take(2)).copied() {
        Some((exit, catches)) if catches == w.scope.catches.len() && w.plan.chance(40) => {
            let rest = w.label();
            w.branch(&truth, rest, exit);
            w.begin(rest);
        }
        _ => values::observe(w, &truth),
    }
}

/// A loop that fills an array, or copies one, perhaps onto itself.
pub fn array_loop(w: &mut Writer) {
    let (element, most) = (w.plan.any_type(), trips(w).min(13));
    let shape = Shape::Typed(w.plan.m.types.array(element, most + 2));
    let arrays = [0; 2].map(|_| {
        let local = places::new_local(w, shape);
        places::add(w, local)
    });
    if w.plan.chance(30) {
        places::alias(w);
    }
    let [to, from] = [0; 2].map(|_| places::find(w, shape, |_| true).unwrap_or(arrays[0].clone()));
    let repeated = 0x0101_0101_0101_0101 * w.plan.rng.i128(0..256);
    let filler = match element.word_bits() {
        Some(_) if w.plan.rng.bool() => w.int(element, repeated),
        _ if w.plan.rng.bool() => w.operand(element, "zeroinitializer"),
        _ => values::leaf(w, element),
    };
    let start = w.plan.rng.i128(0..2);
    let (ty, any) = (w.plan.pick(&[Type::I32, Type::I64, Type::I8]), values::leaf(w, Type::I32));
    let count = values::below(w, &any, most);
    let count = with_number(w, "add", &count, start + 1);
    let (end, predicate) = (values::convert(w, &count, ty), w.plan.pick(&["ne", "ult", "slt"]));
    let body = |w: &mut Writer, counter: &Operand| {
        let address = |w: &mut Writer, array: &Region| {
            let index = if w.plan.chance(25) { with_number(w, "add", counter, 1) } else { counter.clone() };
            let index = values::convert(w, &index, w.plan.word());
            places::gep(w, element, &array.pointer, &index.to_string())
        };
        for _ in 0..w.plan.pick(&[1, 1, 1, 2]) {
            let copies = w.plan.rng.bool();
            let value = copies.then(|| op!(w, element, "load {}, {}", filler.spelled_type, address(w, &from)));
            emit!(w, "store {}, {}", value.unwrap_or(filler.clone()), address(w, &to));
        }
    };
    let (form, step) =
        ((w.int(ty, start), most, w.plan.rng.bool()), |w: &mut Writer, i: &Operand| with_number(w, "add", i, 1));
    counter_loop(w, form, step, |w, i| compare(w, predicate, i, &end), body);
    for _ in 0..3 {
        let value = places::place_in(w, &to).load(w);
        keep(w, value);
    }
}
