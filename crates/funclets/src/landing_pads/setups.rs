//! The `preallocated` setups that a handler has open when an exception leaves the function from it.
//!
//! A setup may stay open then. But the exception must now pass the pads that the handler's others unwind to, and those
//! know nothing of it. So it gets a cleanup that ends the setup first.

use landfall_ir::analysis::{Cfg, Stacks};

use super::*;

/// `leaving` are the `invoke`s in handlers that stand for unwinding to the caller.
pub fn tear_down(m: &Module, f: &mut Function, leaving: &[Inst]) -> Result<()> {
    if leaving.is_empty() {
        return Ok(());
    }
    let mut stacks = Stacks::allowing_leaks();
    stacks.compute(m, f, &Cfg::of(f))?;
    for &invoke in leaving.iter().filter(|_| !stacks.is_empty()) {
        let Some(handler) = f.placement(invoke).and_then(|_| f.call_site(m, invoke).funclet_pad()) else { continue };
        let around = stacks.entry(f.block_of(handler));
        let below = |&opener: &Inst| stacks.innermost(stacks.before(f, opener));
        let setups: Vec<Inst> = std::iter::successors(stacks.innermost(stacks.after(invoke)), below)
            .take_while(|&opener| !stacks.is_within(around, stacks.after(opener)))
            .filter(|&opener| f[opener].op == Op::Intrinsic(Intrinsic::PreallocatedSetup))
            .collect();
        if !setups.is_empty() {
            add_cleanup(m, f, invoke, handler, &setups);
        }
    }
    Ok(())
}

fn add_cleanup(m: &Module, f: &mut Function, invoke: Inst, handler: Inst, setups: &[Inst]) {
    let (source, cleanup, origin) = (f.block_of(invoke), f.add_block(), f.origin(setups[0]));
    let target = std::mem::replace(&mut f.successors_mut(source)[1], cleanup);
    let mut b = Builder::at_end(m, f, cleanup, origin);
    let pad = b.insert(InstData::new(Op::CleanupPad, Type::TOKEN), &[handler.into()]);
    for &setup in setups {
        b.intrinsic(Intrinsic::PreallocatedTeardown, Type::VOID, &[setup.into()]);
    }
    b.terminate(Op::CleanupRet, &[pad.into()], &[target]);
    let mut cursor = Cursor::new(f, target);
    while let Some(phi) = cursor.next_phi(f) {
        f.phi_blocks_mut(phi).iter_mut().filter(|block| **block == source).for_each(|block| *block = cleanup);
    }
}
