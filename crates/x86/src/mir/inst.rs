//! One instruction: a fixed-size record with at most one result and three register inputs.

use super::{Address, Anchor, Class, Encoding, Op, Reg, Segment, Shape, Slot, Traits};

/// The size of an integer operation. Other operations ignore it, but for those that move to or from a general register.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Debug)]
pub enum Size {
    B8,
    B16,
    B32,
    B64,
}

impl Size {
    pub const fn bytes(self) -> u32 {
        1 << self as u32
    }

    pub const fn bits(self) -> u32 {
        8 * self.bytes()
    }
}

/// A condition on the flags, in encoding order.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Cond {
    Overflow,
    NoOverflow,
    Below,
    AboveOrEqual,
    Equal,
    NotEqual,
    BelowOrEqual,
    Above,
    Sign,
    NoSign,
    Parity,
    NoParity,
    Less,
    GreaterOrEqual,
    LessOrEqual,
    Greater,
    /// Ordered and equal, after a floating-point comparison. Only a branch takes this or its negation.
    EqualAndNoParity,
    NotEqualOrParity,
}

impl Cond {
    #[rustfmt::skip]
    pub const ALL: [Cond; 18] = {
        use Cond::*;
        [
            Overflow, NoOverflow, Below, AboveOrEqual, Equal, NotEqual, BelowOrEqual, Above, Sign, NoSign, Parity,
            NoParity, Less, GreaterOrEqual, LessOrEqual, Greater, EqualAndNoParity, NotEqualOrParity,
        ]
    };

    pub const fn negated(self) -> Cond {
        Cond::ALL[self as usize ^ 1]
    }

    /// The condition that means the same once the operands of an integer comparison are exchanged.
    pub const fn swapped(self) -> Cond {
        match self {
            Cond::Below => Cond::Above,
            Cond::Above => Cond::Below,
            Cond::BelowOrEqual => Cond::AboveOrEqual,
            Cond::AboveOrEqual => Cond::BelowOrEqual,
            Cond::Less => Cond::Greater,
            Cond::Greater => Cond::Less,
            Cond::LessOrEqual => Cond::GreaterOrEqual,
            Cond::GreaterOrEqual => Cond::LessOrEqual,
            other => other,
        }
    }
}

/// The last operand of an instruction. An immediate is sign-extended to the size of the operation.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Operand {
    Reg(Reg),
    Imm(i32),
    Mem(Address),
}

impl From<Reg> for Operand {
    fn from(reg: Reg) -> Operand {
        Operand::Reg(reg)
    }
}

impl From<i32> for Operand {
    fn from(value: i32) -> Operand {
        Operand::Imm(value)
    }
}

impl From<Address> for Operand {
    fn from(address: Address) -> Operand {
        Operand::Mem(address)
    }
}

/// Which fields of an instruction are its operands.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Form {
    /// `dst = a op b`
    Reg,
    /// `dst = a op imm`
    Imm,
    /// `dst = a op [address]`
    Mem,
    /// `[address] op= a`
    MemReg,
    /// `[address] op= imm`
    MemImm,
}

bitflags::bitflags! {
    #[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
    pub struct Marks: u8 {
        const LOCKED = 1;
        const INVARIANT = 2;
        /// The allocator added it.
        const ADDED = 4;
        /// The allocator exchanged its operands.
        const COMMUTED = 8;
    }
}

/// An instruction. Fields that its [`Shape`] and [`Form`] do not use are `NONE` or zero.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Inst {
    pub op: Op,
    pub size: Size,
    pub form: Form,
    pub cond: Cond,
    pub marks: Marks,
    pub(crate) shift: u8,
    pub(crate) segment: Segment,
    pub dst: Reg,
    /// `a`; then `b` or the address's base; then the address's index.
    pub uses: [Reg; 3],
    pub(crate) anchor: Anchor,
    /// Also the upper half of a `MovWide`'s immediate.
    pub(crate) displacement: i32,
    pub imm: i32,
    /// The selector's number for a source location, or zero. It never affects the code.
    pub tag: u32,
}

