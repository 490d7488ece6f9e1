//! Ids: of values, and of the instructions, blocks and globals that they refer to.

use std::fmt;

use cranelift_entity::entity_impl;

use crate::Type;

/// An instruction or a parameter of a function.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Inst(u32);
entity_impl!(Inst, "v");

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Block(u32);
entity_impl!(Block, "b");

/// A function, variable, alias or ifunc. Globals are numbered in the order of the source.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Global(u32);
entity_impl!(Global, "g");

/// An interned string of bytes.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct Name(pub(crate) u32);

/// An interned [`Constant`](crate::Constant).
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct ConstantId(pub(crate) u32);

/// An operand. Equal constants are equal values.
///
/// A small integer of a common width is held in the value itself, so making or testing one needs no table.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Value(pub(crate) u32);

const GLOBAL: u32 = 1 << 29;
const CONSTANT: u32 = 2 << 29;
const SMALL: u32 = 4 << 29;
const SMALL_BITS: u32 = 28;
const SMALL_TYPES: [Type; 8] = [Type::I1, Type::I8, Type::I16, Type::I32, Type::I64, Type::I64, Type::I64, Type::I64];

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum ValueKind {
    Inst(Inst),
    Global(Global),
    /// An integer, sign-extended. Other integers are a `Constant`.
    SmallInt(Type, i64),
    Constant(ConstantId),
}

impl Value {
    pub const FALSE: Value = Value(SMALL);
    pub const TRUE: Value = Value(SMALL | ((1 << SMALL_BITS) - 1));
    /// `ptr null`, which every module interns first.
    pub const NULL: Value = Value(CONSTANT);
    /// Not a value: it fills tables, and operands that are about to be set.
    pub const NONE: Value = Value(SMALL - 1);

    #[inline]
    pub const fn bool(truth: bool) -> Value {
        if truth { Value::TRUE } else { Value::FALSE }
    }

    /// `value` is sign-extended from the width of `ty`.
    #[inline]
    pub(crate) fn small_int(ty: Type, value: i64) -> Option<Value> {
        let code = match ty {
            Type::I1 => 0,
            Type::I8 => 1,
            Type::I16 => 2,
            Type::I32 => 3,
            Type::I64 => 4,
            _ => return None,
        };
        let fits = sign_extend(value as u64, SMALL_BITS) == value;
        fits.then_some(Value(SMALL | code << SMALL_BITS | value as u32 & ((1 << SMALL_BITS) - 1)))
    }

    #[inline]
    pub fn kind(self) -> ValueKind {
        match self.0 {
            0..GLOBAL => ValueKind::Inst(Inst(self.0)),
            GLOBAL..CONSTANT => ValueKind::Global(Global(self.0 - GLOBAL)),
            CONSTANT..SMALL => ValueKind::Constant(ConstantId(self.0 - CONSTANT)),
            _ => ValueKind::SmallInt(
                SMALL_TYPES[(self.0 >> SMALL_BITS & 7) as usize],
                sign_extend(self.0.into(), SMALL_BITS),
            ),
        }
    }

    #[inline]
    pub const fn inst(self) -> Option<Inst> {
        if self.0 < GLOBAL { Some(Inst(self.0)) } else { None }
    }

    #[inline]
    pub const fn global(self) -> Option<Global> {
        if self.0 >= GLOBAL && self.0 < CONSTANT { Some(Global(self.0 - GLOBAL)) } else { None }
    }

    /// Anything but an instruction or a parameter, so the address of a global too.
    #[inline]
    pub const fn is_constant(self) -> bool {
        self.0 >= GLOBAL
    }
}

impl Default for Value {
    fn default() -> Value {
        Value::NONE
    }
}

impl From<Inst> for Value {
    #[inline]
    fn from(inst: Inst) -> Value {
        Value(inst.0)
    }
}

impl From<Global> for Value {
    #[inline]
    fn from(global: Global) -> Value {
        Value(GLOBAL | global.0)
    }
}

impl From<ConstantId> for Value {
    #[inline]
    fn from(constant: ConstantId) -> Value {
        Value(CONSTANT | constant.0)
    }
}

impl fmt::Debug for Value {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self.kind() {
            _ if *self == Value::NONE => out.write_str("none"),
            ValueKind::Inst(inst) => inst.fmt(out),
            ValueKind::Global(global) => global.fmt(out),
            ValueKind::SmallInt(ty, value) => write!(out, "{ty:?} {value}"),
            ValueKind::Constant(constant) => write!(out, "c{}", constant.0),
        }
    }
}

/// A word with its low `bits` bits set, for 1 to 64 bits.
#[inline]
pub const fn low_mask(bits: u32) -> u64 {
    u64::MAX >> (64 - bits)
}

/// The low `bits` bits of `word` as a signed number, for 1 to 64 bits.
#[inline]
pub const fn sign_extend(word: u64, bits: u32) -> i64 {
    (word << (64 - bits)) as i64 >> (64 - bits)
}
