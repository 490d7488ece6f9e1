//! Finds the copies between objects that the function has to itself, and all else that touches their ends.

use std::ops::Range;

use landfall_ir::analysis::{Cfg, refill};
use landfall_ir::*;

use super::constants::copy_of_constant;
use crate::memory::{accessed_type, constant_offset, split_offset};

/// A set of [`Slot`]s.
pub type Slots = u128;

pub fn members(mut set: Slots) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let slot = (set != 0).then_some(set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        slot
    })
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// An `alloca` of this size.
    Local(u64),
    /// A parameter that ends with the frame.
    ByValue,
    /// Room for the result, which the caller looks at only if the function returns.
    Result,
    /// A parameter that the caller may look at however the function is left.
    Borrowed,
}

pub struct Object {
    pub root: Inst,
    pub kind: Kind,
    pub slots: Slots,
    /// Not all accesses to it are known.
    pub is_pinned: bool,
    /// Its address may be compared with another.
    pub is_observed: bool,
}

/// The bytes at one end of a copy.
#[derive(PartialEq, Eq)]
pub struct Slot {
    pub object: usize,
    pub offset: u64,
    pub size: u64,
}

#[derive(Clone, Copy)]
pub struct Copy {
    pub inst: Inst,
    pub to: usize,
    pub from: usize,
}

/// What one instruction does.
#[derive(Clone, Copy)]
pub struct Touch {
    pub inst: Inst,
    /// All the slots of the objects that it is given.
    pub objects: Slots,
    pub reads: Slots,
    pub writes: Slots,
    /// The slots of whose contents nothing is left.
    pub ends: Slots,
    pub is_marker: bool,
    /// It is one of [`Survey::copies`].
    pub is_copy: bool,
}

#[derive(Clone, Copy)]
struct Address {
    object: u32,
    offset: Option<u32>,
}

#[derive(Default)]
pub struct Survey {
    pub objects: Vec<Object>,
    pub slots: Vec<Slot>,
    /// In the order of their ids.
    pub copies: Vec<Copy>,
    pub touches: Vec<Touch>,
    /// By position in reverse postorder: the block's part of `touches`.
    pub parts: Vec<Range<usize>>,
    /// By instruction.
    addresses: Vec<Option<Address>>,
}

fn kind_of(m: &Module, f: &Function, root: Inst) -> Option<Kind> {
    if f[root].ty != Type::PTR {
        return None;
    }
    if f[root].op != Op::Param {
        let is_plain =
            f.is_static_alloca(m, root) && f[root].flags.is_empty() && f[root].attachments == Attachments::NONE;
        return is_plain.then(|| f.alloca_size(m, root)).flatten().map(Kind::Local);
    }
    let attrs = &m[m.signature_of(f.id).param(root.index())];
    let memory = m.function_attrs(f.id).memory.unwrap_or(Memory::all());
    // A guest's accesses must keep the function's promises.
    if attrs.has(Attr::WriteOnly) || attrs.has(Attr::ReadNone) || !memory.contains(Memory::ARGUMENTS & Memory::READS) {
        None
    } else if attrs.has(Attr::ByVal) && !attrs.has(Attr::ReadOnly) && memory.contains(Memory::ARGUMENTS) {
        Some(Kind::ByValue)
    } else if [Attr::NoAlias, Attr::SRet, Attr::Writable, Attr::DeadOnUnwind].into_iter().all(|attr| attrs.has(attr)) {
        Some(Kind::Result)
    } else {
        attrs.has(Attr::NoAlias).then_some(Kind::Borrowed)
    }
}

impl Survey {
    /// Takes copies from the start of a range of ids, while their ends fit. Returns whether there were any.
    pub fn find_copies(&mut self, m: &Module, f: &Function, ids: &mut Range<usize>) -> bool {
        self.clear();
        for inst in ids.map(Inst::new).filter(|&inst| f[inst].op == Op::Intrinsic(Intrinsic::MemCpy)) {
            self.add_copy(m, f, inst);
            if self.slots.len() + 2 > Slots::BITS as usize {
                break;
            }
        }
        !self.copies.is_empty()
    }

