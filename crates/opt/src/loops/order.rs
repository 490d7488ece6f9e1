//! Proving that one integer or pointer is at most another.
//!
//! A value read as signed or as unsigned is a mathematical integer, a *term*. Definitions, the branches that dominate
//! a block and the ranges of counters each say that one term is at most another plus a constant. To prove `a <= b`,
//! we follow a few such steps up from `a` and a few down from `b`, and see whether the two meet.

use landfall_ir::*;
use rustc_hash::FxHashMap;
use smallvec::{SmallVec, smallvec};

use super::nest::Flow;

/// How far up the dominator tree branches are sought.
const MAX_DOMINATORS: usize = 24;
/// The most terms that are reached from each side.
const MAX_TERMS: usize = 10;
/// The most operations that are looked through in one value or one condition.
const MAX_DEPTH: u32 = 4;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Sign {
    Unsigned,
    Signed,
}

impl Sign {
    pub const BOTH: [Sign; 2] = [Sign::Unsigned, Sign::Signed];

    pub fn of(predicate: IntPredicate) -> Sign {
        if predicate.is_signed() { Sign::Signed } else { Sign::Unsigned }
    }

    /// The flag that says that an operation does not wrap.
    pub fn flag(self) -> Flags {
        if self == Sign::Signed { Flags::NSW } else { Flags::NUW }
    }

    pub fn extension(self) -> Op {
        if self == Sign::Signed { Op::SExt } else { Op::ZExt }
    }

