//! Calling conventions: where each argument and each result of a flat call goes.
//!
//! A front end has already turned the C types into scalars and attributes, and legalization has split what is wider
//! than a register. What is left is to hand out registers and stack in order. Caller and callee both ask here.

use landfall_ir::*;
use landfall_x86::{Mode, Reg, RegSet};

use crate::model::Model;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Family {
    SystemV,
    Win64,
    I686,
}

/// A calling convention on one target.
#[derive(Clone, Copy)]
pub struct Abi {
    pub family: Family,
    pub variadic: bool,
    pub callee_saved: RegSet,
    conv: CallConv,
    windows: bool,
    /// The general registers for arguments, in order.
    registers: &'static [Reg],
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Location {
    Reg(Reg),
    /// An offset from the stack pointer at the call.
    Stack(u32),
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Passing {
    Direct(Location),
    /// The argument points to bytes, which are copied to the stack.
    Copied {
        offset: u32,
        size: u32,
        align: u32,
    },
    /// The argument points to its own place among the stack arguments, where it has been built.
    InPlace {
        offset: u32,
        size: u32,
    },
    /// The caller passes the address of a copy of the value.
    Indirect(Location),
    /// The argument points to bytes, and the caller passes the address of a copy of them.
    IndirectCopy {
        location: Location,
        size: u32,
        align: u32,
    },
}

/// What attributes say about how one value is passed.
#[derive(Clone, Copy, Default)]
pub struct Marking {
    pub bits: AttrBits,
    pub pointee: Option<Type>,
    pub align: Option<Align>,
}

impl Marking {
    #[inline]
    pub fn of(set: &AttrSet) -> Marking {
        Marking { bits: set.bits, pointee: set.pointee, align: set.align }
    }

    /// What a call site says, completed by what the callee's declaration says.
    #[inline]
    pub fn of_call([site, declared]: [&AttrSet; 2]) -> Marking {
        let (pointee, align) = (site.pointee.or(declared.pointee), site.align.or(declared.align));
        Marking { bits: site.bits.union(declared.bits), pointee, align }
    }
}

const SYSTEM_V: &[Reg] = &[Reg::RDI, Reg::RSI, Reg::RDX, Reg::RCX, Reg::R8, Reg::R9];
const WIN64: &[Reg] = &[Reg::RCX, Reg::RDX, Reg::R8, Reg::R9];
#[rustfmt::skip]
const PRESERVE_NONE: &[Reg] = &[
    Reg::R12, Reg::R13, Reg::R14, Reg::R15, Reg::RDI, Reg::RSI, Reg::RDX, Reg::RCX, Reg::R8, Reg::R9, Reg::R11, Reg::RAX,
];
const RESULTS: [Reg; 3] = [Reg::RAX, Reg::RDX, Reg::RCX];

/// The room that a Win64 caller leaves for the callee to store its register arguments in.
pub const HOME_AREA: u32 = 32;
/// No offset among the arguments goes beyond this, so that sums of a few never overflow.
pub const MAX_STACK_BYTES: u32 = 1 << 30;

impl Abi {
    /// `None` for a convention that is not supported on the target.
    #[inline]
    pub fn new(model: &Model, conv: CallConv, variadic: bool) -> Option<Abi> {
        let (family, registers, callee_saved) = match model.mode {
            Mode::X64 => Abi::on_x86_64(conv, model.windows)?,
            Mode::I686 => (Family::I686, Abi::registers_on_i686(conv, variadic)?, RegSet::I686_SAVED),
        };
        Some(Abi { family, variadic, callee_saved, conv, windows: model.windows, registers })
    }

    #[inline]
    fn on_x86_64(conv: CallConv, windows: bool) -> Option<(Family, &'static [Reg], RegSet)> {
        let system_v = (Family::SystemV, SYSTEM_V, RegSet::SYSV_SAVED);
        let win64 = (Family::Win64, WIN64, RegSet::WIN64_SAVED);
        let (family, registers, saved) = if windows { win64 } else { system_v };
        let saved = match conv {
            CallConv::C | CallConv::FAST | CallConv::STDCALL | CallConv::FASTCALL | CallConv::THISCALL => saved,
            CallConv::COLD => RegSet::ALL - RegSet::single(Reg::RAX),
            CallConv::PRESERVE_MOST => saved | RegSet::MOST_SAVED,
            CallConv::PRESERVE_ALL => RegSet::ALL_SAVED,
            CallConv::PRESERVE_NONE if !windows => return Some((family, PRESERVE_NONE, RegSet::single(Reg::RBP))),
            CallConv::SYSV64 => return Some(system_v),
            CallConv::WIN64 => return Some(win64),
            _ => return None,
        };
        Some((family, registers, saved))
    }

    fn registers_on_i686(conv: CallConv, variadic: bool) -> Option<&'static [Reg]> {
        let registers: &[Reg] = match conv {
            CallConv::C | CallConv::COLD | CallConv::STDCALL => &RESULTS,
            CallConv::FAST | CallConv::FASTCALL => &[Reg::RCX, Reg::RDX],
            CallConv::THISCALL => return Some(&[Reg::RCX]),
            _ => return None,
        };
        Some(if variadic { &[] } else { registers })
    }

    pub fn arguments(self) -> Arguments {
        let stack = if self.family == Family::Win64 { HOME_AREA } else { 0 };
        Arguments { abi: self, general: 0, xmm: 0, stack, half_on_stack: false, pops_result_pointer: false }
    }

    pub fn results(self, marking: AttrBits) -> Results {
        let in_xmm = self.family != Family::I686 || self.conv == CallConv::FAST || marking.has(Attr::InReg);
        Results { general: 0, xmm: 0, floats_in_xmm: in_xmm }
    }
}

/// Places arguments one after another.
#[derive(Clone, Copy)]
pub struct Arguments {
    pub abi: Abi,
    /// How many general registers are taken.
    pub general: usize,
    /// How many XMM registers are taken.
    pub xmm: u32,
    /// How many bytes of stack are taken, up to [`MAX_STACK_BYTES`].
    pub stack: u32,
    /// The last argument was the low half of a number, and went on the stack.
    half_on_stack: bool,
    pops_result_pointer: bool,
}

impl Arguments {
    #[inline]
    pub fn next(&mut self, m: &Module, ty: Type, marking: Marking) -> Passing {
        const IN_MEMORY: AttrBits = AttrBits::of(&[Attr::ByVal, Attr::InAlloca, Attr::Preallocated]);
        if marking.bits.intersects(IN_MEMORY) {
            return self.in_memory(m, marking);
        }
        if marking.bits.has(Attr::Nest) {
            let in_ecx = !matches!(self.abi.conv, CallConv::FAST | CallConv::FASTCALL | CallConv::THISCALL);
            let on_i686 = if in_ecx { Reg::RCX } else { Reg::RAX };
            return Passing::Direct(Location::Reg(if self.abi.family == Family::I686 { on_i686 } else { Reg::R10 }));
        }
        match self.abi.family {
            Family::SystemV => Passing::Direct(self.system_v(ty, marking)),
            Family::Win64 if ty.is_vector() || matches!(ty, Type::X86_FP80 | Type::FP128) => {
                Passing::Indirect(self.win64(Type::PTR))
            }
            Family::Win64 => Passing::Direct(self.win64(ty)),
            Family::I686 => self.i686(m, ty, marking),
        }
    }

