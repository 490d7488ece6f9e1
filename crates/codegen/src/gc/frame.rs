//! Roots in memory: allocas, parameters and argument areas whose types hold references.
//!
//! Each is a root for as long as it exists, since a callee may know its address. So it is cleared as it is made, and an
//! alloca never shares its slot.

use landfall_ir::analysis::{StackEvent, Stacks};
use rustc_hash::{FxHashMap, FxHashSet};

use super::references::Offsets;
use super::*;

/// Up to this size memory is cleared by a store of its own type.
const LARGEST_STORE: u64 = 64;

/// Memory that holds references.
pub struct Holder {
    pub pointer: Inst,
    pub offsets: Offsets,
    /// Memory of the same type with their bases, if they may be derived.
    pub shadow: Option<Value>,
    /// A word of the frame that holds its address, if it is at no fixed distance from a register that the walk knows.
    pub signpost: Option<Value>,
}

#[derive(Default)]
pub struct FrameRoots {
    /// Those that last as long as the function.
    pub lasting: Vec<Holder>,
    /// The slots of each argument area, by its opener.
    pub areas: FxHashMap<Inst, Vec<Holder>>,
}

pub fn find_roots(references: &References, f: &mut Function, flow: &Flow) -> Result<FrameRoots> {
    let m = references.m;
    let mut roots = FrameRoots::default();
    find_in_parameters(references, f, &mut roots)?;
    find_in_areas(references, f, flow, &mut roots)?;

    let start = start_of_code(m, f);
    let mut types = FxHashMap::default();
    for alloca in f.insts(f.entry()).take_while(|&inst| inst != start).collect::<Vec<_>>() {
        if let Some(ty) = allocated_type(m, f, alloca).filter(|&ty| references.within(ty)) {
            roots.lasting.push(prepare(references, f, alloca, ty, start, false)?);
            types.insert(alloca, ty);
        }
    }
    for marker in (0..f.inst_count()).map(Inst::new) {
        if let Op::Intrinsic(kind @ (Intrinsic::LifetimeStart | Intrinsic::LifetimeEnd)) = f[marker].op
            && let Some((&alloca, &ty)) = f.arg(marker, 0).inst().and_then(|alloca| types.get_key_value(&alloca))
        {
            if kind == Intrinsic::LifetimeEnd {
                clear(&mut Builder::before(m, f, marker), alloca, ty);
            }
            f.remove(marker);
        }
    }
    Ok(roots)
}

fn holder(references: &References, f: &Function, pointer: Inst, ty: Type) -> Result<Holder> {
    Ok(Holder { pointer, offsets: references.offsets(ty, f.place(pointer))?, shadow: None, signpost: None })
}

/// Makes new memory fit to be a root from `before` on. It is `covered` if a dynamic alloca may come on top of it.
fn prepare(
    references: &References,
    f: &mut Function,
    pointer: Inst,
    ty: Type,
    before: Inst,
    covered: bool,
) -> Result<Holder> {
    let (m, mut holder) = (references.m, holder(references, f, pointer, ty)?);
    clear(&mut Builder::before(m, f, before), pointer, ty);
    if covered || is_out_of_reach(m, f, pointer) {
        let mut builder = Builder::before(m, f, before);
        let signpost = *holder.signpost.insert(builder.static_alloca(Type::PTR, word_align(m)));
        builder.store(signpost, pointer.into(), word_align(m));
    }
    Ok(holder)
}

/// Whether a walk that knows only the frame pointer could not find an alloca, or the slot of an area.
pub fn is_out_of_reach(m: &Module, f: &Function, pointer: Inst) -> bool {
    let is_plain =
        matches!(f[pointer].op, Op::Alloca(align) if align <= word_align(m)) && f.is_static_alloca(m, pointer);
    is_walked_by_chain(m) && !is_plain
}

/// `None` if the count is not a constant.
fn allocated_type(m: &Module, f: &Function, alloca: Inst) -> Option<Type> {
    let (element, count) = (f[alloca].element_type(), m.as_int(f.arg(alloca, 0))?);
    Some(if count == 1 { element } else { m.types.array(element, count) })
}

