//! Infers a function's attributes from its body, so that calls of it stop being exits and barriers where they can.
//!
//! Only an exact definition qualifies. The linker may choose another copy of an inline function, which does what
//! was optimized out of ours.

use landfall_ir::analysis::{is_finite, refill};
use landfall_ir::*;

use crate::analyses::Analyses;
use crate::memory::derived_from;

/// A set of the first 63 parameters. The last bit stands for all memory but theirs and the function's own.
type Sources = u64;
const FOREIGN: Sources = 1 << 63;

#[derive(Default)]
pub struct Inference {
    /// By instruction: what the pointer may be based on.
    sources: Vec<Sources>,
}

#[derive(Default)]
struct Findings {
    read: Sources,
    written: Sources,
    /// Parameters whose address is observed, that others may read through, and that others may write through.
    captured: [Sources; 3],
    returned: Sources,
    /// What recursive calls are given.
    recursed: Sources,
    returns: bool,
    frees: bool,
}

/// Whether the definition that runs may be one with other behaviour.
pub fn is_interposable(m: &Module, global: Global) -> bool {
    m[global].linkage.is_interposable()
        || (m[global].linkage == Linkage::External
            && !m[global].is_dso_local()
            && m.int_flag("SemanticInterposition").is_some_and(|flag| flag != 0))
}

impl Inference {
    /// The function's new signature, if there is anything to add.
    pub fn run(&mut self, m: &Module, f: &Function, analyses: &mut Analyses) -> Option<Signature> {
        let opaque = m.function_attrs(f.id).bits.intersects(AttrBits::of(&[Attr::Naked, Attr::OptNone]));
        if opaque || !m[f.id].linkage.is_exact() || is_interposable(m, f.id) || !self.find_sources(m, f) {
            return None;
        }
        let mut found = Findings::default();
        let mut effects = Effects::PURE;
        for inst in f.all_insts() {
            let own = self.examine(m, f, inst, &mut found);
            effects.memory |= own.memory - Memory::ARGUMENTS;
            effects.control |= own.control;
        }
        for (touched, kind) in [(found.read, Memory::READS), (found.written, Memory::WRITES)] {
            let touched = touched | if touched != 0 { found.recursed & FOREIGN } else { 0 };
            // A pointer from elsewhere may have come from a parameter that escaped.
            if touched & !FOREIGN != 0 || (touched != 0 && found.captured[1] != 0) {
                effects.memory |= Memory::ARGUMENTS & kind;
            }
            if touched & FOREIGN != 0 {
                effects.memory |= (Memory::OTHER | Memory::ERRNO) & kind;
            }
        }
        let diverges = effects.control.contains(Control::DIVERGES) || may_cycle_for_ever(m, f, analyses);

        let mut signature = m.signature_of(f.id).clone();
        let mut attrs = m[signature.function].clone();
        let progresses =
            attrs.has(Attr::MustProgress) && !effects.writes() && !effects.control.contains(Control::SYNCHRONIZES);
        let facts = [
            (Attr::NoUnwind, !effects.control.contains(Control::UNWINDS)),
            (Attr::WillReturn, found.returns && (!diverges || progresses)),
            (Attr::NoSync, !effects.control.contains(Control::SYNCHRONIZES)),
            (Attr::NoFree, !found.frees),
            (Attr::NoReturn, !found.returns),
        ];
        attrs.bits = facts.iter().filter(|fact| fact.1).fold(attrs.bits, |bits, fact| bits.with(fact.0));
        if !effects.memory.contains(Memory::OTHER | Memory::INACCESSIBLE) {
            attrs.memory = Some(attrs.memory.unwrap_or(Memory::all()) & effects.memory);
        }
        signature.function = m.attrs(&attrs);
        for param in f.params().take(63).filter(|&param| f[param].ty.is_pointer()) {
            signature.params.resize(signature.params.len().max(param.index() + 1), Attrs::EMPTY);
            let attrs = &mut signature.params[param.index()];
            *attrs = m.attrs(&found.describe(1 << param.index(), m[*attrs].clone()));
        }
        Some(m.signature(&signature))
    }

    /// Returns false for phis so tangled that a few sweeps do not settle them.
    fn find_sources(&mut self, m: &Module, f: &Function) -> bool {
        refill(&mut self.sources, f.inst_count(), 0);
        f.params().for_each(|param| self.sources[param.index()] = 1 << param.index().min(63));
        (0..8).any(|_| {
            let mut settled = true;
            for inst in f.all_insts().filter(|&inst| f[inst].ty.scalar().is_pointer()) {
                let sources = match f[inst].op {
                    Op::Alloca(_) => 0,
                    _ if !f[inst].ty.is_pointer() => FOREIGN,
                    Op::Phi => f.args(inst).fold(0, |all, source| all | self.of(m, source)),
                    Op::Select => self.of(m, f.arg(inst, 1)) | self.of(m, f.arg(inst, 2)),
                    _ => derived_from(f, inst).map_or(FOREIGN, |source| self.of(m, source)),
                };
                settled &= std::mem::replace(&mut self.sources[inst.index()], sources) == sources;
            }
            settled
        })
    }

    fn of(&self, m: &Module, pointer: Value) -> Sources {
        if let Some(inst) = pointer.inst() {
            return self.sources[inst.index()];
        }
        let variable = m.split_constant_offset(pointer).0.global().and_then(|global| m[global].variable());
        if variable.is_some_and(|variable| variable.constant) || m.is_undefined(pointer) { 0 } else { FOREIGN }
    }

