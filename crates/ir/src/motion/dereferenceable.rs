//! Which memory can be read wherever a pointer to it is available.

use smallvec::SmallVec;

use super::ObjectType;
use crate::*;

/// The most steps from a pointer back to the value that says how large its object is.
const MAX_STEPS: u32 = 64;
/// How far back from a place an access is sought that shows the memory to be there.
const RECENT_INSTRUCTIONS: usize = 16;

/// The bytes from a pointer onwards that are known to exist.
#[derive(Clone, Copy)]
struct Extent<'a> {
    size: u64,
    align: Align,
    /// The typed object that the pointer is in, and its offset there.
    object: Option<(&'a ObjectType, u64)>,
}

impl<'a> Extent<'a> {
    fn untyped(size: u64, align: Align) -> Extent<'a> {
        Extent { size, align, object: None }
    }

    fn of_object(ty: &'a ObjectType) -> Extent<'a> {
        Extent { size: ty.size, align: ty.align, object: Some((ty, 0)) }
    }

    fn object_type(self) -> Option<&'a ObjectType> {
        self.object.filter(|object| object.1 == 0).map(|object| object.0)
    }

    /// The type of the object that the field here refers to.
    fn field_type(&self, m: &'a Module) -> Option<&'a ObjectType> {
        let (ty, offset) = self.object?;
        m.object_types().field(ty, offset)
    }
}

/// Whether a load of `ty` is defined just before `before`, whatever path led there. A GC reference must also be
/// certain to be one, since the collector will follow it.
pub fn may_load(m: &Module, f: &Function, pointer: Value, ty: Type, align: Align, before: Inst) -> bool {
    if ty.is_scalable() || (ty.is_aggregate() && !m.types.layout.non_integral.is_empty()) {
        return false;
    }
    let is_known = extent(m, f, pointer).is_some_and(|extent| {
        extent.size >= m.types.store_size(ty)
            && extent.align >= align
            && (!m.types.is_non_integral(ty) || (ty.is_pointer() && extent.field_type(m).is_some()))
    });
    is_known || was_just_accessed(m, f, pointer, ty, align, before)
}

/// Whether `size` bytes at `pointer` exist wherever the pointer is available.
pub fn is_dereferenceable(m: &Module, f: &Function, pointer: Value, size: u64, align: Align) -> bool {
    extent(m, f, pointer).is_some_and(|extent| extent.size >= size && extent.align >= align)
}

/// Whether the block has just made the same access, with nothing since that might free the memory.
fn was_just_accessed(m: &Module, f: &Function, pointer: Value, ty: Type, align: Align, before: Inst) -> bool {
    for inst in std::iter::successors(f.previous(before), |&inst| f.previous(inst)).take(RECENT_INSTRUCTIONS) {
        let accessed = match f[inst].op {
            Op::Load if f[inst].is_plain_access() => f[inst].ty,
            Op::Store if f[inst].is_plain_access() => f.ty(m, f.arg(inst, 1)),
            _ if f.effects(m, inst).is_observable() => return false,
            _ => continue,
        };
        if f.arg(inst, 0) == pointer && accessed == ty && f[inst].access().align >= align {
            return true;
        }
    }
    false
}

/// The type of the object that a pointer refers to, if that is known.
#[inline]
pub fn object_type<'a>(m: &'a Module, f: &Function, pointer: Value) -> Option<&'a ObjectType> {
    if m.object_types().is_empty() {
        return None;
    }
    extent(m, f, pointer)?.object_type()
}

fn extent<'a>(m: &'a Module, f: &Function, pointer: Value) -> Option<Extent<'a>> {
    Search { m, f, steps: MAX_STEPS, phis: SmallVec::new() }.extent(pointer)
}

