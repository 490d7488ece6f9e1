//! How values lie in memory.
//!
//! A pointer keeps its provenance only if it is read back whole, as a pointer. Reading its bytes as a number is a
//! `ptrtoint`, and reading a number's bytes as a pointer is an `inttoptr`.

use landfall_ir::eval::{Bits, Datum, Pointer};
use landfall_ir::{Place, Type, TypeKind, Types};
use num_bigint::BigUint;

use super::provenance::from_integer;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Byte {
    /// `undef` is a mask, and `value` is zero under it.
    Data {
        value: u8,
        undef: u8,
    },
    Pointer {
        value: u8,
        provenance: u32,
    },
    Poison(Place),
}

impl Byte {
    pub const UNDEF: Byte = Byte::Data { value: 0, undef: 0xff };

    #[inline]
    pub const fn known(value: u8) -> Byte {
        Byte::Data { value, undef: 0 }
    }

    #[inline]
    pub fn value(self) -> Option<u8> {
        match self {
            Byte::Data { value, undef: 0 } | Byte::Pointer { value, .. } => Some(value),
            _ => None,
        }
    }
}

/// Each member's type and bytes, for a type whose members start on whole bytes.
fn members(types: &Types, ty: Type) -> Option<impl Iterator<Item = (Type, std::ops::Range<usize>)>> {
    let has_members = ty.is_aggregate() || (ty.is_vector() && types.bits(ty.scalar()).is_multiple_of(8));
    has_members.then(|| {
        (0..types.member_count(ty)).filter_map(move |index| {
            let member = types.member(ty, index)?;
            let size = types.store_size(member);
            let start = if ty.is_vector() { index * size } else { types.member_offset(ty, index) };
            Some((member, start as usize..(start + size) as usize))
        })
    })
}

/// Writes a value over `out`, which has its store size. Padding is left alone.
pub fn encode(types: &Types, ty: Type, datum: &Datum, out: &mut [Byte]) {
    let mut fill = |bits: u128, byte: &dyn Fn(u8) -> Byte| {
        out.iter_mut().zip(bits.to_le_bytes()).for_each(|(out, value)| *out = byte(value));
    };
    match *datum {
        Datum::Int(word) => fill(word.into(), &Byte::known),
        Datum::Float(bits) => fill(bits, &Byte::known),
        Datum::Pointer(Pointer { address, provenance }) => {
            fill(address.into(), &|value| Byte::Pointer { value, provenance });
        }
        Datum::Poison(place) => out.fill(Byte::Poison(place)),
        _ => match members(types, ty) {
            Some(members) => {
                members.zip(datum.members()).for_each(|((ty, range), datum)| encode(types, ty, datum, &mut out[range]));
            }
            None => {
                let bits = Bits::of(types, ty, datum).unwrap_or_default();
                let [value, undef, poison] = [&bits.value, &bits.undef, &bits.poison].map(BigUint::to_bytes_le);
                for (position, out) in out.iter_mut().enumerate() {
                    let [value, undef, poison] = [&value, &undef, &poison].map(|all| *all.get(position).unwrap_or(&0));
                    *out = if poison == 0 { Byte::Data { value, undef } } else { Byte::Poison(bits.place) };
                }
            }
        },
    }
}

/// Reads a value from bytes of its store size. `expose` is told of each pointer that loses its provenance.
pub fn decode(types: &Types, ty: Type, bytes: &[Byte], expose: &mut impl FnMut(u32)) -> Datum {
    if let Some(members) = members(types, ty) {
        return members.map(|(ty, range)| decode(types, ty, &bytes[range], expose)).collect();
    }
    let provenance_of =
        |byte: &Byte| if let Byte::Pointer { provenance, .. } = *byte { Some(provenance) } else { None };
    let whole = provenance_of(&bytes[0])
        .filter(|&first| ty.is_pointer() && bytes.iter().all(|byte| provenance_of(byte) == Some(first)));
    if whole.is_none() {
        bytes.iter().filter_map(provenance_of).for_each(expose);
    }
    let known = bytes.iter().rev().try_fold(0u128, |high, byte| Some(high << 8 | u128::from(byte.value()?)));
    match (ty.kind(), known) {
        (TypeKind::Int(bits @ ..=64), Some(known)) => Datum::int(bits, known as u64),
        (TypeKind::Float(_), Some(known)) => Datum::Float(known),
        (TypeKind::Pointer(_), Some(known)) => {
            let address = known as u64;
            Datum::Pointer(whole.map_or(from_integer(address), |provenance| Pointer { address, provenance }))
        }
        _ => bits_of(bytes).read(types, ty),
    }
}

fn bits_of(bytes: &[Byte]) -> Bits {
    let mut place = Place::NOWHERE;
    let mut planes = [0, 1, 2].map(|_| Vec::with_capacity(bytes.len()));
    for &byte in bytes {
        let parts = match byte {
            Byte::Data { value, undef } => [value, undef, 0],
            Byte::Pointer { value, .. } => [value, 0, 0],
            Byte::Poison(origin) => {
                place = origin;
                [0, 0, 0xff]
            }
        };
        planes.iter_mut().zip(parts).for_each(|(plane, part)| plane.push(part));
    }
    let [value, undef, poison] = planes.map(|plane| BigUint::from_bytes_le(&plane));
    Bits { value, undef, poison, place }
}
