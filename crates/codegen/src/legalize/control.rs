//! Phis and switches, and the operations that need blocks of their own.

use landfall_ir::*;
use rustc_hash::FxHashSet;
use smallvec::{SmallVec, smallvec};

use super::integer::negate_if;
use super::legal::Form;
use super::rewriter::{Operation, Rewriter, Values};
use super::{atomic, calls, constants, intrinsics, split, vector};

/// Gives each part a phi. What an entry needs is computed at the end of its predecessor.
pub fn phi(r: &mut Rewriter, phi: Inst) -> Result<()> {
    let ty = r.f[phi].ty;
    let types = r.part_types(ty);
    let mut blocks: SmallVec<[Block; 4]> = SmallVec::new();
    let mut columns: SmallVec<[Values; 2]> = smallvec![Values::new(); types.len()];
    for entry in 0..r.f[phi].operand_count() {
        let (block, value) = (r.f.phi_blocks(phi)[entry], r.f.arg(phi, entry));
        if std::mem::replace(&mut r.tables.last_phi[block], phi.into()) == phi.into() {
            continue;
        }
        let terminator = r.f.terminator(block);
        r.move_before(terminator);
        if value == terminator.into() && r.rules.stays_tuple(r.f, value) {
            calls::move_to_normal_edge(r, block);
            let edge = r.block();
            r.tables.last_phi[edge] = phi.into();
        }
        let value = constants::expand(r, value);
        columns.iter_mut().zip(r.plain_parts(value)).for_each(|(column, part)| column.push(part));
        blocks.push(r.block());
        if r.f[terminator].op == Op::CatchSwitch && r.f.first_after_phis(block) != terminator {
            fail!(r.f.place(phi), "a phi that needs code on an edge from a `catchswitch` is not supported");
        }
    }
    let block = r.f.block_of(phi);
    let parts: Values =
        types.iter().zip(&columns).map(|(&ty, all)| r.f.add_phi(block, ty, &blocks, all).into()).collect();
    let whole = r.join(ty, &parts);
    r.finish(phi, whole);
    Ok(())
}

pub fn switch(r: &mut Rewriter, Operation { inst, data, args, .. }: &Operation) {
    let mut operands = args.clone();
    loop {
        let ty = r.ty(operands[0]);
        match r.rules.form(ty) {
            Form::Split(_) => operands = switch_on_words(r, &operands),
            Form::Legal if ty != Type::I1 => return r.f.rewrite(*inst, *data, &operands),
            Form::Legal => operands.iter_mut().for_each(|value| *value = r.resize_unsigned(*value, Type::I32)),
            _ => operands.iter_mut().for_each(|value| *value = r.part(*value)),
        }
    }
}

/// The value and the cases of a switch on one word that does what a switch on several does.
fn switch_on_words(r: &mut Rewriter, operands: &[Value]) -> Values {
    let (m, word, value) = (r.m, r.rules.word, operands[0]);
    let cases: SmallVec<[Values; 4]> = operands[1..].iter().map(|&case| r.parts(case)).collect();
    let mut lows: Values = cases.iter().map(|words| words[0]).collect();
    let selector = if cases.iter().all(|words| words[1..].iter().all(|&word| m.is_zero(word))) {
        let taken: FxHashSet<Value> = lows.iter().copied().collect();
        let no_case = (0..).map(|number| m.int(word, number)).find(|number| !taken.contains(number));
        let low = r.resize_unsigned(value, word);
        let extended = r.resize_unsigned(low, r.ty(value));
        let fits = r.icmp(IntPredicate::Eq, extended, value);
        r.select(fits, low, no_case.expect("some number is not a case"))
    } else {
        lows = (1..operands.len()).map(|index| m.int(word, index as u64)).collect();
        operands[1..].iter().zip(&lows).fold(m.zero(word), |otherwise, (&case, &index)| {
            let matches = r.icmp(IntPredicate::Eq, value, case);
            r.select(matches, index, otherwise)
        })
    };
    lows.insert(0, selector);
    lows
}

pub fn needs_blocks(r: &Rewriter, operation: &Operation) -> bool {
    use Intrinsic::*;
    match operation.op {
        Op::AtomicRmw(op) => atomic::needs_loop(r, op, operation),
        Op::Intrinsic(Guard | MaskedLoad | MaskedStore | MaskedGather | MaskedScatter) => true,
        op => split::needs_loop(r, op, operation.ty),
    }
}

/// Lowers an operation that [needs blocks](needs_blocks).
pub fn lower(r: &mut Rewriter, operation: &Operation) -> Value {
    let args = &operation.args[..];
    match operation.op {
        Op::AtomicRmw(op) => atomic::update_in_loop(r, op, operation),
        Op::Intrinsic(Intrinsic::Guard) => {
            let (head, tail) = split_here(r);
            let failed = r.f.add_block();
            r.at = Position::End(head);
            let branch = r.branch(args[0], tail, failed);
            r.f[branch].flags = Flags::LIKELY;
            r.at = Position::End(failed);
            intrinsics::deoptimize(r, operation, 1);
            r.terminate(Op::Unreachable, &[], &[]);
            Value::NONE
        }
        Op::Intrinsic(intrinsic) => vector::masked_access(r, intrinsic, operation),
        Op::Mul => multiply_by_bits(r, args[0], args[1]),
        op => divide_by_bits(r, op, args[0], args[1]),
    }
}

