//! What is in registers as a block begins, and the moves on edges that make it so.
//!
//! A block with one way in inherits its predecessor's registers. A loop's header takes the plan's homes. Any other
//! join keeps a value in a register if reloading it on the paths that lack it is cheaper than reloading it at a use.

use cranelift_entity::EntityRef;

use super::liveness::NEVER;
use super::plan::SIZE;
use super::registers::Registers;
use crate::flow::Predecessor;
use crate::mir::*;
use crate::regalloc::moves::{Location, Move};

#[derive(Clone, Copy)]
struct Held {
    value: Reg,
    reg: Reg,
    dirty: bool,
}

/// Runs in `Joins::held`.
#[derive(Clone, Copy, Default)]
struct Border {
    /// `None` if it is inherited.
    entry: Option<Span>,
    exit: Span,
    /// The runtime or an indirect jump comes here by an edge that can have no code.
    is_bare: bool,
}

/// How a value that is live on entry arrives by the edges that have been allocated.
#[derive(Clone, Copy, Default)]
struct Arrival {
    /// Its register on the hottest edge that has one.
    reg: Reg,
    /// The frequency of the edges on which it need not be reloaded.
    present: f32,
    /// Some edge brings it in its home.
    at_home: bool,
    dirty: bool,
}

#[derive(Default)]
pub(super) struct Joins {
    /// By block.
    borders: Vec<Border>,
    held: Vec<Held>,
    /// By entry of the block's live values.
    arrivals: Vec<Arrival>,
    /// By register index: the value's position among the live values of the block being entered, if that is it.
    positions: Vec<u32>,
    sources: Vec<Predecessor>,
    /// Priority and position.
    candidates: Vec<(f32, usize)>,
}

impl Joins {
    pub fn reset(&mut self, function: &Function) {
        self.borders.clear();
        self.borders.resize(function.blocks.len(), Border::default());
        self.held.clear();
        self.positions.resize(function.classes.len(), 0);
    }

    pub fn enter(&mut self, state: &mut Registers, block: Block) {
        let (data, facts) = (&state.function.blocks[block], state.facts);
        (state.block, state.point) = (block, facts.liveness.points(block).start);
        (state.frequency, state.pinned) = (data.frequency, data.live_in);
        let start = state.out.insts.len() as u32;
        let predecessors = facts.flow.predecessors(block);
        let is_bare = data.entry != Entry::Normal || has_bare_edge(state, predecessors);
        self.borders[block.index()] = Border { entry: None, exit: Span { start, end: start }, is_bare };
        let live = &facts.liveness.live_in[facts.liveness.entries(block)];
        for (entry, position) in live.iter().zip(0..) {
            self.positions[entry.value.index()] = position;
        }
        if let ([only], false, []) = (predecessors, is_bare, state.function.params(block)) {
            for &Held { value, reg, dirty } in &self.held[self.borders[only.block.index()].exit.range()] {
                if let Some(entry) = live.get(self.positions[value.index()] as usize).filter(|it| it.value == value) {
                    state.bind(value, reg, dirty);
                    state.values[value.index()].next = entry.first_use;
                }
            }
            return;
        }
        if !is_bare && !live.is_empty() {
            self.choose_entry(state, block);
        }
        self.borders[block.index()].entry = Some(self.record(state));
    }

    pub fn leave(&mut self, state: &mut Registers, block: Block) {
        // Until now the exit has held the block's start in the output.
        let start = self.borders[block.index()].exit.start as usize;
        state.function.blocks[block].insts = Span::new(start, state.out.insts.len());
        self.borders[block.index()].exit = self.record(state);
        state.release_all();
    }

    fn record(&mut self, state: &Registers) -> Span {
        let start = self.held.len();
        let held = |reg| Held { value: state.holder(reg), reg, dirty: state.dirty.contains(reg) };
        self.held.extend(state.occupied.iter().map(held));
        Span::new(start, self.held.len())
    }

    fn restore(&self, state: &mut Registers, span: Span) {
        for &Held { value, reg, dirty } in &self.held[span.range()] {
            state.bind(value, reg, dirty);
        }
    }

