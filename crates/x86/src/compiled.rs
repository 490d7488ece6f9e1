//! What compiling a function gives. Every offset counts from its first byte.

use std::ops::Range;

use crate::mir::{Block, CallId, Reg, RelocKind, Slot, Symbol};
use crate::unwind::{PrologueStep, UnwindRow};

#[derive(Clone, Debug, Default)]
pub struct Compiled {
    /// The code, followed by its jump tables.
    pub bytes: Vec<u8>,
    /// Where the instructions end and the jump tables begin.
    pub code_size: u32,
    /// The alignment that the padding before loops assumes; at least 1.
    pub align: u32,
    /// In order of offset.
    pub relocations: Vec<Relocation>,
    /// Where each block is that is `address_taken` or is entered by the runtime, in order of block.
    pub labels: Vec<(Block, u32)>,
    /// Every call but tail calls, in order of offset. A call in code that cannot run may be missing.
    pub call_sites: Vec<CallSite>,
    pub frame: FrameLayout,
    /// How to find the caller's frame at each instruction, in order of offset. Empty on Windows.
    pub unwind: Vec<UnwindRow>,
    /// On Windows, the body of the function and then each of its funclets. Elsewhere, empty.
    pub procedures: Vec<Procedure>,
    /// If [asked for](crate::Options::locate): offset and tag, wherever the tag changes to one that is not zero.
    pub tags: Vec<(u32, u32)>,
    /// Where the prologue ends, if it is at the start of the function.
    pub prologue_end: u32,
}

impl Compiled {
    /// The offset of a block that is in [`labels`](Self::labels).
    pub fn label(&self, block: Block) -> Option<u32> {
        self.labels.binary_search_by_key(&block, |label| label.0).ok().map(|position| self.labels[position].1)
    }
}

/// A 32-bit field, left zero, that needs `symbol + addend`. The addend is ELF's: for a kind that is relative to the
/// instruction pointer it includes the distance from the field to the end of the instruction, so a call's is -4.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Relocation {
    pub offset: u32,
    pub kind: RelocKind,
    pub symbol: Symbol,
    pub addend: i32,
}

#[derive(Clone, Debug)]
pub struct CallSite {
    pub call: CallId,
    pub start: u32,
    /// The return address.
    pub end: u32,
    /// Where an unwinder must land. It expects the stack pointer as it was at the call, before any popping.
    pub landing: Option<u32>,
    /// The depth of the stack at the call.
    pub depth: i32,
}

/// A place in the frame: an offset from the stack, frame or base pointer.
#[derive(Clone, Copy, PartialEq, Eq, Debug, Default)]
pub struct FrameAddress {
    pub base: Reg,
    pub offset: i32,
}

#[derive(Clone, Debug, Default)]
pub struct FrameLayout {
    /// The distance from the stack pointer at depth zero up to the return address, unless the frame is dynamic or
    /// realigned.
    pub size: Option<u32>,
    /// Whether `rbp` is the frame pointer.
    pub frame_pointer: bool,
    /// How far the frame pointer is above the stack pointer as the prologue leaves it, before any realignment. On
    /// Win64 that stack pointer is the establisher frame.
    pub frame_offset: u32,
    pub realignment: Option<Realignment>,
    /// Where each slot is, at depth zero.
    pub slots: Vec<FrameAddress>,
}

/// Slots aligned beyond the stack are found from `(rbp - frame_offset) & -align`; all others from `rbp`.
#[derive(Clone, Copy, Debug)]
pub struct Realignment {
    /// The register that holds that address, or `NONE` if the stack pointer at depth zero serves.
    pub base_pointer: Reg,
    pub align: u32,
}

impl FrameLayout {
    pub fn slot(&self, slot: Slot) -> FrameAddress {
        self.slots[slot.as_u32() as usize]
    }
}

/// A stretch of code with a prologue of its own.
#[derive(Clone, Debug)]
pub struct Procedure {
    /// The first block of the funclet, or `None` for the body of the function.
    pub funclet: Option<Block>,
    pub code: Range<u32>,
    /// Each step with the offset of its end, counted from the start of `code`.
    pub prologue: Vec<(u32, PrologueStep)>,
}
