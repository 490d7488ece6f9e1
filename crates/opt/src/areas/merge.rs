//! Gives each setup one call again, since LLVM allows no more.
//!
//! The calls of a setup lay their arguments out alike, and at most one of them runs. So each can jump to one shared
//! call, whose operands are phis, and a `switch` after that goes back to what followed it. The new paths, from one
//! call's past to another's future, never run, but they spoil dominance, which is repaired at the end.

use landfall_ir::*;

use super::Members;
use crate::analyses::Analyses;
use crate::pass::prune;
use crate::ssa::{Flow, Ssa};

/// It fails for calls that are in different funclets or unwind to different places, which LLVM has no way to say.
pub fn merge_shared_calls(m: &Module, f: &mut Function) -> Result<()> {
    if shared_calls(m, f).is_empty() {
        return Ok(());
    }
    let mut analyses = Analyses::default();
    prune(m, &mut analyses, f);
    for calls in shared_calls(m, f) {
        require_alike(m, f, &calls)?;
        merge(m, f, &calls);
    }
    repair_dominance(m, f, &mut analyses);
    Ok(())
}

/// The calls of each setup that has several. An `invoke`, if there is one, comes first.
fn shared_calls(m: &Module, f: &Function) -> Vec<Vec<Inst>> {
    let mut members = Members::default();
    let setups = f.all_insts().filter(|&inst| f[inst].op == Op::Intrinsic(Intrinsic::PreallocatedSetup));
    let mut groups: Vec<_> = setups.map(|setup| members.calls(m, f, setup)).filter(|calls| calls.len() > 1).collect();
    groups.iter_mut().for_each(|calls| calls.sort_by_key(|&call| f[call].op != Op::Invoke));
    groups
}

fn pad_of(f: &Function, call: Inst) -> Option<Block> {
    (f[call].op == Op::Invoke).then(|| f.successors(f.block_of(call))[1])
}

fn require_alike(m: &Module, f: &Function, calls: &[Inst]) -> Result<()> {
    let scope = |call: Inst| {
        let site = f.call_site(m, call);
        (&site.signature.bundles, site.bundle("funclet").map(|operands| f.arg(call, operands.start)))
    };
    let unwinds_alike = |call: Inst| {
        pad_of(f, call) == pad_of(f, calls[0]) || (f[call].op == Op::Call && f.call_site(m, call).has(Attr::NoUnwind))
    };
    let Some(&other) = calls.iter().find(|&&call| scope(call) != scope(calls[0]) || !unwinds_alike(call)) else {
        return Ok(());
    };
    let rule = "LLVM allows a setup one call, and these cannot be printed as one: their handlers or bundles differ";
    Err(Diagnostic::new(f.place(other), rule).with_note(f.place(calls[0]), "this call has the same setup"))
}

