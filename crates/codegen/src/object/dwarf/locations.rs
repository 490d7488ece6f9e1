//! Where variables are. A location holds throughout its scope, so a variable that moves has none, nor has one whose
//! expression DWARF cannot say. A debugger then calls it optimized out, and never shows a wrong value.

use gimli::write::{AttributeValue, Expression};
use landfall_x86::unwind::dwarf_register;
use landfall_x86::{FrameLayout, Reg};

use super::*;
use crate::debug::{Stored, number};

/// A `DIExpression`.
#[derive(Default, PartialEq)]
struct Steps {
    /// Each operation, with its operand or zero.
    operations: Vec<(DwOp, u64)>,
    /// The offset and the size in bits of the part of the variable that it is about.
    fragment: Option<(u64, u64)>,
}

impl Steps {
    #[allow(non_upper_case_globals, reason = "they are DWARF's names")]
    fn of(unit: &mut Unit, node: DebugNode) -> Option<Steps> {
        let (m, mut steps) = (unit.m, Steps::default());
        let mut fields = node.fields.iter().map(|field| &field.1);
        while let Some(field) = fields.next() {
            let mut operand = || fields.next().and_then(|field| number(m, field)).map(|number| number as u64);
            if matches!(field, &Field::Words(word) if m[word] == *b"DW_OP_LLVM_fragment") {
                steps.fragment = Some((operand()?, operand()?));
                continue;
            }
            let code = unit.code(field, |code| DwOp(code.try_into().ok()?).static_string())?;
            steps.operations.push(match DwOp(code.try_into().ok()?) {
                op @ (DW_OP_constu | DW_OP_consts | DW_OP_plus_uconst | DW_OP_deref_size) => (op, operand()?),
                op @ (DW_OP_deref | DW_OP_dup | DW_OP_drop | DW_OP_over | DW_OP_swap | DW_OP_stack_value) => (op, 0),
                op if op == DW_OP_push_object_address || (DW_OP_abs..=DW_OP_xor).contains(&op) => (op, 0),
                op if (DW_OP_eq..=DW_OP_ne).contains(&op) || (DW_OP_lit0..=DW_OP_lit31).contains(&op) => (op, 0),
                _ => return None,
            });
        }
        Some(steps)
    }

    #[allow(non_upper_case_globals, reason = "they are DWARF's names")]
    fn write(&self, out: &mut Expression) {
        for &(op, operand) in &self.operations {
            match op {
                DW_OP_constu => out.op_constu(operand),
                DW_OP_consts => out.op_consts(operand as i64),
                DW_OP_plus_uconst => out.op_plus_uconst(operand),
                DW_OP_deref_size => out.op_deref_size(operand as u8),
                _ => out.op(op),
            }
        }
    }
}

/// An expression that has no operand.
pub fn alone(unit: &mut Unit, node: DebugNode) -> Option<AttributeValue> {
    let mut out = Expression::new();
    Steps::of(unit, node)?.write(&mut out);
    Some(AttributeValue::Exprloc(out))
}

pub fn place_global<'a>(unit: &mut Unit<'a>, variable: DebugNode<'a>, claims: &[Claim]) {
    let Some(entry) = unit.entry(variable) else { return };
    // A constant has no storage, and its expression gives its value.
    if let [Claim { operand: None, expression, .. }] = *claims
        && let Some(steps) = DebugNode::of(unit.m, expression).and_then(|node| Steps::of(unit, node))
        && let ([(op, value), (last, _)], None) = (&steps.operations[..], steps.fragment)
        && [DW_OP_constu, DW_OP_consts].contains(op)
        && *last == DW_OP_stack_value
    {
        return unit.set(entry, DW_AT_const_value, AttributeValue::Sdata(*value as i64));
    }
    place(unit, entry, claims, None);
}

