//! Attributes stand where they mean something, on values of the types that they are for.

use Attr::*;

use super::in_place;
use super::values::Values;
use crate::*;

const ON_RESULTS: AttrBits = AttrBits::of(&[InReg, NoAlias, NoExt, NonNull, NoUndef, SignExt, ZeroExt]);
#[rustfmt::skip]
const ONLY_ON_PARAMS: AttrBits = AttrBits::of(&[
    AllocAlign, AllocPtr, ByRef, ByVal, DeadOnReturn, DeadOnUnwind, ElementType, ImmArg, InAlloca, Nest, Returned, SRet,
    SwiftAsync, SwiftError, SwiftSelf, Writable,
]);
const ON_PARAMS: AttrBits =
    ON_RESULTS.union(ONLY_ON_PARAMS).union(AttrBits::of(&[NoFree, Preallocated, ReadNone, ReadOnly, WriteOnly]));
#[rustfmt::skip]
const FOR_POINTERS: AttrBits = AttrBits::of(&[
    AllocPtr, ByRef, ByVal, DeadOnReturn, DeadOnUnwind, ElementType, InAlloca, Nest, NoAlias, NonNull, Preallocated,
    ReadNone, ReadOnly, SRet, SwiftError, Writable, WriteOnly,
]);
const FOR_INTEGERS: AttrBits = AttrBits::of(&[AllocAlign, SignExt, ZeroExt]);
/// At most one of each group may be in a set.
const EXCLUSIVE: [AttrBits; 5] = [
    AttrBits::of(&[ByRef, ByVal, InAlloca, Nest, Preallocated, SRet]),
    AttrBits::of(&[ByRef, ByVal, InAlloca, InReg, Nest, Preallocated]),
    AttrBits::of(&[NoExt, SignExt, ZeroExt]),
    AttrBits::of(&[ReadNone, ReadOnly, WriteOnly]),
    AttrBits::of(&[AlwaysInline, NoInline]),
];
/// At most one parameter may have each of these.
const ONCE: AttrBits = AttrBits::of(&[InAlloca, Nest, Returned, SRet, SwiftAsync, SwiftError, SwiftSelf]);
/// The limit on an argument that is passed in memory.
pub(super) const MAX_ARGUMENT_SIZE: u64 = 1 << 30;

/// The first of a set, at no cost if it is empty.
#[inline]
fn first(bits: AttrBits) -> Option<&'static str> {
    if bits == AttrBits::EMPTY { None } else { bits.iter().next().map(Attr::keyword) }
}

fn forbid(bits: AttrBits, place: impl FnOnce() -> String) -> Result<()> {
    if let Some(attr) = first(bits) {
        require!(false, "`{attr}` does not apply to {}", place());
    }
    Ok(())
}

/// Checks the attributes of a function or a call, given the types of its result and of all its arguments.
pub(super) fn check(m: &Module, sig: &SignatureData, result: Type, params: &[Type], values: &mut Values) -> Result<()> {
    let function = &m[sig.function];
    forbid(function.bits.intersection(ON_RESULTS.union(ONLY_ON_PARAMS)), || "a function".into())?;
    check_exclusive(function.bits)?;
    if let Some(ty) = function.pointee {
        values.memory_type(m, ty, "`preallocated`")?;
    }
    if sig.result != Attrs::EMPTY {
        forbid(m[sig.result].bits.difference(ON_RESULTS), || "a result".into())?;
        check_value(m, &m[sig.result], result, values)?;
    }
    let mut seen = AttrBits::EMPTY;
    for (index, &attrs) in sig.params.iter().enumerate().filter(|entry| *entry.1 != Attrs::EMPTY) {
        let set = &m[attrs];
        require!(index < params.len(), "there are attributes for an argument that does not exist");
        forbid(set.bits.difference(ON_PARAMS), || "a parameter".into())?;
        check_value(m, set, params[index], values)?;
        if let Some(attr) = first(set.bits.intersection(seen).intersection(ONCE)) {
            require!(false, "only one parameter may be `{attr}`");
        }
        seen = seen.union(set.bits);
        require!(!set.has(SRet) || index < 2, "`sret` must be on the first or the second parameter");
        require!(!set.has(InAlloca) || index + 1 == params.len(), "`inalloca` must be on the last parameter");
        require!(!set.has(Returned) || params[index] == result, "a `returned` parameter must have the result's type");
    }
    require!(!(seen.has(InAlloca) && seen.has(Preallocated)), "`inalloca` and `preallocated` cannot be mixed");
    if seen.has(InAlloca) || seen.has(Preallocated) {
        in_place::check_signature(m, sig, params)?;
    }
    Ok(())
}

fn check_exclusive(bits: AttrBits) -> Result<()> {
    for group in EXCLUSIVE.map(|group| bits.intersection(group)) {
        if group.count() > 1 {
            let names: Vec<&str> = group.iter().map(Attr::keyword).collect();
            require!(false, "`{}` and `{}` exclude each other", names[0], names[1]);
        }
    }
    Ok(())
}

fn check_value(m: &Module, set: &AttrSet, ty: Type, values: &mut Values) -> Result<()> {
    let this_type = || format!("`{}`", m.show(ty));
    check_exclusive(set.bits)?;
    require!(set.memory.is_none(), "`memory` applies only to a function");
    if !ty.is_pointer() {
        forbid(set.bits.intersection(FOR_POINTERS), this_type)?;
        let sized = set.dereferenceable != 0 || set.dereferenceable_or_null != 0;
        require!(!sized, "`dereferenceable` does not apply to {}", this_type());
        require!(set.captures.is_none(), "`captures` does not apply to {}", this_type());
        require!(set.align.is_none() || ty.scalar().is_pointer(), "`align` does not apply to {}", this_type());
    }
    if !ty.is_int() {
        forbid(set.bits.intersection(FOR_INTEGERS), this_type)?;
    }
    require!(ty != Type::VOID || !set.has(NoUndef), "`noundef` does not apply to `void`");
    if let Some((low, high)) = set.range {
        let fits = |bound| m.as_big_int(bound).is_some() && m.constant_type(bound) == ty.scalar();
        require!(fits(low) && fits(high), "this `range` does not apply to {}", this_type());
        require!(low != high || m.is_zero(low), "a `range` whose ends are equal must be `0, 0`");
    }
    if set.bits.intersects(const { AttrBits::of(&[ByRef, ByVal, InAlloca, Preallocated, SRet]) }) {
        let pointee = set.pointee.unwrap_or(Type::VOID);
        values.memory_type(m, pointee, "an argument in memory")?;
        let fits = set.has(SRet) || m.types.size(pointee) <= MAX_ARGUMENT_SIZE;
        require!(fits, "an argument is larger than {MAX_ARGUMENT_SIZE} bytes, which is the limit");
    }
    Ok(())
}
