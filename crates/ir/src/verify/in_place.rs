//! Arguments built in place: each call passes the slots that were opened for it, with nothing live on top of them.
//!
//! That areas nest is checked by [`Stacks`], as it is computed.

use super::Site;
use crate::analysis::{Cfg, StackEvent, Stacks};
use crate::*;

/// Checks a function or a call that has a slot.
pub(super) fn check_signature(m: &Module, signature: &SignatureData, params: &[Type]) -> Result<()> {
    require!(m.target.arch == Arch::I686, "arguments can be built in place only on i686");
    if signature.conv == CallConv::THISCALL {
        let fits_register = |&index: &usize| {
            let set = &m[signature.param(index)];
            (params[index].is_pointer() || params[index].is_int()) && !set.has(Attr::SRet) && !set.has(Attr::ByVal)
        };
        let this = (0..params.len()).find(fits_register);
        let in_place = this.is_some_and(|index| m[signature.param(index)].is_in_place());
        require!(!in_place, "`x86_thiscallcc` passes this argument in a register, so it cannot be built in place");
    }
    Ok(())
}

/// Checks what can be told of a call with slots, or with a `"preallocated"` bundle, from the call alone.
pub(super) fn check_call(Site { m, f, inst, data, operands, .. }: Site) -> Result<()> {
    let site = f.call_site(m, inst);
    let has_bundle = site.bundle("preallocated").is_some();
    let mut slots = site.signature.slots(m);
    require!(data.op.is_call(), "an intrinsic cannot have a \"preallocated\" bundle");
    if data.flags.contains(Flags::MUSTTAIL) {
        let own = |index: usize| f.params().nth(index).filter(|_| m[m.signature_of(f.id).param(index)].is_in_place());
        let forwards = slots.all(|index| own(index).is_some_and(|param| operands[index] == param.into()));
        require!(forwards && !has_bundle, "a `musttail` call can only forward its caller's own arguments in place");
        return Ok(());
    }
    let attribute = slots.next().map(|index| &m[site.signature.param(index)]);
    if attribute.is_some_and(|set| set.has(Attr::InAlloca)) {
        require!(!has_bundle, "a call with an `inalloca` argument cannot have a \"preallocated\" bundle");
    } else {
        require!(has_bundle, "a call with a `preallocated` argument needs a \"preallocated\" bundle");
    }
    Ok(())
}

/// Checks the reachable code of a function that has passed the sweep.
pub(super) fn check(m: &Module, f: &Function, cfg: &Cfg, stacks: &mut Stacks) -> Result<()> {
    let reachable = || cfg.order().iter().flat_map(|&block| f.insts(block));
    reachable().filter(|&inst| f[inst].op.is_call()).try_for_each(|call| check_slots(m, f, call))?;
    stacks.compute(m, f, cfg)?;
    if stacks.is_empty() {
        return Ok(());
    }
    for inst in reachable() {
        match stacks.areas.event(m, f, inst) {
            Some(StackEvent::Open) if m.target.arch != Arch::I686 => {
                fail!(f.place(inst), "arguments can be built in place only on i686");
            }
            Some(StackEvent::Slot(setup)) => check_arg(m, f, inst, setup, stacks.areas.call(setup))?,
            Some(StackEvent::Close(opener)) if f[inst].op.is_call() => {
                let first = stacks.areas.call(opener).expect("this is one of its calls");
                if layout(m, f, first) != layout(m, f, inst) {
                    let rule = "the calls of one argument area must all lay their arguments out alike";
                    return Err(mismatch(f, inst, rule, first, "this one differs"));
                }
            }
            _ => {}
        }
    }
    if stacks.is_dynamic() { check_allocas(m, f, cfg, stacks) } else { Ok(()) }
}

fn mismatch(f: &Function, inst: Inst, rule: impl Into<String>, other: Inst, note: &str) -> Box<Diagnostic> {
    Diagnostic::new(f.place(inst), rule).with_note(f.place(other), note)
}

/// All that decides where a call's arguments go.
fn layout(m: &Module, f: &Function, call: Inst) -> impl PartialEq + use<> {
    let site = f.call_site(m, call);
    let argument = |(index, value): (usize, Value)| (f.ty(m, value), m[site.signature.param(index)].without_facts());
    (site.signature.conv, f[call].ty, site.args().enumerate().map(argument).collect::<Vec<_>>())
}

fn slot_count(m: &Module, f: &Function, setup: Inst) -> u64 {
    m.as_int(f.arg(setup, 0)).expect("a constant argument")
}

