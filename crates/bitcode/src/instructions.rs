//! The records of instructions.
//!
//! Each function leaves operands and blocks in the body's buffers, in the order that [`Op`] gives. It checks only what
//! it needs to work out the type of the result; the verifier checks the rest.

use landfall_ir::*;

use crate::body::Body;
use crate::calls::call;
use crate::codes::{self, function};
use crate::fields::Fields;

/// An [`Op::Removed`] is a call that became a debug record.
#[inline]
pub fn instruction(b: &mut Body, code: u64, fields: &mut Fields) -> Result<InstData> {
    let types = &b.module.tables.types;
    let (op, ty) = match code {
        function::LOAD | function::ATOMIC_LOAD => {
            b.typed_operand(fields)?;
            return access(b, InstData::new(Op::Load, types.value(fields)?), code == function::ATOMIC_LOAD, fields);
        }
        function::STORE | function::ATOMIC_STORE => {
            b.typed_operand(fields)?;
            b.typed_operand(fields)?;
            return access(b, InstData::new(Op::Store, Type::VOID), code == function::ATOMIC_STORE, fields);
        }
        function::CALL => return call(b, Op::Call, fields),
        function::INVOKE => return call(b, Op::Invoke, fields),
        function::CALL_BRANCH => return call(b, Op::CallBr, fields),
        function::GEP => return gep(b, fields),
        function::ALLOCA => return alloca(b, fields),
        function::FENCE | function::ATOMIC_RMW | function::COMPARE_EXCHANGE => return atomic(b, code, fields),
        function::LANDING_PAD => return landing_pad(b, fields),
        function::BINARY => {
            let ty = pair(b, fields)?;
            (codes::binary(fields, ty)?, ty)
        }
        function::COMPARE => {
            let ty = pair(b, fields)?.with_scalar(Type::I1);
            (codes::comparison(fields)?, ty)
        }
        function::CAST => {
            b.typed_operand(fields)?;
            let ty = types.value(fields)?;
            (codes::cast(fields)?, ty)
        }
        function::UNARY => (Op::FNeg, b.typed_operand(fields).and_then(|ty| fields.number().map(|_| ty))?),
        function::FREEZE => (Op::Freeze, b.typed_operand(fields)?),
        function::SELECT => {
            let ty = pair(b, fields)?;
            b.typed_operand(fields)?;
            b.buffers.operands.rotate_right(1);
            (Op::Select, ty)
        }
        function::PHI => (Op::Phi, phi(b, fields)?),
        function::EXTRACT_VALUE => aggregate_access(b, Op::ExtractValue, fields)?,
        function::INSERT_VALUE => aggregate_access(b, Op::InsertValue, fields)?,
        function::EXTRACT_ELEMENT => vector_access(b, Op::ExtractElement, fields)?,
        function::INSERT_ELEMENT => vector_access(b, Op::InsertElement, fields)?,
        function::SHUFFLE => vector_access(b, Op::ShuffleVector, fields)?,
        function::VA_ARG => {
            b.operand(types.value(fields)?, fields)?;
            (Op::VaArg, types.value(fields)?)
        }
        function::CATCH_PAD => funclet_pad(b, Op::CatchPad, fields)?,
        function::CLEANUP_PAD => funclet_pad(b, Op::CleanupPad, fields)?,
        function::CATCH_SWITCH => return catch_switch(b, fields),
        _ => (terminator(b, code, fields)?, Type::VOID),
    };
    Ok(InstData::new(op, ty).with_flags(codes::flags(op, fields.optional())))
}

/// Two operands that share a type.
fn pair(b: &mut Body, fields: &mut Fields) -> Result<Type> {
    let ty = b.typed_operand(fields)?;
    b.operand(ty, fields).map(|()| ty)
}

fn flag(is_set: u64, flag: Flags) -> Flags {
    if is_set != 0 { flag } else { Flags::empty() }
}

fn phi(b: &mut Body, fields: &mut Fields) -> Result<Type> {
    let ty = b.module.tables.types.value(fields)?;
    while fields.rest().len() >= 2 {
        let id = b.values.next_id().wrapping_sub(fields.signed()? as u32);
        b.operand_with_id(id, ty, fields)?;
        b.block(fields)?;
    }
    Ok(ty)
}

