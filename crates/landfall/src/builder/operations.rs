//! The operations that come in families, with LLVM's names.

macro_rules! spelled {
    ($(#[$doc:meta])* $name:ident { $($variant:ident = $text:literal,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
        #[non_exhaustive]
        pub enum $name { $(#[doc = concat!("`", $text, "`")] $variant,)* }

        impl $name {
            pub(super) fn spelling(self) -> &'static str {
                match self { $($name::$variant => $text,)* }
            }
        }
    };
}

spelled! {
    /// Arithmetic on two values of one type. Integers wrap, unless the name ends in `Nsw`: then signed overflow is
    /// poison.
    Binary {
        Add = "add", Sub = "sub", Mul = "mul", AddNsw = "add nsw", SubNsw = "sub nsw", MulNsw = "mul nsw",
        SDiv = "sdiv", UDiv = "udiv", SRem = "srem", URem = "urem",
        Shl = "shl", LShr = "lshr", AShr = "ashr", And = "and", Or = "or", Xor = "xor",
        FAdd = "fadd", FSub = "fsub", FMul = "fmul", FDiv = "fdiv", FRem = "frem",
    }
}

spelled! {
    /// A comparison of integers or pointers, signed or unsigned, or of floating-point numbers as C compares them.
    Compare {
        Eq = "icmp eq", Ne = "icmp ne",
        Slt = "icmp slt", Sle = "icmp sle", Sgt = "icmp sgt", Sge = "icmp sge",
        Ult = "icmp ult", Ule = "icmp ule", Ugt = "icmp ugt", Uge = "icmp uge",
        FEq = "fcmp oeq", FNe = "fcmp une", FLt = "fcmp olt", FLe = "fcmp ole", FGt = "fcmp ogt", FGe = "fcmp oge",
    }
}

spelled! {
    /// A conversion to another type.
    Cast {
        Trunc = "trunc", ZExt = "zext", SExt = "sext", FpTrunc = "fptrunc", FpExt = "fpext",
        FpToSi = "fptosi", FpToUi = "fptoui", SiToFp = "sitofp", UiToFp = "uitofp",
        PtrToInt = "ptrtoint", IntToPtr = "inttoptr", Bitcast = "bitcast",
    }
}

spelled! {
    /// Who can name a definition, and what a linker does with two of one name.
    Linkage {
        External = "external", Internal = "internal", LinkOnceOdr = "linkonce_odr", Weak = "weak",
    }
}
