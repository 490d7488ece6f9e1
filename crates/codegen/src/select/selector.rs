//! The state of selection: where each value is, and the machine function so far.
//!
//! Asking for a value may emit code that changes the flags, since comparisons and addresses are computed where they
//! are used. So take every operand first, and only then emit whatever sets the flags.

use super::*;

/// Where the result of an instruction is.
#[derive(Clone, Copy, PartialEq, Eq, Debug, Default)]
pub enum Home {
    /// It has none, or has not been selected yet.
    #[default]
    Nowhere,
    /// An `i1` is 0 or 1 in the low byte. Above the bits of its type a register holds anything, unless its
    /// [width](Selector::width) is known.
    Reg(Reg),
    /// It is this entry of [`Tables::addresses`], which each use folds or computes.
    Address(u32),
    /// It is this comparison, which each use repeats.
    Comparison(Inst),
    /// An `x86_fp80`, in a slot of its own.
    Extended(x86::Slot),
    /// Its fields begin at this entry of [`Tables::fields`].
    Tuple(u32),
}

/// Side tables, whose buffers are kept from one function to the next.
#[derive(Default)]
pub struct Tables {
    homes: Vec<Home>,
    addresses: Vec<Address>,
    fields: Vec<Home>,
    /// By register.
    widths: Vec<u8>,
    /// The parameters that stay where the caller put them on the stack.
    pub stack_arguments: Vec<(Inst, i32)>,
    pub areas: areas::Areas,
    pub usage: Usages,
    pub phis: phi::Phis,
    pub slots: lifetimes::SharedSlots,
}

pub struct Selector<'a> {
    pub m: &'a Module,
    pub f: &'a Function,
    pub out: &'a mut x86::Function,
    pub tables: &'a mut Tables,
    pub model: Model,
    pub optimize: bool,
    pub word: Size,
    pub symbols: Symbols,
    pub frame: entry::Frame,
    pub handlers: Handlers,
    pub scopes: Option<Box<funclet::Scopes>>,
    pub safepoints: Vec<gc::Site>,
    /// The address of the GOT, where the model needs it, and otherwise `NONE`.
    pub pic_base: Reg,
    /// The latest division in this block, whose other result may be wanted too.
    pub division: Option<divide::Division>,
    /// The instruction being selected.
    pub current: Option<Inst>,
    /// The first thing found that cannot be compiled. Selection stops at the end of the instruction.
    pub error: Option<Box<Diagnostic>>,
}

impl Tables {
    pub fn reset(&mut self, f: &Function) {
        refill(&mut self.homes, f.inst_count(), Home::Nowhere);
        self.addresses.clear();
        self.fields.clear();
        self.widths.clear();
        self.stack_arguments.clear();
    }

    pub fn as_address(&self, inst: Inst) -> Option<Address> {
        match self.homes[inst.index()] {
            Home::Reg(reg) => Some(Address::base(reg)),
            Home::Address(index) => Some(self.addresses[index as usize]),
            _ => None,
        }
    }
}

