//! Instructions: what each operation is, and where it keeps its operands.

use crate::{Align, Attachments, Intrinsic, Signature, Type, keywords};

/// An operation. Each variant lists its operands, and after `->` the successors of its block.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Op {
    Add,
    Sub,
    Mul,
    UDiv,
    SDiv,
    URem,
    SRem,
    Shl,
    LShr,
    AShr,
    And,
    Or,
    Xor,

    FAdd,
    FSub,
    FMul,
    FDiv,
    FRem,
    FNeg,

    Trunc,
    ZExt,
    SExt,
    FpTrunc,
    FpExt,
    FpToUi,
    FpToSi,
    UiToFp,
    SiToFp,
    PtrToInt,
    PtrToAddr,
    IntToPtr,
    Bitcast,
    AddrSpaceCast,

    ICmp(IntPredicate),
    FCmp(FloatPredicate),
    /// Condition, value if true, value if false.
    Select,
    Freeze,
    /// Pointer, indices. It has an [element type](InstData::element_type).
    Gep,
    /// Aggregate, indices as `i32` constants.
    ExtractValue,
    /// Aggregate, member, indices as `i32` constants.
    InsertValue,
    /// Vector, index.
    ExtractElement,
    /// Vector, element, index.
    InsertElement,
    /// Two vectors, and the mask as a constant vector of `i32`.
    ShuffleVector,

    /// The number of elements. It has an [element type](InstData::element_type).
    Alloca(Align),
    /// Pointer. This and the four below have an [access](InstData::access).
    Load,
    /// Pointer, value: the reverse of the text format.
    Store,
    /// Pointer, value.
    AtomicRmw(RmwOp),
    /// Pointer, expected value, new value.
    CmpXchg,
    Fence,
    /// Pointer to the list.
    VaArg,

    /// One value for each of its [blocks](crate::Function::phi_blocks).
    Phi,
    /// Arguments, operands of bundles, callee. It has a [signature](InstData::signature).
    Call,
    /// Like `Call`, with no callee. An intrinsic that is not in the table, or is invoked, is called by its name.
    Intrinsic(Intrinsic),
    /// Its clauses: a filter is an array, and a catch is not.
    LandingPad,
    /// Its `catchswitch`, arguments.
    CatchPad,
    /// The parent pad or `none`, arguments.
    CleanupPad,

    /// The result, if there is one.
    Ret,
    /// `->` target.
    Jump,
    /// Condition `->` if true, if false.
    Branch,
    /// Value, the constant of each case `->` default, the target of each case.
    Switch,
    /// Address `->` possible targets.
    IndirectBr,
    /// Like `Call` `->` normal, unwind.
    Invoke,
    /// Like `Call` `->` default, indirect targets.
    CallBr,
    /// The exception.
    Resume,
    /// The parent pad or `none` `->` handlers, and then the unwind block if it has [`Flags::UNWINDS_TO_BLOCK`].
    CatchSwitch,
    /// Its `catchpad` `->` target.
    CatchRet,
    /// Its `cleanuppad` `->` the unwind block, or nothing if it unwinds to the caller.
    CleanupRet,
    Unreachable,

    /// A parameter of the function. It is in no block.
    Param,
    /// What is left of an instruction that was [replaced](crate::Function::replace).
    Alias,
    /// What is left of an instruction that was removed.
    Removed,
}

impl Op {
    #[inline]
    pub const fn is_int_binary(self) -> bool {
        use Op::*;
        matches!(self, Add | Sub | Mul | UDiv | SDiv | URem | SRem | Shl | LShr | AShr | And | Or | Xor)
    }

    #[inline]
    pub const fn is_float_binary(self) -> bool {
        matches!(self, Op::FAdd | Op::FSub | Op::FMul | Op::FDiv | Op::FRem)
    }

    #[inline]
    #[rustfmt::skip]
    pub const fn is_cast(self) -> bool {
        use Op::*;
        matches!(
            self,
            Trunc | ZExt | SExt | FpTrunc | FpExt | FpToUi | FpToSi | UiToFp | SiToFp | PtrToInt | PtrToAddr | IntToPtr
                | Bitcast | AddrSpaceCast
        )
    }

    #[inline]
    #[rustfmt::skip]
    pub const fn is_terminator(self) -> bool {
        use Op::*;
        matches!(
            self,
            Ret | Jump | Branch | Switch | IndirectBr | Invoke | CallBr | Resume | CatchSwitch | CatchRet | CleanupRet
                | Unreachable
        )
    }

