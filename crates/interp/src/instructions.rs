//! The instructions that touch memory.

use landfall_ir::eval::{self, Datum, Operation};
use landfall_ir::*;

use crate::frame::Frame;
use crate::image::{Image, check_type};
use crate::memory::{Kind, Memory};
use crate::stop::{Result, require_defined, require_pointer, require_word};
use crate::{Stop, varargs};

/// Runs the frame's instruction on its operands. There is one thread, so an atomic access is an ordinary one.
pub fn access(image: &Image, memory: &mut Memory, frame: &mut Frame, operands: &[Datum]) -> Result<Datum> {
    let (m, f, inst) = (memory.m, frame.f, frame.inst);
    let data = &f[inst];
    if let Op::Alloca(align) = data.op {
        let count = require_word(&operands[0], "the count of an `alloca`")?;
        let kind = if image.bodies[&f.id].dormant.contains(&inst.into()) { Kind::Dormant } else { Kind::Stack };
        // An argument area begins where the stack pointer is.
        let word = Align::new(memory.word).filter(|_| data.flags.contains(Flags::INALLOCA)).unwrap_or_default();
        let pointer = memory.allocate_array(kind, data.element_type(), count, align.max(word))?;
        if f.is_static_alloca(m, inst) {
            frame.locals.push(pointer);
        } else {
            frame.scopes.open(vec![Some(pointer)]);
        }
        return Ok(Datum::Pointer(pointer));
    }
    let pointer = require_pointer(&operands[0], "the address of an access")?;
    check_type(&m.types, data.ty)?;
    if data.op == Op::VaArg {
        return varargs::next(memory, pointer, data.ty);
    }
    let align = data.access().align;
    let ty = if data.op == Op::Load { data.ty } else { f.ty(m, f.arg(inst, 1)) };
    let datum = if data.op == Op::Store {
        memory.store(pointer, ty, &operands[1], align)?;
        operands[1].clone()
    } else {
        memory.load(pointer, ty, align)?
    };
    if f.fact(m, inst, Fact::InvariantGroup).is_some() {
        memory.check_group(pointer, &datum)?;
    }
    match data.op {
        Op::Load if f.fact(m, inst, Fact::InvariantLoad).is_some() => {
            memory.set_invariant(pointer, m.types.store_size(ty), Some("!invariant.load"));
        }
        Op::AtomicRmw(op) => memory.store(pointer, ty, &combine(&m.types, op, ty, &datum, &operands[1])?, align)?,
        Op::CmpXchg => {
            [&datum, &operands[1]]
                .into_iter()
                .try_for_each(|a| require_defined(a, "a value that `cmpxchg` compares"))?;
            let is_equal = datum.to_big() == operands[1].to_big();
            if is_equal {
                memory.store(pointer, ty, &operands[2], align)?;
            }
            return Ok([datum, is_equal.into()].into_iter().collect());
        }
        _ => {}
    }
    Ok(datum)
}

/// What an `atomicrmw` leaves in memory.
fn combine(types: &Types, op: RmwOp, ty: Type, old: &Datum, operand: &Datum) -> Result<Datum> {
    let run = |op, first, result, operands: &[&Datum]| {
        let operands: Vec<_> = operands.iter().copied().cloned().collect();
        let operation = Operation { op, flags: Flags::empty(), result, operands: [first, ty] };
        eval::evaluate(types, &operation, &operands).map_err(|fault| Stop::of_fault(fault, "atomicrmw"))
    };
    let binary = |op, a: &Datum, b: &Datum| run(op, ty, ty, &[a, b]);
    let simple = |op| binary(op, old, operand);
    let intrinsic = |intrinsic| simple(Op::Intrinsic(intrinsic));
    let choose = |predicate, a: &Datum, b: &Datum, if_true: &Datum, if_false: &Datum| {
        run(Op::Select, Type::I1, ty, &[&run(Op::ICmp(predicate), ty, Type::I1, &[a, b])?, if_true, if_false])
    };
    let [zero, one] = [0, 1].map(|word| Datum::int(types.bits(ty), word));
    match op {
        RmwOp::Xchg => Ok(operand.clone()),
        RmwOp::Add => simple(Op::Add),
        RmwOp::Sub => simple(Op::Sub),
        RmwOp::And => simple(Op::And),
        RmwOp::Nand => binary(Op::Xor, &simple(Op::And)?, &binary(Op::Sub, &zero, &one)?),
        RmwOp::Or => simple(Op::Or),
        RmwOp::Xor => simple(Op::Xor),
        RmwOp::Max => intrinsic(Intrinsic::SMax),
        RmwOp::Min => intrinsic(Intrinsic::SMin),
        RmwOp::UMax => intrinsic(Intrinsic::UMax),
        RmwOp::UMin => intrinsic(Intrinsic::UMin),
        RmwOp::FAdd => simple(Op::FAdd),
        RmwOp::FSub => simple(Op::FSub),
        RmwOp::FMax => intrinsic(Intrinsic::MaxNum),
        RmwOp::FMin => intrinsic(Intrinsic::MinNum),
        RmwOp::FMaximum => intrinsic(Intrinsic::Maximum),
        RmwOp::FMinimum => intrinsic(Intrinsic::Minimum),
        RmwOp::UIncWrap => choose(IntPredicate::Uge, old, operand, &zero, &binary(Op::Add, old, &one)?),
        RmwOp::UDecWrap => {
            let less = binary(Op::Sub, old, &one)?;
            choose(IntPredicate::Uge, &less, operand, operand, &less)
        }
        RmwOp::USubCond => choose(IntPredicate::Uge, old, operand, &simple(Op::Sub)?, old),
        RmwOp::USubSat => intrinsic(Intrinsic::USubSat),
    }
}
