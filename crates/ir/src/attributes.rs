//! Attributes of functions, results and parameters.

use crate::{Align, Memory, Name, Type, Value, keywords};

keywords! {
    /// An attribute that is only a keyword, or a keyword and [`AttrSet::pointee`].
    pub enum Attr {
        AllocAlign = "allocalign",
        AllocPtr = "allocptr",
        AlwaysInline = "alwaysinline",
        Builtin = "builtin",
        ByRef = "byref",
        ByVal = "byval",
        Cold = "cold",
        Convergent = "convergent",
        CoroElideSafe = "coro_elide_safe",
        CoroOnlyDestroyWhenComplete = "coro_only_destroy_when_complete",
        DeadOnReturn = "dead_on_return",
        DeadOnUnwind = "dead_on_unwind",
        DisableSanitizerInstrumentation = "disable_sanitizer_instrumentation",
        ElementType = "elementtype",
        FnRetThunkExtern = "fn_ret_thunk_extern",
        Hot = "hot",
        HybridPatchable = "hybrid_patchable",
        ImmArg = "immarg",
        InAlloca = "inalloca",
        InlineHint = "inlinehint",
        InReg = "inreg",
        JumpTable = "jumptable",
        MinSize = "minsize",
        MustProgress = "mustprogress",
        Naked = "naked",
        Nest = "nest",
        NoAlias = "noalias",
        NoBuiltin = "nobuiltin",
        NoCallback = "nocallback",
        NoCfCheck = "nocf_check",
        NoCreateUndefOrPoison = "nocreateundeforpoison",
        NoDivergenceSource = "nodivergencesource",
        NoDuplicate = "noduplicate",
        NoExt = "noext",
        NoFree = "nofree",
        NoImplicitFloat = "noimplicitfloat",
        NoInline = "noinline",
        NoMerge = "nomerge",
        NonLazyBind = "nonlazybind",
        NonNull = "nonnull",
        NoProfile = "noprofile",
        NoRecurse = "norecurse",
        NoRedZone = "noredzone",
        NoReturn = "noreturn",
        NoSanitizeBounds = "nosanitize_bounds",
        NoSanitizeCoverage = "nosanitize_coverage",
        NoSync = "nosync",
        NoUndef = "noundef",
        NoUnwind = "nounwind",
        NullPointerIsValid = "null_pointer_is_valid",
        OptDebug = "optdebug",
        OptForFuzzing = "optforfuzzing",
        OptNone = "optnone",
        OptSize = "optsize",
        Preallocated = "preallocated",
        PresplitCoroutine = "presplitcoroutine",
        ReadNone = "readnone",
        ReadOnly = "readonly",
        Returned = "returned",
        ReturnsTwice = "returns_twice",
        SafeStack = "safestack",
        SanitizeAddress = "sanitize_address",
        SanitizeAllocToken = "sanitize_alloc_token",
        SanitizeHwAddress = "sanitize_hwaddress",
        SanitizeMemory = "sanitize_memory",
        SanitizeMemTag = "sanitize_memtag",
        SanitizeNumericalStability = "sanitize_numerical_stability",
        SanitizeRealtime = "sanitize_realtime",
        SanitizeRealtimeBlocking = "sanitize_realtime_blocking",
        SanitizeThread = "sanitize_thread",
        SanitizeType = "sanitize_type",
        ShadowCallStack = "shadowcallstack",
        SignExt = "signext",
        SkipProfile = "skipprofile",
        Speculatable = "speculatable",
        SpeculativeLoadHardening = "speculative_load_hardening",
        SRet = "sret",
        Ssp = "ssp",
        SspReq = "sspreq",
        SspStrong = "sspstrong",
        StrictFp = "strictfp",
        SwiftAsync = "swiftasync",
        SwiftError = "swifterror",
        SwiftSelf = "swiftself",
        UwTable = "uwtable",
        WillReturn = "willreturn",
        Writable = "writable",
        WriteOnly = "writeonly",
        ZeroExt = "zeroext",
    }
}

impl Attr {
    /// Whether a type in parentheses follows the keyword.
    pub const fn has_type(self) -> bool {
        use Attr::*;
        matches!(self, ByRef | ByVal | ElementType | InAlloca | Preallocated | SRet)
    }
}

