//! Inlining. Callees have been optimized already, so their [cost](cost) is that of the code that would be copied.

mod copy;
mod cost;
mod funclets;
mod locations;
mod summary;
mod unwinding;

use landfall_ir::*;
pub use summary::Summary;

use self::copy::Copier;
use self::cost::Estimator;
use crate::areas::Members;
use crate::callees::Callees;
use crate::pass::{Context, Pass};

/// With `AGAIN` it takes only the calls that were indirect when it last ran, such as those through a known vtable.
#[derive(Default)]
pub struct Inline<const AGAIN: bool> {
    sites: Vec<Site>,
    /// The callees that have been inlined, each with the entry for the inlining that brought its call in.
    history: Vec<(Global, Option<u32>)>,
    estimator: Estimator,
    copier: Copier,
    areas: Members,
}

#[derive(Clone, Copy)]
struct Site {
    call: Inst,
    origin: Option<u32>,
    is_cold: bool,
    in_loop: bool,
}

/// The cost that a callee may have, in instructions, over and above that of the call.
const USUAL: u32 = 25;
const IN_LOOP: u32 = 50;
const HINTED: u32 = 65;
const FRUGAL: u32 = 9;
const ONLY_CALL: u32 = 3000;
/// The size beyond which a caller takes only callees that make it no larger, and beyond which it takes none.
const LARGE_CALLER: usize = 40_000;
const HUGE_CALLER: usize = 2_000_000;
const DEEPEST: usize = 16;

/// The most instructions in a function that may yet shrink enough to be inlined for its size.
const SMALL: usize = 150;

fn is_small(f: &Function) -> bool {
    f.inst_count() <= SMALL || f.all_insts().nth(SMALL).is_none()
}

/// Whether a function is all but sure to be inlined wherever it is called, and then dropped.
fn is_passing(m: &Module, callees: &Callees, f: &Function) -> bool {
    let attrs = m.function_attrs(f.id);
    let has_one_call = m[f.id].linkage.is_local() && callees.has_one_call(f.id) && !attrs.has(Attr::NoInline);
    has_one_call || (attrs.has(Attr::AlwaysInline) && m[f.id].linkage.is_discardable())
}

/// Whether to simplify a function before its callers see it. One that is passing may as well wait to be part of them.
pub fn is_worth_simplifying(m: &Module, callees: &Callees, f: &Function) -> bool {
    !is_passing(m, callees, f) || is_small(f)
}

/// Whether its callers' decisions may turn on what the later passes do to a function.
pub fn is_candidate(m: &Module, callees: &Callees, f: &Function) -> bool {
    is_small(f) && !is_passing(m, callees, f)
}

