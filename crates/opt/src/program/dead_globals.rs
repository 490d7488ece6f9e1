//! Removes the functions and variables that nothing can reach.

use landfall_ir::*;
use rayon::prelude::*;

use super::mentions::Mentions;

/// Code generation adds calls of these.
pub const CALLED_LATER: [&[u8]; 2] = [gc::POLL, b"__llvm_deoptimize"];

/// Once inlining is over, a definition that another module provides only keeps others alive.
pub fn forget_external_definitions(program: &mut Program) {
    let m = &mut program.module;
    for global in (0..m.global_count()).map(Global::new) {
        if m[global].linkage != Linkage::AvailableExternally {
            continue;
        }
        // Nothing need provide a function that was sure to be inlined.
        let is_needed = m[global].function().is_some() && m.function_attrs(global).has(Attr::AlwaysInline);
        let data = &mut m[global];
        match &mut data.kind {
            GlobalKind::Function(header) if !is_needed => {
                (header.defined, header.prefix, header.prologue) = (false, None, None)
            }
            GlobalKind::Variable(variable) => variable.initializer = None,
            _ => continue,
        }
        (data.linkage, data.comdat, data.attachments) = (Linkage::External, None, Attachments::NONE);
    }
    program.functions.retain(|f| m[f.id].is_defined());
}

pub fn run(program: &mut Program) {
    let m = &program.module;
    let mut groups: SecondaryMap<Comdat, Vec<Global>> = SecondaryMap::new();
    let mut stack = Vec::new();
    for (global, data) in m.globals() {
        if let Some(comdat) = data.comdat {
            groups[comdat].push(global);
        }
        if (data.is_defined() && !data.linkage.is_discardable()) || CALLED_LATER.contains(&m.global_name(global)) {
            stack.push(global);
        }
    }
    let mut live = vec![false; m.global_count()];
    let mut mentions = Mentions::default();
    // The bodies that each round reaches are searched in parallel, and what they mention begins the next.
    while !stack.is_empty() {
        let mut bodies = Vec::new();
        while let Some(global) = stack.pop() {
            if std::mem::replace(&mut live[global.index()], true) {
                continue;
            }
            // The linker takes a group whole from one object, so another object may count on any member of ours.
            if let Some(comdat) = m[global].comdat {
                stack.append(&mut groups[comdat]);
            }
            m[global].constants().for_each(|constant| mentions.in_value(m, constant, &mut |other| stack.push(other)));
            bodies.extend(program.functions.binary_search_by_key(&global, |f| f.id));
        }
        let search = |position: usize| {
            let mut found = Vec::new();
            let reach = |global: Global, _| found.extend((!live[global.index()]).then_some(global));
            Mentions::default().in_function(m, &program.functions[position], reach);
            found
        };
        stack.par_extend(bodies.into_par_iter().flat_map_iter(search));
    }
    program.functions.retain(|f| live[f.id.index()]);
    for global in (0..live.len()).filter(|&index| !live[index]).map(Global::new) {
        program.module[global].kind = GlobalKind::Removed;
    }
}
