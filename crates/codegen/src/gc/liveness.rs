//! The safepoints of a function, and the references that are live across each.
//!
//! Each value is followed back from its uses to its definition, so the work is in the size of the answer.

use std::ops::Range;

use super::bases::Bases;
use super::*;

/// The safepoints, numbered in a preorder of the dominator tree. The *rank* of a point is the number of the next.
pub struct Safepoints {
    pub all: Vec<Inst>,
    /// By instruction: the rank just before it.
    ranks: Vec<u32>,
    /// By block: the numbers of its safepoints.
    blocks: SecondaryMap<Block, Range<u32>>,
}

/// An operand, and the point at which it is read. For a phi that is the end of a predecessor.
#[derive(Clone, Copy)]
pub struct Use {
    pub value: Inst,
    pub user: Inst,
    pub operand: u32,
    pub block: Block,
    pub rank: u32,
}

impl Safepoints {
    pub fn find(m: &Module, f: &Function, flow: &Flow) -> Result<Safepoints> {
        let mut all = Vec::new();
        for inst in flow.dominators.preorder().iter().flat_map(|&block| f.insts(block)) {
            if is_safepoint(m, f, inst) {
                all.push(inst);
            } else if f[inst].op.is_call() && f.call_site(m, inst).bundle("gc-live").is_some() {
                fail!(f.place(inst), "only a safepoint may have a \"gc-live\" bundle");
            }
        }
        let mut safepoints = Safepoints { all, ranks: Vec::new(), blocks: SecondaryMap::new() };
        safepoints.renumber(f, flow);
        Ok(safepoints)
    }

    /// Gives new instructions their ranks.
    pub fn renumber(&mut self, f: &Function, flow: &Flow) {
        self.ranks.resize(f.inst_count(), 0);
        let mut rank = 0;
        for &block in flow.dominators.preorder() {
            let first = rank;
            for inst in f.insts(block) {
                self.ranks[inst.index()] = rank;
                rank += u32::from(self.contains(inst));
            }
            self.blocks[block] = first..rank;
        }
    }

    pub fn contains(&self, inst: Inst) -> bool {
        self.all.get(self.ranks[inst.index()] as usize) == Some(&inst)
    }

    pub fn in_block(&self, block: Block) -> Range<u32> {
        self.blocks[block].clone()
    }

    /// The rank at which a value is first available in a block that it is live in.
    pub fn first_rank(&self, f: &Function, value: Inst, block: Block) -> u32 {
        if f.block_of(value) == block {
            self.ranks[value.index()] + u32::from(self.contains(value))
        } else {
            self.blocks[block].start
        }
    }

    /// The uses of the values that are `wanted`, in the preorder.
    pub fn uses(&self, m: &Module, f: &Function, flow: &Flow, wanted: impl Fn(Inst) -> bool) -> Vec<Use> {
        let mut uses = Vec::new();
        for &block in flow.dominators.preorder() {
            // Nothing reads the arguments of a pad.
            for user in f.insts(block).filter(|&user| !f[user].op.is_pad()) {
                // The runtime reads "deopt" state during the call.
                let state = self.contains(user).then(|| f.call_site(m, user).bundle("deopt")).flatten().unwrap_or(0..0);
                for (operand, value) in f.args(user).enumerate() {
                    let Some(value) = value.inst().filter(|&value| wanted(value)) else { continue };
                    let (block, rank) = if f[user].op == Op::Phi {
                        let source = f.phi_blocks(user)[operand];
                        (source, self.blocks[source].end)
                    } else {
                        (block, self.ranks[user.index()] + u32::from(state.contains(&operand)))
                    };
                    uses.push(Use { value, user, operand: operand as u32, block, rank });
                }
            }
        }
        uses
    }
}

/// A value that is live across some safepoint.
pub struct Survivor {
    pub value: Inst,
    /// The numbers of those safepoints, in order. Each run is in one block.
    pub crossings: Vec<Range<u32>>,
    pub enters_pad: bool,
}

/// The survivors, in order of id.
pub struct Liveness(pub Vec<Survivor>);

impl Liveness {
    /// A base is live wherever a pointer derived from it is. One derived from a constant never moves.
    pub fn of(references: &References, f: &Function, flow: &Flow, safepoints: &Safepoints, bases: &Bases) -> Liveness {
        let moves =
            |value: Inst| references.within(f[value].ty) && bases.get(&value).is_none_or(|base| !base.is_constant());
        let mut uses = safepoints.uses(references.m, f, flow, moves);
        for position in 0..uses.len() {
            let base = bases.get(&uses[position].value).and_then(|base| base.inst());
            uses.extend(base.map(|value| Use { value, ..uses[position] }));
        }
        uses.sort_by_key(|one| one.value);

        let mut survivors = Vec::new();
        // By block: the last value that was live there, and up to what rank.
        let mut reaches = SecondaryMap::<Block, (Option<Inst>, u32)>::new();
        let (mut pending, mut visited) = (Vec::new(), Vec::new());
        for uses in uses.chunk_by(|a, b| a.value == b.value) {
            let (value, mut enters_pad) = (uses[0].value, false);
            pending.extend(uses.iter().map(|one| (one.block, one.rank)));
            while let Some((block, rank)) = pending.pop() {
                let reach = &mut reaches[block];
                if reach.0 == Some(value) {
                    reach.1 = reach.1.max(rank);
                    continue;
                }
                *reach = (Some(value), rank);
                visited.push(block);
                if block != f.block_of(value) {
                    enters_pad |= f.personality.is_some() && f.is_pad(block);
                    let sources = flow.cfg.predecessors(block).iter();
                    pending.extend(sources.map(|&source| (source, safepoints.in_block(source).end)));
                }
            }
            let runs = visited.drain(..).map(|block| safepoints.first_rank(f, value, block)..reaches[block].1);
            let mut crossings: Vec<_> = runs.filter(|run| !run.is_empty()).collect();
            crossings.sort_unstable_by_key(|run| run.start);
            if !crossings.is_empty() {
                survivors.push(Survivor { value, crossings, enters_pad });
            }
        }
        Liveness(survivors)
    }

    pub fn values(&self) -> impl Iterator<Item = Inst> + Clone {
        self.0.iter().map(|survivor| survivor.value)
    }
}
