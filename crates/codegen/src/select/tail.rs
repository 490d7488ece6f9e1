//! Tail calls: every `musttail` call, and when optimizing, a `tail` call that needs nothing of the caller's frame.

use super::call::{Argument, Bindings, Plan};
use super::*;
use crate::abi::{Family, HOME_AREA, Location, Marking, Passing};

/// Selects a call as a jump, if it must or may be one. Returns whether it did, and so ended the block.
#[inline]
pub fn call(s: &mut Selector, inst: Inst) -> bool {
    let flags = s.f[inst].flags;
    let required = flags.contains(Flags::MUSTTAIL);
    (required || (s.optimize && flags.contains(Flags::TAIL) && is_returned(s, inst))) && jump(s, inst, required)
}

/// Whether all that follows a call is to return its result, or to return nothing.
fn is_returned(s: &Selector, call: Inst) -> bool {
    let f = s.f;
    let next_with_code = |first: Option<Inst>| {
        let is_idle = |op: Op| matches!(op, Op::Phi | Op::ExtractValue) || intrinsic::has_no_code(op);
        std::iter::successors(first, |&inst| f.next(inst)).take(8).find(|&inst| !is_idle(f[inst].op))
    };
    let Some(mut exit) = next_with_code(f.next(call)) else { return false };
    let mut joined = None;
    if f[exit].op == Op::Jump {
        let target = f.successors(f.block_of(exit))[0];
        exit = next_with_code(f.first(target)).unwrap_or(exit);
        joined = Some(target);
    }
    let is_field = |(position, value): (usize, Value)| {
        let phi = f.defined_by(value, Op::Phi).filter(|&phi| f.placement(phi) == joined);
        let value = phi.map_or(value, |phi| s.tables.phis.incoming(phi));
        match f.defined_by(value, Op::ExtractValue) {
            Some(field) => f.arg(field, 0) == call.into() && s.m.as_int(f.arg(field, 1)) == Some(position as u64),
            None => value == call.into() && position == 0,
        }
    };
    f[exit].op == Op::Ret && f.args(exit).enumerate().all(is_field)
}

fn jump(s: &mut Selector, inst: Inst, required: bool) -> bool {
    let (site, callee) = (s.f.call_site(s.m, inst), s.f.callee(inst));
    let Some(plan) = Plan::of(s, &site) else { return true };
    // A stub would need `ebx`, which the epilogue restores.
    let needs_stub = s.pic_base.is_some() && Referent::of(s.m, callee).is_some_and(|to| !constant::is_near(s, to));
    if !required && (needs_stub || !is_sibling(s, inst, &site, &plan)) {
        return false;
    }
    entry::leave(s);
    let mut bindings = overwrite_arguments(s, plan);
    if required && s.frame.parameters.abi.variadic {
        bindings.retain(|binding| s.frame.forwarded.iter().all(|forwarded| forwarded.0 != binding.0));
        bindings.extend_from_slice(&s.frame.forwarded);
    }
    let is_direct =
        Referent::of(s.m, callee).is_some_and(|to| !needs_stub && (!s.model.windows || constant::is_near(s, to)));
    let attrs = Marking::of_call(site.function_attrs()).bits;
    let target = if is_direct {
        call::target(s, callee, attrs, false, &mut bindings)
    } else {
        let Some(place) = spare_register(s, &bindings) else {
            s.refuse("this `musttail` call leaves no register for its callee");
            return true;
        };
        bindings.push((place, s.reg(callee)));
        x86::Callee::Reg(place)
    };
    s.out.tail_call(target, &bindings);
    true
}

/// A register that holds no argument, and that the epilogue leaves alone.
fn spare_register(s: &Selector, bindings: &[x86::Binding]) -> Option<Reg> {
    let free =
        s.model.mode.registers() - s.out.convention.callee_saved - bindings.iter().map(|binding| binding.0).collect();
    (free & x86::RegSet::GPR).first()
}

