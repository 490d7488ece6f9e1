//! Scalar replacement of aggregates: locals whose address is never needed become SSA values.
//!
//! A [survey] lists the accesses of each local. One that is always accessed whole, as one type, is a single variable.
//! Any other is [partitioned](partition) into pieces, and those that copy to each other are cut alike. The accesses are
//! then [rewritten](rewrite) in order as reads and writes of [variables], which are put into SSA form.

mod partition;
mod rewrite;
mod survey;
mod variables;

use landfall_ir::*;

use self::partition::Partition;
use self::survey::Survey;
use self::variables::Variables;
use crate::pass::{Context, Pass};
use crate::ssa::Flow;

#[derive(Default)]
pub struct Sroa {
    survey: Survey,
    partition: Partition,
    variables: Variables,
}

/// A local whose address was kept in another is freed by the round that replaces that other.
const ROUNDS: usize = 4;

impl Pass for Sroa {
    fn run(&mut self, cx: &mut Context, f: &mut Function) -> bool {
        let m = cx.m;
        let mut changed = false;
        for _ in 0..ROUNDS {
            if !self.survey.find_locals(m, f) {
                break;
            }
            self.survey.find_accesses(m, f, cx.analyses.cfg(f));
            self.variables.clear();
            if !self.partition.compute(m, f, &mut self.survey, &mut self.variables) {
                break;
            }
            changed = true;
            rewrite::rewrite(m, f, &self.survey, &self.partition, &mut self.variables);
            if self.variables.cross_blocks() {
                let (cfg, dominators) = cx.analyses.dominators(f);
                self.variables.solve(Flow { m, cfg, dominators }, f);
            }
            if !self.survey.frees_an_address() {
                break;
            }
        }
        changed
    }
}

/// The most scalars in an aggregate that is loaded or stored piecemeal.
const MOST_LEAVES: usize = 64;

/// The scalars and vectors in a type, with their offsets. `None` if there are too many.
fn leaves(m: &Module, ty: Type) -> Option<smallvec::SmallVec<[(u32, Type); 8]>> {
    let mut found = smallvec::SmallVec::new();
    let mut stack = vec![(0, ty)];
    for _ in 0..2 * MOST_LEAVES {
        let Some((offset, ty)) = stack.pop() else { return Some(found) };
        let count = m.types.member_count(ty);
        if !ty.is_aggregate() {
            found.push((u32::try_from(offset).ok()?, ty));
        } else if count > MOST_LEAVES as u64 {
            return None;
        } else {
            let member = |index| Some((offset + m.types.member_offset(ty, index), m.types.member(ty, index)?));
            stack.extend((0..count).filter_map(member));
        }
    }
    None
}
