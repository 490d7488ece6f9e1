//! Integers of several words: `i128` and wider, and `i64` on i686.

use landfall_ir::*;
use smallvec::smallvec;

use super::legal::Form;
use super::promote;
use super::rewriter::{Operation, Rewriter, Values};

/// A product of more words than this is computed by a loop, since its code would grow with their square.
const MAX_INLINE_PRODUCT: u32 = 16;

pub fn lower(r: &mut Rewriter, operation: &Operation) -> Value {
    use Op::*;
    let Operation { op, ty, ref args, .. } = *operation;
    let word_bytes = u64::from(r.rules.word_bits / 8);
    let words: Values = match op {
        Load => {
            let offsets = (0..r.m.types.store_size(ty)).step_by(word_bytes as usize);
            offsets.map(|offset| r.load_piece(operation, offset, r.rules.word)).collect()
        }
        Store => {
            for (index, word) in (0..).zip(r.parts(args[1])) {
                r.store_piece(operation, index * word_bytes, word);
            }
            return Value::NONE;
        }
        Trunc | ZExt | SExt => return resize(r, operation),
        ICmp(predicate) => return compare(r, predicate, args[0], args[1]),
        UDiv | SDiv | URem | SRem => return divide(r, op, args[0], args[1]),
        _ => {
            let (a, b) = (r.parts(args[0]), r.parts(args[1]));
            match op {
                Add | Sub => add_or_subtract(r, op, &a, &b),
                Mul => multiply(r, &a, &b),
                Shl | LShr | AShr => shift(r, op, a, b[0]),
                _ => a.iter().zip(b).map(|(&a, b)| r.binary(op, a, b)).collect(),
            }
        }
    };
    r.join(ty, &words)
}

/// Whether the operation is neither inline nor in the runtime library.
pub fn needs_loop(r: &Rewriter, op: Op, ty: Type) -> bool {
    match (op, r.rules.form(ty)) {
        (Op::Mul, Form::Split(words)) => words > MAX_INLINE_PRODUCT,
        (Op::UDiv | Op::SDiv | Op::URem | Op::SRem, Form::Split(_)) => ty != Type::I64 && runtime_mode(r, ty).is_none(),
        _ => false,
    }
}

/// What the names of libgcc's functions call an integer type, if it has functions for it.
pub fn runtime_mode(r: &Rewriter, ty: Type) -> Option<&'static str> {
    match ty {
        _ if r.m.target.os == Os::Windows => None,
        Type::I32 => Some("si"),
        Type::I64 => Some("di"),
        Type::I128 if r.rules.word == Type::I64 => Some("ti"),
        _ => None,
    }
}

fn resize(r: &mut Rewriter, operation: &Operation) -> Value {
    let (value, ty, signed) = (operation.args[0], operation.ty, operation.op == Op::SExt);
    let (word, from) = (r.rules.word, r.rules.form(r.ty(value)));
    let mut words: Values = match (from, r.rules.form(ty)) {
        (Form::Promoted(_), _) | (_, Form::Promoted(_)) => return promote::lower(r, operation),
        (Form::Split(_), _) => r.parts(value),
        _ => smallvec![r.resize_as(signed, value, word)],
    };
    let Form::Split(count) = r.rules.form(ty) else { return r.resize_unsigned(words[0], ty) };
    let fill = if signed { r.sign_fill(words[words.len() - 1]) } else { r.m.zero(word) };
    words.resize(count as usize, fill);
    r.join(ty, &words)
}

fn compare(r: &mut Rewriter, predicate: IntPredicate, a: Value, b: Value) -> Value {
    use IntPredicate::*;
    let (a, b) = (r.parts(a), r.parts(b));
    let (zero, top) = (r.constant(a[0], 0), a.len() - 1);
    if predicate.is_equality() {
        let differences = a.iter().zip(b).fold(zero, |differences, (&a, b)| {
            let difference = r.binary(Op::Xor, a, b);
            r.binary(Op::Or, differences, difference)
        });
        return r.icmp(predicate, differences, zero);
    }
    // Against a bound whose low words are the least or the greatest, only the top word matters.
    let bound = r.constant(zero, if matches!(predicate.unsigned(), Ult | Uge) { 0 } else { -1 });
    if b[..top].iter().all(|&word| word == bound) {
        return r.icmp(predicate, a[top], b[top]);
    }
    let (a, b) = if matches!(predicate.unsigned(), Ugt | Ule) { (b, a) } else { (a, b) };
    let (mut low_a, mut low_b) = (a[0], b[0]);
    for index in 1..top {
        let less = r.intrinsic(Intrinsic::WideULess, Type::I1, &[low_a, a[index], low_b, b[index]]);
        (low_a, low_b) = (zero, r.resize_unsigned(less, r.rules.word));
    }
    let intrinsic = if predicate.is_signed() { Intrinsic::WideSLess } else { Intrinsic::WideULess };
    let less = r.intrinsic(intrinsic, Type::I1, &[low_a, a[top], low_b, b[top]]);
    if matches!(predicate.unsigned(), Ult | Ugt) { less } else { r.not(less) }
}

/// `[low, high] + addend`.
fn accumulate(r: &mut Rewriter, [low, high]: [Value; 2], addend: Value) -> [Value; 2] {
    let zero = r.constant(low, 0);
    match (low, high) {
        _ if addend == zero => [low, high],
        _ if low == zero => [addend, high],
        _ => r.wide(Intrinsic::WideAdd, &[low, high, addend, zero]),
    }
}

