//! A derived pointer that is cheap to compute is computed again at each use, so that only its source is a root.

use smallvec::SmallVec;

use super::*;

/// What a chain of `getelementptr`s may cost. A constant step costs one, and each variable index two more.
const MAX_COST: u32 = 6;

/// Returns whether anything changed.
pub fn run(f: &mut Function, flow: &Flow, liveness: &Liveness) -> bool {
    if !liveness.values().any(|value| f[value].op == Op::Gep) {
        return false;
    }
    let insts: Vec<_> = flow.cfg.order().iter().flat_map(|&block| f.insts(block)).collect();
    let mut costs = SecondaryMap::<Inst, u32>::new();
    for &gep in insts.iter().filter(|&&inst| f[inst].op == Op::Gep) {
        let variables = f.args(gep).skip(1).filter(|index| !index.is_constant()).count() as u32;
        costs[gep] = f.arg(gep, 0).inst().map_or(0, |source| costs[source]).saturating_add(1 + 2 * variables);
    }
    let mut is_repeated = SecondaryMap::<Inst, bool>::new();
    let repeated: Vec<_> = liveness.values().filter(|&value| (1..=MAX_COST).contains(&costs[value])).collect();
    repeated.iter().for_each(|&gep| is_repeated[gep] = true);

    for user in insts.into_iter().filter(|&user| !is_repeated[user]) {
        for operand in 0..f[user].operand_count() {
            let Some(gep) = f.arg(user, operand).inst().filter(|&gep| is_repeated[gep]) else { continue };
            let value = match f[user].op {
                Op::Phi => repeat(f, gep, f.terminator(f.phi_blocks(user)[operand])),
                op if op.is_pad() => Value::NULL,
                _ => repeat(f, gep, user),
            };
            f.set_arg(user, operand, value);
        }
    }
    repeated.iter().for_each(|&gep| f.remove(gep));
    !repeated.is_empty()
}

/// Copies a `getelementptr` and those under it, of which its cost allows only a few.
fn repeat(f: &mut Function, gep: Inst, before: Inst) -> Value {
    let mut operands: SmallVec<[Value; 4]> = f.args(gep).collect();
    if let Some(source) = f.defined_by(operands[0], Op::Gep) {
        operands[0] = repeat(f, source, before);
    }
    f.insert(Position::Before(before), f[gep], &operands, f.origin(gep)).into()
}
