//! The verifier. What it accepts, every pass and the back end may trust; what they leave, it must accept again.
//!
//! It follows LLVM's rules, and so says nothing about dominance in a block that cannot be reached: there an
//! instruction may even use itself. It also refuses what no x86 target has: scalable vectors, `ppc_fp128`, `x86_amx`
//! and target extension types. An intrinsic that is not in the table is checked only as an ordinary call.
//!
//! It runs on all input, so it sweeps a function once, and remembers which of the module's interned things it has
//! accepted already.

/// Returns an error, whose place the caller fills in, unless a condition holds.
macro_rules! require {
    ($condition:expr, $($message:tt)*) => {
        if !$condition {
            return Err($crate::verify::broken(format_args!($($message)*)));
        }
    };
}

mod attributes;
mod calls;
mod dominance;
mod funclets;
mod globals;
mod in_place;
mod intrinsics;
mod metadata;
mod operations;
mod pads;
mod routine;
mod statepoints;
mod values;
mod warnings;

pub use globals::verify_module;
pub use warnings::warnings;

use crate::analysis::{Funclets, Stacks};
use crate::*;

#[cold]
fn broken(message: std::fmt::Arguments) -> Box<Diagnostic> {
    Diagnostic::new(Place::NOWHERE, message.to_string())
}

/// Gives a place to an error that has none.
#[cold]
fn at(place: Place, mut error: Box<Diagnostic>) -> Box<Diagnostic> {
    if error.place == Place::NOWHERE {
        error.place = place;
    }
    error
}

/// What is known about each of some things with dense ids. It grows as they are interned.
#[derive(Default)]
struct Memo<T>(Vec<T>);

impl<T: Copy + Default> Memo<T> {
    #[inline]
    fn get(&self, id: u32) -> T {
        self.0.get(id as usize).copied().unwrap_or_default()
    }

    fn set(&mut self, id: u32, value: T) {
        if id as usize >= self.0.len() {
            self.0.resize(id as usize + 1, T::default());
        }
        self.0[id as usize] = value;
    }
}

/// Checks the bodies of one module. Another module needs another verifier.
#[derive(Default)]
pub struct Verifier {
    values: values::Values,
    calls: calls::Calls,
    metadata: metadata::Attached,
    dominance: dominance::Dominance,
    funclets: Funclets,
    stacks: Stacks,
    /// The operands of the instruction at hand, and their types.
    operands: Vec<Value>,
    types: Vec<Type>,
}

/// An instruction, with its operands looked up.
#[derive(Clone, Copy)]
struct Site<'a> {
    m: &'a Module,
    f: &'a Function,
    inst: Inst,
    data: &'a InstData,
    operands: &'a [Value],
    types: &'a [Type],
}

/// Checks a module and all its bodies, on one thread.
pub fn verify_program(program: &Program) -> Result<()> {
    verify_module(&program.module)?;
    let mut verifier = Verifier::default();
    program.functions.iter().try_for_each(|f| verifier.function(&program.module, f))
}

impl Verifier {
    /// Checks a body of a module that [`verify_module`] has accepted.
    pub fn function(&mut self, m: &Module, f: &Function) -> Result<()> {
        self.body(m, f).map_err(|error| at(m[f.id].place, error))
    }

