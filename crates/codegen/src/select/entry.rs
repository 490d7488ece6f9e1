//! Calls, from the callee's side: the convention of the frame, parameters, variadic arguments and returns.

use super::call::Bindings;
use super::*;
use crate::abi::{Abi, Arguments, Family, Location, Marking, Passing};

pub const SWIFT: AttrBits = AttrBits::of(&[Attr::SwiftAsync, Attr::SwiftError, Attr::SwiftSelf]);
/// System V's register save area holds six general registers, and then eight XMM registers.
const SAVED_GENERAL_BYTES: u32 = 6 * 8;
const SAVE_AREA_BYTES: u32 = SAVED_GENERAL_BYTES + 8 * 16;

/// What a function's body must know of how it was called.
pub struct Frame {
    signature: Signature,
    /// What the named parameters take.
    pub parameters: Arguments,
    pub result_marking: AttrBits,
    /// The `sret` parameter, which is also returned.
    pub result_pointer: Option<Reg>,
    /// The registers that may hold variadic arguments.
    pub forwarded: Bindings,
    /// The copies that Win64's caller made of the arguments that it passes by reference.
    pub copies: SmallVec<[(Location, Reg); 2]>,
    /// Where System V's variadic arguments that came in registers are.
    save_area: Option<x86::Slot>,
    /// The stack protector's.
    pub guard: Option<x86::Slot>,
    /// The slots given to `llvm.localescape`.
    pub escaped: Vec<x86::Slot>,
}

pub fn unsupported_convention(conv: CallConv) -> String {
    match CallConv::KEYWORDS.iter().find(|entry| entry.0 == conv) {
        Some((_, keyword)) => format!("the calling convention `{keyword}` is not supported on this target"),
        None => format!("the calling convention `cc {}` is not supported", conv.0),
    }
}

impl Frame {
    /// Empties `out`, and gives it the function's convention.
    pub fn open(
        m: &Module,
        f: &Function,
        signature: Signature,
        model: &Model,
        out: &mut x86::Function,
    ) -> Result<Frame> {
        let (data, place) = (&m[signature], m[f.id].place);
        let Some(abi) = Abi::new(model, data.conv, m.types.function_type(data.ty).variadic) else {
            return Err(Diagnostic::new(place, unsupported_convention(data.conv)));
        };
        let attrs = &m[data.function];
        if let Some(request) = requests::unmet(m, attrs) {
            fail!(place, "`{request}` functions are not supported");
        }
        let mut convention =
            x86::Convention { callee_saved: abi.callee_saved, ..x86::Convention::c(model.mode, model.windows) };
        convention.red_zone &= abi.family == Family::SystemV && !attrs.has(Attr::NoRedZone);
        let (aligned, mut realigns) = (convention.stack_align, false);
        for &(key, value) in &attrs.strings {
            match &m[key] {
                b"frame-pointer" => convention.frame_pointer = m[value] != *b"none",
                b"probe-stack" => convention.probe_stack = true,
                b"no-stack-arg-probe" => convention.probe_stack = false,
                b"stackrealign" => realigns = true,
                _ => {}
            }
        }
        convention.frame_pointer |= gc::needs_frame_pointer(m, f.id);
        if realigns {
            convention.stack_align = model.mode.word().bytes();
        }
        out.reset(convention);
        let stated = m.other_attr(data.function, "alignstack").and_then(|text| str::from_utf8(text).ok()?.parse().ok());
        if let Some(align) = stated.filter(|align: &u32| align.is_power_of_two()).or(realigns.then_some(aligned)) {
            out.new_slot(0, align.max(aligned));
        }
        Ok(Frame {
            signature,
            parameters: abi.arguments(),
            result_marking: m[data.result].bits,
            result_pointer: None,
            forwarded: Bindings::new(),
            copies: SmallVec::new(),
            save_area: None,
            guard: None,
            escaped: Vec::new(),
        })
    }
}

