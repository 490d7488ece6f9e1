//! If-conversion: a branch whose arms only compute a few values becomes a `select` for each.
//!
//! Both arms then always run, so this pays only if they are cheap and the branch is not known to be predictable.

use landfall_ir::analysis::refill;
use landfall_ir::motion::{Move, may_speculate, object_type};
use landfall_ir::*;
use smallvec::SmallVec;

use crate::pass::{Context, Pass};

/// The most that the instructions of both arms and the selects may cost together.
const MAX_COST: u32 = 6;
/// A join with more phis, or one phi with more entries, is not searched.
const MAX_PHIS: usize = 32;
const MAX_ENTRIES: usize = 64;

#[derive(Default)]
pub struct IfConvert {
    /// By block: how many predecessors it has by now.
    predecessor_counts: Vec<u32>,
}

/// A branch whose two sides meet again at once.
struct Diamond {
    head: Block,
    /// The block by which each side enters the join. It is the head if that side is empty.
    sides: [Block; 2],
    join: Block,
}

impl Pass for IfConvert {
    /// Inner branches come first, so that a nest of them can go in one sweep.
    fn run(&mut self, cx: &mut Context, f: &mut Function) -> bool {
        if f.blocks().len() < 3 {
            return false;
        }
        let cfg = cx.analyses.cfg(f);
        refill(&mut self.predecessor_counts, f.block_count(), 0);
        for &block in cfg.order() {
            self.predecessor_counts[block.index()] = cfg.predecessors(block).len() as u32;
        }
        let mut changed = false;
        for &head in cfg.order().iter().rev() {
            if let Some(diamond) = self.diamond_at(f, head).filter(|diamond| diamond.is_cheap(cx.m, f)) {
                if diamond.empty_arms(cx.m, f) {
                    diamond.convert(cx.m, f);
                    self.absorb_join(f, &diamond);
                }
                changed = true;
            }
        }
        changed
    }
}

impl IfConvert {
    fn diamond_at(&self, f: &Function, head: Block) -> Option<Diamond> {
        let &[first, second] = f.successors(head) else { return None };
        let branch = &f[f.terminator(head)];
        if branch.op != Op::Branch || branch.flags.intersects(Flags::LIKELY | Flags::UNLIKELY) || first == second {
            return None;
        }
        let next_of = |arm: Block| {
            let is_arm = self.predecessor_counts[arm.index()] == 1 && f[f.terminator(arm)].op == Op::Jump;
            (is_arm && !f.is_address_taken(arm)).then(|| f.successors(arm)[0])
        };
        match (next_of(first), next_of(second)) {
            (Some(join), Some(other)) if join == other => Some(Diamond { head, sides: [first, second], join }),
            (Some(join), _) if join == second => Some(Diamond { head, sides: [first, head], join }),
            (_, Some(join)) if join == first => Some(Diamond { head, sides: [head, second], join }),
            _ => None,
        }
    }

    /// Merges the join into the head if that may make the head an arm of an outer diamond.
    fn absorb_join(&mut self, f: &mut Function, &Diamond { head, join, .. }: &Diamond) {
        self.predecessor_counts[join.index()] -= 1;
        if self.predecessor_counts[join.index()] == 1
            && f[f.terminator(join)].op == Op::Jump
            && f.insts(join).nth(2 * MAX_COST as usize).is_none()
            && !f.is_address_taken(join)
            && f.phis(f.successors(join)[0]).next().is_none_or(|phi| f[phi].operand_count() <= MAX_ENTRIES)
        {
            let mut cursor = Cursor::new(f, join);
            while let Some(phi) = cursor.next_phi(f) {
                f.replace(phi, f.arg(phi, 0));
            }
            f.merge_blocks(head, join);
        }
    }
}

impl Diamond {
    fn arms(&self) -> impl Iterator<Item = Block> {
        self.sides.into_iter().filter(|&side| side != self.head)
    }

