//! Calls, and debug records, which were calls up to LLVM 18.

use landfall_ir::*;

use super::attributes::{function_attrs, value_attrs};
use super::body::{Body, attachments};
use super::constants::{global_value, undeclared};
use super::lexer::Symbol;
use super::parser::Parser;
use super::signature::convention;
use super::types::{address_space, any_type, check_result, ellipsis, parameter_type, value_type};
use super::{metadata, operators};

/// What follows `call`, `invoke` or `callbr`.
#[inline(never)]
pub fn call(b: &mut Body, mut op: Op, mut flags: Flags) -> Result<InstData> {
    let (p, shape) = (&mut b.p, &mut b.buffers.shape);
    let mut space = 0;
    (shape.conv, shape.result) = (CallConv::C, Attrs::EMPTY);
    if !matches!([p.peek(), p.peek_at(1)], [b'v', b'o'] | [b'p', b't'] | [b'i', b'0'..=b'9']) {
        flags |= operators::flags(p, op);
        shape.conv = convention(p)?;
        shape.result = value_attrs(p)?;
        space = address_space(p)?;
    }
    let place = p.place();
    shape.stated = if p.looking_at("void @") && p.keyword("void") { Type::VOID } else { any_type(p)? };
    let result = match p.m.types.composite(shape.stated) {
        Some(Composite::Function(function)) => function.result,
        _ => check_result(p, shape.stated, place).map(|()| shape.stated)?,
    };

    let (callee, role) = callee(b, Type::pointer(space), op)?;
    match role {
        Role::Intrinsic(intrinsic) if op == Op::Call => op = Op::Intrinsic(intrinsic),
        Role::Debug(kind) if op == Op::Call => return debug_call(b, kind, place),
        _ => {}
    }
    arguments(b, flags)?;
    b.buffers.shape.function = function_attrs(&mut b.p)?;
    bundles(b)?;
    b.buffers.shape.intrinsic = !op.is_call();
    let signature = b.buffers.shape.intern(&mut b.p, place)?;
    match op {
        Op::Intrinsic(intrinsic) => b.p.outdated |= upgrade::is_outdated_call(intrinsic, b.buffers.shape.params.len()),
        _ => b.buffers.operands.push(callee),
    }
    if op.is_terminator() {
        b.p.expect_keyword("to")?;
        b.successor()?;
        if op == Op::Invoke {
            b.p.expect_keyword("unwind")?;
            b.successor()?;
        } else {
            b.list(*b"[]", Body::successor)?;
        }
    }
    Ok(InstData::new(op, result).with_flags(flags).with_signature(signature))
}

/// The value is of no use if the role makes the call into something else.
#[inline]
fn callee(b: &mut Body, ty: Type, op: Op) -> Result<(Value, Role)> {
    let (place, p) = (b.p.place(), &mut b.p);
    if p.peek() != b'@' {
        return Ok((if p.keyword("asm") { inline_asm(p)? } else { b.value(ty)? }, Role::Ordinary));
    }
    let symbol = p.symbol(b'@')?;
    match (p.symbols.globals.get(&symbol), &symbol) {
        (Some((global, Role::Ordinary)), _) => Ok((global_value(p, global, ty, place)?, Role::Ordinary)),
        (Some((_, role)), _) if op == Op::Call => Ok((Value::NONE, role)),
        (_, Symbol::Name(name)) if name.starts_with(b"llvm.") => {
            let name_id = p.m.name(name);
            let declared = p.m.find_global(name_id).map(Value::from);
            Ok((declared.unwrap_or_else(|| p.m.constant(ty, ConstantKind::Symbol(name_id))), Role::of(name)))
        }
        (Some((global, role)), _) => Ok((global_value(p, global, ty, place)?, role)),
        (None, _) => Err(undeclared(&symbol, place)),
    }
}

fn inline_asm(p: &mut Parser) -> Result<Value> {
    let [side_effects, align_stack, intel_dialect, unwinds] =
        ["sideeffect", "alignstack", "inteldialect", "unwind"].map(|keyword| p.keyword(keyword));
    let text = p.string()?.into();
    p.expect(b',')?;
    let asm = InlineAsm { text, constraints: p.string()?.into(), side_effects, align_stack, intel_dialect, unwinds };
    Ok(p.m.constant(Type::PTR, ConstantKind::InlineAsm(Box::new(asm))))
}

