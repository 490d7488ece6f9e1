//! Where a type holds references, and the two kinds of value that need rewriting wherever they are.

use std::cell::RefCell;

use landfall_ir::*;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

/// A record counts its locations in 16 bits.
pub const MAX_LOCATIONS: usize = u16::MAX as usize;

pub type Offsets = SmallVec<[i32; 4]>;

pub struct References<'a> {
    pub m: &'a Module,
    aggregates: RefCell<FxHashMap<Type, bool>>,
}

impl<'a> References<'a> {
    pub fn new(m: &'a Module) -> References<'a> {
        References { m, aggregates: RefCell::default() }
    }

    /// Whether a type holds references. The answer for an aggregate is kept.
    pub fn within(&self, ty: Type) -> bool {
        if !ty.is_aggregate() {
            return self.m.types.is_non_integral(ty);
        }
        *self.aggregates.borrow_mut().entry(ty).or_insert_with(|| gc::holds_references(self.m, ty))
    }

    /// The offset of each reference in a type.
    pub fn offsets(&self, ty: Type, place: Place) -> Result<Offsets> {
        let types = &self.m.types;
        let mut offsets = Offsets::new();
        let mut pending: SmallVec<[(Type, u64); 4]> = [(ty, 0)].into_iter().collect();
        while let Some((ty, offset)) = pending.pop() {
            if ty.is_pointer() {
                offsets.push(offset as i32);
                continue;
            }
            for index in (0..types.member_count(ty)).rev() {
                let Some(member) = types.member(ty, index).filter(|&member| self.within(member)) else { continue };
                let inner = if ty.is_vector() { index * types.size(member) } else { types.member_offset(ty, index) };
                pending.push((member, offset.wrapping_add(inner)));
                if offsets.len() + pending.len() > MAX_LOCATIONS {
                    fail!(place, "a stack map cannot list more than {MAX_LOCATIONS} references");
                }
            }
        }
        Ok(offsets)
    }

    /// LLVM's strategies take address space 1 for references whatever the layout says. We would find none.
    pub fn check_layout(&self, f: &Function) -> Result<()> {
        let is_suspect = |&inst: &Inst| f[inst].ty.address_space() == Some(1);
        if self.m.types.layout.non_integral.is_empty()
            && let Some(inst) = f.params().chain(f.all_insts()).find(is_suspect)
        {
            fail!(f.place(inst), "the data layout must say which pointers are GC references: add `-ni:1` to it");
        }
        Ok(())
    }

    /// Does what every function needs, managed or not.
    pub fn settle(&self, f: &mut Function) -> Result<()> {
        self.replace_undefined(f);
        take_addresses(self.m, f)
    }

    /// Makes every reference that is `undef` or `poison` null, since the collector may be shown it.
    fn replace_undefined(&self, f: &mut Function) {
        let m = self.m;
        for inst in (0..f.inst_count()).map(Inst::new) {
            f.map_args(inst, |value| if value.is_constant() { self.defined(value) } else { value });
            if f[inst].op == Op::ShuffleVector && self.within(f[inst].ty) {
                let mask = f.arg(inst, 2);
                f.set_arg(inst, 2, map_members(m, mask, |lane| zero_if_undefined(m, lane)));
            }
        }
    }

    fn defined(&self, constant: Value) -> Value {
        match self.m.constant_kind(constant) {
            Some(_) if !self.within(self.m.constant_type(constant)) => constant,
            Some(ConstantKind::Aggregate(_)) => map_members(self.m, constant, |member| self.defined(member)),
            _ => zero_if_undefined(self.m, constant),
        }
    }
}

fn zero_if_undefined(m: &Module, constant: Value) -> Value {
    if m.is_undefined(constant) { m.zero(m.constant_type(constant)) } else { constant }
}

fn map_members(m: &Module, constant: Value, map: impl Fn(Value) -> Value) -> Value {
    let Some(ConstantKind::Aggregate(members)) = m.constant_kind(constant) else {
        return zero_if_undefined(m, constant);
    };
    m.aggregate(m.constant_type(constant), &members.iter().map(|&member| map(member)).collect::<Vec<_>>())
}

/// Turns each call of `@landfall.gc.address` into a cast. Nothing moves one from here on.
fn take_addresses(m: &Module, f: &mut Function) -> Result<()> {
    let Some(function) = m.find_global(m.name(gc::ADDRESS)) else { return Ok(()) };
    for inst in (0..f.inst_count()).map(Inst::new) {
        if !f[inst].op.is_call() || f.callee(inst) != function.into() {
            continue;
        }
        let (ty, reference) = (f[inst].ty, f.arg(inst, 0));
        let takes_reference = f.call_site(m, inst).arg_count() == 1 && f.ty(m, reference).is_pointer();
        if f[inst].op != Op::Call || !takes_reference || !(ty.is_int() || ty == Type::PTR) {
            fail!(
                f.place(inst),
                "`@landfall.gc.address` needs a `call` with a reference, and gives an integer or a `ptr`"
            );
        }
        f.rewrite(inst, InstData::new(if ty.is_int() { Op::PtrToInt } else { Op::AddrSpaceCast }, ty), &[reference]);
    }
    Ok(())
}
