//! Memory. Every region is initialized, and every access stays inside its region.

use landfall_ir::{Type, TypeKind};

use super::control::statements;
use super::plan::Plan;
use super::references::{self, REFERENCE};
use super::values::{self, condition, expression, keep, observe};
use super::writer::{Operand, Writer, call, emit, op};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shape {
    /// Bytes that are read and written at any offset, as any type that has no padding. It is aligned to 8.
    Bytes(u64),
    /// Accessed only by its own members' types, so that `!tbaa` is true of it.
    Typed(Type),
}

impl Shape {
    pub fn ty(self, plan: &Plan) -> Type {
        match self {
            Shape::Bytes(size) => plan.m.types.array(Type::I8, size),
            Shape::Typed(ty) => ty,
        }
    }

    pub fn size(self, plan: &Plan) -> u64 {
        plan.m.types.size(self.ty(plan))
    }

    pub fn align(self, plan: &Plan) -> u64 {
        if let Shape::Typed(ty) = self { plan.m.types.align(ty).bytes() } else { 8 }
    }
}

#[derive(Clone)]
pub struct Region {
    pub pointer: Operand,
    pub shape: Shape,
    /// A bit for each object that it may lie in.
    pub roots: u128,
}

impl Region {
    /// Any object that a callee can reach without being given it.
    pub const SHARED: u128 = 1;
}

/// The address of one number or vector.
#[derive(Clone)]
pub struct Place {
    pub pointer: Operand,
    pub ty: Type,
    /// The alignment and the `!tbaa`, each after a comma.
    pub suffix: String,
}

impl Place {
    pub fn load(&self, w: &mut Writer) -> Operand {
        op!(w, self.ty, "load {}, {}{}", w.plan.spell(self.ty), self.pointer, self.suffix)
    }

    pub fn store(&self, w: &mut Writer, value: &Operand) {
        let value = if self.suffix.contains("align") { values::tame(w, value) } else { value.clone() };
        emit!(w, "store {value}, {}{}", self.pointer, self.suffix);
    }
}

/// It is often one of the newest, so that accesses meet.
pub fn any_region(w: &mut Writer) -> Region {
    let count = w.scope.regions.len();
    let first = if w.plan.chance(60) { count.saturating_sub(3) } else { 0 };
    w.scope.regions[w.plan.rng.usize(first..count)].clone()
}

pub fn gep(w: &mut Writer, ty: Type, pointer: &Operand, indices: &str) -> Operand {
    let flags = if w.plan.chance(75) { format!("inbounds {}", values::guess(w, &["nuw"])) } else { String::new() };
    op!(w, pointer.ty, "getelementptr {flags}{}, {pointer}, {indices}", w.plan.spell(ty))
}

fn offset(w: &mut Writer, pointer: &Operand, bytes: u64) -> Operand {
    if bytes == 0 { pointer.clone() } else { gep(w, Type::I8, pointer, &format!("i32 {bytes}")) }
}

/// An index below `bound`: a loop's counter if one fits.
pub fn index(w: &mut Writer, bound: u64) -> Operand {
    let fitting: Vec<_> = w.scope.indices.iter().filter(|index| index.1 <= bound).collect();
    let index = match w.plan.rng.choice(fitting).cloned() {
        Some((index, _)) if w.plan.chance(80) => index,
        _ if w.plan.uses("variable index", 25) => {
            let any = values::leaf(w, Type::I32);
            values::below(w, &any, bound)
        }
        _ => {
            let number = w.plan.rng.u64(..bound);
            return w.int(w.plan.word(), number.into());
        }
    };
    if w.plan.chance(70) { values::convert(w, &index, w.plan.word()) } else { index }
}

/// Some member of a region that is not a number or a vector, or `None`.
fn member(w: &mut Writer, pointer: &Operand, ty: Type) -> Option<(Operand, Type, Option<u64>)> {
    let count = w.plan.m.types.member_count(ty);
    match ty.kind() {
        TypeKind::Array => {
            let (element, index) = (w.plan.member(ty, 0), index(w, count));
            let (ty, indices) =
                if w.plan.rng.bool() { (ty, format!("i32 0, {index}")) } else { (element, index.to_string()) };
            Some((gep(w, ty, pointer, &indices), element, None))
        }
        TypeKind::Struct => {
            let field = w.plan.rng.u64(..count);
            let start = w.plan.m.types.member_offset(ty, field);
            let pointer = if w.plan.chance(30) {
                offset(w, pointer, start)
            } else {
                gep(w, ty, pointer, &format!("i32 0, i32 {field}"))
            };
            Some((pointer, w.plan.member(ty, field), Some(start)))
        }
        _ => None,
    }
}