fn clear(builder: &mut Builder, pointer: Inst, ty: Type) {
    let (m, size) = (builder.m, builder.m.types.size(ty));
    if size <= LARGEST_STORE {
        builder.store(pointer.into(), m.zero(ty), Align::ONE);
    } else {
        let args = [pointer.into(), m.zero(Type::I8), m.int(Type::I64, size), Value::FALSE];
        builder.intrinsic(Intrinsic::MemSet, Type::VOID, &args);
    }
}

/// The callee owns what is passed in memory. A `byval` argument is copied, since on Win64 it is not at a known place.
fn find_in_parameters(references: &References, f: &mut Function, roots: &mut FrameRoots) -> Result<()> {
    let m = references.m;
    for param in f.params() {
        let attrs = &m[m.signature_of(f.id).param(param.index())];
        let Some(ty) = attrs.pointee.filter(|&ty| references.within(ty)) else { continue };
        if attrs.is_in_place() {
            roots.lasting.push(holder(references, f, param, ty)?);
        } else if attrs.has(Attr::ByVal) {
            let start = start_of_code(m, f);
            let copy = Builder::before(m, f, start).static_alloca(ty, attrs.align.unwrap_or(m.types.align(ty)));
            for inst in (0..f.inst_count()).map(Inst::new) {
                f.map_args(inst, |value| if value == param.into() { copy } else { value });
            }
            let args = [copy, param.into(), m.int(Type::I64, m.types.size(ty)), Value::FALSE];
            Builder::before(m, f, start).intrinsic(Intrinsic::MemCpy, Type::VOID, &args);
        }
    }
    Ok(())
}

/// Finds the slots of areas. Any other alloca that holds references is given a fixed place in the frame.
fn find_in_areas(references: &References, f: &mut Function, flow: &Flow, roots: &mut FrameRoots) -> Result<()> {
    let m = references.m;
    let mut stacks = Stacks::default();
    stacks.compute(m, f, &flow.cfg)?;
    let mut seen = FxHashSet::default();
    let is_slot = |&inst: &Inst| match f[inst].op {
        Op::Alloca(_) => !f.is_static_alloca(m, inst) && references.within(f[inst].element_type()),
        op => op == Op::Intrinsic(Intrinsic::PreallocatedArg),
    };
    for inst in f.all_insts().filter(is_slot).collect::<Vec<_>>() {
        let (opener, slot, ty) = match stacks.areas.event(m, f, inst) {
            Some(StackEvent::Open) => (inst, inst, f[inst].element_type()),
            Some(StackEvent::Slot(setup)) => {
                let (ty, operands) = (m[m[f[inst].signature()].function].pointee, f.first_args::<2>(inst));
                let Some(ty) = ty.filter(|&ty| references.within(ty) && seen.insert(operands)) else { continue };
                // The slot is a root from the setup on, which may be long before its address is asked for.
                let after = f.next(setup).expect("a setup is not a terminator");
                (setup, f.insert(Position::Before(after), f[inst], &operands, f.origin(inst)), ty)
            }
            _ => {
                make_static(m, f, flow, inst)?;
                continue;
            }
        };
        let after = f.next(slot).expect("a slot is not a terminator");
        roots.areas.entry(opener).or_default().push(prepare(references, f, slot, ty, after, stacks.covers_areas())?);
    }
    Ok(())
}

fn make_static(m: &Module, f: &mut Function, flow: &Flow, alloca: Inst) -> Result<()> {
    let runs_once = flow.loops.innermost(f.block_of(alloca)).is_none() && !flow.loops.is_irreducible();
    // An area that no call takes has been abandoned by the time that it is opened again.
    let is_unique = runs_once || f[alloca].flags.contains(Flags::INALLOCA);
    let (Op::Alloca(align), Some(ty), true) = (f[alloca].op, allocated_type(m, f, alloca), is_unique) else {
        fail!(
            f.place(alloca),
            "references in an `alloca` that has a variable size, or is in a loop, are not supported"
        );
    };
    let fixed = Builder::before(m, f, alloca).static_alloca(ty, align);
    f.replace(alloca, fixed);
    Ok(())
}
