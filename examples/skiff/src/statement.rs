//! Statements. Each function here that returns a `bool` says whether control can reach the end.

use crate::expression::{self, class_table, evaluate, evaluate_as};
use crate::function::{Emitter, Local, Scope, Value};
use crate::syntax::*;
use crate::{Result, fail};

pub fn block<'s>(e: &mut Emitter<'s>, statements: &'s Block<'s>) -> Result<bool> {
    let (outer, mut goes_on) = (e.locals.len(), true);
    for Located(line, one) in statements {
        goes_on &= statement(e, *line, one)?;
    }
    e.locals.truncate(outer);
    Ok(goes_on)
}

fn statement<'s>(e: &mut Emitter<'s>, line: u32, statement: &'s Statement<'s>) -> Result<bool> {
    match statement {
        Statement::Declare { name, is_variable, ty, value } => {
            ty.iter().try_for_each(|ty| e.program.check(line, ty))?;
            let mut value = if let Some(ty) = ty { evaluate_as(e, value, ty)? } else { evaluate(e, value)? };
            if *is_variable {
                let address = e.variable(name, &value.ty);
                e.line(format!("store {value}, ptr {address}"));
                value.ir = address;
            }
            e.locals.push(Local { name, value, is_variable: *is_variable });
        }
        Statement::Assign(place, value) => {
            // The address may be inside an object that moves while the value is computed. Landfall moves it too.
            let (address, ty) = expression::place(e, place)?;
            let value = evaluate_as(e, value, &ty)?;
            e.line(format!("store {value}, {address}"));
        }
        Statement::Evaluate(value) => _ = expression::perform(e, value)?,
        Statement::If(condition, then, otherwise) => {
            let (condition, [other, done]) =
                (evaluate_as(e, condition, &Type::Bool)?, ["else", "done"].map(|it| e.fresh(it)));
            e.require(&condition.ir, &other);
            let goes_on = block(e, then)?;
            e.end(format!("br label {done}"), &other);
            return Ok(last_arm(e, otherwise, &done)? || goes_on);
        }
        Statement::IfLet(value, then, otherwise) => {
            let (object, [other, done]) =
                (evaluate_as(e, value, &Type::Optional("Object"))?, ["else", "done"].map(|it| e.fresh(it)));
            let is_there = e.compute(format!("icmp ne {object}, null"));
            e.require(&is_there, &other);
            let goes_on = arm(e, line, &object, then, &other)?;
            e.end(format!("br label {done}"), &other);
            return Ok(last_arm(e, otherwise, &done)? || goes_on);
        }
        Statement::While(condition, body) => {
            let [test, done] = ["while", "done"].map(|it| e.fresh(it));
            e.end(format!("br label {test}"), &test);
            let condition = evaluate_as(e, condition, &Type::Bool)?;
            e.require(&condition.ir, &done);
            block(e, body)?;
            e.end(format!("br label {test}"), &done);
        }
        Statement::Return(value) => return leave(e, line, value).map(|()| false),
        Statement::Throw(value) => {
            let object = evaluate_as(e, value, &Type::Object("Object"))?;
            throw(e, &object);
            return Ok(false);
        }
        Statement::Try(body, arms) => return attempt(e, line, body, arms),
        Statement::Print(words, numbers) => {
            let format = e.string(&format!("{}{}\n", words.replace('%', "%%"), " %d".repeat(numbers.len())));
            let numbers = numbers.iter().map(|number| Ok(format!(", {}", evaluate_as(e, number, &Type::Int)?)));
            let numbers: String = numbers.collect::<Result<_>>()?;
            e.line(format!("call i32 (ptr, ...) @printf(ptr {format}{numbers})"));
        }
    }
    Ok(true)
}

fn last_arm<'s>(e: &mut Emitter<'s>, body: &'s Block<'s>, done: &str) -> Result<bool> {
    let goes_on = block(e, body)?;
    e.end(format!("br label {done}"), done);
    Ok(goes_on)
}

