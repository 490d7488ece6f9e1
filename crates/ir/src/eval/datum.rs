//! Values as a program holds them while it runs.

use std::rc::Rc;

use num_bigint::{BigInt, BigUint};

use crate::*;

/// A value, without its type. Only a scalar is poison or undefined: a vector or an aggregate is always `Members`.
#[derive(Clone, PartialEq, Eq, Debug)]
pub enum Datum {
    /// An integer of at most 64 bits, zero-extended.
    Int(u64),
    /// An integer of more than 64 bits.
    Wide(Rc<BigUint>),
    /// The bits of a floating-point number.
    Float(u128),
    Pointer(Pointer),
    /// With the place that made it, if whoever evaluates keeps track.
    Poison(Place),
    /// Every bit is `undef`.
    Undef,
    /// Some bits are `undef` and some are not, as in a word that holds one initialized bit-field.
    Partial(Rc<Bits>),
    Members(Rc<[Datum]>),
    /// A constant that only the linker can work out. It can be moved about, but nothing can be computed from it.
    Symbolic(Value),
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Pointer {
    pub address: u64,
    /// What the pointer may access, by the interpreter's numbering. Zero is nothing.
    pub provenance: u32,
}

impl Pointer {
    pub const NULL: Pointer = Pointer { address: 0, provenance: 0 };
}

impl From<bool> for Datum {
    #[inline]
    fn from(truth: bool) -> Datum {
        Datum::Int(truth.into())
    }
}

impl FromIterator<Datum> for Datum {
    fn from_iter<I: IntoIterator<Item = Datum>>(members: I) -> Datum {
        Datum::Members(members.into_iter().collect())
    }
}

impl Datum {
    pub const POISON: Datum = Datum::Poison(Place::NOWHERE);

    /// An integer of `bits` bits, from a word that is truncated or zero-extended.
    #[inline]
    pub fn int(bits: u32, word: u64) -> Datum {
        if bits <= 64 { Datum::Int(word & low_mask(bits)) } else { Datum::Wide(Rc::new(word.into())) }
    }

    /// An integer of `bits` bits, from a number that wraps.
    pub fn wrapped(bits: u32, number: &BigInt) -> Datum {
        Datum::from_big(Type::int(bits), (number & BigInt::from(ones(bits))).into_parts().1)
    }

    /// The scalar with these bits, which fit its type. A pointer has no provenance.
    pub fn from_big(ty: Type, bits: BigUint) -> Datum {
        let low = |bits: BigUint| u128::try_from(bits).expect("bits that fit their type");
        match ty.kind() {
            TypeKind::Int(65..) => Datum::Wide(Rc::new(bits)),
            TypeKind::Float(_) => Datum::Float(low(bits)),
            TypeKind::Pointer(_) => Datum::Pointer(Pointer { address: low(bits) as u64, provenance: 0 }),
            _ => Datum::Int(low(bits) as u64),
        }
    }

    /// The value of any type whose bits are all zero.
    pub fn zero(types: &Types, ty: Type) -> Datum {
        Datum::build(types, ty, &|ty| Datum::from_big(ty, BigUint::ZERO))
    }

    /// The value of any type whose scalars are all `scalar`.
    pub fn filled(types: &Types, ty: Type, scalar: &Datum) -> Datum {
        Datum::build(types, ty, &|_| scalar.clone())
    }

    fn build(types: &Types, ty: Type, scalar: &dyn Fn(Type) -> Datum) -> Datum {
        if !ty.is_vector() && !ty.is_aggregate() {
            return scalar(ty);
        }
        let members = (0..types.member_count(ty)).filter_map(|index| types.member(ty, index));
        members.map(|member| Datum::build(types, member, scalar)).collect()
    }

    /// Whether this is a scalar with a definite value.
    #[inline]
    pub fn is_known_scalar(&self) -> bool {
        matches!(self, Datum::Int(_) | Datum::Wide(_) | Datum::Float(_) | Datum::Pointer(_))
    }

    /// The bits of a scalar. Those that are not known are zero.
    pub fn to_big(&self) -> BigUint {
        match self {
            Datum::Wide(wide) => (**wide).clone(),
            Datum::Float(bits) => (*bits).into(),
            Datum::Partial(bits) => bits.value.clone(),
            _ => self.word().into(),
        }
    }

