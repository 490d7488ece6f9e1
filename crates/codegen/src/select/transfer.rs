//! Copying, filling and comparing memory: in line where the length is small and known, and otherwise by the C library.

use super::*;

const MAX_INLINE_BYTES: u32 = 128;
/// A `memmove` reads all before it writes, so its pieces must fit in the registers.
const MAX_INLINE_MOVE_BYTES: u32 = 64;
const VECTOR_BYTES: u32 = 16;

/// Offsets and sizes that cover `length` bytes, in pieces of at most `largest`. The last may overlap the one before.
fn pieces(length: u32, largest: u32) -> impl Iterator<Item = (i32, u32)> {
    let mut covered = 0;
    std::iter::from_fn(move || {
        let rest = length.checked_sub(covered).filter(|&rest| rest > 0)?;
        let wanted = if covered == 0 { 1 << rest.ilog2() } else { rest.next_power_of_two() };
        let size = wanted.min(largest);
        covered = (covered + size).min(length);
        Some(((covered - size) as i32, size))
    })
}

/// The integer size of a piece, or `None` if it travels in an XMM register.
fn integer_size(s: &Selector, bytes: u32) -> Option<Size> {
    [Size::B8, Size::B16, Size::B32, s.word].into_iter().find(|size| size.bytes() == bytes)
}

fn vector_class(bytes: u32) -> Class {
    if bytes == VECTOR_BYTES { Class::Xmm128 } else { Class::Xmm64 }
}

fn read_piece(s: &mut Selector, from: Address, bytes: u32) -> Reg {
    match integer_size(s, bytes) {
        Some(size) => memory::read_integer(s, size, from),
        None => s.sse(memory::xmm_move(vector_class(bytes), false), vector_class(bytes), Reg::NONE, from),
    }
}

fn write_piece(s: &mut Selector, to: Address, bytes: u32, piece: impl Into<Operand>) {
    s.emit(match integer_size(s, bytes) {
        Some(size) => x86::Inst::memory(X86::Mov, size, to, piece),
        None => x86::Inst::memory(memory::xmm_move(vector_class(bytes), false), Size::B32, to, piece),
    });
}

/// Copies bytes that do not overlap, and calls nothing, so that it may fill in the arguments of a call.
pub fn copy_bytes(s: &mut Selector, to: Address, from: Address, length: u32) {
    if length > 2 * MAX_INLINE_BYTES {
        let length = s.number(s.word, length.into());
        return copy_string(s, to, from, length);
    }
    for (offset, bytes) in pieces(length, VECTOR_BYTES) {
        let piece = read_piece(s, from.offset(offset), bytes);
        write_piece(s, to.offset(offset), bytes, piece);
    }
}

fn copy_string(s: &mut Selector, to: Address, from: Address, length: Reg) {
    let inputs = [(Reg::RDI, s.lea(to)), (Reg::RSI, s.lea(from)), (Reg::RCX, length)];
    s.out.emit_fixed(x86::Inst::new(X86::RepMovs, Size::B8), &inputs, &[]);
}

fn short_length(s: &Selector, length: Value, limit: u32) -> Option<u32> {
    s.m.as_int(length).filter(|&length| length <= limit.into()).map(|length| length as u32)
}

/// The library knows nothing of segments.
fn is_segmented(s: &Selector, pointer: Value) -> bool {
    matches!(s.ty(pointer).kind(), TypeKind::Pointer(256 | 257))
}

/// `memcpy`, `memcpy.inline` or `memmove`.
pub fn copy(s: &mut Selector, inst: Inst, intrinsic: Intrinsic) {
    let operands @ [to, from, length] = s.f.first_args(inst);
    let overlaps = intrinsic == Intrinsic::MemMove;
    let known = short_length(s, length, if overlaps { MAX_INLINE_MOVE_BYTES } else { MAX_INLINE_BYTES });
    if known.is_none() && (is_segmented(s, to) || is_segmented(s, from)) {
        return s.refuse("a long copy to or from a segment is not supported");
    }
    if known.is_none() && intrinsic != Intrinsic::MemCpyInline {
        return call::runtime(s, if overlaps { "memmove" } else { "memcpy" }, &operands);
    }
    let (to, from) = (memory::accessed(s, to), memory::accessed(s, from));
    match known {
        Some(length) if overlaps => {
            let read = |(offset, bytes)| (offset, bytes, read_piece(s, from.offset(offset), bytes));
            for (offset, bytes, piece) in pieces(length, VECTOR_BYTES).map(read).collect::<SmallVec<[_; 4]>>() {
                write_piece(s, to.offset(offset), bytes, piece);
            }
        }
        Some(length) => copy_bytes(s, to, from, length),
        None => {
            let length = s.reg(length);
            copy_string(s, to, from, length);
        }
    }
}

