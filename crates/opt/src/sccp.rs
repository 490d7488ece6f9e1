//! Sparse conditional constant propagation.
//!
//! Value numbering assumes that whatever comes round a loop may be anything. This pass assumes instead that nothing
//! runs and nothing varies until it is shown to, and so finds values that stay the same only because they always have.
//! A value goes from unseen to a constant to anything, so each instruction changes at most twice.

use landfall_ir::analysis::{Cfg, Users, refill};
use landfall_ir::*;
use smallvec::SmallVec;

use crate::cleanup::terminators::chosen_successor;
use crate::pass::{Context, Pass};

#[derive(Default)]
pub struct Sccp {
    /// By instruction: `NONE` until it is seen to run, and itself if it may be anything.
    values: Vec<Value>,
    exits: Vec<Exit>,
    users: Users,
    blocks: Vec<Block>,
    changed: Vec<Inst>,
}

/// The ways out of a block that are known to be taken.
#[derive(Clone, Copy, PartialEq)]
enum Exit {
    Unreached,
    NoneYet,
    Only(Block),
    All,
}

/// A phi with more entries is taken to vary, since looking at all of them for each that changes would be quadratic.
const WIDEST: usize = 32;

/// Whether some phi of a loop could turn out never to change: one that is handed back, and not computed anew.
fn is_promising(f: &Function, cfg: &Cfg) -> bool {
    cfg.order().iter().any(|&block| {
        cfg.predecessors(block).last().is_some_and(|&last| cfg.is_retreating(last, block))
            && f.phis(block).any(|phi| {
                let is_handed_back = |value: Value| {
                    value
                        .inst()
                        .is_none_or(|inst| matches!(f[inst].op, Op::Phi | Op::Select | Op::And | Op::Or | Op::Mul))
                };
                f.phi_entries(phi).all(|(source, value)| {
                    if cfg.is_retreating(source, block) { is_handed_back(value) } else { value.is_constant() }
                })
            })
    })
}

impl Pass for Sccp {
    fn run(&mut self, cx: &mut Context, f: &mut Function) -> bool {
        let m = cx.m;
        if !is_promising(f, cx.analyses.cfg(f)) {
            return false;
        }
        self.users.compute(f);
        refill(&mut self.values, f.inst_count(), Value::NONE);
        refill(&mut self.exits, f.block_count(), Exit::Unreached);
        f.params().for_each(|param| self.values[param.index()] = param.into());
        self.blocks.push(f.entry());
        loop {
            if let Some(inst) = self.changed.pop() {
                for position in 0..self.users.of(inst).len() {
                    let user = self.users.of(inst)[position];
                    if self.values[user.index()] != Value::NONE {
                        self.visit(m, f, user);
                    }
                }
            } else if let Some(block) = self.blocks.pop() {
                if self.exits[block.index()] == Exit::Unreached {
                    self.exits[block.index()] = Exit::NoneYet;
                    f.insts(block).for_each(|inst| self.visit(m, f, inst));
                } else {
                    f.phis(block).for_each(|phi| self.visit(m, f, phi));
                }
            } else {
                break;
            }
        }
        let mut changed = false;
        for inst in (0..f.inst_count()).map(Inst::new) {
            let value = self.values[inst.index()];
            if value != Value::NONE && value.is_constant() && f[inst].ty != Type::VOID {
                f.replace(inst, value);
                changed = true;
            }
        }
        changed
    }
}

impl Sccp {
    fn value(&self, operand: Value) -> Value {
        operand.inst().map_or(operand, |inst| self.values[inst.index()])
    }

    fn visit(&mut self, m: &Module, f: &Function, inst: Inst) {
        let (old, own) = (self.values[inst.index()], Value::from(inst));
        if f[inst].op.is_terminator() {
            self.values[inst.index()] = own;
            return self.leave(m, f, inst);
        }
        if old == own {
            return;
        }
        let new = self
            .evaluate(m, f, inst)
            .filter(|&new| new.is_constant() && (old == Value::NONE || old == new))
            .unwrap_or(own);
        self.values[inst.index()] = new;
        // An instruction is first seen before all its users, but for phis, which look again when an edge is taken.
        if old != new && old != Value::NONE {
            self.changed.push(inst);
        }
    }

    fn evaluate(&self, m: &Module, f: &Function, inst: Inst) -> Option<Value> {
        let data = &f[inst];
        if data.op == Op::Phi {
            let block = Some(f.block_of(inst)).filter(|_| data.operand_count() <= WIDEST)?;
            let is_taken = |source: Block| [Exit::All, Exit::Only(block)].contains(&self.exits[source.index()]);
            let mut values = f.phi_entries(inst).filter(|entry| is_taken(entry.0)).map(|entry| self.value(entry.1));
            return values.next().filter(|&first| values.all(|value| value == first));
        }
        let operands: SmallVec<[Value; 4]> = f.args(inst).map(|operand| self.value(operand)).collect();
        match (data.op, &operands[..]) {
            _ if data.attachments != Attachments::NONE => None,
            (Op::Select, &[Value::TRUE, chosen, _] | &[Value::FALSE, _, chosen]) => Some(chosen),
            (Op::Select, &[_, a, b]) if a == b => Some(a),
            (Op::And | Op::Mul, &[a, b]) if m.is_zero(a) || m.is_zero(b) => Some(m.zero(data.ty)),
            _ => eval::fold(m, data, &operands).filter(|&value| !m.is_undefined(value)),
        }
    }

    fn leave(&mut self, m: &Module, f: &Function, terminator: Inst) {
        let block = f.block_of(terminator);
        let chosen = f.args(terminator).next().and_then(|operand| chosen_successor(m, f, block, self.value(operand)));
        let exit = &mut self.exits[block.index()];
        match (*exit, chosen) {
            (Exit::All, _) => {}
            (Exit::Only(old), Some(new)) if old == new => {}
            (Exit::NoneYet, Some(only)) => {
                *exit = Exit::Only(only);
                self.blocks.push(only);
            }
            _ => {
                *exit = Exit::All;
                self.blocks.extend(f.successors(block));
            }
        }
    }
}
