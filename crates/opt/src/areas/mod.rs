//! Takes arguments off the stack's top when no call needs them there.
//!
//! An [area](landfall_ir::analysis::Areas) that loses its only call is **dissolved**: its slots become ordinary locals,
//! which SROA may then remove. No object moves, so nothing can tell. An area loses its call when that is inlined, is
//! dead or cannot be reached, or when the callee is private and takes [plain pointers](pass_plain_pointers) instead.

mod merge;

use landfall_ir::analysis::for_each_use;
use landfall_ir::*;
pub use merge::merge_shared_calls;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::pass::{Context, Pass};
use crate::program::call_graph::CallGraph;

/// The calls, `arg`s and teardowns of a function's areas. It catches up with new instructions as it is asked.
#[derive(Default)]
pub struct Members {
    by_opener: FxHashMap<Inst, Vec<Inst>>,
    seen: usize,
    has_tail_marks: bool,
}

impl Members {
    /// Prepares for another function.
    pub fn forget(&mut self) {
        self.by_opener.clear();
        (self.seen, self.has_tail_marks) = (0, true);
    }

    fn of(&mut self, m: &Module, f: &Function, opener: Inst) -> Vec<Inst> {
        for inst in (std::mem::replace(&mut self.seen, f.inst_count())..f.inst_count()).map(Inst::new) {
            let owner = match f[inst].op {
                Op::Intrinsic(Intrinsic::PreallocatedArg | Intrinsic::PreallocatedTeardown) => f.arg(inst, 0).inst(),
                op if op.is_call() => f.area_passed(m, inst),
                _ => None,
            };
            owner.into_iter().for_each(|owner| self.by_opener.entry(owner).or_default().push(inst));
        }
        self.by_opener.get(&opener).into_iter().flatten().copied().filter(|&inst| f.placement(inst).is_some()).collect()
    }

    fn calls(&mut self, m: &Module, f: &Function, opener: Inst) -> Vec<Inst> {
        self.of(m, f, opener).into_iter().filter(|&inst| f[inst].op.is_call()).collect()
    }

    /// Whether a call passes an area that another call may pass instead.
    pub fn is_shared(&mut self, m: &Module, f: &Function, call: Inst) -> bool {
        f.area_passed(m, call).is_some_and(|opener| self.calls(m, f, opener).len() > 1)
    }

    /// Dissolves the area, if any, of a call that does not [share](Self::is_shared) it. The call is left with plain
    /// pointers, and so no longer fits its callee: remove it, or change the callee too.
    pub fn release(&mut self, m: &Module, f: &mut Function, call: Inst) {
        let Some(opener) = f.area_passed(m, call) else { return };
        let token = f.call_site(m, call).bundle("preallocated").map(|range| range.start);
        let operands: Vec<Value> =
            f.args(call).enumerate().filter(|arg| Some(arg.0) != token).map(|arg| arg.1).collect();
        let signature = with_plain_pointers(m, &m[f[call].signature()]);
        self.dissolve(m, f, opener);
        f.rewrite(call, f[call].with_signature(signature), &operands);
    }

    fn dissolve(&mut self, m: &Module, f: &mut Function, opener: Inst) {
        // A `tail` call promises not to touch its caller's locals, which the slots were not until now.
        for inst in (0..if std::mem::take(&mut self.has_tail_marks) { f.inst_count() } else { 0 }).map(Inst::new) {
            if f[inst].op.has_signature() {
                f[inst].flags -= Flags::TAIL;
            }
        }
        let new_local = |f: &mut Function, ty: Type, align: Align| {
            let mut b = Builder::before(m, f, opener);
            let local = b.static_alloca(ty, align);
            b.intrinsic(Intrinsic::LifetimeStart, Type::VOID, &[local]);
            local
        };
        if let Op::Alloca(align) = f[opener].op {
            let local = new_local(f, f[opener].element_type(), align);
            return f.replace(opener, local);
        }
        let members = self.of(m, f, opener);
        let built = |f: &Function, arg: Inst| m[m[f[arg].signature()].function].pointee.expect("a slot has a type");
        let is_arg = |inst: &Inst| f[*inst].op == Op::Intrinsic(Intrinsic::PreallocatedArg);
        let mut args: Vec<Inst> = members.iter().copied().filter(is_arg).collect();
        // With no call to agree with, two `arg`s of one slot may differ in type.
        args.sort_by_key(|&arg| std::cmp::Reverse(m.types.size(built(f, arg))));
        let mut slots = FxHashMap::default();
        for arg in args {
            let (number, ty) = (f.arg(arg, 1), built(f, arg));
            let align = m.types.preferred_align(ty).max(m.types.align(Type::PTR));
            let local = *slots.entry(number).or_insert_with(|| new_local(f, ty, align));
            f.replace(arg, local);
        }
        for member in members {
            if f[member].op == Op::Intrinsic(Intrinsic::PreallocatedTeardown) {
                f.remove(member);
            }
        }
        f.remove(opener);
    }
}

