//! Calls, and debug records, which were calls up to LLVM 18.

use landfall_ir::*;

use crate::attributes;
use crate::body::Body;
use crate::codes::{self, function};
use crate::fields::Fields;
use crate::metadata::Item;

/// All that decides the signature of a call that has no bundles.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct CallKey {
    attribute_list: u64,
    ty: Type,
    conv: CallConv,
    argument_count: usize,
}

pub fn call(b: &mut Body, mut op: Op, fields: &mut Fields) -> Result<InstData> {
    let (m, tables) = (b.m, &b.module.tables);
    let attribute_list = fields.number()?;
    let (conv, flags) = opening(b, op, fields)?;
    let (ty, function_type) = tables.types.function(m, fields)?;
    let callee = b.typed_value(fields)?.1;
    match callee.global().map(|global| b.module.roles[global.index()]) {
        Some(Role::Intrinsic(intrinsic)) if op == Op::Call => op = Op::Intrinsic(intrinsic),
        Some(Role::Debug(kind)) if op == Op::Call => return debug_call(b, kind, fields),
        _ => {}
    }
    for &param in &function_type.params {
        if param == Type::METADATA { metadata_operand(b, fields)? } else { b.operand(param, fields)? }
    }
    while !fields.is_empty() {
        b.typed_operand(fields)?;
    }

    let argument_count = b.buffers.operands.len();
    let key = CallKey { attribute_list, ty: if op.is_call() { ty } else { Type::VOID }, conv, argument_count };
    let signature = match b.memo.signatures.get(&key) {
        Some(&known) if b.buffers.bundles.is_empty() => known,
        _ => new_signature(b, key, fields)?,
    };
    b.buffers.operands.append(&mut b.buffers.bundle_operands);
    match op {
        Op::Intrinsic(intrinsic) => b.progress.outdated |= upgrade::is_outdated_call(intrinsic, argument_count),
        _ => b.buffers.operands.push(callee),
    }
    Ok(InstData::new(op, function_type.result).with_flags(flags).with_signature(signature))
}

/// The convention, the flags and the successors.
#[inline]
fn opening(b: &mut Body, op: Op, fields: &mut Fields) -> Result<(CallConv, Flags)> {
    const KINDS: [(u32, Flags); 3] = [(14, Flags::MUSTTAIL), (16, Flags::NOTAIL), (0, Flags::TAIL)];
    const HAS_FAST_MATH: u64 = 1 << 17;
    let bits = fields.number()?;
    if op == Op::Call {
        let kind = KINDS.into_iter().find(|kind| bits >> kind.0 & 1 != 0).map_or(Flags::empty(), |kind| kind.1);
        let fast_math = if bits & HAS_FAST_MATH != 0 { fields.number()? } else { 0 };
        return Ok((codes::convention(bits >> 1), kind | codes::flags(op, fast_math)));
    }
    b.block(fields)?;
    let (conv, other_blocks) = if op == Op::Invoke { (bits, 1) } else { (bits >> 1, fields.number()?) };
    (0..other_blocks).try_for_each(|_| b.block(fields))?;
    Ok((codes::convention(conv), Flags::empty()))
}

fn new_signature(b: &mut Body, key: CallKey, fields: &Fields) -> Result<Signature> {
    let lookup = |index| fields.entry(&b.module.tables.attribute_lists, index, "list of attributes");
    let list = key.attribute_list.checked_sub(1).map(lookup).transpose()?;
    let mut data = attributes::signature(list, key.ty, key.conv, key.argument_count);
    data.bundles.append(&mut b.buffers.bundles);
    let signature = b.m.signature(&data);
    b.memo.signatures.extend(data.bundles.is_empty().then_some((key, signature)));
    Ok(signature)
}

fn metadata_operand(b: &mut Body, fields: &mut Fields) -> Result<()> {
    let id = b.relative_id(fields)?;
    let operand = ConstantKind::Metadata(b.items.operand(fields, id.into())?);
    b.buffers.operands.push(b.m.constant(Type::METADATA, operand));
    Ok(())
}

/// A bundle of the next call.
pub fn bundle(b: &mut Body, fields: &mut Fields) -> Result<()> {
    const METADATA_FOLLOWS: u64 = 1 << 31;
    let tag = *fields.index(&b.module.tables.bundle_tags, "tag of a bundle")?;
    b.buffers.operands.clear();
    while let Some(&next) = fields.rest().first() {
        if next == METADATA_FOLLOWS {
            fields.number()?;
            metadata_operand(b, fields)?;
        } else {
            b.typed_operand(fields)?;
        }
    }
    b.buffers.bundles.push((tag, b.buffers.operands.len() as u32));
    b.buffers.bundle_operands.append(&mut b.buffers.operands);
    Ok(())
}

/// A record that belongs before the last instruction.
pub fn debug_record(b: &mut Body, code: u64, fields: &mut Fields) -> Result<()> {
    // Where each operand of the text format is in the record.
    let (kind, order): (_, &[usize]) = match code {
        function::DEBUG_LABEL => (RecordKind::Label, &[1, 0]),
        function::DEBUG_ASSIGN => (RecordKind::Assign, &[3, 1, 2, 4, 6, 5, 0]),
        function::DEBUG_DECLARE => (RecordKind::Declare, &[3, 1, 2, 0]),
        function::DEBUG_DECLARE_VALUE => (RecordKind::DeclareValue, &[3, 1, 2, 0]),
        _ => (RecordKind::Value, &[3, 1, 2, 0]),
    };
    let before = b.last_inst().ok_or_else(|| fields.corrupt("a debug record has no instruction"))?;
    let operand = |&position: &usize| {
        let mut fields = *fields;
        fields.take(position as u64)?;
        if code == function::DEBUG_SIMPLE_VALUE && position == 3 {
            return Ok(RecordOperand::Metadata(Metadata::Value(b.typed_value(&mut fields)?.1)));
        }
        record_operand(b, fields.number()?, &fields)
    };
    let operands = order.iter().map(operand).collect::<Result<_>>()?;
    b.f.debug_records.push(DebugRecord { before, kind, operands });
    b.progress.placed_records = b.f.debug_records.len();
    Ok(())
}

/// The arguments of `llvm.dbg.value` and its kin. The location, and then the next instruction, complete the record.
fn debug_call(b: &mut Body, kind: Option<RecordKind>, fields: &mut Fields) -> Result<InstData> {
    if let Some(kind) = kind {
        let operand = |_| b.relative_id(fields).and_then(|id| record_operand(b, id.into(), fields));
        let operands = (1..kind.operand_count()).map(operand).collect::<Result<_>>()?;
        b.f.debug_records.push(DebugRecord { before: Inst::new(0), kind, operands });
    }
    Ok(InstData::new(Op::Removed, Type::VOID))
}

fn record_operand(b: &mut Body, id: u64, fields: &Fields) -> Result<RecordOperand> {
    let single = |b: &mut Body, id: u64| match b.items.get(id) {
        Some(&Item::Local(ty, value)) => b.value(value, ty, fields).map(Metadata::Value),
        _ => b.items.operand(fields, id),
    };
    let Some(Item::List(ids)) = b.items.get(id).cloned() else { return single(b, id).map(RecordOperand::Metadata) };
    let value =
        |id| single(b, id)?.value().ok_or_else(|| fields.corrupt("a list of arguments holds what is not a value"));
    ids.into_iter().map(value).collect::<Result<_>>().map(RecordOperand::Values)
}
