//! Finds variables that never change, and parameters that are the same constant in every call.

use landfall_ir::*;
use rayon::prelude::*;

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
    let mut spoilt: Vec<Global> =
        program.functions.par_iter().flat_map_iter(|f| may_change(m, f, &unchanged)).collect();
    let mut mentions = Mentions::default();
    for constant in m.globals().flat_map(|(_, data)| data.constants()) {
        mentions.in_value(m, constant, &mut |global| spoilt.push(global));
    }
    spoilt.into_iter().for_each(|global| unchanged[global.index()] = false);
    for global in (0..unchanged.len()).filter(|&index| unchanged[index]).map(Global::new) {
        if let GlobalKind::Variable(variable) = &mut program.module[global].kind {
            variable.constant = true;
        }
    }
}

/// The candidates that a function may write, or let others write.
fn may_change(m: &Module, f: &Function, is_candidate: &[bool]) -> Vec<Global> {
    let (mut found, mut mentions) = (Vec::new(), Mentions::default());
    let mut note = |global: Global| found.extend(is_candidate[global.index()].then_some(global));
    for inst in f.all_insts() {
        for (index, operand) in
            f.args(inst).enumerate().filter(|entry| entry.1.is_constant() || f.ty(m, entry.1).is_pointer())
        {
            match root(m, f, operand) {
                Some(global) if is_candidate[global.index()] && !is_harmless(m, f, inst, index, global) => note(global),
                Some(_) => {}
                None => mentions.in_value(m, operand, &mut note),
            }
        }
    }
    found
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
    let calls = program.functions.par_iter().flat_map_iter(|f| {
        let graph = &graph;
        f.all_insts().filter_map(move |call| Some((f, call, graph.private_callee(m, f, call)?)))
    });
    for (f, call, callee) in calls.collect::<Vec<_>>() {
        let known = agreed[callee.index()].get_or_insert_with(|| f.args(call).collect());
        // What a function is said to do through its arguments, it must not do through a constant.
        let states_memory = f.call_site(m, call).function_attrs().iter().any(|attrs| attrs.memory.is_some());
        for (known, arg) in known.iter_mut().zip(f.args(call)) {
            let qualifies = arg.is_constant() && !(states_memory && m.constant_type(arg).scalar().is_pointer());
            *known = if *known == arg && qualifies { arg } else { Value::NONE };
        }
    }
    program.functions.par_iter_mut().for_each(|f| {
        let (Some(known), signature) = (&agreed[f.id.index()], m.signature_of(f.id)) else { return };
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
    });
}
