//! Trims the signatures of functions whose calls are all known.
//!
//! A parameter that is not used goes, and so does a result. A pointer that is only read, at a few fixed offsets, is
//! replaced by what it points to, so that the caller need not keep that in memory.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use landfall_ir::analysis::for_each_use;
use landfall_ir::*;
use rayon::prelude::*;
use smallvec::SmallVec;

use super::call_graph::CallGraph;
use crate::memory::split_offset;

/// The most values that replace one pointer, and the most parameters that a function may grow to.
const MOST_PARTS: usize = 3;
const MOST_PARAMS: usize = 6;

#[derive(Clone, Copy, PartialEq)]
struct Part {
    offset: i64,
    ty: Type,
    align: Align,
}

struct Plan {
    /// For each parameter, what replaces it, if it does not stay.
    params: Vec<Option<SmallVec<[Part; MOST_PARTS]>>>,
    drops_result: bool,
}

/// What the callers of a function, on any thread, find out about it.
#[derive(Default)]
struct Usage {
    result_is_used: AtomicBool,
    /// It is called in a way that depends on its exact signature.
    is_fixed: AtomicBool,
}

pub fn run(program: &mut Program) {
    let (m, graph) = (&program.module, CallGraph::of(program));
    let usage: Vec<_> = (0..m.global_count()).map(|_| Usage::default()).collect();
    program.functions.par_iter().for_each(|f| {
        for call in f.all_insts().filter(|&inst| f[inst].op.is_call() && f[inst].flags.contains(Flags::MUSTTAIL)) {
            for function in [f.id].into_iter().chain(f.callee(call).global()) {
                usage[function.index()].is_fixed.store(true, Relaxed);
            }
        }
        for_each_use(f, |used, _| {
            if let Some(callee) = graph.private_callee(m, f, used) {
                usage[callee.index()].result_is_used.store(true, Relaxed);
            }
        });
    });
    let private = program.functions.par_iter().filter(|f| graph.is_private(m, f.id));
    let found: Vec<_> = private.map(|f| (f.id, Plan::of(m, f, &usage[f.id.index()]))).collect();
    let mut plans: Vec<Option<Plan>> = (0..m.global_count()).map(|_| None).collect();
    found.into_iter().for_each(|(function, plan)| plans[function.index()] = plan);
    program.functions.par_iter_mut().for_each(|f| {
        for call in (0..f.inst_count()).map(Inst::new) {
            if let Some(plan) = graph.private_callee(m, f, call).and_then(|callee| plans[callee.index()].as_ref()) {
                plan.change_call(m, f, call);
            }
        }
        plans[f.id.index()].iter().for_each(|plan| plan.change_body(m, f));
    });
    for (index, plan) in plans.iter().enumerate() {
        let (function, Some(plan)) = (Global::new(index), plan) else { continue };
        let signature = plan.signature(&program.module, program.module.signature_of(function));
        if let GlobalKind::Function(header) = &mut program.module[function].kind {
            header.signature = signature;
        }
    }
}

impl Plan {
    fn of(m: &Module, f: &Function, usage: &Usage) -> Option<Plan> {
        let signature = m.signature_of(f.id);
        let ty = m.types.function_type(signature.ty);
        // One that still has slots shares an area with another call, whose layout it must keep.
        let is_fixed = usage.is_fixed.load(Relaxed) || signature.slots(m).next().is_some();
        if is_fixed || ty.variadic || m.other_attr(signature.function, "allocsize").is_some() {
            return None;
        }
        let mut params = find_parts(m, f);
        let mut count = params.iter().filter(|parts| parts.as_ref().is_none_or(|parts| !parts.is_empty())).count();
        for (index, parts) in params.iter_mut().enumerate() {
            const PLAIN: AttrBits = AttrBits::of(&[Attr::ByVal, Attr::InReg, Attr::SignExt, Attr::ZeroExt]);
            let growth = parts.as_ref().map_or(0, |parts| parts.len().saturating_sub(1));
            let is_special = m[signature.param(index)].bits.intersects(AttrSet::ABI.difference(PLAIN));
            if is_special || (growth > 0 && count + growth > MOST_PARAMS) {
                *parts = None;
            } else {
                count += growth;
            }
        }
        let drops_result =
            ty.result != Type::VOID && !usage.result_is_used.load(Relaxed) && m[signature.function].others.is_empty();
        (drops_result || params.iter().any(Option::is_some)).then_some(Plan { params, drops_result })
    }

