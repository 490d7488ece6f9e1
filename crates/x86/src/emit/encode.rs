//! The bytes of one instruction, whose registers are physical and whose address no longer names the frame.

use super::assembler::{Assembler, Label};
use crate::mir::*;

/// The operand in the r/m field.
#[derive(Clone, Copy)]
enum Rm {
    Reg(Reg),
    /// The instruction's address.
    Memory,
}

/// All of an instruction that comes before its ModRM byte.
#[derive(Clone, Copy)]
struct Opcode {
    prefix: u8,
    operand_size_prefix: bool,
    /// `REX` and `REX_W` as needed; the register bits are added later.
    rex: u8,
    code: u16,
}

const REX: u8 = 0x40;
const REX_W: u8 = 0x48;
/// What the numbers of `rsp` and `rbp` mean in the field for a base.
const SIB: u8 = 4;
const NO_BASE: u8 = 5;

impl Opcode {
    fn plain(code: u16) -> Opcode {
        Opcode { prefix: 0, operand_size_prefix: false, rex: 0, code }
    }

    fn sized(code: u16, size: Size) -> Opcode {
        let rex = if size == Size::B64 { REX_W } else { 0 };
        Opcode { prefix: 0, operand_size_prefix: size == Size::B16, rex, code }
    }

    /// One of a pair, where the opcode for bytes is followed by the one for every other size.
    #[inline(always)]
    fn paired(byte_code: u16, inst: &Inst) -> Opcode {
        if inst.size != Size::B8 {
            return Opcode::sized(byte_code + 1, inst.size);
        }
        let b = if inst.has_address() { Reg::NONE } else { inst.uses[1] };
        Opcode::plain(byte_code).reaching_byte_of(inst.dst).reaching_byte_of(inst.uses[0]).reaching_byte_of(b)
    }

    fn sse(prefix: u8, code: u8) -> Opcode {
        Opcode { prefix, ..Opcode::plain(0x0f00 | u16::from(code)) }
    }

    fn wide_if(self, size: Size) -> Opcode {
        Opcode { rex: if size == Size::B64 { REX_W } else { 0 }, ..self }
    }

    /// Without a REX prefix, the numbers 4 to 7 mean `ah` to `bh`.
    fn reaching_byte_of(self, reg: Reg) -> Opcode {
        Opcode { rex: if (4..8).contains(&reg.0) { self.rex | REX } else { self.rex }, ..self }
    }
}

/// An immediate and the number of its bytes.
#[derive(Clone, Copy)]
struct Imm(i32, u8);

impl Imm {
    const NONE: Imm = Imm(0, 0);

    fn full(inst: &Inst) -> Imm {
        Imm(inst.imm, inst.size.bytes().min(4) as u8)
    }

    /// The immediate as a sign-extended byte, for operations wider than that.
    fn short(inst: &Inst) -> Option<Imm> {
        let value = if inst.size == Size::B16 { i32::from(inst.imm as i16) } else { inst.imm };
        (inst.size != Size::B8 && i8::try_from(value).is_ok()).then_some(Imm(value, 1))
    }

    fn trailing(inst: &Inst) -> Imm {
        Imm(inst.imm, u8::from(inst.op.has(Traits::IMM8)))
    }
}

/// Whether an instruction moves a full register to or from an address that has no index and no segment.
#[inline(always)]
pub(super) fn is_load_or_store(inst: &Inst) -> bool {
    let is_plain = inst.uses[2].is_none() & (inst.segment == Segment::Default);
    (inst.op == Op::Mov) & (inst.size >= Size::B32) & matches!(inst.form, Form::Mem | Form::MemReg) & is_plain
}

