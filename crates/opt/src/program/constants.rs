//! Finds variables that never change, and parameters that are the same constant in every call.

use landfall_ir::*;

use super::call_graph::CallGraph;
use super::mentions::Mentions;
use crate::memory::derived_from;

pub fn run(program: &mut Program) {
    freeze_variables(program);
    propagate_arguments(program);
}

/// The global that a pointer is an offset from.
fn root(m: &Module, f: &Function, pointer: Value) -> Option<Global> {
    let chain = std::iter::successors(Some(pointer), |pointer| derived_from(f, pointer.inst()?));
    m.split_constant_offset(chain.take(LONGEST_CHAIN).last()?).0.global()
}

const LONGEST_CHAIN: usize = 4;

fn freeze_variables(program: &mut Program) {
    let m = &program.module;
    let mut unchanged = vec![false; m.global_count()];
    for (global, data) in
        m.globals().filter(|(_, data)| data.linkage.is_local() && data.section.is_none() && data.thread_local.is_none())
    {
        unchanged[global.index()] =
            data.variable().is_some_and(|variable| !variable.constant && !variable.externally_initialized);
    }
    if !unchanged.contains(&true) {
        return;
    }
    let mut mentions = Mentions::default();
    let mut spoil = |global: Global| unchanged[global.index()] = false;
    m.globals().flat_map(|(_, data)| data.constants()).for_each(|constant| mentions.in_value(m, constant, &mut spoil));
    for (f, inst) in program.functions.iter().flat_map(|f| f.all_insts().map(move |inst| (f, inst))) {
        for (index, operand) in
            f.args(inst).enumerate().filter(|entry| entry.1.is_constant() || f.ty(m, entry.1).is_pointer())
        {
            match root(m, f, operand) {
                Some(global) if !is_harmless(m, f, inst, index, global) => spoil(global),
                Some(_) => {}
                None => mentions.in_value(m, operand, &mut spoil),
            }
        }
    }
    for global in (0..unchanged.len()).filter(|&index| unchanged[index]).map(Global::new) {
        if let GlobalKind::Variable(variable) = &mut program.module[global].kind {
            variable.constant = true;
        }
    }
}

/// Whether an operand that points into a variable can lead to no write.
fn is_harmless(m: &Module, f: &Function, inst: Inst, index: usize, variable: Global) -> bool {
    match f[inst].op {
        Op::Load => f[inst].is_plain_access(),
        Op::ICmp(_) => true,
        Op::Intrinsic(Intrinsic::MemCpy | Intrinsic::MemMove) => index == 1 && f.arg(inst, 3) == Value::FALSE,
        Op::Call | Op::Invoke => {
            let site = f.call_site(m, inst);
            index < site.arg_count() && site.param_has(index, Attr::ReadOnly) && site.captures(index) == Captures::NONE
        }
        _ => root(m, f, inst.into()) == Some(variable),
    }
}

fn propagate_arguments(program: &mut Program) {
    let (m, graph) = (&program.module, CallGraph::of(program));
    // By function and parameter: the one constant that it is given, or `NONE`.
    let mut agreed: Vec<Option<Vec<Value>>> = vec![None; m.global_count()];
    for (f, call) in program.functions.iter().flat_map(|f| f.all_insts().map(move |inst| (f, inst))) {
        let Some(callee) = graph.private_callee(m, f, call) else { continue };
        let known = agreed[callee.index()].get_or_insert_with(|| f.args(call).collect());
        // What a function is said to do through its arguments, it must not do through a constant.
        let states_memory = f.call_site(m, call).function_attrs().iter().any(|attrs| attrs.memory.is_some());
        for (known, arg) in known.iter_mut().zip(f.args(call)) {
            let qualifies = arg.is_constant() && !(states_memory && m.constant_type(arg).scalar().is_pointer());
            *known = if *known == arg && qualifies { arg } else { Value::NONE };
        }
    }
    for f in &mut program.functions {
        let (Some(known), signature) = (&agreed[f.id.index()], m.signature_of(f.id)) else { continue };
        // An argument in memory is a copy, at another address. A constant has no object type.
        let constant = |param: Inst| {
            let attrs = signature.param(param.index());
            let is_typed = || m.string_attr(attrs, motion::ObjectType::ATTRIBUTE).is_some();
            Some(known[param.index()])
                .filter(|&value| value != Value::NONE && m[attrs].pointee.is_none() && !is_typed())
        };
        let count = f.params().len();
        if f.params().any(|param| constant(param).is_some()) {
            for inst in (count..f.inst_count()).map(Inst::new) {
                f.map_args(inst, |arg| {
                    arg.inst().filter(|param| param.index() < count).and_then(constant).unwrap_or(arg)
                });
            }
        }
    }
}