    fn signature(&self, m: &Module, old: &SignatureData) -> Signature {
        let ty = m.types.function_type(old.ty);
        let mut params: Vec<(Type, Attrs)> = Vec::new();
        for (index, parts) in self.params.iter().enumerate() {
            let mut attrs = m[old.param(index)].clone();
            attrs.bits = attrs.bits.difference(AttrBits::of(&[Attr::Returned]));
            match parts {
                Some(parts) => params.extend(parts.iter().map(|part| (part.ty, Attrs::EMPTY))),
                None => params.push((ty.params[index], m.attrs(&attrs))),
            }
        }
        let (types, params): (Vec<_>, Vec<_>) = params.into_iter().unzip();
        let (result_type, result) =
            if self.drops_result { (Type::VOID, Attrs::EMPTY) } else { (ty.result, old.result) };
        let mut function = m[old.function].clone();
        // What was reached through a loaded pointer is now reached through an argument.
        if let Some(memory) = &mut function.memory
            && self.params.iter().flatten().flatten().any(|part| part.ty.is_pointer())
        {
            for kind in [Memory::READS, Memory::WRITES] {
                *memory |= if memory.intersects(kind) { kind & Memory::ARGUMENTS } else { Memory::empty() };
            }
        }
        let (ty, function) = (m.types.function(result_type, &types, false), m.attrs(&function));
        m.signature(&SignatureData { ty, function, result, params, ..old.clone() })
    }

    fn change_call(&self, m: &Module, f: &mut Function, call: Inst) {
        let mut operands = Vec::new();
        let mut b = Builder::before(m, f, call);
        for index in 0..b.f[call].operand_count() {
            let operand = b.f.arg(call, index);
            match self.params.get(index) {
                Some(Some(parts)) => operands.extend(parts.iter().map(|part| {
                    let pointer = b.offset(Flags::empty(), operand, part.offset);
                    b.load(part.ty, pointer, part.align)
                })),
                _ => operands.push(operand),
            }
        }
        let mut data = f[call].with_signature(self.signature(m, &m[f[call].signature()]));
        if self.drops_result {
            (data.ty, data.attachments, data.flags) = (Type::VOID, Attachments::NONE, data.flags - Flags::OPTIONAL);
        }
        f.rewrite(call, data, &operands);
    }

    fn change_body(&self, m: &Module, f: &mut Function) {
        // Each old parameter's place among the new ones.
        let (mut types, mut starts) = (Vec::new(), Vec::new());
        for (param, parts) in f.params().zip(&self.params) {
            starts.push(types.len());
            match parts {
                Some(parts) => types.extend(parts.iter().map(|part| part.ty)),
                None => types.push(f[param].ty),
            }
        }
        let old: Vec<Inst> = f.replace_params(&types).collect();
        for inst in f.all_insts().collect::<Vec<_>>() {
            if f[inst].op == Op::Ret && self.drops_result {
                f.rewrite(inst, f[inst], &[]);
            } else if f[inst].op == Op::Load
                && let (base, offset) = split_offset(m, f, f.arg(inst, 0))
                && let Some(index) = base.inst().and_then(|base| old.binary_search(&base).ok())
                && let Some(parts) = &self.params[index]
            {
                let part = parts.iter().position(|part| (part.offset, part.ty) == (offset, f[inst].ty));
                f.replace(inst, Inst::new(starts[index] + part.expect("a part for each load")).into());
            }
        }
        for ((param, start), parts) in old.into_iter().zip(starts).zip(&self.params) {
            f.replace(param, if parts.is_some() { m.poison(f[param].ty) } else { Inst::new(start).into() });
        }
    }
}

/// For each parameter, all that is read through it, if nothing else is done with it and a caller may read it instead.
fn find_parts(m: &Module, f: &Function) -> Vec<Option<SmallVec<[Part; MOST_PARTS]>>> {
    let signature = m.signature_of(f.id);
    let mut found: Vec<Option<SmallVec<[Part; MOST_PARTS]>>> = vec![Some(SmallVec::new()); f.params().len()];
    // Until the first effect, a load is certain to run, and sees memory as the caller left it.
    let mut is_early = true;
    let writes_nothing = m[signature.function].memory.is_some_and(|memory| !memory.intersects(Memory::WRITES));
    for inst in f.all_insts() {
        for operand in f.args(inst).filter(|operand| !operand.is_constant()) {
            let (base, offset) = split_offset(m, f, operand);
            let Some(index) = f.defined_by(base, Op::Param).map(Inst::index) else { continue };
            let (data, attrs) = (&f[inst], &m[signature.param(index)]);
            if data.op == Op::Gep
                && operand == base
                && split_offset(m, f, inst.into()).0 == base
                && data.attachments == Attachments::NONE
            {
                continue;
            }
            let part = (data.op == Op::Load && data.is_plain_access()).then(|| Part {
                offset,
                ty: data.ty,
                align: data.access().align,
            });
            let is_safe = |part: &Part| {
                let is_fixed = writes_nothing || (attrs.has(Attr::NoAlias) && attrs.has(Attr::ReadOnly));
                let is_there = || motion::is_dereferenceable(m, f, operand, m.types.store_size(part.ty), part.align);
                part.ty.is_scalar()
                    && motion::object_type(m, f, inst.into()).is_none()
                    && attrs.pointee.is_none()
                    && (is_early || (is_fixed && is_there() && !m.types.is_non_integral(part.ty)))
            };
            found[index] = found[index].take().zip(part.filter(is_safe)).and_then(|(mut parts, part)| {
                if !parts.iter().any(|known| (known.offset, known.ty) == (part.offset, part.ty)) {
                    parts.push(part);
                }
                (parts.len() <= MOST_PARTS).then_some(parts)
            });
        }
        is_early &= !f[inst].op.is_terminator() && !f.effects(m, inst).is_observable();
    }
    found
}
