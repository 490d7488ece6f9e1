//! Instruction selection: from legal IR to machine IR, in one walk over the blocks in reverse postorder.
//!
//! The same code serves both levels. An address with a known offset and a comparison have no code where they are
//! defined: each use folds or repeats them. Everything else is emitted in its place.
//!
//! When optimizing, an instruction also looks back at how its operands were computed, and may do that work itself: a
//! load becomes a memory operand, a shift becomes a scale. What was emitted for the operand is then unused, and one
//! sweep at the end removes it. So no pattern needs to know what its users will do.

mod address;
mod areas;
mod atomic;
mod bits;
mod call;
mod cast;
mod compare;
mod constant;
mod control;
mod divide;
mod entry;
mod float;
mod funclet;
mod integer;
mod intrinsic;
mod lifetimes;
mod machine;
mod memory;
mod phi;
mod requests;
mod safepoint;
mod selector;
mod stack;
mod switch;
mod tail;
mod transfer;
mod usage;
mod wide;
mod x87;

use landfall_ir::analysis::{Cfg, refill};
use landfall_ir::*;
use landfall_x86::{self as x86, Address, Anchor, Class, Cond, Mode, Op as X86, Operand, Reg, RelocKind, Size};
use smallvec::SmallVec;

use self::selector::{Home, Selector, Tables};
use self::usage::{Roles, Usages};
use crate::funclets::WindowsHandlers;
use crate::gc;
use crate::handlers::Handlers;
use crate::model::Model;
use crate::symbols::{Referent, Symbols};

/// What is kept from one function to the next.
#[derive(Default)]
pub struct Buffers {
    cfg: Cfg,
    tables: Tables,
}

impl Buffers {
    /// Where the function that was last selected has a value, as a register or an address that it is computed from.
    pub fn as_address(&self, inst: Inst) -> Option<Address> {
        self.tables.as_address(inst)
    }

    /// Where a parameter of that function stays, if it came on the stack.
    pub fn offset_of_argument(&self, param: Inst) -> Option<i32> {
        self.tables.stack_arguments.iter().find(|argument| argument.0 == param).map(|argument| argument.1)
    }
}

/// What the object must know about a function besides its machine code.
pub struct Selected {
    pub symbols: Symbols,
    pub handlers: Handlers,
    pub windows_handlers: Option<Box<WindowsHandlers>>,
    pub escaped: Vec<x86::Slot>,
    pub safepoints: Vec<gc::Site>,
}

/// Fills `out` from a legal function, whose flat signature is given. Each block keeps its number.
pub fn select(
    m: &Module,
    model: Model,
    f: &Function,
    signature: Signature,
    optimize: bool,
    buffers: &mut Buffers,
    out: &mut x86::Function,
) -> Result<Selected> {
    let Buffers { cfg, tables } = buffers;
    let frame = entry::Frame::open(m, f, signature, &model, out)?;
    cfg.compute(f);
    tables.reset(f);
    tables.phis.compute(f, cfg.order());
    tables.slots.clear();
    if optimize {
        tables.usage.compute(m, f, cfg.order());
        tables.slots.compute(m, f, cfg);
    }
    out.make_room(2 * f.inst_count(), f.block_count() * 3 / 2);
    for _ in 0..f.block_count() {
        out.new_block();
    }
    let scopes = funclet::Scopes::of(m, f, cfg, out)?;
    let mut selector = Selector {
        m,
        f,
        out,
        tables,
        model,
        optimize,
        word: model.mode.word(),
        symbols: Symbols::default(),
        frame,
        handlers: Handlers::default(),
        scopes,
        safepoints: Vec::new(),
        pic_base: Reg::NONE,
        division: None,
        current: None,
        error: None,
    };
    blocks(&mut selector, cfg)?;
    let Selector { symbols, handlers, scopes, frame, safepoints, .. } = selector;
    if optimize {
        out.remove_dead_code();
    }
    let windows_handlers = scopes.map(|scopes| Box::new(scopes.handlers));
    windows_handlers.iter().for_each(|handlers| funclet::keep_catches_in_reach(handlers, out));
    Ok(Selected { symbols, handlers, windows_handlers, escaped: frame.escaped, safepoints })
}

