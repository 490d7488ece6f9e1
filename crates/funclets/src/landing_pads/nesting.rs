//! Which handlers are open at a point, and where an exception goes from there.
//!
//! The runtime knows one way out of a handler: that of its `catchswitch`. Most code agrees, and after `endcatch` joins
//! the path of the exceptions that the handler did not match. Where it does not, the handler's funclet is kept open
//! though it has *ended*, and holds what follows until the paths do join, or normal flow resumes, or the exception
//! leaves the function. In the last case it must get past the pads around the handler, and is said to be *leaving*.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use cranelift_entity::entity_impl;
use rustc_hash::{FxHashMap, FxHashSet};

use super::shape::{Next, Shape};
use super::*;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct SwitchId(u32);
entity_impl!(SwitchId);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct CatchId(u32);
entity_impl!(CatchId);

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct LevelId(u32);
entity_impl!(LevelId);

/// A stack of open handlers, by its top.
pub type Nest = Option<LevelId>;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Level {
    pub catch: CatchId,
    pub progress: Progress,
    pub outer: Nest,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Progress {
    /// Its clause has matched, but `begincatch` is still to come.
    Chosen,
    Begun,
    Ended,
}

pub struct Switch {
    /// The original block that it was made for.
    pub source: Block,
    pub block: Block,
    pub handlers: Vec<Block>,
    /// One that catches everything goes wherever the first exception to leave a handler does.
    pub unwinds_to: Option<Destination>,
}

pub struct Catch {
    pub pad: Inst,
    pub clause: Value,
    pub switch: SwitchId,
    pub outer: Nest,
    /// The first `begincatch` in it.
    pub begins_at: Option<Place>,
}

/// What is known about the selector while an exception unwinds.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Selector {
    /// The tests ahead decide it.
    Open,
    /// This is an irregular pad, whose own clauses decide it.
    Listed,
    /// Every test fails.
    Unmatched,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Destination {
    Caller,
    /// The caller, past the pads around this handler.
    Leaving(CatchId),
    Code(Block, Nest, Selector),
}

/// A block with some handlers open. Each such pair gets its own copy.
pub type Visit = (Block, Nest);

pub struct Nesting<'a> {
    shape: &'a Shape,
    pub switches: PrimaryMap<SwitchId, Switch>,
    pub catches: PrimaryMap<CatchId, Catch>,
    pub levels: PrimaryMap<LevelId, Level>,
    ids: FxHashMap<Level, LevelId>,
}

