//! Calls, from the caller's side.

use super::*;
use crate::abi::{Abi, Arguments, Family, Location, MAX_STACK_BYTES, Marking, Passing};

pub type Bindings = SmallVec<[x86::Binding; 12]>;

#[derive(Clone, Copy)]
pub struct Argument {
    pub value: Value,
    pub passing: Passing,
    pub marking: AttrBits,
}

/// Where the arguments of one call go.
pub struct Plan {
    pub arguments: SmallVec<[Argument; 8]>,
    pub taken: Arguments,
}

impl Plan {
    /// `None`, with the reason reported, if the call cannot be compiled.
    pub fn of(s: &mut Selector, site: &CallSite) -> Option<Plan> {
        let mut plan = Plan::new(convention(s, site)?);
        plan.fill(s, site).then_some(plan)
    }

    #[inline(always)]
    fn new(abi: Abi) -> Plan {
        Plan { arguments: SmallVec::new(), taken: abi.arguments() }
    }

    /// Returns whether the call can be compiled. If not, the reason has been reported.
    #[inline]
    fn fill(&mut self, s: &mut Selector, site: &CallSite) -> bool {
        for (index, value) in site.args().enumerate() {
            self.add(s, value, Marking::of_call(site.param_attrs(index)));
        }
        if self.taken.stack >= MAX_STACK_BYTES {
            s.refuse("the arguments of a call must be smaller than 1 GiB");
        }
        for &(tag, _) in &site.signature.bundles {
            let is_record = s.m[tag] == *b"gc-live" && gc::is_managed(s.m, s.f.id);
            if !is_record && !matches!(&s.m[tag], b"deopt" | b"funclet" | b"preallocated") {
                s.refuse(format!("the operand bundle \"{}\" is not supported", String::from_utf8_lossy(&s.m[tag])));
            }
        }
        s.error.is_none()
    }

    #[inline(always)]
    fn add(&mut self, s: &mut Selector, value: Value, marking: Marking) {
        if marking.bits.intersects(entry::SWIFT) {
            s.refuse("Swift's parameter attributes are not supported");
        }
        let passing = self.taken.next(s.m, s.ty(value), marking);
        self.arguments.push(Argument { value, passing, marking: marking.bits });
    }
}

#[inline(always)]
fn convention(s: &mut Selector, site: &CallSite) -> Option<Abi> {
    let variadic = s.m.types.function_type(site.signature.ty).variadic;
    let abi = Abi::new(&s.model, site.signature.conv, variadic);
    if abi.is_none() {
        s.refuse(entry::unsupported_convention(site.signature.conv));
    }
    abi
}

/// The types of the values that make up a result.
#[inline]
pub fn fields<'a>(m: &'a Module, ty: &'a Type) -> &'a [Type] {
    match m.types.composite(*ty) {
        Some(Composite::Struct { fields, .. }) => fields,
        _ if matches!(*ty, Type::VOID | Type::TOKEN) => &[],
        _ => std::slice::from_ref(ty),
    }
}

