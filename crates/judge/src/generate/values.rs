//! Expressions. None has undefined behaviour, and none gives poison once its false flags are taken off.
//!
//! Hosts differ in the bits of a NaN, so a number is [`tame`]d before anything can see its bits.

use landfall_ir::Type;

use super::plan::bits;
use super::references::{self, REFERENCE};
use super::writer::{Operand, Writer, op};
use super::{MEANT_POISON, places};

type Make = fn(&mut Writer, Type, u32) -> Operand;

/// A value that exists already, or a constant.
pub fn leaf(w: &mut Writer, ty: Type) -> Operand {
    let all = || w.scope.values.iter().chain(&w.variables[1..]);
    let mut same: Vec<_> = all().filter(|value| value.ty == ty).collect();
    if w.plan.rng.bool() {
        same.drain(..same.len().saturating_sub(w.variables.len() + 2));
    }
    let (same, other) = (w.plan.rng.choice(same).cloned(), w.plan.rng.choice(all().collect::<Vec<_>>()).cloned());
    match (same, other, w.plan.rng.u32(0..10)) {
        (Some(value), _, 0..8) => value,
        (_, Some(value), 0..9) => convert(w, &value, ty),
        _ => constant(w, ty),
    }
}

pub fn constant(w: &mut Writer, ty: Type) -> Operand {
    let text = w.plan.constant(ty);
    w.operand(ty, text)
}

/// A tree of operations, at most `depth` deep.
pub fn expression(w: &mut Writer, ty: Type, depth: u32) -> Operand {
    const INTEGERS: &[(&str, u32, Make)] = &[
        ("arithmetic", 10, arithmetic),
        ("shift", 6, shift),
        ("division", 3, division),
        ("select", 4, select),
        ("conversion", 5, conversion),
        ("comparison", 3, comparison),
        ("intrinsic", 4, integer_intrinsic),
        ("overflow", 1, overflow),
        ("idiom", 3, idiom),
        ("unused poison", 2, unused_poison),
        ("load", 5, load),
        ("lanes", 3, lanes),
    ];
    const FLOATS: &[(&str, u32, Make)] = &[
        ("float arithmetic", 6, float_arithmetic),
        ("float intrinsic", 4, float_intrinsic),
        ("select", 2, select),
        ("conversion", 4, conversion),
        ("load", 3, load),
        ("lanes", 3, lanes),
    ];
    if ty.is_aggregate() {
        return aggregate(w, ty, depth);
    }
    if depth == 0 || w.plan.chance(15) {
        return leaf(w, ty);
    }
    let make = match ty.scalar() {
        REFERENCE => references::make,
        scalar => w.plan.choose(if scalar.is_int() { INTEGERS } else { FLOATS }),
    };
    let result = make(w, ty, depth - 1);
    w.scope.values.push(result.clone());
    result
}

fn aggregate(w: &mut Writer, ty: Type, depth: u32) -> Operand {
    let is_whole = w.plan.chance(50);
    let mut result = if is_whole { w.operand(ty, "poison") } else { constant(w, ty) };
    for index in 0..w.plan.m.types.member_count(ty) {
        if is_whole || w.plan.chance(50) {
            let member = expression(w, w.plan.member(ty, index), depth.saturating_sub(1));
            result = op!(w, ty, "insertvalue {result}, {member}, {index}");
        }
    }
    result
}

/// The second operand of an operation is often a constant.
fn second(w: &mut Writer, ty: Type, depth: u32) -> Operand {
    if w.plan.chance(45) { constant(w, ty) } else { expression(w, ty, depth) }
}

/// Some of these flags, each with a space after it. Those that turn out false are taken off later.
pub fn guess(w: &mut Writer, flags: &[&str]) -> String {
    flags.iter().filter(|_| w.plan.uses("flags", 45)).map(|flag| format!("{flag} ")).collect()
}

pub fn binary(w: &mut Writer, name: &str, a: &Operand, b: &Operand) -> Operand {
    let flags = match name {
        "add" | "sub" | "mul" | "shl" => guess(w, &["nuw", "nsw"]),
        "udiv" | "sdiv" | "lshr" | "ashr" => guess(w, &["exact"]),
        "or" => guess(w, &["disjoint"]),
        _ => String::new(),
    };
    op!(w, a.ty, "{name} {flags}{a}, {b:#}")
}