/// Appends [such](is_load_or_store) an instruction, with this address. They are half of all unoptimized code, and which
/// bytes one has cannot be predicted, so they are put together without a branch.
#[inline(always)]
pub(super) fn load_or_store(out: &mut Assembler, inst: &Inst, base: Reg, displacement: i32) {
    let (loads, base) = (inst.form == Form::Mem, base.number());
    let reg = if loads { inst.dst } else { inst.uses[0] }.number();
    let rex = u8::from(inst.size == Size::B64) << 3 | reg >> 3 << 2 | base >> 3;
    let (is_long, has_sib) = (i8::try_from(displacement).is_err(), base & 7 == SIB);
    let modifier = u8::from((displacement != 0) | (base & 7 == NO_BASE)) + u8::from(is_long);
    let head = [REX | rex, 0x89 + 2 * u8::from(loads), modifier << 6 | (reg & 7) << 3 | base & 7, SIB << 3 | SIB];
    let (head_bytes, skipped) = (3 + u32::from(has_sib), u32::from(rex == 0));
    let head = u64::from(u32::from_le_bytes(head)) & ((1 << (8 * head_bytes)) - 1);
    let bytes = head | u64::from(displacement as u32) << (8 * head_bytes);
    out.first_bytes(bytes >> (8 * skipped), head_bytes + u32::from(modifier * modifier) - skipped);
}

