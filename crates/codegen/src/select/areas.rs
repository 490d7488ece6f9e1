//! Arguments built in place: the stack pointer moves down to open an area, and the call finds its arguments at the top.
//!
//! Each of the function's [`Stacks`] has a depth, so each block has one, and the back end adjusts any edge that arrives
//! with another. That is all it takes to free an abandoned area. With nothing else on the stack, slots have fixed
//! addresses and there is no frame pointer. A call made while an area is open brings its own room for arguments.
//!
//! A funclet runs on a stack of its own, so its depths count only the areas that it opened itself.

use landfall_ir::analysis::{Funclet, Funclets, Stack, StackEvent, StackKind, Stacks};
use rustc_hash::FxHashMap;

use super::call::Plan;
use super::*;
use crate::abi::{MAX_STACK_BYTES, Passing};

#[derive(Clone, Copy, PartialEq, Eq, Default)]
enum Regime {
    #[default]
    NoAreas,
    /// The depth tells where the stack pointer is.
    Static,
    /// It tells only how much to free, and each area's address is kept.
    Relative,
    /// Areas are allocas like any other, all at depth zero, and one that is abandoned stays until a restore.
    Allocated,
}

#[derive(Clone, Copy)]
struct Area {
    bytes: u32,
    /// Its slots begin at this entry of [`Areas::offsets`].
    first_slot: usize,
    bottom: Address,
}

#[derive(Default)]
pub struct Areas {
    regime: Regime,
    stacks: Stacks,
    funclets: Funclets,
    by_opener: FxHashMap<Inst, Area>,
    offsets: Vec<u32>,
    /// By stack: the funclet on whose stack its top lies, the depth there, and the stack beneath.
    depths: Vec<(Funclet, i32, Stack)>,
    /// The slots of setups that have no call. Nothing needs them on top of the stack, so they are in the frame.
    idle_slots: FxHashMap<(Inst, Value), x86::Slot>,
    /// The depth at the instruction being selected.
    depth: i32,
}

impl Areas {
    #[inline]
    fn has_none(&self) -> bool {
        self.regime == Regime::NoAreas
    }

    fn depth_in(&self, funclet: Funclet, mut stack: Stack) -> i32 {
        while self.depths[stack.index()].0 != funclet && stack != Stack::EMPTY {
            stack = self.depths[stack.index()].2;
        }
        self.depths[stack.index()].1
    }

    fn depth_after(&self, f: &Function, inst: Inst) -> i32 {
        self.depth_in(self.funclets.of(f.block_of(inst)), self.stacks.after(inst))
    }
}

/// Lays out the function's areas, and gives each block its depth.
#[inline]
pub fn plan(s: &mut Selector, cfg: &Cfg) -> Result<()> {
    (s.tables.areas.regime, s.tables.areas.depth) = (Regime::NoAreas, 0);
    if s.model.mode == Mode::I686 {
        s.tables.areas.stacks.compute(s.m, s.f, cfg)?;
        if !s.tables.areas.stacks.is_empty() {
            let mut areas = std::mem::take(&mut s.tables.areas);
            lay_out(s, &mut areas, cfg);
            s.tables.areas = areas;
        }
    }
    s.error.take().map_or(Ok(()), Err)
}

fn lay_out(s: &mut Selector, areas: &mut Areas, cfg: &Cfg) {
    let f = s.f;
    areas.funclets.compute(f, cfg);
    areas.by_opener.clear();
    areas.offsets.clear();
    areas.depths.clear();
    areas.idle_slots.clear();
    let is_over_aligned =
        |(_, kind)| matches!(kind, StackKind::Area { opener, .. } if alignment(s, opener) > stack_align(s));
    areas.regime = match areas.stacks.is_dynamic() {
        _ if areas.stacks.buries_areas() || areas.stacks.all().any(is_over_aligned) => Regime::Allocated,
        true => Regime::Relative,
        false => Regime::Static,
    };
    for (_, kind) in areas.stacks.all() {
        let entry = match kind {
            StackKind::Empty => (Funclet::Body, 0, Stack::EMPTY),
            StackKind::Join { block, sides, shared } => {
                let funclet = areas.funclets.of(block);
                (funclet, areas.depth_in(funclet, sides[0]).max(areas.depth_in(funclet, sides[1])), shared)
            }
            StackKind::Area { opener, below } => {
                let first_slot = areas.offsets.len();
                let bytes =
                    areas.stacks.areas.call(opener).map_or(0, |call| measure(s, opener, call, &mut areas.offsets));
                let funclet = areas.funclets.of(f.block_of(opener));
                let own = if areas.regime == Regime::Allocated { 0 } else { bytes };
                let depth = (areas.depth_in(funclet, below) as u32 + own).min(MAX_STACK_BYTES) as i32;
                if depth as u32 == MAX_STACK_BYTES {
                    s.refuse("the argument areas that are open at once must be smaller than 1 GiB");
                }
                let bottom = Address { anchor: Anchor::DepthZero, ..Address::outgoing(-depth) };
                areas.by_opener.insert(opener, Area { bytes, first_slot, bottom });
                (funclet, depth, below)
            }
        };
        areas.depths.push(entry);
    }
    for &block in cfg.order() {
        s.out.blocks[phi::label(block)].depth = areas.depth_in(areas.funclets.of(block), areas.stacks.entry(block));
    }
}

