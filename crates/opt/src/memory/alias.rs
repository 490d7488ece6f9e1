//! Alias analysis: whether an instruction may read or write a location.
//!
//! Besides the exact questions there is a quick one. Each location belongs to some of 64 [classes](Classes), and two
//! that share none never overlap. The classes written by a region are the union of those of its instructions, so a pass
//! can skip a whole region with one test.
//!
//! Two locations with the same base are compared by their offsets. That is right only if the base has the same value at
//! both, so do not ask across a loop's back edge about a location whose base is defined in that loop.

use landfall_ir::analysis::Cfg;
use landfall_ir::*;

use super::Objects;
use super::tbaa::{Tag, Tbaa};

pub type Classes = u64;

/// The lowest bit is for memory that the module cannot reach. The next are dealt out among local objects that never
/// escape, the next among other objects, and the rest among families of types.
const INACCESSIBLE: Classes = 1;
const PRIVATE_CLASSES: u32 = 24;
const OBJECT_CLASSES: u32 = 8;
const TYPE_CLASSES: u32 = 64 - PRIVATE_CLASSES - OBJECT_CLASSES;
const ANY_TYPE: Classes = !0 << (64 - TYPE_CLASSES);
const SHARED: Classes = !0 << PRIVATE_CLASSES;

/// Memory that the code of the module can reach, other than through an instruction's operands.
const ELSEWHERE: Memory = Memory::OTHER.union(Memory::ERRNO);

#[derive(Clone, Copy, Debug)]
pub struct Location {
    /// The pointer, less constant offsets. `NONE` if the access may be anywhere in its object.
    pub base: Value,
    pub offset: i64,
    /// In bytes, or [`UNBOUNDED`](Self::UNBOUNDED).
    pub size: u64,
    /// See [`Objects::of`].
    pub object: Value,
    /// None at all for memory that never changes.
    pub classes: Classes,
    tag: Option<Tag>,
}

impl Location {
    /// Larger than any object.
    pub const UNBOUNDED: u64 = 1 << 62;

    /// The same bytes, as any type.
    pub fn untyped(self) -> Location {
        let classes = if self.classes & SHARED != 0 { self.classes | ANY_TYPE } else { self.classes };
        Location { classes, tag: None, ..self }
    }

    /// Where `inner` begins within this location, if it is known to lie wholly inside.
    #[inline]
    pub fn offset_of(&self, inner: &Location) -> Option<u64> {
        let offset = inner.offset.wrapping_sub(self.offset) as u64;
        let comparable = self.base == inner.base && self.base != Value::NONE && self.size < Location::UNBOUNDED;
        (comparable && offset <= self.size && inner.size <= self.size - offset).then_some(offset)
    }
}

/// The type that a load, a store, an `atomicrmw` or a `cmpxchg` accesses.
#[inline]
pub fn accessed_type(m: &Module, f: &Function, access: Inst) -> Type {
    if f[access].op == Op::Load { f[access].ty } else { f.ty(m, f.arg(access, 1)) }
}

/// Splits a pointer into a base and a constant offset.
#[inline]
pub fn split_offset(m: &Module, f: &Function, mut pointer: Value) -> (Value, i64) {
    let mut total = 0i64;
    // Chains are short, since the simplifier joins them.
    for _ in 0..8 {
        let Some(gep) = f.defined_by(pointer, Op::Gep) else { break };
        let Some(offset) = constant_offset(m, f, gep) else { break };
        (pointer, total) = (f.arg(gep, 0), total.wrapping_add(offset));
    }
    if pointer.is_constant() {
        let (base, offset) = m.split_constant_offset(pointer);
        (pointer, total) = (base, total.wrapping_add(offset));
    }
    if total as i32 as i64 != total
        && let Some(bits) = m.types.index_type(f.ty(m, pointer)).word_bits()
    {
        total = sign_extend(total as u64, bits);
    }
    (pointer, total)
}

/// The offset that a `getelementptr` of one pointer adds, if it is a constant.
#[inline]
pub fn constant_offset(m: &Module, f: &Function, gep: Inst) -> Option<i64> {
    if !f[gep].ty.is_pointer() {
        None
    } else if f[gep].element_type() == Type::I8 && f[gep].operand_count() == 2 {
        m.as_signed(f.arg(gep, 1))
    } else {
        f.gep_steps(m, gep).try_fold(0i64, |sum, step| match step {
            GepStep::Offset(offset) => Some(sum.wrapping_add(offset)),
            GepStep::Scaled { .. } => None,
        })
    }
}

