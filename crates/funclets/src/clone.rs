//! Giving each funclet its own copy of the blocks that it shares with others.
//!
//! Such blocks are few, so their phis and the values that leave them go through memory, and a copy needs no repair.

use landfall_ir::analysis::{Cfg, Funclet, Funclets};
use landfall_ir::*;
use rustc_hash::FxHashMap;

use crate::demote::{self, Cell};
use crate::{add_bundle, prune};

pub fn separate(m: &Module, f: &mut Function) -> Result<()> {
    let (cfg, mut funclets) = (&Cfg::of(f), Funclets::default());
    funclets.compute(f, cfg);
    if cfg.order().iter().all(|&block| funclets.of(block) != Funclet::Several) {
        return Ok(());
    }
    prune::unreachable_blocks(f);
    let mut shared = SecondaryMap::<Block, bool>::new();
    let mut entries = Vec::new();
    for &block in cfg.order() {
        shared[block] = funclets.of(block) == Funclet::Several;
        if shared[block] && f.is_address_taken(block) {
            fail!(f.place(f.terminator(block)), "a block whose address is taken must be in one funclet");
        }
    }
    for &block in cfg.order() {
        let leads_to_shared = f.successors(block).iter().any(|&successor| shared[successor]);
        let mut from = block;
        // The result of an `invoke` can be stored only in a block after it.
        if f[f.terminator(block)].op == Op::Invoke && shared[f.successors(block)[0]] {
            from = f.split_edge(block, f.successors(block)[0]);
            shared[from] = shared[block];
        }
        if leads_to_shared && !shared[block] {
            entries.push((from, funclets.of(block)));
        }
    }
    demote_values(m, f, cfg, &shared);

    let mut cloner =
        Cloner { m, f, shared, blocks: FxHashMap::default(), values: FxHashMap::default(), pending: Vec::new() };
    entries.into_iter().for_each(|(block, funclet)| cloner.redirect(block, funclet));
    while let Some((original, funclet)) = cloner.pending.pop() {
        cloner.fill(original, funclet);
    }
    prune::unreachable_blocks(f);
    Ok(())
}

fn demote_values(m: &Module, f: &mut Function, cfg: &Cfg, shared: &SecondaryMap<Block, bool>) {
    let blocks: Vec<_> = f.blocks().iter().copied().filter(|&block| shared[block]).collect();
    let mut joins: Vec<_> = blocks.iter().flat_map(|&block| f.successors(block)).chain(&blocks).copied().collect();
    joins.sort_unstable();
    joins.dedup();
    // A join that is not shared may follow an `invoke` that was left unsplit.
    for &join in &joins {
        let is_invoke = |block: &Block| f[f.terminator(*block)].op == Op::Invoke && f.successors(*block)[0] == join;
        let invokes: Vec<_> =
            if shared[join] { Vec::new() } else { cfg.predecessors(join).iter().copied().filter(is_invoke).collect() };
        invokes.into_iter().for_each(|block| _ = f.split_edge(block, join));
    }
    demote::phis(m, f, cfg, &joins);

    let mut cells = SecondaryMap::<Inst, Option<(Cell, Inst)>>::new();
    let defined: Vec<_> =
        blocks.iter().flat_map(|&block| f.insts(block)).filter(|&inst| m.types.is_sized(f[inst].ty)).collect();
    for inst in defined {
        let after = f.next(inst).unwrap_or_else(|| f.first_after_phis(f.successors(f.block_of(inst))[0]));
        let cell = Cell::new(m, f, inst);
        cells[inst] = Some((cell, cell.store(m, f, after, inst.into())));
    }
    demote::load_at_uses(m, f, |f, value, user| {
        let (cell, store) = cells[value]?;
        (user != store && f.placement(user) != f.placement(value)).then_some(cell)
    });
}

struct Cloner<'a> {
    m: &'a Module,
    f: &'a mut Function,
    shared: SecondaryMap<Block, bool>,
    /// The copies, by the original and the pad of the funclet.
    blocks: FxHashMap<(Block, Option<Inst>), Block>,
    values: FxHashMap<(Value, Option<Inst>), Value>,
    pending: Vec<(Block, Funclet)>,
}

fn pad_of(funclet: Funclet) -> Option<Inst> {
    if let Funclet::Pad(pad) = funclet { Some(pad) } else { None }
}

impl Cloner<'_> {
    /// Sends a block's edges to the copies of their targets.
    fn redirect(&mut self, block: Block, funclet: Funclet) {
        let terminator = self.f.terminator(block);
        let funclet = match funclet {
            Funclet::Pad(pad) if self.f[terminator].op == Op::CatchRet => Funclet::around(self.f, pad),
            funclet => funclet,
        };
        for position in 0..self.f.successors(block).len() {
            let target = self.f.successors(block)[position];
            if self.shared[target] {
                self.f.successors_mut(block)[position] =
                    *self.blocks.entry((target, pad_of(funclet))).or_insert_with(|| {
                        self.pending.push((target, funclet));
                        self.f.add_block()
                    });
            }
        }
    }

    fn fill(&mut self, original: Block, funclet: Funclet) {
        let pad = pad_of(funclet);
        let copy = self.blocks[&(original, pad)];
        for inst in self.f.insts(original).collect::<Vec<_>>() {
            let (end, origin) = (Position::End(copy), self.f.origin(inst));
            if !self.may_run_in(inst, pad) {
                self.f.insert(end, InstData::new(Op::Unreachable, Type::VOID), &[], origin);
                return;
            }
            let operands: Vec<_> =
                self.f.args(inst).map(|value| *self.values.get(&(value, pad)).unwrap_or(&value)).collect();
            let cloned = self.f.insert(end, self.f[inst], &operands, origin);
            self.values.insert((inst.into(), pad), cloned.into());
            if let Some(pad) = pad
                && self.f[cloned].op.is_call()
                && self.f.call_site(self.m, cloned).bundle("funclet").is_none()
            {
                add_bundle(self.m, self.f, cloned, pad);
            }
        }
        let successors = self.f.successors(original).to_vec();
        self.f.set_successors(copy, &successors);
        self.redirect(copy, funclet);
    }

    /// Whether an instruction names no funclet but that of `pad`. Running any other there is undefined.
    fn may_run_in(&self, inst: Inst, pad: Option<Inst>) -> bool {
        let f = &*self.f;
        match f[inst].op {
            Op::Ret => pad.is_none(),
            Op::CatchRet | Op::CleanupRet => f.arg(inst, 0).inst() == pad,
            Op::Call | Op::Invoke => {
                f.call_site(self.m, inst).bundle("funclet").is_none_or(|token| f.arg(inst, token.start).inst() == pad)
            }
            _ => true,
        }
    }
}
