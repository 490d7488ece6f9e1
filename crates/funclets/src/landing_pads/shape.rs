//! A function's handling of exceptions as a graph of events, with nothing else in an event's block.
//!
//! Blocks that a pad leads to have no phis, so any of them can be copied, or stepped over if it is empty.

use landfall_ir::analysis::Cfg;
use smallvec::SmallVec;

use super::*;
use crate::demote;

pub type Clauses = SmallVec<[Value; 4]>;

/// What a `landingpad` said.
#[derive(Clone, Default)]
pub struct Pad {
    /// Those that can match: each once, and none after one that takes everything.
    pub clauses: Clauses,
    pub is_cleanup: bool,
    pub origin: Origin,
    /// Whether the tests that follow are just its clauses, in order. Then they alone say what the runtime must know,
    /// and can be shared with other pads.
    pub is_regular: bool,
}

/// The first event other than the end of a handler that a block leads to, without unwinding.
#[derive(Clone, Copy, PartialEq, Eq, Default)]
pub enum Next {
    #[default]
    Nothing,
    Resume,
    Handling(Block),
    Several,
}

pub struct Shape {
    pub cfg: Cfg,
    pub events: SecondaryMap<Block, Option<Event>>,
    pub pads: SecondaryMap<Block, Pad>,
    pub next: SecondaryMap<Block, Next>,
    /// For a handler that begins with no test, the clause that is left for it.
    pub last_clauses: SecondaryMap<Block, Option<Value>>,
    /// The allocas that stand in for phis.
    cells: SecondaryMap<Inst, bool>,
}

impl Shape {
    /// Gives a function the shape. Its `landingpad`s and markers are removed.
    pub fn give(m: &Module, f: &mut Function, events: &Events) -> Shape {
        let mut shape = Shape {
            cfg: Cfg::default(),
            events: SecondaryMap::new(),
            pads: SecondaryMap::new(),
            next: SecondaryMap::new(),
            last_clauses: SecondaryMap::new(),
            cells: SecondaryMap::new(),
        };
        let pads: Vec<Block> = f.blocks().iter().copied().filter(|&block| f.is_pad(block)).collect();
        shape.demote_phis(m, f, &pads);
        for &block in &pads {
            let pad = f.first(block).expect("a pad");
            let is_cleanup = f[pad].flags.contains(Flags::CLEANUP);
            let clauses = possible(f.args(pad));
            shape.pads[block] = Pad { clauses, is_cleanup, origin: f.origin(pad), is_regular: false };
            f.remove(pad);
        }
        f.blocks().to_vec().into_iter().for_each(|block| shape.isolate_events(m, f, block, events));
        shape.close_dispatches(f);
        shape.cfg.compute(f);
        shape.find_next_events(f);
        for block in pads {
            shape.pads[block].is_regular = shape.is_regular(m, f, block);
        }
        shape
    }

    fn demote_phis(&mut self, m: &Module, f: &mut Function, pads: &[Block]) {
        let (mut blocks, mut is_listed) = (pads.to_vec(), SecondaryMap::<Block, bool>::new());
        pads.iter().for_each(|&pad| is_listed[pad] = true);
        let mut next = 0;
        while let Some(&block) = blocks.get(next) {
            next += 1;
            blocks.extend(f.successors(block).iter().filter(|&&to| !std::mem::replace(&mut is_listed[to], true)));
        }
        // The result of an `invoke` can be stored only in a block of its own.
        self.cfg.compute(f);
        for &block in self.cfg.order() {
            let call = f[f.terminator(block)];
            if call.op.is_call() && call.ty != Type::VOID {
                let normal = f.successors(block)[0];
                if is_listed[normal] && (self.cfg.predecessors(normal).len() > 1 || f.phis(normal).next().is_some()) {
                    f.split_edge(block, normal);
                }
            }
        }
        for cell in demote::phis(m, f, &self.cfg, &blocks) {
            self.cells[cell.pointer().inst().expect("an alloca")] = true;
        }
        f.settle();
    }

    fn isolate_events(&mut self, m: &Module, f: &mut Function, block: Block, events: &Events) {
        for inst in f.insts_reversed(block).collect::<Vec<_>>() {
            let (Some(event), origin) = (events[inst], f.origin(inst)) else { continue };
            let own = f.add_block();
            self.events[own] = Some(event);
            if f[inst].op.is_terminator() {
                let (successors, operand) = (f.successors(block).to_vec(), m.poison(f.ty(m, f.arg(inst, 0))));
                f.insert(Position::End(own), f[inst], &[operand], origin);
                f.set_successors(own, &successors);
            } else {
                // What is stored for the phis after a handler is still the handler's, and no cleanup of its own.
                let mut after = std::iter::successors(f.next(inst), |&it| f.next(it));
                let rest = after.find(|&it| event != Event::EndCatch || !self.is_idle(m, f, it));
                let rest = f.split_block(rest.expect("a terminator is not idle"));
                f.append_jump(own, rest, origin);
            }
            f.remove(inst);
            f.append_jump(block, own, origin);
        }
    }

