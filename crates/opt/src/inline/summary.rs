//! What the inliner needs to know of a callee, and the rules that forbid inlining it.

use landfall_ir::*;

use super::{cost, funclets};
use crate::program::infer::is_interposable;

#[derive(Default)]
pub struct Summary {
    pub cost: u32,
    pub frame_size: u64,
    /// The static allocas that have no lifetime markers.
    pub unmarked: Vec<Inst>,
    pub has_dynamic_allocas: bool,
    pub may_unwind: bool,
    has_pads: bool,
    has_endless_cleanup: bool,
    has_cycle: bool,
    has_setups: bool,
    /// Some alloca holds GC references.
    has_roots: bool,
    obstacle: Option<&'static str>,
}

/// What every target has, so that a function need not ask for it.
const BASELINE: [&[u8]; 7] = [b"+cmov", b"+cx8", b"+fxsr", b"+mmx", b"+sse", b"+sse2", b"+x87"];

impl Summary {
    pub fn of(m: &Module, f: &Function) -> Summary {
        use Intrinsic::*;
        let mut summary = Summary { obstacle: obstacle_in_header(m, f), ..Summary::default() };
        if summary.obstacle.is_some() {
            return summary;
        }
        let mut marked = Vec::new();
        let mut placed = vec![false; f.block_count()];
        for &block in f.blocks() {
            placed[block.index()] = true;
            summary.has_cycle |= f.successors(block).iter().any(|next| placed[next.index()]);
        }
        for inst in f.all_insts() {
            summary.cost = summary.cost.saturating_add(cost::of(m, f, inst));
            summary.has_roots |= matches!(f[inst].op, Op::Alloca(_))
                && !m.types.layout.non_integral.is_empty()
                && gc::holds_references(m, f[inst].element_type());
            let obstacle = match f[inst].op {
                Op::Alloca(_) if f.is_static_alloca(m, inst) => {
                    summary.frame_size = summary.frame_size.saturating_add(f.alloca_size(m, inst).unwrap_or(u64::MAX));
                    summary.unmarked.push(inst);
                    continue;
                }
                Op::Alloca(_) => {
                    summary.has_dynamic_allocas |= !f[inst].flags.contains(Flags::INALLOCA);
                    continue;
                }
                Op::Intrinsic(LifetimeStart | LifetimeEnd) => {
                    marked.extend(f.arg(inst, 0).inst());
                    continue;
                }
                Op::Intrinsic(VaStart) => "it reads variable arguments",
                Op::Intrinsic(LocalEscape | LocalAddress | FrameAddress | ReturnAddress | AddressOfReturnAddress) => {
                    "it looks at its own frame"
                }
                Op::Intrinsic(Deoptimize | Guard) => "it may be deoptimized",
                Op::IndirectBr | Op::CallBr => "it jumps to computed labels",
                Op::Call if f[inst].flags.contains(Flags::MUSTTAIL) => "it ends in a forced tail call",
                Op::Call | Op::Invoke if f.callee(inst) == f.id.into() => "it is recursive",
                Op::Call | Op::Invoke if f.call_site(m, inst).has(Attr::ReturnsTwice) => {
                    "it makes a call that returns twice"
                }
                Op::Call | Op::Invoke if f.call_site(m, inst).has(Attr::NoDuplicate) => {
                    "it makes a call that may not be copied"
                }
                op => {
                    summary.may_unwind |=
                        (op.is_call() || op.is_terminator()) && f.effects(m, inst).control.contains(Control::UNWINDS);
                    summary.has_setups |= op == Op::Intrinsic(PreallocatedSetup);
                    summary.has_pads |= op.is_pad();
                    continue;
                }
            };
            return Summary { obstacle: Some(obstacle), ..summary };
        }
        marked.sort_unstable();
        summary.unmarked.retain(|alloca| marked.binary_search(alloca).is_err());
        summary.may_unwind |= summary.has_pads;
        summary.has_endless_cleanup = summary.has_pads && funclets::has_endless_cleanup(f);
        summary
    }

