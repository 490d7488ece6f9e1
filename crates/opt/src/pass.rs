//! What a pass is, and what it is given.
//!
//! A pass gets a valid function with no unreachable code, and leaves a valid one. It may leave aliases, dead
//! instructions, empty blocks and unreachable blocks; the last two are [pruned](prune) before the next pass.
//! A block whose address is taken stays when nothing reaches it, and then holds only `unreachable`.

use landfall_ir::*;

use crate::Remark;
use crate::analyses::Analyses;
use crate::callees::Callees;

/// A transformation of one function. The value holds its buffers, and a thread keeps it from function to function.
pub trait Pass: Send {
    /// Returns whether it changed anything.
    fn run(&mut self, cx: &mut Context, f: &mut Function) -> bool;
}

pub struct Context<'a> {
    pub m: &'a Module,
    pub analyses: &'a mut Analyses,
    pub callees: &'a Callees<'a>,
    pub remarks: Remarks<'a>,
}

/// Where a pass says what it did, or why it did not.
pub struct Remarks<'a> {
    pub(crate) pass: &'static str,
    pub(crate) function: Global,
    pub(crate) list: Option<&'a mut Vec<Remark>>,
}

impl Remarks<'_> {
    /// Whether anyone reads them, for a remark that takes work to find.
    pub fn are_wanted(&self) -> bool {
        self.list.is_some()
    }

    #[inline]
    pub fn add(&mut self, place: Place, message: impl FnOnce() -> String) {
        self.add_with_note(place, message, None);
    }

    #[inline]
    pub fn add_with_note(
        &mut self,
        place: Place,
        message: impl FnOnce() -> String,
        note: Option<(Place, &'static str)>,
    ) {
        if let Some(list) = &mut self.list {
            list.push(Remark { pass: self.pass, function: self.function, place, message: message(), note });
        }
    }
}

/// Removes the blocks that cannot be reached, and returns whether there were any.
pub fn prune(m: &Module, analyses: &mut Analyses, f: &mut Function) -> bool {
    landfall_funclets::keep_searches(m, f, analyses.cfg(f));
    let cfg = analyses.cfg(f);
    if cfg.order().len() == f.blocks().len() {
        return false;
    }
    let mut changed = false;
    for position in 0..f.blocks().len() {
        let block = f.blocks()[position];
        if cfg.is_reachable(block) {
            continue;
        }
        let Some(first) = f.first(block) else { continue };
        let stays = f.is_address_taken(block);
        if stays && f[first].op == Op::Unreachable {
            continue;
        }
        let origin = f.origin(first);
        f.clear_block(block);
        if stays {
            f.insert(Position::End(block), InstData::new(Op::Unreachable, Type::VOID), &[], origin);
        }
        changed = true;
    }
    if changed {
        cfg.order().iter().for_each(|&block| f.retain_phi_entries(block, |source| cfg.is_reachable(source)));
    }
    f.drop_empty_blocks();
    analyses.ignore_change(f);
    changed
}
