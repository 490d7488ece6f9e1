//! Finds the locals of a function, and every access to them.

use std::ops::Range;

use landfall_ir::analysis::{Cfg, refill};
use landfall_ir::*;

use crate::memory::constant_offset;

pub struct Local {
    pub alloca: Inst,
    pub size: u32,
    pub shape: Shape,
    /// Its part of the partition.
    pub pieces: Range<u32>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shape {
    Untouched,
    /// Always accessed from its start, as this type.
    Scalar(Type),
    Compound,
    /// It stays in memory as it is.
    Kept,
}

/// A known place in a local.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Address {
    pub local: u32,
    pub offset: u32,
}

#[derive(Clone, Copy)]
pub enum Use {
    Load(Address, Type),
    Store(Address, Type),
    Copy {
        to: Option<Address>,
        from: Option<Address>,
        length: u32,
    },
    Fill(Address, u32),
    Lifetime(Address),
    /// A pointer into the local.
    Derived(Address),
}

#[derive(Default)]
pub struct Survey {
    pub locals: Vec<Local>,
    /// In reverse postorder.
    pub uses: Vec<(Inst, Use)>,
    /// By instruction.
    addresses: Vec<Option<Address>>,
    /// Locals in which the address of a local is stored.
    holders: Vec<u32>,
    phis: Vec<Inst>,
}

impl Survey {
    /// Returns whether there are any.
    pub fn find_locals(&mut self, m: &Module, f: &Function) -> bool {
        self.locals.clear();
        for alloca in f.insts(f.entry()).filter(|&inst| f.is_static_alloca(m, inst)) {
            let size = f.alloca_size(m, alloca).and_then(|size| i32::try_from(size).ok());
            if let Some(size) = size.filter(|_| !f[alloca].flags.contains(Flags::SWIFTERROR)) {
                self.locals.push(Local { alloca, size: size as u32, shape: Shape::Untouched, pieces: 0..0 });
            }
        }
        !self.locals.is_empty()
    }

    pub fn find_accesses(&mut self, m: &Module, f: &Function, cfg: &Cfg) {
        self.uses.clear();
        self.holders.clear();
        refill(&mut self.addresses, f.inst_count(), None);
        for (index, local) in self.locals.iter().enumerate() {
            self.addresses[local.alloca.index()] = Some(Address { local: index as u32, offset: 0 });
        }
        for &block in cfg.order() {
            for inst in f.insts(block) {
                if f[inst].op == Op::Phi {
                    self.phis.extend(f[inst].ty.is_pointer().then_some(inst));
                } else if !self.understand(m, f, inst) {
                    f.args(inst).for_each(|operand| self.keep(operand));
                }
            }
        }
        while let Some(phi) = self.phis.pop() {
            f.args(phi).for_each(|operand| self.keep(operand));
        }
    }

    /// Whether replacing the locals has put the address of one into plain view.
    pub fn frees_an_address(&self) -> bool {
        self.holders.iter().any(|&holder| self.locals[holder as usize].shape != Shape::Kept)
    }

    #[inline]
    fn address(&self, pointer: Value) -> Option<Address> {
        self.addresses[pointer.inst()?.index()]
    }

    #[inline]
    fn keep(&mut self, pointer: Value) {
        if let Some(address) = self.address(pointer) {
            self.locals[address.local as usize].shape = Shape::Kept;
        }
    }

    /// Returns false if the instruction's operands must stay in memory.
    #[inline]
    fn understand(&mut self, m: &Module, f: &Function, inst: Inst) -> bool {
        use Intrinsic::*;
        let data = &f[inst];
        let found = match data.op {
            Op::Load | Op::Store if !data.flags.contains(Flags::VOLATILE) => {
                let Some(address) = self.address(f.arg(inst, 0)) else { return data.op == Op::Load };
                if data.op == Op::Load {
                    self.access(address, m.types.store_size(data.ty), Some(data.ty));
                    Use::Load(address, data.ty)
                } else {
                    let value = f.arg(inst, 1);
                    if self.address(value).is_some() {
                        self.keep(value);
                        self.holders.push(address.local);
                    }
                    let ty = f.ty(m, value);
                    self.access(address, m.types.store_size(ty), Some(ty));
                    Use::Store(address, ty)
                }
            }
            Op::Gep | Op::Intrinsic(LaunderInvariantGroup | StripInvariantGroup) => {
                let Some(base) = self.address(f.arg(inst, 0)) else { return true };
                let step = if data.op == Op::Gep { constant_offset(m, f, inst) } else { Some(0) };
                let offset = step.and_then(|step| u32::try_from(step.checked_add(base.offset.into())?).ok());
                let Some(offset) = offset else { return false };
                self.addresses[inst.index()] = Some(Address { offset, ..base });
                Use::Derived(base)
            }
            Op::Intrinsic(LifetimeStart | LifetimeEnd) => match self.address(f.arg(inst, 0)) {
                Some(address) => Use::Lifetime(address),
                None => return true,
            },
            Op::Intrinsic(kind @ (MemCpy | MemCpyInline | MemMove | MemSet | MemSetInline)) => {
                let [to, from, length, volatile] = f.first_args(inst);
                let (to, from) = (self.address(to), self.address(from));
                let length = m.as_int(length).and_then(|length| u32::try_from(length).ok());
                let within_one = to.map(|to| to.local) == from.map(|from| from.local);
                let Some(length) = length.filter(|_| volatile == Value::FALSE && !within_one) else { return false };
                to.iter().chain(&from).for_each(|&address| self.access(address, length.into(), None));
                match to {
                    Some(to) if matches!(kind, MemSet | MemSetInline) => Use::Fill(to, length),
                    _ => Use::Copy { to, from, length },
                }
            }
            _ => return false,
        };
        self.uses.push((inst, found));
        true
    }

    #[inline]
    fn access(&mut self, address: Address, size: u64, ty: Option<Type>) {
        let local = &mut self.locals[address.local as usize];
        let whole = ty.filter(|ty| address.offset == 0 && !ty.is_aggregate()).map(Shape::Scalar);
        local.shape = match (local.shape, whole) {
            _ if size.saturating_add(address.offset.into()) > local.size.into() => Shape::Kept,
            (Shape::Kept, _) => Shape::Kept,
            (shape, Some(whole)) if shape == whole || shape == Shape::Untouched => whole,
            _ => Shape::Compound,
        };
    }
}
