//! Which way each branch goes on the first iteration of its loop, where the initial values decide it.

use cranelift_entity::packed_option::PackedOption;
use smallvec::SmallVec;

use crate::analysis::{Cfg, Loop, Loops};
use crate::*;

/// The most operations between a condition and the phis that it depends on.
const MAX_DEPTH: u32 = 4;
/// A phi with more entries is not searched for its initial value.
const MAX_ENTRIES: usize = 16;

/// Fills `decided` by block, or leaves it empty if no branch is decided.
pub(super) fn decide_branches(
    m: &Module,
    f: &Function,
    cfg: &Cfg,
    loops: &Loops,
    decided: &mut Vec<PackedOption<Block>>,
) {
    decided.clear();
    for &block in cfg.order() {
        if let Some(id) = loops.innermost(block)
            && matches!(f[f.terminator(block)].op, Op::Branch | Op::Switch)
            && let Some(value) = first_value(m, f, loops, id, f.arg(f.terminator(block), 0), MAX_DEPTH)
            && let Some(number) = m.as_int(value)
        {
            let terminator = f.terminator(block);
            let edge = match f[terminator].op {
                Op::Branch => usize::from(number == 0),
                _ => f.args(terminator).skip(1).position(|case| case == value).map_or(0, |case| case + 1),
            };
            decided.resize(f.block_count(), None.into());
            decided[block.index()] = f.successors(block)[edge].into();
        }
    }
}

/// The constant that a value is on a loop's first iteration.
fn first_value(m: &Module, f: &Function, loops: &Loops, id: Loop, value: Value, depth: u32) -> Option<Value> {
    let Some(inst) = value.inst() else { return Some(value).filter(|&value| !m.is_undefined(value)) };
    let op = f[inst].op;
    if op == Op::Phi && f.block_of(inst) == loops.header(id) && f[inst].operand_count() <= MAX_ENTRIES {
        let mut initial = f.phi_entries(inst).filter(|entry| !loops.contains(id, entry.0)).map(|entry| entry.1);
        let first = initial.next().filter(|&first| first.is_constant() && !m.is_undefined(first))?;
        return initial.all(|other| other == first).then_some(first);
    }
    if depth == 0 || !(op.is_int_binary() || op.is_cast() || matches!(op, Op::ICmp(_) | Op::Select)) {
        return None;
    }
    let operands: SmallVec<[Value; 3]> =
        f.args(inst).map(|operand| first_value(m, f, loops, id, operand, depth - 1)).collect::<Option<_>>()?;
    eval::fold(m, &f[inst], &operands)
}