pub fn place_in(w: &mut Writer, region: &Region) -> Place {
    let mut ty = match region.shape {
        Shape::Typed(ty) => ty,
        Shape::Bytes(size) => return place_in_bytes(w, region, size),
    };
    let (mut pointer, mut base, mut total) = (region.pointer.clone(), ty, 0);
    while let Some((inner_pointer, inner, start)) = member(w, &pointer, ty) {
        (pointer, ty) = (inner_pointer, inner);
        (base, total) = start.map_or((inner, 0), |start| (base, total + start));
    }
    let mut suffix = String::new();
    if w.plan.uses("tbaa", 80) {
        let tag = format!("{}, {}, i64 {total}", w.plan.alias_type(base), w.plan.alias_type(ty));
        suffix = format!(", !tbaa {}", w.plan.node(tag));
    }
    Place { pointer, ty, suffix }
}

fn place_in_bytes(w: &mut Writer, region: &Region, size: u64) -> Place {
    let fits = |ty: Type| ty.scalar() != REFERENCE && super::plan::bits(ty).is_multiple_of(8) && ty != Type::X86_FP80;
    let ty = w.plan.find_type(fits).filter(|&ty| w.plan.m.types.store_size(ty) <= size).unwrap_or(Type::I16);
    let length = w.plan.m.types.store_size(ty);
    let stride = if length.is_power_of_two() && w.plan.chance(75) { length.min(8) } else { 1 };
    let index = index(w, (size - length) / stride + 1);
    let pointer = gep(w, w.plan.m.types.array(Type::I8, stride), &region.pointer, &index.to_string());
    Place { pointer, ty, suffix: format!(", align {stride}") }
}

pub fn any_place(w: &mut Writer) -> Place {
    let region = any_region(w);
    place_in(w, &region)
}

pub fn load_anything(w: &mut Writer) -> Operand {
    match w.plan.rng.choice(&w.plan.constants).cloned() {
        Some(constant) if w.plan.chance(15) => place_in(w, &constant).load(w),
        _ => any_place(w).load(w),
    }
}

/// Gives every byte of a region a value.
pub fn initialize(w: &mut Writer, region: &Region) {
    let (ty, size, pointer) = (region.shape.ty(w.plan), region.shape.size(w.plan), &region.pointer);
    match (region.shape, w.plan.rng.u32(0..4)) {
        (_, 0) if let Some(from) = find(w, region.shape, |_| true) => copy(w, "memcpy", pointer, &from.pointer, size),
        (_, 3) if let Some(from) = w.plan.constants.iter().find(|it| it.shape == region.shape).cloned() => {
            copy(w, "memcpy", pointer, &from.pointer, size);
        }
        (Shape::Bytes(_), _) => {
            let byte = values::leaf(w, Type::I8);
            emit!(w, "call void @llvm.memset.p0.i32({pointer}, {byte}, i32 {size}, i1 false)");
        }
        (_, 1) if ty.is_aggregate() => emit!(w, "call void @llvm.memset.p0.i32({pointer}, i8 0, i32 {size}, i1 false)"),
        (_, 2) if ty.kind() == TypeKind::Struct => {
            for field in 0..w.plan.m.types.member_count(ty) {
                let pointer = gep(w, ty, pointer, &format!("i32 0, i32 {field}"));
                initialize(w, &Region { pointer, shape: Shape::Typed(w.plan.member(ty, field)), ..*region });
            }
        }
        _ => emit!(w, "store {}, {pointer}", expression(w, ty, 1)),
    }
}

fn copy(w: &mut Writer, name: &str, to: &Operand, from: &Operand, size: u64) {
    let [to_space, from_space] = [to, from].map(|pointer| pointer.ty.address_space().unwrap_or(0));
    emit!(w, "call void @llvm.{name}.p{to_space}.p{from_space}.i32({to}, {from}, i32 {size}, i1 false)");
}

/// A region that is not initialized, and is in no scope yet.
pub fn new_local(w: &mut Writer, shape: Shape) -> Region {
    let align = if w.plan.uses("overaligned", 3) { 64 } else { 1 }.max(shape.align(w.plan));
    let pointer = w.alloca(&format!("{}, align {align}", w.plan.spell(shape.ty(w.plan))));
    Region { pointer, shape, roots: w.new_root() }
}

pub fn add(w: &mut Writer, region: Region) -> Region {
    initialize(w, &region);
    w.scope.regions.push(region.clone());
    region
}