impl Inst {
    /// An instruction without operands.
    #[inline]
    pub const fn new(op: Op, size: Size) -> Inst {
        Inst {
            op,
            size,
            form: Form::Reg,
            cond: Cond::Overflow,
            marks: Marks::empty(),
            shift: 0,
            segment: Segment::Default,
            dst: Reg::NONE,
            uses: [Reg::NONE; 3],
            anchor: Anchor::None,
            displacement: 0,
            imm: 0,
            tag: 0,
        }
    }

    /// `dst = op`, for [`Shape::Define`].
    #[inline]
    pub const fn define(op: Op, size: Size, dst: Reg) -> Inst {
        Inst { dst, ..Inst::new(op, size) }
    }

    /// `dst = op source`, for [`Shape::Unary`] and [`Shape::Modify`].
    #[inline]
    pub fn unary(op: Op, size: Size, dst: Reg, source: impl Into<Operand>) -> Inst {
        match source.into() {
            Operand::Reg(a) if op.info().shape == Shape::Modify => Inst::binary(op, size, dst, a, Reg::NONE),
            source => Inst::binary(op, size, dst, Reg::NONE, source),
        }
    }

    /// `dst = a op source`, for [`Shape::Binary`].
    #[inline]
    pub fn binary(op: Op, size: Size, dst: Reg, a: Reg, source: impl Into<Operand>) -> Inst {
        let inst = Inst { dst, uses: [a, Reg::NONE, Reg::NONE], ..Inst::new(op, size) };
        match source.into() {
            Operand::Reg(b) => Inst { uses: [a, b, Reg::NONE], ..inst },
            Operand::Imm(imm) => Inst { form: Form::Imm, imm, ..inst },
            Operand::Mem(address) => inst.with_address(Form::Mem, address),
        }
    }

    /// `flags = a op source`, for [`Shape::Compare`].
    #[inline]
    pub fn compare(op: Op, size: Size, a: Reg, source: impl Into<Operand>) -> Inst {
        Inst::binary(op, size, Reg::NONE, a, source)
    }

    /// `op source`, for [`Shape::Consume`].
    #[inline]
    pub fn consume(op: Op, size: Size, source: impl Into<Operand>) -> Inst {
        Inst::binary(op, size, Reg::NONE, Reg::NONE, source)
    }

    /// `op [address], source`: a store, an update in place, or a comparison with memory on the left. `source` is a
    /// register or an immediate; give 0 where there is none (`Neg`, `Not`, `Set`).
    #[inline]
    pub fn memory(op: Op, size: Size, address: Address, source: impl Into<Operand>) -> Inst {
        match source.into() {
            Operand::Reg(a) => Inst::compare(op, size, a, Reg::NONE).with_address(Form::MemReg, address),
            Operand::Imm(imm) => Inst::new(op, size).with_imm(imm).with_address(Form::MemImm, address),
            Operand::Mem(_) => unreachable!("x86 has one memory operand"),
        }
    }

    /// `dst = source`, within one bank. The allocator tries to make it vanish.
    #[inline]
    pub fn copy(dst: Reg, source: Reg) -> Inst {
        Inst::binary(Op::Copy, Size::B32, dst, Reg::NONE, source)
    }

    /// `dst = value`, by the shortest instruction that leaves the flags alone.
    #[inline]
    pub fn constant(size: Size, dst: Reg, value: i64) -> Inst {
        if size != Size::B64 || u32::try_from(value).is_ok() {
            Inst::unary(Op::Mov, Size::B32, dst, value as i32)
        } else if let Ok(value) = i32::try_from(value) {
            Inst::unary(Op::Mov, Size::B64, dst, value)
        } else {
            Inst { displacement: (value >> 32) as i32, ..Inst::unary(Op::MovWide, Size::B64, dst, value as i32) }
        }
    }

    /// Loads a whole register of this class.
    #[inline]
    pub(crate) fn load(class: Class, dst: Reg, slot: Slot) -> Inst {
        Inst::binary(Inst::transfer(class), class.size(), dst, Reg::NONE, Address::slot(slot))
    }

