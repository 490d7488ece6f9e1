//! A test that needs no analysis, and that settles most questions about a region with a call in it.

use landfall_ir::*;

use super::derived_from;
use super::objects::OWNED;

/// Whether an instruction may write all memory that is [foreign](is_foreign).
#[inline]
pub fn writes_all_foreign(effects: Effects) -> bool {
    effects.memory.contains(Memory::OTHER & Memory::WRITES)
}

/// Whether a load or a store seems to be of memory that is neither the function's own nor unchanging. It errs towards
/// yes, so that giving up on what is foreign is always safe.
#[inline]
pub fn is_foreign(m: &Module, f: &Function, access: Inst) -> bool {
    let chain = std::iter::successors(Some(f.arg(access, 0)), |pointer| derived_from(f, pointer.inst()?));
    let base = chain.take(8).last().expect("the chain begins with the pointer");
    let is_special = match base.inst() {
        Some(param) if f[param].op == Op::Param => m[m.signature_of(f.id).param(param.index())].bits.intersects(OWNED),
        Some(call) if f[call].op.is_call() => f.call_site(m, call).result_has(Attr::NoAlias),
        Some(inst) => matches!(f[inst].op, Op::Alloca(_)),
        None => {
            let global = m.split_constant_offset(base).0.global();
            global.and_then(|global| m[global].variable()).is_some_and(|variable| variable.constant)
        }
    };
    !is_special && f.fact(m, access, Fact::InvariantLoad).is_none()
}