/// A `call`, or an `invoke` that unwinds to `pad`.
pub fn call(s: &mut Selector, inst: Inst, pad: Option<Block>) {
    let (m, f) = (s.m, s.f);
    let (site, callee) = (f.call_site(m, inst), f.callee(inst));
    if s.optimize && transfer::compare(s, inst, &site) {
        return;
    }
    // A plan is large, so it is filled where it stays.
    let Some(abi) = convention(s, &site) else { return };
    let mut plan = Plan::new(abi);
    if !plan.fill(s, &site) {
        return;
    }
    let attrs = Marking::of_call(site.function_attrs()).bits;
    s.out.returns_twice |= attrs.has(Attr::ReturnsTwice);
    if attrs.has(Attr::Cold) {
        let block = s.out.current_block();
        s.out.blocks[block].cold = true;
    }
    let state = funclet::before_call(s, attrs, pad);
    let unwind = pad.map(|pad| phi::edge(s, pad));
    let depth = areas::begin_call(s, &plan, Some(inst));
    let mut bindings = Bindings::new();
    pass(s, &plan, Address::outgoing(0), &mut bindings);
    let callee = target(s, callee, attrs, plan.taken.stack == 0, &mut bindings);

    let (types, marking) = (fields(m, &f[inst].ty), Marking::of_call(site.result_attrs()).bits);
    let mut places = plan.taken.abi.results(marking);
    let mut results = SmallVec::<[x86::Binding; 4]>::new();
    for &ty in types {
        if let Some(place) = places.next(ty) {
            results.push((place, s.out.new_reg(s.class(ty))));
        }
    }
    let is_described = safepoint::note(s, inst, &site);
    let call = x86::Call { arguments: &bindings, results: &results, unwind, is_described, ..site_of(&plan, callee) };
    let id = emit(s, depth, call);
    funclet::after_call(s, id, state);
    if let Some(pad) = pad.filter(|_| state.is_none())
        && let Err(message) = s.handlers.add_call(m, f, id, pad)
    {
        s.refuse(message);
    }

    let (mut places, mut results) = (plan.taken.abi.results(marking), results.iter());
    let mut received = |s: &mut Selector, ty: Type| match places.next(ty).and_then(|_| results.next()) {
        Some(&(_, reg)) => Home::Reg(entry::normalized(s, reg, ty, marking)),
        None => x87::pop(s, ty),
    };
    if f[inst].ty.is_aggregate() {
        let homes: SmallVec<[Home; 4]> = types.iter().map(|&ty| received(s, ty)).collect();
        s.define_tuple(inst, &homes);
    } else if let &[ty] = types {
        let home = received(s, ty);
        s.set_home(inst, home);
    }
}

/// Calls a function of the C library, and ignores its result. A narrow argument is zero-extended.
pub fn runtime(s: &mut Selector, name: &'static str, arguments: &[Value]) {
    let abi = Abi::new(&s.model, CallConv::C, false).expect("every target has the C convention");
    let mut plan = Plan::new(abi);
    for &value in arguments {
        plan.add(s, value, Marking { bits: AttrBits::of(&[Attr::ZeroExt]), ..Marking::default() });
    }
    let depth = areas::begin_call(s, &plan, None);
    let mut bindings = Bindings::new();
    pass(s, &plan, Address::outgoing(0), &mut bindings);
    let callee = direct(s, Referent::Runtime(name), &mut bindings);
    emit(s, depth, x86::Call { arguments: &bindings, ..site_of(&plan, callee) });
}

fn site_of(plan: &Plan, callee: x86::Callee) -> x86::Call<'static> {
    // An `sret` pointer comes back in `rax`, even under a convention that preserves it.
    let returns_pointer = plan.arguments.iter().take(2).any(|argument| argument.marking.has(Attr::SRet));
    let preserved =
        plan.taken.abi.callee_saved - x86::RegSet::single(if returns_pointer { Reg::RAX } else { Reg::NONE });
    x86::Call { callee_pops: plan.taken.callee_pops(), ..x86::Call::new(callee, preserved) }
}

#[inline]
fn emit(s: &mut Selector, depth: i32, call: x86::Call) -> x86::CallId {
    let id = s.out.call(&call);
    areas::end_call(s, call.callee_pops, depth);
    s.tables.usage.pass_barrier();
    id
}

/// How to reach a callee. `may_load` says that memory is as it was before the arguments were passed.
#[inline]
pub fn target(
    s: &mut Selector,
    callee: Value,
    attrs: AttrBits,
    may_load: bool,
    bindings: &mut Bindings,
) -> x86::Callee {
    let Some(referent) = Referent::of(s.m, callee) else {
        return match may_load.then(|| memory::folded(s, callee)).flatten() {
            Some(address) if bindings.len() < 3 || s.model.mode == Mode::X64 => x86::Callee::Mem(address),
            _ => x86::Callee::Reg(s.reg(callee)),
        };
    };

    if s.m.is_intrinsic(callee)
        && let Some(name) = s.m.callee_name(callee)
    {
        s.refuse(format!("the intrinsic `{}` is not supported", String::from_utf8_lossy(name)));
    }
    if constant::is_near(s, referent) {
        return direct(s, referent, bindings);
    }
    let is_external = |global: Global| s.m[global].linkage == Linkage::AvailableExternally;
    let has_local_copy = attrs.has(Attr::AlwaysInline) && matches!(referent, Referent::Global(it) if is_external(it));
    if (s.model.windows || attrs.has(Attr::NonLazyBind)) && !has_local_copy {
        return x86::Callee::Mem(constant::table_entry(s, referent));
    }
    direct(s, referent, bindings)
}

