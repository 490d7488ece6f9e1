//! Each use is dominated by its definition, and each phi matches its block's predecessors.
//!
//! Most uses are of a parameter, of the entry block or of the same block, and are settled during the sweep. Most of
//! the rest are a few blocks down a path that nothing joins. Only what is left needs the dominator tree.

use super::at;
use crate::analysis::{Cfg, Dominators, Lists, refill};
use crate::*;

const UNSEEN: u32 = 0;
const EVERYWHERE: u32 = 1;
/// How far a path of single predecessors is followed.
const SHORT_PATH: usize = 8;

#[derive(Default)]
pub(super) struct Dominance {
    /// By instruction: the stamp of its block, once the sweep has passed it.
    stamps: Vec<u32>,
    stamp: u32,
    /// Definitions, each with a user that the sweep could not settle.
    distant: Vec<(Inst, Inst)>,
    phis: Vec<Inst>,
    /// Each once, and unreachable ones too.
    predecessors: Lists<Block>,
    /// By block: the last block whose edges were counted into it, or whose predecessor it was found to be.
    marks: Vec<Option<Block>>,
    /// By block: the last phi that had an entry for it, and the value.
    entries: Vec<Option<(Inst, Value)>>,
    has_tree: bool,
    cfg: Cfg,
    tree: Dominators,
}

impl Dominance {
    pub fn begin(&mut self, f: &Function) {
        refill(&mut self.stamps, f.inst_count(), UNSEEN);
        self.stamps[..f.params().len()].fill(EVERYWHERE);
        self.distant.clear();
        self.phis.clear();
        self.has_tree = false;
    }

    #[inline]
    pub fn enter(&mut self, f: &Function, block: Block) {
        self.stamp = if block == f.entry() { EVERYWHERE } else { self.stamp + 1 };
    }

    #[inline]
    pub fn note_definition(&mut self, inst: Inst, op: Op) {
        // The result of an `invoke` exists on one edge only.
        if op != Op::Invoke {
            self.stamps[inst.index()] = self.stamp;
        }
    }

    #[inline]
    pub fn note_use(&mut self, definition: Inst, user: Inst) {
        let stamp = self.stamps[definition.index()];
        if stamp != self.stamp && stamp != EVERYWHERE {
            self.distant.push((definition, user));
        }
    }

    pub fn note_phi(&mut self, phi: Inst) {
        self.phis.push(phi);
    }

    pub fn finish(&mut self, f: &Function) -> Result<()> {
        if self.distant.is_empty() && self.phis.is_empty() {
            return Ok(());
        }
        self.find_predecessors(f);
        for index in 0..self.distant.len() {
            let (definition, user) = self.distant[index];
            let block = f.block_of(user);
            // In its own block, a definition that the sweep had not passed comes too late.
            let available = f.placement(definition) != Some(block) && self.reaches(f, definition, block);
            self.require_available(f, available, definition, user, block)?;
        }
        refill(&mut self.marks, f.block_count(), None);
        refill(&mut self.entries, f.block_count(), None);
        for index in 0..self.phis.len() {
            let phi = self.phis[index];
            self.check_phi(f, phi).map_err(|error| at(f.place(phi), error))?;
        }
        Ok(())
    }

    fn find_predecessors(&mut self, f: &Function) {
        self.predecessors.reset(f.block_count());
        self.for_each_edge(f, |lists, _, to| lists.count(to.index()));
        self.predecessors.allocate(f.entry());
        self.for_each_edge(f, |lists, from, to| lists.add(to.index(), from));
    }

    #[inline]
    fn for_each_edge(&mut self, f: &Function, visit: impl Fn(&mut Lists<Block>, Block, Block)) {
        refill(&mut self.marks, f.block_count(), None);
        for &from in f.blocks() {
            for &to in f.successors(from) {
                if self.marks[to.index()].replace(from) != Some(from) {
                    visit(&mut self.predecessors, from, to);
                }
            }
        }
    }

    fn check_phi(&mut self, f: &Function, phi: Inst) -> Result<()> {
        let block = f.block_of(phi);
        require!(block != f.entry(), "the entry block cannot have a phi");
        if f.first(block) == Some(phi) {
            self.predecessors.get(block.index()).iter().for_each(|from| self.marks[from.index()] = Some(block));
        }
        let mut covered = 0;
        for (from, value) in f.phi_entries(phi) {
            require!(self.marks[from.index()] == Some(block), "a phi has an entry for a block that is no predecessor");
            match self.entries[from.index()].replace((phi, value)) {
                Some((owner, other)) if owner == phi => {
                    require!(other == value, "a phi has different values for one predecessor");
                    continue;
                }
                _ => covered += 1,
            }
            let Some(definition) = value.inst() else { continue };
            let available = if f.placement(definition) == Some(from) {
                f[definition].op != Op::Invoke || f.successors(from)[0] == block
            } else {
                self.stamps[definition.index()] == EVERYWHERE || self.reaches(f, definition, from)
            };
            self.require_available(f, available, definition, phi, from)?;
        }
        let predecessors = self.predecessors.get(block.index());
        if covered < predecessors.len() {
            let has_entry = |from: &&Block| self.entries[from.index()].is_some_and(|entry| entry.0 == phi);
            let missing = *predecessors.iter().find(|from| !has_entry(from)).expect("a predecessor was not counted");
            return Err(Diagnostic::new(f.place(phi), "a phi needs an entry for each predecessor of its block")
                .with_note(f.place(f.terminator(missing)), "it has none for this one"));
        }
        Ok(())
    }

    /// Whether every path to the start of another block passes a definition.
    fn reaches(&mut self, f: &Function, definition: Inst, block: Block) -> bool {
        let Some(home) = f.placement(definition) else { return false };
        let normal = (f[definition].op == Op::Invoke).then(|| f.successors(home)[0]);
        let mut below = block;
        for _ in 0..SHORT_PATH {
            let &[above] = self.predecessors.get(below.index()) else { break };
            if above == home {
                return normal.is_none_or(|normal| normal == below);
            }
            below = above;
        }
        self.compute_tree(f);
        let Some(normal) = normal else { return self.tree.dominates(home, block) };
        let by_this_edge = |&from: &Block| from == home || self.tree.dominates(normal, from);
        self.tree.dominates(normal, block) && self.cfg.predecessors(normal).iter().all(by_this_edge)
    }

    pub fn cfg(&mut self, f: &Function) -> &Cfg {
        self.compute_tree(f);
        &self.cfg
    }

    fn compute_tree(&mut self, f: &Function) {
        if !std::mem::replace(&mut self.has_tree, true) {
            self.cfg.compute(f);
            self.tree.compute(f, &self.cfg);
        }
    }

    /// A use in a block that cannot be reached is excused.
    #[inline]
    fn require_available(&mut self, f: &Function, is: bool, definition: Inst, user: Inst, block: Block) -> Result<()> {
        if is {
            return Ok(());
        }
        if f.placement(definition).is_none() {
            fail!(f.place(user), "an operand of this `{}` is not in the function", f[user].op.mnemonic());
        }
        self.compute_tree(f);
        if !self.cfg.is_reachable(block) {
            return Ok(());
        }
        Err(Diagnostic::new(f.place(user), "a value is used where its definition may not have run")
            .with_note(f.place(definition), "this definition must dominate all its uses"))
    }
}