fn gep(b: &mut Body, fields: &mut Fields) -> Result<InstData> {
    let (flags, source) = (codes::flags(Op::Gep, fields.number()?), b.module.tables.types.any(fields)?);
    let mut ty = b.typed_operand(fields)?;
    while !fields.is_empty() {
        ty = ty.indexed_by(b.typed_operand(fields)?).map_err(|rule| fields.corrupt(rule))?;
    }
    Ok(InstData::new(Op::Gep, ty).with_flags(flags).with_element_type(source))
}

fn aggregate_access(b: &mut Body, op: Op, fields: &mut Fields) -> Result<(Op, Type)> {
    let whole = b.typed_operand(fields)?;
    if op == Op::InsertValue {
        b.typed_operand(fields)?;
    }
    let mut part = whole;
    while !fields.is_empty() {
        let index = fields.narrow()?;
        part =
            b.m.types.aggregate_member(part, index).ok_or_else(|| fields.corrupt("an aggregate has no such member"))?;
        b.buffers.operands.push(b.m.int(Type::I32, index.into()));
    }
    Ok((op, if op == Op::InsertValue { whole } else { part }))
}

fn vector_access(b: &mut Body, op: Op, fields: &mut Fields) -> Result<(Op, Type)> {
    let vector = b.typed_operand(fields)?;
    match op {
        _ if !vector.is_vector() => return Err(fields.corrupt(format_args!("`{}` has no vector", op.mnemonic()))),
        Op::InsertElement => b.operand(vector.scalar(), fields)?,
        Op::ShuffleVector => b.operand(vector, fields)?,
        _ => {}
    }
    let last = b.typed_operand(fields)?;
    Ok(match op {
        Op::ExtractElement => (op, vector.scalar()),
        Op::InsertElement => (op, vector),
        _ => (op, last.with_scalar(vector.scalar())),
    })
}

fn alloca(b: &mut Body, fields: &mut Fields) -> Result<InstData> {
    let types = &b.module.tables.types;
    let (element, count_type) = (types.value(fields)?, types.value(fields)?);
    b.operand_with_id(fields.narrow()?, count_type, fields)?;
    // Three flags lie between the two parts of the alignment.
    let (packed, space) = (fields.number()?, fields.optional());
    let align = fields.decode_alignment(packed & 31 | (packed >> 8 & 7) << 5)?;
    let flags = flag(packed & 1 << 5, Flags::INALLOCA) | flag(packed & 1 << 7, Flags::SWIFTERROR);
    let op = Op::Alloca(align.unwrap_or_else(|| b.m.types.preferred_align(element)));
    Ok(InstData::new(op, Type::pointer(fields.address_space(space)?)).with_flags(flags).with_element_type(element))
}

#[inline]
fn alignment(fields: &mut Fields) -> Result<Align> {
    fields.alignment()?.ok_or_else(|| fields.corrupt("an access has no alignment"))
}

/// What follows the operands of a load or a store.
#[inline]
fn access(b: &Body, data: InstData, is_atomic: bool, fields: &mut Fields) -> Result<InstData> {
    let (align, flags) = (alignment(fields)?, flag(fields.number()?, Flags::VOLATILE));
    let access = if is_atomic { Access { align, ..atomicity(b, fields)? } } else { Access::plain(align) };
    Ok(data.with_flags(flags).with_access(access))
}

fn ordering(fields: &mut Fields) -> Result<Ordering> {
    let ordering = fields.optional_index(&Ordering::ALL[1..], "ordering")?;
    ordering.copied().ok_or_else(|| fields.corrupt("an atomic operation has no ordering"))
}

/// An ordering and a scope.
fn atomicity(b: &Body, fields: &mut Fields) -> Result<Access> {
    let (ordering, scope) = (ordering(fields)?, *fields.index(&b.module.tables.sync_scopes, "scope")?);
    Ok(Access { ordering, scope, ..Access::plain(Align::ONE) })
}

