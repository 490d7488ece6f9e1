//! The one table of operations: what each reads and writes, which forms it takes, and how it is encoded.

use super::{Reg, RegSet};

/// The roles of an operation's explicit operands, and so the [`Inst`](super::Inst) constructor that makes it.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Shape {
    /// No operands.
    Bare,
    /// `dst = op`
    Define,
    /// `dst = op source`
    Unary,
    /// `dst = op a`, where the machine overwrites `a`.
    Modify,
    /// `dst = a op source`, where the machine overwrites `a`.
    Binary,
    /// `a op source`
    Compare,
    /// `op source`
    Consume,
}

bitflags::bitflags! {
    #[derive(Clone, Copy, PartialEq, Eq, Debug)]
    pub struct Traits: u32 {
        const NONE = 0;
        // Registers that are read and written without being operands, placed so that a shift gives a `RegSet`.
        // Emit such operations with `Function::emit_fixed`.
        const USES_AX = 1 << Reg::RAX.0;
        const USES_CX = 1 << Reg::RCX.0;
        const USES_DX = 1 << Reg::RDX.0;
        const USES_BX = 1 << Reg::RBX.0;
        const USES_SI = 1 << Reg::RSI.0;
        const USES_DI = 1 << Reg::RDI.0;
        const SETS_AX = 0x100 << Reg::RAX.0;
        const SETS_CX = 0x100 << Reg::RCX.0;
        const SETS_DX = 0x100 << Reg::RDX.0;
        const SETS_SI = 0x100 << Reg::RSI.0;
        const SETS_DI = 0x100 << Reg::RDI.0;
        /// The source may be an immediate.
        const IMM = 1 << 16;
        /// The source may be in memory as well as in a register.
        const MEM = 1 << 17;
        /// `op [address], register` exists.
        const STORE = 1 << 18;
        /// `op [address], immediate` exists, or `op [address]` if there is no source.
        const STORE_IMM = 1 << 19;
        /// A byte of immediate always follows the other operands.
        const IMM8 = 1 << 20;
        const COMMUTES = 1 << 21;
        /// Commutes if only the lowest lane of the result matters.
        const COMMUTES_LOW = 1 << 22;
        const READS_FLAGS = 1 << 23;
        const WRITES_FLAGS = 1 << 24;
        /// Does more than its operands show, so it is never removed.
        const EFFECT = 1 << 25;
        /// Ends a block.
        const ENDS = 1 << 26;
        /// `imm` is a [`CallId`](super::CallId).
        const CALLS = 1 << 27;

        /// Any of the implicit registers.
        const IMPLICIT = 0xffff;
        const ALU = Self::IMM.bits() | Self::MEM.bits() | Self::STORE.bits() | Self::STORE_IMM.bits()
            | Self::WRITES_FLAGS.bits();
        const DIVIDES = Self::MEM.bits() | Self::WRITES_FLAGS.bits() | Self::USES_AX.bits() | Self::USES_DX.bits()
            | Self::SETS_AX.bits() | Self::SETS_DX.bits();
    }
}

/// A family of encodings. A prefix of 0 is none. An opcode above 0xff is two bytes; those of SSE all follow 0x0f.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Encoding {
    /// One of the eight classic operations, by number.
    Arithmetic(u8),
    /// An extension of opcode 0xf7.
    Group(u8),
    /// An extension of the shift opcodes.
    Shift(u8),
    DoubleShift(u16),
    /// The opcode for a register, and the extension for an immediate.
    BitTest(u16, u8),
    /// Prefix and opcode of `op register, register/memory`.
    Integer(u8, u16),
    /// Opcode, and bytes read.
    Extend(u16, u8),
    /// The opcode for bytes of `op memory, register`.
    Exchange(u16),
    /// Prefix and opcode of an operation with a size but no operands.
    Sized(u8, u8),
    /// Opcode and extension of `op memory`.
    Memory(u16, u8),
    Bytes(&'static [u8]),
    /// Prefix, opcode, and bytes read from memory.
    Sse(u8, u8, u8),
    /// Prefix, opcodes to load and to store, and bytes moved.
    SseMove(u8, u8, u8, u8),
    /// The opcode for a count in a register; the opcode and extension for an immediate.
    SseShift(u8, u8, u8),
    /// Prefix and opcode of an operation on a register with itself.
    SseIdiom(u8, u8),
    /// Prefix and opcode of `op xmm, general/memory`.
    FromGpr(u8, u8),
    /// Prefix, opcode and bytes read of `op general, xmm/memory`.
    ToGpr(u8, u8, u8),
    /// One of a kind.
    Special,
    /// Depends on the frame or on the layout of blocks.
    Pseudo,
}

