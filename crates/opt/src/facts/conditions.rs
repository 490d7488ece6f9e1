//! Learning from conditions that are known to hold, and deciding comparisons.

use landfall_ir::*;

use super::{Facts, Known, Undo};
use crate::memory::accessed_type;

/// The orders in which two integers may stand, as a set of five: equal, and each combination of signed and unsigned.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Relation(pub u8);

impl Relation {
    pub const ANY: Relation = Relation(0b11111);

    #[inline]
    pub fn of(predicate: IntPredicate) -> Relation {
        // Equal; then below or above as unsigned, for below as signed; then the same for above as signed.
        let holds = [0b00001, 0b01010, 0b10100, 0b00110, 0b11000][predicate as usize / 2];
        Relation(if (predicate as usize).is_multiple_of(2) { holds } else { holds ^ Relation::ANY.0 })
    }

    pub fn predicate(self) -> Option<IntPredicate> {
        IntPredicate::ALL.iter().copied().find(|&predicate| Relation::of(predicate) == self)
    }
}

/// How far a condition is taken apart.
const DEPTH: u32 = 6;

/// The operands of an `and` or an `or` of truth values, either of which may be written as a `select`.
#[inline]
fn logical(f: &Function, value: Value, op: Op) -> Option<(Value, Value)> {
    let inst = value.inst().filter(|&inst| f[inst].ty == Type::I1)?;
    match (f[inst].op, op) {
        (own, _) if own == op => Some((f.arg(inst, 0), f.arg(inst, 1))),
        (Op::Select, Op::And) if f.arg(inst, 2) == Value::FALSE => Some((f.arg(inst, 0), f.arg(inst, 1))),
        (Op::Select, Op::Or) if f.arg(inst, 1) == Value::TRUE => Some((f.arg(inst, 0), f.arg(inst, 2))),
        _ => None,
    }
}

/// A comparison with a constant, as a value and the interval that it is tested for.
pub fn tested_interval(m: &Module, f: &Function, condition: Value) -> Option<(Value, Known)> {
    let compare = condition.inst()?;
    let Op::ICmp(predicate) = f[compare].op else { return None };
    let [value, bound] = f.first_args(compare);
    let wanted = Known::satisfying(predicate, Known::exactly(f.ty(m, value).word_bits()?, m.as_int(bound)?))?;
    let sum = f.defined_by(value, Op::Add).and_then(|sum| Some((f.arg(sum, 0), m.as_int(f.arg(sum, 1))?)));
    Some(sum.map_or((value, wanted), |(x, addend)| (x, wanted.plus(addend.wrapping_neg()))))
}

/// Puts two instructions in one order.
#[inline]
fn ordered(predicate: IntPredicate, a: Value, b: Value) -> Option<((Value, Value), Relation)> {
    Some(if a.inst()? < b.inst()? {
        ((a, b), Relation::of(predicate))
    } else {
        ((b, a), Relation::of(predicate.swapped()))
    })
}

impl Facts {
    /// The result of a comparison, if it is known.
    #[inline]
    pub fn compare(&self, m: &Module, f: &Function, predicate: IntPredicate, a: Value, b: Value) -> Option<bool> {
        if a == b && !a.is_constant() {
            return Some(Relation::of(predicate).0 & 1 != 0);
        }
        let by_range = self.get(m, f, a).zip(self.get(m, f, b)).and_then(|(a, b)| a.compare(predicate, b));
        if by_range.is_some() && !(predicate.is_signed() && f.ty(m, a).is_pointer()) {
            return by_range;
        }
        let (pair, asked) = ordered(predicate, a, b)?;
        let possible = self.relations.get(&pair)?.0;
        if possible & asked.0 == 0 { Some(false) } else { (possible & !asked.0 == 0).then_some(true) }
    }

    /// Assumes what holds on the way from a block to one of its successors.
    pub fn follow_edge(&mut self, m: &Module, f: &Function, from: Block, to: Block) {
        let terminator = f.terminator(from);
        match (f[terminator].op, f.successors(from)) {
            (Op::Branch, &[taken, other]) if taken != other => self.assume(m, f, f.arg(terminator, 0), to == taken),
            // Looking through the cases for each target would take quadratic time in a huge switch.
            (Op::Switch, targets @ [default, ..]) if targets.len() <= 256 => {
                let value = f.arg(terminator, 0);
                let cases = targets.iter().zip(f.args(terminator)).skip(1);
                if to != *default {
                    let own = cases.filter(|case| *case.0 == to).filter_map(|case| self.get(m, f, case.1));
                    own.reduce(Known::join).into_iter().for_each(|known| self.narrow(m, f, value, known, DEPTH));
                } else if targets.len() <= 8 {
                    cases
                        .filter(|case| *case.0 != to)
                        .for_each(|case| self.relate(m, f, IntPredicate::Ne, value, case.1, DEPTH));
                }
            }
            _ => {}
        }
    }

