//! What each loop reads and writes.
//!
//! Most loops write nothing, or call something that may write all foreign memory. Only for the others is alias analysis
//! begun. There a loop's classes of locations answer most questions at once. The rest need a search of its accesses,
//! and all the searches in a function share one budget in proportion to its size.

use std::ops::Range;

use landfall_ir::analysis::{Loop, Loops, refill};
use landfall_ir::*;

use crate::loops::nest::Flow;
use crate::memory::{Aliases, Classes, Location, is_foreign, writes_all_foreign};

const STEPS_PER_INSTRUCTION: usize = 32;

#[derive(Clone, Copy)]
pub struct Access {
    pub inst: Inst,
    pub effects: Effects,
    /// Once the accesses are [classified](Accesses::classify).
    pub written: Classes,
}

#[derive(Clone)]
struct Summary {
    /// Its part of `Accesses::list`.
    range: Range<usize>,
    written: Classes,
    effects: Effects,
    /// Something that may write all foreign memory.
    opaque: Option<Inst>,
}

#[derive(Default)]
pub struct Accesses {
    pub aliases: Aliases,
    /// Whatever touches memory or is an exit, in the order of the loops' blocks.
    list: Vec<Access>,
    /// By instruction in the list, once it is classified: its position there.
    positions: SecondaryMap<Inst, u32>,
    is_classified: bool,
    summaries: Vec<Summary>,
    budget: usize,
}

/// Why an instruction may read something else on a later iteration.
#[derive(Clone, Copy)]
pub enum Conflict {
    With(Inst),
    Unknown,
}

impl Accesses {
    pub fn compute(&mut self, m: &Module, f: &Function, loops: &Loops) {
        (self.budget, self.is_classified) = (STEPS_PER_INSTRUCTION * f.inst_count(), false);
        self.list.clear();
        let empty = Summary { range: 0..0, written: 0, effects: Effects::PURE, opaque: None };
        refill(&mut self.summaries, loops.all().len(), empty);
        for &block in loops.all().filter(|&id| loops.parent(id).is_none()).flat_map(|id| loops.blocks(id)) {
            let id = loops.innermost(block).expect("a block of a loop");
            let summary = &mut self.summaries[id.index()];
            if loops.header(id) == block {
                summary.range.start = self.list.len();
            }
            for inst in f.insts(block) {
                let effects = f.effects(m, inst);
                if effects.reads() || effects.is_observable() {
                    self.list.push(Access { inst, effects, written: 0 });
                    summary.add(effects, writes_all_foreign(effects).then_some(inst));
                }
            }
            summary.range.end = self.list.len();
        }
        for id in loops.all() {
            if let Some(parent) = loops.parent(id) {
                let Summary { range, effects, opaque, .. } = self.summaries[id.index()].clone();
                let outer = &mut self.summaries[parent.index()];
                outer.add(effects, opaque);
                outer.range.end = outer.range.end.max(range.end);
            }
        }
    }

    /// Makes [`aliases`](Self::aliases) ready, and finds the classes that are written.
    pub fn classify(&mut self, m: &Module, f: &Function, Flow { cfg, loops, .. }: Flow) {
        if std::mem::replace(&mut self.is_classified, true) {
            return;
        }
        self.aliases.compute(m, f, cfg);
        for (position, access) in (0..).zip(&mut self.list) {
            self.positions[access.inst] = position;
            // What writes never moves.
            if let Some(id) = loops.innermost(f.block_of(access.inst)).filter(|_| access.effects.writes()) {
                access.written = self.aliases.classes(m, f, access.inst, access.effects.memory & Memory::WRITES);
                self.summaries[id.index()].written |= access.written;
            }
        }
        for id in loops.all() {
            if let Some(parent) = loops.parent(id) {
                self.summaries[parent.index()].written |= self.summaries[id.index()].written;
            }
        }
    }

    /// Something in a loop that may write the location of a load or a store, if that is plain without a search.
    pub fn obvious_writer(&self, m: &Module, f: &Function, id: Loop, access: Inst) -> Option<Inst> {
        self.opaque_writer(id).filter(|_| is_foreign(m, f, access))
    }

    /// Something in a loop that may write all foreign memory.
    pub fn opaque_writer(&self, id: Loop) -> Option<Inst> {
        self.summaries[id.index()].opaque
    }

    /// The accesses of a loop as it was before anything moved.
    pub fn of(&self, id: Loop) -> &[Access] {
        &self.list[self.summaries[id.index()].range.clone()]
    }

    /// The effects of all a loop's accesses together.
    pub fn effects(&self, id: Loop) -> Effects {
        self.summaries[id.index()].effects
    }

    /// Takes steps from the budget, if it has them.
    pub fn spend(&mut self, steps: usize) -> bool {
        self.budget = self.budget.saturating_sub(steps);
        self.budget > 0
    }

    /// Something in a loop that may write what `reader` reads. With `only_earlier`, only what the first iteration may
    /// run before the reader counts.
    pub fn writer(
        &mut self,
        m: &Module,
        f: &Function,
        (flow, id): (Flow, Loop),
        reader: Inst,
        only_earlier: bool,
    ) -> Option<Conflict> {
        let effects = f.effects(m, reader);
        if !effects.reads() || !self.effects(id).writes() {
            return None;
        }
        if f[reader].op == Op::Load
            && !only_earlier
            && let Some(writer) = self.obvious_writer(m, f, id, reader)
        {
            return Some(Conflict::With(writer));
        }
        self.classify(m, f, flow);
        let Summary { mut range, written, effects: in_loop, .. } = self.summaries[id.index()].clone();
        if only_earlier {
            range.end = self.positions[reader] as usize;
        }
        if f[reader].op == Op::Load {
            let location = self.aliases.location(m, f, reader);
            return (written & location.classes != 0).then(|| self.search(m, f, range, &location)).flatten();
        }
        // Each kind of memory has its bit for writes just above its bit for reads.
        let hidden = (effects.memory & Memory::READS) - Memory::ARGUMENTS - Memory::OTHER;
        let overwritten = in_loop.memory & Memory::from_bits_retain(hidden.bits() << 1);
        let classes = self.aliases.read_classes(m, f, reader);
        if written & classes == 0 && overwritten.is_empty() {
            return None;
        }
        for position in range {
            let Access { inst, effects, written } = self.list[position];
            if !self.spend(1) {
                return Some(Conflict::Unknown);
            }
            let conflicts = effects.memory.intersects(overwritten)
                || (written & classes != 0
                    && (f[inst].op != Op::Store || !f[inst].is_plain_access() || {
                        let location = self.aliases.location(m, f, inst);
                        self.aliases.may_read(m, f, reader, &location)
                    }));
            if conflicts {
                return Some(Conflict::With(inst));
            }
        }
        None
    }

    fn search(&mut self, m: &Module, f: &Function, range: Range<usize>, location: &Location) -> Option<Conflict> {
        for position in range {
            let Access { inst, written, .. } = self.list[position];
            if !self.spend(1) {
                return Some(Conflict::Unknown);
            }
            if written & location.classes != 0 && self.aliases.may_write(m, f, inst, location) {
                return Some(Conflict::With(inst));
            }
        }
        None
    }
}

impl Summary {
    fn add(&mut self, effects: Effects, opaque: Option<Inst>) {
        self.opaque = self.opaque.or(opaque);
        self.effects.memory |= effects.memory;
        self.effects.control |= effects.control;
    }
}