/// A region of a shape, or a member of one, that `test` accepts.
pub fn find(w: &mut Writer, shape: Shape, test: impl Fn(&Region) -> bool) -> Option<Region> {
    let types = &w.plan.m.types;
    let field_of = |outer: Type| {
        (0..types.member_count(outer)).rev().find(|&i| types.member(outer, i).map(Shape::Typed) == Some(shape))
    };
    let start = |region: &Region| match (region.shape, shape) {
        (Shape::Bytes(outer), Shape::Bytes(inner)) => outer.checked_sub(inner).map(|room| room.min(8)),
        (outer, _) if outer == shape => Some(0),
        (Shape::Typed(outer), _) if outer.is_aggregate() => {
            field_of(outer).map(|field| types.member_offset(outer, field))
        }
        _ => None,
    };
    let fitting = w.scope.regions.iter().filter(|region| test(region));
    let fitting: Vec<_> = fitting.filter_map(|region| Some((region.clone(), start(region)?))).collect();
    let (region, start) = w.plan.rng.choice(fitting)?;
    Some(Region { pointer: offset(w, &region.pointer, start), shape, ..region })
}

pub fn observe_region(w: &mut Writer, region: &Region) {
    let (ty, pointer) = (region.shape.ty(w.plan), &region.pointer);
    match region.shape {
        Shape::Bytes(size) => {
            for start in (0..size).step_by(8) {
                let word = op!(w, Type::I64, "load i64, {}", offset(w, pointer, start));
                observe(w, &word);
            }
        }
        _ if ty.is_aggregate() && w.plan.chance(80) => {
            for index in 0..w.plan.m.types.member_count(ty) {
                let pointer = gep(w, ty, pointer, &format!("i32 0, i32 {index}"));
                observe_region(w, &Region { pointer, shape: Shape::Typed(w.plan.member(ty, index)), ..*region });
            }
        }
        _ => {
            let whole = op!(w, ty, "load {}, {pointer}", w.plan.spell(ty));
            observe(w, &whole);
        }
    }
}

/// Two regions of one shape are the same or apart, wherever they lie.
pub fn compare_pointers(w: &mut Writer) -> Operand {
    let a = any_region(w);
    let b = find(w, a.shape, |b| b.pointer.ty == a.pointer.ty).unwrap_or(a.clone());
    op!(w, Type::I1, "icmp {} {}, {:#}", w.plan.pick(&["eq", "ne"]), a.pointer, b.pointer)
}

pub fn load(w: &mut Writer) {
    let value = load_anything(w);
    keep(w, value);
}

pub fn store(w: &mut Writer) {
    let place = any_place(w);
    let value = expression(w, place.ty, 2);
    place.store(w, &value);
}

/// Accesses to one place around other statements: the stuff of forwarding, dead stores and promotion.
pub fn revisit(w: &mut Writer) {
    let place = any_place(w);
    for round in 0..w.plan.rng.u32(2..4) {
        if round > 0 {
            statements(w, 1);
        }
        let old = w.plan.rng.bool().then(|| place.load(w));
        let new = match old {
            Some(old) if w.plan.rng.bool() || !place.ty.is_int() => {
                keep(w, old);
                continue;
            }
            Some(old) => values::with_number(w, "add", &old, round.into()),
            None => expression(w, place.ty, 1),
        };
        place.store(w, &new);
    }
}

pub fn bulk(w: &mut Writer) {
    let to = any_region(w);
    let from = find(w, to.shape, |_| true).unwrap_or(to.clone());
    let (ty, size) = (to.shape.ty(w.plan), to.shape.size(w.plan));
    match (to.shape, w.plan.rng.u32(0..3)) {
        (Shape::Typed(_), 0) => {
            emit!(w, "store {}, {}", op!(w, ty, "load {}, {}", w.plan.spell(ty), from.pointer), to.pointer)
        }
        (Shape::Typed(_), _) => copy(w, "memcpy", &to.pointer, &from.pointer, size),
        (Shape::Bytes(_), kind) => {
            let most = w.plan.rng.u64(1..=size);
            let length = index(w, most + 1);
            let length = values::convert(w, &length, Type::I32);
            let starts = [0, 1].map(|_| w.plan.rng.u64(..=size - most));
            let (target, source) = (offset(w, &to.pointer, starts[0]), offset(w, &from.pointer, starts[1]));
            let (name, source) = match kind {
                0 => ("memset.p0", values::leaf(w, Type::I8)),
                _ => (if to.roots & from.roots == 0 { "memcpy.p0.p0" } else { "memmove.p0.p0" }, source),
            };
            emit!(w, "call void @llvm.{name}.i32({target}, {source}, {length}, i1 false)");
        }
    }
}