    /// The last number of a width in one direction.
    pub fn extreme(self, bits: u32, direction: Direction) -> i128 {
        let least = if self == Sign::Signed { -(1 << (bits - 1)) } else { 0 };
        if direction == Direction::Up { least + (1 << bits) - 1 } else { least }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Direction {
    Up = 1,
    Down = -1,
}

impl Direction {
    pub fn of(step: i64) -> Direction {
        if step < 0 { Direction::Down } else { Direction::Up }
    }

    pub fn reversed(self) -> Direction {
        if self == Direction::Up { Direction::Down } else { Direction::Up }
    }
}

/// Splits an ordering into the side of its left operand on which the right lies, and the least gap between them.
pub fn split_ordering(predicate: IntPredicate) -> Option<(Direction, i128)> {
    match predicate.unsigned() {
        IntPredicate::Ult => Some((Direction::Up, 1)),
        IntPredicate::Ule => Some((Direction::Up, 0)),
        IntPredicate::Ugt => Some((Direction::Down, 1)),
        IntPredicate::Uge => Some((Direction::Down, 0)),
        _ => None,
    }
}

/// The width of an integer of at most 64 bits, or of a pointer that has a stable address.
pub fn width(m: &Module, ty: Type) -> Option<u32> {
    if ty == Type::PTR { m.types.index_type(ty).word_bits() } else { ty.word_bits() }
}

type Term = (Value, Sign);

/// The term that is always zero.
const ZERO: Term = (Value::NONE, Sign::Unsigned);

/// A term plus a constant, with no wrapping.
#[derive(Clone, Copy)]
pub struct Number {
    term: Term,
    offset: i128,
}

impl Number {
    pub fn constant(offset: i128) -> Number {
        Number { term: ZERO, offset }
    }

    pub fn plus(self, amount: i128) -> Number {
        Number { offset: self.offset + amount, ..self }
    }
}

/// What counters never pass, in each direction.
#[derive(Default)]
pub struct Ranges(FxHashMap<(Term, Direction), Number>);

impl Ranges {
    pub fn clear(&mut self) {
        self.0.clear();
    }

    pub fn has(&self, phi: Inst) -> bool {
        let has = |sign, direction| self.0.contains_key(&((phi.into(), sign), direction));
        Sign::BOTH.into_iter().any(|sign| has(sign, Direction::Up) || has(sign, Direction::Down))
    }

    pub fn set(&mut self, phi: Inst, sign: Sign, direction: Direction, bound: Number) {
        self.0.entry(((phi.into(), sign), direction)).or_insert(bound);
    }
}

/// What is known throughout one block.
pub struct Prover<'a> {
    m: &'a Module,
    f: &'a Function,
    ranges: &'a Ranges,
    /// In each pair the first is at most the second.
    ordered: SmallVec<[(Number, Number); 12]>,
    unequal: SmallVec<[(Value, Value); 8]>,
}

impl<'a> Prover<'a> {
    pub fn at(m: &'a Module, f: &'a Function, flow: Flow, ranges: &'a Ranges, block: Block) -> Prover<'a> {
        let mut prover = Prover { m, f, ranges, ordered: SmallVec::new(), unequal: SmallVec::new() };
        for block in std::iter::successors(Some(block), |&block| flow.dominators.parent(block)).take(MAX_DOMINATORS) {
            if let &[from] = flow.cfg.predecessors(block)
                && let (Op::Branch, &[if_true, if_false]) = (f[f.terminator(from)].op, f.successors(from))
                && if_true != if_false
            {
                prover.learn(f.arg(f.terminator(from), 0), block == if_true, MAX_DEPTH);
            }
        }
        prover
    }

    fn learn(&mut self, condition: Value, truth: bool, depth: u32) {
        let f = self.f;
        let Some(inst) = condition.inst().filter(|_| depth > 0) else { return };
        let parts = match f[inst].op {
            Op::ICmp(predicate) => {
                let predicate = if truth { predicate } else { predicate.negated() };
                return self.learn_comparison(predicate, f[inst].flags.contains(Flags::SAMESIGN), f.first_args(inst));
            }
            Op::Xor if f.arg(inst, 1) == Value::TRUE => return self.learn(f.arg(inst, 0), !truth, depth - 1),
            Op::And if truth => [0, 1],
            Op::Or if !truth => [0, 1],
            Op::Select if truth && f.arg(inst, 2) == Value::FALSE => [0, 1],
            Op::Select if !truth && f.arg(inst, 1) == Value::TRUE => [0, 2],
            _ => return,
        };
        parts.into_iter().for_each(|part| self.learn(f.arg(inst, part), truth, depth - 1));
    }

    fn learn_comparison(&mut self, predicate: IntPredicate, same_sign: bool, [left, right]: [Value; 2]) {
        if width(self.m, self.f.ty(self.m, left)).is_none() {
            return;
        }
        if predicate == IntPredicate::Ne {
            self.unequal.push((left, right));
            if self.m.is_zero(right) {
                self.ordered.push((Number::constant(1), self.number(left, Sign::Unsigned)));
            }
            return;
        }
        for sign in Sign::BOTH {
            let (a, b) = (self.number(left, sign), self.number(right, sign));
            match split_ordering(predicate) {
                None => self.ordered.extend([(a, b), (b, a)]),
                Some(_) if sign != Sign::of(predicate) && !same_sign => {}
                Some((Direction::Up, gap)) => self.ordered.push((a.plus(gap), b)),
                Some((Direction::Down, gap)) => self.ordered.push((b.plus(gap), a)),
            }
        }
    }

    fn constant(&self, value: Value, sign: Sign) -> Option<i128> {
        match sign {
            _ if value == Value::NULL => Some(0),
            Sign::Signed => self.m.as_signed(value).map(i128::from),
            Sign::Unsigned => self.m.as_int(value).map(i128::from),
        }
    }

    /// A value that has a [width], with extensions and additions that cannot wrap taken off.
    pub fn number(&self, mut value: Value, mut sign: Sign) -> Number {
        let (f, mut offset) = (self.f, 0);
        for _ in 0..MAX_DEPTH {
            let Some(inst) = value.inst() else { break };
            let exact = f[inst].flags.contains(sign.flag());
            match f[inst].op {
                Op::ZExt if f[inst].flags.contains(Flags::NNEG) => sign = Sign::Signed,
                Op::ZExt => sign = Sign::Unsigned,
                Op::SExt if sign == Sign::Signed => {}
                op @ (Op::Add | Op::Sub) if exact => match self.constant(f.arg(inst, 1), sign) {
                    Some(amount) => offset += if op == Op::Add { amount } else { -amount },
                    None => break,
                },
                _ => break,
            }
            value = f.arg(inst, 0);
        }
        self.constant(value, sign)
            .map_or(Number { term: (value, sign), offset }, |known| Number::constant(known + offset))
    }

    /// Whether a comparison of two values that have a [width] is always true here, or always false.
    pub fn decide(&self, predicate: IntPredicate, a: Value, b: Value) -> Option<bool> {
        [true, false].into_iter().find(|&truth| self.holds(if truth { predicate } else { predicate.negated() }, a, b))
    }

    pub fn holds(&self, predicate: IntPredicate, a: Value, b: Value) -> bool {
        use IntPredicate::*;
        let (low, high, gap) = match split_ordering(predicate) {
            Some((Direction::Up, gap)) => (a, b, gap),
            Some((Direction::Down, gap)) => (b, a, gap),
            None => return predicate == Ne && [Ult, Ugt, Slt, Sgt].into_iter().any(|order| self.holds(order, a, b)),
        };
        let differ = self.unequal.iter().any(|&pair| pair == (a, b) || pair == (b, a));
        let gap = if differ { 0 } else { gap };
        let in_order = |sign| self.at_most(self.number(low, sign).plus(gap), self.number(high, sign));
        // The two readings agree on numbers that are not negative.
        match Sign::of(predicate) {
            Sign::Unsigned => in_order(Sign::Unsigned) || (self.is_non_negative(low) && in_order(Sign::Signed)),
            Sign::Signed => in_order(Sign::Signed) || (self.is_non_negative(high) && in_order(Sign::Unsigned)),
        }
    }

    pub fn is_non_negative(&self, value: Value) -> bool {
        self.at_most(Number::constant(0), self.number(value, Sign::Signed))
            || width(self.m, self.f.ty(self.m, value)).is_some_and(|bits| {
                let greatest = Sign::Signed.extreme(bits, Direction::Up);
                self.at_most(self.number(value, Sign::Unsigned), Number::constant(greatest))
            })
    }

    pub fn at_most(&self, a: Number, b: Number) -> bool {
        self.stays_within(a, Direction::Up, b)
    }

    /// Whether `number` is not beyond `bound` in a direction.
    pub fn stays_within(&self, number: Number, direction: Direction, bound: Number) -> bool {
        self.search(number, direction, bound, true)
    }

    /// With `deep`, a step may itself need a proof.
    fn search(&self, number: Number, direction: Direction, bound: Number, deep: bool) -> bool {
        let (outer, inner) = (self.bounds(number, direction, deep), self.bounds(bound, direction.reversed(), deep));
        let meet = |a: &Number, b: &Number| a.term == b.term && (b.offset - a.offset) * direction as i128 >= 0;
        outer.iter().any(|a| inner.iter().any(|b| meet(a, b)))
    }

    /// Numbers that `start` does not pass in a direction, itself included.
    fn bounds(&self, start: Number, direction: Direction, deep: bool) -> SmallVec<[Number; MAX_TERMS]> {
        let mut found: SmallVec<[Number; MAX_TERMS]> = smallvec![start];
        let mut position = 0;
        while let Some(&Number { term, offset }) = found.get(position) {
            position += 1;
            self.for_each_bound(term, direction, deep, |bound| {
                let bound = bound.plus(offset);
                match found.iter().position(|known| known.term == bound.term) {
                    Some(known) if (found[known].offset - bound.offset) * direction as i128 > 0 => found[known] = bound,
                    None if found.len() < MAX_TERMS => found.push(bound),
                    _ => {}
                }
            });
        }
        found
    }

    fn for_each_bound(&self, term: Term, direction: Direction, deep: bool, mut visit: impl FnMut(Number)) {
        let (value, sign) = term;
        // Each use of `undef` may be another number.
        if term == ZERO || self.m.is_undefined(value) {
            return;
        }
        let Some(bits) = width(self.m, self.f.ty(self.m, value)) else { return };
        visit(Number::constant(sign.extreme(bits, direction)));
        self.ranges.0.get(&(term, direction)).copied().into_iter().for_each(&mut visit);
        for &(low, high) in &self.ordered {
            let (near, far) = if direction == Direction::Up { (low, high) } else { (high, low) };
            if near.term == term {
                visit(far.plus(-near.offset));
            }
        }
        match (sign, direction) {
            (Sign::Signed, Direction::Up) => visit(self.number(value, Sign::Unsigned)),
            (Sign::Unsigned, Direction::Down) => visit(self.number(value, Sign::Signed)),
            _ => {}
        }
        if let Some(inst) = value.inst() {
            self.bounds_from_definition(inst, (sign, bits), direction, deep, visit);
        }
    }

    fn bounds_from_definition(
        &self,
        inst: Inst,
        (sign, bits): (Sign, u32),
        direction: Direction,
        deep: bool,
        mut visit: impl FnMut(Number),
    ) {
        use {Direction::*, Intrinsic::*, Sign::*};
        let (m, f) = (self.m, self.f);
        let operand = |index| self.number(f.arg(inst, index), sign);
        match (f[inst].op, sign, direction) {
            (Op::Add, ..) if let Some(amount) = m.as_signed(f.arg(inst, 1)) => {
                // Wrapping takes a sum back against its step, so it spoils only a bound from that side.
                let (sum, step) = (operand(0).plus(amount.into()), Direction::of(amount));
                if step == direction
                    || (deep && self.search(sum, step, Number::constant(sign.extreme(bits, step)), false))
                {
                    visit(sum);
                }
            }
            (Op::And | Op::Intrinsic(UMin), Unsigned, Up)
            | (Op::Or | Op::Intrinsic(UMax), Unsigned, Down)
            | (Op::Intrinsic(SMin), Signed, Up)
            | (Op::Intrinsic(SMax), Signed, Down) => [0, 1].map(operand).into_iter().for_each(visit),
            (Op::Add, Unsigned, Down) if f[inst].flags.contains(Flags::NUW) => {
                [0, 1].map(operand).into_iter().for_each(visit);
            }
            (Op::Sub, Unsigned, Up) if f[inst].flags.contains(Flags::NUW) => visit(operand(0)),
            (Op::UDiv | Op::Intrinsic(USubSat), Unsigned, Up) => visit(operand(0)),
            (Op::URem, Unsigned, Up) => visit(operand(1).plus(-1)),
            (Op::LShr, Unsigned, Up) => {
                visit(operand(0));
                if let Some(amount) = m.as_int(f.arg(inst, 1)).filter(|&amount| amount < bits.into()) {
                    visit(Number::constant(Unsigned.extreme(bits, Up) >> amount));
                }
            }
            _ => {}
        }
    }
}