fn stack_align(s: &Selector) -> u32 {
    x86::Convention::c(s.model.mode, s.model.windows).stack_align
}

fn alignment(s: &Selector, opener: Inst) -> u32 {
    if let Op::Alloca(align) = s.f[opener].op { align.bytes().min(MAX_STACK_BYTES.into()) as u32 } else { 1 }
}

/// Adds the offset of each slot of an area, and gives its size.
fn measure(s: &mut Selector, opener: Inst, call: Inst, offsets: &mut Vec<u32>) -> u32 {
    s.current = Some(call);
    let plan = Plan::of(s, &s.f.call_site(s.m, call));
    s.current = None;
    let Some(plan) = plan else { return 0 };
    let mut bytes = plan.taken.stack;
    for argument in &plan.arguments {
        let Passing::InPlace { offset, .. } = argument.passing else { continue };
        offsets.push(offset);
        // A variadic callee may name only the start of an `inalloca` frame.
        if let Op::Alloca(_) = s.f[opener].op {
            bytes = bytes.max(offset + s.m.types.size(s.f[opener].element_type()) as u32);
        }
    }
    bytes.min(MAX_STACK_BYTES).next_multiple_of(stack_align(s))
}

#[inline]
pub fn enter(s: &mut Selector, block: Block) {
    s.tables.areas.depth = s.out.blocks[phi::label(block)].depth;
}

/// Moves the stack pointer to another depth.
#[inline]
fn move_to(s: &mut Selector, depth: i32) {
    let bytes = depth - std::mem::replace(&mut s.tables.areas.depth, depth);
    if bytes != 0 {
        s.emit(x86::Inst::consume(X86::AdjustStack, s.word, bytes));
    }
}

fn set_stack(s: &mut Selector, pointer: Reg, depth: i32) {
    s.tables.areas.depth = depth;
    s.emit(x86::Inst::consume(X86::SetStack, s.word, pointer).with_imm(depth));
}

/// Whether this `alloca` opens an area.
pub fn is_opener(s: &Selector, alloca: Inst) -> bool {
    let areas = &s.tables.areas;
    !areas.has_none() && areas.stacks.areas.event(s.m, s.f, alloca) == Some(StackEvent::Open)
}

pub fn open(s: &mut Selector, opener: Inst) {
    let (regime, mut area) = (s.tables.areas.regime, s.tables.areas.by_opener[&opener]);
    move_to(s, s.tables.areas.depth_after(s.f, opener));
    if regime == Regime::Allocated && funclet::is_inside(s) {
        s.refuse("a funclet cannot open an argument area in a function that must allocate them dynamically");
    } else if regime == Regime::Allocated {
        let (bytes, pointer) = (s.number(s.word, area.bytes.into()), s.result(s.word));
        s.emit(x86::Inst::unary(X86::Alloca, s.word, pointer, bytes).with_imm(alignment(s, opener) as i32));
        area.bottom = Address::base(pointer);
    } else if regime == Regime::Relative || !s.tables.areas.funclets.is_empty() {
        area.bottom = Address::base(s.lea(Address::outgoing(0)));
    }
    s.tables.areas.by_opener.insert(opener, area);
    if let Op::Alloca(_) = s.f[opener].op {
        s.define_address(opener, area.bottom.offset(s.tables.areas.offsets[area.first_slot] as i32));
    }
}

