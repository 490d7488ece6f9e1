//! Integers of odd widths, held in wider ones whose other bits are zero; and arithmetic on `i1`.

use landfall_ir::*;

use super::constants::low_bits;
use super::legal::Form;
use super::rewriter::{Operation, Rewriter, Values};

pub fn lower(r: &mut Rewriter, operation: &Operation) -> Value {
    use Op::*;
    let Operation { op, ty, ref args, .. } = *operation;
    match op {
        Load => load(r, operation),
        Store => store(r, operation),
        Trunc | ZExt | SExt => {
            let wide = extended(r, args[0], op == SExt);
            let container = if let Form::Promoted(container) = r.rules.form(ty) { container } else { ty };
            let resized = r.resize_as(op == SExt, wide, container);
            if op == ZExt && container != ty { r.join(ty, &[resized]) } else { narrowed(r, resized, ty) }
        }
        ICmp(predicate) => {
            let [a, b] = [0, 1].map(|index| widened(r, args[index], predicate.is_signed()));
            r.icmp(predicate, a, b)
        }
        _ => {
            let a = widened(r, args[0], matches!(op, SDiv | SRem | AShr));
            let b = widened(r, args[1], matches!(op, SDiv | SRem));
            let wide = r.binary(op, a, b);
            let stays_in_range = matches!(op, And | Or | Xor | LShr | UDiv | URem) && ty != Type::I1;
            if stays_in_range { r.join(ty, &[wide]) } else { narrowed(r, wide, ty) }
        }
    }
}

/// A promoted integer in its container. Any other is left alone.
fn extended(r: &mut Rewriter, value: Value, signed: bool) -> Value {
    let Form::Promoted(container) = r.rules.form(r.ty(value)) else { return value };
    if signed && let Some(number) = r.m.as_signed(value) {
        return r.m.signed_int(container, number);
    }
    let wide = r.part(value);
    let spare = if signed { i64::from(r.bits(wide) - r.bits(value)) } else { 0 };
    let raised = r.binary_imm(Op::Shl, wide, spare);
    r.binary_imm(Op::AShr, raised, spare)
}

/// An integer in a type that has arithmetic, or can be split.
fn widened(r: &mut Rewriter, value: Value, signed: bool) -> Value {
    if r.ty(value) == Type::I1 { r.resize_as(signed, value, Type::I32) } else { extended(r, value, signed) }
}

/// The value of type `ty` that has the low bits of `wide`.
fn narrowed(r: &mut Rewriter, wide: Value, ty: Type) -> Value {
    let Form::Promoted(container) = r.rules.form(ty) else { return r.resize_unsigned(wide, ty) };
    let mask = low_bits(r.m, container, r.m.types.bits(ty));
    let masked = r.binary(Op::And, wide, mask);
    r.join(ty, &[masked])
}

/// The offsets and sizes of the fewest accesses that cover `size` bytes, each a power of two up to `largest`.
pub fn memory_pieces(size: u64, largest: u64) -> impl Iterator<Item = (u64, u64)> {
    let piece = move |offset: u64| Some((offset, largest.min(1 << (size - offset).checked_ilog2()?)));
    std::iter::successors(piece(0), move |&(offset, size)| piece(offset + size))
}

/// The whole words of an integer in memory, which are one piece, and then the rest.
fn integer_pieces(r: &Rewriter, ty: Type) -> impl Iterator<Item = (u64, Type)> + use<> {
    let (size, word) = (r.m.types.store_size(ty), u64::from(r.rules.word_bits / 8));
    let whole = size - size % word;
    let rest = memory_pieces(size % word, word).map(move |(offset, size)| (whole + offset, size));
    [(0, whole)].into_iter().chain(rest).filter(|piece| piece.1 != 0).map(|(at, size)| (at, Type::int(size as u32 * 8)))
}

fn load(r: &mut Rewriter, operation: &Operation) -> Value {
    let ty = operation.ty;
    let container = r.rules.container(ty);
    let mut wide = r.m.zero(container);
    for (offset, piece) in integer_pieces(r, ty) {
        let piece = r.load_piece(operation, offset, piece);
        let piece = r.resize_unsigned(piece, container);
        let piece = r.binary_imm(Op::Shl, piece, offset as i64 * 8);
        wide = r.binary(Op::Or, wide, piece);
    }
    if r.m.types.bits(ty).is_multiple_of(8) { r.join(ty, &[wide]) } else { narrowed(r, wide, ty) }
}

fn store(r: &mut Rewriter, operation: &Operation) -> Value {
    let value = operation.args[1];
    let wide = r.part(value);
    for (offset, piece) in integer_pieces(r, r.ty(value)) {
        let shifted = r.binary_imm(Op::LShr, wide, offset as i64 * 8);
        let piece = r.resize_unsigned(shifted, piece);
        r.store_piece(operation, offset, piece);
    }
    Value::NONE
}

/// An operation between pointers and integers, with the integers as words.
pub fn to_words(r: &mut Rewriter, Operation { op, ty, data, args, .. }: &Operation) -> Value {
    let word = r.rules.word;
    if ty.is_int() {
        let address = r.cast(Op::PtrToInt, args[0], word);
        return r.resize_unsigned(address, *ty);
    }
    let keeps = |r: &Rewriter, arg: Value| r.ty(arg).is_pointer() || (*op == Op::Gep && r.ty(arg) == Type::I32);
    let operands: Values =
        args.iter().map(|&arg| if keeps(r, arg) { arg } else { r.resize_as(*op == Op::Gep, arg, word) }).collect();
    r.insert(*data, &operands).into()
}
