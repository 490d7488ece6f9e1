//! `float` and `double`, in XMM registers. Operations on `x86_fp80` are passed on to the x87.

use super::*;

/// The first operation for `float`, and the second for `double`.
fn by_type(ty: Type, single: X86, double: X86) -> X86 {
    if ty == Type::FLOAT { single } else { double }
}

/// An operand that may be in memory, as a constant is.
fn source(s: &mut Selector, value: Value) -> Operand {
    if value.is_constant() && !s.m.is_zero(value) && !s.optimize {
        return constant::pooled(s, value).into();
    }
    memory::source(s, value)
}

pub fn arithmetic(s: &mut Selector, inst: Inst) {
    let InstData { op, ty, .. } = s.f[inst];
    let (single, double, extended) = match op {
        Op::FAdd => (X86::Addss, X86::Addsd, X86::Faddp),
        Op::FSub => (X86::Subss, X86::Subsd, X86::Fsubp),
        Op::FMul => (X86::Mulss, X86::Mulsd, X86::Fmulp),
        _ => (X86::Divss, X86::Divsd, X86::Fdivp),
    };
    if ty == Type::X86_FP80 {
        return x87::operation(s, inst, extended);
    }
    let [a, b] = integer::ordered_operands(s, inst);
    let (a, b) = (s.reg(a), source(s, b));
    let result = s.sse(by_type(ty, single, double), s.class(ty), a, b);
    s.define(inst, result);
}

pub fn square_root(s: &mut Selector, inst: Inst) {
    let ty = s.f[inst].ty;
    if ty == Type::X86_FP80 {
        return x87::operation(s, inst, X86::Fsqrt);
    }
    let operand = s.reg(s.f.arg(inst, 0));
    let result = s.sse(by_type(ty, X86::Sqrtss, X86::Sqrtsd), s.class(ty), Reg::NONE, operand);
    s.define(inst, result);
}

/// `fneg` or `fabs`.
pub fn change_sign(s: &mut Selector, inst: Inst) {
    let (ty, negates) = (s.f[inst].ty, s.f[inst].op == Op::FNeg);
    if ty == Type::X86_FP80 {
        return x87::operation(s, inst, if negates { X86::Fchs } else { X86::Fabs });
    }
    let sign = 1 << (s.m.types.bits(ty) - 1);
    let mask = s.m.float(Type::vector(ty, 128 / s.m.types.bits(ty)), if negates { sign } else { sign - 1 });
    let (operand, mask) = (s.reg(s.f.arg(inst, 0)), constant::pooled(s, mask));
    let result = s.sse(if negates { X86::Xorps } else { X86::Andps }, s.class(ty), operand, mask);
    s.define(inst, result);
}

pub fn convert(s: &mut Selector, inst: Inst) {
    let (value, to) = (s.f.arg(inst, 0), s.f[inst].ty);
    let from = s.ty(value);
    if from == Type::X86_FP80 || to == Type::X86_FP80 {
        x87::push(s, value);
        let home = x87::pop(s, to);
        return s.set_home(inst, home);
    }
    let (op, size) = match s.f[inst].op {
        Op::SiToFp => (by_type(to, X86::Cvtsi2ss, X86::Cvtsi2sd), s.size(from)),
        Op::FpToSi => (by_type(from, X86::Cvttss2si, X86::Cvttsd2si), s.size(to)),
        _ => (by_type(from, X86::Cvtss2sd, X86::Cvtsd2ss), Size::B32),
    };
    let (operand, result) = (s.reg(value), s.out.new_reg(s.class(to)));
    s.emit(x86::Inst::unary(op, size, result, operand));
    s.define(inst, result);
}

/// Sets the flags. An unordered result sets zero, parity and carry together, so "less" is tested as a swapped "above".
pub fn compare(s: &mut Selector, predicate: FloatPredicate, a: Value, b: Value, folds: bool) -> Cond {
    use FloatPredicate::*;
    let cond = match predicate {
        Olt | Ole | Ugt | Uge => return compare(s, predicate.swapped(), b, a, folds),
        Ogt => Cond::Above,
        Oge => Cond::AboveOrEqual,
        Ult => Cond::Below,
        Ule => Cond::BelowOrEqual,
        Oeq => Cond::EqualAndNoParity,
        Une => Cond::NotEqualOrParity,
        One => Cond::NotEqual,
        Ueq => Cond::Equal,
        Ord => Cond::NoParity,
        Uno => Cond::Parity,
        False | True => {
            let zero = s.number(Size::B32, 0);
            s.emit(x86::Inst::compare(X86::Test, Size::B32, zero, zero));
            return if predicate == True { Cond::Equal } else { Cond::NotEqual };
        }
    };
    let ty = s.ty(a);
    if ty == Type::X86_FP80 {
        x87::compare(s, a, b);
    } else {
        let (a, b) = (s.reg(a), if folds { source(s, b) } else { s.reg(b).into() });
        compare::emit(s, x86::Inst::compare(by_type(ty, X86::Ucomiss, X86::Ucomisd), Size::B32, a, b));
    }
    cond
}

/// A `select` that is the machine's minimum or maximum, which give their second operand unless the first wins.
pub fn extremum(s: &mut Selector, condition: Value, yes: Value, no: Value) -> Option<Reg> {
    let (comparison, ty) = (condition.inst()?, s.ty(yes));
    let (Op::FCmp(predicate), Type::FLOAT | Type::DOUBLE) = (s.f[comparison].op, ty) else { return None };
    let predicate = match s.f.first_args(comparison) {
        operands if operands == [yes, no] => predicate,
        operands if operands == [no, yes] => predicate.swapped(),
        _ => return None,
    };
    let (is_minimum, first, second) = match predicate {
        FloatPredicate::Olt => (true, yes, no),
        FloatPredicate::Ogt => (false, yes, no),
        FloatPredicate::Ule => (true, no, yes),
        FloatPredicate::Uge => (false, no, yes),
        _ => return None,
    };
    let op = if is_minimum { by_type(ty, X86::Minss, X86::Minsd) } else { by_type(ty, X86::Maxss, X86::Maxsd) };
    let (first, second) = (s.reg(first), s.reg(second));
    Some(s.sse(op, s.class(ty), first, second))
}
