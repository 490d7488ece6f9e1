//! Floating point that the machine lacks: `half` and `bfloat` compute in `float`, and `fp128` in the runtime library.

use landfall_ir::*;

use super::constants::single_bit;
use super::legal::Form;
use super::math;
use super::rewriter::{Operation, Rewriter};

/// The layout of a floating-point type.
#[derive(Clone, Copy)]
pub struct Format {
    pub bits: u32,
    /// The bits of the significand, with its leading one.
    pub precision: u32,
    /// Where the exponent begins. `x86_fp80` stores the leading one, and the others do not.
    pub exponent_shift: u32,
    pub bias: u32,
    /// What the names of libgcc's functions call it.
    pub mode: &'static str,
}

impl Format {
    pub fn of(ty: Type) -> Format {
        let (bits, precision, mode) = match ty.scalar() {
            Type::HALF => (16, 11, "hf"),
            Type::BFLOAT => (16, 8, "bf"),
            Type::FLOAT => (32, 24, "sf"),
            Type::DOUBLE => (64, 53, "df"),
            Type::X86_FP80 => (80, 64, "xf"),
            _ => (128, 113, "tf"),
        };
        let exponent_shift = if bits == 80 { precision } else { precision - 1 };
        Format { bits, precision, exponent_shift, bias: (1 << (bits - exponent_shift - 2)) - 1, mode }
    }

    /// The bits of two to this power; of infinity if that is too large.
    pub fn power_of_two(self, exponent: i64) -> u128 {
        let biased = (exponent + i64::from(self.bias)).min(2 * i64::from(self.bias) + 1) as u128;
        biased << self.exponent_shift | u128::from(self.bits == 80) << 63
    }

    pub fn infinity(self) -> u128 {
        self.power_of_two(i64::from(self.bias) + 1)
    }

    pub fn sign(self) -> u128 {
        1 << (self.bits - 1)
    }
}

pub fn lower(r: &mut Rewriter, operation: &Operation) -> Value {
    let Operation { op, ty, ref args, .. } = *operation;
    match op {
        Op::Load => {
            let bits = r.load_piece(operation, 0, Type::I16);
            r.join(ty, &[bits])
        }
        Op::Store => {
            let bits = r.part(args[1]);
            r.store_piece(operation, 0, bits);
            Value::NONE
        }
        Op::Bitcast => bitcast(r, args[0], ty),
        Op::FpExt | Op::FpTrunc => resize(r, op, args[0], ty),
        Op::FNeg => {
            let bits = r.as_integer(args[0]);
            let flipped = r.binary(Op::Xor, bits, single_bit(r.m, r.ty(bits), r.bits(bits) - 1));
            r.bitcast(flipped, ty)
        }
        _ if r.rules.form(r.ty(args[0])) == Form::Half => in_wider_type(r, operation, Type::FLOAT),
        Op::FRem if math::lacks_float_version(r, "fmod", ty) => in_wider_type(r, operation, Type::DOUBLE),
        Op::FRem => r.call_runtime(&math::library_name("fmod", ty), ty, args),
        Op::FCmp(predicate) => compare_in_software(r, predicate, args[0], args[1]),
        _ => r.call_runtime(&format!("__{}tf3", &op.mnemonic()[1..]), ty, args),
    }
}

/// Does an operation in a type that is wide enough for rounding twice to be harmless.
pub fn in_wider_type(r: &mut Rewriter, operation: &Operation, wider: Type) -> Value {
    let Operation { op, ty, mut data, ref args, .. } = *operation;
    let narrow = r.ty(args[0]);
    let mut args = args.clone();
    for arg in args.iter_mut() {
        if r.ty(*arg) == narrow {
            *arg = r.cast(Op::FpExt, *arg, wider);
        }
    }
    let widen = |ty: Type| if ty == narrow { wider } else { ty };
    let restore = |r: &mut Rewriter, value: Value, ty: Type| r.cast(Op::FpTrunc, value, ty);
    let Some([first, second]) = r.m.types.member(ty, 0).zip(r.m.types.member(ty, 1)).map(<[Type; 2]>::from) else {
        let result = r.insert(InstData::new(op, widen(ty)).with_flags(data.flags), &args).into();
        return restore(r, result, ty);
    };
    data.ty = r.m.types.structure(&[widen(first), widen(second)]);
    let results = r.insert(data, &args).into();
    let [first, second] = [(0, first), (1, second)].map(|(field, ty)| {
        let result = r.extract_value(results, field);
        restore(r, result, ty)
    });
    r.pair(ty, first, second)
}