impl Selector<'_> {
    /// Reports that the current instruction, or else the function, cannot be compiled.
    #[cold]
    pub fn refuse(&mut self, message: impl Into<String>) {
        let place = self.current.map_or(self.m[self.f.id].place, |inst| self.f.place(inst));
        self.error.get_or_insert_with(|| Diagnostic::new(place, message));
    }

    #[inline]
    pub fn ty(&self, value: Value) -> Type {
        self.f.ty(self.m, value)
    }

    /// The size of an integer or a pointer.
    #[inline]
    pub fn size(&self, ty: Type) -> Size {
        match ty {
            Type::I32 => Size::B32,
            Type::I1 | Type::I8 => Size::B8,
            Type::I16 => Size::B16,
            _ => self.word,
        }
    }

    /// The size at which a type's arithmetic is done: narrow instructions gain nothing, and depend on old bits.
    #[inline]
    pub fn full_size(&self, ty: Type) -> Size {
        self.size(ty).max(Size::B32)
    }

    /// The class of any type but `x86_fp80`.
    #[inline]
    pub fn class(&self, ty: Type) -> Class {
        match ty {
            _ if ty.is_int() || ty.is_pointer() => Class::gpr(self.size(ty)),
            Type::FLOAT => Class::Xmm32,
            Type::DOUBLE => Class::Xmm64,
            _ => Class::Xmm128,
        }
    }

    #[inline]
    pub fn home(&self, value: Value) -> Home {
        value.inst().map_or(Home::Nowhere, |inst| self.tables.homes[inst.index()])
    }

    #[inline]
    pub fn set_home(&mut self, inst: Inst, home: Home) {
        self.tables.homes[inst.index()] = home;
    }

    #[inline]
    pub fn define(&mut self, inst: Inst, reg: Reg) {
        self.set_home(inst, Home::Reg(reg));
    }

    #[inline]
    pub fn define_address(&mut self, inst: Inst, address: Address) {
        self.set_home(inst, Home::Address(self.tables.addresses.len() as u32));
        self.tables.addresses.push(address);
    }

    pub fn define_tuple(&mut self, inst: Inst, fields: &[Home]) {
        self.set_home(inst, Home::Tuple(self.tables.fields.len() as u32));
        self.tables.fields.extend_from_slice(fields);
    }

    pub fn define_pair(&mut self, inst: Inst, first: Reg, second: Reg) {
        self.define_tuple(inst, &[Home::Reg(first), Home::Reg(second)]);
    }

    pub fn field(&self, tuple: Value, index: u64) -> Option<Home> {
        let Home::Tuple(first) = self.home(tuple) else { return None };
        Some(self.tables.fields[first as usize + index as usize])
    }

    /// A value in a register.
    #[inline]
    pub fn reg(&mut self, value: Value) -> Reg {
        match self.home(value) {
            Home::Reg(reg) => reg,
            home => self.materialize(value, home),
        }
    }

    fn materialize(&mut self, value: Value, home: Home) -> Reg {
        match home {
            Home::Address(position) => self.lea(self.tables.addresses[position as usize]),
            Home::Comparison(comparison) => compare::boolean(self, comparison),
            _ => constant::materialize(self, value),
        }
    }

    /// An integer constant or a null pointer, sign-extended; but `true` is 1.
    #[inline]
    pub fn integer(&self, value: Value) -> Option<i64> {
        match value {
            _ if !value.is_constant() => None,
            Value::TRUE => Some(1),
            _ if self.m.is_zero(value) && self.ty(value).is_pointer() => Some(0),
            _ => self.m.as_signed(value),
        }
    }

    #[inline]
    pub fn immediate(&self, value: Value) -> Option<i32> {
        self.integer(value)?.try_into().ok()
    }

    /// An integer or a pointer, as an immediate or in a register.
    #[inline]
    pub fn operand(&mut self, value: Value) -> Operand {
        match self.immediate(value) {
            Some(immediate) => Operand::Imm(immediate),
            None => Operand::Reg(self.reg(value)),
        }
    }

    /// The memory that a pointer points to.
    #[inline(always)]
    pub fn address(&mut self, pointer: Value) -> Address {
        match self.home(pointer) {
            Home::Reg(reg) => Address::base(reg),
            Home::Address(position) => self.tables.addresses[position as usize],
            _ => constant::address(self, pointer),
        }
    }

    /// The instruction that computes a value, if that may be folded into the value's only use.
    #[inline]
    pub fn sole_use(&self, value: Value) -> Option<Inst> {
        value.inst().filter(|&inst| self.optimize && self.tables.usage[inst].is_single_and_local())
    }

    /// The first two operands of a value that is computed by `op`, and may be folded into its only use.
    #[inline]
    pub fn sole_use_of(&self, value: Value, op: Op) -> Option<[Value; 2]> {
        self.sole_use(value).filter(|&inst| self.f[inst].op == op).map(|inst| self.f.first_args(inst))
    }

    /// How many of a general register's low bits may be set. The rest of its 64 are known to be clear.
    #[inline]
    pub fn width(&self, reg: Reg) -> u32 {
        self.tables.widths.get(reg.index()).map_or(64, |&width| width.into()).min(self.word.bits())
    }

    /// Records that only the low `bits` bits of a register may be set, whether or not its value is poison.
    #[inline]
    pub fn narrowed(&mut self, reg: Reg, bits: u32) -> Reg {
        let widths = &mut self.tables.widths;
        if reg.index() >= widths.len() {
            widths.resize(reg.index() + 64, 64);
        }
        widths[reg.index()] = bits as u8;
        reg
    }

    #[inline]
    pub fn emit(&mut self, inst: x86::Inst) {
        self.out.emit(inst);
    }

    /// A new general register for the result of an instruction of this size.
    #[inline]
    pub fn result(&mut self, size: Size) -> Reg {
        let reg = self.out.new_reg(Class::gpr(size));
        if size == Size::B32 { self.narrowed(reg, 32) } else { reg }
    }

    #[inline(always)]
    pub fn unary(&mut self, op: X86, size: Size, source: impl Into<Operand>) -> Reg {
        let dst = self.result(size);
        self.emit(x86::Inst::unary(op, size, dst, source));
        dst
    }

    #[inline]
    pub fn binary(&mut self, op: X86, size: Size, a: Reg, source: impl Into<Operand>) -> Reg {
        let dst = self.result(size);
        self.emit(x86::Inst::binary(op, size, dst, a, source));
        dst
    }

    /// A shift by a known count, which may be zero.
    pub fn shift(&mut self, op: X86, size: Size, a: Reg, count: u32) -> Reg {
        if count == 0 {
            return a;
        }
        let (width, shifted) = (self.width(a).min(size.bits()), self.binary(op, size, a, count as i32));
        match op {
            X86::Shr => self.narrowed(shifted, width.saturating_sub(count)),
            X86::Shl => self.narrowed(shifted, (width + count).min(size.bits())),
            _ => shifted,
        }
    }

    /// A number in a register. At less than 64 bits, its low 32 bits.
    #[inline]
    pub fn number(&mut self, size: Size, value: i64) -> Reg {
        let dst = self.out.new_reg(Class::gpr(size));
        self.emit(x86::Inst::constant(size, dst, value));
        let bits = if size == Size::B64 { value as u64 } else { u64::from(value as u32) };
        self.narrowed(dst, 64 - bits.leading_zeros())
    }

    /// A number, as an immediate if it fits one.
    pub fn number_operand(&mut self, size: Size, value: i64) -> Operand {
        if size != Size::B64 || i32::try_from(value).is_ok() {
            Operand::Imm(value as i32)
        } else {
            Operand::Reg(self.number(size, value))
        }
    }

    /// An address in a register.
    #[inline]
    pub fn lea(&mut self, address: Address) -> Reg {
        if address == Address::base(address.base) && address.base.is_some() {
            return address.base;
        }
        self.unary(X86::Lea, self.word, address)
    }

    /// An operation whose result is in an XMM register. `a` is `NONE` if the operation is unary.
    #[inline]
    pub fn sse(&mut self, op: X86, class: Class, a: Reg, source: impl Into<Operand>) -> Reg {
        let dst = self.out.new_reg(class);
        self.emit(x86::Inst::binary(op, Size::B32, dst, a, source));
        dst
    }

    /// Memory in the frame for the selector's own use, aligned no more than the stack is.
    pub fn temporary(&mut self, size: u32) -> x86::Slot {
        self.out.new_slot(size, size.next_power_of_two().min(self.out.convention.stack_align))
    }

    /// Ends the block with a branch between blocks that have no parameters.
    pub fn branch(&mut self, cond: Cond, taken: x86::Block, otherwise: x86::Block) {
        let (taken, otherwise) = (self.out.edge(taken, &[]), self.out.edge(otherwise, &[]));
        self.out.branch(cond, taken, otherwise);
    }

    /// Goes to a block that has no parameters if the condition holds, and otherwise on in a new block.
    pub fn leave_if(&mut self, cond: Cond, target: x86::Block) {
        let next = self.out.new_block_here();
        self.branch(cond, target, next);
        self.out.begin(next);
    }

    pub fn jump(&mut self, target: x86::Block, args: &[Reg]) {
        let edge = self.out.edge(target, args);
        self.out.jump(edge);
    }
}
