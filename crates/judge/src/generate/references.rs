//! References for a moving collector. They are values like any other, so they lie in variables, vectors, structures
//! and arguments. Each is null or points to a node, and all the nodes of a program have one type.

use landfall_ir::Type;

use super::places::{self, Region, Shape};
use super::plan::Plan;
use super::values::{self, condition, convert, expression};
use super::writer::{Operand, Writer, call, emit, op};

pub const REFERENCE: Type = Type::pointer(1);
pub const STRATEGY: &str = "gc \"statepoint-example\" ";

/// The offsets of the references in a type.
pub fn offsets(plan: &Plan, ty: Type) -> Vec<u64> {
    let types = &plan.m.types;
    if ty.scalar() == REFERENCE {
        return (0..ty.lanes().into()).map(|lane: u64| lane * types.size(REFERENCE)).collect();
    }
    let member =
        |index| offsets(plan, plan.member(ty, index)).into_iter().map(move |at| at + types.member_offset(ty, index));
    (0..if ty.is_aggregate() { types.member_count(ty) } else { 0 }).flat_map(member).collect()
}

pub fn choose_node(plan: &mut Plan) -> Type {
    let element = plan.find_type(|ty| ty.word_bits().is_some()).unwrap_or(Type::I32);
    let mut fields = vec![Type::I32, REFERENCE, plan.m.types.array(element, 4), plan.m.types.array(REFERENCE, 2)];
    fields.extend(Some(plan.records[0]).filter(|&record| plan.m.types.align(record).bytes() <= 8));
    plan.m.types.structure(&fields)
}

pub fn prelude(plan: &mut Plan) -> String {
    let (word, marked) = (plan.m.types.size(REFERENCE), offsets(plan, plan.node));
    let words = plan.m.types.size(plan.node).div_ceil(word);
    let layout: String = (0..words).map(|index| if marked.contains(&(index * word)) { 'r' } else { '.' }).collect();
    let result = plan.pick(&["", "noalias nonnull "]);
    let poll = "define void @gc.safepoint_poll() {\n  call void @landfall_gc_collect()\n  ret void\n}\n";
    format!(
        "@layout = private constant [{} x i8] c\"{layout}\\00\"\n\
         @anchor = internal global ptr addrspace(1) null\n\
         declare {result}ptr addrspace(1) @landfall_gc_allocate(ptr, i{}) nounwind\n\
         declare void @landfall_gc_collect() nounwind\n\
         declare void @landfall_gc_add_root(ptr) nounwind \"gc-leaf-function\"\n{}\n",
        words + 1,
        word * 8,
        if plan.chance(15) { poll } else { "" }
    )
}

/// Registers the globals, and makes the node that stands in for null.
pub fn start(w: &mut Writer) {
    emit!(w, "call void @landfall_gc_add_root(ptr @anchor)");
    for global in w.plan.globals.clone() {
        for offset in offsets(w.plan, global.shape.ty(w.plan)) {
            emit!(w, "call void @landfall_gc_add_root(ptr getelementptr (i8, {}, i32 {offset}))", global.pointer);
        }
    }
    emit!(w, "store {}, ptr @anchor", allocate(w, &w.int(Type::I32, 1)));
}

/// A new node, whose first field holds `number`.
pub fn allocate(w: &mut Writer, number: &Operand) -> Operand {
    let size = w.int(w.plan.word(), w.plan.m.types.size(w.plan.node).next_multiple_of(8).into());
    let node = call!(w, REFERENCE, "ptr addrspace(1) @landfall_gc_allocate(ptr @layout, {size})");
    emit!(w, "store {number}, {node}");
    node
}

/// The number in a node, or zero for null.
pub fn number(w: &mut Writer, reference: &Operand) -> Operand {
    if w.plan.rng.bool() {
        return op!(w, Type::I32, "load i32, {}", or_anchor(w, reference));
    }
    let exists = op!(w, Type::I1, "icmp ne {reference}, null");
    let (arm, join) = (w.label(), w.label());
    w.carry(join, &w.int(Type::I32, 0));
    w.branch(&exists, arm, join);
    w.begin(arm);
    let found = op!(w, Type::I32, "load i32, {reference}");
    w.jump_with(join, &found);
    w.begin(join);
    w.receive()
}

fn or_anchor(w: &mut Writer, reference: &Operand) -> Operand {
    let (is_null, anchor) =
        (op!(w, Type::I1, "icmp eq {reference}, null"), op!(w, REFERENCE, "load ptr addrspace(1), ptr @anchor"));
    op!(w, REFERENCE, "select {is_null}, {anchor}, {reference}")
}

/// A conversion from or to a reference, or a vector of them.
pub fn convert_through(w: &mut Writer, value: &Operand, to: Type) -> Operand {
    if value.ty.is_vector() {
        let lane = op!(w, value.ty.scalar(), "extractelement {value}, i32 {}", w.plan.rng.u32(..value.ty.lanes()));
        convert(w, &lane, to)
    } else if to.is_vector() {
        let lane = convert(w, value, to.scalar());
        op!(w, to, "insertelement {}, {lane}, i32 {}", values::constant(w, to), w.plan.rng.u32(..to.lanes()))
    } else if to == REFERENCE {
        let number = convert(w, value, Type::I32);
        allocate(w, &number)
    } else {
        let number = number(w, value);
        convert(w, &number, to)
    }
}

/// A reference, or a vector of them.
pub fn make(w: &mut Writer, ty: Type, depth: u32) -> Operand {
    match w.plan.rng.u32(0..6) {
        0 => op!(w, ty, "select {}, {}, {}", condition(w), expression(w, ty, depth), values::leaf(w, ty)),
        1 | 2 if ty.is_vector() => {
            let (old, lane) = (expression(w, ty, depth), expression(w, REFERENCE, depth));
            op!(w, ty, "insertelement {old}, {lane}, i32 {}", w.plan.rng.u32(..ty.lanes()))
        }
        1..4 => {
            let value = places::load_anything(w);
            convert(w, &value, ty)
        }
        _ => {
            let number = expression(w, Type::I32, depth);
            convert(w, &number, ty)
        }
    }
}

/// Makes a node a region, so that pointers into it live across whatever comes next.
pub fn open(w: &mut Writer) {
    let reference = expression(w, REFERENCE, 1);
    let node = Region { pointer: or_anchor(w, &reference), shape: Shape::Typed(w.plan.node), roots: Region::SHARED };
    let field = w.plan.rng.u64(1..4);
    let part = w.plan.member(w.plan.node, field);
    w.scope.regions.push(node);
    let part = places::find(w, Shape::Typed(part), |region| region.pointer.ty == REFERENCE);
    w.scope.regions.extend(part);
}

pub fn collect(w: &mut Writer) {
    call!(w, "void @landfall_gc_collect()");
}

pub fn compare(w: &mut Writer) -> Operand {
    op!(w, Type::I1, "icmp eq {}, {:#}", values::leaf(w, REFERENCE), values::leaf(w, REFERENCE))
}