impl<const AGAIN: bool> Pass for Inline<AGAIN> {
    fn run(&mut self, cx: &mut Context, f: &mut Function) -> bool {
        let m = cx.m;
        if AGAIN {
            cx.analyses.indirect_calls.retain(|&call| f[call].op.is_call() && f.callee(call).global().is_some());
            if cx.analyses.indirect_calls.is_empty() {
                return false;
            }
        }
        self.history.clear();
        self.copier.begin();
        self.areas.forget();
        let mut is_recursive = false;
        for &block in f.blocks() {
            for call in f.insts(block).filter(|&inst| matches!(f[inst].op, Op::Call | Op::Invoke)) {
                let Some(callee) = f.callee(call).global() else { continue };
                is_recursive |= callee == f.id;
                if cx.callees.body(callee).is_some() {
                    self.sites.push(Site { call, origin: None, is_cold: is_cold(f, block), in_loop: false });
                }
            }
        }
        self.sites.retain(|site| !AGAIN || cx.analyses.indirect_calls.binary_search(&site.call).is_ok());
        if !self.sites.is_empty() && cx.analyses.cfg(f).has_cycle() {
            let (.., loops) = cx.analyses.loops(f);
            self.sites.iter_mut().for_each(|site| site.in_loop = loops.innermost(f.block_of(site.call)).is_some());
        }
        // Later calls go first, so that splitting a block hands over few instructions.
        while let Some(site) = self.sites.pop() {
            let Some(body) = f.call_site(m, site.call).target.and_then(|callee| cx.callees.body(callee)) else {
                continue;
            };
            let (callee, summary) = (&body.function, body.summary(m));
            let name = || m.display_name(m[callee.id].name);
            let verdict = summary
                .admits(m, f, site.call, callee)
                .and_then(|()| self.weigh(cx, f, site, callee, summary, is_recursive));
            if let Err(reason) = verdict {
                cx.remarks.add(f.place(site.call), || format!("`{}` is not inlined: {reason}", name()));
                continue;
            }
            cx.remarks.add(f.place(site.call), || format!("`{}` is inlined", name()));
            self.areas.release(m, f, site.call);
            if f[site.call].op == Op::Invoke && !summary.may_unwind {
                f.drop_unwind_edge(f.block_of(site.call));
            }
            let origin = Some(self.history.len() as u32);
            self.history.push((callee.id, site.origin));
            // The other calls in the callee have been turned down once, and are no more promising for a move.
            let calls = self.copier.inline(m, f, site.call, callee, summary);
            let is_new = |call: &&(Inst, bool)| call.1 || !body.is_finished;
            self.sites.extend(calls.iter().filter(is_new).map(|call| Site { call: call.0, origin, ..site }));
        }
        let is_indirect = |&inst: &Inst| f[inst].op.is_call() && !f.callee(inst).is_constant();
        cx.analyses.indirect_calls.clear();
        cx.analyses.indirect_calls.extend((0..f.inst_count()).map(Inst::new).filter(is_indirect));
        !self.history.is_empty()
    }
}

/// Whether a block runs only when something has gone wrong.
fn is_cold(f: &Function, block: Block) -> bool {
    let fails = |block| f[f.terminator(block)].op == Op::Unreachable;
    match f[f.terminator(block)].op {
        _ if f.is_pad(block) => true,
        Op::Resume => true,
        Op::Invoke => fails(f.successors(block)[0]) && block != f.entry(),
        _ => fails(block) && block != f.entry(),
    }
}

impl<const AGAIN: bool> Inline<AGAIN> {
    fn weigh(
        &mut self,
        cx: &Context,
        f: &Function,
        site: Site,
        callee: &Function,
        summary: &Summary,
        is_recursive: bool,
    ) -> std::result::Result<(), &'static str> {
        let (m, call) = (cx.m, f.call_site(cx.m, site.call));
        let mut chain = std::iter::successors(site.origin, |&entry| self.history[entry as usize].1).enumerate();
        if chain.any(|(depth, entry)| depth >= DEEPEST || self.history[entry as usize].0 == callee.id) {
            return Err("it is recursive");
        }
        if self.areas.is_shared(m, f, site.call) {
            return Err("its arguments are built for another call too");
        }
        if f.inst_count() > HUGE_CALLER {
            return Err("the caller is too large");
        }
        if call.has(Attr::AlwaysInline) {
            return Ok(());
        }
        if is_recursive && summary.frame_size > 1024 {
            return Err("its locals would be in every frame of a recursion");
        }
        let wants_small = m.function_attrs(f.id).bits.intersects(AttrBits::of(&[Attr::OptSize, Attr::MinSize]));
        let is_last = site.origin.is_none() && m[callee.id].linkage.is_local() && cx.callees.has_one_call(callee.id);
        let limit = match () {
            _ if f.inst_count() > LARGE_CALLER => 0,
            _ if site.is_cold || call.has(Attr::Cold) => FRUGAL,
            _ if is_last => ONLY_CALL,
            _ if wants_small => FRUGAL,
            _ if call.has(Attr::InlineHint) => HINTED,
            _ if site.in_loop => IN_LOOP,
            _ => USUAL,
        };
        let bonus = if callee.blocks().len() == 1 { limit / 2 } else { 0 };
        let limit = limit + bonus + cost::of(m, f, site.call);
        if summary.cost <= limit || self.estimator.fits(m, f, site.call, callee, limit) {
            Ok(())
        } else {
            Err("it is too large")
        }
    }
}
