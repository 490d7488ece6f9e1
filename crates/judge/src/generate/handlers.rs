//! Nests of `try`, `catch` and cleanups, as landing pads or as funclets.
//!
//! Landing pads are laid out as clang lays them out: a pad, and then code that inner pads also reach. No exception
//! leaves a cleanup.

use landfall_ir::Type;

use super::control::statements;
use super::loops::counting;
use super::places;
use super::values::{self, keep};
use super::writer::{Label, Operand, Writer, call, emit, op};
use super::{calls, hazards};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Caught {
    Int,
    /// It has a destructor, and on Windows it is caught by reference.
    Unsigned,
    Any,
}

/// A `try` or a cleanup that is open.
#[derive(Clone)]
pub struct Handler {
    pad: Label,
    /// Where landing pads go next.
    dispatch: Label,
    /// It is empty for a cleanup.
    catches: &'static [Caught],
    /// Where the exception and the selector wait for the dispatch, unless a phi takes them.
    slots: Option<[Operand; 2]>,
}

pub fn personality(w: &Writer) -> &'static str {
    match (w.has_pads, w.plan.is_windows()) {
        (false, _) => "",
        (true, false) => "personality ptr @__gxx_personality_v0 ",
        (true, true) => "personality ptr @__CxxFrameHandler3 ",
    }
}

/// A call that may throw: `text` is all from its convention to its arguments.
pub fn invoke(w: &mut Writer, result: Type, text: &str, bundle: Option<String>) -> Option<Operand> {
    let (result, bundles) = ((result != Type::VOID).then(|| w.fresh(result)), w.bundles(bundle));
    let definition = result.as_ref().map_or(String::new(), |result| format!("{result:#} = "));
    if let Some(pad) = w.scope.handlers.last().map(|handler| handler.pad) {
        let next = w.label();
        emit!(w, "{definition}invoke {text}{bundles} to {} unwind {}", w.edge(next), w.edge(pad));
        w.begin(next);
    } else {
        emit!(w, "{definition}call {text}{bundles}");
    }
    result
}

/// Writes `body` under a handler, and gives the handler with the label at which both go on.
fn guard(w: &mut Writer, catches: &'static [Caught], body: impl FnOnce(&mut Writer)) -> (Handler, Label) {
    let [pad, dispatch, join] = [0; 3].map(|_| w.label());
    let has_slots = !w.plan.has_funclets() && w.plan.uses("exception slots", 60);
    let handler = Handler { pad, dispatch, catches, slots: has_slots.then(|| ["ptr", "i32"].map(|ty| w.alloca(ty))) };
    w.nested(|w| {
        w.scope.handlers.push(handler.clone());
        body(w);
    });
    w.jump(join);
    w.has_pads |= w.is_reached(pad);
    (handler, join)
}

/// Writes `body`, and `clean` for when an exception leaves it.
pub fn with_cleanup(w: &mut Writer, body: impl FnOnce(&mut Writer), clean: impl FnOnce(&mut Writer)) {
    let (handler, join) = guard(w, &[], body);
    let clean = |w: &mut Writer, token: Option<Operand>| {
        w.nested(|w| {
            w.scope.seal();
            w.scope.is_cleanup = true;
            w.scope.funclet = token;
            clean(w);
        });
    };
    if w.plan.has_funclets() && w.is_reached(handler.pad) {
        w.begin(handler.pad);
        let token = op!(w, Type::TOKEN, "cleanuppad within {} []", parent(w));
        clean(w, Some(token.clone()));
        emit!(w, "cleanupret from {token:#} unwind {}", outwards(w));
    } else if let Some(exception) = land(w, &handler) {
        clean(w, None);
        propagate(w, &exception);
    }
    w.begin(join);
}

/// The handlers look at the function's own memory, which a callee may have left half-changed.
pub fn with_catches(w: &mut Writer, catches: &'static [Caught], body: impl FnOnce(&mut Writer)) {
    let (handler, join) = guard(w, catches, body);
    if w.plan.has_funclets() && w.is_reached(handler.pad) {
        catch_in_funclets(w, &handler, join);
    } else if let Some(exception) = land(w, &handler) {
        catch_by_selector(w, catches, &exception, join);
    }
    w.begin(join);
}

fn parent(w: &Writer) -> String {
    w.scope.funclet.as_ref().map_or("none".into(), |token| token.name.clone())
}

/// Where a funclet unwinds to.
fn outwards(w: &mut Writer) -> String {
    w.scope.handlers.last().map(|outer| outer.pad).map_or("to caller".into(), |pad| w.edge(pad))
}