    fn choose_entry(&mut self, state: &mut Registers, block: Block) {
        let facts = state.facts;
        let (entries, params) = (facts.liveness.entries(block), state.function.params(block).len());
        let total = self.survey(state, block);
        let is_header = self.sources.len() < facts.flow.predecessors(block).len();
        self.candidates.clear();
        for (position, entry) in entries.clone().enumerate() {
            let (live, arrival) = (facts.liveness.live_in[entry], self.arrivals[position]);
            if arrival.present == 0.0 && !is_header {
                continue;
            }
            let (home, share) = (state.home(live.value), arrival.present / total);
            let priority = if live.first_use == NEVER || (home.is_none() && is_header) {
                continue;
            } else if share > 0.999 {
                2.0
            } else if is_header {
                1.0 + share + state.heat.on_entry(state.function, facts, entry).ever - 0.15
            } else {
                let need = state.heat.on_entry(state.function, facts, entry);
                let reg = if home.is_some() { home } else { arrival.reg };
                let saved = state.function.convention.callee_saved.contains(reg);
                let need = if saved { need.ever } else { need.before_call };
                let in_loop = facts.flow.header(block) != state.function.order[0];
                let bonus = if home.is_some() && in_loop { 0.4 } else { 0.0 };
                share + need + bonus * share
            };
            if priority > 1.0 {
                self.candidates.push((priority + if home.is_some() { 4.0 } else { 0.0 }, position));
            }
        }
        self.candidates.sort_by(|a, b| b.0.total_cmp(&a.0));

        // First each takes the register that it has most claim to, and then the rest take what is left.
        for round in 0..2 {
            for &(_, position) in &self.candidates {
                let (live, arrival) = (facts.liveness.live_in[entries.start + position], self.arrivals[position]);
                let (home, free) = (state.home(live.value), state.free() & state.function.class(live.value).bank());
                // A parameter is written on every edge, the early exit's too.
                let free = if position < params { free - state.shunned } else { free };
                let goes_home = home.is_some() && (is_header || arrival.reg.is_none() || arrival.at_home);
                let reg = match if goes_home { home } else { arrival.reg } {
                    _ if state.reg(live.value).is_some() => continue,
                    reg if free.contains(reg) => reg,
                    _ if round == 0 => continue,
                    _ if free.contains(arrival.reg) && !free.contains(home) && !is_header => arrival.reg,
                    _ => match state.pick(live.value, free & state.plan.cheap, state.point) {
                        Some(reg) => reg,
                        None => continue,
                    },
                };
                if position < params {
                    state.define(live.value, reg, live.first_use, arrival.dirty || is_header);
                } else {
                    state.bind(live.value, reg, arrival.dirty);
                    state.values[live.value.index()].next = live.first_use;
                }
            }
        }
    }

    /// Fills `sources` and `arrivals`, and returns the frequency of those edges.
    fn survey(&mut self, state: &mut Registers, block: Block) -> f32 {
        let facts = state.facts;
        let live = &facts.liveness.live_in[facts.liveness.entries(block)];
        let is_allocated = |from: &&Predecessor| facts.flow.rank(from.block) < facts.flow.rank(block);
        let frequency = |from: &Predecessor| state.function.edges[from.edge as usize].frequency;
        self.sources.clear();
        self.sources.extend(facts.flow.predecessors(block).iter().filter(is_allocated));
        self.sources.sort_by(|a, b| frequency(b).total_cmp(&frequency(a)));
        self.arrivals.clear();
        self.arrivals.resize(live.len(), Arrival::default());
        let mut total = 0.0;
        for from in &self.sources {
            let mut edge = state.function.edges[from.edge as usize];
            edge.frequency += SIZE;
            let (args, exit) = (state.function.args(&edge), &self.held[self.borders[from.block.index()].exit.range()]);
            total += edge.frequency;
            let arrive = |arrival: &mut Arrival, value: Reg, held: &Held| {
                arrival.reg = if arrival.reg.is_some() { arrival.reg } else { held.reg };
                arrival.present += edge.frequency;
                arrival.at_home |= held.reg == state.home(value);
                arrival.dirty |= held.dirty;
            };
            for held in exit {
                let position = self.positions[held.value.index()] as usize;
                if position >= args.len() && live.get(position).is_some_and(|entry| entry.value == held.value) {
                    arrive(&mut self.arrivals[position], held.value, held);
                }
            }
            for ((&arg, entry), arrival) in args.iter().zip(live).zip(&mut self.arrivals) {
                // Only an argument from the parameter's own web can be in the right slot already.
                let is_foreign = arg.is_none() || facts.webs.of(arg) != facts.webs.of(entry.value);
                arrival.dirty |= is_foreign;
                match exit.iter().find(|held| held.value == arg) {
                    Some(held) => arrive(arrival, entry.value, held),
                    None if is_foreign => arrival.present += edge.frequency,
                    None => {}
                }
            }
        }
        total
    }

