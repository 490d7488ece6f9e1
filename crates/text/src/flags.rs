//! The keywords of the flags that follow an operation's name.

use landfall_ir::{Flags, Op};

/// In the order in which they are printed. One that includes others comes before them.
#[inline]
pub fn keywords(op: Op) -> &'static [(Flags, &'static str)] {
    use Op::*;
    match op {
        Add | Sub | Mul | Shl | Trunc => &[(Flags::NUW, "nuw"), (Flags::NSW, "nsw")],
        UDiv | SDiv | LShr | AShr => &[(Flags::EXACT, "exact")],
        Or => &[(Flags::DISJOINT, "disjoint")],
        ZExt | UiToFp => &[(Flags::NNEG, "nneg")],
        ICmp(_) => &[(Flags::SAMESIGN, "samesign")],
        Gep => &[(Flags::INBOUNDS, "inbounds"), (Flags::NUSW, "nusw"), (Flags::NUW, "nuw")],
        FAdd | FSub | FMul | FDiv | FRem | FNeg | FpTrunc | FpExt | FCmp(_) | Select | Phi | Call | Intrinsic(_) => &[
            (Flags::FAST, "fast"),
            (Flags::REASSOC, "reassoc"),
            (Flags::NNAN, "nnan"),
            (Flags::NINF, "ninf"),
            (Flags::NSZ, "nsz"),
            (Flags::ARCP, "arcp"),
            (Flags::CONTRACT, "contract"),
            (Flags::AFN, "afn"),
        ],
        _ => &[],
    }
}