    /// It begins a block that is reached by unwinding, or from a `catchswitch`.
    #[inline]
    pub const fn is_pad(self) -> bool {
        matches!(self, Op::LandingPad | Op::CatchPad | Op::CleanupPad | Op::CatchSwitch)
    }

    /// Its last operand is a callee.
    #[inline]
    pub const fn is_call(self) -> bool {
        matches!(self, Op::Call | Op::Invoke | Op::CallBr)
    }

    #[inline]
    pub const fn has_signature(self) -> bool {
        self.is_call() || matches!(self, Op::Intrinsic(_))
    }

    /// Its first two operands may be exchanged.
    #[inline]
    pub const fn is_commutative(self) -> bool {
        use self::Intrinsic::*;
        matches!(
            self,
            Op::Add
                | Op::Mul
                | Op::And
                | Op::Or
                | Op::Xor
                | Op::FAdd
                | Op::FMul
                | Op::ICmp(IntPredicate::Eq | IntPredicate::Ne)
                | Op::Intrinsic(SMin | SMax | UMin | UMax | SAddSat | UAddSat)
                | Op::Intrinsic(SAddWithOverflow | UAddWithOverflow | SMulWithOverflow | UMulWithOverflow)
        )
    }

    /// Its name in the text format.
    pub const fn mnemonic(self) -> &'static str {
        match self {
            Op::Add => "add",
            Op::Sub => "sub",
            Op::Mul => "mul",
            Op::UDiv => "udiv",
            Op::SDiv => "sdiv",
            Op::URem => "urem",
            Op::SRem => "srem",
            Op::Shl => "shl",
            Op::LShr => "lshr",
            Op::AShr => "ashr",
            Op::And => "and",
            Op::Or => "or",
            Op::Xor => "xor",
            Op::FAdd => "fadd",
            Op::FSub => "fsub",
            Op::FMul => "fmul",
            Op::FDiv => "fdiv",
            Op::FRem => "frem",
            Op::FNeg => "fneg",
            Op::Trunc => "trunc",
            Op::ZExt => "zext",
            Op::SExt => "sext",
            Op::FpTrunc => "fptrunc",
            Op::FpExt => "fpext",
            Op::FpToUi => "fptoui",
            Op::FpToSi => "fptosi",
            Op::UiToFp => "uitofp",
            Op::SiToFp => "sitofp",
            Op::PtrToInt => "ptrtoint",
            Op::PtrToAddr => "ptrtoaddr",
            Op::IntToPtr => "inttoptr",
            Op::Bitcast => "bitcast",
            Op::AddrSpaceCast => "addrspacecast",
            Op::ICmp(_) => "icmp",
            Op::FCmp(_) => "fcmp",
            Op::Select => "select",
            Op::Freeze => "freeze",
            Op::Gep => "getelementptr",
            Op::ExtractValue => "extractvalue",
            Op::InsertValue => "insertvalue",
            Op::ExtractElement => "extractelement",
            Op::InsertElement => "insertelement",
            Op::ShuffleVector => "shufflevector",
            Op::Alloca(_) => "alloca",
            Op::Load => "load",
            Op::Store => "store",
            Op::AtomicRmw(_) => "atomicrmw",
            Op::CmpXchg => "cmpxchg",
            Op::Fence => "fence",
            Op::VaArg => "va_arg",
            Op::Phi => "phi",
            Op::Call | Op::Intrinsic(_) => "call",
            Op::LandingPad => "landingpad",
            Op::CatchPad => "catchpad",
            Op::CleanupPad => "cleanuppad",
            Op::Ret => "ret",
            Op::Jump | Op::Branch => "br",
            Op::Switch => "switch",
            Op::IndirectBr => "indirectbr",
            Op::Invoke => "invoke",
            Op::CallBr => "callbr",
            Op::Resume => "resume",
            Op::CatchSwitch => "catchswitch",
            Op::CatchRet => "catchret",
            Op::CleanupRet => "cleanupret",
            Op::Unreachable => "unreachable",
            Op::Param => "parameter",
            Op::Alias | Op::Removed => "removed instruction",
        }
    }
}

keywords! {
    pub enum IntPredicate {
        Eq = "eq",
        Ne = "ne",
        Ult = "ult",
        Uge = "uge",
        Ugt = "ugt",
        Ule = "ule",
        Slt = "slt",
        Sge = "sge",
        Sgt = "sgt",
        Sle = "sle",
    }
}

