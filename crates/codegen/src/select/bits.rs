//! Shifts, rotations, and the counting of bits.

use super::*;

pub fn shift(s: &mut Selector, inst: Inst) {
    let InstData { op, ty, .. } = s.f[inst];
    let ([value, count], size) = (s.f.first_args(inst), s.full_size(ty));
    let (machine, source) = match op {
        Op::Shl => (X86::Shl, s.reg(value)),
        Op::LShr => (X86::Shr, cast::zero_extended(s, value, size)),
        _ => (X86::Sar, cast::sign_extended(s, value, size)),
    };
    let result = shift_by(s, machine, size, source, count);
    s.define(inst, result);
}

fn shift_by(s: &mut Selector, op: X86, size: Size, source: Reg, count: Value) -> Reg {
    if let Some(known) = s.integer(count) {
        return s.shift(op, size, source, known as u32 & (size.bits() - 1));
    }
    let (count, result) = (count_register(s, size, count), s.result(size));
    s.out.shift(op, size, result, source, count);
    if op == X86::Shr { s.narrowed(result, s.width(source).min(size.bits())) } else { result }
}

/// The machine reads only the low five or six bits of a count, so whatever leaves those alone can be skipped.
fn count_register(s: &mut Selector, size: Size, mut count: Value) -> Reg {
    let read = i64::from(size.bits() - 1);
    for _ in 0..4 {
        let Some(inst) = s.sole_use(count) else { break };
        let known = |position| s.integer(s.f.arg(inst, position)).map(|known| known & read);
        match s.f[inst].op {
            Op::ZExt | Op::SExt if s.ty(s.f.arg(inst, 0)) != Type::I1 => {}
            Op::And if known(1) == Some(read) => {}
            Op::Sub if known(0) == Some(0) => {
                let negated = s.reg(s.f.arg(inst, 1));
                return s.unary(X86::Neg, Size::B32, negated);
            }
            _ => break,
        }
        count = s.f.arg(inst, 0);
    }
    s.reg(count)
}

pub fn funnel_shift(s: &mut Selector, inst: Inst, left: bool) {
    let ([high, low, count], size) = (s.f.first_args(inst), s.size(s.f[inst].ty));
    let (kept, filler) = if left { (high, low) } else { (low, high) };
    let kept = s.reg(kept);
    if high == low {
        let result = shift_by(s, if left { X86::Rol } else { X86::Ror }, size, kept, count);
        return s.define(inst, result);
    }
    let (filler, result) = (s.reg(filler), s.result(size));
    if let Some(known) = s.integer(count) {
        let shift = x86::Inst::binary(if left { X86::Shld } else { X86::Shrd }, size, result, kept, filler);
        s.emit(shift.with_imm(known as i32 & (size.bits() as i32 - 1)));
    } else {
        let count = count_register(s, size, count);
        let shift = x86::Inst::binary(if left { X86::ShldCl } else { X86::ShrdCl }, size, result, kept, filler);
        s.out.emit_fixed(shift, &[(Reg::RCX, count)], &[]);
    }
    s.define(inst, result);
}

/// `ctlz`, `cttz`, `ctpop` or `bswap`.
pub fn count(s: &mut Selector, inst: Inst, intrinsic: Intrinsic) {
    let (value, size) = (s.f.arg(inst, 0), s.size(s.f[inst].ty));
    let result = match intrinsic {
        Intrinsic::Ctlz => {
            let position = scan(s, X86::Bsr, value);
            s.binary(X86::Xor, Size::B32, position, size.bits() as i32 - 1)
        }
        Intrinsic::Cttz => scan(s, X86::Tzcnt, value),
        Intrinsic::CtPop => scan(s, X86::Popcnt, value),
        _ => {
            let source = s.reg(value);
            s.unary(X86::Bswap, size, source)
        }
    };
    s.define(inst, result);
}

/// A scan of zero leaves its result as it was, upper half and all, so nothing is known of the result's width.
fn scan(s: &mut Selector, op: X86, value: Value) -> Reg {
    let (size, source) = (s.size(s.ty(value)), memory::source(s, value));
    let result = s.out.new_reg(Class::gpr(size));
    s.emit(x86::Inst::unary(op, size, result, source));
    result
}

/// `ctlz(x) ^ (bits - 1)`, which is what the machine computes in the first place.
pub fn highest_set_bit(s: &mut Selector, count: Value, mask: Value) -> Option<Reg> {
    let narrowed = s.sole_use(count).filter(|&inst| s.f[inst].op == Op::Trunc && s.f[inst].ty != Type::I1);
    let count = narrowed.map_or(count, |inst| s.f.arg(inst, 0));
    let [value, _] = s.sole_use_of(count, Op::Intrinsic(Intrinsic::Ctlz))?;
    (s.integer(mask)? == i64::from(s.size(s.ty(value)).bits() - 1)).then(|| scan(s, X86::Bsr, value))
}
