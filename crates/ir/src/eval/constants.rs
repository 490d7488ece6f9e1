//! Between a module's constants and [`Datum`]s, and reading a constant as memory.

use num_bigint::BigUint;

use super::{Bits, Datum};
use crate::*;

/// The most scalars in a constant that folding takes apart or builds, so that each fold costs constant time.
const MAX_SCALARS: u64 = 256;

pub(super) fn is_small(types: &Types, ty: Type) -> bool {
    fn scalars(types: &Types, ty: Type) -> u64 {
        match types.composite(ty) {
            Some(Composite::Array { element, length }) => scalars(types, *element).saturating_mul(*length),
            Some(Composite::Struct { fields, .. }) => fields
                .iter()
                .fold(1, |sum, &field| if sum > MAX_SCALARS { sum } else { sum.saturating_add(scalars(types, field)) }),
            _ if ty.is_scalable() || !ty.scalar().is_scalar() => u64::MAX,
            _ => u64::from(ty.lanes()) * u64::from(types.bits(ty.scalar()).div_ceil(64)),
        }
    }
    ty.word_bits().is_some() || scalars(types, ty) <= MAX_SCALARS
}

impl Datum {
    /// Takes a constant apart. `other` gives the parts that are not plain data: addresses and expressions.
    pub fn of_constant<E>(
        m: &Module,
        value: Value,
        other: &mut dyn FnMut(Value) -> std::result::Result<Datum, E>,
    ) -> std::result::Result<Datum, E> {
        if let Some(word) = m.as_int(value) {
            return Ok(Datum::Int(word));
        }
        let ty = m.constant_type(value);
        Ok(match m.constant_kind(value) {
            Some(ConstantKind::WideInt(wide)) => Datum::from_big(ty, wide.clone()),
            Some(ConstantKind::Float(bits)) => Datum::Float(*bits),
            Some(ConstantKind::Zero) => Datum::zero(&m.types, ty),
            Some(ConstantKind::Undef) => Datum::filled(&m.types, ty, &Datum::Undef),
            Some(ConstantKind::Poison) => Datum::filled(&m.types, ty, &Datum::POISON),
            Some(ConstantKind::Bytes(bytes)) => bytes.iter().map(|&byte| Datum::Int(byte.into())).collect(),
            Some(ConstantKind::Aggregate(members)) => {
                return members.iter().map(|&member| Datum::of_constant(m, member, other)).collect();
            }
            _ => other(value)?,
        })
    }

    /// A constant that refines this. `None` for a pointer that is neither null nor symbolic.
    pub fn to_constant(&self, m: &Module, ty: Type) -> Option<Value> {
        Some(match self {
            Datum::Int(word) => m.int(ty, *word),
            Datum::Wide(wide) => m.big_int(ty, wide),
            Datum::Float(bits) => m.float(ty, *bits),
            Datum::Pointer(pointer) => (pointer.address == 0).then(|| m.zero(ty))?,
            Datum::Poison(_) => m.poison(ty),
            Datum::Undef => m.undef(ty),
            Datum::Partial(bits) => Datum::from_big(ty, bits.value.clone()).to_constant(m, ty)?,
            Datum::Symbolic(value) => *value,
            Datum::Members(members) => {
                let member = |(member, index): (&Datum, u64)| member.to_constant(m, m.types.member(ty, index)?);
                m.aggregate(ty, &members.iter().zip(0..).map(member).collect::<Option<Vec<_>>>()?)
            }
        })
    }
}

/// `None` if a whole vector or aggregate is an expression.
pub(super) fn symbolic(m: &Module, value: Value) -> Option<Datum> {
    let mut other = |part| if m.constant_type(part).is_scalar() { Ok(Datum::Symbolic(part)) } else { Err(()) };
    Datum::of_constant(m, value, &mut other).ok()
}