    #[inline]
    pub(crate) fn store(class: Class, slot: Slot, source: Reg) -> Inst {
        Inst::memory(Inst::transfer(class), class.size(), Address::slot(slot), source)
    }

    const fn transfer(class: Class) -> Op {
        match class {
            Class::Gpr32 | Class::Gpr64 => Op::Mov,
            Class::Xmm32 => Op::Movss,
            Class::Xmm64 => Op::Movsd,
            Class::Xmm128 => Op::Movups,
        }
    }

    /// Whether it gives the same result anywhere in the function, and leaves the flags alone.
    #[inline(always)]
    pub(crate) fn is_constant(&self) -> bool {
        self.uses == [Reg::NONE; 3]
            && match self.op {
                Op::Lea => !matches!(self.anchor, Anchor::Outgoing | Anchor::DepthZero),
                Op::MovWide | Op::Zero | Op::Ones | Op::Undefined => true,
                Op::Mov if self.form == Form::Imm => true,
                _ => self.marks.contains(Marks::INVARIANT) && !self.op.has(Traits::WRITES_FLAGS),
            }
    }

    /// The immediate that stands for this constant in an operation of the given size.
    pub(crate) fn immediate_at(&self, size: Size) -> Option<i32> {
        let fits = size != Size::B64 || self.size == Size::B64 || self.imm >= 0;
        (self.op == Op::Mov && self.form == Form::Imm && fits).then_some(self.imm)
    }

    /// How many bytes it reads if its source is in memory, or `None` if a register's slot cannot serve as that.
    pub fn source_bytes(&self) -> Option<u32> {
        self.op.has(Traits::MEM).then(|| match self.op.info().encoding {
            Encoding::Extend(_, bytes)
            | Encoding::Sse(_, _, bytes)
            | Encoding::SseMove(_, _, _, bytes)
            | Encoding::ToGpr(_, _, bytes) => bytes.into(),
            Encoding::SseShift(..) => 16,
            _ => self.size.bytes(),
        })
    }

    /// Exchanges `a` and `b`.
    pub(crate) fn commute(&mut self) {
        self.uses.swap(0, 1);
        self.marks.toggle(Marks::COMMUTED);
        if self.op == Op::Cmov {
            self.cond = self.cond.negated();
        }
    }

    /// Adds the immediate of an operation that always has one, such as `Pshufd` or `ImulImm`.
    #[inline]
    pub const fn with_imm(self, imm: i32) -> Inst {
        Inst { imm, ..self }
    }

    /// Adds the condition of a `Set` or `Cmov`.
    #[inline]
    pub const fn with_cond(self, cond: Cond) -> Inst {
        Inst { cond, ..self }
    }

    /// Adds the `lock` prefix.
    pub const fn locked(self) -> Inst {
        Inst { marks: self.marks.union(Marks::LOCKED), ..self }
    }

    /// Says that this load gives the same value anywhere in the function: a constant, a GOT entry, or an incoming
    /// argument that nothing overwrites.
    pub const fn invariant(self) -> Inst {
        Inst { marks: self.marks.union(Marks::INVARIANT), ..self }
    }

    #[inline]
    pub(crate) const fn with_address(self, form: Form, address: Address) -> Inst {
        let Address { anchor, base, index, displacement, shift, segment } = address;
        Inst { form, uses: [self.uses[0], base, index], anchor, displacement, shift, segment, ..self }
    }

    #[inline]
    pub const fn has_address(&self) -> bool {
        !matches!(self.form, Form::Reg | Form::Imm)
    }

    /// The memory operand of an instruction that has one.
    #[inline]
    pub const fn address(&self) -> Address {
        let Inst { anchor, displacement, shift, segment, uses: [_, base, index], .. } = *self;
        Address { anchor, base, index, displacement, shift, segment }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn an_instruction_stays_small() {
        assert_eq!(size_of::<super::Inst>(), 44);
    }
}
