//! A buffer of code in which jumps and padding get their sizes last.
//!
//! Until [`Assembler::finish`], offsets are *drafts*: they count every jump as short and all padding as one byte. So
//! each of those has a draft offset of its own, and a draft offset means exactly one place in the final code.

use cranelift_entity::SecondaryMap;

use crate::Relocation;
use crate::mir::{Block, Cond, Mode, RelocKind, Symbol};

pub(super) const LOOP_ALIGN: u32 = 16;

/// After this many rounds of growing jumps, all are made long, so that the time stays linear.
const RELAXATION_ROUNDS: u32 = 12;

#[derive(Clone, Copy)]
pub(super) enum Label {
    Block(Block),
    Table(u32),
}

/// A 32-bit field that refers to a place in this function.
#[derive(Clone, Copy)]
pub(super) struct Reference {
    pub offset: u32,
    pub label: Label,
    pub kind: RelocKind,
    pub addend: i32,
}

#[derive(Clone, Copy)]
enum Stretch {
    Jump(Option<Cond>, Block),
    Padding,
}

/// Bytes whose number is not yet known.
#[derive(Clone, Copy)]
struct Gap {
    stretch: Stretch,
    offset: u32,
    size: u32,
    /// By how much the gaps up to and including this one have grown.
    growth: i32,
}

impl Gap {
    fn draft_size(&self) -> u32 {
        if matches!(self.stretch, Stretch::Padding) { 1 } else { 2 }
    }
}

/// A draft offset, and the number of gaps before it.
#[derive(Clone, Copy, Default)]
struct Place {
    offset: u32,
    gaps: u32,
}

#[derive(Default)]
pub(super) struct Assembler {
    pub mode: Mode,
    pub relocations: Vec<Relocation>,
    pub references: Vec<Reference>,
    bytes: Vec<u8>,
    gaps: Vec<Gap>,
    blocks: SecondaryMap<Block, Place>,
}

impl Assembler {
    pub fn reset(&mut self, mode: Mode, blocks: usize) {
        self.mode = mode;
        self.relocations.clear();
        self.references.clear();
        self.bytes.clear();
        self.gaps.clear();
        self.blocks.clear();
        self.blocks.resize(blocks);
    }

    pub fn offset(&self) -> u32 {
        self.bytes.len() as u32
    }

    #[inline(always)]
    pub fn byte(&mut self, byte: u8) {
        self.bytes.push(byte);
    }

    #[inline(always)]
    pub fn extend(&mut self, bytes: &[u8]) {
        self.bytes.extend_from_slice(bytes);
    }

    /// Appends the lowest `count` bytes.
    #[inline(always)]
    pub fn first_bytes(&mut self, bytes: u64, count: u32) {
        let end = self.bytes.len() + count as usize;
        self.extend(&bytes.to_le_bytes());
        self.bytes.truncate(end);
    }

    #[inline(always)]
    pub fn dword(&mut self, value: i32) {
        self.extend(&value.to_le_bytes());
    }

    /// Appends a field for the linker to fill.
    pub fn relocate(&mut self, symbol: Symbol, kind: RelocKind, addend: i32) {
        self.relocations.push(Relocation { offset: self.offset(), kind, symbol, addend });
        self.dword(0);
    }

    /// Appends a field to be filled once the code is finished.
    pub fn refer(&mut self, label: Label, kind: RelocKind, addend: i32) {
        self.references.push(Reference { offset: self.offset(), label, kind, addend });
        self.dword(0);
    }

    pub fn bind(&mut self, block: Block) {
        self.blocks[block] = Place { offset: self.offset(), gaps: self.gaps.len() as u32 };
    }

    pub fn jump(&mut self, cond: Option<Cond>, target: Block) {
        self.gaps.push(Gap { stretch: Stretch::Jump(cond, target), offset: self.offset(), size: 2, growth: 0 });
        self.extend(&[0; 2]);
    }

    /// A short conditional jump to a nearby earlier offset, with no gap in between.
    pub fn jump_back(&mut self, cond: Cond, target: u32) {
        self.extend(&[0x70 | cond as u8, target.wrapping_sub(self.offset() + 2) as u8]);
    }

