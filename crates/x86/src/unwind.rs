//! How to unwind a frame, in no particular format, and its encoding as DWARF call frame instructions.

use crate::mir::{Mode, Reg};

/// From `offset` on, `rule` holds.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct UnwindRow {
    pub offset: u32,
    pub rule: UnwindRule,
}

/// A change to what is known. The canonical frame address is the address just above the return address.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum UnwindRule {
    /// The canonical frame address is this register plus this many bytes.
    FrameAddress(Reg, u32),
    /// The caller's value of this register is this many bytes below the canonical frame address.
    Saved(Reg, u32),
    /// This register has the caller's value.
    Restored(Reg),
}

/// One instruction of a prologue, as Win64's unwind codes describe it.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum PrologueStep {
    Push(Reg),
    Allocate(u32),
    /// `rbp` becomes the stack pointer plus this many bytes.
    SetFramePointer(u32),
    /// The register is stored this many bytes above the stack pointer as `Allocate` left it.
    SaveXmm(Reg, u32),
}

const ADVANCE_LOC: u8 = 0x40;
const OFFSET: u8 = 0x80;
const RESTORE: u8 = 0xc0;
const ADVANCE_LOC1: u8 = 0x02;
const ADVANCE_LOC2: u8 = 0x03;
const ADVANCE_LOC4: u8 = 0x04;
const DEF_CFA: u8 = 0x0c;
const DEF_CFA_OFFSET: u8 = 0x0e;

/// DWARF's number for a physical register.
pub fn dwarf_register(mode: Mode, reg: Reg) -> u8 {
    match mode {
        Mode::I686 => reg.number() + if reg.is_xmm() { 21 } else { 0 },
        Mode::X64 if reg.is_xmm() => reg.number() + 17,
        Mode::X64 => [0, 2, 1, 3, 7, 6, 4, 5].get(reg.index()).copied().unwrap_or(reg.number()),
    }
}

/// DWARF's column for the return address.
pub fn return_address_column(mode: Mode) -> u8 {
    if mode == Mode::X64 { 16 } else { 8 }
}

/// The initial instructions of a CIE whose code alignment is 1 and whose data alignment is minus the word size.
pub fn initial_instructions(mode: Mode) -> [u8; 5] {
    [DEF_CFA, dwarf_register(mode, Reg::RSP), mode.word().bytes() as u8, OFFSET | return_address_column(mode), 1]
}

/// Appends the instructions of an FDE under such a CIE.
pub fn write_instructions(mode: Mode, rows: &[UnwindRow], out: &mut Vec<u8>) {
    let (mut offset, mut frame_register) = (0, Reg::RSP);
    for row in rows {
        write_advance(row.offset - offset, out);
        offset = row.offset;
        match row.rule {
            UnwindRule::FrameAddress(reg, distance) => {
                if reg == frame_register {
                    out.push(DEF_CFA_OFFSET);
                } else {
                    out.extend([DEF_CFA, dwarf_register(mode, reg)]);
                }
                frame_register = reg;
                write_uleb128(out, distance.into());
            }
            UnwindRule::Saved(reg, distance) => {
                out.push(OFFSET | dwarf_register(mode, reg));
                write_uleb128(out, (distance / mode.word().bytes()).into());
            }
            UnwindRule::Restored(reg) => out.push(RESTORE | dwarf_register(mode, reg)),
        }
    }
}

fn write_advance(delta: u32, out: &mut Vec<u8>) {
    let [a, b, c, d] = delta.to_le_bytes();
    match delta {
        0 => {}
        1..0x40 => out.push(ADVANCE_LOC | a),
        0x40..0x100 => out.extend([ADVANCE_LOC1, a]),
        0x100..0x1_0000 => out.extend([ADVANCE_LOC2, a, b]),
        _ => out.extend([ADVANCE_LOC4, a, b, c, d]),
    }
}

pub fn write_uleb128(out: &mut Vec<u8>, mut value: u64) {
    while value >= 0x80 {
        out.push(value as u8 | 0x80);
        value >>= 7;
    }
    out.push(value as u8);
}