    pub fn assume(&mut self, m: &Module, f: &Function, condition: Value, truth: bool) {
        self.narrow(m, f, condition, Known::exactly(1, truth.into()), DEPTH);
    }

    /// Learns from an instruction's having run.
    #[inline]
    pub fn learn_from(&mut self, m: &Module, f: &Function, inst: Inst) {
        match f[inst].op {
            Op::Intrinsic(Intrinsic::Guard) => self.assume(m, f, f.arg(inst, 0), true),
            Op::Intrinsic(Intrinsic::Assume) => {
                self.assume(m, f, f.arg(inst, 0), true);
                if let Some(operands) = f.call_site(m, inst).bundle("nonnull").filter(|operands| operands.len() == 1) {
                    self.narrow(m, f, f.arg(inst, operands.start), Known::nonzero(64), DEPTH);
                }
            }
            Op::Load | Op::Store if f[inst].is_plain_access() && !accessed_type(m, f, inst).is_aggregate() => {
                let mut pointer = f.arg(inst, 0);
                if let Some(gep) = f.defined_by(pointer, Op::Gep).filter(|&gep| f[gep].flags.contains(Flags::INBOUNDS))
                {
                    pointer = f.arg(gep, 0);
                }
                if let Some(base) =
                    pointer.inst().filter(|&base| self.entry(base).start == 0 && self.null_is_invalid(f[base].ty))
                {
                    self.suppose(base, Known::nonzero(64));
                }
            }
            _ => {}
        }
    }

    fn relate(&mut self, m: &Module, f: &Function, predicate: IntPredicate, a: Value, b: Value, depth: u32) {
        if let Some((pair, relation)) = ordered(predicate, a, b) {
            let possible = self.relations.entry(pair).or_insert(Relation::ANY);
            self.log.push(Undo::Relation(pair, *possible));
            possible.0 &= relation.0;
        }
        let is_pointer = f.ty(m, a).is_pointer();
        for (predicate, value, other) in [(predicate, a, b), (predicate.swapped(), b, a)] {
            if !value.is_constant()
                && let Some(known) = self.get(m, f, other).and_then(|other| Known::satisfying(predicate, other))
            {
                if !is_pointer || known.value() == Some(0) {
                    self.narrow(m, f, value, known, depth);
                } else if !known.admits(0) && !predicate.is_signed() {
                    self.narrow(m, f, value, Known::nonzero(64), depth);
                }
            }
        }
    }

    /// Narrows a value, and then what it was computed from.
    fn narrow(&mut self, m: &Module, f: &Function, value: Value, known: Known, depth: u32) {
        let (Some(inst), Some(old), Some(depth)) = (value.inst(), self.get(m, f, value), depth.checked_sub(1)) else {
            return;
        };
        // A contradiction means that this code never runs, or that the value is poison.
        let Some(known) = (old.bits == known.bits).then(|| old.meet(known)).flatten().filter(|&known| known != old)
        else {
            return;
        };
        self.suppose(inst, known);
        if let Some(truth) = known.value().filter(|_| known.bits == 1)
            && let Some((a, b)) = logical(f, value, if truth == 1 { Op::And } else { Op::Or })
        {
            return [a, b].into_iter().for_each(|part| self.narrow(m, f, part, known, depth));
        }
        let op = f[inst].op;
        if !(op.is_int_binary() || matches!(op, Op::ICmp(_) | Op::ZExt | Op::SExt | Op::Trunc)) {
            return;
        }
        let source = f.arg(inst, 0);
        let constant = op.is_int_binary().then(|| m.as_int(f.arg(inst, 1))).flatten();
        let bits = self.get(m, f, source).map_or(0, |source| source.bits);
        let implied = match (op, constant, known.value()) {
            (Op::ICmp(predicate), _, Some(truth)) => {
                let predicate = if truth == 1 { predicate } else { predicate.negated() };
                return self.relate(m, f, predicate, source, f.arg(inst, 1), depth);
            }
            (Op::Add, Some(addend), _) => known.plus(addend.wrapping_neg()),
            (Op::Xor, Some(pattern), Some(result)) => Known::exactly(bits, pattern ^ result),
            (Op::And, Some(pattern), Some(result)) => {
                let least = if result == 0 { Known::any(bits) } else { Known::between(bits, result, u64::MAX) };
                least.with_zeros(pattern & !result)
            }
            (Op::And, ..) if !known.admits(0) => Known::nonzero(bits),
            (Op::ZExt | Op::SExt, ..) => super::transfer::cast(Op::Trunc, known, bits),
            (Op::Trunc, ..) if bits != 0 && f[inst].flags.contains(Flags::NUW) => {
                super::transfer::cast(Op::ZExt, known, bits)
            }
            _ => return,
        };
        self.narrow(m, f, source, implied, depth);
    }
}
