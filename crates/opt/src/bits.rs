//! Doing in registers what was done through memory. All targets are little-endian.

use landfall_ir::motion::{ObjectType, object_type};
use landfall_ir::*;

/// Whether a value can be taken apart and put together as an integer.
pub fn is_convertible(m: &Module, ty: Type) -> bool {
    !m.types.is_non_integral(ty)
        && (ty.is_scalar()
            || (ty.is_vector() && !ty.scalar().is_pointer() && m.types.bits(ty.scalar()).is_multiple_of(8)))
}

/// The integer that has the bytes of a type.
fn integer_for(m: &Module, ty: Type) -> Type {
    Type::int(m.types.store_size(ty) as u32 * 8)
}

/// What a load of `ty` gives after a store of `value`, which has as many bytes.
pub fn convert(b: &mut Builder, value: Value, ty: Type) -> Value {
    let from = b.ty(value);
    if from == ty {
        value
    } else if from.is_int() && ty.is_int() {
        b.resize(Op::ZExt, value, ty)
    } else if from.is_pointer() || (from.is_int() && from != integer_for(b.m, from)) {
        let integer = b.cast(if from.is_int() { Op::ZExt } else { Op::PtrToInt }, value, integer_for(b.m, from));
        convert(b, integer, ty)
    } else if ty.is_pointer() || ty.is_int() {
        let integer = b.cast(Op::Bitcast, value, integer_for(b.m, ty));
        b.cast(if ty.is_int() { Op::Trunc } else { Op::IntToPtr }, integer, ty)
    } else {
        b.cast(Op::Bitcast, value, ty)
    }
}

/// The vector of `ty` that has the bytes of the vector `whole`, and the lane at `offset`.
fn as_lanes(m: &Module, whole: Type, offset: u32, ty: Type) -> Option<(Type, u32)> {
    let (size, whole_size) = (m.types.store_size(ty) as u32, m.types.store_size(whole) as u32);
    let fits = whole.is_vector() && ty.is_scalar() && offset.is_multiple_of(size) && whole_size.is_multiple_of(size);
    let lane = if ty.is_float() { ty } else { integer_for(m, ty) };
    Type::try_vector(lane, whole_size / size, false).filter(|_| fits).map(|vector| (vector, offset / size))
}

/// What a load of `ty`, at `offset` bytes into a stored `value`, gives.
pub fn extract(b: &mut Builder, value: Value, offset: u32, ty: Type) -> Value {
    let (m, whole) = (b.m, b.ty(value));
    let part = if m.types.store_size(whole) == m.types.store_size(ty) {
        value
    } else if let Some((vector, lane)) = as_lanes(m, whole, offset, ty) {
        let vector = convert(b, value, vector);
        b.extract_element(vector, lane)
    } else {
        let integer = convert(b, value, integer_for(m, whole));
        let shifted = if offset == 0 { integer } else { b.binary_imm(Op::LShr, integer, i64::from(offset) * 8) };
        b.cast(Op::Trunc, shifted, integer_for(m, ty))
    };
    convert(b, part, ty)
}

/// `whole`, after a store of the smaller `part` at `offset` bytes into it. Poison in one does not spread to the other.
pub fn insert(b: &mut Builder, whole: Value, offset: u32, part: Value) -> Value {
    let (m, ty, part_type) = (b.m, b.ty(whole), b.ty(part));
    let lanes = as_lanes(m, ty, offset, part_type);
    let is_lane = lanes.is_some_and(|lanes| lanes.0 == ty);
    let [whole, part] = [whole, part].map(|value| if is_lane { value } else { b.freeze(value) });
    let result = if let Some((vector, lane)) = lanes {
        let (whole, part) = (convert(b, whole, vector), convert(b, part, vector.scalar()));
        b.insert_element(whole, part, lane)
    } else {
        let (wide, narrow) = (integer_for(m, ty), integer_for(m, part_type));
        let (whole, part) = (convert(b, whole, wide), convert(b, part, narrow));
        let [mask, part] = [m.signed_int(narrow, -1), part].map(|value| {
            let extended = b.cast(Op::ZExt, value, wide);
            b.flagged(Op::Shl, Flags::NUW, extended, m.int(wide, u64::from(offset) * 8))
        });
        let hole = b.not(mask);
        let rest = b.binary(Op::And, whole, hole);
        b.flagged(Op::Or, Flags::DISJOINT, rest, part)
    };
    convert(b, result, ty)
}

/// What a load of `ty` gives after a `memset`. Unless the byte is zero, the type must be [convertible](is_convertible).
pub fn repeat_byte(b: &mut Builder, byte: Value, ty: Type) -> Value {
    if b.m.is_zero(byte) {
        return b.m.zero(ty);
    }
    let integer = integer_for(b.m, ty);
    let extended = b.cast(Op::ZExt, byte, integer);
    let ones = b.binary_imm(Op::UDiv, b.m.signed_int(integer, -1), 255);
    let repeated = if integer == Type::I8 { byte } else { b.binary(Op::Mul, extended, ones) };
    convert(b, repeated, ty)
}

/// A `memcpy`, a `memmove` or a `memset` of a known length. For the last, `from` is the byte.
pub fn transfer(b: &mut Builder, kind: Intrinsic, to: (Value, Align), from: (Value, Align), length: u64) {
    let m = b.m;
    let aligned =
        |align: Align| m.attrs(&AttrSet { align: (align > Align::ONE).then_some(align), ..AttrSet::default() });
    let signature = SignatureData { params: vec![aligned(to.1), aligned(from.1)], ..SignatureData::new(Type::VOID) };
    let data = InstData::new(Op::Intrinsic(kind), Type::VOID).with_signature(m.signature(&signature));
    b.insert(data, &[to.0, from.0, m.int(Type::int(m.target.word_bits()), length), Value::FALSE]);
}

/// The object type that the users of `inst` would no longer know of if they used `value` in its place.
#[inline]
pub fn lost_type<'a>(m: &'a Module, f: &Function, inst: Inst, value: Value) -> Option<&'a ObjectType> {
    object_type(m, f, inst.into()).filter(|ty| object_type(m, f, value).is_none_or(|kept| kept.name != ty.name))
}

/// Replaces a load by the value that it would give. An object's type belongs to the value, so it stays on a copy.
#[inline]
pub fn forward(m: &Module, f: &mut Function, load: Inst, value: Value) {
    let Some(ty) = lost_type(m, f, load, value) else { return f.replace(load, value) };
    let copy = InstData::new(Op::Gep, f[load].ty).with_element_type(Type::I8).with_attachments(ty.attachments(m));
    f.rewrite(load, copy, &[value, m.zero(m.types.index_type(f[load].ty))]);
}