/// Appends any instruction. Of those whose encoding is `Pseudo`, it takes `Copy`, `Push` and indirect calls and jumps.
#[inline(never)]
pub(super) fn encode(out: &mut Assembler, inst: &Inst) {
    let info = inst.op.info();
    debug_assert!(
        !matches!(info.shape, Shape::Modify | Shape::Binary) || inst.dst.is_none() || inst.dst == inst.uses[0]
    );
    let [a, b, _] = inst.uses;
    // The register in the reg field, and the other operand when it is the source or the target.
    let reg = if inst.dst.is_some() { inst.dst.number() } else { a.number() };
    let (source, target) = if inst.has_address() { (Rm::Memory, Rm::Memory) } else { (Rm::Reg(b), Rm::Reg(a)) };
    let size = inst.size;
    let (opcode, reg, rm, imm) = match info.encoding {
        Encoding::Arithmetic(number) => match inst.form {
            Form::Reg | Form::Mem => (Opcode::paired(u16::from(number) * 8 + 2, inst), reg, source, Imm::NONE),
            Form::MemReg => (Opcode::paired(u16::from(number) * 8, inst), reg, target, Imm::NONE),
            Form::Imm | Form::MemImm => match Imm::short(inst) {
                Some(imm) => (Opcode::sized(0x83, size), number, target, imm),
                None if a == Reg::RAX => return accumulator(out, u16::from(number) * 8 + 4, inst),
                None => (Opcode::paired(0x80, inst), number, target, Imm::full(inst)),
            },
        },
        Encoding::Group(number) => {
            (Opcode::paired(0xf6, inst), number, if info.shape == Shape::Modify { target } else { source }, Imm::NONE)
        }
        Encoding::Shift(number) => match inst.form {
            Form::Reg => (Opcode::paired(0xd2, inst), number, target, Imm::NONE),
            _ if inst.imm == 1 => (Opcode::paired(0xd0, inst), number, target, Imm::NONE),
            _ => (Opcode::paired(0xc0, inst), number, target, Imm(inst.imm, 1)),
        },
        Encoding::DoubleShift(code) => (Opcode::sized(code, size), b.number(), target, Imm::trailing(inst)),
        Encoding::BitTest(code, _) if inst.form == Form::Reg => {
            (Opcode::sized(code, size), b.number(), target, Imm::NONE)
        }
        Encoding::BitTest(_, number) => (Opcode::sized(0x0fba, size), number, target, Imm(inst.imm, 1)),
        Encoding::Integer(prefix, code) => (Opcode { prefix, ..Opcode::sized(code, size) }, reg, source, Imm::NONE),
        Encoding::Extend(code, bytes) => {
            let byte_source = if bytes == 1 && !inst.has_address() { b } else { Reg::NONE };
            (Opcode::sized(code, size).reaching_byte_of(byte_source), reg, source, Imm::NONE)
        }
        Encoding::Exchange(code) => (Opcode::paired(code, inst), reg, Rm::Memory, Imm::NONE),
        Encoding::Sized(prefix, code) => {
            let code = u16::from(code) - u16::from(size == Size::B8);
            return write_opcode(out, Opcode { prefix, ..Opcode::sized(code, size) });
        }
        Encoding::Memory(code, number) => (Opcode::plain(code), number, Rm::Memory, Imm::NONE),
        Encoding::Bytes(bytes) => return out.extend(bytes),
        Encoding::Sse(prefix, code, _) => (Opcode::sse(prefix, code), reg, source, Imm::trailing(inst)),
        Encoding::SseMove(prefix, load, store, _) => {
            (Opcode::sse(prefix, if inst.form == Form::MemReg { store } else { load }), reg, source, Imm::NONE)
        }
        Encoding::SseShift(_, code, number) if inst.form == Form::Imm => {
            (Opcode::sse(0x66, code), number, target, Imm(inst.imm, 1))
        }
        Encoding::SseShift(code, ..) => (Opcode::sse(0x66, code), reg, source, Imm::NONE),
        Encoding::SseIdiom(prefix, code) => (Opcode::sse(prefix, code), reg, Rm::Reg(inst.dst), Imm::NONE),
        Encoding::FromGpr(prefix, code) | Encoding::ToGpr(prefix, code, _) => {
            (Opcode::sse(prefix, code).wide_if(size), reg, source, Imm::trailing(inst))
        }
        Encoding::Special | Encoding::Pseudo => match inst.op {
            Op::Copy if b.is_xmm() => (Opcode::sse(0, 0x28), reg, source, Imm::NONE),
            Op::Mov | Op::Copy => match inst.form {
                Form::Reg | Form::Mem => (Opcode::paired(0x8a, inst), reg, source, Imm::NONE),
                Form::MemReg => (Opcode::paired(0x88, inst), reg, target, Imm::NONE),
                Form::MemImm => (Opcode::paired(0xc6, inst), 0, target, Imm::full(inst)),
                Form::Imm if size == Size::B64 => (Opcode::sized(0xc7, size), 0, Rm::Reg(inst.dst), Imm::full(inst)),
                Form::Imm => {
                    let opcode = Opcode { code: if size == Size::B8 { 0xb0 } else { 0xb8 }, ..Opcode::paired(0, inst) };
                    with_register(out, opcode, inst.dst);
                    return write_imm(out, Imm::full(inst));
                }
            },
            Op::MovWide => {
                with_register(out, Opcode::sized(0xb8, size), inst.dst);
                out.dword(inst.imm);
                return out.dword(inst.displacement);
            }
            Op::Lea if is_unsigned_constant(out.mode, inst) => {
                with_register(out, Opcode::plain(0xb8), inst.dst);
                return write_displacement(out, inst, 0, 0);
            }
            Op::Lea => (Opcode::sized(0x8d, size.max(Size::B32)), reg, source, Imm::NONE),
            Op::Cmov => (Opcode::sized(0x0f40 | inst.cond as u16, size), reg, source, Imm::NONE),
            Op::Set => {
                let rm = if inst.has_address() { Rm::Memory } else { Rm::Reg(inst.dst) };
                (Opcode::plain(0x0f90 | inst.cond as u16).reaching_byte_of(inst.dst), 0, rm, Imm::NONE)
            }
            Op::Movnti => (Opcode::sized(0x0fc3, size), reg, target, Imm::NONE),
            Op::Test => match inst.form {
                Form::Imm if a == Reg::RAX => return accumulator(out, 0xa8, inst),
                Form::Imm | Form::MemImm => (Opcode::paired(0xf6, inst), 0, target, Imm::full(inst)),
                _ => (Opcode::paired(0x84, inst), reg, source, Imm::NONE),
            },
            Op::ImulImm => match Imm::short(inst) {
                Some(imm) => (Opcode::sized(0x6b, size), reg, source, imm),
                None => (Opcode::sized(0x69, size), reg, source, Imm::full(inst)),
            },
            Op::CarryMask => (Opcode::paired(0x1a, inst), reg, Rm::Reg(inst.dst), Imm::NONE),
            Op::Inc | Op::Dec if out.mode == Mode::I686 && size == Size::B32 && !inst.has_address() => {
                return out.byte(if inst.op == Op::Inc { 0x40 } else { 0x48 } | reg);
            }
            Op::Inc | Op::Dec => (Opcode::paired(0xfe, inst), u8::from(inst.op == Op::Dec), target, Imm::NONE),
            Op::Bswap => return with_register(out, Opcode::sized(0x0fc8, size), a),
            Op::CmpxchgPair => (Opcode::sized(0x0fc7, size), 1, Rm::Memory, Imm::NONE),
            Op::MovFromXmm => (Opcode::sse(0x66, 0x7e).wide_if(size), b.number(), Rm::Reg(inst.dst), Imm::NONE),
            Op::RepMovsFromDx => {
                out.extend(&[0x87, 0xd6]);
                encode(out, &Inst::new(Op::RepMovs, size));
                return out.extend(&[0x87, 0xd6]);
            }
            Op::Pop => return with_register(out, Opcode::plain(0x58), inst.dst),
            Op::Push => match inst.form {
                Form::Reg => return with_register(out, Opcode::plain(0x50), b),
                Form::Imm => {
                    let short = Imm::short(inst);
                    out.byte(if short.is_some() { 0x6a } else { 0x68 });
                    return write_imm(out, short.unwrap_or(Imm(inst.imm, 4)));
                }
                _ => (Opcode::plain(0xff), 6, source, Imm::NONE),
            },
            Op::Call | Op::Invoke => (Opcode::plain(0xff), 2, source, Imm::NONE),
            Op::JumpTable | Op::JumpIndirect => (Opcode::plain(0xff), 4, source, Imm::NONE),
            // Win64's unwinder takes an indirect jump for the end of an epilogue only if it has REX.W.
            Op::TailCall => (Opcode::sized(0xff, out.mode.word()), 4, source, Imm::NONE),
            _ => unreachable!("{inst:?} has no encoding of its own"),
        },
    };
    with_modrm(out, inst, opcode, reg, rm, imm);
}

