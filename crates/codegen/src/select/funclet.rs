//! Exceptions on Windows: funclets, the state of each call, and what other functions may know of this frame.
//!
//! On x86-64 the runtime finds the state from the return address. On i686 the function links a *registration node*
//! into the thread's list of handlers, and stores the state there before each call. From the lowest address it holds:
//!
//! | Personality | Words |
//! |---|---|
//! | C++ | stack pointer, next node, handler, state |
//! | structured | a cookie if there is one, stack pointer, exception, next node, handler, table, state |
//!
//! The runtime takes the node's end for the frame pointer, and finds catch objects from there. The true frame pointer
//! is kept in the next word. So the node may be among over-aligned slots, and no catch object is at the offset zero,
//! which means that there is none.

use landfall_ir::analysis::{Funclet, Funclets};
use rustc_hash::FxHashMap;

use super::*;
use crate::abi::HOME_AREA;
use crate::funclets::{Catch, OUTSIDE, Personality, States, WindowsHandlers};
use crate::symbols::FrameFact;

pub const NEEDS_PERSONALITY: &str = "funclets need Windows, and one of its personalities such as `__CxxFrameHandler3`";

/// What is known of a function that has funclets.
pub struct Scopes {
    pub handlers: WindowsHandlers,
    funclets: Funclets,
    /// The funclet of the block being selected.
    current: Funclet,
    /// The state that this block has stored in the registration node.
    stored: Option<i32>,
    /// Where the stack pointer at depth zero is kept, for each funclet that is resumed. Only i686 needs that.
    stack_pointers: FxHashMap<x86::Block, x86::Slot>,
    has_dynamic_allocas: bool,
}

impl Scopes {
    /// `None` if the function has no funclets that its target could run.
    pub fn of(m: &Module, f: &Function, cfg: &Cfg, out: &mut x86::Function) -> Result<Option<Box<Scopes>>> {
        let Some(personality) = Personality::of(m, f) else { return Ok(None) };
        let mut funclets = Funclets::default();
        funclets.compute(f, cfg);
        if funclets.is_empty() {
            return Ok(None);
        }
        let states = States::of(m, f, cfg, personality)?;
        out.convention.frame_pointer = true;
        let record = if out.mode() == Mode::X64 {
            out.outgoing_bytes = HOME_AREA;
            out.new_slot(8, 8)
        } else {
            out.new_slot(personality.node_bytes() + 4, 4)
        };
        let routine = f.personality.expect("it has been recognized");
        let handlers =
            WindowsHandlers { personality, routine, states, record, catches: FxHashMap::default(), calls: Vec::new() };
        let has_dynamic_allocas =
            f.all_insts().any(|inst| matches!(f[inst].op, Op::Alloca(_)) && !f.is_static_alloca(m, inst));
        let (current, stack_pointers) = (Funclet::Body, FxHashMap::default());
        Ok(Some(Box::new(Scopes { handlers, funclets, current, stored: None, stack_pointers, has_dynamic_allocas })))
    }

    /// The first block of the procedure that a funclet's code is in, or `None` for the function's own.
    fn procedure(&self, f: &Function, mut funclet: Funclet) -> Option<x86::Block> {
        while let Funclet::Pad(pad) = funclet {
            if f[pad].op == Op::CleanupPad || self.handlers.personality == Personality::Cxx {
                return Some(phi::label(f.block_of(pad)));
            }
            funclet = Funclet::around(f, pad);
        }
        None
    }
}

/// The registration node of an i686 function.
#[derive(Clone, Copy)]
struct Node {
    end: Address,
    personality: Personality,
}

impl Node {
    fn of(s: &Selector) -> Option<Node> {
        let WindowsHandlers { record, personality, .. } = s.scopes.as_ref()?.handlers;
        let end = Address::slot(record).offset(personality.node_bytes() as i32);
        (s.model.mode == Mode::I686).then_some(Node { end, personality })
    }

    fn stack_pointer(self) -> Address {
        self.end.offset(if self.personality == Personality::Cxx { -16 } else { -24 })
    }

    /// The part that is in the thread's list: the next node, and then the handler.
    fn link(self) -> Address {
        self.end.offset(if self.personality == Personality::Cxx { -12 } else { -16 })
    }