    /// Whether inlining a call would keep the program's meaning, or else why not.
    pub fn admits(
        &self,
        m: &Module,
        f: &Function,
        call: Inst,
        callee: &Function,
    ) -> std::result::Result<(), &'static str> {
        let site = f.call_site(m, call);
        let [ours, theirs] = [f.id, callee.id].map(|function| m.function_attrs(function));
        let lacks = |attr| theirs.has(attr) && !ours.has(attr);
        let collector = |function: Global| m[function].function().and_then(|header| header.gc);
        const PROTECTED: AttrBits = AttrBits::of(&[Attr::Ssp, Attr::SspStrong, Attr::SspReq]);
        Err(match self.obstacle {
            Some(obstacle) => obstacle,
            None if site.function_attrs()[0].has(Attr::NoInline) => "the call is marked `noinline`",
            None if f[call].flags.contains(Flags::MUSTTAIL) => "the call is a forced tail call",
            None if self.has_setups && self.may_unwind && f[call].op == Op::Invoke => "it may unwind with a setup open",
            None if self.has_endless_cleanup && f[call].op == Op::Invoke => "it has a cleanup that never ends",
            None if site.bundles().any(|bundle| !matches!(&m[bundle.0], b"funclet" | b"preallocated")) => {
                "the call has operand bundles"
            }
            None if let Some(obstacle) = funclets::obstacle(m, f, call, self.has_pads, self.has_dynamic_allocas) => {
                obstacle
            }
            None if self.has_pads && f.personality.is_some_and(|own| Some(own) != callee.personality) => {
                "it has another personality"
            }
            None if collector(callee.id) != collector(f.id) && (gc::is_managed(m, callee.id) || self.has_roots) => {
                "it has another collector"
            }
            None if self.has_cycle
                && gc::is_polled(m, f.id)
                && !(gc::is_polled(m, callee.id) && gc::is_safepoint(m, f, call))
                && gc::poll_function(m).is_some() =>
            {
                "its loops must have no polls"
            }
            None if lacks(Attr::NullPointerIsValid) || ours.has(Attr::StrictFp) != theirs.has(Attr::StrictFp) => {
                "it runs under other rules"
            }
            None if self.has_cycle
                && ours.has(Attr::MustProgress)
                && !theirs.has(Attr::MustProgress)
                && !theirs.has(Attr::WillReturn) =>
            {
                "it may loop for ever, and the caller may not"
            }
            None if self.frame_size > 0 && theirs.bits.intersects(PROTECTED) && !ours.bits.intersects(PROTECTED) => {
                "only it has a stack protector"
            }
            None if self.has_dynamic_allocas && !site.has(Attr::AlwaysInline) => "its frame has no fixed size",
            None if ours.strings != theirs.strings && !has_features_of(m, f.id, callee.id) => {
                "it needs more of the processor"
            }
            None => return Ok(()),
        })
    }
}

fn obstacle_in_header(m: &Module, f: &Function) -> Option<&'static str> {
    const FIXED: AttrBits =
        AttrBits::of(&[Attr::NoInline, Attr::Naked, Attr::OptNone, Attr::ReturnsTwice, Attr::PresplitCoroutine]);
    Some(match () {
        _ if m.function_attrs(f.id).bits.intersects(FIXED) => "its attributes forbid it",
        _ if is_interposable(m, f.id) => "the linker may choose another definition",
        _ if gc::has_statepoints(m, f) => "it has explicit statepoints",
        _ if !f.labels.is_empty() => "the address of one of its labels is taken",
        _ if m.signature_of(f.id).params.iter().any(|&attrs| m[attrs].has(Attr::SwiftError)) => {
            "it has a `swifterror` parameter"
        }
        _ => return None,
    })
}

fn has_features_of(m: &Module, caller: Global, callee: Global) -> bool {
    let [ours, theirs] = [caller, callee]
        .map(|function| m.string_attr(m.signature_of(function).function, "target-features").unwrap_or(b""));
    let features = |list| <[u8]>::split(list, |&byte| byte == b',');
    ours == theirs
        || features(theirs).all(|feature| {
            !feature.starts_with(b"+") || BASELINE.contains(&feature) || features(ours).any(|own| own == feature)
        })
}