    pub fn align_loop(&mut self) {
        self.gaps.push(Gap { stretch: Stretch::Padding, offset: self.offset(), size: 0, growth: 0 });
        self.byte(0);
    }

    /// Chooses the size of each gap, and returns the code.
    pub fn finish(&mut self, extra_capacity: usize) -> Vec<u8> {
        let mut round = 0;
        while self.relax(round >= RELAXATION_ROUNDS) {
            round += 1;
        }
        let growth = self.gaps.last().map_or(0, |gap| gap.growth.max(0) as usize);
        let mut code = Vec::with_capacity(self.bytes.len() + growth + extra_capacity);
        let mut copied = 0;
        for gap in &self.gaps {
            code.extend_from_slice(&self.bytes[copied..gap.offset as usize]);
            copied = (gap.offset + gap.draft_size()) as usize;
            let Stretch::Jump(cond, target) = gap.stretch else {
                write_nops(gap.size as usize, &mut code);
                continue;
            };
            let [a, b, c, d] = self.block_offset(target).wrapping_sub(code.len() as u32 + gap.size).to_le_bytes();
            match (cond, gap.size) {
                (None, 2) => code.extend([0xeb, a]),
                (None, _) => code.extend([0xe9, a, b, c, d]),
                (Some(cond), 2) => code.extend([0x70 | cond as u8, a]),
                (Some(cond), _) => code.extend([0x0f, 0x80 | cond as u8, a, b, c, d]),
            }
        }
        code.extend_from_slice(&self.bytes[copied..]);
        code
    }

    /// Places everything by the present sizes, and lengthens the jumps that do not reach. Returns whether any did not.
    fn relax(&mut self, lengthen_all: bool) -> bool {
        let mut growth = 0;
        for gap in &mut self.gaps {
            if matches!(gap.stretch, Stretch::Padding) {
                gap.size = gap.offset.wrapping_add_signed(growth).wrapping_neg() % LOOP_ALIGN;
            }
            growth += gap.size as i32 - gap.draft_size() as i32;
            gap.growth = growth;
        }
        let mut changed = false;
        for index in 0..self.gaps.len() {
            let Gap { stretch: Stretch::Jump(cond, target), size: 2, offset, growth } = self.gaps[index] else {
                continue;
            };
            let distance = self.block_offset(target) as i32 - (offset as i32 + growth + 2);
            if lengthen_all || i8::try_from(distance).is_err() {
                self.gaps[index].size = if cond.is_some() { 6 } else { 5 };
                changed = true;
            }
        }
        changed
    }

    /// The final offset of a block; zero for one that was dropped.
    pub fn block_offset(&self, block: Block) -> u32 {
        self.final_offset(self.blocks[block])
    }

    fn final_offset(&self, place: Place) -> u32 {
        place.offset.wrapping_add_signed(place.gaps.checked_sub(1).map_or(0, |last| self.gaps[last as usize].growth))
    }

    /// Turns draft offsets, in ascending order, into final ones.
    pub fn finalize<'a>(&self, offsets: impl IntoIterator<Item = &'a mut u32>) {
        let mut gaps = 0;
        for offset in offsets {
            while self.gaps.get(gaps as usize).is_some_and(|gap| gap.offset < *offset) {
                gaps += 1;
            }
            *offset = self.final_offset(Place { offset: *offset, gaps });
        }
    }
}

fn write_nops(mut count: usize, code: &mut Vec<u8>) {
    const NOPS: [&[u8]; 10] = [
        &[0x90],
        &[0x66, 0x90],
        &[0x0f, 0x1f, 0],
        &[0x0f, 0x1f, 0x40, 0],
        &[0x0f, 0x1f, 0x44, 0, 0],
        &[0x66, 0x0f, 0x1f, 0x44, 0, 0],
        &[0x0f, 0x1f, 0x80, 0, 0, 0, 0],
        &[0x0f, 0x1f, 0x84, 0, 0, 0, 0, 0],
        &[0x66, 0x0f, 0x1f, 0x84, 0, 0, 0, 0, 0],
        &[0x66, 0x2e, 0x0f, 0x1f, 0x84, 0, 0, 0, 0, 0],
    ];
    while count > 0 {
        let nop = NOPS[count.min(NOPS.len()) - 1];
        code.extend_from_slice(nop);
        count -= nop.len();
    }
}