    /// Where a front end knows that some test must succeed, the runtime does not, and may go on unwinding.
    fn close_dispatches(&mut self, f: &mut Function) {
        for block in f.blocks().to_vec() {
            if let (Some(Event::Dispatch(_)), &[_, otherwise]) = (self.events[block], f.successors(block))
                && let Some(dead_end) = f.first(otherwise).filter(|&first| f[first].op == Op::Unreachable)
            {
                let resume = f.add_block();
                f.insert(Position::End(resume), f[dead_end], &[], f.origin(dead_end));
                f.successors_mut(block)[1] = resume;
                self.events[resume] = Some(Event::Resume);
            }
        }
    }

    /// A block changes at most twice.
    fn find_next_events(&mut self, f: &Function) {
        let mut pending: Vec<Block> = self.cfg.order().iter().copied().filter(|&block| self.stops(block)).collect();
        for &block in &pending {
            self.next[block] =
                if self.events[block] == Some(Event::Resume) { Next::Resume } else { Next::Handling(block) };
        }
        while let Some(block) = pending.pop() {
            for &source in self.cfg.predecessors(block) {
                let is_unwind_edge = f[f.terminator(source)].op == Op::Invoke && f.successors(source)[1] == block;
                let (known, found) = (self.next[source], self.next[block]);
                if !is_unwind_edge && !self.stops(source) && known != found && known != Next::Several {
                    self.next[source] = if known == Next::Nothing { found } else { Next::Several };
                    pending.push(source);
                }
            }
        }
    }

    fn stops(&self, block: Block) -> bool {
        self.events[block].is_some_and(|event| event != Event::EndCatch)
    }

    fn is_regular(&mut self, m: &Module, f: &Function, block: Block) -> bool {
        let pad = &self.pads[block];
        let (mut tested, mut at) = (Vec::new(), block);
        let untested = loop {
            match self.next[at] {
                Next::Handling(test) if let Some(Event::Dispatch(clause)) = self.events[test] => {
                    tested.push(clause);
                    at = f.successors(test)[1];
                    if tested.len() > f.block_count() {
                        return false;
                    }
                }
                Next::Handling(handler) => break Some(handler),
                Next::Nothing | Next::Resume => break None,
                Next::Several => return false,
            }
        };
        let last = untested.and_then(|handler| self.last_clauses[handler].or(pad.clauses.last().copied()));
        let takes_all = pad.clauses.last() == Some(&Value::NULL);
        let fits = match (takes_all, pad.is_cleanup) {
            (true, _) => true,
            (false, true) => untested.is_none(),
            // The pad is not entered if no clause matches, but the runtime would run its code before it knew that.
            (false, false) => self.does_nothing_unmatched(m, f, block),
        };
        if !fits || possible(tested.into_iter().chain(last)) != pad.clauses {
            return false;
        }
        untested.into_iter().for_each(|handler| self.last_clauses[handler] = last);
        true
    }

    /// The tests from the block must come to an end.
    fn does_nothing_unmatched(&self, m: &Module, f: &Function, mut block: Block) -> bool {
        loop {
            block = match self.events[block] {
                Some(Event::Resume | Event::BeginCatch(_)) => return true,
                Some(Event::Dispatch(_)) => f.successors(block)[1],
                _ if self.only_computes(m, f, block) && self.next[block] != Next::Nothing => f.successors(block)[0],
                _ => return false,
            }
        }
    }

    /// Whether an instruction may run early, or when it would not have run at all.
    fn is_idle(&self, m: &Module, f: &Function, inst: Inst) -> bool {
        match f[inst].op {
            Op::Load | Op::Store => f.arg(inst, 0).inst().is_some_and(|pointer| self.cells[pointer]),
            op => !op.is_call() && f.effects(m, inst).is_pure(),
        }
    }

    /// Whether a block is idle up to a jump.
    pub fn only_computes(&self, m: &Module, f: &Function, block: Block) -> bool {
        f.insts(block).find(|&inst| !self.is_idle(m, f, inst)).is_some_and(|last| f[last].op == Op::Jump)
    }

    pub fn is_shared(&self, block: Block) -> bool {
        self.cfg.predecessors(block).len() > 1
    }
}

/// The clauses that an exception can get as far as.
fn possible(all: impl Iterator<Item = Value>) -> Clauses {
    let mut seen = rustc_hash::FxHashSet::default();
    let mut clauses: Clauses = all.filter(|&clause| seen.insert(clause)).collect();
    clauses.truncate(clauses.iter().position(|&clause| clause == Value::NULL).map_or(usize::MAX, |all| all + 1));
    clauses
}