    /// The general registers that no argument has taken.
    pub fn spare_registers(&self) -> &'static [Reg] {
        &self.abi.registers[self.general..]
    }

    /// The bytes of arguments that the callee removes from the stack.
    pub fn callee_pops(&self) -> u32 {
        let cleans = matches!(self.abi.conv, CallConv::STDCALL | CallConv::FASTCALL | CallConv::THISCALL);
        if self.abi.family == Family::I686 && cleans && !self.abi.variadic {
            self.stack
        } else if self.pops_result_pointer {
            4
        } else {
            0
        }
    }

    #[inline]
    fn system_v(&mut self, ty: Type, marking: Marking) -> Location {
        if ty.is_int() || ty.is_pointer() {
            let is_low_half = ty.is_int() && marking.align.is_some();
            match self.general_register(is_low_half) {
                Some(reg) => Location::Reg(reg),
                None => Location::Stack(self.allocate(8, if is_low_half { 16 } else { 8 })),
            }
        } else if ty != Type::X86_FP80 && self.xmm < 8 {
            self.xmm_register()
        } else {
            let size = if matches!(ty, Type::FLOAT | Type::DOUBLE) { 8 } else { 16 };
            Location::Stack(self.allocate(size, size))
        }
    }

    /// An argument's position decides its register, whatever the banks of those before it.
    fn win64(&mut self, ty: Type) -> Location {
        match self.general_register(false) {
            Some(_) if ty.is_float() => Location::Reg(Reg::xmm(self.general as u32 - 1)),
            Some(reg) => Location::Reg(reg),
            None => Location::Stack(self.allocate(8, 8)),
        }
    }