    pub fn repair_edges(&mut self, state: &mut Registers) {
        for rank in 0..state.function.order.len() {
            let block = state.function.order[rank];
            let Some(entry) = self.borders[block.index()].entry else { continue };
            let live = &state.facts.liveness.live_in[state.facts.liveness.entries(block)];
            for (entry, position) in live.iter().zip(0..) {
                self.positions[entry.value.index()] = position;
            }
            self.arrivals.clear();
            self.arrivals.resize(live.len(), Arrival::default());
            for held in &self.held[entry.range()] {
                let position = self.positions[held.value.index()] as usize;
                self.arrivals[position] = Arrival { reg: held.reg, dirty: held.dirty, ..Arrival::default() };
            }
            for &from in state.facts.flow.predecessors(block).iter().filter(|_| !live.is_empty()) {
                let exit = self.borders[from.block.index()].exit;
                if !self.borders[block.index()].is_bare && self.needs_no_repair(state, from, block, exit, entry) {
                    continue;
                }
                self.restore(state, exit);
                self.repair(state, from, block, entry);
                state.release_all();
            }
        }
    }

    /// Whether an edge brings everything where `arrivals` want it, as most do.
    fn needs_no_repair(&self, state: &Registers, from: Predecessor, block: Block, exit: Span, entry: Span) -> bool {
        let liveness = state.facts.liveness;
        let (live, exit) = (&liveness.live_in[liveness.entries(block)], &self.held[exit.range()]);
        let args = state.function.args(&state.function.edges[from.edge as usize]);
        let mut in_place = 0;
        for held in exit {
            let position = self.positions[held.value.index()] as usize;
            if position >= args.len() && live.get(position).is_some_and(|entry| entry.value == held.value) {
                let wanted = self.arrivals[position];
                if held.dirty && !wanted.dirty {
                    return false;
                }
                in_place += usize::from(wanted.reg == held.reg);
            }
        }
        let is_passed = |(&arg, wanted): (&Reg, &Arrival)| {
            wanted.dirty && exit.iter().any(|held| held.value == arg && held.reg == wanted.reg)
        };
        in_place + args.len() == entry.range().len() && args.iter().zip(&self.arrivals).all(is_passed)
    }

    /// With the registers as `from` leaves them, and `arrivals` as `block` wants them.
    fn repair(&self, state: &mut Registers, from: Predecessor, block: Block, entry: Span) {
        let facts = state.facts;
        let live = &facts.liveness.live_in[facts.liveness.entries(block)];
        let edge = state.function.edges[from.edge as usize];
        let params = edge.args.len() as usize;
        let terminator = state.function.insts[facts.liveness.points(from.block).end as usize - 1];
        let start = state.out.insts.len();
        (state.frequency, state.out.tag) = (edge.frequency, terminator.tag);
        for reg in state.dirty.iter() {
            let value = state.holder(reg);
            let position = self.positions[value.index()] as usize;
            if position < params || live.get(position).is_none_or(|entry| entry.value != value) {
                continue;
            } else if self.borders[block.index()].is_bare {
                state.store_at_definition(value);
            } else if !self.arrivals[position].dirty {
                state.clean(reg);
            }
        }
        for (position, param) in live[..params].iter().enumerate().filter(|(_, param)| param.first_use != NEVER) {
            let (arg, wanted) = (state.function.args(&edge)[position], self.arrivals[position]);
            let (constant, class) = (facts.liveness.values[arg.index()].constant, state.function.class(param.value));
            if arg.is_none() || (constant != NEVER && state.function.insts[constant as usize].op == Op::Undefined) {
                continue;
            }
            let same_web = facts.webs.of(arg) == facts.webs.of(param.value);
            if same_web && !wanted.dirty {
                state.clean(state.reg(arg));
            }
            let to = match wanted.reg {
                Reg::NONE if same_web => continue,
                Reg::NONE => Location::Slot(state.slot(param.value), class),
                reg => Location::Reg(reg),
            };
            let from = state.location(arg);
            state.out.pending.push(Move { from, to, class });
        }
        let mut unused = state.plan.cheap - state.function.blocks[block].live_in;
        for held in &self.held[entry.range()] {
            unused.remove(held.reg);
            if state.reg(held.value) != held.reg && self.positions[held.value.index()] as usize >= params {
                let (from, class) = (state.location(held.value), state.function.class(held.value));
                state.out.pending.push(Move { from, to: Location::Reg(held.reg), class });
            }
        }
        state.out.flush(state.function, unused);
        state.out.end_edge(state.function, from.edge as usize, start, terminator.op);
    }
}

/// Whether some edge can have no code, although its target is an ordinary block: the runtime takes it, or another
/// indirect jump needs the one address that the target has.
fn has_bare_edge(state: &Registers, predecessors: &[Predecessor]) -> bool {
    if state.function.indirect_jumps < 2 && !state.function.convention.windows {
        return false;
    }
    let op = |from: &Predecessor| state.function.insts[state.facts.liveness.points(from.block).end as usize - 1].op;
    predecessors.iter().any(|from| matches!(op(from), Op::Return | Op::Unreachable))
        || predecessors.iter().filter(|from| op(from) == Op::JumpIndirect).count() > 1
}
