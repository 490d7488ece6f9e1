//! The one way to move an instruction.
//!
//! A pass first gets a [`Move`], which is a proof that control allows it, and then [applies](Move::apply) it. An
//! instruction that goes where it was certain to run keeps its facts. One that is speculated loses every fact that
//! could make it undefined, since the facts may hold only on the paths that led to it.
//!
//! A proof is about control alone. The pass answers for data: that the operands are available at the new place, that
//! the new place dominates the users, and that no access in between conflicts with the instruction's own.

mod dereferenceable;
mod objects;

pub use dereferenceable::*;
pub use objects::*;

use crate::analysis::{Cfg, Dominators, Exits, Loop, Loops};
use crate::*;

/// Permission to put one instruction just before another. It is good until the function next changes.
#[must_use]
pub struct Move {
    inst: Inst,
    before: Inst,
    speculative: bool,
}

/// Whether nothing but its result tells where an instruction ran.
fn is_silent(effects: Effects) -> bool {
    !effects.is_observable() && !effects.control.contains(Control::PINNED)
}

/// Whether code may be put before an instruction.
fn accepts_code(f: &Function, before: Inst) -> bool {
    f[before].op != Op::Phi && !f[before].op.is_pad()
}

impl Move {
    fn new(f: &Function, inst: Inst, before: Inst, speculative: bool) -> Option<Move> {
        (accepts_code(f, before) && !f[inst].op.is_terminator()).then_some(Move { inst, before, speculative })
    }

    /// To the end of a block that jumps into a loop, if the instruction was certain to run on the first iteration.
    /// An instruction that is itself an exit may go if nothing observable came before it.
    pub fn out_of_loop(
        m: &Module,
        f: &Function,
        exits: &Exits,
        (loops, id): (&Loops, Loop),
        inst: Inst,
        preheader: Block,
    ) -> Option<Move> {
        let (header, jump) = (loops.header(id), f.terminator(preheader));
        if f[jump].op != Op::Jump || f.successors(preheader) != [header] || loops.contains(id, preheader) {
            return None;
        }
        let effects = f.effects(m, inst);
        let allowed = if effects.exits() {
            let mut earlier = std::iter::successors(f.previous(inst), |&inst| f.previous(inst));
            is_silent(Effects { control: effects.control - Control::UNWINDS - Control::DIVERGES, ..effects })
                && f.block_of(inst) == header
                && exits.runs_with_block(f, inst)
                && earlier.all(|inst| !f.effects(m, inst).is_observable())
        } else {
            is_silent(effects) && exits.runs_on_first_iteration(f, loops, id, inst)
        };
        Move::new(f, inst, jump, false).filter(|_| allowed)
    }

    /// To the end of a block that jumps to the instruction's own, if it was certain to run once that began.
    pub fn onto_edge(m: &Module, f: &Function, inst: Inst, source: Block) -> Option<Move> {
        let jump = f.terminator(source);
        let leads_there = f[jump].op == Op::Jump && f.successors(source) == [f.block_of(inst)];
        Move::new(f, inst, jump, false)
            .filter(|_| leads_there && is_silent(f.effects(m, inst)) && precedes_exits(m, f, inst))
    }

    /// A plain store, to a successor of its block, if the block can be left only by its edges. The pass answers for the
    /// store's being dead on the other edges.
    pub fn store_onto_edge(m: &Module, f: &Function, cfg: &Cfg, store: Inst, target: Block) -> Option<Move> {
        let block = f.block_of(store);
        let stays_on_edges = |inst: Inst| {
            let effects = f.effects(m, inst);
            !effects.exits() || (always_lands(f, inst) && !effects.control.contains(Control::DIVERGES))
        };
        let allowed = f[store].op == Op::Store
            && f[store].is_plain_access()
            && cfg.predecessors(target) == [block]
            && matches!(f[f.terminator(block)].op, Op::Branch | Op::Switch | Op::Invoke)
            && std::iter::successors(f.next(store), |&inst| f.next(inst)).all(stays_on_edges);
        Move::new(f, store, f.insertion_point(target)?, false).filter(|_| allowed)
    }

    /// To anywhere, if the instruction is defined whatever path led there.
    pub fn speculative(m: &Module, f: &Function, inst: Inst, before: Inst) -> Option<Move> {
        Move::new(f, inst, before, true).filter(|_| may_speculate(m, f, inst, before))
    }

    /// To another block, which is reached only once the instruction has run.
    pub fn delayed(m: &Module, f: &Function, dominators: &Dominators, inst: Inst, before: Inst) -> Option<Move> {
        let (from, to) = (f.block_of(inst), f.block_of(before));
        // A call names its funclet, and the other block may be in another.
        let is_bound = f[inst].op.is_call() && f.personality.is_some() && m.target.os == Os::Windows;
        Move::new(f, inst, before, false)
            .filter(|_| from != to && dominators.dominates(from, to) && is_silent(f.effects(m, inst)) && !is_bound)
    }

    /// To the end of a block that branches, if each arm begins by doing the same. `twins` has that instruction for
    /// each successor. It is the first that moves, and the pass replaces the others, [keeping](keep_common_facts) only
    /// the facts that they share. Any effect may move in this way.
    pub fn above_branch(m: &Module, f: &Function, cfg: &Cfg, block: Block, twins: &[Inst]) -> Option<Move> {
        let (branch, arms) = (f.terminator(block), f.successors(block));
        let begins = |(&arm, &twin): (&Block, &Inst)| {
            cfg.predecessors(arm) == [block] && f.first(arm) == Some(twin) && f.args(twin).eq(f.args(twins[0]))
        };
        let allowed = matches!(f[branch].op, Op::Branch | Op::Switch)
            && arms.len() == twins.len()
            && arms.iter().zip(twins).all(begins)
            && are_alike(m, f, twins);
        Move::new(f, twins[0], branch, false).filter(|_| allowed)
    }

