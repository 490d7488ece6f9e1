//! A local that is only ever a copy of one constant, as a table that is declared in a function is, becomes the
//! constant.

use landfall_ir::motion::is_dereferenceable;
use landfall_ir::*;

use super::survey::{Object, Survey};
use crate::memory::split_offset;

/// The local and the constant, if an instruction fills all of the one from the other, which could stand for it.
pub fn copy_of_constant(m: &Module, f: &Function, inst: Inst) -> Option<(Inst, Value)> {
    (f[inst].op == Op::Intrinsic(Intrinsic::MemCpy)).then_some(())?;
    let [to, from, length, _] = f.first_args(inst);
    let Op::Alloca(align) = f[to.inst()?].op else { return None };
    let (local, size) = (to.inst()?, m.as_int(length)?);
    let global = &m[split_offset(m, f, from).0.global()?];
    let is_fit = global.variable()?.constant
        && from.is_constant()
        && f.ty(m, from) == f[local].ty
        && f.alloca_size(m, local) == Some(size)
        && is_dereferenceable(m, f, from, size, align);
    is_fit.then_some((local, from))
}

/// The constant that is all that is written to a local.
fn sole_contents(m: &Module, f: &Function, survey: &Survey, local: &Object) -> Option<Value> {
    let writes = survey.touches.iter().filter(|touch| touch.writes & local.slots != 0);
    let mut sources = writes.map(|touch| copy_of_constant(m, f, touch.inst).map(|copy| copy.1));
    let first = sources.next()??;
    (!local.is_pinned && !local.is_observed && sources.all(|source| source == Some(first))).then_some(first)
}

/// Returns whether any of the surveyed locals was replaced.
pub fn replace_locals(m: &Module, f: &mut Function, survey: &Survey) -> bool {
    let contents = |local| Some((local, sole_contents(m, f, survey, local)?));
    let found: Vec<(&Object, Value)> = survey.objects.iter().filter_map(contents).collect();
    let replaced = found.iter().fold(0, |all, (local, _)| all | local.slots);
    for touch in survey.touches.iter().filter(|touch| (touch.writes | touch.ends) & replaced != 0) {
        f.remove(touch.inst);
    }
    found.iter().for_each(|&(local, constant)| f.replace(local.root, constant));
    replaced != 0
}
