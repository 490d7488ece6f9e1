//! Inlining into funclets, and of callees that have them. The callee's outermost code joins the funclet of the call.

use landfall_ir::analysis::Funclet;
use landfall_ir::*;
use rustc_hash::FxHashSet;

use crate::cleanup::terminators::catches_faults;

/// Why a callee cannot go where a call is, if that is for the sake of Windows.
pub fn obstacle(
    m: &Module,
    f: &Function,
    call: Inst,
    has_pads: bool,
    has_dynamic_allocas: bool,
) -> Option<&'static str> {
    if f[call].op == Op::Invoke && catches_faults(m, f) {
        return Some("a fault is caught only in a call");
    }
    let pad = f.call_site(m, call).funclet_pad()?;
    Some(match () {
        _ if has_dynamic_allocas => "a funclet's frame has a fixed size",
        _ if !has_pads => return None,
        _ if enclosing(f, pad).any(|outer| f[outer].op == Op::CleanupPad) => "a cleanup cannot handle exceptions",
        _ if f[call].op == Op::Call && !unwinds_to_caller(f, Some(pad)) => "it would give a funclet two ways out",
        _ => return None,
    })
}

/// Whether the search for a handler leaves a function at a cleanup that has no `cleanupret`, and so no place for the
/// edge to a caller's pad.
pub fn has_endless_cleanup(f: &Function) -> bool {
    let ends = f.blocks().iter().map(|&block| f.terminator(block)).filter(|&end| f[end].op == Op::CleanupRet);
    let ended: FxHashSet<Value> = ends.map(|end| f.arg(end, 0)).collect();
    f.blocks().iter().map(|&block| f.first_after_phis(block)).any(|pad| {
        f[pad].op == Op::CleanupPad && Funclet::around(f, pad) == Funclet::Body && !ended.contains(&pad.into())
    })
}

/// The pad of a funclet, and those of the funclets around it.
fn enclosing(f: &Function, pad: Inst) -> impl Iterator<Item = Inst> {
    std::iter::successors(Some(pad), |&inner| match Funclet::around(f, inner) {
        Funclet::Pad(outer) => Some(outer),
        _ => None,
    })
}

/// Whether an exception from the funclet of a pad, or from the body, leaves the function. None leaves a cleanup.
fn unwinds_to_caller(f: &Function, pad: Option<Inst>) -> bool {
    pad.into_iter().flat_map(|pad| enclosing(f, pad)).all(|pad| {
        let switch = f.arg(pad, 0).inst().filter(|_| f[pad].op == Op::CatchPad);
        switch.is_some_and(|switch| !f[switch].flags.contains(Flags::UNWINDS_TO_BLOCK))
    })
}

/// Whether an instruction of the callee sends its exceptions to the caller, with no edge to say so.
pub fn leaves(m: &Module, callee: &Function, inst: Inst) -> bool {
    match callee[inst].op {
        Op::Call => unwinds_to_caller(callee, callee.call_site(m, inst).funclet_pad()),
        Op::CleanupRet => callee.successors(callee.block_of(inst)).is_empty(),
        // In a funclet that unwinds elsewhere, `to caller` means that it never unwinds.
        Op::CatchSwitch => {
            !callee[inst].flags.contains(Flags::UNWINDS_TO_BLOCK)
                && unwinds_to_caller(callee, callee.arg(inst, 0).inst())
        }
        _ => false,
    }
}

/// Puts the copy of an instruction in the funclet of `pad`, unless it is in one of the callee's own.
pub fn adopt(m: &Module, f: &mut Function, copy: Inst, pad: Inst) {
    match f[copy].op {
        Op::Call | Op::Invoke if f.call_site(m, copy).funclet_pad().is_none() => {
            landfall_funclets::add_bundle(m, f, copy, pad)
        }
        Op::CatchSwitch | Op::CleanupPad if f.arg(copy, 0).is_constant() => f.set_arg(copy, 0, pad.into()),
        _ => {}
    }
}
