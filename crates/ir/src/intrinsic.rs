//! The table of intrinsics.

use crate::Effects;

macro_rules! intrinsics {
    ($($variant:ident = $name:literal, $effects:ident, $pattern:literal;)*) => {
        /// An intrinsic that does not depend on the target, or one of Landfall's own.
        #[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
        pub enum Intrinsic { $($variant,)* }

        impl Intrinsic {
            pub const ALL: &[Intrinsic] = &[$(Intrinsic::$variant,)*];

            /// Its name, without the suffixes of its overloaded types.
            pub const fn name(self) -> &'static str {
                const TABLE: &[&str] = &[$($name,)*];
                TABLE[self as usize]
            }

            /// Its type, as `result <- parameters`.
            ///
            /// `int`, `float` and `anyptr` stand for any such type or a vector of it; `intvector`, `floatvector`,
            /// `vector` and `any` for what they say. Each of those is overloaded, and adds a suffix to the name, in
            /// order. `$0` is the first overloaded type, `bool$0` has `i1` for its elements, and `lane$0` is one
            /// element. `!` marks a constant, and `...` further arguments.
            pub const fn pattern(self) -> &'static str {
                const TABLE: &[&str] = &[$($pattern,)*];
                TABLE[self as usize]
            }

            #[inline]
            pub(crate) const fn effects(self) -> Effects {
                const TABLE: &[Effects] = &[$(Effects::$effects,)*];
                TABLE[self as usize]
            }
        }
    };
}

impl Intrinsic {
    /// The intrinsic with the longest name that `name` begins with, up to a dot.
    pub fn from_name(name: &[u8]) -> Option<Intrinsic> {
        let matches = |intrinsic: &Intrinsic| match name.strip_prefix(intrinsic.name().as_bytes()) {
            // These have no entry, though their names begin with the name of one that has.
            Some(rest) if rest.starts_with(b".element.") => false,
            Some(rest) => rest.is_empty() || rest[0] == b'.',
            None => false,
        };
        Intrinsic::ALL[..Intrinsic::WideAdd as usize]
            .iter()
            .copied()
            .filter(matches)
            .max_by_key(|intrinsic| intrinsic.name().len())
    }
}

