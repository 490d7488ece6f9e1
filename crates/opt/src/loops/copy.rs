//! Copying part of a loop for one of the edges that enter it.
//!
//! Rotation, peeling, unrolling and unswitching are all this one step. A pass makes any number of copies, and then
//! [finishes](Copier::finish) once, which gives every use outside a copied region the right one of the definitions.

use cranelift_entity::packed_option::PackedOption;
use landfall_ir::*;
use smallvec::SmallVec;

use crate::analyses::Analyses;
use crate::ssa::{self, Ssa};

/// Where the copy's edges to the first block go.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum BackEdges {
    ToOriginal,
    ToCopy,
}

#[derive(Default)]
pub struct Copier {
    /// For an original, its latest copy; for a copy, the one before it.
    copies: SecondaryMap<Inst, PackedOption<Inst>>,
    /// By block: the number of the copying that last took it, and the result.
    block_copies: SecondaryMap<Block, (u32, PackedOption<Block>)>,
    copyings: u32,
    /// By block: the first block of its region.
    regions: SecondaryMap<Block, PackedOption<Block>>,
    /// Phis that have been left with one entry. They stand for a definition until the uses have been repaired.
    trivial_phis: Vec<Inst>,
    /// An original, and a user and the position of its operand.
    uses: Vec<(Inst, Inst, u32)>,
    ssa: Ssa,
}

/// The size of some blocks in machine instructions, roughly. `None` beyond `limit`, or if they must not be copied.
pub fn cost_of_copy(m: &Module, f: &Function, blocks: &[Block], limit: u32) -> Option<u32> {
    /// Phis and other free instructions still take time to copy.
    const FREE_PER_UNIT: u32 = 4;
    let (mut cost, mut count) = (0, 0);
    for &block in blocks {
        if f.is_address_taken(block) {
            return None;
        }
        for inst in f.insts(block) {
            cost += cost_of(m, f, inst)?;
            count += 1;
            if cost > limit || count > limit * FREE_PER_UNIT {
                return None;
            }
        }
    }
    Some(cost)
}

/// The [cost](cost_of_copy) of one instruction.
pub fn cost_of(m: &Module, f: &Function, inst: Inst) -> Option<u32> {
    use Intrinsic::*;
    let count = f[inst].operand_count() as u32;
    match f[inst].op {
        _ if f[inst].ty == Type::TOKEN => None,
        Op::IndirectBr | Op::CallBr | Op::Alloca(_) | Op::CatchRet | Op::CleanupRet => None,
        Op::Intrinsic(StackSave | StackRestore | PreallocatedArg | PreallocatedTeardown | LocalEscape) => None,
        Op::Call | Op::Invoke => {
            let site = f.call_site(m, inst);
            let is_assembly =
                matches!(m.constant_kind(f.callee(inst)), Some(ConstantKind::InlineAsm(asm)) if !asm.text.is_empty());
            (!site.is_unique() && !is_assembly && site.bundle("preallocated").is_none()).then_some(2 + count)
        }
        Op::Phi | Op::Jump | Op::Trunc | Op::Freeze | Op::PtrToInt | Op::IntToPtr | Op::ExtractValue => Some(0),
        Op::Intrinsic(LifetimeStart | LifetimeEnd | Assume) => Some(0),
        Op::Gep => Some(f.args(inst).skip(1).filter(|index| !index.is_constant()).count() as u32),
        Op::Switch | Op::Intrinsic(MemCpy | MemMove | MemSet) => Some(count),
        _ => Some(1),
    }
}

impl Copier {
    /// Says that `blocks` are entered only at the first, and that no copy of any of them will lead into the others. So
    /// their uses of their own values stay as they are. Regions do not overlap, and all that is copied is in one.
    pub fn add_region(&mut self, blocks: &[Block]) {
        blocks.iter().for_each(|&block| self.regions[block] = blocks[0].into());
    }

    /// The latest copy of a block.
    pub fn block(&self, block: Block) -> Block {
        self.block_copies[block].1.expect("a block that has been copied")
    }

    /// The latest copy of an instruction.
    pub fn inst(&self, inst: Inst) -> Inst {
        self.copies[inst].expect("an instruction that has been copied")
    }

    fn is_copied(&self, block: Block) -> bool {
        self.block_copies[block].0 == self.copyings
    }

    fn map(&self, f: &Function, value: Value) -> Value {
        let is_copied = |&inst: &Inst| f.placement(inst).is_some_and(|block| self.is_copied(block));
        value.inst().filter(is_copied).map_or(value, |inst| self.inst(inst).into())
    }

