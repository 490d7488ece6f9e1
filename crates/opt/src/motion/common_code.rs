//! Does once what both arms of a branch do: above the branch if they begin with it, below their join if they end so.
//!
//! It makes code smaller, and often leaves arms that [if-conversion](super::if_convert) can take.

use landfall_ir::analysis::Cfg;
use landfall_ir::motion::{Move, keep_common_facts};
use landfall_ir::*;

use crate::pass::{Context, Pass};

/// A join with more phis is not searched.
const MAX_PHIS: usize = 16;

#[derive(Default)]
pub struct CommonCode;

impl Pass for CommonCode {
    fn run(&mut self, cx: &mut Context, f: &mut Function) -> bool {
        if f.blocks().len() < 3 {
            return false;
        }
        let (m, cfg) = (cx.m, cx.analyses.cfg(f));
        let mut changed = false;
        for &block in cfg.order() {
            while hoist(m, f, cfg, block).is_some() {
                changed = true;
            }
            while sink(m, f, cfg, block).is_some() {
                changed = true;
            }
        }
        changed
    }
}

fn hoist(m: &Module, f: &mut Function, cfg: &Cfg, block: Block) -> Option<()> {
    let &[left, right] = f.successors(block) else { return None };
    let twins = [f.first(left)?, f.first(right)?];
    if left == right || f[twins[0]].op != f[twins[1]].op {
        return None;
    }
    Move::above_branch(m, f, cfg, block, &twins)?.apply(m, f);
    keep_common_facts(m, f, twins[0], twins[1]);
    f.replace(twins[1], twins[0].into());
    Some(())
}

/// Only stores to one address are sunk: any other pair would need more phis than it saves instructions.
fn sink(m: &Module, f: &mut Function, cfg: &Cfg, join: Block) -> Option<()> {
    let &[left, right] = cfg.predecessors(join) else { return None };
    let twins = [f.previous(f.terminator(left))?, f.previous(f.terminator(right))?];
    if twins.iter().any(|&twin| f[twin].op != Op::Store || !f[twin].is_plain_access())
        || cfg.is_retreating(right, join)
        || f.phis(join).nth(MAX_PHIS).is_some()
    {
        return None;
    }
    let [pointers, values] = [0, 1].map(|index| twins.map(|twin| f.arg(twin, index)));
    let ty = f.ty(m, values[0]);
    if pointers[0] != pointers[1] || ty != f.ty(m, values[1]) {
        return None;
    }
    Move::below_join(m, f, cfg, join, &twins)?.apply(m, f);
    keep_common_facts(m, f, twins[0], twins[1]);
    f.remove(twins[1]);
    if values[0] != values[1] {
        let joins_them = |&phi: &Inst| [left, right].map(|arm| f.phi_value(phi, arm)) == values;
        let known = f.phis(join).find(joins_them);
        let phi = known.unwrap_or_else(|| f.add_phi(join, ty, &[left, right], &values));
        f.set_arg(twins[0], 1, phi.into());
    }
    Some(())
}