/// Begins the entry block.
pub fn receive_arguments(s: &mut Selector) {
    let (m, f) = (s.m, s.f);
    let signature = &m[s.frame.signature];
    let mut bindings = Bindings::new();
    let mut received = SmallVec::<[(Passing, AttrBits, Reg); 8]>::new();
    for (index, param) in f.params().enumerate() {
        let marking = Marking::of(&m[signature.param(index)]);
        let passing = s.frame.parameters.next(m, f[param].ty, marking);
        let (place, class) = match passing {
            Passing::Direct(Location::Reg(place)) => (place, s.class(f[param].ty)),
            Passing::Indirect(Location::Reg(place)) | Passing::IndirectCopy { location: Location::Reg(place), .. } => {
                (place, Class::Gpr64)
            }
            _ => (Reg::NONE, Class::Gpr32),
        };
        let reg = if place.is_some() { s.out.new_reg(class) } else { Reg::NONE };
        bindings.extend(place.is_some().then_some((place, reg)));
        received.push((passing, marking.bits, reg));
    }
    s.out.convention.callee_pops = s.frame.parameters.callee_pops();
    let is_overwritten = (s.frame.parameters.stack > 0 || s.frame.parameters.abi.variadic) && has_required_tail_call(f);
    let starts_list =
        s.frame.parameters.abi.variadic && f.all_insts().any(|inst| f[inst].op == Op::Intrinsic(Intrinsic::VaStart));
    if starts_list || (is_overwritten && s.frame.parameters.abi.variadic) {
        s.frame.forwarded = variadic_registers(s);
        bindings.extend_from_slice(&s.frame.forwarded);
    }
    s.out.receive(&bindings);

    if s.model.needs_pic_base() {
        s.pic_base = s.result(s.word);
        s.emit(x86::Inst::define(X86::PicBase, s.word, s.pic_base));
    }
    if starts_list {
        save_variadic_registers(s);
    }
    for (param, (passing, marking, reg)) in f.params().zip(received) {
        define_parameter(s, param, passing, marking, reg, is_overwritten);
    }
    if !s.optimize {
        keep_object_parameters(s);
    }
    s.frame.guard = stack::place_guard(s);
    funclet::open_frame(s);
}

/// A front end stores its parameters in allocas, but for those that point to an object which is the variable itself.
/// They are kept in the frame, where a debugger can find them, whether or not there is debug information.
fn keep_object_parameters(s: &mut Selector) {
    let (m, f) = (s.m, s.f);
    let signature = &m[s.frame.signature];
    let points_to_object =
        |param: &Inst| f[*param].ty.is_pointer() && m[signature.param(param.index())].align.is_some();
    let mut unstored: SmallVec<[Inst; 8]> = f.params().filter(points_to_object).collect();
    let mut prologue = f.insts(f.entry()).take_while(|&inst| matches!(f[inst].op, Op::Alloca(_) | Op::Store));
    while let Some(inst) = prologue.next().filter(|_| !unstored.is_empty()) {
        unstored.retain(|param| f[inst].op != Op::Store || f.arg(inst, 1) != (*param).into());
    }
    for param in unstored {
        if let Home::Reg(reg) = s.home(param.into()) {
            s.out.kept.push(reg);
        }
    }
}

/// Comes before a return or a tail call.
#[inline]
pub fn leave(s: &mut Selector) {
    stack::check_guard(s);
    funclet::close_frame(s);
}

fn has_required_tail_call(f: &Function) -> bool {
    f.all_insts().any(|inst| f[inst].op == Op::Call && f[inst].flags.contains(Flags::MUSTTAIL))
}

/// `reg` has what came in a register. `is_overwritten` says that a tail call stores over the stack arguments.
fn define_parameter(
    s: &mut Selector,
    param: Inst,
    passing: Passing,
    marking: AttrBits,
    reg: Reg,
    is_overwritten: bool,
) {
    let ty = s.f[param].ty;
    let home = match passing {
        _ if marking.intersects(SWIFT) => return s.refuse("Swift's parameter attributes are not supported"),
        Passing::Direct(Location::Reg(_)) => Home::Reg(normalized(s, reg, ty, marking)),
        Passing::Direct(Location::Stack(offset)) => {
            s.tables.stack_arguments.push((param, offset as i32));
            read_argument(s, ty, offset, is_overwritten)
        }
        Passing::Copied { offset, .. } | Passing::InPlace { offset, .. } => {
            return s.define_address(param, Address::incoming(offset as i32));
        }
        Passing::Indirect(location) | Passing::IndirectCopy { location, .. } => {
            let pointer = match location {
                Location::Reg(_) => reg,
                Location::Stack(offset) => s.unary(X86::Mov, s.word, Address::incoming(offset as i32)),
            };
            s.frame.copies.push((location, pointer));
            if marking.has(Attr::ByVal) { Home::Reg(pointer) } else { memory::read(s, ty, Address::base(pointer)) }
        }
    };
    s.set_home(param, home);
    if marking.has(Attr::SRet)
        && call::fields(s.m, &s.m.types.function_type(s.m[s.frame.signature].ty).result).is_empty()
    {
        s.frame.result_pointer = Some(s.reg(param.into()));
    }
}

