//! Registers, physical and virtual, in one numbering.

use std::ops::{BitAnd, BitOr, BitOrAssign, Sub, SubAssign};

use super::Size;

/// The width of the machine.
#[derive(Clone, Copy, PartialEq, Eq, Debug, Default)]
pub enum Mode {
    I686,
    #[default]
    X64,
}

impl Mode {
    /// The size of a pointer.
    pub const fn word(self) -> Size {
        match self {
            Mode::I686 => Size::B32,
            Mode::X64 => Size::B64,
        }
    }

    /// The class of a pointer.
    pub const fn word_class(self) -> Class {
        Class::gpr(self.word())
    }

    /// Every register that exists, but for the stack pointer.
    pub const fn registers(self) -> RegSet {
        match self {
            Mode::I686 => RegSet(0x00ff_00ef),
            Mode::X64 => RegSet(0xffff_ffef),
        }
    }
}

/// A register: 0 to 15 are the general ones in encoding order, 16 to 31 are XMM, and those after `NONE` are virtual.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Reg(pub(crate) u32);

impl Reg {
    pub const RAX: Reg = Reg(0);
    pub const RCX: Reg = Reg(1);
    pub const RDX: Reg = Reg(2);
    pub const RBX: Reg = Reg(3);
    pub const RSP: Reg = Reg(4);
    pub const RBP: Reg = Reg(5);
    pub const RSI: Reg = Reg(6);
    pub const RDI: Reg = Reg(7);
    pub const R8: Reg = Reg(8);
    pub const R9: Reg = Reg(9);
    pub const R10: Reg = Reg(10);
    pub const R11: Reg = Reg(11);
    pub const R12: Reg = Reg(12);
    pub const R13: Reg = Reg(13);
    pub const R14: Reg = Reg(14);
    pub const R15: Reg = Reg(15);
    /// An absent operand. As a block argument, an undefined value.
    pub const NONE: Reg = Reg(32);
    pub(crate) const FIRST_VIRTUAL: usize = 33;

    pub const fn xmm(number: u32) -> Reg {
        Reg(16 + number)
    }

    pub const fn index(self) -> usize {
        self.0 as usize
    }

    pub const fn is_physical(self) -> bool {
        self.0 < Self::NONE.0
    }

    pub const fn is_virtual(self) -> bool {
        self.0 > Self::NONE.0
    }

    pub const fn is_none(self) -> bool {
        self.0 == Self::NONE.0
    }

    pub const fn is_some(self) -> bool {
        !self.is_none()
    }

    /// Whether this is a physical XMM register.
    pub const fn is_xmm(self) -> bool {
        self.0 >> 4 == 1
    }

    /// The number of a physical register within its bank, as instructions encode it.
    pub const fn number(self) -> u8 {
        (self.0 & 15) as u8
    }
}

impl Default for Reg {
    fn default() -> Reg {
        Reg::NONE
    }
}

/// The bank of a virtual register, and how many of its bytes a spill must keep.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug)]
pub enum Class {
    Gpr32,
    Gpr64,
    Xmm32,
    Xmm64,
    Xmm128,
}

impl Class {
    /// The class that holds an integer of this size.
    pub const fn gpr(size: Size) -> Class {
        if matches!(size, Size::B64) { Class::Gpr64 } else { Class::Gpr32 }
    }

    pub const fn is_xmm(self) -> bool {
        !matches!(self, Class::Gpr32 | Class::Gpr64)
    }

    pub const fn bytes(self) -> u32 {
        match self {
            Class::Gpr32 | Class::Xmm32 => 4,
            Class::Gpr64 | Class::Xmm64 => 8,
            Class::Xmm128 => 16,
        }
    }

    /// The size of an integer instruction that moves all of it.
    pub const fn size(self) -> Size {
        if matches!(self, Class::Gpr64) { Size::B64 } else { Size::B32 }
    }

    pub const fn bank(self) -> RegSet {
        if self.is_xmm() { RegSet::XMM } else { RegSet::GPR }
    }
}

