//! Conditions: getting an `i1` into the flags, and out of them.

use super::*;

/// How many machine instructions are searched for flags that are still good.
const LOOK_BACK: usize = 12;

/// A comparison is repeated at each branch or `select` that uses it, unless its value has to be computed anyway.
#[inline]
pub fn define(s: &mut Selector, inst: Inst) {
    if s.optimize && s.tables.usage[inst].roles.contains(Roles::VALUE) && s.sole_use(inst.into()).is_none() {
        let result = boolean(s, inst);
        s.define(inst, result);
    } else {
        s.set_home(inst, Home::Comparison(inst));
    }
}

/// The value of a comparison.
pub fn boolean(s: &mut Selector, comparison: Inst) -> Reg {
    let cond = evaluate(s, comparison);
    set(s, cond)
}

/// An `i1` that says whether the flags meet a condition.
pub fn set(s: &mut Selector, cond: Cond) -> Reg {
    let (op, first, second) = match cond {
        Cond::EqualAndNoParity => (X86::And, Cond::Equal, Cond::NoParity),
        Cond::NotEqualOrParity => (X86::Or, Cond::NotEqual, Cond::Parity),
        _ => {
            let result = s.result(Size::B8);
            s.emit(x86::Inst::define(X86::Set, Size::B8, result).with_cond(cond));
            return result;
        }
    };
    let (first, second) = (set(s, first), set(s, second));
    s.binary(op, Size::B32, first, second)
}

/// The operand of a `not`, which is `xor` with true.
pub fn negation_of(s: &Selector, value: Value) -> Option<Value> {
    let inst = s.f.defined_by(value, Op::Xor)?;
    (s.f.arg(inst, 1) == Value::TRUE).then(|| s.f.arg(inst, 0))
}

/// Sets the flags from an `i1`, and returns the condition that holds if it is true.
#[inline]
pub fn condition(s: &mut Selector, value: Value) -> Cond {
    if let Home::Comparison(comparison) = s.home(value) {
        return evaluate(s, comparison);
    }
    if s.optimize {
        if let Some(inner) = negation_of(s, value).filter(|&inner| negation_of(s, inner).is_none()) {
            return condition(s, inner).negated();
        }
        if let Some(truncation) = s.sole_use(value).filter(|&inst| s.f[inst].op == Op::Trunc) {
            return test_mask(s, s.f.arg(truncation, 0), 1);
        }
    }
    let reg = s.reg(value);
    let origin = since_flags(s).0.iter().find(|inst| inst.op == X86::Set && inst.dst == reg);
    if let Some(set) = origin {
        return set.cond;
    }
    s.emit(x86::Inst::compare(X86::Test, Size::B8, reg, reg));
    Cond::NotEqual
}

/// Like [`condition`], but never one of the two conditions that only a branch takes.
pub fn simple_condition(s: &mut Selector, value: Value) -> Cond {
    match condition(s, value) {
        cond @ (Cond::EqualAndNoParity | Cond::NotEqualOrParity) => {
            let reg = set(s, cond);
            s.emit(x86::Inst::compare(X86::Test, Size::B8, reg, reg));
            Cond::NotEqual
        }
        cond => cond,
    }
}

/// The instructions since the flags were last written, and the one that wrote them, if those are few and in this block.
fn since_flags<'a>(s: &'a Selector) -> (&'a [x86::Inst], Option<&'a x86::Inst>) {
    let emitted = s.out.emitted();
    let recent = &emitted[emitted.len().saturating_sub(if s.optimize { LOOK_BACK } else { 0 })..];
    match recent.iter().rposition(|inst| inst.op.has(x86::Traits::WRITES_FLAGS)) {
        Some(writer) => (&recent[writer + 1..], Some(&recent[writer])),
        None => (recent, None),
    }
}

/// Emits a comparison, unless the flags still hold its result.
#[inline]
pub fn emit(s: &mut Selector, comparison: x86::Inst) {
    let is_same = |last: &x86::Inst| {
        let essence = |inst: &x86::Inst| (inst.op, inst.size, inst.form, inst.uses, inst.imm);
        essence(last) == essence(&comparison)
    };
    if !s.optimize || comparison.has_address() || !since_flags(s).1.is_some_and(is_same) {
        s.emit(comparison);
    }
}

#[inline]
fn evaluate(s: &mut Selector, comparison: Inst) -> Cond {
    let [a, b] = s.f.first_args(comparison);
    // A comparison with several uses is evaluated several times, so it must not take its operands' loads along.
    let folds = s.sole_use(comparison.into()).is_some();
    match s.f[comparison].op {
        Op::ICmp(predicate) if s.integer(a).is_some() => integers(s, predicate.swapped(), b, a, folds),
        Op::ICmp(predicate) => integers(s, predicate, a, b, folds),
        Op::FCmp(predicate) => float::compare(s, predicate, a, b, folds),
        op => unreachable!("{op:?} is not a comparison"),
    }
}