/// A new pointer to one of two regions, by a way that hides which.
pub fn alias(w: &mut Writer) {
    let a = any_region(w);
    let b = find(w, a.shape, |b| b.pointer.ty == a.pointer.ty).unwrap_or(a.clone());
    let (first, second, word) = (&a.pointer, &b.pointer, w.plan.word());
    let pointer = match w.plan.rng.u32(0..5) {
        0 => op!(w, first.ty, "select {}, {first}, {second}", condition(w)),
        1 if first.ty == Type::PTR => {
            op!(w, Type::PTR, "inttoptr {} to ptr", op!(w, word, "ptrtoint {first} to {}", w.plan.spell(word)))
        }
        2 if first.ty == Type::PTR => call!(w, Type::PTR, "ptr @hide.pointer({first})"),
        _ => {
            let (cell, chooser) = (w.alloca(&first.spelled_type), condition(w));
            emit!(w, "store {first}, {cell}");
            w.when(&chooser, |w| {
                emit!(w, "store {second}, {cell}");
                true
            });
            let facts = if w.plan.rng.bool() { ", !nonnull !{}, !noundef !{}" } else { "" };
            op!(w, first.ty, "load {}, {cell}{facts}", first.spelled_type)
        }
    };
    w.scope.regions.push(Region { pointer, shape: a.shape, roots: a.roots | b.roots });
}

/// An object that lives for a few statements: between lifetime markers, on the heap, or in a dynamic alloca.
pub fn temporary(w: &mut Writer) {
    let shape = w.plan.any_shape();
    let (size, align, word) = (shape.size(w.plan), shape.align(w.plan), w.plan.spell(w.plan.word()));
    let is_plain = references::offsets(w.plan, shape.ty(w.plan)).is_empty();
    let is_in_funclet = w.plan.is_windows() && (w.scope.is_cleanup || !w.scope.catches.is_empty());
    let (pointer, end) = match w.plan.rng.u32(0..6) {
        0 if is_plain && align <= 8 => {
            let function = w.plan.pick(&["@malloc(".into(), format!("@calloc({word} 1, ")]);
            let pointer = call!(w, Type::PTR, "ptr {function}{word} {size})");
            (pointer.clone(), format!("call void @free({pointer}){}", w.bundles(None)))
        }
        1 if is_plain && !is_in_funclet => {
            let (mark, any) = (op!(w, Type::PTR, "call ptr @llvm.stacksave.p0()"), values::leaf(w, Type::I32));
            let extra = values::below(w, &any, 64);
            let pointer =
                op!(w, Type::PTR, "alloca i8, {}, align {align}", values::with_number(w, "add", &extra, size.into()));
            (pointer, format!("call void @llvm.stackrestore.p0({mark})"))
        }
        _ => {
            let pointer = new_local(w, shape).pointer;
            emit!(w, "call void @llvm.lifetime.start.p0({pointer})");
            (pointer.clone(), format!("call void @llvm.lifetime.end.p0({pointer})"))
        }
    };
    w.nested(|w| {
        let roots = w.new_root();
        let region = add(w, Region { pointer, shape, roots });
        statements(w, 3);
        observe_region(w, &region);
    });
    w.line(&end);
}

/// An atomic or volatile access.
pub fn special(w: &mut Writer) {
    let Some(Region { pointer, .. }) = find(w, Shape::Bytes(8), |_| true) else { return };
    let ty = Type::int(w.plan.pick(&[8, 16, 32, 64]));
    let (value, align) = (expression(w, ty, 1), format!("align {}", w.plan.m.types.size(ty)));
    let (order, spelled) = (w.plan.pick(&["monotonic", "seq_cst"]), w.plan.spell(ty));
    let result = match w.plan.rng.u32(0..7) {
        0 => return emit!(w, "store volatile {value}, {pointer}"),
        1 => return emit!(w, "store atomic {value}, {pointer} {order}, {align}"),
        2 => op!(w, ty, "load volatile {spelled}, {pointer}"),
        3 => op!(w, ty, "load atomic {spelled}, {pointer} {order}, {align}"),
        4 => {
            let expected =
                if w.plan.rng.bool() { op!(w, ty, "load {spelled}, {pointer}") } else { values::leaf(w, ty) };
            op!(
                w,
                w.plan.m.types.structure(&[ty, Type::I1]),
                "cmpxchg {pointer}, {expected}, {value} {order} monotonic, {align}"
            )
        }
        _ => {
            let operations: Vec<_> =
                landfall_ir::RmwOp::ALL.iter().filter(|op| !op.keyword().starts_with('f')).collect();
            op!(w, ty, "atomicrmw {} {pointer}, {value} {order}, {align}", w.plan.pick(&operations).keyword())
        }
    };
    keep(w, result);
}
