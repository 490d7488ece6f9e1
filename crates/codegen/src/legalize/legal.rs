//! What is legal, and what becomes of a type that is not.

use landfall_ir::*;

use super::{aggregate, calls, constants};

/// How a value of some type is held.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Form {
    Legal,
    /// In a wider integer, whose other bits are zero. That one may have to be split.
    Promoted(Type),
    /// In this many words, the lowest first.
    Split(u32),
    /// `half` and `bfloat`, as their bits in an `i16`.
    Half,
    /// As its leaves: the members, at any depth, that are not aggregates.
    Aggregate,
    /// In vectors of 128 bits. The last may have lanes to spare, which hold anything.
    Chunks,
    /// A vector of `i1`, in chunks whose lanes are all ones or all zeros. Each value has its own width of lane.
    Mask,
    /// As its lanes.
    Lanes,
    /// A pointer of another width, or a vector of them. The verifier refuses all other types that x86 lacks.
    Unsupported,
}

/// Legality, for one function.
#[derive(Clone, Copy)]
pub struct Rules<'a> {
    m: &'a Module,
    function: Global,
    pub word: Type,
    pub word_bits: u32,
}

impl<'a> Rules<'a> {
    pub fn new(m: &'a Module, function: Global) -> Rules<'a> {
        let word_bits = m.target.word_bits();
        Rules { m, function, word: Type::int(word_bits), word_bits }
    }

    /// Whether the function's `"target-features"` turn this one on.
    pub fn has_feature(&self, name: &str) -> bool {
        let features = self.m.string_attr(self.m.signature_of(self.function).function, "target-features");
        let last =
            features.unwrap_or_default().rsplit(|&byte| byte == b',').find(|f| f.get(1..) == Some(name.as_bytes()));
        last.is_some_and(|feature| feature[0] == b'+')
    }

    pub fn form(&self, ty: Type) -> Form {
        match ty.kind() {
            TypeKind::Int(1 | 8 | 16 | 32) | TypeKind::Pointer(0) => Form::Legal,
            TypeKind::Int(bits) if bits == self.word_bits => Form::Legal,
            TypeKind::Int(bits) if bits % self.word_bits == 0 => Form::Split(bits / self.word_bits),
            TypeKind::Int(_) => Form::Promoted(self.container(ty)),
            TypeKind::Float(FloatKind::Half | FloatKind::BFloat) => Form::Half,
            TypeKind::Pointer(_) if self.m.types.bits(ty) != self.word_bits => Form::Unsupported,
            TypeKind::Struct | TypeKind::Array => Form::Aggregate,
            TypeKind::Vector if self.form(ty.scalar()) == Form::Unsupported => Form::Unsupported,
            TypeKind::Vector => match self.m.types.bits(ty.scalar()) {
                _ if ty.lanes() == 1 => Form::Lanes,
                1 => Form::Mask,
                bits @ (8 | 16 | 32 | 64) if bits * ty.lanes() == 128 => Form::Legal,
                8 | 16 | 32 | 64 => Form::Chunks,
                _ => Form::Lanes,
            },
            _ => Form::Legal,
        }
    }

    /// The narrowest integer that holds `ty` and is `i32` or a whole number of words.
    pub fn container(&self, ty: Type) -> Type {
        let bits = self.m.types.bits(ty);
        if bits <= 32 { Type::I32 } else { Type::int(bits.next_multiple_of(self.word_bits)) }
    }

    #[inline]
    pub fn is_full(&self, ty: Type) -> bool {
        ty == Type::I32 || ty == self.word
    }

    #[inline]
    pub fn is_legal_type(&self, ty: Type) -> bool {
        ty == Type::PTR || self.is_full(ty) || ty == Type::VOID || ty == Type::I1 || self.form(ty) == Form::Legal
    }

    pub fn check_supported(&self, ty: Type, place: Place) -> Result<()> {
        match self.form(ty) {
            Form::Unsupported => {
                fail!(
                    place,
                    "a pointer that is not as wide as a register, such as `{}`, is not supported",
                    self.m.show(ty)
                )
            }
            Form::Aggregate if self.is_tuple(ty) => Ok(()),
            Form::Aggregate => match aggregate::leaves(self.m, ty) {
                Some(leaves) => leaves.iter().try_for_each(|leaf| self.check_supported(leaf.ty, place)),
                None => fail!(place, "a value with more than {} members is not supported", aggregate::MAX_LEAVES),
            },
            _ => Ok(()),
        }
    }

    /// The fields of a structure whose fields all have legal types.
    pub fn tuple_fields(&self, ty: Type) -> Option<&'a [Type]> {
        let Some(Composite::Struct { fields, .. }) = self.m.types.composite(ty) else { return None };
        (!fields.is_empty() && fields.iter().all(|&field| self.is_legal_type(field))).then_some(fields)
    }