fn integers(s: &mut Selector, predicate: IntPredicate, a: Value, b: Value, folds: bool) -> Cond {
    use Cond::*;
    const CONDS: [Cond; 10] =
        [Equal, NotEqual, Below, AboveOrEqual, Above, BelowOrEqual, Less, GreaterOrEqual, Greater, LessOrEqual];
    let (cond, size) = (CONDS[predicate as usize], s.size(s.ty(a)));
    match (cond, s.integer(b)) {
        (Equal, Some(0)) => return test_nonzero(s, a, folds).negated(),
        (NotEqual, Some(0)) => return test_nonzero(s, a, folds),
        (Less, Some(0)) | (LessOrEqual, Some(-1)) => return test_value(s, a, folds, Sign, Less),
        (GreaterOrEqual, Some(0)) | (Greater, Some(-1)) => return test_value(s, a, folds, NoSign, GreaterOrEqual),
        // An immediate of 16 bits stalls the decoder.
        (_, Some(known)) if size == Size::B16 && i8::try_from(known).is_err() => {
            let extended = if predicate.is_signed() { cast::sign_extended } else { cast::zero_extended };
            let a = extended(s, a, Size::B32);
            let known = if predicate.is_signed() { known as i32 } else { i32::from(known as u16) };
            emit(s, x86::Inst::compare(X86::Cmp, Size::B32, a, known));
            return cond;
        }
        _ => {}
    }
    let comparison = if folds && let Some(address) = memory::folded(s, a) {
        x86::Inst::memory(X86::Cmp, size, address, s.operand(b))
    } else {
        let a = s.reg(a);
        x86::Inst::compare(X86::Cmp, size, a, if folds { memory::any_operand(s, b, size) } else { s.operand(b) })
    };
    emit(s, comparison);
    cond
}

/// Sets the zero and sign flags from a value. Returns `by_test`, or `by_cmp` if it compared memory with zero.
fn test_value(s: &mut Selector, value: Value, folds: bool, by_test: Cond, by_cmp: Cond) -> Cond {
    let size = s.size(s.ty(value));
    if folds && let Some(address) = memory::folded(s, value) {
        s.emit(x86::Inst::memory(X86::Cmp, size, address, 0));
        return by_cmp;
    }
    let reg = s.reg(value);
    let computed_it = |last: &x86::Inst| {
        use X86::*;
        last.dst == reg && last.size == size && matches!(last.op, Add | Sub | And | Or | Xor | Neg)
    };
    if !since_flags(s).1.is_some_and(computed_it) {
        emit(s, x86::Inst::compare(X86::Test, size, reg, reg));
    }
    by_test
}

fn test_nonzero(s: &mut Selector, value: Value, folds: bool) -> Cond {
    let Some([a, b]) = s.sole_use_of(value, Op::And).filter(|_| folds) else {
        return test_value(s, value, folds, Cond::NotEqual, Cond::NotEqual);
    };
    if let Some(mask) = s.m.as_int(b) {
        return test_mask(s, a, mask);
    }
    for (word, mask) in [(a, b), (b, a)] {
        if let Some([one, position]) = s.sole_use_of(mask, Op::Shl)
            && s.integer(one) == Some(1)
        {
            return test_bit(s, word, position);
        }
    }
    let size = s.size(s.ty(value));
    let (a, b) = if memory::foldable_load(s, a).is_some() { (b, a) } else { (a, b) };
    let (a, b) = (s.reg(a), memory::source(s, b));
    s.emit(x86::Inst::compare(X86::Test, size, a, b));
    Cond::NotEqual
}

/// Returns the condition that holds if `value & mask` is not zero.
fn test_mask(s: &mut Selector, value: Value, mask: u64) -> Cond {
    if mask == 1
        && let Some([word, position]) = s.sole_use_of(value, Op::LShr)
    {
        return test_bit(s, word, position);
    }
    let byte = mask.trailing_zeros() % 64 / 8;
    let is_one_byte = mask >> (8 * byte) <= 0xff;
    let size = if mask <= 0xff {
        Size::B8
    } else if mask >> 32 == 0 {
        Size::B32
    } else {
        Size::B64
    };
    if is_one_byte && let Some(address) = memory::folded(s, value) {
        s.emit(x86::Inst::memory(X86::Test, Size::B8, address.offset(byte as i32), (mask >> (8 * byte)) as i32));
        return Cond::NotEqual;
    }
    let reg = s.reg(value);
    if size == Size::B64 && mask.is_power_of_two() {
        s.emit(x86::Inst::compare(X86::Bt, size, reg, mask.ilog2() as i32));
        return Cond::Below;
    }
    let mask = s.number_operand(size, mask as i64);
    s.emit(x86::Inst::compare(X86::Test, size, reg, mask));
    Cond::NotEqual
}

fn test_bit(s: &mut Selector, word: Value, position: Value) -> Cond {
    let (size, word, position) = (s.full_size(s.ty(word)), s.reg(word), s.operand(position));
    s.emit(x86::Inst::compare(X86::Bt, size, word, position));
    Cond::Below
}
