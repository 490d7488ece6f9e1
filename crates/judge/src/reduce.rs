//! Shrinks a module for as long as a test holds of it.
//!
//! An edit need not keep the module well formed or well defined: the test turns such a candidate down. Each kind of
//! edit is tried at all its sites at once, then at halves of them, and so on down to one site.

use std::ops::Range;

use landfall_ir::*;

use crate::stages;

/// Which sites of an edit to change. They are numbered as they are met.
struct Sites {
    chosen: Range<usize>,
    seen: usize,
}

impl Sites {
    fn take(&mut self) -> bool {
        self.seen += 1;
        self.chosen.contains(&(self.seen - 1))
    }
}

type Edit = fn(&Module, &mut Function, &mut Sites);

/// The coarsest come first.
const EDITS: &[Edit] = &[
    empty_body,
    |_, f, sites| keep_one_edge(f, sites, 0),
    |_, f, sites| keep_one_edge(f, sites, 1),
    |m, f, sites| replace(m, f, sites, |m, f, inst| is_observable(m, f, inst).then(|| m.zero(f[inst].ty))),
    |m, f, sites| replace(m, f, sites, |m, f, inst| operand_like(m, f, inst).next()),
    |m, f, sites| replace(m, f, sites, |m, f, inst| Some(m.zero(f[inst].ty))),
    |m, f, sites| replace(m, f, sites, |m, f, inst| f[inst].ty.scalar().is_int().then(|| m.int(f[inst].ty, 1))),
    |m, f, sites| replace(m, f, sites, |m, f, inst| operand_like(m, f, inst).nth(1)),
    remove_unused,
    merge_blocks,
    drop_facts,
];

pub fn reduce(text: &str, mut holds: impl FnMut(&str) -> bool) -> String {
    let mut best = text.to_string();
    // Tidying makes everything quicker, but the fault may need dead code.
    let tidies = attempt(text, |_, _, _| {}, 0..0, true).is_some_and(|(tidy, _)| holds(&tidy));
    for tidies in [true, false].into_iter().skip(usize::from(!tidies)) {
        loop {
            let before = best.len();
            for &edit in EDITS {
                sweep(&mut best, edit, tidies, &mut holds);
            }
            if best.len() >= before {
                break;
            }
        }
    }
    best
}

fn sweep(best: &mut String, edit: Edit, tidies: bool, holds: &mut impl FnMut(&str) -> bool) {
    let count = |text: &str| attempt(text, edit, 0..0, false).map_or(0, |(_, count)| count);
    let mut sites = count(best);
    let mut size = sites;
    while size > 0 {
        // From the end, so that uses go before their definitions and the sites still to come keep their numbers.
        let mut end = sites;
        while end > 0 {
            let start = end.saturating_sub(size);
            if let Some((candidate, _)) = attempt(best, edit, start..end, tidies)
                && candidate != *best
                && holds(&candidate)
            {
                sites = count(&candidate);
                *best = candidate;
            }
            end = start.min(sites);
        }
        size = (size / 2).min(sites);
    }
}

/// The text after an edit, and how many sites the edit has.
fn attempt(text: &str, edit: Edit, chosen: Range<usize>, tidies: bool) -> Option<(String, usize)> {
    let mut program = stages::read(text).ok()?;
    let mut sites = Sites { chosen, seen: 0 };
    for f in &mut program.functions {
        edit(&program.module, f, &mut sites);
        landfall_funclets::remove_unreachable_blocks(f);
        if tidies {
            remove_unused(&program.module, f, &mut Sites { chosen: 0..usize::MAX, seen: 0 });
        }
        f.settle();
    }
    remove_unused_globals(&mut program, text, tidies);
    Some((stages::print(&program), sites.seen))
}

/// Drops what `main` does not reach, and without `tidies` spares the functions that still do something. The rest keeps
/// its linkage, since a fault may depend on it.
fn remove_unused_globals(program: &mut Program, text: &str, tidies: bool) {
    let m = &mut program.module;
    let spared: Vec<_> = program.functions.iter().filter(|f| !tidies && !is_trivial(f)).map(|f| f.id).collect();
    let defined = m.globals().filter(|(_, data)| data.is_defined() && data.linkage != Linkage::Appending);
    let linkages: Vec<_> = defined.map(|(global, data)| (global, data.linkage)).collect();
    for &(global, _) in &linkages {
        let is_root = match m.global_name(global) {
            b"main" => true,
            b"__llvm_deoptimize" => text.contains("\"deopt\""),
            _ => spared.contains(&global),
        };
        m[global].linkage = if is_root { Linkage::External } else { Linkage::Internal };
    }
    landfall_opt::drop_dead_globals(program);
    linkages.into_iter().for_each(|(global, linkage)| program.module[global].linkage = linkage);
}