pub fn with_number(w: &mut Writer, name: &str, a: &Operand, number: i128) -> Operand {
    let b = w.int(a.ty, number);
    binary(w, name, a, &b)
}

pub fn compare(w: &mut Writer, predicate: &str, a: &Operand, b: &Operand) -> Operand {
    let flag = if w.plan.chance(25) { guess(w, &["samesign"]) } else { String::new() };
    op!(w, a.ty.with_scalar(Type::I1), "icmp {flag}{predicate} {a}, {b:#}")
}

/// A call of an intrinsic whose name has the suffixes of `overloads`.
pub fn intrinsic(w: &mut Writer, name: &str, overloads: &[Type], result: Type, arguments: &[&Operand]) -> Operand {
    let suffix = |ty: &Type| {
        let lanes = if ty.is_vector() { format!("v{}", ty.lanes()) } else { String::new() };
        format!(".{lanes}{}{}", if ty.scalar().is_int() { 'i' } else { 'f' }, bits(*ty))
    };
    let suffixes: String = overloads.iter().map(suffix).collect();
    let arguments: Vec<_> = arguments.iter().map(ToString::to_string).collect();
    op!(w, result, "call {} @llvm.{name}{suffixes}({})", w.plan.spell(result), arguments.join(", "))
}

fn arithmetic(w: &mut Writer, ty: Type, depth: u32) -> Operand {
    let name = w.plan.pick(&["add", "add", "sub", "mul", "and", "and", "or", "xor"]);
    let (a, b) = (expression(w, ty, depth), second(w, ty, depth));
    if w.plan.chance(15) { binary(w, name, &b, &a) } else { binary(w, name, &a, &b) }
}

/// An integer from zero to below `bound`, which its type can hold.
pub fn below(w: &mut Writer, value: &Operand, bound: u64) -> Operand {
    match bound.is_power_of_two() {
        true => with_number(w, "and", value, (bound - 1).into()),
        false => with_number(w, "urem", value, bound.into()),
    }
}

fn shift_amount(w: &mut Writer, ty: Type, depth: u32) -> Operand {
    if w.plan.chance(65) {
        let amount =
            [w.plan.rng.u32(..bits(ty)), bits(ty) - 1, w.plan.rng.u32(..bits(ty).min(4))][w.plan.rng.usize(..3)];
        return w.int(ty, amount.into());
    }
    let amount = expression(w, ty, depth);
    below(w, &amount, bits(ty).into())
}

fn shift(w: &mut Writer, ty: Type, depth: u32) -> Operand {
    let name = w.plan.pick(&["shl", "lshr", "ashr"]);
    let (a, amount) = (expression(w, ty, depth), shift_amount(w, ty, depth));
    binary(w, name, &a, &amount)
}

fn division(w: &mut Writer, ty: Type, depth: u32) -> Operand {
    if bits(ty) < 3 {
        return arithmetic(w, ty, depth);
    }
    let (name, a) = (w.plan.pick(&["udiv", "sdiv", "urem", "srem"]), expression(w, ty, depth));
    if w.plan.chance(60) {
        let divisor = w.plan.number(bits(ty));
        return with_number(w, name, &a, if matches!(divisor, 0 | -1) { 3 } else { divisor });
    }
    let b = expression(w, ty, depth);
    let next = with_number(w, "add", &b, 1);
    let is_unsafe = compare(w, "ult", &next, &w.int(ty, 2));
    let divisor = op!(w, ty, "select {is_unsafe}, {}, {b}", w.int(ty, 3));
    binary(w, name, &a, &divisor)
}

/// A truth value, or a vector of them in the shape of `shape`.
fn test(w: &mut Writer, shape: Type, depth: u32) -> Operand {
    let ty = shape.with_scalar(w.plan.number_type().scalar());
    let ty = if shape.is_vector() && w.plan.chance(70) { shape } else { ty };
    let (a, b) = (expression(w, ty, depth), second(w, ty, depth));
    if ty.scalar().is_int() {
        let predicate = w.plan.pick(landfall_ir::IntPredicate::ALL).keyword();
        return compare(w, predicate, &a, &b);
    }
    op!(w, shape.with_scalar(Type::I1), "fcmp {} {a}, {b:#}", w.plan.pick(landfall_ir::FloatPredicate::ALL).keyword())
}