impl<'a> Nesting<'a> {
    pub fn new(shape: &'a Shape) -> Nesting<'a> {
        let (switches, catches, levels) = (PrimaryMap::new(), PrimaryMap::new(), PrimaryMap::new());
        Nesting { shape, switches, catches, levels, ids: FxHashMap::default() }
    }

    pub fn nest(&mut self, level: Level) -> Nest {
        Some(*self.ids.entry(level).or_insert_with(|| self.levels.push(level)))
    }

    pub fn top(&self, nest: Nest) -> Option<Level> {
        nest.map(|id| self.levels[id])
    }

    /// From the innermost out.
    pub fn open(&self, nest: Nest) -> impl Iterator<Item = Level> {
        std::iter::successors(self.top(nest), |level| self.top(level.outer))
    }

    /// The handlers after the event of a block, if that is an `endcatch`.
    pub fn after(&mut self, f: &Function, (block, nest): Visit) -> Result<Nest> {
        if self.shape.events[block] != Some(Event::EndCatch) {
            return Ok(nest);
        }
        match self.top(nest) {
            Some(level) if level.progress == Progress::Begun => {
                Ok(self.nest(Level { progress: Progress::Ended, ..level }))
            }
            Some(level) => {
                let outer = self.after(f, (block, level.outer))?;
                Ok(self.nest(Level { outer, ..level }))
            }
            None => fail!(f.place(f.terminator(block)), "this `landfall.eh.endcatch` may run outside any handler"),
        }
    }

    /// Where an `invoke` with this landing pad unwinds to.
    pub fn landing(&mut self, f: &Function, block: Block, mut nest: Nest) -> Result<Destination> {
        if let Some(level) = self.top(nest).filter(|level| level.progress == Progress::Chosen) {
            nest = self.nest(Level { progress: Progress::Ended, ..level });
        }
        match &self.shape.pads[block] {
            pad if pad.is_regular => self.onward(f, (block, nest), Selector::Open),
            pad if pad.clauses.is_empty() => self.onward(f, (block, nest), Selector::Unmatched),
            _ => Ok(Destination::Code(block, nest, Selector::Listed)),
        }
    }

    /// Where an exception at the start of a block next has something done for it. Paths that join have one answer.
    pub fn onward(&mut self, f: &Function, (mut block, mut nest): Visit, selector: Selector) -> Result<Destination> {
        let shape = self.shape;
        // Empty blocks may go round for ever.
        for _ in 0..shape.cfg.order().len() {
            nest = self.after(f, (block, nest))?;
            block = match shape.events[block] {
                Some(Event::Resume) => return Ok(self.out_of_function(nest)),
                Some(Event::Dispatch(_)) if selector == Selector::Unmatched => f.successors(block)[1],
                Some(Event::Dispatch(_) | Event::BeginCatch(_)) => break,
                _ if f.first(block).is_some_and(|first| f[first].op == Op::Jump) => f.successors(block)[0],
                _ => break,
            };
        }
        let is_tested = !matches!(shape.next[block], Next::Nothing | Next::Resume);
        Ok(self.outermost(block, nest, if is_tested { selector } else { Selector::Open }))
    }

    /// Leaves the handlers that have ended, as far as the runtime would.
    fn outermost(&mut self, block: Block, nest: Nest, selector: Selector) -> Destination {
        let inside = Destination::Code(block, nest, selector);
        let Some(level) = self.top(nest).filter(|level| level.progress == Progress::Ended) else { return inside };
        let outside = self.outermost(block, level.outer, selector);
        if self.may_unwind_to(level.catch, outside) { outside } else { inside }
    }

    /// Where an exception goes that nothing more in this function wants.
    pub fn out_of_function(&mut self, nest: Nest) -> Destination {
        let Some(level) = self.top(nest) else { return Destination::Caller };
        let outside = self.out_of_function(level.outer);
        if self.may_unwind_to(level.catch, outside) { outside } else { Destination::Leaving(level.catch) }
    }

    fn may_unwind_to(&mut self, catch: CatchId, destination: Destination) -> bool {
        *self.switches[self.catches[catch].switch].unwinds_to.get_or_insert(destination) == destination
    }

    /// The blocks of the cleanup that begins at `head`, and where it unwinds to if it ends.
    ///
    /// It is cut short where another path joins it or a handler ends, if all its own paths go through that block.
    /// Blocks are taken in reverse postorder, so that is so when no other is waiting, but for those that never come to
    /// an end.
    pub fn cleanup(
        &mut self,
        f: &Function,
        head: Visit,
        selector: Selector,
    ) -> Result<(Vec<Visit>, Option<Destination>)> {
        let shape = self.shape;
        let (mut visits, mut exits, mut dead_ends) = (Vec::new(), Vec::new(), vec![head]);
        let (mut waiting, mut seen) = (BinaryHeap::new(), FxHashSet::from_iter([head]));
        while let Some(visit @ (block, nest)) =
            dead_ends.pop().or_else(|| waiting.pop().map(|Reverse((_, visit))| visit))
        {
            let is_only_way =
                visit != head && shape.next[block] != Next::Nothing && waiting.is_empty() && exits.is_empty();
            let is_foreign = |&from: &Block| !shape.cfg.is_retreating(from, block) && !seen.contains(&(from, nest));
            let is_exit = match shape.events[block] {
                Some(Event::Dispatch(_)) => selector == Selector::Open,
                Some(Event::BeginCatch(_) | Event::Resume) => true,
                Some(Event::EndCatch) => is_only_way,
                None => is_only_way && shape.cfg.predecessors(block).iter().any(is_foreign),
            };
            if is_exit {
                exits.push(visit);
                continue;
            }
            visits.push(visit);
            let nest = self.after(f, visit)?;
            for &to in self.within_cleanup(f, block).iter().filter(|&&to| seen.insert((to, nest))) {
                match shape.next[to] {
                    Next::Nothing => dead_ends.push((to, nest)),
                    _ => waiting.push(Reverse((shape.cfg.number(to), (to, nest)))),
                }
            }
        }
        let mut destination = None;
        for &exit in &exits {
            let found = self.onward(f, exit, selector)?;
            if *destination.get_or_insert(found) != found {
                let [here, there] = [exit, exits[0]].map(|(block, _)| f.place(f.terminator(block)));
                let rule = "on Windows every path through a cleanup must end the same handlers";
                return Err(Diagnostic::new(here, rule).with_note(there, "another path leads here"));
            }
        }
        Ok((visits, destination))
    }

    /// The successors of a block in a cleanup, where no test succeeds and nothing unwinds.
    pub fn within_cleanup<'f>(&self, f: &'f Function, block: Block) -> &'f [Block] {
        match (self.shape.events[block], f[f.terminator(block)].op) {
            (Some(Event::Dispatch(_)), _) => &f.successors(block)[1..],
            (_, Op::Invoke) => &f.successors(block)[..1],
            _ => f.successors(block),
        }
    }
}
