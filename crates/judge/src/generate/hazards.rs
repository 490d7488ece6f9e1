//! Traps for an optimizer that forgets that a block can be left in the middle, or that code may never run.

use landfall_ir::Type;

use super::control::statements;
use super::handlers::{Caught, invoke, with_catches, with_cleanup};
use super::loops::counting;
use super::places::{self, Place, Region};
use super::values::{self, expression, keep};
use super::writer::{Operand, Writer, call, emit, op};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Way {
    Throw,
    Jump,
    Quit,
    Guard,
}

/// A way out, and whether it will be taken. The program ends only in its last scenario.
fn plan_exit(w: &mut Writer, period: u64) -> (Way, Operand) {
    let ways = [("throw", 6, Way::Throw), ("longjmp", 2, Way::Jump), ("quit", 2, Way::Quit), ("guard", 2, Way::Guard)];
    let way = match w.plan.choose(&ways) {
        // There `longjmp` runs cleanups, and a failed guard cannot return from a funclet.
        Way::Jump if w.plan.is_windows() => Way::Throw,
        Way::Guard if w.plan.is_windows() && !w.scope.catches.is_empty() => Way::Quit,
        way => way,
    };
    let leaves = values::rarely(w, period);
    if matches!(way, Way::Quit | Way::Guard) {
        return (way, only_in_last_run(w, &leaves));
    }
    (way, leaves)
}

pub fn only_in_last_run(w: &mut Writer, condition: &Operand) -> Operand {
    op!(w, Type::I1, "and {condition}, {:#}", op!(w, Type::I1, "load i1, ptr @last"))
}

fn leave_if(w: &mut Writer, way: Way, leaves: &Operand) {
    match way {
        Way::Throw => {
            let name = w.plan.pick(&["@throw.if", "@throw.if", "@throw.if.willreturn", "@throw.if.inlined"]);
            let ty = w.plan.pick(&["@throws.int", "@throws.unsigned"]);
            invoke(w, Type::VOID, &format!("void {name}({leaves}, ptr {ty})"), None);
        }
        Way::Jump => emit!(w, "call void @jump.if({leaves})"),
        Way::Quit => call!(w, "void {}({leaves})", w.plan.pick(&["@quit.if", "@exit.if"])),
        Way::Guard => {
            let stays = op!(w, Type::I1, "xor {leaves}, true");
            emit!(w, "call void (i1, ...) @llvm.experimental.guard({stays}) [\"deopt\"()]");
        }
    }
}

pub fn exit(w: &mut Writer) {
    let period = if w.scope.handlers.is_empty() { 5 } else { 2 };
    let (way, leaves) = plan_exit(w, period);
    leave_if(w, way, &leaves);
}

pub fn throw(w: &mut Writer) {
    let leaves = values::rarely(w, 2);
    leave_if(w, Way::Throw, &leaves);
}

/// A cleanup that ends the program. It runs only if the search for a handler gets past it.
pub fn fatal_cleanup(w: &mut Writer) {
    let body = |w: &mut Writer| {
        let leaves = values::rarely(w, 2);
        let leaves = only_in_last_run(w, &leaves);
        leave_if(w, Way::Throw, &leaves);
    };
    with_cleanup(w, body, |w| {
        call!(w, "void @report(i32 3)");
        call!(w, "void @exit(i32 3)");
    });
}

/// Writes `body` once, or in a small loop.
fn perhaps_in_loop(w: &mut Writer, body: impl FnOnce(&mut Writer)) {
    let most = w.plan.pick(&[3, 9, 20]);
    if w.scope.repeats * most < 100 && w.plan.chance(75) { counting(w, most, body) } else { body(w) }
}

/// Writes `body`, often under a handler, so that an exit does not cut the scenario short.
fn perhaps_caught(w: &mut Writer, body: impl FnOnce(&mut Writer)) {
    if w.plan.chance(40) { with_catches(w, &[Caught::Any], body) } else { body(w) }
}

/// A load or a division that would trap just when it is not reached.
pub fn trap_after_exit(w: &mut Writer) {
    let (way, leaves) = plan_exit(w, 3);
    let place = places::any_place(w);
    let mut pointer =
        op!(w, place.pointer.ty, "select {leaves}, {} null, {}", place.pointer.spelled_type, place.pointer);
    if pointer.ty == Type::PTR {
        pointer = call!(w, Type::PTR, "ptr @hide.pointer({pointer})");
    }
    let divisor = call!(w, Type::I32, "i32 @hide({})", op!(w, Type::I32, "select {leaves}, i32 0, i32 7"));
    let dividend = values::leaf(w, Type::I32);
    let risk = move |w: &mut Writer| {
        let value = match w.plan.chance(75) {
            true => Place { pointer, ..place }.load(w),
            false => op!(w, Type::I32, "{} {dividend}, {divisor:#}", w.plan.pick(&["udiv", "srem"])),
        };
        keep(w, value);
        true
    };
    let body = |w: &mut Writer| {
        if w.plan.chance(25) {
            let stays = op!(w, Type::I1, "xor {leaves}, true");
            return w.when(&stays, risk);
        }
        leave_if(w, way, &leaves);
        risk(w);
    };
    perhaps_caught(w, |w| perhaps_in_loop(w, body));
}

/// A store that a later one overwrites, unless the function is left between them.
pub fn store_before_exit(w: &mut Writer) {
    let own: Vec<_> = w.scope.regions.iter().filter(|region| region.roots != Region::SHARED).cloned().collect();
    let region = own.into_iter().next().filter(|_| w.plan.chance(70)).unwrap_or_else(|| places::any_region(w));
    let place = places::place_in(w, &region);
    perhaps_in_loop(w, |w| {
        let (way, leaves) = plan_exit(w, 3);
        let [first, second] = [0; 2].map(|_| expression(w, place.ty, 1));
        place.store(w, &first);
        leave_if(w, way, &leaves);
        if w.plan.chance(75) {
            place.store(w, &second);
        }
    });
}

