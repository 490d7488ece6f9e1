//! Expressions, which are checked as they are emitted.

use crate::function::{Emitter, Local, Value};
use crate::program::{Class, Routine};
use crate::syntax::*;
use crate::{Result, fail};

/// Keeps the size of any array within an `int`.
const LENGTH_LIMIT: &str = "100000000";

/// An expression that must have a value.
pub fn evaluate<'s>(e: &mut Emitter<'s>, operand: &'s Operand<'s>) -> Result<Value<'s>> {
    let value = perform(e, operand)?;
    if value.ty == Type::Void { fail(operand.0, "this has no value") } else { Ok(value) }
}

pub fn evaluate_as<'s>(e: &mut Emitter<'s>, operand: &'s Operand<'s>, wanted: &Type<'s>) -> Result<Value<'s>> {
    let Value { ir, ty } = evaluate(e, operand)?;
    if !e.program.fits(&ty, wanted) {
        return fail(operand.0, format!("expected {wanted}, and found {ty}"));
    }
    Ok(Value { ir, ty: wanted.clone() })
}

pub fn perform<'s>(e: &mut Emitter<'s>, operand: &'s Operand<'s>) -> Result<Value<'s>> {
    let Located(line, ref expression) = **operand;
    let (address, ty) = match expression {
        Expression::Number(number) => return Ok(int(number)),
        Expression::Bool(truth) => return Ok(Value { ir: truth.to_string(), ty: Type::Bool }),
        Expression::Null => return Ok(Value { ir: "null".into(), ty: Type::Null }),
        Expression::Binary(operator @ ("&&" | "||"), left, right) => return logical(e, *operator == "||", left, right),
        Expression::Binary(operator @ ("==" | "!="), left, right) => {
            return equality(e, *operator == "==", left, right);
        }
        Expression::Binary(operator, left, right) => return arithmetic(e, operator, left, right),
        Expression::Call(name, operands) => return call(e, line, e.program.function(line, name)?, None, operands),
        Expression::CallMethod(object, name, operands) => return call_method(e, object, name, operands),
        Expression::New(Type::Object(name), operands) => return new_object(e, line, name, operands),
        Expression::New(Type::Array(element), operands) => return new_array(e, line, element, operands),
        Expression::New(..) => return fail(line, "`new` makes only objects and arrays"),
        Expression::Name(name) if !local(e, line, name)?.is_variable => return Ok(local(e, line, name)?.value.clone()),
        Expression::Field(object, name) => match evaluate(e, object)? {
            array @ Value { ty: Type::Array(_), .. } if *name == "length" => return Ok(int(length(e, &array))),
            object => field(e, line, &object, name)?,
        },
        Expression::Name(_) | Expression::Element(..) => place(e, operand)?,
    };
    Ok(e.typed(&ty, &format!("load {}, {address}", ty.ir())))
}

/// The address and the type of what can be assigned.
pub fn place<'s>(e: &mut Emitter<'s>, operand: &'s Operand<'s>) -> Result<(String, Type<'s>)> {
    let Located(line, ref expression) = **operand;
    match expression {
        Expression::Name(name) if let Local { value, is_variable: true, .. } = local(e, line, name)? => {
            Ok((format!("ptr {}", value.ir), value.ty.clone()))
        }
        Expression::Field(object, name) => evaluate(e, object).and_then(|object| field(e, line, &object, name)),
        Expression::Element(array, index) => {
            let (array, index) = (evaluate(e, array)?, evaluate_as(e, index, &Type::Int)?);
            let Type::Array(ty) = &array.ty else { return fail(line, format!("{} is not an array", array.ty)) };
            let length = length(e, &array);
            check_range(e, &index, &length);
            Ok((element(e, &array.ir, ty, &index.ir), (**ty).clone()))
        }
        _ => fail(line, "only a `var`, a field or an element can be assigned"),
    }
}

fn int<'s>(ir: impl ToString) -> Value<'s> {
    Value { ir: ir.to_string(), ty: Type::Int }
}

fn local<'e, 's>(e: &'e Emitter<'s>, line: u32, name: &str) -> Result<&'e Local<'s>> {
    let local = e.locals.iter().rfind(|local| local.name == name);
    local.map_or_else(|| fail(line, format!("nothing is named `{name}` here")), Ok)
}

fn class_of<'s>(e: &Emitter<'s>, line: u32, object: &Value) -> Result<&'s Class<'s>> {
    match object.ty {
        Type::Object(name) => e.program.class(line, name),
        Type::Optional(_) => fail(line, "this may be null: test it with `if let`"),
        ref other => fail(line, format!("{other} is not a class")),
    }
}