intrinsics! {
    Abs = "llvm.abs", PURE, "int <- $0, i1!";
    SMax = "llvm.smax", PURE, "int <- $0, $0";
    SMin = "llvm.smin", PURE, "int <- $0, $0";
    UMax = "llvm.umax", PURE, "int <- $0, $0";
    UMin = "llvm.umin", PURE, "int <- $0, $0";
    SCmp = "llvm.scmp", PURE, "int <- int, $1";
    UCmp = "llvm.ucmp", PURE, "int <- int, $1";
    BitReverse = "llvm.bitreverse", PURE, "int <- $0";
    BSwap = "llvm.bswap", PURE, "int <- $0";
    CtPop = "llvm.ctpop", PURE, "int <- $0";
    Ctlz = "llvm.ctlz", PURE, "int <- $0, i1!";
    Cttz = "llvm.cttz", PURE, "int <- $0, i1!";
    FShl = "llvm.fshl", PURE, "int <- $0, $0, $0";
    FShr = "llvm.fshr", PURE, "int <- $0, $0, $0";
    ClMul = "llvm.clmul", PURE, "int <- $0, $0";
    SAddWithOverflow = "llvm.sadd.with.overflow", PURE, "{int bool$0} <- $0, $0";
    UAddWithOverflow = "llvm.uadd.with.overflow", PURE, "{int bool$0} <- $0, $0";
    SSubWithOverflow = "llvm.ssub.with.overflow", PURE, "{int bool$0} <- $0, $0";
    USubWithOverflow = "llvm.usub.with.overflow", PURE, "{int bool$0} <- $0, $0";
    SMulWithOverflow = "llvm.smul.with.overflow", PURE, "{int bool$0} <- $0, $0";
    UMulWithOverflow = "llvm.umul.with.overflow", PURE, "{int bool$0} <- $0, $0";
    SAddSat = "llvm.sadd.sat", PURE, "int <- $0, $0";
    UAddSat = "llvm.uadd.sat", PURE, "int <- $0, $0";
    SSubSat = "llvm.ssub.sat", PURE, "int <- $0, $0";
    USubSat = "llvm.usub.sat", PURE, "int <- $0, $0";
    SShlSat = "llvm.sshl.sat", PURE, "int <- $0, $0";
    UShlSat = "llvm.ushl.sat", PURE, "int <- $0, $0";

    Sqrt = "llvm.sqrt", PURE, "float <- $0";
    FAbs = "llvm.fabs", PURE, "float <- $0";
    CopySign = "llvm.copysign", PURE, "float <- $0, $0";
    Canonicalize = "llvm.canonicalize", PURE, "float <- $0";
    ArithmeticFence = "llvm.arithmetic.fence", PURE, "float <- $0";
    Fma = "llvm.fma", PURE, "float <- $0, $0, $0";
    FMulAdd = "llvm.fmuladd", PURE, "float <- $0, $0, $0";
    MinNum = "llvm.minnum", PURE, "float <- $0, $0";
    MaxNum = "llvm.maxnum", PURE, "float <- $0, $0";
    Minimum = "llvm.minimum", PURE, "float <- $0, $0";
    Maximum = "llvm.maximum", PURE, "float <- $0, $0";
    MinimumNum = "llvm.minimumnum", PURE, "float <- $0, $0";
    MaximumNum = "llvm.maximumnum", PURE, "float <- $0, $0";
    Floor = "llvm.floor", PURE, "float <- $0";
    Ceil = "llvm.ceil", PURE, "float <- $0";
    Trunc = "llvm.trunc", PURE, "float <- $0";
    Rint = "llvm.rint", PURE, "float <- $0";
    NearbyInt = "llvm.nearbyint", PURE, "float <- $0";
    Round = "llvm.round", PURE, "float <- $0";
    RoundEven = "llvm.roundeven", PURE, "float <- $0";
    LRound = "llvm.lround", PURE, "int <- float";
    LLRound = "llvm.llround", PURE, "int <- float";
    LRint = "llvm.lrint", PURE, "int <- float";
    LLRint = "llvm.llrint", PURE, "int <- float";
    FpToSiSat = "llvm.fptosi.sat", PURE, "int <- float";
    FpToUiSat = "llvm.fptoui.sat", PURE, "int <- float";
    IsFpClass = "llvm.is.fpclass", PURE, "bool$0 <- float, i32!";
    Sin = "llvm.sin", PURE, "float <- $0";
    Cos = "llvm.cos", PURE, "float <- $0";
    Tan = "llvm.tan", PURE, "float <- $0";
    ASin = "llvm.asin", PURE, "float <- $0";
    ACos = "llvm.acos", PURE, "float <- $0";
    ATan = "llvm.atan", PURE, "float <- $0";
    ATan2 = "llvm.atan2", PURE, "float <- $0, $0";
    SinH = "llvm.sinh", PURE, "float <- $0";
    CosH = "llvm.cosh", PURE, "float <- $0";
    TanH = "llvm.tanh", PURE, "float <- $0";
    SinCos = "llvm.sincos", PURE, "{float $0} <- $0";
    Pow = "llvm.pow", PURE, "float <- $0, $0";
    PowI = "llvm.powi", PURE, "float <- $0, int";
    Exp = "llvm.exp", PURE, "float <- $0";
    Exp2 = "llvm.exp2", PURE, "float <- $0";
    Exp10 = "llvm.exp10", PURE, "float <- $0";
    Log = "llvm.log", PURE, "float <- $0";
    Log2 = "llvm.log2", PURE, "float <- $0";
    Log10 = "llvm.log10", PURE, "float <- $0";
    LdExp = "llvm.ldexp", PURE, "float <- $0, int";
    FrExp = "llvm.frexp", PURE, "{float int} <- $0";
    ModF = "llvm.modf", PURE, "{float $0} <- $0";
    GetRounding = "llvm.get.rounding", MARKER, "i32 <-";

    ReduceAdd = "llvm.vector.reduce.add", PURE, "lane$0 <- intvector";
    ReduceMul = "llvm.vector.reduce.mul", PURE, "lane$0 <- intvector";
    ReduceAnd = "llvm.vector.reduce.and", PURE, "lane$0 <- intvector";
    ReduceOr = "llvm.vector.reduce.or", PURE, "lane$0 <- intvector";
    ReduceXor = "llvm.vector.reduce.xor", PURE, "lane$0 <- intvector";
    ReduceSMax = "llvm.vector.reduce.smax", PURE, "lane$0 <- intvector";
    ReduceSMin = "llvm.vector.reduce.smin", PURE, "lane$0 <- intvector";
    ReduceUMax = "llvm.vector.reduce.umax", PURE, "lane$0 <- intvector";
    ReduceUMin = "llvm.vector.reduce.umin", PURE, "lane$0 <- intvector";
    ReduceFAdd = "llvm.vector.reduce.fadd", PURE, "lane$0 <- lane$0, floatvector";
    ReduceFMul = "llvm.vector.reduce.fmul", PURE, "lane$0 <- lane$0, floatvector";
    ReduceFMax = "llvm.vector.reduce.fmax", PURE, "lane$0 <- floatvector";
    ReduceFMin = "llvm.vector.reduce.fmin", PURE, "lane$0 <- floatvector";
    ReduceFMaximum = "llvm.vector.reduce.fmaximum", PURE, "lane$0 <- floatvector";
    ReduceFMinimum = "llvm.vector.reduce.fminimum", PURE, "lane$0 <- floatvector";
    VectorReverse = "llvm.vector.reverse", PURE, "vector <- $0";
    VectorExtract = "llvm.vector.extract", PURE, "vector <- vector, i64!";
    VectorInsert = "llvm.vector.insert", PURE, "vector <- $0, vector, i64!";
    MaskedLoad = "llvm.masked.load", READS_ARGUMENTS, "vector <- anyptr, bool$0, $0";
    MaskedStore = "llvm.masked.store", UPDATES_ARGUMENTS, "void <- vector, anyptr, bool$0";
    MaskedGather = "llvm.masked.gather", READS_ANYTHING, "vector <- anyptr, bool$0, $0";
    MaskedScatter = "llvm.masked.scatter", UPDATES_ANYTHING, "void <- vector, anyptr, bool$0";

    MemCpy = "llvm.memcpy", UPDATES_ARGUMENTS, "void <- anyptr, anyptr, int, i1!";
    MemCpyInline = "llvm.memcpy.inline", UPDATES_ARGUMENTS, "void <- anyptr, anyptr, int, i1!";
    MemMove = "llvm.memmove", UPDATES_ARGUMENTS, "void <- anyptr, anyptr, int, i1!";
    MemSet = "llvm.memset", WRITES_ARGUMENTS, "void <- anyptr, i8, int, i1!";
    MemSetInline = "llvm.memset.inline", WRITES_ARGUMENTS, "void <- anyptr, i8, int, i1!";
    LifetimeStart = "llvm.lifetime.start", WRITES_ARGUMENTS, "void <- anyptr";
    LifetimeEnd = "llvm.lifetime.end", WRITES_ARGUMENTS, "void <- anyptr";
    InvariantStart = "llvm.invariant.start", MARKER, "ptr <- i64!, anyptr";
    InvariantEnd = "llvm.invariant.end", MARKER, "void <- ptr, i64!, anyptr";
    LaunderInvariantGroup = "llvm.launder.invariant.group", UNIQUE, "anyptr <- $0";
    StripInvariantGroup = "llvm.strip.invariant.group", PURE, "anyptr <- $0";
    NoAliasScopeDecl = "llvm.experimental.noalias.scope.decl", MARKER, "void <- metadata";
    Prefetch = "llvm.prefetch", MARKER, "void <- anyptr, i32!, i32!, i32!";
    PtrMask = "llvm.ptrmask", PURE, "anyptr <- $0, int";
    LoadRelative = "llvm.load.relative", READS_ARGUMENTS, "ptr <- ptr, int";
    ThreadLocalAddress = "llvm.threadlocal.address", PURE, "anyptr <- $0";
    ThreadPointer = "llvm.thread.pointer", PURE, "anyptr <-";
    ClearCache = "llvm.clear_cache", UPDATES_ANYTHING, "void <- ptr, ptr";

    Assume = "llvm.assume", MARKER, "void <- i1";
    Expect = "llvm.expect", PURE, "int <- $0, $0";
    ExpectWithProbability = "llvm.expect.with.probability", PURE, "int <- $0, $0, double!";
    IsConstant = "llvm.is.constant", PURE, "i1 <- any";
    ObjectSize = "llvm.objectsize", PURE, "int <- anyptr, i1!, i1!, i1!";
    DoNothing = "llvm.donothing", PURE, "void <-";
    SideEffect = "llvm.sideeffect", MARKER, "void <-";
    FakeUse = "llvm.fake.use", MARKER, "void <- ...";
    Annotation = "llvm.annotation", MARKER, "int <- $0, anyptr, $1, i32";
    PtrAnnotation = "llvm.ptr.annotation", MARKER, "anyptr <- $0, anyptr, $1, i32, $1";
    VarAnnotation = "llvm.var.annotation", MARKER, "void <- anyptr, anyptr, $1, i32, $1";
    Trap = "llvm.trap", STOPS, "void <-";
    DebugTrap = "llvm.debugtrap", STOPS, "void <-";
    UbsanTrap = "llvm.ubsantrap", STOPS, "void <- i8!";
    Guard = "llvm.experimental.guard", GUARD, "void <- i1, ...";
    Deoptimize = "llvm.experimental.deoptimize", ANYTHING, "any <- ...";
    WidenableCondition = "llvm.experimental.widenable.condition", UNIQUE, "i1 <-";
    ReadCycleCounter = "llvm.readcyclecounter", UPDATES_ANYTHING, "i64 <-";

    VaStart = "llvm.va_start", UPDATES_ANYTHING, "void <- anyptr";
    VaEnd = "llvm.va_end", UPDATES_ANYTHING, "void <- anyptr";
    VaCopy = "llvm.va_copy", UPDATES_ANYTHING, "void <- anyptr, $0";
    StackSave = "llvm.stacksave", UNIQUE, "anyptr <-";
    StackRestore = "llvm.stackrestore", UPDATES_ANYTHING, "void <- anyptr";
    ReturnAddress = "llvm.returnaddress", UNIQUE, "ptr <- i32!";
    AddressOfReturnAddress = "llvm.addressofreturnaddress", UNIQUE, "anyptr <-";
    FrameAddress = "llvm.frameaddress", UNIQUE, "anyptr <- i32!";
    PreallocatedSetup = "llvm.call.preallocated.setup", MARKER, "token <- i32!";
    PreallocatedArg = "llvm.call.preallocated.arg", UNIQUE, "ptr <- token, i32!";
    PreallocatedTeardown = "llvm.call.preallocated.teardown", UPDATES_ANYTHING, "void <- token";

    EhTypeIdFor = "llvm.eh.typeid.for", PURE, "i32 <- anyptr";
    EhExceptionCode = "llvm.eh.exceptioncode", UNIQUE, "i32 <- token";
    EhExceptionPointer = "llvm.eh.exceptionpointer", UNIQUE, "anyptr <- token";
    EhRecoverFp = "llvm.eh.recoverfp", UNIQUE, "ptr <- ptr, ptr";
    LocalAddress = "llvm.localaddress", UNIQUE, "ptr <-";
    LocalEscape = "llvm.localescape", UPDATES_ANYTHING, "void <- ...";
    LocalRecover = "llvm.localrecover", UNIQUE, "ptr <- ptr, ptr, i32!";

    // Only legalization makes the rest. A number of two words is given and returned with its low word first.
    WideAdd = "legal.wide.add", PURE, "{int $0} <- $0, $0, $0, $0";
    WideSub = "legal.wide.sub", PURE, "{int $0} <- $0, $0, $0, $0";
    WideUMul = "legal.wide.umul", PURE, "{int $0} <- $0, $0";
    WideSMul = "legal.wide.smul", PURE, "{int $0} <- $0, $0";
    WideULess = "legal.wide.ult", PURE, "i1 <- int, $0, $0, $0";
    WideSLess = "legal.wide.slt", PURE, "i1 <- int, $0, $0, $0";
    // The address, the expected number and the new one. It returns the old one.
    WideCmpXchg = "legal.wide.cmpxchg", UPDATES_ANYTHING, "{int $0} <- ptr, $0, $0, $0, $0";
    // The number of a machine operation, and its operands. The second kind has effects.
    Machine = "legal.machine", PURE, "any <- i32!, ...";
    MachineEffect = "legal.effect", UPDATES_ANYTHING, "any <- i32!, ...";
}
