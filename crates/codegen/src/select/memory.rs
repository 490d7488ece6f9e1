//! Loads and stores, and loads that become the operands of other instructions.

use super::*;

/// The memory that a load or a store touches.
#[inline(always)]
pub fn accessed(s: &mut Selector, pointer: Value) -> Address {
    const IN_GS: Type = Type::pointer(256);
    const IN_FS: Type = Type::pointer(257);
    let address = s.address(pointer);
    match s.ty(pointer) {
        IN_GS => address.in_segment(x86::Segment::Gs),
        IN_FS => address.in_segment(x86::Segment::Fs),
        _ => address,
    }
}

pub fn xmm_move(class: Class, aligned: bool) -> X86 {
    match class {
        Class::Xmm32 => X86::Movss,
        Class::Xmm64 => X86::Movsd,
        _ if aligned => X86::Movaps,
        _ => X86::Movups,
    }
}

#[inline]
pub fn load(s: &mut Selector, inst: Inst) {
    let data = &s.f[inst];
    let address = accessed(s, s.f.arg(inst, 0));
    let home = read(s, data.ty, address);
    s.set_home(inst, home);
    if !s.optimize {
        return;
    }
    if data.is_plain_access() {
        return s.tables.usage.note_load(inst);
    }
    s.tables.usage.pass_barrier();
    if let Home::Reg(reg) = home {
        s.emit(x86::Inst::consume(X86::Keep, Size::B32, reg));
    }
}

/// Reads a value of any type. The address need not be aligned.
#[inline(always)]
pub fn read(s: &mut Selector, ty: Type, address: Address) -> Home {
    Home::Reg(match ty {
        Type::I1 => {
            let byte = read_integer(s, Size::B8, address);
            cast::lowest_bit(s, byte)
        }
        _ if ty.is_int() || ty.is_pointer() => read_integer(s, s.size(ty), address),
        Type::X86_FP80 => return Home::Extended(x87::read(s, address)),
        _ => s.sse(xmm_move(s.class(ty), false), s.class(ty), Reg::NONE, address),
    })
}

/// Reads an integer, and clears the bits above it.
#[inline(always)]
pub fn read_integer(s: &mut Selector, size: Size, address: Address) -> Reg {
    match size {
        Size::B8 | Size::B16 => cast::clear_above(s, size, address.into()),
        _ => s.unary(X86::Mov, size, address),
    }
}

#[inline]
pub fn store(s: &mut Selector, inst: Inst) {
    let [pointer, value] = s.f.first_args(inst);
    let data = &s.f[inst];
    if !data.is_plain_access() && data.access().ordering == Ordering::SeqCst {
        return atomic::exchange(s, pointer, value, None);
    }
    if !(s.optimize && data.is_plain_access() && (s.m.is_undefined(value) || update_in_place(s, pointer, value))) {
        let address = accessed(s, pointer);
        write(s, address, value);
    }
    s.tables.usage.pass_barrier();
}

/// Writes a value of any type. The address need not be aligned.
#[inline]
pub fn write(s: &mut Selector, address: Address, value: Value) {
    let ty = s.ty(value);
    let (op, size, source) = match ty {
        _ if ty.is_int() || ty.is_pointer() => (X86::Mov, s.size(ty), s.operand(value)),
        Type::X86_FP80 => return x87::write(s, address, value),
        Type::FLOAT if let Some(bits) = s.m.as_float(value) => (X86::Mov, Size::B32, Operand::Imm(bits as i32)),
        Type::DOUBLE if s.word == Size::B64 && s.m.is_zero(value) => (X86::Mov, Size::B64, Operand::Imm(0)),
        _ => (xmm_move(s.class(ty), false), Size::B32, s.reg(value).into()),
    };
    s.emit(x86::Inst::memory(op, size, address, source));
}

/// Selects `*p = *p op x` as one instruction, if that is what the store does.
fn update_in_place(s: &mut Selector, pointer: Value, value: Value) -> bool {
    let Some(inst) = s.sole_use(value) else { return false };
    let InstData { op, ty, .. } = s.f[inst];
    let Some(machine) = integer::two_address_op(op) else { return false };
    let is_old = |value| foldable_load(s, value).is_some_and(|load| s.f.arg(load, 0) == pointer);
    let other = match s.f.first_args(inst) {
        [a, b] if is_old(a) => b,
        [a, b] if is_old(b) && op.is_commutative() => a,
        _ => return false,
    };
    let (address, source) = (accessed(s, pointer), s.operand(other));
    s.emit(x86::Inst::memory(machine, s.size(ty), address, source));
    true
}

/// The load that gives a value, if its only use may read the memory instead.
#[inline]
pub fn foldable_load(s: &Selector, value: Value) -> Option<Inst> {
    s.sole_use(value).filter(|&inst| s.tables.usage.is_fresh_load(inst) && s.f[inst].ty != Type::I1)
}

/// The memory that holds a value, if its only use may read that instead.
#[inline]
pub fn folded(s: &mut Selector, value: Value) -> Option<Address> {
    let load = foldable_load(s, value)?;
    let is_misaligned = s.class(s.f[load].ty) == Class::Xmm128 && s.f[load].access().align.bytes() < 16;
    (!is_misaligned).then(|| accessed(s, s.f.arg(load, 0)))
}

/// A value in memory or in a register, for an instruction that reads exactly its type's size.
#[inline]
pub fn source(s: &mut Selector, value: Value) -> Operand {
    match folded(s, value) {
        Some(address) => address.into(),
        None => s.reg(value).into(),
    }
}

/// An integer or a pointer in any form, for an instruction of the given size.
#[inline]
pub fn any_operand(s: &mut Selector, value: Value, size: Size) -> Operand {
    if s.optimize
        && s.size(s.ty(value)) == size
        && let Some(address) = folded(s, value)
    {
        return address.into();
    }
    s.operand(value)
}