impl IntPredicate {
    /// The predicate that holds exactly when this one does not.
    #[inline]
    pub const fn negated(self) -> IntPredicate {
        IntPredicate::ALL[self as usize ^ 1]
    }

    /// The predicate that means the same once the operands are exchanged.
    #[inline]
    pub const fn swapped(self) -> IntPredicate {
        use IntPredicate::*;
        [Eq, Ne, Ugt, Ule, Ult, Uge, Sgt, Sle, Slt, Sge][self as usize]
    }

    #[inline]
    pub const fn is_equality(self) -> bool {
        matches!(self, IntPredicate::Eq | IntPredicate::Ne)
    }

    #[inline]
    pub const fn is_signed(self) -> bool {
        self as u8 >= IntPredicate::Slt as u8
    }

    /// The same order on unsigned numbers.
    #[inline]
    pub const fn unsigned(self) -> IntPredicate {
        if self.is_signed() { IntPredicate::ALL[self as usize - 4] } else { self }
    }

    /// The same order on signed numbers.
    #[inline]
    pub const fn signed(self) -> IntPredicate {
        if self.is_signed() || self.is_equality() { self } else { IntPredicate::ALL[self as usize + 4] }
    }
}

keywords! {
    /// From the lowest bit of its number: true if equal, if greater, if less, if unordered.
    pub enum FloatPredicate {
        False = "false",
        Oeq = "oeq",
        Ogt = "ogt",
        Oge = "oge",
        Olt = "olt",
        Ole = "ole",
        One = "one",
        Ord = "ord",
        Uno = "uno",
        Ueq = "ueq",
        Ugt = "ugt",
        Uge = "uge",
        Ult = "ult",
        Ule = "ule",
        Une = "une",
        True = "true",
    }
}

impl FloatPredicate {
    pub const fn negated(self) -> FloatPredicate {
        FloatPredicate::ALL[self as usize ^ 15]
    }

    pub const fn swapped(self) -> FloatPredicate {
        let bits = self as usize;
        FloatPredicate::ALL[bits & 9 | (bits & 2) << 1 | (bits & 4) >> 1]
    }
}

keywords! {
    pub enum RmwOp {
        Xchg = "xchg",
        Add = "add",
        Sub = "sub",
        And = "and",
        Nand = "nand",
        Or = "or",
        Xor = "xor",
        Max = "max",
        Min = "min",
        UMax = "umax",
        UMin = "umin",
        FAdd = "fadd",
        FSub = "fsub",
        FMax = "fmax",
        FMin = "fmin",
        FMaximum = "fmaximum",
        FMinimum = "fminimum",
        UIncWrap = "uinc_wrap",
        UDecWrap = "udec_wrap",
        USubCond = "usub_cond",
        USubSat = "usub_sat",
    }
}

keywords! {
    pub enum Ordering {
        NotAtomic = "notatomic",
        Unordered = "unordered",
        Monotonic = "monotonic",
        Acquire = "acquire",
        Release = "release",
        AcqRel = "acq_rel",
        SeqCst = "seq_cst",
    }
}

/// The threads that an atomic operation synchronizes with. A module gives its name.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct SyncScope(pub(crate) u8);

impl SyncScope {
    pub const SYSTEM: SyncScope = SyncScope(0);
    pub const SINGLE_THREAD: SyncScope = SyncScope(1);
}

/// How an instruction touches memory.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Access {
    pub align: Align,
    pub ordering: Ordering,
    /// The ordering of a `cmpxchg` that fails.
    pub failure: Ordering,
    pub scope: SyncScope,
}

impl Access {
    #[inline]
    pub const fn plain(align: Align) -> Access {
        Access { align, ordering: Ordering::NotAtomic, failure: Ordering::NotAtomic, scope: SyncScope::SYSTEM }
    }
}