/// A set of [`Attr`]s.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug, Default)]
pub struct AttrBits(u128);

impl AttrBits {
    pub const EMPTY: AttrBits = AttrBits(0);

    pub const fn of(attrs: &[Attr]) -> AttrBits {
        match attrs {
            [] => AttrBits::EMPTY,
            [first, rest @ ..] => AttrBits::of(rest).with(*first),
        }
    }

    #[inline]
    pub const fn has(self, attr: Attr) -> bool {
        self.0 >> attr as u32 & 1 != 0
    }

    #[inline]
    pub const fn with(self, attr: Attr) -> AttrBits {
        AttrBits(self.0 | 1 << attr as u32)
    }

    #[inline]
    pub const fn union(self, other: AttrBits) -> AttrBits {
        AttrBits(self.0 | other.0)
    }

    #[inline]
    pub const fn intersection(self, other: AttrBits) -> AttrBits {
        AttrBits(self.0 & other.0)
    }

    #[inline]
    pub const fn difference(self, other: AttrBits) -> AttrBits {
        AttrBits(self.0 & !other.0)
    }

    #[inline]
    pub const fn intersects(self, other: AttrBits) -> bool {
        self.0 & other.0 != 0
    }

    #[inline]
    pub const fn count(self) -> u32 {
        self.0.count_ones()
    }

    pub fn iter(self) -> impl Iterator<Item = Attr> {
        Attr::ALL.iter().copied().filter(move |&attr| self.has(attr))
    }
}

bitflags::bitflags! {
    /// What a callee may keep of a pointer. Each of the larger components includes the smaller.
    #[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
    pub struct Components: u8 {
        const ADDRESS_IS_NULL = 0b0001;
        const ADDRESS = 0b0011;
        const READ_PROVENANCE = 0b0100;
        const PROVENANCE = 0b1100;
    }
}

/// The `captures` attribute.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct Captures {
    pub result: Components,
    pub elsewhere: Components,
}

impl Captures {
    pub const NONE: Captures = Captures { result: Components::empty(), elsewhere: Components::empty() };
    pub const ALL: Captures = Captures { result: Components::all(), elsewhere: Components::all() };
}

/// An interned [`AttrSet`].
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug, Default)]
pub struct Attrs(pub(crate) u32);

impl Attrs {
    pub const EMPTY: Attrs = Attrs(0);
}

/// The attributes of one function, result or parameter.
#[derive(Clone, PartialEq, Eq, Hash, Debug, Default)]
pub struct AttrSet {
    pub bits: AttrBits,
    /// The type of the one attribute in `bits` that [has one](Attr::has_type).
    pub pointee: Option<Type>,
    pub align: Option<Align>,
    pub dereferenceable: u64,
    pub dereferenceable_or_null: u64,
    pub memory: Option<Memory>,
    pub captures: Option<Captures>,
    /// Two integer constants: the first value in the range, and the first past it. It may wrap.
    pub range: Option<(Value, Value)>,
    /// Other keywords, with the text between their parentheses: `allocsize`, `alignstack`, `nofpclass` and so on.
    pub others: Vec<(Name, Name)>,
    /// `"key"="value"`, where a missing value is empty.
    pub strings: Vec<(Name, Name)>,
}

impl AttrSet {
    /// Attributes that decide how a value is passed, or what an operand means, and so can never be dropped.
    pub const ABI: AttrBits = {
        use Attr::*;
        AttrBits::of(&[
            ByRef,
            ByVal,
            ElementType,
            ImmArg,
            InAlloca,
            InReg,
            Nest,
            NoExt,
            Preallocated,
            SignExt,
            SRet,
            SwiftAsync,
            SwiftError,
            SwiftSelf,
            ZeroExt,
        ])
    };

    #[inline]
    pub fn has(&self, attr: Attr) -> bool {
        self.bits.has(attr)
    }

    /// The attributes of a parameter or a result, without the facts that they state about its value.
    pub fn without_facts(&self) -> AttrSet {
        let align = self.align.filter(|_| self.pointee.is_some());
        AttrSet { bits: self.bits.intersection(AttrSet::ABI), pointee: self.pointee, align, ..AttrSet::default() }
    }
}
