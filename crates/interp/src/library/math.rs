//! `<math.h>`, by way of the evaluator's intrinsics where there is one. `errno` is never set.

use landfall_ir::eval::{self, Datum, Operation};
use landfall_ir::*;

use super::{Arguments, Reply};
use crate::Stop;
use crate::memory::Memory;
use crate::stop::{Result, require_defined, undefined};

/// Converts a floating-point number to another format.
pub(super) fn convert(types: &Types, from: Type, to: Type, number: &Datum) -> Result<Datum> {
    let operation = Operation { op: Op::FpExt, flags: Flags::empty(), result: to, operands: [from; 2] };
    eval::evaluate(types, &operation, std::slice::from_ref(number)).map_err(|fault| Stop::of_fault(fault, "fpext"))
}

pub(super) fn to_host(types: &Types, ty: Type, number: &Datum) -> Result<f64> {
    require_defined(number, Arguments::ANY)?;
    match convert(types, ty, Type::DOUBLE, number)? {
        Datum::Float(bits) => Ok(f64::from_bits(bits as u64)),
        _ => Err(undefined!("{} is not a floating-point number", Arguments::ANY)),
    }
}

pub(super) fn call(memory: &mut Memory, name: &str, arguments: Arguments) -> Result<Option<Reply>> {
    if let "abs" | "labs" | "llabs" = name {
        return Ok(Some(Reply::int(arguments.signed(0)?.wrapping_abs())));
    }
    let Some(ty) = arguments.0.first().map(|first| first.ty).filter(|ty| ty.is_float()) else { return Ok(None) };
    for name in [Some(name), name.strip_suffix(['f', 'l'])].into_iter().flatten() {
        if let Some(result) = by_intrinsic(memory, name, ty, arguments)? {
            return Ok(Some(Reply::Return(result)));
        }
        let number = |index| arguments.get(index).and_then(|a| to_host(&memory.m.types, a.ty, &a.datum));
        let result = match name {
            "cbrt" => number(0)?.cbrt(),
            "hypot" => number(0)?.hypot(number(1)?),
            "expm1" => number(0)?.exp_m1(),
            "log1p" => number(0)?.ln_1p(),
            "asinh" => number(0)?.asinh(),
            "acosh" => number(0)?.acosh(),
            "atanh" => number(0)?.atanh(),
            _ => continue,
        };
        let result = convert(&memory.m.types, Type::DOUBLE, ty, &Datum::Float(result.to_bits().into()))?;
        return Ok(Some(Reply::Return(result)));
    }
    Ok(None)
}

fn by_intrinsic(memory: &mut Memory, name: &str, ty: Type, arguments: Arguments) -> Result<Option<Datum>> {
    use Intrinsic::*;
    let types = &memory.m.types;
    let op = match name {
        "fmod" => Op::FRem,
        "fmin" => Op::Intrinsic(MinNum),
        "fmax" => Op::Intrinsic(MaxNum),
        "scalbn" => Op::Intrinsic(LdExp),
        _ => match Intrinsic::from_name(format!("llvm.{name}").as_bytes()) {
            Some(intrinsic) if intrinsic != SinCos && intrinsic.pattern().contains("float") => Op::Intrinsic(intrinsic),
            _ => return Ok(None),
        },
    };
    // These two give their second result through a pointer.
    let second = match op {
        Op::Intrinsic(FrExp) => Some(Type::I32),
        Op::Intrinsic(ModF) => Some(ty),
        _ => None,
    };
    let result = match op {
        Op::Intrinsic(LRound | LLRound | LRint | LLRint) => Type::I64,
        _ => second.map_or(ty, |second| types.structure(&[ty, second])),
    };
    let operands: Vec<_> = arguments.0.iter().map(|argument| argument.datum.clone()).collect();
    operands.iter().try_for_each(|operand| require_defined(operand, Arguments::ANY))?;
    let other = arguments.get(usize::from(matches!(op, Op::Intrinsic(LdExp | PowI | IsFpClass))))?.ty;
    let operation = Operation { op, flags: Flags::empty(), result, operands: [ty, other] };
    let result = eval::evaluate(types, &operation, &operands).map_err(|fault| Stop::of_fault(fault, name))?;
    let Some(second) = second else { return Ok(Some(result)) };
    memory.store(arguments.pointer(1)?, second, result.lane(1), Align::ONE)?;
    Ok(Some(result.lane(0).clone()))
}