fn bitcast(r: &mut Rewriter, value: Value, ty: Type) -> Value {
    let from = r.ty(value);
    match r.m.types.bits(ty) {
        16 => {
            let bits = r.part(value);
            r.join(ty, &[bits])
        }
        80 => through_memory(r, value, ty),
        // A `double` on i686, or an `fp128`: its words are lanes of its register.
        bits => {
            let lanes = r.bitcast(value, Type::vector(r.rules.word, bits / r.rules.word_bits));
            if from == ty { value } else { r.bitcast(lanes, ty) }
        }
    }
}

fn through_memory(r: &mut Rewriter, value: Value, ty: Type) -> Value {
    let (slot, align) = r.slot(ty);
    r.store(slot, value, align);
    r.load(ty, slot, align)
}

fn resize(r: &mut Rewriter, op: Op, value: Value, ty: Type) -> Value {
    let from = r.ty(value);
    let float = match from {
        Type::BFLOAT => {
            let bits = r.part(value);
            let bits = r.resize_unsigned(bits, Type::I32);
            let bits = r.binary_imm(Op::Shl, bits, 16);
            r.bitcast(bits, Type::FLOAT)
        }
        Type::HALF => r.call_runtime("__extendhfsf2", Type::FLOAT, &[value]),
        _ if ty == Type::BFLOAT => return round_to_bfloat(r, value),
        _ => {
            let verb = if op == Op::FpExt { "extend" } else { "trunc" };
            return r.call_runtime(&format!("__{verb}{}{}2", Format::of(from).mode, Format::of(ty).mode), ty, &[value]);
        }
    };
    r.cast(Op::FpExt, float, ty)
}

/// Inline, since only recent versions of libgcc know the type.
fn round_to_bfloat(r: &mut Rewriter, value: Value) -> Value {
    let from = r.ty(value);
    let float = r.cast(Op::FpTrunc, value, Type::FLOAT);
    let mut bits = r.as_integer(float);
    if from != Type::FLOAT {
        // Rounding twice is harmless if the first is towards zero, and sets the lowest bit when it is inexact.
        let back = r.cast(Op::FpExt, float, from);
        let [exact, rounded] = [value, back].map(|value| r.intrinsic(Intrinsic::FAbs, from, &[value]));
        let [too_large, inexact] = [FloatPredicate::Ogt, FloatPredicate::One].map(|predicate| {
            let holds = r.fcmp(predicate, rounded, exact);
            r.resize_unsigned(holds, Type::I32)
        });
        bits = r.binary(Op::Sub, bits, too_large);
        bits = r.binary(Op::Or, bits, inexact);
    }
    let upper = r.binary_imm(Op::LShr, bits, 16);
    let (odd, quiet) = (r.binary_imm(Op::And, upper, 1), r.binary_imm(Op::Or, upper, 0x40));
    let half = r.binary_imm(Op::Add, odd, 0x7fff);
    let rounded = r.binary(Op::Add, bits, half);
    let rounded = r.binary_imm(Op::LShr, rounded, 16);
    let is_nan = r.fcmp(FloatPredicate::Uno, float, float);
    let result = r.select(is_nan, quiet, rounded);
    let result = r.resize_unsigned(result, Type::I16);
    r.join(Type::BFLOAT, &[result])
}

fn compare_in_software(r: &mut Rewriter, predicate: FloatPredicate, a: Value, b: Value) -> Value {
    use FloatPredicate::*;
    // Each function returns a number whose comparison with zero is false for a NaN, but for `unord`.
    let mut test = |name: &str, predicate: IntPredicate| {
        let order = r.call_runtime(&format!("__{name}tf2"), Type::I32, &[a, b]);
        r.icmp_imm(predicate, order, 0)
    };
    match predicate {
        False => Value::FALSE,
        Oeq => test("eq", IntPredicate::Eq),
        Ogt => test("gt", IntPredicate::Sgt),
        Oge => test("ge", IntPredicate::Sge),
        Olt => test("lt", IntPredicate::Slt),
        Ole => test("le", IntPredicate::Sle),
        Ord => test("unord", IntPredicate::Eq),
        One => {
            let (less, greater) = (test("lt", IntPredicate::Slt), test("gt", IntPredicate::Sgt));
            r.binary(Op::Or, less, greater)
        }
        _ => {
            let opposite = compare_in_software(r, predicate.negated(), a, b);
            r.not(opposite)
        }
    }
}