    fn store_state(self, s: &mut Selector, state: i32) {
        let state = if state == OUTSIDE && self.personality == Personality::StructuredWithCookie { -2 } else { state };
        store(s, self.end.offset(-4), state);
    }
}

fn store(s: &mut Selector, to: Address, word: impl Into<Operand>) {
    s.emit(x86::Inst::memory(X86::Mov, s.word, to, word));
}

fn address_of(s: &mut Selector, referent: Referent) -> Reg {
    let address = constant::symbol_address(s, referent);
    s.lea(address)
}

/// Makes the frame known to the runtime.
#[inline]
pub fn open_frame(s: &mut Selector) {
    let Some(scopes) = &s.scopes else { return };
    let (record, routine) = (scopes.handlers.record, scopes.handlers.routine);
    let Some(node) = Node::of(s) else {
        // The runtime notes here how far it has unwound, and -2 says that it has not begun.
        return store(s, Address::slot(record), -2);
    };
    store(s, node.end, Reg::RBP);
    save_stack_pointer(s, node.stack_pointer());
    node.store_state(s, OUTSIDE);
    let handler =
        if node.personality == Personality::Cxx { address_of(s, Referent::Handler(s.f.id)) } else { s.reg(routine) };
    store(s, node.link().offset(4), handler);
    if node.personality != Personality::Cxx {
        let mut table = address_of(s, Referent::Scopes(s.f.id));
        if node.personality == Personality::StructuredWithCookie {
            let (cookie, end) = (stack::guard_value(s), s.lea(node.end));
            let check = s.binary(X86::Xor, s.word, end, cookie);
            store(s, Address::slot(record), check);
            table = s.binary(X86::Xor, s.word, table, cookie);
        }
        store(s, node.link().offset(8), table);
    }
    let (head, link) = (constant::thread_word(s, 0), s.lea(node.link()));
    let next = s.unary(X86::Mov, s.word, head);
    store(s, node.link(), next);
    store(s, head, link);
}

#[inline]
pub fn close_frame(s: &mut Selector) {
    if let Some(node) = Node::of(s) {
        let next = s.unary(X86::Mov, s.word, node.link());
        store(s, constant::thread_word(s, 0), next);
    }
}

fn save_stack_pointer(s: &mut Selector, to: Address) {
    let pointer = s.unary(X86::Lea, s.word, Address::anchored(Anchor::DepthZero));
    store(s, to, pointer);
}

/// Where the stack pointer of the current procedure is kept, on i686.
fn kept_stack_pointer(s: &mut Selector) -> Option<Address> {
    let (node, scopes) = (Node::of(s)?, s.scopes.as_mut()?);
    Some(match s.out.blocks[s.out.current_block()].funclet {
        Some(funclet) => Address::slot(*scopes.stack_pointers.entry(funclet).or_insert_with(|| s.out.new_slot(4, 4))),
        None => node.stack_pointer(),
    })
}

/// Begins a block where the runtime resumes. On i686 it leaves the stack pointer for the function to restore.
fn resume(s: &mut Selector) {
    let block = s.out.current_block();
    s.out.blocks[block].entry = x86::Entry::Resumed;
    if let Some(kept) = kept_stack_pointer(s) {
        let (top, depth) = (s.unary(X86::Mov, s.word, kept), s.out.blocks[block].depth);
        let pointer = s.lea(Address::base(top).offset(-depth));
        s.emit(x86::Inst::consume(X86::SetStack, s.word, pointer).with_imm(depth));
    }
}

/// Whether code is being selected that runs on a stack of its own.
pub fn is_inside(s: &Selector) -> bool {
    s.out.blocks[s.out.current_block()].funclet.is_some()
}

/// Whether a pointer was taken from the stack that the current code runs on.
pub fn is_own_stack(s: &Selector, pointer: Value) -> bool {
    let save = s.f.defined_by(pointer, Op::Intrinsic(Intrinsic::StackSave));
    let procedure = |block| s.out.blocks[block].funclet;
    !is_inside(s)
        || save.is_some_and(|save| procedure(phi::label(s.f.block_of(save))) == procedure(s.out.current_block()))
}

