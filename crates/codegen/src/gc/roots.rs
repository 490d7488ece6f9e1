//! The roots at each safepoint of a function at any stage, for those who show them.

use super::*;

/// The references that are live across each safepoint, and the memory that holds others. Once a function has been
/// [rewritten](rewrite), that is the memory that each safepoint lists.
pub fn roots(m: &Module, f: &Function) -> Vec<(Inst, Vec<Inst>)> {
    if !is_managed(m, f.id) {
        return Vec::new();
    }
    let (flow, references) = (Flow::of(f), References::new(m));
    let Ok(safepoints) = Safepoints::find(m, f, &flow) else { return Vec::new() };
    let pointee = |&inst: &Inst| match f[inst].op {
        Op::Param => m[m.signature_of(f.id).param(inst.index())].pointee,
        _ => f.is_static_alloca(m, inst).then(|| f[inst].element_type()),
    };
    let holds_references = |inst: &Inst| pointee(inst).is_some_and(|ty| references.within(ty));
    let memory: Vec<Inst> = f.params().chain(f.insts(f.entry())).filter(holds_references).collect();
    let in_memory = |&call: &Inst| match f.call_site(m, call).bundle("gc-live") {
        Some(listed) => (call, listed.filter_map(|position| f.arg(call, position).inst()).collect()),
        None => (call, memory.clone()),
    };
    let mut roots: Vec<(Inst, Vec<Inst>)> = safepoints.all.iter().map(in_memory).collect();
    for survivor in Liveness::of(&references, f, &flow, &safepoints, &Default::default()).0 {
        survivor.crossings.into_iter().flatten().for_each(|number| roots[number as usize].1.push(survivor.value));
    }
    roots
}
