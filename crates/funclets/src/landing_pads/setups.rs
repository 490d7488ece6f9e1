//! The `preallocated` setups that are open when a call throws, noted while the function still has its landing pads.

use landfall_ir::analysis::{Cfg, Stacks};

use super::*;

#[derive(Default)]
pub struct Setups {
    /// By call: the innermost area that it leaves open. By opener: the area below its own.
    areas: SecondaryMap<Inst, Option<Inst>>,
}

impl Setups {
    pub fn of(m: &Module, f: &Function) -> Result<Setups> {
        let (cfg, mut stacks, mut setups) = (Cfg::of(f), Stacks::default(), Setups::default());
        stacks.compute(m, f, &cfg)?;
        for inst in f.all_insts().filter(|_| !stacks.is_empty()) {
            let stack = if f.is_opener(inst) { stacks.before(f, inst) } else { stacks.after(inst) };
            setups.areas[inst] = stacks.innermost(stack);
        }
        Ok(setups)
    }

    /// From the innermost out.
    pub fn open_after(&self, f: &Function, call: Inst) -> impl Iterator<Item = Inst> {
        let areas = std::iter::successors(self.areas[call], |&opener| self.areas[opener]);
        areas.filter(|&opener| f[opener].op == Op::Intrinsic(Intrinsic::PreallocatedSetup))
    }
}