/// What a load of type `ty` gives, `offset` bytes into memory that holds `initializer`.
///
/// It reads across members, and padding reads as zero. `None` if it reaches past the end, or takes part of an address.
pub fn load(m: &Module, initializer: Value, offset: u64, ty: Type) -> Option<Value> {
    let types = &m.types;
    let size = types.store_size(ty);
    if ty.is_scalable() || offset.checked_add(size)? > types.size(m.constant_type(initializer)) {
        return None;
    }
    let (mut value, mut offset) = (initializer, offset);
    loop {
        let outer = m.constant_type(value);
        match m.constant_kind(value) {
            _ if outer == ty && offset == 0 => return Some(value),
            Some(ConstantKind::Zero) => return Some(m.zero(ty)),
            Some(kind @ (ConstantKind::Undef | ConstantKind::Poison)) => return Some(m.constant(ty, kind.clone())),
            _ => {}
        }
        let Some((index, start)) = member_at(types, outer, offset) else { break };
        let member = m.member(value, index)?;
        if offset - start + size > types.store_size(m.constant_type(member)) {
            break;
        }
        (value, offset) = (member, offset - start);
    }
    if !is_small(types, ty) {
        return None;
    }
    if ty.is_aggregate() || (ty.is_vector() && ty.scalar().is_pointer()) {
        let member = |index| load(m, value, offset + member_start(types, ty, index), types.member(ty, index)?);
        return Some(m.aggregate(ty, &(0..types.member_count(ty)).map(member).collect::<Option<Vec<_>>>()?));
    }
    let mut bytes = vec![0; size as usize];
    copy_bytes(m, value, offset, &mut bytes)?;
    Bits { value: BigUint::from_bytes_le(&bytes), ..Bits::default() }.read(types, ty).to_constant(m, ty)
}

/// A vector's lanes are packed, whatever their type's alignment.
fn member_start(types: &Types, ty: Type, index: u64) -> u64 {
    if ty.is_vector() { index * types.store_size(ty.scalar()) } else { types.member_offset(ty, index) }
}

/// The last member that starts at or before `offset`, and its start. `None` unless members start on whole bytes.
fn member_at(types: &Types, ty: Type, offset: u64) -> Option<(u64, u64)> {
    let index = match ty.kind() {
        TypeKind::Struct => types.field_offsets(ty).partition_point(|&start| start <= offset).checked_sub(1)? as u64,
        TypeKind::Vector if !types.bits(ty.scalar()).is_multiple_of(8) => return None,
        TypeKind::Array | TypeKind::Vector => {
            offset.checked_div(member_start(types, ty, 1))?.min(types.member_count(ty).checked_sub(1)?)
        }
        _ => return None,
    };
    Some((index, member_start(types, ty, index)))
}

/// Copies what `value` holds from `offset` on into `out`, which starts as zeroes.
fn copy_bytes(m: &Module, value: Value, offset: u64, out: &mut [u8]) -> Option<()> {
    let (types, ty) = (&m.types, m.constant_type(value));
    let mut copy = |bytes: &[u8]| bytes.iter().skip(offset as usize).zip(&mut *out).for_each(|(from, to)| *to = *from);
    match m.constant_kind(value) {
        _ if offset >= types.store_size(ty) => {}
        Some(ConstantKind::Zero | ConstantKind::Undef | ConstantKind::Poison) => {}
        Some(ConstantKind::Bytes(bytes)) => copy(bytes),
        Some(ConstantKind::Aggregate(members)) if ty.is_aggregate() => {
            let end = offset + out.len() as u64;
            let indices = member_at(types, ty, offset)?.0..members.len() as u64;
            let starts = indices.map(|index| (members[index as usize], types.member_offset(ty, index)));
            for (member, start) in starts.take_while(|&(_, start)| start < end) {
                copy_bytes(m, member, offset.saturating_sub(start), &mut out[start.saturating_sub(offset) as usize..])?;
            }
        }
        _ if !is_small(types, ty) => return None,
        _ => copy(&Bits::of(types, ty, &symbolic(m, value)?)?.value.to_bytes_le()),
    }
    Some(())
}