struct Search<'a, 'f> {
    m: &'a Module,
    f: &'f Function,
    steps: u32,
    /// The phis that the search is within, each with the type that it is supposed to have by now.
    phis: SmallVec<[(Inst, Option<&'a ObjectType>); 2]>,
}

impl<'a> Search<'a, '_> {
    fn extent(&mut self, pointer: Value) -> Option<Extent<'a>> {
        let (m, f) = (self.m, self.f);
        let Some(inst) = pointer.inst() else { return constant_extent(m, pointer) };
        self.steps = self.steps.checked_sub(1)?;
        if let Some(node) = f.fact(m, inst, Fact::ObjectType) {
            return m.object_types().described_by(m, node).map(Extent::of_object);
        }
        match f[inst].op {
            Op::Param => attribute_extent(m, &[m.signature_of(f.id).param(f[inst].param_index())]),
            Op::Alloca(align) if f.is_static_alloca(m, inst) => Some(Extent::untyped(f.alloca_size(m, inst)?, align)),
            Op::Gep if f[inst].ty.is_pointer() => f.gep_steps(m, inst).try_fold(self.extent(f.arg(inst, 0))?, advance),
            Op::Load => self.loaded_extent(inst),
            Op::Phi if !m.object_types().is_empty() => self.joined_type(inst).map(Extent::of_object),
            Op::Call | Op::Invoke => {
                let site = f.call_site(m, inst);
                let declared = site.target.map_or(Attrs::EMPTY, |target| m.signature_of(target).result);
                attribute_extent(m, &[site.signature.result, declared])
            }
            Op::Intrinsic(
                Intrinsic::LaunderInvariantGroup | Intrinsic::StripInvariantGroup | Intrinsic::ThreadLocalAddress,
            ) => self.extent(f.arg(inst, 0)),
            _ => None,
        }
    }

    fn loaded_extent(&mut self, load: Inst) -> Option<Extent<'a>> {
        let (m, f) = (self.m, self.f);
        if !m.object_types().is_empty()
            && f[load].ty.is_pointer()
            && let Some(ty) = self.extent(f.arg(load, 0)).and_then(|holder| holder.field_type(m))
        {
            return Some(Extent::of_object(ty));
        }
        let number = |fact| m.node_int(f.fact(m, load, fact)?, 0);
        let size = number(Fact::Dereferenceable)?;
        Some(Extent::untyped(size, number(Fact::Align).and_then(Align::new).unwrap_or(Align::ONE)))
    }

    /// The type that all the operands of a phi have, by induction where they come round a cycle.
    fn joined_type(&mut self, phi: Inst) -> Option<&'a ObjectType> {
        if let Some(&(_, supposed)) = self.phis.iter().find(|entry| entry.0 == phi) {
            return supposed;
        }
        let (f, level) = (self.f, self.phis.len());
        self.phis.push((phi, None));
        let mut operands = f.args(phi).take(MAX_STEPS as usize);
        let supposed = operands.find_map(|operand| self.extent(operand)?.object_type());
        self.phis[level].1 = supposed;
        let agreed = supposed.filter(|&ty| {
            f.args(phi).all(|operand| {
                self.extent(operand).and_then(Extent::object_type).is_some_and(|own| own.name == ty.name)
            })
        });
        self.phis.pop();
        agreed
    }
}

/// A step backwards is refused even if it stays in the object: with `nuw` it would give poison.
fn advance(extent: Extent<'_>, step: GepStep) -> Option<Extent<'_>> {
    let GepStep::Offset(offset) = step else { return None };
    let offset = u64::try_from(offset).ok()?;
    Some(Extent {
        size: extent.size.checked_sub(offset)?,
        align: extent.align.at_offset(offset),
        object: extent.object.map(|(ty, start)| (ty, start + offset)),
    })
}

fn attribute_extent<'a>(m: &'a Module, sets: &[Attrs]) -> Option<Extent<'a>> {
    if let Some(name) = sets.iter().find_map(|&attrs| m.string_attr(attrs, ObjectType::ATTRIBUTE)) {
        return m.object_types().named(m.name(name)).map(Extent::of_object);
    }
    let size_in = |set: &AttrSet| {
        let pointee = set.pointee.filter(|_| !set.has(Attr::ElementType)).map_or(0, |ty| m.types.store_size(ty));
        let if_not_null =
            if set.has(Attr::NonNull) && set.has(Attr::NoUndef) { set.dereferenceable_or_null } else { 0 };
        set.dereferenceable.max(pointee).max(if_not_null)
    };
    let align = sets.iter().filter_map(|&attrs| m[attrs].align).max().unwrap_or(Align::ONE);
    Some(Extent::untyped(sets.iter().map(|&attrs| size_in(&m[attrs])).max()?, align))
}

fn constant_extent(m: &Module, pointer: Value) -> Option<Extent<'_>> {
    let (base, offset) = m.split_constant_offset(pointer);
    let global = &m[base.global()?];
    let variable = global.variable().filter(|variable| m.types.is_sized(variable.ty))?;
    if global.linkage == Linkage::ExternWeak {
        return None;
    }
    let offset = u64::try_from(offset).ok()?;
    let align = global.align.unwrap_or_else(|| m.types.align(variable.ty));
    Some(Extent::untyped(m.types.store_size(variable.ty).checked_sub(offset)?, align.at_offset(offset)))
}