    /// Notes what an instruction does with pointers, and returns the effects that it gives the function.
    fn examine(&self, m: &Module, f: &Function, inst: Inst, found: &mut Findings) -> Effects {
        let data = &f[inst];
        let mut effects = f.effects(m, inst);
        let site = data.op.has_signature().then(|| f.call_site(m, inst));
        let recursive = site.is_some_and(|site| site.target == Some(f.id) && site.signature.bundles.is_empty());
        if recursive {
            effects = Effects { memory: Memory::empty(), control: Control::DIVERGES };
        } else if data.op == Op::Invoke && catches_all(m, f, f.successors(f.block_of(inst))[1]) {
            effects.control -= Control::UNWINDS;
        }
        found.returns |= data.op == Op::Ret;
        found.frees |= data.op.is_call() && effects.writes() && site.is_some_and(|site| !site.has(Attr::NoFree));
        let derives =
            data.ty.is_pointer() && (matches!(data.op, Op::Phi | Op::Select) || derived_from(f, inst).is_some());
        let count = if derives { 0 } else { data.operand_count() - usize::from(data.op.is_call()) };
        for (index, pointer) in f.args(inst).enumerate().take(count) {
            if !f.ty(m, pointer).scalar().is_pointer() {
                continue;
            }
            let sources = self.of(m, pointer);
            let (mut touched, mut kept) = (effects.memory & Memory::ARGUMENTS, Components::all());
            match (data.op, site) {
                (Op::Load | Op::Store | Op::AtomicRmw(_) | Op::CmpXchg, _) if index > 0 => touched = Memory::empty(),
                (Op::Load | Op::Store | Op::AtomicRmw(_) | Op::CmpXchg, _) => {
                    kept.set(Components::all(), data.flags.contains(Flags::VOLATILE));
                }
                (Op::ICmp(_) | Op::PtrToAddr, _) => kept = Components::ADDRESS,
                (Op::Ret, _) => (found.returned, kept) = (found.returned | sources, Components::empty()),
                // A parameter that is only handed on in its own place stays as innocent as it otherwise is.
                _ if recursive && data.ty == Type::VOID && index < 63 && sources & !FOREIGN & !(1 << index) == 0 => {
                    (found.recursed, kept) = (found.recursed | sources, Components::empty());
                }
                _ if recursive => touched = Memory::ARGUMENTS,
                (op, Some(site)) if index < site.arg_count() => {
                    let captures = site.captures(index);
                    kept = captures.elsewhere | captures.result;
                    let copies = matches!(op, Op::Intrinsic(Intrinsic::MemCpy | Intrinsic::MemMove));
                    if site.param_has(index, Attr::ReadOnly)
                        || site.param_has(index, Attr::ByVal)
                        || (copies && index == 1)
                    {
                        touched -= Memory::WRITES;
                    }
                }
                _ => {}
            }
            found.read |= if touched.intersects(Memory::READS) { sources } else { 0 };
            found.written |= if touched.intersects(Memory::WRITES) { sources } else { 0 };
            for (captured, component) in found.captured.iter_mut().zip(COMPONENTS) {
                *captured |= if kept.intersects(component) { sources & !FOREIGN } else { 0 };
            }
        }
        effects
    }
}

/// What is more in each of [`Findings::captured`] than in the one before.
const COMPONENTS: [Components; 3] =
    [Components::ADDRESS, Components::READ_PROVENANCE, Components::PROVENANCE.difference(Components::READ_PROVENANCE)];

impl Findings {
    fn describe(&self, param: Sources, mut attrs: AttrSet) -> AttrSet {
        if attrs.pointee.is_some() && !attrs.has(Attr::SRet) {
            return attrs;
        }
        let escaped = self.captured.iter().zip(COMPONENTS).filter(|entry| entry.0 & param != 0);
        let elsewhere = escaped.fold(Components::empty(), |all, entry| all | entry.1);
        let result = if self.returned & param != 0 { Components::all() } else { elsewhere };
        let stated = attrs.captures.unwrap_or(Captures::ALL);
        let captures = Captures { result: result & stated.result, elsewhere: elsewhere & stated.elsewhere };
        attrs.captures = (captures != Captures::ALL).then_some(captures);
        let described =
            AttrBits::of(&[Attr::ReadNone, Attr::WriteOnly, Attr::Writable, Attr::SRet, Attr::DeadOnUnwind]);
        if (self.written | self.captured[2]) & param == 0
            && !attrs.bits.intersects(described)
            && attrs.others.is_empty()
        {
            attrs.bits = attrs.bits.with(Attr::ReadOnly);
        }
        attrs
    }
}

/// Whether the search for a handler ends at this pad, whatever was thrown.
fn catches_all(m: &Module, f: &Function, pad: Block) -> bool {
    let pad = f.first_after_phis(pad);
    let is_empty_filter = |ty: Type| ty.kind() == TypeKind::Array && m.types.member_count(ty) == 0;
    f[pad].op == Op::LandingPad && f.args(pad).any(|clause| clause == Value::NULL || is_empty_filter(f.ty(m, clause)))
}

fn may_cycle_for_ever(m: &Module, f: &Function, analyses: &mut Analyses) -> bool {
    if !analyses.cfg(f).has_cycle() {
        return false;
    }
    let (cfg, dominators, loops) = analyses.loops(f);
    loops.is_irreducible() || !loops.all().all(|id| is_finite(m, f, cfg, dominators, loops, id))
}
