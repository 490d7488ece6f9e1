//! Counters, which are induction variables with a constant step, and the tests on them that end a loop.

use landfall_ir::*;

use super::nest::{Flow, Shape};
use super::order::{Direction, Number, Prover, Ranges, Sign, split_ordering, width};

/// The most additions between two values that are a constant apart.
const MAX_ADDITIONS: usize = 8;

/// A value as another plus a constant, which wraps at the width of its type.
pub struct Displacement {
    pub base: Value,
    pub offset: i64,
    /// `NUW` or `NSW`, where passing the end of that range would give poison.
    pub no_wrap: Flags,
}

impl Displacement {
    /// The base of an integer constant is zero.
    pub fn of(m: &Module, f: &Function, value: Value) -> Displacement {
        let mut total = Displacement { base: value, offset: 0, no_wrap: Flags::NUW | Flags::NSW };
        for _ in 0..MAX_ADDITIONS {
            let Some(step) = total.base.inst().and_then(|inst| Displacement::step(m, f, inst)) else { break };
            let (offset, overflowed) = total.offset.overflowing_add(step.offset);
            let no_wrap = if overflowed { Flags::empty() } else { total.no_wrap & step.no_wrap };
            total = Displacement { base: step.base, offset, no_wrap };
        }
        if total.base.is_constant() {
            let (base, offset) = match m.as_signed(total.base) {
                Some(number) => (m.zero(m.constant_type(total.base)), number),
                None => m.split_constant_offset(total.base),
            };
            total = Displacement { base, offset: total.offset.wrapping_add(offset), no_wrap: Flags::empty() };
        }
        total
    }

    fn step(m: &Module, f: &Function, inst: Inst) -> Option<Displacement> {
        let InstData { op, flags, .. } = f[inst];
        let (offset, no_wrap) = match op {
            Op::Add | Op::Sub => {
                let amount = m.as_signed(f.arg(inst, 1))?;
                let kept = if amount < 0 { Flags::NSW } else { Flags::NSW | Flags::NUW };
                (if op == Op::Add { amount } else { amount.checked_neg()? }, flags & kept)
            }
            Op::Gep if f.fact(m, inst, Fact::ObjectType).is_none() && f[inst].ty.is_pointer() => {
                let offset = f.gep_steps(m, inst).try_fold(0i64, |sum, step| match step {
                    GepStep::Offset(offset) => sum.checked_add(offset),
                    GepStep::Scaled { .. } => None,
                })?;
                let exact = flags.contains(Flags::NUSW) || (flags.contains(Flags::NUW) && offset >= 0);
                (offset, if exact { Flags::NUW } else { Flags::empty() })
            }
            _ => return None,
        };
        Some(Displacement { base: f.arg(inst, 0), offset, no_wrap })
    }
}

/// A phi of a loop's header to which each iteration adds the same constant.
#[derive(Clone, Copy)]
pub struct Counter {
    pub phi: Inst,
    pub start: Value,
    pub next: Inst,
    /// Not zero, and within the signed range of the type.
    pub step: i64,
    pub bits: u32,
    /// As in [`Displacement`].
    pub no_wrap: Flags,
}

impl Counter {
    pub fn of(m: &Module, f: &Function, shape: &Shape, value: Value) -> Option<Counter> {
        let phi = f.defined_by(value, Op::Phi).filter(|&phi| f.block_of(phi) == shape.header)?;
        let bits = width(m, f[phi].ty).filter(|&bits| bits > 1)?;
        let next = f.phi_value(phi, shape.latch?).inst()?;
        let Displacement { base, offset: step, no_wrap } = Displacement::of(m, f, next.into());
        let start = f.phi_value(phi, shape.preheader);
        let fits = step != 0 && step.unsigned_abs() <= low_mask(bits - 1);
        (base == value && fits && !m.is_undefined(start)).then_some(Counter { phi, start, next, step, bits, no_wrap })
    }

    pub fn all(m: &Module, f: &Function, shape: &Shape) -> smallvec::SmallVec<[Counter; 4]> {
        /// Passes compare counters in pairs.
        const MAX_COUNTERS: usize = 16;
        f.phis(shape.header).filter_map(|phi| Counter::of(m, f, shape, phi.into())).take(MAX_COUNTERS).collect()
    }