/// Runs an arm if the object is of its class. Only after the test does the object get that type, so the optimizer may
/// load its fields anywhere in the arm, and nowhere else.
fn arm<'s>(e: &mut Emitter<'s>, line: u32, object: &Value, arm: &'s Arm<'s>, otherwise: &str) -> Result<bool> {
    let ancestor = class_table(e, object, e.program.class(line, arm.class)?.ancestry.len() - 1);
    let matches = e.compute(format!("icmp eq ptr {ancestor}, @class.{}", arm.class));
    e.require(&matches, otherwise);
    let value = e.known_as(&Type::Object(arm.class), &object.ir);
    e.locals.push(Local { name: arm.name, value, is_variable: false });
    let goes_on = block(e, &arm.body)?;
    e.locals.pop();
    Ok(goes_on)
}

fn leave<'s>(e: &mut Emitter<'s>, line: u32, value: &'s Option<Operand<'s>>) -> Result<()> {
    let result = match value {
        Some(value) => evaluate_as(e, value, e.result)?.to_string(),
        None if *e.result == Type::Void => "void".into(),
        None => return fail(line, format!("this must return {}", e.result)),
    };
    for _ in 0..e.scopes.iter().filter(|scope| scope.is_handler).count() {
        e.line(e.program.target.exceptions.end_catch);
    }
    let next = e.fresh("dead");
    e.end(format!("ret {result}"), &next);
    Ok(())
}

fn throw(e: &mut Emitter, object: &Value) {
    e.line(format!("store {object}, ptr @thrown"));
    e.call(&Type::Void, "@raise", &[]);
    let next = e.fresh("dead");
    e.end("unreachable", &next);
}

/// `try`, in landing-pad form on every target. For Windows, Landfall finds the handlers and makes funclets of them.
fn attempt<'s>(e: &mut Emitter<'s>, line: u32, body: &'s Block<'s>, arms: &'s [Arm<'s>]) -> Result<bool> {
    let (system, done) = (e.program.target.exceptions, e.fresh("done"));
    open_scope(e, false);
    let mut goes_on = block(e, body)?;
    close_scope(e, &format!("br label {done}"));

    let landed = e.compute("load { ptr, i32 }, ptr %exception");
    let exception = e.compute(format!("extractvalue {{ ptr, i32 }} {landed}, 0"));
    e.line(system.begin_catch.replace("EXCEPTION", &exception));
    let object = e.typed(&Type::Object("Object"), "load ptr addrspace(1), ptr @thrown");
    open_scope(e, true);
    for handler in arms {
        let next = e.fresh("next");
        goes_on |= arm(e, line, &object, handler, &next)?;
        e.line(system.end_catch);
        e.end(format!("br label {done}"), &next);
    }
    throw(e, &object);
    close_scope(e, "unreachable");

    // An exception that leaves a handler ends it.
    e.line(system.end_catch);
    let onwards = match e.scopes.last() {
        Some(outer) => format!("br label {}", outer.unwinding),
        None => format!("resume {{ ptr, i32 }} {}", e.compute("load { ptr, i32 }, ptr %exception")),
    };
    e.end(onwards, &done);
    Ok(goes_on)
}

fn open_scope(e: &mut Emitter, is_handler: bool) {
    let [pad, unwinding] = ["pad", "unwinding"].map(|it| e.fresh(it));
    e.scopes.push(Scope { is_handler, pad, unwinding });
}

/// Ends the block and the scope, emits its landing pad, and begins the block that an exception leaves it by.
fn close_scope(e: &mut Emitter, terminator: &str) {
    let clause = if e.scopes.iter().any(|scope| !scope.is_handler) { "catch ptr null" } else { "cleanup" };
    let Scope { pad, unwinding, .. } = e.scopes.pop().expect("it is open");
    e.end(terminator, &pad);
    let landed = e.compute(format!("landingpad {{ ptr, i32 }} {clause}"));
    e.line(format!("store {{ ptr, i32 }} {landed}, ptr %exception"));
    e.end(format!("br label {unwinding}"), &unwinding);
}
