//! Connecting uses to definitions, once blocks have been copied.
//!
//! A use that one definition alone can reach gets that. Any other value goes through memory, which the optimizer
//! undoes.

use landfall_ir::analysis::{Cfg, Dominators};
use smallvec::SmallVec;

use super::*;
use crate::demote::Cell;

pub struct Copies {
    /// Instructions from this id up are new.
    original_count: usize,
    of: SecondaryMap<Inst, SmallVec<[Inst; 2]>>,
}

impl Copies {
    pub fn new(f: &Function) -> Copies {
        Copies { original_count: f.inst_count(), of: SecondaryMap::new() }
    }

    /// Appends a copy to a block. It uses the latest copies of what its own block defines, and otherwise the originals.
    pub fn add(&mut self, f: &mut Function, inst: Inst, to: Block) -> Inst {
        let local = |value: Value| self.of[value.inst().filter(|&it| f.placement(it) == f.placement(inst))?].last();
        let operands: SmallVec<[Value; 8]> =
            f.args(inst).map(|value| local(value).map_or(value, |&copy| copy.into())).collect();
        let copy = f.insert(Position::End(to), f[inst], &operands, f.origin(inst));
        if self.of[inst].is_empty() && f.inst_names[inst].is_some() {
            f.inst_names[copy] = f.inst_names[inst];
        }
        self.of[inst].push(copy);
        copy
    }
}

pub fn connect(m: &Module, f: &mut Function, copies: &Copies) {
    let cfg = Cfg::of(f);
    let dominators = Dominators::of(f, &cfg);
    let mut cells = SecondaryMap::<Inst, Option<Cell>>::new();
    // The phis that are left come before any pad, and so do their operands.
    let users: Vec<Inst> =
        cfg.order().iter().flat_map(|&block| f.insts(block)).filter(|&it| f[it].op != Op::Phi).collect();
    for user in users {
        for position in 0..f[user].operand_count() {
            let Some(original) = f.arg(user, position).inst().filter(|it| it.index() < copies.original_count) else {
                continue;
            };
            let Some(home) = f.placement(original).filter(|&home| home != f.entry() && home != f.block_of(user)) else {
                continue;
            };
            let all = cfg.is_reachable(home).then_some(&original).into_iter().chain(&copies.of[original]).copied();
            let dominates = |&definition: &Inst| dominators.dominates(available_from(f, definition), f.block_of(user));
            let found = match all.clone().nth(1) {
                _ if is_named_by_its_users(m, f, original) => {
                    all.clone().filter(dominates).max_by_key(|&definition| dominators.depth(f.block_of(definition)))
                }
                Some(_) => None,
                None => all.clone().find(dominates),
            };
            let value = match found {
                Some(definition) => definition.into(),
                None if !m.types.is_sized(f[original].ty) => continue,
                None => cells[original].get_or_insert_with(|| store_all(m, f, original, all)).load(m, f, user),
            };
            f.set_arg(user, position, value);
        }
    }
    for &block in f.blocks().to_vec().iter().filter(|&&block| cfg.is_reachable(block)) {
        for inst in f.insts(block).filter(|inst| inst.index() < copies.original_count).collect::<Vec<_>>() {
            // The original keeps its name.
            copies.of[inst].first().into_iter().for_each(|&copy| f.inst_names[copy] = None);
        }
    }
}

/// Whether the instruction opens a scope, or is a slot in one. What closes that must use this very value.
fn is_named_by_its_users(m: &Module, f: &Function, inst: Inst) -> bool {
    !m.types.is_sized(f[inst].ty)
        || f.is_opener(inst)
        || matches!(f[inst].op, Op::Intrinsic(Intrinsic::StackSave | Intrinsic::PreallocatedArg))
}

fn available_from(f: &Function, definition: Inst) -> Block {
    let block = f.block_of(definition);
    if f[definition].op.is_terminator() { f.successors(block)[0] } else { block }
}

fn store_all(m: &Module, f: &mut Function, original: Inst, definitions: impl Iterator<Item = Inst>) -> Cell {
    let cell = Cell::new(m, f, original);
    for definition in definitions {
        let after = f.next(definition).unwrap_or_else(|| f.first_after_phis(available_from(f, definition)));
        cell.store(m, f, after, definition.into());
    }
    cell
}
