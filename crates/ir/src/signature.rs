//! All that a function's header or a call site says about a call.

use crate::{Attrs, Name, Type};

/// A calling convention, by LLVM's number for it.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug, Default)]
pub struct CallConv(pub u16);

impl CallConv {
    pub const C: CallConv = CallConv(0);
    pub const FAST: CallConv = CallConv(8);
    pub const COLD: CallConv = CallConv(9);
    pub const PRESERVE_MOST: CallConv = CallConv(14);
    pub const PRESERVE_ALL: CallConv = CallConv(15);
    pub const TAIL: CallConv = CallConv(18);
    pub const PRESERVE_NONE: CallConv = CallConv(21);
    pub const STDCALL: CallConv = CallConv(64);
    pub const FASTCALL: CallConv = CallConv(65);
    pub const THISCALL: CallConv = CallConv(70);
    pub const SYSV64: CallConv = CallConv(78);
    pub const WIN64: CallConv = CallConv(79);
    pub const VECTORCALL: CallConv = CallConv(80);

    /// The conventions that have a keyword on x86. Any other is written `cc N`.
    pub const KEYWORDS: &[(CallConv, &str)] = &[
        (CallConv::C, "ccc"),
        (CallConv::FAST, "fastcc"),
        (CallConv::COLD, "coldcc"),
        (CallConv(10), "ghccc"),
        (CallConv(13), "anyregcc"),
        (CallConv::PRESERVE_MOST, "preserve_mostcc"),
        (CallConv::PRESERVE_ALL, "preserve_allcc"),
        (CallConv(16), "swiftcc"),
        (CallConv(17), "cxx_fast_tlscc"),
        (CallConv::TAIL, "tailcc"),
        (CallConv(19), "cfguard_checkcc"),
        (CallConv(20), "swifttailcc"),
        (CallConv::PRESERVE_NONE, "preserve_nonecc"),
        (CallConv::STDCALL, "x86_stdcallcc"),
        (CallConv::FASTCALL, "x86_fastcallcc"),
        (CallConv::THISCALL, "x86_thiscallcc"),
        (CallConv(77), "intel_ocl_bicc"),
        (CallConv::SYSV64, "x86_64_sysvcc"),
        (CallConv::WIN64, "win64cc"),
        (CallConv::VECTORCALL, "x86_vectorcallcc"),
        (CallConv(83), "x86_intrcc"),
        (CallConv(92), "x86_regcallcc"),
        (CallConv(107), "graalcc"),
    ];
}

/// An interned [`SignatureData`].
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug, Default)]
pub struct Signature(pub(crate) u32);

impl Signature {
    /// For a call of an intrinsic with no attributes and no bundles.
    pub const PLAIN: Signature = Signature(0);
}

#[derive(Clone, PartialEq, Eq, Hash, Debug)]
pub struct SignatureData {
    /// The function type. For an [`Op::Intrinsic`](crate::Op::Intrinsic) it is void, since the operands imply it.
    pub ty: Type,
    pub conv: CallConv,
    pub function: Attrs,
    pub result: Attrs,
    /// One for each argument, variadic ones included. Empty sets at the end may be left out.
    pub params: Vec<Attrs>,
    /// Each operand bundle's tag, and its number of operands.
    pub bundles: Vec<(Name, u32)>,
}

impl SignatureData {
    /// The C convention, with no attributes.
    pub fn new(ty: Type) -> SignatureData {
        let none = Attrs::EMPTY;
        SignatureData { ty, conv: CallConv::C, function: none, result: none, params: Vec::new(), bundles: Vec::new() }
    }

    #[inline]
    pub fn param(&self, index: usize) -> Attrs {
        self.params.get(index).copied().unwrap_or_default()
    }

    #[inline]
    pub fn bundle_operand_count(&self) -> usize {
        self.bundles.iter().map(|bundle| bundle.1 as usize).sum()
    }
}
