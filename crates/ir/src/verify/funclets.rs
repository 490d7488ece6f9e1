//! Code stays within its funclet, and funclets unwind outwards in an order that a table of states can describe.

use rustc_hash::FxHashMap;

use crate::analysis::{Cfg, Funclet, Funclets};
use crate::*;

pub(super) fn check(m: &Module, f: &Function, cfg: &Cfg, funclets: &Funclets) -> Result<()> {
    let mut exits = Exits { f, edges: FxHashMap::default() };
    for &block in cfg.order() {
        // Each copy of a block that is in several gets its own bundles when it is cloned.
        let funclet = funclets.of(block);
        if funclet != Funclet::Several {
            f.insts(block).try_for_each(|inst| check_member(m, f, inst, funclet))?;
        }
        exits.note(block, funclet)?;
    }
    exits.check_order(cfg)
}

fn check_member(m: &Module, f: &Function, inst: Inst, funclet: Funclet) -> Result<()> {
    let name = f[inst].op.mnemonic();
    let stated = match f[inst].op {
        Op::CatchRet | Op::CleanupRet => f.arg(inst, 0).inst(),
        Op::Ret => None,
        op if op.has_signature() => match f.call_site(m, inst).bundle("funclet") {
            Some(token) => f.arg(inst, token.start).inst(),
            None if op.is_call() && needs_bundle(m, f.callee(inst)) => None,
            None => return Ok(()),
        },
        _ => return Ok(()),
    };
    let (rule, pad, note) = match (stated, funclet) {
        (Some(pad), _) if funclet != Funclet::Pad(pad) => {
            (format!("this `{name}` is not in the funclet that it names"), pad, "it names this one")
        }
        (None, Funclet::Pad(pad)) if f[inst].op == Op::Ret => {
            ("a funclet cannot `ret`".into(), pad, "the funclet begins here")
        }
        (None, Funclet::Pad(pad)) => {
            ("a call in a funclet needs a \"funclet\" bundle".into(), pad, "the funclet begins here")
        }
        _ => return Ok(()),
    };
    Err(Diagnostic::new(f.place(inst), rule).with_note(f.place(pad), note))
}

fn needs_bundle(m: &Module, callee: Value) -> bool {
    !matches!(m.constant_kind(callee), Some(ConstantKind::InlineAsm(_))) && !m.is_intrinsic(callee)
}

/// An edge by which an exception leaves a pad.
#[derive(Clone, Copy)]
struct Exit {
    terminator: Inst,
    /// `None` for the caller.
    target: Option<Inst>,
}

struct Exits<'a> {
    f: &'a Function,
    /// By `cleanuppad` or `catchswitch`. An exception that leaves a `catchpad` leaves its `catchswitch`.
    edges: FxHashMap<Inst, Exit>,
}

impl Exits<'_> {
    fn note(&mut self, block: Block, funclet: Funclet) -> Result<()> {
        let f = self.f;
        let terminator = f.terminator(block);
        let target = f.successors(block).last().map(|&target| f.first_after_phis(target));
        let (innermost, target) = match (f[terminator].op, funclet) {
            (Op::Invoke, Funclet::Several) => return Ok(()),
            (Op::Invoke, _) => (funclet, target),
            (Op::CleanupRet, _) => (f.arg(terminator, 0).inst().map_or(Funclet::Body, Funclet::Pad), target),
            (Op::CatchSwitch, _) if f[terminator].flags.contains(Flags::UNWINDS_TO_BLOCK) => {
                (Funclet::Pad(terminator), target)
            }
            // It may say `to caller` only because it has no way to say that it never unwinds, so it binds no other.
            (Op::CatchSwitch, _) => return self.leave(terminator, Exit { terminator, target: None }).map(drop),
            _ => return Ok(()),
        };
        let outer = target.map_or(Funclet::Body, |target| Funclet::around(f, target));
        let mut current = innermost;
        let mut nested = current != outer || f[terminator].op == Op::Invoke;
        while nested && current != outer {
            let Funclet::Pad(pad) = current else {
                nested = false;
                break;
            };
            if !self.leave(pad, Exit { terminator, target })? {
                break;
            }
            current = Funclet::around(f, pad);
        }
        match target.filter(|_| !nested) {
            Some(target) => Err(Diagnostic::new(f.place(terminator), "an unwind edge cannot enter another funclet")
                .with_note(f.place(target), "this pad is within one that the edge does not start in, or that it ends")),
            None => Ok(()),
        }
    }

    /// Records an exit from a pad, and returns whether it is the first.
    fn leave(&mut self, pad: Inst, exit: Exit) -> Result<bool> {
        let f = self.f;
        let pad = if f[pad].op == Op::CatchPad { f.arg(pad, 0).inst().expect("a `catchswitch`") } else { pad };
        let first = *self.edges.entry(pad).or_insert(exit);
        if first.target != exit.target {
            let rule = "every exception that leaves a funclet or a `catchswitch` must unwind to the same place";
            return Err(Diagnostic::new(f.place(exit.terminator), rule)
                .with_note(f.place(first.terminator), "this unwinds elsewhere"));
        }
        Ok(first.terminator == exit.terminator)
    }

    /// Following exits from any pad must lead to the caller in the end.
    fn check_order(self, cfg: &Cfg) -> Result<()> {
        let f = self.f;
        let mut walks = FxHashMap::default();
        for start in cfg.order().iter().map(|&block| f.first_after_phis(block)) {
            let mut pad = start;
            while let Some(&Exit { terminator, target: Some(target) }) = self.edges.get(&pad)
                && !walks.contains_key(&pad)
            {
                walks.insert(pad, start);
                if walks.get(&target) == Some(&start) {
                    return Err(Diagnostic::new(f.place(terminator), "pads cannot handle each other's exceptions")
                        .with_note(f.place(target), "an exception from here may come back here"));
                }
                pad = target;
            }
        }
        Ok(())
    }
}
