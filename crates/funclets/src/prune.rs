//! Removing what the runtime never runs, and refusing what it cannot.

use landfall_ir::analysis::{Cfg, Funclet, Funclets};
use landfall_ir::*;

use crate::Personality;

pub fn run(f: &mut Function, personality: Personality) -> Result<()> {
    let (cfg, mut funclets) = (Cfg::of(f), Funclets::default());
    funclets.compute(f, &cfg);
    check_cleanups(f, &cfg, personality)?;
    if personality == Personality::Cxx {
        seal_cleanups(f, &cfg, &funclets);
    }
    unreachable_blocks(f);
    Ok(())
}

fn is_cleanup(f: &Function, funclet: Funclet) -> bool {
    matches!(funclet, Funclet::Pad(pad) if f[pad].op == Op::CleanupPad)
}

/// The runtime consults no table while a cleanup runs.
fn check_cleanups(f: &Function, cfg: &Cfg, personality: Personality) -> Result<()> {
    for pad in cfg.order().iter().map(|&block| f.first_after_phis(block)) {
        let matters = f[pad].op == Op::CatchSwitch || (f[pad].op == Op::CleanupPad && personality != Personality::Cxx);
        if matters && is_cleanup(f, Funclet::around(f, pad)) {
            fail!(f.place(pad), "under this personality a cleanup cannot handle exceptions");
        }
    }
    Ok(())
}

/// An exception in a C++ cleanup ends the program, so an `invoke` there is a call.
fn seal_cleanups(f: &mut Function, cfg: &Cfg, funclets: &Funclets) {
    for &block in cfg.order() {
        if f[f.terminator(block)].op == Op::Invoke && is_cleanup(f, funclets.of(block)) {
            f.drop_unwind_edge(block);
        }
    }
}

/// Removes the blocks that cannot be reached. One whose address is taken stays, with only `unreachable` in it.
pub fn unreachable_blocks(f: &mut Function) {
    let cfg = Cfg::of(f);
    for block in f.blocks().to_vec() {
        if cfg.is_reachable(block) {
            f.retain_phi_entries(block, |predecessor| cfg.is_reachable(predecessor));
            continue;
        }
        f.clear_block(block);
        if f.is_address_taken(block) {
            f.insert(Position::End(block), InstData::new(Op::Unreachable, Type::VOID), &[], Origin::default());
        }
    }
    f.drop_empty_blocks();
    let mut records = std::mem::take(&mut f.debug_records);
    let is_gone = |value: &Value| f.resolve(*value).inst().is_some_and(|inst| f[inst].op == Op::Removed);
    let is_stale = |operand: &RecordOperand| match operand {
        RecordOperand::Metadata(metadata) => metadata.value().iter().any(is_gone),
        RecordOperand::Values(values) => values.iter().any(is_gone),
    };
    records.retain(|record| f.placement(record.before).is_some() && !record.operands.iter().any(is_stale));
    f.debug_records = records;
}