    fn body(&mut self, m: &Module, f: &Function) -> Result<()> {
        require!(!f.blocks().is_empty(), "a function's body needs at least one block");
        if let Some(personality) = f.personality {
            require!(personality.is_constant(), "a personality must be a constant");
            require!(self.values.operand(m, personality)?.is_pointer(), "a personality must be a pointer");
        }
        for &(_, block) in &f.labels {
            require!(block != f.entry(), "`blockaddress` may not name the entry block");
            require!(f.first(block).is_some(), "`blockaddress` names a block that is not in the function");
        }
        self.dominance.begin(f);
        self.calls.has_areas = false;
        let (mut unwinds, mut has_funclets) = (false, false);
        for &block in f.blocks() {
            require!(f.first(block).is_some(), "a block must end in a terminator");
            self.dominance.enter(f, block);
            let mut previous = Op::Phi;
            for inst in f.insts(block) {
                let op = f[inst].op;
                if previous.is_terminator() || !self.is_routine(m, f, inst) {
                    self.instruction(m, f, inst, previous).map_err(|error| at(f.place(inst), error))?;
                    unwinds |= op.is_pad();
                    has_funclets |= matches!(op, Op::CatchPad | Op::CleanupPad);
                }
                self.dominance.note_definition(inst, op);
                previous = op;
            }
            check_terminator(f, block).map_err(|error| at(f.place(f.terminator(block)), error))?;
            unwinds |= matches!(previous, Op::Invoke | Op::Resume | Op::CatchRet | Op::CleanupRet);
        }
        if unwinds {
            pads::check(m, f)?;
        }
        self.dominance.finish(f)?;
        if has_funclets {
            let cfg = self.dominance.cfg(f);
            self.funclets.compute(f, cfg);
            funclets::check(m, f, cfg, &self.funclets)?;
        }
        if gc::has_statepoints(m, f) {
            statepoints::check(m, f, self.dominance.cfg(f))?;
        }
        if self.calls.has_areas {
            in_place::check(m, f, self.dominance.cfg(f), &mut self.stacks)?;
        }
        Ok(())
    }

    #[inline(never)]
    fn instruction(&mut self, m: &Module, f: &Function, inst: Inst, previous: Op) -> Result<()> {
        let data = &f[inst];
        require!(!previous.is_terminator(), "a terminator must be the last instruction of its block");
        self.operands.clear();
        self.types.clear();
        let is_phi = data.op == Op::Phi;
        let callee = if data.op.is_call() { data.operand_count().wrapping_sub(1) } else { usize::MAX };
        for (position, value) in f.args(inst).enumerate() {
            let ty = match value.inst() {
                Some(definition) => {
                    if !is_phi {
                        self.dominance.note_use(definition, inst);
                    }
                    f[definition].ty
                }
                None if position == callee => self.values.callee(m, value)?,
                None => self.values.operand(m, value)?,
            };
            self.operands.push(value);
            self.types.push(ty);
        }
        if data.ty != Type::VOID {
            self.values.value_type(m, data.ty)?;
            require!(data.ty != Type::METADATA, "an instruction cannot give `metadata`");
        }
        let site = Site { m, f, inst, data, operands: &self.operands, types: &self.types };
        if data.op.has_signature() {
            self.calls.check(site, &mut self.values)?;
        } else {
            operations::check(site, &mut self.values)?;
        }
        if is_phi {
            require!(previous == Op::Phi, "a block's phis must come before its other instructions");
            self.dominance.note_phi(inst);
        } else if data.op.is_pad() {
            require!(previous == Op::Phi, "`{}` must be first in its block, after any phis", data.op.mnemonic());
        }
        self.metadata.check(site)
    }
}

/// Checks the end of a block against its successors.
#[inline]
fn check_terminator(f: &Function, block: Block) -> Result<()> {
    let (data, successors) = (&f[f.terminator(block)], f.successors(block));
    require!(data.op.is_terminator(), "a block must end in a terminator");
    let count = successors.len();
    let fits = match data.op {
        Op::Jump | Op::CatchRet => count == 1,
        Op::Branch | Op::Invoke => count == 2,
        Op::Switch => count == data.operand_count(),
        Op::IndirectBr => true,
        Op::CallBr => count >= 1,
        Op::CatchSwitch => count > usize::from(data.flags.contains(Flags::UNWINDS_TO_BLOCK)),
        Op::CleanupRet => count <= 1,
        _ => count == 0,
    };
    require!(fits, "this `{}` cannot have {count} successors", data.op.mnemonic());
    for &successor in successors {
        require!(successor != f.entry(), "nothing may branch to the entry block");
        require!(f.first(successor).is_some(), "a successor is not in the function");
    }
    Ok(())
}