    fn is_cheap(&self, m: &Module, f: &Function) -> bool {
        let branch = f.terminator(self.head);
        let mut cost = 0;
        for arm in self.arms() {
            for (position, inst) in (0..).zip(f.insts(arm).filter(|&inst| inst != f.terminator(arm))) {
                cost += cost_of(m, f, inst);
                if cost > MAX_COST || position > 2 * MAX_COST || !may_speculate(m, f, inst, branch) {
                    return false;
                }
            }
        }
        for (position, phi) in f.phis(self.join).enumerate() {
            if position >= MAX_PHIS || f[phi].operand_count() > MAX_ENTRIES {
                return false;
            }
            let values = self.sides.map(|side| f.phi_value(phi, side));
            if values[0] != values[1] {
                cost += cost_of_select(m, f, f.arg(branch, 0), f[phi].ty, values);
            }
        }
        cost <= MAX_COST
    }

    /// Returns whether the arms are now empty. An instruction that has moved may have lost a fact that the next needs.
    fn empty_arms(&self, m: &Module, f: &mut Function) -> bool {
        for arm in self.arms() {
            while let Some(inst) = f.first(arm).filter(|&inst| inst != f.terminator(arm)) {
                let Some(proof) = Move::speculative(m, f, inst, f.terminator(self.head)) else { return false };
                proof.apply(m, f);
            }
        }
        true
    }

    fn convert(&self, m: &Module, f: &mut Function) {
        let branch = f.terminator(self.head);
        let condition = f.arg(branch, 0);
        let phis: SmallVec<[Inst; 8]> = f.phis(self.join).collect();
        for phi in phis {
            let [if_true, if_false] = self.sides.map(|side| f.phi_value(phi, side));
            let value = if if_true == if_false {
                if_true
            } else {
                // A phi has the object type that its operands agree on, but a `select` might be poison.
                let attachments = object_type(m, f, phi.into()).map_or(Attachments::NONE, |ty| ty.attachments(m));
                let select = InstData::new(Op::Select, f[phi].ty).with_attachments(attachments);
                Builder::before(m, f, branch).insert(select, &[condition, if_true, if_false]).into()
            };
            f.retain_entries(phi, |block| !self.sides.contains(&block));
            f.add_phi_entry(phi, self.head, value);
        }
        self.arms().for_each(|arm| f.clear_block(arm));
        f.rewrite(branch, InstData::new(Op::Jump, Type::VOID).with_attachments(f[branch].attachments), &[]);
        f.set_successors(self.head, &[self.join]);
    }
}

/// More than can ever be afforded.
const DEAR: u32 = MAX_COST + 1;

fn cost_of(m: &Module, f: &Function, inst: Inst) -> u32 {
    use Intrinsic::*;
    let ty = f[inst].ty;
    if !(ty.is_pointer() || ty.word_bits().is_some() || ty == Type::FLOAT || ty == Type::DOUBLE) {
        return DEAR;
    }
    match f[inst].op {
        Op::Trunc | Op::PtrToInt | Op::IntToPtr | Op::Freeze | Op::ExtractValue => 0,
        Op::Add | Op::Sub | Op::And | Op::Or | Op::Xor | Op::Shl | Op::LShr | Op::AShr => 1,
        Op::ZExt | Op::SExt | Op::ICmp(_) | Op::Select | Op::Gep | Op::FNeg => 1,
        Op::UDiv | Op::URem if m.as_int(f.arg(inst, 1)).is_some_and(u64::is_power_of_two) => 1,
        Op::Mul | Op::FAdd | Op::FSub | Op::FCmp(_) | Op::Load => 2,
        Op::Intrinsic(SMin | SMax | UMin | UMax | Abs | BSwap | FShl | FShr | USubSat) => 2,
        _ => DEAR,
    }
}

fn cost_of_select(m: &Module, f: &Function, condition: Value, ty: Type, values: [Value; 2]) -> u32 {
    if ty.is_pointer() || ty.word_bits().is_some() {
        return if m.types.bits(ty) > m.types.bits(Type::PTR) { 2 } else { 1 };
    }
    // There is no conditional move of floating-point numbers, but for a minimum or a maximum.
    let compares_them =
        |compare: Inst| matches!(f[compare].op, Op::FCmp(_)) && f.args(compare).all(|side| values.contains(&side));
    if (ty == Type::FLOAT || ty == Type::DOUBLE) && condition.inst().is_some_and(compares_them) { 1 } else { DEAR }
}
