//! GC references: rewrites a function so that a collector may move any object at any safepoint.
//!
//! Until now a reference has been an ordinary value. Afterwards none is used across a safepoint. One that is needed
//! later waits in a *cell*, an `alloca` of its own that the stack map names, and is loaded from there again. So nothing
//! that follows needs to know of references: whatever the selector folds or repeats, and wherever the allocator keeps a
//! copy, a load is never moved across a call. Unwind edges and funclets need no rule of their own either.
//!
//! A value *holds* references if it is one, or is a vector or an aggregate with some. All are treated alike.
//!
//! Each safepoint is left with a `"gc-live"` bundle: the number of its [`Record`], and then the memory that the record
//! speaks of. The selector says where that is, and [`StackMap::of`] puts the two together.

mod bases;
mod explicit;
mod frame;
mod liveness;
mod map;
mod polls;
mod records;
mod references;
mod relocate;
mod rematerialize;
mod roots;

use landfall_funclets::{demote_phis, remove_unreachable_blocks};
use landfall_ir::analysis::{Cfg, Dominators, Loops};
pub use landfall_ir::gc::is_managed;
use landfall_ir::gc::{is_polled, is_safepoint};
use landfall_ir::*;

use self::liveness::{Liveness, Safepoints};
pub use self::map::*;
pub use self::records::Record;
use self::references::References;
pub use self::roots::roots;
use crate::legalize;

/// The control flow of a function. Only the steps before it is computed change that.
struct Flow {
    cfg: Cfg,
    dominators: Dominators,
    loops: Loops,
}

impl Flow {
    fn of(f: &Function) -> Flow {
        let cfg = Cfg::of(f);
        let (dominators, mut loops) = (Dominators::of(f, &cfg), Loops::default());
        loops.compute(f, &cfg, &dominators);
        Flow { cfg, dominators, loops }
    }
}

/// Whether the stack is walked by its chain of frame pointers, for want of unwind tables. Every root is then found
/// from the frame pointer, since nothing else is known of a frame.
fn is_walked_by_chain(m: &Module) -> bool {
    m.target.arch == Arch::I686 && m.target.os == Os::Windows
}

/// A function that is not managed must keep the chain too, if it may lie between two that are.
pub fn needs_frame_pointer(m: &Module, function: Global) -> bool {
    is_walked_by_chain(m) && (is_managed(m, function) || !m.types.layout.non_integral.is_empty())
}

/// Rewrites a function whose funclets have been prepared. `poll` is the body of the module's poll.
pub fn rewrite(m: &Module, f: &mut Function, poll: Option<&Function>, timings: &Timings) -> Result<Vec<Record>> {
    if is_managed(m, f.id) {
        return timings.time("relocate references", || rewrite_managed(m, f, poll));
    } else if !m.types.layout.non_integral.is_empty() {
        // What it returns or passes may become a root.
        References::new(m).settle(f)?;
    }
    Ok(Vec::new())
}

fn rewrite_managed(m: &Module, f: &mut Function, poll: Option<&Function>) -> Result<Vec<Record>> {
    let references = References::new(m);
    references.check_layout(f)?;
    remove_unreachable_blocks(f);
    legalize::gather_allocas(m, f);
    explicit::lower(m, f)?;
    if let Some(poll) = poll {
        polls::place(m, f, poll)?;
    }
    clear_edges(&references, f);
    references.settle(f)?;

    let flow = Flow::of(f);
    let mut memory = frame::find_roots(&references, f, &flow)?;
    let mut safepoints = Safepoints::find(m, f, &flow)?;
    let mut liveness = Liveness::of(&references, f, &flow, &safepoints, &Default::default());
    if rematerialize::run(f, &flow, &liveness) {
        safepoints.renumber(f, &flow);
        liveness = Liveness::of(&references, f, &flow, &safepoints, &Default::default());
    }
    let bases = bases::find(&references, f, &liveness, &mut memory)?;
    if !bases.is_empty() {
        safepoints.renumber(f, &flow);
        liveness = Liveness::of(&references, f, &flow, &safepoints, &bases);
    }
    let cells = relocate::store(m, f, &flow, &safepoints, &liveness);
    let roots = records::Roots { liveness: &liveness, cells: &cells, bases: &bases, memory: &memory };
    let records = records::attach(&references, f, &flow, &safepoints, roots)?;
    safepoints.renumber(f, &flow);
    relocate::reload(m, f, &flow, &safepoints, &cells);
    Ok(records)
}

/// Leaves no phi of references on an edge of an `invoke`, where there would be no room to load its operand.
fn clear_edges(references: &References, f: &mut Function) {
    remove_unreachable_blocks(f);
    let cfg = Cfg::of(f);
    let merges_references = |&block: &Block| f.is_pad(block) && f.phis(block).any(|phi| references.within(f[phi].ty));
    let pads: Vec<_> = cfg.order().iter().copied().filter(merges_references).collect();
    demote_phis(references.m, f, &cfg, &pads);
    for &block in cfg.order() {
        if f[f.terminator(block)].op == Op::Invoke {
            let normal = f.successors(block)[0];
            if cfg.predecessors(normal).len() > 1 || f.phis(normal).next().is_some() {
                f.split_edge(block, normal);
            }
        }
    }
}

/// The first instruction after the static allocas, which have been gathered.
fn start_of_code(m: &Module, f: &Function) -> Inst {
    f.insts(f.entry()).find(|&inst| !f.is_static_alloca(m, inst)).expect("a block ends in a terminator")
}

/// The alignment of the memory that is made here. More could force the frame to be realigned.
fn word_align(m: &Module) -> Align {
    m.types.align(Type::PTR)
}