#[derive(Default)]
pub struct Aliases {
    pub objects: Objects,
    tbaa: Tbaa,
    /// Only types under one root are sorted into classes: the first that is met in the function.
    root: Option<Name>,
}

impl Aliases {
    /// One sweep over the function. It need not be repeated when a pass changes it.
    pub fn compute(&mut self, m: &Module, f: &Function, cfg: &Cfg) {
        self.objects.compute(m, f, cfg);
        self.root = None;
    }

    /// What a load, a store, an `atomicrmw` or a `cmpxchg` accesses.
    #[inline]
    pub fn location(&mut self, m: &Module, f: &Function, access: Inst) -> Location {
        let data = &f[access];
        let size = m.types.store_size(accessed_type(m, f, access));
        let tag = self.tbaa.tag(m, data.attachments);
        let mut location = self.tagged(m, f, f.arg(access, 0), size, tag);
        if data.op == Op::Load && m.fact(data.attachments, Fact::InvariantLoad).is_some() {
            location.classes = 0;
        }
        location
    }

    /// `size` bytes of any type at a pointer.
    #[inline]
    pub fn bytes_at(&mut self, m: &Module, f: &Function, pointer: Value, size: u64) -> Location {
        self.tagged(m, f, pointer, size, None)
    }

    /// The same kind of access as `location`, at another pointer.
    pub fn moved_to(&mut self, m: &Module, f: &Function, location: &Location, pointer: Value) -> Location {
        self.tagged(m, f, pointer, location.size, location.tag)
    }

    /// The destination (operand 0) or the source (operand 1) of a `memcpy`, a `memmove` or a `memset`.
    pub fn transferred(&mut self, m: &Module, f: &Function, transfer: Inst, operand: usize) -> Location {
        self.bytes_at(m, f, f.arg(transfer, operand), m.as_int(f.arg(transfer, 2)).unwrap_or(Location::UNBOUNDED))
    }

    #[inline]
    fn tagged(&mut self, m: &Module, f: &Function, pointer: Value, size: u64, tag: Option<Tag>) -> Location {
        let (base, offset) = split_offset(m, f, pointer);
        let object = self.objects.of(m, f, base);
        // Ids of instructions and globals do not depend on the timing of threads, as those of constants do.
        let id = object.inst().map(Inst::as_u32).or(object.global().map(Global::as_u32)).unwrap_or(0);
        let classes = if object == Value::NONE {
            !0
        } else if is_constant_object(m, f, object) {
            0
        } else if self.objects.never_escapes(object) {
            2 << (id % (PRIVATE_CLASSES - 1))
        } else {
            let sorted = tag.filter(|&tag| *self.root.get_or_insert(self.tbaa.root(tag)) == self.tbaa.root(tag));
            let family = sorted.and_then(|tag| self.tbaa.family(tag));
            1 << (PRIVATE_CLASSES + id % OBJECT_CLASSES)
                | family.map_or(ANY_TYPE, |family| 1 << (63 - family % TYPE_CLASSES))
        };
        Location { base, offset, size: size.min(Location::UNBOUNDED), object, classes, tag }
    }

    /// Whether two locations may overlap, given that `written` is written.
    #[inline]
    pub fn overlap(&self, m: &Module, written: &Location, other: &Location) -> bool {
        if written.base == other.base && written.base != Value::NONE {
            let distance = other.offset.wrapping_sub(written.offset);
            return if distance < 0 { distance.unsigned_abs() < other.size } else { (distance as u64) < written.size };
        }
        if written.classes & other.classes == 0 {
            return false;
        }
        let (a, b, objects) = (written.object, other.object, &self.objects);
        if a == b && objects.is_identified(m, a) {
            return true;
        }
        let apart = a != b
            && a != Value::NONE
            && b != Value::NONE
            && ((objects.is_identified(m, a) && objects.is_identified(m, b))
                || objects.is_hidden_from(a, b, false)
                || objects.is_hidden_from(b, a, true));
        !apart && written.tag.zip(other.tag).is_none_or(|(a, b)| self.tbaa.may_alias(a, b))
    }