    fn i686(&mut self, m: &Module, ty: Type, marking: Marking) -> Passing {
        let Abi { conv, variadic, windows, .. } = self.abi;
        let (in_register, is_result) = (marking.bits.has(Attr::InReg), marking.bits.has(Attr::SRet));
        let aligns_wide_numbers = !matches!(conv, CallConv::FAST | CallConv::FASTCALL | CallConv::THISCALL);
        if ty.is_int() || ty.is_pointer() {
            let wants_register = in_register || conv == CallConv::FAST || (conv == CallConv::THISCALL && !is_result);
            if wants_register && let Some(reg) = self.general_register(ty.is_int() && marking.align.is_some()) {
                return Passing::Direct(Location::Reg(reg));
            }
            self.pops_result_pointer |= is_result && self.stack == 0 && !windows && conv != CallConv::FAST;
            let is_widest =
                aligns_wide_numbers && ty.is_int() && marking.align.is_some_and(|align| align.bytes() == 16);
            return Passing::Direct(Location::Stack(self.allocate(4, if is_widest { 16 } else { 4 })));
        }
        let scalar_in_xmm = matches!(ty, Type::FLOAT | Type::DOUBLE) && (in_register || conv == CallConv::FAST);
        if (ty.is_vector() || scalar_in_xmm) && !variadic && self.xmm < 3 {
            return Passing::Direct(self.xmm_register());
        }
        let aligned = (ty == Type::FP128 && aligns_wide_numbers) || (ty.is_vector() && !(windows && variadic));
        Passing::Direct(Location::Stack(self.allocate(m.types.size(ty) as u32, if aligned { 16 } else { 4 })))
    }

    fn in_memory(&mut self, m: &Module, marking: Marking) -> Passing {
        let pointee = marking.pointee.unwrap_or(Type::I8);
        let size = m.types.size(pointee).min(MAX_STACK_BYTES.into()) as u32;
        let word = if self.abi.family == Family::I686 { 4 } else { 8 };
        let natural = if self.abi.family == Family::I686 { Align::ONE } else { m.types.align(pointee) };
        let align = marking.align.unwrap_or(natural).bytes().clamp(word.into(), MAX_STACK_BYTES.into()) as u32;
        if !marking.bits.has(Attr::ByVal) {
            Passing::InPlace { offset: self.allocate(size.next_multiple_of(word), word), size }
        } else if self.abi.family == Family::Win64 {
            Passing::IndirectCopy { location: self.win64(Type::PTR), size, align: align.max(16) }
        } else {
            Passing::Copied { offset: self.allocate(size.max(1).next_multiple_of(word), align), size, align }
        }
    }

    /// The two halves of a number are both in registers, or neither is.
    #[inline]
    fn general_register(&mut self, is_low_half: bool) -> Option<Reg> {
        let fits = !self.half_on_stack && self.spare_registers().len() > usize::from(is_low_half);
        self.half_on_stack = is_low_half && !fits;
        self.general += usize::from(fits);
        fits.then(|| self.abi.registers[self.general - 1])
    }

    fn xmm_register(&mut self) -> Location {
        self.xmm += 1;
        Location::Reg(Reg::xmm(self.xmm - 1))
    }

    fn allocate(&mut self, size: u32, align: u32) -> u32 {
        let offset = self.stack.next_multiple_of(align);
        self.stack = (offset + size).min(MAX_STACK_BYTES);
        offset
    }
}

/// Places the fields of a result one after another.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Results {
    general: usize,
    xmm: u32,
    floats_in_xmm: bool,
}

impl Results {
    /// The register of the next field, or `None` if it is on the x87 stack, below the fields before it.
    #[inline]
    pub fn next(&mut self, ty: Type) -> Option<Reg> {
        if ty.is_int() || ty.is_pointer() {
            self.general += 1;
            Some(RESULTS[self.general - 1])
        } else if ty == Type::X86_FP80 || (!self.floats_in_xmm && matches!(ty, Type::FLOAT | Type::DOUBLE)) {
            None
        } else {
            self.xmm += 1;
            Some(Reg::xmm(self.xmm - 1))
        }
    }
}
