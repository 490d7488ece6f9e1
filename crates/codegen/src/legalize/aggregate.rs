//! Structures and arrays as values. Their parts are their leaves, so taking one apart or building one needs no code.

use std::ops::Range;

use landfall_ir::*;
use smallvec::SmallVec;

use super::rewriter::{Operation, Rewriter, Values};

pub const MAX_LEAVES: usize = 1 << 16;

/// A member, at any depth, that is not an aggregate.
#[derive(Clone, Copy)]
pub struct Leaf {
    pub ty: Type,
    pub offset: u64,
}

type Leaves = SmallVec<[Leaf; 4]>;

/// `None` if there are more than [`MAX_LEAVES`].
pub fn leaves(m: &Module, ty: Type) -> Option<Leaves> {
    let mut leaves = Leaves::new();
    let mut pending: Leaves = [Leaf { ty, offset: 0 }].into_iter().collect();
    while let Some(Leaf { ty, offset }) = pending.pop() {
        if !ty.is_aggregate() {
            leaves.push(Leaf { ty, offset });
        } else if m.types.size(ty) != 0 {
            let count = m.types.member_count(ty);
            if count.saturating_add((leaves.len() + pending.len()) as u64) > MAX_LEAVES as u64 {
                return None;
            }
            for index in (0..count).rev() {
                let offset = offset.wrapping_add(m.types.member_offset(ty, index));
                pending.push(Leaf { ty: m.types.member(ty, index)?, offset });
            }
        }
    }
    Some(leaves)
}

/// The leaves of a type that has been checked.
pub fn checked_leaves(m: &Module, ty: Type) -> Leaves {
    leaves(m, ty).expect("the type is supported")
}

/// Which leaves of `ty` belong to the member that `indices` lead to.
fn member_leaves(m: &Module, mut ty: Type, indices: &[Value]) -> Range<usize> {
    let count = |ty: Type| if ty.is_aggregate() { checked_leaves(m, ty).len() } else { 1 };
    let mut first = 0;
    for &index in indices {
        let index = m.as_int(index).expect("a constant index");
        let member = m.types.member(ty, index).expect("an index that fits its type");
        first += match m.types.composite(ty) {
            Some(Composite::Struct { fields, .. }) => fields[..index as usize].iter().map(|&field| count(field)).sum(),
            _ => index as usize * count(member),
        };
        ty = member;
    }
    first..first + count(ty)
}

pub fn extract(r: &mut Rewriter, Operation { ty, args, .. }: &Operation) -> Value {
    let range = member_leaves(r.m, r.ty(args[0]), &args[1..]);
    let leaves = r.parts(args[0]);
    if ty.is_aggregate() { r.join(*ty, &leaves[range]) } else { leaves[range.start] }
}

pub fn insert(r: &mut Rewriter, Operation { ty, args, .. }: &Operation) -> Value {
    let range = member_leaves(r.m, *ty, &args[2..]);
    let mut leaves = r.parts(args[0]);
    if r.ty(args[1]).is_aggregate() {
        leaves[range].copy_from_slice(&r.parts(args[1]));
    } else {
        leaves[range.start] = args[1];
    }
    r.join(*ty, &leaves)
}

/// A load or a store.
pub fn access(r: &mut Rewriter, operation: &Operation) -> Value {
    if operation.op == Op::Load {
        let leaves = checked_leaves(r.m, operation.ty);
        let loaded: Values = leaves.iter().map(|leaf| r.load_piece(operation, leaf.offset, leaf.ty)).collect();
        return r.join(operation.ty, &loaded);
    }
    let whole = operation.args[1];
    for (leaf, value) in checked_leaves(r.m, r.ty(whole)).iter().zip(r.parts(whole)) {
        r.store_piece(operation, leaf.offset, value);
    }
    Value::NONE
}