    pub fn direction(&self) -> Direction {
        Direction::of(self.step)
    }

    /// Its value once the loop has gone round `count` times. The count is an integer of the counter's width.
    pub fn build_value(&self, builder: &mut Builder, count: Value) -> Value {
        let distance = if self.step == 1 { count } else { builder.binary_imm(Op::Mul, count, self.step) };
        build_sum(builder, self.start, distance)
    }
}

/// An integer or a pointer, plus an integer.
pub fn build_sum(builder: &mut Builder, base: Value, amount: Value) -> Value {
    if builder.m.is_zero(amount) {
        base
    } else if builder.ty(base).is_pointer() {
        builder.gep(Flags::empty(), Type::I8, base, amount)
    } else if builder.m.is_zero(base) {
        amount
    } else {
        builder.binary(Op::Add, base, amount)
    }
}

/// What each iteration adds to an integer or a pointer, if that is a constant. It wraps at the width of the type.
pub fn stride(m: &Module, f: &Function, shape: &Shape, value: Value) -> Option<i64> {
    /// The most operations between a value and the counters that it follows.
    const MAX_DEPTH: u32 = 5;
    stride_within(m, f, shape, value, MAX_DEPTH)
}

fn stride_within(m: &Module, f: &Function, shape: &Shape, value: Value, depth: u32) -> Option<i64> {
    let Some(inst) = value.inst().filter(|_| !shape.is_invariant(f, value)) else { return Some(0) };
    let of = |operand: Value| stride_within(m, f, shape, operand, depth.checked_sub(1)?);
    let operand = |index| of(f.arg(inst, index));
    match f[inst].op {
        Op::Phi => Counter::of(m, f, shape, value).map(|counter| counter.step),
        Op::Add => operand(0)?.checked_add(operand(1)?),
        Op::Or if f[inst].flags.contains(Flags::DISJOINT) => operand(0)?.checked_add(operand(1)?),
        Op::Sub => operand(0)?.checked_sub(operand(1)?),
        Op::Mul => m.as_signed(f.arg(inst, 1))?.checked_mul(operand(0)?),
        Op::Shl => (1i64 << m.as_int(f.arg(inst, 1)).filter(|&amount| amount < 32)?).checked_mul(operand(0)?),
        Op::Gep if f[inst].ty == Type::PTR => f.gep_steps(m, inst).try_fold(operand(0)?, |sum, step| match step {
            GepStep::Scaled { index, stride } if f.ty(m, index) == m.types.index_type(Type::PTR) => {
                sum.checked_add(of(index)?.checked_mul(stride as i64)?)
            }
            GepStep::Scaled { index, .. } => shape.is_invariant(f, index).then_some(sum),
            GepStep::Offset(_) => Some(sum),
        }),
        _ => None,
    }
}

/// What a value that has a [stride] is on the first iteration. It is not poison even if the value is never used then.
pub fn build_first_value(builder: &mut Builder, shape: &Shape, value: Value) -> Value {
    let Some(inst) = value.inst().filter(|_| !shape.is_invariant(builder.f, value)) else { return value };
    let data = builder.f[inst];
    if data.op == Op::Phi {
        return builder.f.phi_value(inst, shape.preheader);
    }
    let mut operands: smallvec::SmallVec<[Value; 4]> = builder.f.args(inst).collect();
    operands.iter_mut().for_each(|operand| *operand = build_first_value(builder, shape, *operand));
    let mut data = data.with_flags(Flags::empty()).with_attachments(Attachments::NONE);
    if data.op == Op::Or {
        data.op = Op::Add;
    }
    eval::fold(builder.m, &data, &operands).unwrap_or_else(|| builder.insert(data, &operands).into())
}

/// A branch that every iteration passes before it goes round, and that compares a counter with an invariant.
#[derive(Clone, Copy)]
pub struct ExitTest {
    pub block: Block,
    pub stay: Block,
    pub exit: Block,
    pub compare: Inst,
    pub counter: Counter,
    /// Whether the counter is tested after its step.
    pub tests_next: bool,
    /// With the counter on the left.
    pub stays_while: IntPredicate,
    pub limit: Value,
}

