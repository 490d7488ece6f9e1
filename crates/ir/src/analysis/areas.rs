//! Arguments built in place, in one form for both of their spellings.
//!
//! An **area** is the stack that holds a call's arguments, reserved before the call so that objects can be built in its
//! **slots**. It is named by its **opener**: an `inalloca` alloca, which is itself the one slot, or a
//! `llvm.call.preallocated.setup`, whose slots are its `arg`s. The IR keeps the spelling that it came in, so what is
//! printed is what LLVM expects; everything else asks here, and need not know which it is.

use super::{Cfg, refill};
use crate::*;

/// What an instruction does to the stack.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum StackEvent {
    Open,
    /// It gives the address of a slot of this area. An `inalloca` opener is not counted twice.
    Slot(Inst),
    /// It passes this area to a callee, or tears it down. Either way the area is gone, even if the callee unwinds.
    Close(Inst),
    Save,
    /// With its `llvm.stacksave`, unless the pointer has been through memory or a phi.
    Restore(Option<Inst>),
    /// An `alloca` that has no fixed place in the frame. An `inalloca` one that no call takes is such.
    Allocate,
}

impl AttrSet {
    /// Whether this parameter or argument is built in place.
    #[inline]
    pub fn is_in_place(&self) -> bool {
        self.bits.intersects(const { AttrBits::of(&[Attr::InAlloca, Attr::Preallocated]) })
    }
}

impl SignatureData {
    /// The positions of the arguments that are built in place: one for each slot, in order.
    pub fn slots(&self, m: &Module) -> impl Iterator<Item = usize> {
        self.params.iter().enumerate().filter(move |entry| m[*entry.1].is_in_place()).map(|entry| entry.0)
    }
}

impl Function {
    /// Whether this is one of the two instructions that can open an area.
    #[inline]
    pub fn is_opener(&self, inst: Inst) -> bool {
        match self[inst].op {
            Op::Alloca(_) => self[inst].flags.contains(Flags::INALLOCA),
            op => op == Op::Intrinsic(Intrinsic::PreallocatedSetup),
        }
    }

    /// The opener of the area that a call passes. A `musttail` call forwards its caller's, and so has none.
    pub fn area_passed(&self, m: &Module, call: Inst) -> Option<Inst> {
        let site = self.call_site(m, call);
        let opener = match site.bundle("preallocated") {
            Some(token) => self.arg(call, token.start),
            None => self.without_casts(self.arg(call, site.signature.slots(m).next()?)),
        };
        opener.inst().filter(|&opener| self.is_opener(opener))
    }

    /// Strips the casts that typed pointers needed. Unreachable code may have a cycle of them, so there is a limit.
    pub fn without_casts(&self, pointer: Value) -> Value {
        (0..4).fold(pointer, |value, _| self.defined_by(value, Op::Bitcast).map_or(value, |cast| self.arg(cast, 0)))
    }
}

/// The areas of one function.
#[derive(Default)]
pub struct Areas {
    /// By opener. It is empty if the function has none.
    calls: Vec<Option<Inst>>,
}

impl Areas {
    pub fn compute(&mut self, m: &Module, f: &Function, cfg: &Cfg) {
        self.calls.clear();
        // An opener dominates its calls, and so is met first.
        for inst in cfg.order().iter().flat_map(|&block| f.insts(block)) {
            if self.calls.is_empty() {
                if f.is_opener(inst) {
                    refill(&mut self.calls, f.inst_count(), None);
                }
            } else if f[inst].op.is_call()
                && let Some(opener) = f.area_passed(m, inst)
            {
                self.calls[opener.index()].get_or_insert(inst);
            }
        }
    }

    pub fn is_empty(&self) -> bool {
        self.calls.is_empty()
    }

    /// A call that passes an area, and so says how it is laid out. All its calls agree. There may be none.
    pub fn call(&self, opener: Inst) -> Option<Inst> {
        self.calls[opener.index()]
    }

    #[inline]
    pub fn event(&self, m: &Module, f: &Function, inst: Inst) -> Option<StackEvent> {
        let source = || f.arg(inst, 0).inst().expect("a setup's token");
        Some(match f[inst].op {
            Op::Alloca(_) if f.is_opener(inst) && self.call(inst).is_some() => StackEvent::Open,
            Op::Alloca(_) if !f.is_static_alloca(m, inst) => StackEvent::Allocate,
            Op::Intrinsic(Intrinsic::PreallocatedSetup) => StackEvent::Open,
            Op::Intrinsic(Intrinsic::PreallocatedArg) => StackEvent::Slot(source()),
            Op::Intrinsic(Intrinsic::PreallocatedTeardown) => StackEvent::Close(source()),
            Op::Intrinsic(Intrinsic::StackSave) => StackEvent::Save,
            Op::Intrinsic(Intrinsic::StackRestore) => {
                StackEvent::Restore(f.defined_by(f.arg(inst, 0), Op::Intrinsic(Intrinsic::StackSave)))
            }
            Op::Call | Op::Invoke | Op::CallBr => StackEvent::Close(f.area_passed(m, inst)?),
            _ => return None,
        })
    }
}