/// An argument that stays on the stack is read again rather than spilled.
fn read_argument(s: &mut Selector, ty: Type, offset: u32, is_overwritten: bool) -> Home {
    let address = Address::incoming(offset as i32);
    if is_overwritten || matches!(ty, Type::I1 | Type::X86_FP80) {
        return memory::read(s, ty, address);
    }
    let class = s.class(ty);
    let (op, reg) = if class.is_xmm() {
        (memory::xmm_move(class, false), s.out.new_reg(class))
    } else {
        (X86::Mov, s.result(class.size()))
    };
    s.emit(x86::Inst::unary(op, class.size(), reg, address).invariant());
    Home::Reg(reg)
}

/// An `i1` from another function has only its lowest bit defined, unless it is `zeroext`.
#[inline]
pub fn normalized(s: &mut Selector, reg: Reg, ty: Type, marking: AttrBits) -> Reg {
    if ty == Type::I1 && !marking.has(Attr::ZeroExt) { cast::lowest_bit(s, reg) } else { reg }
}

/// New registers for all that a caller may have put further arguments in.
fn variadic_registers(s: &mut Selector) -> Bindings {
    let taken = s.frame.parameters;
    let (xmm, count): (_, &[Reg]) = match taken.abi.family {
        Family::SystemV => (taken.xmm..8, &[Reg::RAX]),
        Family::Win64 => (taken.general as u32..4, &[]),
        Family::I686 => return Bindings::new(),
    };
    let general = taken.spare_registers().iter().filter(|place| !count.contains(place)).chain(count).copied();
    let places = general.chain(xmm.map(Reg::xmm));
    places.map(|place| (place, s.out.new_reg(if place.is_xmm() { Class::Xmm128 } else { Class::Gpr64 }))).collect()
}

fn save_variadic_registers(s: &mut Selector) {
    let taken = s.frame.parameters;
    let area = match taken.abi.family {
        Family::SystemV if taken.abi.arguments().spare_registers().len() != 6 => {
            return s.refuse("variadic functions are not supported with this calling convention");
        }
        Family::SystemV => Address::slot(*s.frame.save_area.insert(s.out.new_slot(SAVE_AREA_BYTES, 16))),
        _ => Address::incoming(0),
    };
    for (position, (place, reg)) in s.frame.forwarded.clone().into_iter().enumerate() {
        if position < taken.spare_registers().len() {
            s.emit(x86::Inst::memory(X86::Mov, Size::B64, area.offset(8 * (taken.general + position) as i32), reg));
        } else if place.is_xmm() && taken.abi.family == Family::SystemV {
            let offset = SAVED_GENERAL_BYTES as i32 + 16 * i32::from(place.number());
            s.emit(x86::Inst::memory(X86::Movaps, Size::B32, area.offset(offset), reg));
        }
    }
}

/// `va_start`.
pub fn start_variadic(s: &mut Selector, inst: Inst) {
    let (taken, list) = (s.frame.parameters, s.address(s.f.arg(inst, 0)));
    if !taken.abi.variadic {
        return s.refuse("`llvm.va_start` needs a variadic function");
    }
    let is_at_home = taken.abi.family == Family::Win64 && !taken.spare_registers().is_empty();
    let first = s.lea(Address::incoming(if is_at_home { 8 * taken.general as i32 } else { taken.stack as i32 }));
    let Some(area) = s.frame.save_area else {
        return s.emit(x86::Inst::memory(X86::Mov, s.word, list, first));
    };
    let area = s.lea(Address::slot(area));
    s.emit(x86::Inst::memory(X86::Mov, Size::B32, list, 8 * taken.general as i32));
    s.emit(x86::Inst::memory(X86::Mov, Size::B32, list.offset(4), (SAVED_GENERAL_BYTES + 16 * taken.xmm) as i32));
    s.emit(x86::Inst::memory(X86::Mov, Size::B64, list.offset(8), first));
    s.emit(x86::Inst::memory(X86::Mov, Size::B64, list.offset(16), area));
}

pub fn ret(s: &mut Selector, inst: Inst) {
    if funclet::is_inside(s) {
        return s.out.unreachable();
    }
    leave(s);
    let marking = s.frame.result_marking;
    let mut places = s.frame.parameters.abi.results(marking);
    let mut bindings: Bindings = s.frame.result_pointer.map(|pointer| (Reg::RAX, pointer)).into_iter().collect();
    let mut stacked = SmallVec::<[Value; 2]>::new();
    for value in s.f.args(inst) {
        let ty = s.ty(value);
        match places.next(ty) {
            // Callers read only the low byte of a `bool`.
            Some(place) if ty == Type::I1 && !marking.has(Attr::SignExt) => bindings.push((place, s.reg(value))),
            Some(place) => bindings.push((place, call::extended(s, value, marking))),
            None => stacked.push(value),
        }
    }
    stacked.into_iter().rev().for_each(|value| x87::push(s, value));
    s.out.ret(&bindings);
}