pub fn place(unit: &mut Unit, entry: Entry, claims: &[Claim], frame: Option<&FrameLayout>) {
    if let Some(location) = location(unit, claims, frame) {
        unit.set(entry, DW_AT_location, AttributeValue::Exprloc(location));
    }
}

fn location(unit: &mut Unit, claims: &[Claim], frame: Option<&FrameLayout>) -> Option<Expression> {
    let mut parts = Vec::new();
    for claim in claims {
        parts.push((Steps::of(unit, DebugNode::of(unit.m, claim.expression)?)?, claim.operand, claim.is_address));
    }
    parts.sort_by_key(|part| part.0.fragment);
    parts.dedup();
    let (mut out, mut end, is_one) = (Expression::new(), 0, parts.len() == 1);
    let piece = |out: &mut Expression, bits: u64| {
        if bits.is_multiple_of(8) { out.op_piece(bits / 8) } else { out.op_bit_piece(bits, 0) }
    };
    for (steps, operand, is_address) in parts {
        let Some((offset, bits)) = steps.fragment else {
            write_part(unit, &mut out, steps, operand.filter(|_| is_one)?, is_address, frame)?;
            return Some(out);
        };
        if offset.checked_sub(end)? > 0 {
            piece(&mut out, offset - end);
        }
        if let Some(operand) = operand {
            write_part(unit, &mut out, steps, operand, is_address, frame)?;
        }
        piece(&mut out, bits);
        end = offset.checked_add(bits)?;
    }
    (end > 0).then_some(out)
}

fn write_part(
    unit: &mut Unit,
    out: &mut Expression,
    mut steps: Steps,
    operand: Operand,
    is_address: bool,
    frame: Option<&FrameLayout>,
) -> Option<()> {
    match operand {
        Operand::Number(number) => out.op_consts(number),
        Operand::Global(global) => {
            out.op_addr(unit.address(Destination::Symbol(global.into())));
            unit.m[global].thread_local.into_iter().for_each(|_| out.op(DW_OP_form_tls_address));
        }
        Operand::Address(place) => write_address(unit, out, place, frame?),
        Operand::Loaded(place, offset) => {
            write_address(unit, out, place, frame?);
            if !is_address && offset == 0 && steps.operations.is_empty() {
                return Some(());
            }
            out.op_deref();
            add(out, offset);
        }
    }
    // A value that is loaded last of all is in memory. Any other is only computed.
    let last = steps.operations.last().map(|operation| operation.0);
    match last {
        _ if is_address || last == Some(DW_OP_stack_value) => {}
        _ if last == Some(DW_OP_deref) => _ = steps.operations.pop(),
        _ => steps.operations.push((DW_OP_stack_value, 0)),
    }
    steps.write(out);
    Some(())
}

fn add(out: &mut Expression, offset: i32) {
    if offset != 0 {
        out.op_consts(offset.into());
        out.op(DW_OP_plus);
    }
}

/// The stack pointer moves while arguments are built, so nothing is found from it. The frame base is the stack pointer
/// of the caller.
fn write_address(unit: &Unit, out: &mut Expression, place: Stored, frame: &FrameLayout) {
    let register = |reg| gimli::Register(dwarf_register(unit.mode, reg).into());
    match (place, frame.size, frame.realignment) {
        (Stored::Incoming(offset), ..) => out.op_fbreg(offset.into()),
        (Stored::Frame(place), Some(size), _) if place.base == Reg::RSP => {
            out.op_fbreg(i64::from(place.offset) - i64::from(size + unit.mode.word().bytes()));
        }
        (Stored::Frame(place), _, Some(realignment)) if place.base != Reg::RBP => {
            out.op_breg(register(Reg::RBP), -i64::from(frame.frame_offset));
            out.op_consts(-i64::from(realignment.align));
            out.op(DW_OP_and);
            add(out, place.offset);
        }
        (Stored::Frame(place), ..) => out.op_breg(register(place.base), place.offset.into()),
    }
}
