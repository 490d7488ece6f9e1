//! Cleanups that never end, because they exit, jump away or loop for ever.
//!
//! The runtime searches for a handler before it runs any cleanup, and the search follows a `cleanupret` that never
//! runs. So before the last one is removed as unreachable, its cleanup gets another, behind a test that nothing can
//! fold. It leads where an `invoke` in the cleanup does, or else to handlers that match what the old ones did.

use landfall_ir::analysis::{Cfg, Funclet};
use landfall_ir::*;
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use crate::Personality;

/// What a `catchpad` matches: its filter, or its type descriptor and flags with no object.
type Clause = SmallVec<[Value; 3]>;

/// Keeps what the search would find beyond each cleanup whose ends cannot be reached. It must come before
/// unreachable blocks are removed, and returns whether it changed the function.
pub fn keep_searches(m: &Module, f: &mut Function, cfg: &Cfg) -> bool {
    if f.personality.is_none() || m.target.os != Os::Windows || cfg.order().len() == f.blocks().len() {
        return false;
    }
    let mut search = Search { f, ends: FxHashMap::default(), found: FxHashMap::default() };
    for end in f.blocks().iter().filter_map(|&block| f.last(block)).filter(|&end| f[end].op == Op::CleanupRet) {
        let (Some(pad), block) = (f.arg(end, 0).inst(), f.block_of(end)) else { continue };
        if cfg.is_reachable(block) || !search.ends.contains_key(&pad) {
            search.ends.insert(pad, block);
        }
    }
    let mut endless = Vec::new();
    for pad in cfg.order().iter().map(|&block| f.first_after_phis(block)) {
        if search.ends.get(&pad).is_some_and(|&end| !cfg.is_reachable(end)) {
            endless.extend(Some((pad, search.clauses(pad))).filter(|(_, clauses)| !clauses.is_empty()));
        }
    }
    if endless.is_empty() {
        return false;
    }
    let invokes: FxHashMap<Inst, Inst> = cfg.order().iter().filter_map(|&block| leaving_invoke(m, f, block)).collect();
    if Personality::of(m, f) == Some(Personality::Cxx) {
        let needs_handlers = |pad: &Inst| !invokes.contains_key(pad);
        drop_nested_pads(m, f, cfg, &endless.iter().map(|entry| entry.0).filter(needs_handlers).collect());
    }
    for (pad, clauses) in endless {
        match invokes.get(&pad) {
            Some(&invoke) => end_beside(m, f, pad, invoke),
            None => {
                let target = empty_handlers(m, f, pad, &clauses);
                add_end(m, f, pad, f.next(pad).expect("a `cleanuppad` is no terminator"), target);
            }
        }
    }
    true
}

/// The pad of a funclet, and the `invoke` that ends a block of it.
fn funclet_invoke(m: &Module, f: &Function, block: Block) -> Option<(Inst, Inst)> {
    let invoke = Some(f.terminator(block)).filter(|&last| f[last].op == Op::Invoke)?;
    Some((f.call_site(m, invoke).funclet_pad()?, invoke))
}

/// The same, if it unwinds out of the funclet.
fn leaving_invoke(m: &Module, f: &Function, block: Block) -> Option<(Inst, Inst)> {
    let (pad, invoke) = funclet_invoke(m, f, block)?;
    (Funclet::around(f, f.first_after_phis(f.successors(block)[1])) != Funclet::Pad(pad)).then_some((pad, invoke))
}

/// A pad inside a cleanup may unwind to the old handlers, and all that leave a funclet must agree. An exception in a C++
/// cleanup ends the program, so nothing needs such a pad.
fn drop_nested_pads(m: &Module, f: &mut Function, cfg: &Cfg, cleanups: &FxHashSet<Inst>) {
    for &block in cfg.order() {
        if funclet_invoke(m, f, block).is_some_and(|(pad, _)| cleanups.contains(&pad)) {
            f.drop_unwind_edge(block);
        }
    }
}

struct Search<'a> {
    f: &'a Function,
    /// By `cleanuppad`: a block that ends it, and one that can be reached if any can.
    ends: FxHashMap<Inst, Block>,
    /// The answers of [`Search::clauses`] so far.
    found: FxHashMap<Inst, Vec<Clause>>,
}

