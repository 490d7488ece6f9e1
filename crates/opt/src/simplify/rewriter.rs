//! What rules work with: patterns to match, and a builder that simplifies all that it makes.

use landfall_ir::analysis::{Cfg, Dominators, refill};
use landfall_ir::motion::keep_common_facts;
use landfall_ir::*;
use smallvec::SmallVec;

use super::numbering::Numbering;
use super::{NO_WRAP, PLAIN, apply_rules};
use crate::bits::lost_type;
use crate::facts::{Facts, Known, transfer};
use crate::memory::constant_offset;

/// What lasts for a walk over one function.
#[derive(Default)]
pub struct State {
    pub facts: Facts,
    pub numbering: Numbering,
    /// By instruction. The counts are estimates, and decide only whether a rewrite pays.
    uses: Vec<u8>,
}

impl State {
    pub fn begin(&mut self, m: &Module, f: &mut Function) {
        f.settle();
        self.facts.begin(m, f);
        self.numbering.begin(f);
        refill(&mut self.uses, f.inst_count(), 0);
        for user in (0..f.inst_count()).map(Inst::new) {
            for used in f.operands(user).iter().filter_map(|operand| operand.inst()) {
                self.uses[used.index()] = self.uses[used.index()].saturating_add(1);
            }
        }
    }

    #[inline]
    fn count(&mut self, value: Value, change: i16) {
        let Some(inst) = value.inst() else { return };
        if inst.index() >= self.uses.len() {
            self.uses.resize(inst.index() + 16, 0);
        }
        let uses = &mut self.uses[inst.index()];
        if *uses < u8::MAX {
            *uses = (i16::from(*uses) + change).clamp(0, u8::MAX.into()) as u8;
        }
    }
}

pub struct Rewriter<'a> {
    pub m: &'a Module,
    pub f: &'a mut Function,
    /// As they were when the walk began. Edges may have gone since.
    pub cfg: &'a Cfg,
    pub dominators: &'a Dominators,
    pub state: &'a mut State,
    /// The instruction being simplified, before which new ones go.
    at: Inst,
    depth: u32,
    pub changed: bool,
}

/// How deeply rules may build on what other rules build, and how often one instruction is changed in place.
const DEEPEST: u32 = 8;
const ROUNDS: usize = 4;

