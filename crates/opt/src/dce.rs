//! Dead code elimination. All is dead but what has an effect and what that uses, so cycles of phis go too.

use landfall_ir::analysis::refill;
use landfall_ir::*;

use crate::pass::{Context, Pass};

#[derive(Default)]
pub struct Dce {
    live: Vec<bool>,
    stack: Vec<Inst>,
    doubtful: Vec<Inst>,
}

impl Pass for Dce {
    /// One sweep backwards settles all but what is used from earlier in the order, which only a phi can do.
    fn run(&mut self, cx: &mut Context, f: &mut Function) -> bool {
        f.settle();
        refill(&mut self.live, f.inst_count(), false);
        for &block in cx.analyses.cfg(f).order().iter().rev() {
            for inst in f.insts_reversed(block) {
                let op = f[inst].op;
                if !(self.live[inst.index()]
                    || op.is_terminator()
                    || op.is_pad()
                    || f.effects(cx.m, inst).is_observable())
                {
                    self.doubtful.push(inst);
                    continue;
                }
                self.live[inst.index()] = true;
                for used in f.operands(inst).iter().filter_map(|operand| operand.inst()) {
                    if !std::mem::replace(&mut self.live[used.index()], true) && op == Op::Phi {
                        self.stack.push(used);
                    }
                }
            }
        }
        if self.doubtful.is_empty() {
            self.stack.clear();
            return false;
        }
        while let Some(inst) = self.stack.pop() {
            for used in f.operands(inst).iter().filter_map(|operand| operand.inst()) {
                if !std::mem::replace(&mut self.live[used.index()], true) {
                    self.stack.push(used);
                }
            }
        }
        let mut changed = false;
        for inst in self.doubtful.drain(..).filter(|inst| !self.live[inst.index()]) {
            f.remove(inst);
            changed = true;
        }
        changed
    }
}