/// A row of the table.
#[derive(Debug)]
pub struct OpInfo {
    pub shape: Shape,
    pub traits: Traits,
    pub encoding: Encoding,
}

macro_rules! operations {
    ($($(#[$doc:meta])* $name:ident: $shape:ident, $encoding:expr, $($traits:ident)|+;)*) => {
        /// An operation. Unless its comment says otherwise, it is the x86 instruction of that name.
        #[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
        pub enum Op {
            $($(#[$doc])* $name,)*
        }

        impl Op {
            pub const ALL: &[Op] = &[$(Op::$name,)*];
        }

        static TABLE: [OpInfo; Op::ALL.len()] = {
            use Encoding::*;
            [$(OpInfo {
                shape: Shape::$shape,
                traits: Traits::from_bits_retain($(Traits::$traits.bits())|+),
                encoding: $encoding,
            },)*]
        };
    };
}

impl Op {
    #[inline]
    pub fn info(self) -> &'static OpInfo {
        &TABLE[self as usize]
    }

    /// Whether the operation has any of these traits.
    #[inline]
    pub fn has(self, traits: Traits) -> bool {
        self.info().traits.intersects(traits)
    }

    #[inline]
    pub fn implicit_uses(self) -> RegSet {
        RegSet(self.info().traits.bits() & 0xff)
    }

    #[inline]
    pub fn implicit_defs(self) -> RegSet {
        RegSet(self.info().traits.bits() >> 8 & 0xff)
    }
}

operations! {
    // Integer moves.
    /// Copies, loads or stores an integer. Prefer `Movzx8` and `Movzx16` for narrow loads.
    Mov: Unary, Special, IMM | MEM | STORE | STORE_IMM;
    /// A 64-bit immediate; see [`Inst::constant`](super::Inst::constant).
    MovWide: Unary, Special, IMM;
    /// The extensions take the size of their result.
    Movzx8: Unary, Extend(0x0fb6, 1), MEM;
    Movzx16: Unary, Extend(0x0fb7, 2), MEM;
    Movsx8: Unary, Extend(0x0fbe, 1), MEM;
    Movsx16: Unary, Extend(0x0fbf, 2), MEM;
    Movsx32: Unary, Extend(0x63, 4), MEM;
    /// Takes only an address.
    Lea: Unary, Special, NONE;
    /// `dst = if cond { source } else { a }`, at 16 bits or more.
    Cmov: Binary, Special, MEM | READS_FLAGS;
    /// The low byte of `dst` becomes 0 or 1; the size is `B8`.
    Set: Define, Special, STORE_IMM | READS_FLAGS;
    Movnti: Consume, Special, STORE;

    // Integer arithmetic.
    Add: Binary, Arithmetic(0), ALU | COMMUTES;
    Or: Binary, Arithmetic(1), ALU | COMMUTES;
    Adc: Binary, Arithmetic(2), ALU | COMMUTES | READS_FLAGS;
    Sbb: Binary, Arithmetic(3), ALU | READS_FLAGS;
    And: Binary, Arithmetic(4), ALU | COMMUTES;
    Sub: Binary, Arithmetic(5), ALU;
    Xor: Binary, Arithmetic(6), ALU | COMMUTES;
    Cmp: Compare, Arithmetic(7), ALU;
    Test: Compare, Special, ALU | COMMUTES;
    /// Only the clean-up after allocation makes these two, which leave the carry alone.
    Inc: Modify, Special, STORE_IMM | WRITES_FLAGS;
    Dec: Modify, Special, STORE_IMM | WRITES_FLAGS;
    Not: Modify, Group(2), STORE_IMM;
    Neg: Modify, Group(3), STORE_IMM | WRITES_FLAGS;
    /// At 16 bits or more, as are `ImulImm` and the bit scans and tests.
    Imul: Binary, Integer(0, 0x0faf), MEM | COMMUTES | WRITES_FLAGS;
    /// `dst = source * imm`.
    ImulImm: Unary, Special, MEM | WRITES_FLAGS;
    /// `sbb dst, dst`: all ones if the carry is set, else zero.
    CarryMask: Define, Special, READS_FLAGS | WRITES_FLAGS;
    /// `rdx:rax = rax * source`, or `ax = al * source`.
    MulWide: Consume, Group(4), MEM | WRITES_FLAGS | USES_AX | SETS_AX | SETS_DX;
    ImulWide: Consume, Group(5), MEM | WRITES_FLAGS | USES_AX | SETS_AX | SETS_DX;
    /// Divides `rdx:rax`: the quotient is in `rax` and the remainder in `rdx`. At 16 bits or more.
    Div: Consume, Group(6), DIVIDES;
    Idiv: Consume, Group(7), DIVIDES;
    /// `cwd`, `cdq` or `cqo`; see [`Function::divide`](super::Function::divide).
    SignToDx: Bare, Sized(0, 0x99), USES_AX | SETS_DX;

    // Shifts and bits. A count in a register needs `Function::shift`.
    Rol: Binary, Shift(0), IMM | STORE_IMM | WRITES_FLAGS;
    Ror: Binary, Shift(1), IMM | STORE_IMM | WRITES_FLAGS;
    Shl: Binary, Shift(4), IMM | STORE_IMM | WRITES_FLAGS;
    Shr: Binary, Shift(5), IMM | STORE_IMM | WRITES_FLAGS;
    Sar: Binary, Shift(7), IMM | STORE_IMM | WRITES_FLAGS;
    /// Shifts `a` by `imm`, filling from `b`.
    Shld: Binary, DoubleShift(0x0fa4), IMM8 | WRITES_FLAGS;
    Shrd: Binary, DoubleShift(0x0fac), IMM8 | WRITES_FLAGS;
    /// Shifts `a` by `cl`, filling from `b`.
    ShldCl: Binary, DoubleShift(0x0fa5), USES_CX | WRITES_FLAGS;
    ShrdCl: Binary, DoubleShift(0x0fad), USES_CX | WRITES_FLAGS;
    Bt: Compare, BitTest(0x0fa3, 4), IMM | WRITES_FLAGS;
    Bts: Binary, BitTest(0x0fab, 5), IMM | WRITES_FLAGS;
    Btr: Binary, BitTest(0x0fb3, 6), IMM | WRITES_FLAGS;
    Btc: Binary, BitTest(0x0fbb, 7), IMM | WRITES_FLAGS;
    Bsf: Unary, Integer(0, 0x0fbc), MEM | WRITES_FLAGS;
    Bsr: Unary, Integer(0, 0x0fbd), MEM | WRITES_FLAGS;
    /// Runs as `Bsf` on old processors, so use neither its flags nor its result for zero.
    Tzcnt: Unary, Integer(0xf3, 0x0fbc), MEM | WRITES_FLAGS;
    /// Beyond SSE2: only for a function whose features allow it.
    Popcnt: Unary, Integer(0xf3, 0x0fb8), MEM | WRITES_FLAGS;
    /// At 32 bits or more.
    Bswap: Modify, Special, NONE;

    // Atomics and strings.
    /// `dst = [address]; [address] = a`. Takes only an address, as does `Xadd`.
    Xchg: Binary, Exchange(0x86), EFFECT;
    Xadd: Binary, Exchange(0x0fc0), EFFECT | WRITES_FLAGS;
    /// Stores if memory equals `rax`, which gets the old value.
    Cmpxchg: Consume, Exchange(0x0fb0), STORE | WRITES_FLAGS | USES_AX | SETS_AX;
    /// `cmpxchg8b` at `B32`, `cmpxchg16b` at `B64`. Takes only an address, with at most one register.
    CmpxchgPair: Consume, Special, EFFECT | WRITES_FLAGS | USES_AX | USES_DX | USES_CX | USES_BX | SETS_AX | SETS_DX;
    RepMovs: Bare, Sized(0xf3, 0xa5), EFFECT | USES_CX | USES_SI | USES_DI | SETS_CX | SETS_SI | SETS_DI;
    /// `RepMovs` between two `xchg esi, edx`, for a frame whose base pointer is `esi`. Not for the selector.
    RepMovsFromDx: Bare, Special, EFFECT | USES_CX | USES_DX | USES_DI | SETS_CX | SETS_DX | SETS_DI;
    RepStos: Bare, Sized(0xf3, 0xab), EFFECT | USES_AX | USES_CX | USES_DI | SETS_CX | SETS_DI;
    Mfence: Bare, Bytes(&[0x0f, 0xae, 0xf0]), EFFECT;
    Lfence: Bare, Bytes(&[0x0f, 0xae, 0xe8]), EFFECT;
    Sfence: Bare, Bytes(&[0x0f, 0xae, 0xf8]), EFFECT;
    Pause: Bare, Bytes(&[0xf3, 0x90]), EFFECT;
    Nop: Bare, Bytes(&[0x90]), EFFECT;
    Int3: Bare, Bytes(&[0xcc]), EFFECT;
    /// A trap that does not end its block.
    Ud2: Bare, Bytes(&[0x0f, 0x0b]), EFFECT;
    Rdtsc: Bare, Bytes(&[0x0f, 0x31]), EFFECT | SETS_AX | SETS_DX;

    // These take only an address.
    Prefetchnta: Consume, Memory(0x0f18, 0), EFFECT;
    Prefetcht0: Consume, Memory(0x0f18, 1), EFFECT;
    Prefetcht1: Consume, Memory(0x0f18, 2), EFFECT;
    Prefetcht2: Consume, Memory(0x0f18, 3), EFFECT;
    Clflush: Consume, Memory(0x0fae, 7), EFFECT;
    Ldmxcsr: Consume, Memory(0x0fae, 2), EFFECT;
    Stmxcsr: Consume, Memory(0x0fae, 3), EFFECT;
    Fld32: Consume, Memory(0xd9, 0), EFFECT;
    Fld64: Consume, Memory(0xdd, 0), EFFECT;
    Fld80: Consume, Memory(0xdb, 5), EFFECT;
    Fstp32: Consume, Memory(0xd9, 3), EFFECT;
    Fstp64: Consume, Memory(0xdd, 3), EFFECT;
    Fstp80: Consume, Memory(0xdb, 7), EFFECT;
    Fild16: Consume, Memory(0xdf, 0), EFFECT;
    Fild32: Consume, Memory(0xdb, 0), EFFECT;
    Fild64: Consume, Memory(0xdf, 5), EFFECT;
    Fistp16: Consume, Memory(0xdf, 3), EFFECT;
    Fistp32: Consume, Memory(0xdb, 3), EFFECT;
    Fistp64: Consume, Memory(0xdf, 7), EFFECT;
    Fadd32: Consume, Memory(0xd8, 0), EFFECT;
    Fnstcw: Consume, Memory(0xd9, 7), EFFECT;
    Fldcw: Consume, Memory(0xd9, 5), EFFECT;

    // The x87 stack.
    /// `st1 = st1 + st0`, then pop; and likewise the next three.
    Faddp: Bare, Bytes(&[0xde, 0xc1]), EFFECT;
    Fsubp: Bare, Bytes(&[0xde, 0xe9]), EFFECT;
    Fmulp: Bare, Bytes(&[0xde, 0xc9]), EFFECT;
    Fdivp: Bare, Bytes(&[0xde, 0xf9]), EFFECT;
    Fchs: Bare, Bytes(&[0xd9, 0xe0]), EFFECT;
    Fabs: Bare, Bytes(&[0xd9, 0xe1]), EFFECT;
    Fld1: Bare, Bytes(&[0xd9, 0xe8]), EFFECT;
    Fldz: Bare, Bytes(&[0xd9, 0xee]), EFFECT;
    Fsqrt: Bare, Bytes(&[0xd9, 0xfa]), EFFECT;
    Frndint: Bare, Bytes(&[0xd9, 0xfc]), EFFECT;
    Fxch: Bare, Bytes(&[0xd9, 0xc9]), EFFECT;
    /// `fld st0`.
    Fdup: Bare, Bytes(&[0xd9, 0xc0]), EFFECT;
    /// `fstp st0`.
    Fpop: Bare, Bytes(&[0xdd, 0xd8]), EFFECT;
    /// Compares `st0` with `st1`, and pops once.
    Fucomip: Bare, Bytes(&[0xdf, 0xe9]), EFFECT | WRITES_FLAGS;

    // SSE moves. A 16-byte memory operand must be aligned, but for `Movups`.
    /// Loads, clearing the other lanes, or stores; so does `Movsd`. Between registers use `Copy` or `MergeSs`.
    Movss: Unary, SseMove(0xf3, 0x10, 0x11, 4), MEM | STORE;
    Movsd: Unary, SseMove(0xf2, 0x10, 0x11, 8), MEM | STORE;
    Movaps: Unary, SseMove(0, 0x28, 0x29, 16), MEM | STORE;
    Movups: Unary, SseMove(0, 0x10, 0x11, 16), MEM | STORE;
    /// Loads or stores the upper half. Takes only an address, as does `Movlps`.
    Movhps: Binary, SseMove(0, 0x16, 0x17, 8), STORE;
    Movlps: Binary, SseMove(0, 0x12, 0x13, 8), STORE;
    Movntps: Consume, SseMove(0, 0, 0x2b, 16), STORE;
    /// Keeps the lower half and clears the upper.
    Movq: Unary, Sse(0xf3, 0x7e, 8), MEM;
    /// `a` with its lowest lane from `b`.
    MergeSs: Binary, Sse(0xf3, 0x10, 0), NONE;
    MergeSd: Binary, Sse(0xf2, 0x10, 0), NONE;
    Movhlps: Binary, Sse(0, 0x12, 0), NONE;
    Movlhps: Binary, Sse(0, 0x16, 0), NONE;
    /// `movd` or `movq`, by size.
    MovToXmm: Unary, FromGpr(0x66, 0x6e), MEM;
    MovFromXmm: Unary, Special, NONE;
    /// At `B32`.
    Pinsrw: Binary, FromGpr(0x66, 0xc4), IMM8;
    Pextrw: Unary, ToGpr(0x66, 0xc5, 0), IMM8;
    Movmskps: Unary, ToGpr(0, 0x50, 0), NONE;
    Movmskpd: Unary, ToGpr(0x66, 0x50, 0), NONE;
    Pmovmskb: Unary, ToGpr(0x66, 0xd7, 0), NONE;
    /// Stores the bytes of `a` that `b` selects, at `rdi`.
    Maskmovdqu: Compare, Sse(0x66, 0xf7, 0), EFFECT | USES_DI;
    /// An XMM register of zeros.
    Zero: Define, SseIdiom(0, 0x57), NONE;
    Ones: Define, SseIdiom(0x66, 0x76), NONE;

    // Floating point. A scalar `Binary` keeps the other lanes of `a`; a scalar `Unary` leaves them unspecified.
    Addss: Binary, Sse(0xf3, 0x58, 4), MEM | COMMUTES_LOW;
    Addsd: Binary, Sse(0xf2, 0x58, 8), MEM | COMMUTES_LOW;
    Addps: Binary, Sse(0, 0x58, 16), MEM | COMMUTES;
    Addpd: Binary, Sse(0x66, 0x58, 16), MEM | COMMUTES;
    Mulss: Binary, Sse(0xf3, 0x59, 4), MEM | COMMUTES_LOW;
    Mulsd: Binary, Sse(0xf2, 0x59, 8), MEM | COMMUTES_LOW;
    Mulps: Binary, Sse(0, 0x59, 16), MEM | COMMUTES;
    Mulpd: Binary, Sse(0x66, 0x59, 16), MEM | COMMUTES;
    Subss: Binary, Sse(0xf3, 0x5c, 4), MEM;
    Subsd: Binary, Sse(0xf2, 0x5c, 8), MEM;
    Subps: Binary, Sse(0, 0x5c, 16), MEM;
    Subpd: Binary, Sse(0x66, 0x5c, 16), MEM;
    Minss: Binary, Sse(0xf3, 0x5d, 4), MEM;
    Minsd: Binary, Sse(0xf2, 0x5d, 8), MEM;
    Minps: Binary, Sse(0, 0x5d, 16), MEM;
    Minpd: Binary, Sse(0x66, 0x5d, 16), MEM;
    Divss: Binary, Sse(0xf3, 0x5e, 4), MEM;
    Divsd: Binary, Sse(0xf2, 0x5e, 8), MEM;
    Divps: Binary, Sse(0, 0x5e, 16), MEM;
    Divpd: Binary, Sse(0x66, 0x5e, 16), MEM;
    Maxss: Binary, Sse(0xf3, 0x5f, 4), MEM;
    Maxsd: Binary, Sse(0xf2, 0x5f, 8), MEM;
    Maxps: Binary, Sse(0, 0x5f, 16), MEM;
    Maxpd: Binary, Sse(0x66, 0x5f, 16), MEM;
    Cmpss: Binary, Sse(0xf3, 0xc2, 4), MEM | IMM8;
    Cmpsd: Binary, Sse(0xf2, 0xc2, 8), MEM | IMM8;
    Cmpps: Binary, Sse(0, 0xc2, 16), MEM | IMM8;
    Cmppd: Binary, Sse(0x66, 0xc2, 16), MEM | IMM8;
    Sqrtss: Unary, Sse(0xf3, 0x51, 4), MEM;
    Sqrtsd: Unary, Sse(0xf2, 0x51, 8), MEM;
    Sqrtps: Unary, Sse(0, 0x51, 16), MEM;
    Sqrtpd: Unary, Sse(0x66, 0x51, 16), MEM;
    Rsqrtss: Unary, Sse(0xf3, 0x52, 4), MEM;
    Rsqrtps: Unary, Sse(0, 0x52, 16), MEM;
    Rcpss: Unary, Sse(0xf3, 0x53, 4), MEM;
    Rcpps: Unary, Sse(0, 0x53, 16), MEM;
    Andps: Binary, Sse(0, 0x54, 16), MEM | COMMUTES;
    Andnps: Binary, Sse(0, 0x55, 16), MEM;
    Orps: Binary, Sse(0, 0x56, 16), MEM | COMMUTES;
    Xorps: Binary, Sse(0, 0x57, 16), MEM | COMMUTES;
    Ucomiss: Compare, Sse(0, 0x2e, 4), MEM | WRITES_FLAGS;
    Ucomisd: Compare, Sse(0x66, 0x2e, 8), MEM | WRITES_FLAGS;
    Comiss: Compare, Sse(0, 0x2f, 4), MEM | WRITES_FLAGS;
    Comisd: Compare, Sse(0x66, 0x2f, 8), MEM | WRITES_FLAGS;
    Unpcklps: Binary, Sse(0, 0x14, 16), MEM;
    Unpcklpd: Binary, Sse(0x66, 0x14, 16), MEM;
    Unpckhps: Binary, Sse(0, 0x15, 16), MEM;
    Unpckhpd: Binary, Sse(0x66, 0x15, 16), MEM;
    Shufps: Binary, Sse(0, 0xc6, 16), MEM | IMM8;
    Shufpd: Binary, Sse(0x66, 0xc6, 16), MEM | IMM8;

    // Conversions. The size is that of the general register.
    Cvtsi2ss: Unary, FromGpr(0xf3, 0x2a), MEM;
    Cvtsi2sd: Unary, FromGpr(0xf2, 0x2a), MEM;
    Cvttss2si: Unary, ToGpr(0xf3, 0x2c, 4), MEM;
    Cvttsd2si: Unary, ToGpr(0xf2, 0x2c, 8), MEM;
    Cvtss2si: Unary, ToGpr(0xf3, 0x2d, 4), MEM;
    Cvtsd2si: Unary, ToGpr(0xf2, 0x2d, 8), MEM;
    Cvtss2sd: Unary, Sse(0xf3, 0x5a, 4), MEM;
    Cvtsd2ss: Unary, Sse(0xf2, 0x5a, 8), MEM;
    Cvtps2pd: Unary, Sse(0, 0x5a, 8), MEM;
    Cvtpd2ps: Unary, Sse(0x66, 0x5a, 16), MEM;
    Cvtdq2ps: Unary, Sse(0, 0x5b, 16), MEM;
    Cvtps2dq: Unary, Sse(0x66, 0x5b, 16), MEM;
    Cvttps2dq: Unary, Sse(0xf3, 0x5b, 16), MEM;
    Cvtdq2pd: Unary, Sse(0xf3, 0xe6, 8), MEM;
    Cvtpd2dq: Unary, Sse(0xf2, 0xe6, 16), MEM;
    Cvttpd2dq: Unary, Sse(0x66, 0xe6, 16), MEM;

    // Packed integers.
    Paddb: Binary, Sse(0x66, 0xfc, 16), MEM | COMMUTES;
    Paddw: Binary, Sse(0x66, 0xfd, 16), MEM | COMMUTES;
    Paddd: Binary, Sse(0x66, 0xfe, 16), MEM | COMMUTES;
    Paddq: Binary, Sse(0x66, 0xd4, 16), MEM | COMMUTES;
    Paddsb: Binary, Sse(0x66, 0xec, 16), MEM | COMMUTES;
    Paddsw: Binary, Sse(0x66, 0xed, 16), MEM | COMMUTES;
    Paddusb: Binary, Sse(0x66, 0xdc, 16), MEM | COMMUTES;
    Paddusw: Binary, Sse(0x66, 0xdd, 16), MEM | COMMUTES;
    Psubb: Binary, Sse(0x66, 0xf8, 16), MEM;
    Psubw: Binary, Sse(0x66, 0xf9, 16), MEM;
    Psubd: Binary, Sse(0x66, 0xfa, 16), MEM;
    Psubq: Binary, Sse(0x66, 0xfb, 16), MEM;
    Psubsb: Binary, Sse(0x66, 0xe8, 16), MEM;
    Psubsw: Binary, Sse(0x66, 0xe9, 16), MEM;
    Psubusb: Binary, Sse(0x66, 0xd8, 16), MEM;
    Psubusw: Binary, Sse(0x66, 0xd9, 16), MEM;
    Pmullw: Binary, Sse(0x66, 0xd5, 16), MEM | COMMUTES;
    Pmulhw: Binary, Sse(0x66, 0xe5, 16), MEM | COMMUTES;
    Pmulhuw: Binary, Sse(0x66, 0xe4, 16), MEM | COMMUTES;
    Pmuludq: Binary, Sse(0x66, 0xf4, 16), MEM | COMMUTES;
    Pmaddwd: Binary, Sse(0x66, 0xf5, 16), MEM | COMMUTES;
    Psadbw: Binary, Sse(0x66, 0xf6, 16), MEM | COMMUTES;
    Pavgb: Binary, Sse(0x66, 0xe0, 16), MEM | COMMUTES;
    Pavgw: Binary, Sse(0x66, 0xe3, 16), MEM | COMMUTES;
    Pminub: Binary, Sse(0x66, 0xda, 16), MEM | COMMUTES;
    Pmaxub: Binary, Sse(0x66, 0xde, 16), MEM | COMMUTES;
    Pminsw: Binary, Sse(0x66, 0xea, 16), MEM | COMMUTES;
    Pmaxsw: Binary, Sse(0x66, 0xee, 16), MEM | COMMUTES;
    Pand: Binary, Sse(0x66, 0xdb, 16), MEM | COMMUTES;
    Pandn: Binary, Sse(0x66, 0xdf, 16), MEM;
    Por: Binary, Sse(0x66, 0xeb, 16), MEM | COMMUTES;
    Pxor: Binary, Sse(0x66, 0xef, 16), MEM | COMMUTES;
    Pcmpeqb: Binary, Sse(0x66, 0x74, 16), MEM | COMMUTES;
    Pcmpeqw: Binary, Sse(0x66, 0x75, 16), MEM | COMMUTES;
    Pcmpeqd: Binary, Sse(0x66, 0x76, 16), MEM | COMMUTES;
    Pcmpgtb: Binary, Sse(0x66, 0x64, 16), MEM;
    Pcmpgtw: Binary, Sse(0x66, 0x65, 16), MEM;
    Pcmpgtd: Binary, Sse(0x66, 0x66, 16), MEM;
    Packsswb: Binary, Sse(0x66, 0x63, 16), MEM;
    Packssdw: Binary, Sse(0x66, 0x6b, 16), MEM;
    Packuswb: Binary, Sse(0x66, 0x67, 16), MEM;
    Punpcklbw: Binary, Sse(0x66, 0x60, 16), MEM;
    Punpcklwd: Binary, Sse(0x66, 0x61, 16), MEM;
    Punpckldq: Binary, Sse(0x66, 0x62, 16), MEM;
    Punpcklqdq: Binary, Sse(0x66, 0x6c, 16), MEM;
    Punpckhbw: Binary, Sse(0x66, 0x68, 16), MEM;
    Punpckhwd: Binary, Sse(0x66, 0x69, 16), MEM;
    Punpckhdq: Binary, Sse(0x66, 0x6a, 16), MEM;
    Punpckhqdq: Binary, Sse(0x66, 0x6d, 16), MEM;
    Pshufd: Unary, Sse(0x66, 0x70, 16), MEM | IMM8;
    Pshuflw: Unary, Sse(0xf2, 0x70, 16), MEM | IMM8;
    Pshufhw: Unary, Sse(0xf3, 0x70, 16), MEM | IMM8;
    Psllw: Binary, SseShift(0xf1, 0x71, 6), IMM | MEM;
    Pslld: Binary, SseShift(0xf2, 0x72, 6), IMM | MEM;
    Psllq: Binary, SseShift(0xf3, 0x73, 6), IMM | MEM;
    Psrlw: Binary, SseShift(0xd1, 0x71, 2), IMM | MEM;
    Psrld: Binary, SseShift(0xd2, 0x72, 2), IMM | MEM;
    Psrlq: Binary, SseShift(0xd3, 0x73, 2), IMM | MEM;
    Psraw: Binary, SseShift(0xe1, 0x71, 4), IMM | MEM;
    Psrad: Binary, SseShift(0xe2, 0x72, 4), IMM | MEM;
    /// Takes only an immediate, as does `Psrldq`.
    Pslldq: Binary, SseShift(0, 0x73, 7), IMM;
    Psrldq: Binary, SseShift(0, 0x73, 3), IMM;

    // For the allocator; they have no code of their own.
    Copy: Unary, Pseudo, NONE;
    /// Any value.
    Undefined: Define, Bytes(&[]), NONE;
    /// Needs its operand in a register, for empty inline assembly.
    Keep: Consume, Bytes(&[]), EFFECT;

    // The stack.
    /// Pushes a word.
    Push: Consume, Pseudo, IMM | MEM | EFFECT;
    /// Only for epilogues.
    Pop: Define, Special, EFFECT;
    /// The prologue, where it has been moved off the entry. Not for the selector.
    Prologue: Bare, Pseudo, EFFECT | WRITES_FLAGS;
    /// Deepens the stack by an immediate, which may be negative, probing if need be.
    AdjustStack: Consume, Pseudo, IMM | EFFECT | WRITES_FLAGS;
    /// Restores a stack pointer read earlier; the depth becomes `imm`. It makes the frame dynamic.
    SetStack: Consume, Pseudo, EFFECT;
    /// Allocates `a` bytes aligned to `imm`, above the outgoing arguments. It makes the frame dynamic.
    Alloca: Modify, Pseudo, EFFECT | WRITES_FLAGS;
    /// The address of the GOT, on i686.
    PicBase: Define, Pseudo, WRITES_FLAGS;

    // Control. `Function` has a method for each.
    Call: Consume, Pseudo, MEM | EFFECT | WRITES_FLAGS | CALLS;
    /// A call with two edges: where it returns, and where it unwinds to.
    Invoke: Consume, Pseudo, MEM | ENDS | WRITES_FLAGS | CALLS;
    TailCall: Consume, Pseudo, ENDS | CALLS;
    Return: Bare, Pseudo, ENDS;
    Jump: Bare, Pseudo, ENDS;
    Branch: Bare, Pseudo, ENDS | READS_FLAGS;
    JumpTable: Consume, Pseudo, ENDS;
    JumpIndirect: Consume, Pseudo, MEM | ENDS;
    Unreachable: Bare, Pseudo, ENDS;
}
