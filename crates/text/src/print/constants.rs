//! Constants.

use landfall_ir::*;
use num_bigint::{BigInt, BigUint};

use super::writer::{Print, Quoted, Spelled, Writer, put, structure};
use crate::float::widen;

/// A constant after its type.
pub struct Typed(pub Value);

impl Print for Typed {
    fn print(self, w: &mut Writer) {
        put!(w, w.m.constant_type(self.0), " ");
        constant(w, self.0);
    }
}

pub fn constant(w: &mut Writer, value: Value) {
    let m = w.m;
    let Constant { ty, kind } = match value.kind() {
        ValueKind::SmallInt(Type::I1, bit) => return put!(w, if bit == 0 { "false" } else { "true" }),
        ValueKind::SmallInt(_, number) => return put!(w, number),
        ValueKind::Global(global) => return put!(w, global),
        ValueKind::Constant(id) => &m[id],
        ValueKind::Inst(inst) => panic!("{inst} is not a constant"),
    };
    match kind {
        ConstantKind::Zero if ty.is_pointer() => put!(w, "null"),
        ConstantKind::Zero if *ty == Type::TOKEN => put!(w, "none"),
        ConstantKind::Zero => put!(w, "zeroinitializer"),
        ConstantKind::Undef => put!(w, "undef"),
        ConstantKind::Poison => put!(w, "poison"),
        ConstantKind::Int(_) => put!(w, m.as_signed(value)),
        ConstantKind::WideInt(wide) => put!(w, format_args!("{}", signed(wide, m.types.bits(*ty)))),
        ConstantKind::Float(bits) => float(w, ty.float_kind().expect("a floating-point type"), *bits),
        ConstantKind::Bytes(bytes) => put!(w, "c", Quoted(bytes)),
        ConstantKind::Splat(lane) => put!(w, "splat (", Typed(*lane), ")"),
        ConstantKind::Aggregate(members) => aggregate(w, value, *ty, members),
        ConstantKind::Expression(parts) => expression(w, *ty, parts),
        ConstantKind::BlockAddress { function, label } => {
            let label = w.survey.labels.get(&(*function, *label)).unwrap_or(label);
            put!(w, "blockaddress(", *function, ", %", *label, ")");
        }
        ConstantKind::DsoLocalEquivalent(global) => put!(w, "dso_local_equivalent ", *global),
        ConstantKind::NoCfi(global) => put!(w, "no_cfi ", *global),
        ConstantKind::Symbol(name) => put!(w, "@", Spelled(&m[*name])),
        ConstantKind::AddressOf(_) => put!(w, "@", w.survey.copies.number(value)),
        ConstantKind::InlineAsm(asm) => {
            put!(w, "asm ", asm.side_effects.then_some("sideeffect "), asm.align_stack.then_some("alignstack "));
            put!(w, asm.intel_dialect.then_some("inteldialect "), asm.unwinds.then_some("unwind "));
            put!(w, Quoted(&asm.text), ", ", Quoted(&asm.constraints));
        }
        ConstantKind::Metadata(metadata) => put!(w, *metadata),
    }
}

fn signed(wide: &BigUint, bits: u32) -> BigInt {
    let unsigned = BigInt::from(wide.clone());
    if wide.bit(u64::from(bits - 1)) { unsigned - (BigInt::from(1) << bits) } else { unsigned }
}

fn float(w: &mut Writer, kind: FloatKind, bits: u128) {
    let double = match kind {
        FloatKind::Half => return put!(w, format_args!("0xH{bits:04X}")),
        FloatKind::BFloat => return put!(w, format_args!("0xR{bits:04X}")),
        FloatKind::X86Fp80 => return put!(w, format_args!("0xK{bits:020X}")),
        FloatKind::Fp128 => return put!(w, format_args!("0xL{:032X}", bits.rotate_left(64))),
        FloatKind::PpcFp128 => return put!(w, format_args!("0xM{:032X}", bits.rotate_left(64))),
        FloatKind::Float => widen(bits as u32),
        FloatKind::Double => f64::from_bits(bits as u64),
    };
    let decimal = format!("{double:.6e}");
    match decimal.split_once('e').filter(|_| decimal.parse() == Ok(double)) {
        Some((digits, exponent)) => {
            let exponent: i32 = exponent.parse().expect("an exponent is a number");
            put!(w, format_args!("{digits}e{exponent:+03}"));
        }
        None => put!(w, format_args!("0x{:X}", double.to_bits())),
    }
}

fn aggregate(w: &mut Writer, value: Value, ty: Type, members: &[Value]) {
    let member = |w: &mut Writer, &member: &Value| put!(w, Typed(member));
    let is_number = |lane: &Value| w.m.as_big_int(*lane).is_some() || w.m.as_float(*lane).is_some();
    if let Some(Composite::Struct { packed, .. }) = w.m.types.composite(ty) {
        structure(w, members, *packed, member);
    } else if let Some(lane) = w.m.as_splat(value).filter(is_number) {
        put!(w, "splat (", Typed(lane), ")");
    } else {
        let [open, close] = if ty.is_vector() { ["<", ">"] } else { ["[", "]"] };
        put!(w, open);
        w.list(members, member);
        put!(w, close);
    }
}

fn expression(w: &mut Writer, ty: Type, expression: &Expression) {
    let op = expression.op;
    put!(w, op.mnemonic());
    // Of the casts, an expression has no flags.
    w.flags(op, if op.is_cast() { Flags::empty() } else { expression.flags });
    predicate(w, op);
    if let Some((start, end)) = expression.in_range {
        put!(w, " inrange(", start, ", ", end, ")");
    }
    put!(w, " (", (op == Op::Gep).then_some((expression.source, ", ")));
    w.list(&expression.operands, |w, &operand| put!(w, Typed(operand)));
    put!(w, op.is_cast().then_some((" to ", ty)), ")");
}

/// The predicate of a comparison, after a space.
pub fn predicate(w: &mut Writer, op: Op) {
    match op {
        Op::ICmp(predicate) => put!(w, " ", predicate.keyword()),
        Op::FCmp(predicate) => put!(w, " ", predicate.keyword()),
        _ => {}
    }
}