    pub fn may_write(&mut self, m: &Module, f: &Function, inst: Inst, location: &Location) -> bool {
        let memory = f.effects(m, inst).memory & Memory::WRITES;
        location.classes != 0
            && (self.reaches(inst, memory, location)
                || self.any_operand(m, f, inst, memory, |this, written| this.overlap(m, written, location)))
    }

    /// Whether an instruction may read a location that the function writes.
    pub fn may_read(&mut self, m: &Module, f: &Function, inst: Inst, location: &Location) -> bool {
        let memory = f.effects(m, inst).memory & Memory::READS;
        self.reaches(inst, memory, location)
            || self.any_operand(m, f, inst, memory, |this, read| this.overlap(m, location, read))
    }

    pub fn written_classes(&mut self, m: &Module, f: &Function, inst: Inst) -> Classes {
        self.classes(m, f, inst, f.effects(m, inst).memory & Memory::WRITES)
    }

    pub fn read_classes(&mut self, m: &Module, f: &Function, inst: Inst) -> Classes {
        self.classes(m, f, inst, f.effects(m, inst).memory & Memory::READS)
    }

    /// The classes that an instruction touches, where `memory` is its reads or its writes.
    #[inline]
    pub fn classes(&mut self, m: &Module, f: &Function, inst: Inst, memory: Memory) -> Classes {
        let mut classes = if memory.intersects(ELSEWHERE) { SHARED } else { 0 };
        classes |= if (memory - ELSEWHERE - Memory::ARGUMENTS).is_empty() { 0 } else { INACCESSIBLE };
        if classes & SHARED == 0 || self.objects.may_be_private() {
            self.any_operand(m, f, inst, memory, |_, location| {
                classes |= location.classes;
                false
            });
        }
        classes
    }

    #[inline]
    fn reaches(&self, inst: Inst, memory: Memory, location: &Location) -> bool {
        memory.intersects(ELSEWHERE)
            && !self.objects.is_hidden_from(location.object, inst.into(), memory.intersects(Memory::WRITES))
    }

    /// Tests each location that an instruction touches through an operand, where `memory` is its reads or its writes.
    #[inline]
    fn any_operand(
        &mut self,
        m: &Module,
        f: &Function,
        inst: Inst,
        memory: Memory,
        mut test: impl FnMut(&Self, &Location) -> bool,
    ) -> bool {
        use Intrinsic::*;
        if !memory.intersects(Memory::ARGUMENTS) {
            return false;
        }
        let writing = memory.intersects(Memory::WRITES);
        let location = match f[inst].op {
            Op::Load | Op::Store | Op::AtomicRmw(_) | Op::CmpXchg => self.location(m, f, inst),
            Op::Intrinsic(MemCpy | MemCpyInline | MemMove | MemSet | MemSetInline) => {
                self.transferred(m, f, inst, usize::from(!writing))
            }
            op => {
                let site = op.has_signature().then(|| f.call_site(m, inst));
                let excuse = if writing { Attr::ReadOnly } else { Attr::WriteOnly };
                let excuses = AttrBits::of(&[Attr::ReadNone, excuse]);
                return f.args(inst).enumerate().any(|(index, pointer)| {
                    let ty = f.ty(m, pointer);
                    let sets = site.filter(|site| index < site.arg_count()).map(|site| site.param_attrs(index));
                    let is = |bits| sets.is_some_and(|sets| sets.iter().any(|set| set.bits.intersects(bits)));
                    let untouched = if is(AttrBits::of(&[Attr::ByVal])) { writing } else { is(excuses) };
                    if !ty.scalar().is_pointer() || untouched || (op.is_call() && index + 1 == f[inst].operand_count())
                    {
                        return false;
                    }
                    let location = Location { base: Value::NONE, ..self.bytes_at(m, f, pointer, Location::UNBOUNDED) };
                    test(self, &location)
                });
            }
        };
        test(self, &location)
    }
}

/// Whether nothing may write the object while the function runs.
#[inline]
fn is_constant_object(m: &Module, f: &Function, object: Value) -> bool {
    match object.kind() {
        ValueKind::Global(global) => m[global].variable().is_some_and(|variable| variable.constant),
        ValueKind::Inst(param) if f[param].op == Op::Param => {
            let attrs = &m[m.signature_of(f.id).param(param.index())];
            attrs.has(Attr::NoAlias) && attrs.has(Attr::ReadOnly)
        }
        _ => false,
    }
}