fn with_plain_pointers(m: &Module, old: &SignatureData) -> Signature {
    let mut new = old.clone();
    new.bundles.retain(|bundle| m[bundle.0] != *b"preallocated");
    for position in old.slots(m) {
        let mut set = m[old.param(position)].clone();
        set.dereferenceable = m.types.size(set.pointee.take().expect("a slot has a type"));
        set.bits = set.bits.difference(AttrBits::of(&[Attr::InAlloca, Attr::Preallocated]));
        new.params[position] = m.attrs(&set);
    }
    m.signature(&new)
}

/// Dissolves the areas that have no live call, and removes the restores that have nothing to free.
#[derive(Default)]
pub struct TidyStack {
    members: Members,
}

impl Pass for TidyStack {
    fn run(&mut self, cx: &mut Context, f: &mut Function) -> bool {
        let m = cx.m;
        let is_restore = |f: &Function, inst: Inst| f[inst].op == Op::Intrinsic(Intrinsic::StackRestore);
        let found = (0..f.inst_count()).map(Inst::new).filter(|&inst| f.is_opener(inst) || is_restore(f, inst));
        let (restores, openers): (Vec<Inst>, Vec<Inst>) = found.partition(|&inst| is_restore(f, inst));
        let dissolved = !openers.is_empty() && self.dissolve_idle(m, f, &openers);
        // A restore after an `inalloca` call frees nothing here, but LLVM's back end needs it.
        let allocates = |inst: Inst| matches!(f[inst].op, Op::Alloca(_)) && !f.is_static_alloca(m, inst);
        if restores.is_empty() || f.all_insts().any(allocates) {
            return dissolved;
        }
        restores.into_iter().for_each(|restore| f.remove(restore));
        true
    }
}

impl TidyStack {
    fn dissolve_idle(&mut self, m: &Module, f: &mut Function, openers: &[Inst]) -> bool {
        f.settle();
        self.members.forget();
        let mut used = vec![false; f.inst_count()];
        for_each_use(f, |inst, _| used[inst.index()] = true);
        let mut changed = false;
        for &opener in openers {
            match self.members.calls(m, f, opener)[..] {
                [] if m.as_int(f.arg(opener, 0)) == Some(1) || f[opener].ty == Type::TOKEN => {
                    self.members.dissolve(m, f, opener);
                }
                [call] if !used[call.index()] && has_no_effect(m, f, call) => {
                    self.members.release(m, f, call);
                    f.remove(call);
                }
                _ => continue,
            }
            changed = true;
        }
        changed
    }
}

/// Whether a call does nothing but give its result and use up its area.
fn has_no_effect(m: &Module, f: &Function, call: Inst) -> bool {
    let site = f.call_site(m, call);
    let only_reads = |set: &&AttrSet| set.memory.is_some_and(|memory| !memory.intersects(Memory::WRITES));
    f[call].op == Op::Call
        && site.has(Attr::NoUnwind)
        && site.has(Attr::WillReturn)
        && site.function_attrs().iter().any(only_reads)
        && site.bundles().all(|bundle| matches!(&m[bundle.0], b"preallocated" | b"funclet"))
}

/// Gives plain pointers, in place of slots, to each function whose calls are all known and can do without their areas.
pub fn pass_plain_pointers(program: &mut Program) {
    let m = &program.module;
    let has_slots = |function: Global| {
        let signature = m.signature_of(function);
        signature.slots(m).next().is_some() && !m.types.function_type(signature.ty).variadic
    };
    let mut chosen: FxHashSet<Global> = program.functions.iter().map(|f| f.id).filter(|&id| has_slots(id)).collect();
    if chosen.is_empty() {
        return;
    }
    let graph = CallGraph::of(program);
    chosen.retain(|&function| graph.is_private(m, function));
    let mut members = Members::default();
    let calls = |f: &Function| f.all_insts().filter(|&inst| f[inst].op.is_call()).collect::<Vec<_>>();
    for f in &program.functions {
        members.forget();
        for call in calls(f) {
            if f[call].flags.contains(Flags::MUSTTAIL) {
                chosen.remove(&f.id);
            }
            if let Some(callee) = f.callee(call).global().filter(|callee| chosen.contains(callee))
                // A managed callee answers for the references in its slots, and this caller may not.
                && (f.area_passed(m, call).is_none()
                    || members.is_shared(m, f, call)
                    || (gc::is_managed(m, callee) && !gc::is_safepoint(m, f, call)))
            {
                chosen.remove(&callee);
            }
        }
    }
    for f in &mut program.functions {
        members.forget();
        for call in calls(f) {
            if f.callee(call).global().is_some_and(|callee| chosen.contains(&callee)) {
                let slots: Vec<usize> = m[f[call].signature()].slots(m).collect();
                members.release(m, f, call);
                // Otherwise the locals of successive calls could not share their place in the frame.
                let Some(next) = f.next(call) else { continue };
                for slot in slots {
                    let local = f.without_casts(f.arg(call, slot));
                    Builder::before(m, f, next).intrinsic(Intrinsic::LifetimeEnd, Type::VOID, &[local]);
                }
            }
        }
    }
    for function in program.functions.iter().map(|f| f.id).filter(|function| chosen.contains(function)) {
        let signature = with_plain_pointers(&program.module, program.module.signature_of(function));
        if let GlobalKind::Function(header) = &mut program.module[function].kind {
            header.signature = signature;
        }
    }
}
