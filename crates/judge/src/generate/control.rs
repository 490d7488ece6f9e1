//! Statements, and branches.

use landfall_ir::Type;

use super::values::{self, compare, condition, expression, keep, with_number};
use super::writer::{Label, Writer, emit, op};
use super::{calls, handlers, hazards, library, loops, places, references};

type Statement = fn(&mut Writer);

/// Up to `most` statements, and at least one.
pub fn statements(w: &mut Writer, most: u32) {
    const TABLE: &[(&str, u32, Statement)] = &[
        ("assign", 6, assign),
        ("load", 4, places::load),
        ("store", 8, places::store),
        ("bulk", 3, places::bulk),
        ("special access", 1, places::special),
        ("library", 1, library::call),
        ("constant", 2, set_constant),
        ("rotate", 1, rotate),
        ("last words", 1, handlers::go_to_last_words),
        ("call", 10, |w| if w.scope.is_cleanup { places::store(w) } else { calls::call(w) }),
        // The rest hold other statements.
        ("if", 10, conditional),
        ("twins", 2, twins),
        ("range", 1, range),
        ("switch", 3, switch),
        ("counted loop", 8, loops::counted_loop),
        ("counters", 3, loops::counters),
        ("array loop", 2, loops::array_loop),
        ("pointer loop", 2, loops::pointer_loop),
        ("tangle", 1, loops::tangle),
        ("break", 3, break_out),
        ("revisit", 5, places::revisit),
        ("alias", 3, places::alias),
        ("false fact", 2, hazards::false_fact),
        ("true fact", 1, hazards::true_fact),
        ("virtual call", 1, hazards::virtual_call),
        ("typed object", 1, hazards::typed_object),
        // The rest cannot be in a cleanup.
        ("return", 1, early_return),
        ("temporary", 2, places::temporary),
        ("try", 5, handlers::try_catch),
        ("exit", 3, hazards::exit),
        ("trap after exit", 2, hazards::trap_after_exit),
        ("store before exit", 2, hazards::store_before_exit),
    ];
    let before = |name| &TABLE[..TABLE.iter().take_while(|entry| entry.0 != name).count()];
    for _ in 0..w.plan.rng.u32(1..=most) {
        if w.plan.has_references() && w.plan.chance(25) {
            w.plan.pick(&[references::open, references::collect])(w);
        }
        let table = match w.fuel > 0 && w.scope.depth < 5 {
            false => before("if"),
            true if w.scope.is_cleanup => before("return"),
            true => TABLE,
        };
        w.fuel = w.fuel.saturating_sub(1);
        w.plan.choose(table)(w);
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

/// Two arms that begin or end with the same statement.
fn twins(w: &mut Writer) {
    let (test, [yes, no, join]) = (condition(w), [0; 3].map(|_| w.label()));
    let (same, comes_first) = (w.plan.rng.fork(), w.plan.rng.bool());
    w.branch(&test, yes, no);
    for label in [yes, no] {
        w.begin(label);
        for is_shared in [comes_first, !comes_first] {
            let own = is_shared.then(|| std::mem::replace(&mut w.plan.rng, same.clone()));
            w.nested(|w| {
                w.scope.depth += 5;
                statements(w, 1);
            });
            own.into_iter().for_each(|own| w.plan.rng = own);
        }
        w.jump(join);
    }
    w.begin(join);
}

/// Two branches on one value, as `&&` and `||` give.
fn range(w: &mut Writer) {
    let ty = w.plan.int_type();
    let (value, [second, inside, join]) = (expression(w, ty, 1), [0; 3].map(|_| w.label()));
    let sign = w.plan.pick(&["s", "u"]);
    for next in [second, inside] {
        let (predicate, bound) = (format!("{sign}{}", w.plan.pick(&["lt", "le", "gt", "ge"])), values::constant(w, ty));
        let mut test = compare(w, &predicate, &value, &bound);
        if w.plan.chance(15) {
            test = op!(w, Type::I1, "call i1 @llvm.expect.i1({test}, i1 {})", w.plan.rng.bool());
        }
        if w.plan.rng.bool() {
            w.branch(&test, next, join)
        } else {
            w.branch(&test, join, next)
        }
        if next == second { w.begin(second) } else { arm(w, inside, join) }
    }
    w.begin(join);
}

fn switch(w: &mut Writer) {
    let ty = w.plan.int_type();
    let bits = super::plan::bits(ty);
    let (mut value, first) = (expression(w, ty, 1), w.plan.number(bits));
    let (count, stride) = (w.plan.pick(&[1, 2, 3, 5, 8, 16]), w.plan.pick(&[1, 1, 1, 2, 7, 1000]));
    let (is_table, is_near) = (w.plan.chance(35), w.plan.chance(80));
    if is_near {
        for (name, number) in [("and", if count > 5 { 15 } else { 3 }), ("mul", stride), ("add", first)] {
            value = with_number(w, name, &value, number);
        }
    }
    let arms: Vec<_> = (0..w.plan.rng.usize(1..if is_table { 12 } else { 6 })).map(|_| w.label()).collect();
    let join = w.label();
    let targets = [&arms[..], &[join]].concat();
    // The entries of a table are often in line.
    let (columns, slope) = (w.plan.rng.usize(2..4).min(w.variables.len()), w.plan.pick(&[0, 0, 1, -3]));
    let fill_row = |w: &mut Writer, row: i128| {
        for column in (1..columns).filter(|&column| w.variables[column].ty.is_int()).collect::<Vec<_>>() {
            let ty = w.variables[column].ty;
            w.variables[column] = if slope == 0 { values::constant(w, ty) } else { w.int(ty, 5 + row * slope) };
        }
    };
    if is_table {
        fill_row(w, arms.len() as i128);
    }
    let is_dense = w.plan.rng.bool();
    let numbers = (0..count).filter(|_| is_dense || w.plan.chance(80)).map(|case| first.wrapping_add(case * stride));
    let mut numbers: Vec<_> = numbers.collect::<Vec<_>>().into_iter().map(|n| w.int(ty, n).to_string()).collect();
    let mut seen = std::collections::BTreeSet::new();
    numbers.retain(|number| seen.insert(number.clone()));
    let edge = |w: &mut Writer, case: usize| {
        let target = if is_table { targets[case % targets.len()] } else { w.plan.pick(&targets) };
        w.edge(target)
    };
    let cases: Vec<_> =
        numbers.iter().enumerate().map(|(case, number)| format!("{number}, {}", edge(w, case))).collect();
    // The cases were worked out in 128 bits, which may wrap where the type does not.
    let is_exact = bits <= 128 || first.checked_add(count * stride).is_some();
    let is_complete = is_near && is_exact && cases.len() as i128 == count && matches!(count, 5 | 16) && bits >= 16;
    let default = if is_complete && w.plan.rng.bool() { w.label() } else { w.plan.pick(&targets) };
    emit!(w, "switch {value}, {} [{}]", w.edge(default), cases.join(" "));
    if !targets.contains(&default) {
        w.begin(default);
        emit!(w, "unreachable");
    }
    for ((&label, &next), row) in arms.iter().zip(&targets[1..]).zip(0..) {
        if w.is_reached(label) && is_table {
            w.begin(label);
            fill_row(w, row);
            w.jump(join);
        } else if w.is_reached(label) {
            let next = if w.plan.chance(20) { next } else { join };
            arm(w, label, next);
        }
    }
    w.begin(join);
}

fn break_out(w: &mut Writer) {
    let Some(&(target, catches)) = w.plan.rng.choice(&w.scope.exits) else { return conditional(w) };
    let test = values::rarely(w, 4);
    if catches < w.scope.catches.len() {
        return w.when(&test, |w| {
            handlers::leave_catches(w, catches);
            w.jump(target);
            false
        });
    }
    let rest = w.label();
    w.branch(&test, target, rest);
    w.begin(rest);
}

fn early_return(w: &mut Writer) {
    if w.scope.is_sealed {
        return conditional(w);
    }
    let test = values::rarely(w, 8);
    w.when(&test, |w| {
        handlers::leave_catches(w, 0);
        calls::finish(w);
        false
    });
}
