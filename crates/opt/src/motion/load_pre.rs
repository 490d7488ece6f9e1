//! Partial redundancy elimination of loads.
//!
//! If a load just after a join has been done already on the way from all predecessors but one, it moves to the edge
//! from that one, and a phi takes its place. No path gets longer. At the header of a loop this carries a value round
//! in a register: what one iteration stored or loaded, the next does not load again.

use std::ops::Range;

use landfall_ir::analysis::{Cfg, refill};
use landfall_ir::motion::{Move, keep_common_facts, may_speculate, precedes_exits};
use landfall_ir::*;
use smallvec::SmallVec;

use crate::loops::form::can_split;
use crate::memory::{Aliases, is_foreign, split_offset, writes_all_foreign};
use crate::pass::{Context, Pass};
use crate::ssa::{self, Ssa};

const MAX_PREDECESSORS: usize = 8;
/// How far after a join loads are sought.
const MAX_DISTANCE: usize = 32;
/// The most blocks and accesses that are searched for one load.
const MAX_STEPS: usize = 64;

/// A base and an offset.
type Address = (Value, i64);

#[derive(Default)]
pub struct LoadPre {
    /// Addresses are matched first, and most searches fail before these are needed.
    aliases: Aliases,
    has_aliases: bool,
    ssa: Ssa,
    /// What loads and what writes, a block at a time.
    touches: Vec<Touch>,
    blocks: Vec<BlockState>,
    search: u32,
    steps: usize,
    stack: Vec<Block>,
    /// The writes that the search for one load has passed.
    passed: Vec<Inst>,
    plans: Vec<Plan>,
}

#[derive(Clone, Default)]
struct BlockState {
    /// Its part of `touches`, once that has been listed.
    touches: Option<Range<u32>>,
    /// The last search that came to it.
    search: u32,
}

#[derive(Clone, Copy)]
struct Touch {
    inst: Inst,
    /// For a plain load or store.
    address: Option<Address>,
    effects: Effects,
}