impl<'a> Rewriter<'a> {
    pub fn new(
        m: &'a Module,
        f: &'a mut Function,
        (cfg, dominators): (&'a Cfg, &'a Dominators),
        state: &'a mut State,
    ) -> Rewriter<'a> {
        Rewriter { m, f, cfg, dominators, state, at: Inst::new(0), depth: 0, changed: false }
    }

    /// Simplifies and numbers an instruction. Returns what now stands for it, or `NONE` if it has gone without trace.
    #[inline]
    pub fn visit(&mut self, inst: Inst) -> Value {
        match self.f[inst].op {
            Op::Jump => return inst.into(),
            Op::Phi => {}
            _ => {
                let (facts, mut any) = (&self.state.facts, false);
                self.f.map_args(inst, |operand| {
                    any |= operand.inst().is_some_and(|operand| facts.has_one_value(operand));
                    operand
                });
                if any {
                    self.substitute_constants(inst);
                }
            }
        }
        let outer = std::mem::replace(&mut self.at, inst);
        self.depth += 1;
        let value = self.simplify(inst);
        self.depth -= 1;
        self.at = outer;
        if value != inst.into() {
            self.replace(inst, value);
        }
        value
    }

    fn substitute_constants(&mut self, inst: Inst) {
        for index in 0..self.f[inst].operand_count() {
            let mut operand = self.f.arg(inst, index);
            if let Some(constant) =
                operand.inst().and_then(|operand| self.state.facts.constant(self.m, self.f, operand))
                && !(self.f[inst].op == Op::Ret
                    && self.f.previous(inst).is_some_and(|call| self.is_forced_tail_call(call)))
            {
                self.state.count(operand, -1);
                (operand, self.changed) = (constant, true);
            }
            self.f.set_arg(inst, index, operand);
        }
    }

    pub fn is_forced_tail_call(&self, inst: Inst) -> bool {
        self.f[inst].op == Op::Call && self.f[inst].flags.contains(Flags::MUSTTAIL)
    }

    #[inline]
    fn simplify(&mut self, inst: Inst) -> Value {
        let m = self.m;
        if self.f.fact(m, inst, Fact::ObjectType).is_some() {
            if self.f[inst].op == Op::Gep
                && constant_offset(m, self.f, inst) == Some(0)
                && lost_type(m, self.f, inst, self.f.arg(inst, 0)).is_none()
            {
                return self.f.arg(inst, 0);
            }
            self.state.facts.define(m, self.f, inst);
            return inst.into();
        }
        for _ in 0..if self.depth <= DEEPEST { ROUNDS } else { 0 } {
            let (op, operands) = (self.f[inst].op, self.f.operands(inst));
            if operands.first().is_some_and(|first| first.is_constant()) && op != Op::Phi {
                if operands.iter().all(|operand| operand.is_constant()) {
                    if let Some(constant) = eval::fold(m, &self.f[inst], operands) {
                        return constant;
                    }
                } else if op.is_commutative() || matches!(op, Op::ICmp(_)) {
                    self.f.operands_mut(inst).swap(0, 1);
                    if let Op::ICmp(predicate) = op {
                        self.f[inst].op = Op::ICmp(predicate.swapped());
                    }
                }
            }
            match apply_rules(self, inst) {
                Some(value) if value == inst.into() => self.changed = true,
                Some(value) => return value,
                None => break,
            }
        }
        self.number(inst)
    }

    #[inline]
    fn number(&mut self, inst: Inst) -> Value {
        let (m, op) = (self.m, self.f[inst].op);
        if self.f[inst].ty == Type::VOID {
            return inst.into();
        }
        let State { facts, numbering, .. } = &mut *self.state;
        facts.define(m, self.f, inst);
        if op == Op::Load || op.is_call() {
            return inst.into();
        }
        let effects = self.f.effects(m, inst);
        if op != Op::Phi && !(effects.memory.is_empty() && (effects.control - Control::TRAPS).is_empty()) {
            return inst.into();
        }
        if facts.has_one_value(inst)
            && let Some(constant) = facts.constant(m, self.f, inst)
        {
            return constant;
        }
        let (f, block) = (&*self.f, self.f.block_of(inst));
        let serves = |leader: Inst| {
            f.placement(leader).is_some_and(|home| self.dominators.dominates(home, block))
                && (!facts.flags_matter(leader) || f[inst].flags.contains(f[leader].flags))
        };
        let Some(leader) = numbering.find(f, inst, serves) else { return inst.into() };
        // More conditions hold here than where the leader is.
        if let (Some(old), Some(new)) = (facts.get(m, f, leader.into()), facts.get(m, f, inst.into()))
            && new.span < old.span
            && !facts.flags_matter(inst)
        {
            facts.suppose(leader, old.meet(new).unwrap_or(old));
        }
        keep_common_facts(m, self.f, leader, inst);
        leader.into()
    }

    /// Replaces an instruction; or, given `NONE`, removes it.
    pub fn replace(&mut self, inst: Inst, value: Value) {
        self.release_operands(inst);
        self.changed = true;
        if value == Value::NONE {
            return self.f.remove(inst);
        }
        self.state.count(value, self.state.uses.get(inst.index()).map_or(0, |&uses| uses.into()));
        self.f.replace(inst, value);
    }

    fn release_operands(&mut self, inst: Inst) {
        self.f.args(inst).for_each(|operand| self.state.count(operand, -1));
    }

    /// Changes an instruction in place, and returns it.
    pub fn rewrite(&mut self, inst: Inst, data: InstData, operands: &[Value]) -> Option<Value> {
        self.release_operands(inst);
        operands.iter().for_each(|&operand| self.state.count(operand, 1));
        self.f.rewrite(inst, data, operands);
        Some(inst.into())
    }

    /// Lets `make` add instructions before `inst`, and then simplifies them.
    pub fn with_builder(&mut self, inst: Inst, make: impl FnOnce(&mut Builder) -> Value) -> Value {
        let first = self.f.inst_count();
        let value = make(&mut Builder::before(self.m, self.f, inst));
        for new in (first..self.f.inst_count()).map(Inst::new) {
            self.f.args(new).for_each(|operand| self.state.count(operand, 1));
            self.visit(new);
        }
        if value == Value::NONE { value } else { self.f.resolve(value) }
    }

    /// Adds a phi to a block that the walk has reached.
    pub fn phi(&mut self, block: Block, ty: Type, blocks: &[Block], values: &[Value]) -> Value {
        values.iter().for_each(|&value| self.state.count(value, 1));
        let phi = self.f.add_phi(block, ty, blocks, values);
        // Its range must not rest on conditions that hold only further on, so it gets none.
        super::phis::simplify(self, phi).inspect(|&value| self.replace(phi, value)).unwrap_or(phi.into())
    }

    pub fn build(&mut self, data: InstData, operands: &[Value]) -> Value {
        if operands.iter().all(|operand| operand.is_constant())
            && let Some(constant) = eval::fold(self.m, &data, operands)
        {
            return constant;
        }
        operands.iter().for_each(|&operand| self.state.count(operand, 1));
        let inst = self.f.insert(Position::Before(self.at), data, operands, self.f.origin(self.at));
        self.visit(inst)
    }

    pub fn binary(&mut self, op: Op, flags: Flags, a: Value, b: Value) -> Value {
        self.build(InstData::new(op, self.ty(a)).with_flags(flags), &[a, b])
    }

    /// A binary operation whose second operand is a constant, zero-extended or truncated to fit.
    pub fn binary_with(&mut self, op: Op, flags: Flags, a: Value, constant: u64) -> Value {
        self.binary(op, flags, a, self.m.int(self.ty(a), constant))
    }

    pub fn not(&mut self, value: Value) -> Value {
        self.binary(Op::Xor, PLAIN, value, self.m.signed_int(self.ty(value), -1))
    }

    pub fn negate(&mut self, value: Value) -> Value {
        self.binary(Op::Sub, PLAIN, self.m.zero(self.ty(value)), value)
    }

    pub fn icmp(&mut self, predicate: IntPredicate, a: Value, b: Value) -> Value {
        self.build(InstData::new(Op::ICmp(predicate), Type::I1), &[a, b])
    }

    pub fn icmp_with(&mut self, predicate: IntPredicate, a: Value, constant: u64) -> Value {
        self.icmp(predicate, a, self.m.int(self.ty(a), constant))
    }

    pub fn select(&mut self, condition: Value, if_true: Value, if_false: Value) -> Value {
        self.build(InstData::new(Op::Select, self.ty(if_true)), &[condition, if_true, if_false])
    }

    /// A cast, unless the value already has the type.
    pub fn cast(&mut self, op: Op, value: Value, ty: Type) -> Value {
        if self.ty(value) == ty { value } else { self.build(InstData::new(op, ty), &[value]) }
    }

    /// Truncates an integer to `ty`, or extends it with `extension`.
    pub fn resize(&mut self, extension: Op, value: Value, ty: Type) -> Value {
        self.cast(if self.ty(value).int_bits() > ty.int_bits() { Op::Trunc } else { extension }, value, ty)
    }

    pub fn intrinsic(&mut self, kind: Intrinsic, operands: &[Value]) -> Value {
        self.build(InstData::new(Op::Intrinsic(kind), self.ty(operands[0])), operands)
    }

    #[inline]
    pub fn ty(&self, value: Value) -> Type {
        self.f.ty(self.m, value)
    }

    #[inline]
    pub fn int(&self, value: Value) -> Option<u64> {
        self.m.as_int(value)
    }

    /// A constant of any width whose value fits in a word.
    #[inline]
    pub fn small_int(&self, value: Value) -> Option<u64> {
        self.int(value).or_else(|| match self.m.constant_kind(value)? {
            ConstantKind::WideInt(wide) => wide.try_into().ok(),
            _ => None,
        })
    }

    #[inline]
    pub fn known(&self, value: Value) -> Option<Known> {
        self.state.facts.get(self.m, self.f, value)
    }

    pub fn is_nonnegative(&self, value: Value) -> bool {
        self.known(value).is_some_and(Known::is_nonnegative)
    }

    pub fn is_defined(&self, value: Value) -> bool {
        self.state.facts.is_defined(self.m, value)
    }

    pub fn decide(&self, predicate: IntPredicate, a: Value, b: Value) -> Option<bool> {
        self.state.facts.compare(self.m, self.f, predicate, a, b)
    }

    /// Whether `add`, `sub` or `mul` is known not to wrap, as `flag` would promise.
    pub fn cannot_wrap(&self, op: Op, a: Value, b: Value, flag: Flags) -> bool {
        self.known(a).zip(self.known(b)).is_some_and(|(a, b)| transfer::cannot_wrap(op, a, b, flag == Flags::NSW))
            || (op == Op::Sub && flag == Flags::NUW && self.decide(IntPredicate::Uge, a, b) == Some(true))
    }

    /// Whether an `add`, a `sub` or a `mul` has one of the flags `nuw` and `nsw`, or could have.
    pub fn never_wraps(&self, value: Value, flag: Flags) -> bool {
        value.inst().is_some_and(|inst| {
            let [a, b] = self.f.first_args(inst);
            self.f[inst].flags.contains(flag) || self.cannot_wrap(self.f[inst].op, a, b, flag)
        })
    }

    #[inline]
    pub fn has_one_use(&self, value: Value) -> bool {
        value.inst().is_none_or(|inst| self.state.uses.get(inst.index()).is_none_or(|&uses| uses <= 1))
    }

    #[inline]
    pub fn op(&self, value: Value) -> Option<Op> {
        value.inst().map(|inst| self.f[inst].op)
    }

    #[inline]
    pub fn flags(&self, value: Value) -> Flags {
        value.inst().map_or(PLAIN, |inst| self.f[inst].flags)
    }

    pub fn wrap_flags(&self, value: Value) -> Flags {
        self.flags(value) & NO_WRAP
    }

    /// The first operands of a value that is an `op`.
    #[inline]
    pub fn parts<const N: usize>(&self, value: Value, op: Op) -> Option<[Value; N]> {
        self.f.defined_by(value, op).map(|inst| self.f.first_args(inst))
    }

    /// The operands of a value that is an `op` with a constant.
    #[inline]
    pub fn with_constant(&self, value: Value, op: Op) -> Option<(Value, u64)> {
        let [a, b] = self.parts(value, op)?;
        Some((a, self.int(b)?))
    }

    /// The operands of a shift by a constant that is less than its width.
    #[inline]
    pub fn shift(&self, value: Value, op: Op) -> Option<(Value, u32)> {
        let [a, b] = self.parts(value, op)?;
        Some((a, self.small_int(b).filter(|&amount| amount < self.m.types.bits(self.ty(a)).into())? as u32))
    }

    /// What a value is the complement of.
    #[inline]
    pub fn complemented(&self, value: Value) -> Option<Value> {
        self.parts(value, Op::Xor).filter(|&[_, b]| self.m.as_signed(b) == Some(-1)).map(|[a, _]| a)
    }

    /// What a value is the negation of.
    #[inline]
    pub fn negated(&self, value: Value) -> Option<Value> {
        self.parts(value, Op::Sub).filter(|&[a, _]| self.m.is_zero(a)).map(|[_, b]| b)
    }

    #[inline]
    pub fn comparison(&self, value: Value) -> Option<(IntPredicate, Value, Value)> {
        let inst = value.inst().filter(|&inst| self.f[inst].ty == Type::I1)?;
        let Op::ICmp(predicate) = self.f[inst].op else { return None };
        Some((predicate, self.f.arg(inst, 0), self.f.arg(inst, 1)))
    }

    pub fn args(&self, inst: Inst) -> SmallVec<[Value; 4]> {
        self.f.args(inst).collect()
    }
}
