//! All code that moves the stack pointer: prologues, epilogues, adjustments and probes. The unwind rows are right after
//! each of these instructions, but for the inside of a probing loop in a frame without a frame pointer.

use super::assembler::Assembler;
use super::encode::encode;
use crate::frame::{Frame, PAGE, UNROLLED_PROBE_BYTES};
use crate::mir::*;
use crate::unwind::{PrologueStep, UnwindRow, UnwindRule};

pub(super) struct Stack<'a> {
    function: &'a Function,
    frame: &'a Frame,
    word: Size,
    pub rows: &'a mut Vec<UnwindRow>,
    /// The latest prologue, with draft offsets.
    pub steps: Vec<(u32, PrologueStep)>,
    /// What the rows say now: the rule for the canonical frame address, and whether registers are saved.
    described: (Reg, u32),
    saves_described: bool,
}

impl<'a> Stack<'a> {
    pub fn new(function: &'a Function, frame: &'a Frame, rows: &'a mut Vec<UnwindRow>) -> Stack<'a> {
        let (word, described) = (function.mode().word(), (Reg::RSP, frame.word));
        Stack { function, frame, word, rows, steps: Vec::new(), described, saves_described: false }
    }

    /// Makes the rows true for a block, which may follow an epilogue or a block of another depth.
    #[inline]
    pub fn enter_block(&mut self, out: &Assembler, framed: bool, depth: i32) {
        let frame = self.frame;
        let rule = match (framed, frame.plan.frame_pointer) {
            (false, _) => (Reg::RSP, frame.word),
            (true, false) => (Reg::RSP, frame.height().wrapping_add_signed(depth)),
            (true, true) => (Reg::RBP, frame.height() - frame.frame_offset),
        };
        self.describe(out, rule);
        if self.saves_described != framed {
            self.describe_saves(out, framed);
        }
    }

    pub fn prologue(&mut self, out: &mut Assembler) {
        let (frame, win64) = (self.frame, self.function.convention.is_win64());
        self.steps.clear();
        if frame.plan.frame_pointer {
            self.push(out, Reg::RBP);
            if !win64 {
                encode(out, &Inst::unary(Op::Mov, self.word, Reg::RBP, Reg::RSP));
                self.describe(out, (Reg::RBP, 2 * frame.word));
            }
        }
        for reg in frame.pushed.iter() {
            self.push(out, reg);
        }
        self.allocate(out, frame.allocated);
        self.describe_saves(out, true);
        if frame.plan.frame_pointer && win64 {
            self.lea(out, Reg::RBP, Reg::RSP, frame.frame_offset as i32);
            self.step(out, PrologueStep::SetFramePointer(frame.frame_offset));
        }
        self.save_xmm(out, frame.xmm_offset);
        if let Some(align) = frame.plan.realign {
            self.update(out, Op::And, Reg::RSP, -(align as i32));
            if frame.plan.base_pointer.is_some() {
                self.lea(out, frame.plan.base_pointer, Reg::RSP, 0);
            }
        }
    }

    /// All of an epilogue but its last instruction. It does not restore the registers that a tail call `passes`.
    pub fn epilogue(&mut self, out: &mut Assembler, depth: i32, passes: RegSet) {
        let frame = self.frame;
        let below_frame_pointer = -(frame.frame_offset as i32);
        let lost = self.function.dynamic_stack || frame.plan.realign.is_some();
        if lost {
            self.restore_xmm(out, Address::base(Reg::RBP).offset(below_frame_pointer + frame.xmm_offset), passes);
            self.lea(out, Reg::RSP, Reg::RBP, below_frame_pointer + frame.allocated as i32);
        } else {
            self.restore_xmm(out, Address::base(Reg::RSP).offset(depth + frame.xmm_offset), passes);
            self.adjust(out, -(frame.allocated as i32 + depth));
        }
        self.pop_saved(out, frame.pushed, passes);
    }

    /// A funclet has a frame of its own only for saved registers and outgoing arguments.
    pub fn funclet_prologue(&mut self, out: &mut Assembler) {
        self.steps.clear();
        if self.function.mode() == Mode::X64 {
            // The runtime passes the parent's stack pointer in `rdx`, and looks for it in its home slot.
            encode(out, &Inst::memory(Op::Mov, self.word, Address::base(Reg::RSP).offset(16), Reg::RDX));
        }
        self.push(out, Reg::RBP);
        for reg in self.funclet_pushes().iter() {
            self.push(out, reg);
        }
        self.allocate(out, self.funclet_allocation());
        self.save_xmm(out, self.frame.outgoing as i32);
        match self.function.mode() {
            Mode::X64 => self.lea(out, Reg::RBP, Reg::RDX, self.frame.frame_offset as i32),
            Mode::I686 => self.recover_frame_pointer(out),
        }
        self.recover_stack_pointer_into(out, self.frame.plan.base_pointer);
    }

    pub fn funclet_epilogue(&mut self, out: &mut Assembler, depth: i32) {
        self.restore_xmm(out, Address::base(Reg::RSP).offset(depth + self.frame.outgoing as i32), RegSet::EMPTY);
        self.adjust(out, -(self.funclet_allocation() as i32 + depth));
        self.pop_saved(out, self.funclet_pushes(), RegSet::EMPTY);
    }

    /// Where the runtime resumes. Win64's unwinder has restored every register; i686's gives only `ebp`.
    pub fn resume(&mut self, out: &mut Assembler, block: &BlockData) {
        if self.function.mode() == Mode::X64 {
            return;
        }
        self.recover_frame_pointer(out);
        self.recover_stack_pointer_into(out, self.frame.plan.base_pointer);
        if block.funclet.is_none() && !self.function.dynamic_stack {
            self.recover_stack_pointer_into(out, Reg::RSP);
            self.lea(out, Reg::RSP, Reg::RSP, -block.depth);
        }
    }

    /// On i686 the runtime sets `ebp` to the end of the registration node, where the selector has put the true one.
    fn recover_frame_pointer(&mut self, out: &mut Assembler) {
        encode(out, &Inst::unary(Op::Mov, self.word, Reg::RBP, Address::base(Reg::RBP)));
    }

    /// Computes the parent's stack pointer at depth zero from the frame pointer.
    fn recover_stack_pointer_into(&mut self, out: &mut Assembler, reg: Reg) {
        if reg.is_some() {
            self.lea(out, reg, Reg::RBP, -(self.frame.frame_offset as i32));
            if let Some(align) = self.frame.plan.realign {
                self.update(out, Op::And, reg, -(align as i32));
            }
        }
    }

    /// The runtime calls a funclet by the C convention, whatever that of its parent.
    fn funclet_pushes(&self) -> RegSet {
        if self.function.mode() == Mode::X64 { self.frame.pushed & RegSet::WIN64_SAVED } else { RegSet::EMPTY }
    }

    fn funclet_allocation(&self) -> u32 {
        let pushed = self.frame.word * (2 + self.funclet_pushes().len());
        let needed = self.frame.outgoing + 16 * self.frame.saved_xmm.len();
        (pushed + needed).next_multiple_of(self.function.convention.stack_align) - pushed
    }

    /// Deepens the stack by `bytes`, which may be negative.
    pub fn adjust(&mut self, out: &mut Assembler, bytes: i32) {
        let mut rest = bytes;
        if self.function.convention.probe_stack && bytes >= PAGE as i32 {
            rest = bytes % PAGE as i32;
            self.probe_pages(out, bytes as u32 / PAGE);
        }
        if rest != 0 {
            self.update(out, if rest < 0 { Op::Add } else { Op::Sub }, Reg::RSP, rest.abs());
            self.moved(out, rest);
        }
    }

    /// Deepens the stack by whole pages, and touches each. No register is free, so the count moves down the stack.
    fn probe_pages(&mut self, out: &mut Assembler, pages: u32) {
        let step = (PAGE - self.frame.word) as i32;
        let looping = pages * PAGE > UNROLLED_PROBE_BYTES;
        for _ in 0..if looping { 1 } else { pages } {
            self.update(out, Op::Sub, Reg::RSP, step);
            self.moved(out, step);
            encode(out, &Inst::consume(Op::Push, self.word, pages as i32 - 1));
            self.moved(out, self.frame.word as i32);
        }
        if looping {
            let top = out.offset();
            self.update(out, Op::Sub, Reg::RSP, step);
            encode(out, &Inst::consume(Op::Push, self.word, Address::base(Reg::RSP).offset(step)));
            encode(out, &Inst::memory(Op::Dec, self.word, Address::base(Reg::RSP), 0));
            out.jump_back(Cond::NotEqual, top);
            self.moved(out, ((pages - 1) * PAGE) as i32);
        }
    }

    /// The prologue's subtraction. Win64 needs it to be one instruction, so the pages are touched first.
    fn allocate(&mut self, out: &mut Assembler, bytes: u32) {
        if !self.function.convention.is_win64() {
            return self.adjust(out, bytes as i32);
        }
        if self.function.convention.probe_stack && bytes >= PAGE {
            encode(out, &Inst::constant(Size::B32, Reg::R11, 0));
            let top = out.offset();
            self.update(out, Op::Sub, Reg::R11, PAGE as i32);
            encode(out, &Inst::memory(Op::Test, Size::B32, Address::base(Reg::RSP).indexed(Reg::R11, 0), Reg::RAX));
            encode(out, &Inst::compare(Op::Cmp, self.word, Reg::R11, PAGE as i32 - bytes as i32));
            out.jump_back(Cond::GreaterOrEqual, top);
        }
        if bytes != 0 {
            self.update(out, Op::Sub, Reg::RSP, bytes as i32);
            self.step(out, PrologueStep::Allocate(bytes));
        }
    }

    /// Turns the size in `reg` into the address of that much new stack. The room for outgoing arguments moves below it.
    pub fn alloca(&mut self, out: &mut Assembler, reg: Reg, align: u32, depth: i32) {
        let stack_align = self.function.convention.stack_align;
        let reused = if depth == 0 { self.frame.outgoing as i32 } else { 0 };
        let below = if depth == 0 { reused } else { depth.rem_euclid(stack_align as i32) };
        encode(out, &Inst::unary(Op::Neg, self.word, reg, reg));
        encode(out, &Inst::unary(Op::Lea, self.word, reg, Address::base(Reg::RSP).indexed(reg, 0).offset(reused)));
        self.update(out, Op::And, reg, -(align.max(stack_align) as i32));
        self.lea(out, reg, reg, -below);
        if self.function.convention.probe_stack {
            let top = out.offset();
            encode(out, &Inst::memory(Op::Test, Size::B32, Address::base(Reg::RSP), Reg::RAX));
            self.update(out, Op::Sub, Reg::RSP, PAGE as i32);
            encode(out, &Inst::compare(Op::Cmp, self.word, Reg::RSP, reg));
            out.jump_back(Cond::Above, top);
        }
        self.lea(out, Reg::RSP, reg, 0);
        if self.function.convention.probe_stack {
            encode(out, &Inst::memory(Op::Test, Size::B32, Address::base(Reg::RSP), Reg::RAX));
        }
        self.lea(out, reg, reg, below);
    }

    /// Notes that the last instruction deepened the stack.
    pub fn moved(&mut self, out: &Assembler, bytes: i32) {
        if let (Reg::RSP, distance) = self.described {
            self.describe(out, (Reg::RSP, distance.wrapping_add_signed(bytes)));
        }
    }

    fn push(&mut self, out: &mut Assembler, reg: Reg) {
        encode(out, &Inst::consume(Op::Push, self.word, reg));
        self.moved(out, self.frame.word as i32);
        self.step(out, PrologueStep::Push(reg));
    }

    fn pop_saved(&mut self, out: &mut Assembler, mut pushed: RegSet, skipped: RegSet) {
        while let Some(reg) = pushed.last() {
            pushed.remove(reg);
            if skipped.contains(reg) {
                self.update(out, Op::Add, Reg::RSP, self.frame.word as i32);
            } else {
                encode(out, &Inst::define(Op::Pop, self.word, reg));
            }
            self.moved(out, -(self.frame.word as i32));
        }
        if self.frame.plan.frame_pointer {
            encode(out, &Inst::define(Op::Pop, self.word, Reg::RBP));
            self.describe(out, (Reg::RSP, self.frame.word));
        }
    }

    fn save_xmm(&mut self, out: &mut Assembler, offset: i32) {
        for (reg, offset) in self.frame.saved_xmm.iter().zip((offset..).step_by(16)) {
            encode(out, &Inst::memory(Op::Movups, self.word, Address::base(Reg::RSP).offset(offset), reg));
            self.step(out, PrologueStep::SaveXmm(reg, offset as u32));
        }
    }

    fn restore_xmm(&mut self, out: &mut Assembler, first: Address, skipped: RegSet) {
        for (reg, offset) in self.frame.saved_xmm.iter().zip((0..).step_by(16)).filter(|it| !skipped.contains(it.0)) {
            encode(out, &Inst::unary(Op::Movups, self.word, reg, first.offset(offset)));
        }
    }

    fn lea(&self, out: &mut Assembler, dst: Reg, base: Reg, offset: i32) {
        // Win64's unwinder recognizes an epilogue only by `lea`.
        if offset != 0 || (dst == Reg::RSP && base == Reg::RBP && self.function.convention.is_win64()) {
            encode(out, &Inst::unary(Op::Lea, self.word, dst, Address::base(base).offset(offset)));
        } else if dst != base {
            encode(out, &Inst::unary(Op::Mov, self.word, dst, base));
        }
    }

    fn update(&self, out: &mut Assembler, op: Op, reg: Reg, imm: i32) {
        encode(out, &Inst::binary(op, self.word, reg, reg, imm));
    }

    fn step(&mut self, out: &Assembler, step: PrologueStep) {
        if self.function.convention.windows {
            self.steps.push((out.offset(), step));
        }
    }

    #[inline]
    fn describe(&mut self, out: &Assembler, rule: (Reg, u32)) {
        if self.described != rule {
            self.described = rule;
            self.row(out, UnwindRule::FrameAddress(rule.0, rule.1));
        }
    }

    fn describe_saves(&mut self, out: &Assembler, saved: bool) {
        self.saves_described = saved;
        let frame_pointer = self.frame.plan.frame_pointer.then_some(Reg::RBP);
        for (reg, position) in frame_pointer.into_iter().chain(self.frame.pushed.iter()).zip(2..) {
            self.row(
                out,
                if saved { UnwindRule::Saved(reg, position * self.frame.word) } else { UnwindRule::Restored(reg) },
            );
        }
    }

    fn row(&mut self, out: &Assembler, rule: UnwindRule) {
        if !self.function.convention.windows {
            self.rows.push(UnwindRow { offset: out.offset(), rule });
        }
    }
}