/// What is sought.
#[derive(Clone, Copy)]
struct Wanted {
    address: Address,
    ty: Type,
    is_foreign: bool,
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
        let (m, (cfg, dominators)) = (cx.m, cx.analyses.dominators(f));
        (self.has_aliases, self.search) = (false, 0);
        self.touches.clear();
        refill(&mut self.blocks, f.block_count(), BlockState::default());
        self.ssa.reset();
        for &join in cfg.order() {
            if !(2..=MAX_PREDECESSORS).contains(&cfg.predecessors(join).len()) || f.is_pad(join) {
                continue;
            }
            let mut next = Some(f.first_after_phis(join));
            for _ in 0..MAX_DISTANCE {
                let Some(inst) = next else { break };
                if f[inst].op == Op::Load && f[inst].is_plain_access() && !f[inst].ty.is_aggregate() {
                    self.plan(ssa::Flow { m, cfg, dominators }, f, inst);
                }
                next = f.next(inst);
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
            plan.apply(m, f, &mut predecessors);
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
    fn touches_of(&mut self, m: &Module, f: &Function, block: Block) -> Range<usize> {
        let range = self.blocks[block.index()].touches.get_or_insert_with(|| {
            let start = self.touches.len() as u32;
            for inst in f.insts(block) {
                let is_plain = matches!(f[inst].op, Op::Load | Op::Store) && f[inst].is_plain_access();
                let effects = f.effects(m, inst);
                if is_plain || effects.writes() {
                    let address = is_plain.then(|| split_offset(m, f, f.arg(inst, 0)));
                    self.touches.push(Touch { inst, address, effects });
                }
            }
            start..self.touches.len() as u32
        });
        range.start as usize..range.end as usize
    }

    fn plan(&mut self, flow: ssa::Flow, f: &mut Function, load: Inst) -> Option<()> {
        let (m, join) = (flow.m, f.block_of(load));
        let address @ (base, offset) = split_offset(m, f, f.arg(load, 0));
        let predecessors = flow.cfg.predecessors(join);
        translate(f, join, predecessors[0], base)?;
        let wanted = Wanted { address, ty: f[load].ty, is_foreign: is_foreign(m, f, load) };
        let mut earlier = self.touches_of(m, f, join);
        earlier.end = earlier.clone().find(|&position| self.touches[position].inst == load)?;
        self.steps = MAX_STEPS;
        self.passed.clear();
        let Found::Nothing = self.scan(m, f, earlier, wanted) else { return None };

        // For each predecessor: the base there, the sources, and the writes on the way from them.
        let (in_join, mut ways) = (0..self.passed.len(), SmallVec::<[_; 4]>::new());
        let mut may_lack = true;
        let mut lack = |f: &Function, from: Block, there: Value| {
            (std::mem::take(&mut may_lack) && may_add_load(flow, f, load, from, (there, there == base))).then_some(())
        };
        for &from in predecessors {
            let (there, first) = (translate(f, join, from, base)?, self.passed.len());
            let sources = self.find_sources(m, f, flow.cfg, from, Wanted { address: (there, offset), ..wanted });
            if sources.is_none() {
                lack(f, from, there)?;
            }
            ways.push((there, sources, first..self.passed.len()));
        }
        if self.any_writes(flow, f, in_join, load, base) {
            return None;
        }
        for (&from, (there, sources, passed)) in predecessors.iter().zip(&mut ways) {
            if sources.is_some() && self.any_writes(flow, f, passed.clone(), load, *there) {
                *sources = None;
                lack(f, from, *there)?;
            }
        }
        let mut values = SmallVec::new();
        for (&from, (_, sources, _)) in predecessors.iter().zip(&ways) {
            values.push(sources.as_ref().map(|sources| self.value_at_end(flow, f, load, from, sources)));
        }
        self.plans.push(Plan { load, values });
        Some(())
    }

    /// Whether any of some writes that were passed may change what `load` would read from another base.
    fn any_writes(&mut self, flow: ssa::Flow, f: &Function, passed: Range<usize>, load: Inst, base: Value) -> bool {
        if passed.is_empty() {
            return false;
        }
        let m = flow.m;
        if !std::mem::replace(&mut self.has_aliases, true) {
            self.aliases.compute(m, f, flow.cfg);
        }
        let mut location = self.aliases.location(m, f, load);
        if base != location.base {
            let offset = location.offset;
            location = self.aliases.moved_to(m, f, &location, base);
            location.offset = location.offset.wrapping_add(offset);
        }
        self.passed[passed].iter().any(|&write| self.aliases.may_write(m, f, write, &location))
    }

    /// The last access of an address on each path to the end of a block, if every path has one.
    fn find_sources(
        &mut self,
        m: &Module,
        f: &Function,
        cfg: &Cfg,
        start: Block,
        wanted: Wanted,
    ) -> Option<SmallVec<[Inst; 4]>> {
        let home = wanted.address.0.inst().map_or(f.entry(), |inst| f.block_of(inst));
        let mut sources = SmallVec::new();
        self.search += 1;
        self.stack.clear();
        self.stack.push(start);
        while let Some(block) = self.stack.pop() {
            if std::mem::replace(&mut self.blocks[block.index()].search, self.search) == self.search {
                continue;
            }
            let (predecessors, touches) = (cfg.predecessors(block), self.touches_of(m, f, block));
            match self.scan(m, f, touches, wanted) {
                Found::Source(source) => sources.push(source),
                Found::Nothing if block != home => {
                    self.steps = self.steps.checked_sub(2 * predecessors.len())?;
                    self.stack.extend(predecessors);
                }
                _ => return None,
            }
        }
        Some(sources)
    }

    /// Searches part of `touches` backwards.
    fn scan(&mut self, m: &Module, f: &Function, range: Range<usize>, wanted: Wanted) -> Found {
        for &Touch { inst, address, effects } in self.touches[range].iter().rev() {
            if address == Some(wanted.address) && f.ty(m, value_of(f, inst)) == wanted.ty {
                return Found::Source(inst);
            }
            if self.steps == 0 || (wanted.is_foreign && writes_all_foreign(effects)) {
                return Found::Obstacle;
            }
            self.steps -= 1;
            self.passed.extend(effects.writes().then_some(inst));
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

/// Whether a load can be put on the edge from a predecessor, where its base is `base`, which may be its own.
fn may_add_load(flow: ssa::Flow, f: &Function, load: Inst, from: Block, (base, is_own): (Value, bool)) -> bool {
    let (join, jump) = (f.block_of(load), f.terminator(from));
    // On the only edge round a loop, the load would run just as often.
    let goes_round = flow.cfg.is_retreating(from, join) && flow.cfg.predecessors(join).len() == 2;
    !goes_round
        && base != jump.into()
        && can_split(f, from, join)
        && (precedes_exits(flow.m, f, load)
            || (is_own && f[jump].op == Op::Jump && may_speculate(flow.m, f, load, jump)))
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
    fn apply(self, m: &Module, f: &mut Function, predecessors: &mut [Block]) {
        let (load, join) = (self.load, f.block_of(self.load));
        let mut values = SmallVec::<[Value; 4]>::new();
        for (from, value) in predecessors.iter_mut().zip(self.values) {
            let Some(value) = value.or_else(|| copy_to_edge(m, f, load, from)) else { return };
            values.push(value);
        }
        let phi = f.add_phi(join, f[load].ty, predecessors, &values);
        f.replace(load, phi.into());
    }
}

/// It fails if an earlier plan has cost the pointer the fact that made speculation safe.
fn copy_to_edge(m: &Module, f: &mut Function, load: Inst, from: &mut Block) -> Option<Value> {
    let join = f.block_of(load);
    if f[f.terminator(*from)].op != Op::Jump {
        *from = f.split_edge(*from, join);
    }
    let (pointer, jump) = (f.arg(load, 0), f.terminator(*from));
    let (base, offset) = split_offset(m, f, pointer);
    let translated = translate(f, join, *from, base)?;
    let speculative = || Move::speculative(m, f, load, jump).filter(|_| translated == base);
    let copy = Move::onto_edge(m, f, load, *from).or_else(speculative)?.apply_to_copy(m, f);
    if pointer.inst().is_some_and(|inst| f.placement(inst) == Some(join)) {
        let pointer = Builder::before(m, f, copy).offset(Flags::empty(), translated, offset);
        f.set_arg(copy, 0, pointer);
    }
    Some(copy.into())
}