    /// Takes the locals that are filled from constants, while they fit. Returns whether there were any.
    pub fn find_copies_of_constants(&mut self, m: &Module, f: &Function) -> bool {
        self.clear();
        let copies = (0..f.inst_count()).filter_map(|id| copy_of_constant(m, f, Inst::new(id)));
        for (root, _) in copies.take(Slots::BITS as usize) {
            if let Some(kind @ Kind::Local(size @ 1..)) = kind_of(m, f, root) {
                let object = self.object(m, f, root, kind);
                self.slot(Slot { object, offset: 0, size });
            }
        }
        !self.objects.is_empty()
    }

    fn clear(&mut self) {
        self.objects.clear();
        self.slots.clear();
        self.copies.clear();
    }

    fn add_copy(&mut self, m: &Module, f: &Function, inst: Inst) -> Option<()> {
        let [to, from, length, volatile] = f.first_args(inst);
        let size = m.as_int(length).filter(|&size| volatile == Value::FALSE && (1..1 << 31).contains(&size))?;
        let end = |pointer: Value| {
            let (base, offset) = split_offset(m, f, pointer);
            let (kind, offset) = (kind_of(m, f, base.inst()?)?, u64::from(u32::try_from(offset).ok()?));
            (!matches!(kind, Kind::Local(whole) if offset + size > whole)).then_some((base.inst()?, kind, offset))
        };
        let ends = [end(to)?, end(from)?];
        if ends[0].0 != ends[1].0 && ends.iter().any(|end| end.1 == Kind::Local(size)) {
            let [to, from] = ends.map(|(root, kind, offset)| {
                let object = self.object(m, f, root, kind);
                self.slot(Slot { object, offset, size })
            });
            self.copies.push(Copy { inst, to, from });
        }
        Some(())
    }

    fn object(&mut self, m: &Module, f: &Function, root: Inst, kind: Kind) -> usize {
        self.objects.iter().position(|object| object.root == root).unwrap_or_else(|| {
            let captures = || m[m.signature_of(f.id).param(root.index())].captures;
            let is_observed = match kind {
                Kind::Local(_) => false,
                // A guest whose address is observed would break the parameter's promise.
                Kind::ByValue | Kind::Result => {
                    captures().is_some_and(|may| !may.elsewhere.contains(Components::ADDRESS))
                }
                Kind::Borrowed => true,
            };
            self.objects.push(Object { root, kind, slots: 0, is_pinned: false, is_observed });
            self.objects.len() - 1
        })
    }

    fn slot(&mut self, slot: Slot) -> usize {
        self.slots.iter().position(|known| *known == slot).unwrap_or_else(|| {
            self.objects[slot.object].slots |= 1 << self.slots.len();
            self.slots.push(slot);
            self.slots.len() - 1
        })
    }

    /// Returns false if a call may return twice, so that the order of the touches says nothing.
    pub fn find_touches(&mut self, m: &Module, f: &Function, cfg: &Cfg) -> bool {
        self.touches.clear();
        self.parts.clear();
        refill(&mut self.addresses, f.inst_count(), None);
        for (object, Object { root, .. }) in (0..).zip(&self.objects) {
            self.addresses[root.index()] = Some(Address { object, offset: Some(0) });
        }
        for &block in cfg.order() {
            let start = self.touches.len();
            for inst in f.insts(block) {
                if f[inst].op.is_call() && f.call_site(m, inst).has(Attr::ReturnsTwice) {
                    return false;
                }
                if f.args(inst).any(|operand| self.address(operand).is_some()) {
                    self.visit(m, f, inst);
                }
            }
            self.parts.push(start..self.touches.len());
        }
        // What comes round a cycle had no address when its phi was visited.
        for phi in cfg.order().iter().flat_map(|&block| f.phis(block)).filter(|&phi| f[phi].ty == Type::PTR) {
            self.visit(m, f, phi);
        }
        true
    }