/// `llvm.call.preallocated.arg`.
pub fn slot(s: &mut Selector, inst: Inst) {
    let [token, number] = s.f.first_args(inst);
    let (setup, areas) = (token.inst().expect("a setup"), &mut s.tables.areas);
    let address = if areas.stacks.areas.call(setup).is_some() {
        let area = areas.by_opener[&setup];
        area.bottom.offset(areas.offsets[area.first_slot + s.m.as_int(number).expect("a constant") as usize] as i32)
    } else {
        let ty = s.m[s.m[s.f[inst].signature()].function].pointee.expect("a slot has a type");
        let size = s.m.types.size(ty).clamp(1, MAX_STACK_BYTES.into()) as u32;
        let slot = *areas.idle_slots.entry((setup, number)).or_insert_with(|| s.out.new_slot(size, 4));
        s.out.slots[slot].size = s.out.slots[slot].size.max(size);
        Address::slot(slot)
    };
    s.define_address(inst, address);
}

/// Where a slot or an `inalloca` frame is, from the stack pointer at depth zero. `None` if that is not fixed.
/// No dynamic alloca may lie on top of it.
pub fn offset_of(s: &Selector, pointer: Inst) -> Option<i32> {
    let (areas, is_frame) = (&s.tables.areas, matches!(s.f[pointer].op, Op::Alloca(_)));
    let opener = if is_frame { pointer } else { s.f.arg(pointer, 0).inst()? };
    let slot = if is_frame { 0 } else { s.m.as_int(s.f.arg(pointer, 1))? as usize };
    let offset = areas.offsets[areas.by_opener[&opener].first_slot + slot] as i32;
    (areas.regime != Regime::Allocated).then(|| offset - areas.depth_after(s.f, opener))
}

/// Frees whatever lies on top of an area, and gives the depth without the area itself.
fn uncover(s: &mut Selector, opener: Inst, closer: Inst) -> i32 {
    let areas = &s.tables.areas;
    let (area, below) = (areas.by_opener[&opener], areas.depth_after(s.f, closer));
    let [own, current] = [opener, closer].map(|inst| areas.funclets.of(s.f.block_of(inst)));
    if own != current {
        // It is on another stack, where it is freed when flow resumes there.
        if s.f[closer].op.is_call() {
            s.refuse("an argument area must be passed in the funclet that opened it");
        }
    } else if areas.regime == Regime::Static {
        move_to(s, below + area.bytes as i32);
    } else {
        set_stack(s, area.bottom.base, below + area.bytes as i32);
    }
    below
}

pub fn tear_down(s: &mut Selector, inst: Inst) {
    let below = uncover(s, s.f.arg(inst, 0).inst().expect("a setup"), inst);
    move_to(s, below);
}

/// `llvm.stackrestore`.
pub fn restore(s: &mut Selector, inst: Inst) {
    let areas = &s.tables.areas;
    let depth = if areas.has_none() { 0 } else { areas.depth_after(s.f, inst) };
    if areas.regime == Regime::Static {
        return move_to(s, depth);
    }
    // What lies on another funclet's stack is freed when that is left.
    if funclet::is_own_stack(s, s.f.arg(inst, 0)) {
        let pointer = s.reg(s.f.arg(inst, 0));
        set_stack(s, pointer, depth);
    }
}

/// Puts the stack pointer where a call's arguments begin. Gives the depth to go back to, for [`end_call`].
#[inline]
pub fn begin_call(s: &mut Selector, plan: &Plan, call: Option<Inst>) -> i32 {
    let Areas { regime, depth, .. } = s.tables.areas;
    let opener = call.filter(|_| regime != Regime::NoAreas).and_then(|call| Some((s.f.area_passed(s.m, call)?, call)));
    if let Some((opener, call)) = opener {
        return uncover(s, opener, call);
    }
    if s.model.mode == Mode::I686 && plan.arguments.iter().any(|one| matches!(one.passing, Passing::InPlace { .. })) {
        s.refuse("the callee takes an argument that is built in place, and this call does not give it one");
    }
    // Room at the bottom of the frame would have to move with each alloca, and an area must be able to lie there.
    if depth == 0 && matches!(regime, Regime::NoAreas | Regime::Static) {
        s.out.outgoing_bytes = s.out.outgoing_bytes.max(plan.taken.stack);
    } else {
        move_to(s, depth + plan.taken.stack.next_multiple_of(stack_align(s)) as i32);
    }
    depth
}

#[inline]
pub fn end_call(s: &mut Selector, callee_pops: u32, depth: i32) {
    s.tables.areas.depth -= callee_pops as i32;
    move_to(s, depth);
}
