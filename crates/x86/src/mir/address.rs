//! Memory operands, and the symbols and relocations that they name.

use super::{Block, Reg, Slot};

/// The selector's own number for a symbol. It comes back in [`Relocation`](crate::Relocation)s.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct Symbol(pub u32);

impl Symbol {
    /// The first byte of the function being compiled. Only i686 code needs it, for jump tables and block addresses.
    pub const THIS_FUNCTION: Symbol = Symbol(u32::MAX);
    /// `_GLOBAL_OFFSET_TABLE_`.
    pub const GLOBAL_OFFSET_TABLE: Symbol = Symbol(u32::MAX - 1);
}

/// How a symbol fills a 32-bit field. ELF's names are given for x86-64, then for i686.
///
/// On x86-64, `Relative`, `Plt`, `Got`, `GotThreadOffset` and the dynamic TLS kinds are relative to the instruction
/// pointer, so an address with one of them has no base or index. On i686 the selector adds the result of `PicBase` as
/// the base wherever the kind is relative to the GOT.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum RelocKind {
    /// `32S`, `32`.
    Absolute,
    /// `PC32`.
    Relative,
    /// `PLT32`: a call or jump.
    Plt,
    /// The symbol's GOT entry: `GOTPCREL`, `GOT32`.
    Got,
    /// `Got` in an instruction that the linker may rewrite: `GOTPCRELX`, `GOT32X`. Only the encoder makes these.
    GotRelaxable,
    /// `REX_GOTPCRELX`. Only the encoder makes these.
    GotRelaxableRex,
    /// `GOTOFF`, on i686.
    GotOffset,
    /// `GOTPC`, on i686. Only the encoder makes these.
    GotBase,
    /// Local exec: `TPOFF32`, `TLS_LE`.
    ThreadOffset,
    /// Initial exec: `GOTTPOFF`, `TLS_GOTIE`.
    GotThreadOffset,
    /// Initial exec on i686 without PIC: `TLS_IE`.
    AbsoluteGotThreadOffset,
    /// `TLSGD`, `TLS_GD`.
    GeneralDynamic,
    /// `TLSLD`, `TLS_LDM`.
    LocalDynamic,
    /// `DTPOFF32`, `TLS_LDO_32`.
    ModuleOffset,
    /// COFF's `SECREL`.
    SectionOffset,
}

/// The part of an address whose value is known only after selection.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Anchor {
    None,
    Symbol(Symbol, RelocKind),
    /// A slot of the frame. This anchor and the next three stand for the base register.
    Slot(Slot),
    /// The first byte above the return address: the caller's outgoing arguments.
    Incoming,
    /// The stack pointer as it is at this instruction.
    Outgoing,
    /// The stack pointer as it would be at depth zero. An area opened down to depth `d` is at displacement `-d`.
    DepthZero,
    /// The address of a block, for an indirect jump or for the runtime to resume at. It is relative to the instruction
    /// pointer on x86-64; on i686 it is relative to the GOT if there is a base register, and absolute otherwise.
    Block(Block),
    /// A jump table, addressed as a block is.
    Table(u32),
}

impl Anchor {
    #[inline]
    pub fn slot(self) -> Option<Slot> {
        if let Anchor::Slot(slot) = self { Some(slot) } else { None }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Segment {
    Default,
    Fs,
    Gs,
}

/// `segment:[anchor + base + (index << shift) + displacement]`. Base and index are read at the size of a pointer.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct Address {
    pub anchor: Anchor,
    pub base: Reg,
    pub index: Reg,
    pub displacement: i32,
    /// 0 to 3.
    pub shift: u8,
    pub segment: Segment,
}

impl Address {
    pub const fn anchored(anchor: Anchor) -> Address {
        Address { anchor, base: Reg::NONE, index: Reg::NONE, displacement: 0, shift: 0, segment: Segment::Default }
    }

    pub const fn absolute(displacement: i32) -> Address {
        Address::anchored(Anchor::None).offset(displacement)
    }

    pub const fn base(base: Reg) -> Address {
        Address { base, ..Address::anchored(Anchor::None) }
    }

    pub const fn symbol(symbol: Symbol, kind: RelocKind) -> Address {
        Address::anchored(Anchor::Symbol(symbol, kind))
    }

    pub const fn slot(slot: Slot) -> Address {
        Address::anchored(Anchor::Slot(slot))
    }

    pub const fn incoming(offset: i32) -> Address {
        Address::anchored(Anchor::Incoming).offset(offset)
    }

    pub const fn outgoing(offset: i32) -> Address {
        Address::anchored(Anchor::Outgoing).offset(offset)
    }

    pub const fn offset(self, bytes: i32) -> Address {
        Address { displacement: self.displacement.wrapping_add(bytes), ..self }
    }

    pub const fn indexed(self, index: Reg, shift: u8) -> Address {
        Address { index, shift, ..self }
    }

    pub const fn in_segment(self, segment: Segment) -> Address {
        Address { segment, ..self }
    }
}