    /// Whether any copy is still worth a look.
    pub fn has_free_copy(&self) -> bool {
        let is_free = |slot: usize| !self.objects[self.slots[slot].object].is_pinned;
        self.copies.iter().any(|copy| is_free(copy.to) && is_free(copy.from))
    }

    #[inline]
    fn address(&self, pointer: Value) -> Option<Address> {
        self.addresses[pointer.inst()?.index()]
    }

    fn visit(&mut self, m: &Module, f: &Function, inst: Inst) {
        let is_copy = self.copies.binary_search_by_key(&inst, |copy| copy.inst).is_ok();
        let mut touch = Touch { inst, objects: 0, reads: 0, writes: 0, ends: 0, is_marker: false, is_copy };
        for (index, operand) in f.args(inst).enumerate() {
            if let Some(address) = self.address(operand)
                && !self.understand(m, f, &mut touch, index, address)
            {
                self.objects[address.object as usize].is_pinned = true;
            }
        }
        self.touches.extend((touch.objects != 0).then_some(touch));
    }

    /// Adds what is done with one operand, or returns false.
    fn understand(&mut self, m: &Module, f: &Function, touch: &mut Touch, index: usize, address: Address) -> bool {
        use Intrinsic::*;
        let (inst, object) = (touch.inst, &mut self.objects[address.object as usize]);
        let (memory, size) = match f[inst].op {
            Op::Gep if f[inst].ty == Type::PTR && f[inst].attachments == Attachments::NONE => {
                let step = address.offset.zip(constant_offset(m, f, inst));
                let offset = step.and_then(|(offset, step)| u32::try_from(step.checked_add(offset.into())?).ok());
                self.addresses[inst.index()] = Some(Address { offset, ..address });
                return true;
            }
            Op::ICmp(_) => {
                object.is_observed = true;
                return true;
            }
            Op::Intrinsic(LifetimeStart | LifetimeEnd) => {
                (touch.objects, touch.ends, touch.is_marker) = (object.slots, object.slots, true);
                return f.arg(inst, 0) == object.root.into() && matches!(object.kind, Kind::Local(_));
            }
            Op::Load | Op::Store if index == 0 && f[inst].is_plain_access() => {
                (f.effects(m, inst).memory, Some(m.types.store_size(accessed_type(m, f, inst))))
            }
            Op::Intrinsic(MemCpy | MemMove | MemSet) if f.arg(inst, 3) == Value::FALSE => {
                (if index == 0 { Memory::WRITES } else { Memory::READS }, m.as_int(f.arg(inst, 2)))
            }
            Op::Call | Op::Invoke if index < f.call_site(m, inst).arg_count() => {
                let site = f.call_site(m, inst);
                let has = |attr| site.param_has(index, attr);
                let kept = site.captures(index).elsewhere | site.captures(index).result;
                if kept.intersects(Components::PROVENANCE) || f[inst].flags.contains(Flags::MUSTTAIL) {
                    return false;
                }
                object.is_observed |= kept.contains(Components::ADDRESS);
                let only_reads = has(Attr::ByVal) || has(Attr::ReadOnly) || !f.effects(m, inst).writes();
                (if only_reads { Memory::READS } else { Memory::all() }, None)
            }
            _ => return false,
        };
        let bytes = address.offset.map(u64::from).zip(size).map(|(start, size)| (start, start.saturating_add(size)));
        touch.objects |= object.slots;
        for slot in members(object.slots) {
            let Slot { offset, size, .. } = self.slots[slot];
            let meets = bytes.is_none_or(|(start, end)| start < offset + size && offset < end);
            let covers = bytes.is_some_and(|(start, end)| start <= offset && offset + size <= end);
            touch.reads |= Slots::from(meets && memory.intersects(Memory::READS)) << slot;
            touch.writes |= Slots::from(meets && memory.intersects(Memory::WRITES)) << slot;
            touch.ends |= Slots::from(covers && memory.intersects(Memory::WRITES)) << slot;
        }
        true
    }
}