/// Whether a `Lea` gives a link-time constant that a 32-bit move can give too.
fn is_unsigned_constant(mode: Mode, inst: &Inst) -> bool {
    let constant = mode == Mode::I686 || matches!(inst.anchor, Anchor::Symbol(_, RelocKind::Absolute));
    constant && inst.uses == [Reg::NONE; 3] && (mode == Mode::I686 || inst.displacement >= 0)
}

fn accumulator(out: &mut Assembler, byte_code: u16, inst: &Inst) {
    write_opcode(out, Opcode::paired(byte_code, inst));
    write_imm(out, Imm::full(inst));
}

/// An opcode whose low three bits are a register.
fn with_register(out: &mut Assembler, opcode: Opcode, reg: Reg) {
    let rex = opcode.rex | if reg.number() >= 8 { REX | 1 } else { 0 };
    write_opcode(out, Opcode { rex, code: opcode.code | u16::from(reg.number() & 7), ..opcode });
}

#[inline(always)]
fn with_modrm(out: &mut Assembler, inst: &Inst, mut opcode: Opcode, reg: u8, rm: Rm, imm: Imm) {
    // `NONE` has the number 0, and so needs no extension.
    let extensions = (reg >> 3 << 2)
        | match rm {
            Rm::Reg(rm) => rm.number() >> 3,
            Rm::Memory => (inst.uses[2].number() >> 3 << 1) | (inst.uses[1].number() >> 3),
        };
    if extensions != 0 {
        opcode.rex |= REX | extensions;
    }
    if inst.marks.contains(Marks::LOCKED) {
        out.byte(0xf0);
    }
    match inst.segment {
        Segment::Default => {}
        Segment::Fs => out.byte(0x64),
        Segment::Gs => out.byte(0x65),
    }
    write_opcode(out, opcode);
    match rm {
        Rm::Reg(rm) => out.byte(0xc0 | (reg & 7) << 3 | rm.number() & 7),
        Rm::Memory => write_address(out, inst, (reg & 7) << 3, opcode.rex, imm.1),
    }
    write_imm(out, imm);
}

