//! Finds an earlier instruction that does the same as another.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use hashbrown::hash_table::Entry;
use landfall_ir::*;
use rustc_hash::FxBuildHasher;

#[derive(Default)]
pub struct Numbering(HashTable<(u32, Inst)>);

#[inline]
fn hash(f: &Function, inst: Inst) -> u32 {
    // The sum does not depend on the order of the operands, which may be exchanged.
    let operands = f.args(inst).fold(0u64, |sum, operand| sum.wrapping_add(FxBuildHasher.hash_one(operand)));
    // Many blocks may each have a phi of the same values.
    let home = if f[inst].op == Op::Phi { f.placement(inst).map_or(0, Block::as_u32) } else { 0 };
    let operands = operands.wrapping_add(home.into());
    (FxBuildHasher.hash_one((std::mem::discriminant(&f[inst].op), operands)) >> 16) as u32
}

fn are_equivalent(f: &Function, a: Inst, b: Inst) -> bool {
    let exchanged = || f.args(a).take(2).eq(f.args(b).take(2).rev()) && f[a].operand_count() == 2;
    match (f[a].op, f[b].op) {
        (Op::Phi, Op::Phi) => {
            f.placement(a) == f.placement(b) && f[a].ty == f[b].ty && f.phi_entries(a).eq(f.phi_entries(b))
        }
        (Op::ICmp(first), Op::ICmp(second)) => {
            (first == second && f.args(a).eq(f.args(b))) || (first == second.swapped() && exchanged())
        }
        (op, _) => {
            f[a].operation() == f[b].operation() && (f.args(a).eq(f.args(b)) || (op.is_commutative() && exchanged()))
        }
    }
}

impl Numbering {
    pub fn begin(&mut self, f: &Function) {
        let wanted = f.inst_count() / 4;
        if (wanted..=wanted * 4 + 32).contains(&self.0.capacity()) {
            self.0.clear();
        } else {
            self.0 = HashTable::with_capacity(wanted);
        }
    }

    /// The last instruction equivalent to `inst`, if `serves` accepts it. Otherwise `inst` takes its place.
    #[inline]
    pub fn find(&mut self, f: &Function, inst: Inst, serves: impl FnOnce(Inst) -> bool) -> Option<Inst> {
        let own = hash(f, inst);
        match self.0.entry(
            spread(own),
            |entry| entry.0 == own && are_equivalent(f, entry.1, inst),
            |entry| spread(entry.0),
        ) {
            Entry::Occupied(entry) if entry.get().1 != inst && serves(entry.get().1) => return Some(entry.get().1),
            Entry::Occupied(mut entry) => entry.get_mut().1 = inst,
            Entry::Vacant(entry) => _ = entry.insert((own, inst)),
        }
        None
    }
}
