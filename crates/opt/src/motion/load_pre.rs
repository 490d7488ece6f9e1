//! Partial redundancy elimination of loads.
//!
//! If a load just after a join has been done already on the way from all predecessors but one, it moves to the edge
//! from that one, and a phi takes its place. No path gets longer. At the header of a loop this carries a value round
//! in a register: what one iteration stored or loaded, the next does not load again.

use landfall_ir::analysis::{Cfg, Exits, refill};
use landfall_ir::motion::{Move, keep_common_facts, may_speculate};
use landfall_ir::*;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::loops::form::can_split;
use crate::memory::{Aliases, Classes, Location, split_offset};
use crate::pass::{Context, Pass};
use crate::ssa::{self, Ssa};

const MAX_PREDECESSORS: usize = 8;
/// The most blocks and accesses that are searched for one load.
const MAX_STEPS: u32 = 120;

/// A base and an offset.
type Address = (Value, i64);

#[derive(Default)]
pub struct LoadPre {
    aliases: Aliases,
    exits: Exits,
    ssa: Ssa,
    /// The first block that accesses each address, and whether another does too.
    addresses: FxHashMap<Address, (Block, bool)>,
    /// What loads and what writes, a block at a time.
    accesses: Vec<Touch>,
    /// By block: its part of `accesses`.
    parts: Vec<(u32, u32)>,
    /// By block: the last search that came to it.
    visits: Vec<u32>,
    search: u32,
    steps: u32,
    stack: Vec<Block>,
    plans: Vec<Plan>,
}

#[derive(Clone, Copy)]
struct Touch {
    inst: Inst,
    /// For a plain load or store.
    address: Option<Address>,
    writes: bool,
    /// What it writes, once that has been asked.
    classes: Option<Classes>,
}

/// A load, and its value from each predecessor of its block but at most one.
struct Plan {
    load: Inst,
    values: SmallVec<[Option<Value>; 4]>,
}

impl Pass for LoadPre {
    fn run(&mut self, cx: &mut Context, f: &mut Function) -> bool {
        if f.blocks().len() < 3 {
            return false;
        }
        let (m, (cfg, dominators, loops)) = (cx.m, cx.analyses.loops(f));
        self.list_accesses(m, f, cfg);
        let mut is_ready = false;
        for &join in cfg.order() {
            if !(2..=MAX_PREDECESSORS).contains(&cfg.predecessors(join).len()) || f.is_pad(join) {
                continue;
            }
            let (start, end) = self.parts[join.index()];
            for position in start..end.min(start + MAX_STEPS / 4) {
                let Touch { inst, address: Some(address), writes: false, .. } = self.accesses[position as usize] else {
                    continue;
                };
                if !self.may_be_available(f, cfg, join, address) {
                    continue;
                }
                if !std::mem::replace(&mut is_ready, true) {
                    self.aliases.compute(m, f, cfg);
                    self.exits.compute(m, f, cfg, dominators, loops);
                    self.ssa.reset();
                }
                self.plan(ssa::Flow { m, cfg, dominators }, f, inst, (start, position), address);
            }
        }
        let changed = !self.plans.is_empty();
        let (mut last_join, mut predecessors) = (None, SmallVec::<[Block; MAX_PREDECESSORS]>::new());
        for plan in self.plans.drain(..) {
            let join = f.block_of(plan.load);
            if last_join.replace(join) != Some(join) {
                predecessors = cfg.predecessors(join).into();
            }
            cx.remarks.add(f.place(plan.load), || "load replaced on the paths that already had its value".into());
            plan.apply(m, f, &self.exits, &mut predecessors);
        }
        changed
    }
}

/// What a pointer that is used in `join` is at the end of a predecessor.
fn translate(f: &Function, join: Block, predecessor: Block, pointer: Value) -> Option<Value> {
    match pointer.inst().filter(|&inst| f.placement(inst) == Some(join)) {
        Some(phi) => (f[phi].op == Op::Phi).then(|| f.phi_value(phi, predecessor)),
        None => Some(pointer),
    }
}