/// Whether the callee can return straight to this function's caller, and nobody can tell.
fn is_sibling(s: &Selector, inst: Inst, site: &CallSite, plan: &Plan) -> bool {
    const EXTENSIONS: AttrBits = AttrBits::of(&[Attr::ZeroExt, Attr::SignExt]);
    let (own, theirs) = (&s.frame.parameters, &plan.taken);
    let (own_marking, marking) = (s.frame.result_marking, Marking::of_call(site.result_attrs()).bits);
    let mut places = theirs.abi.results(marking);
    let same_results = own.abi.results(own_marking) == places
        && own_marking.intersection(EXTENSIONS).difference(marking) == AttrBits::EMPTY
        && call::fields(s.m, &s.f[inst].ty).iter().all(|&ty| places.next(ty).is_some());
    let is_in_scratch_register = |argument: &Argument| match argument.passing {
        Passing::Direct(Location::Reg(reg)) => !own.abi.callee_saved.contains(reg),
        _ => false,
    };
    let has_scratch_register = s.model.mode == Mode::I686 || !own.abi.callee_saved.contains(Reg::R10);
    same_results
        && own.abi.family == theirs.abi.family
        && (own.abi.callee_saved - theirs.abi.callee_saved).is_empty()
        && own.callee_pops() == theirs.callee_pops()
        && plan.arguments.iter().all(is_in_scratch_register)
        && has_scratch_register
        && theirs.general < if s.model.mode == Mode::I686 { 3 } else { 7 }
        && s.frame.result_pointer.is_none()
        && s.scopes.is_none()
        && s.frame.escaped.is_empty()
        && !s.out.returns_twice
        && !site.has(Attr::ReturnsTwice)
        && s.m.string_attr(s.m.signature_of(s.f.id).function, "disable-tail-calls") != Some(b"true")
}

/// Passes the arguments over this function's own. Those were all read at entry, but for any passed by value.
fn overwrite_arguments(s: &mut Selector, mut plan: Plan) -> Bindings {
    let home_area = if plan.taken.abi.family == Family::Win64 { HOME_AREA } else { 0 };
    if plan.taken.stack > s.frame.parameters.stack.max(home_area) {
        s.refuse("this `musttail` call needs more stack for its arguments than its caller was given");
    }
    let (mut staged, mut references) = (Vec::new(), Bindings::new());
    for argument in plan.arguments.iter() {
        let (to, size) = match argument.passing {
            // The verifier has seen that one built in place is this function's own parameter.
            Passing::Direct(_) | Passing::InPlace { .. } => continue,
            Passing::Copied { offset, size, .. } => (Address::incoming(offset as i32), size),
            Passing::IndirectCopy { location, size, .. } => (own_copy(s, location, &mut references), size),
            Passing::Indirect(location) => {
                let to = own_copy(s, location, &mut references);
                memory::write(s, to, argument.value);
                continue;
            }
        };
        let (copy, from) = (Address::slot(s.temporary(size)), s.address(argument.value));
        transfer::copy_bytes(s, copy, from, size);
        staged.push((to, copy, size));
    }
    for (to, copy, size) in staged {
        transfer::copy_bytes(s, to, copy, size);
    }
    plan.arguments.retain(|argument| matches!(argument.passing, Passing::Direct(_)));
    let mut bindings = call::Bindings::new();
    call::pass(s, &plan, Address::incoming(0), &mut bindings);
    bindings.extend(references);
    bindings
}

/// The copy whose address this function was given at `location`. It outlives the frame, and so is passed on.
fn own_copy(s: &mut Selector, location: Location, bindings: &mut Bindings) -> Address {
    let Some(&(_, pointer)) = s.frame.copies.iter().find(|copy| copy.0 == location) else {
        s.refuse("this `musttail` call passes an argument by reference where its caller was given none");
        return Address::incoming(0);
    };
    if let Location::Reg(place) = location {
        bindings.push((place, pointer));
    }
    Address::base(pointer)
}
