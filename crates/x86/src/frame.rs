//! The layout of a frame.
//!
//! ```text
//! incoming arguments
//! return address
//! saved frame pointer       <- rbp, except on Win64, where it points into the slots
//! saved registers
//! slots                     topmost first; the most used are nearest the register that addresses them
//! padding                   where the frame is realigned
//! over-aligned slots
//! outgoing arguments        <- the stack pointer at depth zero, and the base pointer
//! open areas, pushes        <- the stack pointer
//! ```
//!
//! Ordinary slots are addressed from the frame pointer if there is one, and otherwise from the stack pointer, allowing
//! for its depth. Over-aligned slots are addressed from the stack pointer, or from a base pointer where that cannot be
//! known: in a dynamic frame, and in funclets.

use cranelift_entity::{EntityRef, SecondaryMap};

use crate::mir::*;
use crate::{FrameAddress, FrameLayout, Realignment};

pub(crate) const PAGE: u32 = 4096;
/// Up to this many bytes are probed without a loop.
pub(crate) const UNROLLED_PROBE_BYTES: u32 = 8 * PAGE;
const RED_ZONE: u32 = 128;
/// How far above the stack pointer Win64's frame pointer is put, so that short displacements reach most.
const WIN64_FRAME_OFFSET: u32 = 128;

/// What must be decided before registers are allocated.
#[derive(Clone, Copy, Default)]
pub(crate) struct FramePlan {
    pub frame_pointer: bool,
    /// `NONE` if there is none.
    pub base_pointer: Reg,
    /// The alignment that the prologue must make, if it exceeds the convention's.
    pub realign: Option<u32>,
    /// Some block is entered by the Windows runtime.
    pub has_handlers: bool,
}

impl FramePlan {
    pub fn new(function: &Function) -> FramePlan {
        let convention = &function.convention;
        let (align, bytes) = function
            .slots
            .values()
            .fold((1, 0), |(align, bytes), slot| (slot.align.max(align), slot.size.saturating_add(bytes)));
        let realign = (align > convention.stack_align).then_some(align);
        let has_handlers = convention.windows && function.blocks.values().any(|block| block.entry != Entry::Normal);
        // Win64's unwind codes cannot follow a stack pointer that moves, nor DWARF's rows one that moves in a loop.
        let undescribed = if convention.is_win64() {
            function.moves_stack
        } else {
            convention.probe_stack && bytes > UNROLLED_PROBE_BYTES
        };
        let unknown_stack = function.dynamic_stack || has_handlers;
        let base_pointer = match convention.mode {
            _ if realign.is_none() || !unknown_stack => Reg::NONE,
            Mode::I686 => Reg::RSI,
            Mode::X64 => Reg::R15,
        };
        let frame_pointer = convention.frame_pointer || unknown_stack || realign.is_some() || undescribed;
        FramePlan { frame_pointer, base_pointer, realign, has_handlers }
    }

    pub fn allocatable(&self, mode: Mode) -> RegSet {
        let frame_pointer = if self.frame_pointer { Reg::RBP } else { Reg::NONE };
        mode.registers() - RegSet::single(frame_pointer) - RegSet::single(self.base_pointer)
    }
}

#[derive(Default)]
pub(crate) struct Frame {
    pub plan: FramePlan,
    pub word: u32,
    /// Pushed in ascending order, after the frame pointer.
    pub pushed: RegSet,
    pub saved_xmm: RegSet,
    /// Where the first of `saved_xmm` is, above the stack pointer as the prologue's subtraction leaves it.
    pub xmm_offset: i32,
    /// What the prologue subtracts from the stack pointer.
    pub allocated: u32,
    /// The room for outgoing arguments.
    pub outgoing: u32,
    /// How far the frame pointer is above the stack pointer as the prologue's subtraction leaves it.
    pub frame_offset: u32,
    slots: SecondaryMap<Slot, FrameAddress>,
    /// A key that sorts them from the top of the frame down.
    order: Vec<(u32, Slot)>,
    /// By slot: how many instructions name it.
    mentions: Vec<u32>,
}

impl Frame {
    /// Lays out the frame of a function whose registers are allocated.
    pub fn lay_out(&mut self, function: &Function, plan: FramePlan) {
        let convention = &function.convention;
        let (mut written, mut calls) = (RegSet::single(plan.base_pointer), false);
        self.mentions.clear();
        self.mentions.resize(function.slots.len(), 0);
        // The allocator leaves no instruction outside a block.
        for inst in &function.insts {
            if let Some(slot) = inst.anchor.slot() {
                self.mentions[slot.index()] += 1;
            }
            written |= inst.op.implicit_defs() | RegSet::single(inst.dst);
            calls |= matches!(inst.op, Op::Call | Op::Invoke);
        }
        function.calls.values().for_each(|call| written |= call.clobbers);
        if plan.has_handlers && convention.mode == Mode::I686 {
            // The runtime resumes with no register restored.
            written = RegSet::ALL;
        }
        let mut saved = (written & convention.callee_saved & convention.mode.registers()) - function.returned;
        if plan.frame_pointer {
            saved.remove(Reg::RBP);
        }
        self.plan = plan;
        self.word = convention.mode.word().bytes();
        self.pushed = saved & RegSet::GPR;
        self.saved_xmm = saved & RegSet::XMM;
        self.outgoing = function.outgoing_bytes.next_multiple_of(convention.stack_align);
        self.place_slots(function, calls || function.moves_stack || function.dynamic_stack);
    }