#[inline]
fn arguments(b: &mut Body, flags: Flags) -> Result<()> {
    b.buffers.shape.params.clear();
    b.list(*b"()", |b| {
        if flags.contains(Flags::MUSTTAIL) && ellipsis(&mut b.p)? {
            return Ok(());
        }
        let ty = parameter_type(&mut b.p)?;
        if ty == Type::METADATA {
            let operand = metadata::operand(&mut b.p)?;
            b.buffers.shape.params.push((ty, Attrs::EMPTY));
            b.buffers.operands.push(b.p.m.constant(ty, ConstantKind::Metadata(operand)));
            return Ok(());
        }
        b.buffers.shape.params.push((ty, value_attrs(&mut b.p)?));
        b.operand(ty)
    })
}

#[inline]
fn bundles(b: &mut Body) -> Result<()> {
    b.buffers.shape.bundles.clear();
    if b.p.peek() != b'[' {
        return Ok(());
    }
    b.list(*b"[]", |b| {
        let (tag, before) = (b.p.string()?, b.buffers.operands.len());
        b.list(*b"()", |b| match parameter_type(&mut b.p)? {
            Type::METADATA => {
                let operand = ConstantKind::Metadata(metadata::operand(&mut b.p)?);
                b.buffers.operands.push(b.p.m.constant(Type::METADATA, operand));
                Ok(())
            }
            ty => b.operand(ty),
        })?;
        b.buffers.shape.bundles.push((b.p.word(&tag), (b.buffers.operands.len() - before) as u32));
        Ok(())
    })
}

/// `#dbg_value(...)` and its kin.
pub fn debug_record(b: &mut Body) -> Result<()> {
    let place = b.p.place();
    b.p.step(1);
    let kind = b.p.expect_one_of("a kind of debug record, such as `dbg_value`", RecordKind::from_keyword)?;
    let mut operands = Vec::with_capacity(kind.operand_count());
    b.list(*b"()", |b| record_operand(b).map(|operand| operands.push(operand)))?;
    add_record(b, kind, operands, place)
}

/// What follows the callee in `call void @llvm.dbg.value(...)` and its kin.
fn debug_call(b: &mut Body, kind: Option<RecordKind>, place: Place) -> Result<InstData> {
    let mut operands = Vec::with_capacity(kind.map_or(0, RecordKind::operand_count));
    b.list(*b"()", |b| {
        b.p.expect_keyword("metadata")?;
        record_operand(b).map(|operand| operands.push(operand))
    })?;
    function_attrs(&mut b.p)?;
    let mut origin = Origin::default();
    attachments(&mut b.p, &mut origin)?;
    if let (Some(kind), Some(location)) = (kind, origin.location.expand()) {
        operands.push(RecordOperand::Metadata(Metadata::Node(location)));
        add_record(b, kind, operands, place)?;
    }
    Ok(InstData::new(Op::Removed, Type::VOID))
}

fn add_record(b: &mut Body, kind: RecordKind, operands: Vec<RecordOperand>, place: Place) -> Result<()> {
    if operands.len() != kind.operand_count() {
        fail!(place, "`#{}` needs {} operands", kind.keyword(), kind.operand_count());
    }
    // The next instruction, when it has an id, puts it in.
    b.f.debug_records.push(DebugRecord { before: Inst::new(0), kind, operands });
    Ok(())
}

fn record_operand(b: &mut Body) -> Result<RecordOperand> {
    let typed_value = |b: &mut Body| value_type(&mut b.p).and_then(|ty| b.value(ty));
    if b.p.peek() != b'!' {
        return Ok(RecordOperand::Metadata(Metadata::Value(typed_value(b)?)));
    }
    if !b.p.keyword("!DIArgList") {
        return metadata::operand(&mut b.p).map(RecordOperand::Metadata);
    }
    let mut values = Vec::new();
    b.list(*b"()", |b| typed_value(b).map(|value| values.push(value)))?;
    Ok(RecordOperand::Values(values))
}