fn blocks(s: &mut Selector, cfg: &Cfg) -> Result<()> {
    let f = s.f;
    areas::plan(s, cfg)?;
    s.out.begin(phi::label(f.entry()));
    entry::receive_arguments(s);
    block(s, f.entry())?;
    for &next in &cfg.order()[1..] {
        // Tail calls and switches bypass some blocks that leave the function.
        if s.tables.phis.is_reached(next) || !f.successors(next).is_empty() {
            s.out.begin(phi::label(next));
            s.out.tag = f.first_after_phis(next).as_u32() + 1;
            funclet::enter(s, next);
            control::enter(s, next);
            block(s, next)?;
        }
    }
    for &(_, labelled) in &f.labels {
        let data = &mut s.out.blocks[phi::label(labelled)];
        if !std::mem::replace(&mut data.address_taken, true) && !s.tables.phis.is_reached(labelled) {
            s.out.begin(phi::label(labelled));
            s.out.unreachable();
        }
    }
    stack::check_frame_size(s);
    s.error.take().map_or(Ok(()), Err)
}

fn block(s: &mut Selector, block: Block) -> Result<()> {
    let f = s.f;
    s.tables.phis.enter(block);
    areas::enter(s, block);
    s.tables.usage.pass_barrier();
    s.division = None;
    for inst in f.insts(block) {
        if s.optimize && s.tables.usage.is_dead(s.m, f, inst) {
            continue;
        }
        (s.current, s.out.tag) = (Some(inst), inst.as_u32() + 1);
        match f[inst].op {
            Op::Load => memory::load(s, inst),
            Op::Store => memory::store(s, inst),
            Op::Call if tail::call(s, inst) => break,
            op => instruction(s, inst, op, block),
        }
        if s.error.is_some() {
            break;
        }
    }
    (s.current, s.out.tag) = (None, 0);
    s.error.take().map_or(Ok(()), Err)
}

#[inline(always)]
fn instruction(s: &mut Selector, inst: Inst, op: Op, block: Block) {
    match op {
        Op::Gep => address::element_pointer(s, inst),
        Op::Alloca(align) => stack::alloca(s, inst, align),
        Op::AtomicRmw(operation) => atomic::update(s, inst, operation),
        Op::CmpXchg => atomic::compare_exchange(s, inst),
        Op::Fence => atomic::fence(s, inst),

        Op::Add | Op::Sub | Op::Mul | Op::And | Op::Or | Op::Xor => integer::arithmetic(s, inst),
        Op::Shl | Op::LShr | Op::AShr => bits::shift(s, inst),
        Op::UDiv | Op::SDiv | Op::URem | Op::SRem => divide::divide(s, inst),
        Op::FAdd | Op::FSub | Op::FMul | Op::FDiv => float::arithmetic(s, inst),
        Op::FNeg => float::change_sign(s, inst),
        Op::Trunc => cast::truncate(s, inst),
        Op::ZExt | Op::SExt => cast::extend(s, inst),
        Op::PtrToInt | Op::PtrToAddr | Op::IntToPtr | Op::AddrSpaceCast | Op::Freeze => cast::copy(s, inst),
        Op::Bitcast => cast::reinterpret(s, inst),
        Op::FpExt | Op::FpTrunc | Op::SiToFp | Op::FpToSi => float::convert(s, inst),
        Op::ICmp(_) | Op::FCmp(_) => compare::define(s, inst),
        Op::Select => control::select(s, inst),
        Op::ExtractValue => cast::extract_field(s, inst),

        Op::Call => call::call(s, inst, None),
        Op::Intrinsic(intrinsic) => intrinsic::intrinsic(s, inst, intrinsic),
        // These are selected as their block is entered.
        Op::Phi | Op::LandingPad => {}
        Op::Ret => entry::ret(s, inst),
        Op::Jump => control::jump(s, s.f.successors(block)[0]),
        Op::Branch => control::branch(s, inst, block),
        Op::Switch => switch::switch(s, inst, block),
        Op::IndirectBr => control::jump_indirect(s, inst, block),
        Op::Invoke => control::invoke(s, inst, block),
        Op::CatchSwitch | Op::CatchPad | Op::CleanupPad | Op::CatchRet | Op::CleanupRet => {
            funclet::instruction(s, inst, block)
        }
        Op::Unreachable => s.out.unreachable(),
        _ => s.refuse(format!("`{}` is not supported here", op.mnemonic())),
    }
}