/// Puts the static allocas first, so that they stay in the entry when it is split.
pub fn gather_allocas(m: &Module, f: &mut Function) {
    let entry = f.entry();
    let first_other = f.insts(entry).find(|&inst| !f.is_static_alloca(m, inst));
    let first_other = first_other.expect("a block ends in a terminator");
    let mut next = f.next(first_other);
    while let Some(inst) = next {
        next = f.next(inst);
        if f.is_static_alloca(m, inst) {
            let (data, count, origin) = (f[inst], f.arg(inst, 0), f.origin(inst));
            let copy = f.insert(Position::Before(first_other), data, &[count], origin);
            f.replace(inst, copy.into());
        }
    }
}

/// Splits the block where the rewriter is. The first half is left without a terminator.
fn split_here(r: &mut Rewriter) -> (Block, Block) {
    let Position::Before(inst) = r.at else { unreachable!("a rule works before its instruction") };
    (r.block(), r.f.split_block(inst))
}

/// A loop. `step` returns the next state and whether it is the last, which is returned.
pub fn repeat<const N: usize>(
    r: &mut Rewriter,
    initial: [Value; N],
    step: impl FnOnce(&mut Rewriter, [Value; N]) -> ([Value; N], Value),
) -> [Value; N] {
    let (resume, origin, body) = (r.at, r.origin, r.f.add_block());
    let (head, tail) = split_here(r);
    r.f.append_jump(head, body, origin);
    let phis = initial.map(|value| {
        let ty = r.ty(value);
        r.f.add_phi(body, ty, &[head, body], &[value, value])
    });
    r.at = Position::End(body);
    let (next, done) = step(r, phis.map(Value::from));
    r.branch(done, tail, body);
    phis.iter().zip(next).for_each(|(&phi, value)| r.f.set_arg(phi, 1, value));
    r.at = resume;
    next
}

/// What `then` returns if the condition holds, and else `otherwise`. Both are `NONE` if there is no result.
pub fn only_if(
    r: &mut Rewriter,
    condition: Value,
    otherwise: Value,
    then: impl FnOnce(&mut Rewriter) -> Value,
) -> Value {
    match condition {
        Value::TRUE => return then(r),
        _ if condition == Value::FALSE || r.m.is_undefined(condition) => return otherwise,
        _ => {}
    }
    let (resume, body) = (r.at, r.f.add_block());
    let (head, tail) = split_here(r);
    r.at = Position::End(head);
    r.branch(condition, body, tail);
    r.at = Position::End(body);
    let result = then(r);
    r.jump(tail);
    r.at = resume;
    if otherwise == Value::NONE {
        return otherwise;
    }
    let ty = r.ty(result);
    r.f.add_phi(tail, ty, &[head, body], &[otherwise, result]).into()
}

fn multiply_by_bits(r: &mut Rewriter, a: Value, b: Value) -> Value {
    let zero = r.constant(a, 0);
    let [product, ..] = repeat(r, [zero, a, b], |r, [product, a, b]| {
        let is_odd = r.resize_unsigned(b, Type::I1);
        let term = r.select(is_odd, a, zero);
        let next = [r.binary(Op::Add, product, term), r.binary_imm(Op::Shl, a, 1), r.binary_imm(Op::LShr, b, 1)];
        (next, r.icmp(IntPredicate::Eq, next[2], zero))
    });
    product
}

/// Long division. The dividend is shifted out at the top as the quotient is shifted in at the bottom.
fn divide_by_bits(r: &mut Rewriter, op: Op, a: Value, b: Value) -> Value {
    let (ty, bits, zero, one) = (r.ty(a), r.bits(a), r.constant(a, 0), r.constant(a, 1));
    let [sign_a, sign_b] =
        [a, b].map(|value| if matches!(op, Op::SDiv | Op::SRem) { r.sign_fill(value) } else { zero });
    let (dividend, divisor) = (negate_if(r, a, sign_a), negate_if(r, b, sign_b));
    let initial = [dividend, zero, r.m.int(Type::I32, bits.into())];
    let [quotient, remainder, _] = repeat(r, initial, |r, [quotient, remainder, left]| {
        // The remainder has no more bits than have been shifted in, so this loses none.
        let remainder = r.intrinsic(Intrinsic::FShl, ty, &[remainder, quotient, one]);
        let fits = r.icmp(IntPredicate::Uge, remainder, divisor);
        let reduced = r.binary(Op::Sub, remainder, divisor);
        let (quotient, digit) = (r.binary_imm(Op::Shl, quotient, 1), r.resize_unsigned(fits, ty));
        let next =
            [r.binary(Op::Or, quotient, digit), r.select(fits, reduced, remainder), r.binary_imm(Op::Sub, left, 1)];
        (next, r.icmp_imm(IntPredicate::Eq, next[2], 0))
    });
    if matches!(op, Op::URem | Op::SRem) {
        return negate_if(r, remainder, sign_a);
    }
    let sign = r.binary(Op::Xor, sign_a, sign_b);
    negate_if(r, quotient, sign)
}