fn atomic(b: &mut Body, code: u64, fields: &mut Fields) -> Result<InstData> {
    if code == function::FENCE {
        return Ok(InstData::new(Op::Fence, Type::VOID).with_access(atomicity(b, fields)?));
    }
    b.typed_operand(fields)?;
    let data = if code == function::ATOMIC_RMW {
        let ty = b.typed_operand(fields)?;
        InstData::new(Op::AtomicRmw(codes::atomic_update(fields)?), ty)
    } else {
        InstData::new(Op::CmpXchg, b.m.types.structure(&[pair(b, fields)?, Type::I1]))
    };
    let (mut flags, mut access) = (flag(fields.number()?, Flags::VOLATILE), atomicity(b, fields)?);
    if data.op == Op::CmpXchg {
        access.failure = ordering(fields)?;
        flags |= flag(fields.number()?, Flags::WEAK);
    }
    Ok(data.with_flags(flags).with_access(Access { align: alignment(fields)?, ..access }))
}

fn landing_pad(b: &mut Body, fields: &mut Fields) -> Result<InstData> {
    let (ty, flags) = (b.module.tables.types.value(fields)?, flag(fields.number()?, Flags::CLEANUP));
    for _ in 0..fields.number()? {
        let (is_filter, (ty, clause)) = (fields.number()? != 0, b.typed_value(fields)?);
        if is_filter != (ty.kind() == TypeKind::Array) || !clause.is_constant() {
            return Err(fields.corrupt("a clause of a landing pad is malformed"));
        }
        b.buffers.operands.push(clause);
    }
    Ok(InstData::new(Op::LandingPad, ty).with_flags(flags))
}

fn funclet_pad(b: &mut Body, op: Op, fields: &mut Fields) -> Result<(Op, Type)> {
    b.operand(Type::TOKEN, fields)?;
    (0..fields.number()?).try_for_each(|_| b.typed_operand(fields).map(drop))?;
    Ok((op, Type::TOKEN))
}

fn catch_switch(b: &mut Body, fields: &mut Fields) -> Result<InstData> {
    b.operand(Type::TOKEN, fields)?;
    (0..fields.number()?).try_for_each(|_| b.block(fields))?;
    let unwinds = optional_block(b, fields)?;
    Ok(InstData::new(Op::CatchSwitch, Type::TOKEN).with_flags(flag(unwinds.into(), Flags::UNWINDS_TO_BLOCK)))
}

fn optional_block(b: &mut Body, fields: &mut Fields) -> Result<bool> {
    if fields.is_empty() { Ok(false) } else { b.block(fields).map(|()| true) }
}

/// One that gives no value.
fn terminator(b: &mut Body, code: u64, fields: &mut Fields) -> Result<Op> {
    match code {
        function::UNREACHABLE => Ok(Op::Unreachable),
        function::RET if fields.is_empty() => Ok(Op::Ret),
        function::RET => b.typed_operand(fields).map(|_| Op::Ret),
        function::RESUME => b.typed_operand(fields).map(|_| Op::Resume),
        function::BRANCH => {
            b.block(fields)?;
            if optional_block(b, fields)? { b.operand(Type::I1, fields).map(|()| Op::Branch) } else { Ok(Op::Jump) }
        }
        function::SWITCH => {
            let ty = b.module.tables.types.value(fields)?;
            b.operand(ty, fields)?;
            b.block(fields)?;
            while !fields.is_empty() {
                b.operand_with_id(fields.narrow()?, ty, fields)?;
                b.block(fields)?;
            }
            Ok(Op::Switch)
        }
        function::INDIRECT_BRANCH => {
            b.operand(b.module.tables.types.value(fields)?, fields)?;
            while optional_block(b, fields)? {}
            Ok(Op::IndirectBr)
        }
        function::CATCH_RET => b.operand(Type::TOKEN, fields).and_then(|()| b.block(fields)).map(|()| Op::CatchRet),
        function::CLEANUP_RET => {
            b.operand(Type::TOKEN, fields).and_then(|()| optional_block(b, fields)).map(|_| Op::CleanupRet)
        }
        _ => Err(fields.corrupt(format_args!("there is no kind of instruction {code}"))),
    }
}