/// Begins a block other than the entry.
#[inline]
pub fn enter(s: &mut Selector, block: Block) {
    let Some(scopes) = &mut s.scopes else { return };
    (scopes.current, scopes.stored) = (scopes.funclets.of(block), None);
    let (pad, data) = (s.f.first_after_phis(block), &mut s.out.blocks[phi::label(block)]);
    data.funclet = scopes.procedure(s.f, scopes.current);
    match s.f[pad].op {
        Op::CatchSwitch => data.entry = x86::Entry::Resumed,
        Op::CleanupPad => data.entry = x86::Entry::Funclet,
        Op::CatchPad if scopes.handlers.personality == Personality::Cxx => {
            data.entry = x86::Entry::Funclet;
            if let Some(kept) = kept_stack_pointer(s) {
                save_stack_pointer(s, kept);
            }
        }
        Op::CatchPad if s.model.mode == Mode::X64 => {
            let code = s.out.new_reg(Class::Gpr32);
            s.out.receive(&[(Reg::RAX, code)]);
            s.define(pad, code);
            resume(s);
        }
        Op::CatchPad => {
            resume(s);
            set_state(s, None);
        }
        _ => {}
    }
}

/// The instructions that begin and end funclets.
pub fn instruction(s: &mut Selector, inst: Inst, block: Block) {
    let Some(personality) = s.scopes.as_ref().map(|scopes| scopes.handlers.personality) else {
        return s.refuse(NEEDS_PERSONALITY);
    };
    let successors = s.f.successors(block);
    match s.f[inst].op {
        Op::CatchPad if personality == Personality::Cxx => describe_catch(s, inst),
        Op::CatchRet if personality == Personality::Cxx => return_from_catch(s, inst, successors[0]),
        Op::CatchRet => control::jump(s, successors[0]),
        Op::CatchSwitch | Op::CleanupRet => {
            let edges: Vec<_> = successors.iter().map(|&pad| phi::edge(s, pad)).collect();
            if s.f[inst].op == Op::CatchSwitch { s.out.dispatch(&edges) } else { s.out.funclet_ret(&[], &edges) }
        }
        _ => {}
    }
}

fn describe_catch(s: &mut Selector, pad: Inst) {
    let [_, descriptor, flags, object] = s.f.first_args(pad);
    let slot = if matches!(s.home(object), Home::Address(_)) { static_slot(s, object) } else { None };
    match (s.m.as_int(flags), slot.is_some() || object == Value::NULL, descriptor.is_constant()) {
        _ if s.model.mode == Mode::X64 && slot.is_some_and(|slot| s.out.slots[slot].align > 16) => {
            s.refuse("on x86-64, Windows cannot align a caught object to more than 16 bytes")
        }
        (Some(flags), true, true) => {
            let catch = Catch { descriptor, flags: flags as u32, object: slot };
            s.scopes.as_mut().expect("a funclet").handlers.catches.insert(s.f.block_of(pad), catch);
        }
        _ => s.refuse("a `catchpad` needs a constant type, constant flags, and null or an `alloca`"),
    }
}

/// Puts the runtime's record and all caught objects on the same side of the padding that realigns a frame.
pub fn keep_catches_in_reach(handlers: &WindowsHandlers, out: &mut x86::Function) {
    let slots = handlers.catches.values().filter_map(|catch| catch.object).chain([handlers.record]);
    let least = 2 * out.convention.stack_align;
    if slots.clone().any(|slot| out.slots[slot].align >= least) {
        slots.for_each(|slot| out.slots[slot].align = out.slots[slot].align.max(least));
    }
}

fn static_slot(s: &mut Selector, pointer: Value) -> Option<x86::Slot> {
    let address = s.address(pointer);
    address.anchor.slot().filter(|&slot| address == Address::slot(slot))
}

/// A handler returns the address to resume at.
fn return_from_catch(s: &mut Selector, inst: Inst, target: Block) {
    let (scopes, pad) = (s.scopes.as_ref().expect("a funclet"), s.f.arg(inst, 0).inst().expect("a `catchpad`"));
    let continuation = s.out.new_block();
    s.out.blocks[continuation].funclet = scopes.procedure(s.f, Funclet::around(s.f, pad));
    s.out.blocks[continuation].depth = s.out.blocks[phi::label(target)].depth;
    let (address, edge) = (s.lea(Address::anchored(Anchor::Block(continuation))), s.out.edge(continuation, &[]));
    s.out.funclet_ret(&[(Reg::RAX, address)], &[edge]);
    s.out.begin(continuation);
    resume(s);
    control::jump(s, target);
}