/// `memset` or `memset.inline`.
pub fn fill(s: &mut Selector, inst: Inst, intrinsic: Intrinsic) {
    let operands @ [to, byte, length] = s.f.first_args(inst);
    let limit = if byte.is_constant() { MAX_INLINE_BYTES } else { 4 * s.word.bytes() };
    match short_length(s, length, limit) {
        Some(length) => fill_inline(s, to, byte, length),
        None if is_segmented(s, to) => s.refuse("a long fill of a segment is not supported"),
        None if intrinsic == Intrinsic::MemSet => call::runtime(s, "memset", &operands),
        None => {
            let inputs = [(Reg::RDI, s.reg(to)), (Reg::RAX, s.reg(byte)), (Reg::RCX, s.reg(length))];
            s.out.emit_fixed(x86::Inst::new(X86::RepStos, Size::B8), &inputs, &[]);
        }
    }
}

fn fill_inline(s: &mut Selector, to: Value, byte: Value, length: u32) {
    const EVERY_BYTE: i64 = 0x0101_0101_0101_0101;
    let (to, known) = (memory::accessed(s, to), s.m.as_int(byte));
    let size = if length < 8 { Size::B32 } else { s.word };
    let word = match known {
        Some(byte) => s.number_operand(size, (byte as i64).wrapping_mul(EVERY_BYTE)),
        None => {
            let byte = cast::zero_extended(s, byte, size);
            integer::use_multiplier(s, size, byte, EVERY_BYTE).into()
        }
    };
    let uses_vector = known.is_some() && length >= VECTOR_BYTES;
    let vector = uses_vector.then(|| s.reg(s.m.splat(Type::vector(Type::I8, VECTOR_BYTES), byte)));
    for (offset, bytes) in pieces(length, if uses_vector { VECTOR_BYTES } else { size.bytes() }) {
        let piece = vector.filter(|_| bytes > size.bytes()).map_or(word, Operand::Reg);
        write_piece(s, to.offset(offset), bytes, piece);
    }
}

/// Selects a call of `memcmp` or `bcmp` in line, if it is short and only its being zero matters.
pub fn compare(s: &mut Selector, inst: Inst, site: &CallSite) -> bool {
    let &[a, b, length, callee] = s.f.operands(inst) else { return false };
    let Some(length) = short_length(s, length, 4 * s.word.bytes()).filter(|&length| length > 0) else { return false };
    let is_library = site.target.is_some_and(|target| !s.m[target].is_defined())
        && matches!(s.m.callee_name(callee), Some(b"memcmp" | b"bcmp"))
        && (s.f[inst].ty, s.ty(a), s.ty(b)) == (Type::I32, Type::PTR, Type::PTR);
    if !is_library || site.has(Attr::NoBuiltin) || s.tables.usage[inst].roles.contains(Roles::MAGNITUDE) {
        return false;
    }
    let (a, b) = (s.address(a), s.address(b));
    let size = if length < 8 { Size::B32 } else { s.word };
    let mut differences = None;
    for (offset, bytes) in pieces(length, size.bytes()) {
        let first = read_piece(s, a.offset(offset), bytes);
        let second: Operand =
            if bytes == size.bytes() { b.offset(offset).into() } else { read_piece(s, b.offset(offset), bytes).into() };
        let difference = s.binary(X86::Xor, size, first, second);
        differences = Some(differences.map_or(difference, |so_far| s.binary(X86::Or, size, so_far, difference)));
    }
    let differs = compare::set(s, Cond::NotEqual);
    let result = cast::clear_above(s, Size::B8, differs.into());
    s.define(inst, result);
    true
}
