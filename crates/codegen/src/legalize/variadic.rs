//! `va_arg` and `va_copy`.

use landfall_ir::*;

use super::rewriter::{Operation, Rewriter};

/// The offsets in System V's list, and the ends of the two kinds of register in its save area.
const GENERAL_OFFSET: i64 = 0;
const VECTOR_OFFSET: i64 = 4;
const OVERFLOW_AREA: i64 = 8;
const SAVE_AREA: i64 = 16;
const LIST_SIZE: u64 = 24;
const GENERAL_END: u64 = 48;
const VECTOR_END: u64 = 176;

/// Whether the list is only a pointer to the next argument.
fn is_simple_list(r: &Rewriter) -> bool {
    let conv = r.m.signature_of(r.f.id).conv;
    r.m.target.arch == Arch::I686
        || conv == CallConv::WIN64
        || (r.m.target.os == Os::Windows && conv != CallConv::SYSV64)
}

pub fn copy_list(r: &mut Rewriter, to: Value, from: Value) {
    let size = if is_simple_list(r) { r.m.types.size(Type::PTR) } else { LIST_SIZE };
    let size = r.m.int(r.rules.word, size);
    r.intrinsic(Intrinsic::MemCpy, Type::VOID, &[to, from, size, Value::FALSE]);
}

pub fn next_argument(r: &mut Rewriter, Operation { ty, args, .. }: &Operation) -> Result<Value> {
    let (ty, list, size) = (*ty, args[0], r.m.types.size(*ty));
    let is_indirect = r.m.target.arch == Arch::X86_64 && is_simple_list(r) && size > 8;
    if ty.is_aggregate() || size > 16 || is_indirect {
        return Err(r.unsupported("`va_arg` of an aggregate, or of a value that is too large for a register"));
    }
    let field = if is_simple_list(r) { list } else { r.offset(Flags::INBOUNDS, list, OVERFLOW_AREA) };
    let current = r.load(Type::PTR, field, Align::ONE);
    let (mut address, mut next) = take_from_stack(r, current, ty);
    if !is_simple_list(r) && ty != Type::X86_FP80 {
        let (at, step, end) = match ty.is_float() || ty.is_vector() {
            true => (VECTOR_OFFSET, 16, VECTOR_END),
            false => (GENERAL_OFFSET, size.next_multiple_of(8), GENERAL_END),
        };
        let [counter, area] = [at, SAVE_AREA].map(|offset| r.offset(Flags::INBOUNDS, list, offset));
        let (used, area) = (r.load(Type::I32, counter, Align::ONE), r.load(Type::PTR, area, Align::ONE));
        let in_registers = r.icmp_imm(IntPredicate::Ule, used, (end - step) as i64);
        let saved = r.gep(Flags::empty(), Type::I8, area, used);
        let more = r.binary_imm(Op::Add, used, step as i64);
        let used = r.select(in_registers, more, used);
        r.store(counter, used, Align::ONE);
        (address, next) = (r.select(in_registers, saved, address), r.select(in_registers, current, next));
    }
    r.store(field, next, Align::ONE);
    Ok(r.load(ty, address, Align::ONE))
}

/// The address of an argument on the stack, and of what follows it.
fn take_from_stack(r: &mut Rewriter, mut address: Value, ty: Type) -> (Value, Value) {
    let size = if ty.is_vector() { 16 } else { r.m.types.size(ty) };
    if size == 16 && !(r.m.target == Target { arch: Arch::I686, os: Os::Windows }) {
        let beyond = r.offset(Flags::empty(), address, 15);
        let mask = r.m.signed_int(r.rules.word, -16);
        address = r.intrinsic(Intrinsic::PtrMask, Type::PTR, &[beyond, mask]);
    }
    let size = size.next_multiple_of((r.rules.word_bits / 8).into());
    (address, r.offset(Flags::empty(), address, size as i64))
}
