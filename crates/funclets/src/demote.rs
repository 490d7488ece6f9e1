//! Keeping values in memory, where no code can be put on an edge or no phi can follow a block that is cloned.

use landfall_ir::analysis::Cfg;
use landfall_ir::*;
use rustc_hash::{FxHashMap, FxHashSet};

/// An alloca for one value.
#[derive(Clone, Copy)]
pub struct Cell {
    pointer: Value,
    ty: Type,
    align: Align,
}

impl Cell {
    pub fn new(m: &Module, f: &mut Function, value: Inst) -> Cell {
        let ty = f[value].ty;
        let align = m.types.align(ty).min(Align::new(4).expect("a power of two"));
        Cell { pointer: Builder::before(m, f, value).static_alloca(ty, align), ty, align }
    }

    pub fn pointer(self) -> Value {
        self.pointer
    }

    pub fn load(self, m: &Module, f: &mut Function, before: Inst) -> Value {
        Builder::before(m, f, before).load(self.ty, self.pointer, self.align)
    }

    pub fn store(self, m: &Module, f: &mut Function, before: Inst, value: Value) -> Inst {
        Builder::before(m, f, before).store(self.pointer, value, self.align)
    }
}

/// Makes each use of a value that `cell_for` gives a cell for load it from there. `cell_for` is also told the user.
pub fn load_at_uses(m: &Module, f: &mut Function, cell_for: impl Fn(&Function, Inst, Inst) -> Option<Cell>) {
    for user in f.all_insts().collect::<Vec<_>>() {
        // A phi's entries for one predecessor must stay alike.
        let mut loads = FxHashMap::default();
        for position in 0..f[user].operand_count() {
            let Some(cell) = f.arg(user, position).inst().and_then(|value| cell_for(f, value, user)) else { continue };
            let before = if f[user].op == Op::Phi { f.terminator(f.phi_blocks(user)[position]) } else { user };
            let loaded = *loads.entry((before, cell.pointer)).or_insert_with(|| cell.load(m, f, before));
            f.set_arg(user, position, loaded);
        }
    }
}

/// Stores what a phi merges at the end of each predecessor. A `catchswitch` has no room, so its own predecessors do.
fn store_incoming(m: &Module, f: &mut Function, cfg: &Cfg, phi: Inst) -> Cell {
    let cell = Cell::new(m, f, phi);
    let mut pending: Vec<_> = f.phi_entries(phi).collect();
    let mut seen = FxHashSet::default();
    while let Some((block, value)) = pending.pop() {
        let terminator = f.terminator(block);
        if !seen.insert(block) || m.is_undefined(value) {
            continue;
        } else if f[terminator].op != Op::CatchSwitch {
            cell.store(m, f, terminator, value);
        } else if let Some(inner) = value.inst().filter(|&inner| f.placement(inner) == Some(block)) {
            pending.extend(f.phi_entries(inner));
        } else {
            pending.extend(cfg.predecessors(block).iter().map(|&predecessor| (predecessor, value)));
        }
    }
    cell
}

/// Demotes every phi of these blocks. None may merge the result of the `invoke` that ends its predecessor.
pub fn phis(m: &Module, f: &mut Function, cfg: &Cfg, blocks: &[Block]) -> Vec<Cell> {
    let phis: Vec<_> = blocks.iter().flat_map(|&block| f.phis(block)).collect();
    let cells: Vec<_> = phis.iter().map(|&phi| store_incoming(m, f, cfg, phi)).collect();
    let mut held = SecondaryMap::<Inst, Option<Cell>>::new();
    let mut unread = Vec::new();
    for (phi, &cell) in phis.into_iter().zip(&cells) {
        match f.insertion_point(f.block_of(phi)) {
            Some(start) => {
                let value = cell.load(m, f, start);
                f.replace(phi, value);
            }
            None => {
                held[phi] = Some(hold(m, f, phi, cell));
                f.retain_entries(phi, |_| false);
                unread.push(phi);
            }
        }
    }
    if !unread.is_empty() {
        load_at_uses(m, f, |_, value, _| held[value]);
        unread.into_iter().for_each(|phi| f.remove(phi));
    }
    cells
}

/// The phi of a `catchswitch` can be read only by the pads after it. They keep it in a second cell, since the first is
/// overwritten before each `invoke` that may lead there again.
fn hold(m: &Module, f: &mut Function, phi: Inst, incoming: Cell) -> Cell {
    let held = Cell::new(m, f, phi);
    let mut pending = f.successors(f.block_of(phi)).to_vec();
    while let Some(pad) = pending.pop() {
        match f.insertion_point(pad) {
            Some(start) => {
                let value = incoming.load(m, f, start);
                held.store(m, f, start, value);
            }
            None => pending.extend(f.successors(pad)),
        }
    }
    held
}

/// The runtime enters a pad, so no code can go on the edges to it.
pub fn phis_of_pads(m: &Module, f: &mut Function) {
    crate::prune::unreachable_blocks(f);
    let cfg = Cfg::of(f);
    let pads: Vec<_> = cfg.order().iter().copied().filter(|&block| f.is_pad(block)).collect();
    phis(m, f, &cfg, &pads);
}