    fn is_tuple(&self, ty: Type) -> bool {
        self.tuple_fields(ty).is_some()
    }

    /// Whether a call may return the type as it is.
    #[inline]
    pub fn is_legal_result(&self, ty: Type) -> bool {
        if ty.is_aggregate() || ty == Type::FP128 {
            let fields = if ty == Type::FP128 { Some(&[Type::FP128][..]) } else { self.tuple_fields(ty) };
            return fields.is_some_and(|fields| calls::fits_return_registers(self.m, fields));
        }
        self.is_legal_type(ty)
    }

    /// Whether `value`, an aggregate, is a tuple that the selector will make.
    pub fn stays_tuple(&self, f: &Function, value: Value) -> bool {
        let Some(inst) = value.inst() else { return false };
        match f[inst].op {
            Op::Call | Op::Invoke | Op::CallBr => self.is_legal_result(f[inst].ty) && !self.is_expanded(f, inst),
            Op::LandingPad | Op::CmpXchg | Op::Intrinsic(_) => self.is_legal_operation(f, inst),
            _ => false,
        }
    }

    /// Whether a call is of an intrinsic or of inline assembly.
    #[inline]
    pub fn is_expanded(&self, f: &Function, call: Inst) -> bool {
        let callee = f.callee(call);
        self.m.is_intrinsic(callee) || matches!(self.m.constant_kind(callee), Some(ConstantKind::InlineAsm(_)))
    }

    #[inline(always)]
    pub fn is_legal(&self, f: &Function, inst: Inst) -> bool {
        use self::Intrinsic::*;
        let data = &f[inst];
        let is_usual = |ty: Type| (ty == Type::PTR) | self.is_full(ty) | (ty == Type::I8);
        let is_plain = |operand: Value| match operand.kind() {
            ValueKind::Inst(inst) => is_usual(f[inst].ty),
            ValueKind::SmallInt(ty, _) => is_usual(ty),
            _ => false,
        };
        match (data.op, f.operands(inst)) {
            (Op::Param | Op::Alias | Op::Removed | Op::Jump | Op::CatchPad | Op::CleanupPad, _) => true,
            (Op::Intrinsic(LifetimeStart | LifetimeEnd | Assume | NoAliasScopeDecl | VaEnd), _) => true,
            // These are most of the rest.
            (Op::Load, &[pointer]) if is_plain(pointer) & is_usual(data.ty) & data.is_plain_access() => true,
            (Op::Store, &[pointer, value]) if is_plain(pointer) && is_plain(value) && data.is_plain_access() => true,
            (Op::Alloca(_), &[count]) if count.is_constant() && is_plain(count) => true,
            (Op::Branch, &[condition]) if !condition.is_constant() => true,
            (Op::Gep, operands) if data.ty == Type::PTR && operands.iter().all(|&operand| is_plain(operand)) => true,
            (Op::ICmp(_) | Op::Add | Op::Sub | Op::And, &[a, b]) if is_plain(a) && is_plain(b) => true,
            (Op::ZExt | Op::SExt, &[from]) if is_plain(from) && is_usual(data.ty) => true,
            _ => self.is_legal_in_general(f, inst),
        }
    }

    #[inline(never)]
    fn is_legal_in_general(&self, f: &Function, inst: Inst) -> bool {
        match f[inst].op {
            Op::LandingPad => self.is_legal_operation(f, inst),
            Op::ExtractValue => self.stays_tuple(f, f.arg(inst, 0)),
            _ => {
                f.operands(inst).iter().all(|&operand| self.is_legal_operand(f, operand))
                    && self.is_legal_operation(f, inst)
            }
        }
    }

    #[inline]
    fn is_legal_operand(&self, f: &Function, operand: Value) -> bool {
        match operand.kind() {
            ValueKind::Inst(inst) => self.is_legal_type(f[inst].ty),
            ValueKind::Global(_) => true,
            ValueKind::SmallInt(..) if self.word == Type::I64 => true,
            ValueKind::SmallInt(ty, _) => ty != Type::I64,
            ValueKind::Constant(id) => self.is_legal_type(self.m[id].ty) && !constants::needs_code(self.m, operand),
        }
    }

