//! What is valid, but is probably a mistake.

use crate::*;

/// The warnings about a verified function, in the order of its text.
pub fn warnings(m: &Module, f: &Function) -> Vec<Diagnostic> {
    if m.types.layout.non_integral.is_empty() {
        return Vec::new();
    }
    let casts_reference = |&inst: &Inst| {
        matches!(f[inst].op, Op::PtrToInt | Op::PtrToAddr | Op::IntToPtr | Op::AddrSpaceCast)
            && (m.types.is_non_integral(f[inst].ty) || m.types.is_non_integral(f.ty(m, f.arg(inst, 0))))
    };
    let warn = |inst: Inst| {
        let name = f[inst].op.mnemonic();
        let message =
            format!("`{name}` hides a GC reference from the collector; a barrier should use `@landfall.gc.address`");
        *Diagnostic::new(f.place(inst), message)
    };
    f.all_insts().filter(casts_reference).map(warn).collect()
}