/// An `i1`, which is often one that has been tested before.
pub fn condition(w: &mut Writer) -> Operand {
    let known: Vec<_> = w.scope.values.iter().filter(|value| value.ty == Type::I1).collect();
    let known = w.plan.rng.choice(known).cloned();
    let result = match (w.plan.rng.u32(0..12), known) {
        (0 | 1, Some(known)) => return known,
        (2 | 3, Some(known)) => {
            let other = test(w, Type::I1, 1);
            match w.plan.rng.u32(0..5) {
                0 => op!(w, Type::I1, "select {known}, {other}, i1 false"),
                1 => op!(w, Type::I1, "select {known}, i1 true, {other}"),
                name => binary(w, ["and", "or", "xor"][name as usize - 2], &known, &other),
            }
        }
        (4 | 5, _) => return rarely(w, 2),
        (7, _) if w.plan.has_references() => references::compare(w),
        (6, _) => places::compare_pointers(w),
        (kind, _) => test(w, Type::I1, kind % 2),
    };
    w.scope.values.push(result.clone());
    result
}

/// An `i1` that holds about once in `period` times.
pub fn rarely(w: &mut Writer, period: u64) -> Operand {
    let value = match w.plan.rng.choice(&w.scope.indices) {
        Some((index, _)) if w.plan.rng.bool() => index.clone(),
        _ if w.plan.rng.bool() => op!(w, Type::I32, "trunc {} to i32", w.variables[0]),
        _ => expression(w, Type::I32, 1),
    };
    let (rest, wanted) = (below(w, &value, period), w.plan.rng.u64(..period));
    compare(w, "eq", &rest, &w.int(rest.ty, wanted.into()))
}

fn select(w: &mut Writer, ty: Type, depth: u32) -> Operand {
    let chooser = if ty.is_vector() && w.plan.chance(70) { test(w, ty, depth) } else { condition(w) };
    op!(w, ty, "select {chooser}, {}, {}", second(w, ty, depth), second(w, ty, depth))
}

fn comparison(w: &mut Writer, ty: Type, depth: u32) -> Operand {
    let truth = test(w, ty, depth);
    convert(w, &truth, ty)
}

fn conversion(w: &mut Writer, ty: Type, depth: u32) -> Operand {
    let other = w.plan.number_type();
    let from = if w.plan.chance(80) { ty.with_scalar(other.scalar()) } else { other };
    let value = expression(w, from, depth);
    convert(w, &value, ty)
}

/// The number with any NaN replaced.
pub fn tame(w: &mut Writer, value: &Operand) -> Operand {
    if !value.ty.scalar().is_float() {
        return value.clone();
    }
    let is_nan = op!(w, value.ty.with_scalar(Type::I1), "fcmp uno {value}, zeroinitializer");
    op!(w, value.ty, "select {is_nan}, {} zeroinitializer, {value}", value.spelled_type)
}

