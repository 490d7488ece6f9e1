//! Getting a function with funclets ready for selection.
//!
//! Afterwards each block is in one funclet, no pad has a phi, and no C++ cleanup has an unwind edge. The selector
//! then numbers the [`States`].

mod clone;
mod demote;
mod states;

use landfall_ir::analysis::{Cfg, Funclet, Funclets};
use landfall_ir::*;
use landfall_x86 as x86;
use rustc_hash::FxHashMap;

pub use self::demote::phis as demote_phis;
pub use self::states::*;

/// The routine that reads a function's tables on Windows.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Personality {
    /// `__CxxFrameHandler3`.
    Cxx,
    /// `__C_specific_handler` or `_except_handler3`: structured exceptions. The body of an `__except` is no funclet.
    Structured,
    /// `_except_handler4`, which also checks a cookie.
    StructuredWithCookie,
}

impl Personality {
    /// `None` unless the function has a personality that works on its target, and that is Windows.
    pub fn of(m: &Module, f: &Function) -> Option<Personality> {
        let personality = f.personality.filter(|_| m.target.os == Os::Windows)?;
        match (m.callee_name(personality)?, m.target.arch) {
            (b"__CxxFrameHandler3", _) => Some(Personality::Cxx),
            (b"__C_specific_handler", Arch::X86_64) | (b"_except_handler3", Arch::I686) => {
                Some(Personality::Structured)
            }
            (b"_except_handler4", Arch::I686) => Some(Personality::StructuredWithCookie),
            _ => None,
        }
    }

    /// The size of an i686 function's registration node.
    pub fn node_bytes(self) -> u32 {
        match self {
            Personality::Cxx => 16,
            Personality::Structured => 24,
            Personality::StructuredWithCookie => 28,
        }
    }
}

pub fn prepare(m: &Module, f: &mut Function) -> Result<()> {
    let Some(personality) = Personality::of(m, f) else { return Ok(()) };
    let (mut cfg, mut funclets) = (Cfg::of(f), Funclets::default());
    funclets.compute(f, &cfg);
    if funclets.is_empty() {
        return Ok(());
    }
    demote::phis_of_pads(m, f, &cfg);
    if cfg.order().iter().any(|&block| funclets.of(block) == Funclet::Several) {
        clone::separate(m, f, &cfg, &funclets)?;
        cfg.compute(f);
        funclets.compute(f, &cfg);
    }
    check_cleanups(f, &cfg, personality)?;
    if personality == Personality::Cxx {
        seal_cleanups(f, &cfg, &funclets);
    }
    empty_unreachable_blocks(f, &mut cfg);
    f.settle();
    Ok(())
}

fn is_cleanup(f: &Function, funclet: Funclet) -> bool {
    matches!(funclet, Funclet::Pad(pad) if f[pad].op == Op::CleanupPad)
}

/// The runtime consults no table while a cleanup runs.
fn check_cleanups(f: &Function, cfg: &Cfg, personality: Personality) -> Result<()> {
    for pad in cfg.order().iter().map(|&block| f.first_after_phis(block)) {
        let matters = f[pad].op == Op::CatchSwitch || (f[pad].op == Op::CleanupPad && personality != Personality::Cxx);
        if matters && is_cleanup(f, Funclet::around(f, pad)) {
            fail!(f.place(pad), "under this personality a cleanup cannot handle exceptions");
        }
    }
    Ok(())
}

/// An exception in a C++ cleanup ends the program, so an `invoke` there is a call.
fn seal_cleanups(f: &mut Function, cfg: &Cfg, funclets: &Funclets) {
    for &block in cfg.order() {
        let invoke = f.terminator(block);
        if f[invoke].op == Op::Invoke && is_cleanup(f, funclets.of(block)) {
            f[invoke].op = Op::Call;
            f.append_jump(block, f.successors(block)[0], f.origin(invoke));
        }
    }
}

pub fn empty_unreachable_blocks(f: &mut Function, cfg: &mut Cfg) {
    cfg.compute(f);
    for block in f.blocks().to_vec() {
        if cfg.is_reachable(block) {
            f.retain_phi_entries(block, |predecessor| cfg.is_reachable(predecessor));
        } else {
            f.clear_block(block);
            f.insert(Position::End(block), InstData::new(Op::Unreachable, Type::VOID), &[], Origin::default());
        }
    }
}

/// What the runtime must be told about a function's funclets.
pub struct WindowsHandlers {
    pub personality: Personality,
    pub routine: Value,
    pub states: States,
    /// The runtime's own memory in the frame.
    pub record: x86::Slot,
    /// By the block of its `catchpad`.
    pub catches: FxHashMap<Block, Catch>,
    /// The state of each call that may unwind, in order of id.
    pub calls: Vec<(x86::CallId, i32)>,
}

/// A C++ handler.
pub struct Catch {
    pub descriptor: Value,
    pub flags: u32,
    pub object: Option<x86::Slot>,
}

impl WindowsHandlers {
    /// The state in which the funclet that begins at a block is entered, if it is a C++ handler.
    pub fn base_state(&self, funclet: x86::Block) -> Option<i32> {
        let block = Block::new(funclet.index());
        self.catches.contains_key(&block).then(|| self.states.of_pad[block])
    }
}
