//! Where a collector may run. The optimizer, the interpreter and the back end all ask here.

use crate::*;

/// Gives the address that a reference has where the call is.
pub const ADDRESS: &[u8] = b"landfall.gc.address";
/// Its body is copied to each place that needs a poll.
pub const POLL: &[u8] = b"gc.safepoint_poll";

/// Whether a function has a `gc` strategy. Its name makes no difference.
#[inline]
pub fn is_managed(m: &Module, function: Global) -> bool {
    m[function].function().is_some_and(|header| header.gc.is_some())
}

/// Whether a function or a call promises that no collector runs within it.
pub fn is_leaf(m: &Module, signature: &SignatureData) -> bool {
    m.string_attr(signature.function, "gc-leaf-function").is_some()
}

/// The function whose body is a poll, if the module defines one.
pub fn poll_function(m: &Module) -> Option<Global> {
    m.find_global(m.name(POLL)).filter(|&global| m[global].function().is_some_and(|header| header.defined))
}

/// Whether a function is given polls, if its module defines one.
pub fn is_polled(m: &Module, function: Global) -> bool {
    is_managed(m, function) && !is_leaf(m, m.signature_of(function)) && m.global_name(function) != POLL
}

/// Whether the module declares [`ADDRESS`], as one with barriers does.
pub fn takes_addresses(m: &Module) -> bool {
    m.find_global(m.name(ADDRESS)).is_some()
}

/// Whether objects may move during an instruction.
pub fn is_safepoint(m: &Module, f: &Function, inst: Inst) -> bool {
    let is_candidate = match f[inst].op {
        Op::Call | Op::Invoke => is_managed(m, f.id),
        op => return matches!(op, Op::Intrinsic(Intrinsic::Guard | Intrinsic::Deoptimize)) && is_managed(m, f.id),
    };
    // A forced tail call leaves no frame to describe.
    if !is_candidate || f[inst].flags.contains(Flags::MUSTTAIL) {
        return false;
    }
    let (callee, site) = (f.callee(inst), &m[f[inst].signature()]);
    let declared = callee.global().and_then(|global| m[global].function()).map(|header| &m[header.signature]);
    let is_marked = is_leaf(m, site) || declared.is_some_and(|declared| is_leaf(m, declared));
    let is_inline = matches!(m.constant_kind(callee), Some(ConstantKind::InlineAsm(_)))
        || m.callee_name(callee).is_some_and(|name| name.starts_with(b"llvm.") || name.starts_with(b"landfall."));
    let is_numbered = m.string_attr(site.function, "statepoint-id").is_some();
    is_statepoint(m, f, inst) || (!is_inline && (!is_marked || is_numbered))
}

/// Whether it is a safepoint that the front end wrote out.
pub fn is_statepoint(m: &Module, f: &Function, inst: Inst) -> bool {
    f[inst].op.is_call()
        && m.callee_name(f.callee(inst)).is_some_and(|name| name.starts_with(b"llvm.experimental.gc.statepoint"))
}

/// Whether a function does its own relocation, so that each reference is good only until the next statepoint.
pub fn has_statepoints(m: &Module, f: &Function) -> bool {
    is_managed(m, f.id) && f.all_insts().any(|inst| is_statepoint(m, f, inst))
}

/// Whether a type is a reference, or a vector or an aggregate with one.
pub fn holds_references(m: &Module, ty: Type) -> bool {
    let (mut pending, mut seen) = (vec![ty], rustc_hash::FxHashSet::default());
    while let Some(ty) = pending.pop() {
        match m.types.composite(ty) {
            _ if m.types.is_non_integral(ty) => return true,
            Some(Composite::Struct { fields, .. }) if seen.insert(ty) => pending.extend(fields.iter()),
            Some(&Composite::Array { element, length: 1.. }) => pending.push(element),
            _ => {}
        }
    }
    false
}