    /// Copies `blocks`, and sends the edge from `source` to the first of them to the copy. Each of the others comes
    /// after its dominators, and has no predecessor but among them.
    pub fn copy(&mut self, f: &mut Function, source: Block, blocks: &[Block], back_edges: BackEdges) {
        self.copyings += 1;
        let head = blocks[0];
        for &block in blocks {
            self.block_copies[block] = (self.copyings, f.add_block().into());
        }
        blocks.iter().for_each(|&block| self.copy_insts(f, block));
        for &block in blocks {
            let keeps = |from: Block| self.is_copied(from) && (block != head || back_edges == BackEdges::ToCopy);
            let mut cursor = Cursor::new(f, block);
            while let Some(phi) = cursor.next_phi(f) {
                let entries: SmallVec<[_; 4]> = f.phi_entries(phi).collect();
                for (from, value) in entries {
                    if from == source {
                        f.add_phi_entry(self.inst(phi), from, value);
                    } else if keeps(from) {
                        f.add_phi_entry(self.inst(phi), self.block(from), self.map(f, value));
                    }
                }
            }
        }
        for &block in blocks {
            let mut targets: SmallVec<[Block; 4]> = f.successors(block).into();
            for position in 0..targets.len() {
                let target = targets[position];
                if self.is_copied(target) && (target != head || back_edges == BackEdges::ToCopy) {
                    targets[position] = self.block(target);
                } else if !targets[..position].contains(&target) {
                    let mut cursor = Cursor::new(f, target);
                    while let Some(phi) = cursor.next_phi(f) {
                        f.add_phi_entry(phi, self.block(block), self.map(f, f.phi_value(phi, block)));
                    }
                }
            }
            f.set_successors(self.block(block), &targets);
        }
        f.retarget(source, head, self.block(head));
        f.retain_phi_entries(head, |from| from != source);
        for block in [head, self.block(head)] {
            self.trivial_phis.extend(f.phis(block).filter(|&phi| f[phi].operand_count() == 1));
        }
    }

    /// Phis are left without entries.
    fn copy_insts(&mut self, f: &mut Function, block: Block) {
        let mut cursor = Cursor::new(f, block);
        while let Some(inst) = cursor.next(f) {
            let is_phi = f[inst].op == Op::Phi;
            let operands: SmallVec<[Value; 8]> =
                if is_phi { SmallVec::new() } else { f.args(inst).map(|value| self.map(f, value)).collect() };
            let copy = f.insert(Position::End(self.block(block)), f[inst], &operands, f.origin(inst));
            if is_phi {
                f.set_phi_blocks(copy, &[]);
            }
            self.copies[copy] = std::mem::replace(&mut self.copies[inst], copy.into());
        }
    }

    /// Repairs the uses, and returns whether anything was copied. Every block must still be reachable.
    pub fn finish(&mut self, m: &Module, f: &mut Function, analyses: &mut Analyses) -> bool {
        if self.copyings == 0 {
            self.regions.clear();
            return false;
        }
        self.find_uses(f);
        if !self.uses.is_empty() {
            let (cfg, dominators) = analyses.dominators(f);
            self.repair(ssa::Flow { m, cfg, dominators }, f);
        }
        for phi in self.trivial_phis.drain(..) {
            if f[phi].op == Op::Phi && f[phi].operand_count() == 1 {
                f.replace(phi, f.arg(phi, 0));
            }
        }
        self.copyings = 0;
        self.copies.clear();
        self.block_copies.clear();
        self.regions.clear();
        true
    }

    fn find_uses(&mut self, f: &Function) {
        self.uses.clear();
        for user in (0..f.inst_count()).map(Inst::new) {
            for (index, operand) in f.args(user).enumerate() {
                if let Some(original) = operand.inst().filter(|&inst| self.copies[inst].is_some())
                    && let Some(region) = self.regions[f.block_of(original)].expand()
                    && self.regions[block_of_use(f, user, index)] != region.into()
                {
                    self.uses.push((original, user, index as u32));
                }
            }
        }
        self.uses.sort_unstable();
    }

    fn repair(&mut self, flow: ssa::Flow, f: &mut Function) {
        self.ssa.reset();
        let (mut definitions, mut blocks) = (Vec::new(), Vec::new());
        for uses in self.uses.chunk_by(|a, b| a.0 == b.0) {
            let original = uses[0].0;
            let all = std::iter::successors(Some(original), |&inst| self.copies[inst].expand());
            definitions.clear();
            definitions.extend(all.map(|inst| (f.block_of(inst), Value::from(inst))));
            blocks.clear();
            blocks.extend(uses.iter().map(|&(_, user, index)| block_of_use(f, user, index as usize)));
            let values = self.ssa.solve(flow, f, f[original].ty, &definitions, &blocks);
            uses.iter().zip(values).for_each(|(&(_, user, index), &value)| f.set_arg(user, index as usize, value));
        }
    }
}

/// A phi uses an operand at the end of the predecessor.
pub fn block_of_use(f: &Function, user: Inst, index: usize) -> Block {
    if f[user].op == Op::Phi { f.phi_blocks(user)[index] } else { f.block_of(user) }
}
