//! When objects move, and which references on the stack follow them.

use landfall_ir::eval::Datum;
use landfall_ir::*;

use super::Machine;
use crate::memory::collector::Collection;
use crate::stop::Result;

/// Whether compiled code would tell a collector where its references are while this instruction runs.
fn is_safepoint(m: &Module, f: &Function, inst: Inst) -> bool {
    let is_leaf = || {
        let site = f.call_site(m, inst);
        let declared = site.target.map(|target| m.signature_of(target).function);
        let is_marked = |attrs| m.string_attr(attrs, "gc-leaf-function").is_some();
        is_marked(site.signature.function)
            || declared.is_some_and(is_marked)
            || f[inst].flags.contains(Flags::MUSTTAIL)
            || m.callee_name(f.callee(inst)).is_some_and(|name| name.starts_with(b"landfall."))
    };
    m[f.id].function().is_some_and(|header| header.gc.is_some()) && !(f[inst].op.is_call() && is_leaf())
}

impl Machine<'_, '_> {
    /// Collects, if the call that is about to begin with these operands is the time for it.
    pub(super) fn before_call(&mut self, operands: &mut [Datum]) -> Result<()> {
        let (m, f, inst) = (self.m, self.stack.top().f, self.stack.top().inst);
        let is_wanted = (self.gc_stress || self.memory.managed.is_due()) && is_safepoint(m, f, inst);
        if !is_wanted && m.callee_name(f.callee(inst)) != Some(b"landfall_gc_collect") {
            return Ok(());
        }
        let mut collection = Collection::new(&mut self.memory);
        f.args(inst).zip(operands).try_for_each(|(operand, datum)| collection.value(f.ty(m, operand), datum))?;
        let mut locals = Vec::new();
        for call in self.stack.calls.iter_mut().filter(|call| is_safepoint(m, call.frame.f, call.frame.inst)) {
            for (index, datum) in call.frame.values.iter_mut().enumerate() {
                if matches!(datum, Datum::Pointer(_) | Datum::Members(_)) {
                    collection.value(call.frame.f[Inst::new(index)].ty, datum)?;
                }
            }
            locals.extend(call.objects());
        }
        // A caller and its callee may both hold an area.
        locals.sort_by_key(|local| local.address);
        locals.dedup_by_key(|local| local.address);
        locals.into_iter().try_for_each(|local| collection.local(local))?;
        collection.finish()
    }
}