fn is_trivial(f: &Function) -> bool {
    f.all_insts().nth(1).is_none()
}

fn empty_body(m: &Module, f: &mut Function, sites: &mut Sites) {
    if !is_trivial(f) && sites.take() {
        let (entry, result) = (f.entry(), m.types.function_type(m.signature_of(f.id).ty).result);
        f.clear_block(entry);
        let operands: Vec<_> = (result != Type::VOID).then(|| m.zero(result)).into_iter().collect();
        Builder::at_end(m, f, entry, Origin::default()).terminate(Op::Ret, &operands, &[]);
    }
}

/// A branch becomes a jump, and an `invoke` a call.
fn keep_one_edge(f: &mut Function, sites: &mut Sites, position: usize) {
    for block in f.blocks().to_vec() {
        let (last, successors) = (f.terminator(block), f.successors(block).to_vec());
        match f[last].op {
            Op::Branch | Op::Switch | Op::IndirectBr if position < successors.len() && sites.take() => {
                f.keep_only_edge(block, Some(successors[position]));
            }
            Op::Invoke if position == 0 && sites.take() => f.drop_unwind_edge(block),
            _ => {}
        }
    }
}

fn is_observable(m: &Module, f: &Function, inst: Inst) -> bool {
    f.effects(m, inst).is_observable()
}

fn is_removable(f: &Function, inst: Inst) -> bool {
    !f[inst].op.is_terminator() && !f[inst].op.is_pad()
}

/// The operands that could stand in for an instruction.
fn operand_like(m: &Module, f: &Function, inst: Inst) -> impl Iterator<Item = Value> {
    f.args(inst).filter(move |&operand| f.ty(m, operand) == f[inst].ty && operand != inst.into())
}

fn replace(m: &Module, f: &mut Function, sites: &mut Sites, by: fn(&Module, &Function, Inst) -> Option<Value>) {
    for inst in f.all_insts().collect::<Vec<_>>() {
        match by(m, f, inst).filter(|_| is_removable(f, inst) && sites.take()) {
            Some(_) if f[inst].ty == Type::VOID => f.remove(inst),
            Some(value) => f.replace(inst, value),
            None => {}
        }
    }
}

/// Removes what nothing observable depends on.
fn remove_unused(m: &Module, f: &mut Function, sites: &mut Sites) {
    let mut is_needed = vec![false; f.inst_count()];
    let mut pending: Vec<_> =
        f.all_insts().filter(|&inst| !is_removable(f, inst) || is_observable(m, f, inst)).collect();
    while let Some(inst) = pending.pop() {
        if !std::mem::replace(&mut is_needed[inst.index()], true) {
            pending.extend(f.args(inst).filter_map(Value::inst));
        }
    }
    for inst in f.all_insts().collect::<Vec<_>>() {
        if !is_needed[inst.index()] && sites.take() {
            f.replace(inst, m.zero(f[inst].ty));
        }
    }
}

fn merge_blocks(_: &Module, f: &mut Function, sites: &mut Sites) {
    let mut edges = vec![0; f.block_count()];
    f.blocks().iter().flat_map(|&block| f.successors(block)).for_each(|target| edges[target.index()] += 1);
    for block in f.blocks().to_vec().into_iter().rev() {
        if f.last(block).is_some_and(|last| f[last].op == Op::Jump)
            && let &[next] = f.successors(block)
            && edges[next.index()] == 1
            && next != block
            && !f.is_address_taken(next)
            && sites.take()
        {
            f.phis(next).collect::<Vec<_>>().into_iter().for_each(|phi| f.replace(phi, f.arg(phi, 0)));
            f.merge_blocks(block, next);
        }
    }
    f.drop_empty_blocks();
}

fn drop_facts(_: &Module, f: &mut Function, sites: &mut Sites) {
    for inst in f.all_insts().collect::<Vec<_>>() {
        if (f[inst].flags.intersects(Flags::OPTIONAL) || f[inst].attachments != Attachments::NONE) && sites.take() {
            f[inst].flags -= Flags::OPTIONAL;
            f[inst].attachments = Attachments::NONE;
        }
    }
}