    /// Whether the selector has the operation, supposing that its operands are legal.
    #[inline]
    fn is_legal_operation(&self, f: &Function, inst: Inst) -> bool {
        use Op::*;
        let data = &f[inst];
        let ty = data.ty;
        let operand = |index: usize| f.ty(self.m, f.operands(inst)[index]);
        let arithmetic = |ty: Type| ty.is_int() && ty != Type::I1;
        match data.op {
            Load => self.is_legal_type(ty) && (data.is_plain_access() || self.is_legal_access(data, ty)),
            Store => data.is_plain_access() || self.is_legal_access(data, operand(1)),
            Gep => ty.is_pointer() && (1..data.operand_count()).all(|index| operand(index) != Type::I1),
            Call | Invoke | CallBr => self.is_legal_result(ty) && !self.is_expanded(f, inst),
            Alloca(_) => f.operands(inst)[0].is_constant() || operand(0) == self.word,
            Add | Sub | Mul | UDiv | SDiv | URem | SRem | Shl | LShr | AShr => arithmetic(ty),
            And | Or | Xor => ty.is_int(),
            Trunc | ZExt | SExt => ty.is_int() && self.is_legal_type(ty),
            ICmp(_) => ty == Type::I1 && operand(0) != Type::I1,
            Switch => operand(0) != Type::I1,
            FAdd | FSub | FMul | FDiv | FNeg => is_native_float(ty),
            FCmp(_) => is_native_float(operand(0)),
            FpExt | FpTrunc => is_native_float(ty) && is_native_float(operand(0)),
            SiToFp => is_native_float(ty) && self.is_full(operand(0)),
            FpToSi => is_native_float(operand(0)) && self.is_full(ty),
            PtrToInt => ty == self.word,
            IntToPtr => operand(0) == self.word && self.is_legal_type(ty),
            AddrSpaceCast => ty.is_pointer() && self.is_legal_type(ty),
            Bitcast | Phi => self.is_legal_type(ty),
            AtomicRmw(RmwOp::Xchg | RmwOp::Add | RmwOp::Sub) | CmpXchg => self.is_legal_access(data, operand(1)),
            LandingPad => ty == Type::TOKEN || self.is_tuple(ty),
            Intrinsic(intrinsic) => self.is_legal_intrinsic(f, inst, intrinsic),
            Ret => data.operand_count() != 1 || self.is_legal_result(operand(0)),
            FRem | UiToFp | FpToUi | PtrToAddr | ExtractValue | InsertValue | ExtractElement | InsertElement
            | ShuffleVector | AtomicRmw(_) | VaArg | Resume => false,
            _ => true,
        }
    }

    fn is_legal_access(&self, data: &InstData, ty: Type) -> bool {
        let Access { align, ordering, .. } = data.access();
        let in_general_register = (ty.is_int() || ty.is_pointer()) && self.is_legal_type(ty);
        ordering == Ordering::NotAtomic || (in_general_register && align.bytes() >= self.m.types.store_size(ty))
    }

    fn is_legal_intrinsic(&self, f: &Function, inst: Inst, intrinsic: Intrinsic) -> bool {
        use Intrinsic::*;
        let operand = |index: usize| f.ty(self.m, f.operands(inst)[index]);
        match intrinsic {
            MemCpy | MemCpyInline | MemMove | MemSet | MemSetInline => operand(2) == self.word,
            BSwap | FShl | FShr | SAddWithOverflow | UAddWithOverflow | SSubWithOverflow | USubWithOverflow
            | SMulWithOverflow | UMulWithOverflow => self.is_full(operand(0)),
            Ctlz | Cttz => self.is_full(operand(0)) && f.arg(inst, 1) == Value::TRUE,
            CtPop => self.is_full(operand(0)) && self.has_feature("popcnt"),
            Sqrt | FAbs => is_native_float(operand(0)),
            WideAdd
            | WideSub
            | WideUMul
            | WideSMul
            | WideULess
            | WideSLess
            | WideCmpXchg
            | Machine
            | MachineEffect
            | VaStart
            | ThreadLocalAddress
            | ThreadPointer
            | Prefetch
            | Trap
            | DebugTrap
            | UbsanTrap
            | StackSave
            | StackRestore
            | ReturnAddress
            | AddressOfReturnAddress
            | FrameAddress
            | PreallocatedSetup
            | PreallocatedArg
            | PreallocatedTeardown
            | EhTypeIdFor
            | EhExceptionCode
            | EhExceptionPointer
            | EhRecoverFp
            | LocalAddress
            | LocalEscape
            | LocalRecover => true,
            _ => false,
        }
    }
}

/// Whether the machine does arithmetic on the type.
#[inline]
pub fn is_native_float(ty: Type) -> bool {
    ty == Type::DOUBLE || ty == Type::FLOAT || ty == Type::X86_FP80
}
