//! Puts each survivor in its cell before a safepoint, and takes it from there afterwards.
//!
//! A cell is listed at every safepoint that its value is live across, so once stored it stays right. A value is thus
//! stored once on any path, and loaded only where it is used after a safepoint: consecutive calls cost nothing.

use super::liveness::{Survivor, Use};
use super::*;

/// By survivor: its cell.
pub type Cells = SecondaryMap<Inst, Option<Value>>;

/// How many times the new phis are searched for needless ones. Each sweep gets through one more level of loops.
const MAX_SWEEPS: usize = 8;

pub fn store(m: &Module, f: &mut Function, flow: &Flow, safepoints: &Safepoints, liveness: &Liveness) -> Cells {
    let (mut cells, start) = (Cells::new(), start_of_code(m, f));
    for survivor in &liveness.0 {
        let (value, ty) = (survivor.value, f[survivor.value].ty);
        let cell = Builder::before(m, f, start).static_alloca(ty, word_align(m));
        cells[value] = Some(cell);
        for before in places_to_store(f, flow, safepoints, survivor, start) {
            Builder::before(m, f, before).store(cell, value.into(), word_align(m));
        }
    }
    cells
}

/// Before each safepoint that no other dominates, so that a path with none pays nothing. But it is right after the
/// definition if a loop would repeat the store, or if a pad needs the cell: a call that is no safepoint may lead there.
fn places_to_store(f: &Function, flow: &Flow, safepoints: &Safepoints, survivor: &Survivor, start: Inst) -> Vec<Inst> {
    let (value, home) = (survivor.value, f.block_of(survivor.value));
    let firsts = survivor.crossings.iter().map(|run| safepoints.all[run.start as usize]);
    let is_repeated = |first| flow.loops.innermost(f.block_of(first)).is_some_and(|id| !flow.loops.contains(id, home));
    if survivor.enters_pad || firsts.clone().any(is_repeated) {
        let next = match f[value].op {
            Op::Param => Some(start),
            Op::Phi => f.insertion_point(home),
            op if op.is_terminator() => f.insertion_point(f.successors(home)[0]),
            _ => f.next(value),
        };
        return vec![next.expect("there is room after a reference")];
    }
    let mut places: Vec<_> = firsts.collect();
    places.dedup_by(|later, earlier| flow.dominators.dominates(f.block_of(*earlier), f.block_of(*later)));
    places
}

pub fn reload(m: &Module, f: &mut Function, flow: &Flow, safepoints: &Safepoints, cells: &Cells) {
    let mut uses = safepoints.uses(m, f, flow, |value| cells[value].is_some());
    // A load goes before the first use that asks for it, so those at the ends of blocks ask last.
    uses.sort_by_key(|one| (one.value, f[one.user].op == Op::Phi));
    let mut known = Known { at_start: SecondaryMap::new(), after: vec![None; safepoints.all.len()] };
    for uses in uses.chunk_by(|a, b| a.value == b.value) {
        let (value, known) = (uses[0].value, &mut known);
        let cell = cells[value].expect("it is a survivor");
        Reloader { m, f, flow, safepoints, known, value, cell, phis: Vec::new() }.rewrite(uses);
    }
    f.settle();
}

/// A survivor, and what stands for it at some point. An entry for an earlier survivor counts as none.
type Entry = Option<(Inst, Value)>;

struct Known {
    at_start: SecondaryMap<Block, Entry>,
    /// By the number of a safepoint.
    after: Vec<Entry>,
}

/// Builds static single assignment for one survivor, from its uses back.
struct Reloader<'a> {
    m: &'a Module,
    f: &'a mut Function,
    flow: &'a Flow,
    safepoints: &'a Safepoints,
    known: &'a mut Known,
    value: Inst,
    cell: Value,
    phis: Vec<Inst>,
}

impl Reloader<'_> {
    fn rewrite(mut self, uses: &[Use]) {
        for &Use { user, operand, block, rank, .. } in uses {
            let before = if self.f[user].op == Op::Phi { self.f.terminator(block) } else { user };
            let current = self.current(block, rank, before);
            self.f.set_arg(user, operand as usize, current);
        }
        let mut filled = 0;
        while let Some(&phi) = self.phis.get(filled) {
            filled += 1;
            for operand in 0..self.f[phi].operand_count() {
                let source = self.f.phi_blocks(phi)[operand];
                let current = self.current(source, self.safepoints.in_block(source).end, self.f.terminator(source));
                self.f.set_arg(phi, operand, current);
            }
        }
        self.remove_needless_phis();
    }

    /// What stands for the survivor at a point. Blocks with one predecessor pass the question up.
    fn current(&mut self, mut block: Block, mut rank: u32, mut before: Inst) -> Value {
        let mut passed = Vec::new();
        let found = loop {
            if rank > self.safepoints.first_rank(self.f, self.value, block) {
                let last = rank as usize - 1;
                let loaded = self.valid(self.known.after[last]).unwrap_or_else(|| self.load(before));
                self.known.after[last] = Some((self.value, loaded));
                break loaded;
            } else if block == self.f.block_of(self.value) {
                break self.value.into();
            } else if let Some(known) = self.valid(self.known.at_start[block]) {
                break known;
            }
            passed.push(block);
            match *self.flow.cfg.predecessors(block) {
                _ if self.begins_stale(block) => break self.load(before),
                [only] => (block, rank, before) = (only, self.safepoints.in_block(only).end, self.f.terminator(only)),
                ref sources => {
                    let ty = self.f[self.value].ty;
                    let phi = self.f.add_phi(block, ty, sources, &vec![Value::NONE; sources.len()]);
                    self.phis.push(phi);
                    break phi.into();
                }
            }
        };
        passed.into_iter().for_each(|block| self.known.at_start[block] = Some((self.value, found)));
        found
    }

    fn valid(&self, entry: Entry) -> Option<Value> {
        entry.filter(|entry| entry.0 == self.value).map(|entry| entry.1)
    }

    /// Whether a block is a pad, or follows an `invoke` that the survivor is live across.
    fn begins_stale(&self, block: Block) -> bool {
        let entering = self.f.terminator(self.flow.cfg.predecessors(block)[0]);
        (self.f[entering].op == Op::Invoke && entering != self.value && self.safepoints.contains(entering))
            || (self.f.personality.is_some() && self.f.is_pad(block))
    }

    fn load(&mut self, before: Inst) -> Value {
        let ty = self.f[self.value].ty;
        Builder::before(self.m, self.f, before).load(ty, self.cell, word_align(self.m))
    }

    fn remove_needless_phis(&mut self) {
        let f = &mut *self.f;
        self.phis.sort_unstable_by_key(|&phi| self.flow.cfg.number(f.block_of(phi)));
        for _ in 0..MAX_SWEEPS {
            let count = self.phis.len();
            self.phis.retain(|&phi| {
                let mut others = f.args(phi).filter(|&operand| operand != phi.into());
                let only = others.next().filter(|&first| others.all(|operand| operand == first));
                drop(others);
                only.map(|only| f.replace(phi, only)).is_none()
            });
            if self.phis.len() == count {
                break;
            }
        }
    }
}