/// Returns the state of a call that unwinds to `pad`, or to the caller, having stored it if the runtime looks for that.
fn set_state(s: &mut Selector, pad: Option<Block>) -> i32 {
    let (node, scopes) = (Node::of(s), s.scopes.as_mut().expect("a function with funclets"));
    let state = scopes.handlers.states.of_call(s.f, scopes.current, pad);
    let in_cleanup = matches!(scopes.current, Funclet::Pad(pad) if s.f[pad].op == Op::CleanupPad);
    if let Some(node) = node.filter(|_| !in_cleanup && scopes.stored.replace(state) != Some(state)) {
        node.store_state(s, state);
    }
    state
}

/// Comes before a call. Gives its state, for [`after_call`], if that matters.
#[inline]
pub fn before_call(s: &mut Selector, attrs: AttrBits, pad: Option<Block>) -> Option<i32> {
    let scopes = s.scopes.as_ref()?;
    // Any call may fault, and so raise a structured exception.
    if pad.is_none() && attrs.has(Attr::NoUnwind) && scopes.handlers.personality == Personality::Cxx {
        return None;
    }
    if let Some(node) = Node::of(s).filter(|_| pad.is_some() && scopes.has_dynamic_allocas && !is_inside(s)) {
        save_stack_pointer(s, node.stack_pointer());
    }
    Some(set_state(s, pad))
}

#[inline]
pub fn after_call(s: &mut Selector, call: x86::CallId, state: Option<i32>) {
    if let (Some(state), Some(scopes)) = (state, &mut s.scopes) {
        scopes.handlers.calls.push((call, state));
    }
}

/// The intrinsics by which filters and `__finally` blocks reach their parent's frame. Its address is its `rbp`.
pub fn intrinsic(s: &mut Selector, inst: Inst, intrinsic: Intrinsic) {
    let first = s.f.args(inst).next().unwrap_or(Value::NULL);
    let result = match (intrinsic, first.global()) {
        _ if !s.model.windows => return s.refuse(format!("`{}` is supported only on Windows", intrinsic.name())),
        (Intrinsic::LocalEscape, _) => return escape(s, inst),
        (Intrinsic::LocalAddress, _) => {
            s.out.convention.frame_pointer = true;
            s.unary(X86::Mov, s.word, Reg::RBP)
        }
        (Intrinsic::EhExceptionCode, _) if let Home::Reg(code) = s.home(first) => code,
        (Intrinsic::EhRecoverFp, Some(parent)) => {
            let given = s.reg(s.f.arg(inst, 1));
            plus_fact(s, given, parent, FrameFact::FromRuntime)
        }
        (Intrinsic::LocalRecover, Some(parent)) => {
            let (frame, index) = (s.reg(s.f.arg(inst, 1)), s.m.as_int(s.f.arg(inst, 2)).unwrap_or(0) as u32);
            let unaligned = plus_fact(s, frame, parent, FrameFact::Base(index));
            let mask = plus_fact(s, Reg::NONE, parent, FrameFact::Misalignment(index));
            let excess = s.binary(X86::And, s.word, mask, unaligned);
            let base = s.binary(X86::Sub, s.word, unaligned, excess);
            plus_fact(s, base, parent, FrameFact::Offset(index))
        }
        _ => return s.refuse(format!("this use of `{}` is not supported", intrinsic.name())),
    };
    s.define(inst, result);
}

fn plus_fact(s: &mut Selector, base: Reg, parent: Global, fact: FrameFact) -> Reg {
    let symbol = s.symbols.add(Referent::Frame(parent, fact));
    s.lea(Address { base, ..Address::symbol(symbol, RelocKind::Absolute) })
}

fn escape(s: &mut Selector, inst: Inst) {
    s.out.convention.frame_pointer = true;
    match s.f.args(inst).map(|pointer| static_slot(s, pointer)).collect() {
        Some(slots) => s.frame.escaped = slots,
        None => s.refuse("`llvm.localescape` takes only allocas with a fixed place in the frame"),
    }
}