bitflags::bitflags! {
    /// Flags that no operation has together may share a bit, so test the operation too.
    #[derive(Clone, Copy, PartialEq, Eq, Hash, Debug, Default)]
    pub struct Flags: u16 {
        const NNAN = 1;
        const NINF = 1 << 1;
        const NSZ = 1 << 2;
        const ARCP = 1 << 3;
        const CONTRACT = 1 << 4;
        const AFN = 1 << 5;
        const REASSOC = 1 << 6;
        const FAST = (1 << 7) - 1;

        const NUW = 1 << 7;
        const NSW = 1 << 8;
        const NUSW = 1 << 8;
        const EXACT = 1 << 9;
        const DISJOINT = 1 << 9;
        const NNEG = 1 << 9;
        const SAMESIGN = 1 << 9;
        /// It includes `NUSW`.
        const INBOUNDS = 1 << 9 | 1 << 8;
        /// All of the above: promises and licences, which may always be dropped.
        const OPTIONAL = (1 << 10) - 1;

        const VOLATILE = 1 << 10;
        /// On `cmpxchg`.
        const WEAK = 1 << 11;
        /// On `landingpad`.
        const CLEANUP = 1 << 11;
        /// On `catchswitch`.
        const UNWINDS_TO_BLOCK = 1 << 11;
        /// On `alloca`.
        const INALLOCA = 1 << 11;
        const SWIFTERROR = 1 << 12;
        /// On calls.
        const TAIL = 1 << 11;
        const MUSTTAIL = 1 << 12;
        const NOTAIL = 1 << 13;
        /// On a branch or `select`, set by the optimizer: its condition is nearly always true, or false.
        const LIKELY = 1 << 11;
        const UNLIKELY = 1 << 12;
        /// On a phi, for its function's own use: its lists have room up to the next power of two.
        const SPARE_ROOM = 1 << 15;
    }
}

/// An instruction, without its place in a block. Its operands are in its function's pool.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct InstData {
    // These come first because a `Result` keeps its error there. A parser writes both at once, as zeros, so whoever
    // reads that word need not wait for two stores to merge.
    pub(crate) first_operand: u32,
    pub(crate) operand_count: u32,
    pub op: Op,
    pub flags: Flags,
    /// The type of the result.
    pub ty: Type,
    pub attachments: Attachments,
    /// A type, an access, a signature, a phi's blocks, a parameter's position or an alias's target, as `op` decides.
    pub(crate) detail: u32,
}

impl InstData {
    #[inline]
    pub const fn new(op: Op, ty: Type) -> InstData {
        let attachments = Attachments::NONE;
        InstData { op, flags: Flags::empty(), ty, attachments, detail: 0, first_operand: 0, operand_count: 0 }
    }

    #[inline]
    pub const fn with_flags(self, flags: Flags) -> InstData {
        InstData { flags, ..self }
    }

    #[inline]
    pub const fn with_attachments(self, attachments: Attachments) -> InstData {
        InstData { attachments, ..self }
    }

    #[inline]
    pub const fn with_element_type(self, ty: Type) -> InstData {
        InstData { detail: ty.0, ..self }
    }

    #[inline]
    pub const fn with_signature(self, signature: Signature) -> InstData {
        InstData { detail: signature.0, ..self }
    }

    #[inline]
    pub const fn with_access(self, access: Access) -> InstData {
        let bytes = [access.align.0, access.ordering as u8, access.failure as u8, access.scope.0];
        InstData { detail: u32::from_le_bytes(bytes), ..self }
    }

    /// What an `alloca` allocates, or what a `getelementptr` indexes.
    #[inline]
    pub fn element_type(&self) -> Type {
        debug_assert!(matches!(self.op, Op::Alloca(_) | Op::Gep));
        Type(self.detail)
    }

    #[inline]
    pub fn signature(&self) -> Signature {
        debug_assert!(self.op.has_signature());
        Signature(self.detail)
    }

    #[inline]
    pub fn access(&self) -> Access {
        debug_assert!(matches!(self.op, Op::Load | Op::Store | Op::AtomicRmw(_) | Op::CmpXchg | Op::Fence));
        let [align, ordering, failure, scope] = self.detail.to_le_bytes();
        let [ordering, failure] = [ordering, failure].map(|code| Ordering::ALL[code as usize]);
        Access { align: Align(align), ordering, failure, scope: SyncScope(scope) }
    }

    /// Whether a load or a store is neither volatile nor atomic.
    #[inline]
    pub fn is_plain_access(&self) -> bool {
        self.detail >> 8 == 0 && !self.flags.contains(Flags::VOLATILE)
    }

    /// A parameter's position.
    #[inline]
    pub fn param_index(&self) -> usize {
        debug_assert!(self.op == Op::Param);
        self.detail as usize
    }

    #[inline]
    pub fn operand_count(&self) -> usize {
        self.operand_count as usize
    }

    /// All that tells this operation from others but its flags, attachments and operands. Not for phis.
    #[inline]
    pub fn operation(&self) -> (Op, Type, u32) {
        (self.op, self.ty, self.detail)
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn an_instruction_stays_small() {
        assert_eq!(size_of::<super::InstData>(), 24);
    }
}