    /// An integer of `bits` bits as a signed number.
    pub fn to_signed(&self, bits: u32) -> BigInt {
        let number = BigInt::from(self.to_big());
        if number.bit((bits - 1).into()) { number - (BigInt::from(1) << bits) } else { number }
    }

    /// An integer as an index or a count, which saturates; or an address.
    #[inline]
    pub fn word(&self) -> u64 {
        match self {
            Datum::Int(word) | Datum::Pointer(Pointer { address: word, .. }) => *word,
            Datum::Wide(wide) => u64::try_from(&**wide).unwrap_or(u64::MAX),
            _ => 0,
        }
    }

    /// Empty for a scalar.
    #[inline]
    pub fn members(&self) -> &[Datum] {
        if let Datum::Members(members) = self { members } else { &[] }
    }

    /// A lane of a vector. A scalar is in every lane.
    #[inline]
    pub fn lane(&self, lane: usize) -> &Datum {
        if let Datum::Members(lanes) = self { &lanes[lane] } else { self }
    }

    pub(super) fn at(&self, index: &Datum) -> &Datum {
        &self.members()[index.word() as usize]
    }

    pub(super) fn with_member(&self, position: usize, member: Datum) -> Datum {
        let mut members = self.members().to_vec();
        members[position] = member;
        Datum::Members(members.into())
    }

    /// The first scalar, at any depth, that `test` accepts.
    pub fn find_scalar(&self, test: &impl Fn(&Datum) -> bool) -> Option<&Datum> {
        match self {
            Datum::Members(members) => members.iter().find_map(|member| member.find_scalar(test)),
            _ => test(self).then_some(self),
        }
    }

    /// Replaces each scalar, at any depth. `change` is told its type.
    pub fn map_scalars(&self, types: &Types, ty: Type, change: &mut dyn FnMut(Type, &Datum) -> Datum) -> Datum {
        let Datum::Members(members) = self else { return change(ty, self) };
        let member_types = (0..).map_while(|index| types.member(ty, index));
        members.iter().zip(member_types).map(|(member, ty)| member.map_scalars(types, ty, change)).collect()
    }
}

/// The number with its low `bits` bits set.
pub(super) fn ones(bits: u32) -> BigUint {
    (BigUint::from(1u8) << bits) - 1u8
}

/// A scalar or a vector as a string of bits, with the first lane lowest. `value` is zero where either mask is set.
#[derive(Clone, PartialEq, Eq, Debug, Default)]
pub struct Bits {
    pub value: BigUint,
    pub undef: BigUint,
    pub poison: BigUint,
    /// The place that made some of the poison.
    pub place: Place,
}

impl Bits {
    /// `None` if a lane is symbolic.
    pub fn of(types: &Types, ty: Type, datum: &Datum) -> Option<Bits> {
        let width = types.bits(ty.scalar());
        let mut bits = Bits::default();
        for lane in 0..ty.lanes() {
            let (scalar, shift) = (datum.lane(lane as usize), lane * width);
            bits.value |= scalar.to_big() << shift;
            match scalar {
                Datum::Symbolic(_) => return None,
                Datum::Undef => bits.undef |= ones(width) << shift,
                Datum::Partial(partial) => bits.undef |= &partial.undef << shift,
                Datum::Poison(place) => {
                    bits.poison |= ones(width) << shift;
                    bits.place = *place;
                }
                _ => {}
            }
        }
        Some(bits)
    }

    /// The low bits as a scalar or a vector. One bit of poison spoils its whole lane.
    pub fn read(&self, types: &Types, ty: Type) -> Datum {
        let width = types.bits(ty.scalar());
        let mask = ones(width);
        let lane = |lane: u32| {
            let [value, undef, poison] =
                [&self.value, &self.undef, &self.poison].map(|all| all >> (lane * width) & &mask);
            if poison != BigUint::ZERO {
                Datum::Poison(self.place)
            } else if undef == BigUint::ZERO {
                Datum::from_big(ty.scalar(), value)
            } else if undef == mask {
                Datum::Undef
            } else {
                Datum::Partial(Rc::new(Bits { value: (value | &undef) ^ &undef, undef, ..Bits::default() }))
            }
        };
        if ty.is_vector() { (0..ty.lanes()).map(lane).collect() } else { lane(0) }
    }
}