/// A set of physical registers.
#[derive(Clone, Copy, PartialEq, Eq, Default)]
pub struct RegSet(pub(crate) u32);

impl RegSet {
    pub const EMPTY: RegSet = RegSet(0);
    pub const ALL: RegSet = RegSet(!0);
    pub const GPR: RegSet = RegSet(0xffff);
    pub const XMM: RegSet = RegSet(0xffff_0000);

    /// What a callee preserves under the System V ABI for x86-64.
    pub const SYSV_SAVED: RegSet = RegSet::of(&[Reg::RBX, Reg::RBP, Reg::R12, Reg::R13, Reg::R14, Reg::R15]);
    /// What a callee preserves on 64-bit Windows: also `rsi`, `rdi` and `xmm6` to `xmm15`.
    pub const WIN64_SAVED: RegSet = RegSet(Self::SYSV_SAVED.0 | RegSet::of(&[Reg::RSI, Reg::RDI]).0 | 0xffc0_0000);
    /// What a callee preserves under every common i686 convention.
    pub const I686_SAVED: RegSet = RegSet::of(&[Reg::RBX, Reg::RBP, Reg::RSI, Reg::RDI]);
    /// What `preserve_mostcc` preserves, its results aside: every general register but `r11`.
    pub const MOST_SAVED: RegSet = RegSet(0xf7ef);
    /// What `preserve_allcc` preserves, its results aside.
    pub const ALL_SAVED: RegSet = RegSet(Self::MOST_SAVED.0 | Self::XMM.0);

    pub const fn of(regs: &[Reg]) -> RegSet {
        let (mut bits, mut i) = (0, 0);
        while i < regs.len() {
            bits |= 1 << regs[i].0;
            i += 1;
        }
        RegSet(bits)
    }

    /// The set of `reg` alone; empty unless it is physical.
    pub const fn single(reg: Reg) -> RegSet {
        RegSet(if reg.is_physical() { 1 << (reg.0 % 32) } else { 0 })
    }

    pub const fn contains(self, reg: Reg) -> bool {
        self.0 & Self::single(reg).0 != 0
    }

    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub const fn len(self) -> u32 {
        self.0.count_ones()
    }

    pub fn insert(&mut self, reg: Reg) {
        self.0 |= Self::single(reg).0;
    }

    pub fn remove(&mut self, reg: Reg) {
        self.0 &= !Self::single(reg).0;
    }

    pub fn first(self) -> Option<Reg> {
        (self.0 != 0).then(|| Reg(self.0.trailing_zeros()))
    }

    pub fn last(self) -> Option<Reg> {
        self.0.checked_ilog2().map(Reg)
    }

    /// The members, lowest number first.
    pub fn iter(mut self) -> impl Iterator<Item = Reg> {
        std::iter::from_fn(move || {
            let reg = self.first()?;
            self.0 &= self.0 - 1;
            Some(reg)
        })
    }
}

impl FromIterator<Reg> for RegSet {
    fn from_iter<I: IntoIterator<Item = Reg>>(regs: I) -> RegSet {
        regs.into_iter().fold(RegSet::EMPTY, |set, reg| set | RegSet::single(reg))
    }
}

impl BitOr for RegSet {
    type Output = RegSet;
    fn bitor(self, other: RegSet) -> RegSet {
        RegSet(self.0 | other.0)
    }
}

impl BitAnd for RegSet {
    type Output = RegSet;
    fn bitand(self, other: RegSet) -> RegSet {
        RegSet(self.0 & other.0)
    }
}

impl Sub for RegSet {
    type Output = RegSet;
    fn sub(self, other: RegSet) -> RegSet {
        RegSet(self.0 & !other.0)
    }
}

impl BitOrAssign for RegSet {
    fn bitor_assign(&mut self, other: RegSet) {
        *self = *self | other;
    }
}

impl SubAssign for RegSet {
    fn sub_assign(&mut self, other: RegSet) {
        *self = *self - other;
    }
}
