//! Makes two branches that test for the ends of a range into one.

use landfall_ir::*;

use crate::facts::{Known, tested_interval};

/// The value that a block's branch tests, and the values for which it goes to `target`.
fn interval_for(m: &Module, f: &Function, block: Block, target: Block) -> Option<(Value, Known)> {
    let branch = Some(f.terminator(block)).filter(|&branch| f[branch].op == Op::Branch)?;
    let (value, wanted) = tested_interval(m, f, f.arg(branch, 0))?;
    Some((value, if f.successors(block)[0] == target { wanted } else { wanted.complement()? }))
}

/// `incoming` counts the predecessors of each block.
pub(super) fn merge_tests(m: &Module, f: &mut Function, first: Block, incoming: &mut [u32]) -> bool {
    let &[a, b] = f.successors(first) else { return false };
    [(a, b), (b, a)].into_iter().any(|(second, outside)| merge(m, f, [first, second, outside], incoming).is_some())
}

/// The first block then always jumps to the second, which makes both tests.
fn merge(m: &Module, f: &mut Function, [first, second, outside]: [Block; 3], incoming: &mut [u32]) -> Option<()> {
    let &[c, d] = f.successors(second) else { return None };
    if incoming[second.index()] != 1 || (c == outside) == (d == outside) || second == outside {
        return None;
    }
    let (inside, branch) = (if c == outside { d } else { c }, f.terminator(second));
    let (value, early) = interval_for(m, f, first, second)?;
    let (_, late) = interval_for(m, f, second, inside).filter(|test| test.0 == value)?;
    let [Some(both), None] = early.common_parts(late) else { return None };
    let only_tests = f.insts(second).take(4).all(|inst| inst == branch || matches!(f[inst].op, Op::ICmp(_) | Op::Add));
    let is_short = f.insts(second).nth(3).is_none();
    if !only_tests
        || !is_short
        || both.has_any_value()
        || incoming[outside.index()] > 64
        || f.phis(outside).any(|phi| f.phi_value(phi, first) != f.phi_value(phi, second))
    {
        return None;
    }
    let mut builder = Builder::before(m, f, branch);
    let ty = builder.ty(value);
    let offset = builder.binary(Op::Sub, value, m.int(ty, both.start));
    let within = builder.icmp(IntPredicate::Ule, offset, m.int(ty, both.span));
    f.rewrite(branch, InstData::new(Op::Branch, Type::VOID), &[within]);
    f.set_successors(second, &[inside, outside]);
    f.keep_only_edge(first, Some(second));
    incoming[outside.index()] -= 1;
    Some(())
}