    /// To the start of a block, if each predecessor ends by doing the same and then jumps to it. As for
    /// [`above_branch`](Self::above_branch), but the pass also joins the operands that differ.
    pub fn below_join(m: &Module, f: &Function, cfg: &Cfg, block: Block, twins: &[Inst]) -> Option<Move> {
        let arms = cfg.predecessors(block);
        let ends = |(&arm, &twin): (&Block, &Inst)| {
            f[f.terminator(arm)].op == Op::Jump && f.next(twin) == Some(f.terminator(arm))
        };
        let allowed = arms.len() == twins.len() && arms.iter().zip(twins).all(ends) && are_alike(m, f, twins);
        Move::new(f, twins[0], f.first_after_phis(block), false).filter(|_| allowed)
    }

    pub fn is_speculative(&self) -> bool {
        self.speculative
    }

    /// Moves the instruction.
    pub fn apply(self, m: &Module, f: &mut Function) {
        f.unlink(self.inst);
        f.link(self.inst, Position::Before(self.before));
        if self.speculative {
            drop_conditional_facts(m, f, self.inst);
        }
    }

    /// Like [`apply`](Self::apply), and `exits` goes on answering for the instruction.
    pub fn apply_and_note(self, m: &Module, f: &mut Function, exits: &mut Exits) {
        exits.note_move(self.inst, self.before);
        self.apply(m, f);
    }

    /// Puts a copy at the new place, and leaves the instruction where it is.
    pub fn apply_to_copy(self, m: &Module, f: &mut Function) -> Inst {
        let operands: smallvec::SmallVec<[Value; 4]> = f.args(self.inst).collect();
        let copy = f.insert(Position::Before(self.before), f[self.inst], &operands, f.origin(self.inst));
        if self.speculative {
            drop_conditional_facts(m, f, copy);
        }
        copy
    }
}

/// Whether an instruction runs whenever its block begins. It takes time in the instruction's position, so it is for
/// those near the start: [`Exits`] answers for any.
pub fn precedes_exits(m: &Module, f: &Function, inst: Inst) -> bool {
    f.insts(f.block_of(inst)).take_while(|&earlier| earlier != inst).all(|earlier| !f.effects(m, earlier).exits())
}

/// Whether this is an `invoke` that takes its edge for every exception. Unwinding passes over a pad that is not a
/// cleanup, unless a clause matches.
pub fn always_lands(f: &Function, inst: Inst) -> bool {
    f[inst].op == Op::Invoke && {
        let pad = &f[f.first_after_phis(f.successors(f.block_of(inst))[1])];
        pad.op == Op::LandingPad && pad.flags.contains(Flags::CLEANUP)
    }
}

/// Whether one of these instructions can stand for all, given the same operands.
fn are_alike(m: &Module, f: &Function, twins: &[Inst]) -> bool {
    let model = &f[twins[0]];
    twins.iter().all(|&twin| {
        let data = &f[twin];
        data.operation() == model.operation()
            && data.operand_count() == model.operand_count()
            && data.flags - Flags::OPTIONAL == model.flags - Flags::OPTIONAL
            && data.ty != Type::TOKEN
            && !f.effects(m, twin).control.contains(Control::PINNED)
            && !(data.op.is_call() && f.call_site(m, twin).has(Attr::NoMerge))
    })
}

/// Leaves `kept` only the flags and attachments that `other` has too, so that it can stand for both.
pub fn keep_common_facts(m: &Module, f: &mut Function, kept: Inst, other: Inst) {
    let InstData { flags, attachments, .. } = f[other];
    f[kept].flags &= flags | !Flags::OPTIONAL;
    if f[kept].attachments != attachments {
        f[kept].attachments = m.filter_attachments(f[kept].attachments, |entry| m[attachments].contains(entry));
    }
}

/// Whether an instruction is harmless just before `before`, once it has lost its facts.
pub fn may_speculate(m: &Module, f: &Function, inst: Inst, before: Inst) -> bool {
    if f[inst].op == Op::Load {
        return f[inst].is_plain_access() && may_load(m, f, f.arg(inst, 0), f[inst].ty, f[inst].access().align, before);
    }
    // A type belongs to the value, which is worth nothing without it.
    f.effects(m, inst).is_pure() && f.fact(m, inst, Fact::ObjectType).is_none()
}

/// Keeps only what at worst makes the result poison.
fn drop_conditional_facts(m: &Module, f: &mut Function, inst: Inst) {
    use Fact::*;
    f[inst].attachments = m.filter_attachments(f[inst].attachments, |entry| {
        matches!(entry.0, AttachmentKind::Known(Range | NonNull | Align | Prof | Unpredictable))
    });
    if f[inst].op.has_signature() && f[inst].signature() != Signature::PLAIN {
        let mut signature = m[f[inst].signature()].clone();
        for attrs in signature.params.iter_mut().chain([&mut signature.result]) {
            *attrs = m.attrs(&m[*attrs].without_facts());
        }
        signature.function = Attrs::EMPTY;
        f[inst] = f[inst].with_signature(m.signature(&signature));
    }
}