    fn place_slots(&mut self, function: &Function, uses_stack: bool) {
        let convention = &function.convention;
        let is_over_aligned = |slot: Slot| function.slots[slot].align > convention.stack_align;
        self.order.clear();
        let from_above = self.plan.frame_pointer && !convention.is_win64();
        self.order.extend(function.slots.iter().zip(&self.mentions).map(|((slot, data), &mentions)| {
            // The logarithm keeps slots of one size together, which saves padding.
            let density = (u64::from(mentions) * 256 / u64::from(data.size.max(4)) + 1).ilog2();
            let key = 2 * density + u32::from(data.size <= 4);
            (
                if data.topmost {
                    0
                } else if from_above {
                    200 - key
                } else {
                    1 + key
                },
                slot,
            )
        }));
        self.order.sort_unstable();

        // Distances below the canonical frame address, which is aligned.
        let mut below = self.pushed_bytes();
        let mut align = if uses_stack { convention.stack_align } else { self.word };
        if !self.saved_xmm.is_empty() {
            below = below.next_multiple_of(16) + 16 * self.saved_xmm.len();
            align = convention.stack_align;
        }
        let xmm_below = below;
        let mut above = self.outgoing;
        self.slots.clear();
        self.slots.resize(function.slots.len());
        for &(_, slot) in &self.order {
            let data = function.slots[slot];
            if is_over_aligned(slot) {
                above = above.next_multiple_of(data.align);
                let base = if self.plan.base_pointer.is_some() { self.plan.base_pointer } else { Reg::RSP };
                self.slots[slot] = FrameAddress { base, offset: above as i32 };
                above += data.size;
            } else {
                below = (below + data.size).next_multiple_of(data.align);
                align = align.max(data.align);
                self.slots[slot] = FrameAddress { base: Reg::NONE, offset: -(below as i32) };
            }
        }

        self.allocated = (below + above).next_multiple_of(align) - self.pushed_bytes();
        if convention.red_zone && !uses_stack && self.plan.realign.is_none() {
            self.allocated = self.allocated.saturating_sub(RED_ZONE);
        }
        self.frame_offset = if convention.is_win64() {
            (self.allocated & !15).min(WIN64_FRAME_OFFSET)
        } else {
            self.allocated + self.word * self.pushed.len()
        };
        self.xmm_offset = self.height() as i32 - xmm_below as i32;
        for &(_, slot) in self.order.iter().filter(|entry| !is_over_aligned(entry.1)) {
            self.slots[slot] = self.in_caller_terms(self.slots[slot].offset);
        }
    }

    /// The return address and the registers that the prologue pushes.
    pub fn pushed_bytes(&self) -> u32 {
        self.word * (1 + u32::from(self.plan.frame_pointer) + self.pushed.len())
    }

    /// From the stack pointer at depth zero, before any realignment, to the canonical frame address.
    pub fn height(&self) -> u32 {
        self.pushed_bytes() + self.allocated
    }

    /// The place at an offset from the canonical frame address.
    fn in_caller_terms(&self, offset: i32) -> FrameAddress {
        if self.plan.frame_pointer {
            FrameAddress { base: Reg::RBP, offset: offset + (self.height() - self.frame_offset) as i32 }
        } else {
            FrameAddress { base: Reg::RSP, offset: offset + self.height() as i32 }
        }
    }

    /// Where an anchor is when the stack has this depth, or `None` if it is not in the frame.
    #[inline]
    pub fn locate(&self, anchor: Anchor, depth: i32) -> Option<FrameAddress> {
        Some(match anchor {
            Anchor::Slot(slot) => self.slot(slot, depth),
            Anchor::Incoming => at_depth(self.in_caller_terms(0), depth),
            Anchor::Outgoing => FrameAddress { base: Reg::RSP, offset: 0 },
            Anchor::DepthZero => FrameAddress { base: Reg::RSP, offset: depth },
            _ => return None,
        })
    }

    /// A slot that the function does not have is nowhere in particular.
    #[inline]
    pub fn slot(&self, slot: Slot, depth: i32) -> FrameAddress {
        at_depth(self.slots[slot], depth)
    }

    pub fn layout(&self, function: &Function) -> FrameLayout {
        let fixed = !function.dynamic_stack && self.plan.realign.is_none();
        let realignment = |align| Realignment { base_pointer: self.plan.base_pointer, align };
        FrameLayout {
            size: fixed.then(|| self.height() - self.word),
            frame_pointer: self.plan.frame_pointer,
            frame_offset: self.frame_offset,
            realignment: self.plan.realign.map(realignment),
            slots: function.slots.keys().map(|slot| self.slots[slot]).collect(),
        }
    }
}

#[inline]
fn at_depth(FrameAddress { base, offset }: FrameAddress, depth: i32) -> FrameAddress {
    FrameAddress { base, offset: if base == Reg::RSP { offset + depth } else { offset } }
}