/// Code that never runs, though it could be speculated, with facts that are false.
pub fn false_fact(w: &mut Writer) {
    perhaps_in_loop(w, |w| {
        let any = values::leaf(w, Type::I32);
        let zero = op!(w, Type::I32, "load i32, ptr @zero");
        let never = op!(w, Type::I1, "icmp ne {}, 0", op!(w, Type::I32, "and {any}, {zero:#}"));
        w.when(&never, |w| {
            let value = match w.plan.rng.u32(0..5) {
                0 => op!(w, Type::I32, "load i32, ptr @zero, !range !{{i32 1, i32 9}}, !noundef !{{}}"),
                1 => op!(w, Type::I32, "call noundef range(i32 1, 9) i32 @llvm.umin.i32(i32 noundef poison, {zero})"),
                2 => op!(w, Type::I32, "load i32, ptr @seen, !invariant.load !{{}}"),
                kind => {
                    let facts =
                        ["!nonnull !{}, !noundef !{}", "!dereferenceable !{i64 4}, !align !{i64 4}"][kind as usize - 3];
                    op!(w, Type::I32, "load i32, {}", op!(w, Type::PTR, "load ptr, ptr @nothing, {facts}"))
                }
            };
            w.variables[1] = values::convert(w, &value, w.variables[1].ty);
            true
        });
        let again = op!(w, Type::I1, "icmp eq {}, null", op!(w, Type::PTR, "load ptr, ptr @nothing"));
        keep(w, again);
    });
}

/// Facts that hold, in code that runs.
pub fn true_fact(w: &mut Writer) {
    let (any, bound) = (expression(w, Type::I32, 1), w.plan.pick(&[2, 3, 8, 100]));
    let small = values::below(w, &any, bound);
    let hidden = match w.plan.rng.u32(0..4) {
        0 => call!(w, Type::I32, "range(i32 0, {bound}) i32 @hide({small})"),
        1 => {
            emit!(w, "store {small}, ptr @seen");
            call!(w, Type::I32, "i32 @hide(i32 0)");
            op!(w, Type::I32, "load i32, ptr @seen, !range !{{i32 -1, i32 {bound}}}")
        }
        kind => {
            let hidden = call!(w, Type::I32, "i32 @hide({small})");
            let is_out = op!(w, Type::I1, "icmp uge {hidden}, {bound}");
            if kind == 2 {
                emit!(w, "call void @llvm.assume({})", op!(w, Type::I1, "xor {is_out}, true"));
            } else {
                w.when(&is_out, |w| {
                    emit!(w, "unreachable");
                    false
                });
            }
            hidden
        }
    };
    let (predicate, near) = (w.plan.pick(landfall_ir::IntPredicate::ALL), i128::from(bound) + w.plan.rng.i128(-2..2));
    let truth = values::compare(w, predicate.keyword(), &hidden, &w.int(Type::I32, near));
    w.scope.indices.push((hidden.clone(), bound));
    w.scope.values.push(hidden);
    keep(w, truth);
}

/// Virtual calls on an object that may be replaced in place, as `-fstrict-vtable-pointers` writes them.
pub fn virtual_call(w: &mut Writer) {
    let storage = w.alloca("ptr");
    let construct = |w: &mut Writer, old: &Operand| {
        let object = op!(w, Type::PTR, "call ptr @llvm.launder.invariant.group.p0({old})");
        let table = op!(w, Type::PTR, "select {}, ptr @table.add, ptr @table.twice", values::condition(w));
        emit!(w, "store {table}, {object}, !invariant.group !{{}}");
        object
    };
    let dispatch = |w: &mut Writer, object: &Operand| {
        let table = op!(w, Type::PTR, "load ptr, {object}, !invariant.group !{{}}");
        let method = op!(w, Type::PTR, "load ptr, {table}, !invariant.load !{{}}");
        let result = call!(w, Type::I32, "i32 {method:#}({object}, {})", values::leaf(w, Type::I32));
        keep(w, result);
    };
    let mut object = construct(w, &storage);
    for _ in 0..2 {
        perhaps_in_loop(w, |w| {
            statements(w, 1);
            dispatch(w, &object);
        });
        if w.plan.rng.bool() {
            object = construct(w, &object);
        }
    }
}

/// A chain of loads that is safe below a type test, and traps above it.
pub fn typed_object(w: &mut Writer) {
    let is_root = values::condition(w);
    let object = op!(w, Type::PTR, "select {is_root}, ptr @root, ptr @nothing");
    let object = call!(w, Type::PTR, "dereferenceable(4) ptr @hide.pointer({object})");
    let ty = super::object_types(w.plan)[0].clone();
    perhaps_in_loop(w, |w| {
        w.when(&is_root, |w| {
            let root = op!(w, Type::PTR, "getelementptr i8, {object}, i32 0, !landfall.type {ty}");
            perhaps_in_loop(w, |w| {
                let wanted = values::condition(w);
                w.when(&wanted, |w| {
                    let leaf = op!(w, Type::PTR, "load ptr, {root}");
                    let value = op!(w, Type::I32, "load i32, {leaf}");
                    keep(w, value);
                    true
                });
                if w.plan.chance(30) {
                    emit!(w, "store ptr {}, ptr @root", w.plan.pick(&["@zero", "@seen"]));
                }
            });
            true
        });
    });
}