fn word_address(e: &mut Emitter, object: &str, position: usize) -> String {
    let address = e.compute(format!("getelementptr inbounds ptr, ptr addrspace(1) {object}, i32 {position}"));
    format!("ptr addrspace(1) {address}")
}

fn field<'s>(e: &mut Emitter<'s>, line: u32, object: &Value, name: &str) -> Result<(String, Type<'s>)> {
    let fields = &class_of(e, line, object)?.fields;
    match fields.iter().rposition(|field| field.0 == name) {
        Some(position) => Ok((word_address(e, &object.ir, 1 + position), fields[position].1.clone())),
        None => fail(line, format!("{} has no field `{name}`", object.ty)),
    }
}

fn element(e: &mut Emitter, array: &str, ty: &Type, index: &str) -> String {
    let first = word_address(e, array, 1);
    format!("ptr addrspace(1) {}", e.compute(format!("getelementptr inbounds {}, {first}, i32 {index}", ty.ir())))
}

/// An object's first word never changes once it has been stored, which `!invariant.group` says.
fn length(e: &mut Emitter, array: &Value) -> String {
    e.compute(format!("load i32, {array}, !invariant.group !{{}}"))
}

/// A slot in the table of an object's class. Neither load need be repeated after a call, or in a loop.
pub fn class_table(e: &mut Emitter, object: &Value, slot: usize) -> String {
    let table = e.compute(format!("load ptr, {object}, !invariant.group !{{}}"));
    let address = e.compute(format!("getelementptr inbounds ptr, ptr {table}, i32 {slot}"));
    e.compute(format!("load ptr, ptr {address}, !invariant.load !{{}}"))
}

/// Calls a function of the prelude, which throws, unless the condition holds.
fn check(e: &mut Emitter, condition: &str, thrower: &str, arguments: &[Value]) {
    let [passed, failed] = ["passed", "failed"].map(|it| e.fresh(it));
    e.end(format!("br i1 {condition}, label {passed}, label {failed}"), &failed);
    e.call(&Type::Void, thrower, arguments);
    e.end("unreachable", &passed);
}

fn check_range(e: &mut Emitter, number: &Value, end: &str) {
    let is_within = e.compute(format!("icmp ult {number}, {end}"));
    check(e, &is_within, "@fn.throw_out_of_range", std::slice::from_ref(number));
}

fn logical<'s>(
    e: &mut Emitter<'s>,
    decisive: bool,
    left: &'s Operand<'s>,
    right: &'s Operand<'s>,
) -> Result<Value<'s>> {
    let (left, done) = (evaluate_as(e, left, &Type::Bool)?, e.fresh("done"));
    let (is_open, early) = (e.compute(format!("icmp ne {left}, {decisive}")), e.block.clone());
    e.require(&is_open, &done);
    let (right, late) = (evaluate_as(e, right, &Type::Bool)?, e.block.clone());
    e.end(format!("br label {done}"), &done);
    Ok(Value { ir: e.compute(format!("phi i1 [ {decisive}, {early} ], [ {}, {late} ]", right.ir)), ty: Type::Bool })
}

fn equality<'s>(e: &mut Emitter<'s>, equal: bool, left: &'s Operand<'s>, right: &'s Operand<'s>) -> Result<Value<'s>> {
    let (a, b) = (evaluate(e, left)?, evaluate(e, right)?);
    if a.ty.ir() != b.ty.ir() {
        return fail(left.0, format!("{} cannot be compared with {}", a.ty, b.ty));
    }
    Ok(Value { ir: e.compute(format!("icmp {} {a}, {}", if equal { "eq" } else { "ne" }, b.ir)), ty: Type::Bool })
}

fn arithmetic<'s>(
    e: &mut Emitter<'s>,
    operator: &str,
    left: &'s Operand<'s>,
    right: &'s Operand<'s>,
) -> Result<Value<'s>> {
    let (a, b) = (evaluate_as(e, left, &Type::Int)?, evaluate_as(e, right, &Type::Int)?);
    let (instruction, ty) = match operator {
        "+" => ("add", Type::Int),
        "-" => ("sub", Type::Int),
        "*" => ("mul", Type::Int),
        "/" => ("sdiv", Type::Int),
        "%" => ("srem", Type::Int),
        "<" => ("icmp slt", Type::Bool),
        "<=" => ("icmp sle", Type::Bool),
        ">" => ("icmp sgt", Type::Bool),
        _ => ("icmp sge", Type::Bool),
    };
    if matches!(operator, "/" | "%") {
        let is_positive = e.compute(format!("icmp sgt {b}, 0"));
        check(e, &is_positive, "@fn.throw_bad_division", &[]);
    }
    Ok(Value { ir: e.compute(format!("{instruction} {a}, {}", b.ir)), ty })
}

