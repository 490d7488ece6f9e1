//! Who calls whom.

use landfall_ir::*;
use rayon::prelude::*;

use super::dead_globals::CALLED_LATER;
use super::mentions::Mentions;

pub struct CallGraph {
    /// By global.
    nodes: Vec<Node>,
    /// The functions that have bodies.
    defined: Vec<Global>,
}

#[derive(Clone, Default)]
struct Node {
    /// The functions that it calls, and then those whose addresses it takes, which inlining may turn into calls.
    successors: Vec<Global>,
    calls: u32,
    /// It is mentioned other than as the callee of a call that matches its type.
    address_taken: bool,
}

impl CallGraph {
    pub fn of(program: &Program) -> CallGraph {
        let m = &program.module;
        let scan = |f: &Function| {
            let mut found = Vec::new();
            let mut note = |global: Global, call: Option<Inst>| {
                if m[global].function().is_some_and(|header| header.defined) {
                    found.push((global, call.is_some_and(|call| f.call_site(m, call).target.is_some())));
                }
            };
            let mut mentions = Mentions::default();
            mentions.in_function(m, f, &mut note);
            vtables_set_by(m, f).for_each(|table| mentions.in_value(m, table, &mut |method| note(method, None)));
            found
        };
        let found: Vec<_> = program.functions.par_iter().map(scan).collect();
        let mut nodes = vec![Node::default(); m.global_count()];
        for (f, found) in program.functions.iter().zip(found) {
            for &(global, called) in &found {
                nodes[global.index()].calls += u32::from(called);
                nodes[global.index()].address_taken |= !called;
            }
            let with = |wanted: bool| found.iter().filter(move |entry| entry.1 == wanted).map(|entry| entry.0);
            nodes[f.id.index()].successors = with(true).chain(with(false)).collect();
        }
        let mut mentions = Mentions::default();
        for constant in m.globals().flat_map(|(_, data)| data.constants()) {
            mentions.in_value(m, constant, &mut |global| nodes[global.index()].address_taken = true);
        }
        CallGraph { nodes, defined: program.functions.iter().map(|f| f.id).collect() }
    }

    pub fn has_one_call(&self, function: Global) -> bool {
        self.nodes[function.index()].calls == 1 && !self.is_address_taken(function)
    }

    /// The function that an instruction calls, if all that function's calls are in plain view.
    pub fn private_callee(&self, m: &Module, f: &Function, inst: Inst) -> Option<Global> {
        let callee = f[inst].op.is_call().then(|| f.callee(inst).global())??;
        self.is_private(m, callee).then_some(callee)
    }

    pub fn is_private(&self, m: &Module, function: Global) -> bool {
        const FIXED: AttrBits = AttrBits::of(&[Attr::Naked, Attr::OptNone]);
        self.nodes[function.index()].calls > 0
            && m[function].linkage.is_local()
            && !self.is_address_taken(function)
            && !m.function_attrs(function).bits.intersects(FIXED)
            && !CALLED_LATER.contains(&m.global_name(function))
    }

    fn is_address_taken(&self, function: Global) -> bool {
        self.nodes[function.index()].address_taken
    }

    /// The functions in levels, each above all that it calls. A cycle is cut where a depth-first search closes it.
    pub fn levels(&self) -> Vec<Vec<Global>> {
        let mut levels: Vec<Vec<Global>> = Vec::new();
        // One more than the level, once it is known.
        let mut heights = vec![0; self.nodes.len()];
        let mut entered = vec![false; self.nodes.len()];
        let mut path = vec![(None, self.defined.iter())];
        while let Some((function, successors)) = path.last_mut() {
            if let Some(&next) = successors.find(|next| !std::mem::replace(&mut entered[next.index()], true)) {
                path.push((Some(next), self.nodes[next.index()].successors.iter()));
                continue;
            }
            if let Some(function) = *function {
                let below = self.nodes[function.index()].successors.iter().map(|callee| heights[callee.index()]);
                let level = below.max().unwrap_or(0);
                heights[function.index()] = level + 1;
                levels.resize_with(levels.len().max(level + 1), Vec::new);
                levels[level].push(function);
            }
            path.pop();
        }
        levels
    }
}

/// The contents of each vtable that a function stores in a vptr, or compares one with. Calls of these may become
/// direct.
fn vtables_set_by(m: &Module, f: &Function) -> impl Iterator<Item = Value> {
    (0..f.inst_count()).map(Inst::new).filter_map(|inst| {
        let access = match f[inst].op {
            Op::Store => inst,
            Op::ICmp(IntPredicate::Eq) => f.arg(inst, 0).inst()?,
            _ => return None,
        };
        let table = Some(f.arg(inst, 1)).filter(|table| table.is_constant())?;
        f.fact(m, access, Fact::InvariantGroup)?;
        m[m.split_constant_offset(table).0.global()?].variable()?.initializer
    })
}