/// Any number or vector, as one of another type.
pub fn convert(w: &mut Writer, value: &Operand, to: Type) -> Operand {
    let (from, spelled) = (value.ty, w.plan.spell(to));
    if from == to {
        return value.clone();
    }
    if from.scalar() == REFERENCE || to.scalar() == REFERENCE {
        return references::convert_through(w, value, to);
    }
    let any_bits_will_do = to.scalar() != Type::X86_FP80;
    if w.plan.m.types.bits(from) == w.plan.m.types.bits(to) && any_bits_will_do && w.plan.chance(60) {
        return op!(w, to, "bitcast {} to {spelled}", tame(w, value));
    }
    if from.with_scalar(to.scalar()) != to {
        let lane = w.plan.rng.u32(..from.lanes());
        let one =
            if from.is_vector() { op!(w, from.scalar(), "extractelement {value}, i32 {lane}") } else { value.clone() };
        let one = convert(w, &one, to.scalar());
        if !to.is_vector() {
            return one;
        }
        let lane = w.plan.rng.u32(..to.lanes());
        return op!(w, to, "insertelement {}, {one}, i32 {lane}", constant(w, to));
    }
    let (narrows, is_signed) = (bits(to) < bits(from), w.plan.rng.bool());
    let name = match (from.scalar().is_int(), to.scalar().is_int()) {
        (true, true) if narrows => format!("trunc {}", guess(w, &["nuw", "nsw"])),
        (true, true) if is_signed => "sext ".into(),
        (true, true) => format!("zext {}", guess(w, &["nneg"])),
        (true, false) if is_signed => "sitofp ".into(),
        (true, false) => format!("uitofp {}", guess(w, &["nneg"])),
        (false, false) => if narrows { "fptrunc " } else { "fpext " }.into(),
        (false, true) => {
            let name = if is_signed { "fptosi" } else { "fptoui" };
            let safe = intrinsic(w, &format!("{name}.sat"), &[to, from], to, &[value]);
            if w.plan.chance(40) {
                return safe;
            }
            // A number that does not saturate fits.
            let plain = op!(w, to, "{name} {value} to {spelled}");
            let small = compare(w, "ult", &safe, &w.int(to, i128::MAX >> (128 - bits(to).min(128))));
            let nonzero = compare(w, "ne", &safe, &w.int(to, 0));
            return op!(w, to, "select {}, {plain}, {safe}", binary(w, "and", &small, &nonzero));
        }
    };
    op!(w, to, "{name}{value} to {spelled}")
}

fn integer_intrinsic(w: &mut Writer, ty: Type, depth: u32) -> Operand {
    let (a, no) = (expression(w, ty, depth), w.int(Type::I1, 0));
    let (name, rest) = match w.plan.rng.u32(0..12) {
        0..4 => (w.plan.pick(&["smin", "smax", "umin", "umax"]), vec![second(w, ty, depth)]),
        4 | 5 => (w.plan.pick(&["sadd.sat", "uadd.sat", "ssub.sat", "usub.sat"]), vec![second(w, ty, depth)]),
        6 | 7 => (w.plan.pick(&["abs", "ctlz", "cttz"]), vec![no]),
        8 if bits(ty).is_multiple_of(16) => ("bswap", vec![]),
        9 => {
            let low = if w.plan.rng.bool() { a.clone() } else { leaf(w, ty) };
            (w.plan.pick(&["fshl", "fshr"]), vec![low, second(w, ty, depth)])
        }
        10 if w.plan.chance(30) => (w.plan.pick(&["sshl.sat", "ushl.sat"]), vec![shift_amount(w, ty, depth)]),
        10 if bits(ty) > 1 => {
            let (name, b) = (w.plan.pick(&["scmp", "ucmp"]), second(w, ty, depth));
            return intrinsic(w, name, &[ty, ty], ty, &[&a, &b]);
        }
        _ => (w.plan.pick(&["ctpop", "ctpop", "bitreverse"]), vec![]),
    };
    intrinsic(w, name, &[ty], ty, &[&a].into_iter().chain(&rest).collect::<Vec<_>>())
}

/// The result of an operation with overflow, and whether it overflows.
fn checked(w: &mut Writer, sign: &str, name: &str, a: &Operand, b: &Operand) -> (Operand, Operand) {
    let flag = a.ty.with_scalar(Type::I1);
    let pair = w.plan.m.types.structure(&[a.ty, flag]);
    let pair = intrinsic(w, &format!("{sign}{name}.with.overflow"), &[a.ty], pair, &[a, b]);
    (op!(w, a.ty, "extractvalue {pair}, 0"), op!(w, flag, "extractvalue {pair}, 1"))
}

fn overflow(w: &mut Writer, ty: Type, depth: u32) -> Operand {
    let (sign, name) = (w.plan.pick(&["s", "u"]), w.plan.pick(&["add", "sub", "mul"]));
    let (a, b) = (expression(w, ty, depth), second(w, ty, depth));
    let (result, overflows) = checked(w, sign, name, &a, &b);
    w.scope.values.push(overflows.clone());
    op!(w, ty, "select {overflows}, {}, {result}", leaf(w, ty))
}