fn arguments<'s>(
    e: &mut Emitter<'s>,
    line: u32,
    operands: &'s [Operand<'s>],
    wanted: &[(&str, Type<'s>)],
) -> Result<Vec<Value<'s>>> {
    if operands.len() != wanted.len() {
        return fail(line, format!("expected {} arguments, and found {}", wanted.len(), operands.len()));
    }
    operands.iter().zip(wanted).map(|(operand, (_, ty))| evaluate_as(e, operand, ty)).collect()
}

/// `receiver` is the object and the slot, for a method.
fn call<'s>(
    e: &mut Emitter<'s>,
    line: u32,
    callee: Routine<'s>,
    receiver: Option<(Value<'s>, usize)>,
    operands: &'s [Operand<'s>],
) -> Result<Value<'s>> {
    let mut values = arguments(e, line, operands, &callee.syntax.params)?;
    let code = receiver.as_ref().map_or(callee.symbol(), |(object, slot)| class_table(e, object, *slot));
    values.splice(..0, receiver.map(|(object, _)| object));
    Ok(e.call(&callee.syntax.result, &code, &values))
}

fn call_method<'s>(
    e: &mut Emitter<'s>,
    receiver: &'s Operand<'s>,
    name: &str,
    operands: &'s [Operand<'s>],
) -> Result<Value<'s>> {
    let (line, object) = (receiver.0, evaluate(e, receiver)?);
    let methods = &class_of(e, line, &object)?.methods;
    match methods.iter().position(|method| method.syntax.name == name) {
        Some(slot) => call(e, line, methods[slot], Some((object, e.program.first_method_slot() + slot)), operands),
        None => fail(line, format!("{} has no method `{name}`", object.ty)),
    }
}

fn allocate(e: &mut Emitter, layout: &str, bytes: &str) -> String {
    let bits = 8 * e.program.target.word;
    e.compute(format!("call ptr addrspace(1) @landfall_gc_allocate(ptr {layout}, i{bits} {bytes})"))
}

/// The object gets its type only once its fields are valid.
fn new_object<'s>(e: &mut Emitter<'s>, line: u32, name: &'s str, operands: &'s [Operand<'s>]) -> Result<Value<'s>> {
    let values = arguments(e, line, operands, &e.program.class(line, name)?.fields)?;
    let bytes = e.program.target.word * (1 + values.len());
    let memory = allocate(e, &format!("@layout.of.{name}"), &bytes.to_string());
    for (position, value) in (1..).zip(values) {
        let address = word_address(e, &memory, position);
        e.line(format!("store {value}, {address}"));
    }
    let object = e.known_as(&Type::Object(name), &memory);
    e.line(format!("store ptr @class.{name}, {object}, !invariant.group !{{}}"));
    Ok(object)
}

fn new_array<'s>(e: &mut Emitter<'s>, line: u32, ty: &Type<'s>, operands: &'s [Operand<'s>]) -> Result<Value<'s>> {
    e.program.check(line, ty)?;
    let values = arguments(e, line, operands, &[("length", Type::Int), ("filling", ty.clone())])?;
    let (length, filling, word) = (&values[0], &values[1], e.program.target.word);
    check_range(e, length, LENGTH_LIMIT);
    let (layout, stride) = if ty.is_reference() { ("@layout.references", word) } else { ("@layout.numbers", 4) };
    let bytes = e.compute(format!("mul {length}, {stride}"));
    let bytes = e.compute(format!("add i32 {bytes}, {word}"));
    let bytes = if word == 8 { e.compute(format!("zext i32 {bytes} to i64")) } else { bytes };
    let memory = allocate(e, layout, &bytes);
    let array = e.known_as(&Type::Array(Box::new(ty.clone())), &memory);
    e.line(format!("store {length}, {array}, !invariant.group !{{}}"));

    let (before, [test, index, next, done]) =
        (e.block.clone(), ["test", "index", "next", "done"].map(|it| e.fresh(it)));
    let fill = e.fresh("fill");
    e.end(format!("br label {test}"), &test);
    e.line(format!("{index} = phi i32 [ 0, {before} ], [ {next}, {fill} ]"));
    let is_within = e.compute(format!("icmp slt i32 {index}, {}", length.ir));
    e.end(format!("br i1 {is_within}, label {fill}, label {done}"), &fill);
    let address = element(e, &array.ir, ty, &index);
    e.line(format!("store {filling}, {address}"));
    e.line(format!("{next} = add nsw i32 {index}, 1"));
    e.end(format!("br label {test}"), &done);
    Ok(array)
}