#[inline(always)]
fn write_opcode(out: &mut Assembler, opcode: Opcode) {
    if opcode.operand_size_prefix {
        out.byte(0x66);
    }
    if opcode.prefix != 0 {
        out.byte(opcode.prefix);
    }
    if opcode.rex != 0 {
        debug_assert!(out.mode == Mode::X64, "i686 has no REX prefix");
        out.byte(opcode.rex);
    }
    if opcode.code > 0xff {
        out.byte(0x0f);
    }
    out.byte(opcode.code as u8);
}

#[inline(always)]
fn write_imm(out: &mut Assembler, Imm(value, bytes): Imm) {
    match bytes {
        0 => {}
        1 => out.byte(value as u8),
        2 => out.extend(&(value as u16).to_le_bytes()),
        _ => out.dword(value),
    }
}

#[inline(always)]
fn write_address(out: &mut Assembler, inst: &Inst, reg_field: u8, rex: u8, imm_bytes: u8) {
    let [_, base, index] = inst.uses;
    debug_assert!(index != Reg::RSP && (inst.uses[1..] == [Reg::NONE; 2] || !is_relative(out.mode, inst.anchor)));
    let scaled_index = if index.is_some() { inst.shift << 6 | (index.number() & 7) << 3 } else { SIB << 3 };
    if base.is_none() {
        if index.is_none() && (out.mode == Mode::I686 || is_relative(out.mode, inst.anchor)) {
            out.byte(reg_field | NO_BASE);
        } else {
            out.extend(&[reg_field | SIB, scaled_index | NO_BASE]);
        }
        return write_displacement(out, inst, rex, imm_bytes);
    }
    let base = base.number() & 7;
    let modifier = match inst.displacement {
        _ if !matches!(inst.anchor, Anchor::None) => 0x80,
        0 if base != NO_BASE => 0,
        -128..128 => 0x40,
        _ => 0x80,
    };
    if index.is_some() || base == SIB {
        out.extend(&[modifier | reg_field | SIB, scaled_index | base]);
    } else {
        out.byte(modifier | reg_field | base);
    }
    match modifier {
        0 => {}
        0x40 => out.byte(inst.displacement as u8),
        _ => write_displacement(out, inst, rex, imm_bytes),
    }
}

/// Whether the anchor is addressed from the instruction pointer.
fn is_relative(mode: Mode, anchor: Anchor) -> bool {
    use RelocKind::*;
    mode == Mode::X64
        && matches!(
            anchor,
            Anchor::Block(_)
                | Anchor::Table(_)
                | Anchor::Symbol(_, Relative | Plt | Got | GotThreadOffset | GeneralDynamic | LocalDynamic)
        )
}

fn write_displacement(out: &mut Assembler, inst: &Inst, rex: u8, imm_bytes: u8) {
    let to_end = if is_relative(out.mode, inst.anchor) { 4 + i32::from(imm_bytes) } else { 0 };
    let addend = inst.displacement.wrapping_sub(to_end);
    let label_kind = match out.mode {
        Mode::X64 => RelocKind::Relative,
        Mode::I686 if inst.uses[1].is_some() => RelocKind::GotOffset,
        Mode::I686 => RelocKind::Absolute,
    };
    match inst.anchor {
        Anchor::None => out.dword(addend),
        Anchor::Symbol(symbol, RelocKind::Got) if is_relaxable(out.mode, inst) => {
            out.relocate(symbol, if rex == 0 { RelocKind::GotRelaxable } else { RelocKind::GotRelaxableRex }, addend)
        }
        Anchor::Symbol(symbol, kind) => out.relocate(symbol, kind, addend),
        Anchor::Block(block) => out.refer(Label::Block(block), label_kind, addend),
        Anchor::Table(table) => out.refer(Label::Table(table), label_kind, addend),
        _ => unreachable!("frame addresses are resolved before encoding"),
    }
}

fn is_relaxable(mode: Mode, inst: &Inst) -> bool {
    let whole_entry = inst.form == Form::Mem && inst.size == mode.word() && inst.displacement == 0;
    whole_entry && inst.uses[2].is_none() && matches!(inst.op, Op::Mov | Op::Call | Op::Invoke)
}

#[cfg(test)]
mod tests;