#[inline]
fn direct(s: &mut Selector, referent: Referent, bindings: &mut Bindings) -> x86::Callee {
    // On i686 the stubs of position-independent code find the GOT in `ebx`.
    if s.pic_base.is_some() && !constant::is_near(s, referent) {
        bindings.push((Reg::RBX, s.pic_base));
    }
    x86::Callee::Direct(s.symbols.add(referent), RelocKind::Plt)
}

/// Stores the arguments that go on the stack from `area` up, and binds those that go in registers.
#[inline]
pub fn pass(s: &mut Selector, plan: &Plan, area: Address, bindings: &mut Bindings) {
    let abi = plan.taken.abi;
    if plan.taken.stack > 0 {
        for argument in &plan.arguments {
            pass_in_memory(s, argument, area, bindings);
        }
    }
    for argument in &plan.arguments {
        let Passing::Direct(Location::Reg(place)) = argument.passing else { continue };
        let reg = extended(s, argument.value, argument.marking);
        bindings.push((place, reg));
        // A variadic callee on Win64 does not know the type, and looks in the general register.
        if abi.variadic && abi.family == Family::Win64 && place.is_xmm() {
            let twin = abi.arguments().spare_registers()[usize::from(place.number())];
            bindings.push((twin, s.unary(X86::MovFromXmm, Size::B64, reg)));
        }
    }
    if abi.variadic && abi.family == Family::SystemV {
        bindings.push((Reg::RAX, s.number(Size::B32, plan.taken.xmm.into())));
    }
}

fn pass_in_memory(s: &mut Selector, argument: &Argument, area: Address, bindings: &mut Bindings) {
    let Argument { value, passing, marking } = *argument;
    let (location, copy) = match passing {
        Passing::Direct(Location::Reg(_)) | Passing::InPlace { .. } => return,
        Passing::Direct(Location::Stack(offset)) => {
            let (place, ty) = (area.offset(offset as i32), s.ty(value));
            if !ty.is_int() || s.size(ty) >= Size::B32 {
                return memory::write(s, place, value);
            }
            let reg = extended(s, value, marking);
            return s.emit(x86::Inst::memory(X86::Mov, Size::B32, place, reg));
        }
        Passing::Copied { offset, size, align } => {
            if align > s.out.convention.stack_align {
                // A slot with this alignment makes the prologue realign the stack pointer.
                s.out.new_slot(0, align);
            }
            let from = s.address(value);
            return transfer::copy_bytes(s, area.offset(offset as i32), from, size);
        }
        Passing::Indirect(location) => {
            let copy = Address::slot(s.temporary(16));
            memory::write(s, copy, value);
            (location, copy)
        }
        Passing::IndirectCopy { location, size, align } => {
            let (copy, from) = (Address::slot(s.out.new_slot(size, align)), s.address(value));
            transfer::copy_bytes(s, copy, from, size);
            (location, copy)
        }
    };
    let pointer = s.lea(copy);
    match location {
        Location::Reg(place) => bindings.push((place, pointer)),
        Location::Stack(offset) => s.emit(x86::Inst::memory(X86::Mov, s.word, area.offset(offset as i32), pointer)),
    }
}

/// A value in a register, extended to 32 bits if its attributes ask for that.
#[inline]
pub fn extended(s: &mut Selector, value: Value, marking: AttrBits) -> Reg {
    if marking.has(Attr::SignExt) {
        cast::sign_extended(s, value, Size::B32)
    } else if marking.has(Attr::ZeroExt) {
        cast::zero_extended(s, value, Size::B32)
    } else {
        s.reg(value)
    }
}