/// Shapes that simplifiers look for, and near misses of them.
fn idiom(w: &mut Writer, ty: Type, depth: u32) -> Operand {
    let (a, b) = (expression(w, ty, depth), second(w, ty, 0));
    let predicate = w.plan.pick(landfall_ir::IntPredicate::ALL).keyword();
    match w.plan.rng.u32(0..5) {
        0 => op!(w, ty, "select {}, {a}, {b}", compare(w, predicate, &a, &b)),
        1 => op!(
            w,
            ty,
            "select {}, {}, {a}",
            compare(w, predicate, &a, &w.int(ty, 0)),
            binary(w, "sub", &w.int(ty, 0), &a)
        ),
        2 => {
            let amount = w.plan.rng.u32(..bits(ty));
            let high = with_number(w, "shl", &a, amount.into());
            let (name, rest) = (w.plan.pick(&["lshr", "ashr"]), (bits(ty) - amount) % bits(ty));
            if w.plan.rng.bool() {
                return with_number(w, name, &high, amount.into());
            }
            let low = with_number(w, name, &a, rest.into());
            binary(w, "or", &high, &low)
        }
        kind => {
            let names = ["add", "sub", "xor", "and", "or", "mul"];
            let (inner, outer, again) = (w.plan.pick(&names), w.plan.pick(&names), w.plan.pick(&[&a, &b]));
            let first = binary(w, inner, &a, &b);
            if kind == 3 {
                return binary(w, outer, &first, again);
            }
            let truth = compare(w, predicate, &first, again);
            convert(w, &truth, ty)
        }
    }
}

/// An operation that may give poison, which a `select` then leaves out.
fn unused_poison(w: &mut Writer, ty: Type, depth: u32) -> Operand {
    let (a, b) = (expression(w, ty, depth), expression(w, ty, depth));
    let (risky, is_poison) = if w.plan.rng.bool() {
        let (sign, name) = (w.plan.pick(&["s", "u"]), w.plan.pick(&["add", "sub", "mul"]));
        (op!(w, ty, "{name} n{sign}w {a}, {b:#} {MEANT_POISON}"), checked(w, sign, name, &a, &b).1)
    } else {
        let name = w.plan.pick(&["shl", "lshr", "ashr"]);
        (op!(w, ty, "{name} {a}, {b:#}"), compare(w, "uge", &b, &w.int(ty, bits(ty).into())))
    };
    let risky = if w.plan.chance(20) { op!(w, ty, "freeze {risky}") } else { risky };
    if w.plan.rng.bool() {
        return op!(w, ty, "select {is_poison}, {}, {risky}", leaf(w, ty));
    }
    let truth = op!(w, is_poison.ty, "icmp slt {risky}, {a:#}");
    let either = op!(w, truth.ty, "select {is_poison}, {}, {truth}", w.int(truth.ty, 1));
    convert(w, &either, ty)
}

fn load(w: &mut Writer, ty: Type, _: u32) -> Operand {
    let value = places::load_anything(w);
    convert(w, &value, ty)
}

fn lanes(w: &mut Writer, ty: Type, depth: u32) -> Operand {
    let Some(vector) = w.plan.find_type(|other| other.is_vector() && other.scalar() == ty.scalar()) else {
        return conversion(w, ty, depth);
    };
    let index = |w: &mut Writer, vector: Type| {
        let any = second(w, Type::I32, 0);
        below(w, &any, vector.lanes().into())
    };
    match (ty.is_vector(), w.plan.rng.bool()) {
        (true, true) => {
            let (a, lane) = (expression(w, ty, depth), expression(w, ty.scalar(), depth));
            op!(w, ty, "insertelement {a}, {lane}, {}", index(w, ty))
        }
        (true, false) => {
            let (count, start, step) = (2 * vector.lanes(), w.plan.rng.u32(..32), w.plan.rng.u32(..4));
            let mut pick = |lane| if step == 3 { w.plan.rng.u32(..count) } else { (start + lane * step) % count };
            let mask: Vec<_> = (0..ty.lanes()).map(|lane| format!("i32 {}", pick(lane))).collect();
            let (a, b) = (expression(w, vector, depth), second(w, vector, depth));
            op!(w, ty, "shufflevector {a}, {b}, <{} x i32> <{}>", ty.lanes(), mask.join(", "))
        }
        (false, true) if ty.is_int() => {
            let name = w.plan.pick(&["add", "mul", "and", "or", "xor", "smin", "smax", "umin", "umax"]);
            let a = expression(w, vector, depth);
            intrinsic(w, &format!("vector.reduce.{name}"), &[vector], ty, &[&a])
        }
        (false, _) => op!(w, ty, "extractelement {}, {}", expression(w, vector, depth), index(w, vector)),
    }
}