/// The storage of a handler's parameter on Windows.
fn parameter(w: &mut Writer, caught: Caught) -> Operand {
    match caught {
        Caught::Int => w.alloca("i32"),
        Caught::Unsigned => w.alloca("ptr"),
        Caught::Any => w.operand(Type::PTR, "null"),
    }
}

fn read_parameter(w: &mut Writer, caught: Caught, mut object: Operand) {
    if caught == Caught::Unsigned && w.plan.is_windows() {
        object = op!(w, Type::PTR, "load ptr, {object}");
    }
    if caught != Caught::Any {
        let thrown = op!(w, Type::I32, "load i32, {object}");
        keep(w, thrown);
    }
}

fn catch_in_funclets(w: &mut Writer, handler: &Handler, join: Label) {
    w.begin(handler.pad);
    let labels: Vec<_> = handler.catches.iter().map(|_| w.label()).collect();
    let edges: Vec<_> = labels.iter().map(|&label| w.edge(label)).collect();
    let switch = op!(w, Type::TOKEN, "catchswitch within {} [{}] unwind {}", parent(w), edges.join(", "), outwards(w));
    for (&caught, label) in handler.catches.iter().zip(labels) {
        w.begin(label);
        let (ty, object) = (["@int, i32 0", "@unsigned, i32 8", "null, i32 64"][caught as usize], parameter(w, caught));
        let token = op!(w, Type::TOKEN, "catchpad within {switch:#} [ptr {ty}, {object}]");
        w.nested(|w| {
            w.scope.catches.push(Some(token.clone()));
            w.scope.funclet = Some(token.clone());
            read_parameter(w, caught, object);
            handle(w);
        });
        emit!(w, "catchret from {token:#} to {}", w.edge(join));
    }
}

fn clause(w: &Writer, caught: Caught) -> &'static str {
    let names = if w.plan.is_windows() { ["@catch.int", "@catch.unsigned"] } else { ["@_ZTIi", "@_ZTIj"] };
    names.get(caught as usize).unwrap_or(&"null")
}

/// Writes a handler's landing pad and begins its dispatch, if they are reached. Gives the exception with its selector.
fn land(w: &mut Writer, handler: &Handler) -> Option<Operand> {
    let pair = w.plan.m.types.structure(&[Type::PTR, Type::I32]);
    if w.is_reached(handler.pad) {
        w.begin(handler.pad);
        let (mut clauses, mut cleans) = (String::new(), w.plan.chance(20));
        for open in [handler].into_iter().chain(w.scope.handlers.iter().rev()) {
            cleans |= open.catches.is_empty() && !clauses.contains("null");
            for name in open.catches.iter().map(|&caught| clause(w, caught)) {
                if !clauses.contains("null") && !clauses.contains(name) {
                    clauses += &format!(" catch ptr {name}");
                }
            }
        }
        let exception = op!(w, pair, "landingpad {{ptr, i32}}{}{clauses}", if cleans { " cleanup" } else { "" });
        hand_to(w, handler, &exception);
    }
    if !w.is_reached(handler.dispatch) {
        return None;
    }
    w.begin(handler.dispatch);
    let Some([pointer, selector]) = &handler.slots else { return Some(w.receive()) };
    let half = op!(w, pair, "insertvalue {{ptr, i32}} poison, {}, 0", op!(w, Type::PTR, "load ptr, {pointer}"));
    Some(op!(w, pair, "insertvalue {half}, {}, 1", op!(w, Type::I32, "load i32, {selector}")))
}

fn hand_to(w: &mut Writer, handler: &Handler, exception: &Operand) {
    for ((slot, ty), index) in handler.slots.iter().flatten().zip([Type::PTR, Type::I32]).zip(0..) {
        emit!(w, "store {}, {slot}", op!(w, ty, "extractvalue {exception}, {index}"));
    }
    w.jump_with(handler.dispatch, exception);
}

/// Hands the exception to the next handler out, or to the caller.
fn propagate(w: &mut Writer, exception: &Operand) {
    match w.scope.handlers.last().cloned() {
        Some(outer) => hand_to(w, &outer, exception),
        None => emit!(w, "resume {exception}"),
    }
}

