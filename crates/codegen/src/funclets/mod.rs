//! What the Windows runtime is told about a function's funclets. The selector fills it in, having numbered the
//! [`States`].

mod states;

pub use landfall_funclets::Personality;
use landfall_ir::analysis::{Cfg, Funclet};
use landfall_ir::*;
use landfall_x86 as x86;
use rustc_hash::FxHashMap;

pub use self::states::*;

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