impl ExitTest {
    pub fn all<'a>(m: &'a Module, f: &'a Function, flow: Flow<'a>, shape: &'a Shape) -> impl Iterator<Item = ExitTest> {
        shape.spine(flow).filter_map(move |block| ExitTest::of(m, f, shape, block))
    }

    /// `block` dominates the latch.
    pub fn of(m: &Module, f: &Function, shape: &Shape, block: Block) -> Option<ExitTest> {
        let (stay, exit) = shape.exiting_branch(f, block)?;
        let compare = f.arg(f.terminator(block), 0).inst()?;
        let Op::ICmp(predicate) = f[compare].op else { return None };
        let predicate = if f.successors(block)[0] == stay { predicate } else { predicate.negated() };
        let [left, right] = f.first_args(compare);
        let (tested, limit, stays_while) =
            if shape.is_invariant(f, right) { (left, right, predicate) } else { (right, left, predicate.swapped()) };
        let counter = Counter::of(m, f, shape, Displacement::of(m, f, tested).base)?;
        let tests_next = tested == counter.next.into();
        let is_usable = shape.is_invariant(f, limit) && !m.is_undefined(limit);
        (is_usable && (tests_next || tested == counter.phi.into())).then_some(ExitTest {
            block,
            stay,
            exit,
            compare,
            counter,
            tests_next,
            stays_while,
            limit,
        })
    }

    /// What is added to the phi before it is tested.
    fn lead(&self) -> i64 {
        if self.tests_next { self.counter.step } else { 0 }
    }

    /// How many times the test passes before it fails, if that is a constant and at most `limit`.
    pub fn constant_passes(&self, m: &Module, f: &Function, limit: u64) -> Option<u64> {
        let (start, end) = (Displacement::of(m, f, self.counter.start), Displacement::of(m, f, self.limit));
        if start.base != end.base || m.is_undefined(start.base) {
            return None;
        }
        let (bits, mut predicate) = (self.counter.bits, self.stays_while);
        if !m.is_zero(start.base) && !predicate.is_equality() {
            // Offsets from an unknown base are in the order of their sums only if no sum wraps.
            let small = |offset: i64| offset.unsigned_abs() < 1 << (bits / 2) >> 2;
            let exact = start.no_wrap & end.no_wrap & self.counter.no_wrap;
            let largest = self.counter.step.checked_mul(limit as i64 + 1)?;
            if !exact.contains(Sign::of(predicate).flag())
                || ![start.offset, end.offset, largest].into_iter().all(small)
            {
                return None;
            }
            predicate = predicate.signed();
        }
        let first = start.offset.wrapping_add(self.lead());
        (0..=limit).find(|&passes| {
            let value = first.wrapping_add(self.counter.step.wrapping_mul(passes as i64));
            !eval::word::compare(predicate, bits, value as u64 & low_mask(bits), end.offset as u64 & low_mask(bits))
        })
    }

    /// The test that is the only edge out of a loop, if its passes can be [counted](Self::build_passes). The count
    /// relies on the counter's not wrapping before the test fails, so the loop must have no implicit exit either.
    pub fn only(m: &Module, f: &Function, flow: Flow, shape: &Shape) -> Option<ExitTest> {
        let mut exits = shape.exits(f);
        let (Some((block, _)), None) = (exits.next(), exits.next()) else { return None };
        let is_always_passed = flow.dominators.dominates(block, shape.latch?);
        ExitTest::of(m, f, shape, block).filter(|test| is_always_passed && test.is_countable())
    }

    fn is_countable(&self) -> bool {
        let Counter { step, no_wrap, .. } = self.counter;
        match split_ordering(self.stays_while) {
            None => self.stays_while == IntPredicate::Ne && (step.abs() == 1 || !no_wrap.is_empty()),
            Some((direction, gap)) => {
                direction == self.counter.direction()
                    && (no_wrap.contains(Sign::of(self.stays_while).flag()) || (gap == 1 && step.abs() == 1))
            }
        }
    }

    /// Whether the first value tested is known not to be past the limit. The prover is at the preheader.
    fn starts_in_range(&self, prover: &Prover) -> bool {
        let Some((direction, gap)) = split_ordering(self.stays_while) else { return true };
        let sign = Sign::of(self.stays_while);
        let first = prover.number(self.counter.start, sign).plus(self.lead().into());
        // A strict test with a step of one that starts at its limit passes no times, as the plain formula says.
        let slack = if self.counter.step.abs() == 1 { 0 } else { gap };
        prover.stays_within(first.plus(slack * direction as i128), direction, prover.number(self.limit, sign))
    }

    /// How many times the [only](Self::only) test passes, as an integer of the counter's width in the preheader.
    pub fn build_passes(&self, m: &Module, f: &mut Function, flow: Flow, shape: &Shape) -> Value {
        let starts_in_range = self.starts_in_range(&Prover::at(m, f, flow, &Ranges::default(), shape.preheader));
        let builder = &mut shape.before(m, f);
        let Counter { start, step, bits, .. } = self.counter;
        let ty = Type::int(bits);
        let first = build_sum(builder, start, m.signed_int(ty, self.lead()));
        let [from, to] = [first, self.limit].map(|value| builder.cast(Op::PtrToInt, value, ty));
        let (low, high) = if step > 0 { (from, to) } else { (to, from) };
        let distance = builder.binary(Op::Sub, high, low);
        let divide = |builder: &mut Builder, value| match step.abs() {
            1 => value,
            size => builder.binary_imm(Op::UDiv, value, size),
        };
        let passes = match split_ordering(self.stays_while) {
            None => return divide(builder, distance),
            Some((_, 1)) if step.abs() == 1 => distance,
            Some((_, gap)) => {
                let span = if gap == 1 { builder.binary_imm(Op::Add, distance, -1) } else { distance };
                let steps = divide(builder, span);
                builder.binary_imm(Op::Add, steps, 1)
            }
        };
        if starts_in_range {
            return passes;
        }
        let passes_once = builder.icmp(self.stays_while, first, self.limit);
        builder.select(passes_once, passes, m.zero(ty))
    }

    /// What the counter never passes ahead, and whether it is sure not to wrap. The prover is at the preheader.
    fn bound(&self, prover: &Prover, sign: Sign) -> (Option<Number>, bool) {
        let (counter, direction) = (&self.counter, self.counter.direction());
        let gap = match split_ordering(self.stays_while) {
            Some((towards, gap)) if towards == direction && Sign::of(self.stays_while) == sign => gap,
            None if self.stays_while == IntPredicate::Ne && counter.step.abs() == 1 => 1,
            _ => return (None, false),
        };
        let last_to_pass = prover.number(self.limit, sign).plus(-gap * direction as i128);
        let bound = last_to_pass.plus((counter.step - self.lead()).into());
        if !prover.stays_within(prover.number(counter.start, sign), direction, bound) {
            return (None, false);
        }
        let extreme = Number::constant(sign.extreme(counter.bits, direction));
        (Some(bound), prover.stays_within(last_to_pass.plus(counter.step.into()), direction, extreme))
    }
}

/// Adds the ranges of a loop's counters to those of the loops around it.
pub fn find_ranges(m: &Module, f: &Function, flow: Flow, shape: &Shape, counters: &[Counter], ranges: &mut Ranges) {
    let prover = Prover::at(m, f, flow, ranges, shape.preheader);
    let tests: smallvec::SmallVec<[ExitTest; 2]> = ExitTest::all(m, f, flow, shape).take(4).collect();
    let mut found = smallvec::SmallVec::<[_; 8]>::new();
    for counter in counters {
        for sign in Sign::BOTH {
            let mut is_monotonic = counter.no_wrap.contains(sign.flag());
            // The latch's test comes first, and is the one that others are most often implied by.
            for test in tests.iter().filter(|test| test.counter.phi == counter.phi) {
                let (bound, never_wraps) = test.bound(&prover, sign);
                is_monotonic |= never_wraps;
                found.extend(bound.map(|bound| (counter.phi, sign, counter.direction(), bound)));
            }
            if is_monotonic {
                found.push((counter.phi, sign, counter.direction().reversed(), prover.number(counter.start, sign)));
            }
        }
    }
    drop(prover);
    found.into_iter().for_each(|(phi, sign, direction, bound)| ranges.set(phi, sign, direction, bound));
}
