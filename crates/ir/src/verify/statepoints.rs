//! An explicit statepoint may move every object, so no reference from before it is used after it.

use crate::analysis::Cfg;
use crate::*;

/// Walks back from each use of a reference to its definition, and fails at a statepoint on the way.
pub(super) fn check(m: &Module, f: &Function, cfg: &Cfg) -> Result<()> {
    // By instruction: the last statepoint before it in its block. By block: its last statepoint.
    let mut preceding = vec![None; f.inst_count()];
    let mut last = vec![None; f.block_count()];
    // A definition, its user, and for a phi the predecessor.
    let mut uses = Vec::new();
    for inst in cfg.order().iter().flat_map(|&block| f.insts(block)) {
        let last = &mut last[f.block_of(inst).index()];
        preceding[inst.index()] = *last;
        if gc::is_statepoint(m, f, inst) {
            *last = Some(inst);
        }
        // Moving never changes whether a reference is null.
        let tests_null = matches!(f[inst].op, Op::ICmp(_)) && f.args(inst).any(|value| m.is_zero(value));
        for (position, value) in f.args(inst).enumerate().filter(|_| !tests_null) {
            let source = (f[inst].op == Op::Phi).then(|| f.phi_blocks(inst)[position]);
            let reference = value.inst().filter(|&definition| m.types.is_non_integral(f[definition].ty));
            if source.is_none_or(|source| cfg.is_reachable(source)) {
                uses.extend(reference.map(|definition| (definition, inst, source)));
            }
        }
    }
    uses.sort();
    let mut live_in = vec![None; f.block_count()];
    for (definition, user, source) in uses {
        let at_end = |block: Block| (block, last[block.index()]);
        let mut pending = vec![source.map_or((f.block_of(user), preceding[user.index()]), at_end)];
        while let Some((block, statepoint)) = pending.pop() {
            let is_home = block == f.block_of(definition);
            if let Some(statepoint) = statepoint.filter(|_| !is_home || statepoint != preceding[definition.index()]) {
                return Err(Diagnostic::new(f.place(user), "this uses a stale reference; it needs `gc.relocate`")
                    .with_note(f.place(statepoint), "the object may be moved here"));
            }
            if !is_home && live_in[block.index()].replace(definition) != Some(definition) {
                pending.extend(cfg.predecessors(block).iter().copied().map(at_end));
            }
        }
    }
    Ok(())
}