impl LoadPre {
    fn list_accesses(&mut self, m: &Module, f: &Function, cfg: &Cfg) {
        self.addresses.clear();
        self.accesses.clear();
        refill(&mut self.parts, f.block_count(), (0, 0));
        refill(&mut self.visits, f.block_count(), 0);
        self.search = 0;
        for &block in cfg.order() {
            let start = self.accesses.len() as u32;
            for inst in f.insts(block) {
                let is_plain = matches!(f[inst].op, Op::Load | Op::Store) && f[inst].is_plain_access();
                let address = is_plain.then(|| split_offset(m, f, f.arg(inst, 0)));
                let writes = f.effects(m, inst).writes();
                if let Some(address) = address {
                    let (first, is_shared) = self.addresses.entry(address).or_insert((block, false));
                    *is_shared |= *first != block || writes;
                }
                if writes || is_plain {
                    self.accesses.push(Touch { inst, address, writes, classes: None });
                }
            }
            self.parts[block.index()] = (start, self.accesses.len() as u32);
        }
    }

    /// A quick test that spares most loads the search.
    fn may_be_available(&self, f: &Function, cfg: &Cfg, join: Block, (base, offset): Address) -> bool {
        if base.inst().is_none_or(|inst| f.placement(inst) != Some(join)) {
            return self.addresses[&(base, offset)].1;
        }
        let mut bases = cfg.predecessors(join).iter().filter_map(|&from| translate(f, join, from, base));
        bases.any(|base| self.addresses.contains_key(&(base, offset)))
    }

    /// `earlier` is the part of `accesses` between the join and the load.
    fn plan(
        &mut self,
        flow: ssa::Flow,
        f: &mut Function,
        load: Inst,
        earlier: (u32, u32),
        address: Address,
    ) -> Option<()> {
        let (m, join, ty) = (flow.m, f.block_of(load), f[load].ty);
        let location = self.aliases.location(m, f, load);
        self.steps = MAX_STEPS;
        if ty.is_aggregate() || !matches!(self.scan(m, f, earlier, &location, ty), Found::Nothing) {
            return None;
        }
        let predecessors = flow.cfg.predecessors(join);
        let mut sources = SmallVec::<[_; 4]>::new();
        for &from in predecessors {
            let base = translate(f, join, from, address.0)?;
            let mut there = self.aliases.moved_to(m, f, &location, base);
            there.offset = there.offset.wrapping_add(address.1);
            let found = self.find_sources(flow, f, from, &there, ty);
            if found.is_none() {
                let jump = f.terminator(from);
                let is_safe = self.exits.runs_with_block(f, load)
                    || (base == address.0 && f[jump].op == Op::Jump && may_speculate(m, f, load, jump));
                let is_second = sources.iter().any(Option::is_none);
                // On the only edge round a loop, the load would run just as often.
                let goes_round = flow.cfg.is_retreating(from, join) && predecessors.len() == 2;
                if is_second || goes_round || !is_safe || !can_split(f, from, join) || base == jump.into() {
                    return None;
                }
            }
            sources.push(found);
        }
        let mut values = SmallVec::new();
        for (&from, sources) in predecessors.iter().zip(&sources) {
            values.push(sources.as_ref().map(|sources| self.value_at_end(flow, f, load, from, sources)));
        }
        self.plans.push(Plan { load, values });
        Some(())
    }

