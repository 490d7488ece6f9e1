//! Local rewrites, and the numbering of pure values.
//!
//! A rule looks at one instruction, whose operands are already as simple as they get, and returns a value to use in its
//! place. What the rule builds on the way is simplified and numbered at once, so no worklist is needed. Every rule
//! - gives a result that is no more poisonous, and uses no operand more often, since it might be `undef`;
//! - builds no more than it frees, which for a shared operand means asking whether it [has one use](Rewriter::has_one_use);
//! - moves towards one canonical form: constants on the right, strict comparisons, `add` rather than `sub` of a constant.
//!
//! A rule that changes the instruction in place returns the instruction itself.

mod aggregates;
mod arithmetic;
mod bitwise;
mod calls;
mod casts;
mod compare;
mod floats;
mod numbering;
mod phis;
mod pointers;
mod rewriter;
mod select;
mod shifts;
mod terminators;

use landfall_ir::*;
pub use pointers::constant_contents;
pub use rewriter::{Rewriter, State};

/// An operation on two integers.
#[derive(Clone, Copy)]
struct Binary {
    op: Op,
    flags: Flags,
    ty: Type,
    a: Value,
    b: Value,
    /// `b`, if it is a constant of at most 64 bits.
    constant: Option<u64>,
    bits: u32,
}

impl Binary {
    /// All ones, for a type of at most 64 bits.
    fn mask(&self) -> u64 {
        low_mask(self.bits.min(64))
    }
}

const NO_WRAP: Flags = Flags::NUW.union(Flags::NSW);
const PLAIN: Flags = Flags::empty();

#[inline]
fn apply_rules(r: &mut Rewriter, inst: Inst) -> Option<Value> {
    let InstData { op, ty, flags, .. } = r.f[inst];
    match op {
        _ if op.is_int_binary() => {
            let ([a, b], bits) = (r.f.first_args(inst), ty.int_bits()?);
            if r.m.is_poison(a) || r.m.is_poison(b) {
                return Some(r.m.poison(ty));
            }
            let binary = Binary { op, flags, ty, a, b, constant: r.int(b), bits };
            let simpler = match op {
                Op::And | Op::Or | Op::Xor => bitwise::simplify(r, binary),
                Op::Shl | Op::LShr | Op::AShr => shifts::simplify(r, binary),
                _ => arithmetic::simplify(r, binary),
            };
            simpler.or_else(|| phis::distribute(r, inst))
        }
        _ if op.is_cast() => casts::simplify(r, inst).or_else(|| phis::distribute(r, inst)),
        Op::ICmp(predicate) => compare::simplify(r, inst, predicate).or_else(|| phis::distribute(r, inst)),
        Op::Gep => pointers::simplify_gep(r, inst),
        Op::Load => pointers::simplify_load(r, inst),
        Op::Store => (r.f[inst].is_plain_access() && r.m.is_undefined(r.f.arg(inst, 1))).then_some(Value::NONE),
        Op::Select => select::simplify(r, inst),
        Op::Phi => phis::simplify(r, inst),
        Op::Freeze => casts::simplify_freeze(r, inst),
        Op::ExtractValue | Op::InsertValue | Op::ExtractElement => aggregates::simplify(r, inst),
        Op::Intrinsic(kind) => calls::simplify_intrinsic(r, inst, kind),
        Op::Call | Op::Invoke => calls::simplify_call(r, inst),
        Op::Branch => terminators::simplify_branch(r, inst),
        Op::Switch => terminators::simplify_switch(r, inst),
        Op::FAdd | Op::FSub | Op::FMul | Op::FDiv | Op::FNeg | Op::FCmp(_) => floats::simplify(r, inst),
        _ => None,
    }
}