fn catch_by_selector(w: &mut Writer, catches: &[Caught], exception: &Operand, join: Label) {
    let begin = |w: &mut Writer, caught: Caught| {
        let pointer = op!(w, Type::PTR, "extractvalue {exception}, 0");
        let object = if w.plan.is_windows() {
            let object = parameter(w, caught);
            emit!(w, "call void @landfall.eh.begincatch({pointer}, {object})");
            object
        } else {
            op!(w, Type::PTR, "call ptr @__cxa_begin_catch({pointer})")
        };
        w.nested(|w| {
            read_parameter(w, caught, object);
            let inside = |w: &mut Writer| {
                w.scope.catches.push(None);
                handle(w);
            };
            with_cleanup(w, inside, end_catch);
        });
        end_catch(w);
        w.jump(join);
    };
    for &caught in catches {
        if caught == Caught::Any {
            return begin(w, caught);
        }
        let selector = op!(w, Type::I32, "extractvalue {exception}, 1");
        let wanted = op!(w, Type::I32, "call i32 @llvm.eh.typeid.for.p0(ptr {})", clause(w, caught));
        let matches = op!(w, Type::I1, "icmp eq {selector}, {wanted:#}");
        w.when(&matches, |w| {
            begin(w, caught);
            false
        });
    }
    propagate(w, exception);
}

fn end_catch(w: &mut Writer) {
    emit!(w, "call void {}()", if w.plan.is_windows() { "@landfall.eh.endcatch" } else { "@__cxa_end_catch" });
}

/// The body of a `catch`.
fn handle(w: &mut Writer) {
    observe_newest(w);
    statements(w, 2);
    if w.plan.uses("rethrow", 25) {
        let again = values::rarely(w, 2);
        w.when(&again, |w| {
            let windows = "x86_stdcallcc void @_CxxThrowException(ptr null, ptr null)";
            invoke(w, Type::VOID, if w.plan.is_windows() { windows } else { "void @__cxa_rethrow()" }, None);
            emit!(w, "unreachable");
            false
        });
    }
}

fn observe_newest(w: &mut Writer) {
    let own: Vec<_> = w.scope.regions.iter().rev().take(w.plan.rng.usize(..3)).cloned().collect();
    own.iter().for_each(|region| places::observe_region(w, region));
}

/// Ends each `catch` that is open but the first `kept`, on the way to a `break` or a return.
pub fn leave_catches(w: &mut Writer, kept: usize) {
    for catch in w.scope.catches.split_off(kept).into_iter().rev() {
        let Some(token) = catch else {
            end_catch(w);
            continue;
        };
        let next = w.label();
        emit!(w, "catchret from {token:#} to {}", w.edge(next));
        w.begin(next);
        w.scope.funclet = w.scope.catches.last().cloned().flatten();
    }
}

pub fn try_catch(w: &mut Writer) {
    use Caught::*;
    let body = |w: &mut Writer| {
        match w.plan.rng.u32(0..10) {
            0..4 => calls::call(w),
            4 | 5 if w.scope.depth < 5 => try_catch(w),
            6 if w.plan.uses("fatal cleanup", 40) => hazards::fatal_cleanup(w),
            _ => hazards::throw(w),
        }
        statements(w, 2);
    };
    let clean = |w: &mut Writer| {
        observe_newest(w);
        if w.plan.chance(80) {
            statements(w, 2);
            call!(w, "void @observe({})", w.variables[0]);
        }
    };
    match w.plan.pick::<&[_]>(&[&[], &[], &[Any], &[Int], &[Unsigned], &[Unsigned, Int], &[Int, Any]]) {
        [] => with_cleanup(w, body, clean),
        catches => with_catches(w, catches, body),
    }
}

/// Writes code that ends the program, for any funclet and any depth of the stack to share. The body of the function
/// has an edge to it too, which is never taken.
pub fn write_last_words(w: &mut Writer) {
    let (words, rest) = (w.label(), w.label());
    let never = op!(w, Type::I1, "icmp ne {}, 0", op!(w, Type::I32, "load i32, ptr @zero"));
    w.branch(&never, words, rest);
    w.begin_open(words);
    w.nested(|w| {
        w.scope.seal();
        w.scope.is_cleanup = true;
        if w.plan.rng.bool() {
            counting(w, 3, |w| values::observe(w, &w.variables[1].clone()));
        }
        emit!(w, "call void @observe({})", w.variables[0]);
        emit!(w, "call void @quit.if(i1 true)");
        emit!(w, "unreachable");
    });
    w.begin(rest);
    w.last_words = Some(words);
}

pub fn go_to_last_words(w: &mut Writer) {
    let Some(words) = w.last_words else { return places::store(w) };
    let leaves = values::rarely(w, 3);
    let leaves = hazards::only_in_last_run(w, &leaves);
    let rest = w.label();
    w.branch(&leaves, words, rest);
    w.begin(rest);
}
