//! Loads and stores of vectors. None touches a byte beyond the vector, or a lane that its mask leaves out.

use landfall_ir::*;

use super::{chunk_type, is_chunked, lanes};
use crate::legalize::control::only_if;
use crate::legalize::promote::memory_pieces;
use crate::legalize::rewriter::{Operation, Rewriter, Values};

/// The scalar that moves this many bytes to or from an XMM register most directly.
fn carrier(size: u64) -> Type {
    match size {
        8 => Type::DOUBLE,
        4 => Type::FLOAT,
        _ => Type::int(size as u32 * 8),
    }
}

/// Whether each lane of a vector that is not chunked has bytes of its own.
fn has_whole_bytes(r: &Rewriter, ty: Type) -> bool {
    ty.lanes() == 1 || r.m.types.bits(ty.scalar()).is_multiple_of(8)
}

pub fn load(r: &mut Rewriter, operation: &Operation) -> Value {
    let ty = operation.ty;
    let mut parts = Values::new();
    if is_chunked(r, ty) {
        let chunk = chunk_type(r.m, ty);
        for (offset, size) in memory_pieces(r.m.types.store_size(ty), 16) {
            let piece = r.load_piece(operation, offset, if size == 16 { chunk } else { carrier(size) });
            let partial = if offset % 16 == 0 { None } else { parts.pop() };
            let (partial, lane) = (partial.unwrap_or_else(|| r.m.poison(chunk)), (offset % 16 / size) as u32);
            parts.push(if size == 16 { piece } else { lanes::into_chunk(r, partial, piece, lane) });
        }
    } else if has_whole_bytes(r, ty) {
        let size = r.m.types.store_size(ty.scalar());
        parts.extend((0..ty.lanes().into()).map(|lane: u64| r.load_piece(operation, lane * size, ty.scalar())));
    } else {
        let bits = r.load_piece(operation, 0, Type::int(r.m.types.bits(ty)));
        return r.bitcast(bits, ty);
    }
    r.join(ty, &parts)
}

pub fn store(r: &mut Rewriter, operation: &Operation) -> Value {
    let (value, ty) = (operation.args[1], r.ty(operation.args[1]));
    if is_chunked(r, ty) {
        let chunks = r.parts(value);
        for (offset, size) in memory_pieces(r.m.types.store_size(ty), 16) {
            let (chunk, lane) = (chunks[offset as usize / 16], (offset % 16 / size) as u32);
            let piece = if size == 16 { chunk } else { lanes::from_chunk(r, chunk, carrier(size), lane) };
            r.store_piece(operation, offset, piece);
        }
    } else if has_whole_bytes(r, ty) {
        let size = r.m.types.store_size(ty.scalar());
        (0..).zip(r.parts(value)).for_each(|(index, lane)| r.store_piece(operation, index * size, lane));
    } else {
        let bits = r.bitcast(value, Type::int(r.m.types.bits(ty)));
        r.store_piece(operation, 0, bits);
    }
    Value::NONE
}

/// A masked load, store, gather or scatter, with a branch around each lane.
pub fn masked_access(r: &mut Rewriter, intrinsic: Intrinsic, Operation { args, .. }: &Operation) -> Value {
    let loads = matches!(intrinsic, Intrinsic::MaskedLoad | Intrinsic::MaskedGather);
    let [address, mask, vector] = if loads { [args[0], args[1], args[2]] } else { [args[1], args[2], args[0]] };
    let (ty, size) = (r.ty(vector), r.m.types.store_size(r.ty(vector).scalar()));
    let [addresses, enabled, mut values] = [address, mask, vector].map(|value| lanes::to_lanes(r, value));
    for (lane, value) in values.iter_mut().enumerate() {
        let old = *value;
        *value = only_if(r, enabled[lane], if loads { old } else { Value::NONE }, |r| {
            let address = match r.ty(address).is_vector() {
                true => addresses[lane],
                false => r.offset(Flags::empty(), address, lane as i64 * size as i64),
            };
            if loads { r.load(ty.scalar(), address, Align::ONE) } else { r.store(address, old, Align::ONE).into() }
        });
    }
    if loads { lanes::from_lanes(r, ty, &values) } else { Value::NONE }
}
