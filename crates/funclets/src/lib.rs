//! Internal to Landfall: preparing exception handling for Windows, in [steps](Step) that each go from IR to IR.
//!
//! After all of them each block is in one funclet, no pad has a phi, and no C++ cleanup has an unwind edge.

mod clone;
mod demote;
mod endless;
mod landing_pads;
mod prune;

use landfall_ir::analysis::Cfg;
use landfall_ir::*;
use smallvec::SmallVec;

pub use self::demote::phis as demote_phis;
pub use self::endless::keep_searches;
pub use self::prune::unreachable_blocks as remove_unreachable_blocks;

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
    #[inline]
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

/// Each step takes any valid function and leaves a valid one. It does nothing unless the target is Windows.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Step {
    /// Rewrites landing pads as funclets. It must come before any optimization, which would blur their shape.
    LandingPads,
    /// Keeps the phis of pads in memory.
    Demote,
    /// Gives each funclet its own copy of the blocks that it shares.
    Clone,
    /// Removes the edges that the runtime never takes, and the code that only they lead to.
    Prune,
}

impl Step {
    pub const ALL: [Step; 4] = [Step::LandingPads, Step::Demote, Step::Clone, Step::Prune];

    pub fn name(self) -> &'static str {
        ["landing-pads", "funclet-demote", "funclet-clone", "funclet-prune"][self as usize]
    }

    /// With `check`, it verifies what it has made.
    pub fn run(self, m: &Module, f: &mut Function, check: bool) -> Result<()> {
        let Some(personality) = Personality::of(m, f) else { return Ok(()) };
        let has_funclets = f.blocks().iter().any(|&block| is_funclet_pad(f[f.first_after_phis(block)].op));
        if has_funclets {
            keep_searches(m, f, &Cfg::of(f));
        }
        match self {
            Step::LandingPads if personality == Personality::Cxx => return landing_pads::rewrite(m, f),
            Step::Demote if has_funclets => demote::phis_of_pads(m, f),
            Step::Clone if has_funclets => clone::separate(m, f)?,
            Step::Prune if has_funclets => prune::run(f, personality)?,
            _ => return Ok(()),
        }
        f.settle();
        let verdict = if check { Verifier::default().function(m, f) } else { Ok(()) };
        verdict.map_err(|mut error| {
            error.message = format!("internal error: after the pass `{}`, {}", self.name(), error.message);
            error
        })
    }
}

fn is_funclet_pad(op: Op) -> bool {
    matches!(op, Op::CatchPad | Op::CleanupPad)
}

/// Runs every step.
pub fn prepare(m: &Module, f: &mut Function, check: bool) -> Result<()> {
    Step::ALL.into_iter().try_for_each(|step| step.run(m, f, check))
}

/// Says of a `call` or an `invoke` with no `"funclet"` bundle that it is in the funclet of `pad`.
pub fn add_bundle(m: &Module, f: &mut Function, call: Inst, pad: Inst) {
    let mut signature = m[f[call].signature()].clone();
    signature.bundles.push((m.name(b"funclet"), 1));
    let mut operands: SmallVec<[Value; 8]> = f.args(call).collect();
    operands.insert(operands.len() - 1, pad.into());
    f.rewrite(call, f[call].with_signature(m.signature(&signature)), &operands);
}
