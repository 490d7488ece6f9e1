//! When objects move, and which references on the stack follow them.

use landfall_ir::eval::Datum;
use landfall_ir::*;

use super::Machine;
use crate::memory::collector::Collection;
use crate::stop::Result;

/// Whether a collector would be told of a call's references while it waits at this instruction. The runtime runs
/// destructors from some that are not calls.
fn is_described(m: &Module, f: &Function, inst: Inst) -> bool {
    if f[inst].op.is_call() { gc::is_safepoint(m, f, inst) } else { gc::is_managed(m, f.id) }
}

impl Machine<'_, '_> {
    /// Collects, if the call that is about to begin with these operands is the time for it.
    pub(super) fn before_call(&mut self, operands: &mut [Datum]) -> Result<()> {
        let (m, f, inst) = (self.m, self.stack.top().f, self.stack.top().inst);
        let is_wanted = (self.gc_stress || self.memory.managed.is_due()) && gc::is_safepoint(m, f, inst);
        if !is_wanted && m.callee_name(f.callee(inst)) != Some(b"landfall_gc_collect") {
            return Ok(());
        }
        let mut collection = Collection::new(&mut self.memory);
        f.args(inst).zip(operands).try_for_each(|(operand, datum)| collection.value(f.ty(m, operand), datum))?;
        let mut locals = Vec::new();
        for call in self.stack.calls.iter_mut().filter(|call| is_described(m, call.frame.f, call.frame.inst)) {
            for (index, datum) in call.frame.values.iter_mut().enumerate() {
                if matches!(datum, Datum::Pointer(_) | Datum::Members(_)) {
                    collection.value(call.frame.f[Inst::new(index)].ty, datum)?;
                }
            }
            locals.extend(call.objects());
        }
        collection.locals(locals)?;
        collection.finish()
    }
}