impl Search<'_> {
    /// The clauses that are tried from a pad on, each once, until the search leaves the funclet around it. From there
    /// it follows that funclet's own edge.
    fn clauses(&mut self, start: Inst) -> Vec<Clause> {
        let (mut path, mut next) = (Vec::new(), Some(start));
        // Unreachable pads may unwind to each other, so each has an answer from when it is first seen.
        while let Some(pad) = next.filter(|pad| !self.found.contains_key(pad)) {
            self.found.insert(pad, Vec::new());
            path.push(pad);
            next = self.next(pad);
        }
        let mut clauses = next.map_or_else(Vec::new, |pad| self.found[&pad].clone());
        for pad in path.into_iter().rev() {
            for clause in self.own_clauses(pad).rev() {
                clauses.retain(|later| *later != clause);
                clauses.insert(0, clause);
            }
            self.found.insert(pad, clauses.clone());
        }
        clauses
    }

    fn next(&self, pad: Inst) -> Option<Inst> {
        let f = self.f;
        let end = match f[pad].op {
            Op::CatchSwitch if f[pad].flags.contains(Flags::UNWINDS_TO_BLOCK) => f.block_of(pad),
            _ => *self.ends.get(&pad)?,
        };
        let next = f.first_after_phis(*f.successors(end).last()?);
        (Funclet::around(f, next) == Funclet::around(f, pad)).then_some(next)
    }

    fn own_clauses(&self, pad: Inst) -> impl DoubleEndedIterator<Item = Clause> + use<'_> {
        let f = self.f;
        let successors = if f[pad].op == Op::CatchSwitch { f.successors(f.block_of(pad)) } else { &[] };
        let handlers = successors.iter().map(|&block| f.first_after_phis(block));
        handlers.filter(|&handler| f[handler].op == Op::CatchPad).map(|handler| {
            let operands = f.args(handler).skip(1);
            operands.map(|operand| if operand.is_constant() { operand } else { Value::NULL }).collect()
        })
    }
}

/// Adds a `cleanupret` that seems to be an alternative to running `before`, and returns its block.
fn add_end(m: &Module, f: &mut Function, pad: Inst, before: Inst, target: Block) -> Block {
    let (head, origin) = (f.block_of(before), f.origin(pad));
    let (rest, end) = (f.split_block(before), f.add_block());
    let mut b = Builder::at_end(m, f, head, origin);
    let cell = b.static_alloca(Type::I1, Align::ONE);
    let store = b.store(cell, Value::TRUE, Align::ONE);
    let always = b.load(Type::I1, cell, Align::ONE);
    b.branch(always, rest, end);
    [store].into_iter().chain(always.inst()).for_each(|access| f[access].flags |= Flags::VOLATILE);
    Builder::at_end(m, f, end, origin).terminate(Op::CleanupRet, &[pad.into()], &[target]);
    end
}

/// Just before the `invoke`, every value that its pad needs is at hand.
fn end_beside(m: &Module, f: &mut Function, pad: Inst, invoke: Inst) {
    let target = f.successors(f.block_of(invoke))[1];
    let end = add_end(m, f, pad, invoke, target);
    let mut cursor = Cursor::new(f, target);
    while let Some(phi) = cursor.next_phi(f) {
        f.add_phi_entry(phi, end, f.phi_value(phi, f.block_of(invoke)));
    }
}

/// Builds a `catchswitch` for each clause, as a structured personality needs, and returns the block of the first.
fn empty_handlers(m: &Module, f: &mut Function, cleanup: Inst, clauses: &[Clause]) -> Block {
    let (origin, parent) = (f.origin(cleanup), f.arg(cleanup, 0));
    let switches: Vec<Block> = clauses.iter().map(|_| f.add_block()).collect();
    for (position, clause) in clauses.iter().enumerate() {
        let (handler, next) = (f.add_block(), switches.get(position + 1).copied());
        let mut data = InstData::new(Op::CatchSwitch, Type::TOKEN);
        data.flags.set(Flags::UNWINDS_TO_BLOCK, next.is_some());
        let switch = Builder::at_end(m, f, switches[position], origin).insert(data, &[parent]);
        f.set_successors(switches[position], &[handler].into_iter().chain(next).collect::<Vec<_>>());
        let mut b = Builder::at_end(m, f, handler, origin);
        b.op(Op::CatchPad, Type::TOKEN, &[&[switch.into()], &clause[..]].concat());
        // A handler that held only `unreachable` would be taken for one that never matches.
        b.intrinsic(Intrinsic::Trap, Type::VOID, &[]);
        b.terminate(Op::Unreachable, &[], &[]);
    }
    switches[0]
}