fn merge(m: &Module, f: &mut Function, calls: &[Inst]) {
    let (first, pad, origin) = (calls[0], pad_of(f, calls[0]), f.origin(calls[0]));
    let (sources, futures): (Vec<Block>, Vec<Block>) = calls.iter().map(|&call| end_block_at(f, call)).unzip();
    let shared = f.add_block();
    let choose = |f: &mut Function, values: &[Value]| match values.iter().all(|&value| value == values[0]) {
        true => values[0],
        false => f.add_phi(shared, f.ty(m, values[0]), &sources, values).into(),
    };
    let numbers: Vec<Value> = (0..calls.len()).map(|number| m.signed_int(Type::I32, number as i64)).collect();
    let caller = choose(f, &numbers);

    let mut operands = Vec::new();
    for index in 0..f[first].operand_count() {
        let values: Vec<Value> = calls.iter().map(|&call| f.arg(call, index)).collect();
        let slot = values[0].inst().filter(|_| m[m[f[first].signature()].param(index)].is_in_place());
        operands.push(match slot.filter(|_| values.iter().any(|&value| value != values[0])) {
            // A slot may not come through a phi, but it may be asked for again.
            Some(arg) => f.insert(Position::End(shared), f[arg], &f.first_args::<2>(arg), origin).into(),
            None => choose(f, &values),
        });
    }
    let data = InstData::new(f[first].op, f[first].ty).with_signature(common_signature(m, f, calls));
    let merged = f.insert(Position::End(shared), data, &operands, origin);

    let mut after = shared;
    if let Some(pad) = pad {
        after = f.add_block();
        f.set_successors(shared, &[after, pad]);
        for phi in f.phis(pad).collect::<Vec<_>>() {
            let incoming = |(&call, &source): (&Inst, &Block)| match f[call].op {
                Op::Invoke => f.phi_value(phi, source),
                _ => m.poison(f[phi].ty),
            };
            let values: Vec<Value> = calls.iter().zip(&sources).map(incoming).collect();
            let value = choose(f, &values);
            f.retain_entries(phi, |source| !sources.contains(&source));
            f.add_phi_entry(phi, shared, value);
        }
    }
    // The first future is the default.
    let cases: Vec<Value> = [caller].into_iter().chain(numbers[1..].iter().copied()).collect();
    Builder::at_end(m, f, after, origin).terminate(Op::Switch, &cases, &futures);
    for (&call, &source) in calls.iter().zip(&sources) {
        f.replace(call, merged.into());
        f.append_jump(source, shared, origin);
    }
}

/// Gives the block that now ends with a call, and a block that is entered only when the call returns.
fn end_block_at(f: &mut Function, call: Inst) -> (Block, Block) {
    let block = f.block_of(call);
    match f.next(call) {
        Some(next) => (block, f.split_block(next)),
        None => (block, f.split_edge(block, f.successors(block)[0])),
    }
}

/// What holds for every one of the calls.
fn common_signature(m: &Module, f: &Function, calls: &[Inst]) -> Signature {
    let first = f[calls[0]].signature();
    if calls.iter().all(|&call| f[call].signature() == first) {
        return first;
    }
    let bare = |attrs: Attrs| m.attrs(&m[attrs].without_facts());
    let (result, params) = (bare(m[first].result), m[first].params.iter().copied().map(bare).collect());
    m.signature(&SignatureData { function: Attrs::EMPTY, result, params, ..m[first].clone() })
}

/// Brings each value through phis to the uses that it no longer dominates.
fn repair_dominance(m: &Module, f: &mut Function, analyses: &mut Analyses) {
    f.settle();
    // The result of an `invoke` is defined on an edge, which needs a block of its own.
    let cfg = analyses.cfg(f);
    for &block in cfg.order() {
        if f[f.terminator(block)].op == Op::Invoke && cfg.predecessors(f.successors(block)[0]).len() > 1 {
            f.split_edge(block, f.successors(block)[0]);
        }
    }
    let home = |f: &Function, value: Inst| match f[value].op {
        Op::Invoke => f.successors(f.block_of(value))[0],
        _ => f.block_of(value),
    };
    let (cfg, dominators) = analyses.dominators(f);
    let mut broken = Vec::new();
    for user in f.all_insts() {
        for (index, value) in f.args(user).enumerate() {
            let Some(value) = value.inst().filter(|&value| f[value].op != Op::Param) else { continue };
            let block = if f[user].op == Op::Phi { f.phi_blocks(user)[index] } else { f.block_of(user) };
            if block != f.block_of(value) && !dominators.dominates(home(f, value), block) {
                broken.push((value, block, user, index));
            }
        }
    }
    broken.sort_by_key(|entry| entry.0);
    let mut ssa = Ssa::default();
    for uses in broken.chunk_by(|a, b| a.0 == b.0) {
        let (value, blocks) = (uses[0].0, uses.iter().map(|entry| entry.1).collect::<Vec<_>>());
        let definition = (home(f, value), value.into());
        let reaching = ssa.solve(Flow { m, cfg, dominators }, f, f[value].ty, &[definition], &blocks);
        uses.iter().zip(reaching).for_each(|(&(.., user, index), &value)| f.set_arg(user, index, value));
    }
}