fn float_arithmetic(w: &mut Writer, ty: Type, depth: u32) -> Operand {
    let (name, a) = (w.plan.pick(&["fadd", "fadd", "fsub", "fmul", "fmul", "fdiv", "fneg"]), expression(w, ty, depth));
    match name {
        "fneg" => op!(w, ty, "fneg {a}"),
        _ if w.plan.chance(3) && ty != Type::FP128 => op!(w, ty, "frem {a}, {:#}", second(w, ty, depth)),
        _ => op!(w, ty, "{name} {a}, {:#}", second(w, ty, depth)),
    }
}

fn float_intrinsic(w: &mut Writer, ty: Type, depth: u32) -> Operand {
    let (a, b) = (expression(w, ty, depth), second(w, ty, 0));
    match w.plan.rng.u32(0..6) {
        0 => {
            let sign = tame(w, &b);
            intrinsic(w, "copysign", &[ty], ty, &[&a, &sign])
        }
        1 => {
            let (name, a, b) = (w.plan.pick(&["minnum", "maxnum"]), tame(w, &a), tame(w, &b));
            // Either zero may be the result, and adding zero makes them one.
            op!(w, ty, "fadd {}, zeroinitializer", intrinsic(w, name, &[ty], ty, &[&a, &b]))
        }
        2 => {
            let name = w.plan.pick(&["minimum", "maximum"]);
            intrinsic(w, name, &[ty], ty, &[&a, &b])
        }
        3 if matches!(ty.scalar(), Type::FLOAT | Type::DOUBLE) => {
            let c = leaf(w, ty);
            intrinsic(w, "fma", &[ty], ty, &[&a, &b, &c])
        }
        _ => {
            let name = w.plan.pick(&["fabs", "fabs", "sqrt", "floor", "ceil", "trunc", "round", "rint"]);
            intrinsic(w, name, &[ty], ty, &[&a])
        }
    }
}

/// Mixes every bit of a value into the function's hash.
pub fn observe(w: &mut Writer, value: &Operand) {
    let ty = value.ty;
    if ty.is_aggregate() {
        for index in 0..w.plan.m.types.member_count(ty) {
            let member = op!(w, w.plan.member(ty, index), "extractvalue {value}, {index}");
            observe(w, &member);
        }
        return;
    }
    if ty.scalar() == REFERENCE {
        for _ in 0..ty.lanes() {
            let number = convert(w, value, Type::I32);
            observe(w, &number);
        }
        return;
    }
    let width = w.plan.m.types.bits(ty);
    let whole =
        if ty.is_int() { value.clone() } else { op!(w, Type::int(width), "bitcast {} to i{width}", tame(w, value)) };
    for start in (0..width).step_by(64) {
        let part = if start == 0 { whole.clone() } else { with_number(w, "lshr", &whole, start.into()) };
        let (word, hash) = (convert(w, &part, Type::I64), w.variables[0].clone());
        let mixed = op!(w, Type::I64, "mul {}, 1099511627689", op!(w, Type::I64, "xor {hash}, {word:#}"));
        w.variables[0] = op!(w, Type::I64, "xor {mixed}, {:#}", op!(w, Type::I64, "lshr {mixed}, 31"));
    }
}

/// Puts a value where it will matter: in a variable of its type, or in the hash.
pub fn keep(w: &mut Writer, value: Operand) {
    let same: Vec<_> = (1..w.variables.len()).filter(|&index| w.variables[index].ty == value.ty).collect();
    if !value.ty.is_aggregate() {
        w.scope.values.push(value.clone());
    }
    match w.plan.rng.choice(same) {
        Some(index) if value.ty.is_int() && w.plan.chance(50) => {
            let (name, old) = (w.plan.pick(&["add", "add", "xor", "sub"]), w.variables[index].clone());
            w.variables[index] = binary(w, name, &old, &value);
        }
        Some(index) if w.plan.chance(50) => w.variables[index] = value,
        _ => observe(w, &value),
    }
}