fn add_or_subtract(r: &mut Rewriter, op: Op, a: &[Value], b: &[Value]) -> Values {
    let intrinsic = if op == Op::Add { Intrinsic::WideAdd } else { Intrinsic::WideSub };
    let (zero, last_pair) = (r.constant(a[0], 0), a.len() - 2);
    // The carry is one or, for a borrow, minus one: either way it is added, with its sign.
    let mut carry = [zero; 2];
    let mut words = Values::new();
    for index in 0..=last_pair {
        let [high_a, high_b] = if index == last_pair { [a[index + 1], b[index + 1]] } else { [zero; 2] };
        let [mut low, mut high] = r.wide(intrinsic, &[a[index], high_a, b[index], high_b]);
        if index > 0 {
            [low, high] = r.wide(Intrinsic::WideAdd, &[low, high, carry[0], carry[1]]);
        }
        words.push(low);
        carry = [high, if op == Op::Add { zero } else { high }];
    }
    words.push(carry[0]);
    words
}

fn is_sign_extended(r: &Rewriter, words: &[Value]) -> bool {
    let &[low, high] = words else { return false };
    if let (Some(low), Some(high)) = (r.m.as_signed(low), r.m.as_signed(high)) {
        return high == low >> 63;
    }
    let top_bit = r.constant(low, i64::from(r.rules.word_bits) - 1);
    r.f.defined_by(high, Op::AShr).is_some_and(|shift| r.f.first_args(shift) == [low, top_bit])
}

fn multiply(r: &mut Rewriter, a: &[Value], b: &[Value]) -> Values {
    if is_sign_extended(r, a) && is_sign_extended(r, b) {
        return r.wide(Intrinsic::WideSMul, &[a[0], b[0]]).into_iter().collect();
    }
    let (zero, top) = (r.constant(a[0], 0), a.len() - 1);
    let mut product: Values = smallvec![zero; a.len()];
    for (row, &a) in a.iter().enumerate().filter(|&(_, &a)| a != zero) {
        let mut carry = zero;
        for (column, &b) in (row..top).zip(b) {
            let term = if b == zero { [zero; 2] } else { r.wide(Intrinsic::WideUMul, &[a, b]) };
            let term = accumulate(r, term, product[column]);
            [product[column], carry] = accumulate(r, term, carry);
        }
        let term = r.binary(Op::Mul, a, b[top - row]);
        let term = r.binary(Op::Add, term, carry);
        product[top] = r.binary(Op::Add, product[top], term);
    }
    product
}

fn divide(r: &mut Rewriter, op: Op, a: Value, b: Value) -> Value {
    let ty = r.ty(a);
    let (words_a, words_b) = (r.parts(a), r.parts(b));
    if r.m.is_zero(words_a[1]) && r.m.is_zero(words_b[1]) {
        let unsigned = if matches!(op, Op::UDiv | Op::SDiv) { Op::UDiv } else { Op::URem };
        let low = r.binary(unsigned, words_a[0], words_b[0]);
        return r.join(ty, &[low, words_a[1]]);
    }
    let (gnu, microsoft) = match op {
        Op::UDiv => ("udiv", "aulldiv"),
        Op::SDiv => ("div", "alldiv"),
        Op::URem => ("umod", "aullrem"),
        _ => ("mod", "allrem"),
    };
    if let Some(mode) = runtime_mode(r, ty) {
        return r.call_runtime(&format!("__{gnu}{mode}3"), ty, &[a, b]);
    }
    // These pop their arguments, though their names are not decorated to say so.
    let m = r.m;
    let signature =
        SignatureData { conv: CallConv::STDCALL, ..SignatureData::new(m.types.function(ty, &[ty; 2], false)) };
    r.call(m.signature(&signature), m.symbol(&format!("_{microsoft}")), &[a, b]).into()
}

/// Shifts by part of a word, and then by whole words: all at once if the amount is known, or else by each of its bits.
fn shift(r: &mut Rewriter, op: Op, mut words: Values, amount: Value) -> Values {
    let (word, word_bits, count) = (r.rules.word, u64::from(r.rules.word_bits), words.len());
    let zero = r.m.zero(word);
    let fill = if op == Op::AShr { r.sign_fill(words[count - 1]) } else { zero };
    // From here on, bits move towards the first word.
    if op == Op::Shl {
        words.reverse();
    }
    let known = r.m.as_int(amount);
    let skipped = known.map_or(0, |amount| (amount / word_bits).min(count as u64) as usize);
    let within = match known {
        Some(amount) => r.m.int(word, amount % word_bits),
        None => r.binary_imm(Op::And, amount, word_bits as i64 - 1),
    };
    let mut shifted: Values = smallvec![fill; count];
    for index in skipped..count {
        let own = words[index];
        shifted[index - skipped] = match words.get(index + 1) {
            None => r.binary(op, own, within),
            Some(_) if within == zero => own,
            Some(&next) if next == zero => r.binary(if op == Op::Shl { op } else { Op::LShr }, own, within),
            Some(&next) if op == Op::Shl => r.intrinsic(Intrinsic::FShl, word, &[own, next, within]),
            Some(&next) => r.intrinsic(Intrinsic::FShr, word, &[next, own, within]),
        };
    }
    for step in (0..).map(|bit| 1 << bit).take_while(|&step| known.is_none() && step < count) {
        let bit = r.binary_imm(Op::And, amount, step as i64 * word_bits as i64);
        let moves = r.icmp(IntPredicate::Ne, bit, zero);
        for index in 0..count {
            shifted[index] = r.select(moves, shifted.get(index + step).copied().unwrap_or(fill), shifted[index]);
        }
    }
    if op == Op::Shl {
        shifted.reverse();
    }
    shifted
}