fn check_slots(m: &Module, f: &Function, call: Inst) -> Result<()> {
    let signature = &m[f[call].signature()];
    let setup = f.area_passed(m, call).filter(|&opener| !matches!(f[opener].op, Op::Alloca(_)));
    let count = signature.slots(m).count() as u64;
    if let Some(setup) = setup.filter(|&setup| slot_count(m, f, setup) != count) {
        let rule = format!("this call has {count} `preallocated` arguments, and its setup another number");
        return Err(mismatch(f, call, rule, setup, "the setup is here"));
    }
    for (number, position) in (0..).zip(signature.slots(m)).filter(|_| !f[call].flags.contains(Flags::MUSTTAIL)) {
        let source = f.without_casts(f.arg(call, position)).inst();
        let is_slot = |&source: &Inst| match setup {
            Some(setup) => {
                f[source].op == Op::Intrinsic(Intrinsic::PreallocatedArg)
                    && f.arg(source, 0) == setup.into()
                    && m.as_int(f.arg(source, 1)) == Some(number)
            }
            None => matches!(f[source].op, Op::Alloca(_)) && f.is_opener(source),
        };
        let Some(slot) = source.filter(is_slot) else {
            let wanted =
                setup.map_or("an `alloca inalloca`".into(), |_| format!("`arg` {number} of this call's setup"));
            let error = Diagnostic::new(f.place(call), format!("argument {} must be {wanted}", position + 1));
            return Err(source.into_iter().fold(error, |error, source| error.with_note(f.place(source), "it is this")));
        };
        if setup.is_none() {
            check_inalloca(m, f, call, slot, m[signature.param(position)].pointee.expect("a slot has a type"))?;
        }
    }
    Ok(())
}

fn check_inalloca(m: &Module, f: &Function, call: Inst, alloca: Inst, passed: Type) -> Result<()> {
    let built = f[alloca].element_type();
    let variadic = m.types.function_type(m[f[call].signature()].ty).variadic;
    let fits = passed == built || (variadic && m.types.size(passed) <= m.types.size(built));
    if fits && m.as_int(f.arg(alloca, 0)) == Some(1) && m.types.size(built) <= super::attributes::MAX_ARGUMENT_SIZE {
        return Ok(());
    }
    let rule = format!("this call needs an area that holds one `{}`", m.show(passed));
    Err(mismatch(f, call, rule, alloca, "it is given this one"))
}

fn check_arg(m: &Module, f: &Function, arg: Inst, setup: Inst, call: Option<Inst>) -> Result<()> {
    let number = m.as_int(f.arg(arg, 1)).expect("a constant argument");
    if number >= slot_count(m, f, setup) {
        return Err(mismatch(f, arg, format!("this setup has no slot {number}"), setup, "the setup is here"));
    }
    let Some(call) = call else { return Ok(()) };
    let signature = &m[f[call].signature()];
    let passed = signature.slots(m).nth(number as usize).and_then(|position| m[signature.param(position)].pointee);
    if passed != m[m[f[arg].signature()].function].pointee {
        let rule = format!("slot {number} is passed with another type than it is built with");
        return Err(mismatch(f, call, rule, arg, "it is built here"));
    }
    Ok(())
}

/// A dynamic `alloca`, and the opener of the area that it lies on top of.
type Obstacle = Option<(Inst, Inst)>;

/// Follows each dynamic `alloca` until it is freed, and fails if the area beneath it is passed first.
///
/// An `alloca` does not outlive an unwind edge, on which an inlined callee has no chance to free its own.
fn check_allocas(m: &Module, f: &Function, cfg: &Cfg, stacks: &Stacks) -> Result<()> {
    let mut entries: Vec<Obstacle> = vec![None; f.block_count()];
    let mut saved: Vec<Obstacle> = vec![None; f.inst_count()];
    let mut pending: Vec<Block> = cfg.order().iter().rev().copied().collect();
    while let Some(block) = pending.pop() {
        let mut obstacle = entries[block.index()];
        for inst in f.insts(block) {
            match (stacks.areas.event(m, f, inst), obstacle) {
                (Some(StackEvent::Allocate), _) => obstacle = Some(inst).zip(stacks.innermost(stacks.after(inst))),
                (Some(StackEvent::Save), _) => saved[inst.index()] = obstacle,
                (Some(StackEvent::Restore(save)), _) => obstacle = save.and_then(|save| saved[save.index()]),
                (Some(StackEvent::Open), Some((_, area))) if area == inst => obstacle = None,
                (Some(StackEvent::Close(opener)), Some((alloca, area))) if area == opener && f[inst].op.is_call() => {
                    let rule = "an argument area must be at the top of the stack when it is passed";
                    return Err(mismatch(f, inst, rule, alloca, "this is allocated after it, and is still live"));
                }
                _ => {}
            }
        }
        for &successor in f.successors(block) {
            if obstacle.is_some() && entries[successor.index()].is_none() && !f.is_pad(successor) {
                entries[successor.index()] = obstacle;
                pending.push(successor);
            }
        }
    }
    Ok(())
}