    /// The last access of a location on each path to the end of a block, if every path has one.
    fn find_sources(
        &mut self,
        flow: ssa::Flow,
        f: &Function,
        start: Block,
        location: &Location,
        ty: Type,
    ) -> Option<SmallVec<[Inst; 4]>> {
        self.addresses.get(&(location.base, location.offset))?;
        let home = location.base.inst().map_or(f.entry(), |inst| f.block_of(inst));
        let mut sources = SmallVec::new();
        self.search += 1;
        self.stack.clear();
        self.stack.push(start);
        while let Some(block) = self.stack.pop() {
            if std::mem::replace(&mut self.visits[block.index()], self.search) == self.search {
                continue;
            }
            let predecessors = flow.cfg.predecessors(block);
            match self.scan(flow.m, f, self.parts[block.index()], location, ty) {
                Found::Source(source) => sources.push(source),
                Found::Nothing if block != home && predecessors.len() < self.steps as usize => {
                    self.steps -= predecessors.len() as u32;
                    self.stack.extend(predecessors);
                }
                _ => return None,
            }
        }
        Some(sources)
    }

    /// Searches part of `accesses` backwards.
    fn scan(&mut self, m: &Module, f: &Function, (start, end): (u32, u32), location: &Location, ty: Type) -> Found {
        for touch in self.accesses[start as usize..end as usize].iter_mut().rev() {
            let inst = touch.inst;
            if touch.address == Some((location.base, location.offset)) && f.ty(m, value_of(f, inst)) == ty {
                return Found::Source(inst);
            }
            self.steps = self.steps.saturating_sub(1);
            let clobbers = touch.writes
                && *touch.classes.get_or_insert_with(|| self.aliases.written_classes(m, f, inst)) & location.classes
                    != 0
                && self.aliases.may_write(m, f, inst, location);
            if clobbers || self.steps == 0 {
                return Found::Obstacle;
            }
        }
        Found::Nothing
    }

    fn value_at_end(&mut self, flow: ssa::Flow, f: &mut Function, load: Inst, block: Block, sources: &[Inst]) -> Value {
        for &source in sources {
            if f[source].op == Op::Load {
                keep_common_facts(flow.m, f, source, load);
            }
        }
        if let &[only] = sources {
            return value_of(f, only);
        }
        let definitions: SmallVec<[_; 4]> =
            sources.iter().map(|&source| (f.block_of(source), value_of(f, source))).collect();
        self.ssa.solve(flow, f, f[load].ty, &definitions, &[block])[0]
    }
}

enum Found {
    Source(Inst),
    Obstacle,
    Nothing,
}

/// What a load gives, or a store stores.
fn value_of(f: &Function, access: Inst) -> Value {
    if f[access].op == Op::Load { access.into() } else { f.arg(access, 1) }
}

impl Plan {
    /// `predecessors` is kept up to date as edges are split.
    fn apply(self, m: &Module, f: &mut Function, exits: &Exits, predecessors: &mut [Block]) {
        let (load, join) = (self.load, f.block_of(self.load));
        let mut values = SmallVec::<[Value; 4]>::new();
        for (from, value) in predecessors.iter_mut().zip(self.values) {
            let Some(value) = value.or_else(|| copy_to_edge(m, f, exits, load, from)) else { return };
            values.push(value);
        }
        let phi = f.add_phi(join, f[load].ty, predecessors, &values);
        f.replace(load, phi.into());
    }
}

/// It fails if an earlier plan has cost the pointer the fact that made speculation safe.
fn copy_to_edge(m: &Module, f: &mut Function, exits: &Exits, load: Inst, from: &mut Block) -> Option<Value> {
    let join = f.block_of(load);
    if f[f.terminator(*from)].op != Op::Jump {
        *from = f.split_edge(*from, join);
    }
    let (pointer, jump) = (f.arg(load, 0), f.terminator(*from));
    let (base, offset) = split_offset(m, f, pointer);
    let translated = translate(f, join, *from, base)?;
    let speculative = || Move::speculative(m, f, load, jump).filter(|_| translated == base);
    let copy = Move::onto_edge(m, f, exits, load, *from).or_else(speculative)?.apply_to_copy(m, f);
    if pointer.inst().is_some_and(|inst| f.placement(inst) == Some(join)) {
        let pointer = Builder::before(m, f, copy).offset(Flags::empty(), translated, offset);
        f.set_arg(copy, 0, pointer);
    }
    Some(copy.into())
}
