//! Ends a block at a call that does not return, or at an assumption that is false.

use landfall_ir::*;

use crate::pass::{Context, Pass};

#[derive(Default)]
pub struct DeadEnds;

impl Pass for DeadEnds {
    fn run(&mut self, cx: &mut Context, f: &mut Function) -> bool {
        let mut changed = false;
        // Later calls go first, so that each instruction is handed to a new block only once.
        for inst in (0..f.inst_count()).rev().map(Inst::new) {
            let stops = match f[inst].op {
                Op::Call => !f[inst].flags.contains(Flags::MUSTTAIL) && f.call_site(cx.m, inst).has(Attr::NoReturn),
                Op::Intrinsic(Intrinsic::Assume) => f.arg(inst, 0) == Value::FALSE,
                _ => false,
            };
            if let Some(rest) = f.next(inst).filter(|&rest| stops && f[rest].op != Op::Unreachable) {
                let end = Position::End(f.block_of(inst));
                f.split_block(rest);
                f.insert(end, InstData::new(Op::Unreachable, Type::VOID), &[], f.origin(rest));
                changed = true;
            }
        }
        changed
    }
}
